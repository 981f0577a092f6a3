"""The whole network: encoder, decoder and copy mechanism."""

from torch import Tensor

from t2tlib.config import Config
from t2tlib.config.registry import registered, resolved
from t2tlib.data.batches import Records, Texts
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.model.copying import ConditionalCopy
from t2tlib.model.decoder import Decoder, Memory, State, attend
from t2tlib.model.encoder import Encoder, Encoding
from t2tlib.model.graphs import Graphs
from t2tlib.model.initialise import initialise
from t2tlib.model.records import WordEmbedding
from t2tlib.model.system import Prediction, Previous, System
from t2tlib.model.unrolled import fast_loop_holds, unroll


class Network(System):
    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config = config
        self.encoder = Encoder(config, vocabulary)
        self.decoder = Decoder(config)
        self.output = ConditionalCopy(config.width, vocabulary.generated, config.switch_input)
        self.words = WordEmbedding(vocabulary, config.width) if config.separate_embeddings else None
        self.graphs: Graphs | None = None  # training on a GPU makes them
        initialise(self, vocabulary.numbers, config.init)

    def embed(self, words: Tensor) -> Tensor:
        """Unless it has embeddings of its own, the decoder reads words through those of the cell values."""
        embedded: Tensor = (self.words or self.encoder.records.words)(words)
        return embedded

    def forward(self, records: Records, texts: Texts) -> Tensor:
        """The loss of equation 10: the texts' negative log-likelihood, per game."""
        memory, state = self.decoder.begin(self.encoder(records), records)
        words, graphs = self.embed(texts.previous), self.graphs if self.training else None
        states, attentional, alpha, _ = unroll(self.decoder, words, state, memory, self.config.bptt, graphs)
        return self.output.loss(states, attentional, alpha, records, texts) / len(texts.words)

    def block_loss(self, records: Records, block: Texts, state: State | None) -> tuple[Tensor, State]:
        """The loss per game of one of `Texts.blocks`, and the state that the next block starts from."""
        memory, first = self.decoder.begin(self.encoder(records), records)
        words = self.embed(block.previous)
        states, attentional, alpha, state = unroll(
            self.decoder, words, state or first, memory, 0, self.graphs
        )
        return self.output.loss(states, attentional, alpha, records, block) / len(block.words), state

    def begin(self, encoding: Encoding, records: Records, config: Config) -> tuple[Memory, State]:
        return self.decoder.begin(encoding, records)

    def step(self, previous: Previous, state: State, memory: Memory) -> tuple[State, Prediction]:
        state, attention = self.decoder(self.embed(previous.words), state, memory)
        return state, Prediction(attention, *self.output(state.hidden[-1], state.attentional))

    def replay(self, previous: Previous, state: State, memory: Memory) -> Prediction:
        if not fast_loop_holds(self.decoder, state, memory):  # its attention may not be that of `attend`
            return super().replay(previous, state, memory)
        states, attentional, _, _ = unroll(self.decoder, self.embed(previous.words), state, memory, bptt=0)
        attention = attend(memory, states, self.decoder.cell_query(states))
        return Prediction(attention, *self.output(states, attentional))


def make_network(config: Config, vocabulary: Vocabulary) -> System:
    network: System = config.definition.builder("network", Network)(config, vocabulary)
    make_encoder = resolved(registered("encoder", config.encoder))
    if make_encoder and config.affected_by("encoder"):
        network.encoder = make_encoder(config, vocabulary)
        initialise(network.encoder, vocabulary.numbers, config.init)
    return network
