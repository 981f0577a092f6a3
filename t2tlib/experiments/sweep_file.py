"""Reads a sweep file into its runs. docs/reproduction.md describes the format."""

import dataclasses
import itertools
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from t2tlib.config import make_config
from t2tlib.errors import InputError, unknown
from t2tlib.experiments.claims import Claim
from t2tlib.experiments.experiment import GOLD, NAME, RELEXICALISED, SPLITS, UNSEEN, Experiment
from t2tlib.experiments.result import stored_settings
from t2tlib.experiments.scoring import LIKELIHOOD, PAST
from t2tlib.io._validation import validated
from t2tlib.io.files import PathLike, read_text
from t2tlib.lab.parameters import read_settings
from t2tlib.metrics.evaluation import QUALITY
from t2tlib.plugins import load_plugin, loaded_plugins, locate

_PACKAGED = Path(__file__).parent / "sweeps"
_PAPER = _PACKAGED / "paper.toml"
REPORT = "report"
_SCORINGS = [split + form for split in SPLITS for form in ("", RELEXICALISED, UNSEEN)]


@dataclass
class _Options:
    """What a caller may override. None is "not given"."""

    data: str | None = None
    preset: str | None = None
    splits: tuple[str, ...] | None = None
    games: int | None = None
    only: list[str] | None = None
    only_searches: list[str] | None = None
    settings: dict[str, Any] = field(default_factory=dict)


@dataclass
class _File(_Options):
    title: str = ""
    note: str = ""
    conclusion: str = ""
    plugins: tuple[str, ...] = ()
    runs: dict[str, dict[str, Any]] = field(default_factory=dict)
    searches: dict[str, dict[str, Any]] = field(default_factory=dict)
    without_data: _Options = field(default_factory=_Options)
    published: dict[str, dict[str, dict[str, float]]] = field(default_factory=dict)
    claims: list[Claim] = field(default_factory=list)


@dataclass
class _Run:
    """The keys of a run that are not settings."""

    label: str = ""
    splits: tuple[str, ...] | None = None
    relexicalised: bool = False


class Entry(NamedTuple):
    name: str
    variant: str  # the name without the seed: a line of the report
    label: str
    experiment: Experiment


@dataclass(frozen=True, repr=False)
class Sweep:
    title: str
    note: str
    conclusion: str
    data: str
    out: Path
    entries: tuple[Entry, ...]
    chosen: tuple[Entry, ...]
    """The entries to run. The report draws on all that have a result."""
    published: Mapping[str, Mapping[str, Mapping[str, float]]]
    """By scoring, variant and metric."""
    claims: Sequence[Claim]
    searches: Mapping[str, str]
    """Their labels, by name. Claims are judged on the first."""
    is_the_papers: bool

    def variant_of(self, name: str) -> str | None:
        """The line of the report that a run belongs to, also if it has a seed that the file does not name."""
        known = {entry.name: entry.variant for entry in self.entries}
        variants, (stem, _, seed) = set(known.values()), name.rpartition("-")
        if name in known or name in variants:
            return known.get(name, name)
        return stem if seed.isdecimal() and stem in variants else None

    def __repr__(self) -> str:
        return f"<Sweep {self.title!r}: {', '.join(entry.name for entry in self.chosen)}>"


def load_sweep(file: PathLike, out: PathLike | None = None, device: str = "auto", **options: Any) -> Sweep:
    """`file` is a path or a packaged sweep's name. `options` replace the file's `data`, `preset`, `splits`,
    `games`, `only` and `only_searches`, and add to its `settings`; those that are None are ignored."""
    given = validated(_Options, {key: value for key, value in options.items() if value is not None})
    path = _find(file)
    root = Path(out or Path("runs") / path.stem)
    if path == _PACKAGED / "faithful.toml":  # the part of the paper's grid that trains the shipped models
        path, given.only = _PAPER, given.only or ["gold", "full-1", "no-time-1", "cc"]
    text = read_text(path)
    with _within(str(path)):
        whole = validated(_File, tomllib.loads(text))
        for plugin in whole.plugins:
            load_plugin(locate(plugin, path.parent))
        whole.data = whole.data and str(path.parent / whole.data)
        has_data = whole.data if given.data is None else given.data
        layers = [whole, given] if has_data else [whole, whole.without_data, given]
        merged = {key: value for layer in layers for key, value in vars(layer).items() if value is not None}
        data = str(Path(merged["data"]).resolve()) if merged.get("data") else ""
        common = Experiment(
            out=str(root.resolve()),
            data=data,
            preset=merged.get("preset", "small" if data else "tiny"),
            settings={key: value for layer in layers for key, value in layer.settings.items()},
            splits=merged.get("splits", ("test",)),
            games=merged.get("games", 0),
            device=device,
            plugins=tuple(loaded_plugins()),
            searches={name: _search(name, table) for name, table in whole.searches.items()},
        )
        entries = _entries(whole.runs, common, keep_splits=given.splits is not None)
        configs = [entry.experiment.config for entry in entries]
        configs[0].warn_of_idle(k for k in common.settings if not any(c.affected_by(k) for c in configs))
        _check_names(whole, {entry.variant for entry in entries})
        chosen = _chosen(entries, merged.get("only", []), merged.get("only_searches", []))
    labels = {name: str(table.get("label", name)) for name, table in whole.searches.items()}
    prose = whole.title or path.stem, whole.note, whole.conclusion
    return Sweep(*prose, data, root, entries, chosen, whole.published, whole.claims, labels, path == _PAPER)


