"""Mille et al.'s spreadsheet: an intro, a tab for each page and a closing, with only the boxes editable.

A hidden tab lists the cell of every box. Reading goes by that list alone, so the layout is free to change.
"""

import io
import math
import re
import warnings
from collections import defaultdict

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Protection, Side
from openpyxl.utils import get_column_letter
from openpyxl.workbook.protection import WorkbookProtection
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.datavalidation import DataValidation

from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, atomic_path, read_input
from t2tlib.io.sheets import cell_text
from t2tlib.io.workbooks import NOT_A_WORKBOOK, check_size
from t2tlib.studies import stored
from t2tlib.studies.forms import Field, Form, Page, Panel, Response
from t2tlib.studies.study import WORDING

INDEX_TAB = "t2t"
COMMENT = "comment"
MARKS = frozenset({"x", "×", "✓", "✔", "✗", "✘", "☒", "☑", "true"})
"""A Google Sheets checkbox is saved as TRUE or FALSE."""
BLANKS = frozenset({"", "false", "☐"})

_PANEL = 11  # columns, one for each box of the longest scale
_COLUMN_WIDTH, _CHARACTERS_PER_COLUMN, _LINE_HEIGHT, _LINES_PER_ROW = 6.5, 6.3, 15, 25
_LONGEST_CELL = 32_767
_BOX_FILL = PatternFill("solid", start_color="FFF4CC")
_EDGE = Side("thin", "808080")
_BOX_BORDER = Border(left=_EDGE, right=_EDGE, top=_EDGE, bottom=_EDGE)


def write_workbook(form: Form, path: PathLike) -> None:
    if any(field.kind == "spans" for page in form.pages for field in page.all_fields):
        raise InputError("errors cannot be marked in a workbook; write the forms as web pages")
    words = WORDING[form.language]
    book = Workbook()
    book.remove(book.worksheets[0])
    index = [[str(stored.FORMAT), form.rater, form.fingerprint, "simulated" if form.simulated else "real"]]

    intro = _Tab(book, words["intro"], words, index)
    row = intro.paragraph(2, 2, form.title, bold=True)
    for text in (f"{words['rater']}: {form.rater}", form.instructions, words["mark"]):
        row = intro.paragraph(row + 1, 2, text)
    if form.simulated:
        intro.paragraph(row + 1, 2, words["simulated"], bold=True)
    for number, page in enumerate(form.pages, 1):
        _Tab(book, f"{words['page']} {number}", words, index).page(page, stacked=form.layout == "list")
    closing = _Tab(book, words["closing"], words, index)
    row = closing.paragraph(2, 2, words["comment"])
    closing.box(row, 2, COMMENT, "", span=_PANEL).alignment = Alignment(wrap_text=True, vertical="top")
    closing.sheet.row_dimensions[row].height = 8 * _LINE_HEIGHT
    closing.paragraph(row + 2, 2, words["send_workbook"], bold=True)

    hidden = _Tab(book, INDEX_TAB, words, index)
    hidden.sheet.sheet_state = "hidden"
    for row, entry in enumerate(index, 1):
        for column, text in enumerate(entry, 1):
            hidden.write(row, column, text)
    book.security = WorkbookProtection(lockStructure=True)
    book.properties.creator = None
    with atomic_path(path) as scratch:
        book.save(scratch)


