"""Reports drawn at random from an outline. Whatever holds of them holds whatever a network chooses."""

import dataclasses
import random
import re
from itertools import pairwise

import pytest
from seasons import FIRST_DAY, any_table, assert_sound, drawn, everything_said, season, with_records

from t2tlib.data.text import detokenise
from t2tlib.domains.basketball.domain import Basketball
from t2tlib.domains.basketball.schema import filled, make_game

TELLER = Basketball().storyteller()


@pytest.mark.parametrize("seed", range(8))
def test_any_table_gets_a_sound_report(seed):
    chance = random.Random(seed)
    for _ in range(20):
        game = any_table(chance)
        tokens = drawn(with_records(game), chance, chance.choice([60, 340]))
        assert_sound(tokens, game, [])
        assert {"will", "next", "last", "season", "straight"}.isdisjoint(set(tokens) - {"next"})


def test_the_checker_agrees_about_the_past_and_the_next_games(league):
    chance = random.Random(0)
    for game in TELLER.scheduled(league.test[:25], league.games):
        history = [past for past in league.games if past.date < game.date]
        assert_sound(drawn(with_records(game, history), chance), game, history)


def test_the_checker_agrees_on_real_games(shared):
    from t2tlib import load_games

    games, chance = load_games(shared / "rotowire-paper/valid.json"), random.Random(0)
    history = [
        game for game in games + load_games(shared / "rotowire-paper/train.json") if game.date.year == 2014
    ]
    for game in [game for game in games if game.date.year == 2014][:25]:
        assert_sound(drawn(with_records(game, history), chance), game, history)


def test_a_feat_follows_the_result_and_a_swing_in_form_is_told():
    games = season("WWLWL", [10, 12, 8, 10, 51])
    for seed in range(10):
        sentences = detokenise(drawn(with_records(games[-1], games), random.Random(seed))).split(". ")
        assert "Remy Oak" in sentences[1]
        assert "51 points" in sentences[1]
        assert re.search("18 points|10 points on Sunday", sentences[2])


def test_a_reference_is_retold_in_its_own_order(league):
    game = with_records(league.train[60], league.games)
    retold = [word.text for word in TELLER.retold(game)]
    players = {row.entity for row in game.rows[:-2]}
    own, expected = (
        list(
            dict.fromkeys(
                fact.entity for fact in Basketball().extract(tokens, game) if fact.entity in players
            )
        )
        for tokens in (" ".join(retold).split(), game.summary)
    )
    assert len(expected) > 2
    assert [player for player in own if player in expected] == [
        player for player in expected if player in own
    ]
    assert set(expected[:2]) <= set(own)


def test_no_figure_of_tonight_reads_as_that_of_another_game_or_of_the_bench(league):
    chance, followers = random.Random(1), {"game": [], "bench": []}
    games = [
        with_records(game, [past for past in league.games if past.date < game.date])
        for game in league.test[:25]
    ]
    for game in games * 40:  # few reports compare the benches
        for one, following in pairwise(detokenise(drawn(game, chance)).split(". ")):
            if re.search("last meeting|off a (win|loss)|bench outscored", one):
                followers["bench" if "bench" in one else "game"].append(following)
        if min(map(len, followers.values())) >= 5:
            break
    assert min(map(len, followers.values())) >= 5
    assert [one for one in followers["bench"] if one.startswith("They")] == []
    assert [
        one for one in followers["game"] if re.search("percent|turnovers|out-?rebounded|players", one)
    ] == []


def test_no_wording_misleads_about_a_last_game_or_the_bench():
    games = season("WWLWW", [25, 25, 25, 21, 43])
    texts = " ".join(
        " ".join(drawn(with_records(games[-1], games[-2:]), random.Random(seed))) for seed in range(30)
    )
    assert "21 points on" in texts
    assert not re.search("also scored 21|shooting from the bench", texts)


@pytest.mark.parametrize(
    ("scored", "judgement", "is_fair"),
    [
        ([6] * 10 + [20], "surprise", True),
        ([25] * 6 + [6] * 4 + [20], "surprise", False),
        ([14] * 9 + [5, 30], "bounce - back", True),
        ([7] * 9 + [10, 30], "bounce - back", False),
    ],
)
def test_a_judgement_of_form_heeds_the_season(scored, judgement, is_fair):
    games = season("WL" * 5 + "W", scored)
    assert (judgement in everything_said(games[-1], games)) == is_fair


@pytest.mark.parametrize(("theirs", "is_fair"), [((24, 12, 25, 25), True), ((24, 12, 36, 14), False)])
def test_only_a_lead_that_lasts_is_comfortable(theirs, is_fair):
    teams = [
        {"TEAM-NAME": name, "TEAM-PTS": str(sum(own))}
        | {f"TEAM-PTS_QTR{n}": str(one) for n, one in enumerate(own, 1)}
        for name, own in (("Owls", (25, 25, 25, 25)), ("Gulls", theirs))
    ]
    players = ([{"PLAYER_NAME": name, "PTS": "20"}] for name in ("Remy Oak", "Ivo Elm"))
    said = everything_said(make_game(FIRST_DAY, *teams, *players))
    assert ("comfortable" in said) == is_fair
    assert bool(re.search(r"pull(ed)? away[^.]* second quarter", said)) == is_fair


@pytest.mark.parametrize(
    ("line", "is_a_step_down"),
    [
        ({"REB": 5, "AST": 3}, True),
        ({"REB": 19, "AST": 3}, False),
        ({"REB": 10, "AST": 10}, False),
        ({"REB": 13, "AST": 8}, False),
        ({"REB": 5, "AST": 3, "BLK": 6}, False),
    ],
)
def test_a_night_is_judged_by_the_whole_line(line, is_a_step_down):
    *before, last = season("WWWWW", [24, 24, 24, 24, 10])
    own = dataclasses.replace(last.tables[0], rows=(filled(last.rows[0], line),))
    last = dataclasses.replace(last, tables=(own, *last.tables[1:]))
    assert ("step down" in everything_said(last, before)) == is_a_step_down


@pytest.mark.parametrize(("rebounds", "is_a_step_up"), [(15, True), (2, False)])
def test_more_points_with_far_fewer_rebounds_are_no_step_up(rebounds, is_a_step_up):
    games = season("WWWWW", [10, 10, 10, 10, 20], [15, 15, 15, 15, rebounds])
    assert ("step up" in everything_said(games[-1], games)) == is_a_step_up
