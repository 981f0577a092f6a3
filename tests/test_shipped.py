import dataclasses

import t2tlib
from t2tlib.data.basketball import points, standings
from t2tlib.metrics.bleu import corpus_bleu
from t2tlib.writer import SHIPPED


def opens_rightly(summary):
    winner, loser = standings(summary.game)
    opening = " ".join(summary.tokens[: summary.tokens.index(".")])
    in_order = 0 <= opening.find(winner.entity) < opening.find(loser.entity)
    return in_order and f"{points(winner)} - {points(loser)}" in opening


def test_it_is_small_and_is_the_laptop_preset():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 25e6
    laptop = t2tlib.make_config("laptop", settings={"precision": "float32"})
    assert dataclasses.asdict(t2tlib.load_model().config) == dataclasses.asdict(laptop)


def test_it_writes_about_teams_it_has_never_seen(league):
    summaries = t2tlib.load_model().describe_all(league.test[:8], league.games)
    assert sum(map(opens_rightly, summaries)) >= 7
    assert not any("<" in summary.text for summary in summaries)


def test_it_writes_about_real_games(shared):
    games = t2tlib.load_games(shared / "rotowire/valid.json")
    summaries = t2tlib.load_model().describe_all(games[:32], games)
    assert all(map(opens_rightly, summaries))
    assert corpus_bleu([summary.text for summary in summaries], games[:32]) > 10
