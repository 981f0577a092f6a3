"""The record layer (section 2.3)."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from t2tlib.data.batches import Records
from t2tlib.data.vocabulary import Vocabulary


class WordEmbedding(nn.Embedding):
    """An embedding of the vocabulary's words, whose numbers `initialise` puts in order."""

    def __init__(self, vocabulary: Vocabulary, width: int) -> None:
        super().__init__(len(vocabulary.words), width)


class RecordLayer(nn.Module):
    """`ReLU(W [entity; type; value; feature] + b)` for each cell, on its own date and on earlier ones."""

    def __init__(self, vocabulary: Vocabulary, width: int) -> None:
        super().__init__()
        self.entities = nn.Embedding(len(vocabulary.entities), width)
        self.columns = nn.Embedding(len(vocabulary.columns), width)
        self.words = WordEmbedding(vocabulary, width)
        self.features = nn.Embedding(len(vocabulary.features), width)
        self.project = nn.Linear(4 * width, width)

    def forward(
        self, records: Records, added: tuple[Tensor | None, Tensor | None] = (None, None)
    ) -> tuple[Tensor, Tensor]:
        """The game's records (game row column width) and their history (game row column date width).

        `added` joins their sums before the ReLU. Both its parts have a date axis.
        """
        # The layer is linear in each embedding, so ids are projected once and a cell adds four lookups.
        for_entity, for_column, for_value, for_feature = self.project.weight.chunk(4, dim=1)
        entity = F.linear(self.entities(records.entities), for_entity, self.project.bias)
        column = F.embedding(records.columns, F.linear(self.columns.weight, for_column))
        feature = F.embedding(records.features, F.linear(self.features.weight, for_feature))
        ids, words = records.values, self.words.weight
        # Few words are values in a batch. On a GPU, finding which would make the host wait.
        if ids.is_cpu:
            used, ids = ids.unique(return_inverse=True)
            words = F.embedding(used, words)
        values = F.linear(words, for_value)
        place = (entity[:, :, None] + column)[:, :, :, None]

        def on(dates: slice, more: Tensor | None) -> Tensor:
            value = F.embedding(ids[..., dates], values)
            value = value.add_(place if more is None else place + more)
            return torch.relu_(value.add_(feature[:, :, None, dates]))

        return on(slice(0, 1), added[0]).squeeze(3), on(slice(1, None), added[1])
