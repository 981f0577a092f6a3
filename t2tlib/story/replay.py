"""Runs the story system over a report that it wrote, and tells its choices from the rules'."""

import dataclasses
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, groupby

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from t2tlib.data.vocabulary import END, UNKNOWN
from t2tlib.decoding.beam import Hypothesis, Watcher
from t2tlib.decoding.constraints import size
from t2tlib.decoding.refusals import Judge
from t2tlib.generation.replay import Replay
from t2tlib.model.system import Prediction
from t2tlib.model.trace import ALTERNATIVES, Alternative, Odds, Rule, Trace
from t2tlib.story.options import FLOOR, Options
from t2tlib.story.outline import Outline
from t2tlib.story.parser import Place
from t2tlib.story.phrasebook import Token
from t2tlib.story.search import Found
from t2tlib.story.steering import CONTEXT, Polish


@dataclasses.dataclass(frozen=True, eq=False, kw_only=True)
class OutlinedReplay(Replay):
    """A word's chance is its share among the allowed words. A word that is left out of the text is empty."""

    outline: Outline
    found: Found
    polish: Polish

    def search(self, judges: Sequence[Judge], watch: Watcher) -> Hypothesis:
        """From the notes that the search kept."""
        texts: dict[int, tuple[str, ...]] = {-1: ()}
        for number, (before, token, score) in enumerate(self.found.steps):
            texts[number] = (*texts[before], token.text if token else self.vocabulary.words[END])
            watch(0, texts[number], score)
        return Hypothesis([token.text for token in self.found.tokens], self.found.previous, self.found.score)

    @cached_property
    def places(self) -> list[Place]:
        """Before each token, and after the last."""
        return list(accumulate(self.found.tokens, Place.after, initial=Place.start(self.outline)))

    def trace(self) -> Trace:
        topics, rules, start = self.places[-1].told.topics, [], 0
        for number, steps in groupby(range(len(self.words)), lambda step: len(self.places[step].told.topics)):
            if (stop := start + size([self.words[step] for step in steps])) > start:
                rules.append(Rule(topics[number].entry, topics[number].row, start, stop))
            start = stop
        return dataclasses.replace(super().trace(), rules=rules)

    def log_chance(self, step: int, presence: Tensor) -> Tensor:
        step, options = self._deciding(step), Options(self.vocabulary, self.records)
        place = self.places[step]
        allowed, factors = zip(*options.allowed(place), strict=True)
        chances = options.chances(self._at(step, presence))[:, 0, list(allowed)]
        own = (chances + FLOOR) * chances.new_tensor(factors)
        return torch.log_softmax(own.log(), 1)[:, place.next_tokens.index(self.found.tokens[step])]

    def _odds(self, prediction: Prediction) -> list[Odds]:
        options = Options(self.vocabulary, self.records)
        chances, odds = options.chances(prediction)[0].cpu().numpy(), []
        for word, step in zip(self.words, map(self._deciding, range(len(self.words))), strict=True):
            own, shares = self.found.tokens[step], dict(options.shares(self.places[step], chances[step]))
            likeliest = sorted(shares, key=lambda token: -shares[token])[:ALTERNATIVES]
            named = [Alternative(word if t == own else self._printed(t, step), shares[t]) for t in likeliest]
            odds.append(Odds(shares[own], named, len(shares), self._overruled(options, step, chances[step])))
        return odds

    def _overruled(self, options: Options, step: int, chances: NDArray[np.floating]) -> Alternative | None:
        allowed = list(set(map(options.of, self.places[step].next_tokens)))
        if len(self.places[step].next_tokens) == 1 or chances[allowed].sum() >= 0.5:
            return None
        forbidden = chances.copy()
        forbidden[allowed] = 0
        cell = options.cell(best := int(forbidden.argmax()))
        word = self.example.game.rows[cell[0]].values[cell[1]] if cell else self.vocabulary.words[best]
        return Alternative(word or self.vocabulary.words[UNKNOWN], float(chances[best]))

    def _deciding(self, step: int) -> int:
        """Where an article was chosen and then left out, the choice shows on the name that had to follow."""
        return step - (self._follows_a_gap(step) and len(self.places[step].next_tokens) == 1)

    def _follows_a_gap(self, step: int) -> bool:
        return bool(self.places[step].sentence) and not self.words[step - 1]

    def _printed(self, token: Token | None, step: int) -> str:
        """As it would stand in the text, with any article that the written word does without."""
        if token is None:
            return self.vocabulary.words[END]
        words = self.polish([*self.found.tokens[max(step - CONTEXT, 0) : step], token])
        return " ".join(words[-1 - self._follows_a_gap(step) :]).strip() or token.text
