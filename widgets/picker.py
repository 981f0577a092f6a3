"""A menu of games above the inspector."""

from collections.abc import Sequence
from typing import Any

import ipywidgets

from t2tlib.data.game import Game
from t2tlib.generation.model import Model
from t2tlib.widgets.controls import Controls
from t2tlib.widgets.inspector import Inspector

_NOTICE = "The menu of games needs a running kernel: open this notebook with t2t lab, and run this cell."


class GamePicker(Controls):
    """Choosing a game writes its summary and opens it in the inspector. This needs a running kernel."""

    def __init__(self, model: Model, games: Sequence[Game], history: Sequence[Game] = ()) -> None:
        self._model, self._games, self._history = model, games, [*history, *games]
        self._inspectors: dict[int, Inspector] = {}  # the open game's, and those with what-ifs
        options = [(f"{index}: {game}", index) for index, game in enumerate(games)]
        self.menu = ipywidgets.Dropdown(options=options, value=None, description="Game")
        self.menu.layout.width = "30em"
        self.menu.observe(self._open, "value")
        super().__init__(self.menu, _NOTICE)

    def still_html(self) -> str:
        opened = self._inspectors.get(self.menu.value)
        return f"<p><i>{_NOTICE}</i></p>{opened.to_html() if opened else ''}"

    def _open(self, change: dict[str, Any]) -> None:
        index, left = change["new"], self._inspectors.get(change["old"])
        if index not in self._inspectors:
            self._inspectors[index] = Inspector(self._model.describe(self._games[index], self._history))
        self.present(self._inspectors[index])
        if left and not left.is_changed:
            self._inspectors.pop(change["old"]).close()
