"""Lesson 7: the precision and recall of content selection."""

from collections.abc import Sequence

from t2tlib.course.exercise import Exercise

Facts = Sequence[tuple[str, str, int]]


def content_selection(stated: Facts, reference: Facts) -> tuple[float, float]:
    own, wanted = set(stated), set(reference)
    shared = len(own & wanted)
    return shared / max(len(own), 1), shared / max(len(wanted), 1)


def _with_repeats(stated: Facts, reference: Facts, each_hit: bool) -> tuple[float, float]:
    shared = sum(fact in reference for fact in (stated if each_hit else set(stated)))
    return shared / max(len(stated), 1), shared / max(len(reference), 1)


def _without_values(facts: Facts) -> Facts:
    return [(entity, column, 0) for entity, column, _ in facts]


_POINTS, _BOARDS, _SCORE = ("Larkvane", "PTS", 25), ("Larkvane", "REB", 5), ("Herons", "TEAM-PTS", 117)
_REPEATS = "Repeating a fact changes your score. Each counts once, so use sets."

exercise = Exercise(
    content_selection,
    cases=[
        ([_POINTS, ("Marrick", "AST", 5)], [_SCORE, _POINTS, _BOARDS]),
        ([("Larkvane", "PTS", 52), _BOARDS], [_SCORE, _POINTS, _BOARDS]),
        ([_POINTS, _POINTS, _POINTS, ("Marrick", "AST", 5)], [_SCORE, _POINTS]),
        ([_SCORE], [_SCORE, _POINTS, _SCORE]),
        ([], [_SCORE]),
    ],
    mistakes={
        lambda stated, reference: content_selection(reference, stated): (
            "The two are swapped. Precision divides by the text's facts, and recall by the reference's."
        ),
        lambda stated, reference: _with_repeats(stated, reference, each_hit=True): _REPEATS,
        lambda stated, reference: _with_repeats(stated, reference, each_hit=False): _REPEATS,
        lambda stated, reference: content_selection(_without_values(stated), _without_values(reference)): (
            "52 points is not the fact that 25 points is. Entity, type and value must all agree."
        ),
        lambda stated, reference: [100 * share for share in content_selection(stated, reference)]: (
            "Those are percentages. Return shares from 0 to 1."
        ),
    },
    hint="Make a set of each list, and count what they share.",
    moral="Without the table, CS cannot tell a false fact from a true one that the reference left out.",
)
