"""Reads a sweep file into its runs. docs/scale.md describes the format."""

import dataclasses
import itertools
import re
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from t2tlib.config import parse_settings
from t2tlib.errors import InputError, unknown
from t2tlib.experiments.claims import Claim
from t2tlib.experiments.experiment import GOLD, RELEXICALISED, SPLITS, Experiment
from t2tlib.files import PathLike, read_text
from t2tlib.metrics.evaluation import QUALITY

PACKAGED = Path(__file__).parent / "sweeps"
REPORT = "report"
_SCORINGS = [split + form for split in SPLITS for form in ("", RELEXICALISED)]
_NAME = re.compile(r"[A-Za-z0-9][\w.-]*")
_OPTIONS = {"data": str, "preset": str, "splits": list, "games": int, "only": list, "settings": dict}
_PARTS = {"title": str, "note": str, "runs": dict, "without_data": dict, "published": dict, "claims": list}
_OF_A_RUN = {"label": str, "splits": list, "relexicalised": bool}
_OF_A_CLAIM = {"says": str, "scoring": str, "metrics": list, "higher": list, "lower": list}
_KINDS = {str: "text", list: "a list", int: "a whole number", dict: "a table", bool: "true or false"}


class Entry(NamedTuple):
    name: str
    variant: str  # the name without the seed: a line of the report
    label: str
    experiment: Experiment


@dataclass(frozen=True, repr=False)
class Sweep:
    title: str
    note: str
    data: str
    out: Path
    entries: tuple[Entry, ...]
    chosen: tuple[Entry, ...]
    """The entries to run. The report draws on all that have a result."""
    published: Mapping[str, Mapping[str, Mapping[str, float]]]
    """By scoring, variant and metric."""
    claims: tuple[Claim, ...]

    def __repr__(self) -> str:
        return f"<Sweep {self.title!r}: {', '.join(entry.name for entry in self.chosen)}>"


def load_sweep(file: PathLike, out: PathLike | None = None, device: str = "auto", **options: Any) -> Sweep:
    """`file` is a path or a packaged sweep's name. `options` replace the file's `data`, `preset`, `splits`,
    `games` and `only`, and add to its `settings`; those that are None are ignored."""
    path = _find(file)
    try:
        content = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML ({error})") from None
    given = {key: value for key, value in options.items() if value is not None}
    _check(given, _OPTIONS)
    root = Path(out or Path("runs") / path.stem)
    with _within(str(path)):
        _check(content, _OPTIONS | _PARTS)
        if content.get("data"):
            content["data"] = str(path.parent / content["data"])
        with _within("without_data"):
            _check(quick := content.get("without_data", {}), _OPTIONS)
        layers = [content, given] if (content | given).get("data") else [content, quick, given]
        merged = {key: value for layer in layers for key, value in layer.items()}
        settings = {key: value for layer in layers for key, value in layer.get("settings", {}).items()}
        data = str(Path(merged["data"]).resolve()) if merged.get("data") else ""
        common = Experiment(
            out=str(root.resolve()),
            data=data,
            preset=merged.get("preset", "small" if data else "tiny"),
            settings=settings,
            splits=tuple(map(str, merged.get("splits", ["test"]))),
            games=merged.get("games", 0),
            device=device,
        )
        entries = _entries(content.get("runs", {}), common, keep_splits="splits" in given)
        variants = {entry.variant for entry in entries}
        return Sweep(
            title=content.get("title", path.stem),
            note=content.get("note", ""),
            data=data,
            out=root,
            entries=entries,
            chosen=_chosen(entries, merged.get("only", [])),
            published=_published(content.get("published", {}), variants),
            claims=tuple(_claims(content.get("claims", []), variants)),
        )


def grid_settings(assignments: Iterable[str]) -> dict[str, Any]:
    """`["epochs=2", "seed=1,2"]` as a sweep's settings."""
    return {
        key: text.split(",") if "," in text else text for key, text in parse_settings(assignments).items()
    }


