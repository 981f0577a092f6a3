"""Invented answers in the layouts of Google Forms, Qualtrics, Prolific and MTurk, and papers' tables."""

import csv
import io
import json
from pathlib import Path

import pytest

from t2tlib import InputError, studies
from t2tlib.studies import ColumnMapping
from t2tlib.studies.marks import judge

EXPORTS = Path(__file__).parent / "exports"
PAIR = {"system_a": "ours", "system_b": "base", "criterion": "fluency"}
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def results(path, **mapping):
    return studies.analyse(studies.read_answers(path, ColumnMapping(**mapping))).to_dict()


def line(*cells):
    csv.writer(out := io.StringIO()).writerow(cells)
    return out.getvalue().strip()


@pytest.mark.parametrize(("name", "score"), [("same-heading", 50), ("batch", 100)])
def test_an_export_with_its_mapping(t2t, name, score):
    out = t2t("study", "analyse", EXPORTS / f"{name}.csv", "--mapping", EXPORTS / f"{name}.json", "--json")[1]
    (found,) = json.loads(out).values()
    assert found["scores"] == {"ours": score, "base": -score}


@pytest.mark.parametrize("places", [("B", "C"), ("2", "3")])
@pytest.mark.parametrize("options", [("A", "B"), ("Model A", "Model B"), ("ours", "base")])
def test_answers_are_never_taken_for_the_headings(sheet, places, options):
    a, b = options
    path = sheet("Tijdstempel,Winner,Winner", f"10:00,{a},{b}", f"10:05,{a},{a}")
    found = results(path, answers={place: {"item": place, **PAIR} for place in places})
    assert found["fluency"]["scores"] == {"ours": 50, "base": -50}


@pytest.mark.parametrize(
    ("header", "names", "message"),
    [
        (
            "Timestamp,Better?,Better?",
            ["Better?"],
            "columns B, C are all headed 'Better.'; name each by its letter",
        ),
        ("Timestamp,Better?,Better?", ["D"], "unknown column 'D'"),
        ("Timestamp,1,2", ["1", "2", "3"], "unknown column '3'"),
    ],
)
def test_a_column_in_doubt_is_refused(sheet, header, names, message):
    with pytest.raises(InputError, match=message):
        results(sheet(header, "10:00,A,B"), answers={name: {"item": "1", **PAIR} for name in names})


def test_headings_and_labels_may_be_typed_otherwise(sheet):
    header, *rows = (EXPORTS / "batch.csv").read_text().replace(",A", ",Left.").splitlines()
    mapping = json.loads((EXPORTS / "batch.json").read_text())
    found = results(sheet(header.upper(), *rows), **mapping, labels={"left": "A"})
    assert found["meaning"]["scores"] == {"ours": 100, "base": -100}


def test_ties_are_answers():
    (found,) = results(EXPORTS / "ties.csv").values()
    assert (found["alpha"], found["problems"]) == (pytest.approx(1 / 3), [])


@pytest.mark.parametrize(
    ("answer", "value"),
    [
        *[(tie, 0) for tie in ("Tie", "Equally good", "about the same", "No preference", "tie (bothbad)")],
        *[(tie, 0) for tie in ("Both are equally bad", "neither", "=", "both_bad")],
        *[("Text A", 1), ("model_b", -1), ("B is better", -1)],
    ],
)
def test_the_words_for_a_side_or_a_tie(answer, value):
    assert judge("preference", answer, "", "", "", "")[:2] == ("ok", value)


def test_an_unknown_third_answer_is_pointed_out_and_can_be_named(t2t, sheet):
    path = sheet((EXPORTS / "ties.csv").read_text().replace("tie", "C"))
    assert "alpha leaves out the 5 answers 'C'" in t2t("study", "analyse", path)[1]
    out = t2t("study", "analyse", path, "--label", "C=tie", "--json")[1]
    assert json.loads(out)["chosen"]["alpha"] == pytest.approx(1 / 3)


def test_a_prolific_batch_with_numbered_slots_and_attention_checks(sheet):
    path = sheet(
        "prolific_pid,set0,set1,ix0,ix1,a0,a1,b0,b1,meaningex0,meaning0,meaning1",
        "p1,qqp,wa,4,4,ours,base,base,ours,True,False,True",
        "p2,qqp,wa,4,9,base,ours,ours,distractor,True,True,False",
        "p3,wa,,4,,base,,ours,,True,False,",
    )
    about = {"item": "{set#}-{ix#}", "system_a": "a#", "system_b": "b#", "criterion": "meaning"}
    mapping = {"labels": {"False": "A", "True": "B"}, "skip_systems": ("distractor",)}
    answers = studies.read_answers(path, ColumnMapping(answers={"meaning#": about}, **mapping))
    assert answers.frame[["rater", "item", "system", "answer"]].to_numpy().tolist() == [
        ["p1", "qqp-4", "ours", "A"],
        ["p2", "qqp-4", "base", "B"],
        ["p3", "wa-4", "base", "A"],
        ["p1", "wa-4", "base", "B"],
    ]
    assert "1 answers about distractor are left out" in answers.notes[0]
    with pytest.raises(InputError, match="unknown column 'sysa0'"):
        results(path, answers={"meaning#": about | {"system_a": "sysa#"}}, **mapping)


def test_a_name_that_is_also_a_heading_stays_a_name(sheet):
    path = sheet("worker,game,ours,Fluency", "w1,1,The Owls beat the Gulls at home.,3")
    found = results(path, answers={"Fluency": {"system": "ours", "criterion": "Fluency"}})
    assert found["Fluency"]["scores"] == {"ours": 3}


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


@pytest.mark.parametrize(
    "table",
    [
        (EXPORTS / "published.csv").read_text().splitlines(),
        ["Model;Best-worst score", "Ours;80,0", "Base;−80,0", "Total;0"],
        ["system,wins,best_worst_score,best_worst_scale", "ours,,,80", "base,,,-80"],
        [",chosen,coherence", "ours,80,1", "base,-80,-"],
        ["criterion,system,score", "chosen,ours,80", "chosen,base,-80", "coherence,ours,1"],
        ["criterion,ours,base", "chosen,80,-80", "coherence,1,2"],
    ],
)
def test_against_a_papers_table_of_systems(t2t, sheet, table):
    out = t2t(
        "study", "analyse", EXPORTS / "answers.csv", "--against", sheet(*table, name="paper.csv"), "--json"
    )[1]
    figures = json.loads(out)["chosen"]["reproduction"]
    assert {name.casefold(): figure["variation"]["cv_star"] for name, figure in figures.items()} == {
        "chosen: ours": pytest.approx(1.239, abs=0.001),
        "chosen: base": pytest.approx(10.495, abs=0.001),
    }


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
