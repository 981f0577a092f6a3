"""The example of Figures 1 and 3 in Gong et al. 2019, and a stand-in for it."""

from collections.abc import Mapping, Sequence

import pandas as pd

from t2tlib.data.game import Game, Row
from t2tlib.data.text import detokenise, sentence_spans
from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball.schema import TEAMS, points
from t2tlib.generation.intervention import Intervention
from t2tlib.generation.summary import Summary

_PLAYER, _TITLE = "Al Jefferson", "Hornets at Wizards"
_LINE = ("PTS", "REB", "AST", "MIN")


def the_example(games: Sequence[Game]) -> tuple[Game, Row]:
    """The paper's game and its player if they are among `games`; else the first double-double, or else the
    top scorer of the first game."""
    players = [(g, row) for g in games for table in g.tables if table.name != TEAMS for row in table.rows]

    def likeness(pair: tuple[Game, Row]) -> tuple[bool, bool, int]:
        game, row = pair
        is_double = min(points(row), row.number("REB") or 0) >= 10
        is_theirs = (game.title, row.entity, row["PTS"], row["REB"]) == (_TITLE, _PLAYER, "18", "12")
        return is_theirs, is_double, 0 if is_double or game is not games[0] else points(row)

    return max(players, key=likeness)


def last_games(game: Game, player: Row, history: Sequence[Game]) -> pd.DataFrame:
    """The player's line tonight and in his three games before."""
    lines = [(game.date, player), *Timelines(history).before(player, game.date, 3)]
    return pd.DataFrame({date: {c: row[c] for c in _LINE} for date, row in lines}).T.rename_axis(
        player.entity
    )


def with_past_points(summary: Summary, player: Row, scored: int) -> Summary:
    """Written again, as if the player had scored this much in each game of the history window."""
    assert summary.trace is not None
    window = summary.trace.earlier[summary.game.rows.index(player)]
    agos = range(1, len(window) + 1)
    return summary.what_if(Intervention(earlier={(player.entity, ago, "PTS"): scored for ago in agos}))


def passages(summaries: Mapping[str, Summary], player: Row) -> pd.DataFrame:
    """For each text: what it says of the player, and its claims about anyone's earlier games."""
    lines = {}
    for name, summary in summaries.items():
        findings = summary.check.findings if summary.check else ()
        own = {found.start for found in findings if found.about.startswith(player.entity)}
        spans = (s for s in sentence_spans(summary.tokens) if not own.isdisjoint(range(s.start, s.stop)))
        past = [found.verdict for found in findings if found.earlier]
        said = " ".join(detokenise(summary.tokens[span]) for span in spans) or "(nothing)"
        lines[name] = said, past.count("supported"), past.count("contradicted")
    return pd.DataFrame(lines, [f"on {player.entity}", "true of the past", "false of the past"]).T
