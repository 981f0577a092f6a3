"""Typesets prose, tables and their legends on a figure, from the top down. All lengths are in points."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Any

import pandas as pd
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path

from t2tlib.data.game import Cell, Game
from t2tlib.data.text import printed, spaces_before
from t2tlib.widgets.labels import EMPTY, heading
from t2tlib.widgets.theme import ACCENT, BETA, INK, LINE, MUTED, WRONG, Chart

MARGIN = 12
_PROSE, _TABLE, _LEADING, _ROW = 11, 8, 17, 14
_SPACE, _FAINT = 3.2, 0.005


@dataclass
class Word:
    text: str
    space: bool = True
    colour: str = INK
    fill: tuple[str, float] = ("white", 0)
    """A colour and a weight from 0 to 1."""
    wrong: bool = False
    struck: bool = False
    boxed: bool = False
    italic: bool = False


def words_of(tokens: Sequence[str]) -> list[Word]:
    return list(map(Word, printed(tokens), spaces_before(tokens)))


@lru_cache(maxsize=4096)
def _width(text: str, size: float) -> float:
    return float(text_to_path.get_text_width_height_descent(text, FontProperties(size=size), False)[0])


def _is_idle(cell: Word) -> bool:
    return cell.text == EMPTY and cell.fill[1] < _FAINT and not cell.boxed


class Board:
    """It opens with its title, and `close` gives a figure of the size of what was set."""

    def __init__(self, title: str, numbers: pd.DataFrame, width: float = 620) -> None:
        self.width, self.y = max(width, _width(title, 11) + 2 * MARGIN), float(MARGIN)
        self._figure = Chart(numbers)
        self._axes = self._figure.add_axes((0, 0, 1, 1), frameon=False, xticks=[], yticks=[])
        self.line(title)

    def close(self) -> Chart:
        self._figure.set_size_inches(self.width / 72, self.y / 72)
        self._axes.set(xlim=(0, self.width), ylim=(self.y, 0))
        return self._figure

    def line(self, text: str, size: float = 11, colour: str = INK, x: float = MARGIN) -> None:
        self._set(Word(text, colour=colour), x, 0, size, "left")
        self.y += size * 1.8

    def prose(self, words: Sequence[Word], left: float = MARGIN, right: float | None = None) -> None:
        x, right = left, right or self.width - MARGIN
        widths = [_width(word.text, _PROSE) + 0.6 for word in words]
        for place, (word, width) in enumerate(zip(words, widths, strict=True)):
            if word.space and x > left:
                stop = next((i for i in range(place + 1, len(words)) if words[i].space), len(words))
                x += _SPACE
                if x + sum(widths[place:stop]) > right:
                    x, self.y = left, self.y + _LEADING
            self._set(word, x, width, _PROSE)
            x += width
        self.y += _LEADING + 7

    def tables(self, game: Game, alpha: Any = None, beta: Any = None, boxed: Collection[Cell] = ()) -> None:
        """`alpha` (row column) colours the cells, and `beta` (row) stands beside their names. A column
        with nothing to show is left out."""
        places = count()
        for table in game.tables:
            lines = [[Word(text, colour=MUTED) for text in (table.name, "", *map(heading, table.columns))]]
            for row, i in zip(table.rows, places, strict=False):
                share = 0 if beta is None else beta[i]
                label = f"{share:.0%}" if share >= _FAINT else ""
                lines.append([Word(row.entity), Word(label, fill=(BETA, share * 0.38))])
                for j, value in enumerate(row.values):
                    fill = ACCENT, 0 if alpha is None else alpha[i, j]
                    lines[-1].append(Word(value or EMPTY, fill=fill, boxed=(i, j) in boxed))
            columns = [own for own in zip(*lines, strict=True) if not all(map(_is_idle, own[1:]))]
            widths = [max(_width(word.text, _TABLE) for word in column) + 6 for column in columns]
            self.width = max(self.width, sum(widths) + 2 * MARGIN)
            spare = (self.width - 2 * MARGIN - sum(widths)) / len(widths)
            for line in zip(*columns, strict=True):
                x = float(MARGIN)
                for word, width in zip(line, widths, strict=True):
                    self._set(word, x, width + spare, _TABLE, "left" if word is line[0] else "center")
                    x += width + spare
                self.y += _ROW
                self._axes.plot([MARGIN, x], [self.y] * 2, color=LINE, linewidth=0.4)
            self.y += 8

    def legend(self, keys: Sequence[tuple[Word, str]], scale: str = "") -> None:
        """`keys` are a sample and its meaning, and `scale` is what the accent colour means."""
        steps = [Word(f"{w:.0%}", fill=(ACCENT, w)) for w in (0.01, 0.1, 0.25, 0.5, 1)]
        words = [*steps, Word(f"{scale}    ", colour=MUTED)] if scale else []
        for sample, meaning in keys:
            words += [sample, Word(f"{meaning}    ", colour=MUTED)]
        self.prose(words)

    def _set(self, word: Word, x: float, width: float, size: float, align: str = "center") -> None:
        """The square root keeps small weights visible."""
        fill, weight = word.fill
        strength = min(weight, 1) ** 0.5 * (weight >= _FAINT)
        ink = "white" if strength > 0.62 else word.colour
        if strength or word.boxed:
            face, edge = to_rgba(fill, strength), INK if word.boxed else "none"
            self._axes.add_patch(Rectangle((x, self.y), width, _ROW, facecolor=face, edgecolor=edge))
        at = x + width / 2 * (align == "center"), self.y + _ROW / 2 + size * 0.35
        style = "italic" if word.italic else "normal"
        self._axes.text(*at, word.text, size=size, color=ink, ha=align, style=style, parse_math=False)
        if word.wrong or word.struck:
            level = self.y + (_ROW if word.wrong else _ROW / 2)
            self._axes.plot([x, x + width], [level] * 2, color=WRONG if word.wrong else ink, linewidth=0.9)
