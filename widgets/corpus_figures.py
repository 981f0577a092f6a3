"""Figures of many games."""

import seaborn as sns

from t2tlib.errors import InputError
from t2tlib.inspection.survey import Survey, fusion_over_training
from t2tlib.io.files import PathLike
from t2tlib.runs.run import Run
from t2tlib.widgets.heatmaps import fusion_bars
from t2tlib.widgets.theme import WRONG, Chart, dimension_colours, themed_figure


def fusion_by_type(survey: Survey) -> Chart:
    """The mean fusion weights of each record type, over all games."""
    return fusion_bars(survey.fusion(), "Fusion weights by record type")


def fusion_by_role(survey: Survey) -> Chart:
    """The same for starters, the bench and teams; in another domain, for each table."""
    return fusion_bars(survey.fusion_by_role(), "Fusion weights by role")


def training_fusion(run: PathLike | Run) -> Chart:
    """The mean weight of each dimension after each epoch."""
    numbers = fusion_over_training(run)
    with themed_figure(6.5, 3.4, numbers) as figure:
        axes, colours = figure.subplots(), dimension_colours(numbers["dimension"])
        sns.lineplot(numbers, x="step", y="weight", hue="dimension", palette=colours, marker="o", ax=axes)
        axes.set(ylabel="mean weight", ylim=(0, 1), title="Fusion weights over training")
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
