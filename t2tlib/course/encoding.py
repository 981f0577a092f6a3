"""The lessons' figures of the encoder: a record, its timeline, and how far a change of it reaches."""

import dataclasses
import datetime

import numpy as np
import pandas as pd
import seaborn as sns
import torch
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

from t2tlib.course.lesson import Lesson
from t2tlib.data.batches import Records
from t2tlib.data.timeline import Timelines
from t2tlib.generation.intervention import Intervention
from t2tlib.model.encoder import Encoder
from t2tlib.model.network import make_network
from t2tlib.widgets.labels import find_cell, heading
from t2tlib.widgets.theme import ACCENT, ATTENTION_COLOURS, DIMENSION_COLOURS, MUTED, Chart, themed_figure

_AROUND = 14  # games on each side of the lesson's own


@torch.no_grad()
def record_figure(lesson: Lesson, player: str, column: str, values: range = range(41)) -> Chart:
    """The vector of one record, for each value that its cell might hold."""
    i, j = find_cell(lesson.game, player, column)
    records = Records(**{name: ids[[0] * len(values)] for name, ids in vars(lesson.records()).items()})
    ids = records.values.clone()
    ids[:, i, j, 0] = torch.tensor([lesson.model.vocabulary.value_id(str(value)) for value in values])
    cells, _ = lesson.model.network.encoder.records(dataclasses.replace(records, values=ids))
    vectors = pd.DataFrame(cells[:, i, j].numpy(), pd.Index(values, name="value")).rename_axis(columns="unit")
    with themed_figure(8.5, 4, vectors) as figure:
        axes = figure.subplots()
        bar = {"label": "activation", "pad": 0.01}
        sns.heatmap(vectors, vmin=0, cmap=ATTENTION_COLOURS, cbar_kws=bar, yticklabels=5, ax=axes)
        axes.invert_yaxis()
        axes.tick_params(rotation=0)
        axes.set(xlabel="unit of the vector", ylabel=f"value of {column}")
        figure.suptitle(f"The record of {player}, {column}: {lesson.game}")
    return figure


def timeline_figure(lesson: Lesson, player: str, column: str, window: int) -> Chart:
    """One timeline around the lesson's game, and the part of it that a history window holds."""
    today, timelines = lesson.game.date, Timelines(lesson.history)
    read = {date for date, _ in timelines.before(player, today, window)}
    whole = timelines.before(player, datetime.date.max, len(lesson.history))[::-1]
    at = [date for date, _ in whole].index(today)

    def part(date: datetime.date) -> str:
        if date < today:
            return "in the window" if date in read else "too old"
        return "this game" if date == today else "not yet played"

    lines = [(d, row.number(column), part(d)) for d, row in whole[max(at - _AROUND, 0) : at + _AROUND // 2]]
    numbers = pd.DataFrame(lines, columns=["date", column, "part"])
    looks = {  # edge, fill
        "too old": (MUTED, MUTED),
        "in the window": (DIMENSION_COLOURS["time"],) * 2,
        "this game": (ACCENT, ACCENT),
        "not yet played": (MUTED, "white"),
    }
    with themed_figure(8.5, 3, numbers) as figure:
        axes = figure.subplots()
        for name, games in numbers.groupby("part", sort=False):
            edge, fill = looks[str(name)]
            axes.vlines(games["date"], 0, games[column], color=edge, linewidth=1)
            axes.plot(games["date"], games[column], "o", color=edge, mfc=fill, label=name, clip_on=False)
        axes.xaxis.set_major_formatter(ConciseDateFormatter(AutoDateLocator(), show_offset=False))
        axes.locator_params(axis="y", integer=True)
        axes.set(xlabel="date", ylabel=column, ylim=(0, None))
        figure.legend(loc="outside lower center", ncols=len(looks), frameon=False)
        figure.suptitle(f"The timeline of {player}, {column}: {lesson.game}")
    return figure


@torch.no_grad()
def _views(encoder: Encoder, records: Records) -> dict[str, np.ndarray]:
    cells, earlier = encoder.records(records)
    return {name: part(cells, earlier, records)[0][0].numpy() for name, part in encoder.dimensions.items()}


def reach_figure(lesson: Lesson, intervention: Intervention, trained: bool = True) -> Chart:
    """How far an edit moves each dimension's vector of each cell, in the table of the star's team."""
    model = lesson.model
    with torch.random.fork_rng([]):
        torch.manual_seed(model.config.seed)
        network = model.network if trained else make_network(model.config, model.vocabulary)
    before, after = (_views(network.encoder, lesson.records(edits)) for edits in (None, intervention))
    table = next(table for table in lesson.game.tables if lesson.star in table.rows)
    rows = [lesson.game.rows.index(row) for row in table.rows]
    names, width = ([row.entity for row in table.rows], list(map(heading, table.columns))), len(table.columns)
    moved = {
        view: pd.DataFrame(np.linalg.norm((after[view] - before[view])[rows, :width], axis=-1), *names)
        for view in before
    }
    numbers = pd.concat(moved, names=["dimension", "row"])
    with themed_figure(11, 3.2, numbers) as figure:
        panels = figure.subplots(1, len(moved), sharey=True)
        for axes, (name, distances) in zip(panels, moved.items(), strict=True):
            # From a clear tint up, so that the smallest move stands out from none.
            shades = sns.blend_palette(sns.light_palette(DIMENSION_COLOURS[name], 5)[1:], as_cmap=True)
            sns.heatmap(
                distances, mask=distances == 0, vmin=0, vmax=numbers.to_numpy().max() or 1, xticklabels=True,
                cmap=shades, linewidths=0.4, ax=axes,
                cbar_kws={"label": f"how far the {name} view moved", "location": "top", "aspect": 30},
            )  # fmt: skip
            axes.set_facecolor("#f5f6f8")
            axes.tick_params(labelsize=7, length=0)
        stage, edits = "After" if trained else "Before", "; ".join(intervention.describe())
        figure.suptitle(f"{stage} training. {edits} (simulated). Grey cells did not move")
    return figure
