"""The summaries of the simulated league. Every statement is true of the game or of the last three before it."""

import random
from collections.abc import Iterator, Sequence

from t2tlib.data.basketball import TEAMS, WEEKDAYS, points, standings
from t2tlib.data.game import Game, Row
from t2tlib.data.text import SPELLED

_HOT = 20  # points


def report(game: Game, earlier: tuple[Sequence[Game], Sequence[Game]], rng: random.Random) -> str:
    """Tokenised text. `earlier` holds this season's games of the hosts and of the visitors, oldest first."""
    winner, loser = standings(game)
    verb = rng.choice(("defeated", "beat"))
    sentences = [
        f"The {_team(winner)} {verb} the {_team(loser)} {points(winner)} - {points(loser)} "
        f"on {WEEKDAYS[game.date.weekday()]} ."
    ]
    if rng.random() < 0.5:
        sentences.append(
            f"The {winner.entity} shot {winner['TEAM-FG_PCT']} percent from the field , while the "
            f"{loser.entity} shot {loser['TEAM-FG_PCT']} percent ."
        )
    for team in (winner, loser):
        side = game.table(TEAMS).rows.index(team)
        sentences += _about_players(team, team is winner, game.tables[side].rows, earlier[side], rng)
        sentences += _about_streak(team, team is winner, earlier[side])
    return " ".join(sentences)


def _team(team: Row) -> str:
    return f"{team['TEAM-CITY']} {team.entity} ( {team['TEAM-WINS']} - {team['TEAM-LOSSES']} )"


def _count(player: Row, column: str, noun: str) -> str:
    number = player.number(column) or 0
    return f"{SPELLED[str(number)] if number < 10 else number} {noun}{'' if number == 1 else 's'}"


def _about_players(
    team: Row, won: bool, players: Sequence[Row], earlier: Sequence[Game], rng: random.Random
) -> Iterator[str]:
    best, second, *_ = sorted(players, key=points, reverse=True)
    shooting = f" ( {best['FGM']} - {best['FGA']} FG )" if rng.random() < 0.5 else ""
    line = f"{best['PTS']} points{shooting} and {_count(best, 'REB', 'rebound')}"
    if won:
        yield f"{best.entity} led the {team.entity} with {line} ."
    else:
        yield f"For the {team.entity} , {best.entity} finished with {line} ."
    if earlier and points(best) >= _HOT:
        last = next(row for row in earlier[-1].rows if row.entity == best.entity)
        if points(last) >= _HOT:
            yield "He has scored at least 20 points in consecutive games ."
        else:
            yield "He had been held under 20 points in his previous game ."
    bench = "" if second["START_POSITION"] else " off the bench"
    yield f"{second.entity} added {second['PTS']} points and {_count(second, 'AST', 'assist')}{bench} ."


def _about_streak(team: Row, won: bool, earlier: Sequence[Game]) -> Iterator[str]:
    last_two = [standings(game)[0].entity == team.entity for game in earlier[-2:]]
    if last_two == [won, won]:
        yield f"The {team.entity} have now {'won' if won else 'lost'} their last three games ."
