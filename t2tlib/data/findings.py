"""What a domain's extractor and checker hand back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from t2tlib.data.game import Game

if TYPE_CHECKING:
    import pandas as pd

Verdict = Literal["supported", "contradicted", "not checkable"]
Kind = Literal["number", "name", "word"]
VERDICTS: tuple[Verdict, ...] = ("supported", "contradicted", "not checkable")


class Fact(NamedTuple):
    """A figure that a text gives for one cell of its game: the unit of RG, CS and CO."""

    entity: str
    type: str
    """The column."""
    value: float
    span: tuple[int, int]
    """The figure's tokens, counted from 0, end exclusive."""


class Cell(NamedTuple):
    row: int
    """An index into `game.rows`."""
    column: str


class PastGame(NamedTuple):
    """An earlier game that helps to decide a claim, and the cells that do."""

    game: Game
    cells: tuple[Cell, ...]
    """Their rows count in this earlier game's `rows`."""


class Ruling(NamedTuple):
    """A judge's answer to one claim."""

    verdict: Verdict
    expected: str | None = None
    cells: tuple[Cell, ...] = ()
    past: tuple[PastGame, ...] = ()


UNCHECKABLE = Ruling("not checkable")


def ruling(holds: bool, expected: object, cells: tuple[Cell, ...] = ()) -> Ruling:
    return Ruling("supported", None, cells) if holds else Ruling("contradicted", str(expected), cells)


@dataclass(frozen=True, slots=True)
class Finding:
    """A claim and its verdict. `start` and `end` count tokens from 0, end exclusive."""

    start: int
    end: int
    verdict: Verdict
    kind: Kind
    about: str
    """What the claim is about, in words: "John Wall: assists"."""
    expected: str | None = None
    """What is true instead, if the claim is contradicted."""
    cells: tuple[Cell, ...] = ()
    """The cells of this game that the verdict rests on."""
    earlier: bool = False
    """Whether the claim reaches back to earlier games."""
    past: tuple[PastGame, ...] = field(default=(), hash=False)
    """The earlier games that the verdict rests on, the latest first. Tonight's part is in `cells`."""


@dataclass(frozen=True, repr=False)
class Check:
    """The findings on one summary, in the order of its words."""

    game: Game
    tokens: tuple[str, ...]
    findings: tuple[Finding, ...]
    sentences: int

    @property
    def errors(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.verdict == "contradicted")

    def count(self, verdict: Verdict) -> int:
        return sum(finding.verdict == verdict for finding in self.findings)

    def record(self, finding: Finding) -> dict[str, Any]:
        """A finding as plain data, with its words and the names of its cells' rows."""
        rows = self.game.rows
        return {
            "start": finding.start,
            "end": finding.end,
            "kind": finding.kind,
            "expected": finding.expected,
            "verdict": finding.verdict,
            "text": " ".join(self.tokens[finding.start : finding.end]),
            "about": finding.about,
            "cells": [{"entity": rows[row].entity, "column": column} for row, column in finding.cells],
        }

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        columns = ["start", "end", "text", "verdict", "kind", "about", "expected"]
        return pd.DataFrame([self.record(finding) for finding in self.findings], columns=columns)

    def __repr__(self) -> str:
        counts = ", ".join(f"{self.count(verdict)} {verdict}" for verdict in VERDICTS)
        return f"<Check of {self.game}: {counts}>"


def tally(checks: Sequence[Check]) -> dict[str, float]:
    """The counts of each verdict, and #Sup and #Cont: supported and contradicted claims per sentence."""
    counts = {
        verdict.replace(" ", "_"): sum(check.count(verdict) for check in checks) for verdict in VERDICTS
    }
    sentences = sum(check.sentences for check in checks)
    return {
        **counts,
        "sentences": sentences,
        "sup": counts["supported"] / max(sentences, 1),
        "cont": counts["contradicted"] / max(sentences, 1),
    }
