"""A trained system, ready to write: the object that `t2tlib.load_model` returns."""

import dataclasses
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from t2tlib.config import DECODING_SETTINGS, Config
from t2tlib.data.basketball import BASKETBALL, has_score
from t2tlib.data.domains.description import Domain, require_same_domain
from t2tlib.data.examples import Example, Tensoriser
from t2tlib.data.game import Game
from t2tlib.data.schema import Schema
from t2tlib.data.text import SENTENCE_ENDS
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.decoding.beam import Hypothesis, beam_search
from t2tlib.decoding.course import UNDIRECTED, Directions, size
from t2tlib.decoding.delayed import fill_slots
from t2tlib.decoding.judging import Judge
from t2tlib.decoding.template import write_template
from t2tlib.errors import InputError, unknown
from t2tlib.files import PathLike
from t2tlib.inspection.directing import direct
from t2tlib.inspection.editing import Editor
from t2tlib.inspection.history import History
from t2tlib.inspection.intervention import Intervention, InterventionError, as_tokens
from t2tlib.inspection.replay import Replay
from t2tlib.model.catalogue import make_network
from t2tlib.model.system import NO_CELL, System
from t2tlib.summary import Request, Summary
from t2tlib.training.machine import choose_device, without_denormals
from t2tlib.training.run import Run

SHIPPED = Path(__file__).parent / "shipped"
_HYPOTHESES_AT_ONCE = 160
_HYPOTHESES_ON_A_GPU = 640  # there a word of many games costs hardly more than a word of one
_LONGEST_READING = 5000  # tokens; a trace holds several weights for each token and cell


class Model:
    """What every system can do. `settings` are any of `DECODING_SETTINGS`, and override the run's own."""

    config: Config
    domain: Domain | None = None
    """The schema file of the tables that it was trained on; None for box scores."""

    def describe(
        self,
        game: Game,
        history: Iterable[Game] | None = None,
        intervention: Intervention | None = None,
        **settings: Any,
    ) -> Summary:
        """One game's summary. Of `history`, only the tables of strictly earlier games are read."""
        return self.answer(
            Request(self, game, History([game], history), intervention or Intervention(), settings)
        )

    def describe_all(
        self,
        games: Sequence[Game],
        history: Iterable[Game] | None = None,
        *,
        progress: bool = False,
        **settings: Any,
    ) -> list[Summary]:
        """Many games' summaries, decoded in batches. The games are also each other's history."""
        config, known = self._configured(settings), History(games, history)
        requests = [Request(self, game, known, settings=settings) for game in known.subjects]
        summaries = self._write(requests, known, config)
        return list(tqdm(summaries, desc="writing", total=len(requests), unit="game", disable=not progress))

    def read(
        self,
        game: Game,
        text: str | Sequence[str],
        history: Iterable[Game] | None = None,
        intervention: Intervention | None = None,
    ) -> Summary:
        """Forced decoding: `text`, which is prose or tokens, as if the model had written it."""
        return self.answer(
            Request(self, game, History([game], history), intervention or Intervention(), text=text)
        )

    def answer(self, request: Request, before_pin: Sequence[str] | None = None) -> Summary:
        """What `describe`, `read` and `Summary.what_if` share. A pin keeps the beginning of `before_pin`."""
        if not isinstance(request.intervention, Intervention):
            raise InputError(f"expected a t2tlib.Intervention, found {type(request.intervention).__name__}")
        if request.text is not None:
            request = dataclasses.replace(request, text=_readable(request.text, request.game))
        return self._answer(request, self._configured(request.settings), before_pin)

    def _configured(self, settings: dict[str, Any]) -> Config:
        for name in settings:
            if name not in DECODING_SETTINGS:
                raise unknown("decoding setting", name, DECODING_SETTINGS)
        if "max_length" in settings and "min_length" not in settings:
            longest = self.config.replace(min_length=0, max_length=settings["max_length"]).max_length
            settings = settings | {"min_length": min(self.config.min_length, longest)}
        return self.config.replace(**settings)

    def _answer(self, request: Request, config: Config, before_pin: Sequence[str] | None) -> Summary:
        raise NotImplementedError

    def _write(self, requests: list[Request], history: History, config: Config) -> Iterator[Summary]:
        raise NotImplementedError


class TemplateModel(Model):
    """It states cells and nothing else, so the guard has nothing to refuse."""

    config = Config(system="template")

    def _answer(self, request: Request, config: Config, before_pin: Sequence[str] | None) -> Summary:
        for field in ("earlier", "silence", "force", "pin", "prefix"):
            if getattr(request.intervention, field):
                raise InterventionError(
                    field, None, "the template has no network; it follows `cells` and `drop`"
                )
        if config.guard:
            request.game.require_basketball("the guard")
        schema = request.game.domain.schema if request.game.domain else BASKETBALL
        game, history = Editor(request.game, request.history, schema, window=0).apply(request.intervention)
        return Summary(game, list(request.text or write_template(game)), request=request, history=history)

    def _write(self, requests: list[Request], history: History, config: Config) -> Iterator[Summary]:
        return (self._answer(request, config, None) for request in requests)

    def __repr__(self) -> str:
        return "<Model template>"


