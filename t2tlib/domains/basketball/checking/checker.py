"""Judges a summary sentence by sentence."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from t2tlib.data.checker import FactChecker
from t2tlib.data.findings import Check, Finding
from t2tlib.data.game import Game
from t2tlib.domains.basketball.checking.evidence import Evidence
from t2tlib.domains.basketball.checking.schedule import Schedule
from t2tlib.domains.basketball.checking.trial import Trial
from t2tlib.domains.basketball.extraction.about_teams import venue_words
from t2tlib.domains.basketball.extraction.claims import TONIGHT, Claim, Context, as_fact
from t2tlib.domains.basketball.extraction.extractor import read_sentences
from t2tlib.domains.basketball.extraction.layout import marked_tokens
from t2tlib.domains.basketball.schema import require_basketball

_START = Context()
_NO_HOST = "the game: home or away", "no host in the table"


class Checker(FactChecker):
    """Checks texts about one game. `history` settles streaks, averages and the next game."""

    def __init__(self, game: Game, history: Schedule | Iterable[Game] = ()) -> None:
        require_basketball(game, "the checker")
        self.game, self._rows = game, {row.entity: row for row in game.rows}
        self._evidence = Evidence(game, history if isinstance(history, Schedule) else Schedule(history))

    def check(self, text: str | Sequence[str]) -> Check:
        """Checks a whole summary: prose, Markdown, tokenised text or a list of tokens."""
        findings, context = self.step(text)
        return Check(
            self.game, tuple(text.split() if isinstance(text, str) else text), findings, context.sentences
        )

    def step(
        self, text: str | Sequence[str], context: Context = _START
    ) -> tuple[tuple[Finding, ...], Context]:
        """Checks the next sentence or sentences. Returns their findings, and the context for what follows.

        Offsets count from the start of `text`. Nothing is changed, so a search may try many continuations.
        """
        readings = [self._read(text, context)]
        ours = readings[0][1].ours
        if ours and not context.ours:  # a fan's "we" means whichever team the text fits
            readings.append(self._read(text, replace(context, first_team=self._evidence.rival(ours))))
        return min(readings, key=lambda reading: sum(one.verdict == "contradicted" for one in reading[0]))

    def _read(self, text: str | Sequence[str], context: Context) -> tuple[tuple[Finding, ...], Context]:
        findings: list[Finding] = []
        for sentence in read_sentences(marked_tokens(text), self._evidence.roster, context):
            findings += Trial(sentence, self._evidence).findings()
            context = sentence.next_context
        return tuple(sorted(findings, key=lambda finding: (finding.start, finding.end))), context

    def refutations(self, tokens: Sequence[str], context: Context | None) -> tuple[list[Finding], Context]:
        """Also what `check` lets pass but RG counts as wrong: a figure for a cell that the table lacks, and
        one that is true only if it is read in a less likely way. Also any word of home and away, if the table
        has no host."""
        wrong: list[Finding] = []
        unconfirmed: list[Finding] = []
        context = context or _START
        for sentence in read_sentences(tokens, self._evidence.roster, context):
            trial = Trial(sentence, self._evidence)
            unconfirmed += self._unconfirmed(trial.claims)
            wrong += (one for one in trial.findings(widen=False) if one.verdict == "contradicted")
            if not self.game.hosted:
                cities = (one.span for one in trial.claims if one.type == "CITY" and one.when == TONIGHT)
                for span in (*venue_words(sentence), *cities):
                    wrong.append(Finding(*span, "contradicted", "word", *_NO_HOST))
            context = sentence.next_context
        return sorted(wrong, key=lambda finding: (finding.start, finding.end)) or unconfirmed, context

    def _unconfirmed(self, claims: Sequence[Claim]) -> Iterator[Finding]:
        for entity, column, value, span in filter(None, map(as_fact, claims)):
            row = self._rows.get(entity)
            actual = row[column] if row and column in row.columns else None
            if not (row and actual and row.holds(column, value)):
                expected = actual or "not in the table"
                yield Finding(*span, "contradicted", "number", f"{entity}: {column}", expected)
