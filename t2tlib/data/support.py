"""Cuts a reference down to what its table supports, so that a model is never taught to invent.

Some training tables lose columns first, so that the model also copes with the tables that users bring.
"""

import dataclasses
import random
import re
from collections.abc import Iterable, Iterator, Sequence

from t2tlib.data.copy_sources import is_number
from t2tlib.data.game import Game, Table, Word
from t2tlib.data.schema import Schema
from t2tlib.data.text import sentence_spans, tokenise

_OPEN_A_SUBCLAUSE = frozenset(
    "after while despite with although though as when if in on for behind even not to at".split()  # noqa: SIM905
)
_OPEN_AN_AFTERTHOUGHT = frozenset("his their which as while but though who after despite".split())  # noqa: SIM905
_THINNED = 0.15  # share of the games
BLANK = Word("<unk>")
_SHORTEST = 6  # words that a sentence keeps when its end is cut off


class Support:
    def __init__(self, texts: Iterable[Sequence[Word]], schema: Schema) -> None:
        self.schema, self.wording = schema, schema.wording
        self._ordinary = {word.text for text in texts for word in text if word.text.islower()}

    def supported(self, game: Game, text: Sequence[Word]) -> list[Word]:
        """A sentence that goes beyond the table loses its aside, if that is all that is wrong with it. Else
        it stays with those words blanked, if it is about a person, so that the text keeps its plan."""
        rows, kept = game.rows, []
        filled = {
            column for row in rows for column, value in zip(row.columns, row.values, strict=True) if value
        }
        for span in sentence_spans([word.text for word in text]):
            sentence = text[span]
            columns = [
                rows[word.sources[0][0]].columns[word.sources[0][1]] if word.sources else ""
                for word in sentence
            ]
            beyond = list(self._beyond(sentence, columns, filled))
            if left := _without(sentence, beyond):
                kept += left
            elif not kept or not set(columns).isdisjoint(self.schema.person_columns):
                kept += [BLANK if index in beyond else word for index, word in enumerate(sentence)]
        return kept

    def _beyond(self, sentence: Sequence[Word], copied: Sequence[str], filled: set[str]) -> Iterator[int]:
        wording, texts = self.wording, ["", *(word.text for word in sentence), "", ""]
        for index, word in enumerate(sentence):
            before, text, *after = texts[index : index + 4]
            lower = text.lower()
            if word.sources or text in wording.capitalised:
                needs_its_word = copied[index] in wording.counted_by.values()
                is_beyond = needs_its_word and wording.counted_by.keys().isdisjoint(texts)
            elif is_number(text):
                pairs = (before, text), (text, after[after[0] == "-"])
                is_pronoun = (
                    lower == "one" and after[0] not in self.schema.units and "-" not in (before, after[0])
                )
                is_beyond = not is_pronoun and wording.idioms.isdisjoint(pairs)
            else:
                is_beyond = (
                    any(map(str.isdigit, text))
                    or (text != lower and (index > 0 or lower not in self._ordinary))
                    or lower in wording.beyond
                    or (lower in wording.needs and wording.needs[lower] not in filled)
                    or (lower in wording.counted_by and wording.counted_by[lower] not in copied)
                )
            if is_beyond:
                yield index


def _without(sentence: Sequence[Word], beyond: Sequence[int]) -> list[Word]:
    texts, gone = [word.text for word in sentence], set[int]()
    for index in beyond:
        if index not in gone:
            aside = _brackets(texts, index) or _venue(texts, index) or _afterthought(sentence, index)
            if not aside:
                return []
            gone.update(aside)
    left = [word for index, word in enumerate(sentence) if index not in gone]
    return [
        w for w, after in zip(left, [*left[1:], Word("")], strict=False) if (w.text, after.text) != (",", ".")
    ]


def _brackets(texts: Sequence[str], index: int) -> range | None:
    opened = [i for i in range(index) if texts[i] in "()"][-1:]
    closed = [i for i in range(index, len(texts)) if texts[i] == ")"][:1]
    return range(opened[0], closed[0] + 1) if opened and closed and texts[opened[0]] == "(" else None


def _venue(texts: Sequence[str], index: int) -> range | None:
    """Such as "at the Harbour Arena"."""
    start, end = index, index
    while start > 0 and (texts[start - 1][0].isupper() or texts[start - 1] == "the"):
        start -= 1
    while end < len(texts) and (texts[end][0].isupper() or texts[end] == "&"):
        end += 1
    return range(start - 1, end) if end > index and start > 0 and texts[start - 1] == "at" else None


def _afterthought(sentence: Sequence[Word], index: int) -> range | None:
    """The end of a sentence, from a comma at which it could have stopped."""
    first = sentence[0].text.lower()
    if first in _OPEN_A_SUBCLAUSE or first.endswith("ing"):
        return None
    for comma in range(index - 1, _SHORTEST - 1, -1):
        opener = sentence[comma + 1].text
        if sentence[comma].text == "," and (opener in _OPEN_AN_AFTERTHOUGHT or opener.endswith("ing")):
            has_figure = any(word.sources and is_number(word.text) for word in sentence[:comma])
            return range(comma, len(sentence) - 1) if has_figure else None
    return None


def tidied(tokens: Sequence[str], schema: Schema, sparing: bool = False) -> list[str]:
    """Brings out hidden copies: a name before a curly apostrophe or in "C.J .", the 1 of "a steal".
    A `sparing` text keeps only the first of its lists of figures."""
    text = re.sub(r"\b((?:[A-Z]\.)+[A-Z]|Jr) \.", r"\1.", " ".join(tokens))
    for pattern, plainly in schema.wording.rewordings:
        text = re.sub(pattern, plainly, text)
    if sparing and schema.wording.listing and (first := re.search(schema.wording.listing, text)):
        text = text[: first.end()] + re.sub(schema.wording.listing, "", text[first.end() :])
    return [part for token in text.split() for part in (tokenise(token) if "’" in token else [token])]


def thinned(game: Game, schema: Schema) -> Game:
    """Now and then, `game` without some of the columns that users' tables lack; the same ones every time."""
    chance = random.Random(str(game.key))
    if chance.random() >= _THINNED:
        return game
    groups = schema.wording.optional  # the earlier a group stands, the more often it goes
    gone = {
        column
        for place, group in enumerate(groups)
        if chance.random() < 0.8 / (1 + place / 2)
        for column in group
    }

    def thin(table: Table) -> Table:
        rows = (
            dataclasses.replace(row, values=tuple(None if c in gone else row[c] for c in row.columns))
            for row in table.rows
        )
        return dataclasses.replace(table, rows=tuple(rows))

    return dataclasses.replace(game, tables=tuple(map(thin, game.tables)))
