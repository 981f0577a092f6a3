"""Figures of a human evaluation and of its reproduction."""

import math
import textwrap
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from t2tlib.studies import Analysis, Comparison
from t2tlib.studies.answers import SIMULATED
from t2tlib.studies.report_tables import MEASURES
from t2tlib.studies.results import Criterion
from t2tlib.widgets.theme import SERIES_COLOURS, themed_figure

_COLUMNS = 3


def scores_figure(analysis: Analysis) -> Figure:
    """Each system's score with its 95% interval, a panel for each criterion."""
    criteria, kept = analysis.all_raters, analysis.after_exclusions
    columns = min(_COLUMNS, len(criteria))
    rows = -(-len(criteria) // columns)
    tallest = max(len(criterion.systems) for criterion in criteria.values())
    with themed_figure(1.2 + 3.2 * columns, 0.5 + rows * (1.2 + 0.35 * tallest)) as figure:
        for number, (name, criterion) in enumerate(criteria.items(), 1):
            axes = figure.add_subplot(rows, columns, number)
            systems = list(criterion.systems)
            _points(axes, criterion, systems, -0.13 if kept else 0, 0, "all raters")
            if kept and name in kept:
                _points(axes, kept[name], systems, 0.13, 1, "after exclusions")
            if criterion.kind == "preference":
                axes.axvline(0, color="0.8", linewidth=1, zorder=0)
            elif criterion.scale:
                low, high = criterion.scale
                axes.set_xlim(low - (high - low) / 30, high + (high - low) / 30)
            _label_rows(axes, systems)
            axes.set_title(_short(name))
            axes.set_xlabel(textwrap.fill(f"{MEASURES[criterion.kind]}, with 95% interval", 38))
        if kept:
            entries = figure.axes[0].get_legend_handles_labels()
            figure.legend(*entries, loc="outside lower center", ncols=2, frameon=False)
        _label_origin(figure, analysis.answers.simulated)
    return figure


def raters_figure(analysis: Analysis) -> Figure | None:
    """Where each rater stands: severity against use of the scale. None if there are no ratings."""
    rated = analysis.answers.frame.query("status == 'ok' and kind == 'scale'")
    raters = rated.groupby("rater")["value"].agg(["mean", "std"]).dropna()
    if len(raters) < 2:
        return None
    excluded = raters.index.isin(list(analysis.excluded))
    with themed_figure(5.2, 3.2) as figure:
        axes = figure.subplots()
        axes.scatter(raters["mean"][~excluded], raters["std"][~excluded], alpha=0.7, label="kept")
        if excluded.any():
            axes.scatter(raters["mean"][excluded], raters["std"][excluded], marker="x", label="excluded")
            axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
        axes.set(xlabel="a rater's mean rating", ylabel="deviation of their ratings")
        axes.set_ylim(bottom=-0.05 * max(1, raters["std"].max()))
        _label_origin(figure, analysis.answers.simulated)
    return figure


def comparison_figure(comparison: Comparison) -> Figure:
    """CV* of every figure, beside its change from the first study."""
    names, figures = list(comparison.figures), list(comparison.figures.values())
    with themed_figure(9, 1.7 + 0.28 * len(names)) as figure:
        left, right = figure.subplots(1, 2, sharey=True)
        known = {row: each.variation.cv_star for row, each in enumerate(figures) if each.variation}
        left.bar_label(left.barh(list(known), list(known.values()), height=0.6), fmt="%.1f", padding=3)
        left.margins(x=0.12)
        left.set_xlabel("CV* (lower reproduces better)")
        for study, marker, colour in zip(comparison.studies[1:], cycle("osD^v"), cycle(SERIES_COLOURS[1:4])):
            changes = [each.changes.get(study.name, math.nan) for each in figures]
            right.scatter(changes, range(len(figures)), marker=marker, color=colour)
        right.axvline(0, color="0.8", linewidth=1, zorder=0)
        right.set_xlabel(f"change in % from {_short(comparison.studies[0].name)}")
        labels = [_short(study.name) for study in comparison.studies[1:]]
        figure.legend(right.collections, labels, loc="outside lower right", ncols=4, frameon=False)
        _label_rows(left, names)
        _label_origin(figure, comparison.simulated)
    return figure


def _points(
    axes: Axes, criterion: Criterion, systems: list[str], shift: float, series: int, label: str
) -> None:
    rows = {systems.index(system) + shift: score for system, score in criterion.systems.items()}
    colour, scores = SERIES_COLOURS[series], list(criterion.scores.values())
    axes.scatter(scores, list(rows), color=colour, marker="oD"[series], label=label)
    for row, score in rows.items():
        if score.ci_low is not None and score.ci_high is not None:
            axes.hlines(row, score.ci_low, score.ci_high, color=colour)


def _label_rows(axes: Axes, names: list[str]) -> None:
    axes.set_yticks(range(len(names)), map(_short, names))
    axes.set_ylim(len(names) - 0.4, -0.6)


def _label_origin(figure: Figure, simulated: bool) -> None:
    if simulated:
        figure.suptitle(SIMULATED, fontsize="medium", color="0.35")


def _short(name: str) -> str:
    return name if len(name) <= 36 else f"{name[:17]}…{name[-18:]}"
