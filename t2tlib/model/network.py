"""The whole network: encoder, decoder and copy mechanism."""

import torch
from torch import Tensor, nn

from t2tlib.config import Config
from t2tlib.data.batches import Records, Texts
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.model.copying import ConditionalCopy
from t2tlib.model.decoder import Decoder, attend
from t2tlib.model.encoder import Encoder, Encoding
from t2tlib.model.graphs import Graphs
from t2tlib.model.initialise import initialise
from t2tlib.model.unrolled import unroll


class Network(nn.Module):
    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config = config
        self.encoder = Encoder(config, vocabulary)
        self.decoder = Decoder(config)
        self.output = ConditionalCopy(config.width, vocabulary.generated)
        self.graphs = Graphs() if config.compile else None
        initialise(self, self.encoder.records.words, vocabulary.numbers, config.init)

    @property
    def device(self) -> torch.device:
        return self.output.switch.weight.device

    def embed(self, words: Tensor) -> Tensor:
        """The decoder reads words through the embeddings that the encoder reads cell values through."""
        embedded: Tensor = self.encoder.records.words(words)
        return embedded

    def forward(self, records: Records, texts: Texts) -> Tensor:
        """The loss of equation 10: the texts' negative log-likelihood, per game."""
        memory, state = self.decoder.begin(self.encoder(records), records)
        words, graphs = self.embed(texts.previous), self.graphs if self.training else None
        states, attentional, alpha = unroll(self.decoder, words, state, memory, self.config.bptt, graphs)
        return self.output.loss(states, attentional, alpha, records, texts) / len(texts.words)

    @torch.no_grad()
    def record(self, records: Records, previous: Tensor) -> dict[str, Tensor]:
        """Every weight of a pass that reads `previous` (game word), under the names that `Trace` uses."""
        encoding: Encoding = self.encoder(records)
        memory, state = self.decoder.begin(encoding, records)
        states, _, _ = unroll(self.decoder, self.embed(previous), state, memory, bptt=0)
        attention = attend(memory, states, self.decoder.cell_query(states))
        decoding: dict[str, Tensor] = {
            name: weights for name, weights in attention._asdict().items() if weights is not None
        }
        return encoding.weights | decoding | {"copy": self.output.switch(states).sigmoid().squeeze(-1)}
