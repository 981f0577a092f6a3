"""The words that can be written about a batch of games: the generator's, then each game's own cell values."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from t2tlib.data.batches import pad
from t2tlib.data.examples import Example
from t2tlib.data.text import SPELLED
from t2tlib.data.vocabulary import PAD, Vocabulary


class Lexicon(NamedTuple):
    """An option is a word's place in its game's list. A cell that gives no word points at PAD."""

    written: Tensor  # game cell: the option that copying the cell writes
    spelled: Tensor  # game cell: the option that copying it as a number word writes
    cell_ids: Tensor  # game cell: the word id to read after copying it as it is
    word_ids: Tensor  # game option: the word id to read otherwise
    sizes: Tensor  # game option: tokens in the word; 0 for one that is never written

    def chances(self, alpha: Tensor, copy: Tensor, spell: Tensor, generate: Tensor) -> Tensor:
        """Equation 1 summed over z: (game hypothesis option) from alpha (game hypothesis cell)."""
        chances = alpha.new_zeros(*alpha.shape[:2], self.sizes.shape[1])
        torch.mul(generate, 1 - copy, out=chances[..., : generate.shape[-1]])
        copied = copy * alpha
        as_words = copied * spell * (self.spelled != PAD).unsqueeze(1)
        chances.scatter_add_(2, self.written.unsqueeze(1).expand_as(alpha), copied - as_words)
        return chances.scatter_add_(2, self.spelled.unsqueeze(1).expand_as(alpha), as_words)

    def read(self, options: Tensor, alpha: Tensor) -> Tensor:
        """The word ids that follow from `options` (game hypothesis). Of equal cells, alpha picks."""
        strength, cell = torch.where(self.written.unsqueeze(1) == options.unsqueeze(2), alpha, -1).max(-1)
        return torch.where(strength >= 0, self.cell_ids.gather(1, cell), self.word_ids.gather(1, options))


def make_lexicon(examples: Sequence[Example], vocabulary: Vocabulary) -> tuple[Lexicon, list[list[str]]]:
    """The lexicon, and each game's list of words."""
    lists, written, spelled = [], [], []
    for example in examples:
        words = list(vocabulary.words[: vocabulary.generated])
        options = {word: index for word, index in vocabulary.word_ids.items() if index < len(words)}
        grid = np.zeros((2, *example.copyable.shape), int)
        rows = example.game.rows
        for i, j in np.argwhere(example.copyable):
            value = rows[i].values[j] or ""
            for form, word in enumerate(filter(None, (value, SPELLED.get(value)))):
                grid[form, i, j] = options.setdefault(word, len(words))
                if grid[form, i, j] == len(words):
                    words.append(word)
        lists.append(words)
        written.append(grid[0])
        spelled.append(grid[1])
    sizes = pad([np.array([word.count(" ") + 1 for word in words]) for words in lists])
    sizes[:, : vocabulary.specials] = 0
    lexicon = Lexicon(
        written=pad(written).flatten(1),
        spelled=pad(spelled).flatten(1),
        cell_ids=pad([example.values[..., 0] for example in examples]).flatten(1),
        word_ids=pad([np.array(list(map(vocabulary.value_id, words))) for words in lists]),
        sizes=sizes,
    )
    return lexicon, lists
