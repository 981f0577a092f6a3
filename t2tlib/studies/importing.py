"""Reads answers from CSV and xlsx: this package's own format, and the exports of survey tools."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from t2tlib.errors import InputError, located, unknown
from t2tlib.io.cells import parse_number
from t2tlib.io.files import PathLike
from t2tlib.io.sheets import Sheet, read_sheet, unguard
from t2tlib.studies import stored, survey_platforms
from t2tlib.studies.answers import ABSENT, COLUMNS, KINDS, Answers
from t2tlib.studies.column_mapping import HEADINGS, NEEDS, Asked, ColumnMapping, find
from t2tlib.studies.study import check_known

_OWN_HEADINGS = ("format", "kind", "answer", "versus")
_REWRITTEN = re.compile(r"[0-9]{1,9}\.[0-9]+|[0-9](?:\.[0-9]+)?E\+0[0-8]")
_YES = ("yes", "true", "1", "y", "simulated")


def read_answers(path: PathLike, mapping: ColumnMapping | None = None) -> Answers:
    """The columns tell which kind of answers a file holds: preferences, scores, counts or guesses."""
    mapping = mapping or ColumnMapping()
    sheet = read_sheet(path, [*mapping.headings, *_OWN_HEADINGS, *survey_platforms.HEADINGS], mapping.tab)
    notes: list[str] = []
    if all(sheet.find(heading) is not None for heading in _OWN_HEADINGS):
        own = _own_columns(sheet)
        used = mapping.scale if _add_scale(own, mapping.scale) else ()
        if replace(mapping, tab=None) != ColumnMapping(scale=used):
            notes.append(f"{path}: states its own columns and scales, so those given were not used")
        listed = sheet.column(sheet.header.index(ABSENT)) if ABSENT in sheet.header else []
        absent = {name.strip() for names in set(listed) for name in names.split(",")} - {"", *own["rater"]}
        return _on_one_scale(Answers(own, str(path), notes, sorted(absent)))
    sheet = survey_platforms.plain_sheet(sheet)
    only = {mapping.locate(sheet, name): values for name, values in mapping.only.items()}
    sheet = survey_platforms.wanted_rows(sheet, only, notes)
    columns: dict[str, list[str]] = defaultdict(list)
    questions = mapping.asked(sheet)
    # A question may be headed "Rating" or "Model A", even twice, and is still no role's column.
    answering = {asked.column for asked in questions}
    header = tuple("" if at in answering else name for at, name in enumerate(sheet.header))
    rest = replace(sheet, header=header)
    for asked in questions or [Asked("", -1, None, {})]:
        for name, cells in _block(sheet, rest, mapping, asked).items():
            columns[name] += cells
    if mapping.skip_blanks and (blanks := columns["answer"].count("")):
        notes.append(f"{path}: {blanks} blank cells are taken for questions that were not shown")
        columns = _kept(columns, columns["answer"])
    if skipped := set(mapping.skip_systems):
        with located(f"{path}: skip_systems"):
            check_known("system", skipped, {*columns["system"], *columns["versus"]} - {""})
        wanted = [skipped.isdisjoint(pair) for pair in zip(columns["system"], columns["versus"], strict=True)]
        notes.append(f"{path}: {wanted.count(False)} answers about {', '.join(sorted(skipped))} are left out")
        columns = _kept(columns, wanted)
    if columns["answer"] and not any(columns["rater"]):
        notes.append(f"{path}: has no column of raters, so there is no alpha and intervals are over items")
    for names in (("system", "versus"), ("criterion",), ("question",), ("rater",), ("item",)):
        _merge_spellings(columns, names, notes)
    _finish(columns, mapping)
    return _on_one_scale(Answers(columns, str(path), dict.fromkeys(notes)))


def _on_one_scale(answers: Answers) -> Answers:
    """Where nine in ten scores lie within 0 to 10, only the scale can tell whether a 44 or -99 is one."""
    rows = answers.frame.query("kind == 'scale' and status == 'ok' and low == ''")
    within = rows["value"].between(0, 10)
    usual = within.groupby(rows["criterion"]).transform("mean") >= 0.9
    for row in rows[usual & ~within].itertuples():
        raise InputError(
            f"{row.place}: {row.answer!r} is far from the other scores and may be off the scale; "
            "analyse or import the file with --scale LOW HIGH"
        )
    return answers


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


def _kept(columns: dict[str, list[str]], wanted: Sequence[object]) -> dict[str, list[str]]:
    return {name: list(compress(cells, wanted)) for name, cells in columns.items()}


def _block(sheet: Sheet, rest: Sheet, mapping: ColumnMapping, asked: Asked) -> dict[str, list[str]]:
    """The answers in one column. Columns that the mapping does not name are found in `rest` by their role."""
    size, heading, about = len(sheet.rows), asked.name, asked.about
    found = {role: mapping.locate(sheet, name) for role, name in mapping.columns.items()}
    for role, names in HEADINGS.items():
        if role not in found and role not in about:
            column = find(rest, *names)
            if column is not None and column not in found.values():
                found[role] = column
    if heading:
        paired = "system_a" in about or "system_a" in found
        kind = asked.kind or ("choice" if "expected" in about else "preference" if paired else "scale")
        found[NEEDS[kind][0]] = asked.column
    else:
        kind = max(NEEDS, key=lambda kind: (NEEDS[kind][0] in found, len(found.keys() & NEEDS[kind]) > 3))
    role, *needed = NEEDS[kind]
    if lacking := [name for name in NEEDS[kind] if name not in found and name not in about]:
        raise _lacking(sheet, lacking, heading)
    given = {name: list(map(unguard, sheet.column(column))) for name, column in found.items()} | about
    if "item" in about:  # a row is one respondent, who may have left their name out
        raters = given.get("rater") or [""] * size
        given["rater"] = [
            name or f"line {line}" for name, line in zip(_as_ids(raters), sheet.lines, strict=True)
        ]
    # A batch that does not fill its last row leaves slots with neither a question nor an answer.
    slots = [given[name] for name in NEEDS[kind] if name != "item"]
    used = [not heading or any(cells) for cells in zip(*slots, strict=True)]
    for name in (*needed, "rater", "criterion", "question"):
        for row in (row for row, cell in enumerate(given.get(name, ())) if used[row] and not cell):
            raise InputError(
                f"{sheet.place(row, None if name in about else found[name])}: the {name} is missing"
            )

    def cells(role: str, default: Sequence[str] | None = None) -> list[str]:
        column = given.get(role) or list(default or [""] * size)
        return _as_ids(column) if role in ("rater", "item", "part") else column

    unnamed = [sheet.header[asked.column] if heading and "item" in found else role] * size
    criterion = cells("criterion", cells("question", unnamed))
    answers = cells(role)
    if kind in ("scale", "count") and sheet.decimal_mark(found[role]) == ",":
        numbers = {text: parse_number(text, ",") for text in set(answers) if "," in text}
        answers = [text if numbers.get(text) is None else f"{numbers[text]:.15g}" for text in answers]
    block = {
        **{name: cells(name) for name in ("rater", "item", "part", "expected")},
        "criterion": criterion,
        "question": cells("question", criterion),
        "kind": [kind] * size,
        "system": cells("system_a") if kind == "preference" else cells("system", cells("expected")),
        "versus": cells("system_b") if kind == "preference" else [""] * size,
        "answer": answers,
        "simulated": ["yes" if text.casefold() in _YES else "no" for text in cells("simulated")],
        "place": [sheet.place(row, found[role]) for row in range(size)],
    }
    return _kept(block, used)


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
        "system_b and chosen. Name other headings with --column ROLE=HEADING, "
        "or a column for each question with --mapping"
    )


def _plain(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".")


def _merge_spellings(columns: dict[str, list[str]], names: Sequence[str], notes: list[str]) -> None:
    """A stray "Gold" or "gold." is a slip, not another system. Ids, though, can differ by case alone."""
    counts = Counter(text for name in names for text in columns[name])
    merge = names not in (("rater",), ("item",))
    usual: dict[str, str] = {}
    meant = {}
    for text, _ in counts.most_common():
        meant[text] = usual.setdefault(_plain(text), text)
        if meant[text] != text:
            notes.append(
                f"{text!r} is {'read as' if merge else 'kept apart from'} the near-twin {meant[text]!r}"
            )
    for name in names if merge and len(usual) < len(counts) else ():
        columns[name] = [meant[text] for text in columns[name]]


def _finish(columns: dict[str, list[str]], mapping: ColumnMapping) -> None:
    """Puts answers in the words that `judge` knows, and adds the scale and the options."""
    labels = {_plain(label): str(meant) for label, meant in mapping.labels.items()}
    meanings = {
        answer: labels.get(_plain(answer), labels.get(answer.removesuffix(".0"), answer))
        for answer in set(columns["answer"])
    }
    answers = [meanings[answer] for answer in columns["answer"]]
    options = defaultdict(set)
    for row, kind in enumerate(columns["kind"]):
        if kind == "choice":
            options[columns["criterion"][row]].add(columns["expected"][row])
        elif kind == "preference":
            a, b = columns["system"][row].casefold(), columns["versus"][row].casefold()
            if answers[row].casefold() not in ("a", "b"):
                answers[row] = {a: "A", b: "B"}.get(answers[row].casefold(), answers[row])
            elif a == "b" or b == "a":
                raise InputError(
                    f"{columns['place'][row]}: {answers[row]!r} could name a side or a system; "
                    "rename the systems, or if it is a side, pass --label 'A=Text A' --label 'B=Text B'"
                )
    listed = {criterion: " | ".join(sorted(keys)) for criterion, keys in options.items()}
    columns["answer"] = answers
    columns["options"] = [listed.get(criterion, "") for criterion in columns["criterion"]]
    columns["method"] = ["import"] * len(answers)
    columns["low"] = columns["high"] = [""] * len(answers)
    _add_scale(columns, mapping.scale)


def _add_scale(columns: dict[str, list[str]], scale: Sequence[float]) -> bool:
    """Gives it to the scores that have none, and says whether there are any."""
    bare = [kind == "scale" and not low for kind, low in zip(columns["kind"], columns["low"], strict=True)]
    for name, bound in zip(("low", "high"), scale, strict=False):
        columns[name] = [f"{bound:g}" if use else cell for use, cell in zip(bare, columns[name], strict=True)]
    return any(bare)
