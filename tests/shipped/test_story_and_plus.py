import dataclasses

import pytest

import t2tlib
from t2tlib.domains.basketball.renaming import renamed
from t2tlib.domains.basketball.schema import points, standings
from t2tlib.experiments.card import measure
from t2tlib.generation.loading import run_folder
from t2tlib.metrics.evaluation import evaluate


@pytest.fixture(scope="module", params=["story", "plus"])
def model(request):
    return t2tlib.load_model(request.param)


def opens_rightly(summary):
    winner, loser = standings(summary.game)
    opening = " ".join(summary.tokens[: summary.tokens.index(".")])
    in_order = 0 <= opening.find(winner.entity) < opening.find(loser.entity)
    return in_order and f"{points(winner)} - {points(loser)}" in opening


def test_it_is_small_and_is_its_preset(model):
    assert sum(file.stat().st_size for file in run_folder(model.name).glob("*.*")) < 10e6
    preset = t2tlib.make_config({"story": "story", "plus": "shipped"}[model.name], model.name)
    assert dataclasses.asdict(model.config) == dataclasses.asdict(preset)


def test_it_writes_about_teams_it_has_never_seen(model, league):
    summaries = model.describe_all(league.test[:8], league.games)
    assert all(map(opens_rightly, summaries))
    assert not any("<" in summary.text for summary in summaries)


def test_it_writes_to_the_length_asked_for(model, league):
    for length in (80, 160):
        assert len(model.describe(league.test[0], length=length).tokens) == pytest.approx(length, rel=0.25)


def test_its_card(model, league, tmp_path):
    card = measure(model, t2tlib.Splits(league.valid[-30:], [], league.test[:3]), tmp_path)
    assert card["guarded"]["rg_precision"] == 100
    assert card["guarded"]["check"]["contradicted"] == 0
    assert card["renamed"]["training_names"] == []
    if model.name == "story":
        assert card["scheduled"]["with_a_supported_past"] == card["renamed"]["same_but_for_names"] == 3
    assert card["no_history"]["with_a_claim_about_the_past"] == 0
    assert len((tmp_path / "renamed.txt").read_text().splitlines()) == 3


def test_it_writes_about_real_games_under_any_names(model, shared):
    games = t2tlib.load_games(shared / "rotowire/valid.json")
    summaries = model.describe_all(games[:16], games)
    assert all(map(opens_rightly, summaries))
    scores = evaluate([summary.text for summary in summaries], games[:16]).scores
    assert scores["bleu"] > 11
    assert scores["rg_precision"] > 98

    strangers = renamed(games)
    words = set(model.describe(strangers[0], strangers).tokens)
    names = {part for game in games for row in game.rows for part in row.entity.split()}
    assert all(map(str.islower, words & names))  # "a" is also a part of a surname


def test_it_states_nothing_that_a_users_table_lacks(model, shared):
    games = t2tlib.load_games(shared / "box-scores/basketball-reference-export.csv")
    for summary in model.describe_all(games[:8], games):
        assert opens_rightly(summary)
        assert "(" not in summary.text.split(".")[0]
        assert {"quarter", "halftime", "straight"}.isdisjoint(summary.tokens)
