"""NCP+CC (Puduppully et al. 2019): choose records and their order first, then write from that plan."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from t2tlib.config import Config
from t2tlib.data.batches import Records, Texts
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.model.baselines.indirect import IndirectNetwork, Items
from t2tlib.model.baselines.pointing import Pointer, find_copies, pointed_at
from t2tlib.model.baselines.sequences import BiLSTM, pick
from t2tlib.model.decoder import State
from t2tlib.model.encoder import Encoding
from t2tlib.model.initialise import initialise
from t2tlib.model.rows import RowEncoder, masked_mean
from t2tlib.model.system import Prediction, Previous

_TOKENS_PER_RECORD = 3  # a plan is cut off at this share of `max_length`


class PlanningNetwork(IndirectNetwork):
    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        self.gate = RowEncoder(config.width)
        self.planner = Pointer(config.width)
        self.stop = nn.Linear(config.width, 1)
        self.plan_encoder = BiLSTM(config.width)
        initialise(self, vocabulary.numbers, config.init)

    def forward(self, records: Records, texts: Texts) -> Tensor:
        """The negative log-likelihood of the references' plans, and of the references given their plans."""
        memory, state, planning = self._follow(records, texts)
        return (self.text_loss(memory, state, records, texts) - planning.sum()) / len(texts.words)

    def teacher_force(self, records: Records, texts: Texts, previous: Previous) -> tuple[Prediction, Tensor]:
        memory, state, planning = self._follow(records, texts)
        return self.replay(previous, state, memory), planning

    def begin(self, encoding: Encoding, records: Records, config: Config) -> tuple[Any, State]:
        """Plans greedily, until the plan has more likely ended than not. Decoding settings leave it alone."""
        cells = self._select(encoding, records)
        task = self._task(cells, records, max(1, self.config.max_length // _TOKENS_PER_RECORD))
        with torch.no_grad():
            plan = self.planner.choose(*task)
            going_on = torch.sigmoid(-self.stop(self.planner(*task, plan)[1])).squeeze(-1).cumprod(1)
        return self._read(cells, records, plan, F.pad(going_on > 0.5, (1, -1), value=True))

    def _follow(self, records: Records, texts: Texts) -> tuple[Items, State, Tensor]:
        """Reads the texts' own plans. A record's log-chance stands at the word that copies it (game word)."""
        cells, plan = self._select(self.encoder(records), records), find_copies(texts)
        chances, states = self.planner(*self._task(cells, records, plan.cells.shape[1]), plan.cells)
        stop, last = self.stop(states).squeeze(-1), ~F.pad(plan.real[:, 1:], (0, 1))
        steps = pointed_at(chances, plan) + F.logsigmoid(torch.where(last, stop, -stop)) * plan.real
        planning = steps.new_zeros(texts.words.shape).scatter(1, plan.places, steps)
        return *self._read(cells, records, plan.cells, plan.real), planning

    def _select(self, encoding: Encoding, records: Records) -> Tensor:
        """The content selection gate. It is the row encoder's, with each record as a row of its own."""
        alone, real = encoding.cells.flatten(1, 2).unsqueeze(2), records.real_cells.flatten(1).unsqueeze(2)
        gated: Tensor = self.gate(alone, real)[0]
        return gated.view_as(encoding.cells)

    def _task(self, cells: Tensor, records: Records, steps: int) -> tuple[Tensor, Tensor, Tensor]:
        """The planner's records, those that it may choose, and its cue: the mean record."""
        flat = cells.flatten(1, 2)
        overview = masked_mean(flat, records.real_cells.flatten(1))
        allowed = records.copyable.flatten(1).unsqueeze(1).expand(-1, steps, -1)
        return flat, allowed, overview.unsqueeze(1).expand(-1, steps, -1)

    def _read(self, cells: Tensor, records: Records, plan: Tensor, real: Tensor) -> tuple[Items, State]:
        table, state = self.decoder.begin(Encoding(cells, None, {}), records)
        real = F.pad(real[:, 1:], (1, 0), value=True)  # a text that copies nothing still attends somewhere
        planned = pick(cells.flatten(1, 2), plan)
        items = (planned + self.plan_encoder(planned, real)).unsqueeze(1)
        return Items(cells, table.cell_bias, table.row_bias, items, real.unsqueeze(1), plan, None), state
