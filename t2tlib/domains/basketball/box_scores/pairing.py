"""Pairs teams into games."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date

from t2tlib.domains.basketball.box_scores.sides import Doubts, Side
from t2tlib.domains.basketball.franchises import Franchise
from t2tlib.io.reading_options import Faults

Pair = tuple[Side, Side]


def pair_up(sides: Sequence[Side], doubts: Doubts, faults: Faults | None = None) -> list[Pair]:
    """Hosts and visitors of each game, in the order in which the table first names the games.

    Where nobody was at home, or the table does not say who, both sides get the fact "neutral".
    """
    faults = faults or Faults()
    groups: dict[tuple[date, str | None], list[Side]] = defaultdict(list)
    for side in sides:
        groups[side.date, side.facts.get("game")].append(side)
    order, teams = {side: place for place, side in enumerate(sides)}, {side.team for side in sides}
    pairs: list[Pair] = []
    for (_, game), group in groups.items():
        if game and "has no id" not in group[0].facts and _are_misnamed_opponents(group, teams):
            cases = doubts["teams were paired by 'game id', though they call each other by other names"]
            cases.append(f"{group[0].team.name} and {group[1].team.name} {group[0].when}")
            pairs.append((group[0], group[1]))
        else:
            pairs += _pairs(group, faults)
    pairs.sort(key=lambda pair: min(order.get(side, len(order)) for side in pair))
    pairs = [_hosts_first(*pair, doubts, faults) for pair in pairs]
    return [pair for pair in pairs if not any("fault" in side.facts for side in pair)]


def _are_misnamed_opponents(group: Sequence[Side], teams: Collection[Franchise]) -> bool:
    """Whether two sides name opponents of which the table has no players, such as each other's codes."""
    if len(group) != 2 or any(side.facts.get("opponent", side.team) in teams for side in group):
        return False
    return {side.facts.get("home") for side in group} in ({True, False}, {None})


def _pairs(group: Sequence[Side], faults: Faults) -> Iterator[Pair]:
    """Among the sides of one date: by the opponents that they name, and then those that are left."""
    waiting = {side.team: side for side in group}
    listed = set(waiting)
    for side in [side for side in waiting.values() if "opponent" in side.facts]:
        if waiting.pop(side.team, None) is None:
            continue
        named = side.facts["opponent"]
        if named in listed:
            if (other := waiting.get(named)) and other.facts.get("opponent", side.team) == side.team:
                yield side, waiting.pop(named)
            else:
                side.spoil(
                    side.error(f"its opponent, {named.name}, has another opponent on that date"), faults
                )
        elif "home team" in side.facts and "away team" not in side.facts:
            cause = f"expected home or away, or yes or no, under 'home', found {named.name!r}"
            side.spoil(side.error(f"{cause}; --column home= leaves that column unread"), faults)
        else:
            yield side, Side(side.date, named, side.first)
    yield from _left_over(list(waiting.values()), faults)


def _left_over(sides: Sequence[Side], faults: Faults) -> Iterator[Pair]:
    """Two teams met if they have a file or a tab to themselves, or are the only ones left."""
    by_sheet: dict[int, list[Side]] = defaultdict(list)
    for side in sides:
        by_sheet[id(side.first.sheet)].append(side)
    groups = [group for group in by_sheet.values() if len(group) == 2]
    groups.append([side for group in by_sheet.values() if len(group) != 2 for side in group])
    advice = "add a column 'opponent' or 'game id'"
    for group in filter(None, groups):
        if len(group) == 1:
            cause = "no other team is left to be its opponent; list both teams, or add a column 'opponent'"
            group[0].spoil(group[0].error(cause), faults)
        elif len(group) > 2:
            cause = f"{len(group)} teams play on that date, and who met whom is unclear; {advice}"
            faults.add(group[0].error(cause))
        elif "won" in group[0].facts and group[0].facts["won"] == group[1].facts.get("won"):
            cause = f"it has the same result as {group[1].team.name}, so they did not meet; {advice}"
            faults.add(group[0].error(cause))
        else:
            yield group[0], group[1]


def _hosts_first(one: Side, other: Side, doubts: Doubts, faults: Faults) -> Pair:
    venues = one.facts.get("home"), other.facts.get("home")
    is_neutral = "neutral" in one.facts or "neutral" in other.facts
    if venues[0] == venues[1] and not is_neutral and "fault" not in other.facts:
        if venues[0]:
            cause = f"it and {other.team.name} are both marked as home; mark one of them as the home team"
            one.spoil(one.error(cause), faults)
        elif "has venues" in one.facts:
            cases = doubts["neither team is marked as the home team, so no text names one"]
            cases.append(f"{one.team.name} and {other.team.name} {one.when}")
    if is_neutral or venues[0] == venues[1]:
        one.facts["neutral"] = other.facts["neutral"] = True
    return (one, other) if venues[0] == venues[1] or venues[0] or venues[1] is False else (other, one)
