"""What Qualtrics, MTurk and Prolific put around the answers in an export."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from t2tlib.errors import InputError
from t2tlib.io.sheets import Sheet, cell_text, heading_key

HEADINGS = ("Timestamp", "StartDate", "ResponseId", "HITId", "AssignmentId", "Submission id")
"""They show which row holds an export's headings."""
PREFIXES = ("Input.", "Answer.")
"""MTurk puts these before the names that the study gave its columns."""

_PACKED = "Answer.taskAnswers"
_STATUS = re.compile(r"(assignment|submission|prolific|qualtrics)?status[xy1]?|responsetype")
"""Joining two tools' exports leaves Status.x and Status.y."""
_UNWANTED = {
    *("surveypreview", "surveytest", "offlinesurveypreview"),  # Qualtrics
    *("spam", "surveypreviewspam", "importedspam", "exspam"),
    *("returned", "timedout", "rejected", "screenedout"),  # Prolific and MTurk
}
_QUALTRICS_CODES = {"1", "2", "17", "8", "9", "12", "40"}
"""The same statuses in an export of numeric values. 0, 4, 16, 32 and 48 are real responses."""
_PROLIFIC_UNFINISHED = {"reserved", "active"}


def plain_sheet(sheet: Sheet) -> Sheet:
    """One row of headings, and one column for each question."""
    return _with_radio_groups(_unpacked(_without_further_headings(sheet)))


def wanted_rows(sheet: Sheet, only: Mapping[int, Collection[str]], notes: list[str]) -> Sheet:
    """Leaves out previews and rejected work. `only` has the values to keep instead, by column."""
    dropped: dict[tuple[int, str], list[int]] = defaultdict(list)
    tests = {column: (False, values) for column, values in _unwanted(sheet).items()}
    tests |= {column: (True, set(map(_key, values))) for column, values in only.items()}
    for index, row in enumerate(sheet.rows if tests else ()):
        failed = (at for at, (keep, values) in tests.items() if (_key(row[at]) in values) != keep)
        if (column := next(failed, None)) is not None:
            dropped[column, row[column]].append(index)
    if dropped:
        causes = (f"{len(rows)} with {sheet.header[at]} {value!r}" for (at, value), rows in dropped.items())
        notes.append(f"{sheet.source}: rows left out: {', '.join(causes)}")
        if sum(map(len, dropped.values())) == len(sheet.rows):
            raise InputError(f"{notes[-1]}; none remains")
    return _without(sheet, {index for rows in dropped.values() for index in rows})


def _key(cell: str) -> str:
    return heading_key(cell.removesuffix(".0"))


def _unwanted(sheet: Sheet) -> dict[int, set[str]]:
    """By column. A status of 1 or "active" means something else in a table from elsewhere."""
    keys = [heading_key(name) for name in sheet.header]
    statuses = set(_UNWANTED)
    if {"responseid", "startdate", "recordeddate", "distributionchannel"} & set(keys):
        statuses |= _QUALTRICS_CODES
    if any(key.startswith("prolific") or key == "submissionid" for key in keys):
        statuses |= _PROLIFIC_UNFINISHED
    channels = {at: {"preview", "test"} for at, key in enumerate(keys) if key == "distributionchannel"}
    return {at: statuses for at, key in enumerate(keys) if _STATUS.fullmatch(key)} | channels


def _without(sheet: Sheet, gone: Collection[int]) -> Sheet:
    kept = [index for index in range(len(sheet.rows)) if index not in gone]
    return replace(sheet, rows=[sheet.rows[i] for i in kept], lines=[sheet.lines[i] for i in kept])


def _without_further_headings(sheet: Sheet) -> Sheet:
    """Under its first row Qualtrics puts the questions' wording and, in CSV alone, their ids."""
    for index, row in reversed(list(enumerate(sheet.rows[:2]))):
        is_wording = {"responseid", "startdate"} & set(map(heading_key, row))
        if is_wording or any(cell.startswith('{"ImportId"') for cell in row):
            return _without(sheet, range(index + 1))
    return sheet


def _unpacked(sheet: Sheet) -> Sheet:
    """MTurk's crowd forms can put all of a row's answers in one cell, as JSON."""
    if _PACKED not in sheet.header:
        return sheet
    column, records = sheet.header.index(_PACKED), []
    for row, text in enumerate(sheet.column(column)):
        try:
            records.append(dict(_flat("Answer", json.loads(text or "[]"))))
        except (ValueError, RecursionError):
            raise InputError(f"{sheet.place(row, column)}: {_PACKED} is not JSON") from None
    names = dict.fromkeys(name for record in records for name in record if name not in sheet.header)
    return _with_columns(sheet, {name: [record.get(name, "") for record in records] for name in names})


def _flat(name: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _flat(f"{name}.{key}", part)
    elif isinstance(value, list):
        for part in value:
            yield from _flat(name, part)
    else:
        yield name, cell_text(value)


def _with_radio_groups(sheet: Sheet) -> Sheet:
    """Those forms also give each radio button a column of true and false: "Answer.fluency.4"."""
    groups: dict[str, dict[str, int]] = defaultdict(dict)
    for column, heading in enumerate(sheet.header):
        group, _, option = heading.rpartition(".")
        is_button = group.casefold().startswith("answer.") and group not in sheet.header
        if is_button and {cell.casefold() for cell in sheet.column(column)} <= {"true", "false", ""}:
            groups[group][option] = column
    chosen = {
        group: [
            " | ".join(option for option, at in options.items() if row[at].casefold() == "true")
            for row in sheet.rows
        ]
        for group, options in groups.items()
    }
    return _with_columns(sheet, chosen)


def _with_columns(sheet: Sheet, columns: Mapping[str, list[str]]) -> Sheet:
    added = zip(sheet.rows, *columns.values(), strict=True)
    return replace(sheet, header=(*sheet.header, *columns), rows=[(*row, *more) for row, *more in added])
