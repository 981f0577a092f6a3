"""Records that know their size and rank, and not their name."""

import dataclasses

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from t2tlib.config import Config
from t2tlib.data.batches import Records
from t2tlib.data.vocabulary import NO_VALUE, PAD, Vocabulary
from t2tlib.model.records import RecordLayer

_RANKS = 7  # the last one stands for all below it
_FEATURES, _EARLIER_FEATURES = _RANKS + 9, 7


class PlusRecordLayer(RecordLayer):
    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary, config.width)
        self.stand_in = vocabulary.stranger(0)[1] if config.blind else None
        self.numeric = nn.Linear(_FEATURES, config.width, bias=False) if config.numeric_features else None
        self.by_column = nn.Embedding(len(vocabulary.columns), config.width)
        self.with_form = config.derives_past
        reads_past = config.numeric_features and config.time and not self.with_form
        self.numeric_past = nn.Linear(_EARLIER_FEATURES, config.width, bias=False) if reads_past else None

    def forward(self, records: Records) -> tuple[Tensor, Tensor]:  # type: ignore[override]
        # A table that lacks a column today reads alike whether or not its history has it.
        lacking = (records.values[..., :1] == NO_VALUE) & (records.values != PAD)
        records = dataclasses.replace(records, values=records.values.masked_fill(lacking, NO_VALUE))
        if self.stand_in is not None:  # stand-ins are the vocabulary's last words; all become the first
            values, entities = records.values.clamp(max=self.stand_in), torch.zeros_like(records.entities)
            records = dataclasses.replace(records, values=values, entities=entities)
        if self.numeric is None:
            return super().forward(records)
        magnitudes = records.magnitudes.masked_fill(lacking, torch.nan).to(self.numeric.weight.dtype)
        features = numeric_features(magnitudes if self.with_form else magnitudes[..., :1], records.tables)
        features = torch.cat([features, _filling(records).to(features.dtype)], -1)
        scale = (1 + 2 * self.by_column(records.columns)).unsqueeze(3)
        earlier = self.numeric_past(earlier_features(magnitudes)) * scale if self.numeric_past else None
        return super().forward(records, (self.numeric(features).unsqueeze(3) * scale, earlier))


def _filling(records: Records) -> Tensor:
    """Whether a cell has a value, and whether its column has any: a sheet may not say who started."""
    filled = records.filled_cells
    return torch.stack([filled, records.same_table.float() @ filled.float() > 0], -1)


def numeric_features(magnitudes: Tensor, tables: Tensor) -> Tensor:
    """From (game row column date), NaN where there is no number, to (game row column feature)."""
    today = magnitudes[..., 0]
    above = today.unsqueeze(1) > today.unsqueeze(2)  # game row other_row column
    level = today.unsqueeze(1) == today.unsqueeze(2)
    same_table = (tables.unsqueeze(1) == tables.unsqueeze(2)).unsqueeze(-1)
    rank = (above & same_table).sum(2)
    best = today.nan_to_num().unsqueeze(1).mul(same_table).amax(2)
    form = (today - magnitudes[..., 1:].nanmean(-1)) / (1 + today.abs()).sqrt()
    scalars = (
        today.sign() * today.abs().log1p() - 1.5,
        today >= 10,
        today == 0,
        today / best.clamp(min=1),
        (level & same_table).sum(2) > 1,
        rank.clamp(max=20) / 5,  # a table may have far more rows than those of training
        (form / 2).tanh(),
    )
    features = [F.one_hot(rank.clamp(max=_RANKS - 1), _RANKS), *(part.unsqueeze(-1) for part in scalars)]
    joined = torch.cat([part.to(today.dtype) for part in features], -1)
    return joined.nan_to_num() * ~today.isnan().unsqueeze(-1)


def earlier_features(magnitudes: Tensor) -> Tensor:
    """(game row column games_ago feature): an earlier number's size, and on which side of tonight's and of
    the next date's it lies. Only the time dimension and the attention over dates read these."""
    today, later, own = magnitudes[..., :1], magnitudes[..., :-1], magnitudes[..., 1:]
    parts = (
        own.sign() * own.abs().log1p() - 1.5,
        own >= 10,
        own == 0,
        (today - own).sign(),
        (later - own).sign(),
        ((today - own) / (2 * (1 + today.abs()).sqrt())).tanh(),
        (today - own) / (today.abs() + own.abs()),
    )
    return torch.stack([part.to(own.dtype) for part in parts], -1).nan_to_num()