def read_workbook(path: PathLike) -> Response:
    book = _open(path)
    if INDEX_TAB not in book:
        raise InputError(f"{path}: is not a rater's workbook (its hidden tab {INDEX_TAB!r} is missing)")
    rows = book[INDEX_TAB].iter_rows(max_col=4, values_only=True)
    (version, rater, fingerprint, origin), *boxes = [list(map(cell_text, row)) for row in rows] or [[""] * 4]
    stored.check_format(version, path)
    marks, cells = defaultdict(list), defaultdict(list)
    for key, option, tab, cell in filter(any, boxes):
        if tab not in book or not re.fullmatch(r"[A-Z]{1,3}[1-9][0-9]{0,5}", cell):
            raise InputError(f"{path}: the tab {tab!r} was renamed, removed or damaged; put it back")
        typed = cell_text(book[tab][cell].value)
        cells[key].append((tab, cell))
        if option and typed.casefold() not in BLANKS:
            marks[key].append(option if typed.casefold() in MARKS else f'"{typed}" in {cell}')
        elif typed and not option:
            marks[key].append(typed)
    comment = "".join(marks.pop(COMMENT, []))
    places = {
        key: f"tab {found[0][0]!r}, " + (f"cells {found[0][1]}:" if found[1:] else "cell ") + found[-1][1]
        for key, found in cells.items()
    }
    answers = {key: " | ".join(found) for key, found in marks.items()}
    return Response(rater, fingerprint, "workbook", origin == "simulated", answers, comment, places)


def _open(path: PathLike) -> Workbook:
    """With formulas as text, so that a remark which starts with "=" is kept as it was typed."""
    content = read_input(path)
    check_size(content, path)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, not about values
            return load_workbook(io.BytesIO(content))
    except Exception:  # a damaged archive surfaces as almost any error of zipfile, zlib or the XML parser
        raise InputError(f"{path}: {NOT_A_WORKBOOK}") from None


