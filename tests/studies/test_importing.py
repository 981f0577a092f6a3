import pandas as pd
import pytest

from t2tlib import InputError, studies
from t2tlib.studies import ColumnMapping

HEADER = "item,criterion,system,score,rater"
CLEAN = [HEADER] + [
    f"{item},fluency,{system},{(item * rater + len(system)) % 7 / 2 + 1},Zoë {rater}"
    for item in range(4)
    for system in ("naïve", "ours")
    for rater in range(3)
]


def results(path, mapping=None):
    return studies.analyse(studies.read_answers(path, mapping)).to_dict()


def test_a_file_from_a_dutch_excel_gives_the_same_results(sheet, tmp_path):
    expected = results(sheet(*CLEAN))
    lines = [line.replace(",", ";").replace(".", ",") for line in CLEAN]
    saved = ("Beoordelingen, week 3;;;;", ";;;;", lines[0].upper(), *lines[1:], ";;;;")
    for encoding in ("cp1252", "utf-16", "utf-8-sig"):
        assert results(sheet(*saved, name="excel.csv", encoding=encoding)) == expected
    pd.read_csv(sheet(*CLEAN)).to_excel(tmp_path / "answers.xlsx", startrow=2, startcol=1, index=False)
    assert results(tmp_path / "answers.xlsx") == expected


def test_other_headings_are_mapped(sheet):
    path = sheet("Text,Aspect,Condition,Q1,ResponseId", *CLEAN[1:], name="export.csv")
    with pytest.raises(InputError, match=r"no column for score or chosen among: Text, Aspect.*--column"):
        studies.read_answers(path)
    roles = {
        "item": "Text",
        "criterion": "aspect",
        "system": "Condition",
        "score": "Q1",
        "rater": "ResponseId",
    }
    assert results(path, ColumnMapping(roles)) == results(sheet(*CLEAN))


def test_a_qualtrics_export_with_a_column_for_each_question(sheet):
    path = sheet(
        "ResponseId,Q1,Q2",
        "Response ID,Rate this text,Rate that text",
        '"{""ImportId"":""_recordId""}","{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"',
        "R_1,Strongly agree,2 - Disagree",
        "R_2,6,",
    )
    about = {name: {"item": "1", "system": name.lower(), "criterion": "clarity"} for name in ("Q1", "Q2")}
    settings = {"columns": {"rater": "ResponseId"}, "answers": about, "labels": {"strongly agree": "7"}}
    clarity = results(path, ColumnMapping(**settings))["clarity"]
    assert clarity["scores"] == {"q1": 6.5, "q2": 2}
    assert [(each["rater"], each["place"][-7:]) for each in clarity["problems"]] == [("R_2", "cell C5")]
    with pytest.warns(UserWarning, match="1 blank cells are taken for questions that were not shown"):
        assert results(path, ColumnMapping(**settings, skip_blanks=True))["clarity"]["problems"] == []


def test_an_export_with_a_column_for_each_criterion(sheet):
    path = sheet("WorkerId,game,model,Fluency,Clarity", "w1,1,ours,3,4", "w2,1,ours,4,6")
    found = results(path, ColumnMapping(answers={"Fluency": {}, "Clarity": {}}))
    assert [found[name]["scores"]["ours"] for name in ("Fluency", "Clarity")] == [3.5, 5]


def test_the_better_text_may_be_named_by_side_or_by_system(sheet):
    rows = ("1,x,y,A,r1", "1,x,y, a ,r2", "1,y,x,X,r3", "1,x,y,5,r4")
    (found,) = results(sheet("game,System A,System B,chosen,rater", *rows)).values()
    assert found["scores"] == {"x": 75, "y": -75}


def test_a_slip_of_case_is_merged_and_said(sheet):
    with pytest.warns(UserWarning, match="'Ours.' is read as the near-twin 'ours'"):
        assert list(results(sheet(*CLEAN, "9,fluency,Ours.,3,Al"))["fluency"]["scores"]) == ["naïve", "ours"]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([HEADER], "there are no answers"),
        ([HEADER, "1,fluency,,3,r1"], "line 2, cell C2: the system is missing"),
        ([HEADER, "1,fluency,ours,3,5,r1"], "line 2: 6 cells under 5 headings"),
        (["item,score", "1,3"], "no column for system"),
        (["game,system_a,chosen", "1,x,a"], "no column for system_b"),
        (
            [HEADER, "1,fluency,ours,good,r1"],
            "cell D2: 'good' is not a plain number; there is no valid answer",
        ),
    ],
)
def test_a_file_that_cannot_be_analysed(sheet, lines, message):
    with pytest.raises(InputError, match=message):
        results(sheet(*lines))


def test_an_answer_that_could_name_a_side_or_a_system_is_refused(sheet):
    path = sheet("item,system_a,system_b,chosen,rater", "1,B,A,A,r1")
    with pytest.raises(InputError, match="cell D2: 'A' could name a side or a system"):
        results(path)
    assert results(path, ColumnMapping(labels={"A": "Text A"}))["chosen"]["scores"] == {"A": -100, "B": 100}
