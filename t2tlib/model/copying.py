"""Conditional copy (equation 1): a word is either generated, or copied from a cell by the attention."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from t2tlib.data.batches import Records, Texts

FLOOR = 1e-12  # keeps the logarithm finite when the attention has missed altogether
_AT_ONCE = 256  # words whose scores over the vocabulary stay in a CPU's cache


def mixture(copy: Tensor, alpha: Tensor, generate: Tensor) -> tuple[Tensor, Tensor]:
    """The two terms of equation 1: the chance of copying a cell, and that of generating a word."""
    return copy * alpha, (1 - copy) * generate


class ConditionalCopy(nn.Module):
    """Beside the paper's switch there is a second one, which writes a copied 7 as "7" or as "seven"."""

    def __init__(self, width: int, generated: int, switch_input: str = "state") -> None:
        super().__init__()
        self.switch_input = switch_input
        self.switch = nn.Linear(width, 1)
        self.generator = nn.Linear(width, generated)
        self.speller = nn.Linear(width, 1)

    def forward(self, states: Tensor, attentional: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The chances of copying (* 1), of spelling a copy (* 1) and of each generated word (* word)."""
        generate = self.generator(attentional).softmax(-1)
        return self._switch(states, attentional).sigmoid(), self.speller(attentional).sigmoid(), generate

    def _switch(self, states: Tensor, attentional: Tensor) -> Tensor:
        score: Tensor = self.switch(states if self.switch_input == "state" else attentional)
        return score

    def loss(
        self, states: Tensor, attentional: Tensor, alpha: Tensor, records: Records, texts: Texts
    ) -> Tensor:
        """`-log P(y, z)`, summed over all words of all texts."""
        switch = self._switch(states, attentional).squeeze(-1).to(alpha.dtype)
        at = texts.generated_at
        generating = -F.logsigmoid(-switch.flatten()[at]).sum()
        at_once = _AT_ONCE if at.is_cpu else max(1, len(at))
        inputs, words = attentional.flatten(0, 1).index_select(0, at), texts.words.flatten()[at]
        for own_inputs, own_words in zip(inputs.split(at_once), words.split(at_once), strict=True):
            generating = generating + F.cross_entropy(self.generator(own_inputs), own_words, reduction="sum")

        sources = texts.sources.flatten(2)
        spellable = (sources & records.spellable.flatten(1).unsqueeze(1)).any(-1) | (texts.games_ago > 0)
        spell = self.speller(attentional).squeeze(-1).to(alpha.dtype)
        copying = F.logsigmoid(switch) + (alpha.flatten(2).where(sources, 0).sum(-1) + FLOOR).log()
        copying = copying + spellable * F.logsigmoid(torch.where(texts.spelled, spell, -spell))
        return generating - (copying * sources.any(-1)).sum()
