"""Runs a system over a known text: one that it wrote, or any other (forced decoding)."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np
import torch
from torch import Tensor

from t2tlib.config import Config
from t2tlib.data.batches import Records, collate_records
from t2tlib.data.examples import Example, Tensoriser
from t2tlib.data.game import Cell
from t2tlib.data.vocabulary import END, START, UNKNOWN, Vocabulary
from t2tlib.decoding.beam import Hypothesis, Watcher, beam_search
from t2tlib.decoding.constraints import Directions
from t2tlib.decoding.lexicon import Lexicon, make_lexicon
from t2tlib.decoding.refusals import Judge
from t2tlib.model.decoder import Attention
from t2tlib.model.devices import threads
from t2tlib.model.encoder import Encoding
from t2tlib.model.system import NO_CELL, Prediction, Previous, System
from t2tlib.model.trace import ALTERNATIVES, Alternative, Odds, Trace, make_trace

_FLOOR = 1e-20  # keeps the logarithm finite for a cell that the attention cannot reach


def locate(cells: Sequence[int], rows: int, columns: int) -> tuple[list[Cell | None], list[int]]:
    """The cells that `Previous` numbers so, and their dates."""
    sources = [None if cell == NO_CELL else divmod(cell % (rows * columns), columns) for cell in cells]
    return sources, [max(cell, 0) // (rows * columns) for cell in cells]


@dataclass(frozen=True, eq=False)
class Replay:
    network: System
    vocabulary: Vocabulary
    example: Example
    config: Config
    directions: Directions
    words: Sequence[str] = ()
    previous: Sequence[int] = ()
    """The id that the decoder read before each word."""
    sources: Sequence[Cell | None] = ()
    """The cell that each word copied."""
    games_ago: Sequence[int] = ()
    """The dates of those cells, if any may be of an earlier game."""

    def search(self, judges: Sequence[Judge], watch: Watcher) -> Hypothesis:
        """Repeats the search that wrote the text."""
        return beam_search(
            self.network, [self.example], self.vocabulary, self.config, self.directions, judges, watch
        )[0]

    @torch.no_grad()
    def reading(self, tokens: Sequence[str], tensoriser: Tensoriser) -> Replay:
        """Of `tokens` instead. Of the cells that a word may be a copy of, the attention picks one."""
        words = tensoriser.words(self.example, tokens)
        texts, ids = [word.text for word in words], tensoriser.reference(words).words.tolist()
        _, memories, state = self._begin(texts, self.records)
        previous, cells = [START], [NO_CELL]
        for step, word in enumerate(words):
            read = self._previous(previous[-1:], cells[-1:], games=1)
            state, prediction = self.network.step(read, state, memories[step])
            alpha = prediction.attention.alpha[0, 0].cpu().numpy()
            cell = max(word.sources, key=alpha.__getitem__, default=None)
            cells.append(self._earlier_source(word.text, prediction) or self._flat(cell, word.games_ago))
            previous.append(ids[step] if cell is None or word.spelled else int(self.example.values[*cell, 0]))
        sources, games_ago = locate(cells[1:], *self.example.columns.shape)
        return dataclasses.replace(
            self, words=texts, previous=previous[:-1], sources=sources, games_ago=games_ago
        )

    def _earlier_source(self, word: str, prediction: Prediction) -> int:
        """The cell of an earlier date from which the network would copy the word, or else 0."""
        lexicon, words = self._lexicon
        if prediction.attention.delta is None or word not in words:
            return 0
        option = torch.tensor([[words.index(word)]], device=self.network.device)
        cell, copying = lexicon.sources(option, prediction.terms()[0], prediction.spell)
        is_copy = 2 * copying > self._chances(prediction)[0, 0, option]
        return int(cell) if is_copy and cell >= self.example.columns.size else 0

    @torch.no_grad()
    def trace(self) -> Trace:
        with threads(self.network.device):
            encoding, prediction = self._predict(max(len(self.words), 1), self.records)
        recorded = encoding.weights | prediction.attention._asdict() | {"copy": prediction.copy.squeeze(-1)}
        arrays = {name: part[0].cpu().numpy() for name, part in recorded.items() if part is not None}
        odds = self._odds(prediction)
        chances, likeliest, *rules = zip(*odds, strict=True) if odds else ((), ())
        arrays["chance"] = np.array(chances)
        dimensions = self.network.dimensions or self.config.dimensions  # a hierarchical encoder fuses none
        return make_trace(
            self.example, self.words, arrays, dimensions, self.sources, likeliest, self.games_ago, *rules
        )

    def _odds(self, prediction: Prediction) -> list[Odds]:
        chances, (lexicon, listed) = self._chances(prediction)[0, : len(self.words)], self._lexicon
        writable = lexicon.sizes[0] > 0
        writable[END] = True
        own, choices = chances[range(len(self.words)), self._options].tolist(), int(writable.sum())
        likeliest, options = (part.tolist() for part in (chances * writable).topk(ALTERNATIVES))
        return [
            Odds(chance, [Alternative(listed[option], p) for option, p in zip(*step, strict=True)], choices)
            for chance, *step in zip(own, options, likeliest, strict=True)
        ]

    def log_chance(self, step: int, presence: Tensor) -> Tensor:
        """Of the word at `step`, for each way (variant row column) of scaling the records."""
        return torch.log(self._chances(self._at(step, presence))[:, 0, self._options[step]] + _FLOOR)

    def _at(self, step: int, presence: Tensor) -> Prediction:
        variants = Records(
            **{name: t.expand(len(presence), *t.shape[1:]) for name, t in vars(self.records).items()}
        )
        _, (attention, *switches) = self._predict(step + 1, variants, presence)
        delta = None if attention.delta is None else attention.delta[:, -1:]
        return Prediction(Attention(attention.alpha[:, -1:], delta=delta), *(p[:, -1:] for p in switches))

    def log_chance_by_past(self, step: int, presence: Tensor) -> Tensor:
        """As `log_chance`, for each way (variant row column games_ago) of scaling the earlier records."""
        encoder = self.network.encoder

        def scaled(layer: object, inputs: object, made: tuple[Tensor, Tensor]) -> tuple[Tensor, Tensor]:
            return made[0], made[1] * presence.unsqueeze(-1)

        with (encoder.history or encoder.records).register_forward_hook(scaled):
            return self.log_chance(step, presence.new_ones(presence.shape[:-1]))

    @cached_property
    def records(self) -> Records:
        return collate_records([self.example]).to(self.network.device)

    def _begin(
        self, words: Sequence[str], records: Records, presence: Tensor | None = None
    ) -> tuple[Encoding, list[Any], Any]:
        """The encoding, the memory that each step attends to, and the first state."""
        encoding = self.network.encoder(records, presence, self.directions.silenced)
        memory, state = self.network.begin(encoding, records, self.config)
        held = self.directions.pinned_steps(words)
        pinned = self.directions.pinned(memory, self.config) if held else memory
        return encoding, [pinned if step in held else memory for step in range(len(words) + 1)], state

    def _predict(
        self, steps: int, records: Records, presence: Tensor | None = None
    ) -> tuple[Encoding, Prediction]:
        encoding, memories, state = self._begin(self.words, records, presence)
        cells = [NO_CELL, *map(self._flat, self.sources, self.games_ago or repeat(0))]
        read = self._previous([START, *self.previous[1:steps]], cells[:steps], len(records.tables))
        if self.directions.pin is None:
            return encoding, self.network.replay(read, state, memories[0])
        predictions = []
        for step in range(steps):
            one = Previous(*(part[:, step : step + 1] for part in read))
            state, prediction = self.network.step(one, state, memories[step])
            predictions.append(prediction)
        return encoding, Prediction.joined(predictions)

    def _previous(self, ids: Sequence[int], cells: Sequence[int], games: int) -> Previous:
        return Previous(*torch.tensor([[ids], [cells]], device=self.network.device).expand(-1, games, -1))

    def _flat(self, cell: Cell | None, games_ago: int = 0) -> int:
        rows, columns = self.example.columns.shape
        return NO_CELL if cell is None else int((games_ago * rows + cell[0]) * columns + cell[1])

    def _chances(self, prediction: Prediction) -> Tensor:
        copying, generating = prediction.terms()
        return self._lexicon[0].chances(copying, prediction.spell, generating)

    @cached_property
    def _lexicon(self) -> tuple[Lexicon, list[str]]:
        lexicon, [words] = make_lexicon([self.example], self.vocabulary)
        return Lexicon(*(part.to(self.network.device) for part in lexicon)), words

    @cached_property
    def _options(self) -> list[int]:
        """A nickname counts as the cell that it stands for, and a word that the model lacks as `<unk>`."""
        lexicon, words = self._lexicon
        options = {word: option for option, word in enumerate(words) if option >= Vocabulary.specials}
        of_cells = lexicon.written[0].tolist()
        return [
            options.get(word) or (of_cells[self._flat(cell)] if cell else UNKNOWN)
            for word, cell in zip(self.words, self.sources, strict=True)
        ]
