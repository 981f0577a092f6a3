"""The right answers here are the library's own code, so a solution cannot drift from the model."""

import datetime
import importlib
import pkgutil

import numpy as np
import pytest
import torch

from t2tlib.course import exercises
from t2tlib.data.game import Game, Row, Table
from t2tlib.data.timeline import Timelines
from t2tlib.decoding.beam import _candidates
from t2tlib.decoding.lexicon import Lexicon
from t2tlib.inspection.attribution import _integrated_gradients
from t2tlib.metrics.content import content_counts
from t2tlib.model.attention import NeighbourAttention
from t2tlib.model.decoder import Memory, attend
from t2tlib.model.fusion import FusionGate

EXERCISES = {
    module.name: importlib.import_module(f"{exercises.__name__}.{module.name}").exercise
    for module in pkgutil.iter_modules(exercises.__path__)
}
each_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


def records(timeline, date, window):
    def game(day, points):
        row = Row("A", "home", ("PTS",), (str(points),))
        return Game("", datetime.date.fromisoformat(day), (Table("", row.columns, (row,)),))

    timelines = Timelines(game(*entry) for entry in timeline)
    return [row.number("PTS") for _, row in timelines.before("A", datetime.date.fromisoformat(date), window)]


def copying(word, copy, cells, generator):
    words = list(dict.fromkeys(["<pad>", *generator, *dict(cells), word]))
    written = torch.tensor([[words.index(value) for value, _ in cells]])
    parts = {"written": written, "spelled": 0 * written, "sizes": torch.ones(1, len(words))}
    lexicon = Lexicon(**dict.fromkeys(Lexicon._fields) | parts)
    alpha, generate = torch.tensor([[[a for _, a in cells]]]), torch.tensor([[[0, *generator.values()]]])
    return lexicon.chances(copy * alpha, torch.zeros(1, 1, 1), (1 - copy) * generate)[0, 0, words.index(word)]


def dimensions(records, W):
    attention = NeighbourAttention(len(W))
    attention.bilinear.weight.data = torch.tensor(W.T)
    return attention(torch.tensor(records), torch.ones(len(records), len(records), dtype=bool))[0]


def fusion(views, scores, mask):
    gate = FusionGate(views.shape[1], 1, len(views)).double()
    gate.score.forward = lambda *_: torch.tensor(scores)
    return gate(torch.tensor(views), mask.tolist())[0]


def dual_attention(row_scores, cell_scores):
    rows, cells = torch.tensor(row_scores)[None], torch.tensor(cell_scores)[None]
    one = torch.ones(1, 1, 1, dtype=rows.dtype)  # at width 1, a key is its own score
    return attend(Memory(cells[..., None], 0 * cells, rows[..., None], 0 * rows), one, one).alpha[0, 0]


def beam(beam, chances, size):
    words = sorted({word for after in chances.values() for word in after})
    table = torch.tensor([[[chances[text].get(word, 0.0) for word in words] for text, _ in beam]])
    found = (part[0].tolist() for part in _candidates(table, torch.tensor([[s for _, s in beam]]), size))
    longer = [(f"{beam[parent][0]} {words[word]}", s) for s, parent, word in zip(*found, strict=True)]
    return [hypothesis for hypothesis in longer if hypothesis[1] > -np.inf][:size]


def measuring(stated, reference):
    class Fact:
        def __init__(self, triple):
            self.entity, self.type, self.value = triple

    nothing = Game("", datetime.date.min, ())
    counts = content_counts(list(map(Fact, stated)), list(map(Fact, reference)), nothing)
    return counts.shared / (counts.distinct or 1), counts.shared / counts.in_reference


@pytest.mark.parametrize("library", [records, copying, dimensions, fusion, dual_attention, beam, measuring])
def test_the_librarys_own_code_is_a_right_answer(library):
    verdict = EXERCISES[library.__name__].check(library)
    assert verdict, repr(verdict)


def test_the_midpoint_rule_approaches_the_librarys_integrated_gradients():
    x = np.array([[6.0, 0.3], [-1.0, 2.0]])

    def log_chance(presence):
        return (presence * torch.tensor(x)).tanh().sum((1, 2))

    ours = EXERCISES["explanation"].answer(lambda point: 1 - np.tanh(point) ** 2, x, 400)
    assert ours == pytest.approx(_integrated_gradients(log_chance, torch.ones(2, 2).double(), 32), abs=1e-4)


@each_exercise
def test_each_known_mistake_gets_its_own_advice(exercise):
    for mistake, advice in exercise.mistakes.items():
        verdict = exercise.check(mistake)
        assert (verdict.status, verdict.message) == ("wrong", advice)
        assert "expected: " in verdict.detail and "you gave: " in verdict.detail


@each_exercise
def test_other_wrong_answers_fail_without_raising(exercise):
    first = exercise.answer(*exercise.cases[0])
    for result in (first, 0, [], "25", np.nan, np.zeros((7, 7)), [[1], [2, 3]], {}, object(), True):
        assert exercise.check(lambda *_, result=result: result).status == "wrong"
    assert "without calling it" in exercise.check(first).message
    assert "TypeError" in exercise.check(lambda: None).message


@each_exercise
def test_a_stub_is_unsolved(exercise):
    def not_yet(*_):
        raise NotImplementedError

    assert {exercise.check(stub).status for stub in (lambda *_: ..., lambda *_: None, not_yet)} == {
        "unsolved"
    }


def test_a_verdict_points_at_the_fault_and_shows_text_as_text():
    exercise = EXERCISES["dual_attention"]

    def raising(rows, cells):
        return {}["<b>"]

    page = exercise.check(raising)._repr_html_()
    assert "raised KeyError at “return {}[&quot;&lt;b&gt;&quot;]”" in page and "row_scores: array(" in page
    assert "the shape (2,), and should have (2, 2)" in exercise.check(lambda rows, cells: rows).message
    assert "nan or infinity" in exercise.check(lambda rows, cells: cells * np.nan).message


def test_an_answer_cannot_spoil_the_cases():
    exercise = EXERCISES["records"]
    exercise.check(lambda timeline, date, window: timeline.clear())
    assert all(timeline for timeline, _, _ in exercise.cases)
