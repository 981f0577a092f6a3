"""Compares studies or training runs by CV*, the coefficient of variation for small samples (Belz 2021)."""

import math
import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from operator import methodcaller
from typing import Any

from scipy import stats

from t2tlib.errors import InputError
from t2tlib.studies.findings import ALL_RATERS, Findings, is_a_score
from t2tlib.studies.study import PROPERTIES


@dataclass(frozen=True)
class Variation:
    cv_star: float
    mean: float
    """On the scale shifted to start at 0."""
    sd: float
    """The unbiased standard deviation."""
    ci_low: float
    """The 95% interval is that of `sd`, as in Mille et al. With few values it reaches below zero."""
    ci_high: float
    n: int

    def __str__(self) -> str:
        return (
            f"CV* {self.cv_star:.3f}, for a mean of {self.mean:.3f} on the scale from 0, an unbiased "
            f"deviation of {self.sd:.3f} with 95% interval ({self.ci_low:.3f}, {self.ci_high:.3f}), "
            f"and {self.n} values"
        )


def cv_star(values: Iterable[float], scale_min: float = 0, scale_max: float | None = None) -> Variation:
    """The variation among the same figure from two or more studies or runs. Lower reproduces better."""
    shifted = _shift(values, scale_min, scale_max)
    n = len(shifted)
    if n < 2:
        raise InputError(f"CV* needs at least two values, one from each study; got {n}")
    mean, deviation = statistics.fmean(shifted), statistics.stdev(shifted)
    if mean == 0:
        raise InputError(f"CV* is undefined: the mean is zero on the scale that starts at {scale_min:g}")
    c4 = math.sqrt(2 / (n - 1)) * math.exp(math.lgamma(n / 2) - math.lgamma((n - 1) / 2))
    unbiased = deviation / c4
    error = deviation * c4 / 2 * math.sqrt(2 / (n - 1))  # s² sqrt(2 / (n - 1)) / 2u, also where s is 0
    reach = float(stats.t.ppf(0.975, n - 1)) * error
    cv = 100 * (1 + 1 / (4 * n)) * unbiased / mean
    return Variation(cv, mean, unbiased, unbiased - reach, unbiased + reach, n)


def percent_change(original: float, repeated: float, scale_min: float = 0) -> float:
    """On the scale shifted to start at 0."""
    before, after = _shift((original, repeated), scale_min, None)
    if before == 0:
        raise InputError(f"a change in percent is undefined: {original:g} is the bottom of the scale")
    return 100 * (after - before) / before


def _shift(values: Iterable[float], low: float, high: float | None) -> list[float]:
    values = list(map(float, values))
    for value in (*values, low, high or 0):
        if not abs(value) < 1e100:
            raise InputError(f"{value} is not a usable number")
    for value in values:
        if value < low:
            zero = ", and the mean is zero" if math.fsum(values) == low * len(values) else ""
            raise InputError(f"{value:g} is off the scale, which starts at {low:g}{zero}; state its minimum")
        if high is not None and value > high:
            raise InputError(f"{value:g} is off the scale, which ends at {high:g}")
    return [value - low for value in values]


@dataclass(frozen=True)
class Reproduced:
    """One figure over the studies that report it."""

    values: dict[str, float]
    scale_min: float
    changes: dict[str, float]
    """In percent, from the first study that reports it to each of the others."""
    variation: Variation | None


@dataclass(frozen=True, repr=False)
class Comparison:
    studies: tuple[Findings, ...]
    figures: dict[str, Reproduced]
    properties: dict[str, str]
    """Each of the twelve as "same", "different" or "unknown"."""
    notes: tuple[str, ...]

    @property
    def simulated(self) -> bool:
        return any(study.simulated for study in self.studies)

    def to_dict(self) -> dict[str, Any]:
        return {
            **asdict(self),
            "studies": [study.name for study in self.studies],
            "simulated": self.simulated,
        }

    def about(self, criterion: str) -> dict[str, Any]:
        """The part of `to_dict()["figures"]` that belongs to one criterion."""
        own = (f"{criterion} ", f"{criterion}: ")
        return {name: asdict(each) for name, each in self.figures.items() if f"{name} ".startswith(own)}

    def __repr__(self) -> str:
        return f"<Comparison of {', '.join(study.name for study in self.studies)}>"


def _renamed(study: Findings, rename: Callable[[str], str]) -> Findings:
    """Unchanged if two of its figures would get one name."""
    figures, lows = ({rename(name): part[name] for name in part} for part in (study.figures, study.scale_min))
    return replace(study, figures=figures, scale_min=lows) if len(figures) == len(study.figures) else study


def _spelt_alike(studies: Iterable[Findings]) -> list[Findings]:
    """One table's "BLEU" is another's "bleu". The first spelling stands for all."""
    usual: dict[str, str] = {}
    return [_renamed(study, lambda name: usual.setdefault(name.casefold(), name)) for study in studies]


