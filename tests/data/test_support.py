import dataclasses

import pytest
from samples import invented_game

from t2tlib.data.alignment import align
from t2tlib.data.copy_sources import Sources
from t2tlib.data.support import Support, thinned, tidied
from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball.gaps import may_be_series
from t2tlib.domains.basketball.schema import (
    BASKETBALL,
    TEAMS,
    standings,
    with_rich_records,
    with_streaks,
)

RICH = BASKETBALL.richer
GAME = with_rich_records(
    invented_game({"T.J. Marrick": {"PTS": 20, "REB": 7, "STL": 1, "MIN": 31}}, {"Ivo Ashwick": {"PTS": 9}})
)


def words(text, game=GAME):
    return align(game, tidied(text.split(), RICH), RICH, groups_implied=True)


@pytest.mark.parametrize(
    ("sentence", "taught"),
    [
        ("Marrick hit from three - point range .", "Marrick hit from three - point range ."),
        ("T.J . Marrick’s 20 points and a steal .", "T.J. Marrick 's 20 points and one steal ."),
        ("The Gulls lost at the Harbour Arena on Monday .", "The Gulls lost on Monday ."),
        ("Marrick ( ankle ) had 20 points .", "Marrick had 20 points ."),
        ("Marrick had 20 points in 31 minutes , his career best .", "Marrick had 20 points in 31 minutes ."),
        ("Marrick had 44 points against Dunmarrow .", "Marrick had <unk> points against <unk> ."),
        ("Marrick came off the bench .", "Marrick came off the <unk> ."),
        ("The Gulls will host the Stags on Friday .", ""),
        ("The Gulls won the first quarter .", ""),
        ("The Gulls have lost four straight .", ""),
    ],
)
def test_a_model_is_taught_only_what_the_table_supports(sentence, taught):
    text = words(f"Ashwick had the ball . {sentence}")
    supported = Support([text, words("the")], RICH).supported(GAME, text)
    assert " ".join(word.text for word in supported[5:]) == taught


def test_a_number_goes_to_the_cell_that_is_worded_so_elsewhere(league):
    games = [with_rich_records(game) for game in league.train[:80]]
    texts = [align(game, game.summary, RICH, groups_implied=True) for game in games]
    sources, made, ambiguous = Sources(games, texts, RICH), [], 0
    for game, text in zip(games, texts, strict=True):
        narrowed = sources.narrow(game, text)
        assert all(len(word.sources) <= 1 for word in narrowed)
        for place in (place - 3 for place, word in enumerate(text) if word.text == "FG"):
            ambiguous += len(text[place].sources) > 1
            made += [game.rows[i].columns[j] for i, j in narrowed[place].sources] or [None]
    assert ambiguous > 10
    assert set(made) == {"FGM"}


def test_rich_records_add_up(league):
    game = with_rich_records(league.train[0])
    winner, loser = standings(game)
    assert winner.number("MARGIN") == winner.number("TEAM-PTS") - loser.number("TEAM-PTS")
    for team, players in zip(game.table(TEAMS).rows, game.tables, strict=False):
        assert team.number("FIRST_HALF") + team.number("SECOND_HALF") == team.number("TEAM-PTS")
        assert team.number("BENCH_PTS") == sum(player.number("PTS") for player in players.rows[5:])
    assert [GAME.rows[-1][column] for column in ("FIRST_HALF", "BENCH_PTS")] == [None, None]


def test_a_streak_is_stated_only_if_no_game_is_missing(league):
    season = [with_rich_records(game) for game in league.train[:120]]
    own = [game for game in season if "Herons" in game.title]

    def herons(game, history):
        return next(row for row in with_streaks(game, Timelines(history)).rows if row.entity == "Herons")

    results = ""
    for game in own:
        row = herons(game, season)
        results += row["RESULT"]
        if len(set(results)) > 1 or not may_be_series(game):  # a streak may be older than a series
            assert row.number("STREAK") == len(results) - len(results.rstrip(results[-1]))
    assert herons(own[-1], own[:-2])["STREAK"] is None


def test_some_games_are_thinned_and_always_alike(league):
    games = league.train[:200]
    thin = [thinned(game, RICH) for game in games]
    assert 10 < sum(a != b for a, b in zip(games, thin, strict=True)) < 50
    assert thin == [thinned(dataclasses.replace(game), RICH) for game in games]
    assert all(game.rows[-1]["TEAM-PTS"] for game in thin)
