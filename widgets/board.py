"""Typesets prose, tables and their legends on a figure, from the top down. All lengths are in points."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import pandas as pd
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path

from t2tlib.data.game import Game
from t2tlib.data.text import printed, spaces_before
from t2tlib.widgets.labels import EMPTY, heading
from t2tlib.widgets.theme import INK, LINE, MUTED, WRONG, Chart, themed_figure

MARGIN = 12
_PROSE, _TABLE, _LEADING, _ROW = 9, 7, 14.5, 12.5

Fill = tuple[str, float]
"""A colour and a weight from 0 to 1."""


@dataclass
class Word:
    text: str
    space: bool = True
    colour: str = INK
    fill: Fill | None = None
    wrong: bool = False
    struck: bool = False
    boxed: bool = False


def words_of(tokens: Sequence[str]) -> list[Word]:
    return [Word(printed(token), space) for token, space in zip(tokens, spaces_before(tokens), strict=True)]


@lru_cache(maxsize=4096)
def _width(text: str, size: float) -> float:
    return float(text_to_path.get_text_width_height_descent(text, FontProperties(size=size), False)[0])


class Board:
    def __init__(self, figure: Chart, width: float) -> None:
        self.figure, self.width, self.y = figure, width, float(MARGIN)
        self._axes = figure.add_axes((0, 0, 1, 1), frameon=False, xticks=[], yticks=[])

    def line(self, text: str, size: float = 11, colour: str = INK, x: float = MARGIN) -> None:
        self._write(x, self.y + size * 0.7, text, size, colour)
        self.y += size * 1.8

    def prose(self, words: Sequence[Word], left: float = MARGIN, right: float | None = None) -> None:
        x, y, right = left, self.y + _LEADING / 2, right or self.width - MARGIN
        widths = [_width(word.text, _PROSE) + 1 for word in words]
        for place, (word, width) in enumerate(zip(words, widths, strict=True)):
            if word.space and x > left:
                stop = next((i for i in range(place + 1, len(words)) if words[i].space), len(words))
                x, y = (left, y + _LEADING) if x + 3 + sum(widths[place:stop]) > right else (x + 3, y)
            colour = self._patch(x - 1, y - 6, width + 1, 12, word.fill, word.boxed) or word.colour
            self._write(x, y, word.text, _PROSE, colour)
            if word.wrong or word.struck:
                level = y + 6 * word.wrong
                self._rule(x, x + width, level, WRONG if word.wrong else word.colour, 0.9)
            x += width
        self.y = y + _LEADING

    def tables(
        self,
        game: Game,
        fill: Callable[[int, int], Fill | None],
        beside: Callable[[int], Fill | None] = lambda row: None,
        boxed: tuple[int, int] | None = None,
    ) -> None:
        """`fill` colours a cell; `beside` colours a row's name, and prints its weight."""
        first = 0
        for table in game.tables:
            names = [table.name, *(row.entity for row in table.rows)]
            lines = [list(map(heading, table.columns)), *([v or EMPTY for v in r.values] for r in table.rows)]
            widths = [
                max(_width(t, _TABLE) for t in column) + 6 for column in (names, *zip(*lines, strict=True))
            ]
            widths[0] += 26
            self.width = max(self.width, sum(widths) + 2 * MARGIN)
            spare = (self.width - 2 * MARGIN - sum(widths)) / len(widths)
            for row, (name, values) in enumerate(zip(names, lines, strict=True), first - 1):
                x, middle, is_head = MARGIN + widths[0] + spare, self.y + _ROW / 2, row < first
                share = None if is_head else beside(row)
                if share and share[1] >= 0.005:
                    self._patch(MARGIN - 2, self.y, x - MARGIN, _ROW, (share[0], share[1] * 0.38))
                    self._write(x - 5, middle, f"{share[1]:.0%}", _TABLE, INK, ha="right")
                self._write(MARGIN, middle, name, _TABLE, MUTED if is_head else INK)
                for column, (value, width) in enumerate(zip(values, widths[1:], strict=True)):
                    colour: str | None = MUTED
                    if not is_head:
                        colour = self._patch(
                            x, self.y, width + spare, _ROW, fill(row, column), boxed == (row, column)
                        )
                    self._write(x + (width + spare) / 2, middle, value, _TABLE, colour or INK, ha="center")
                    x += width + spare
                self.y += _ROW
                self._rule(MARGIN, x, self.y, LINE, 0.4)
            first += len(table.rows)
            self.y += 8

    def legend(self, scales: Sequence[tuple[str, str]] = (), keys: Sequence[tuple[Word, str]] = ()) -> None:
        """`scales` are (colour, meaning), and `keys` (a sample, its meaning)."""
        words = []
        for colour, meaning in scales:
            words += [Word(f"{w:.0%}", fill=(colour, w)) for w in (0.01, 0.1, 0.25, 0.5, 1)]
            words.append(Word(f"{meaning}    ", colour=MUTED))
        for sample, meaning in keys:
            words += [sample, Word(f"{meaning}    ", colour=MUTED)]
        self.prose(words)

    def close(self) -> None:
        self.figure.set_size_inches(self.width / 72, (self.y + MARGIN / 2) / 72)
        self._axes.set(xlim=(0, self.width), ylim=(self.y + MARGIN / 2, 0))

    def _write(self, x: float, y: float, text: str, size: float, colour: str, **style: Any) -> None:
        self._axes.text(x, y + size * 0.35, text, size=size, color=colour, **style)

    def _rule(self, left: float, right: float, y: float, colour: str, thickness: float) -> None:
        self._axes.plot([left, right], [y, y], color=colour, linewidth=thickness)

    def _patch(
        self, x: float, y: float, width: float, height: float, fill: Fill | None, boxed: bool = False
    ) -> str | None:
        """Returns the colour that text needs on a dark fill. The square root keeps small weights visible."""
        colour, strength = (fill[0], min(fill[1], 1) ** 0.5) if fill and fill[1] >= 0.005 else ("white", 0)
        if strength or boxed:
            face, edge = to_rgba(colour, strength), INK if boxed else "none"
            self._axes.add_patch(Rectangle((x, y), width, height, facecolor=face, edgecolor=edge))
        return "white" if strength > 0.62 else None


@contextmanager
def board(title: str, numbers: pd.DataFrame, width: float = 700) -> Iterator[Board]:
    """A board under its title. Its figure takes the size of what was set inside the block."""
    with themed_figure(1, 1, numbers) as figure:
        figure.set_layout_engine("none")
        opened = Board(figure, max(width, _width(title, 11) + 2 * MARGIN))
        opened.line(title)
        yield opened
        opened.close()
