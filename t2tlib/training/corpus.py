"""A data set as training sees it: tensorised once, and served in batches that depend on the seed alone."""

from collections.abc import Sequence

import numpy as np

from t2tlib.config import Config
from t2tlib.data.alignment import align
from t2tlib.data.batches import Records, Texts, collate_records, collate_texts
from t2tlib.data.examples import Example, Tensoriser, prepare
from t2tlib.data.schema import Schema
from t2tlib.data.splits import Splits
from t2tlib.data.vocabulary import STRANGERS, Vocabulary
from t2tlib.errors import InputError

_POOL = (
    16  # batches whose games are sorted by length together: little padding, yet other batch-mates each epoch
)


class Corpus:
    def __init__(self, splits: Splits, schema: Schema, config: Config) -> None:
        used = splits.without_shared() if config.drop_shared else splits
        if not used.train or not used.valid:
            cause = (
                "each is also a validation or test game; set drop_shared=false"
                if splits.train
                else "none given"
            )
            raise InputError(f"no games to train on: {cause}" if used.valid else "no games to validate on")
        self.config, self.schema = config, schema
        self.main, self.size = len(used.train), len(used.train) + len(used.extra)
        valid = used.valid[: config.valid_games or None]
        games = [prepare(game, schema, config) for game in used.train + used.extra + valid]
        texts = [align(game, game.summary, schema) for game in games]
        self.vocabulary = Vocabulary.build(games[: self.size], texts[: self.size], schema, config.min_count)
        self.tensoriser = Tensoriser(self.vocabulary, schema, config)
        timelines = self.tensoriser.timelines(splits.games)
        self.examples = [self.tensoriser.example(game, timelines) for game in games]
        self.references = [self.tensoriser.reference(text) for text in texts]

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

    def validation(self) -> list[list[int]]:
        return self._by_length(range(self.size, len(self.examples)))

    def _by_length(self, games: Sequence[int]) -> list[list[int]]:
        ordered, size = (
            sorted(games, key=lambda game: len(self.references[game].words)),
            self.config.batch_size,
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
