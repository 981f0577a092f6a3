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
from t2tlib.data.vocabulary import END, PAD, START, Vocabulary
from t2tlib.decoding.lexicon import Lexicon, make_lexicon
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
    options: Tensor  # game hypothesis word
    read: Tensor  # game hypothesis word+1
    echoes: Tensor  # game hypothesis word: how many words up to that one equal the latest words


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
    empty = torch.zeros(len(examples), 1, 0, dtype=torch.long, device=device)
    start = empty.new_full((len(examples), 1, 1), START)
    beams = _Beams(memory.cells.new_zeros(len(examples), 1), empty.sum(-1), empty, start, empty)
    games = list(range(len(examples)))
    best = [Hypothesis([], [], -math.inf) for _ in examples]

    while games:
        state, attention = network.decoder(network.embed(beams.read[..., -1]), state, memory)
        alpha = attention.alpha.flatten(2)
        chances = lexicon.chances(alpha, *network.output(state.hidden[-1], state.attentional))
        scores, parents, options = _candidates(_restrict(chances, beams, lexicon, config), beams, config.beam)

        ends = (options == END) & (scores > -math.inf)
        for game, rank in ends[:, : config.beam].nonzero().tolist():
            score, parent = scores[game, rank].item() / beams.read.shape[-1], parents[game, rank]
            if score > best[games[game]].score:
                text = [words[games[game]][option] for option in beams.options[game, parent].tolist()]
                best[games[game]] = Hypothesis(text, beams.read[game, parent, :-1].tolist(), score)

        going_on = ~ends[:, 0] & (scores[:, 0] > -math.inf)
        scores, kept = scores.masked_fill(ends, -math.inf).topk(min(config.beam, scores.shape[1]))
        parents, options = parents.gather(1, kept), options.gather(1, kept)
        own = torch.arange(len(games), device=device).unsqueeze(1), parents
        beams = _extend(_take(beams, own), scores, options, lexicon.read(options, alpha[own]), lexicon)
        state = State(state.hidden[:, *own], state.carry[:, *own], state.attentional[own])

        if not going_on.all():
            games = [game for game, goes in zip(games, going_on.tolist(), strict=True) if goes]
            beams, memory, lexicon = _take(beams, going_on), _take(memory, going_on), _take(lexicon, going_on)
            state = State(state.hidden[:, going_on], state.carry[:, going_on], state.attentional[going_on])
    return best


_Tensors = TypeVar("_Tensors", _Beams, Memory, Lexicon)


def _take(tensors: _Tensors, index: Tensor | tuple[Tensor, Tensor]) -> _Tensors:
    parts: list[Any] = [None if part is None else part[index] for part in tensors]
    return type(tensors)(*parts)


def _restrict(chances: Tensor, beams: _Beams, lexicon: Lexicon, config: Config) -> Tensor:
    """Zeroes special words, words past the length limits, and words that would repeat a long phrase."""
    ending = chances[..., END].clamp(min=_FLOOR) * (beams.tokens >= config.min_length)
    chances.clamp_(min=_FLOOR).mul_((lexicon.sizes > 0).unsqueeze(1))
    room = config.max_length - beams.tokens
    if room.min() < lexicon.sizes.max():
        chances *= lexicon.sizes.unsqueeze(1) <= room.unsqueeze(2)
    if config.no_repeat:
        before = torch.nn.functional.pad(beams.echoes, (1, 0))[..., :-1]
        chances.scatter_(2, torch.where(before >= config.no_repeat - 1, beams.options, PAD), 0.0)
    chances[..., END] = ending
    return chances


def _candidates(chances: Tensor, beams: _Beams, beam: int) -> tuple[Tensor, Tensor, Tensor]:
    """The best continuations' scores, parents and options: twice the beam, as half may be endings."""
    each = min(beam + 1, chances.shape[-1])
    chances, options = chances.topk(each)
    scores = (beams.scores.unsqueeze(2) + chances.log()).flatten(1)
    scores, chosen = scores.topk(min(2 * beam, scores.shape[1]))
    return scores, chosen // each, options.flatten(1).gather(1, chosen)


def _extend(beams: _Beams, scores: Tensor, options: Tensor, read: Tensor, lexicon: Lexicon) -> _Beams:
    latest = options.unsqueeze(2)
    before = torch.nn.functional.pad(beams.echoes, (1, 0))[..., :-1]
    echoes = (before + 1) * (beams.options == latest)
    return _Beams(
        scores=scores,
        tokens=beams.tokens + lexicon.sizes.gather(1, options),
        options=torch.cat([beams.options, latest], 2),
        read=torch.cat([beams.read, read.unsqueeze(2)], 2),
        echoes=torch.nn.functional.pad(echoes, (0, 1)),
    )
