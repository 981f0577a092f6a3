"""The cells of xlsx, xls and ods files. A workbook's real size is checked before it is loaded."""

import io
import lzma
import re
import warnings
import zipfile
import zlib
from collections.abc import Sequence
from itertools import chain

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.files import PathLike

NOT_A_WORKBOOK = (
    "is not a readable workbook (it may be cut off, or locked with a password); save it again as xlsx"
)

_UNCALCULATED = re.compile(rb'<c r="\w+"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_FILLED_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]+)([0-9]+)["'][^<>]{0,200}(?<!/)>(?!</)""")
_MERGED_CELL = re.compile(rb"""mergeCell ref=["'][A-Z0-9]{1,12}:([A-Z]+)([0-9]+)""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)([\s/>][^<>]*)")
_ODS_REPEAT = re.compile(rb"""repeated\s*=\s*["']([0-9]{1,12})""")
_DAMAGED = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


def read_tabs(content: bytes, source: PathLike) -> dict[str, Sequence[Sequence[object]]]:
    """By calamine, ten times as quick as openpyxl. A formula gives its last result, an error nothing."""
    if content.startswith(b"PK") and check_size(content, source):
        warnings.warn(f"{source}: its formulas hold no results; open it and save it again", stacklevel=4)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [tab.name for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        return {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except BaseException as error:
        # A panic in the library's Rust arrives as a BaseException whose class cannot be imported.
        if isinstance(error, (CalamineError, OverflowError, *_DAMAGED)) or "Panic" in type(error).__name__:
            raise InputError(f"{source}: {NOT_A_WORKBOOK}") from None
        raise


def check_size(content: bytes, source: PathLike) -> bool:
    """Refuses a workbook that is damaged or too large. Returns whether any formula lacks its result."""
    uncalculated, room, cells = False, limits.UNPACKED.most, 0
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            limits.UNPACKED.check(sum(entry.file_size for entry in archive.infolist()), source)
            for entry in archive.infolist():
                entry.file_size = room + 2  # the declared size may be false, so the bytes are counted too
                with archive.open(entry) as packed:
                    part = packed.read(room + 1)
                if (room := room - len(part)) < 0:
                    raise limits.UNPACKED.refusal(source)
                if entry.filename == "content.xml":
                    _check_ods(part, source)
                elif b"sheetData" in part:
                    cells = limits.check_table(*_extent(part), source, cells)
                    uncalculated |= b"<f>" in part and bool(_UNCALCULATED.search(part))
    except InputError:
        raise
    except _DAMAGED:
        raise InputError(f"{source}: {NOT_A_WORKBOOK}") from None
    return uncalculated


def _check_ods(content: bytes, source: PathLike) -> None:
    """OpenDocument can repeat a row or a cell any number of times in a few bytes."""
    row = column = widest = cells = earlier_tabs = 0
    for tag in _ODS_TAG.finditer(content):
        times = int(repeat[1]) if (repeat := _ODS_REPEAT.search(tag[2])) else 1
        if tag[1] == b"table":
            row, widest, earlier_tabs = 0, 0, cells
        elif tag[1] == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in tag[2] or b"formula" in tag[2]:
                widest = max(widest, column)
                cells = limits.check_table(row, widest, source, earlier_tabs)


def _extent(tab: bytes) -> tuple[int, int]:
    """The rows and columns up to a tab's last filled or merged cell. An empty cell takes memory too."""
    rows, letters = 0, {b"A"}
    for cell in chain(_FILLED_CELL.finditer(tab), _MERGED_CELL.finditer(tab)):
        letters.add(cell[1][:4].upper())
        rows = max(rows, int(cell[2][:12]))
    return rows, max(sum(26**n * (code - ord("@")) for n, code in enumerate(one[::-1])) for one in letters)
