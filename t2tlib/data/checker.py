"""The judge that any domain has once it can extract facts."""

from collections.abc import Callable, Sequence
from typing import Any

from t2tlib.data.findings import Cell, Check, Fact, Finding
from t2tlib.data.game import Game
from t2tlib.data.text import sentence_spans, tokenise


class FactChecker:
    """Holds each fact that `extract` finds against its cell. Offsets count whitespace-separated tokens."""

    def __init__(
        self,
        game: Game,
        extract: Callable[[Sequence[str], Game], list[Fact]],
        tidy: Callable[[str], str] = str,
    ) -> None:
        self.game, self._extract, self._tidy = game, extract, tidy

    def check(self, text: str | Sequence[str]) -> Check:
        """Checks a whole summary: prose, tokenised text or a list of tokens."""
        words = tuple(text.split() if isinstance(text, str) else text)
        return Check(self.game, words, self.step(words)[0], len(sentence_spans(tokenise(" ".join(words)))))

    def step(self, text: Sequence[str], context: Any = None) -> tuple[tuple[Finding, ...], Any]:
        """The findings on the next sentence, and the context for what follows, which must be hashable."""
        before = context or ()
        parts = [(place, part) for place, word in enumerate(text) for part in tokenise(self._tidy(word))]
        tokens, places = (*before, *(part for _, part in parts)), [place for place, _ in parts]
        findings = (
            self._judged(fact, places[start], places[end - 1] + 1)
            for fact in self._extract(tokens, self.game)
            for start, end in [(fact.span[0] - len(before), fact.span[1] - len(before))]
            if start >= 0
        )
        return tuple(findings), tokens

    def refutations(self, tokens: Sequence[str], context: Any) -> tuple[list[Finding], Any]:
        """Like `step`, with only what the guard must refuse: wrong figures, and figures for empty cells."""
        findings, after = self.step(tokens, context)
        return [finding for finding in findings if finding.verdict != "supported"], after

    def _judged(self, fact: Fact, start: int, end: int) -> Finding:
        about = f"{fact.entity}: {fact.type}"
        for index, row in enumerate(self.game.rows):
            if row.entity == fact.entity and fact.type in row.columns and row[fact.type] is not None:
                cells = (Cell(index, fact.type),)
                if row.holds(fact.type, fact.value):
                    return Finding(start, end, "supported", "number", about, None, cells)
                return Finding(start, end, "contradicted", "number", about, row[fact.type], cells)
        return Finding(start, end, "not checkable", "number", about)
