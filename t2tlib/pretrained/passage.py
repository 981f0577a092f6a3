"""A prompt and a text after it, as the network reads them: each word's chance, and where it looks."""

from collections.abc import Collection, Iterator, Sequence

import torch
from torch import Tensor

from t2tlib.data.text import detokenise, printed
from t2tlib.errors import InputError
from t2tlib.generation.prompts import Place, Prompt
from t2tlib.pretrained.network import Memory, Network

_AT_ONCE = 64  # words; every head's attention is held for each


class Passage:
    """`prose` is the text as the model wrote it, if that is known. A word of `words` is one or more of the
    model's tokens, and its chance is their product."""

    def __init__(self, network: Network, prompt: Prompt, words: Sequence[str], prose: str = "") -> None:
        self.network, self.prompt, self.words = network, prompt, words
        spans = _located(words, prose)
        if spans is None:
            spans = _located(printed(words), prose := detokenise(words)) or []
        self.asked, answer = network.tokenizer.framed(prompt.text), network.tokenizer.answer(prose)
        self.lead = network.lead(self.asked.ids)
        self.ids = self.lead + answer.ids
        """All that the decoder reads."""
        if len(self.ids) > network.tokenizer.longest:
            raise InputError(
                f"{network.tokenizer.system}: its window is too small for {len(self.ids)} tokens"
            )
        last = [len(answer.ids) - 1]  # for a character that the tokenizer drops
        self.tokens = [[len(self.lead) + token for token in own or last] for own in answer.covering(spans)]
        """For each word, its places in `ids`."""
        self.places = list(prompt.spans)
        self.cells = self.asked.covering(prompt.spans.values())
        """For each of `places`, the tokens of its value and the next, which is the first to know it whole."""
        taken = {token for tokens in self.cells for token in tokens}
        self._owners = torch.zeros(len(self.asked.ids), len(self.places), device=network.own.device)
        for place, tokens in enumerate(self.cells):
            tokens += [token + 1 for token in tokens[-1:] if token + 1 not in taken]
            self._owners[tokens, place] = 1
        self.log_chances = [0.0] * len(words)
        """Of each word. Like `_memory`, they are known once the text has been watched."""
        self._memory = Memory([], [])

    @torch.no_grad()
    def watch(self) -> Iterator[tuple[int, Tensor, Tensor]]:
        """For each word: its place, the log chances (token) at its first step, and its attention by cell
        (layer head place). A number's space is often a token by itself, and that step is averaged in."""
        ends = [len(self.lead) - 1, *(own[-1] for own in self.tokens)]
        memory = self.network.begin(tuple(self.asked.ids))
        for first in range(0, len(self.words), _AT_ONCE):
            words = range(first, min(first + _AT_ONCE, len(self.words)))
            start = min(ends[first], self.tokens[first][0] - 1)
            ids = self.ids[start : ends[words.stop]]
            memory, chances, layers = self.network.read(memory.until(start), ids, len(ids), watched=True)
            seen = torch.stack(
                [layer[0, ..., : len(self._owners)].float() @ self._owners for layer in layers]
            )
            for word in words:
                own = self.tokens[word]
                steps = [token - 1 - start for token in own]
                self.log_chances[word] = float(chances[0, steps, [self.ids[token] for token in own]].sum())
                spaced = slice(steps[0] - (own[0] - ends[word] > 1), steps[0] + 1)
                yield word, chances[0, steps[0]], seen[:, :, spaced].mean(2)
        self._memory = memory

    def log_chance_scaled(self, word: int, presence: Tensor) -> Tensor:
        """For each way (variant place) of scaling the values that the word's steps read from each cell."""
        first = self.tokens[word][0]
        shares = 1 + (presence - 1) @ (self._owners / self._owners.sum(1, keepdim=True).clamp(min=1)).T
        return self._chance(word, self._memory.until(first - 1).scaled(shares), self.ids, first - 1)

    @torch.no_grad()
    def log_chance_without(self, word: int, places: Collection[Place]) -> float:
        """With these cells changed in the prompt. A causal model reads again from the first of them."""
        asked = self.network.tokenizer.framed(self.prompt.without(places)).ids
        ids = self.network.lead(asked) + self.ids[len(self.lead) :]
        if not self.network.tokenizer.is_causal:
            return float(self._chance(word, self.network.begin(tuple(asked)), ids, len(self.lead) - 1))
        pairs = enumerate(zip(asked, self.lead, strict=False))
        same = next((token for token, (new, old) in pairs if new != old), len(asked) - 1)
        return float(self._chance(word, self._memory.until(same), ids, same))

    def _chance(self, word: int, memory: Memory, ids: list[int], start: int) -> Tensor:
        """`ids` end in the text, and `memory` holds those before `start`."""
        own, shift = self.tokens[word], len(ids) - len(self.ids)
        _, chances, _ = self.network.read(memory, ids[start : own[-1] + shift], len(own))
        return chances[:, range(len(own)), [self.ids[token] for token in own]].sum(1)


def _located(words: Sequence[str], prose: str) -> list[range] | None:
    """Each word's characters, unless the prose is of other words."""
    spans, end = [], 0
    for word in words:
        if (start := prose.find(word, end)) < 0 or any(map(str.isalnum, prose[end:start])):
            return None
        spans.append(range(start, end := start + len(word)))
    return spans
