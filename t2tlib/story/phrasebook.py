"""A phrasebook: patterns for sentences, and the sentences that they allow about one matter.

A pattern is a line of tokens. `[a|b c|]` is a choice, here of "a", "b c" or nothing, and `<name>` is a choice
among the patterns of that entry. `{name}` stands for some tokens of the matter. `?name` requires that the
matter has that key, and `!name` that it does not. `~` rations a wording, so that it is open to some games
only. A wording whose needs are not met is left out, so every sentence that remains is true.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from t2tlib.data.game import Cell
from t2tlib.errors import InputError

_PIECE = re.compile(r"[\[|\]]|[^\s\[|\]]+")


class Token(NamedTuple):
    text: str
    cell: Cell | None = None
    """The cell that it copies."""


Matter: TypeAlias = Mapping[str, tuple[Token, ...]]
"""What may be said of a topic. A key that only states a condition has no tokens."""


@dataclass(frozen=True, slots=True, eq=False)
class Choice:
    """Any one of some wordings."""

    wordings: tuple[Wording, ...]


class _Need(NamedTuple):
    sign: str  # one of { ? ! ~
    key: str


Wording: TypeAlias = tuple[Token | Choice | _Need, ...]
Rest: TypeAlias = "tuple[Wording, int, Rest] | None"
"""What is left of a sentence: a wording from some place on, and then the rest of those around it."""


class Phrasebook:
    def __init__(self, entries: Mapping[str, Sequence[str]]) -> None:
        self._patterns, self._entries = entries, dict[str, Choice]()
        for name in entries:
            self._entry(name)

    def sentences(self, entry: str, matter: Matter, is_open: Callable[[str], bool]) -> Choice | None:
        """All that the entry can say of the matter, in tokens and choices alone; None if that is nothing.

        `is_open` is asked about each rationed wording.
        """
        done: dict[Choice, Choice | None] = {}

        def choice(given: Choice) -> Choice | None:
            if given not in done:
                left = tuple(w for w in map(wording, given.wordings) if w is not None)
                done[given] = Choice(left) if left else None
            return done[given]

        def wording(given: Wording) -> Wording | None:
            parts: list[Token | Choice] = []
            for part in given:
                if isinstance(part, Token):
                    parts.append(part)
                elif isinstance(part, Choice):
                    if (inner := choice(part)) is None:
                        return None
                    parts.append(inner)
                elif not (
                    is_open(part.key) if part.sign == "~" else (part.key in matter) != (part.sign == "!")
                ):
                    return None
                elif part.sign == "{":
                    parts += matter[part.key]
            return tuple(parts)

        return choice(self._entries[entry])

    def _entry(self, name: str) -> Choice:
        if name not in self._entries:
            if name not in self._patterns:
                raise InputError(f"the phrasebook has no entry <{name}>")
            self._entries[name] = self._choice(
                iter(_PIECE.findall(f"{'|'.join(self._patterns[name])}]")), name
            )
        return self._entries[name]

    def _choice(self, pieces: Iterator[str], entry: str) -> Choice:
        wordings: list[list[Token | Choice | _Need]] = [[]]
        for piece in pieces:
            if piece == "]":
                return Choice(tuple(map(tuple, wordings)))
            if piece == "|":
                wordings.append([])
            elif piece == "[":
                wordings[-1].append(self._choice(pieces, entry))
            elif piece[0] == "<":
                wordings[-1].append(self._entry(piece[1:-1]))
            elif piece[0] in "{?!~":
                wordings[-1].append(_Need(piece[0], piece.strip("{}?!~") or f"{entry} {len(wordings)}"))
            else:
                wordings[-1].append(Token(piece))
        raise InputError(f"the phrasebook's entry <{entry}> has a [ without its ]")


def whole(sentences: Choice) -> Rest:
    return (sentences,), 0, None


def next_tokens(rest: Rest) -> Iterator[tuple[Token, Rest]]:
    """Each token that may come next, with what is left after it: None if it ends the sentence."""
    if rest is None:
        return
    wording, place, outer = rest
    part, after = wording[place], (wording, place + 1, outer) if place + 1 < len(wording) else outer
    if isinstance(part, Choice):
        for inner in part.wordings:
            yield from next_tokens((inner, 0, after) if inner else after)
    elif isinstance(part, Token):
        yield part, after
