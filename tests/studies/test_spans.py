"""The design in which raters mark errors. Its form is in test_rating_form.py."""

import dataclasses
import json

import pytest

from t2tlib import InputError, load_games, studies
from t2tlib.domains.basketball.calibration import accuracy, load_marked_texts
from t2tlib.domains.basketball.rotowire import save_games
from t2tlib.studies.answers import judge
from t2tlib.studies.collecting import unblind
from t2tlib.studies.forms import Response, deal
from t2tlib.studies.spans import Span, parse_spans, spans_text
from t2tlib.widgets.rating import RatingForm, write_forms


def analysed(study, answers):
    """`answers` has each rater's, page by page."""
    responses = [
        (rater, Response(rater, form.fingerprint, "simulation", True, dict(zip(key, given, strict=True))))
        for rater, given in answers.items()
        for form, key in [deal(study, rater)]
    ]
    return studies.analyse(unblind(study, responses))


def test_agreement_between_raters_and_with_the_checker(errors):
    marks = {
        "r1": ["none", "3-4 number: 7\n8-10 other"],
        "r2": ["none", "3-5 number\n9-10 word"],
        "r3": ["0-2 name", "3-4 number"],
    }
    found = analysed(errors, marks).all_raters["errors"]
    assert found.scores == pytest.approx({"zebra": 1 / 3, "quokka": 5 / 3})
    assert (found.spans.kinds["quokka"]["number"], found.spans.kinds["zebra"]["name"]) == (1, 1 / 3)
    # Each span has two other raters to agree with it. The figure is shared by 3 pairs, the rain by 1.
    assert (found.spans.rater_f1, found.spans.same_kind) == (8 / 12, 3 / 4)
    assert [(e.start, e.end, e.kind, e.correction, e.marked_by, e.checker) for e in found.spans.errors] == [
        (0, 2, "name", "", 1, False),
        (3, 4, "number", "7", 3, True),
        (8, 10, "other", "", 2, False),
    ]
    assert dataclasses.astuple(found.spans.checker["all"]) == (2, 1, 1, 0.5, 1)
    # 84 values: 75 unmarked, 4 numbers, 2 names, 2 others and a word. Four words split 2:1, and one 1:1:1.
    assert found.alpha == pytest.approx(1 - 83 * (4 * 2 + 3) / (84**2 - 75**2 - 16 - 4 - 4 - 1))


def test_what_only_the_checker_marks_is_listed(errors):
    found = analysed(errors, dict.fromkeys(errors.raters, ("none", "none"))).all_raters["errors"].spans
    assert [(error.system, error.marked_by, error.checker) for error in found.errors] == [("quokka", 0, True)]
    assert (found.rater_f1, found.checker["all"].recall, found.checker["all"].precision) == (None, None, 0)


def test_a_rater_sees_neither_the_systems_nor_the_checkers_marks(errors):
    assert errors.items[0].texts[1].expected.startswith("3-4 number")
    assert not any(
        secret in json.dumps(RatingForm(errors, "r1").data) for secret in (*errors.systems, "3-4 n")
    )


@pytest.mark.parametrize(
    ("answer", "status"),
    [("None", "ok"), ("", "missing"), ("0-4 name", "invalid"), ("1-2 typo", "invalid"), ("two", "invalid")],
)
def test_an_edited_answer_is_checked(answer, status):
    assert judge("spans", answer, "", "", "Three short words", "").status == status


def test_a_correction_stays_as_it_was_typed():
    spans = [Span(0, 1, "not checkable", "0-1 name: =x;"), Span(1, 3, "word")]
    assert parse_spans(spans_text(spans), "Three short words") == spans


def test_a_workbook_cannot_hold_this_design(errors, tmp_path):
    with pytest.raises(InputError, match="cannot be marked in a workbook"):
        write_forms(errors, tmp_path, "xlsx")


def test_a_dry_run_from_the_command_line(t2t, league, tmp_path):
    games, study, answers = league.test[:6], tmp_path / "study.json", tmp_path / "answers.csv"
    save_games(games, tmp_path / "games.json")
    (tmp_path / "gold.txt").write_text("\n".join(" ".join(game.summary) for game in games))
    source = ("--games", tmp_path / "games.json", "--detokenise", "--raters-per-page", 2)
    assert t2t("study", "new", "errors", f"gold={tmp_path / 'gold.txt'}", *source, "--out", study)[0] == 0
    t2t("study", "simulate", study, "--out", answers)
    found = json.loads(t2t("study", "analyse", answers, "--study", study, "--json")[1])["errors"]
    assert (found["overall"]["n"], found["simulated"], found["problems"]) == (12, True, [])
    careless = studies.simulate_answers(
        dataclasses.replace(studies.Study.load(study), raters_per_page=None), 0, {"gold": -3}, 1
    )
    assert list(studies.analyse(careless).flagged) == ["r03"]


def test_the_shared_tasks_marks_give_the_checkers_own_figures(shared):
    texts, games = load_marked_texts(shared / "accuracy")[:20], load_games(shared / "rotowire/test.json")
    own = [games[text.game] for text in texts]
    study = studies.errors_study({"neural": [text.text for text in texts]}, own, raters=1, order="fixed")
    marks = [
        spans_text(Span(*e[:2], e.type.lower().replace("_", " ")) for e in text.errors) for text in texts
    ]
    found = analysed(study, {"r01": marks}).all_raters["errors"].spans.checker["all"]
    expected = accuracy(texts, games, [])
    assert found.marked == expected["marked"]
    assert (found.recall, found.precision) == pytest.approx(
        (expected["recall"], expected["precision"]), abs=0.01
    )
