"""The checker as the guard's judge."""

from collections.abc import Hashable, Iterator, Sequence

from t2tlib.data.basketball import TEAMS
from t2tlib.data.game import Game
from t2tlib.decoding.judging import Objection
from t2tlib.inspection.history import History
from t2tlib.metrics.checking import Checker, Context, Finding
from t2tlib.metrics.extraction.claims import as_fact
from t2tlib.metrics.extraction.extractor import all_claims, read_sentences
from t2tlib.metrics.extraction.roster import Roster


class CheckingJudge:
    """It sees strictly earlier games only, so that a later game never changes a summary."""

    def __init__(self, game: Game, history: History) -> None:
        game.require_basketball("the guard")
        earlier = [past for past in history.of(game.table(TEAMS).rows) if past.date < game.date]
        self.checker, self.roster, self.rows = Checker(game, earlier), Roster(game), game.rows

    def __call__(self, tokens: Sequence[str], context: Hashable) -> tuple[list[Objection], Hashable]:
        before = context if isinstance(context, Context) else Context()
        findings, after = self.checker.step(tokens, before)
        objections = [
            Objection(found.start, found.end, found.kind, found.about, found.expected)
            for found in findings
            if found.verdict == "contradicted"
        ]
        if not objections and any(map(self._rests_on_nothing, findings)):
            objections += self._invented(tokens, before)
        return objections, after

    def _rests_on_nothing(self, finding: Finding) -> bool:
        values = (self.rows[row][column] for row, column in finding.cells)
        return finding.kind == "number" and not any(values)

    def _invented(self, tokens: Sequence[str], context: Context) -> Iterator[Objection]:
        """Figures for cells that the table lacks. The checker lets them pass, but RG counts them as wrong."""
        rows = {row.entity: row for row in self.rows}
        for sentence in read_sentences(tokens, self.roster, context):
            for entity, column, _, span in filter(None, map(as_fact, all_claims(sentence))):
                row = rows.get(entity)
                if row is None or column not in row.columns or row[column] is None:
                    yield Objection(*span, "number", f"{entity}: {column}", "not in the table")
