"""Basketball's `Storyteller`."""

import dataclasses
from collections.abc import Iterable, Sequence

from t2tlib.data.game import Fixture, Game, Word
from t2tlib.domains.basketball.schema import BASKETBALL
from t2tlib.domains.basketball.story import columns
from t2tlib.domains.basketball.story.grammar import polished
from t2tlib.domains.basketball.story.lessons import varied
from t2tlib.domains.basketball.story.outline import GameOutline
from t2tlib.domains.basketball.story.past import with_past
from t2tlib.domains.basketball.story.schedule import with_schedule
from t2tlib.domains.basketball.story.tonight import with_story_records
from t2tlib.story.outline import Outline
from t2tlib.story.phrasebook import Token

_RICH = BASKETBALL.richer or BASKETBALL
_UNITS = {
    "points": ("LAST_PTS", "FORM_TOTAL", "FORM_PTS", "SEASON_PTS", "HIGH_PTS", "HALF_LEAD"),
    "point": ("HALF_LEAD",),
    "rebounds": ("FORM_REB", "SEASON_REB"),
    "assists": ("FORM_AST", "SEASON_AST"),
    "players": ("DOUBLE_FIGURES",),
    "game": ("ENDED_STREAK",),
    "games": ("FORM_GAMES", "RECENT_GAMES"),
    **dict.fromkeys(("straight", "consecutive"), ("DOUBLES_RUN", "TWENTIES_RUN")),
}


class Teller:
    schema = dataclasses.replace(
        _RICH,
        columns=_RICH.columns + columns.OF_PLAYERS + columns.OF_TEAMS,
        group_columns=_RICH.group_columns + columns.NAMES,
        silent_columns=_RICH.silent_columns + columns.CODES,
        derive=with_story_records,
        recall=with_past,
        units={word: (*own, *_UNITS.get(word, ())) for word, own in _RICH.units.items()},
    )

    editable: tuple[str, ...] = (
        *columns.PAST_FIGURES,
        *columns.DAYS,
        "NEXT_CITY",
        "NEXT_NAME",
        "LAST_OPPONENT",
    )

    def lessons(self, games: Sequence[Game], everything: Sequence[Game]) -> list[Game]:
        return [varied(game, self.schema) for game in with_schedule(games, everything)]

    def scheduled(self, games: Sequence[Game], schedule: Iterable[Fixture | Game]) -> list[Game]:
        return with_schedule(games, schedule)

    def retold(self, game: Game) -> list[Word]:
        from t2tlib.domains.basketball.story.retelling import retell  # with the extractor, for training alone

        rows = game.rows
        return [
            Word(text, (cell,), text != rows[cell[0]].values[cell[1]]) if cell else Word(text)
            for text, cell in retell(game)
        ]

    def outline(self, game: Game, length: int) -> Outline:
        return GameOutline(game, length)

    def polished(self, game: Game, tokens: Sequence[Token]) -> list[str]:
        return polished(game, tokens)
