import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from t2tlib.errors import InputError
from t2tlib.io.cells import parse_number
from t2tlib.io.sheets import column_letters, csv_text, read_sheet, unguard

CLEAN = "name,points\nZoë,3\nBo,4\n"
HEADINGS = ("name", "points")


@pytest.fixture
def saved(tmp_path):
    def save(content, encoding="utf-8"):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return save


def workbook(path, **tabs):
    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("headings", [HEADINGS, ()])
@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN.replace(",", ";").replace("\n", "\r\n"), "cp1252"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        ("sep=|\n" + CLEAN.replace(",", "|"), "utf-8"),
        ("Week 3; draft\n\n" + CLEAN, "utf-8"),
        ("Results,\n,\n" + CLEAN + ",\n\n", "utf-8"),
        ('"name", "points"\n Zoë\xa0, 3\nname,points\nBo,"4"', "utf-8"),
    ],
)
def test_a_saved_file_reads_like_a_clean_one(saved, content, encoding, headings):
    sheet = read_sheet(saved(content, encoding), headings)
    assert (sheet.header, sheet.rows) == (HEADINGS, [("Zoë", "3"), ("Bo", "4")])


def test_wanted_headings_beat_a_title_as_wide_as_the_table(saved):
    sheet = read_sheet(saved("Exported,today\nName;Points\nA, B;3,5\n"), HEADINGS)
    assert sheet.rows == [("A, B", "3,5")]
    assert sheet.place(0, sheet.require("points")).endswith("line 3, cell B3")


def test_lines_count_the_breaks_inside_a_cell(saved):
    assert read_sheet(saved('name,points\n"a\nb",1\n\nc,2\n')).lines == [2, 5]


def test_headings_match_loosely_but_never_twice(saved):
    sheet = read_sheet(saved("System A,FG,FG%,x,X \n1,2,3,4,5\n"))
    assert [sheet.find(name) for name in ("system_a", "fg", "fg %", "other")] == [0, 1, 2, None]
    with pytest.raises(InputError, match="columns D and E are both headed"):
        sheet.find("_x")
    with pytest.raises(InputError, match="unknown column 'Sistem A'; did you mean 'System A'"):
        sheet.require("Sistem A")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (",,\n\n", "is empty"),
        ("name,points\nBo,3,5\n", "line 2: 3 cells under 2 headings"),
        ('name,points\n"Bo,3\nAl,4\n', "line 2: a quotation mark is never closed"),
        ('name,points\n"Bo,3\n' + "Al,4\n" * 40_000, "line 2: a quotation mark is never closed"),
        (b"PK\x03\x04 cut off", "not a readable workbook"),
        (b"\xd0\xcf\x11\xe0 old Excel", "save it again as xlsx"),
    ],
    ids=range(7),
)
def test_a_broken_file_is_explained(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_sheet(saved(content), HEADINGS)


def test_a_workbook_is_read_from_the_tab_with_the_headings(tmp_path):
    rows = [["Week 3"], [], [None, "Name", "Points", "Day"], [None, "Bo", 4.0, datetime.datetime(2020, 1, 2)]]
    sheet = read_sheet(workbook(tmp_path / "a.xlsx", Notes=[["read", "me"]], Data=rows), HEADINGS)
    assert sheet.rows == [("", "Bo", "4", "2020-01-02")]
    assert sheet.place(0, 2).endswith("tab 'Data', cell C4")


def test_two_fitting_tabs_need_a_choice(tmp_path):
    path = workbook(tmp_path / "a.xlsx", One=[HEADINGS, ["Al", 1]], Two=[HEADINGS, ["Bo", 2]])
    with pytest.raises(InputError, match="'One', 'Two' all hold such a table"):
        read_sheet(path, HEADINGS)
    assert read_sheet(path, HEADINGS, tab="Two").rows == [("Bo", "2")]
    with pytest.raises(InputError, match="unknown tab 'Three'"):
        read_sheet(path, HEADINGS, tab="Three")


@pytest.mark.parametrize(
    ("text", "mark", "number"),
    [
        *[("3,5", None, 3.5), (".456", None, 0.456), ("0,456", None, 0.456), ("−2", None, -2)],
        *[("1.234,5", None, 1234.5), ("1,234.5", None, 1234.5), ("1 234", None, 1234), ("'7", None, 7)],
        *[("1,234", None, None), ("1,234", ",", 1.234), ("1,234", ".", 1234), ("1.234", None, 1.234)],
        *[("1.234", ",", 1234), ("1,234,567", None, 1234567), ("2E-1", None, 0.2)],
        *[(text, None, None) for text in ("", "nan", "inf", "1e999", "1_0", "3 5", "1,2,3", "x")],
    ],
)
def test_numbers(text, mark, number):
    assert parse_number(text, mark) == number


@pytest.mark.parametrize(
    ("content", "mark"),
    [("a\tb\nx\t1,234\ny\t2,5", ","), ("a;b\nx;1,234", ","), ("a;b\nx;1.5", "."), ('a,b\nx,"1,234"', None)],
)
def test_a_column_shows_its_decimal_mark(saved, content, mark):
    assert read_sheet(saved(content)).decimal_mark(1) == mark


def test_column_letters():
    assert [column_letters(column) for column in (0, 25, 26, 701, 702)] == ["A", "Z", "AA", "ZZ", "AAA"]


def test_text_never_becomes_a_formula_and_numbers_stay_numbers():
    assert csv_text([["=1+1", "@a", "-x", "-3", -1.5, None]]) == "'=1+1,'@a,'-x,-3,-1.5,\r\n"


@given(st.text("'=+-@1a", min_size=1))
def test_guarding_can_be_undone(text):
    assert unguard(csv_text([[text]]).strip()) == text


def test_formulas_that_were_never_calculated_are_pointed_out(tmp_path):
    with pytest.warns(UserWarning, match="formulas hold no results"):
        sheet = read_sheet(workbook(tmp_path / "a.xlsx", Data=[HEADINGS, ["Bo", "=1+1"]]), HEADINGS)
    assert sheet.rows == [("Bo", "")]
