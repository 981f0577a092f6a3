"""Something to turn: controls for a function's arguments, above what it returns."""

import base64
import inspect
from collections.abc import Callable, Iterable, Mapping
from html import escape
from io import BytesIO
from typing import Any

import ipywidgets
import pandas as pd
from matplotlib.figure import Figure

from t2tlib.errors import InputError, unknown
from t2tlib.widgets.controls import Controls

_WHOLE_LABEL = {"description_width": "initial"}
NOTICE = "These controls need a running kernel: open this notebook with t2t lab, and run this cell."


class Dials(Controls):
    """`show` returns a figure or a DataFrame, and each of its arguments gets a control, set to its default.

    `choices` makes that a slider for a range, and a menu for a list or for a mapping of labels to values.
    An argument without choices is a text box. Without a kernel the last result shows.
    """

    def __init__(self, show: Callable[..., Figure | pd.DataFrame], **choices: Iterable[Any]) -> None:
        parameters = inspect.signature(show).parameters
        for name in choices:
            if name not in parameters:
                raise unknown("argument", name, parameters)
        self._show = show
        self.dials = {name: _control(name, p.default, choices.get(name)) for name, p in parameters.items()}
        self.result = ipywidgets.HTML(self._render())
        for dial in self.dials.values():
            dial.observe(self._turned, "value")
        panel = ipywidgets.HBox(list(self.dials.values()), layout={"flex_flow": "row wrap"})
        super().__init__(panel, NOTICE)
        self.present(self.result)

    def still_html(self) -> str:
        return f"<p><i>{NOTICE}</i> Shown for {escape(self._settings())}</p>{self.result.value}"

    def _turned(self, change: dict[str, Any]) -> None:
        try:
            self.result.value = self._render()
        except InputError as error:
            self.result.value = f'<p role="alert">{escape(str(error))}</p>'
        self.present(self.result)

    def _render(self) -> str:
        shown = self._show(**{name: dial.value for name, dial in self.dials.items()})
        if isinstance(shown, pd.DataFrame):
            table = shown.to_html(border=0, na_rep="", index=False)
            return f'<div class="jp-RenderedHTMLCommon">{table}</div>'
        shown.savefig(image := BytesIO(), format="png", dpi=200)  # two dots to a pixel
        description = escape(shown.get_suptitle() or f"The figure for {self._settings()}")
        address = f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}"
        return f'<img src="{address}" alt="{description}" style="width: min(100%, {shown.get_figwidth()}in)">'

    def _settings(self) -> str:
        return ", ".join(f"{d.description} = {getattr(d, 'label', d.value)}" for d in self.dials.values())


def _control(name: str, default: Any, choices: Iterable[Any] | None) -> Any:
    common = {"value": default, "description": name.replace("_", " "), "style": _WHOLE_LABEL}
    if choices is None:
        return ipywidgets.Text(continuous_update=False, layout={"width": "min(60em, 98%)"}, **common)
    if isinstance(choices, range):
        bounds = {"min": choices[0], "max": choices[-1], "step": choices.step}
        return ipywidgets.IntSlider(continuous_update=False, **bounds, **common)
    options = list(choices.items() if isinstance(choices, Mapping) else choices)
    return ipywidgets.Dropdown(options=options, **common)
