"""Turns a game, its history and its summary into arrays of ids, once."""

import dataclasses
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import cast

import numpy as np
from numpy.typing import NDArray

from t2tlib.config import Config
from t2tlib.data.alignment import align
from t2tlib.data.game import Game, Row, Word
from t2tlib.data.names import entity_key
from t2tlib.data.schema import Schema
from t2tlib.data.text import SPELLED
from t2tlib.data.timeline import Appearance, Timelines
from t2tlib.data.vocabulary import END, PAD, UNKNOWN, Vocabulary
from t2tlib.errors import InputError
from t2tlib.io import limits

Ids = NDArray[np.int32]
_NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]+)?")


@dataclass(frozen=True)
class Example:
    """One game's records. Rows of all tables are stacked; id 0 marks padding everywhere."""

    game: Game
    earlier: list[list[Appearance]]  # for each row, its history window, the latest first
    values: Ids  # row column date; date 0 is the game itself, date k is k appearances ago
    magnitudes: NDArray[np.float32]  # row column date: NaN where the value is no number
    features: Ids  # row date
    entities: Ids  # row
    columns: Ids  # row column
    tables: Ids  # row
    copyable: NDArray[np.bool_]  # row column
    spellable: NDArray[np.bool_]  # row column: the value has a number word
    first_names: NDArray[np.bool_]  # row column
    sides: Ids  # row column: the row's feature at a person's name, minus it at a group's, else 0
    copied_dates: int  # as in `Config`


@dataclass(frozen=True)
class Reference:
    """A summary's words, with the end mark, as the decoder is taught them."""

    words: Ids  # word
    sources: Ids  # pair 3: a word's position, and the row and column of a cell that it copies
    spelled: NDArray[np.bool_]  # word
    games_ago: Ids  # word: the date of the cells that it copies
    news: Ids  # row: the kind of its news, or 0 for none; empty outside training


class Tensoriser:
    def __init__(self, vocabulary: Vocabulary, schema: Schema, config: Config) -> None:
        self.vocabulary, self.schema, self.config = vocabulary, schema_for(schema, config), config
        # A column that the schema has gained since the training is padding to the network.
        self._column_ids = dict.fromkeys(self.schema.columns, PAD)
        self._column_ids |= {column: index for index, column in enumerate(vocabulary.columns)}
        self._feature_ids = {feature: index for index, feature in enumerate(vocabulary.features)}

    def timelines(self, history: Iterable[Game]) -> Timelines:
        return make_timelines(history, self.schema, self.config)

    def example(self, game: Game, timelines: Timelines) -> Example:
        game = prepare(game, self.schema, self.config, timelines)
        rows, window = game.rows, self.config.window
        if self.schema.measured_columns:  # the readers of a dated table set no limit
            limits.OCCASION.check(len(rows), game)
        shape = len(rows), max(len(row.columns) for row in rows)
        example = Example(
            game=game,
            earlier=windows(game, timelines, window, None if self.config.derives_past else self.schema),
            values=np.zeros((*shape, 1 + window), np.int32),
            magnitudes=np.full((*shape, 1 + window), np.nan, np.float32),
            features=np.zeros((len(rows), 1 + window), np.int32),
            entities=np.array(
                [self.vocabulary.entity_ids.get(entity_key(r.entity), PAD) for r in rows], np.int32
            ),
            columns=np.zeros(shape, np.int32),
            tables=np.array([1 + i for i, table in enumerate(game.tables) for _ in table.rows], np.int32),
            copyable=np.zeros(shape, bool),
            spellable=np.zeros(shape, bool),
            first_names=np.zeros(shape, bool),
            sides=np.zeros(shape, np.int32),
            copied_dates=self.config.copied_dates,
        )
        for index, row in enumerate(rows):
            self._fill_row(example, index, row)
        strangers = [
            i for i, row in enumerate(rows) if example.entities[i] == PAD or self.stranger_rate(row) == 1
        ]
        strangers.sort(key=lambda i: rows[i].entity)  # a stand-in must not depend on the order of the rows
        return self.disguise(example, {row: slot for slot, row in enumerate(strangers)})

    def stranger_rate(self, row: Row) -> float:
        """How often training shows this row as a stranger's. At 1 the model never learns a name."""
        is_person = any(column in row.columns for column in self.schema.person_columns)
        return self.config.person_dropout if is_person else self.config.group_dropout

    def _fill_row(self, example: Example, index: int, row: Row) -> None:
        width = len(row.columns)
        earlier = [past for _, past in example.earlier[index]]
        try:
            example.columns[index, :width] = [self._column_ids[column] for column in row.columns]
            for date, dated in enumerate([row, *earlier]):
                example.values[index, :width, date] = list(map(self.vocabulary.value_id, dated.values))
                if self.config.numeric_features or self.config.copy_from_history:
                    example.magnitudes[index, :width, date] = list(map(_magnitude, dated.values))
                example.features[index, date] = self._feature_ids[dated.feature]
        except KeyError as error:
            raise InputError(f"{example.game}: the model knows no column or feature {error}") from None
        example.first_names[index, :width] = [c in self.schema.person_columns[:-1] for c in row.columns]
        kinds = [(c in self.schema.person_columns) - (c in self.schema.group_columns) for c in row.columns]
        example.magnitudes[index, np.flatnonzero(kinds)] = np.nan  # a name may look like a number
        example.sides[index, :width] = np.array(kinds) * example.features[index, 0]
        example.spellable[index, :width] = [value in SPELLED for value in row.values]
        example.copyable[index, :width] = [
            value is not None and column not in self.schema.silent_columns
            for column, value in zip(row.columns, row.values, strict=True)
        ]

    def disguise(self, example: Example, slots: Mapping[int, int]) -> Example:
        """`example` with each row of `slots` under the stand-in identity of that number."""
        if not slots:
            return example
        values, entities, rows = example.values.copy(), example.entities.copy(), example.game.rows
        for index, slot in slots.items():
            entities[index], first_word = self.vocabulary.stranger(slot)
            parts = [j for j, column in enumerate(rows[index].columns) if column in self.schema.name_columns]
            for part, column in enumerate(parts):
                if example.copyable[index, column]:
                    values[index, column, example.features[index] != PAD] = first_word + min(part, 1)
        return dataclasses.replace(example, values=values, entities=entities)

    def words(self, example: Example, tokens: Sequence[str]) -> list[Word]:
        """A text's words, each with the cells that it may be a copy of."""
        return words_of(example.game, tokens, self.schema, self.config)

    def reference(self, text: Sequence[Word], news: Sequence[int] = ()) -> Reference:
        words = [self.vocabulary.word_ids.get(word.text, UNKNOWN) for word in text]
        words = [
            i if i < self.vocabulary.generated or w.sources else UNKNOWN
            for i, w in zip(words, text, strict=True)
        ]
        sources = [(position, *cell) for position, word in enumerate(text) for cell in word.sources]
        return Reference(
            words=np.array([*words, END], np.int32),
            sources=np.array(sources, np.int32).reshape(-1, 3),
            spelled=np.array([*(word.spelled for word in text), False]),
            games_ago=np.array([*(word.games_ago for word in text), 0], np.int32),
            news=np.array(news, np.int32),
        )


