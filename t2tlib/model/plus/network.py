"""The plus system's network, and its loss."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from t2tlib.config import Config
from t2tlib.data.batches import Records, Texts
from t2tlib.data.news import KINDS
from t2tlib.data.text import SENTENCE_ENDS
from t2tlib.data.vocabulary import END, NO_VALUE, PAD, UNKNOWN, Vocabulary
from t2tlib.model.copying import ConditionalCopy
from t2tlib.model.decoder import Attention
from t2tlib.model.encoder import Encoder, Encoding
from t2tlib.model.initialise import initialise
from t2tlib.model.plus.dates import DateAttention
from t2tlib.model.plus.decoder import Memory, State, TrackingDecoder
from t2tlib.model.plus.records import PlusRecordLayer
from t2tlib.model.system import NO_CELL, Prediction, Previous, System

_EMBEDDING_GAIN = 8  # the generator's weights double as word embeddings, which should be larger
_AIMLESS = 0.15  # share of the training texts whose length the decoder is not told
_NEWS_GAIN = 10  # a text has about this many words for each row
_LENGTH_NOISE = 0.04
_WORDS_PER_CELL = 0.56  # the most that a table gives matter for
_AS_GOOD_AS_FULL = 0.9  # share of a table's columns


class PlusNetwork(System):
    stops: Tensor

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config = config
        self.encoder = Encoder(config.updated(separate_embeddings=False), vocabulary)
        self.encoder.records = PlusRecordLayer(config, vocabulary)
        self.decoder = TrackingDecoder(config)
        self.output = ConditionalCopy(config.width * config.decoder_scale, vocabulary.generated)
        self.blanked = nn.Parameter(torch.randn(self.output.generator.in_features) / _EMBEDDING_GAIN / 2)
        self.dates = None
        if config.copied_dates > 1:
            self.dates = DateAttention(config.width, self.output.generator.in_features, config.window)
        has_news = config.news_loss and config.affected_by("news_loss")
        self.news = nn.Linear(config.width, KINDS) if has_news else None
        stops = [vocabulary.word_ids.get(stop, END) for stop in sorted(SENTENCE_ENDS)]
        self.register_buffer("stops", torch.tensor(stops), persistent=False)
        initialise(self, vocabulary.numbers, config.init)

    def forward(self, records: Records, texts: Texts) -> Tensor:
        is_copy, cells = texts.sources.flatten(2).max(-1)
        cells = cells.masked_fill(~is_copy, NO_CELL)
        words = texts.words.masked_fill(is_copy, NO_VALUE)
        length = (texts.words != PAD).sum(1).float()
        if self.training:
            length *= (1 + _LENGTH_NOISE * torch.randn_like(length)) * (torch.rand_like(length) > _AIMLESS)
        memory, state = self._begin(self.encoder(records), records, length)
        dated = cells + texts.games_ago * records.columns[0].numel()
        previous = Previous(texts.previous, F.pad(dated[:, :-1], (1, 0), value=NO_CELL))
        _, output, attention = self._advance(previous, state, memory, 1, self._in_blanked(words))
        loss = self.output.loss(output, output, attention.alpha, records, texts)
        if self.dates and memory.date_keys is not None and memory.date_bias is not None:
            own = self.dates.loss(
                output, memory.date_keys, memory.date_bias, cells.clamp(min=0), texts.games_ago
            )
            loss = loss + (own * is_copy).sum()
        if self.training and self.config.plan_loss:
            loss = loss + self.config.plan_loss * planning_loss(attention.alpha, cells)
        if self.training and self.news and texts.news.numel():
            by_row = F.cross_entropy(self.news(memory.rows).mT, texts.news, reduction="none")
            loss = loss + _NEWS_GAIN * self.config.news_loss * (by_row * records.real_rows).sum()
        return loss / len(texts.words)

    def _in_blanked(self, words: Tensor) -> Tensor:
        """Which words stand in a sentence with an `<unk>`. The decoder is told so in training and never when
        it writes, so it does not start a sentence that it could finish only by inventing."""
        stops = torch.isin(words, self.stops).long()
        sentence = stops.cumsum(1) - stops
        blanks = torch.zeros_like(words).scatter_add_(1, sentence, (words == UNKNOWN).long())
        return blanks.gather(1, sentence) > 0

    def begin(self, encoding: Encoding, records: Records, config: Config) -> tuple[Memory, State]:
        return self._begin(encoding, records, fitting_length(config.length, records))

    def _begin(self, encoding: Encoding, records: Records, length: Tensor) -> tuple[Memory, State]:
        memory, state = self.decoder.begin(encoding, records, length)
        keys, bias = self.dates.begin(encoding, records) if self.dates else (None, None)
        return memory._replace(date_keys=keys, date_bias=bias), state

    def aims(self, memory: Memory) -> list[float]:
        return memory.length.tolist()

    def step(self, previous: Previous, state: State, memory: Memory) -> tuple[State, Prediction]:
        state, output, attention = self._advance(previous, state, memory, axis=2)
        return state, self._predict(output, attention, memory)

    def replay(self, previous: Previous, state: State, memory: Memory) -> Prediction:
        _, output, attention = self._advance(previous, state, memory, axis=1)
        return self._predict(output, attention, memory)

    def _predict(self, output: Tensor, attention: Attention, memory: Memory) -> Prediction:
        if self.dates:
            delta = self.dates(output, memory.date_keys, memory.date_bias).exp()
            attention = attention._replace(
                delta=delta.unflatten(-1, attention.alpha.shape[2:]).movedim(2, -1)
            )
        return Prediction(attention, *self.output(output, output))

    def _advance(
        self, previous: Previous, state: State, memory: Memory, axis: int, blanked: Tensor | None = None
    ) -> tuple[State, Tensor, Attention]:
        """`axis` is the one that `previous` lacks. Of a copy the decoder reads the cell, not the word."""
        embeddings = self.output.generator.weight
        words = previous.words.masked_fill(previous.words >= len(embeddings), UNKNOWN)
        words = F.embedding(words.masked_fill(previous.cells != NO_CELL, NO_VALUE), embeddings)
        if blanked is not None:
            words = words + blanked.unsqueeze(-1) * self.blanked
        words, cells = _EMBEDDING_GAIN * words, previous.cells
        if self.dates and memory.date_keys is not None:
            words = words + self.dates.read(memory.date_keys, cells)
            cells = cells.fmod(memory.date_keys.shape[2])  # NO_CELL keeps its sign
        result: tuple[State, Tensor, Attention] = self.decoder(
            words.unsqueeze(axis), cells.unsqueeze(axis), state, memory
        )
        return result


def fitting_length(length: int, records: Records) -> Tensor:
    """`length`, or less for a small or sparse table: with nothing left to say, the model rambles."""
    filled = records.filled_cells.sum(2) / records.real_cells.sum(2).clamp(min=1)
    of_table = (filled.unsqueeze(1) * records.same_table).amax(2).masked_fill(~records.real_rows, 1)
    room = _WORDS_PER_CELL * records.real_cells.sum((1, 2))
    return room.clamp(max=length) * (of_table.amin(1) / _AS_GOOD_AS_FULL).clamp(max=1)


def planning_loss(alpha: Tensor, cells: Tensor) -> Tensor:
    """While words are generated, the attention should already rest on the cell that is copied next."""
    words = cells.shape[1]
    places = torch.arange(words, device=cells.device).expand_as(cells).masked_fill(cells == NO_CELL, words)
    coming = F.pad(cells, (0, 1), value=NO_CELL).gather(1, places.flip(1).cummin(1).values.flip(1))
    chances = alpha.flatten(2).gather(2, coming.clamp(min=0).unsqueeze(2)).squeeze(2)
    return -((chances + 1e-12).log() * ((cells == NO_CELL) & (coming != NO_CELL))).sum()
