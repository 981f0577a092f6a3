"""Gathers lines into teams, and teams into games."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any

from t2tlib.domains.basketball import franchises
from t2tlib.domains.basketball.box_scores.lines import Line
from t2tlib.domains.basketball.franchises import Franchise, team_key
from t2tlib.errors import InputError
from t2tlib.io import limits

Doubts = dict[str, list[str]]
"""For each thing to warn of, the games or rows that it concerns."""

_TEAM_FACTS = ("opponent", "home team", "away team")


@dataclass(eq=False)
class Side:
    """What the table says of one team in one game."""

    date: date
    team: Franchise
    first: Line
    players: dict[str, Line] = field(default_factory=dict)
    totals: dict[str, int] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.first.place}: {self.team.name} on {self.date}: {cause}")


class _Teams:
    """Reads the names of teams. "Hawks" is Atlanta's team only in a table in which all are of the NBA."""

    def __init__(self, lines: Sequence[Line], doubts: Doubts) -> None:
        self._spelt: dict[str, Franchise] = {}
        self._known = cache(franchises.by_code_or_whole_name)
        for line in lines:
            if line.team not in self._spelt:
                self._spelt[line.team] = Franchise(line.facts.get("city"), line.team)
        for line in lines:
            for written in (line.team, line.facts.get("city", ""), line.facts.get("opponent", "")):
                if len(written) > limits.NAME.most:
                    raise limits.NAME.refusal(line.place)
            if opponent := line.facts.get("opponent"):
                self._spelt.setdefault(opponent, Franchise(None, opponent))
        self._own = {team_key(written): team for written, team in reversed(self._spelt.items())}
        unnamed = [written for written in self._spelt if not self._known(written, lines[0].date)]
        self._is_nba = all(map(franchises.by_city_or_name, unnamed))
        codes = [written for written in unnamed if len(written) <= 3 and written.isupper()]
        if codes and any(len(written) <= 3 for written in self._spelt.keys() - set(unnamed)):
            doubts[
                "some codes were read as NBA teams, but not these; in another league, write names out"
            ] += codes

    def read(self, written: str, day: date) -> Franchise:
        own = self._own.get(team_key(written), Franchise(None, written))
        if own.city:  # a column of cities outranks what is known of the NBA, unless it only repeats it
            known = self._known(written, day) or self._known(f"{own.city} {written}", day)
            if known and team_key(own.city) in (team_key(str(known.city)), "la"):
                return known
            return Franchise(own.city, own.name.removeprefix(f"{own.city} "))
        return (
            self._known(written, day)
            or (franchises.by_city_or_name(written) if self._is_nba else None)
            or own
        )


def gather(lines: Sequence[Line], doubts: Doubts) -> list[Side]:
    """The sides in the order in which the table first names them."""
    read_team = cache(_Teams(lines, doubts).read)
    sides: dict[tuple[date, Franchise, str | None], Side] = {}
    latest: dict[tuple[date, Franchise], str | None] = {}
    for line in lines:
        team = read_team(line.team, line.date)
        game = latest[line.date, team] = line.facts.get("game") or latest.get((line.date, team))
        if (side := sides.get((line.date, team, game))) is None:
            side = sides[line.date, team, game] = Side(line.date, team, line)
        for name, written in line.facts.items():
            fact = read_team(written, line.date) if name in _TEAM_FACTS else written
            if name != "city" and side.facts.setdefault(name, fact) != fact:
                raise InputError(
                    f"{line.place}: the rows of {line.team} on {line.date} disagree about {name!r}, which is "
                    "one value for the team. A team that plays twice on a date needs a column 'game id'"
                )
        _add(side, line, doubts)
    for side in sides.values():
        _settle_named_venue(side)
    marks = {side.facts["home"] for side in sides.values() if "home" in side.facts}
    if len(marks) == 1:  # only hosts are marked, or only visitors
        for side in sides.values():
            side.facts.setdefault("home", True not in marks)
    return list(sides.values())


