import json

import pytest
from pytest import approx
from scipy import stats

from t2tlib import InputError, studies

HEADER = "rater,item,system,score"


def grid(**raters):
    """Each rater's six scores: items 1 to 3 of system x, then of system y."""
    return [
        f"{rater},{place % 3 + 1},{'xy'[place // 3]},{score}"
        for rater, scores in raters.items()
        for place, score in enumerate(scores.split())
    ]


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


def test_stance_from_single_guesses(sheet):
    counts = {"home,home": 195, "home,away": 5, "away,home": 8, "away,away": 192}
    guesses = [pair for pair, count in counts.items() for _ in range(count)]
    lines = (f"r{index % 20},{index // 20 % 10},stance,{pair}" for index, pair in enumerate(guesses))
    answers = studies.read_answers(sheet("rater,item,criterion,expected,guess", *lines))
    stance = studies.analyse(answers).all_raters["stance"]
    assert stance.overall.score == approx(96.75)
    assert stance.chi_squared.statistic == approx(349.77, abs=0.005)
    assert stance.contingency == {"home": {"home": 195, "away": 5}, "away": {"home": 8, "away": 192}}


def test_results_with_and_without_a_one_value_rater(sheet):
    answers = studies.read_answers(sheet(HEADER, *grid(al="1 2 3 4 6 5", bo="3 2 3 4 6 7", cy="7 7 7 7 7 7")))
    analysis = studies.analyse(answers)
    assert analysis.flagged == analysis.excluded == {"cy": "answered 7 all 6 times"}
    assert analysis.all_raters["score"].scores == approx({"x": 35 / 9, "y": 53 / 9})
    kept = analysis.after_exclusions["score"]
    assert kept.scores == approx({"x": 14 / 6, "y": 32 / 6})
    assert kept.systems["x"].sd == approx(stats.tstd([1, 2, 3, 3, 2, 3]))
    assert kept.anova.f == approx(stats.f_oneway([2, 2, 3], [4, 6, 6]).statistic)
    assert kept.pairs[0].paired_t.p == approx(stats.ttest_rel([2, 2, 3], [4, 6, 6]).pvalue)
    assert {"scores", "scores-after-exclusions", "raters"} <= studies.tabulate(analysis).keys()
    assert analysis.to_dict()["score"]["after_exclusions"]["scores"] == kept.scores

    assert studies.analyse(answers, keep=["cy"]).after_exclusions is None
    assert studies.analyse(answers, exclude="al").after_exclusions["score"].overall.n == 6
    with pytest.raises(InputError, match="unknown rater 'di'"):
        studies.analyse(answers, exclude=["di"])


def test_always_the_same_side_is_flagged_only_when_chance_cannot_explain_it(sheet):
    rows = [f"{rater},{item},x,y,a" for rater, items in (("al", 8), ("bo", 7)) for item in range(items)]
    analysis = studies.analyse(studies.read_answers(sheet("rater,item,system_a,system_b,chosen", *rows)))
    assert analysis.flagged == {"al": "answered A all 8 times"}


def test_a_score_off_the_scale(t2t, sheet):
    path = sheet(HEADER, *grid(al="1 2 3 4 3 44", bo="3 2 3 4 1 2"))
    _, out, err = t2t("study", "analyse", path, "--scale", 1, 4, "--json")
    result = json.loads(out)["score"]
    assert result["scores"]["y"] == 14 / 5
    assert result["problems"] == [
        {
            **{"rater": "al", "place": f"{path}: line 7, cell D7", "problem": "invalid", "answer": "44"},
            "cause": "is off the scale from 1 to 4",
        }
    ]
    assert "1 invalid" in err
    status, _, err = t2t("study", "analyse", path)
    assert status == 2 and "cell D7: '44' is far from the other scores" in err and "--scale" in err


def test_stored_answers_without_a_scale_take_the_one_given(t2t, sheet, tmp_path):
    stored = tmp_path / "stored.csv"
    studies.read_answers(sheet(HEADER, *grid(al="1 2 3 4 3 9", bo="3 2 3 4 1 2"))).save(stored)
    stored.write_text(stored.read_text().replace(",9,", ",-99,"))
    assert t2t("study", "analyse", stored)[0] == 2
    assert (
        json.loads(t2t("study", "analyse", stored, "--scale", 1, 4, "--json")[1])["score"]["scores"]["y"]
        == 14 / 5
    )


