"""Lesson 9: attention by cell."""

import numpy as np

from t2tlib.course.exercise import Exercise
from t2tlib.course.exercises import Array


def by_cell(attention: Array, cells: list[list[int]]) -> Array:
    sums = np.array([attention[:, tokens].sum(axis=1).mean() for tokens in cells])
    shares: Array = sums / sums.sum()
    return shares


def _shares(sizes: list[float]) -> Array:
    shares: Array = np.array(sizes) / sum(sizes)
    return shares


exercise = Exercise(
    by_cell,
    cases=[
        (np.array([[0.6, 0.1, 0.2, 0.1]]), [[1, 2], [3]]),
        (np.array([[0.1, 0.1, 0.7, 0.05, 0.05], [0.96, 0.0, 0.01, 0.0, 0.03]]), [[1, 2], [3], [4]]),
    ],
    mistakes={
        lambda attention, cells: np.array([attention[:, own].sum(1).mean() for own in cells]): (
            "That is the attention on each cell. Divide by that on all cells: much of it lies on neither."
        ),
        lambda attention, cells: _shares([attention[:, own].mean() for own in cells]): (
            "You average over a cell's tokens, so 24 counts half as much as 7. Add them up."
        ),
        lambda attention, cells: np.mean([by_cell(head[None], cells) for head in attention], 0): (
            "You divide within each head, so one that hardly looks at the table counts in full. Divide last."
        ),
    },
    hint="attention[:, tokens] holds every head's weights on the tokens of one cell.",
    moral="In the second case one head rests on the first token, as idle heads do, and so has little say.",
)
