"""The story system's last epochs: it writes reports of its own, and learns from how they score.

This is REINFORCE (Williams 1992). A choice is credited with the rewards of the rest of its sentence and some
of those of the next, less what other choices after the same word earned. Every report is true and well formed
whatever is chosen, so the scores can reward nothing but selection, order and wording.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

import torch
from torch import Tensor

from t2tlib.data.batches import Records
from t2tlib.data.examples import Example
from t2tlib.data.game import Game
from t2tlib.data.text import sentence_spans
from t2tlib.data.vocabulary import START, Vocabulary
from t2tlib.decoding.hypotheses import take
from t2tlib.model.system import System
from t2tlib.story.options import FLOOR, Options, aiming
from t2tlib.story.outline import Outline, storyteller_of
from t2tlib.story.parser import Place
from t2tlib.story.phrasebook import Token
from t2tlib.story.rewards import Rewards

_DRAFTS = 3  # of each game
_NEXT_SENTENCE = 0.3
_WHOLE = 0.4  # of the whole report's reward, for the opening and for the choice of each topic
_STRAYING = 0.03  # the weight of a loss that keeps the network's chances on what the outline allows
_VARIETY = 0.02  # the weight of the entropy, without which one wording would drive out the others
_LENGTHS = (0.4, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.3)  # as shares of the `length` setting


class _Draft(NamedTuple):
    tokens: list[Token]
    chosen: list[int]
    """The option of each token, and of the end."""
    allowed: list[list[tuple[int, float]]]


def practice_loss(
    network: System, vocabulary: Vocabulary, examples: Sequence[Example], records: Records, seed: int
) -> Tensor:
    """Summed over the games, which have references."""
    chance, config, games = random.Random(seed), network.config, [example.game for example in examples]
    teller, options = storyteller_of(games[0]), Options(vocabulary, records)
    outlines = [teller.outline(game, round(config.length * chance.choice(_LENGTHS))) for game in games]
    memory, state = network.begin(network.encoder(records), records, config)
    memory = aiming(memory, outlines)
    drafts = _drafts(network, memory, state, outlines, options, chance)
    credits = _credits(games, drafts)

    each = torch.arange(len(games), device=network.device).repeat_interleave(_DRAFTS)
    read = torch.nn.utils.rnn.pad_sequence([torch.tensor([START, *d.chosen[:-1]]) for d in drafts], True)
    prediction = network.replay(options.previous(read.to(each.device)), state.take(each), take(memory, each))
    steps = [(number, step) for number, draft in enumerate(drafts) for step in range(len(draft.chosen))]
    entries = [
        (place, number, step, option, option == drafts[number].chosen[step], factor)
        for place, (number, step) in enumerate(steps)
        for option, factor in drafts[number].allowed[step]
    ]
    place, number, step, option, is_chosen, factor = (
        torch.tensor(p, device=each.device) for p in zip(*entries, strict=True)
    )
    chances = (options.chances_at(prediction, number, step, option) + FLOOR) * factor
    totals = chances.new_zeros(len(steps)).index_add(0, place, chances)
    shares = chances / totals[place]
    credit = chances.new_tensor([each for own in credits for each in own])[place]
    loss = -(credit * is_chosen * shares.log()).sum() + _VARIETY * (shares * shares.log()).sum()
    return (loss - _STRAYING * totals.log().sum()) / _DRAFTS


@torch.no_grad()
def _drafts(
    network: System,
    memory: Any,
    state: Any,
    outlines: Sequence[Outline],
    options: Options,
    chance: random.Random,
) -> list[_Draft]:
    """Some reports of each game, drawn by the network's chances."""
    places: dict[int, Place] = dict(enumerate(p for o in outlines for p in [Place.start(o)] * _DRAFTS))
    drafts = [_Draft([], [], []) for _ in places]
    games = torch.arange(len(outlines), device=network.device).unsqueeze(1)
    state, read = state.take(games, games.new_zeros(1, _DRAFTS)), [START] * len(drafts)
    while places:
        previous = options.previous(games.new_tensor(read).view(-1, _DRAFTS))
        state, prediction = network.step(previous, state, memory)
        chances = options.chances(prediction).flatten(0, 1).cpu().numpy()
        for number, place in list(places.items()):
            [token] = chance.choices(*zip(*options.shares(place, chances[number]), strict=True))
            read[number] = options.of(token)
            drafts[number].chosen.append(read[number])
            drafts[number].allowed.append(options.allowed(place))
            if token is None:
                del places[number]
            else:
                drafts[number].tokens.append(token)
                places[number] = place.after(token)
    return drafts


def _credits(games: Sequence[Game], drafts: Sequence[_Draft]) -> list[list[float]]:
    """For each choice of each draft, how much better it did than others after the same word."""
    returns: list[list[float]] = []
    for number, game in enumerate(games):
        teller, rewards = storyteller_of(game), Rewards(game)
        texts = [teller.polished(game, draft.tokens) for draft in drafts[number * _DRAFTS :][:_DRAFTS]]
        gains, totals = zip(*map(rewards, texts), strict=True)
        returns += [
            _returns(own, text, whole - fmean(totals))
            for own, text, whole in zip(gains, texts, totals, strict=True)
        ]
    before = [["", *(t.cell[1] if t.cell else t.text for t in draft.tokens)] for draft in drafts]
    alike = defaultdict(list)
    for words, own in zip(before, returns, strict=True):
        for word, earned in zip(words, own, strict=True):
            alike[word].append(earned)
    usually = {word: fmean(earned) for word, earned in alike.items()}
    return [
        [earned - usually[word] for word, earned in zip(*pair, strict=True)]
        for pair in zip(before, returns, strict=True)
    ]


def _returns(gains: Sequence[float], words: Sequence[str], lead: float) -> list[float]:
    """One for each word, and one for the end. `lead` is the report's lead over the game's other drafts."""
    spans = sentence_spans(words)
    following = [*(_NEXT_SENTENCE * sum(gains[span]) for span in spans[1:]), 0.0]
    return [
        sum(gains[place : span.stop]) + after + _WHOLE * lead * (place < max(span.start + 2, spans[0].stop))
        for span, after in zip(spans, following, strict=True)
        for place in range(span.start, span.stop)
    ] + [_WHOLE * lead]
