"""What a report's folder keeps of each run, so that it outlives the run: the result, and the texts."""

import dataclasses
import lzma
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

from t2tlib.errors import InputError
from t2tlib.experiments.experiment import DEFAULT_SEARCH, GOLD, SPLITS, UNSEEN, data_digest, texts_name
from t2tlib.experiments.result import Result
from t2tlib.experiments.scoring import LIKELIHOOD, SplitScorer, splits_of
from t2tlib.experiments.sweep_file import Entry, Sweep
from t2tlib.io.files import read_bytes, write_atomically
from t2tlib.io.output_folder import contains, not_ours
from t2tlib.runs.manifest import MANIFEST_FILE


@dataclass(frozen=True)
class Archive:
    folder: Path
    sweep: Sweep

    def result_file(self, name: str) -> Path:
        return self.folder / "results" / f"{name}.json"

    def texts_file(self, name: str, split: str, search: str) -> Path:
        return self.folder / "texts" / name / f"{texts_name(split, search)}.xz"

    def results(self) -> dict[str, Result]:
        """Those of the sweep's systems, whatever their settings and seeds, by name."""
        stored = sorted(file.stem for file in self.folder.glob("results/*.json"))
        by_seed: dict[tuple[str, int], tuple[str, Result]] = {}
        for name in dict.fromkeys([entry.name for entry in self.sweep.entries] + stored):
            if name in stored and (variant := self.sweep.variant_of(name)):
                result = Result.read(self.result_file(name))
                by_seed.setdefault((variant, result.settings["seed"]), (name, result))
        results = dict(by_seed.values())
        for name, key in product(results, ("data", "preset", "games")):
            if getattr(results[name], key) != getattr(results[first := next(iter(results))], key):
                raise InputError(
                    f"{self.result_file(name)}: cannot be compared with {first}.json: {key} differs"
                )
        return results

    def require_free(self, entry: Entry, data: str | None) -> None:
        """Refuses a user's file where the run's result or texts would go, before any time is spent.

        A report that is kept apart from its runs may hold the only copy of their results. With the digest of
        the `data`, a result of another kind is refused too.
        """
        wanted, file = entry.experiment, self.result_file(entry.name)
        if file.is_file() and not contains(file, b'"scores"'):
            raise not_ours(file)
        if not Path(wanted.out, MANIFEST_FILE).exists() and not wanted.result_file.exists():
            for split, search in product(wanted.splits, [DEFAULT_SEARCH, *wanted.searches]):
                if (texts := Path(wanted.out, texts_name(split, search))).exists():
                    raise not_ours(texts)
        if data and file.exists():
            kept, advice = Result.read(file), "choose another --report folder, or use --report-only"
            if (kept.data, kept.preset, kept.games) != (data, wanted.preset, wanted.games):
                raise InputError(f"{file}: is a result on other data or at another preset; {advice}")
            if (changes := kept.changes(wanted)) and not wanted.result_file.exists():
                raise InputError(f"{file}: is a result with other settings ({'; '.join(changes)}); {advice}")

    def add(self, entry: Entry, data: str, anew: bool = False) -> None:
        """Takes in what the run's folder holds. Unless the run was just scored `anew`, the scores that are
        here from the same training stay, since they may have been scored again."""
        experiment, file = entry.experiment, self.result_file(entry.name)
        own = Result.find(experiment.result_file, experiment, data)
        if own is None or not own.parts:
            return
        kept = Result.find(file, experiment, data) or dataclasses.replace(own, searches={}, scores={})
        replaces, searches = anew or kept.training != own.training, experiment.search_configs
        for search, scoring, part in (each for each in own.parts if each[0] in searches):
            kept.searches[search], here = own.searches[search], kept.scores.setdefault(search, {})
            source = Path(experiment.out, texts_name(scoring, search))
            target = self.texts_file(entry.name, scoring, search)
            if is_taken := replaces or scoring not in here:
                here[scoring] = part
            # The references are the data set's text, which a report may not be free to pass on.
            if scoring in SPLITS and own.system != GOLD and (is_taken or not target.exists()):
                target.unlink(missing_ok=True)
                if source.exists():
                    write_atomically(target, lzma.compress(read_bytes(source)))
        dataclasses.replace(own, searches=kept.searches, scores=kept.scores).write(file)

    def rescore(self) -> Iterator[str]:
        """Scores the chosen runs' texts again, and yields each name when it is saved. The data must hold the
        same scored games. Which of them a run saw in training, and its likelihoods, stay as they were."""
        others = {entry.name for entry in self.sweep.entries} - {entry.name for entry in self.sweep.chosen}
        results = {name: result for name, result in self.results().items() if name not in others}
        splits, data = splits_of(self.sweep.data), data_digest(self.sweep.data)
        scorer, texts = cache(lambda split, limit: SplitScorer(splits, split, limit)), {}
        for name, result in results.items():  # all is read first, so that a refusal changes nothing
            for search, split, part in (each for each in result.parts if each[1] in SPLITS):
                games, file = scorer(split, result.games), self.texts_file(name, split, search)
                if result.data != data and part.get("digest") != games.digest:
                    cause = f"was scored on other {split} games; give their folder as --data"
                    raise InputError(f"{self.result_file(name)}: {cause}")
                texts[file] = games.references if result.system == GOLD else _decompressed(file)
        for name, result in results.items():
            for search, scoring, old in (each for each in result.parts if not each[1].endswith(UNSEEN)):
                file = self.texts_file(name, split := scoring.partition("-")[0], search)
                new = scorer(split, result.games).score(texts[file], scoring, str(file), {}, old.get("seen"))
                for key in ("scores", "left_out"):
                    new[scoring][key] |= {m: old[key][m] for m in LIKELIHOOD if m in old[key]}
                result.scores[search] |= new
            result.write(self.result_file(name))
            yield name


def _decompressed(file: Path) -> str:
    if not file.exists():
        raise InputError(f"{file}: no such file; run the sweep where that run's folder is, to add its texts")
    try:
        return lzma.decompress(read_bytes(file)).decode()
    except (lzma.LZMAError, UnicodeDecodeError):
        raise InputError(f"{file}: is damaged; expected text, compressed with xz") from None
