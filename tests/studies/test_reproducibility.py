import dataclasses
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from t2tlib import InputError, studies
from t2tlib.studies import Findings, compare, cv_star, mille
from t2tlib.studies.reproducibility import percent_change


def findings(study, name, **how):
    return Findings.of(studies.analyse(studies.simulate_answers(study, **how)), name, study)


@given(st.lists(st.integers(1, 99), min_size=2, max_size=400), st.integers(-100, 100), st.integers(1, 9))
def test_cv_star_does_not_depend_on_the_scale(values, low, step):
    assert cv_star([low + step * value for value in values], low).cv_star == approx(cv_star(values).cv_star)


def test_three_values_and_equal_values():
    assert cv_star([1, 2, 3]).cv_star == approx(100 * (1 + 1 / 12) / 0.886227 / 2)  # c4(3) from a table
    assert dataclasses.astuple(cv_star([4, 4])) == (0, 4, 0, 0, 0, 2)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("5.64", "at least two values"),
        ("0 0", "the mean is zero"),
        ("-1 1", "the mean is zero"),
        ("1 1 --scale-min 1", "the mean is zero"),
        ("0.5 6 --scale-min 1", "0.5 is off the scale, which starts at 1"),
        ("5 8 --scale-max 7", "8 is off the scale, which ends at 7"),
        ("5 nan", "'nan' is not a number"),
    ],
)
def test_values_that_give_no_cv_star(t2t, words, message):
    status, out, err = t2t("study", "cv", *words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_two_studies_are_compared_on_their_own_scale_with_and_without_exclusions(ratings):
    first = findings(ratings, "first")
    second = findings(dataclasses.replace(ratings, order="fixed"), "second", seed=1, careless=1)
    comparison = compare([first, second])
    for figure in ("Fluency", "Fluency (all raters)"):
        values = [first.figures["Fluency"], second.figures[figure]]
        assert comparison.figures[figure].variation == cv_star(values, 1)
        assert comparison.figures[figure].changes == {"second": percent_change(*values, 1)}
    odd = {key: verdict for key, verdict in comparison.properties.items() if verdict != "same"}
    assert odd == {"preparation": "unknown", "procedure": "different"}
    assert comparison.simulated


def test_a_derived_property_is_not_held_against_a_published_description(ratings):
    study = dataclasses.replace(ratings, properties={"modes": "Same", "test_set": "different: new matches"})
    comparison = compare([mille.ORIGINAL, findings(study, "ours")])
    known = {key: verdict for key, verdict in comparison.properties.items() if verdict != "unknown"}
    assert known == {"modes": "same", "test_set": "different"}
    assert comparison.figures.keys() == mille.ORIGINAL.figures.keys()


def test_a_zero_mean_leaves_the_other_figures_standing():
    comparison = compare([Findings("a", {"errors": 0, "bleu": 10}), Findings("b", {"errors": 0, "bleu": 12})])
    assert comparison.figures["errors"].variation is None
    assert comparison.figures["bleu"].changes == {"b": 20}
    assert "errors: CV* is undefined: the mean is zero" in comparison.notes[0]


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (Findings("a", {"x": 1}), "2 of the studies are named 'a'"),
        (Findings("b", {"y": 1}), "share no figure"),
        (Findings("b", {"x": 0.5}), "b: x is 0.5, off the scale from 1"),
        (Findings("b", {"x": 2}, {"x": 0}), "starts at 0 in one study, 1 in another"),
    ],
)
def test_studies_that_cannot_be_compared(second, message):
    with pytest.raises(InputError, match=message):
        compare([Findings("a", {"x": 2}, {"x": 1}), second])


def test_a_papers_criteria_that_match_none_are_named(t2t, cases):
    words = (cases / "ratings.csv", "--scale", 1, 5, "--against", cases / "published-wide.csv")
    status, _, err = t2t("study", "analyse", *words)
    assert status == 2
    assert "'clar.', 'flu.' match no criterion of this study, which has 'clarity', 'fluency'" in err


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (["system,fluency", "big,4", "small,3"], "'big', 'small' match no system of this study"),
        ([",flu.", "big,4", "small,3"], "this study: .* match no figure of big"),
    ],
)
def test_a_papers_systems_are_not_compared_with_each_other_instead(cases, sheet, table, message):
    ours = Findings.of(studies.analyse(studies.read_answers(cases / "ratings.csv")), "this study")
    with pytest.raises(InputError, match=message):
        compare([*studies.read_findings(sheet(*table), like=ours), ours])


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("91 96.75", {"cv_star": 6.107, "n": 2}),
        (
            "5.64 6.2975 --scale-min 1",
            {"cv_star": 13.193, "mean": 4.969, "sd": 0.583, "ci_low": -2.75, "ci_high": 3.916},
        ),
        (
            "5,36 6,14 --scale-min 1",
            {"cv_star": 16.372, "mean": 4.75, "sd": 0.691, "ci_low": -3.263, "ci_high": 4.645},
        ),
    ],
)
def test_cv_star(t2t, words, expected):
    result = json.loads(t2t("study", "cv", *words.split(), "--json")[1])
    assert list(result) == ["cv_star", "mean", "sd", "ci_low", "ci_high", "n"]
    assert {key: result[key] for key in expected} == approx(expected, abs=5e-4)


def test_changes_in_percent():
    means = ((5.64, 6.2975), (5.36, 6.14))
    changes = [round(percent_change(*pair, low), 2) for low in (1, 0) for pair in means]
    assert changes == [14.17, 17.89, 11.66, 14.55]
