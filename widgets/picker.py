"""A menu of games above the inspector."""

from collections.abc import Sequence
from typing import Any

import ipywidgets

from t2tlib.data.game import Game
from t2tlib.generation.model import Model


class GamePicker(ipywidgets.VBox):
    """Choosing a game writes its summary and opens it in the inspector. This needs a running kernel."""

    def __init__(self, model: Model, games: Sequence[Game], history: Sequence[Game] = ()) -> None:
        self._model, self._games, self._history = model, games, [*history, *games]
        options = [(f"{index}: {game}", index) for index, game in enumerate(games)]
        self.menu = ipywidgets.Dropdown(
            options=options, value=None, description="Game", layout={"width": "30em"}
        )
        self.menu.observe(self._open, "value")
        super().__init__([self.menu])

    def _open(self, change: dict[str, Any]) -> None:
        replaced = self.children[1:]
        summary = self._model.describe(self._games[change["new"]], self._history)
        self.children: tuple[ipywidgets.Widget, ...] = (self.menu, summary.inspector())
        for inspector in replaced:
            inspector.close()

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        notice = "The menu of games needs a running kernel: open this notebook with t2t lab."
        return {**super()._repr_mimebundle_(**kwargs), "text/plain": notice}
