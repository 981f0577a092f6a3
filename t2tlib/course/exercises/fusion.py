"""Lesson 4: the fusion gate (equations 6 and 7), with dimensions silenced."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from t2tlib.course.exercise import Exercise
from t2tlib.course.exercises import Array


def fuse(views: Array, scores: Array, mask: NDArray[np.bool_]) -> Array:
    weights: Array = softmax(scores[mask])
    return weights @ views[mask]


_VIEWS = np.array([[1.0, 0.0], [0.0, 1.0], [-0.5, 0.5]])

exercise = Exercise(
    fuse,
    cases=[
        (_VIEWS, np.array(scores), np.array(mask))
        for scores, mask in (
            ([2.0, 1.0, 0.5], [True, True, True]),
            ([2.0, 1.0, 0.5], [False, True, True]),
            ([-1.0, 3.0, -2.0], [True, False, True]),
            ([2.0, 1.0, -4.0], [False, False, True]),
        )
    ],
    mistakes={
        lambda views, scores, mask: views[mask].mean(0): (
            "That is the plain mean, which is the paper's ablation without a gate. Weigh the views by score."
        ),
        lambda views, scores, mask: scores[mask] @ views[mask]: (
            "Scores are not weights yet. Pass them through a softmax."
        ),
        lambda views, scores, mask: softmax(scores) @ views: (
            "That is equation 7. Now leave out the views whose mask is false."
        ),
        lambda views, scores, mask: (softmax(scores) * mask) @ views: (
            "The remaining weights add up to less than 1. Silence a view before the softmax, not after."
        ),
        lambda views, scores, mask: softmax(scores * mask) @ views: (
            "A score of 0 is not silence, since exp(0) is 1. Leave the view out of the softmax."
        ),
    },
    hint="scores[mask] and views[mask] pick out the views that take part.",
    moral="The last view standing gets all the weight, however low its score.",
)
