"""Invented exports with a column for each question."""

import json
from pathlib import Path

import pytest

from t2tlib import InputError, studies
from t2tlib.studies import ColumnMapping

EXPORTS = Path(__file__).parent / "exports"
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
PAIR = {"system_a": "ours", "system_b": "base", "criterion": "fluency"}


def results(path, **mapping):
    return studies.analyse(studies.read_answers(path, ColumnMapping(**mapping))).to_dict()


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
