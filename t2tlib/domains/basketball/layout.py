"""What an editor adds to a report: a headline, and breaks between paragraphs."""

from collections.abc import Sequence

from t2tlib.data.game import Game, Row
from t2tlib.data.text import sentence_spans
from t2tlib.domains.basketball.schema import TEAMS, has_score, points, standings
from t2tlib.domains.basketball.story import tonight

_VERBS = {
    tonight.ROUT: "rout",
    tonight.CLOSE: "edge",
    tonight.COMEBACK: "rally past",
    tonight.OVERTIME: "outlast",
}
_SHORTEST, _LONGEST = 2, 6  # sentences in a paragraph


def headline(game: Game) -> str:
    """The result and its course, and the night's biggest feat or else the winners' top scorer."""
    if not has_score(game):
        return game.title
    game = tonight.with_story_records(game)
    winner, loser = standings(game)
    score = f"{points(winner)}-{points(loser)}{' in overtime' * (winner['COURSE'] == tonight.OVERTIME)}"
    if winner["RESULT"] == tonight.TIE:
        return f"{winner.entity} and {loser.entity} tie {score}"
    result = f"{winner.entity} {_VERBS.get(winner['COURSE'] or '', 'beat')} {loser.entity} {score}"
    players = [row for row in game.rows[:-2] if points(row) >= 10]
    candidates = list(filter(tonight.is_feat, players)) or [p for p in players if p.feature == winner.feature]
    if not candidates:
        return result
    star = max(candidates, key=tonight.greatness if tonight.is_feat(candidates[0]) else points)
    link = "behind" if star.feature == winner.feature else "despite"
    return f"{result} {link} {star.entity}'s {_deed(star)}"


def _deed(player: Row) -> str:
    if player["FEAT"] == tonight.TRIPLE_DOUBLE:
        return f"{points(player)}-point triple-double"
    big = [
        (player[column], unit)
        for column, unit in (("REB", "rebounds"), ("AST", "assists"))
        if (player.number(column) or 0) >= 15
    ]
    return " and ".join(f"{figure} {unit}" for figure, unit in [(player["PTS"], "points"), *big[:1]])


def paragraphs(tokens: Sequence[str], game: Game) -> list[slice]:
    """A paragraph ends where the text turns to the other side's players, or to the next games."""
    starts, subject, size = [0], None, 0
    for span in sentence_spans(tokens):
        text = f" {' '.join(tokens[span])} "
        sides = [row.feature for row in game.rows[:-2] if f" {row.entity} " in text]
        teams = [row.feature for row in game.table(TEAMS).rows if f" {row.entity} " in text]
        turn = "next" if " will " in text else sides[0] if sides else subject
        if subject and len(teams) == 1 and turn != "next" and not sides:
            turn = teams[0]
        is_turning = turn != subject and (size >= _SHORTEST or turn == "next")
        if size and (is_turning or (size >= _LONGEST and sides)):
            starts.append(span.start)
            size = 0
        subject, size = turn, size + 1
    return [slice(start, end) for start, end in zip(starts, [*starts[1:], len(tokens)], strict=True)]
