"""Figures of many games, each as wide as a paper's column. Most take one survey, or several by name."""

from collections.abc import Callable, Mapping

import pandas as pd
import seaborn as sns
from matplotlib.colors import PowerNorm

from t2tlib.data.text import counted
from t2tlib.errors import InputError
from t2tlib.inspection.survey import Survey, fusion_over_training
from t2tlib.io.files import PathLike
from t2tlib.runs.run import Run
from t2tlib.widgets.heatmaps import heatmap
from t2tlib.widgets.interval_figure import footnote, interval_figure, merged
from t2tlib.widgets.labels import type_label
from t2tlib.widgets.theme import WRONG, Chart, column_figure, dimension_colours

Surveys = Survey | Mapping[str, Survey]

_BARS = "Bars are 95% intervals."
_NOTICED = 0.04  # a record type that nowhere gets this share is folded away
_TICKS = (0, 1, 5, 10, 25, 50, 100)  # of a scale by square roots, on which small shares show
_DATED = {
    "time encoder": "The time encoder",
    "copied number": "δ, for a number from tonight",
    "earlier number": "δ, for an earlier number",
}


def fusion_by_type(surveys: Surveys) -> Chart:
    """The mean fusion weights of each record type."""
    numbers, note = _gathered(surveys, Survey.fusion)
    return _fusion_figure(numbers, numbers.get("model", ""), note)


def fusion_by_role(survey: Survey) -> Chart:
    """The same for one model's starters, bench and teams; in another domain, for each table."""
    numbers = survey.fusion_by_role()
    return _fusion_figure(numbers, numbers["role"], f"Model: {survey.model.name}. {_games(survey)}")


def _fusion_figure(numbers: pd.DataFrame, series: pd.Series | str, note: str) -> Chart:
    means = numbers.assign(series=series, block="", line=numbers["column"].map(type_label), unit="cells")
    means = means.assign(panel=means["dimension"], count=means["cells"])
    colours = dimension_colours(numbers["dimension"])
    return interval_figure(means, numbers, f"Mean fusion weight (%). {note} {_BARS}", colours)


def attention_by_kind(surveys: Surveys) -> Chart:
    """How sharply each kind of word picks one row, and one cell in that row."""
    numbers, note = _gathered(surveys, Survey.attention_by_kind, of_words=True)
    panels = numbers["attention"].map({"beta": "top row's β (%)", "gamma": "its top γ (%)"})
    return _attention_figure(numbers, note, line=numbers["kind"], panel=panels, unit="words")


def attention_by_rank(surveys: Surveys, column: str | None = None) -> Chart:
    """The β of one row, by its rank in `column` among the rows of its table."""
    numbers, note = _gathered(surveys, lambda survey: survey.attention_by_rank(column), of_words=True)
    panels, title = numbers["words"].map("β (%) of\n{} words".format), f"One row, by {_rank(surveys, column)}"
    return _attention_figure(numbers, note, line=numbers["rank"], panel=panels, block=title, unit="rows")


def attention_by_date(surveys: Surveys) -> Chart:
    """How the time encoder weighs a row's earlier games, and how δ weighs the dates of a copied number."""
    numbers, note = _gathered(surveys, Survey.attention_by_date)
    return _attention_figure(
        numbers,
        note,
        line=numbers["games_ago"].map(lambda ago: f"{counted(ago, 'game')} ago" if ago else "tonight"),
        panel="attention (%)",
        block=numbers["attention"].map(_DATED),
        unit=numbers["attention"].map(lambda name: "rows" if name == "time encoder" else "words"),
    )


def _attention_figure(numbers: pd.DataFrame, note: str, **layout: pd.Series | str) -> Chart:
    means = numbers.assign(series=numbers.get("model", ""), **{"block": ""} | layout)
    if "count" not in means:
        means["count"] = means[str(layout["unit"])]
    return interval_figure(means, numbers, f"{note} {_BARS}")


