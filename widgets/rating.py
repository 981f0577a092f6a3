"""A rater's form: a widget that saves every answer, one offline page per rater, or one workbook per rater."""

import dataclasses
import html
import warnings
from pathlib import Path
from typing import Any, Literal

import traitlets
from tqdm import tqdm

from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, locked
from t2tlib.io.output_folder import contains, not_ours
from t2tlib.studies import stored
from t2tlib.studies.forms import Response, deal, digest
from t2tlib.studies.study import WORDING, Study, check_known
from t2tlib.studies.workbook import read_workbook, write_workbook
from t2tlib.widgets.view import View

DRY_RUNS = "dry-runs"


class RatingForm(View):
    """In a notebook, every answer goes to `folder/RATER.json` at once, and a new widget resumes from there.

    As a page, or without a `folder`, answers stay in the browser until the rater downloads them.
    """

    script = "rating.js"
    style = "rating.css"
    saved = traitlets.Dict().tag(sync=True)
    """The response as it is on disk, or the reason why it is not. The script shows "Saved" by this alone."""

    def __init__(self, study: Study, rater: str, folder: PathLike | None = None) -> None:
        form, key = deal(study, rater)
        self._fields = key.keys()
        self._blank = Response(rater, form.fingerprint, "widget", form.simulated)
        self.path = None if folder is None else Path(folder) / f"{rater}.json"
        if self.path and self.path.exists() and not form.simulated:
            _set_dry_run_aside(self.path)
        response = self._read()
        data = {
            "form": dataclasses.asdict(form),
            "words": WORDING[form.language],
            "blank": {"format": stored.FORMAT, "holds": "response", **_content(self._blank)},
            "hasFile": self.path is not None,
            "file": self.path and self.path.name,
        }
        self.asks = self.path is not None
        super().__init__(f"{form.title} ({rater})", data)
        self.saved = _content(response)
        self.on_msg(lambda _widget, change, _buffers: self._record(change))

    def static_html(self) -> str:
        return f'<p class="t2t">{html.escape(self.title)}: {self.data["words"]["needs_scripts"]}</p>'

    def _read(self) -> Response:
        if self.path is None or not self.path.exists():
            return self._blank
        response = Response.load(self.path)
        if (response.form, response.simulated) != (self._blank.form, self._blank.simulated):
            raise InputError(f"{self.path}: holds answers to another form; move it, or choose another folder")
        return response

    def _record(self, change: dict[str, Any]) -> None:
        """Starts from the file each time, so that two widgets for one rater do not undo each other."""
        if self.path is None:
            return
        try:
            with locked(self.path):
                before = self._read()
                answers = {**before.answers, **change["answers"]}
                response = dataclasses.replace(
                    before,
                    answers={key: answers[key] for key in self._fields if answers.get(key)},
                    comment=change.get("comment", before.comment),
                )
                response.save(self.path)
            self.saved = _content(response)
        except InputError as error:
            self.saved = {**self.saved, "error": str(error)}


def _set_dry_run_aside(path: Path) -> None:
    """Trying a study out must not stand in the way of the real one."""
    if (old := Response.load(path)).simulated:
        aside = path.parent / DRY_RUNS / f"{path.stem}-{digest(_content(old))[:6]}.json"
        old.save(aside)
        path.unlink()
        warnings.warn(f"{path}: held the answers of a dry run, which are now in {aside}", stacklevel=3)


def _content(response: Response) -> dict[str, Any]:
    return {key: value for key, value in dataclasses.asdict(response).items() if key != "cells"}


def write_forms(study: Study, folder: PathLike, kind: Literal["html", "xlsx"] = "html") -> list[Path]:
    """One file for each rater, to send out. A workbook that holds answers is never replaced."""
    check_known("kind of form", [kind], ("html", "xlsx"))
    paths = {rater: Path(folder) / f"{rater}.{kind}" for rater in study.raters}
    for path in paths.values():
        if kind == "html" and path.is_file() and not contains(path, b'<div id="t2t-'):
            raise not_ours(path)
        if kind == "xlsx" and path.exists() and ((old := read_workbook(path)).answers or old.comment):
            raise InputError(f"{path}: holds answers; write the new forms to another folder")
    for rater, path in tqdm(paths.items(), "Forms", delay=2, disable=None, leave=False):
        if kind == "xlsx":
            write_workbook(deal(study, rater)[0], path)
        else:
            view = RatingForm(study, rater)
            view.save(path)
            view.close()
    return list(paths.values())
