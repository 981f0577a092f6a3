"""Figures that others have published, from their raw answers or stated inputs."""

import json

import pytest
from pytest import approx

from t2tlib import studies
from t2tlib.studies import mille


@pytest.mark.parametrize(
    ("criterion", "scores", "f"),
    [
        ("grammaticality", (9.17, 17.08, -19.58, -9.58, 2.92), 4.0266),
        ("repetition", (-1.67, 43.75, -25.83, -14.58, -1.67), 9.8017),
    ],
)
def test_best_worst_scores(t2t, shared, criterion, scores, f):
    status, out, err = t2t("study", "analyse", shared / "studies/best-worst.csv", "--json")
    result = json.loads(out)[criterion]
    systems = ("gold", "template", "ed_cc", "hier", "macro")
    assert result["scores"] == approx(dict(zip(systems, scores, strict=True)), abs=0.005)
    assert result["anova"]["f"] == approx(f, abs=5e-5)
    assert (result["anova"]["df_between"], result["anova"]["df_within"]) == (4, 95)
    assert {score["n"] for score in result["systems"].values()} == {240}
    assert (status, result["kind"], result["simulated"]) == (0, "preference", False)
    assert "12 invalid" in err


def test_likert_means(t2t, shared):
    result = json.loads(t2t("study", "analyse", shared / "studies/likert.csv", "--json")[1])["fluency"]
    assert result["scores"] == approx({"dexpert": 2.248, "gedi": 3.052, "svm": 3.417}, abs=5e-4)
    assert (result["kind"], result["overall"]["n"], result["problems"]) == ("scale", 1920, [])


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


def test_stance_from_single_guesses(sheet):
    counts = {"home,home": 195, "home,away": 5, "away,home": 8, "away,away": 192}
    guesses = [pair for pair, count in counts.items() for _ in range(count)]
    lines = (f"r{index % 20},{index // 20 % 10},stance,{pair}" for index, pair in enumerate(guesses))
    answers = studies.read_answers(sheet("rater,item,criterion,expected,guess", *lines))
    stance = studies.analyse(answers).all_raters["stance"]
    assert stance.overall.score == approx(96.75)
    assert stance.chi_squared.statistic == approx(349.77, abs=0.005)
    assert stance.contingency == {"home": {"home": 195, "away": 5}, "away": {"home": 8, "away": 192}}


def test_changes_in_percent():
    means = ((5.64, 6.2975), (5.36, 6.14))
    changes = [round(studies.percent_change(*pair, low), 2) for low in (1, 0) for pair in means]
    assert changes == [14.17, 17.89, 11.66, 14.55]


def test_the_figures_of_mille_et_al_that_do_not_follow():
    verdicts = mille.recompute().frame.groupby("Follows")["Figure"].agg(list)
    assert verdicts["NO"] == [
        "Clarity, change in %",
        "Fluency, change in %",
        "Fluency, mean of both in the original",
    ]
    assert verdicts["by rounding"][:3] == ["Clarity S4, CV*", "Fluency S1, CV*", "Fluency S2, CV*"]
    assert len(verdicts["yes"]) == 16


def test_the_twelve_properties_of_mille_et_al():
    verdicts = list(studies.compare([mille.ORIGINAL, mille.REPRODUCTION]).properties.values())
    assert [number for number, verdict in enumerate(verdicts, 1) if verdict != "same"] == [5, 9, 10, 11, 12]
    assert (len(verdicts), verdicts.count("different")) == (12, 5)
