"""How probable a model finds the references, in all and by kind of word.

It needs no search, and every word counts, so it tells systems apart with far fewer games than BLEU does.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional as F

from t2tlib.data.batches import collate_records, collate_texts
from t2tlib.data.domain import domain_of
from t2tlib.data.examples import Example
from t2tlib.data.game import Game, Word
from t2tlib.data.text import sentence_spans
from t2tlib.errors import InputError
from t2tlib.generation.history import History
from t2tlib.generation.model import Model
from t2tlib.generation.neural import NeuralModel
from t2tlib.model.copying import FLOOR, mixture
from t2tlib.model.devices import without_denormals
from t2tlib.model.system import NO_CELL, Previous

if TYPE_CHECKING:
    import pandas as pd

KINDS = ("all", "figures", "names", "generated", "past")
"""Copied figures, copied names and generated words make up `all`. `past` is every word of a sentence in which
the checker finds a claim about earlier games."""
_GAMES_AT_ONCE = 8


@dataclass(frozen=True, eq=False, repr=False)
class Likelihood:
    """Two models' figures compare only if they share their training games and `min_count`: a word that a
    model lacks is scored as `<unk>`."""

    games: tuple[Game, ...]
    sums: NDArray[np.float64]  # game kind: log P(y, z) of equation 1, in nats
    words: NDArray[np.float64]  # game kind

    @property
    def scores(self) -> dict[str, float]:
        """Per word, for each kind that occurs."""
        totals = zip(KINDS, self.sums.sum(0), self.words.sum(0), strict=True)
        return {kind: float(total / words) for kind, total, words in totals if words}

    def to_frame(self) -> pd.DataFrame:
        """A line per game and kind, by which two models can be paired."""
        import pandas as pd

        lines = (
            (index, str(self.games[index]), KINDS[kind], total, int(self.words[index, kind]))
            for (index, kind), total in np.ndenumerate(self.sums)
        )
        return pd.DataFrame(lines, columns=["index", "game", "kind", "log_likelihood", "words"])

    def __repr__(self) -> str:
        shown = ", ".join(f"{kind} {score:.3f}" for kind, score in self.scores.items())
        return f"<Likelihood per word on {len(self.games)} games: {shown}>"


def likelihood(model: Model, games: Sequence[Game], history: Iterable[Game] | None = None) -> Likelihood:
    """Of each game's reference. A game without one adds nothing."""
    if not isinstance(model, NeuralModel):
        raise InputError(f"the {model.name} system has no network, so it gives no probabilities")
    known = History(games, history)
    sums, counts = np.zeros((2, len(games), len(KINDS)))
    order = sorted((i for i, game in enumerate(games) if game.summary), key=lambda i: len(games[i].summary))
    for start in range(0, len(order), _GAMES_AT_ONCE):
        batch = order[start : start + _GAMES_AT_ONCE]
        examples = model.examples([games[index] for index in batch], known)
        texts = [model.tensoriser.words(example, example.game.summary) for example in examples]
        chances = _log_chances(model, examples, texts).cpu().numpy()
        for index, example, text, own in zip(batch, examples, texts, chances, strict=True):
            kinds = np.array(list(_kinds(text, example, _about_the_past(games[index], known))), float)
            sums[index], counts[index] = own[: len(kinds)] @ kinds, kinds.sum(0)
    return Likelihood(tuple(games), sums, counts)


@torch.no_grad()
def _log_chances(model: NeuralModel, examples: list[Example], words: list[list[Word]]) -> Tensor:
    """(game word), the end mark included."""
    network, references = model.network, list(map(model.tensoriser.reference, words))
    records = collate_records(examples).to(network.device)
    texts = collate_texts(examples, references).to(network.device)
    sources = texts.sources.flatten(2)
    is_copy, cells = sources.max(-1)
    read = Previous(texts.previous, F.pad(cells.masked_fill(~is_copy, NO_CELL), (1, -1), value=NO_CELL))
    with without_denormals():
        (attention, copy, spell, generate), told = network.teacher_force(records, texts, read)
    alpha = attention.alpha if attention.delta is None else attention.alpha * attention.delta[..., 0]
    copying, generating = mixture(
        copy,
        (alpha.flatten(2) * sources).sum(-1, keepdim=True),
        generate.gather(2, texts.words.masked_fill(is_copy, 0).unsqueeze(2)),
    )
    spellable = (sources & records.spellable.flatten(1).unsqueeze(1)).any(-1, keepdim=True)
    form = torch.where(texts.spelled.unsqueeze(2), spell, 1 - spell * spellable)
    return (torch.where(is_copy.unsqueeze(2), copying * form, generating).squeeze(2) + FLOOR).log() + told


def _about_the_past(game: Game, history: History) -> set[int]:
    """The reference's tokens that stand in such a sentence."""
    if not domain_of(game).has_extractor:
        return set()
    starts = {found.start for found in history.checker(game).check(game.summary).findings if found.earlier}
    sentences = (range(span.start, span.stop) for span in sentence_spans(game.summary))
    return {token for sentence in sentences if not starts.isdisjoint(sentence) for token in sentence}


def _kinds(text: Sequence[Word], example: Example, past: set[int]) -> Iterator[tuple[bool, ...]]:
    """For each word and the end mark, which of `KINDS` it counts under."""
    rows, names, token = example.game.rows, domain_of(example.game).schema.name_columns, 0
    for word in (*text, Word("")):
        is_copy, is_name = bool(word.sources), any(rows[i].columns[j] in names for i, j in word.sources)
        yield True, is_copy and not is_name, is_name, not is_copy, token in past
        token += len(word.text.split())
