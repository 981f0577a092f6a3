"""Finds the sentence of a phrasebook that is most like a reference, by dynamic programming."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from t2tlib.data.game import Cell
from t2tlib.story.phrasebook import Choice, Token, Wording

_LONGEST_RUN = 4  # words, as in BLEU
_GAINS = (0.0, 0.35, 0.9, 1.4, 1.9)  # of a word, by the length of the shared run that it ends
_ELSEWHERE = 0.7  # the worth of a run that stands in another sentence of the reference
_WORD_COST = 0.1
_STATED, _UNSTATED = 1.5, -3.0  # of a figure that the reference gives, or does not
_KEPT = 3  # ways to each place in a wording

_Run = tuple[str, ...]
_Ways = dict[_Run, tuple[float, tuple[Token, ...]]]
"""By the shared run that they end in: the best score, and its tokens."""


def _runs(words: Sequence[str]) -> Iterator[_Run]:
    for length in range(1, _LONGEST_RUN + 1):
        yield from zip(*(words[start:] for start in range(length)), strict=False)


class Matcher:
    """Each run of the reference's words is rewarded as often as it stands there."""

    def __init__(
        self, reference: Sequence[str], stated: Collection[Cell], unstated: Collection[Cell]
    ) -> None:
        self._left = Counter(_runs(reference))
        self._worth = dict.fromkeys(stated, _STATED) | dict.fromkeys(unstated, _UNSTATED)

    def take(self, sentences: Choice, model: Sequence[str], ends: bool = True) -> tuple[Token, ...]:
        """The best sentence, whose runs are then used up."""
        _, tokens = self.best(sentences, model, ends)
        self._left -= Counter(_runs(" ".join(token.text for token in tokens).split()))
        return tokens

    def best(
        self, sentences: Choice, model: Sequence[str], ends: bool = True
    ) -> tuple[float, tuple[Token, ...]]:
        """`model` is the reference's own sentence on the topic. Unless it `ends`, a clause is sought."""
        near, left, worth = set(_runs(model)), self._left, self._worth
        done: dict[tuple[Choice | Token, _Run], _Ways] = {}

        def through(part: Choice | Token, run: _Run) -> _Ways:
            if (ways := done.get((part, run))) is None:
                ways = done[part, run] = say(part, run) if isinstance(part, Token) else choose(part, run)
            return ways

        def say(token: Token, run: _Run) -> _Ways:
            score = worth.get(token.cell, 0.0) if token.cell else 0.0
            for word in token.text.split():
                run = (*run[1 - _LONGEST_RUN :], word)
                while run and run not in left:
                    run = run[1:]
                score += _GAINS[len(run)] * (1 if run in near else _ELSEWHERE) - _WORD_COST
            return {run[1 - _LONGEST_RUN :]: (score, (token,))}

        def choose(choice: Choice, run: _Run) -> _Ways:
            ways: _Ways = {}
            for wording in choice.wordings:
                for after, way in follow(wording, run).items():
                    if after not in ways or way[0] > ways[after][0]:
                        ways[after] = way
            if len(ways) > _KEPT and choice is not sentences:
                return dict(sorted(ways.items(), key=lambda item: -item[1][0])[:_KEPT])
            return ways

        def follow(wording: Wording, run: _Run) -> _Ways:
            ways: _Ways = {run: (0.0, ())}
            for part in wording:
                assert isinstance(part, Token | Choice)
                longer: _Ways = {}
                for before, (score, tokens) in ways.items():
                    for after, (gain, more) in through(part, before).items():
                        if after not in longer or score + gain > longer[after][0]:
                            longer[after] = score + gain, tokens + more
                ways = longer
            return ways

        return max(
            choose(sentences, (".",)).values(), key=lambda way: ((way[1][-1].text == ".") == ends, way[0])
        )
