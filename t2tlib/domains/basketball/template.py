"""The template baseline: the result and the top scorers."""

from collections.abc import Sequence

from t2tlib.data.game import Game, Row
from t2tlib.data.text import counted
from t2tlib.domains.basketball.franchises import takes_article
from t2tlib.domains.basketball.schema import HOME_PLAYERS, TEAMS, VISITING_PLAYERS, points, standings

_SCORERS = 6


def template_summary(game: Game) -> list[str]:
    """The tokens of the summary. What the table lacks is left unsaid."""
    home, visitors = game.table(TEAMS).rows
    if home["TEAM-PTS"] is None or visitors["TEAM-PTS"] is None:
        sentences = [
            f"{team_words(home, 'The')} {'hosted' if game.hosted else 'played'} {team_words(visitors)} ."
        ]
    else:
        first, second = standings(game)
        verb = "defeated" if points(first) > points(second) else "tied with"
        sentences = [
            f"{team_words(first, 'The')} {verb} {team_words(second)} {points(first)} - {points(second)} ."
        ]
    sentences += map(_player, _top_scorers(game))
    return " ".join(sentences).split()


def _top_scorers(game: Game) -> list[Row]:
    """The six with the most points, and each team's best if not among them."""

    def ranked(players: Sequence[Row]) -> list[Row]:
        return sorted(filter(points, players), key=lambda player: (-points(player), player.entity))

    sides = [game.table(name).rows for name in (HOME_PLAYERS, VISITING_PLAYERS)]
    best = ranked(sides[0] + sides[1])[:_SCORERS]
    return best + [player for side in sides for player in ranked(side)[:1] if player not in best]


def _pair(row: Row, first: str, second: str) -> str:
    return f"{row[first]} - {row[second]}" if row[first] and row[second] else ""


def team_words(team: Row, article: str = "the") -> str:
    record = _pair(team, "TEAM-WINS", "TEAM-LOSSES")
    city = team["TEAM-CITY"]
    before = article if takes_article(city, team.entity) else ""
    return f"{before} {city or ''} {team.entity} {record and f'( {record} )'}"


def _player(player: Row) -> str:
    kinds = (("FG", "FG"), ("FG3", "3PT"), ("FT", "FT"))
    shots = " , ".join(
        f"{pair} {label}" for kind, label in kinds if (pair := _pair(player, f"{kind}M", f"{kind}A"))
    )
    rebounds = f"to go with {counted(player['REB'] or 0, 'rebound')}" if player["REB"] else ""
    scored = counted(points(player), "point")
    return f"{player.entity} scored {scored} {shots and f'( {shots} )'} {rebounds} ."
