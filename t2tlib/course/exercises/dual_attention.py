"""Lesson 5: dual attention (equation 9)."""

import numpy as np
from scipy.special import softmax

from t2tlib.course.exercise import Exercise
from t2tlib.course.exercises import Array


def dual_attention(row_scores: Array, cell_scores: Array) -> Array:
    beta: Array = softmax(row_scores)
    gamma: Array = softmax(cell_scores, axis=1)
    return beta[:, None] * gamma


_DRAW = np.random.default_rng(5)

exercise = Exercise(
    dual_attention,
    cases=[
        (np.array([2.0, 0.0]), np.array([[1.0, 0.0], [0.0, 9.0]])),
        (np.array([0.0, 1.0, -1.0]), np.array([[0.0, 0.0, 0.0], [1.0, 2.0, 3.0], [5.0, 0.0, 5.0]])),
        (_DRAW.normal(size=4).round(1), _DRAW.normal(size=(4, 4)).round(1)),
    ],
    mistakes={
        lambda rows, cells: softmax(cells): "That is flat attention: the rows have no say. Bring in β.",
        lambda rows, cells: softmax(
            cells, 1
        ): "That is γ alone, so every row adds up to 1. Multiply it by β.",
        lambda rows, cells: softmax(rows)[:, None] * softmax(cells): (
            "Your γ is one softmax over the whole table. It must add up to 1 within each row: pass axis=1."
        ),
        lambda rows, cells: softmax(rows)[:, None] * softmax(cells, 0): (
            "Your γ adds up to 1 down each column. It chooses within a row, which is axis 1."
        ),
        lambda rows, cells: softmax(rows) * softmax(cells, 1): (
            "β has landed on the columns. beta[:, None] stands it on end, one weight to a row."
        ),
        lambda rows, cells: softmax(rows[:, None] + cells): (
            "One softmax over added scores lets a loud cell outvote β. Take two, and multiply."
        ),
    },
    hint="Take one softmax over the rows, and one within each row.",
    moral="In the first case a cell scores 9, yet its row gets no more than the 12% that β allows it.",
)
