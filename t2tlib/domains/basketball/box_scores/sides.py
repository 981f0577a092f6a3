"""Gathers lines into teams."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any

from t2tlib.data.game import are_namesakes
from t2tlib.domains.basketball.box_scores.facts import NAMED
from t2tlib.domains.basketball.box_scores.lines import Line, on_date
from t2tlib.domains.basketball.box_scores.teams import Teams
from t2tlib.domains.basketball.franchises import Franchise, team_key
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.reading_options import Faults

Doubts = dict[str, list[str]]
"""For each thing to warn of, the games or rows that it concerns."""

_MAY_VARY = ("team", "time")
_TWICE = "A team that plays twice on a date, or in a table without dates, needs a column 'game id'"


@dataclass(eq=False)
class Side:
    """What the table says of one team in one game."""

    date: date
    team: Franchise
    first: Line
    players: dict[str, Line] = field(default_factory=dict)
    totals: dict[str, int] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)
    is_whole: bool = False
    """Whether all who played seem to be listed."""

    @property
    def when(self) -> str:
        return on_date(self.date, self.first.facts.get("game"))

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.first.place}: {self.team.name} {self.when}: {cause}")

    def spoil(self, error: InputError, faults: Faults) -> None:
        """Has its game left out. Only the first of its faults is told."""
        if "fault" not in self.facts:
            faults.add(error)
            self.facts["fault"] = True


def gather(lines: Sequence[Line], doubts: Doubts, faults: Faults | None = None) -> list[Side]:
    """The sides in the order in which the table first names them."""
    teams, faults = Teams(lines), faults or Faults()
    if teams.foreign_codes:
        doubts[
            "some codes were read as NBA teams, but not these; write their names out"
            if teams.reads_codes
            else "no code was read as an NBA team, because these are none; write names out"
        ] += teams.foreign_codes
    read_team = cache(teams.read)
    sides: dict[tuple[date, Franchise, str | None], Side] = {}
    latest: dict[tuple[date, Franchise], str | None] = {}
    noted: set[tuple[Side, int]] = set()
    for line in lines:
        team = read_team(line.facts["team"], line.date)
        game = latest[line.date, team] = line.facts.get("game") or latest.get((line.date, team))
        if (side := sides.get((line.date, team, game))) is None:
            side = sides[line.date, team, game] = Side(line.date, team, line)
        try:
            if (side, id(line.facts)) not in noted:
                noted.add((side, id(line.facts)))
                named = {name: read_team(line.facts[name], line.date) for name in NAMED if name in line.facts}
                _note(side, line, line.facts | named)
            _add(side, line, doubts)
        except InputError as error:
            side.spoil(error, faults)
    for side in sides.values():
        try:
            _settle_named_teams(side)
        except InputError as error:
            side.spoil(error, faults)
    _settle_unmarked_venues([side for side in sides.values() if "has venues" in side.facts])
    return list(sides.values())


def _note(side: Side, line: Line, facts: dict[str, Any]) -> None:
    side.facts = facts | side.facts
    for name, fact in facts.items():
        is_elsewhere = name == "summary" and line.sheet is not side.first.sheet
        if side.facts[name] != fact and name not in _MAY_VARY and not is_elsewhere:
            raise InputError(
                f"{line.place}: the rows of {line.team} {side.when} disagree about {name!r}, which is one "
                f"value for the team{'' if 'game' in facts else f'. {_TWICE}'}"
            )


def _add(side: Side, line: Line, doubts: Doubts) -> None:
    if line.player is None or team_key(line.player) in line.facts["team"].keys:
        side.totals = side.totals or line.figures
        return
    key = line.player
    if key in side.players and are_namesakes((side.players[key].player_id, line.player_id)):
        key += f" {line.player_id}"
    if (earlier := side.players.setdefault(key, line)) is not line:
        is_elsewhere = line.sheet is not earlier.sheet  # as when each team's file has both teams
        shared = earlier.figures.keys() & line.figures.keys()
        if any(earlier.figures[name] != line.figures[name] for name in shared) or not (
            is_elsewhere or earlier.figures == line.figures
        ):
            raise InputError(
                f"{line.place}: {line.player} is listed twice for {line.team} {side.when}, with other "
                f"figures than at {earlier.place}{'' if 'game' in side.facts else f'. {_TWICE}'}"
            )
        if not is_elsewhere:
            doubts["a row that is listed twice counts once"].append(f"{line.player} {side.when}")
    elif len(side.players) > limits.PLAYERS.most:
        raise limits.PLAYERS.refusal(line.place)


def _settle_named_teams(side: Side) -> None:
    """Columns may name the hosts and the visitors, or the winner and the loser, each with their points."""
    facts = side.facts
    for name, is_home in (("home team", True), ("away team", False)):
        if named := facts.get(name):
            facts.setdefault("home", (named == side.team) == is_home)
            if named != side.team and facts.setdefault("opponent", named) != named:
                raise side.error(
                    f"{named.name!r} is neither home or away, yes or no, nor a team of this game"
                )
    if "winner" in facts and "loser" in facts:
        if side.team not in (facts["winner"], facts["loser"]):
            raise side.error(f"it is neither the winner, {facts['winner'].name}, nor the loser")
        facts["won"] = side.team == facts["winner"]
        facts.setdefault("opponent", facts["loser" if facts["won"] else "winner"])


def _settle_unmarked_venues(sides: Sequence[Side]) -> None:
    """If only hosts are marked, or only visitors, the rest are the other."""
    marks = {side.facts["home"] for side in sides if "home" in side.facts}
    if len(marks) == 1:
        for side in sides:
            if "neutral" not in side.facts:
                side.facts.setdefault("home", True not in marks)