def _add(side: Side, line: Line, doubts: Doubts) -> None:
    if line.player is None:
        side.totals = side.totals or line.figures
    elif (earlier := side.players.setdefault(line.player, line)) is not line:
        if earlier.figures != line.figures:
            raise InputError(
                f"{line.place}: {line.player} is listed twice for {line.team} on {line.date}, with other "
                f"figures than at {earlier.place}"
            )
        doubts["a row that is listed twice counts once"].append(f"{line.player} on {line.date}")
    elif len(side.players) > limits.PLAYERS.most:
        raise limits.PLAYERS.refusal(line.place)


def _settle_named_venue(side: Side) -> None:
    """Columns "home" and "away" may name the two teams in place of saying yes or no."""
    for name, is_home in (("home team", True), ("away team", False)):
        if named := side.facts.get(name):
            side.facts.setdefault("home", (named == side.team) == is_home)
            if named != side.team and side.facts.setdefault("opponent", named) != named:
                raise side.error(
                    f"{named.name!r} is neither home or away, yes or no, nor a team of this game"
                )


def pair_up(sides: Sequence[Side], doubts: Doubts) -> list[tuple[Side, Side]]:
    """Hosts and visitors of each game, in the order in which the table first names the games."""
    groups: dict[tuple[date, str | None], list[Side]] = defaultdict(list)
    for side in sides:
        groups[side.date, side.facts.get("game")].append(side)
    order = {side: place for place, side in enumerate(sides)}
    pairs = [pair for group in groups.values() for pair in _pairs(group, doubts)]
    pairs.sort(key=lambda pair: min(order.get(side, len(order)) for side in pair))
    return [_hosts_first(*pair) for pair in pairs]


def _pairs(group: Iterable[Side], doubts: Doubts) -> Iterator[tuple[Side, Side]]:
    """Among the sides of one date: by the opponents that they name, and the rest by their order."""
    waiting = {side.team: side for side in group}
    listed = set(waiting)
    for side in [side for side in waiting.values() if "opponent" in side.facts]:
        if waiting.pop(side.team, None) is None:
            continue
        named = side.facts["opponent"]
        if named not in listed:
            if "home team" in side.facts and "away team" not in side.facts:
                raise side.error(f"expected home or away, or yes or no, under 'home', found {named.name!r}")
            yield side, Side(side.date, named, side.first)
        elif (other := waiting.pop(named, None)) and other.facts.get("opponent", side.team) == side.team:
            yield side, other
        else:
            raise side.error(f"its opponent, {named.name}, has another opponent on that date")
    rest = list(waiting.values())
    pairs = list(zip(rest[::2], rest[1::2], strict=False))
    if len(rest) == 1:
        raise rest[0].error(
            "no other team is left to be its opponent; list both teams, or add a column 'opponent'"
        )
    if len(rest) > 2:
        if len(rest) % 2 or not all(map(_are_neighbours, pairs)):
            raise rest[0].error(
                f"{len(rest)} teams play on that date, and who met whom is unclear; add a column 'opponent'"
            )
        doubts["without a column 'opponent', teams were paired in the order of their rows"] += [
            f"{one.team.name} and {other.team.name} on {one.date}" for one, other in pairs
        ]
    yield from pairs


def _are_neighbours(pair: tuple[Side, Side]) -> bool:
    """Whether two sides have opposite venues and their rows form one block, bar a row of totals."""
    first, second = ([line.row for line in side.players.values()] for side in pair)
    rows = first + second
    is_block = bool(first and second) and max(first) < min(second) and max(rows) - min(rows) <= len(rows)
    return is_block and {side.facts.get("home") for side in pair} == {True, False}


def _hosts_first(one: Side, other: Side) -> tuple[Side, Side]:
    venues = one.facts.get("home"), other.facts.get("home")
    if venues[0] == venues[1]:
        both = {
            True: "are both marked as home",
            False: "are both marked as away",
            None: "have no value under 'home'",
        }
        raise one.error(f"it and {other.team.name} {both[venues[0]]}; mark one of them as the home team")
    return (one, other) if venues[0] or venues[1] is False else (other, one)
