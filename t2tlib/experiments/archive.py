"""What a report's folder keeps of each run, so that it outlives the run: the result, and the texts."""

import dataclasses
import lzma
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

from t2tlib.data.splits import Splits
from t2tlib.errors import InputError
from t2tlib.experiments.experiment import DEFAULT_SEARCH, GOLD, SPLITS, UNSEEN, texts_name
from t2tlib.experiments.result import Part, Result
from t2tlib.experiments.scoring import LIKELIHOOD, SplitScorer
from t2tlib.experiments.sweep_file import Entry, Sweep
from t2tlib.io.files import read_bytes, write_atomically
from t2tlib.io.output_folder import contains, not_ours
from t2tlib.runs.manifest import MANIFEST_FILE


@dataclass(frozen=True)
class Archive:
    folder: Path

    @property
    def results_folder(self) -> Path:
        return self.folder / "results"

    def result_file(self, name: str) -> Path:
        return self.results_folder / f"{name}.json"

    def texts_file(self, name: str, split: str, search: str) -> Path:
        return self.folder / "texts" / name / f"{texts_name(split, search)}.xz"

    def require_free(self, sweep: Sweep) -> None:
        """Refuses a user's file where a result or a run's texts would go, before any time is spent."""
        for entry in sweep.entries:
            experiment, out = entry.experiment, Path(entry.experiment.out)
            if (copy := self.result_file(entry.name)).is_file() and not contains(copy, b'"scores"'):
                raise not_ours(copy)
            if (out / MANIFEST_FILE).exists() or experiment.result_file.exists():
                continue
            for split, search in product(experiment.splits, [DEFAULT_SEARCH, *experiment.searches]):
                if (texts := out / texts_name(split, search)).exists():
                    raise not_ours(texts)

    def require_same_kind(self, sweep: Sweep, data: str) -> None:
        """A report that is kept apart from its runs may hold the only copy of their results."""
        for entry in sweep.entries:
            if not (file := self.result_file(entry.name)).exists():
                continue
            kept, wanted = Result.read(file), entry.experiment
            if (kept.data, kept.preset, kept.games) != (data, wanted.preset, wanted.games):
                cause = "on other data or at another preset"
            elif (changes := kept.changes(wanted)) and not wanted.result_file.exists():
                cause = f"with other settings ({'; '.join(changes)})"
            else:
                continue
            raise InputError(
                f"{file}: is a result {cause}; choose another --report folder, or use --report-only"
            )

    def add(self, entry: Entry, data: str, anew: bool = False) -> None:
        """Takes in what the run's folder holds. Unless the run was just scored `anew`, the scores that are
        here from the same training stay, since they may have been scored again."""
        experiment, file = entry.experiment, self.result_file(entry.name)
        own = Result.find(experiment.result_file, experiment, data)
        if own is None or not any(own.scores.values()):
            return
        kept = Result.find(file, experiment, data) or dataclasses.replace(own, searches={}, scores={})
        replaces = anew or kept.training != own.training
        scores = dict(kept.scores)
        searches = {name: own.searches[name] for name in experiment.search_configs if name in own.scores}
        for search in searches:
            here, parts = scores.get(search, {}), own.scores[search]
            scores[search] = here | parts if replaces else parts | here
            # The references are the data set's text, which a report may not be free to pass on.
            for split in parts.keys() & SPLITS if own.system != GOLD else ():
                source = Path(experiment.out) / texts_name(split, search)
                target = self.texts_file(entry.name, split, search)
                if replaces or split not in here or not target.exists():
                    if source.exists():
                        write_atomically(target, lzma.compress(read_bytes(source)))
                    else:
                        target.unlink(missing_ok=True)
        dataclasses.replace(own, searches=kept.searches | searches, scores=scores).write(file)

    def rescore(self, results: Mapping[str, Result], splits: Splits, data: str) -> Iterator[str]:
        """Scores these results' texts again, and yields each name when it is saved. `splits` must hold the
        same scored games. Which of them a run saw in training, and its likelihoods, stay as they were."""
        scorer = cache(lambda split, limit: SplitScorer(splits, split, limit))
        texts = {}
        for name, result in results.items():  # all is read first, so that a refusal changes nothing
            for search, parts in result.scores.items():
                for split in parts.keys() & SPLITS:
                    games = scorer(split, result.games)
                    if result.data != data and parts[split].get("digest") != games.digest:
                        raise InputError(
                            f"{self.result_file(name)}: was scored on other {split} games; "
                            "give their folder as --data"
                        )
                    file = self.texts_file(name, split, search)
                    texts[file] = games.references if result.system == GOLD else _decompressed(file)
        for name, result in results.items():
            scores: dict[str, dict[str, Part]] = {search: {} for search in result.scores}
            for search, parts in result.scores.items():
                for scoring, old in parts.items():
                    if not scoring.endswith(UNSEEN):  # that comes with its split
                        file = self.texts_file(name, split := scoring.partition("-")[0], search)
                        new = scorer(split, result.games).score(
                            texts[file], scoring, str(file), {}, old.get("seen")
                        )
                        for key in ("scores", "left_out"):
                            new[scoring][key] |= {m: old[key][m] for m in LIKELIHOOD if m in old[key]}
                        scores[search] |= new
            dataclasses.replace(result, scores=scores).write(self.result_file(name))
            yield name


def read_results(sweep: Sweep, folder: Path) -> dict[str, Result]:
    """The folder's results for the sweep's systems, whatever their settings and seeds, by name."""
    files = {entry.name: folder / f"{entry.name}.json" for entry in sweep.entries}
    files |= {file.stem: file for file in sorted(folder.glob("*.json")) if sweep.variant_of(file.stem)}
    by_seed: dict[tuple[str | None, int], tuple[str, Result]] = {}
    for name, file in files.items():
        if file.exists():
            result = Result.read(file)
            by_seed.setdefault((sweep.variant_of(name), result.settings["seed"]), (name, result))
    results = dict(by_seed.values())
    for name, result in results.items():
        first = next(iter(results))
        for key in ("data", "preset", "games"):
            if getattr(result, key) != getattr(results[first], key):
                raise InputError(f"{files[name]}: cannot be compared with {files[first].name}: {key} differs")
    return results


def _decompressed(file: Path) -> str:
    if not file.exists():
        raise InputError(f"{file}: no such file; run the sweep where that run's folder is, to add its texts")
    try:
        return lzma.decompress(read_bytes(file)).decode()
    except (lzma.LZMAError, UnicodeDecodeError):
        raise InputError(f"{file}: is damaged; expected text, compressed with xz") from None
