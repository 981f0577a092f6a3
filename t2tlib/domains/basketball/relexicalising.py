"""Rewrites a summary so that each player, team and number has one spelling."""

from collections.abc import Sequence

from t2tlib.data.game import Game
from t2tlib.data.text import SPELLED
from t2tlib.domains.basketball.extraction.claims import Context
from t2tlib.domains.basketball.extraction.extractor import read_sentences
from t2tlib.domains.basketball.extraction.roster import Roster

_DIGITS = {word: digits for digits, word in SPELLED.items()}


def relexicalise(tokens: Sequence[str], game: Game) -> list[str]:
    """`tokens` with each name from this game in its full form, and with number words in digits."""
    rewritten = [[_DIGITS.get(token.lower(), token)] for token in tokens]
    rows = game.rows
    for sentence in read_sentences(tokens, Roster(game), Context()):
        for index in range(len(sentence.words)):
            for mention in sentence.mentions(index):
                entity, (start, end) = mention.entity, mention.span
                is_place = sentence.before(index).endswith((" in ", " to "))
                if entity.row is not None and not mention.described and not (entity.is_team and is_place):
                    city = rows[entity.row]["TEAM-CITY"] if entity.is_team else None
                    rewritten[start:end] = [f"{city or ''} {entity.name}".split()] + [[]] * (end - start - 1)
    return [token for replacement in rewritten for token in replacement]
