import zipfile

import pytest
from openpyxl import load_workbook
from openpyxl.cell import Cell

from t2tlib import InputError, studies
from t2tlib.studies.simulation import simulate_response
from t2tlib.widgets.rating import write_forms
from t2tlib.widgets.study_report import Report


def fill_in(path, answers, mark="x"):
    book = load_workbook(path)
    for key, option, tab, cell in book["t2t"].iter_rows(min_row=2, values_only=True):
        if key in answers and option in (None, answers[key]):
            book[tab][cell] = mark if option else int(answers[key])
    book.save(path)


pytestmark = pytest.mark.filterwarnings("ignore:no answers from")


def boxes(tab):
    return [cell for row in tab for cell in row if isinstance(cell, Cell) and not cell.protection.locked]


def test_workbooks_bring_back_what_was_marked(any_study, tmp_path):
    paths = write_forms(any_study, tmp_path / "forms", "xlsx")
    for path, mark in zip(paths, ("x", " X ", True), strict=True):
        fill_in(path, simulate_response(any_study, path.stem).answers, mark)
    answers = studies.collect(any_study, tmp_path / "forms")
    same = [column for column in answers.frame if column not in ("method", "place")]
    assert answers.frame[same].equals(studies.simulate_answers(any_study).frame[same])
    assert set(answers.frame["status"]) == {"ok"}


def test_a_rater_who_goes_by_sight_reaches_the_report(ratings, tmp_path):
    """Ticks the box under 7 for the florid text and under 2 for the plain one, without the hidden tab."""
    path = write_forms(ratings, tmp_path, "xlsx")[0]
    book = load_workbook(path)
    for tab in (book[f"Page {number}"] for number in (1, 2, 3)):
        florid = next(cell for row in tab.iter_rows() for cell in row if "florid" in str(cell.value))
        for box in boxes(tab):
            if box.offset(row=-1).value == (7 if 0 <= box.column - florid.column < 11 else 2):
                box.value = "X"
    book.save(path)
    analysis = studies.analyse(studies.collect(ratings, path))
    assert analysis.all_raters["Clarity"].scores == {"quokka": 7, "zebra": 2}
    Report(analysis).save(tmp_path / "report")
    table = (tmp_path / "report/tables/scores.md").read_text()
    assert "| Clarity | quokka | 7.00 |" in " ".join(table.split())
    assert "Simulated answers" in table


def test_only_the_boxes_are_editable_and_no_system_is_named(ratings, tmp_path):
    path = write_forms(ratings, tmp_path, "xlsx")[0]
    book = load_workbook(path)
    assert book.sheetnames == ["Intro", "Page 1", "Page 2", "Page 3", "Closing", "t2t"]
    assert [len(boxes(tab)) for tab in book] == [0, 60, 60, 60, 1, 0]
    assert book.security.lockStructure
    assert all(tab.protection.sheet for tab in book)
    with zipfile.ZipFile(path) as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert b"florid" in content
    assert not any(system.encode() in content for system in ratings.systems)


def test_text_stays_text_in_a_workbook(tmp_path):
    study = studies.ratings_study({"a": ["=1+1"], "b": ["#N/A"], "c": ["bell\x07"]}, raters=1, title="=A1")
    cells = [
        cell for tab in load_workbook(write_forms(study, tmp_path, "xlsx")[0]) for row in tab for cell in row
    ]
    assert {"=1+1", "=A1", "#N/A", "bell "} <= {cell.value for cell in cells if cell.data_type == "s"}
    assert {cell.data_type for cell in cells} == {"s", "n"}


def test_faulty_marks_are_reported_by_rater_and_cell(ratings, tmp_path):
    path = write_forms(ratings, tmp_path, "xlsx")[1]
    answers = simulate_response(ratings, "r2").answers
    fill_in(path, {key: value for key, value in answers.items() if key not in ("2.A.S1", "2.A.S2", "2.A.S3")})
    book = load_workbook(path)
    book["Page 2"]["D16"] = book["Page 2"]["F16"] = "x"
    book["Page 2"]["E20"] = "yes"
    boxes(book["Closing"])[0].value = "=fun"
    book.save(path)
    collected = studies.collect(ratings, path)
    assert studies.analyse(collected).problems[
        ["rater", "place", "problem", "answer"]
    ].to_numpy().tolist() == [
        ["r2", "r2.xlsx: tab 'Page 2', cells D12:J12", "missing", ""],
        ["r2", "r2.xlsx: tab 'Page 2', cells D16:J16", "double", "1 | 3"],
        ["r2", "r2.xlsx: tab 'Page 2', cells D20:J20", "invalid", '"yes" in E20'],
    ]
    assert collected.notes == ("no answers from 2 of 3 raters: r1, r3",)
    collected.save(tmp_path / "answers.csv")
    assert ",'=fun," in (tmp_path / "answers.csv").read_text()
    assert studies.read_answers(tmp_path / "answers.csv").frame.equals(collected.frame)


def test_a_workbook_with_answers_is_never_replaced(best_worst, tmp_path):
    path = write_forms(best_worst, tmp_path, "xlsx")[2]
    write_forms(best_worst, tmp_path, "xlsx")
    fill_in(path, {"1.AB.coherence": "A"})
    before = path.read_bytes()
    with pytest.raises(InputError, match=r"r3\.xlsx: holds answers"):
        write_forms(best_worst, tmp_path, "xlsx")
    assert path.read_bytes() == before


def test_a_damaged_workbook_is_explained(ratings, tmp_path):
    first, second, third = write_forms(ratings, tmp_path, "xlsx")
    for path, tab in ((first, "Page 2"), (second, "t2t")):
        book = load_workbook(path)
        del book[tab]
        book.save(path)
    third.write_bytes(third.read_bytes()[:900])
    for path, message in ((first, "'Page 2' was renamed"), (second, "hidden tab"), (third, "cut off")):
        with pytest.raises(InputError, match=message):
            studies.collect(ratings, path)
