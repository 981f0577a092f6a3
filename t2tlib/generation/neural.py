"""A trained network, ready to write."""

import warnings
from collections.abc import Iterator, Sequence

import numpy as np

from t2tlib.config import Config
from t2tlib.data.domain import domain_of, require_same_domain
from t2tlib.data.examples import Example, Tensoriser
from t2tlib.data.game import Game
from t2tlib.data.schema import Schema
from t2tlib.data.text import SENTENCE_ENDS
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.decoding.beam import beam_search
from t2tlib.decoding.constraints import UNDIRECTED, Directions, size
from t2tlib.decoding.delayed import fill_slots
from t2tlib.generation.directions import direct
from t2tlib.generation.editing import Editor
from t2tlib.generation.history import History
from t2tlib.generation.judge import judges
from t2tlib.generation.model import Model
from t2tlib.generation.replay import Replay, locate
from t2tlib.generation.summary import Request, Summary
from t2tlib.generation.template import write_template
from t2tlib.model.devices import threads, without_denormals
from t2tlib.model.system import System

_HYPOTHESES_AT_ONCE = 160
_HYPOTHESES_ON_A_GPU = 640  # there a word of many games costs hardly more than a word of one


class NeuralModel(Model):
    def __init__(self, network: System, vocabulary: Vocabulary, schema: Schema) -> None:
        self.network, self.vocabulary, self.config = network.eval(), vocabulary, network.config
        self.domain = domain_of(schema) if schema.domain else None
        self.tensoriser = Tensoriser(vocabulary, schema, self.config)

    def examples(self, games: Sequence[Game], history: History) -> list[Example]:
        """The games as the network reads them."""
        for game in history.kinds:
            require_same_domain(game, self.domain)
        return [self.tensoriser.example(game, history.timelines(self.tensoriser)) for game in games]

    def _answer(self, request: Request, config: Config, before_pin: Sequence[str] | None) -> Summary:
        require_same_domain(request.game, self.domain)
        game, history = self._edited(request)

        def write(directions: Directions) -> Summary:
            return self._search([request], [game], history, config, directions)[0]

        def unpinned(directions: Directions) -> Sequence[str]:
            known = request.text or before_pin
            fits = known is not None and tuple(known[: len(directions.prefix)]) == directions.prefix
            return known if known is not None and fits else write(directions).tokens

        directions = direct(request.intervention, request.game, config, unpinned, self.network.dimensions)
        if request.text is None:
            return _by_template(request, game, history) or write(directions)
        [example], config = self.examples([game], history), config.updated(length=len(request.text))
        replay = Replay(self.network, self.vocabulary, example, config, directions)
        replay = replay.reading(request.text, self.tensoriser)
        return Summary(game, list(request.text), request=request, history=history, replay=replay)

    def _edited(self, request: Request) -> tuple[Game, History]:
        editor = Editor(request.game, request.history, self.tensoriser.schema, self.config.window)
        return editor.apply(request.intervention)

    def _write(self, requests: list[Request], history: History, config: Config) -> Iterator[Summary]:
        for request in requests:
            require_same_domain(request.game, self.domain)
        hypotheses = _HYPOTHESES_ON_A_GPU if self.network.device.type == "cuda" else _HYPOTHESES_AT_ONCE
        at_once = max(1, hypotheses // max(config.beam, 5))
        for start in range(0, len(requests), at_once):
            batch = requests[start : start + at_once]
            plain = [_by_template(request, request.game, history) for request in batch]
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
        with without_denormals(), threads(network.device):
            found = beam_search(
                network, examples, vocabulary, config, directions, judges(games, history, config)
            )
            if not config.guard and directions == UNDIRECTED:  # else the search's own words must stay
                found = fill_slots(network, examples, found, vocabulary, config)
        grid, summaries = np.max([example.columns.shape for example in examples], axis=0), []
        for request, game, example, best in zip(requests, games, examples, found, strict=True):
            words = best.words
            if size(words) == config.max_length:
                words = whole_sentences(words, kept=len(directions.prefix))
            sources, games_ago = locate(best.cells[: len(words)], *grid.tolist())
            replay = Replay(
                network, vocabulary, example, config, directions, words, best.previous, sources, games_ago
            )
            tokens = " ".join(words).split()
            refusals = [refusal for refusal in best.refusals if refusal.position < max(len(tokens), 1)]
            summaries.append(
                Summary(game, tokens, request=request, history=history, replay=replay, refusals=refusals)
            )
        return summaries

    def __repr__(self) -> str:
        weights = sum(parameter.numel() for parameter in self.network.parameters())
        return f"<Model {self.config.system}: {weights:,} weights on {self.network.device}>"


def _by_template(request: Request, game: Game, history: History) -> Summary | None:
    """The template's summary, if the game lacks what a network would invent."""
    missing = domain_of(game).missing(game)
    return template_instead(request, game, history, missing) if missing else None


def template_instead(request: Request, game: Game, history: History, cause: str) -> Summary:
    warnings.warn(f"{game}: {cause}, so the template wrote this summary", stacklevel=2)
    return Summary(game, write_template(game), request=request, history=history)


def whole_sentences(words: list[str], kept: int) -> list[str]:
    """A text that was cut short loses its unfinished sentence, if `kept` tokens are left."""
    ends = [place + 1 for place, word in enumerate(words) if word in SENTENCE_ENDS]
    return words[: ends[-1]] if ends and size(words[: ends[-1]]) >= kept else words
