"""The beam as a tree: every hypothesis that the search kept, and what became of it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from t2tlib.data.vocabulary import END
from t2tlib.decoding.constraints import size
from t2tlib.decoding.refusals import Judge
from t2tlib.generation.replay import Replay

if TYPE_CHECKING:
    import pandas as pd

Fate = Literal["chosen", "dropped", "ended", "refused"]
Words = tuple[str, ...]


class Node(NamedTuple):
    id: int
    parent: int | None
    step: int
    """The words before it."""
    position: int
    """The tokens before it."""
    word: str
    chance: float
    score: float
    """The summed log chance of the words up to and with this one."""
    fate: Fate


@dataclass(frozen=True, repr=False)
class BeamTree:
    nodes: list[Node]
    """Parents come before their children, and a node's id is its index."""

    def window(self, start: int, stop: int) -> list[Node]:
        """The nodes from token `start` up to token `stop`."""
        return [node for node in self.nodes if start <= node.position < stop]

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.nodes, columns=list(Node._fields)).astype({"parent": "Int64"})

    def __repr__(self) -> str:
        return f"<BeamTree of {len(self.nodes)} nodes>"


def search_tree(replay: Replay, judges: Sequence[Judge]) -> BeamTree:
    """Searches again, and this time takes notes."""
    scores: dict[Words, float] = {}

    def note(game: int, words: Words, score: float) -> None:
        scores.setdefault(words, score)

    best, end = replay.search(judges, note), replay.vocabulary.words[END]
    chosen = set(_beginnings((*best.words, end)))
    refused = {
        words
        for refusal in best.refusals
        for words in _beginnings(refusal.words)
        if size(words) > refusal.position
    }
    fates: dict[Words, Fate] = {
        words: "chosen" if words in chosen else "refused" for words in chosen | refused
    }
    return _tree(scores, fates, end)


def _beginnings(words: Words) -> Iterable[Words]:
    return (words[:length] for length in range(1, len(words) + 1))


def _tree(scores: Mapping[Words, float], fates: Mapping[Words, Fate], end: str) -> BeamTree:
    nodes: dict[Words, Node] = {}
    for words in sorted(scores, key=lambda words: (len(words), -scores[words])):
        parent, score = nodes.get(words[:-1]), scores[words]
        nodes[words] = Node(
            id=len(nodes),
            parent=parent.id if parent else None,
            step=len(words) - 1,
            position=parent.position + size([parent.word]) if parent else 0,
            word=words[-1],
            chance=math.exp(score - (parent.score if parent else 0)),
            score=score,
            fate=fates.get(words, "ended" if words[-1] == end else "dropped"),
        )
    return BeamTree(list(nodes.values()))
