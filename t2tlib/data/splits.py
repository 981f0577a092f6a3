"""A data set: games to train, validate and test on, and further games for the timelines."""

import dataclasses
import hashlib
from dataclasses import dataclass, field

from t2tlib.data.domain import Domain, domain_of, kind_of, or_default
from t2tlib.data.game import Game
from t2tlib.data.schema import Schema
from t2tlib.errors import InputError

WITH_TEXTS = ("train", "extra", "valid")
"""The splits whose summaries training reads."""


def texts_of(game: Game) -> tuple[object, ...]:
    """Its summary's tokens, followed by any other references."""
    return (*game.summary, *game.other_references)


@dataclass(frozen=True, repr=False)
class Splits:
    train: list[Game]
    valid: list[Game]
    test: list[Game] = field(default_factory=list)
    history: list[Game] = field(default_factory=list)
    extra: list[Game] = field(default_factory=list)
    """More training games (`train-*.json`), which the finishing epochs leave out."""

    @property
    def games(self) -> list[Game]:
        """The games of every split, whose tables all feed the timelines."""
        return self.train + self.extra + self.valid + self.test + self.history

    @property
    def domain(self) -> Domain | None:
        """The `domain` that all the games have."""
        domains = list({id(game.domain): game.domain for game in self.games}.values()) or [None]
        if others := [domain for domain in domains if domain != domains[0]]:
            raise InputError(f"the games follow two schemas: {kind_of(domains[0])} and {kind_of(others[0])}")
        return or_default(domains[0]) if domains[0] else None

    @property
    def schema(self) -> Schema:
        return domain_of(self).schema

    def without_shared(self) -> "Splits":
        """Without the training entries that are write-ups of a validation or test game."""
        held_out = {game.identity for game in self.valid + self.test}
        return dataclasses.replace(
            self,
            train=[game for game in self.train if game.identity not in held_out],
            extra=[game for game in self.extra if game.identity not in held_out],
        )

    def with_each_reference(self) -> "Splits":
        """With one entry for each text of a training or validation game."""

        def entries(games: list[Game]) -> list[Game]:
            return [
                dataclasses.replace(game, summary=text, other_references=())
                if game.other_references
                else game
                for game in games
                for text in (game.summary, *game.other_references)
            ]

        return dataclasses.replace(self, **{name: entries(getattr(self, name)) for name in WITH_TEXTS})

    def fingerprint(self) -> str:
        """A hash of all that training reads. It does not depend on how the files were saved."""
        digest = hashlib.sha256()
        for name in ("train", "extra", "valid", "test", "history"):
            for game in getattr(self, name):
                text = texts_of(game) if name in WITH_TEXTS else ()
                rows = [(row.entity, row.feature, row.values) for row in game.rows]
                digest.update(repr((name, str(game.date), rows, text)).encode())
        return digest.hexdigest()

    def __repr__(self) -> str:
        sizes = ", ".join(f"{len(getattr(self, f.name))} {f.name}" for f in dataclasses.fields(self))
        return f"<Splits: {sizes}>"
