"""Lesson 3: the contexts of a row's records (equation 2)."""

import numpy as np
from scipy.special import softmax

from t2tlib.course.exercise import Exercise
from t2tlib.course.exercises import Array


def row_contexts(records: Array, W: Array) -> Array:
    scores = records @ W @ records.T
    np.fill_diagonal(scores, -np.inf)  # the softmax turns this into a weight of exactly 0
    weights: Array = softmax(scores, axis=1)
    return weights @ records


def _others(records: Array) -> Array:
    return 1 - np.eye(len(records))


_DRAW = np.random.default_rng(3)

exercise = Exercise(
    row_contexts,
    cases=[
        (np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]), np.array([[1.0, 2.0], [0.0, 0.5]])),
        (np.array([[1.0, 0.0], [0.5, 2.0]]), np.eye(2)),
        (_DRAW.random((5, 3)).round(1), _DRAW.normal(size=(3, 3)).round(1)),
    ],
    mistakes={
        lambda r, W: (
            softmax(r @ W @ r.T, 1) @ r
        ): "Each record attends to itself. Equation 2 sums over the others.",
        lambda r, W: softmax(r @ W @ r.T * _others(r), 1) @ r: (
            "A score of 0 still gets weight, since exp(0) is 1. Give a record's own score minus infinity."
        ),
        lambda r, W: (softmax(r @ W @ r.T, 1) * _others(r)) @ r: (
            "You remove a record's own weight after the softmax, so the rest no longer adds up to 1."
        ),
        lambda r, W: softmax(np.where(_others(r), r @ W @ r.T, -np.inf), 0) @ r: (
            "The softmax runs along the wrong axis. The weights that one record gives must add up to 1."
        ),
        lambda r, W: softmax(np.where(_others(r), r @ W @ r.T, -np.inf)) @ r: (
            "One softmax covers the whole matrix. Each record needs its own: pass axis=1."
        ),
        lambda r, W: row_contexts(r, W.T): "W is transposed. The record that attends stands on its left.",
        lambda r, W: row_contexts(r, np.eye(len(W))): "The score leaves out W.",
    },
    hint="records @ W @ records.T holds the score of every pair.",
    moral="Hand the same function a column's records, and it is equation 3.",
)
