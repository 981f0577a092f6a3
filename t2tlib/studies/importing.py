"""Reads answers from CSV and xlsx: this package's own format, and the exports of survey tools."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import pandas as pd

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
    questions = mapping.asked(sheet)
    # A question may be headed "Rating" or "Model A", even twice, and is still no role's column.
    answering = {asked.column for asked in questions}
    header = tuple("" if at in answering else name for at, name in enumerate(sheet.header))
    rest = replace(sheet, header=header)
    blocks = (_block(sheet, rest, mapping, asked) for asked in questions or [Asked("", -1, None, {})])
    rows = pd.concat(blocks, ignore_index=True)
    if mapping.skip_blanks and (blank := rows["answer"] == "").any():
        notes.append(f"{path}: {blank.sum()} blank cells are taken for questions that were not shown")
        rows = rows[~blank]
    if skipped := sorted(set(mapping.skip_systems)):
        with located(f"{path}: skip_systems"):
            check_known("system", skipped, {*rows["system"], *rows["versus"]} - {""})
        about = rows[["system", "versus"]].isin(skipped).any(axis=1)
        notes.append(f"{path}: {about.sum()} answers about {', '.join(skipped)} are left out")
        rows = rows[~about]
    if len(rows) and (rows["rater"] == "").all():
        notes.append(f"{path}: has no column of raters, so there is no alpha and intervals are over items")
    rows = _in_known_words(_merge_spellings(rows, notes), mapping).assign(method="import", low="", high="")
    _add_scale(rows, mapping.scale)
    return _on_one_scale(Answers(rows, str(path), dict.fromkeys(notes)))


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


def _own_columns(sheet: Sheet) -> pd.DataFrame:
    for version in set(sheet.column(sheet.require("format"))) - {""}:
        stored.check_format(version, sheet.source)
    rows = pd.DataFrame(
        {name: map(unguard, sheet.column(sheet.require(name))) for name in COLUMNS}, dtype=str
    )

    def refuse(name: str, faulty: "pd.Series[bool]", cause: Callable[[str], object]) -> None:
        for row in rows.index[faulty]:
            raise InputError(f"{sheet.place(row, sheet.require(name))}: {cause(rows[name][row])}")

    for name in ("low", "high"):
        numbers = {text: f"{n:g}" for text in rows[name].unique() if (n := parse_number(text)) is not None}
        refuse(name, ~rows[name].isin(["", *numbers]), "{!r} is not a number".format)
        rows[name] = rows[name].replace(numbers)
    kind = rows["kind"] = rows["kind"].str.lower()
    refuse("kind", ~kind.isin(KINDS), lambda text: unknown("kind", text, KINDS))
    for name in ("item", "criterion", "question", "system", "versus"):
        needed = kind == "preference" if name == "versus" else kind != "comment"
        refuse(name, needed & (rows[name] == ""), f"the {name} is missing".format)
    answer = sheet.require("answer")
    rows["place"] = [place or sheet.place(row, answer) for row, place in enumerate(rows["place"])]
    return rows.assign(simulated=_yes_or_no(rows["simulated"]))


def _yes_or_no(cells: Iterable[str]) -> list[str]:
    return ["yes" if text.casefold() in _YES else "no" for text in cells]


def _block(sheet: Sheet, rest: Sheet, mapping: ColumnMapping, asked: Asked) -> pd.DataFrame:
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
        "simulated": _yes_or_no(cells("simulated")),
        "place": [sheet.place(row, found[role]) for row in range(size)],
    }
    return pd.DataFrame(block, dtype=str).loc[used]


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


def _merge_spellings(rows: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """A stray "Gold" or "gold." is a slip, not another system. Ids, though, can differ by case alone."""
    for names in (["system", "versus"], ["criterion"], ["question"], ["rater"], ["item"]):
        merge = names[0] not in ("rater", "item")
        usual: dict[str, str] = {}
        for text, _ in Counter(rows[names].to_numpy().ravel("F")).most_common():
            if (meant := usual.setdefault(_plain(text), text)) != text:
                notes.append(
                    f"{text!r} is {'read as' if merge else 'kept apart from'} the near-twin {meant!r}"
                )
                rows = rows.replace({name: {text: meant} for name in names}) if merge else rows
    return rows


def _in_known_words(rows: pd.DataFrame, mapping: ColumnMapping) -> pd.DataFrame:
    """With the answers as `judge` knows them, and the options of each choice."""
    labels = {_plain(label): str(meant) for label, meant in mapping.labels.items()}
    meanings = {
        a: labels.get(_plain(a), labels.get(a.removesuffix(".0"), a)) for a in rows["answer"].unique()
    }
    answers = rows["answer"].map(meanings).astype(str)
    given, a, b = (column.str.casefold() for column in (answers, rows["system"], rows["versus"]))
    paired, is_side = rows["kind"] == "preference", given.isin(["a", "b"])
    for row in rows.index[paired & is_side & ((a == "b") | (b == "a"))]:
        raise InputError(
            f"{rows['place'][row]}: {answers[row]!r} could name a side or a system; "
            "rename the systems, or if it is a side, pass --label 'A=Text A' --label 'B=Text B'"
        )
    answers = answers.mask(paired & ~is_side & (given == a), "A").mask(paired & ~is_side & (given == b), "B")
    options = rows.query("kind == 'choice'").groupby("criterion")["expected"].unique()
    listed = {criterion: " | ".join(sorted(keys)) for criterion, keys in options.items()}
    return rows.assign(answer=answers, options=[listed.get(criterion, "") for criterion in rows["criterion"]])


def _add_scale(rows: pd.DataFrame, scale: Sequence[float]) -> bool:
    """Gives it to the scores that have none, and says whether it was needed."""
    bare = (rows["kind"] == "scale") & (rows["low"] == "")
    if scale:
        rows.loc[bare, ["low", "high"]] = [f"{bound:g}" for bound in scale]
    return bool(bare.any())
