"""Lesson 6: one step of beam search."""

import math
from collections.abc import Callable
from functools import partial
from operator import add

from t2tlib.course.exercise import Exercise

Beam = list[tuple[str, float]]
Chances = dict[str, dict[str, float]]


def beam_step(beam: Beam, chances: Chances, size: int) -> Beam:
    longer = [
        (f"{text} {word}", score + math.log(chance))
        for text, score in beam
        for word, chance in chances[text].items()
    ]
    return sorted(longer, key=lambda hypothesis: -hypothesis[1])[:size]


def _scored_by(rule: Callable[[float, float], float], beam: Beam, chances: Chances, size: int) -> Beam:
    longer = [(f"{text} {word}", rule(s, p)) for text, s in beam for word, p in chances[text].items()]
    return sorted(longer, key=lambda hypothesis: -hypothesis[1])[:size]


def _one_child_each(beam: Beam, chances: Chances, size: int) -> Beam:
    children = [beam_step([hypothesis], chances, 1)[0] for hypothesis in beam]
    return sorted(children, key=lambda hypothesis: -hypothesis[1])[:size]


_VERBS = [("Herons won", -0.5), ("Herons beat", -0.9)]
_AFTER_VERBS = {
    "Herons won": {"by": 0.4, "at": 0.35, "again": 0.25},
    "Herons beat": {"the": 0.9, "a": 0.1},
}

exercise = Exercise(
    beam_step,
    cases=[
        ([("Herons", 0.0)], {"Herons": {"lost": 0.1, "won": 0.5, "beat": 0.4}}, 2),
        (_VERBS, _AFTER_VERBS, 2),
        (_VERBS, _AFTER_VERBS, 1),
        (_VERBS, _AFTER_VERBS, 3),
        (_VERBS, _AFTER_VERBS, 9),
    ],
    mistakes={
        partial(_scored_by, add): "Scores are logarithms, so add math.log(chance), not the chance itself.",
        partial(_scored_by, lambda score, chance: math.log(chance)): (
            "You score the last word alone. Add the score of the text that it continues."
        ),
        lambda beam, chances, size: beam_step(beam, chances, 99)[::-1][:size]: (
            "You keep the worst. Scores are negative, and the highest is the best."
        ),
        _one_child_each: (
            "You keep one continuation of each text, which is several greedy searches side by side. "
            "All continuations compete, and one text may fill the whole beam."
        ),
        lambda beam, chances, size: beam_step(beam, chances, 99): "The order is right. Now keep only `size`.",
    },
    hint="List every (text, score) that is one word longer, sort by score, and cut.",
    moral="“Herons beat the” overtakes from second place, where a greedy search would never have found it.",
)
