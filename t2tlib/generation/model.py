"""What every system that writes can do, and the class to derive an outside generator from."""

import dataclasses
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from t2tlib.config import Config
from t2tlib.config.settings import decoding_settings
from t2tlib.data.domain import Domain, domain_of
from t2tlib.data.game import Fixture, Game
from t2tlib.decoding.refusals import Refusal
from t2tlib.errors import InputError, unknown
from t2tlib.generation.editing import Editor
from t2tlib.generation.history import History
from t2tlib.generation.intervention import Intervention, InterventionError, as_tokens
from t2tlib.generation.judge import CheckingJudge
from t2tlib.generation.summary import Request, Summary
from t2tlib.io.progress import progress_bar

_LONGEST_READING = 5000  # tokens; a trace holds several weights for each token and cell


class Model:
    """What every system can do. `settings` are decoding settings, and override the model's own.

    To bring another generator, subclass it and define `write`.
    """

    config = Config.from_dict({"system": "template"})
    domain: Domain | None = None
    """The kind of table that it was trained on, as in `Game.domain`."""

    @property
    def name(self) -> str:
        """Its system, or else the name of its class."""
        return type(self).__name__ if self.config is Model.config else self.config.system

    def write(self, game: Game, history: Sequence[Game], config: Config) -> str | Sequence[str]:
        """One game's summary, as prose or tokens. `history` holds the strictly earlier games of its
        entities, oldest first, and `config` the decoding settings. No game comes with its reference."""
        raise NotImplementedError

    def describe(
        self,
        game: Game,
        history: Iterable[Game] | None = None,
        intervention: Intervention | None = None,
        *,
        schedule: Iterable[Fixture | Game] | None = None,
        **settings: Any,
    ) -> Summary:
        """One game's summary. Of `history`, only the tables of strictly earlier games are read, and of
        `schedule` no result."""
        [game] = [game] if schedule is None else self._scheduled(History([game]).subjects, schedule)
        return self.answer(
            Request(self, game, History([game], history), intervention or Intervention(), settings)
        )

    def describe_all(
        self,
        games: Sequence[Game],
        history: Iterable[Game] | None = None,
        *,
        progress: bool = False,
        schedule: Iterable[Fixture | Game] | None = None,
        **settings: Any,
    ) -> list[Summary]:
        """Many games' summaries, decoded in batches. The games are also each other's history."""
        games = games if schedule is None else self._scheduled(History(games).subjects, schedule)
        config, known = self._configured(settings), History(games, history)
        requests = [Request(self, game, known, settings=settings) for game in known.subjects]
        summaries = self._write(requests, known, config)
        return list(
            progress_bar(summaries, desc="writing", total=len(requests), unit="game", disable=not progress)
        )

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
            if request.intervention.prefix:
                raise InterventionError("prefix", None, "a text that is read has its own beginning")
            request = dataclasses.replace(request, text=_readable(request.text, request.game))
        return self._answer(request, self._configured(request.settings), before_pin)

    def _scheduled(self, games: list[Game], schedule: Iterable[Fixture | Game]) -> list[Game]:
        warnings.warn(f"the {self.name} system reads no schedule; the story system does", stacklevel=3)
        return games

    def _configured(self, settings: dict[str, Any]) -> Config:
        for name in settings:
            if name not in decoding_settings():
                raise unknown("decoding setting", name, decoding_settings())
        given = list(settings)
        if "max_length" in settings and "min_length" not in settings:
            longest = self.config.updated(min_length=0, max_length=settings["max_length"]).max_length
            settings = settings | {"min_length": min(self.config.min_length, longest)}
        config = self.config.updated(**settings)
        if self.config is not Model.config:  # else nothing is known of what the subclass reads
            config.warn_of_idle(name for name in given if getattr(config, name) != getattr(self.config, name))
        return config

    def _answer(self, request: Request, config: Config, before_pin: Sequence[str] | None) -> Summary:
        for field in ("earlier", "silence", "force", "pin", "prefix"):
            if getattr(request.intervention, field):
                cause = f"the {self.name} system has no network; it follows `cells` and `drop`"
                raise InterventionError(field, None, cause)
        editor = Editor(request.game, request.history, domain_of(request.game).schema, window=0)
        game, history = editor.apply(request.intervention)
        if request.text is not None:
            return Summary(game, list(request.text), request=request, history=history)
        tokens, refusals = self._written(game, history, config)
        return Summary(game, tokens, request=request, history=history, refusals=refusals)

    def _write(self, requests: list[Request], history: History, config: Config) -> Iterator[Summary]:
        return (self._answer(request, config, None) for request in requests)

    def _written(self, game: Game, history: History, config: Config) -> tuple[list[str], list[Refusal]]:
        judge = CheckingJudge(game, history) if config.guard else None
        tables = [dataclasses.replace(each, summary=()) for each in (game, *history.before(game))]
        text = self.write(tables[0], tables[1:], config)
        _require_text(text, f"{game}: {self.name} wrote")
        tokens = list(as_tokens(domain_of(game).tidy(text) if isinstance(text, str) else text))
        kept, refusals = judge.true_places(tokens) if judge else (range(len(tokens)), [])
        return [tokens[place] for place in kept], refusals

    def __repr__(self) -> str:
        return f"<Model {self.name}>"


def _require_text(text: object, place: str) -> None:
    if not isinstance(text, Sequence) or not all(isinstance(token, str) for token in text):
        raise InputError(f"{place} {type(text).__name__}; expected prose or a list of tokens")


def _readable(text: Sequence[str], game: Game) -> tuple[str, ...]:
    _require_text(text, f"{game}: was asked to read")
    if not 0 < len(tokens := as_tokens(text)) <= _LONGEST_READING:
        raise InputError(f"{game}: expected from 1 to {_LONGEST_READING} tokens to read, found {len(tokens)}")
    return tokens
