"""What a model wrote about a game, and the questions that can be put to it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from t2tlib.config import Config
from t2tlib.data.domain import domain_of
from t2tlib.data.findings import Check
from t2tlib.data.game import Game
from t2tlib.data.text import detokenise
from t2tlib.decoding.refusals import Refusal, Refusals
from t2tlib.errors import InputError
from t2tlib.generation.history import History
from t2tlib.generation.intervention import Intervention
from t2tlib.generation.judge import judges
from t2tlib.io.files import PathLike

if TYPE_CHECKING:
    from t2tlib.generation.replay import Replay
    from t2tlib.inspection.attribution import Attribution
    from t2tlib.inspection.beam_tree import BeamTree
    from t2tlib.model.trace import Trace
    from t2tlib.widgets.inspector import Inspector

_CHANGES = {"equal": "same", "replace": "changed", "delete": "removed", "insert": "added"}


class Writer(Protocol):
    """As much of a `Model` as its summaries need."""

    config: Config

    @property
    def name(self) -> str: ...

    def answer(self, request: Request, before_pin: Sequence[str] | None = None) -> Summary: ...


@dataclass(frozen=True)
class Request:
    """What a summary answers. The game and its history are as the user gave them."""

    model: Writer | None
    game: Game
    history: History
    intervention: Intervention = field(default_factory=Intervention)
    settings: dict[str, Any] = field(default_factory=dict)
    text: Sequence[str] | None = None
    """The tokens to read, in forced decoding."""


class Change(NamedTuple):
    kind: str
    """same, changed, removed or added."""
    old: range
    new: range


class Summary:
    """As the value of a notebook cell it shows the inspector; `print` shows the text.

    `game` and `history` are as the intervention left them; `original` is the game as it was given.
    """

    def __init__(
        self,
        game: Game,
        tokens: list[str],
        *,
        request: Request | None = None,
        history: History | None = None,
        replay: Replay | None = None,
        refusals: Iterable[Refusal] = (),
    ) -> None:
        self._request = request = request or Request(None, game, History([game]))
        self._history, self._replay = history or request.history, replay
        self.game, self.tokens, self.refusals = game, tokens, Refusals(refusals)
        self.model, self.original, self.history = request.model, request.game, self._history.games
        self.intervention, self.settings = request.intervention, dict(request.settings)
        self.forced = request.text is not None

    @property
    def text(self) -> str:
        return detokenise(self.tokens)

    @property
    def headline(self) -> str:
        """It follows by rule from the table, with the columns that the model derived."""
        return domain_of(self.game).headline(self._replay.example.game if self._replay else self.game)

    @property
    def paragraphs(self) -> list[str]:
        """`text`, cut where its subject changes."""
        return [
            detokenise(self.tokens[span]) for span in domain_of(self.game).paragraphs(self.tokens, self.game)
        ]

    @cached_property
    def trace(self) -> Trace | None:
        """The model's weights, computed when first asked for. The template system has none."""
        return self._replay.trace() if self._replay else None

    @cached_property
    def check(self) -> Check | None:
        """Each claim with its verdict, as `t2t check` gives it."""
        return self._history.checker(self.game).check(self.tokens)

    @cached_property
    def beam(self) -> BeamTree | None:
        """The search as a tree. None if no search wrote this text."""
        if self._replay is None or self.forced:
            return None
        from t2tlib.inspection.beam_tree import search_tree

        return search_tree(self._replay, judges([self.game], self._history, self._replay.config))

    def attribution(self, position: int, steps: int = 32, occlusions: int | None = 64) -> Attribution:
        """Which cells the token at `position` depends on. The gradients are integrated in `steps`, and the
        `occlusions` most promising cells are occluded, or all if it is None."""
        if self._replay is None or self.trace is None:
            raise InputError(f"{self.game}: no network wrote this text, so there is nothing to attribute")
        from t2tlib.inspection.attribution import attribute

        return attribute(self._replay, self.trace, position, steps, occlusions)

    def what_if(self, intervention: Intervention | None = None, **settings: Any) -> Summary:
        """The original game written up again, under this intervention alone; `|` combines two. A pin keeps
        the words of this summary that come before it."""
        intervention, settings = intervention or Intervention(), self.settings | settings
        request = replace(self._request, intervention=intervention, settings=settings, text=None)
        return self._model().answer(request, before_pin=self.tokens)

    def read(self, text: str | Sequence[str]) -> Summary:
        """Forced decoding of `text`, on the same tables and with the same dimensions silenced."""
        kept = replace(self.intervention, pin=None, prefix=())
        return self._model().answer(replace(self._request, intervention=kept, text=text))

    def difference(self, other: Summary) -> list[Change]:
        """The stretches of tokens that turn this text into `other`'s."""
        changes = SequenceMatcher(None, self.tokens, other.tokens, autojunk=False).get_opcodes()
        return [Change(_CHANGES[kind], range(a, b), range(c, d)) for kind, a, b, c, d in changes]

    def inspector(self) -> Inspector:
        """The views of this text and its tables."""
        from t2tlib.widgets.inspector import Inspector

        return Inspector(self)

    def save(self, path: PathLike) -> None:
        """Writes the inspector as one HTML file that works offline."""
        self.inspector().save(path)

    def _model(self) -> Writer:
        if self.model is None:
            raise InputError(f"{self.game}: this summary came from no model, so none can be asked")
        return self.model

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Summary of {self.game}: {len(self.tokens)} tokens>"

    def _ipython_display_(self) -> None:
        self.inspector().display(text=self.text)
