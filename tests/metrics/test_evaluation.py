import dataclasses
import json
import math
import subprocess
import sys
from dataclasses import replace

import pytest
import sacrebleu

from t2tlib.data.text import detokenise
from t2tlib.domains.basketball.extraction import relexicalise
from t2tlib.domains.basketball.league import simulated_splits
from t2tlib.metrics.comparison import compare
from t2tlib.metrics.evaluation import QUALITY, evaluate
from t2tlib.widgets.scores import score_figure


@pytest.fixture(scope="module")
def games():
    return simulated_splits().test[:24]


@pytest.fixture(scope="module")
def references(games):
    return [" ".join(game.summary) for game in games]


@pytest.fixture(scope="module")
def openings(references):
    return [text.partition(" . ")[0] + " ." for text in references]


def test_scores_worked_out_by_hand(game):
    # The reference states 110, 101, 30 points and 12 rebounds. This swaps two, repeats one, adds one.
    text = "Philadelphia beat the Cavs 110 - 101 . Marsh had 12 rebounds and 30 points . "
    text += "He had 30 points and 9 assists ."
    scores = evaluate([text], [game]).scores
    expected = {"rg_precision": 80, "rg_count": 4, "facts": 5, "cs_precision": 80, "cs_recall": 100, "co": 60}
    assert {key: scores[key] for key in expected} == pytest.approx(expected)
    assert scores["cs_f1"] == pytest.approx(800 / 9)
    assert scores["repeated_facts"] == pytest.approx(100 / 6)


def test_cs_is_pooled_and_co_averaged(game):
    short = replace(game, summary=("Marsh", "had", "30", "points"))
    scores = evaluate(["", "Marsh had 30 points"], [game, short]).scores
    assert (scores["cs_recall"], scores["co"], scores["rg_count"]) == (20, 50, 0.5)


def test_references_score_full_marks_as_tokens_and_as_prose(games, references):
    for texts in (references, [detokenise(game.summary) for game in games]):
        scores = evaluate(texts, games).scores
        assert [scores[key] for key in QUALITY if key != "rg_count"] == pytest.approx([100] * 6)


def test_bleu_is_sacrebleus(games, references, openings):
    expected = sacrebleu.corpus_bleu(openings, [references], tokenize="none", force=True).score
    assert evaluate(openings, games).scores["bleu"] == pytest.approx(expected)


def test_precision_collapses_against_other_games(games, references):
    assert evaluate(references[1:] + references[:1], games).scores["rg_precision"] < 15


def test_repetition_is_measured_and_earns_no_facts(game):
    once, twice = (evaluate(["Marsh had 30 points . " * n], [game]).scores for n in (1, 2))
    assert once["rg_count"] == twice["rg_count"] == 1
    assert (once["repeated_sentences"], twice["repeated_sentences"], twice["tokens"]) == (0, 50, 10)


def test_intervals_hold_the_score_repeat_and_narrow_with_more_games(games, openings):
    few, many = evaluate(openings, games), evaluate(openings * 9, games * 9)
    low, high = few.intervals()["cs_recall"]
    assert low < few.scores["cs_recall"] < high
    assert few.intervals() == few.intervals() != few.intervals(seed=1)
    narrow = many.intervals()["cs_recall"]
    assert (high - low) / (narrow[1] - narrow[0]) == pytest.approx(3, rel=0.2)


def test_the_paired_test_matches_the_exact_sign_test(games, references, openings):
    whole = evaluate(references, games)
    assert {test["p"] for test in whole.against(whole).values()} == {1}
    # Worse on three games and equal on the rest: 2 of the 8 ways to swap them differ as much.
    test = whole.against(evaluate(openings[:3] + references[3:], games), resamples=4000)["cs_recall"]
    assert test["p"] == pytest.approx(0.25, abs=0.02)
    assert 0 <= test["low"] < test["difference"] < test["high"]


def test_relexicalising_makes_spelling_irrelevant(game):
    text = "The Sixers beat Cleveland in Philadelphia . Marsh had twelve rebounds ."
    assert " ".join(relexicalise(text.split(), game)) == (
        "The Philadelphia 76ers beat Cleveland Cavaliers in Philadelphia . Anton Marsh had 12 rebounds ."
    )
    respelt = ["The Sixers beat the Cavs 110 - 101 . Marsh had 30 points and twelve rebounds ."]
    assert evaluate(respelt, [game]).scores["bleu"] < 60
    assert evaluate(respelt, [game], relexicalised=True).scores["bleu"] == pytest.approx(100)


