"""The beam as a tree: every hypothesis that the search kept, and what became of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, groupby
from typing import NamedTuple

import pandas as pd

from t2tlib.data.vocabulary import END
from t2tlib.decoding.constraints import size
from t2tlib.decoding.refusals import Judge
from t2tlib.generation.replay import Replay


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
    fate: str
    """chosen, dropped, ended or refused."""


@dataclass(frozen=True, repr=False)
class BeamTree:
    nodes: list[Node]
    """Parents come before their children, and a node's id is its index."""

    def window(self, start: int, stop: int) -> list[Node]:
        """The nodes from token `start` up to token `stop`."""
        return [node for node in self.nodes if start <= node.position < stop]

    def lanes(self) -> list[int]:
        """Where to draw each node. The chosen text runs down lane 0, and a branch keeps its lane."""
        reach, lanes = [node.step for node in self.nodes], [0] * len(self.nodes)
        for node in reversed(self.nodes):
            if node.parent is not None:
                reach[node.parent] = max(reach[node.parent], reach[node.id])
        for _, step in groupby(
            (node for node in self.nodes if node.fate != "chosen"), lambda node: node.step
        ):
            taken, homeless = {0}, []
            for node in sorted(step, key=lambda node: -reach[node.id]):
                lanes[node.id] = 0 if node.parent is None else lanes[node.parent]
                if lanes[node.id] in taken:
                    homeless.append(node.id)
                taken.add(lanes[node.id])
            free = (lane for lane in count(1) if lane not in taken)
            for place in sorted(homeless, key=lanes.__getitem__):
                lanes[place] = next(free)
        return lanes

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.nodes, columns=list(Node._fields)).astype({"parent": "Int64"})

    def __repr__(self) -> str:
        return f"<BeamTree of {len(self.nodes)} nodes>"


def search_tree(replay: Replay, judges: Sequence[Judge]) -> BeamTree:
    """Searches again, and this time takes notes."""
    scores: dict[tuple[str, ...], float] = {}
    best = replay.search(judges, lambda game, words, score: scores.setdefault(words, score))
    end = replay.vocabulary.words[END]
    chosen, nodes = (*best.words, end), dict[tuple[str, ...], Node]()
    for words in sorted(scores, key=lambda words: (len(words), -scores[words])):
        parent, score, length = nodes.get(words[:-1]), scores[words], len(words)
        fate = "ended" if words[-1] == end else "dropped"
        if any(tuple(no.words[:length]) == words and size(words) > no.position for no in best.refusals):
            fate = "refused"
        nodes[words] = Node(
            id=len(nodes),
            parent=parent.id if parent else None,
            step=length - 1,
            position=parent.position + size([parent.word]) if parent else 0,
            word=words[-1],
            chance=math.exp(score - (parent.score if parent else 0)),
            score=score,
            fate="chosen" if chosen[:length] == words else fate,
        )
    return BeamTree(list(nodes.values()))
