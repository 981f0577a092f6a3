"""Pairs teams into games."""

from collections import Counter, defaultdict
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
        if game and _are_misnamed_opponents(group, teams):
            cases = doubts["teams were paired by 'game id', though they call each other by other names"]
            cases.append(f"{group[0].team.name} and {group[1].team.name} {group[0].when}")
            pairs.append((group[0], group[1]))
        else:
            pairs += _pairs(group, doubts, faults)
    pairs.sort(key=lambda pair: min(order.get(side, len(order)) for side in pair))
    pairs = [_hosts_first(*pair, doubts, faults) for pair in pairs]
    return [pair for pair in pairs if not any("fault" in side.facts for side in pair)]


def _are_misnamed_opponents(group: Sequence[Side], teams: Collection[Franchise]) -> bool:
    """Whether two sides name opponents of which the table has no players, such as each other's codes."""
    if len(group) != 2 or any(side.facts.get("opponent", side.team) in teams for side in group):
        return False
    return {side.facts.get("home") for side in group} in ({True, False}, {None})


def _pairs(group: Sequence[Side], doubts: Doubts, faults: Faults) -> Iterator[Pair]:
    """Among the sides of one date: by the opponents that they name, and the rest by their order."""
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
    yield from _by_order(list(waiting.values()), doubts, faults)


def _by_order(sides: Sequence[Side], doubts: Doubts, faults: Faults) -> Iterator[Pair]:
    """Two teams that share a file or a tab met each other, and otherwise those whose rows are neighbours."""
    sharing = Counter(id(side.first.sheet) for side in sides)
    alone = [side for side in sides if sharing[id(side.first.sheet)] == 2]
    yield from zip(alone[::2], alone[1::2], strict=True)
    rest = [side for side in sides if side not in alone]
    pairs = list(zip(rest[::2], rest[1::2], strict=False))
    if len(rest) == 1:
        cause = "no other team is left to be its opponent; list both teams, or add a column 'opponent'"
        rest[0].spoil(rest[0].error(cause), faults)
    elif len(rest) > 2 and (len(rest) % 2 or not all(map(_are_neighbours, pairs))):
        cause = f"{len(rest)} teams play on that date, and who met whom is unclear; add a column 'opponent'"
        faults.add(rest[0].error(cause))
    else:
        for one, other in pairs if len(rest) > 2 else ():
            cases = doubts["without a column 'opponent', teams were paired in the order of their rows"]
            cases.append(f"{one.team.name} and {other.team.name} {one.when}")
        yield from pairs


def _are_neighbours(pair: Pair) -> bool:
    """Whether two sides could have met, and their rows form one block, bar a row of totals."""
    first, second = ([line.row for line in side.players.values()] for side in pair)
    rows = first + second
    is_block = bool(first and second) and max(first) < min(second) and max(rows) - min(rows) <= len(rows)
    is_together = is_block and pair[0].first.sheet is pair[1].first.sheet
    return is_together and {side.facts.get("home") for side in pair} in ({True, False}, {None})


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
