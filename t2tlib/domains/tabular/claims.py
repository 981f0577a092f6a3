"""Judges prose about a dated table: whose figure each is, earlier values, changes, directions and ranks."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

from t2tlib.data.checker import FactChecker, rounds_to
from t2tlib.data.findings import Cell, Finding, Kind, PastGame
from t2tlib.data.game import Game
from t2tlib.data.statements import DatedCell, Statements, number_in
from t2tlib.data.text import sentence_spans
from t2tlib.data.timeline import Timelines
from t2tlib.domains.tabular import periods
from t2tlib.domains.tabular.commentary import moves_in, standings
from t2tlib.domains.tabular.layout import Description
from t2tlib.domains.tabular.prose import SIGNS, UNIT, VERSUS, WAY, Glossary, Sentence, Term

_WINDOW = 400
_MOST = {"highest": 1, "largest": 1, "biggest": 1, "steepest": 1, "lowest": -1, "smallest": -1}
_UNSURE = {"not", "n't", "never", "respectively", "will", "would", "average", "total", "combined", "together"}
_HEDGE = "(?:(?:about|around|roughly|nearly|almost|over|under|more than|less than) )"
_COMPARATIVE = "(?:higher|lower|more|less) (?:C )?"
_NEXT_DATE = rf"(?:(?!(?:E|O|;|{'|'.join(_MOST)}) |{WAY})\S+ )*?D "
_BASE = "(?:since|from|on|than|than in|against|with) (?:the )?|(?:from|against|with) N (?:% )?(?:in |on )?"


class _Ruling(NamedTuple):
    holds: bool | None
    about: str = ""
    expected: object = None
    cells: Sequence[DatedCell] = ()


_UNDECIDED = _Ruling(None)


class Chronicle:
    """The games that texts are held against, indexed once."""

    def __init__(self, domain: Description, history: Sequence[Game]) -> None:
        self.domain, self.timelines, self.glossary = domain, Timelines(history), Glossary(domain, history)
        self.places = {id(row): (game, i) for game in history for i, row in enumerate(game.rows)}


class ClaimChecker(FactChecker):
    def __init__(self, chronicle: Chronicle, game: Game) -> None:
        super().__init__(game, lambda *_: [])
        self.chronicle, self.made = chronicle, Statements(game, chronicle.timelines, _WINDOW)
        self.rows = {row.entity.casefold(): index for index, row in enumerate(game.rows)}

    def step(self, text: Sequence[str], context: Any = None) -> tuple[tuple[Finding, ...], Any]:
        """The context is the entity and the column that were last spoken of."""
        terms, findings = list(self.chronicle.glossary.terms(self._parts(text), self.game.date)), []
        context = context or (self.game.rows[0].entity if len(self.rows) == 1 else None, None)
        for span in sentence_spans([term.word for term in terms]):
            claims, last = _Claims(self, terms[span], *context), len(terms[span]) - 1
            findings += sorted(claims.findings(), key=lambda finding: finding.start)
            context = claims.entity(last), claims.column(last) or claims.implied
        return tuple(findings), context

    def refutations(self, tokens: Sequence[str], context: Any) -> tuple[list[Finding], Any]:
        """What cannot be checked may stay."""
        findings, after = self.step(tokens, context)
        return [finding for finding in findings if finding.verdict == "contradicted"], after


class _Claims(Sentence):
    """Each rule takes a term's place, and the row and the column that it is about."""

    def __init__(
        self, checker: ClaimChecker, terms: list[Term], subject: str | None, column: str | None
    ) -> None:
        super().__init__(terms, subject)
        self.made, self.rows, self.chronicle = checker.made, checker.rows, checker.chronicle
        self.columns, self.period = self.chronicle.domain.tables[0].numbers, self.chronicle.domain.period
        self.implied = self.columns[0] if len(self.columns) == 1 else column
        """The column meant where none is named: that of this sentence's figures, or of the last sentence."""
        self.setting = self._if_past(self.after(-1, "(?:in |on )?D "))
        """The place of an earlier date that opens the sentence."""

    def findings(self) -> Iterator[Finding]:
        """The figures come first, since they may show which column is meant."""
        for at, word in sorted(enumerate(self.words), key=lambda pair: pair[1] != "N"):
            if word == "N":
                yield self._finding(at, self._figure)
            elif self.after(at - 1, f"(?:{_COMPARATIVE})?{VERSUS}E ") and word != "than":
                yield self._finding(at, self._comparison)
            elif word == "O" and self.after(at, r"straight |consecutive |\S+ (?:in a row|running) "):
                yield self._finding(at, self._run)
            elif word in _MOST:
                yield self._finding(at, self._superlative)
            elif word in SIGNS:
                yield self._finding(at, self._direction)

    def _finding(self, at: int, rule: Callable[[int, int, str], _Ruling]) -> Finding:
        term, entity, named = self.terms[at], self.entity(at) or "", self.column(at)
        kind: Kind = "number" if term.word in ("N", "O") else "word"
        found, row = partial(Finding, term.start, term.end), self.rows.get(entity.casefold())
        is_clear = entity and _UNSURE.isdisjoint(self.words) and (self.setting is None or term.word == "N")
        if is_clear and row is None and all(self._if_past(i) is None for i in range(len(self.words))):
            return found("contradicted", "name", f"{entity}: has no row on this date", "no figure")
        columns = [named] if named else [self.implied, *self.columns * (term.word == "N")]
        if not is_clear or row is None or not any(columns):
            return found("not checkable", kind, "its subject or its sense is unclear")
        rulings = {column: rule(at, row, column) for column in columns if column}
        column = max(rulings, key=lambda one: (False, None, True).index(rulings[one].holds))
        holds, about, expected, cells = rulings[column]
        self.implied, about = column if holds else self.implied, f"{entity}: {column}{about}"
        if holds is None:
            return found("not checkable", kind, about)
        today, past = tuple(Cell(i, c) for i, c, ago in cells if not ago), self._past(cells)
        if holds:
            return found("supported", kind, about, None, today, bool(past), past)
        return found("contradicted", kind, about, str(expected), today, bool(past), past)

    def _past(self, cells: Sequence[DatedCell]) -> tuple[PastGame, ...]:
        games: dict[datetime.date, PastGame] = {}
        for row, column, ago in (cell for cell in cells if cell.ago):
            game, there = self.chronicle.places[id(self.made.timeline(row)[ago][1])]
            known = games.get(game.date, PastGame(game, ()))
            games[game.date] = known._replace(cells=(*known.cells, Cell(there, column)))
        return tuple(games[date] for date in sorted(games, reverse=True))

    def _if_past(self, at: int | None) -> int | None:
        """`at`, if the term there is a date other than the game's."""
        if at is None or self.words[at] != "D":
            return None
        days = self.terms[at].value
        return None if days and days[0] <= self.made.game.date <= days[1] else at

    def _ago(self, row: int, date: int | None) -> int | None:
        """How many of the entity's dates ago the term at `date` lies. Without one, the last is meant."""
        days, line = date is not None and self.terms[date].value, self.made.timeline(row)
        within = [ago for ago, (day, _) in enumerate(line) if days[0] <= day <= days[1]] if days else [1]
        return within[0] if len(within) == 1 and within[0] < len(line) else None

    def _ends(self, at: int, row: int, column: str) -> tuple[Decimal, Decimal, list[DatedCell]] | None:
        """The old and the new number of the change that is spoken of at `at`, and their cells."""
        date = self._if_past(self.after(at, _NEXT_DATE))
        is_over = self.setting is not None or (date and not self.follows(date, _BASE))
        if is_over or not (ago := self._ago(row, date)):
            return None
        old, new = (number_in(self.made.timeline(row)[when][1], column) for when in (ago, 0))
        cells = [DatedCell(row, column), DatedCell(row, column, ago)]
        return None if old is None or new is None else (old, new, cells)

    def _figure(self, at: int, row: int, column: str) -> _Ruling:
        if self.after(at, f"{UNIT}s? |times |of (?:the|its|N) "):
            return _UNDECIDED
        noun = self.after(at, "(?:% )?(?:more|less|higher|lower|rise|fall|drop|increase|gain) ")
        if (
            noun
            or self.after(at, "% since ")
            or self.follows(at, f"(?:by |{WAY}|(?:{WAY}|change )(?:in C )?of ){_HEDGE}?")
        ):
            in_percent = self.after(at, "% |per cent ")
            if not (ends := self._ends(noun or at, row, column)) or (in_percent and not ends[0]):
                return _UNDECIDED
            old, new, cells = ends
            true = abs(100 * (new / old - 1) if in_percent else new - old)
            expected = f"{true:.1f}" if in_percent else f"{true:f}"
            return _Ruling(self._fits(at, true, abs(self.terms[at].value)), ", its change", expected, cells)
        date = self._if_past(self.after(at, "(?:% )?(?:C )?(?:in |on |the )?D ")) or self.setting
        is_earlier = self.follows(at, f"(?:(?<!ranged )from|previously|against|compared with) {_HEDGE}?")
        is_earlier = date is not None or (is_earlier and not self.after(at, "(?:for|at) E "))
        if (ago := self._ago(row, date) if is_earlier else 0) is None:
            return _UNDECIDED
        day, own = self.made.timeline(row)[ago]
        held, about = number_in(own, column), f" {periods.during(day, self.period)}" if ago else ""
        holds = held is not None and self._fits(at, held, self.terms[at].value)
        return _Ruling(holds, about, own[column] or "no figure", [DatedCell(row, column, ago)])

    def _fits(self, at: int, true: Decimal, written: Decimal) -> bool | None:
        is_near = self.follows(at, _HEDGE) and abs(true - written) <= abs(true) / 4
        return rounds_to(true, written) or (None if is_near else False)

    def _direction(self, at: int, row: int, column: str) -> _Ruling:
        if self.follows(at, r"after (?:\S+ ){0,3}") or not (ends := self._ends(at, row, column)):
            return _UNDECIDED
        old, new, cells = ends
        true = f"{('no change', 'a rise', 'a fall')[int(new.compare(old))]} from {old:f} to {new:f}"
        return _Ruling(new.compare(old) == SIGNS[self.words[at]], ", its direction", true, cells)

    def _run(self, at: int, row: int, column: str) -> _Ruling:
        """Which way it runs is a claim of its own."""
        if SIGNS.keys().isdisjoint(self.words) or not (trend := self.made.trend(row, column)):
            return _UNDECIDED
        return _Ruling(abs(trend.number) == self.terms[at].value, ", its run", abs(trend.number), trend.cells)

    def _comparison(self, at: int, row: int, column: str) -> _Ruling:
        word, name = self.words[at], self.terms[self.words.index("E", at)].value
        other, dates = self.rows.get(name.casefold(), row), 1 + (word == "overtook")
        own, theirs = (self.made.series(one, column, dates) for one in (row, other))
        if other == row or min(len(own), len(theirs)) < dates or self.follows(at, rf"{WAY}(?:\S+ ){{1,3}}"):
            return _UNDECIDED  # "rose more than" compares two changes
        sign = -1 if word in ("lower", "less", "behind", "below") else 1
        holds = own[0].compare(theirs[0]) == sign and (dates == 1 or own[1] <= theirs[1])
        true = ", after ".join(f"{a:f} against {b:f}" for a, b in zip(own, theirs, strict=True))
        cells = [DatedCell(one, column, ago) for one in (row, other) for ago in range(dates)]
        return _Ruling(holds, f", against {name}", true, cells)

    def _superlative(self, at: int, row: int, column: str) -> _Ruling:
        sign, way = _MOST[self.words[at]], self.after(at, f"(?:percentage )?{WAY}")
        if end := self.after(
            at, "(?:C |level |figure )?(?:since (?:at least )?D|so far|yet|ever|on record) "
        ):
            return self._record(end, row, column, sign)
        is_of_time = self.after(way or at, "(?:(?:in )?C )?(?:since|in (?!C|D)|ever|yet|so far)")
        if is_of_time or not self.follows(at, "the (?:O (?:- )?)?") or (way and sign < 0):
            return _UNDECIDED
        sizes = {one: number for number, one in standings(self.made, column)}
        if way:
            in_percent = self.words[way - 1] in ("percentage", "steepest")
            moves = [move for move in moves_in(self.made, column) if move.is_relative or not in_percent]
            sizes = {m.row: SIGNS[self.words[way]] * (m.size if in_percent else m.new - m.old) for m in moves}
        if row not in sizes:
            return _UNDECIDED
        claimed = next((term.value for term in self.terms[max(at - 2, 0) : at] if term.word == "O"), 1)
        place = 1 + sum(sign * size > sign * sizes[row] for size in sizes.values())
        cells = [DatedCell(one, column) for one in sizes] + [DatedCell(row, column, 1)] * bool(way)
        return _Ruling(place == claimed, ", its rank", f"place {place} of {len(sizes)}", cells)

    def _record(self, end: int, row: int, column: str, sign: int) -> _Ruling:
        """A high or a low since the date at `end`, or of all dates."""
        line, has_date = self.made.timeline(row), self.words[end] == "D"
        claimed = self._ago(row, end) if has_date else len(line) - 1
        record = (self.made.high if sign > 0 else self.made.low)(row, column) or self.made.change(row, column)
        if not claimed or not record:
            return _UNDECIDED
        beaten = 1 if record.kind == "change" else int(record.number)
        is_open = beaten == record.dates  # no earlier number is known to be as high
        if is_open and (beaten <= claimed or (beaten > _WINDOW and not has_date)):
            return _UNDECIDED
        is_exact = has_date and self.words[end - 1] != "least" and not is_open
        word = "highest" if sign > 0 else "lowest"
        true = f"the {word} since {periods.label(line[record.dates - 1][0], self.period)}"
        holds = beaten == claimed if is_exact else beaten > claimed
        return _Ruling(holds, f", its {word}", true, record.cells[: claimed + 1] if holds else record.cells)
