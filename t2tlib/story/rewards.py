"""What each word of a report adds to its BLEU, its content selection and its content ordering."""

from collections import Counter
from collections.abc import Sequence

from t2tlib.data.domain import domain_of
from t2tlib.data.game import Game

# In points of BLEU, for one more match of n words: a quarter of BLEU, over the usual number of such matches.
_MATCH = (0.026, 0.056, 0.107, 0.173)
_SELECTION, _ORDERING = 0.1, 0.5  # the worth of a point of CS F1 and of CO
_USUAL_F1 = 0.52
_WORD = 0.012  # what a word must earn, since it takes the room of another


class Rewards:
    def __init__(self, game: Game) -> None:
        self.game, self.domain = game, domain_of(game)
        self._runs = Counter(run for _, run in _runs(game.summary))
        self._facts = list(self._stated(game.summary))

    def __call__(self, words: Sequence[str]) -> tuple[list[float], float]:
        """The reward of each word, which may have any number of tokens, and that of the whole report."""
        from rapidfuzz.distance import OSA  # a host that trains other systems need not have it

        tokens = " ".join(words).split()
        owners = [place for place, word in enumerate(words) for _ in word.split()]
        gains, left = [-_WORD] * len(words), self._runs.copy()
        for end, run in _runs(tokens):
            if left[run] > 0:
                left[run] -= 1
                gains[owners[end - 1]] += _MATCH[len(run) - 1]
        stated = self._stated(tokens)
        facts = list(stated)
        order = OSA.normalized_similarity(facts, self._facts)
        total = sum(gains) + 100 * _ORDERING * order
        for index, (fact, start) in enumerate(stated.items()):
            selection = (2 * (fact in self._facts) - _USUAL_F1) / (len(facts) + len(self._facts))
            ordering = order - OSA.normalized_similarity(facts[:index] + facts[index + 1 :], self._facts)
            gains[owners[start]] += 100 * (_SELECTION * selection + _ORDERING * ordering)
            total += 100 * _SELECTION * selection
        return gains, total

    def _stated(self, tokens: Sequence[str]) -> dict[tuple[str, str, float], int]:
        """Each fact once, with the token at which it first stands."""
        stated: dict[tuple[str, str, float], int] = {}
        for entity, column, value, (start, _) in self.domain.extract(tokens, self.game):
            stated.setdefault((entity, column, value), start)
        return stated


def _runs(tokens: Sequence[str]) -> list[tuple[int, tuple[str, ...]]]:
    """Each run of up to four tokens, and where it ends."""
    sizes = range(1, len(_MATCH) + 1)
    return [(end, tuple(tokens[end - size : end])) for size in sizes for end in range(size, len(tokens) + 1)]
