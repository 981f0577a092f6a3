"""What a model wrote about a game."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from t2tlib.data.game import Game
from t2tlib.data.text import detokenise
from t2tlib.files import PathLike

if TYPE_CHECKING:
    from t2tlib.model.trace import Trace
    from t2tlib.widgets.inspector import Inspector


class Summary:
    """As the value of a notebook cell it shows the inspector; `print` shows the text."""

    def __init__(self, game: Game, tokens: list[str], record: Callable[[], Trace] | None = None) -> None:
        self.game = game
        self.tokens = tokens
        self._record = record

    @property
    def text(self) -> str:
        return detokenise(self.tokens)

    @cached_property
    def trace(self) -> Trace | None:
        """The model's weights, computed when first asked for. The template system has none."""
        return self._record() if self._record else None

    def inspector(self) -> Inspector:
        from t2tlib.widgets.inspector import Inspector

        return Inspector(self)

    def save(self, path: PathLike) -> None:
        """Writes the inspector as one HTML file that works offline."""
        self.inspector().save(path)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Summary of {self.game}: {len(self.tokens)} tokens>"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle, metadata = self.inspector()._repr_mimebundle_(**kwargs)
        return bundle | {"text/plain": self.text}, metadata
