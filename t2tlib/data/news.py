"""Writes true sentences about earlier games into the texts that a network is taught.

A reference holds about one such claim, often on games beyond the window. That is too little to learn from.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from t2tlib.data.game import Game, Word
from t2tlib.data.schema import Schema
from t2tlib.data.support import BLANK
from t2tlib.data.text import SPELLED, sentence_spans
from t2tlib.data.timeline import Timelines

News = Mapping[int, Sequence[str]]
"""For each row that stands out, the wordings of what is worth saying of its past; none if nothing is. A
wording is tokens, among which `{PTS}` copies the row's cell, and `{PTS:1}` that of one game ago."""

KINDS = 64
"""How many kinds of news a network is taught to tell apart, none included."""
_SLOT = re.compile(r"\{([^:]+)(?::(\d+))?\}")
_MOST = 4  # sentences in one text; more would read as padding


def kinds(games: Sequence[Game], news: Sequence[News]) -> list[list[int]]:
    """For each row of each game, the number of its kind of news, which its first wording stands for. The
    commonest comes first, and the rarest share the last number."""
    told = [
        ["".join(own.get(row, ())[:1]) for row in range(len(g.rows))]
        for g, own in zip(games, news, strict=True)
    ]
    counts = Counter(wording for rows in told for wording in rows if wording)
    numbers = {wording: min(place, KINDS - 1) for place, (wording, _) in enumerate(counts.most_common(), 1)}
    return [[numbers.get(wording, 0) for wording in rows] for rows in told]


class Newsroom:
    """One game's news. Its choices are the same every time. Earlier figures are copies only for a network
    that copies from more than one date."""

    def __init__(self, game: Game, news: News, timelines: Timelines, schema: Schema, dates: int) -> None:
        self.game, self.rows, self.news = game, game.rows, news
        self.timelines, self.schema, self.dates = timelines, schema, dates
        self.chance = random.Random(str((game.key, game.summary[:30])))

    def mixed(self, text: Sequence[Word], share: float) -> list[Word]:
        """Each row's news follows the first sentence that gives a figure of it, unless that names somebody
        else. It never comes later: a network that is taught so tells the same news twice."""
        mixed: list[Word] = []
        untold, left = {row for row, wordings in self.news.items() if wordings}, _MOST
        for span in sentence_spans([word.text for word in text]):
            mixed += (sentence := text[span])
            cells = [(i, self.rows[i].columns[j]) for word in sentence for i, j in word.sources]
            people = {row for row, column in cells if column in self.schema.person_columns}
            given = {row for row, column in cells if column not in self.schema.name_columns}
            for row in sorted(untold & given):
                untold.remove(row)
                if left and people <= {row} and sentence[-1].text == "." and self.chance.random() < share:
                    mixed += self._told(row)
                    left -= 1
        return mixed

    def alone(self) -> list[Word]:
        """For a game without a reference: each row that stands out is named, and then has its news, if any.
        The blank after the name marks that sentence as one not to imitate."""
        text: list[Word] = []
        for row in sorted(self.news):
            names = (f"{{{c}}}" for c in self.schema.name_columns if c in self.rows[row].columns)
            text += [*self._words(row, " ".join(names)), BLANK, Word("."), *self._told(row)]
        return text

    def _told(self, row: int) -> list[Word]:
        return list(self._words(row, self.chance.choice(self.news[row] or [""])))

    def _words(self, row: int, wording: str) -> Iterator[Word]:
        own, game = self.rows[row], self.game
        for token in wording.split():
            if not (slot := _SLOT.fullmatch(token)):
                yield Word(token)
                continue
            column, ago = slot[1], int(slot[2] or 0)
            dated = self.timelines.before(own, game.date, ago, game.turn)[-1][1] if ago else own
            if value := dated[column]:
                text = SPELLED[value] if len(value) == 1 and value in SPELLED else value
                source = (row, own.columns.index(column))
                yield Word(text, (source,), text != value, ago) if ago < self.dates else Word(text)
