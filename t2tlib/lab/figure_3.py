"""The example of Figures 1 and 3 in Gong et al. 2019, and a stand-in for it."""

from collections.abc import Mapping, Sequence

import pandas as pd

from t2tlib.data.game import Game, Row
from t2tlib.data.text import detokenise, sentence_spans
from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball.schema import points
from t2tlib.generation.intervention import Intervention
from t2tlib.generation.loading import load_model
from t2tlib.generation.summary import Summary

_PLAYER, _TITLE = "Al Jefferson", "Hornets at Wizards"
_TRIED = 4  # games
_LINE = ("PTS", "REB", "AST", "MIN")


def the_example(games: Sequence[Game], history: Sequence[Game] = ()) -> tuple[Game, Row]:
    """The paper's game and its player if they are among `games`. Else the best scorer of the first few games
    whose past `plus` tells, or of those whom it names."""
    for game in games:
        for row in game.rows if game.title == _TITLE else ():
            if row.entity == _PLAYER and (row["PTS"], row["REB"]) == ("18", "12"):
                return game, row
    told = [
        ((found.earlier, points(row)), summary.game, row)
        for summary in load_model("plus").describe_all(games[:_TRIED], history)
        for found in (summary.check.findings if summary.check else ())
        for row in summary.game.rows
        if "PTS" in row.columns and found.about.startswith(row.entity)
    ]
    return max(told, key=lambda case: case[0])[1:]


def last_games(game: Game, player: Row, history: Sequence[Game]) -> pd.DataFrame:
    """The player's line tonight and in his three games before."""
    lines = [(game.date, player), *Timelines(history).before(player, game.date, 3)]
    return pd.DataFrame({date: {c: row[c] for c in _LINE} for date, row in lines}).T.rename_axis(
        player.entity
    )


def with_past_points(summary: Summary, player: Row, scored: int, rebounds: int | None = None) -> Summary:
    """Written again, as if the player had scored this much in each game of the history window."""
    assert summary.trace is not None
    agos = range(1, len(summary.trace.earlier[summary.game.rows.index(player)]) + 1)
    line = {"PTS": scored} | ({} if rebounds is None else {"REB": rebounds})
    edits = {(player.entity, ago, column): value for ago in agos for column, value in line.items()}
    return summary.what_if(Intervention(earlier=dict(edits.items())))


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
