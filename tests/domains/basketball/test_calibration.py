"""On RotoWire and the published outputs. The full measurement is `t2tlib.domains.basketball.calibration`."""

import numpy as np
import pytest

from t2tlib import load_games
from t2tlib.domains.basketball import calibration
from t2tlib.domains.basketball.audit import audit
from t2tlib.metrics.bleu import bleu_counts, bleu_from_counts
from t2tlib.metrics.evaluation import Scorer
from t2tlib.metrics.texts import as_tokens, load_texts, reference_tokens


@pytest.fixture(scope="module")
def games(shared):
    return load_games(shared / "rotowire/test.json")


def published(shared, system, games):
    return load_texts(shared / f"published/test.{system}.txt", games)


@pytest.mark.parametrize(
    ("system", "bleu"), [("template", 8.46), ("ed_cc", 15.00), ("hier", 17.15), ("li2021", 17.96)]
)
def test_published_outputs_get_their_known_bleu(shared, games, system, bleu):
    pairs = zip(as_tokens(published(shared, system, games)), reference_tokens(games), strict=True)
    counts = np.sum([bleu_counts(text, *references) for text, references in pairs], axis=0)
    assert round(bleu_from_counts(counts), 2) == bleu


def test_rg_ranks_the_published_systems(shared, games):
    scorer = Scorer(games[:100])
    scores = {
        name: scorer.evaluate(published(shared, name, games)[:100]).scores for name in calibration.SYSTEMS
    }
    precision = {name: own["rg_precision"] for name, own in scores.items()}
    assert precision["template"] >= 99.5
    assert precision["ed_cc"] < min(precision["hier"], precision["macro"])
    assert precision["gold"] >= 93
    assert scores["gold"]["rg_count"] >= 24


@pytest.mark.parametrize("year", ["", "-2019"])
def test_the_published_extractors_true_facts_are_found(shared, games, year):
    assert calibration.agreement(shared / f"published/test.gold-tuples{year}.txt", games[:100])["found"] >= 90


def test_marked_errors_are_found(shared, games):
    others = [
        game
        for name in ("train", "valid", "history")
        for game in load_games(shared / f"rotowire/{name}.json")
    ]
    result = calibration.accuracy(
        calibration.load_marked_texts(shared / "accuracy"), games, [*others, *games]
    )
    assert result["marked"] == 1214
    assert result["recall"] >= 0.70
    assert result["precision"] >= 0.80


def test_the_audit_finds_the_known_faulty_table(games):
    assert [(problem.kind, problem.position) for problem in audit({"test": games[150:160]})] == [("table", 7)]


def test_errors_planted_in_present_day_reports_are_found(shared):
    valid = load_games(shared / "rotowire/valid.json")
    counts = calibration.planted_errors(shared / "cases/checking/reports.jsonl", valid)
    assert counts["found"] >= 0.9 * counts["planted"] > 0
    assert counts["false_alarms"] == 0
