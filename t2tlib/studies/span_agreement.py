"""What raters' marked errors come to: which ones stand, and how far raters and the checker agree on them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import mode
from typing import NamedTuple

import pandas as pd

from t2tlib.studies.spans import ERROR_KINDS, Span, parse_spans
from t2tlib.studies.statistics import krippendorff_alpha


@dataclass(frozen=True)
class MarkedError:
    """A place that a rater or the checker marked. Its extent and kind are those that most raters gave it."""

    item: str
    system: str
    start: int
    end: int
    words: str
    kind: str
    correction: str
    marked_by: int
    read_by: int
    checker: bool | None
    """Whether the checker marked it; None if it did not read the text."""

    @property
    def stands(self) -> bool:
        return 2 * self.marked_by > self.read_by


@dataclass(frozen=True)
class Overlap:
    """The checker against the errors that most of a text's raters marked."""

    marked: int
    reported: int
    both: int
    recall: float | None
    precision: float | None


@dataclass(frozen=True)
class SpanResults:
    kinds: dict[str, dict[str, float]]
    """By system and kind: how many errors a rater marked in a text, on average."""
    rater_f1: float | None
    """Over all pairs of raters of one text: the share of their spans that the other one marked too."""
    same_kind: float | None
    """Of those shared spans, the share that both gave one kind."""
    checker: dict[str, Overlap]
    """By kind, and under "all". Empty if the checker read no text."""
    errors: list[MarkedError]


class _Reading(NamedTuple):
    """One text, with each rater's spans and the checker's."""

    item: str
    system: str
    words: list[str]
    raters: list[list[Span]]
    checker: list[Span] | None


def span_results(valid: pd.DataFrame) -> tuple[SpanResults, float | None]:
    """Also Krippendorff's alpha, for which each word is a unit and its kind of error, or none, the value."""
    readings, text = [], ["item", "part", "system", "question"]
    for _, rows in valid.drop_duplicates([*text, "rater"]).groupby(text, sort=False):
        item, system, shown, expected = rows[["item", "system", "options", "expected"]].iloc[0]
        raters = list(map(parse_spans, rows["answer"], rows["options"]))
        checker = parse_spans(expected, shown) if expected else None
        readings.append(_Reading(item, system, shown.split(), raters, checker))
    pairs = [pair for reading in readings for pair in combinations(reading.raters, 2)]
    shared = [(one[a], two[b]) for one, two in pairs for a, b in _matches(one, two).items()]
    errors = [error for reading in readings for error in _errors(reading)]
    checked = [error for error in errors if error.checker is not None]
    groups = {kind: own for kind in ERROR_KINDS if (own := [e for e in checked if e.kind == kind])}
    has_checker = any(reading.checker is not None for reading in readings)
    results = SpanResults(
        kinds=_by_kind(readings),
        rater_f1=_share(2 * len(shared), sum(len(one) + len(two) for one, two in pairs)),
        same_kind=_share(sum(one.kind == two.kind for one, two in shared), len(shared)),
        checker={kind: _overlap(own) for kind, own in {**groups, "all": checked}.items() if has_checker},
        errors=errors,
    )
    return results, _alpha(readings)


def _matches(spans: Sequence[Span], targets: Sequence[Span]) -> dict[int, int]:
    """The shared task's rule: from the left, a span takes the first free target that it overlaps."""
    taken: dict[int, int] = {}
    for index, span in enumerate(spans):
        for place, target in sorted(enumerate(targets), key=lambda pair: pair[1]):
            if span.overlaps(target) and place not in taken.values():
                taken[index] = place
                break
    return taken


def _errors(reading: _Reading) -> list[MarkedError]:
    clusters: list[list[Span]] = []
    for spans in reading.raters:
        joined = _matches(spans, [_consensus(cluster) for cluster in clusters])
        for index, span in enumerate(spans):
            if index in joined:
                clusters[joined[index]].append(span)
            else:
                clusters.append([span])
    read_by, left = len(reading.raters), reading.checker or []
    found: list[tuple[Span, int, bool]] = []
    for stands in (True, False):  # the errors that stand have the first claim on the checker's spans
        own = [cluster for cluster in clusters if (2 * len(cluster) > read_by) == stands]
        places = [_consensus(cluster) for cluster in own]
        hits = _matches(left, places)
        found += [(span, len(own[index]), index in hits.values()) for index, span in enumerate(places)]
        left = [span for index, span in enumerate(left) if index not in hits]
    return [
        MarkedError(
            *(reading.item, reading.system, start, end, " ".join(reading.words[start:end]), kind, correction),
            *(marked_by, read_by, None if reading.checker is None else hit),
        )
        for (start, end, kind, correction), marked_by, hit in sorted(found + [(s, 0, True) for s in left])
    ]


def _consensus(cluster: Sequence[Span]) -> Span:
    corrections = dict.fromkeys(span.correction for span in cluster if span.correction)
    start, end = mode((span.start, span.end) for span in cluster)
    return Span(start, end, mode(span.kind for span in cluster), "; ".join(corrections))


def _overlap(errors: Sequence[MarkedError]) -> Overlap:
    marked, reported = sum(error.stands for error in errors), sum(bool(error.checker) for error in errors)
    both = sum(error.stands and bool(error.checker) for error in errors)
    return Overlap(marked, reported, both, _share(both, marked), _share(both, reported))


def _by_kind(readings: Sequence[_Reading]) -> dict[str, dict[str, float]]:
    means = {}
    for system in sorted({reading.system for reading in readings}):
        answers = [spans for reading in readings if reading.system == system for spans in reading.raters]
        counts = Counter(span.kind for spans in answers for span in spans)
        means[system] = {kind: counts[kind] / len(answers) for kind in ERROR_KINDS}
    return means


def _alpha(readings: Sequence[_Reading]) -> float | None:
    units: list[int] = []
    values: list[int] = []
    for reading in readings:
        first = len(units)
        for spans in reading.raters:
            kinds = {at: ERROR_KINDS.index(span.kind) for span in spans for at in range(span.start, span.end)}
            units += range(first, first + len(reading.words))
            values += (kinds.get(at, -1) for at in range(len(reading.words)))
    return krippendorff_alpha(units, values, "nominal")


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
