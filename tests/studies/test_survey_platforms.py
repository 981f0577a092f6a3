"""Invented answers in the layouts of Qualtrics, Prolific and MTurk."""

import csv
import io
import json

import pytest

from t2tlib import InputError, studies
from t2tlib.studies import ColumnMapping

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def results(path, **mapping):
    return studies.analyse(studies.read_answers(path, ColumnMapping(**mapping))).to_dict()


def line(*cells):
    csv.writer(out := io.StringIO()).writerow(cells)
    return out.getvalue().strip()


@pytest.mark.parametrize("layout", ["plain", "buttons", "packed"])
def test_mturk_without_a_mapping(sheet, layout):
    def cells(score):
        buttons = {str(point): point == score for point in (2, 4)}
        return {
            "plain": {"Answer.score": score},
            "buttons": {f"Answer.score.{point}": str(on).lower() for point, on in buttons.items()},
            "packed": {"Answer.taskAnswers": json.dumps([{"score": buttons}])},
        }[layout]

    work = [("w1", "Approved", 2), ("w2", "Submitted", 4), ("w3", "Rejected", 4)]
    path = sheet(
        line("HITId", "WorkerId", "AssignmentStatus", "Input.system", *cells(2)),
        *(line("H1", worker, status, "ours", *cells(score).values()) for worker, status, score in work),
    )
    found = results(path)["score"]
    assert found["scores"] == {"ours": 3}
    assert "rows left out: 1 with AssignmentStatus 'Rejected'" in found["notes"][0]
    assert (
        results(path, only={"AssignmentStatus": ("approved", "rejected", "submitted")})["score"]["overall"][
            "n"
        ]
        == 3
    )


def test_a_qualtrics_workbook_has_two_rows_of_headings_and_previews(sheet):
    path = sheet(
        "StartDate,Status,Finished,ResponseId,Q1,shown",
        "Start Date,Response Type,Finished,Response ID,Rate this text,shown",
        "2031-01-20,Survey Preview,True,R_0,1,ours",
        "2031-01-21,IP Address,True,R_1,5,ours",
        "2031-01-21,IP Address,False,R_2,2,base",
    )
    answers = {"Q1": {"item": "1", "system": "shown", "criterion": "clarity"}}
    assert results(path, answers=answers)["clarity"]["scores"] == {"ours": 5, "base": 2}
    assert results(path, answers=answers, only={"Finished": ("True",)})["clarity"]["scores"] == {"ours": 5}


def test_qualtrics_statuses_as_numbers(t2t, cases):
    export = (cases / "qualtrics-codes.csv", "--mapping", cases / "qualtrics-codes.json")
    assert json.loads(t2t("study", "analyse", *export, "--json")[1])["c"]["scores"] == {"ours": 5}


def test_prolifics_screened_out_rater_does_not_count(cases):
    assert results(cases / "prolific-screened.csv")["score"]["scores"] == {"ours": 5}


@pytest.mark.parametrize(
    ("headings", "kept", "dropped"),
    [
        ("ResponseId,Status", "0,4,16,32,48,0.0", "1,2,8,9,12,17,40,8.0"),
        ("Response ID,Response Type", "IP Address,Imported,Offline", "Imported Spam,Offline Survey Preview"),
        ("prolific_pid,Status.y", "APPROVED,AWAITING REVIEW", "SCREENED-OUT,TIMED-OUT,ACTIVE,RESERVED"),
        ("rater,status", "1,8,active", "rejected"),
    ],
)
def test_which_statuses_count(sheet, headings, kept, dropped):
    rows = [
        f"r{status},{status},1,ours,{score}"
        for score, group in ((5, kept), (1, dropped))
        for status in group.split(",")
    ]
    found = results(sheet(f"{headings},item,system,score", *rows))["score"]["overall"]
    assert (found["score"], found["n"]) == (5, len(kept.split(",")))


def test_an_export_of_nothing_but_previews_says_so(sheet):
    with pytest.raises(InputError, match="rows left out: 1 with Status '1'; none remains"):
        results(sheet("ResponseId,Status,item,system,score", "R_1,1,1,ours,5"))
