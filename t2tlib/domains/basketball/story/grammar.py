"""The words that depend on how a name or a number is spelled. They are put right after the search, so that
renaming everyone changes nothing else."""

import re
from collections import Counter
from collections.abc import Sequence

from t2tlib.data.game import Game
from t2tlib.data.names import SUFFIXES, plain
from t2tlib.domains.basketball.franchises import takes_article
from t2tlib.story.phrasebook import Token

_CLUBS = ("TEAM-NAME", "LAST_OPPONENT", "NEXT_NAME")
_VOWEL_SOUND = re.compile(r"8\d*|11|18|eight")


def polished(game: Game, tokens: Sequence[Token]) -> list[str]:
    """One text for each token: an empty one for an article that a club does without."""
    rows, words = game.rows, [token.text for token in tokens]
    columns = [rows[token.cell[0]].columns[token.cell[1]] if token.cell else None for token in tokens]
    surnames = Counter(row["SURNAME"] for row in rows[:-2])
    for place, (token, column) in enumerate(zip(tokens, columns, strict=True)):
        before = words[place - 1] if place else ""
        row = rows[token.cell[0]] if token.cell else None
        if row and column == "SURNAME":
            if place and columns[place - 1] == "FIRST_NAME":
                words[place] += "".join(
                    f" {w}" for w in row.entity.split()[2:][-1:] if plain(w).lower() in SUFFIXES
                )
            elif surnames[token.text] > 1:
                words[place] = row.entity
        elif row and column in _CLUBS:
            # In a league with cities, a team's opponents have one too.
            if before.lower() == "the" and not takes_article(row["TEAM-CITY"], token.text):
                words[place - 1] = ""
            if words[place + 1 : place + 2] == ["'"]:
                words[place + 1] = (
                    "" if token.text.endswith("'s") else "'" if token.text.endswith("s") else "'s"
                )
        elif before == "a" and column and _VOWEL_SOUND.fullmatch(token.text):
            words[place - 1] = "an"
    return words