def test_a_repeated_answer_counts_and_is_reported(sheet):
    analysis = studies.analyse(studies.read_answers(sheet(HEADER, "al,1,x,2", "al,1,x,4")))
    assert analysis.problems["problem"].tolist() == ["repeated"]
    assert analysis.all_raters["score"].scores == {"x": 3}


@pytest.mark.parametrize(
    ("rows", "note"),
    [
        (["al,1,x,3"], "no ANOVA, since there is one system"),
        (grid(al="4 4 4 4 4 4", bo="4 4 4 4 4 4"), "no valid answer remains after exclusions"),
        (grid(al="1 2 3 ? ? ?"), "y has no valid answer"),
    ],
)
def test_thin_data_says_what_it_cannot_give(t2t, sheet, tmp_path, rows, note):
    status, out, _ = t2t("study", "analyse", sheet(HEADER, *rows), "--json", "--out", tmp_path / "report")
    result = json.loads(out, parse_constant=pytest.fail)["score"]
    assert (status, result["anova"]["f"], result["alpha"]) == (0, None, None)
    assert note in " ".join(result["notes"])


def test_statements_are_combined_and_compared(ratings):
    answers = studies.simulate_answers(ratings)
    given = answers.frame.groupby("question")["value"].agg(list)
    results = studies.analyse(answers).all_raters
    assert results["Fluency"].overall.score == approx(stats.tmean(given["S1"] + given["S2"]))
    assert list(results["Clarity"].questions) == ["S3", "S4"]
    pairs = {(each.first, each.second): each for each in results["Clarity"].question_pairs}
    assert len(pairs) == 5 and ("S1", "S2") not in pairs
    pair = pairs["S1", "S4"]
    assert pair.pearson_r == approx(stats.pearsonr(given["S1"], given["S4"]).statistic)
    assert pair.paired_t.t == approx(stats.ttest_rel(given["S1"], given["S4"]).statistic)


def test_each_sentence_is_a_unit_of_the_counts(facts):
    answers = studies.simulate_answers(facts, quality={"quokka": 4})
    supported = studies.analyse(answers).all_raters["supported"]
    assert (supported.anova.df_between, supported.anova.df_within) == (2, 15)
    assert [{pair.first, pair.second} for pair in supported.pairs if pair.tukey_p > 0.05] == [
        {"narwhal", "zebra"}
    ]


def test_a_system_with_one_text_gets_its_score_without_tukeys_test(t2t, cases):
    result = json.loads(t2t("study", "analyse", cases / "one-text.csv", "--json")[1])["score"]
    assert (result["scores"], result["pairs"][0]["tukey_p"]) == ({"base": 2, "ours": 4}, None)
    assert "no Tukey's test, since a system has only one text" in " ".join(result["notes"])


@pytest.mark.parametrize(
    ("scale", "mean", "difference"), [((1, 7), (1, 7), (-6, 6)), ((), (None,) * 2, (None,) * 2)]
)
def test_no_interval_runs_past_the_scale(sheet, scale, mean, difference):
    path = sheet(HEADER, "al,1,x,1", "al,2,x,7", "al,1,y,6", "al,2,y,3")
    found = studies.analyse(studies.read_answers(path, studies.ColumnMapping(scale=scale))).all_raters[
        "score"
    ]
    assert (found.systems["x"].ci_low, found.systems["x"].ci_high) == mean
    assert (found.pairs[0].ci_low, found.pairs[0].ci_high) == difference


def test_an_unanswered_comparison_is_no_answer_and_no_tie(sheet):
    path = sheet("rater,item,system_a,system_b,chosen", "al,1,x,y,A", "al,2,x,y,A", "bo,1,x,y,A", "bo,2,x,y,")
    analysis = studies.analyse(studies.read_answers(path))
    assert analysis.all_raters["chosen"].scores == {"x": 100, "y": -100}
    assert analysis.overview.startswith("3 answers to 4 questions;")
