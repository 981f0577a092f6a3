"""The ids of words, entities, record types and features."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

from t2tlib.data.game import Game, Word
from t2tlib.data.names import entity_key, plain
from t2tlib.data.schema import Schema
from t2tlib.data.text import NUMBER_WORDS

PAD, UNKNOWN, START, END, NO_VALUE = range(5)
_SPECIALS = ("<pad>", "<unk>", "<s>", "</s>", "<none>")
_LARGEST_NUMBER = 200

STRANGERS = 48
"""How many stand-in identities there are for entities that training never met. With a single `<unk>` the
decoder could not tell one unknown player from the next."""


@dataclass(frozen=True)
class Vocabulary:
    """Cell values and summary words share `words`; the decoder can generate the first `generated` of them."""

    words: tuple[str, ...]
    generated: int
    entities: tuple[str, ...]
    columns: tuple[str, ...]
    features: tuple[str, ...]
    specials: ClassVar[int] = len(_SPECIALS)

    @classmethod
    def build(
        cls, games: Sequence[Game], texts: Iterable[list[Word]], schema: Schema, min_count: int
    ) -> Self:
        """From the training games and their aligned summaries."""
        written = Counter(word.text for text in texts for word in text if not word.sources)
        appearances = Counter(entity_key(row.entity) for game in games for row in game.rows)
        entities = sorted(entity for entity, count in appearances.items() if count >= min_count)
        cells = {
            cell for game in games for row in game.rows for cell in zip(row.columns, row.values, strict=True)
        }

        def names(columns: tuple[str, ...]) -> set[str]:
            return {
                plain(part) for column, value in cells if column in columns for part in (value or "").split()
            }

        people = names(schema.person_columns) - names(schema.group_columns)
        generated = [
            word
            for word, count in sorted(written.items(), key=lambda item: (-item[1], item[0]))
            if count >= min_count and word not in _SPECIALS and (word.islower() or plain(word) not in people)
        ]
        values = {
            value for column, value in cells if value is not None and column not in schema.measured_columns
        }
        values.update(map(str, range(_LARGEST_NUMBER + 1)), NUMBER_WORDS)
        stand_ins = [f"<stranger {slot}.{part}>" for slot in range(STRANGERS) for part in range(2)]
        return cls(
            words=tuple(dict.fromkeys((*_SPECIALS, *generated, *sorted(values), *stand_ins))),
            generated=len(_SPECIALS) + len(generated),
            entities=("<pad>", *(f"<stranger {slot}>" for slot in range(STRANGERS)), *entities),
            columns=("<pad>", *schema.columns),
            features=("<pad>", *schema.features),
        )

    @cached_property
    def word_ids(self) -> dict[str, int]:
        """Without the special words, so that a text which holds "</s>" does not end there."""
        return {word: index for index, word in enumerate(self.words) if index >= len(_SPECIALS)}

    @cached_property
    def entity_ids(self) -> dict[str, int]:
        return {entity: index for index, entity in enumerate(self.entities)}

    @cached_property
    def numbers(self) -> dict[int, int]:
        """The magnitude of each word that is a whole number, by word id."""
        digits = {i: int(word) for i, word in enumerate(self.words) if word.isdecimal() and len(word) < 5}
        return digits | {self.word_ids[word]: number for number, word in enumerate(NUMBER_WORDS)}

    def value_id(self, value: str | None) -> int:
        return NO_VALUE if value is None else self.word_ids.get(value, UNKNOWN)

    def stranger(self, slot: int) -> tuple[int, int]:
        """A stand-in's entity id, and the word id of its name's first part; the second part's follows it."""
        slot %= STRANGERS
        return 1 + slot, self.word_ids[f"<stranger {slot}.0>"]