class NeuralModel(Model):
    def __init__(self, network: System, vocabulary: Vocabulary, schema: Schema = BASKETBALL) -> None:
        self.network, self.vocabulary, self.config = network.eval(), vocabulary, network.config
        self.domain, self._tensoriser = schema.domain, Tensoriser(vocabulary, schema, self.config)

    def examples(self, games: Sequence[Game], history: History) -> list[Example]:
        """The games as the network reads them."""
        for game in history.games:
            require_same_domain(game, self.domain)
        return [self._tensoriser.example(game, history.timelines(self._tensoriser)) for game in games]

    def _answer(self, request: Request, config: Config, before_pin: Sequence[str] | None) -> Summary:
        require_same_domain(request.game, self.domain)
        editor = Editor(request.game, request.history, self._tensoriser.schema, config.history * config.time)
        game, history = editor.apply(request.intervention)

        def write(directions: Directions) -> Summary:
            return self._search([request], [game], history, config, directions)[0]

        def unpinned(directions: Directions) -> Sequence[str]:
            known = request.text or before_pin
            fits = known is not None and tuple(known[: len(directions.prefix)]) == directions.prefix
            return known if known is not None and fits else write(directions).tokens

        if request.text is not None and request.intervention.prefix:
            raise InterventionError("prefix", None, "a text that is read has its own beginning")
        directions = direct(request.intervention, request.game, config, unpinned)
        if request.text is None:
            return _without_score(request, game, history) or write(directions)
        [example], config = self.examples([game], history), config.replace(length=len(request.text))
        replay = Replay(self.network, self.vocabulary, example, config, directions)
        replay = replay.reading(request.text, self._tensoriser)
        return Summary(game, list(request.text), request=request, history=history, replay=replay)

    def _write(self, requests: list[Request], history: History, config: Config) -> Iterator[Summary]:
        for request in requests:
            require_same_domain(request.game, self.domain)
        hypotheses = _HYPOTHESES_ON_A_GPU if self.network.device.type == "cuda" else _HYPOTHESES_AT_ONCE
        at_once = max(1, hypotheses // max(config.beam, 5))
        for start in range(0, len(requests), at_once):
            batch = requests[start : start + at_once]
            plain = [_without_score(request, request.game, history) for request in batch]
            rest = [request for request, summary in zip(batch, plain, strict=True) if not summary]
            games = [request.game for request in rest]
            written = iter(self._search(rest, games, history, config, UNDIRECTED) if rest else ())
            yield from (summary or next(written) for summary in plain)

    def _search(
        self,
        requests: list[Request],
        games: list[Game],
        history: History,
        config: Config,
        directions: Directions,
    ) -> list[Summary]:
        network, vocabulary, examples = self.network, self.vocabulary, self.examples(games, history)
        with without_denormals():
            found = beam_search(
                network, examples, vocabulary, config, directions, judges(games, history, config)
            )
            if not config.guard and directions == UNDIRECTED:  # else the search's own words must stay
                found = fill_slots(network, examples, found, vocabulary, config)
        columns, summaries = max(example.columns.shape[1] for example in examples), []
        for request, game, example, best in zip(requests, games, examples, found, strict=True):
            words = _whole_sentences(best, config, kept=len(directions.prefix))
            sources = [
                None if cell == NO_CELL else divmod(cell, columns) for cell in best.cells[: len(words)]
            ]
            replay = Replay(network, vocabulary, example, config, directions, words, best.previous, sources)
            tokens = " ".join(words).split()
            refusals = [refusal for refusal in best.refusals if refusal.position < max(len(tokens), 1)]
            summaries.append(
                Summary(game, tokens, request=request, history=history, replay=replay, refusals=refusals)
            )
        return summaries

    def __repr__(self) -> str:
        weights = sum(parameter.numel() for parameter in self.network.parameters())
        return f"<Model {self.config.system}: {weights:,} weights on {self.network.device}>"


def judges(games: Sequence[Game], history: History, config: Config) -> list[Judge]:
    """The guard's judge of each game; none without the guard, as only it needs the checker."""
    if not config.guard:
        return []
    from t2tlib.inspection.judge import CheckingJudge

    return [CheckingJudge(game, history) for game in games]


def _without_score(request: Request, game: Game, history: History) -> Summary | None:
    """The template's summary if the final score is missing, as a network would invent a winner."""
    if game.domain or has_score(game):
        return None
    warnings.warn(f"{game}: a team's points are missing, so the template wrote this summary", stacklevel=2)
    return Summary(game, write_template(game), request=request, history=history)


def _readable(text: object, game: Game) -> tuple[str, ...]:
    if not isinstance(text, Sequence) or not all(isinstance(token, str) for token in text):
        raise InputError(f"{game}: expected prose or a list of tokens to read, found {type(text).__name__}")
    if not 0 < len(tokens := as_tokens(text)) <= _LONGEST_READING:
        raise InputError(f"{game}: expected from 1 to {_LONGEST_READING} tokens to read, found {len(tokens)}")
    return tokens


def _whole_sentences(hypothesis: Hypothesis, config: Config, kept: int) -> list[str]:
    """A text that ran into `max_length` loses its unfinished sentence, if `kept` tokens are left."""
    words = hypothesis.words
    ends = [place + 1 for place, word in enumerate(words) if word in SENTENCE_ENDS]
    cut_short = size(words) == config.max_length
    return words[: ends[-1]] if cut_short and ends and size(words[: ends[-1]]) >= kept else words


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
    network.to(choose_device(device))
    # Stored column by column, a matrix multiplies a few hypotheses much faster on a CPU. cuDNN refuses that.
    for matrix in (p for part in ("decoder", "output") for p in network.get_submodule(part).parameters()):
        if matrix.ndim == 2 and matrix.is_cpu:
            matrix.data = matrix.data.T.contiguous().T
    return NeuralModel(network, vocabulary, stored.schema())