def test_a_comparison_has_every_table(games, references, openings):
    systems = {"whole": references, "opening": openings, "mixed": references[:10] + openings[10:]}
    comparison = compare(systems, games, train=games[:10], resamples=200)
    assert list(comparison.scores.index) == list(comparison.table.index) == list(systems)
    assert comparison.table.loc["whole", "CO"] == "100.00 [100.00, 100.00]"
    assert comparison.unseen.loc["mixed"].tolist() == comparison.unseen.loc["opening"].tolist()
    assert comparison.unseen["games"].tolist() == [14] * 3
    test = comparison.significance.loc["bleu", "whole", "opening"]
    assert test["p_holm"] == pytest.approx(3 * test["p"]) == pytest.approx(3 / 201)
    assert comparison.length.loc["opening", "sentences"] == 1
    assert comparison.repetition.shape[0] == comparison.relexicalised.shape[0] == 3
    assert len(score_figure(comparison).axes) == 6


def test_one_system_without_references_can_be_compared_and_drawn(games, references):
    with pytest.warns(UserWarning, match="no reference"):
        comparison = compare({"only": references}, [replace(game, summary=()) for game in games])
    assert comparison.significance.empty and comparison.unseen.empty
    assert comparison.table.loc["only", "BLEU"] == "n/a"
    assert len(score_figure(comparison).content("png")) > 1000


def test_games_without_a_reference_count_for_rg_alone(game):
    texts, games = [" ".join(game.summary), "Marsh had 9 points ."], [game, replace(game, summary=())]
    with pytest.warns(UserWarning, match="1 of 2 games have no reference"):
        scores = evaluate(texts, games).scores
    assert [scores[key] for key in ("bleu", "cs_precision", "co", "rg_precision")] == pytest.approx(
        [100] * 3 + [80]
    )


def test_command_prints_the_promised_keys_and_its_extras(t2t, saved, games, references, openings):
    words = ["evaluate", saved("a.txt", openings), "--games", saved("games.json", games)]
    words += ["--against", saved("b.txt", references), "--train", saved("train.json", games[:4])]
    status, out, _ = t2t(*words, "--json")
    report = json.loads(out)
    assert status == 0
    assert {key: report[key] for key in QUALITY} == {
        key: evaluate(openings, games).scores[key] for key in QUALITY
    }
    assert report["unseen"]["games"] == 20
    assert report["against"]["bleu"]["difference"] == pytest.approx(report["bleu"] - 100)
    assert f"{report['cs_recall']:.2f}" in t2t(*words)[1]


def test_command_gives_null_for_what_needs_references(t2t, saved, game):
    files = saved("a.txt", ["Marsh had 30 points."]), "--games", saved("g.json", [replace(game, summary=())])
    status, out, err = t2t("evaluate", *files, "--json")
    assert (status, json.loads(out)["bleu"], json.loads(out)["rg_precision"]) == (0, None, 100)
    assert "no reference summary" in err


def test_an_empty_summary_is_scored(t2t, saved, game):
    status, out, err = t2t("evaluate", saved("a.txt", [""]), "--games", saved("g.json", [game]), "--json")
    assert status == 0
    assert all(json.loads(out)[key] == 0 and not math.isnan(json.loads(out)[key]) for key in QUALITY)
    assert "line 1" in err


@pytest.mark.parametrize("command", ["evaluate", "check"])
def test_a_wrong_count_of_lines_is_refused_with_both_counts(t2t, saved, game, command):
    status, out, err = t2t(command, saved("a.txt", ["a"] * 3), "--games", saved("g.json", [game] * 2))
    assert (status, out) == (2, "")
    assert "a.txt: 3 lines for 2 games" in err


def test_metrics_import_no_torch():
    modules = "t2tlib.metrics.comparison, t2tlib.domains.basketball.audit"
    subprocess.run(
        [sys.executable, "-c", f"import sys, {modules}; assert 'torch' not in sys.modules"], check=True
    )


def test_bleu_is_not_smoothed(league):
    game = dataclasses.replace(league.test[0], summary=tuple("abcdef"))
    assert evaluate(["a b c x d e f"], [game]).scores["bleu"] == 0
