"""Lesson 8: integrated gradients."""

from collections.abc import Callable

import numpy as np

from t2tlib.course.exercise import Exercise
from t2tlib.course.exercises import Array

Gradient = Callable[[Array], Array]


def integrated_gradients(gradient: Gradient, x: Array, steps: int) -> Array:
    midpoints = (np.arange(steps) + 0.5) / steps
    mean: Array = np.mean([gradient(share * x) for share in midpoints], axis=0)
    return x * mean


def _gradient_of(formula: str, gradient: Gradient) -> Gradient:
    gradient.__doc__ = f"that of {formula}"
    return gradient


def _along(gradient: Gradient, x: Array, shares: Array) -> Array:
    mean: Array = np.mean([gradient(share * x) for share in shares], axis=0)
    return x * mean


_OFF_CENTRE = "Nearly: you sample at the ends of the steps. Take their midpoints, (k + 0.5) / steps."

exercise = Exercise(
    integrated_gradients,
    cases=[
        (_gradient_of("x[0] * x[1]", lambda x: x[::-1]), np.array([2.0, 3.0]), 4),
        (_gradient_of("sum(x ** 3)", lambda x: 3 * x**2), np.array([1.0, -2.0, 0.5]), 5),
        (_gradient_of("sum(tanh(x))", lambda x: 1 - np.tanh(x) ** 2), np.array([6.0, 0.3]), 32),
    ],
    mistakes={
        lambda gradient, x, steps: gradient(
            x
        ): "That is the plain gradient at x. Average it along the way from 0.",
        lambda gradient, x, steps: x * gradient(x): (
            "That is gradient times input, which asks only at the end of the way. Average over the midpoints."
        ),
        lambda gradient, x, steps: integrated_gradients(gradient, x, steps) / x: (
            "That is the mean slope. Multiply it by the distance travelled, x."
        ),
        lambda gradient, x, steps: integrated_gradients(gradient, x, steps) * steps: (
            "You add up the gradients. Divide by the number of steps."
        ),
        lambda gradient, x, steps: _along(gradient, x, np.arange(steps) / steps): _OFF_CENTRE,
        lambda gradient, x, steps: _along(gradient, x, (np.arange(steps) + 1) / steps): _OFF_CENTRE,
        lambda gradient, x, steps: _along(gradient, x, np.linspace(0, 1, steps)): _OFF_CENTRE,
    },
    hint="With 4 steps, ask for the gradient at 0.125 x, 0.375 x, 0.625 x and 0.875 x.",
    moral="In the last, tanh is flat at 6: a plain gradient gives that input nothing, and yours gives it 1.",
)
