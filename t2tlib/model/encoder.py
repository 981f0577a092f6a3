"""The three layers of section 3, joined. Switching parts off gives the ablations and the CC baseline."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import compress

import torch
from torch import Tensor, nn

from t2tlib.config.groups import EncoderSettings
from t2tlib.config.registry import registered
from t2tlib.data.batches import Records
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.model.dimensions import ColumnDimension, RowDimension, TimeDimension
from t2tlib.model.fusion import FusionGate
from t2tlib.model.records import RecordLayer
from t2tlib.model.rows import RowEncoder


@dataclass(frozen=True)
class Encoding:
    cells: Tensor  # game row column width
    rows: Tensor | None  # game row width; None without the row-level encoder
    weights: dict[str, Tensor]  # what the parts computed on the way, under the names that `Trace` uses
    earlier: Tensor | None = None  # game row column games_ago width: the history's records


def _papers_gate(config: EncoderSettings, views: int) -> FusionGate:
    return FusionGate(config.width, config.fusion_width or config.score_width, views)


class Encoder(nn.Module):
    def __init__(self, config: EncoderSettings, vocabulary: Vocabulary) -> None:
        super().__init__()
        width, views = config.width, len(config.dimensions)
        self.records = RecordLayer(vocabulary, width)
        self.history = RecordLayer(vocabulary, width) if config.separate_embeddings and config.time else None
        self.dropout = nn.Dropout(config.encoder_dropout)
        self.dimensions = nn.ModuleDict()
        if config.row:
            self.dimensions["row"] = RowDimension(width, config.attention_width)
        if config.column:
            self.dimensions["column"] = ColumnDimension(width, config.attention_width)
        if config.time:
            self.dimensions["time"] = TimeDimension(
                width,
                config.score_width,
                config.history,
                config.position_embedding,
                config.encoder_dropout,
                config.rows_before_time,
            )
        for name in config.dimensions:
            if make := registered("dimension", name):
                self.dimensions[name] = make(config)
        make_gate = registered("gate", config.gate, _papers_gate)
        self.fusion = make_gate(config, views) if config.fusion_gate and views > 1 else None
        self.row_encoder = RowEncoder(width, config.attention_width) if config.row_encoder else None

    def forward(
        self, records: Records, presence: Tensor | None = None, silenced: Collection[str] = ()
    ) -> Encoding:
        """`presence` (game row column) scales each record; the `silenced` dimensions get no weight."""
        if self.history is None:
            cells, earlier = self.records(records)
        else:
            cells, earlier = self.records(records.without_history())[0], self.history(records)[1]
        cells, earlier = self.dropout(cells), self.dropout(earlier)
        if presence is not None:
            cells = cells * presence.unsqueeze(-1)
        return self.encode(cells, earlier, records, silenced)

    def encode(self, cells: Tensor, earlier: Tensor, records: Records, silenced: Collection[str]) -> Encoding:
        views, weights = [], {}
        for name, dimension in self.dimensions.items():
            view, attention = dimension(cells, earlier, records)
            views.append(view)
            if attention is not None:
                weights[f"{name}_attention"] = attention

        mask = [name not in silenced for name in self.dimensions]
        if self.fusion is not None:
            cells, weights["fusion"] = self.fusion(torch.stack(views, -2), mask)
        elif views:
            cells = torch.stack(list(compress(views, mask))).mean(0)

        rows = None
        if self.row_encoder is not None:
            rows, weights["row_gate"] = self.row_encoder(cells, records.real_cells)
        return Encoding(cells, rows, weights, earlier)


@torch.no_grad()
def mean_fusion(encoder: Encoder, records: Records, dimensions: Sequence[str]) -> dict[str, float]:
    """The mean fusion weights over all cells, under the keys of a run's log; none without a fusion gate."""
    weights = encoder(records).weights.get("fusion")
    if weights is None:
        return {}
    means = weights[records.real_cells].mean(0).tolist()
    return {f"fusion_{name}": round(mean, 4) for name, mean in zip(dimensions, means, strict=True)}
