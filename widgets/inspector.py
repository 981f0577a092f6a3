"""The inspector: views of one summary and its tables, linked by one selection.

The script in panels/ draws `data`. It asks the kernel for anything new with a request, which `answer` serves.
"""

from __future__ import annotations

import base64
from collections.abc import Callable, Mapping
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import traitlets
from IPython.core.getipython import get_ipython

from t2tlib.data.game import UNDATED
from t2tlib.errors import InputError, unknown
from t2tlib.generation.summary import Summary
from t2tlib.inspection.past import Past, cell_read
from t2tlib.io.files import PathLike, write_atomically
from t2tlib.widgets.labels import find_cell, find_word, heading
from t2tlib.widgets.readings import attributed, attributed_past, beam_nodes, reading, shown_game
from t2tlib.widgets.view import View
from t2tlib.widgets.what_if import differences, rewritten

if TYPE_CHECKING:
    import pandas as pd

    from t2tlib.inspection.attribution import Attribution
    from t2tlib.widgets.theme import Chart

VIEWS = ("words", "fusion", "time", "heatmap", "what-if", "beam", "attribution", "compare")


class _Text:
    """A summary on show, and what has been worked out about it so far."""

    def __init__(self, summary: Summary) -> None:
        self.summary, self.reading = summary, reading(summary)
        self.beam: dict[str, Any] | None = None
        self.attributions: dict[int, Attribution] = {}
        self.pasts: dict[str, dict[str, Any]] = {}

    def data(self) -> dict[str, Any]:
        attributions = {str(position): attributed(found) for position, found in self.attributions.items()}
        past = self.reading["past"] | {"attributions": dict(self.pasts)}
        return self.reading | {"beam": self.beam, "attributions": attributions, "past": past}


