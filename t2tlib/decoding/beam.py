"""Beam search over many games at once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import torch
from torch import Tensor

from t2tlib.config import Config
from t2tlib.data.batches import collate_records
from t2tlib.data.examples import Example
from t2tlib.data.vocabulary import END, START, Vocabulary
from t2tlib.decoding.lexicon import Lexicon, make_lexicon
from t2tlib.decoding.repetition import Said
from t2tlib.model.decoder import Memory, State
from t2tlib.model.network import Network

_FLOOR = 1e-30  # an allowed word whose probability underflowed must still beat a forbidden one


@dataclass(frozen=True)
class Hypothesis:
    words: list[str]
    previous: list[int]
    """The id that the decoder read before each word."""
    score: float
    """The mean log-probability per word, the end mark included."""


class _Beams(NamedTuple):
    scores: Tensor  # game hypothesis: log-probability so far
    tokens: Tensor  # game hypothesis: length so far
    read: Tensor  # game hypothesis word: the ids that the decoder has read, from the start mark on


@torch.inference_mode()
def beam_search(
    network: Network, examples: Sequence[Example], vocabulary: Vocabulary, config: Config
) -> list[Hypothesis]:
    """Each game's best summary. A game's search stops once its most probable hypothesis ends."""
    device = network.device
    records = collate_records(examples).to(device)
    memory, state = network.decoder.begin(network.encoder(records), records)
    lexicon, words = make_lexicon(examples, vocabulary)
    lexicon = Lexicon(*(part.to(device) for part in lexicon))
    start = torch.full((len(examples), 1, 1), START, device=device)
    beams = _Beams(memory.cells.new_zeros(len(examples), 1), torch.zeros_like(start[..., 0]), start)
    said = Said.nothing(lexicon)
    games = list(range(len(examples)))
    best = [Hypothesis([], [], -math.inf) for _ in examples]

    while games:
        state, attention = network.decoder(network.embed(beams.read[..., -1]), state, memory)
        copy, spell, generate = network.output(state.hidden[-1], state.attentional)
        copying = copy * said.copyable(attention.alpha.flatten(2), config)
        chances = lexicon.chances(copying, spell, (1 - copy) * generate)
        _forbid(chances, said.repeats(config), beams.tokens, lexicon, config)
        scores, parents, options = _candidates(chances, beams.scores, config.beam)

        ends = (options == END) & (scores > -math.inf)
        for game, rank in ends[:, : config.beam].nonzero().tolist():
            score, parent = scores[game, rank].item() / beams.read.shape[-1], parents[game, rank]
            if score > best[games[game]].score:
                text = [words[games[game]][option] for option in said.options[game, parent].tolist()]
                best[games[game]] = Hypothesis(text, beams.read[game, parent, :-1].tolist(), score)

        going_on = ~ends[:, 0] & (scores[:, 0] > -math.inf)
        scores, kept = scores.masked_fill(ends, -math.inf).topk(min(config.beam, scores.shape[1]))
        parents, options = parents.gather(1, kept), options.gather(1, kept)
        own = torch.arange(len(games), device=device).unsqueeze(1), parents
        cells, by_copying = lexicon.sources(options, copying[own], spell[own])
        said = _take(said, own).extend(options, cells, 2 * by_copying > chances[*own, options], lexicon)
        read = torch.cat([beams.read[own], lexicon.read(options, cells).unsqueeze(2)], 2)
        beams = _Beams(scores, beams.tokens[own] + lexicon.sizes.gather(1, options), read)
        state = State(state.hidden[:, *own], state.carry[:, *own], state.attentional[own])

        if not going_on.all():
            games = [game for game, goes in zip(games, going_on.tolist(), strict=True) if goes]
            beams, said = _take(beams, going_on), _take(said, going_on)
            memory, lexicon = _take(memory, going_on), _take(lexicon, going_on)
            state = State(state.hidden[:, going_on], state.carry[:, going_on], state.attentional[going_on])
    return best


_Tensors = TypeVar("_Tensors", _Beams, Said, Memory, Lexicon)


def _take(tensors: _Tensors, index: Tensor | tuple[Tensor, Tensor]) -> _Tensors:
    parts: list[Any] = [None if part is None else part[index] for part in tensors]
    return type(tensors)(*parts)


def _forbid(chances: Tensor, repeats: Tensor, tokens: Tensor, lexicon: Lexicon, config: Config) -> None:
    """Zeroes the chances of special words, of `repeats`, and of words that break the length limits."""
    ending = chances[..., END].clamp(min=_FLOOR) * (tokens >= config.min_length)
    chances.clamp_(min=_FLOOR).mul_((lexicon.sizes > 0).unsqueeze(1)).scatter_(2, repeats, 0.0)
    room = config.max_length - tokens
    if room.min() < lexicon.sizes.max():
        chances *= lexicon.sizes.unsqueeze(1) <= room.unsqueeze(2)
    chances[..., END] = ending


def _candidates(chances: Tensor, scores: Tensor, beam: int) -> tuple[Tensor, Tensor, Tensor]:
    """The best continuations' scores, parents and options: twice the beam, as half may be endings."""
    each = min(beam + 1, chances.shape[-1])
    chances, options = chances.topk(each)
    scores = (scores.unsqueeze(2) + chances.log()).flatten(1)
    scores, chosen = scores.topk(min(2 * beam, scores.shape[1]))
    return scores, chosen // each, options.flatten(1).gather(1, chosen)
