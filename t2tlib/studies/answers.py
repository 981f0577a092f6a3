"""The format that every way of collecting ends in: a row for each question, with what its answer is worth."""

import math
import re
import warnings
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import pandas as pd

from t2tlib.errors import InputError
from t2tlib.io.cells import parse_number
from t2tlib.io.files import PathLike, write_atomically
from t2tlib.io.sheets import csv_text
from t2tlib.studies import stored
from t2tlib.studies.spans import UNFINISHED, is_unfinished, parse_spans

COLUMNS = (
    *("rater", "item", "part", "criterion", "question", "kind", "system", "versus", "answer", "expected"),
    *("low", "high", "options", "method", "simulated", "place"),
)
KINDS = ("scale", "count", "choice", "preference", "spans", "comment")
ABSENT = "sent_nothing"
"""A further column, whose first cell lists the absent raters."""
SIMULATED = "Simulated answers, not people's."

_BLANK = frozenset({"", "na", "n/a", "nan", "null", "#n/a", "-", "–", "."})
_SIDE = re.compile(
    r"(?:(?:text|summary|system|model|option|output|response|answer|sentence|tekst)[ _-]?)?([ab])"
    r"(?: is better)?"
)
_TIE = re.compile(
    r"(?:tied?|draw|equal|equally|equivalent|same|both|neither|gelijk|even goed|beide|geen van beide)\b.*"
    r"|(?:about|the|about the|they(?: a|.)re)(?: the)? (?:same|equal|equally)\b.*"
    r"|no (?:preference|difference)|geen (?:voorkeur|verschil)|=|a ?= ?b"
)
_BETWEEN_MARKS = re.compile(r"\s*(?:[|;,/&]|\band\b|\bor\b|\s)\s*")
_NUMBER_AND_LABEL = re.compile(r"([0-9]+)\s*[-–=:.(]\s*[^\W\d][^\d]*")


class Answers:
    """`frame` holds the stored columns as text, then each answer's `status`, `value` and `cause`.

    An answer stays as it was given, valid or not. `notes` says what the reader had to decide or pass over.
    `absent` are the raters who were asked and sent nothing.
    """

    def __init__(
        self,
        rows: pd.DataFrame,
        source: str = "the answers",
        notes: Iterable[str] = (),
        absent: Iterable[str] = (),
    ) -> None:
        if rows.empty:
            raise InputError(f"{source}: there are no answers")
        cells = rows.reset_index(drop=True).reindex(columns=COLUMNS, fill_value="").fillna("")
        judged = (cells[name].tolist() for name in ("kind", "answer", "low", "high", "options", "expected"))
        self.frame = cells.join(pd.DataFrame(map(cache(judge), *judged), columns=Mark._fields))
        self.source, self.notes, self.absent = source, tuple(notes), tuple(absent)
        for note in self.notes:
            warnings.warn(note, stacklevel=3)

    @property
    def simulated(self) -> bool:
        """True if even one answer is."""
        return bool((self.frame["simulated"] == "yes").any())

    @property
    def comments(self) -> pd.DataFrame:
        rows = self.frame[self.frame["kind"] == "comment"]
        return pd.DataFrame({"rater": rows["rater"], "comment": rows["answer"]}).reset_index(drop=True)

    def save(self, path: PathLike) -> None:
        """As CSV, with the byte-order mark that Excel needs to read it as UTF-8."""
        frame = self.frame.assign(format=stored.FORMAT)[["format", *COLUMNS]]
        if self.absent:
            frame[ABSENT] = [", ".join(self.absent), *[""] * (len(self) - 1)]
        write_atomically(path, csv_text([list(frame), *frame.to_numpy().tolist()]).encode("utf-8-sig"))

    def __len__(self) -> int:
        return len(self.frame)

    def __repr__(self) -> str:
        origin = "simulated " if self.simulated else ""
        return f"<Answers: {len(self)} {origin}rows from {self.frame['rater'].nunique()} raters>"


class Mark(NamedTuple):
    status: str
    """One of "ok", "missing", "double" and "invalid"."""
    value: float = math.nan
    """A rating or count; 1 or 0 for a right or wrong choice; 1, -1 or 0 for side A, side B or a tie; the
    number of spans."""
    cause: str = ""


def judge(kind: str, answer: str, low: str, high: str, options: str, expected: str) -> Mark:
    """The arguments are cells of the table of answers, so all are text."""
    if kind == "comment":
        return Mark("ok")
    if kind == "spans":
        return _spans(answer, options, expected)
    offered = [option.strip().casefold() for option in options.split("|") if option.strip()]

    def single(text: str) -> Mark:
        if kind == "preference":
            return _preference(text)
        if kind == "choice":
            right = float(text == expected.casefold())
            return Mark("ok", right) if text in offered else Mark("invalid", cause=f"is not one of {options}")
        return _number(kind, text, low, high)

    answer = answer.casefold()
    if answer in _BLANK and answer not in offered:
        return Mark("missing", cause="no answer")
    mark = single(answer)
    if mark.status == "ok":
        return mark
    parts = [single(part).status for part in _BETWEEN_MARKS.split(answer) if part]
    if " | " in answer or (len(parts) > 1 and set(parts) == {"ok"}):
        return Mark("double", cause="more than one mark")
    return Mark("invalid", cause="is not an x") if re.fullmatch(r'".*" in \w+', answer, re.DOTALL) else mark


def _preference(text: str) -> Mark:
    if side := _SIDE.fullmatch(text.removesuffix(".")):
        return Mark("ok", 1.0 if side[1] == "a" else -1.0)
    if _TIE.fullmatch(text.replace("_", " ")) and " | " not in text:
        return Mark("ok", 0.0)
    return Mark("invalid", cause="is neither A nor B nor a tie")


def _spans(answer: str, text: str, checker: str) -> Mark:
    if answer.casefold() in _BLANK:
        return Mark("missing", cause="no answer")
    if is_unfinished(answer):
        return Mark("missing", cause=f"the rater was still marking; delete {UNFINISHED!r} to count it")
    try:
        parse_spans(checker, text)
        return Mark("ok", len(parse_spans(answer, text)))
    except InputError as error:
        return Mark("invalid", cause=f"cannot be read: {error}")


def _number(kind: str, text: str, low: str, high: str) -> Mark:
    labelled = _NUMBER_AND_LABEL.fullmatch(text)  # "7 - Strongly agree"
    number = parse_number(labelled[1] if labelled else text)
    if number is None or abs(number) > 1e12:
        return Mark("invalid", cause="is not a plain number")
    if kind == "count" and (number < 0 or not number.is_integer()):
        return Mark("invalid", cause="is not a count")
    if low and high and not float(low) <= number <= float(high):
        return Mark("invalid", cause=f"is off the scale from {low} to {high}")
    return Mark("ok", number)
