"""Rules that keep beam search out of loops. A small model left alone says its likeliest sentence many times.

They only forbid. Nothing is renormalised, so a hypothesis that was about to repeat itself falls off the beam.
"""

from typing import NamedTuple, Self

import torch
from torch import Tensor
from torch.nn import functional as F

from t2tlib.config import Config
from t2tlib.data.vocabulary import PAD
from t2tlib.decoding.lexicon import Lexicon


class Said(NamedTuple):
    """What each hypothesis has written."""

    options: Tensor  # game hypothesis word
    echoes: Tensor  # game hypothesis word: how many words just before that one equal the latest words
    generated: Tensor  # game hypothesis: words since the last copy
    introduced: Tensor  # game hypothesis cell: the first names that were copied
    awaited: Tensor  # game hypothesis: if the last word was a first name, its surname's cell; else 0

    @classmethod
    def nothing(cls, lexicon: Lexicon) -> Self:
        none = lexicon.written.new_zeros(len(lexicon.written), 1, 0)
        return cls(none, none, none.sum(-1), torch.zeros_like(lexicon.first_names).unsqueeze(1), none.sum(-1))

    def copyable(self, alpha: Tensor, config: Config) -> Tensor:
        """With `names_once`, alpha without the used first names, and after one only its own surname."""
        if not config.names_once:
            return alpha
        cells, awaited = torch.arange(alpha.shape[-1], device=alpha.device), self.awaited.unsqueeze(2)
        return alpha * (~self.introduced & ((awaited == 0) | (cells == awaited)))

    def repeats(self, config: Config) -> Tensor:
        """The options (game hypothesis word) that would say a phrase again, filled up with PAD."""
        again = torch.zeros_like(self.options, dtype=torch.bool)
        if config.no_repeat:
            again |= self.echoes >= config.no_repeat - 1
        if config.no_repeat_generated:
            again |= self.echoes.minimum(self.generated.unsqueeze(2)) >= config.no_repeat_generated - 1
        return torch.where(again, self.options, PAD)

    def extend(self, options: Tensor, cells: Tensor, copied: Tensor, lexicon: Lexicon) -> "Said":
        """After one more word each: its option, its likeliest cell, and whether it was a copy."""
        latest = options.unsqueeze(2)
        first_name = copied & lexicon.first_names.gather(1, cells)
        newly = torch.zeros_like(self.introduced).scatter_(2, cells.unsqueeze(2), first_name.unsqueeze(2))
        return Said(
            options=torch.cat([self.options, latest], 2),
            echoes=F.pad((self.echoes + 1) * (self.options == latest), (1, 0)),
            generated=(self.generated + 1) * ~copied,
            introduced=self.introduced | newly,
            awaited=(cells + 1) * first_name,
        )
