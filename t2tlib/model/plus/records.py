"""Records that know their size and rank, and not their name."""

import dataclasses
import re

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from t2tlib.config.groups import EncoderSettings
from t2tlib.data.batches import Records
from t2tlib.data.vocabulary import NO_VALUE, PAD, Vocabulary
from t2tlib.model.records import RecordLayer

_NUMBER = re.compile(r"-?[0-9]{1,9}(\.[0-9]+)?")
_RANKS = 7  # the last one stands for all below it
_FEATURES = _RANKS + 9


class PlusRecordLayer(RecordLayer):
    magnitudes: Tensor  # word: NaN for what is no number

    def __init__(self, config: EncoderSettings, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary, config.width)
        self.stand_in = vocabulary.stranger(0)[1] if config.blind else None
        self.numeric = nn.Linear(_FEATURES, config.width, bias=False) if config.numeric_features else None
        self.by_column = nn.Embedding(len(vocabulary.columns), config.width)
        magnitudes = [
            float(word) if _NUMBER.fullmatch(word) else vocabulary.numbers.get(index, torch.nan)
            for index, word in enumerate(vocabulary.words)
        ]
        self.register_buffer("magnitudes", torch.tensor(magnitudes), persistent=False)

    def forward(self, records: Records, added: Tensor | None = None) -> tuple[Tensor, Tensor]:
        # A table that lacks a column today reads alike whether or not its history has it.
        lacking = (records.values[..., :1] == NO_VALUE) & (records.values != PAD)
        records = dataclasses.replace(records, values=records.values.masked_fill(lacking, NO_VALUE))
        if self.stand_in is not None:  # stand-ins are the vocabulary's last words; all become the first
            values, entities = records.values.clamp(max=self.stand_in), torch.zeros_like(records.entities)
            records = dataclasses.replace(records, values=values, entities=entities)
        if self.numeric is not None:
            features = numeric_features(self.magnitudes[records.values], records.tables)
            features = torch.cat([features, _filling(records).to(features.dtype)], -1)
            added = self.numeric(features) * (1 + 2 * self.by_column(records.columns))
        return super().forward(records, added)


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
        rank / 5,
        (form / 2).tanh(),
    )
    features = [F.one_hot(rank.clamp(max=_RANKS - 1), _RANKS), *(part.unsqueeze(-1) for part in scalars)]
    return torch.cat([part.to(today.dtype) for part in features], -1).nan_to_num() * ~today.isnan().unsqueeze(
        -1
    )
