"""The earlier games behind a summary: each row's timeline, and the cells of it that decide a claim."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from t2tlib.config import Config
from t2tlib.data.domain import domain_of
from t2tlib.data.examples import prepare
from t2tlib.data.findings import Finding
from t2tlib.data.game import Cell, Game, Row, are_namesakes
from t2tlib.data.names import entity_key
from t2tlib.data.text import sentence_spans
from t2tlib.generation.summary import Summary
from t2tlib.inspection.cells import cell_read, shown_game

SHOWN = 8
"""The length of a timeline, unless the model or a claim reaches further back."""
Place = tuple[int, int, int]
"""A row, a column and games ago: 0 for the latest earlier game, as on a trace's axis, and -1 for tonight."""


class Played(NamedTuple):
    """A row's entity in an earlier game, with its values under the columns of tonight's row."""

    game: Game
    values: tuple[str | None, ...]


@lru_cache(maxsize=256)  # each what-if shows the same earlier games again
def _prepared(game: Game, config: Config) -> Game:
    """With the model's derived columns, but for those that need a past of their own."""
    return prepare(game, domain_of(game).schema, config)


class Past:
    """What lies behind the rows of a summary's game. Each list has an entry for each row."""

    def __init__(self, summary: Summary) -> None:
        self.summary, self.rows, trace = summary, shown_game(summary).rows, summary.trace
        self._domain, places = domain_of(summary.game), range(len(self.rows))
        self._sentences = sentence_spans(summary.tokens)
        findings = summary.check.findings if summary.check else ()
        self._cited = {
            claim: [
                (entity_key(game.rows[row].entity), game.when, column)
                for game, cells in claim.past
                for row, column in cells
            ]
            for claim in findings
            if claim.earlier or claim.past
        }
        self._named: dict[int, dict[str, list[Row]]] = {}
        sources = filter(None, trace.sources if trace else ())
        self._copies = Counter(self.rows[row].columns[column] for row, column in sources)
        self.windows = [len(trace.earlier[row]) if trace else 0 for row in places]
        """How many earlier games the model read."""
        self.timelines = [self._timeline(row) for row in places]
        """The earlier games, the latest first."""
        self.columns = [self._columns(row) for row in places]
        """The columns that have a past, which names do not."""
        self.claims = {claim: self._deciding(claim) for claim in self._cited}
        """The text's claims about earlier games, each with the cells on which its verdict rests."""

    def claim_at(self, position: int) -> Finding | None:
        """The claim that a token is part of. One that copies nothing, such as "He", goes with the nearest
        claim of its sentence, since its attention says nothing about whom it means."""
        trace, span = self.summary.trace, next(span for span in self._sentences if position < span.stop)
        beside = (claim for claim in self.claims if span.start <= claim.start < span.stop)
        near = {claim: max(claim.start - position, position + 1 - claim.end, 0) for claim in beside}
        claim = min(near, key=near.__getitem__, default=None)
        return None if claim and near[claim] and trace and trace.sources[position] else claim

    def cell_of(self, position: int) -> Cell:
        """The cell whose timeline a token is about: that of its claim, or else the one that it read."""
        claim, trace = self.claim_at(position), self.summary.trace
        is_recalled = trace and trace.games_ago[position]
        if claim and not is_recalled and (cells := Counter(place[:2] for place in self.claims[claim])):
            return cells.most_common(1)[0][0]
        row, column = cell_read(trace, position) if trace else (0, 0)
        return row, column if column in self.columns[row] else self.first_column(row)

    def first_column(self, row: int) -> int:
        """The one to show of a row: the kind that the text copies most, or the one that varies most."""

        def interest(column: int) -> tuple[int, int]:
            values = (played.values[column] or "" for played in self.timelines[row])
            numbers = [int(value) for value in values if value.isdecimal()] or [0]
            return self._copies[self.rows[row].columns[column]], max(numbers) - min(numbers)

        return max(self.columns[row], key=interest, default=0)

    def _timeline(self, place: int) -> list[Played]:
        tonight, now = self.rows[place], self.summary.game.when
        key, line = entity_key(tonight.entity), list[Played]()
        oldest = min([now, *(when for cited in self._cited.values() for who, when, _ in cited if who == key)])
        games = {past.when: past for past in reversed(self.summary._history.of([tonight])) if past.when < now}
        for when, game in sorted(games.items(), reverse=True):
            if when < oldest and len(line) >= max(SHOWN, self.windows[place]):
                break
            for row in self._by_name(game).get(key, ()):
                if not are_namesakes((row.id, tonight.id)) and self._domain.took_part(row):
                    values = dict(zip(row.columns, row.values, strict=True))
                    line.append(Played(game, tuple(map(values.get, tonight.columns))))
                    break
        return line

    def _by_name(self, game: Game) -> dict[str, list[Row]]:
        """A dated table may have thousands of rows, too many to search for each."""
        if id(game) not in self._named:
            named, model = self._named.setdefault(id(game), {}), self.summary.model
            for row in (_prepared(game, model.config) if model else game).rows:
                named.setdefault(entity_key(row.entity), []).append(row)
        return self._named[id(game)]

    def _columns(self, row: int) -> list[int]:
        names, line = self._domain.schema.name_columns, self.timelines[row]
        columns = enumerate(self.rows[row].columns)
        return [j for j, name in columns if name not in names and any(played.values[j] for played in line)]

    def _deciding(self, claim: Finding) -> list[Place]:
        keys = [entity_key(row.entity) for row in self.rows]
        earlier = [
            (row, column, ago)
            for key, when, column in self._cited[claim]
            for row, line in enumerate(self.timelines)
            if keys[row] == key
            for ago, played in enumerate(line)
            if played.game.when == when
        ]
        tonight = [(row, column, -1) for row, column in claim.cells] if earlier else []
        return [
            (row, self.rows[row].columns.index(column), ago)
            for row, column, ago in earlier + tonight
            if column in self.rows[row].columns
        ]
