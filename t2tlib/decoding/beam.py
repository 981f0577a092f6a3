"""Beam search over many games at once."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import torch
from torch import Tensor
from torch.nn import functional as F

from t2tlib.config import Config
from t2tlib.data.batches import collate_records
from t2tlib.data.examples import Example
from t2tlib.data.vocabulary import END, START, Vocabulary
from t2tlib.decoding.lexicon import Lexicon, make_lexicon
from t2tlib.decoding.rules import Said
from t2tlib.model.decoder import Memory
from t2tlib.model.system import NO_CELL, Previous, System

_FLOOR = 1e-30  # an allowed word whose probability underflowed must still beat a forbidden one
_LOOK_EVERY = {"cpu": 1, "cuda": 16}  # words between looks for finished games; a look makes a GPU's host wait


@dataclass(frozen=True)
class Hypothesis:
    words: list[str]
    previous: list[int]
    """The id that the decoder read before each word."""
    score: float
    """The mean log-probability per word, the end mark included."""
    cells: list[int]
    """The cell that each word copied, or NO_CELL."""


class _Beams(NamedTuple):
    scores: Tensor  # game hypothesis: log-probability so far
    tokens: Tensor  # game hypothesis: length so far
    read: Tensor  # game hypothesis word: the ids that the decoder has read, from the start mark on
    cells: Tensor  # game hypothesis word: the cells that those words copied


class _Best(NamedTuple):
    """Each game's best ended hypothesis. It stays on the device, so that no step has to wait for it."""

    score: Tensor  # game
    length: Tensor  # game
    options: Tensor  # game word
    read: Tensor  # game word
    cells: Tensor  # game word
    done: Tensor  # game: whether its most probable hypothesis has ended

    def update(self, scores: Tensor, parents: Tensor, ends: Tensor, said: Said, beams: _Beams) -> "_Best":
        """With the candidates (game candidate) that are on the beam, in falling order of score."""
        score, rank = scores.masked_fill(~ends, -math.inf).max(1, keepdim=True)
        score, length = score.squeeze(1) / beams.read.shape[-1], said.options.shape[-1]
        better = (score > self.score) & ~self.done
        parent = torch.arange(len(scores), device=scores.device), parents.gather(1, rank).squeeze(1)

        def chosen(new: Tensor, old: Tensor) -> Tensor:
            return torch.where(better.unsqueeze(1), new, F.pad(old, (0, length - old.shape[1])))

        return _Best(
            score=torch.where(better, score, self.score),
            length=self.length.masked_fill(better, length),
            options=chosen(said.options[parent], self.options),
            read=chosen(beams.read[parent][:, :-1], self.read),
            cells=chosen(beams.cells[parent][:, 1:], self.cells),
            done=self.done | ends[:, 0],
        )

    def hypothesis(self, game: int, words: list[str]) -> Hypothesis:
        length = int(self.length[game])
        text = [words[option] for option in self.options[game, :length].tolist()]
        read, cells = self.read[game, :length].tolist(), self.cells[game, :length].tolist()
        return Hypothesis(text, read, self.score[game].item(), cells)


