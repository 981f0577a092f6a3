"""DEL (Li and Wan 2018): write a template with slots, then fill each slot in view of the whole template.

The template's decoder reads a slot where other decoders read the copied word. Its attention gives each slot
a provisional filler, which lets the ordinary search write the template. decoding/delayed.py replaces those.
"""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from t2tlib.config import Config
from t2tlib.data.batches import Records, Texts
from t2tlib.data.vocabulary import PAD, Vocabulary
from t2tlib.model.attention import MASKED
from t2tlib.model.baselines.opatt import NOT_A_NUMBER, magnitude_table
from t2tlib.model.baselines.pointing import Copies, Pointer, find_copies, find_places, pointed_at
from t2tlib.model.baselines.sequences import BiLSTM, pick
from t2tlib.model.copying import FLOOR
from t2tlib.model.decoder import Attention, Memory, State
from t2tlib.model.encoder import Encoding
from t2tlib.model.initialise import initialise
from t2tlib.model.network import Network
from t2tlib.model.system import NO_CELL, Prediction, Previous
from t2tlib.model.unrolled import unroll


class Fillers(NamedTuple):
    """`Memory`, and what each cell can fill."""

    cells: Tensor
    cell_bias: Tensor
    row_keys: Tensor | None
    row_bias: Tensor
    copyable: Tensor  # game cell
    kinds: Tensor  # game cell: 1 for a number's slot, 0 for a name's

    def for_decoder(self) -> Memory:
        return Memory(*self[:4])

    def alike(self, cells: Tensor) -> Tensor:
        """For some cells (game slot), which cells are of their kind (game slot cell)."""
        return self.kinds.unsqueeze(1) == self.kinds.gather(1, cells).unsqueeze(2)


class DelayedNetwork(Network):
    """The template is what the decoder reads, so the word at position t is its entry t + 1."""

    magnitudes: Tensor

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        self.register_buffer("magnitudes", magnitude_table(vocabulary), persistent=False)
        self.slots = nn.Embedding(2, config.width)
        self.template_encoder = BiLSTM(config.width)
        self.filler = Pointer(config.width)
        initialise(self, vocabulary.numbers, config.init)

    def forward(self, records: Records, texts: Texts) -> Tensor:
        """The negative log-likelihood of the templates with their provisional fillers, and of the fillers."""
        memory, state = self.begin(self.encoder(records), records, self.config)
        copies = find_copies(texts)
        cells = torch.full_like(texts.words, NO_CELL)
        cells.scatter_(1, copies.places, copies.cells.masked_fill(~copies.real, NO_CELL))
        previous = Previous(texts.previous, F.pad(cells, (1, -1), value=NO_CELL))
        words, graphs = self._template(previous, memory), self.graphs if self.training else None
        states, attentional, alpha, _ = unroll(
            self.decoder, words, state, memory.for_decoder(), self.config.bptt, graphs
        )
        slots, task = self._task(previous, memory)
        filling = pointed_at(self.filler(*task, slots.cells)[0], slots).sum()
        return (self.output.loss(states, attentional, alpha, records, texts) - filling) / len(texts.words)

    def begin(self, encoding: Encoding, records: Records, config: Config) -> tuple[Any, State]:
        memory, state = self.decoder.begin(encoding, records)
        numbers = self.magnitudes[records.values[..., 0]] != NOT_A_NUMBER
        return Fillers(*memory, records.copyable.flatten(1), numbers.flatten(1).long()), state

    def step(self, previous: Previous, state: State, memory: Any) -> tuple[State, Prediction]:
        state, attention = self.decoder(self._template(previous, memory), state, memory.for_decoder())
        return state, Prediction(attention, *self.output(state.hidden[-1], state.attentional))

    def replay(self, previous: Previous, state: State, memory: Any) -> Prediction:
        return self._filled(previous, state, memory)[0]

    def teacher_force(self, records: Records, texts: Texts, previous: Previous) -> tuple[Prediction, Tensor]:
        memory, state = self.begin(self.encoder(records), records, self.config)
        return self._filled(previous, state, memory)

    @torch.no_grad()
    def fill(self, records: Records, previous: Previous) -> Copies:
        """The delayed copy: a cell for each slot of the templates. Provisional fillers give only its kind."""
        memory, _ = self.begin(self.encoder(records), records, self.config)
        slots, task = self._task(previous, memory)
        return slots._replace(cells=self.filler.choose(*task))

    def _filled(self, previous: Previous, state: State, memory: Fillers) -> tuple[Prediction, Tensor]:
        """The steps, with the filler's alpha at each slot, and the log-chances of the slots' kinds (game
        word). The filler is told a slot's kind, whose chance is the template's attention on such cells."""
        words = self._template(previous, memory)
        states, attentional, alpha, _ = unroll(self.decoder, words, state, memory.for_decoder(), bptt=0)
        slots, task = self._task(previous, memory)
        flat = alpha.flatten(2)
        provisional = pick(flat, slots.places)
        chances = torch.where(slots.real.unsqueeze(2), self.filler(*task, slots.cells)[0].exp(), provisional)
        flat = flat.scatter(1, slots.places.unsqueeze(2).expand_as(chances), chances)
        kinds = (provisional * memory.alike(slots.cells)).sum(-1).clamp(min=FLOOR).log() * slots.real
        told = kinds.new_zeros(previous.words.shape).scatter(1, slots.places, kinds)
        return Prediction(Attention(flat.view(alpha.shape)), *self.output(states, attentional)), told

    def _template(self, previous: Previous, memory: Fillers) -> Tensor:
        slots = self.slots(memory.kinds.gather(1, previous.cells.clamp(min=0)))
        return torch.where((previous.cells == NO_CELL).unsqueeze(2), self.embed(previous.words), slots)

    def _task(self, previous: Previous, memory: Fillers) -> tuple[Copies, tuple[Tensor, Tensor, Tensor]]:
        """The slots, and for the pointer the records, those that fit each slot, and the slots' contexts."""
        cells = F.pad(previous.cells, (-1, 1), value=NO_CELL)
        places, real = find_places(cells != NO_CELL)
        slots = Copies(places, cells.gather(1, places).clamp(min=0), real)
        contexts = self.template_encoder(self._template(previous, memory), previous.words != PAD)
        available = (memory.cell_bias + memory.row_bias.unsqueeze(2)).flatten(1) > MASKED / 2
        allowed = memory.alike(slots.cells) & (memory.copyable & available).unsqueeze(1)
        return slots, (memory.cells.flatten(1, 2), allowed, pick(F.pad(contexts, (0, 0, -1, 1)), places))
