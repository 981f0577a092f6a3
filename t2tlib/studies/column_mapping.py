"""Says which columns of a survey tool's export hold what, and finds them in the sheet."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from t2tlib.errors import InputError, located
from t2tlib.io._validation import validated
from t2tlib.io.files import PathLike, read_json
from t2tlib.io.sheets import Sheet, column_letters, heading_key, unguard
from t2tlib.studies import stored
from t2tlib.studies.study import check_known
from t2tlib.studies.survey_platforms import PREFIXES

HEADINGS = {
    "rater": (
        *("rater", "rater id", "annotator", "judge", "evaluator", "participant", "worker id", "worker"),
        *("prolific pid", "prolific id", "participant id", "annotator id", "response id"),
    ),
    "item": ("item", "item id", "game", "game id", "match", "hit id"),
    "part": ("part", "sentence"),
    "criterion": ("criterion", "criteria"),
    "question": ("question", "statement"),
    "system": ("system", "model"),
    "score": ("score", "rating"),
    "count": ("count",),
    "guess": ("guess",),
    "expected": ("expected",),
    "system_a": ("system a", "model a"),
    "system_b": ("system b", "model b"),
    "chosen": ("chosen", "preferred", "winner"),
    "simulated": ("simulated",),
}
"""Each role that a column can have, with the headings that are taken for it without being told."""

NEEDS = {
    "preference": ("chosen", "item", "system_a", "system_b"),
    "choice": ("guess", "item", "expected"),
    "scale": ("score", "item", "system"),
    "count": ("count", "item", "system"),
}
"""For each kind of question: the role that holds the answer, and the others that it cannot do without."""

_PLACES = (re.compile("[A-Z]{1,3}"), re.compile("[1-9][0-9]{0,3}"))
_MOST_WORDS = 5  # in the name of a system or an item; a column with more holds the texts


class Asked(NamedTuple):
    """A column of answers, and for each role that the mapping states, its value in every row."""

    name: str
    column: int
    kind: str | None
    about: dict[str, list[str]]


@dataclass(frozen=True)
class ColumnMapping:
    """How to read a survey tool's export. A column goes by its heading, its letter or its position from 1."""

    columns: dict[str, str] = field(default_factory=dict)
    """A role's column, such as {"rater": "ResponseId"}."""
    answers: dict[str, dict[str, str]] = field(default_factory=dict)
    """For a column of answers each: what it asks about, such as {"Q1": {"item": "7", "system": "ours"}}.

    A value that is a heading, or has headings in braces, is read from each row. "#" stands for any number.
    """
    labels: dict[str, str] = field(default_factory=dict)
    """What a written answer stands for, such as {"Strongly agree": "7"}."""
    scale: tuple[stored.Number, ...] = ()
    """The lowest and highest score."""
    skip_blanks: bool = False
    """True if a blank cell is a question that the rater was not shown, rather than a missing answer."""
    tab: str | None = None
    only: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The rows to read, by the values of a column: {"Finished": ["True"]}."""
    skip_systems: tuple[str, ...] = ()
    """Attention checks and other systems whose answers are no part of the results."""

    def __post_init__(self) -> None:
        check_known("role", self.columns, HEADINGS)
        for about in self.answers.values():
            check_known("role", about, (*HEADINGS, "kind"))
            check_known("kind", [about.get("kind", "scale")], NEEDS)
        if self.scale and not (len(self.scale) == 2 and self.scale[0] < self.scale[1]):
            raise InputError("a scale is two numbers: the lowest score, then the highest")

    @classmethod
    def load(cls, path: PathLike) -> Self:
        content = read_json(path)
        if isinstance(content, dict):
            stored.check_format(content.pop("format", stored.FORMAT), path)
        with located(path):
            return validated(cls, content)

    @property
    def headings(self) -> list[str]:
        """Those to hope for in the row of headings. A letter or a number could as well be an answer."""
        names = (*self.columns.values(), *self.answers, *self.only)
        named = [name for name in names if not any(shape.fullmatch(name) for shape in _PLACES)]
        # "Model A" is also what a rater picks in a form.
        roles = [role for role in HEADINGS if not (self.answers and role in ("system_a", "system_b"))]
        return named + [name for role in roles for name in HEADINGS[role]]

    def locate(self, sheet: Sheet, name: str) -> int:
        """A letter or number is a place, unless the sheet has one of those in this mapping as a heading."""
        shape = next((shape for shape in _PLACES if shape.fullmatch(name)), None)
        if shape and not any(
            shape.fullmatch(other) and other in sheet.header for other in self.answers or [name]
        ):
            for column in range(len(sheet.header)):
                if name in (column_letters(column), str(column + 1)) and name not in sheet.header:
                    return column
        twins = [at for at, heading in enumerate(sheet.header) if heading_key(heading) == heading_key(name)]
        if len(twins) > 1 and sheet.header.count(name) != 1:
            letters = ", ".join(map(column_letters, twins))
            raise InputError(
                f"{sheet.source}: columns {letters} are all headed {name!r}; name each by its letter"
            )
        found = find(sheet, name)
        return sheet.require(name) if found is None else found

    def asked(self, sheet: Sheet) -> list[Asked]:
        listed = [each for name, about in self.answers.items() for each in self._numbered(sheet, name, about)]
        answering = {column for _, column, _ in listed}
        questions = []
        for name, column, about in listed:
            values = {role: _values(sheet, role, about[role], answering) for role in about if role != "kind"}
            questions.append(Asked(name, column, about.get("kind"), values))
        return questions

    def _numbered(
        self, sheet: Sheet, name: str, about: dict[str, str]
    ) -> Iterator[tuple[str, int, dict[str, str]]]:
        """The columns that `name` stands for, each with its own number in place of "#"."""
        before, sign, after = name.partition("#")
        pattern = f"(?:{'|'.join(map(re.escape, PREFIXES))})?{re.escape(before)}([0-9]+){re.escape(after)}"
        numbers = {
            column: found[1]
            for column, heading in enumerate(sheet.header if sign and name not in sheet.header else ())
            if (found := re.fullmatch(pattern, heading, re.IGNORECASE))
        }
        if not numbers:
            yield name, self.locate(sheet, name), about
        for column, number in numbers.items():
            filled = {role: value.replace("#", number) for role, value in about.items()}
            for role, value in filled.items():
                if re.fullmatch(r"[^{]*[^\W\d][^{]*#[^{]*", about[role]) and value not in sheet.header:
                    self.locate(sheet, value)  # or a misspelt heading would be a name
            yield name, column, filled


def find(sheet: Sheet, *names: str) -> int | None:
    return sheet.find(*(prefix + name for name in names for prefix in ("", *PREFIXES)))


def _values(sheet: Sheet, role: str, value: str, answering: Collection[int]) -> list[str]:
    """`value` itself in every row, or the cells of the columns that it names."""
    parts = re.split(r"\{([^{}]+)\}", value)
    if len(parts) > 1:
        columns = [sheet.column(ColumnMapping().locate(sheet, name)) for name in parts[1::2]]
        shape = "{}".join(part.replace("{", "{{").replace("}", "}}") for part in parts[::2])
        return [unguard(shape.format(*cells)) if all(cells) else "" for cells in zip(*columns, strict=True)]
    keys = [heading_key(prefix + value) for prefix in ("", *PREFIXES)]
    for column, heading in enumerate(() if value.isdecimal() else sheet.header):
        if heading and heading_key(heading) in keys and column not in answering:
            cells = sheet.column(column)
            is_scored = role in ("criterion", "question") and any(cell.isdecimal() for cell in cells)
            if not is_scored and all(len(cell.split()) <= _MOST_WORDS for cell in cells):
                return list(map(unguard, cells))
    return [value] * len(sheet.rows)
