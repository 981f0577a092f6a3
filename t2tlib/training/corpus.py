"""A data set as training sees it: tensorised once, and served in batches that depend on the seed alone."""

import copy
import dataclasses
from collections.abc import Sequence

import numpy as np

from t2tlib.config import Config
from t2tlib.data.alignment import Word, align
from t2tlib.data.batches import Records, Texts, collate_records, collate_texts
from t2tlib.data.copy_sources import Sources
from t2tlib.data.domain import domain_of
from t2tlib.data.examples import Example, Tensoriser, make_timelines, prepare, schema_for
from t2tlib.data.game import Game
from t2tlib.data.schema import Schema
from t2tlib.data.splits import Splits
from t2tlib.data.support import Support, tidied
from t2tlib.data.thinning import thinned
from t2tlib.data.vocabulary import STRANGERS, Vocabulary
from t2tlib.data.wording import Wording
from t2tlib.errors import InputError

_POOL = (
    16  # batches whose games are sorted by length together: little padding, yet other batch-mates each epoch
)


class Corpus:
    def __init__(self, splits: Splits, schema: Schema, config: Config) -> None:
        used = _learning_from_valid(splits, config.valid_games) if config.learn_from_valid else splits
        used = used.without_shared() if config.drop_shared else used
        used = used.with_each_reference()
        if not used.train or not used.valid:
            cause = (
                "each is also a validation or test game; set drop_shared=false"
                if splits.train
                else "none given"
            )
            raise InputError(f"no games to train on: {cause}" if used.valid else "no games to validate on")
        schema = schema_for(schema, config)
        self.config, self.schema = config, schema
        self.main, self.size = len(used.train), len(used.train) + len(used.extra)
        valid = used.valid[: config.valid_games or None]
        timelines, games = make_timelines(splits.games, schema, config), used.train + used.extra
        if config.system == "story":
            taught = domain_of(schema).storyteller().lessons(games + valid, splits.games)
            games, valid = taught[: self.size], taught[self.size :]
        elif config.supported_only:
            games = [thinned(game, schema) for game in games]
        games = [prepare(game, schema, config, timelines) for game in games + valid]
        texts = self._texts(games)
        self.vocabulary = Vocabulary.build(games[: self.size], texts[: self.size], schema, config.min_count)
        self.tensoriser = Tensoriser(self.vocabulary, schema, config)
        self.examples = [self.tensoriser.example(game, timelines) for game in games]
        self.references = [self.tensoriser.reference(text) for text in texts]

    def configured(self, config: Config) -> "Corpus":
        """The same arrays for another run, whose `corpus_key` must be equal."""
        other = copy.copy(self)
        other.config, other.tensoriser = config, Tensoriser(self.vocabulary, self.schema, config)
        return other

    def _texts(self, games: Sequence[Game]) -> list[list[Word]]:
        """What the decoder is taught. Whatever that takes from the corpus comes from the training games."""
        schema, config = self.schema, self.config
        if config.system == "story":
            return list(map(domain_of(schema).storyteller().retold, games))
        is_cut = config.supported_only and schema.wording != Wording()
        summaries = [tidied(game.summary, schema) if is_cut else game.summary for game in games]
        texts = [
            align(g, tokens, schema, config.rich_records) for g, tokens in zip(games, summaries, strict=True)
        ]
        if config.system == "plus":
            texts = list(map(Sources(games[: self.size], texts[: self.size], schema).narrow, games, texts))
        if is_cut:
            texts = list(map(Support(texts[: self.size], schema).supported, games, texts))
        return texts

    def epoch(self, number: int) -> list[list[int]]:
        """The batches of an epoch, counted from 1. The finishing epochs leave the extra games out."""
        finishing = number > self.config.epochs - self.config.finishing_epochs
        random = np.random.default_rng([self.config.seed, number])
        order = random.permutation(self.main if finishing else self.size).tolist()
        pool = _POOL * self.config.batch_size
        batches = [
            b for start in range(0, len(order), pool) for b in self._by_length(order[start : start + pool])
        ]
        return [batches[index] for index in random.permutation(len(batches))]

    def validation(self, batch_size: int = 0) -> list[list[int]]:
        return self._by_length(range(self.size, len(self.examples)), batch_size)

    def _by_length(self, games: Sequence[int], batch_size: int = 0) -> list[list[int]]:
        ordered, size = (
            sorted(games, key=lambda game: len(self.references[game].words)),
            batch_size or self.config.batch_size,
        )
        return [ordered[start : start + size] for start in range(0, len(ordered), size)]

    def words(self, games: Sequence[int]) -> int:
        return sum(len(self.references[game].words) for game in games)

    def batch(self, games: Sequence[int], random: np.random.Generator | None = None) -> tuple[Records, Texts]:
        """The tensors of some games. With `random`, some of their players and teams appear as strangers."""
        examples = [self.examples[game] for game in games]
        if random is not None:
            examples = [self._disguise_some(example, random) for example in examples]
        return collate_records(examples), collate_texts(examples, [self.references[game] for game in games])

    def _disguise_some(self, example: Example, random: np.random.Generator) -> Example:
        rates = list(map(self.tensoriser.stranger_rate, example.game.rows))
        rows = np.flatnonzero((random.random(len(rates)) < rates) | (example.entities <= STRANGERS))
        slots = random.permutation(max(STRANGERS, len(rows)))
        return self.tensoriser.disguise(example, dict(zip(rows.tolist(), slots.tolist(), strict=False)))


def corpus_key(config: Config) -> tuple[object, ...]:
    """All in a configuration that the arrays of a corpus depend on."""
    return (
        *(config.history * config.time, config.min_count, config.derived_records, config.rich_records),
        *(config.drop_shared, config.valid_games, config.learn_from_valid, config.supported_only),
        *(
            config.system == "plus",
            config.system == "story",
            config.person_dropout == 1,
            config.group_dropout == 1,
        ),
    )


def _learning_from_valid(splits: Splits, kept: int) -> Splits:
    """Moves validation games after the first `kept` to training, but no write-up of a held-out game."""
    if not kept:
        raise InputError("learn_from_valid needs valid_games: the number of validation games to keep apart")
    held_out = {game.identity for game in splits.valid[:kept] + splits.test}
    moved = [game for game in splits.valid[kept:] if game.identity not in held_out]
    return dataclasses.replace(splits, train=splits.train + moved, valid=splits.valid[:kept])
