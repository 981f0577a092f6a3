"""Tables in CSV files and workbooks as people save them, and CSV that is safe to open in a spreadsheet."""

import csv
import datetime
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import islice

from t2tlib.errors import InputError, unknown
from t2tlib.io import limits
from t2tlib.io.cells import NUMBER, decimal_marks
from t2tlib.io.dates import read_dates
from t2tlib.io.files import PathLike, decode, is_workbook, read_input, unfenced
from t2tlib.io.workbooks import read_tabs

SEPARATORS = "\t;,|"
"""In order of preference: a comma can also be a decimal mark."""
HEADER_WITHIN = 60
"""How many rows from the top the headings may stand."""

Row = tuple[str, ...]

_OPEN_QUOTE = "a quotation mark is never closed"
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_FORMULA = re.compile(r"'*\s*[=+\-@]")
# Drops invisible characters, and narrows the full-width letters and digits of East Asian keyboards.
_PLAIN = {0x200B: None, 0xFEFF: None} | {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


@dataclass(frozen=True)
class Sheet:
    """The rows under a file's headings, as trimmed text. Every row is as wide as `header`."""

    source: str
    header: Row
    rows: list[Row]
    lines: list[int]
    """Where each row stands in the file, counted from 1."""
    tab: str | None = None
    separator: str | None = None
    is_frame: bool = False

    @property
    def name(self) -> str:
        return self.source if self.tab is None else f"{self.source}: tab {self.tab!r}"

    def find(self, *headings: str) -> int | None:
        """The column under the first of `headings` that is there, whatever its case and punctuation."""
        keys = [heading_key(heading) for heading in self.header]
        for heading in headings:
            if self.header.count(heading) == 1:
                return self.header.index(heading)
            found = [column for column, key in enumerate(keys) if key and key == heading_key(heading)]
            if len(found) > 1:
                letters = " and ".join(map(column_letters, found))
                raise InputError(f"{self.source}: columns {letters} are both headed {heading!r}")
            if found:
                return found[0]
        return None

    def require(self, heading: str) -> int:
        column = self.find(heading)
        if column is None:
            raise InputError(f"{self.source}: {unknown('column', heading, filter(None, self.header))}")
        return column

    def column(self, column: int) -> list[str]:
        return [row[column] for row in self.rows]

    def only(self, rows: Sequence[int]) -> "Sheet":
        return replace(self, rows=[self.rows[row] for row in rows], lines=[self.lines[row] for row in rows])

    def place(self, row: int, column: int | None = None) -> str:
        """A cell, or a whole row, as a spreadsheet would name it, for a message."""
        line = self.lines[row]
        if self.is_frame:
            return f"{self.source}: row {line}{'' if column is None else f', column {self.header[column]!r}'}"
        if column is None:
            return f"{self.name}: line {line}" if self.tab is None else f"{self.name}, row {line}"
        cell = f"cell {column_letters(column)}{line}"
        return f"{self.name}: line {line}, {cell}" if self.tab is None else f"{self.name}, {cell}"

    def dates(self, column: int) -> list[datetime.date]:
        return read_dates(self.column(column), lambda row: self.place(row, column))

    def decimal_mark(self, column: int) -> str | None:
        """The column's decimal mark, by the numbers that leave no doubt, or else by the file's separator."""
        if marks := decimal_marks(self.column(column)):
            return marks.pop() if len(marks) == 1 else None
        plain = self.separator == ";" and not any("." in text for text in self.column(column))
        return "," if plain else None


@lru_cache(maxsize=1 << 12)
def heading_key(heading: str) -> str:
    """Equal for "System A", "system_a" and "SYSTEM-A". Keeps `%` and `+`, which tell FG% from FG."""
    return re.sub(r"[^\w%+@]|_", "", heading.casefold())


def column_letters(column: int) -> str:
    """A for column 0, AA for column 26."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def read_sheet(path: PathLike, headings: Collection[str] = (), tab: str | None = None) -> Sheet:
    """The one of `parse_sheets` that `tab` names, or else the one with the most of `headings`."""
    sheets = {sheet.tab or "": sheet for sheet in parse_sheets(read_input(path), path, headings)}
    if tab is not None:
        if tab not in sheets:
            cause = f"is not a workbook, so it has no tab {tab!r}"
            raise InputError(f"{path}: {cause if '' in sheets else unknown('tab', tab, sheets)}")
        return sheets[tab]
    found = {name: len(_keys(headings) & _keys(sheet.header)) for name, sheet in sheets.items()}
    best = [name for name in sheets if found[name] == max(found.values())]
    if len(best) > 1 and found[best[0]]:
        raise InputError(f"{path}: the tabs {', '.join(map(repr, best))} all hold such a table; name one")
    return max(map(sheets.__getitem__, best), key=lambda sheet: sum(map(bool, sheet.header)))


def parse_sheets(content: bytes, source: PathLike, headings: Iterable[str]) -> list[Sheet]:
    """A CSV file, or each filled tab of a workbook (xlsx, xls or ods), whichever `content` is.

    `headings` are those the caller hopes for: the separator and the row that show most of them win. Title
    rows above that row, empty rows and repeats of the headings are passed over.
    """
    wanted = _keys(headings)
    if is_workbook(content):
        tabs, separator = read_tabs(content, source), None
        tables = {tab: [*enumerate((tuple(map(cell_text, row)) for row in tabs[tab]), 1)] for tab in tabs}
    else:
        text, separator = _separated(unfenced(decode(content, source)), wanted, source)
        tables = {"": _split(source, text, separator)}
    filled = {tab: kept for tab, rows in tables.items() if (kept := [row for row in rows if any(row[1])])}
    if not filled:
        raise InputError(f"{source}: the file is empty")
    return [_sheet(str(source), rows, wanted, tab or None, separator) for tab, rows in filled.items()]


def frame_sheet(frame: object) -> Sheet:
    """A pandas DataFrame as a sheet. A named index counts as columns, and rows are counted from 0."""
    import pandas as pd

    source = "the DataFrame"
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"expected a file's path or a pandas DataFrame, found {type(frame).__name__}")
    limits.check_table(*frame.shape, source)
    index = [(name, frame.index.get_level_values(level)) for level, name in enumerate(frame.index.names)]
    columns = [*frame.items(), *(pair for pair in index if pair[0] not in (None, *frame.columns))]
    header = tuple(cell_text(name[-1] if isinstance(name, tuple) else name) for name, _ in columns)
    texts = (map(cell_text, pd.Series(cells, dtype=object).mask(pd.isna, "")) for _, cells in columns)
    rows = {line: row for line, row in enumerate(zip(*texts, strict=True)) if any(row)}
    return Sheet(source, header, list(rows.values()), list(rows), is_frame=True)


def _keys(headings: Iterable[str]) -> set[str]:
    return {heading_key(heading) for heading in headings} - {""}


def _separated(text: str, wanted: set[str], source: PathLike) -> tuple[str, str]:
    """The text without Excel's line `sep=;`, and its separator."""
    limits.ROWS.check(text.count("\n"), source)
    if declared := re.match(r'"?sep=([^\w\n" ])"?[,;]*(?=\n)', text):
        return text[declared.end() :], declared[1]

    def merit(separator: str) -> tuple[int, int]:
        reader = csv.reader(io.StringIO(text[:100_000]), delimiter=separator, skipinitialspace=True)
        return _find_header([tuple(map(_trim, row)) for row in islice(reader, 2 * HEADER_WITHIN)], wanted)[0]

    return (text if text.strip(f"{SEPARATORS} \n") else ""), max(SEPARATORS, key=merit)


def cell_text(value: object) -> str:
    """What a workbook's cell shows, apart from its number format."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.timedelta):  # what a spreadsheet makes of "34:12"
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return _trim(str(value))


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """CSV in which no text can become a formula: it gets a leading apostrophe, which `unguard` takes off."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_guard, row) for row in rows)
    return _UNWRITABLE.sub("\N{REPLACEMENT CHARACTER}", out.getvalue())


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _guard(cell: object) -> object:
    is_formula = isinstance(cell, str) and _FORMULA.match(cell) and not NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula else cell


def _trim(text: str) -> str:
    text = _COLOUR_CODE.sub("", text)
    return (text if text.isascii() else unicodedata.normalize("NFC", text.translate(_PLAIN))).strip()


def _split(path: PathLike, text: str, separator: str) -> list[tuple[int, Row]]:
    limits.CELLS.check(text.count(separator), path)
    # An open quote would swallow every later row unseen; a closing line shows whether one did.
    lines = io.StringIO(text.rstrip("\x1a") + "\n\0")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, line, trim = [], 1, cache(_trim)  # equal cells then share one string
    try:
        for row in reader:
            if len(row) > limits.COLUMNS.most and any(row[limits.COLUMNS.most :]):
                raise limits.COLUMNS.refusal(f"{path}: line {line}")
            rows.append((line, tuple(map(trim, row))))
            line = reader.line_num + 1
    except csv.Error:  # a cell outgrew the parser's own limit, which lies above ours
        raise limits.TEXT.refusal(f"{path}: line {line}: {_OPEN_QUOTE}, or a cell is too long") from None
    line, last = rows.pop()
    if last != ("\0",):
        raise InputError(f"{path}: line {line}: {_OPEN_QUOTE}, or the file is cut off")
    return rows


def _find_header(rows: Sequence[Row], wanted: set[str]) -> tuple[tuple[int, int], int]:
    """The merit of the best row of headings (how many are wanted, how wide the table is), and its index."""
    filled = [sum(map(bool, row)) for row in rows]
    if not any(filled):
        return (0, 0), 0
    widths = Counter(filter(None, filled))
    usual = max(widths, key=lambda width: (widths[width], width))
    for index, row in enumerate(rows):
        if usual > 1 and len(row) >= usual and all(row[1:usual]):  # a column of labels may have no heading
            filled[index] = max(filled[index], usual)

    def merit(index: int) -> tuple[int, bool]:
        return len(wanted & set(map(heading_key, rows[index]))), filled[index] >= usual

    best = max(range(min(len(rows), HEADER_WITHIN)), key=merit)
    return (merit(best)[0], min(usual, filled[best])), best


def _sheet(
    source: str, numbered: list[tuple[int, Row]], wanted: set[str], tab: str | None, separator: str | None
) -> Sheet:
    start = _find_header([row for _, row in numbered[: 2 * HEADER_WITHIN]], wanted)[1]
    header, body = numbered[start][1], numbered[start + 1 :]
    width = len(header)
    limits.check_table(len(body), width, source)
    rows = {}
    for line, row in body:
        if any(row[width:]):
            raise InputError(
                f"{source}: line {line}: {len(row)} cells under {width} headings; "
                f"put quotation marks around a cell that holds {separator!r}"
            )
        if (row := row[:width] + ("",) * (width - len(row))) != header:
            rows[line] = row
    return Sheet(source, header, list(rows.values()), list(rows), tab, separator)