def attention_by_type(surveys: Surveys, by: str = "kind", column: str | None = None) -> Chart:
    """To which record types gamma goes: `by` "kind" of word, or by a row's "rank" in `column`."""
    numbers, note = _gathered(surveys, lambda survey: survey.attention_by_type(by, column), of_words=True)
    models = dict(list(numbers.groupby("model", sort=False))) if "model" in numbers else {"": numbers}
    types, groups = (merged([list(own[key].unique()) for own in models.values()]) for key in ("column", by))
    noticed = set(numbers.loc[numbers["weight"] >= _NOTICED, "column"])
    kept, rest = [name for name in types if name in noticed], [name for name in types if name not in noticed]
    with column_figure(0.11 * len(kept) + (1.95 if by == "kind" else 1.6), numbers) as figure:
        panels = figure.subplots(1, len(models), sharey=True, squeeze=False)[0]
        for axes, (name, own) in zip(panels, models.items(), strict=True):
            shares = 100 * own.pivot(index="column", columns=by, values="weight").reindex(types, axis=0)
            shown = shares.loc[kept].rename(type_label)
            if rest:
                shown.loc[counted(len(rest), "other")] = shares.loc[rest].sum(min_count=1)
            shown = shown.reindex(columns=groups).rename_axis(index=None, columns=None)
            heatmap(axes, shown, size=6, norm=PowerNorm(0.5, 0, 100), vmin=None, vmax=None)
            axes.set(title=name, xlabel=_rank(surveys, column) if by == "rank" else "")
        label = "γ, weighted by β (%)"
        figure.colorbar(
            axes.collections[0], ax=panels, location="top", label=label, aspect=35, pad=0.02, ticks=_TICKS
        )
        footnote(figure, note)
    return figure


def _named(surveys: Surveys) -> dict[str, Survey]:
    named = dict(surveys) if isinstance(surveys, Mapping) else {surveys.model.name: surveys}
    if not named:
        raise InputError("there are no surveys to draw")
    first, *others = ([game.key for game in survey.games] for survey in named.values())
    if any(games != first for games in others):
        raise InputError(f"{' and '.join(named)}: models side by side must be surveyed on the same games")
    return named


def _games(survey: Survey) -> str:
    return f"{counted(len(survey.games), 'simulated game' if survey.games[0].simulated else 'game')}."


def _rank(surveys: Surveys, column: str | None) -> str:
    return f"rank in {type_label(next(iter(_named(surveys).values())).ranking_column(column))}"


def _gathered(
    surveys: Surveys, table: Callable[[Survey], pd.DataFrame], of_words: bool = False
) -> tuple[pd.DataFrame, str]:
    """The table of each model that has one, and a note of the games and of all that is left out."""
    named, tables, causes = _named(surveys), {}, {}
    for name, survey in named.items():
        try:
            tables[name] = table(survey)
        except InputError as error:
            causes[name] = str(error)
    if not tables:
        raise InputError("; ".join(dict.fromkeys(causes.values())))
    notes = [_games(survey), *(f"Without {name}: {cause}." for name, cause in causes.items())]
    for name in tables if of_words else ():
        if share := named[name].to_frame("words")["guided"].mean():
            notes.append(f"Rules decided {100 * share:.0f}% of {name}'s words, which are left out.")
    if len(tables) == 1:
        notes.insert(0, f"Model: {next(iter(tables))}.")
    numbers = pd.concat(tables, names=["model"]).reset_index("model").reset_index(drop=True)
    return numbers if isinstance(surveys, Mapping) else numbers.drop(columns="model"), " ".join(notes)


def training_fusion(run: PathLike | Run) -> Chart:
    """The mean weight of each dimension after each epoch."""
    numbers = fusion_over_training(run)
    with column_figure(2, numbers) as figure:
        axes, colours = figure.subplots(), dimension_colours(numbers["dimension"])
        sns.lineplot(numbers, x="step", y="weight", hue="dimension", palette=colours, marker=".", ax=axes)
        axes.set(xlabel="training step", ylabel="mean fusion weight", ylim=(0, 1))
        axes.legend(frameon=False, ncols=3)
    return figure


def errors_by_game(survey: Survey, games: int = 25) -> Chart:
    """The `games` with the most wrong facts. The frame holds them all."""
    numbers = survey.to_frame()
    if "errors" not in numbers:
        raise InputError("no checker knows these tables, so there are no errors to draw")
    worst = numbers.sort_values("errors", ascending=False, kind="stable").head(games)
    with column_figure(0.13 * len(worst) + 0.7, numbers) as figure:
        axes, labels = figure.subplots(), [survey.games[index].label for index in worst["index"]]
        axes.bar_label(axes.barh(range(len(worst)), worst["errors"], color=WRONG, tick_label=labels), size=6)
        axes.set(xlabel="wrong facts", ylim=(len(worst) - 0.4, -0.6))
        axes.set_xlim(0, max(worst["errors"].max(), 1) * 1.2)
        axes.locator_params(axis="x", integer=True, nbins=3)
        axes.tick_params(labelsize=6)
        footnote(figure, f"The {len(worst)} with the most, of {_games(survey)}")
    return figure
