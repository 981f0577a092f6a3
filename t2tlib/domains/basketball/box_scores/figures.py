"""The players' statistics in a table's columns."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from t2tlib.domains.basketball.box_scores import cells
from t2tlib.domains.basketball.box_scores.columns import Column, Columns
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS
from t2tlib.errors import InputError
from t2tlib.io.cells import flag

Figures = dict[str, int]

_STATISTICS = ("seconds", *PLAYER_STATISTICS, "FG2M", "FG2A")
_ATTEMPTS = {"FGM": "FGA", "FG2M": "FG2A", "FG3M": "FG3A", "FTM": "FTA"}


def read_figures(columns: Columns, rows: int, errors: dict[int, InputError]) -> list[Figures]:
    """Each row's figures, and none for a player who sat out. A faulty cell is added to `errors`."""
    figures: list[Figures] = [{} for _ in range(rows)]
    sat_out: set[int] = set()
    faulty: dict[int, InputError] = {}
    for field in filter(columns.__contains__, _STATISTICS):
        column = columns[field]
        read = _reader(field, column.texts)
        values: dict[str, Figures] = {"": {}}
        for row, text in enumerate(column.texts):
            try:
                if text not in values:
                    values[text] = column.read(row, read)
                figures[row].update(values[text])
            except InputError as error:
                if cells.SAT_OUT.match(text):
                    sat_out.add(row)
                faulty.setdefault(row, error)
    errors |= {row: error for row, error in faulty.items() if row not in sat_out and row not in errors}
    for row in (*sat_out, *(row for row in _said_to_sit_out(columns) if not any(figures[row].values()))):
        figures[row] = {}
    return figures


def _reader(field: str, texts: Sequence[str]) -> Callable[[str], Figures]:
    read: Callable[[str], int] = cells.count
    if field == "seconds":
        return lambda text: {"MIN": cells.rounded(cells.minutes_of_seconds(text))}
    if field == "MIN":
        read = partial(cells.minutes, shifted=cells.is_shifted(set(texts)), dotted=cells.is_dotted(texts))
    elif field.endswith("_PCT"):
        read = partial(cells.percentage, in_fractions=cells.is_in_fractions(set(texts)))

    def reader(text: str) -> Figures:
        if field in _ATTEMPTS and cells.PAIR.fullmatch(text):
            return dict(zip((field, _ATTEMPTS[field]), cells.pair(text), strict=True))
        return {field: read(text)}

    return reader


def _said_to_sit_out(columns: Columns) -> Iterator[int]:
    """Many exports give such a player zeros, and say in another column that he or she did not play."""
    signs: dict[str, Callable[[str], object]] = {"sat out": flag, "comment": cells.SAT_OUT.match}
    for field in signs.keys() & columns.keys():
        yield from _rows_with(columns[field], set(filter(signs[field], set(columns[field].texts))))
    for field in {"MIN", "seconds"} & columns.keys():
        if any(columns[field].texts):
            yield from _rows_with(columns[field], _no_time(columns[field].texts, field == "seconds"))


def _no_time(texts: Sequence[str], is_exact: bool) -> set[str]:
    """Among whole minutes, 0 may stand for a few seconds on court."""
    parts = {text: text.replace(",", ".").replace(":", ".").partition(".") for text in set(texts)}
    is_exact = is_exact or any(rest.strip("0.S") for _, _, rest in parts.values())
    return {text for text in parts if not text or (is_exact and not text.strip("0.,:PTMS"))}


def _rows_with(column: Column, texts: set[str]) -> Iterator[int]:
    return (row for row, text in enumerate(column.texts) if text in texts)
