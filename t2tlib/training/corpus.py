"""A data set as training sees it: tensorised once, and served in batches that depend on the seed alone."""

import copy
import dataclasses
from collections.abc import Sequence

import numpy as np

from t2tlib.config import Config
from t2tlib.data.batches import Records, Texts, collate_records, collate_texts
from t2tlib.data.copy_sources import Sources
from t2tlib.data.domain import domain_of
from t2tlib.data.examples import Example, Tensoriser, make_timelines, prepare, schema_for, words_of
from t2tlib.data.game import Game, Word
from t2tlib.data.news import Newsroom, kinds
from t2tlib.data.schema import Schema, Wording
from t2tlib.data.splits import Splits
from t2tlib.data.support import Support, thinned, tidied
from t2tlib.data.vocabulary import STRANGERS, Vocabulary
from t2tlib.errors import InputError

_POOL = (
    16  # batches whose games are sorted by length together: little padding, yet new batch-mates each epoch
)


class Corpus:
    def __init__(self, splits: Splits, schema: Schema, config: Config) -> None:
        used, schema = games_used(splits, config), schema_for(schema, config)
        self.config, self.schema = config, schema
        main = used.train + (_without_texts(splits) if config.statements else [])
        self.main, self.size = len(main), len(main) + len(used.extra)
        valid = used.valid[: config.valid_games or None]
        timelines, games = make_timelines(splits.games, schema, config), main + used.extra
        games = [
            prepare(game, schema, config, timelines) for game in self.taught(games + valid, splits.games)
        ]
        texts = self.texts(games)
        news = [domain_of(g).news(g, timelines, config.history) if config.statements else {} for g in games]
        if config.statements:
            for index, game in enumerate(games):
                room = Newsroom(game, news[index], timelines, schema, config.copied_dates)
                texts[index] = room.mixed(texts[index], config.statements) if game.summary else room.alone()
        self.vocabulary = Vocabulary.build(games[: self.size], texts[: self.size], schema, config.min_count)
        self.tensoriser = Tensoriser(self.vocabulary, schema, config)
        self.examples = [self.tensoriser.example(game, timelines) for game in games]
        self.references = list(map(self.tensoriser.reference, texts, kinds(games, news)))

    def configured(self, config: Config) -> "Corpus":
        """The same arrays for another run, whose `corpus_key` must be equal."""
        other = copy.copy(self)
        other.config, other.tensoriser = config, Tensoriser(self.vocabulary, self.schema, config)
        return other

    def taught(self, games: list[Game], everything: Sequence[Game]) -> list[Game]:
        """The `size` training games and then the validation games, as the network is shown them."""
        if not self.config.supported_only:
            return games
        return [thinned(game, self.schema) for game in games[: self.size]] + games[self.size :]

    def texts(self, games: Sequence[Game]) -> list[list[Word]]:
        """What the decoder is taught. Whatever that takes from the corpus comes from the training games."""
        schema, config = self.schema, self.config
        is_cut = config.supported_only and schema.wording != Wording()
        sparing = bool(config.statements)  # the news needs room
        summaries = [tidied(game.summary, schema, sparing) if is_cut else game.summary for game in games]
        texts = self.aligned(games, summaries)
        if is_cut:
            texts = list(map(Support(texts[: self.size], schema).supported, games, texts))
        return texts

    def aligned(self, games: Sequence[Game], summaries: Sequence[Sequence[str]]) -> list[list[Word]]:
        pairs = zip(games, summaries, strict=True)
        return [words_of(game, tokens, self.schema, self.config) for game, tokens in pairs]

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


class OneSourceCorpus(Corpus):
    """For a decoder that reads the cell which it has copied, so that each word must have only one."""

    def aligned(self, games: Sequence[Game], summaries: Sequence[Sequence[str]]) -> list[list[Word]]:
        texts = super().aligned(games, summaries)
        return list(map(Sources(games[: self.size], texts[: self.size], self.schema).narrow, games, texts))


def games_used(splits: Splits, config: Config) -> Splits:
    """The games to train and validate on, once for each of their references."""
    used = _learning_from_valid(splits, config.valid_games) if config.learn_from_valid else splits
    used = used.without_shared() if config.drop_shared else used
    used = used.with_each_reference()
    if not used.train or not used.valid:
        shared = "each is also a validation or test game, which only drop_shared=false allows"
        cause = shared if splits.train else "none given"
        raise InputError(f"no games to train on: {cause}" if used.valid else "no games to validate on")
    return used


def make_corpus(splits: Splits, config: Config) -> Corpus:
    corpus: Corpus = config.definition.builder("corpus", Corpus)(splits, splits.schema, config)
    return corpus


def corpus_key(config: Config) -> tuple[object, ...]:
    """All in a configuration that the arrays of a corpus depend on."""
    return (
        *(
            config.statements,
            config.history,
            config.copied_dates,
            config.derives_past,
            config.numeric_features,
        ),
        *(config.window, config.min_count, config.derived_records, config.rich_records),
        *(config.drop_shared, config.valid_games, config.learn_from_valid, config.supported_only),
        *(config.definition.builder("schema"), config.definition.builder("corpus")),
        *(config.person_dropout == 1, config.group_dropout == 1),
    )


def _without_texts(splits: Splits) -> list[Game]:
    """The games of the history, except those that another split has too."""
    taken = {game.identity for game in splits.train + splits.extra + splits.valid + splits.test}
    return [dataclasses.replace(g, summary=()) for g in splits.history if g.identity not in taken]


def _learning_from_valid(splits: Splits, kept: int) -> Splits:
    """Moves validation games after the first `kept` to training, but no write-up of a held-out game."""
    if not kept:
        raise InputError("learn_from_valid needs valid_games: the number of validation games to keep apart")
    held_out = {game.identity for game in splits.valid[:kept] + splits.test}
    moved = [game for game in splits.valid[kept:] if game.identity not in held_out]
    return dataclasses.replace(splits, train=splits.train + moved, valid=splits.valid[:kept])
