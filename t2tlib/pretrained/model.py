"""A language model as a `Model`, and its summaries."""

import copy
import dataclasses
import warnings
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Self

import torch

from t2tlib.config import Config
from t2tlib.data.domain import domain_of
from t2tlib.data.game import Game
from t2tlib.data.text import detokenise, tokenise
from t2tlib.data.timeline import Timelines
from t2tlib.generation.directions import direct
from t2tlib.generation.editing import Editor
from t2tlib.generation.history import History
from t2tlib.generation.intervention import InterventionError
from t2tlib.generation.judge import CheckingJudge
from t2tlib.generation.model import Model
from t2tlib.generation.neural import template_instead, whole_sentences
from t2tlib.generation.prompts import Prompt, warn_of_omissions
from t2tlib.generation.summary import Request, Summary
from t2tlib.inspection.attribution import Attribution
from t2tlib.io.markdown import as_prose
from t2tlib.model.devices import threads
from t2tlib.pretrained.attribution import attribute
from t2tlib.pretrained.fine_tuning import Adapted
from t2tlib.pretrained.heads import chosen_heads
from t2tlib.pretrained.network import Network
from t2tlib.pretrained.passage import Passage
from t2tlib.pretrained.search import search
from t2tlib.pretrained.tokens import BUDGET
from t2tlib.pretrained.trace import PromptTrace, make_trace
from t2tlib.runs.run import Run

_TOKENS_AT_ONCE = 8192  # of the prompts in a batch, over all hypotheses
_UNTUNED_LENGTH = 200


class PromptedSummary(Summary):
    """`prompt` is what the model was shown."""

    def __init__(
        self, network: Network, prompt: Prompt, tokens: list[str], prose: str, heads: str, **rest: Any
    ) -> None:
        super().__init__(prompt.game, tokens, **rest)
        self._network, self._prose, self.prompt, self.heads = network, prose, prompt, heads

    @cached_property
    def _passage(self) -> Passage:
        return Passage(self._network, self.prompt, self.tokens, self._prose)

    @cached_property
    def trace(self) -> PromptTrace:
        with threads(self._network.own.device):
            return make_trace(self._passage, self.heads)

    def attribution(self, position: int, steps: int = 6, occlusions: int | None = 4) -> Attribution:
        """As `Summary.attribution`. Each occlusion reads the prompt again, so there are fewer by default."""
        with threads(self._network.own.device):
            return attribute(self._passage, self.trace, position, steps, occlusions)

    def with_heads(self, heads: str) -> Self:
        """The same text, traced by other heads: "auto", "all", or layers and heads such as "7,12.3"."""
        chosen_heads(self._network, heads)
        other = copy.copy(self)
        vars(other).pop("trace", None)
        other.heads, other.settings = heads, self.settings | {"attention_heads": heads}
        other._request = dataclasses.replace(self._request, settings=other.settings)
        return other


class LanguageModel(Model):
    """Its search cannot take a word back, so the guard leaves out each sentence that is wrong."""

    def __init__(self, network: Network, config: Config) -> None:
        self.network, self.config = network, config

    def _configured(self, settings: dict[str, Any]) -> Config:
        config = super()._configured(settings)
        if config.attention_heads != "auto":  # a wrong one is refused before anything is written
            chosen_heads(self.network, config.attention_heads)
        return config

    def _answer(self, request: Request, config: Config, before_pin: Sequence[str] | None) -> Summary:
        intervention = request.intervention
        if intervention.pin:
            raise InterventionError("pin", None, "a language model has no attention over rows to hold")
        direct(intervention, request.game, config, lambda _: (), ())  # refuses what needs dimensions
        editor = Editor(request.game, request.history, domain_of(request.game).schema, config.window)
        game, history = editor.apply(intervention)
        [prompt] = self._prompts([game], history, config, detokenise(request.text or intervention.prefix))
        if request.text is None:
            return next(self._written_up([request], [prompt], history, config))
        words, heads = list(request.text), config.attention_heads
        return PromptedSummary(self.network, prompt, words, "", heads, request=request, history=history)

    def _write(self, requests: list[Request], history: History, config: Config) -> Iterator[Summary]:
        prompts = self._prompts([request.game for request in requests], history, config)
        return self._written_up(requests, prompts, history, config)

    def _prompts(self, games: list[Game], history: History, config: Config, text: str = "") -> list[Prompt]:
        timelines = Timelines(history.of(row for game in games for row in game.rows) if config.window else ())
        prompts = [self.network.tokenizer.prompt(game, timelines, config, text) for game in games]
        warn_of_omissions(prompts, BUDGET)
        return prompts

    def _written_up(
        self, requests: list[Request], prompts: list[Prompt], history: History, config: Config
    ) -> Iterator[Summary]:
        asked, cut = [self.network.tokenizer.framed(prompt.text).ids for prompt in prompts], []
        at_once = max(1, _TOKENS_AT_ONCE // (config.beam * max(map(len, asked), default=1)))
        for start in range(0, len(requests), at_once):
            batch, prefix = slice(start, start + at_once), requests[0].intervention.prefix
            judges = [
                CheckingJudge(prompt.game, history) if config.guard else None for prompt in prompts[batch]
            ]
            with threads(self.network.own.device):
                found = search(self.network, asked[batch], detokenise(prefix), config)
            for request, prompt, judge, (prose, ended) in zip(
                requests[batch], prompts[batch], judges, found, strict=True
            ):
                domain = domain_of(prompt.game)
                if missing := domain.missing(prompt.game):
                    yield template_instead(request, prompt.game, history, missing)
                    continue
                words = tokenise(domain.tidy(as_prose(prose)))
                if not ended:
                    words = whole_sentences(words[: config.max_length], len(prefix))
                    cut.append(prompt.game)
                kept, refusals = judge.true_places(words) if judge else (range(len(words)), [])
                own = [words[place] for place in kept], prose, config.attention_heads
                yield PromptedSummary(
                    self.network, prompt, *own, request=request, history=history, refusals=refusals
                )
        if cut:
            others = f" (one of {len(cut)} such texts)" if len(cut) > 1 else ""
            cause = f"the text was stopped at max_length ({config.max_length}) or at the model's window"
            warnings.warn(f"{cut[0]}: {cause}{others}", stacklevel=2)

    def __repr__(self) -> str:
        return (
            f"<Model {self.name}: {self.network.own.num_parameters():,} weights on {self.network.own.device}>"
        )


def load(config: Config, run: Run | None, device: torch.device) -> LanguageModel:
    """The model that `config.system` names, with the adapters of `run`."""
    if run is None:
        if config == Config(
            config.system
        ):  # named, not configured: it has no references to take a length from
            config = config.updated(max_length=_UNTUNED_LENGTH)
        return LanguageModel(Network(config.system, config.precision, device), config.updated(adapter_rank=0))
    with torch.random.fork_rng([]):  # the adapters' first weights are thrown away
        adapted = Adapted(config, device=device)
    run.load_weights(adapted)
    adapted.network.own = adapted.tuned.merge_and_unload().eval().requires_grad_(False)
    model = LanguageModel(adapted.network, config)
    model.domain = domain_of(schema) if (schema := run.schema()).domain else None
    return model
