"""The simulated league's summaries. Every statement is true of the game or of the three before it."""

import random
from collections.abc import Iterator, Sequence

from t2tlib.data.game import Game, Row
from t2tlib.data.text import SPELLED, counted
from t2tlib.domains.basketball.schema import HOME, TEAMS, WEEKDAYS, points, standings

_HOT = 22  # points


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
    for team, players, played in zip(game.table(TEAMS).rows, game.tables, earlier, strict=False):
        sentences += _about_players(team, players.rows, played, rng)
        sentences += _about_streak(team, team is winner, played)
    return " ".join(sentences)


def _team(team: Row) -> str:
    return f"{team['TEAM-CITY']} {team.entity} ( {team['TEAM-WINS']} - {team['TEAM-LOSSES']} )"


def _count(player: Row, column: str, noun: str) -> str:
    number = player.number(column) or 0
    return counted(SPELLED[str(number)] if number < 10 else number, noun)


def _about_players(
    team: Row, players: Sequence[Row], earlier: Sequence[Game], rng: random.Random
) -> Iterator[str]:
    best = max((player for player in players if player["START_POSITION"]), key=points)
    reserve = max((player for player in players if not player["START_POSITION"]), key=points)
    shooting = f" ( {best['FGM']} - {best['FGA']} FG )" if rng.random() < 0.5 else ""
    line = f"{best['PTS']} points{shooting} and {_count(best, 'REB', 'rebound')}"
    if team.feature == HOME:
        yield f"{best.entity} had {line} for the {team.entity} ."
    else:
        yield f"For the visiting {team.entity} , {best.entity} finished with {line} ."
    recent = [points(row) for game in earlier[-3:] for row in game.rows if row.entity == best.entity]
    if len(recent) == 3 and sum(recent) >= 3 * _HOT:
        yield f"He had averaged at least {_HOT} points in his previous three games ."
    line = f"{reserve['PTS']} points and {_count(reserve, 'AST', 'assist')}"
    if team.feature == HOME:
        yield f"{reserve.entity} added {line} off the bench ."
    else:
        yield f"Their reserve {reserve.entity} chipped in {line} ."


def _about_streak(team: Row, won: bool, earlier: Sequence[Game]) -> Iterator[str]:
    last_two = [standings(game)[0].entity == team.entity for game in earlier[-2:]]
    if last_two == [won, won]:
        yield f"The {team.entity} have now {'won' if won else 'lost'} their last three games ."
