"""A box of ordinary ipywidgets that behaves in a notebook as the views do."""

from collections.abc import Callable

import ipywidgets

from t2tlib.widgets.view import View


class _Frame(View):
    script = "controls.js"
    style = "controls.css"
    asks = True

    def __init__(self, title: str, still: Callable[[], str]) -> None:
        self._still = still
        super().__init__(title, {})

    def to_html(self) -> str:
        return self._fragment(self._still())


class Controls(ipywidgets.VBox):
    """`controls` above what they show. Keys pressed in it stay there, it says when its kernel has gone, and
    a saved notebook keeps `still_html`. `notice` stands in for it where there is no HTML."""

    def __init__(self, controls: ipywidgets.DOMWidget, notice: str) -> None:
        self._frame = _Frame(notice, self.still_html)
        super().__init__([controls.add_class("t2t-control"), self._frame])
        self.add_class("t2t-controls")

    def still_html(self) -> str:
        """What shows without a kernel."""
        raise NotImplementedError

    def present(self, shown: ipywidgets.DOMWidget) -> None:
        """Puts `shown` under the controls, and in the notebook's read-only form."""
        self.children: tuple[ipywidgets.Widget, ...] = (self.children[0], shown, self._frame)
        if isinstance(shown, View):
            shown.holder = self._frame
        self._frame.keep()

    def _ipython_display_(self) -> None:
        self._frame.display(self)
