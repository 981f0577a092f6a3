"""Errors marked in a text, of the kinds in Thomson and Reiter (2021), and how an answer spells them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from t2tlib.errors import InputError, unknown

ERROR_KINDS = ("number", "name", "word", "context", "not checkable", "other")
NO_ERRORS = "none"
"""The answer of a rater who read the text and found nothing. An empty answer is a text not yet read."""
UNFINISHED = "unfinished"
"""The last line of an answer while its rater is still marking the text."""

_SPAN = re.compile(r"([0-9]{1,6})-([0-9]{1,6}) +([^:]+)(?::(.*))?")


class Span(NamedTuple):
    """Offsets count whitespace-separated words from 0, end exclusive, as those of `t2t check` do."""

    start: int
    end: int
    kind: str
    correction: str = ""

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


def is_unfinished(answer: str) -> bool:
    return answer.rpartition("\n")[2].strip() == UNFINISHED


def spans_text(spans: Iterable[Span]) -> str:
    """A line for each span, such as "3-5 number: 26"."""
    lines = (
        f"{span.start}-{span.end} {span.kind}: {' '.join(span.correction.split())}".removesuffix(": ")
        for span in sorted(spans)
    )
    return "\n".join(lines) or NO_ERRORS


def parse_spans(answer: str, text: str) -> list[Span]:
    """The spans that `answer` marks in `text`, from the left."""
    if answer.strip().casefold() == NO_ERRORS:
        return []
    spans, words = [], len(text.split())
    for line in filter(None, map(str.strip, answer.split("\n"))):
        if not (found := _SPAN.fullmatch(line)):
            raise InputError(f"{line[:40]!r} is not a span such as '3-5 number'")
        span = Span(int(found[1]), int(found[2]), found[3].strip().casefold(), (found[4] or "").strip())
        if span.kind not in ERROR_KINDS:
            raise unknown("kind of error", span.kind, ERROR_KINDS)
        if not span.start < span.end <= words:
            raise InputError(f"the span {span.start}-{span.end} does not lie within the text's {words} words")
        spans.append(span)
    return sorted(spans)
