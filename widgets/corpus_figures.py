"""Figures of many games."""

from __future__ import annotations

from typing import TYPE_CHECKING

from t2tlib.errors import InputError
from t2tlib.inspection.survey import Survey, fusion_over_training
from t2tlib.io.files import PathLike
from t2tlib.widgets.heatmaps import stacked_fusion
from t2tlib.widgets.theme import WRONG, Chart, dimension_colours, themed_figure

if TYPE_CHECKING:
    from t2tlib.runs.run import Run


def fusion_by_type(survey: Survey) -> Chart:
    """The mean fusion weights of each record type, over all games."""
    numbers = survey.fusion()
    with themed_figure(12, 3.6, numbers) as figure:
        axes = figure.subplots()
        stacked_fusion(axes, numbers)
        axes.set_title("Fusion weights by record type")
    return figure


def fusion_by_role(survey: Survey) -> Chart:
    """The same for starters, the bench and teams; in another domain, for each table."""
    numbers = survey.fusion_by_role()
    roles = numbers.groupby("role", sort=False)
    with themed_figure(9, 2.6 * roles.ngroups, numbers) as figure:
        for axes, (role, lines) in zip(
            figure.subplots(roles.ngroups, squeeze=False)[:, 0], roles, strict=True
        ):
            stacked_fusion(axes, lines)
            axes.set_title(f"Fusion weights: {role}", size=10)
    return figure


def training_fusion(run: PathLike | Run) -> Chart:
    """The mean weight of each dimension after each epoch."""
    numbers = fusion_over_training(run)
    with themed_figure(6.5, 3.4, numbers) as figure:
        axes = figure.subplots()
        for dimension, lines in numbers.groupby("dimension", sort=False):
            colour = dimension_colours(numbers["dimension"])[str(dimension)]
            axes.plot(lines["step"], lines["weight"], "o-", color=colour, label=dimension)
        axes.set(xlabel="step", ylabel="mean weight", ylim=(0, 1), title="Fusion weights over training")
        axes.legend(frameon=False)
    return figure


def errors_by_game(survey: Survey, games: int = 25) -> Chart:
    """The `games` with the most wrong facts. The frame holds them all."""
    numbers = survey.to_frame()
    if "errors" not in numbers:
        raise InputError("no checker knows these tables, so there are no errors to draw")
    worst = numbers.sort_values("errors", ascending=False, kind="stable").head(games)
    with themed_figure(8, 0.22 * len(worst) + 1.2, numbers) as figure:
        axes = figure.subplots()
        labels = [f"{game}, {date}" for game, date in zip(worst["game"], worst["date"], strict=True)]
        axes.bar_label(axes.barh(range(len(worst)), worst["errors"], color=WRONG, tick_label=labels), size=8)
        axes.set(xlabel="wrong facts", title="Games with the most wrong facts", ylim=(len(worst) - 0.4, -0.6))
        axes.set_xlim(0, max(worst["errors"].max(), 1) * 1.08)
        axes.locator_params(axis="x", integer=True)
        axes.tick_params(labelsize=8)
    return figure
