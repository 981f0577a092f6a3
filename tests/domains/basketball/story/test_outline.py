"""Reports drawn at random from an outline. Whatever holds of them holds whatever a network chooses."""

import dataclasses
import random
import re
from itertools import pairwise

import pytest
from seasons import (
    any_table,
    assert_sound,
    by_quarters,
    drawn,
    everything_said,
    season,
    transfer,
    with_records,
)

from t2tlib.data.text import detokenise
from t2tlib.domains.basketball.domain import Basketball
from t2tlib.domains.basketball.schema import TEAMS, filled, points, standings, with_cells
from t2tlib.domains.basketball.story.topics import MAIN_SCORER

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
    compared = 0
    for game in (with_records(one) for one in league.train[60:68]):
        loser, retold = standings(game)[1], " ".join(word.text for word in TELLER.retold(game))
        own, given = (
            list(dict.fromkeys(fact.entity for fact in Basketball().extract(text, game)))
            for text in (retold, game.summary)
        )
        # The outline itself places the winners and the main scorers.
        placed = [row.entity for row in game.rows[:-2] if row.feature != loser.feature]
        placed += [row.entity for row in game.rows if points(row) >= MAIN_SCORER]
        placed += [game.rows[star].entity for star in TELLER.outline(game, 0).topics.stars]
        both = (set(own) & set(given)) - set(placed)
        assert [one for one in own if one in both] == [one for one in given if one in both]
        compared += len(both)
    assert compared > 3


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
        ([6] * 10 + [19], "big night", True),
        ([25] * 6 + [6] * 4 + [19], "big night", False),
        ([31] + [14] * 8 + [5, 30], "bounce - back", True),
        ([31] + [7] * 8 + [10, 30], "bounce - back", False),
        ([31] + [18] * 9 + [19], "averag", False),
        ([15] * 5 + [29] * 4 + [19, 29], "on a roll", True),
    ],
)
def test_a_judgement_of_form_heeds_the_season(scored, judgement, is_fair):
    games = season("WL" * 5 + "W", scored)
    assert (judgement in everything_said(games[-1], games)) == is_fair


@pytest.mark.parametrize(("theirs", "is_fair"), [((24, 12, 25, 25), True), ((24, 12, 36, 14), False)])
def test_only_a_lead_that_lasts_is_comfortable(theirs, is_fair):
    said = everything_said(by_quarters((25, 25, 25, 25), theirs))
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
    assert ("step down" in everything_said(with_line(last, **line), before)) == is_a_step_down


@pytest.mark.parametrize(("rebounds", "is_a_step_up"), [(15, True), (2, False)])
def test_more_points_with_far_fewer_rebounds_are_no_step_up(rebounds, is_a_step_up):
    games = season("WWWWW", [10, 10, 10, 10, 20], [15, 15, 15, 15, rebounds])
    assert ("step up" in everything_said(games[-1], games)) == is_a_step_up


def reports(game, length=340, history=()):
    told = with_records(game, history)
    return [detokenise(drawn(told, random.Random(seed), length)) for seed in range(12)]


def with_line(game, **line):
    """The game with other figures for Remy Oak."""
    own = dataclasses.replace(game.tables[0], rows=(filled(game.rows[0], line),))
    return dataclasses.replace(game, tables=(own, *game.tables[1:]))


@pytest.mark.parametrize("length", [60, 340])
@pytest.mark.parametrize(
    ("theirs", "extra", "ending"),
    [
        ((20, 20, 30, 18), (0, 0), "30-18 in the fourth quarter"),
        ((20, 20, 20, 28), (0, 0), "30-28 in the fourth quarter"),
        ((20, 20, 30, 20), (9, 5), "9-5 in overtime"),
    ],
)
def test_a_late_win_is_told_to_its_end(theirs, extra, ending, length):
    assert all(ending in text for text in reports(by_quarters((20, 20, 20, 30), theirs, extra), length))


def test_the_winners_hot_shooting_is_always_told(league):
    hot = [game for game in league.test if standings(game)[0].number("TEAM-FG_PCT") >= 50][:3]
    assert len(hot) == 3
    for game in hot:
        assert all(f"{standings(game)[0]['TEAM-FG_PCT']} percent" in text for text in reports(game))


def test_shooting_that_does_not_explain_the_points_comes_with_the_free_throws():
    texts = reports(with_line(season("W")[0], PTS=22, FGM=4, FGA=13, FTM=14, FTA=15))
    assert all(re.search(r"14-(of-|for-)?15", text) for text in texts)


@pytest.mark.parametrize(("line", "deed"), [({"BLK": 6}, "six blocks"), ({"STL": 7}, "seven steals")])
def test_a_defensive_feat_is_in_the_headline_and_follows_the_result(line, deed):
    game = with_line(by_quarters((20, 20, 20, 30), (20, 20, 20, 20)), **line)
    assert Basketball().headline(game).endswith(f"Remy Oak's 20 points and {deed}")
    assert all(deed in text.split(". ")[1] for text in reports(game))


@pytest.mark.parametrize(
    ("games", "headline", "lead"),
    [
        (season("LLLLLW"), "for first win of season", "for their first win of the season"),
        (season("WLWLLLLW"), "to snap four-game losing streak", "a four-game losing streak"),
        (season("WWLWW"), "to win series 4-1", "to win the series 4-1"),
        (transfer(), "Remy Oak's 25 points for new team", "Oak's first game since joining the Owls"),
    ],
)
def test_the_headline_and_the_lead_tell_the_story(games, headline, lead):
    assert Basketball().headline(with_records(games[-1], games)).endswith(headline)
    assert all(lead in ". ".join(text.split(". ")[:3]) for text in reports(games[-1], history=games))


def test_tied_top_scorers_share_the_headline():
    game = season("W")[0]
    oak = game.rows[0]
    ash = dataclasses.replace(
        filled(oak, {"FIRST_NAME": "Noor", "SURNAME": "Ash", "REB": 9}), entity="Noor Ash"
    )
    game = dataclasses.replace(
        game, tables=(dataclasses.replace(game.tables[0], rows=(oak, ash)), *game.tables[1:])
    )
    assert Basketball().headline(game).endswith("10 points each from Noor Ash and Remy Oak")
    assert all(text.index("Noor Ash") < text.index("Remy Oak") for text in reports(game))


def test_a_paragraph_keeps_to_one_side_and_few_averages_are_told(league):
    chance = random.Random(2)
    for game in league.test[:15]:
        tokens = drawn(with_records(game, league.games), chance)
        assert sum(token.startswith("averag") for token in tokens) <= 2
        for text in (" ".join(tokens[span]) for span in Basketball().paragraphs(tokens, game)):
            assert len({row.feature for row in game.rows[:-2] if row.entity in text}) <= 1
            assert not text.startswith("They")


@pytest.mark.parametrize(("theirs", "is_clear"), [("Boston", True), ("Los Angeles", False)])
def test_a_city_names_a_team_only_if_the_other_is_from_elsewhere(theirs, is_clear):
    cities = [{"TEAM-CITY": "LA"}, {"TEAM-CITY": theirs}]
    game = with_cells(by_quarters((25, 25, 25, 25), (20, 20, 20, 20)), TEAMS, cities)
    assert bool(re.search("LA (?!Owls)", everything_said(game))) == is_clear
