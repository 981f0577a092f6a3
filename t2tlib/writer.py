"""A trained system, ready to write: the object that `t2tlib.load_model` returns."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from t2tlib.config import DECODING_SETTINGS, Config
from t2tlib.data.basketball import BASKETBALL
from t2tlib.data.batches import collate_records
from t2tlib.data.examples import Example, Tensoriser
from t2tlib.data.game import Game
from t2tlib.data.names import entity_key
from t2tlib.data.schema import Schema
from t2tlib.data.text import SENTENCE_ENDS
from t2tlib.data.vocabulary import START, Vocabulary
from t2tlib.decoding.beam import Hypothesis, beam_search
from t2tlib.decoding.template import write_template
from t2tlib.errors import InputError, unknown
from t2tlib.files import PathLike
from t2tlib.model.catalogue import make_network
from t2tlib.model.system import NO_CELL, Previous, System
from t2tlib.model.trace import Trace, make_trace
from t2tlib.summary import Summary
from t2tlib.training.machine import choose_device, without_denormals
from t2tlib.training.run import Run

SHIPPED = Path(__file__).parent / "shipped"
_HYPOTHESES_AT_ONCE = 160


class Model:
    """What every system can do. `settings` are any of `DECODING_SETTINGS`, and override the run's own."""

    config: Config

    def describe(self, game: Game, history: Iterable[Game] | None = None, **settings: Any) -> Summary:
        """One game's summary. Of `history`, only the tables of strictly earlier games are read."""
        return self.describe_all([game], history, **settings)[0]

    def describe_all(
        self,
        games: Sequence[Game],
        history: Iterable[Game] | None = None,
        *,
        progress: bool = False,
        **settings: Any,
    ) -> list[Summary]:
        """Many games' summaries, decoded in batches. The games are also each other's history."""
        for name in settings:
            if name not in DECODING_SETTINGS:
                raise unknown("decoding setting", name, DECODING_SETTINGS)
        if "max_length" in settings and "min_length" not in settings:
            longest = self.config.replace(min_length=0, max_length=settings["max_length"]).max_length
            settings["min_length"] = min(self.config.min_length, longest)
        games = list(games)
        known = [*(history or ()), *games]
        for game in known:
            if not isinstance(game, Game):
                raise InputError(
                    f"expected games as t2tlib.load_games returns them, found {type(game).__name__}"
                )
        summaries = self._write(games, known, self.config.replace(**settings))
        return list(tqdm(summaries, desc="writing", total=len(games), unit="game", disable=not progress))

    def _write(self, games: list[Game], history: list[Game], config: Config) -> Iterator[Summary]:
        raise NotImplementedError


class TemplateModel(Model):
    config = Config(system="template")

    def _write(self, games: list[Game], history: list[Game], config: Config) -> Iterator[Summary]:
        return (Summary(game, write_template(game)) for game in games)

    def __repr__(self) -> str:
        return "<Model template>"


class NeuralModel(Model):
    def __init__(self, network: System, vocabulary: Vocabulary, schema: Schema = BASKETBALL) -> None:
        self.network, self.vocabulary, self.config = network.eval(), vocabulary, network.config
        self._tensoriser = Tensoriser(vocabulary, schema, self.config)

    def _write(self, games: list[Game], history: list[Game], config: Config) -> Iterator[Summary]:
        wanted = {entity_key(row.entity) for game in games for row in game.rows}
        relevant = (game for game in history if any(entity_key(row.entity) in wanted for row in game.rows))
        timelines = self._tensoriser.timelines(relevant)
        size = max(1, _HYPOTHESES_AT_ONCE // max(config.beam, 5))
        for start in range(0, len(games), size):
            batch = games[start : start + size]
            examples = [self._tensoriser.example(game, timelines) for game in batch]
            with without_denormals():
                found = beam_search(self.network, examples, self.vocabulary, config)
            for game, example, best in zip(batch, examples, found, strict=True):
                words = _whole_sentences(best, config)
                yield Summary(
                    game, " ".join(words).split(), partial(self._trace, example, words, best, config)
                )

    def _trace(self, example: Example, words: list[str], best: Hypothesis, config: Config) -> Trace:
        device = self.network.device
        read = torch.tensor([best.previous or [START]], device=device)
        cells = torch.tensor([[NO_CELL, *best.cells[:-1]]], device=device)
        records = collate_records([example]).to(device)
        with torch.no_grad():
            encoding = self.network.encoder(records)
            memory, state = self.network.begin(encoding, records, config)
            prediction = self.network.replay(Previous(read, cells), state, memory)
        attention = {name: part for name, part in prediction.attention._asdict().items() if part is not None}
        recorded = encoding.weights | attention | {"copy": prediction.copy.squeeze(-1)}
        arrays = {name: weights[0].cpu().numpy() for name, weights in recorded.items()}
        return make_trace(example, words, arrays, self.config.dimensions)

    def __repr__(self) -> str:
        weights = sum(parameter.numel() for parameter in self.network.parameters())
        return f"<Model {self.config.system}: {weights:,} weights on {self.network.device}>"


def _whole_sentences(hypothesis: Hypothesis, config: Config) -> list[str]:
    """A text that ran into `max_length` loses its unfinished sentence."""
    words = hypothesis.words
    ends = [place + 1 for place, word in enumerate(words) if word in SENTENCE_ENDS]
    cut_short = len(" ".join(words).split()) == config.max_length
    return words[: ends[-1]] if cut_short and ends else words


def load_model(run: PathLike | None = None, device: str | torch.device = "auto") -> Model:
    """The model in a run's folder; by default the shipped one. `"template"` needs no folder."""
    if run == "template" and not Path("template").exists():
        return TemplateModel()
    stored = Run(run or SHIPPED)
    config = stored.config()
    if config.system == "template":
        return TemplateModel()
    vocabulary = stored.vocabulary()
    # The initial weights are thrown away, and should not use up random numbers.
    with torch.random.fork_rng([]):
        network = make_network(config, vocabulary)
    stored.load_weights(network)
    for matrix in (*network.decoder.parameters(), *network.output.parameters()):
        if matrix.ndim == 2:  # stored column by column, a matrix multiplies a few hypotheses much faster
            matrix.data = matrix.data.T.contiguous().T
    return NeuralModel(network.to(choose_device(device)), vocabulary, stored.schema())
