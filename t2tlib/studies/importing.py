"""Reads answers from CSV and xlsx: this package's own format, and the exports of survey tools."""

import dataclasses
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Self

from t2tlib.errors import InputError, unknown
from t2tlib.io.files import PathLike, read_json
from t2tlib.io.sheets import Sheet, parse_number, read_sheet, unguard
from t2tlib.studies import stored
from t2tlib.studies.answers import COLUMNS, KINDS, Answers

HEADINGS = {
    "rater": ("rater", "rater id", "annotator", "judge", "evaluator", "participant", "worker id", "worker"),
    "item": ("item", "item id", "game", "game id", "match"),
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

# For each kind of question: the role that holds the answer, and the others that it cannot do without.
_NEEDS = {
    "preference": ("chosen", "item", "system_a", "system_b"),
    "choice": ("guess", "item", "expected"),
    "scale": ("score", "item", "system"),
    "count": ("count", "item", "system"),
}
_OWN_HEADINGS = ("format", "kind", "answer", "versus")
_REWRITTEN = re.compile(r"[0-9]{1,9}\.[0-9]+|[0-9](?:\.[0-9]+)?E\+0[0-8]")
_YES = ("yes", "true", "1", "y", "simulated")


@dataclass(frozen=True)
class ColumnMapping:
    """How to read a survey tool's export."""

    columns: dict[str, str] = field(default_factory=dict)
    """The heading of a role's column, such as {"rater": "ResponseId"}."""
    answers: dict[str, dict[str, str]] = field(default_factory=dict)
    """For a column of answers each: what it asks about, such as {"Q1": {"item": "7", "system": "ours"}}."""
    labels: dict[str, str] = field(default_factory=dict)
    """What a written answer stands for, such as {"Strongly agree": "7"}."""
    scale: tuple[stored.Number, ...] = ()
    """The lowest and highest score."""
    skip_blanks: bool = False
    """True if a blank cell is a question that the rater was not shown, rather than a missing answer."""
    tab: str | None = None

    def __post_init__(self) -> None:
        for role in self.columns:
            if role not in HEADINGS:
                raise unknown("role", role, HEADINGS)
        for about in self.answers.values():
            for role in about.keys() - {*HEADINGS, "kind"}:
                raise unknown("role", role, (*HEADINGS, "kind"))
            if about.get("kind", "scale") not in _NEEDS:
                raise unknown("kind", about["kind"], _NEEDS)
        if self.scale and not (len(self.scale) == 2 and self.scale[0] < self.scale[1]):
            raise InputError("a scale is two numbers: the lowest score, then the highest")

    @classmethod
    def load(cls, path: PathLike) -> Self:
        content = read_json(path)
        if isinstance(content, dict):
            stored.check_format(content.pop("format", stored.FORMAT), path)
        return stored.build(cls, content, path)


def read_answers(path: PathLike, mapping: ColumnMapping | None = None) -> Answers:
    """The columns tell which kind of answers a file holds: preferences, scores, counts or guesses."""
    mapping = mapping or ColumnMapping()
    hoped = [*mapping.columns.values(), *mapping.answers, *_OWN_HEADINGS]
    sheet = read_sheet(path, hoped + [name for names in HEADINGS.values() for name in names], mapping.tab)
    notes: list[str] = []
    if all(sheet.find(heading) is not None for heading in _OWN_HEADINGS):
        if dataclasses.replace(mapping, tab=None) != ColumnMapping():
            notes.append(f"{path}: states its own columns and scales, so those given were not used")
        return Answers(_own_columns(sheet), str(path), notes)
    sheet = _without_qualtrics_headers(sheet)
    columns: dict[str, list[str]] = defaultdict(list)
    for heading, about in mapping.answers.items() or [("", {})]:
        for name, cells in _block(sheet, mapping, heading, about).items():
            columns[name] += cells
    if mapping.skip_blanks and (blanks := columns["answer"].count("")):
        notes.append(f"{path}: {blanks} blank cells are taken for questions that were not shown")
        shown = columns["answer"]
        columns = {name: list(compress(cells, shown)) for name, cells in columns.items()}
    if columns["answer"] and not any(columns["rater"]):
        notes.append(
            f"{path}: has no column of raters, so intervals respect items only and alpha is left out"
        )
    for names in (("system", "versus"), ("criterion",), ("question",), ("rater",), ("item",)):
        _merge_spellings(columns, names, notes)
    _finish(columns, mapping, notes)
    return Answers(columns, str(path), dict.fromkeys(notes))


def _own_columns(sheet: Sheet) -> dict[str, list[str]]:
    for version in set(sheet.column(sheet.require("format"))) - {""}:
        stored.check_format(version, sheet.source)
    columns = {name: list(map(unguard, sheet.column(sheet.require(name)))) for name in COLUMNS}
    for name in ("low", "high"):
        numbers = {text: parse_number(text) for text in set(columns[name]) - {""}}
        for text in (text for text, number in numbers.items() if number is None):
            place = sheet.place(columns[name].index(text), sheet.require(name))
            raise InputError(f"{place}: {text!r} is not a number")
        columns[name] = [text and f"{numbers[text]:g}" for text in columns[name]]
    columns["kind"] = [kind.lower() for kind in columns["kind"]]
    for row, kind in enumerate(columns["kind"]):
        if kind not in KINDS:
            raise InputError(f"{sheet.place(row, sheet.require('kind'))}: {unknown('kind', kind, KINDS)}")
        needed = ("item", "criterion", "question", "system", *(["versus"] if kind == "preference" else []))
        for name in needed if kind != "comment" else ():
            if not columns[name][row]:
                raise InputError(f"{sheet.place(row, sheet.require(name))}: the {name} is missing")
    answer = sheet.require("answer")
    columns["place"] = [place or sheet.place(row, answer) for row, place in enumerate(columns["place"])]
    columns["simulated"] = ["yes" if text.casefold() in _YES else "no" for text in columns["simulated"]]
    return columns


def _without_qualtrics_headers(sheet: Sheet) -> Sheet:
    """Qualtrics puts two more rows of headings under the first: the questions' wording, and their ids."""
    for index, row in enumerate(sheet.rows[:2]):
        if any(cell.startswith('{"ImportId"') for cell in row):
            return dataclasses.replace(sheet, rows=sheet.rows[index + 1 :], lines=sheet.lines[index + 1 :])
    return sheet


def _block(
    sheet: Sheet, mapping: ColumnMapping, heading: str, about: Mapping[str, str]
) -> dict[str, list[str]]:
    """The answers in one column. Without a `heading`, that column is found by its role."""
    size = len(sheet.rows)
    found = {role: sheet.require(name) for role, name in mapping.columns.items()}
    for role, names in HEADINGS.items():
        if role not in found and role not in about:
            column = sheet.find(*names)
            if column is not None and column not in found.values():
                found[role] = column
    if heading:
        paired = "system_a" in about or "system_a" in found
        kind = about.get("kind") or ("choice" if "expected" in about else "preference" if paired else "scale")
        found[_NEEDS[kind][0]] = sheet.require(heading)
    else:
        kind = max(_NEEDS, key=lambda kind: (_NEEDS[kind][0] in found, len(found.keys() & _NEEDS[kind]) > 3))
    role, *needed = _NEEDS[kind]
    if lacking := [name for name in _NEEDS[kind] if name not in found and name not in about]:
        raise _lacking(sheet, lacking, heading)

    def cells(role: str, default: Sequence[str] | None = None) -> list[str]:
        if role in about:
            return [about[role]] * size
        if role not in found:
            return list(default or [""] * size)
        column = list(map(unguard, sheet.column(found[role])))
        if role in (*needed, "rater", "criterion", "question") and "" in column:
            raise InputError(f"{sheet.place(column.index(''), found[role])}: the {role} is missing")
        return _as_ids(column) if role in ("rater", "item", "part") else column

    unnamed = [heading if heading and "item" in found else role] * size
    criterion = cells("criterion", cells("question", unnamed))
    answers = cells(role)
    if kind in ("scale", "count") and sheet.decimal_mark(found[role]) == ",":
        numbers = {text: parse_number(text, ",") for text in set(answers) if "," in text}
        answers = [text if numbers.get(text) is None else f"{numbers[text]:.15g}" for text in answers]
    return {
        # Where a column stands for an item, a row is one respondent.
        "rater": cells("rater", [f"line {line}" for line in sheet.lines] if "item" in about else None),
        **{name: cells(name) for name in ("item", "part", "expected")},
        "criterion": criterion,
        "question": cells("question", criterion),
        "kind": [kind] * size,
        "system": cells("system_a") if kind == "preference" else cells("system", cells("expected")),
        "versus": cells("system_b") if kind == "preference" else [""] * size,
        "answer": answers,
        "simulated": ["yes" if text.casefold() in _YES else "no" for text in cells("simulated")],
        "place": [sheet.place(row, found[role]) for row in range(size)],
    }


def _as_ids(column: list[str]) -> list[str]:
    """Restores whole numbers that pandas or a spreadsheet wrote as "577.0" or "5.77E+02"."""
    numbers = {text: parse_number(text) for text in set(column) if _REWRITTEN.fullmatch(text)}
    if not all(number is not None and number.is_integer() for number in numbers.values()):
        return column
    return [f"{numbers[text]:.0f}" if text in numbers else text for text in column]


def _lacking(sheet: Sheet, roles: Sequence[str], heading: str) -> InputError:
    if heading:
        return InputError(
            f"{sheet.source}: the mapping does not give the {roles[0]} of the column {heading!r}"
        )
    present = ", ".join(name[:30] for name in sheet.header[:12] if name)
    wanted = "score or chosen" if "chosen" in roles else ", ".join(roles)
    return InputError(
        f"{sheet.source}: no column for {wanted} among: {present}. "
        "Ratings need item, system and score; best-worst answers need item, system_a, "
        "system_b and chosen. Name other headings with --column ROLE=HEADING"
    )


def _merge_spellings(columns: dict[str, list[str]], names: Sequence[str], notes: list[str]) -> None:
    """A stray "Gold" or "gold." is a slip, not another system. Ids, though, can differ by case alone."""
    counts = Counter(text for name in names for text in columns[name])
    merge = names not in (("rater",), ("item",))
    usual: dict[str, str] = {}
    meant = {}
    for text, _ in counts.most_common():
        meant[text] = usual.setdefault(" ".join(text.casefold().split()).rstrip("."), text)
        if meant[text] != text:
            notes.append(
                f"{text!r} is {'read as' if merge else 'kept apart from'} the near-twin {meant[text]!r}"
            )
    for name in names if merge and len(usual) < len(counts) else ():
        columns[name] = [meant[text] for text in columns[name]]


def _finish(columns: dict[str, list[str]], mapping: ColumnMapping, notes: list[str]) -> None:
    """Puts answers in the words that `judge` knows, and adds the scale and the options."""
    labels = {label.strip().casefold(): str(meant) for label, meant in mapping.labels.items()}
    answers = [labels.get(answer.casefold(), answer) for answer in columns["answer"]]
    options = defaultdict(set)
    for row, kind in enumerate(columns["kind"]):
        if kind == "choice":
            options[columns["criterion"][row]].add(columns["expected"][row])
        elif kind == "preference":
            a, b = columns["system"][row].casefold(), columns["versus"][row].casefold()
            if a == "b" or b == "a":
                notes.append(
                    "systems are named A and B, but an answer A or B is read as a side, not a system"
                )
            if answers[row].casefold() not in ("a", "b"):
                answers[row] = {a: "A", b: "B"}.get(answers[row].casefold(), answers[row])
    listed = {criterion: " | ".join(sorted(keys)) for criterion, keys in options.items()}
    columns["answer"] = answers
    columns["options"] = [listed.get(criterion, "") for criterion in columns["criterion"]]
    columns["method"] = ["import"] * len(answers)
    for name, bound in zip(("low", "high"), mapping.scale, strict=False):
        columns[name] = [f"{bound:g}" if kind == "scale" else "" for kind in columns["kind"]]
