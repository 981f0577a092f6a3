"""Rules that keep beam search from a small model's worst habits: loops, and names that do not go together.

They only forbid. Nothing is renormalised, so a hypothesis that was about to break one falls off the beam.
"""

from typing import NamedTuple, Self

import torch
from torch import Tensor
from torch.nn import functional as F

from t2tlib.config import Config
from t2tlib.data.vocabulary import PAD
from t2tlib.decoding.lexicon import Lexicon


class BlockingState(NamedTuple):
    """What each hypothesis has written."""

    options: Tensor  # game hypothesis word
    ngram_overlap: Tensor  # game hypothesis word: how many words just before that one equal the latest words
    generated: Tensor  # game hypothesis: words since the last copy
    introduced: Tensor  # game hypothesis cell: the cells copied so far
    in_sentence: Tensor  # game hypothesis cell: the cells copied since the last full stop
    awaited: Tensor  # game hypothesis: if the last word was a first name, its surname's cell; else 0
    side: Tensor  # game hypothesis: `Lexicon.sides` of the sentence's last name; 0 if it has none yet

    @classmethod
    def nothing(cls, lexicon: Lexicon) -> Self:
        none = lexicon.written.new_zeros(len(lexicon.written), 1, 0)
        zero, nobody = none.sum(-1), torch.zeros_like(lexicon.first_names).unsqueeze(1)
        return cls(none, none, generated=zero, introduced=nobody, in_sentence=nobody, awaited=zero, side=zero)

    def copyable(self, chances: Tensor, lexicon: Lexicon, config: Config) -> Tensor:
        """The chances of copying, without the cells that may not be copied next."""
        if config.names_once:
            cells, awaited = torch.arange(chances.shape[-1], device=chances.device), self.awaited.unsqueeze(2)
            chances = chances * (
                ~(self.introduced & lexicon.first_names.unsqueeze(1)) & ((awaited == 0) | (cells == awaited))
            )
        if config.same_side:
            sides, last = lexicon.sides.unsqueeze(1), self.side.unsqueeze(2)
            chances = chances * ((sides * last >= 0) | (sides == -last))
        if config.once_per_sentence:
            chances = chances * ~self.in_sentence
        if config.facts_once:
            chances = chances * ~(self.introduced & (lexicon.sides == 0).unsqueeze(1))
        return chances

    def repeats(self, lexicon: Lexicon, config: Config) -> Tensor:
        """The options (game hypothesis any) that would say something again, filled up with PAD."""
        again = torch.zeros_like(self.options, dtype=torch.bool)
        if config.no_repeat:
            again |= self.ngram_overlap >= config.no_repeat - 1
        if config.no_repeat_generated:
            again |= self.ngram_overlap.minimum(self.generated.unsqueeze(2)) >= config.no_repeat_generated - 1
        options = torch.where(again, self.options, PAD)
        if config.once_per_sentence:  # a group's name could otherwise come back through the generator
            groups = self.in_sentence & (lexicon.sides < 0).unsqueeze(1)
            options = torch.cat([options, torch.where(groups, lexicon.written.unsqueeze(1), PAD)], 2)
        return options

    def extend(self, options: Tensor, cells: Tensor, copied: Tensor, lexicon: Lexicon) -> "BlockingState":
        """After one more word each: its option, its likeliest cell, and whether it was a copy."""
        latest, goes_on = options.unsqueeze(2), ~lexicon.stops.gather(1, options)
        newly = torch.zeros_like(self.introduced).scatter_(2, cells.unsqueeze(2), copied.unsqueeze(2))
        side = lexicon.sides.gather(1, cells) * copied
        return BlockingState(
            options=torch.cat([self.options, latest], 2),
            ngram_overlap=F.pad((self.ngram_overlap + 1) * (self.options == latest), (1, 0)),
            generated=(self.generated + 1) * ~copied,
            introduced=self.introduced | newly,
            in_sentence=(self.in_sentence | newly) & goes_on.unsqueeze(2),
            awaited=(cells + 1) * (copied & lexicon.first_names.gather(1, cells)),
            side=torch.where(side == 0, self.side, side) * goes_on,
        )
