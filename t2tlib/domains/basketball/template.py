"""The template baseline: the result, the six top scorers, and a closing sentence."""

from t2tlib.data.game import Game, Row
from t2tlib.data.text import counted
from t2tlib.domains.basketball.schema import HOME_PLAYERS, TEAMS, VISITING_PLAYERS, points, standings

_SCORERS = 6


def template_summary(game: Game) -> list[str]:
    """The tokens of the summary. What the table lacks is left unsaid."""
    home, visitors = game.table(TEAMS).rows
    if home["TEAM-PTS"] is None or visitors["TEAM-PTS"] is None:
        first, second = home, visitors
        sentences = [f"The {_team(home)} hosted the {_team(visitors)} ."]
    else:
        first, second = standings(game)
        verb = "defeated" if points(first) > points(second) else "tied with"
        sentences = [f"The {_team(first)} {verb} the {_team(second)} {points(first)} - {points(second)} ."]
    players = game.table(HOME_PLAYERS).rows + game.table(VISITING_PLAYERS).rows
    ranked = sorted((p for p in players if p["PTS"] is not None), key=lambda p: (-points(p), p.entity))
    sentences += map(_player, ranked[:_SCORERS])
    # The published template closes by naming next opponents, which no box score holds.
    sentences.append(f"The {first.entity} and the {second.entity} will now look ahead to their next games .")
    return " ".join(sentences).split()


def _pair(row: Row, first: str, second: str) -> str:
    return f"{row[first]} - {row[second]}" if row[first] and row[second] else ""


def _team(team: Row) -> str:
    record = _pair(team, "TEAM-WINS", "TEAM-LOSSES")
    return f"{team['TEAM-CITY'] or ''} {team.entity} {record and f'( {record} )'}"


def _player(player: Row) -> str:
    kinds = (("FG", "FG"), ("FG3", "3PT"), ("FT", "FT"))
    shots = " , ".join(
        f"{pair} {label}" for kind, label in kinds if (pair := _pair(player, f"{kind}M", f"{kind}A"))
    )
    rebounds = f"to go with {counted(player['REB'] or 0, 'rebound')}" if player["REB"] else ""
    return (
        f"{player.entity} scored {counted(points(player), 'point')} {shots and f'( {shots} )'} {rebounds} ."
    )
