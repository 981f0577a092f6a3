"""Where one game's search must go and must not go: a forced beginning, banned words, and a pinned row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

import torch

from t2tlib.config import Config
from t2tlib.data.text import SENTENCE_ENDS
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.model.attention import MASKED

_LONGEST_WORD = 6  # tokens
_LONGEST_BAN = 30  # words


@dataclass(frozen=True)
class Directions:
    """The part of an intervention that the network and the search carry out."""

    prefix: tuple[str, ...] = ()
    """The tokens that the text begins with."""
    pin: tuple[int, int] | None = None
    """A row, and the token from which the attention stays on it until the sentence ends. The prefix must
    reach that token."""
    silenced: tuple[str, ...] = ()

    @property
    def steers(self) -> bool:
        return bool(self.prefix or self.pin)

    def pinned_steps(self, words: Sequence[str]) -> range:
        """The steps that the pin holds, as far as `words` and the step after them."""
        if self.pin is None:
            return range(0)
        first = step_of(words, self.pin[1])
        stops = (step for step in range(first, len(words)) if words[step] in SENTENCE_ENDS)
        is_reached = size(words) >= self.pin[1]
        return range(first, next(stops, len(words)) + is_reached)

    def pinned(self, memory: Any, config: Config) -> Any:
        """`memory`, with every row but the pinned one out of the attention's reach."""
        assert self.pin is not None
        elsewhere = torch.full_like(memory.row_bias, MASKED)
        elsewhere[:, self.pin[0]] = 0
        memory = memory._replace(row_bias=memory.row_bias + elsewhere)
        if config.row_encoder:  # beta does it alone, and gamma keeps its meaning in the other rows
            return memory
        return memory._replace(cell_bias=memory.cell_bias + elsewhere.unsqueeze(2))


UNDIRECTED = Directions()


def size(words: Sequence[str]) -> int:
    """How many tokens the words have."""
    return sum(len(word.split()) for word in words)


def step_of(words: Sequence[str], position: int) -> int:
    """The index of the word that holds the token at `position`; `len(words)` if none does."""
    return sum(end <= position for end in accumulate(len(word.split()) for word in words))


class Ban(NamedTuple):
    after: list[int]
    """The options that a hypothesis must begin with for the ban to hold."""
    options: list[int]
    lasting: bool = False
    """Whether it holds for the rest of the sentence, and not only for the next word."""

    def reaches(self, length: int) -> bool:
        return 0 <= length - len(self.after) <= self.lasting * _LONGEST_BAN


class Constraints:
    """`forced` holds the options that every hypothesis begins with. The first `given` are the user's."""

    def __init__(self, words: list[str], prefix: Sequence[str]) -> None:
        self.words = words
        self.stops = {option for option, word in enumerate(words) if word in SENTENCE_ENDS}
        self.forced = list(self._options(prefix)) if prefix else []
        self.given = len(self.forced)
        self.bans: list[Ban] = []

    def text(self, options: Sequence[int]) -> list[str]:
        return [self.words[option] for option in options]

    def may_ban(self, length: int) -> bool:
        return any(ban.reaches(length) for ban in self.bans)

    def banned(self, written: list[int]) -> list[int]:
        """The options that may not follow `written`."""
        return [option for ban in self.bans if self._holds(ban, written) for option in ban.options]

    def _holds(self, ban: Ban, written: list[int]) -> bool:
        before, since = written[: len(ban.after)], written[len(ban.after) :]
        return ban.reaches(len(written)) and before == ban.after and self.stops.isdisjoint(since)

    def _options(self, tokens: Sequence[str]) -> Iterator[int]:
        """The longest word at each place, so that "Trail Blazers" is one copy."""
        options = {word: option for option, word in enumerate(self.words) if option >= Vocabulary.specials}
        while tokens:
            spans = (" ".join(tokens[:length]) for length in range(_LONGEST_WORD, 0, -1))
            word = next(span for span in spans if span in options)
            yield options[word]
            tokens = tokens[size([word]) :]
