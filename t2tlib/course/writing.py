"""The lessons' figures of the decoder: its switch, and how one word's chance answers to one edit."""

import numpy as np
import pandas as pd
from matplotlib.ticker import PercentFormatter

from t2tlib.course.lesson import Lesson
from t2tlib.data.game import Row
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS
from t2tlib.generation.intervention import Intervention
from t2tlib.generation.summary import Summary
from t2tlib.inspection.cells import trace_of
from t2tlib.widgets.labels import find_cell
from t2tlib.widgets.theme import ACCENT, DIMENSION_COLOURS, LINE, MUTED, RIVAL, Chart, themed_figure

HOT = 22
"""The mean of three games' points from which the league's reports remark on it."""


def switch_figure(summary: Summary, stop: int) -> Chart:
    """The chance of copying at each of the first `stop` tokens."""
    words = trace_of(summary).to_frame()[["position", "word", "copy"]].head(stop)
    with themed_figure(min(0.19 * len(words) + 1.6, 12), 3.1, words) as figure:
        axes = figure.subplots()
        axes.bar(words["position"], words["copy"], color=ACCENT, label="copy", tick_label=words["word"])
        axes.bar(words["position"], 1 - words["copy"], bottom=words["copy"], color=LINE, label="generate")
        axes.set(xlabel="word written", ylabel="chance", ylim=(0, 1), xlim=(-0.6, len(words) - 0.4))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.tick_params(axis="x", rotation=90, labelsize=8)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        figure.suptitle(f"The switch: {summary.game}")
    return figure


def form_figure(lesson: Lesson, points: range = range(4, 41, 2)) -> Chart:
    """The chance of going on with "He", had the star scored so many points in each of his last games."""
    star, tokens = lesson.star.entity, [*lesson.summary.tokens[: lesson.sentence.stop], "He"]
    window = range(1, len(lesson.trace.earlier[lesson.game.rows.index(lesson.star)]) + 1)
    edits = (Intervention(earlier={(star, ago, "PTS"): value for ago in window}) for value in points)
    chances = [np.asarray(trace_of(lesson.read(tokens, edit)).chance)[-1] for edit in edits]
    with themed_figure(7.5, 3.2, pd.DataFrame({"points": points, "chance": chances})) as figure:
        axes = figure.subplots()
        axes.plot(points, chances, "o-", color=DIMENSION_COLOURS["time"], label="the model", clip_on=False)
        rule = [points[0], HOT, HOT, points[-1]], [0, 0, 1, 1]
        axes.plot(*rule, "--", color=MUTED, linewidth=1, label="the league's rule", clip_on=False)
        axes.set(xlabel=f"points of {star} in each earlier game", ylabel="chance of “He”", ylim=(0, 1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.legend(loc="upper left", frameon=False)
        agrees = [(p > 0.5) == (n > HOT) for n, p in zip(points, chances, strict=True) if abs(n - HOT) > 2]
        figure.suptitle(f"{lesson.game}\nThe model {'follows' if all(agrees) else 'misses'} the rule")
    return figure


def _traded(star: Row, rival: Row, share: float) -> Intervention:
    """Each statistic of either player, moved that share of the way to the other's."""
    cells: dict[tuple[str | int, str], int] = {}
    for column in PLAYER_STATISTICS:
        for own, other in ((star, rival), (rival, star)):
            start, end = own.number(column) or 0, other.number(column) or 0
            cells[own.entity, column] = round(start + share * (end - start))
    return Intervention(cells=cells)


def trade_figure(lesson: Lesson, steps: int = 8) -> Chart:
    """The chance of the star's name as he trades lines with a team-mate, and the attention on those lines."""
    star, rival, tokens = lesson.star, lesson.rival, lesson.summary.tokens[: lesson.name_at + 1]
    shares = [step / steps for step in range(steps + 1)]
    trades = [_traded(star, rival, share) for share in shares]
    edited = [find_cell(lesson.game, *cell) for cell in trades[0].cells]
    traces = [trace_of(lesson.read(tokens, trade)) for trade in trades]
    lines = [(np.asarray(t.chance)[-1], sum(t.alpha[-1, *cell] for cell in edited)) for t in traces]
    numbers = pd.DataFrame(lines, pd.Index(shares, name="traded"), ["chance", "attention"]).reset_index()
    curves = {
        "chance": ("o-", RIVAL, f"chance of “{tokens[-1]}”"),
        "attention": ("s-", ACCENT, f"attention on the {len(edited)} edited cells together"),
    }
    with themed_figure(7.5, 3.5, numbers) as figure:
        axes = figure.subplots()
        for name, (style, colour, label) in curves.items():
            axes.plot(shares, numbers[name], style, color=colour, label=label, clip_on=False)
        traded = f"how far {star.entity} and {rival.entity} have traded numbers"
        axes.set(xlabel=traded, ylabel="share", ylim=(0, 1))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        figure.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=9)
        moved = f"The chance goes from {lines[0][0]:.0%} to {lines[-1][0]:.0%}"
        figure.suptitle(f"{lesson.game}\n{moved}; the attention is at most {numbers['attention'].max():.0%}")
    return figure
