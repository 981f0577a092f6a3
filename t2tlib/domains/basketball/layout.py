"""What an editor adds to a report: a headline, and breaks between paragraphs."""

import re
from collections.abc import Sequence

from t2tlib.data.game import Game, Row
from t2tlib.data.text import SPELLED, sentence_spans
from t2tlib.domains.basketball.schema import has_score, points
from t2tlib.domains.basketball.story import tonight
from t2tlib.domains.basketball.story.matters import stakes
from t2tlib.domains.basketball.story.topics import Topics

_VERBS = {
    tonight.ROUT: "rout",
    tonight.CLOSE: "edge",
    tonight.COMEBACK: "rally past",
    tonight.OVERTIME: "outlast",
}
_STAKES = {
    "series_won": "to win series {wins}-{losses}",
    "series_lead": "to take {wins}-{losses} series lead",
    "series_ahead": "to make it {wins}-{losses} in series",
    "series_level": "to even series at {wins}-{losses}",
    "series_behind": "to cut series deficit to {losses}-{wins}",
    "first_win": "for first win of season",
    "first_loss": "to end {theirs} unbeaten start",
    "skid_over": "to snap {skid}-game losing streak",
    "run_over": "to end {theirs} {run}-game winning streak",
}
_DEEDS = {"REB": (10, "rebounds"), "AST": (10, "assists"), "STL": (5, "steals"), "BLK": (5, "blocks")}
_TEAM_DEEDS = {  # from which a team's figure is bigger news than an ordinary top scorer
    "STREAK": (5, "to make it {} straight wins"),
    "TEAM-FG3M": (16, "with {} three-pointers"),
    "TEAM-FG_PCT": (55, "on {} percent shooting"),
    "DOUBLE_FIGURES": (7, "with {} players in double figures"),
}
_BIG_SCORE = 30  # points
_OF_A_RUN = re.compile(r" (streak|straight|in a row|of their last) ")
_LONGEST = 9  # sentences in a paragraph


def headline(game: Game) -> str:
    """The result, and what a report leads with. Series and streaks need the game with its story records."""
    if not has_score(game):
        return game.title
    topics = Topics(tonight.with_story_records(game))
    winner, loser = (topics.rows[team] for team in topics.teams)
    score = f"{points(winner)}-{points(loser)}{' in overtime' * (winner['COURSE'] == tonight.OVERTIME)}"
    if winner["RESULT"] == tonight.TIE:
        return f"{winner.entity} and {loser.entity} tie {score}"
    verb = _VERBS.get(winner["COURSE"] or "", "beat")
    return f"{winner.entity} {verb} {loser.entity} {score} {_story(topics, winner, loser)}".strip()


def _story(topics: Topics, winner: Row, loser: Row) -> str:
    parts = []
    if meant := stakes(winner, loser):
        skid, run = (_spelled(team["ENDED_STREAK"]) for team in (winner, loser))
        wins, losses, theirs = winner["SERIES_WINS"], loser["SERIES_WINS"], _possessive(loser.entity)
        parts.append(_STAKES[meant].format(wins=wins, losses=losses, skid=skid, run=run, theirs=theirs))
    if topics.standout is not None:
        star = topics.rows[topics.standout]
        link = "behind" if star.feature == winner.feature else "despite"
        parts.append(f"{link} {star.entity}'s {_deed(star)}{' for new team' * bool(star['NEWCOMER'])}")
    if parts:
        return " ".join(parts)
    leaders = [topics.rows[row] for row in topics.leaders if topics.sides[row] == winner.feature]
    best = max(map(points, leaders), default=0)
    for column, (least, words) in _TEAM_DEEDS.items():
        if (winner.number(column) or 0) >= least and (best < _BIG_SCORE or column == "STREAK"):
            return words.format(_spelled(winner[column]))
    if best < 10 or len(leaders) > 2:
        return ""
    if len(leaders) == 2:
        return f"behind {best} points each from {leaders[0].entity} and {leaders[1].entity}"
    return f"behind {leaders[0].entity}'s {_deed(leaders[0])}"


def _deed(player: Row) -> str:
    if player["FEAT"] == tonight.TRIPLE_DOUBLE:
        return f"{points(player)}-point triple-double" if points(player) >= 20 else "triple-double"
    shares = {column: (player.number(column) or 0) / least for column, (least, _) in _DEEDS.items()}
    column = max(shares, key=lambda one: (one in ("STL", "BLK") and shares[one] > 1, shares[one]))
    deeds = [f"{_spelled(player[column])} {_DEEDS[column][1]}"] * (shares[column] >= 1)
    return " and ".join([f"{points(player)} points"] * (points(player) >= 10) + deeds)


def _possessive(team: str) -> str:
    return team if team.endswith("'s") else f"{team}'" if team.endswith("s") else f"{team}'s"


def _spelled(figure: str | None) -> str | None:
    return SPELLED[figure] if figure and len(figure) == 1 and figure in SPELLED else figure


def paragraphs(tokens: Sequence[str], game: Game) -> list[slice]:
    """The lead, the game as a whole, one for each stretch about one side, and the next games."""
    starts, subject, star, size = [0], "lead", None, 0
    for number, span in enumerate(sentence_spans(tokens)):
        text = f" {' '.join(tokens[span])} "
        player, team = (_first_named(rows, text) for rows in (game.rows[:-2], game.rows[-2:]))
        star = player if number == 1 else star
        if " will " in text:
            turn = "next"
        elif player:
            turn = "lead" if subject == "lead" and (player is star or not number) else player.feature
        elif subject == "lead":
            is_of_the_star = star and f" {star['SURNAME']} " in text
            turn = "lead" if not number or is_of_the_star or _OF_A_RUN.search(text) else "game"
        else:
            turn = team.feature if team and subject not in ("game", "next") else subject
        if size and (turn != subject or (size >= _LONGEST and player)):
            starts.append(span.start)
            size = 0
        subject, size = turn, size + 1
    return [slice(start, end) for start, end in zip(starts, [*starts[1:], len(tokens)], strict=True)]


def _first_named(rows: Sequence[Row], text: str) -> Row | None:
    """A team is also named by its city."""
    cities = [(row["TEAM-CITY"], row) for row in rows if "TEAM-CITY" in row.columns]
    names = [(row.entity, row) for row in rows] + cities
    found = [(text.index(f" {name} "), row) for name, row in names if name and f" {name} " in text]
    return min(found, key=lambda pair: pair[0])[1] if found else None
