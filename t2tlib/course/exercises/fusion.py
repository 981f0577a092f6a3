"""Lesson 4: the fusion gate (equations 6 and 7), with dimensions silenced."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from t2tlib.course.exercise import Exercise
from t2tlib.course.exercises import Array


def fuse(views: Array, scores: Array, heard: NDArray[np.bool_]) -> Array:
    weights: Array = softmax(scores[heard])
    return weights @ views[heard]


_VIEWS = np.array([[1.0, 0.0], [0.0, 1.0], [-0.5, 0.5]])

exercise = Exercise(
    fuse,
    cases=[
        (_VIEWS, np.array(scores), np.array(heard))
        for scores, heard in (
            ([2.0, 1.0, 0.5], [True, True, True]),
            ([2.0, 1.0, 0.5], [False, True, True]),
            ([-1.0, 3.0, -2.0], [True, False, True]),
            ([2.0, 1.0, -4.0], [False, False, True]),
        )
    ],
    mistakes={
        lambda views, scores, heard: views[heard].mean(0): (
            "That is the plain mean, which is the paper's ablation without a gate. Weigh the views by score."
        ),
        lambda views, scores, heard: scores[heard] @ views[heard]: (
            "Scores are not weights yet. Pass them through a softmax."
        ),
        lambda views, scores, heard: softmax(scores) @ views: (
            "That is equation 7. Now leave out the views that are not heard."
        ),
        lambda views, scores, heard: (softmax(scores) * heard) @ views: (
            "The remaining weights add up to less than 1. Silence a view before the softmax, not after."
        ),
        lambda views, scores, heard: softmax(scores * heard) @ views: (
            "A score of 0 is not silence, since exp(0) is 1. Leave the view out of the softmax."
        ),
    },
    hint="scores[heard] and views[heard] pick out the views that take part.",
    moral="The last view standing gets all the weight, however low its score.",
)
