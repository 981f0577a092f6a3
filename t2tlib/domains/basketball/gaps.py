"""Where a history may lack one of a team's games. Nothing is said, or shown to a network, across such a gap.

Wins and losses prove that one game followed another. Without them the dates decide: a team that plays at
regular intervals, as in a league's whole export, has a gap only where it rested for unusually long.
"""

import datetime
from collections.abc import Sequence
from itertools import pairwise, takewhile
from statistics import median_low

from t2tlib.data.game import Game, Row
from t2tlib.data.timeline import Appearance, Timelines

RECORD = ("TEAM-WINS", "TEAM-LOSSES")
# In days:
STAGE_BREAK = 30  # the longest within a season. After a longer one, records may fit by chance
SERIES_REST = 9  # the longest between two games of a series
_SLOWEST, _LEEWAY = 7, 2  # the longest usual rest, and how much longer one may be
# In games:
_RHYTHM, _LEAST_RHYTHM = 40, 5  # from which the usual rest is taken
_RARE = 8  # a history with a long rest in every so many is a sample, and has gaps that do not show


def played(team: Row) -> int:
    """How many games the team's wins and losses count; 0 if it has none."""
    wins, losses = map(team.number, RECORD)
    return 0 if wins is None or losses is None else wins + losses


def may_be_series(game: Game) -> bool:
    """Whether the teams' wins and losses could be the state of a play-off series, as 3-1 and 1-3 could."""
    own, other = ([team.number(c) for c in RECORD] for team in game.rows[-2:])
    return own == other[::-1] and own != [4, 4] and all(count is not None and count <= 4 for count in own)


def known_games(game: Game, team: Row, timelines: Timelines, most: int) -> list[Appearance]:
    """Tonight's game and then at least `most` earlier ones, if there are so many."""
    most = most if played(team) and not may_be_series(game) else max(most, _RHYTHM)
    return [(game.date, team), *timelines.before(team, game.date, most, game.turn)]


def unbroken(game: Game, games: Sequence[Appearance]) -> list[Appearance]:
    """The start of a team's `known_games` that has no gap."""
    proved = SERIES_REST if may_be_series(game) else STAGE_BREAK
    unproved = longest_rest([day for day, _ in games])

    def are_adjacent(pair: tuple[Appearance, Appearance]) -> bool:
        (day, later), (before, earlier) = pair
        if not (played(later) and played(earlier)):
            return (day - before).days <= unproved
        gains = [(later.number(c) or 0) - (earlier.number(c) or 0) for c in RECORD]
        result = later["RESULT"] if "RESULT" in later.columns else None
        return sorted(gains) == [0, 1] and result != "WL"[gains[0]] and (day - before).days <= proved

    run = [games[0], *(earlier for _, earlier in takewhile(are_adjacent, pairwise(games)))]
    return run[: played(games[0][1]) or None]


def longest_rest(days: Sequence[datetime.date]) -> int:
    """The most days between two of these games, the latest first, that leave no room for a missing one. It is
    -1 if they are too few or too irregular to tell."""
    rests = ((later - earlier).days for later, earlier in pairwise(days[:_RHYTHM]))
    season = list(takewhile(lambda rest: rest <= STAGE_BREAK, rests))
    if len(season) + 1 < _LEAST_RHYTHM or (usual := median_low(season)) > _SLOWEST:
        return -1
    is_sample = _RARE * sum(rest > usual + _LEEWAY for rest in season) > len(season)
    return -1 if is_sample else usual + _LEEWAY