class Inspector(View):
    """`view` is the tab that opens, `word` a token's position and `cell` a (row, column) to select, and
    `beside` another summary of the same game to compare with. `summary` follows the what-if controls."""

    script = "panels/inspector.js"
    style = "panels/inspector.css"
    embedded = ("selection",)
    asks = True
    views: tuple[str, ...] = VIEWS
    selection = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        summary: Summary,
        view: str | None = None,
        word: int | None = None,
        cell: tuple[str | int, str | int] | None = None,
        beside: Summary | None = None,
    ) -> None:
        if beside is not None and beside.game.key != summary.game.key:
            raise InputError(
                f"to be compared, two summaries need one game; found {summary.game} and {beside.game}"
            )
        self._open(summary, beside)
        super().__init__(str(self.game), self._data())
        self.selection = _opening(summary, view)
        self.select(
            view or ("compare" if beside else "words" if self.baseline is summary else "what-if"), word, cell
        )
        self.on_msg(lambda _, request, buffers: self._hear(request))

    @property
    def summary(self) -> Summary:
        return self._texts["written"].summary

    @property
    def shown(self) -> Summary:
        """The text on screen: `summary`, the reference or a typed one."""
        return self._text.summary

    @property
    def is_changed(self) -> bool:
        """Whether it holds a what-if."""
        return bool(self.summary.intervention) or self.summary.tokens != self.baseline.tokens

    @property
    def word(self) -> int:
        return int(self.selection["word"])

    @property
    def cell(self) -> tuple[int, int]:
        row, column = self.selection["cell"]
        return row, column

    def select(
        self,
        view: str | None = None,
        word: int | None = None,
        cell: tuple[str | int, str | int] | None = None,
    ) -> Self:
        """Moves the selection. The beam and attribution views get what they need at once."""
        chosen: dict[str, Any] = {"drawn": None}
        if view is not None:
            if view not in self.views:
                raise unknown("view", view, self.views)
            chosen["view"] = view
        if word is not None:
            chosen |= _on_word(self.shown, find_word(self.shown.tokens, word))
        if cell is not None:
            chosen |= {"cell": list(find_cell(shown_game(self.shown), *cell)), "focus": "cell"}
        selection = self.selection | chosen
        selection["figure"] = self._first_figure(selection["view"], selection["focus"])
        if selection["view"] != "time":  # which opens on the attention
            self._work_out(selection["view"], selection["word"])
        self.selection = selection
        return self

    def complete(self) -> Self:
        """Works out the beam and the selected word's attribution now, so that they show without a kernel.
        If the time view is open, the attribution reaches into the earlier games too."""
        for view in ("beam", "attribution", *{"time"} & {self.selection["view"]}):
            self._work_out(view, self.word)
        return self

    def attribution(self, position: int) -> Attribution:
        """As `shown.attribution`, but worked out once, and kept for the view and for its saved page."""
        known = self._text.attributions
        if position not in known:
            known[position] = self.shown.attribution(position)
            self.data = self._data()
        return known[position]

    def pair(self) -> tuple[Summary, Summary]:
        """What is compared: `summary` with `beside`, or else with the reference."""
        other = self._texts.get("beside") or self._texts.get("reference")
        if other is None:
            raise InputError("there is nothing to compare with; pass beside=another_summary")
        return self.summary, other.summary

    def figure(self, name: str | None = None) -> Chart:
        """A view as a matplotlib figure, at the selection; by default the view on screen."""
        figures, name = self._figures(), name or self.selection["figure"]
        if name not in figures:
            raise unknown("figure", name, figures)
        return figures[name]()

    def to_frame(self, name: str | None = None) -> pd.DataFrame:
        """The numbers of that figure."""
        return self.figure(name).to_frame()

    def save(self, path: PathLike, name: str | None = None) -> None:
        """Writes a figure as .svg, .pdf or .png, or its numbers as .csv. Any other file gets the whole
        inspector as a page, completed."""
        form = Path(path).suffix.lower().removeprefix(".")
        if form in ("svg", "pdf", "png", "csv"):
            write_atomically(path, self._file(name, form))
            return
        self.complete()
        super().save(path)

    def answer(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """Serves one request of the script. One that is refused changes nothing."""
        if "selection" in request:  # the trait's own update may still be held back behind an earlier one
            self.set_state({"selection": request["selection"]})
        try:
            result = self._serve(request)
        except InputError as error:
            return {"id": request.get("id"), "error": getattr(error, "cause", str(error))}
        except Exception as error:  # the view must not wait for ever; the traceback goes to the kernel's log
            self.send({"id": request.get("id"), "error": f"{type(error).__name__}: {error}"})
            raise
        return {"id": request.get("id"), "result": result}

    def static_html(self) -> str:
        tables = (t.to_frame().rename(columns=heading).fillna("").to_html(border=0) for t in self.game.tables)
        changes = "".join(f"<p>What-if: {escape(c)}</p>" for c in self.summary.intervention.describe())
        return (
            f'<div class="t2t"><p><b>{escape(self.title)}</b></p>{changes}<p>{escape(self.summary.text)}</p>'
            "<p><i>To point at words and cells, trust this notebook or allow scripts.</i></p>"
            f"{''.join(tables)}</div>"
        )

    @property
    def _text(self) -> _Text:
        return self._texts.get(self.selection["text"]) or self._texts["written"]

    def _hear(self, request: Mapping[str, Any]) -> None:
        before = self.data
        self.send(self.answer(request))
        if self.data is not before:
            self.keep()

    def _open(self, summary: Summary, beside: Summary | None = None) -> None:
        self.baseline = summary.what_if() if summary.intervention and not summary.forced else summary
        self.game, self._texts = shown_game(summary), {"written": _Text(summary)}
        if beside is not None:
            self._texts["beside"] = _Text(beside)
        if summary.game.summary and summary.model:
            with suppress(InputError):  # a reference that the model cannot read says why when it is asked for
                self._texts["reference"] = _Text(summary.read(summary.game.summary))

    def _data(self) -> dict[str, Any]:
        return {
            "title": self.game.title,
            "date": "" if self.game.date == UNDATED else str(self.game.date),
            "simulated": self.game.simulated,
            "referenced": bool(self.game.summary),
            "views": self.views,
            "texts": {name: text.data() for name, text in self._texts.items()},
            "whatIf": differences(self.baseline, self.summary),
        }

    def _serve(self, request: Mapping[str, Any]) -> dict[str, str | None] | None:
        match request:
            case {"save": str(form)}:
                return {
                    "content": base64.b64encode(self._file(None, form)).decode(),
                    "variable": self._name(),
                }
            case {"workOut": str(view), "word": int(word)}:
                self._work_out(view, word)
                return None
            case {"read": "reference"}:
                self._texts["reference"] = _Text(self.summary.read(self.game.summary))
            case {"read": "typed", "text": str(text)}:
                self._texts["typed"] = _Text(self.summary.read(text))
            case {"reset": True}:
                self._rewrite(self.baseline)
            case {"change": change}:
                self._rewrite(rewritten(self.summary, change))
            case _:
                raise ValueError(f"the inspector sent an unknown request: {request}")
        self.data = self._data()
        return None

    def _name(self) -> str | None:
        """The notebook's variable that holds this inspector."""
        variables = shell.user_ns if (shell := get_ipython()) else {}
        return next((name for name, value in variables.items() if value is self and name[0] != "_"), None)

    def _rewrite(self, summary: Summary) -> None:
        """The reference and a typed text were read against the old tables, and are read again on request."""
        kept = {name: text for name, text in self._texts.items() if name == "beside"}
        self._texts, self.game = {"written": _Text(summary), **kept}, shown_game(summary)
        self.title = str(self.game)

    def _work_out(self, view: str, word: int) -> None:
        text = self._text
        if view == "beam" and text.beam is None and (tree := text.summary.beam):
            text.beam = beam_nodes(tree)
            self.data = self._data()
        if not (text.summary.trace and text.summary.tokens):
            return
        if view == "attribution":
            self.attribution(word)
        if view == "time" and str(word) not in text.pasts and (past := self.attribution(word).past):
            text.pasts[str(word)] = attributed_past(past)
            self.data = self._data()

    def _first_figure(self, view: str, focus: str) -> str:
        return focus if view == "words" else view

    def _figures(self) -> dict[str, Callable[[], Chart]]:
        from t2tlib.widgets.exports import figures  # matplotlib and seaborn take seconds to import

        return figures(self)

    def _file(self, name: str | None, form: str) -> bytes:
        from t2tlib.widgets.exports import file_content

        return file_content(self.figure(name), form)


def _on_word(summary: Summary, position: int) -> dict[str, Any]:
    """A word's selection includes the cell that it read."""
    cell = cell_read(summary.trace, position) if summary.trace and summary.tokens else (0, 0)
    return {"word": position, "cell": list(cell), "focus": "word"}


def _opening(summary: Summary, view: str | None) -> dict[str, Any]:
    """Starts on a word with something to show: a claim about the past for the time view, or where the guard
    stepped in, or else a copied number."""
    claims = [claim.start for claim in Past(summary).claims if claim.past] if view == "time" else []
    tokens, sources = summary.tokens, summary.trace.sources if summary.trace else []
    numbers = [place for place, source in enumerate(sources) if source and tokens[place][0].isdecimal()]
    measured = [place for place in numbers if tokens[place + 1 : place + 2] == ["points"]]
    guarded = [refusal.position for refusal in summary.refusals if refusal.position < len(tokens)]
    word = [*claims, *guarded, *measured, *numbers, 0][0]
    return {"view": "words", "text": "written", **_on_word(summary, word)}
