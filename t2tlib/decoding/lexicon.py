"""The words that can be written about a batch of games: the generator's, then each game's own cell values."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from t2tlib.data.batches import pad
from t2tlib.data.examples import Example
from t2tlib.data.text import SENTENCE_ENDS, SPELLED
from t2tlib.data.vocabulary import PAD, Vocabulary


class Lexicon(NamedTuple):
    """An option is a word's place in its game's list. A cell that gives no word points at PAD. The cells
    of earlier dates, where a model can copy them, follow tonight's."""

    written: Tensor  # game cell: the option that copying the cell writes
    spelled: Tensor  # game cell: the option that copying it as a number word writes
    cell_ids: Tensor  # game cell: the word id to read after copying it as it is
    word_ids: Tensor  # game option: the word id to read otherwise
    sizes: Tensor  # game option: tokens in the word; 0 for one that is never written
    first_names: Tensor  # game cell: whether it opens a person's name, which the next cell completes
    sides: Tensor  # game cell: as in `Example`
    stops: Tensor  # game option: whether it ends a sentence

    def chances(self, copying: Tensor, spell: Tensor, generating: Tensor) -> Tensor:
        """Equation 1 summed over z, (game hypothesis option), from the chances per cell and per word."""
        chances = F.pad(generating, (0, self.sizes.shape[1] - generating.shape[-1]))
        for options, shares in self._forms(copying, spell):
            chances.scatter_add_(2, options.expand_as(shares), shares)
        return chances

    def sources(self, options: Tensor, copying: Tensor, spell: Tensor) -> tuple[Tensor, Tensor]:
        """For `options` (game hypothesis): the likeliest cell to give each, and the chance that any does."""
        chosen = options.unsqueeze(2)
        written, spelled = (shares * (given == chosen) for given, shares in self._forms(copying, spell))
        by_cell = written + spelled
        return by_cell.argmax(-1), by_cell.sum(-1)

    def read(self, options: Tensor, cells: Tensor) -> Tensor:
        """The word ids to read next: for a cell's value that cell's own, which may be a stand-in's."""
        as_it_is = self.written.gather(1, cells) == options
        return torch.where(as_it_is, self.cell_ids.gather(1, cells), self.word_ids.gather(1, options))

    def _forms(self, copying: Tensor, spell: Tensor) -> tuple[tuple[Tensor, Tensor], ...]:
        """Each cell's option and chance as it is, then as a number word."""
        written, spelled = self.written.unsqueeze(1), self.spelled.unsqueeze(1)
        as_words = copying * spell * (spelled != PAD)
        return (written, copying - as_words), (spelled, as_words)


def make_lexicon(
    examples: Sequence[Example], vocabulary: Vocabulary, forced: Sequence[str] = ()
) -> tuple[Lexicon, list[list[str]]]:
    """The lexicon, and each game's list of words. `forced` words get a place even if nothing writes them."""
    lists, written, spelled = [], [], []
    for example in examples:
        words = list(vocabulary.words[: vocabulary.generated])
        options = {word: index for word, index in vocabulary.word_ids.items() if index < len(words)}
        grid = np.zeros((2, example.copied_dates, *example.copyable.shape), int)
        for ago, i, j, value in _copyable(example):
            for form, word in enumerate(filter(None, (value, SPELLED.get(value)))):
                grid[form, ago, i, j] = options.setdefault(word, len(words))
                if grid[form, ago, i, j] == len(words):
                    words.append(word)
        lists.append(words + [word for word in dict.fromkeys(forced) if word not in options])
        written.append(grid[0])
        spelled.append(grid[1])
    sizes = pad([np.array([word.count(" ") + 1 for word in words]) for words in lists])
    sizes[:, : vocabulary.specials] = 0
    dates = examples[0].copied_dates
    lexicon = Lexicon(
        written=pad(written).flatten(1),
        spelled=pad(spelled).flatten(1),
        cell_ids=pad([example.values[..., :dates] for example in examples]).movedim(-1, 1).flatten(1),
        word_ids=pad([np.array(list(map(vocabulary.value_id, words))) for words in lists]),
        sizes=sizes,
        sides=pad([example.sides for example in examples]).flatten(1).repeat(1, dates),
        stops=pad([np.array([word in SENTENCE_ENDS for word in words]) for words in lists]),
        first_names=pad([example.first_names for example in examples]).flatten(1).repeat(1, dates),
    )
    return lexicon, lists


def _copyable(example: Example) -> Iterator[tuple[int, int, int, str]]:
    """The date, row, column and value of all that may be copied. Of earlier dates, that is the numbers."""
    rows = example.game.rows
    for i, j in np.argwhere(example.copyable).tolist():
        yield 0, i, j, rows[i].values[j] or ""
    for i, j, ago in np.argwhere(~np.isnan(example.magnitudes[..., 1 : example.copied_dates])).tolist():
        yield ago + 1, i, j, example.earlier[i][ago][1].values[j] or ""
