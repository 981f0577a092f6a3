"""Basketball's `Storyteller`."""

import dataclasses
import datetime
import random
import re
from collections import Counter
from collections.abc import Sequence

from t2tlib.data.game import Game, Table, Word
from t2tlib.data.names import SUFFIXES, plain
from t2tlib.data.schema import Schema
from t2tlib.data.support import thinned
from t2tlib.domains.basketball.franchises import takes_article
from t2tlib.domains.basketball.schema import BASKETBALL, TEAM_STATISTICS, TEAMS, filled, points
from t2tlib.domains.basketball.story import tonight
from t2tlib.domains.basketball.story.outline import GameOutline
from t2tlib.domains.basketball.story.past import left_out, with_past
from t2tlib.domains.basketball.story.schedule import with_schedule
from t2tlib.story.outline import Outline
from t2tlib.story.phrasebook import Token

_SHARES = {"no schedule": 0.2, "no history": 0.08, "few players": 0.04, "points alone": 0.02, "tied": 0.01}
_LONG_AGO = datetime.timedelta(weeks=5200)  # before all history, and on the same weekday
_OTHER_TEAMS = ("NEXT_CITY", "NEXT_NAME", "LAST_OPPONENT")
_CLUBS = ("TEAM-NAME", "LAST_OPPONENT", "NEXT_NAME")
_VOWEL_SOUND = re.compile(r"8\d*|11|18|eight")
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
        columns=_RICH.columns + tonight.OF_PLAYERS + tonight.OF_TEAMS,
        group_columns=_RICH.group_columns + tonight.NAMES,
        silent_columns=_RICH.silent_columns + tonight.CODES,
        derive=tonight.with_story_records,
        recall=with_past,
        units={word: (*own, *_UNITS.get(word, ())) for word, own in _RICH.units.items()},
    )
    editable: tuple[str, ...] = (*tonight.PAST_FIGURES, *tonight.DAYS, *_OTHER_TEAMS)
    scheduled = staticmethod(with_schedule)
    left_out = staticmethod(left_out)

    def lessons(self, games: Sequence[Game], everything: Sequence[Game]) -> list[Game]:
        return [_varied(game, self.schema) for game in with_schedule(games, everything)]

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
        """Puts right the words that depend on how a name or a number is spelled. This follows the search, so
        that renaming everyone changes nothing else. An article that a club does without becomes empty."""
        rows, words = game.rows, [token.text for token in tokens]
        columns = [rows[token.cell[0]].columns[token.cell[1]] if token.cell else None for token in tokens]
        surnames = Counter(row["SURNAME"] for row in rows[:-2])
        for place, (token, column) in enumerate(zip(tokens, columns, strict=True)):
            before = words[place - 1] if place else ""
            row = rows[token.cell[0]] if token.cell else None
            if row and column == "SURNAME":
                if place and columns[place - 1] == "FIRST_NAME":
                    last = row.entity.split()[2:][-1:]
                    words[place] += "".join(f" {word}" for word in last if plain(word).lower() in SUFFIXES)
                elif surnames[token.text] > 1:
                    words[place] = row.entity
            elif row and column in _CLUBS:
                # In a league with cities, a team's opponents have one too.
                if before.lower() == "the" and not takes_article(row["TEAM-CITY"], token.text):
                    words[place - 1] = ""
                if words[place + 1 : place + 2] == ["'"]:
                    name = token.text
                    words[place + 1] = "" if name.endswith("'s") else "'" if name.endswith("s") else "'s"
            elif before == "a" and column and _VOWEL_SOUND.fullmatch(token.text):
                words[place - 1] = "an"
        return words


def _varied(game: Game, schema: Schema) -> Game:
    """Mostly `game`, but at times as users bring it: without a schedule, history, some columns or players."""
    chance = random.Random(f"lesson {game.key}")
    unscheduled, no_history, few, points_alone, tied = (chance.random() < share for share in _SHARES.values())
    *sides, teams = thinned(game, schema).tables
    if few:
        size = chance.randint(1, 6)
        sides = [dataclasses.replace(s, rows=tuple(sorted(s.rows, key=points)[-size:])) for s in sides]
    if points_alone:
        *sides, teams = (_kept(table, (*schema.name_columns, "PTS", "TEAM-PTS")) for table in (*sides, teams))
    if tied:
        level = {**dict.fromkeys(TEAM_STATISTICS[:7]), "TEAM-PTS": max(map(points, teams.rows))}
        teams = Table(TEAMS, teams.columns, tuple(filled(team, level) for team in teams.rows))
    game = dataclasses.replace(game, tables=(*sides, teams))
    if no_history and game.date.year > 100:
        return dataclasses.replace(game, date=game.date - _LONG_AGO, upcoming=())
    return dataclasses.replace(game, upcoming=()) if unscheduled else game


def _kept(table: Table, columns: tuple[str, ...]) -> Table:
    gone = dict.fromkeys(column for column in table.columns if column not in columns)
    return dataclasses.replace(table, rows=tuple(filled(row, gone) for row in table.rows))
