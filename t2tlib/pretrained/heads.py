"""Whose attention a trace shows.

Most heads never look at a cell, and the last layer's hardly do. So by default the model first reads true
lines about an invented table, and the heads are taken that look at each figure's own cell.
"""

import random
import re
from weakref import WeakKeyDictionary

import torch
from torch import Tensor

from t2tlib.data.game import UNDATED, Game
from t2tlib.errors import InputError
from t2tlib.generation.prompts import Piece, Prompt
from t2tlib.pretrained.network import Network
from t2tlib.pretrained.passage import Passage

_CHOSEN = 5
_NAMES = ("Ada Lind", "Ben Okoro", "Cora Diaz", "Dev Shah", "Eli Moss", "Fay Chen", "Gus Berg", "Hana Ito")
_UNITS = ("apples", "letters", "coins", "books")
_HEAD = re.compile(r"([0-9]{1,4})(?:\.([0-9]{1,4}))?")
_margins: WeakKeyDictionary[Network, Tensor] = WeakKeyDictionary()


def chosen_heads(network: Network, choice: str) -> Tensor:
    """(layer head): which are meant by "auto", "all", or a list such as "7,12.3", counted from 0."""
    chosen, choice = torch.zeros(network.shape, dtype=torch.bool), choice.strip().lower()
    if choice == "auto":
        if network not in _margins:
            _margins[network] = _measured(network)
        chosen.view(-1)[_margins[network].flatten().argsort(descending=True)[:_CHOSEN]] = True
        return chosen
    if choice == "all":
        return ~chosen
    layers, heads = network.shape
    for part in choice.split(","):
        found = _HEAD.fullmatch(part.strip())
        if not found or int(found[1]) >= layers or int(found[2] or 0) >= heads:
            raise InputError(
                f"setting attention_heads: expected auto, all, LAYER or LAYER.HEAD, with layers 0 to "
                f"{layers - 1} and heads 0 to {heads - 1}, found {part!r}"
            )
        chosen[int(found[1]), int(found[2]) if found[2] else slice(None)] = True
    return chosen


def _measured(network: Network) -> Tensor:
    """(layer head): by how much its attention to a figure's cell exceeds that to any other, on average."""
    chance, pieces, words, right = random.Random(0), [Piece("Report on this table.\n")], list[str](), {}
    table = [[str(chance.randrange(30)) for _ in _UNITS] for _ in _NAMES]
    for i, name in enumerate(_NAMES):
        pieces += [Piece("\n"), Piece(name, (i, len(_UNITS), 0)), Piece(":")]
        for j, unit in enumerate(_UNITS):
            pieces += [
                Piece(" "),
                Piece(table[i][j], (i, j, 0)),
                Piece(f" {unit}{',' if _UNITS[j + 1 :] else '.'}"),
            ]
    for i in chance.sample(range(len(_NAMES)), len(_NAMES)):
        words += [*_NAMES[i].split(), "had"]
        for j, after in enumerate((",", "and", ".")):
            right[len(words)] = i, j, 0
            words += [table[i][j], _UNITS[j], after]
    passage = Passage(network, Prompt(Game("", UNDATED, ()), [], tuple(pieces)), words)
    margins = []
    for word, _, cells in passage.watch():
        if word in right:
            place = passage.places.index(right[word])
            margins.append(cells[..., place] - cells.index_fill(-1, network.tensor([place]), 0).amax(-1))
    return torch.stack(margins).mean(0).cpu()