class _Tab:
    """Draws on one locked sheet. A method that takes a row returns the first free row under what it drew."""

    def __init__(self, book: Workbook, title: str, words: dict[str, str], index: list[list[str]]) -> None:
        self.sheet, self.words, self.index = book.create_sheet(title), words, index
        self.sheet.protection.sheet = True
        self.sheet.protection.formatRows = self.sheet.protection.formatColumns = False  # False allows them
        self.sheet.sheet_view.showGridLines = False
        self.sheet.sheet_format.defaultColWidth = _COLUMN_WIDTH
        self.sheet.column_dimensions["A"].width = 2
        self.sheet.page_setup.orientation = "landscape"
        self.sheet.page_setup.fitToHeight = 0
        self.sheet.sheet_properties.pageSetUpPr.fitToPage = True
        self.counts = DataValidation("whole", "0", operator="greaterThanOrEqual", error=words["only_count"])
        self.marks = DataValidation("list", '"x,X"', error=words["only_x"])

    def write(self, row: int, column: int, text: str, span: int = 1, rows: int = 1) -> Cell:
        if len(text) > _LONGEST_CELL:
            raise InputError(f"the text {text[:30]!r}... is longer than a workbook's cell; use a web form")
        cell: Cell = self.sheet.cell(row, column)
        if text:
            cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", text)
            cell.data_type = "s"  # openpyxl takes "=..." for a formula and "#N/A" for an error
            cell.quotePrefix = text.startswith(("=", "+", "-", "@"))
        if span > 1 or rows > 1:
            # `merge_cells` would also create and style every covered cell, which is slow.
            self.sheet.merged_cells.ranges.add(
                CellRange(None, column, row, column + span - 1, row + rows - 1)
            )
        return cell

    def figure(self, row: int, column: int, text: str) -> Cell:
        """Excel marks a number that is stored as text as a likely mistake."""
        cell = self.write(row, column, text)
        if re.fullmatch(r"0|-?[1-9][0-9]{0,8}", text):
            cell.value = int(text)
        return cell

    def paragraph(
        self, row: int, column: int, text: str, span: int = _PANEL, bold: bool = False, lines: int = 0
    ) -> int:
        """Merged cells do not grow with their text, and a row holds 409 points at most."""
        lines = lines or _lines(text, span)
        rows = math.ceil(lines / _LINES_PER_ROW)
        cell = self.write(row, column, text, span, rows)
        cell.alignment = Alignment(wrap_text=True, vertical="top")
        cell.font = Font(name="Calibri", size=11, bold=bold)
        for each in range(row, row + rows):
            size = self.sheet.row_dimensions[each]
            size.height = max(size.height or 0, math.ceil(lines / rows) * _LINE_HEIGHT + 2)
        return row + rows

    def box(self, row: int, column: int, key: str, option: str, span: int = 1) -> Cell:
        cell = self.write(row, column, "")
        cell.protection, cell.fill, cell.border = Protection(locked=False), _BOX_FILL, _BOX_BORDER
        cell.alignment = Alignment(horizontal="center")
        if key == COMMENT:
            cell.number_format = "@"
        else:
            rule = self.marks if option else self.counts
            if not rule.sqref:  # Excel takes a sheet whose rules have no cells for damaged
                rule.allow_blank = rule.showErrorMessage = True
                self.sheet.add_data_validation(rule)
            rule.add(cell)
        self.index.append([key, option, self.sheet.title, cell.coordinate])
        return self.write(row, column, "", span)

    def page(self, page: Page, stacked: bool) -> None:
        row = self.paragraph(1, 2, page.heading or self.sheet.title, bold=True) + 1
        if stacked:  # the tables stand beside the list, so that both are in sight
            self._tables(row, _PANEL + 3, page.tables)
            for panel in page.panels:
                row = self._panel(row, 2, panel, _lines(panel.text, _PANEL)) + 1
        else:
            row = self._tables(row, 2, page.tables)
            lines = max(_lines(panel.text, _PANEL) for panel in page.panels)
            columns = range(2, 2 + len(page.panels) * (_PANEL + 1), _PANEL + 1)
            row = max(
                self._panel(row, at, panel, lines) for at, panel in zip(columns, page.panels, strict=True)
            )
        for field in page.fields:
            row = self._field(row, 2, field)

    def _panel(self, row: int, column: int, panel: Panel, lines: int) -> int:
        row = self.paragraph(row, column, f"{self.words['text']} {panel.label}", bold=True)
        row = self.paragraph(row, column, panel.text, lines=lines)
        for field in panel.fields:
            row = self._field(row, column, field)
        return row

    def _field(self, row: int, column: int, field: Field) -> int:
        if not field.options:
            self.box(row, column, field.key, "")
            return self.paragraph(row, column + 1, f" {field.text}", _PANEL - 1)
        row = self.paragraph(row + 1, column, field.text, bold=True)
        if field.kind != "scale":
            for option in field.options:
                self.box(row, column, field.key, option)
                label = f"{self.words['text']} {option}" if field.kind == "preference" else option
                row = self.paragraph(row, column + 1, f" {label}", _PANEL - 1)
            return row
        margin = min(2, (_PANEL - len(field.options)) // 2)
        for at, option in enumerate(field.options, column + margin):
            self.figure(row, at, option).alignment = Alignment(horizontal="center")
            self.box(row + 1, at, field.key, option)
        first, row = column + margin, row + 1
        if field.ends:  # the two labels go beside the boxes if there is room, and else under them
            last = first + len(field.options) - 1
            beside = margin == 2 and max(map(len, field.ends)) <= 2 * _CHARACTERS_PER_COLUMN
            ends = (
                [(first - 1, "right"), (last + 1, "left")] if beside else [(first, "left"), (last, "right")]
            )
            row += not beside
            for label, (at, side) in zip(field.ends, ends, strict=True):
                self.write(row, at, label).alignment = Alignment(horizontal=side)
        return row + 1

    def _tables(self, row: int, column: int, tables: dict[str, list[list[str]]]) -> int:
        for title, rows in tables.items():
            for number, (name, *cells) in enumerate(rows):
                font = Font(name="Calibri", size=9, bold=number == 0)
                self.write(row, column, name or title, span=3).font = font
                for at, text in enumerate(cells, column + 3):
                    cell = self.figure(row, at, text)
                    cell.font, cell.border = font, Border(bottom=Side("hair"))
                    cell.alignment = Alignment(horizontal="right", shrink_to_fit=True)
                    if column > 2:
                        self.sheet.column_dimensions[get_column_letter(at)].width = _COLUMN_WIDTH + 1
                row += 1
            row += 1
        return row


def _lines(text: str, span: int) -> int:
    return sum(max(1, math.ceil(len(line) / (span * _CHARACTERS_PER_COLUMN))) for line in text.split("\n"))
