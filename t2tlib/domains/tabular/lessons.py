"""Texts for a network to learn from, made of a dated table's own statements.

They hold no figure that is not a cell, since a network can copy a number but cannot work one out.
"""

import random
from collections.abc import Sequence
from dataclasses import replace

from t2tlib.data.domain import domain_of
from t2tlib.data.game import Game, Word
from t2tlib.data.schema import Schema
from t2tlib.data.splits import Splits
from t2tlib.data.statements import Statements
from t2tlib.data.text import figure, sentence_spans, tokenise
from t2tlib.data.timeline import Timelines
from t2tlib.domains.tabular.alignment import align_values
from t2tlib.domains.tabular.commentary import moves_in, spoken, standings
from t2tlib.errors import InputError

TEXTS = 3000
_VALIDATING = 0.2  # of the dates
_MOST_ROWS, _MOST_COLUMNS = 24, 3


def lessons(games: Sequence[Game]) -> Splits:
    """The earliest dates train and the last validate. A table has few dates, so each text is about a random
    few of a date's rows. The games themselves are the history."""
    if len(games) < 3:
        raise InputError(f"training needs a table of at least 3 dates, and this one has {len(games)}")
    timelines, chance, columns = (
        Timelines(games),
        random.Random(0),
        domain_of(games[0]).schema.measured_columns,
    )

    def taught(dates: Sequence[Game], count: int) -> list[Game]:
        drawn = (_some_rows(chance.choice(dates), chance) for _ in range(count))
        written = (replace(game, summary=_text(Statements(game, timelines, 1), columns)) for game in drawn)
        return [game for game in written if game.summary]

    cut = len(games) - max(1, round(_VALIDATING * len(games)))
    return Splits(taught(games[:cut], TEXTS), taught(games[cut:], TEXTS // 30), history=list(games))


def _some_rows(game: Game, chance: random.Random) -> Game:
    rows = chance.sample(game.rows, chance.randint(1, min(_MOST_ROWS, len(game.rows))))
    return replace(game, tables=(replace(game.tables[0], rows=tuple(rows)),), other_references=())


def _text(made: Statements, columns: Sequence[str]) -> tuple[str, ...]:
    """For each of the first columns, who leads it and who moved most."""
    sentences = []
    for column in [column for column in columns if standings(made, column)][:_MOST_COLUMNS]:
        top, said = made.rows[standings(made, column)[0][1]], spoken(column)
        if len(made.rows) > 1 or not moves_in(made, column):
            sentences.append(f"The highest {said} belonged to {top.entity} , at {top[column]} .")
        if move := max(moves_in(made, column), key=lambda move: abs(move.size), default=None):
            own, old = made.rows[move.row], made.timeline(move.row)[1][1]
            moved = (
                f"{'rose' if move.size > 0 else 'fell'} from {old[column]} to" if move.size else "was flat at"
            )
            sentences.append(f"In {said} , {own.entity} {moved} {own[column]} .")
    return tuple(tokenise(" ".join(sentences)))


def align_dated(game: Game, tokens: Sequence[str], schema: Schema) -> list[Word]:
    """A figure is in the column that its sentence names. One after "from" is that of the date before."""
    words, columns = align_values(game, tokens, schema), game.tables[0].columns
    names = {f" {' '.join(tokenise(spoken(column)))} ": j for j, column in enumerate(columns) if j}
    for span in sentence_spans([word.text for word in words]):
        text = f" {' '.join(word.text for word in words[span])} "
        named = [(len(name), j) for name, j in names.items() if name in text]
        rows = [i for word in words[span] for i, j in word.sources if not j]
        for at in range(span.start + 1, span.stop) if len(rows) == 1 and named else ():
            cell, word = (rows[0], max(named)[1]), words[at]
            if words[at - 1].text == "from" and figure(word.text) is not None:
                words[at] = Word(word.text, (cell,), games_ago=1)
            elif cell in word.sources:
                words[at] = replace(word, sources=(cell,))
    return words
