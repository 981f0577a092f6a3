"""The small tables of the lessons."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from t2tlib.course.lesson import Lesson
from t2tlib.data.game import Game
from t2tlib.domains.basketball.checking import Checker
from t2tlib.generation.intervention import Intervention
from t2tlib.generation.summary import Summary
from t2tlib.inspection.attribution import METHODS, NEGLIGIBLE
from t2tlib.inspection.cells import cell_frame, trace_of
from t2tlib.inspection.survey import survey


def record_table(game: Game) -> pd.DataFrame:
    """A line per cell, with the four parts of its record (section 2.1)."""
    cells = cell_frame(game, feature=[row.feature for row in game.rows]).fillna("(none)").reset_index()
    return cells.rename(columns={"row": "entity", "column": "type"})[["entity", "type", "value", "feature"]]


def silence_table(lesson: Lesson, games: int = 8) -> pd.DataFrame:
    """Each dimension's mean fusion weight, and the loss per token on reference texts when it is silenced."""
    chosen, names = lesson.league.test[:games], lesson.trace.dimensions

    def loss(*silenced: str) -> float:
        silence = Intervention(silence=silenced)
        read = (lesson.model.read(game, game.summary, lesson.history, silence) for game in chosen)
        return -float(np.concatenate(list(map(_log_chances, read))).mean())

    cells = survey(lesson.model, chosen, lesson.history).cells
    lines = [("nothing", 0.0, loss()), *((name, cells[name].mean(), loss(name)) for name in names)]
    table = pd.DataFrame(lines, columns=["silenced", "its mean weight", "loss per token"])
    return table.set_index("silenced").astype(float).round(3)


def attention_table(summary: Summary, positions: Iterable[int]) -> pd.DataFrame:
    """For each position, the most attended cell, and the two factors of its attention (equation 9)."""
    trace, lines = trace_of(summary), []
    assert trace.beta is not None and trace.gamma is not None
    for position in positions:
        i, j = np.unravel_index(trace.alpha[position].argmax(), trace.alpha.shape[1:])
        row = trace.game.rows[i]
        weights = trace.beta[position, i], trace.gamma[position, i, j], trace.alpha[position, i, j]
        lines.append((position, trace.tokens[position], row.entity, row.columns[j], *map(float, weights)))
    table = pd.DataFrame(lines, columns=["position", "word", "row", "cell", "β", "γ", "α"])
    return table.set_index("position").round(2)


def width_table(summary: Summary, sizes: Iterable[int] = (1, 2, 5, 20)) -> pd.DataFrame:
    """What a search of each beam size finds."""
    lines, texts = [], []
    for size in sizes:
        found = summary.what_if(beam=size)
        if found.tokens not in texts:
            texts.append(found.tokens)
        letter, score = chr(ord("A") + texts.index(found.tokens)), float(_log_chances(found).sum())
        errors = len(found.check.errors) if found.check else None
        lines.append((size, letter, len(found.tokens), score, score / len(found.tokens), errors))
    columns = ["beam", "text", "tokens", "log chance", "per token", "wrong facts"]
    return pd.DataFrame(lines, columns=columns).set_index("beam").round(3)


def claim_table(lesson: Lesson, text: str) -> pd.DataFrame:
    """What the checker makes of a text about the lesson's game."""
    claims = Checker(lesson.game, lesson.history).check(text).to_frame()
    return claims[["text", "about", "verdict", "expected"]].fillna("")


def agreement_table(summary: Summary, positions: Iterable[int]) -> pd.DataFrame:
    """For each position, the cell that each method ranks first, and how far attention follows the others."""
    lines, names = {}, dict(zip(METHODS, ("attention", "gradients", "occlusion"), strict=True))
    for position in positions:
        found = summary.attribution(position)
        line = lines[position] = {("", "word"): found.word}
        cells = found.to_frame().set_index(["row", "column"])[list(names)].abs().rename(columns=names)
        for name, first in cells.idxmax().map(": ".join).items():
            line["first cell by", str(name)] = first if cells[name].max() >= NEGLIGIBLE else "none matters"
        for _, other, *_, shared in found.agreement[:2]:
            line["attention shares with", names[other]] = "" if np.isnan(shared) else f"{shared:.0%}"
    return pd.DataFrame.from_dict(lines, orient="index")


def _log_chances(summary: Summary) -> np.ndarray:
    return np.asarray(np.log(np.asarray(trace_of(summary).chance).clip(np.finfo(np.float32).tiny)))
