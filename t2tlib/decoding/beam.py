"""Beam search over many games at once."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor

from t2tlib.config import Config
from t2tlib.data.batches import collate_records
from t2tlib.data.examples import Example
from t2tlib.data.vocabulary import END, Vocabulary
from t2tlib.decoding.closing import body_length, holding_back
from t2tlib.decoding.constraints import UNDIRECTED, Directions
from t2tlib.decoding.hypotheses import Beams, Best, take
from t2tlib.decoding.lexicon import Lexicon, make_lexicon
from t2tlib.decoding.refusals import Judge, Refusal
from t2tlib.decoding.steering import Steering
from t2tlib.model.system import Prediction, System

_FLOOR = 1e-30  # an allowed word whose probability underflowed must still beat a forbidden one
_LOOK_EVERY = {"cpu": 1, "cuda": 16}  # words between looks for finished games; a look makes a GPU's host wait

Watcher = Callable[[int, tuple[str, ...], float], object]
"""Is told of each hypothesis that gets onto a beam: its game's index, its words, and its log-probability."""


@dataclass(frozen=True)
class Hypothesis:
    words: list[str]
    previous: list[int]
    """The id that the decoder read before each word."""
    score: float
    """The log-probability, the end mark included: per word, or summed if `beam_score` says so."""
    cells: list[int] = field(default_factory=list)
    """The cell that each word copied, or NO_CELL."""
    refusals: tuple[Refusal, ...] = ()


@torch.inference_mode()
def beam_search(
    network: System,
    examples: Sequence[Example],
    vocabulary: Vocabulary,
    config: Config,
    directions: Directions = UNDIRECTED,
    judges: Sequence[Judge] = (),
    watch: Watcher | None = None,
) -> list[Hypothesis]:
    """Each game's best summary. A game's search stops once its most probable hypothesis ends.

    `judges`, one per game, switch the guard on.
    """
    device = network.device
    records = collate_records(examples).to(device)
    memory, state = network.begin(network.encoder(records, silenced=directions.silenced), records, config)
    lexicon, words = make_lexicon(examples, vocabulary, directions.prefix)
    safe_words = config.max_length // int(lexicon.sizes.max())  # so many cannot be too long
    lexicon = Lexicon(*(part.to(device) for part in lexicon))
    beams = Beams.begin(lexicon, state, memory.cells.dtype)
    best, games, found = Best.none(beams), list(range(len(examples))), {}
    shortest = torch.tensor(
        [[max(config.min_length, body_length(e, config))] for e in examples], device=device
    )
    if config.closing_from:
        judges = [holding_back(e, config, judge) for e, judge in itertools.zip_longest(examples, judges)]
    steering = None
    if judges or directions.steers:
        steering = Steering(words, directions, judges, beams, config, network.aims(memory))
    look_every = 1 if steering or watch else _LOOK_EVERY.get(device.type, 1)
    step = torch.compile(network.step, dynamic=True) if config.compile else network.step

    for written in itertools.count():
        attended = steering.attended(memory, beams) if steering else memory
        state, prediction = step(beams.previous, beams.state, attended)
        copying, own_chances = _chances(prediction, beams, lexicon, config)
        chances = _allowed(own_chances, beams, lexicon, config, shortest, near_limit=written >= safe_words)
        if steering:
            steering.restrict(chances, own_chances, beams, games)
        scores, parents, options = _candidates(chances, beams.scores, config.beam)
        ends = (options == END) | (scores == -math.inf)
        on_beam = slice(None), slice(config.beam)
        if look_every > 1 or ends[on_beam].any():
            best = best.update(scores[on_beam], parents, ends[on_beam], beams, config.beam_score == "mean")
        if watch:
            _report(watch, beams, (scores, parents, options), games, words, config.beam)

        scores, kept = scores.masked_fill(ends, -math.inf).topk(min(config.beam, scores.shape[1]))
        parents, options = parents.gather(1, kept), options.gather(1, kept)
        own = torch.arange(len(games), device=device).unsqueeze(1), parents
        cells, by_copying = lexicon.sources(options, copying[own], prediction.spell[own])
        copied = 2 * by_copying > own_chances[*own, options]
        beams = beams._replace(state=state).take(*own).extend(scores, options, cells, copied, lexicon)
        if steering:
            beams, best = steering.review(beams, best, games)

        if written % look_every == 0 and best.done.any():
            for place in best.done.nonzero().flatten().tolist():
                game, path = games[place], best.path(place)
                text = [words[game][option] for option in path.options]
                refusals = steering.refusals(game, text) if steering else ()
                found[game] = Hypothesis(text, path.previous, best.score[place].item(), path.cells, refusals)
            games, going_on = [game for game in games if game not in found], ~best.done
            if not games:
                break
            beams, best = beams.take(going_on), take(best, going_on)
            memory, lexicon, shortest = take(memory, going_on), take(lexicon, going_on), shortest[going_on]
    return [found[game] for game in range(len(examples))]


def _chances(prediction: Prediction, beams: Beams, lexicon: Lexicon, config: Config) -> tuple[Tensor, Tensor]:
    """The chance of copying each cell that may be copied, and the chance of each option."""
    copying, generating = prediction.terms()
    copying = beams.blocking.copyable(copying, lexicon, config)
    return copying, lexicon.chances(copying, prediction.spell, generating)


def _allowed(
    chances: Tensor, beams: Beams, lexicon: Lexicon, config: Config, shortest: Tensor, near_limit: bool
) -> Tensor:
    """`chances` with zeros for special words, for repeats, and for words that break the length limits."""
    allowed = chances.clamp(min=_FLOOR)
    ending = allowed[..., END] * (beams.tokens >= shortest)
    allowed.mul_((lexicon.sizes > 0).unsqueeze(1)).scatter_(2, beams.blocking.repeats(lexicon, config), 0.0)
    if near_limit:
        allowed *= lexicon.sizes.unsqueeze(1) <= (config.max_length - beams.tokens).unsqueeze(2)
    allowed[..., END] = ending
    return allowed


def _candidates(chances: Tensor, scores: Tensor, beam: int) -> tuple[Tensor, Tensor, Tensor]:
    """The best continuations' scores, parents and options: twice the beam, as half may be endings."""
    each = min(beam + 1, chances.shape[-1])
    chances, options = chances.topk(each)
    scores = (scores.unsqueeze(2) + chances.log()).flatten(1)
    scores, chosen = scores.topk(min(2 * beam, scores.shape[1]))
    return scores, chosen // each, options.flatten(1).gather(1, chosen)


def _report(
    watch: Watcher,
    beams: Beams,
    candidates: tuple[Tensor, Tensor, Tensor],
    games: list[int],
    words: list[list[str]],
    beam: int,
) -> None:
    for place, game in enumerate(games):
        alive, going_on = beams.alive(place), 0
        for rank, (score, parent, option) in enumerate(
            zip(*(c[place].tolist() for c in candidates), strict=True)
        ):
            if score > -math.inf and (rank if option == END else going_on) < beam:
                watch(game, tuple(words[game][word] for word in (*alive[parent], option)), score)
            going_on += option != END
