"""Whether a table lists all who played, and the figures that then follow. All others stay missing."""

from collections.abc import Iterator, Mapping, Sequence

from t2tlib.domains.basketball.box_scores.cells import Figures, rounded
from t2tlib.domains.basketball.box_scores.lines import ON_COURT
from t2tlib.domains.basketball.box_scores.sides import Pair, Side
from t2tlib.domains.basketball.franchises import by_whole_name
from t2tlib.domains.basketball.schema import Cells, total

_SHORTEST_GAME = 32  # minutes
_ROUNDING = 4  # minutes by which a whole roster's may be off, since each player's are rounded

# How long a game can be, in minutes. A school's overtime is 4, and cannot be told from a longer game.
_AT_SCHOOL, _IN_COLLEGE, _IN_THE_NBA = range(_SHORTEST_GAME, 48, 4), range(40, 75, 5), range(48, 83, 5)
_FEW = 4  # games
_SUMS = (
    ("FGM", ("FG2M", "FG3M")),
    ("FGA", ("FG2A", "FG3A")),
    ("REB", ("OREB", "DREB")),
    ("PTS", ("FGM", "FGM", "FG3M", "FTM")),
)
_TEAM_COLUMNS = {"TO": "TOV"} | {name: name for name in ("FG_PCT", "FG3_PCT", "FT_PCT", "REB", "AST")}


def completed(given: Mapping[str, int]) -> Figures:
    """`given` with its sums and percentages. Without an attempt the percentage is 0, as in RotoWire."""
    figures = dict(given)
    for whole, parts in _SUMS:
        if whole not in figures and all(part in figures for part in parts):
            figures[whole] = sum(figures[part] for part in parts)
    for shot in ("FG", "FG3", "FT"):
        made, attempts = figures.get(f"{shot}M"), figures.get(f"{shot}A")
        if made is not None and attempts is not None and made <= attempts:
            figures[f"{shot}_PCT"] = rounded(100 * made / attempts) if attempts else 0
    return figures


def _summing_row(side: Side) -> str | None:
    """The name of a row whose every count is the sum of the others'."""
    rows = {name: line.figures for name, line in side.players.items() if line.figures}
    if len(rows) <= ON_COURT:
        return None
    best = max(reversed(rows), key=lambda name: rows[name].get("PTS", rows[name].get("FGM", 0)))
    counts = [name for name in ("PTS", "FGM", "FGA", "FTM", "AST") if name in rows[best]]
    is_sum = all(2 * rows[best][name] == sum(row.get(name, 0) for row in rows.values()) for name in counts)
    return best if is_sum and any(map(rows[best].get, counts)) else None


def find_totals(*sides: Side) -> None:
    """Makes a row that sums the others their total, whatever it is called.

    A player may score half of the points, so points alone count only if both teams have such a row.
    """
    names = list(map(_summing_row, sides))
    for side, name in zip(sides, names, strict=True):
        if name and not side.totals:
            figures = side.players[name].figures
            is_plain = all(map(figures.get, ("FGA", "AST"))) or figures.get("MIN", 0) > 3 * _SHORTEST_GAME
            is_last = side.players[name].row == max(line.row for line in side.players.values())
            if is_plain or (all(names) and "MIN" not in figures and is_last):
                side.totals = side.players.pop(name).figures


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
    return min(lengths, key=lambda length: abs(sum(minutes) - ON_COURT * length))


def _fill(minutes: list[int], length: int) -> bool:
    """Whether these are all of a game's minutes. Starters may add up to a school game, yet outlast it."""
    is_near = abs(sum(minutes) - ON_COURT * length) <= min(len(minutes) / 2, _ROUNDING)
    return is_near and max(minutes) <= length + (0 if length < _IN_COLLEGE[0] else 2)


def _summed(side: Side) -> Figures:
    """The sum of each count that every player who played has."""
    listed = [line.figures for line in side.players.values() if line.figures]
    players = list(map(completed, [figures for figures in listed if any(figures.values())] or listed))
    shared = set.intersection(*map(set, players)) if players else set()
    return {name: sum(player[name] for player in players) for name in shared if not name.endswith("_PCT")}


def _has_all_points(side: Side, sums: Figures, score: int) -> bool:
    """Where the score is stated, the minutes need not be exact."""
    played = sum(bool(line.figures) for line in side.players.values())
    has_minutes = "MIN" not in sums or sums["MIN"] >= ON_COURT * _SHORTEST_GAME - _ROUNDING
    return played >= ON_COURT and has_minutes and sums.get("PTS") == score


def _stated_points(side: Side, other: Side) -> int | None:
    stated = {side.facts.get("TEAM-PTS"), side.totals.get("PTS"), other.facts.get("opponent points")}
    for fact, roles in (("home", ("away", "home")), ("won", ("loser", "winner"))):
        if side.facts.get(fact) != other.facts.get(fact):
            role = roles[side.facts[fact] if fact in side.facts else not other.facts[fact]]
            stated |= {team.facts.get(f"{role} points") for team in (side, other)}
    if len(scores := sorted(score for score in stated if score is not None)) > 1:
        side.spoil(f"the table gives it both {' and '.join(map(str, scores))} points")
    if scores:
        return int(scores[0])
    own, others = (total(team.facts.get(f"TEAM-PTS_QTR{n}") for n in (1, 2, 3, 4)) for team in (side, other))
    return None if others in (None, own) else own  # a tie means overtime


def team_cells(home: Side, visitors: Side) -> Iterator[Cells]:
    """Both teams' rows, keyed by `TEAM-` columns. Only a whole roster's sums are its team's."""
    game = f"{visitors.team.name} {'and' if 'neutral' in home.facts else 'at'} {home.team.name} {home.when}"
    sides = home, visitors
    stated = _stated_points(home, visitors), _stated_points(visitors, home)
    sums = _summed(home), _summed(visitors)
    whole = [
        side.is_whole if given is None else _has_all_points(side, added, given)
        for side, added, given in zip(sides, sums, stated, strict=True)
    ]
    points = [
        added.get("PTS") if is_whole else given
        for is_whole, added, given in zip(whole, sums, stated, strict=True)
    ]
    if None in stated and points[0] is not None and points[1] is not None:
        results = ((home, points[0] - points[1]), (visitors, points[1] - points[0]))
        if any(side.facts["won"] != (lead > 0) or not lead for side, lead in results if "won" in side.facts):
            points, whole = list(stated), [False, False]  # the sums would name the wrong winner
    if None in points:
        if "MIN" in sums[0].keys() & sums[1].keys():
            game += f", whose players have {sums[1]['MIN']} and {sums[0]['MIN']} minutes"
        advice = "list all players, or add columns 'team pts' and 'opp pts'"
        home.faults.doubt(f"the score is unknown; {advice}", game)
    for side, added, score, is_whole in zip(sides, sums, points, whole, strict=True):
        figures = completed((added if is_whole else {}) | side.totals)
        row = {f"TEAM-{column}": figures[name] for name, column in _TEAM_COLUMNS.items() if name in figures}
        row |= {name: fact for name, fact in side.facts.items() if name.startswith("TEAM-")}
        yield {**row, "TEAM-PTS": score, "TEAM-CITY": side.team.city, "TEAM-NAME": side.team.name}
