"""Whether a table lists all who played, and whether their minutes show overtime."""

from collections.abc import Sequence

from t2tlib.domains.basketball.box_scores.pairing import Pair
from t2tlib.domains.basketball.box_scores.sides import Side
from t2tlib.domains.basketball.franchises import by_whole_name

ON_COURT = 5
SHORTEST_GAME = 32  # minutes
ROUNDING = 4  # minutes by which a whole roster's may be off, since each player's are rounded

# How long a game can be, in minutes. A school's overtime is 4, and cannot be told from a longer game.
_AT_SCHOOL, _IN_COLLEGE, _IN_THE_NBA = range(SHORTEST_GAME, 48, 4), range(40, 75, 5), range(48, 83, 5)
_FEW = 4  # games


def judge_rosters(pairs: Sequence[Pair]) -> None:
    """Sets each side's `is_whole`, and adds the fact "overtime" where only the minutes show it."""
    minutes = [list(map(_minutes, pair)) for pair in pairs]
    lengths = [_length(pair, max(own, key=sum)) for pair, own in zip(pairs, minutes, strict=True)]
    fits = [[_fill(own, length) for own in both] for both, length in zip(minutes, lengths, strict=True)]
    # In a table of each team's best players, some games add up by chance.
    timed = [all(fit) for fit, both in zip(fits, minutes, strict=True) if all(both)]
    is_selection = len(timed) > _FEW and 2 * sum(timed) < len(timed)
    for pair, both, length, fit in zip(pairs, minutes, lengths, fits, strict=True):
        for side, own, is_filled in zip(pair, both, fit, strict=True):
            listed = [line for line in side.players.values() if line.figures]
            seems_whole = is_filled and not is_selection if own else not all(line.start for line in listed)
            side.is_whole = seems_whole and len(listed) >= ON_COURT
        is_long = length in (*_IN_COLLEGE[1:], *_IN_THE_NBA[1:]) and all(fit)
        if is_long and all(side.is_whole and "TEAM-PTS_QTR4" not in side.facts for side in pair):
            pair[0].facts["overtime"] = True


def _minutes(side: Side) -> list[int]:
    """Of those who played, or nothing if the minutes were not kept for all."""
    played = [line.figures for line in side.players.values() if any(line.figures.values())]
    minutes = [figures["MIN"] for figures in played if "MIN" in figures]
    return minutes if len(minutes) == len(played) and any(minutes) else []


def _length(pair: Pair, minutes: list[int]) -> int:
    """The nearest possible length. An NBA team's best eight often have the minutes of a shorter game."""
    is_nba = all(by_whole_name(f"{side.team.city} {side.team.name}") for side in pair)
    lengths = list(_IN_THE_NBA)
    if not is_nba or len(minutes) <= ON_COURT:
        lengths += [*_AT_SCHOOL, *_IN_COLLEGE]
    total = sum(minutes)
    return min(lengths, key=lambda length: abs(total - ON_COURT * length))


def _fill(minutes: list[int], length: int) -> bool:
    """Whether these are all of a game's minutes. Starters may add up to a school game, yet outlast it."""
    is_near = abs(sum(minutes) - ON_COURT * length) <= min(len(minutes) / 2, ROUNDING)
    return is_near and max(minutes) <= length + (0 if length < _IN_COLLEGE[0] else 2)