def words_of(game: Game, tokens: Sequence[str], schema: Schema, config: Config) -> list[Word]:
    """A figure of a date from which the model cannot copy is a word like any other."""
    words = align(game, tokens, schema, config.rich_records)
    return [word if word.games_ago < config.copied_dates else Word(word.text) for word in words]


def windows(game: Game, timelines: Timelines, size: int, schema: Schema | None) -> list[list[Appearance]]:
    """Each row's last appearances, the latest first. With a schema they end where a game may be missing."""
    sizes = schema.unbroken(game, timelines, size) if schema and schema.unbroken else [size] * len(game.rows)
    return [
        [past for past in timelines.before(row, game.date, own, game.turn) if past[1].columns == row.columns]
        for row, own in zip(game.rows, sizes, strict=True)
    ]


@lru_cache(maxsize=4096)
def _magnitude(value: str | None) -> float:
    return float(value) if value and _NUMBER.fullmatch(value) else np.nan


def schema_for(schema: Schema, config: Config) -> Schema:
    """The records that a model of this configuration reads."""
    if own := config.definition.builder("schema"):
        return cast(Schema, own(schema))
    schema = schema.richer if config.rich_records and schema.richer else schema
    return schema if config.derives_past else dataclasses.replace(schema, recall=None)


def prepare(game: Game, schema: Schema, config: Config, timelines: Timelines | None = None) -> Game:
    """The game with the columns that a model of this configuration reads. Some need `timelines`. A game that
    has them already stays as it is."""
    schema = schema_for(schema, config)
    if not schema.derive or not (config.derived_records or config.rich_records):
        return game
    derived = schema.derive(game)
    return (
        schema.recall(derived, timelines) if schema.recall and timelines and derived is not game else derived
    )


def make_timelines(history: Iterable[Game], schema: Schema, config: Config) -> Timelines:
    is_read = config.window or config.statements or schema_for(schema, config).recall
    return Timelines(history if is_read else (), partial(prepare, schema=schema, config=config))