@torch.inference_mode()
def beam_search(
    network: System, examples: Sequence[Example], vocabulary: Vocabulary, config: Config
) -> list[Hypothesis]:
    """Each game's best summary. A game's search stops once its most probable hypothesis ends."""
    device = network.device
    records = collate_records(examples).to(device)
    memory, state = network.begin(network.encoder(records), records, config)
    lexicon, words = make_lexicon(examples, vocabulary)
    safe_words = config.max_length // int(
        lexicon.sizes.max()
    )  # so many cannot be too long, whatever they are
    lexicon = Lexicon(*(part.to(device) for part in lexicon))
    zeros = torch.zeros(len(examples), 1, dtype=torch.long, device=device)
    first = zeros.unsqueeze(2)
    beams, said = _Beams(zeros.to(memory.cells), zeros, first + START, first + NO_CELL), Said.nothing(lexicon)
    best = _Best(
        beams.scores[:, 0] - math.inf,
        zeros[:, 0],
        zeros[:, :0],
        zeros[:, :0],
        zeros[:, :0],
        zeros[:, 0].bool(),
    )
    games, found = list(range(len(examples))), {}
    look_every = _LOOK_EVERY.get(device.type, 1)
    step = torch.compile(network.step, dynamic=True) if config.compile else network.step
    copied = zeros + NO_CELL

    for written in itertools.count():
        state, (attention, copy, spell, generate) = step(Previous(beams.read[..., -1], copied), state, memory)
        copying = copy * said.copyable(attention.alpha.flatten(2), lexicon, config)
        chances = lexicon.chances(copying, spell, (1 - copy) * generate)
        _forbid(
            chances,
            said.repeats(lexicon, config),
            beams.tokens,
            lexicon,
            config,
            near_limit=written >= safe_words,
        )
        scores, parents, options = _candidates(chances, beams.scores, config.beam)
        ends = (options == END) | (scores == -math.inf)
        on_beam = slice(None), slice(config.beam)
        if look_every > 1 or ends[on_beam].any():
            best = best.update(scores[on_beam], parents, ends[on_beam], said, beams)

        scores, kept = scores.masked_fill(ends, -math.inf).topk(min(config.beam, scores.shape[1]))
        parents, options = parents.gather(1, kept), options.gather(1, kept)
        own = torch.arange(len(games), device=device).unsqueeze(1), parents
        cells, by_copying = lexicon.sources(options, copying[own], spell[own])
        copied = cells.masked_fill(2 * by_copying <= chances[*own, options], NO_CELL)
        said = _take(said, own).extend(options, cells, copied != NO_CELL, lexicon)
        read = torch.cat([beams.read[own], lexicon.read(options, cells).unsqueeze(2)], 2)
        beams = _Beams(
            scores,
            beams.tokens[own] + lexicon.sizes.gather(1, options),
            read,
            torch.cat([beams.cells[own], copied.unsqueeze(2)], 2),
        )
        state = state.take(*own)

        if written % look_every == 0 and best.done.any():
            for place in best.done.nonzero().flatten().tolist():
                found[games[place]] = best.hypothesis(place, words[games[place]])
            games, going_on = [game for game in games if game not in found], ~best.done
            if not games:
                break
            beams, said, best = _take(beams, going_on), _take(said, going_on), _take(best, going_on)
            memory, lexicon = _take(memory, going_on), _take(lexicon, going_on)
            state, copied = state.take(going_on), copied[going_on]
    return [found[game] for game in range(len(examples))]


_Tensors = TypeVar("_Tensors", _Beams, _Best, Said, Memory, Lexicon)


def _take(tensors: _Tensors, index: Tensor | tuple[Tensor, Tensor]) -> _Tensors:
    parts: list[Any] = [None if part is None else part[index] for part in tensors]
    return type(tensors)(*parts)


def _forbid(
    chances: Tensor, repeats: Tensor, tokens: Tensor, lexicon: Lexicon, config: Config, near_limit: bool
) -> None:
    """Zeroes the chances of special words, of `repeats`, and of words that break the length limits."""
    ending = chances[..., END].clamp(min=_FLOOR) * (tokens >= config.min_length)
    chances.clamp_(min=_FLOOR).mul_((lexicon.sizes > 0).unsqueeze(1)).scatter_(2, repeats, 0.0)
    if near_limit:
        chances *= lexicon.sizes.unsqueeze(1) <= (config.max_length - tokens).unsqueeze(2)
    chances[..., END] = ending


def _candidates(chances: Tensor, scores: Tensor, beam: int) -> tuple[Tensor, Tensor, Tensor]:
    """The best continuations' scores, parents and options: twice the beam, as half may be endings."""
    each = min(beam + 1, chances.shape[-1])
    chances, options = chances.topk(each)
    scores = (scores.unsqueeze(2) + chances.log()).flatten(1)
    scores, chosen = scores.topk(min(2 * beam, scores.shape[1]))
    return scores, chosen // each, options.flatten(1).gather(1, chosen)