def _find(file: PathLike) -> Path:
    path, packaged = Path(file), {each.stem: each for each in PACKAGED.glob("*.toml")}
    if path.is_file() or path.suffix or len(path.parts) > 1:
        return path
    if path.name not in packaged:
        raise InputError(f"{file}: no such file; the packaged sweeps are: {', '.join(sorted(packaged))}")
    return packaged[path.name]


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _check(table: Any, kinds: Mapping[str, type], others: bool = False) -> None:
    if not isinstance(table, dict):
        raise InputError(f"expected a table, found {table!r}")
    for key, value in table.items():
        if key not in kinds and not others:
            raise unknown("key", key, kinds)
        if key in kinds and type(value) is not kinds[key]:
            raise InputError(f"{key}: expected {_KINDS[kinds[key]]}, found {value!r}")


def _require_known(kind: str, names: Collection[Any], known: Collection[str]) -> None:
    for name in map(str, names):
        if name not in known:
            raise unknown(kind, name, known)


def _entries(runs: Mapping[str, Any], common: Experiment, keep_splits: bool) -> tuple[Entry, ...]:
    if not runs:
        raise InputError("has no runs; add a table such as [runs.full]")
    entries: dict[str, Entry] = {}
    for name, table in runs.items():
        with _within(f"runs.{name}"):
            _check(table, _OF_A_RUN, others=True)
            for entry in _grid(name, table | ({"splits": common.splits} if keep_splits else {}), common):
                if not _NAME.fullmatch(entry.name) or entry.name.lower() == REPORT:
                    raise InputError(f"{entry.name!r} cannot name a run's folder")
                if entries.setdefault(entry.name.lower(), entry) is not entry:
                    raise InputError(f"two runs are named {entry.name!r}")
    return tuple(entries.values())


def _grid(name: str, table: Mapping[str, Any], common: Experiment) -> Iterator[Entry]:
    """A run for each combination of the settings that are lists. Their values end its name, the seed last."""
    settings = {**common.settings, **{key: value for key, value in table.items() if key not in _OF_A_RUN}}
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
            splits=tuple(map(str, table.get("splits", common.splits))),
            relexicalised=table.get("relexicalised", False),
        )
        _ = experiment.config  # a bad setting is refused before any run starts
        point.pop("seed", None)
        variant = "-".join([name, *point.values()])
        label = " ".join([table["label"], *point.values()]) if "label" in table else variant
        yield Entry(full_name, variant, label, experiment)


def _chosen(entries: tuple[Entry, ...], only: Sequence[str]) -> tuple[Entry, ...]:
    _require_known("run", only, {name for entry in entries for name in entry[:2]})
    ordered = (entry for name in only for entry in entries if name in entry[:2])
    return tuple({entry.name: entry for entry in ordered}.values()) or entries


def _published(tables: Mapping[str, Any], variants: Collection[str]) -> Mapping[str, Any]:
    with _within("published"):
        _check(tables, dict.fromkeys(_SCORINGS, dict))
    for scoring, rows in tables.items():
        with _within(f"published.{scoring}"):
            _check(rows, dict.fromkeys(variants, dict))
            for variant, scores in rows.items():
                _require_known("metric", scores, QUALITY)
                if not all(type(score) in (int, float) for score in scores.values()):
                    raise InputError(f"{variant}: expected numbers, found {scores!r}")
    return tables


def _claims(tables: Sequence[Any], variants: Collection[str]) -> Iterator[Claim]:
    for number, table in enumerate(tables, 1):
        with _within(f"claim {number}"):
            _check(table, _OF_A_CLAIM)
            claim = {"scoring": "test"} | table
            if missing := [key for key in _OF_A_CLAIM if not claim.get(key)]:
                raise InputError(f"lacks {missing[0]!r}")
            _require_known("scoring", [claim["scoring"]], _SCORINGS)
            _require_known("metric", claim["metrics"], QUALITY)
            _require_known("run", claim["higher"] + claim["lower"], variants)
        yield Claim(**claim)