def _with_one_criterion(studies: Sequence[Findings], notes: list[str]) -> Iterator[Findings]:
    """A table of "system, score" names no criterion. Where another study has only one, it is that."""
    wanted = min(
        (min(each.criteria) for each in studies if len(each.criteria) == 1), key=is_a_score, default=""
    )
    for study in studies:
        scores = [name for name in study.criteria if is_a_score(name)]
        if wanted and len(scores) == 1 and wanted not in study.criteria:
            notes.append(f"{study.name}: its {scores[0]!r} is taken for {wanted!r}")
            study = _renamed(study, methodcaller("replace", f"{scores[0]}: ", f"{wanted}: ", 1))
        yield study


def compare(studies: Sequence[Findings], scale_min: float | None = None) -> Comparison:
    """The first study is the original. `scale_min` is for the figures whose scale no study states."""
    if len(studies) < 2:
        raise InputError(f"a comparison needs at least two studies or runs; got {len(studies)}")
    for name, count in Counter(study.name for study in studies).items():
        if count > 1:
            raise InputError(f"{count} of the studies are named {name!r}; give each its own name")
    notes: list[str] = []
    studies = _spelt_alike(_with_one_criterion(_spelt_alike(studies), notes))
    figures, alone, unscaled = {}, [], []
    for figure in dict.fromkeys(figure for study in studies for figure in study.figures):
        # Where nobody was excluded, the one figure is also that of all raters.
        keys = (figure, figure.removesuffix(ALL_RATERS))
        found = [(study, next((key for key in keys if key in study.figures), None)) for study in studies]
        values = {study.name: study.figures[key] for study, key in found if key}
        if len(values) < 2:
            alone.append(keys[1])
            continue
        if len(values) < len(studies):
            notes.append(f"{figure}: only {len(values)} of the {len(studies)} studies report it")
        lows = {study.scale_min[key] for study, key in found if key and key in study.scale_min}
        if len(lows) > 1:
            raise InputError(
                f"{figure}: its scale starts at {min(lows):g} in one study, {max(lows):g} in another"
            )
        if not lows and scale_min is None:
            unscaled.append(figure)
        figures[figure] = _reproduced(figure, values, lows.pop() if lows else scale_min or 0, notes)
    for study in studies:
        if not any(study.name in figure.values for figure in figures.values()):
            raise InputError(_mismatch(study, studies[-1] if study is studies[0] else studies[0]))
    if alone:
        notes.append(f"in one study only, so not compared: {', '.join(dict.fromkeys(alone))}")
    if unscaled:
        notes.append(f"the scale is taken to start at 0 for: {', '.join(unscaled)}")
    verdicts = {name: _verdict(name, studies) for name in PROPERTIES}
    return Comparison(tuple(studies), figures, verdicts, tuple(notes))


def _mismatch(study: Findings, other: Findings) -> str:
    """Why `study` shares no figure with the others: its criteria, systems or figures have other names."""
    kind, own, theirs = "figure", set(study.figures), set(other.figures)
    if other.criteria:
        kind, own, theirs = "criterion", study.criteria or own, other.criteria
        if own & theirs:
            kind, own, theirs = "system", study.systems, other.systems
    listed, offered = (", ".join(map(repr, sorted(names)[:12])) for names in (own, theirs))
    return (
        f"{study.name}: {listed} {'match' if len(own) > 1 else 'matches'} no {kind} of {other.name}, "
        f"which has {offered}; they share no figure until the names are the same"
    )


def _reproduced(figure: str, values: dict[str, float], low: float, notes: list[str]) -> Reproduced:
    for name, value in values.items():
        if value < low:
            raise InputError(f"{name}: {figure} is {value:g}, off the scale from {low:g}; state its minimum")
    (_, original), *repeats = values.items()
    changes, variation = {}, None
    with suppress(InputError):  # from the bottom of the scale there is no percentage
        changes = {name: percent_change(original, value, low) for name, value in repeats}
    try:
        variation = cv_star(values.values(), low)
    except InputError as error:
        notes.append(f"{figure}: {error}")
    return Reproduced(values, low, changes, variation)


def _verdict(name: str, studies: Sequence[Findings]) -> str:
    """A stated description can only be held against a stated one, and a derived one against a derived one."""
    stated = [" ".join(study.properties.get(name, "").casefold().split()) for study in studies]
    if any(text.startswith("different") for text in stated[1:]):
        return "different"
    open_cases = [index for index, text in enumerate(stated) if index == 0 or text != "same"]
    words = [stated[index] for index in open_cases]
    derived = [studies[index].derived.get(name, "") for index in open_cases]
    if len(open_cases) == 1:
        return "same"
    for descriptions in (words, derived):
        if len(set(descriptions) - {""}) > 1:
            return "different"
        if all(descriptions):
            return "same"
    return "unknown"
