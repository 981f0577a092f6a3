"""The hierarchical LSTM, CNN and MHSA encoders of Table 1, which see the row dimension alone."""

from collections.abc import Collection

from torch import Tensor, nn

from t2tlib.config import Config
from t2tlib.data.batches import Records
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.model.baselines.sequences import BiLSTM, GatedConvolutions, Transformer
from t2tlib.model.dimensions import Merge
from t2tlib.model.encoder import Encoder, Encoding
from t2tlib.model.rows import masked_mean


class HierarchicalEncoder(Encoder):
    """One layer reads the records of each row, and a second of the same kind reads the pooled rows."""

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(
            config.updated(**dict.fromkeys((*config.dimensions, "row_encoder"), False)), vocabulary
        )
        self.read_cells, self.merge_cells = self.make_layer(config), Merge(config.width)
        self.read_rows = self.make_layer(config) if config.row_encoder else None
        self.merge_rows = Merge(config.width) if config.row_encoder else None

    def make_layer(self, config: Config) -> nn.Module:
        """A module from items (sequence item width) and which are real (sequence item) to their contexts."""
        raise NotImplementedError

    def encode(self, cells: Tensor, earlier: Tensor, records: Records, silenced: Collection[str]) -> Encoding:
        context = self.read_cells(cells.flatten(0, 1), records.real_cells.flatten(0, 1))
        cells = self.merge_cells(cells, context.view_as(cells))
        if self.read_rows is None or self.merge_rows is None:
            return Encoding(cells, None, {})
        rows = masked_mean(cells, records.real_cells)
        return Encoding(cells, self.merge_rows(rows, self.read_rows(rows, records.real_rows)), {})


class LSTMEncoder(HierarchicalEncoder):
    def make_layer(self, config: Config) -> nn.Module:
        return BiLSTM(config.width, config.encoder_layers)


class CNNEncoder(HierarchicalEncoder):
    def make_layer(self, config: Config) -> nn.Module:
        return GatedConvolutions(config.width, config.encoder_layers)


class MHSAEncoder(HierarchicalEncoder):
    def make_layer(self, config: Config) -> nn.Module:
        return Transformer(config.width, config.encoder_layers, config.heads)
