"""The one format that every way of collecting ends in: a row for each question put to a rater."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import pandas as pd

from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, write_atomically
from t2tlib.io.sheets import csv_text
from t2tlib.studies import stored
from t2tlib.studies.marks import Mark, judge

COLUMNS = (
    *("rater", "item", "part", "criterion", "question", "kind", "system", "versus", "answer", "expected"),
    *("low", "high", "options", "method", "simulated", "place"),
)
KINDS = ("scale", "count", "choice", "preference", "spans", "comment")
ABSENT = "sent_nothing"
"""A further column, whose first cell lists the absent raters."""
SIMULATED = "Simulated answers, not people's."


class Answers:
    """`frame` holds the stored columns as text, then each answer's `status`, `value` and `cause`.

    An answer stays as it was given, valid or not. `notes` says what the reader had to decide or pass over.
    `absent` are the raters who were asked and sent nothing.
    """

    def __init__(
        self,
        columns: Mapping[str, Sequence[str]],
        source: str = "the answers",
        notes: Iterable[str] = (),
        absent: Iterable[str] = (),
    ) -> None:
        size = len(columns["answer"])
        if not size:
            raise InputError(f"{source}: there are no answers")
        cells = {name: columns.get(name) or [""] * size for name in COLUMNS}
        judged = ("kind", "answer", "low", "high", "options", "expected")
        marks = list(map(cache(judge), *(cells[name] for name in judged)))
        self.frame = pd.DataFrame(cells).join(pd.DataFrame(marks, columns=Mark._fields))
        self.source = source
        self.notes, self.absent = tuple(notes), tuple(absent)
        for note in self.notes:
            warnings.warn(note, stacklevel=3)

    @property
    def simulated(self) -> bool:
        """True if even one answer is."""
        return bool((self.frame["simulated"] == "yes").any())

    @property
    def comments(self) -> pd.DataFrame:
        rows = self.frame[self.frame["kind"] == "comment"]
        return pd.DataFrame({"rater": rows["rater"], "comment": rows["answer"]}).reset_index(drop=True)

    def save(self, path: PathLike) -> None:
        """As CSV, with the byte-order mark that Excel needs to read it as UTF-8."""
        columns = {
            "format": [stored.FORMAT] * len(self),
            **{name: self.frame[name].tolist() for name in COLUMNS},
        }
        if self.absent:
            columns[ABSENT] = [", ".join(self.absent), *[""] * (len(self) - 1)]
        write_atomically(
            path, csv_text([list(columns), *zip(*columns.values(), strict=True)]).encode("utf-8-sig")
        )

    def __len__(self) -> int:
        return len(self.frame)

    def __repr__(self) -> str:
        origin = "simulated " if self.simulated else ""
        return f"<Answers: {len(self)} {origin}rows from {self.frame['rater'].nunique()} raters>"
