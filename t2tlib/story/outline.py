"""What a domain tells the story system: the true sentences that may follow any part of a report."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from t2tlib.data.domain import domain_of
from t2tlib.data.game import Cell, Fixture, Game, Word
from t2tlib.data.schema import Schema
from t2tlib.data.timeline import Timelines
from t2tlib.errors import InputError
from t2tlib.story.phrasebook import Choice, Token


class Topic(NamedTuple):
    """What one sentence is about."""

    entry: str
    """Of the phrasebook."""
    row: int
    part: int = 0
    """Tells topics of one entry and row apart, such as a team's quarters."""


class Told(NamedTuple):
    """A report up to the end of a sentence."""

    topics: tuple[Topic, ...] = ()
    cells: frozenset[Cell] = frozenset()
    words: int = 0
    last: tuple[Token, ...] = ()
    """The latest sentence."""

    def after(self, topic: Topic, sentence: tuple[Token, ...]) -> Told:
        cells = self.cells.union(token.cell for token in sentence if token.cell)
        return Told((*self.topics, topic), cells, self.words + len(sentence), sentence)


class Outline(Protocol):
    """All reports that may be written about one game. Whatever is chosen, a report can be finished."""

    aim: int
    """The words that there is matter for."""
    essential: frozenset[Cell]
    """Every report states these."""

    def offers(self, told: Told) -> dict[Topic, Choice]:
        """The sentences that may come next."""

    def may_end(self, told: Told) -> bool: ...


class Storyteller(Protocol):
    schema: Schema
    """The domain's schema with the records that its phrasebook speaks of."""
    editable: tuple[str, ...]
    """The derived columns that no cell of the game itself decides, so that a what-if may set them."""

    def lessons(self, games: Sequence[Game], everything: Sequence[Game]) -> list[Game]:
        """Training games as users may bring them. `everything` is the whole data set."""

    def scheduled(self, games: Sequence[Game], schedule: Iterable[Fixture | Game]) -> list[Game]:
        """The games with their `upcoming` fixtures."""

    def left_out(self, game: Game, timelines: Timelines) -> Iterable[str]:
        """What a report cannot say for want of earlier games, and why. The user is told each cause once."""

    def retold(self, game: Game) -> list[Word]:
        """Of all reports that the outline allows, one that follows the game's reference closely."""

    def outline(self, game: Game, length: int) -> Outline:
        """`length` is the words to aim for in a game with the usual amount to tell."""

    def polished(self, game: Game, tokens: Sequence[Token]) -> list[str]:
        """Each token's text, in agreement with the names and numbers, whose spelling no network sees."""


def storyteller_of(holder: Game | Schema) -> Storyteller:
    """A domain gets the story system by having a method `storyteller()`."""
    domain = domain_of(holder)
    if not hasattr(domain, "storyteller"):
        raise InputError(
            f"the story system has no phrasebook for {domain.description}; choose another system"
        )
    teller: Storyteller = domain.storyteller()
    return teller


def story_schema(schema: Schema) -> Schema:
    return storyteller_of(schema).schema