def grid_settings(given: Any) -> dict[str, Any]:
    """Settings in any form that `read_settings` takes. In text, `seed=1,2` is a list."""
    settings = read_settings(given)
    return {key: v.split(",") if isinstance(v, str) and "," in v else v for key, v in settings.items()}


def _find(file: PathLike) -> Path:
    if (path := Path(file)).is_file() or path.suffix or len(path.parts) > 1:
        return path
    _require_known("packaged sweep", [path.name], ["faithful", *(p.stem for p in _PACKAGED.glob("*.toml"))])
    return _PACKAGED / f"{path.name}.toml"


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{place}: not valid TOML ({error})") from None


def _require_known(kind: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise unknown(kind, name, known)


def _search(name: str, table: Mapping[str, Any]) -> dict[str, Any]:
    """A `preset` stands for all of its decoding settings, so it also switches off the rules that it lacks."""
    with _within(f"searches.{name}"):
        taken = stored_settings(make_config(str(table["preset"])), "decoding") if "preset" in table else {}
    return taken | {key: value for key, value in table.items() if key not in ("label", "preset")}


def _entries(runs: Mapping[str, Any], common: Experiment, keep_splits: bool) -> tuple[Entry, ...]:
    if not runs:
        raise InputError("has no runs; add a table such as [runs.full]")
    entries: dict[str, Entry] = {}
    for name, table in runs.items():
        with _within(f"runs.{name}"):
            for entry in _grid(name, table | ({"splits": common.splits} if keep_splits else {}), common):
                if not NAME.fullmatch(entry.name) or entry.name.lower() == REPORT:
                    raise InputError(f"{entry.name!r} cannot name a run's folder")
                if entries.setdefault(entry.name.lower(), entry) is not entry:
                    raise InputError(f"two runs are named {entry.name!r}")
    return tuple(entries.values())


def _grid(name: str, table: Mapping[str, Any], common: Experiment) -> Iterator[Entry]:
    """A run for each combination of the settings that are lists. Their values end its name, the seed last."""
    run = validated(_Run, {key: value for key, value in table.items() if hasattr(_Run, key)})
    changed = {key: value for key, value in table.items() if not hasattr(_Run, key)}
    settings = {**common.settings, **changed}
    if settings.get("system") in ("template", GOLD):
        settings = {"system": settings["system"]}  # they depend on no setting, so one run is enough
    axes = sorted((key for key, value in settings.items() if isinstance(value, list)), key="seed".__eq__)
    if empty := [key for key in axes if not settings[key]]:
        raise InputError(f"setting {empty[0]}: the list is empty")
    for values in itertools.product(*(settings[key] for key in axes)):
        point = {key: str(value).lower() for key, value in zip(axes, values, strict=True)}
        full_name = "-".join([name, *point.values()])
        own = {key: str(value) for key, value in settings.items()} | point
        experiment = dataclasses.replace(
            common,
            out=str(Path(common.out) / full_name),
            system=own.pop("system", "full"),
            settings=own,
            splits=common.splits if run.splits is None else run.splits,
            relexicalised=run.relexicalised,
        )
        experiment.config.warn_of_idle(changed)  # a bad setting is refused here, before any run starts
        with _within("searches"):
            _ = experiment.search_configs
        point.pop("seed", None)
        variant = "-".join([name, *point.values()])
        label = " ".join([run.label, *point.values()]) if run.label else variant
        yield Entry(full_name, variant, label, experiment)


def _chosen(entries: tuple[Entry, ...], only: Sequence[str], searches: Sequence[str]) -> tuple[Entry, ...]:
    known = entries[0].experiment.searches
    _require_known("run", only, {name for entry in entries for name in entry[:2]})
    _require_known("search", searches, known)
    ordered = {entry.name: entry for name in only for entry in entries if name in entry[:2]}
    narrowed = {name: known[name] for name in searches or known}
    return tuple(
        entry._replace(experiment=dataclasses.replace(entry.experiment, searches=narrowed))
        for entry in ordered.values() or entries
    )


def _check_names(whole: _File, variants: Collection[str]) -> None:
    for scoring, rows in whole.published.items():
        with _within(f"published.{scoring}"):
            _require_known("scoring", [scoring], _SCORINGS)
            _require_known("run", rows, variants)
            _require_known("metric", [metric for scores in rows.values() for metric in scores], QUALITY)
    for place, claim in enumerate(whole.claims):
        with _within(f"claims[{place}]"):
            _require_known("scoring", [claim.scoring], _SCORINGS)
            _require_known("metric", claim.metrics, QUALITY | LIKELIHOOD | PAST)
            _require_known("run", [*claim.higher, *claim.lower], variants)
