"""The inspector: views of one summary and its tables, linked by one selection.

The script in panels/ draws `data`. It asks the kernel for anything new with a request, which `answer` serves.
"""

import base64
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, partial
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pandas as pd
import traitlets
from IPython.core.getipython import get_ipython

from t2tlib.data.game import UNDATED, Game
from t2tlib.errors import InputError, unknown
from t2tlib.generation.summary import Summary
from t2tlib.inspection.cells import cell_read, shown_game, trace_of
from t2tlib.io.files import PathLike, write_atomically
from t2tlib.pretrained.model import PromptedSummary
from t2tlib.widgets.labels import find_cell, find_word, heading
from t2tlib.widgets.readings import attributed, beam_nodes, reading
from t2tlib.widgets.view import View
from t2tlib.widgets.what_if import differences, rewritten

if TYPE_CHECKING:
    from t2tlib.widgets.theme import Chart

VIEWS = ("words", "fusion", "time", "heatmap", "what-if", "beam", "attribution", "compare")
Named = tuple[str | int, str | int]


class Text:
    """A summary on show, and what has been worked out about it so far."""

    def __init__(self, summary: Summary) -> None:
        self.summary, self.data, self.attribution = summary, reading(summary), cache(summary.attribution)

    def work_out(self, view: str, word: int) -> None:
        """Adds what that view needs. `data` is replaced, never changed, or the widget would see no change."""
        summary, data, key = self.summary, self.data, str(word)
        if view == "beam" and not data["beam"] and summary.beam:
            self.data = data | {"beam": beam_nodes(summary.beam)}
        if view in ("attribution", "time") and summary.trace and summary.tokens:
            found = self.attribution(word)
            self.data = data | {"attributions": data["attributions"] | {key: attributed(found)}}
            if view == "time" and found.past:
                self.data["pastAttributions"] = data["pastAttributions"] | {key: attributed(found.past)}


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
        cell: Named | None = None,
        beside: Summary | None = None,
    ) -> None:
        if beside and beside.game.key != summary.game.key:
            raise InputError(f"summaries to compare need one game; found {summary.game} and {beside.game}")
        self.baseline = summary.what_if() if summary.intervention and not summary.forced else summary
        self.texts = {"written": Text(summary)} | ({"beside": Text(beside)} if beside else {})
        super().__init__(str(self.game), self.still_data())
        self.selection = self._on_word(opening(self.texts["written"], view)) | {"text": "written"}
        view = view or ("compare" if beside else "words" if self.baseline is summary else "what-if")
        self.select(view, word, cell)
        self.on_msg(lambda _, request, buffers: self._hear(request))

    @property
    def summary(self) -> Summary:
        return self.texts["written"].summary

    @property
    def game(self) -> Game:
        return shown_game(self.summary)

    @property
    def shown(self) -> Text:
        """The text on screen: `summary`, the reference or a typed one."""
        return self.texts.get(self.selection.get("text", "written")) or self.texts["written"]

    @property
    def is_changed(self) -> bool:
        """Whether it holds a what-if."""
        return bool(self.summary.intervention) or self.summary.tokens != self.baseline.tokens

    def select(self, view: str | None = None, word: int | None = None, cell: Named | None = None) -> Self:
        """Moves the selection. The beam and attribution views get what they need at once."""
        chosen, shown = dict[str, Any](self.selection, drawn=None, figure=None), self.shown.summary
        if view is not None and view not in self.views:
            raise unknown("view", view, self.views)
        chosen["view"] = view or chosen["view"]
        if word is not None:
            chosen |= self._on_word(find_word(shown.tokens, word))
        if cell is not None:
            chosen |= {"cell": list(find_cell(shown_game(shown), *cell)), "focus": "cell"}
        if chosen["view"] != "time":  # which opens on the attention
            self._work_out(chosen["word"], chosen["view"])
        self.selection = chosen
        return self

    def complete(self) -> Self:
        """Works out the beam and the selected word's attribution now, so that they show without a kernel.
        If the time view is open, the attribution reaches into the earlier games too."""
        self._work_out(self.selection["word"], "beam", "attribution", self.selection["view"])
        return self

    def figure(self, name: str | None = None) -> "Chart":
        """A view as a matplotlib figure, at the selection; by default the view on screen."""
        view, figures = self.selection["view"], self.figures()
        first = {"words": self.selection["focus"], "fusion": "departures", "corpus": "games"}.get(view, view)
        on_screen = self.selection["figure"] or first
        if (name := name or on_screen) not in figures:
            raise unknown("figure", name, figures)
        figure = figures[name](**self.selection["drawn"] or {} if name == on_screen else {})
        if name != "what-if" and name in Inspector.figures(self):  # the others name it, or are not about it
            figure.mark(self.summary.intervention.describe())
        return figure

    def figures(self) -> dict[str, Callable[..., "Chart"]]:
        """By name, what draws each view at the selection. The arguments are what else the open view shows."""
        # matplotlib and seaborn take seconds to import
        from t2tlib.widgets import beam_figure, heatmaps, table_figures, text_figures, time_figure

        text, word, cell = self.shown, self.selection["word"], self.selection["cell"]
        shown, end, trace = text.summary, len(text.summary.tokens), partial(trace_of, text.summary)
        about = text.data["past"]["cells"][word] if self.selection["focus"] == "word" and end else cell
        timeline = partial(time_figure.time_figure, shown, position=word, attribute=text.attribution)

        def attribution() -> "Chart":
            found = text.attribution(word)
            return (
                table_figures.word_figure(shown, word)
                if found.ruled
                else table_figures.attribution_figure(found)
            )

        def compare() -> "Chart":
            if not (other := self.texts.get("beside") or self.texts.get("reference")):
                raise InputError("there is nothing to compare with; pass beside=another_summary")
            return text_figures.comparison_figure(self.summary, other.summary)

        return {
            "word": lambda: table_figures.word_figure(shown, word),
            "cell": lambda: table_figures.cell_figure(shown, *cell),
            "departures": lambda: heatmaps.fusion_heatmaps(trace(), relative=True),
            "fusion": lambda: heatmaps.fusion_heatmaps(trace()),
            "neighbours": lambda: table_figures.neighbour_figure(trace(), *cell),
            "row-gate": lambda: heatmaps.row_gate_heatmap(trace()),
            "heatmap": lambda stop=end, **own: heatmaps.attention_heatmaps(trace(), stop=stop, **own),
            "row-heatmap": lambda **own: heatmaps.row_heatmap(trace(), **{"row": cell[0], "stop": end} | own),
            "time": partial(timeline, row=about[0], column=about[1]),
            "what-if": lambda: text_figures.difference_figure(self.baseline, self.summary),
            "beam": lambda: beam_figure.beam_around(shown, word),
            "attribution": attribution,
            "compare": compare,
        }

    def to_frame(self, name: str | None = None) -> pd.DataFrame:
        """The numbers of that figure."""
        return self.figure(name).to_frame()

    def save(self, path: PathLike, name: str | None = None) -> None:
        """Writes a figure as .svg, .pdf or .png, or its numbers as .csv. Any other file gets the whole
        inspector as a page, completed."""
        if (form := Path(path).suffix.lower()[1:]) in ("svg", "pdf", "png", "csv"):
            write_atomically(path, self.figure(name).content(form))
        else:
            View.save(self.complete(), path)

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
        self.title, self.data = str(self.game), self._data()
        return {"id": request.get("id"), "result": result}

    def static_html(self) -> str:
        tables = (t.to_frame().rename(columns=heading).fillna("").to_html(border=0) for t in self.game.tables)
        changes = "".join(f"<p>What-if: {escape(c)}</p>" for c in self.summary.intervention.describe())
        return (
            f'<div class="t2t"><p><b>{escape(self.title)}</b></p>{changes}<p>{escape(self.summary.text)}</p>'
            "<p><i>To point at words and cells, trust this notebook or allow scripts.</i></p>"
            f"{''.join(tables)}</div>"
        )

    def still_data(self) -> dict[str, Any]:
        """Without a kernel nobody can ask for the reference, so after a what-if it is read again now."""
        if "reference" not in self.texts and self.game.summary and self.summary.model:
            with suppress(InputError):  # a reference that the model cannot read says why when it is asked for
                self.texts["reference"] = Text(self.summary.read(self.game.summary))
        return self._data()

    def _hear(self, request: Mapping[str, Any]) -> None:
        before = self.data
        self.send(self.answer(request))
        if self.data != before:
            self.keep()

    def _data(self) -> dict[str, Any]:
        return {
            "title": self.game.title,
            "date": "" if self.game.date == UNDATED else str(self.game.date),
            "simulated": self.game.simulated,
            "referenced": bool(self.game.summary),
            "views": self.views,
            "texts": {name: text.data for name, text in self.texts.items()},
            "whatIf": differences(self.baseline, self.summary),
        }

    def _serve(self, request: Mapping[str, Any]) -> dict[str, str | None] | None:
        # After a change, the reference and a typed text are read again on request.
        beside = {name: text for name, text in self.texts.items() if name == "beside"}
        match request:
            case {"save": str(form)}:
                variables = shell.user_ns if (shell := get_ipython()) else {}
                names = (name for name, value in variables.items() if value is self and name[0] != "_")
                content = base64.b64encode(self.figure().content(form)).decode()
                return {"content": content, "variable": next(names, None)}
            case {"workOut": str(view), "word": int(word)}:
                self.shown.work_out(view, word)
            case {"read": "reference" | "typed" as name}:
                self.texts[name] = Text(self.summary.read(request.get("text", self.game.summary)))
            case {"heads": str(heads)}:
                for name, text in self.texts.items():
                    if name != "beside" and isinstance(text.summary, PromptedSummary):
                        self.texts[name] = Text(text.summary.with_heads(heads))
            case {"reset": True}:
                self.texts = {"written": Text(self.baseline), **beside}
            case {"change": change}:
                self.texts = {"written": Text(rewritten(self.summary, change)), **beside}
            case _:
                raise ValueError(f"the inspector sent an unknown request: {request}")
        return None

    def _work_out(self, word: int, *views: str) -> None:
        for view in views:
            self.shown.work_out(view, word)
        self.data = self._data()

    def _on_word(self, position: int) -> dict[str, Any]:
        """A word's selection includes the cell that it read."""
        shown = self.shown.summary
        cell = cell_read(shown.trace, position) if shown.trace and shown.tokens else (0, 0)
        return {"word": position, "cell": list(cell), "focus": "word"}


def opening(text: Text, view: str | None) -> int:
    """A word with something to show: a claim about the past for the time view, or where the guard stepped in,
    or else a copy that the network chose, if possible of a number."""
    claims = [claim["start"] for claim in text.data["past"]["claims"] if claim["games"] and view == "time"]
    tokens, sources = text.summary.tokens, text.data.get("sources", ())
    copies = [place for place, source in enumerate(sources) if source]
    if (trace := text.summary.trace) and trace.rules and trace.chance:  # the first that was in any doubt
        copies = [place for place in copies if not trace.guided[place] and trace.chance[place] < 0.95][:1]
    numbers = [place for place in copies if tokens[place][0].isdecimal()]
    measured = [place for place in numbers if tokens[place + 1 : place + 2] == ["points"]]
    guarded = [refusal.position for refusal in text.summary.refusals if refusal.position < len(tokens)]
    recalled = [place for place, ago in enumerate(text.data.get("gamesAgo", ())) if ago and view == "time"]
    return int([*recalled, *claims, *guarded, *measured, *numbers, *copies, 0][0])
