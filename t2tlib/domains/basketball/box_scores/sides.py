"""Gathers lines into teams, and pairs the teams into games."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache

from t2tlib.data.game import Club, are_namesakes
from t2tlib.domains.basketball.box_scores.facts import NAMED, Facts
from t2tlib.domains.basketball.box_scores.lines import Line, on_date
from t2tlib.domains.basketball.box_scores.teams import Teams
from t2tlib.domains.basketball.franchises import team_key
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.reading_options import Faults

_MAY_VARY = ("team", "time")
_TWICE = "A team that plays twice on a date, or in a table without dates, needs a column 'game id'"


@dataclass(eq=False)
class Side:
    """What the table says of one team in one game."""

    team: Club
    first: Line
    faults: Faults
    players: dict[str, Line] = field(default_factory=dict)
    totals: dict[str, int] = field(default_factory=dict)
    facts: Facts = field(default_factory=dict)
    is_whole: bool = False
    """Whether all who played seem to be listed."""

    @property
    def when(self) -> str:
        return on_date(self.first.date, self.first.facts.get("game"))

    def spoil(self, cause: str, line: Line | None = None) -> None:
        """Has its game left out. Only the first of its faults is told."""
        if "fault" not in self.facts:
            self.facts["fault"] = True
            place = line.place if line else f"{self.first.place}: {self.team.name} {self.when}"
            advice = f". {_TWICE}" if line and "game" not in self.facts else ""
            self.faults.add(InputError(f"{place}: {cause}{advice}"))

    def note(self, line: Line, facts: Facts) -> None:
        self.facts = facts | self.facts
        for name, fact in facts.items():
            is_elsewhere = name == "summary" and line.sheet is not self.first.sheet
            if self.facts[name] != fact and name not in _MAY_VARY and not is_elsewhere:
                cause = f"disagree about {name!r}, which is one value for the team"
                self.spoil(f"the rows of {line.facts['team']} {self.when} {cause}", line)

    def add(self, line: Line) -> None:
        if (key := line.player) is None or team_key(key) in line.facts["team"].keys:
            self.totals = self.totals or line.figures
            return
        if key in self.players and are_namesakes((self.players[key].player_id, line.player_id)):
            key += f" {line.player_id}"
        if (earlier := self.players.setdefault(key, line)) is line:
            return
        is_elsewhere = line.sheet is not earlier.sheet  # as when each team's file has both teams
        ours, theirs = earlier.figures, line.figures
        if (ours | theirs != theirs | ours) if is_elsewhere else ours != theirs:
            cause = f"is listed twice for {line.facts['team']} {self.when}, with other figures than at"
            self.spoil(f"{line.player} {cause} {earlier.place}", line)
        elif not is_elsewhere:
            self.faults.doubt("a row that is listed twice counts once", f"{line.player} {self.when}")

    def settle_named_teams(self) -> None:
        """Columns may name the hosts and the visitors, or the winner and the loser."""
        facts = self.facts
        for name, is_home in (("home team", True), ("away team", False)):
            if named := facts.get(name):
                facts.setdefault("home", (named == self.team) == is_home)
                if named != self.team and facts.setdefault("opponent", named) != named:
                    self.spoil(f"{named.name!r} is neither home or away, yes or no, nor a team of this game")
        if "winner" in facts and "loser" in facts:
            if self.team not in (facts["winner"], facts["loser"]):
                self.spoil(f"it is neither the winner, {facts['winner'].name}, nor the loser")
            facts["won"] = self.team == facts["winner"]
            facts.setdefault("opponent", facts["loser" if facts["won"] else "winner"])


Pair = tuple[Side, Side]


def gather(lines: Sequence[Line], faults: Faults) -> list[Side]:
    """The sides in the order in which the table first names them."""
    read_team = cache(Teams(lines, faults).read)
    sides: dict[tuple[date, Club, str | None], Side] = {}
    latest: dict[tuple[date, Club], str | None] = {}
    noted: set[tuple[Side, int]] = set()
    for line in lines:
        team = read_team(line.facts["team"], line.date)
        game = latest[line.date, team] = line.facts.get("game") or latest.get((line.date, team))
        if (side := sides.get((line.date, team, game))) is None:
            side = sides[line.date, team, game] = Side(team, line, faults)
        if (side, id(line.facts)) not in noted:
            noted.add((side, id(line.facts)))
            named = {name: read_team(line.facts[name], line.date) for name in NAMED if name in line.facts}
            side.note(line, line.facts | named)
        side.add(line)
    for side in sides.values():
        limits.PLAYERS.check(len(side.players), side.first.place)
        side.settle_named_teams()
    # If only hosts are marked, or only visitors, the rest are the other.
    markable = [side.facts for side in sides.values() if "has venues" in side.facts]
    marks = {facts["home"] for facts in markable if "home" in facts}
    for facts in markable:
        if len(marks) == 1 and "neutral" not in facts:
            facts.setdefault("home", True not in marks)
    return list(sides.values())


def pair_up(sides: Sequence[Side]) -> list[Pair]:
    """Hosts and visitors of each game, in the order in which the table first names the games.

    Where nobody was at home, or the table does not say who, both sides get the fact "neutral".
    """
    groups: dict[tuple[date, str | None], list[Side]] = defaultdict(list)
    for side in sides:
        groups[side.first.date, side.facts.get("game")].append(side)
    order, teams = {side: place for place, side in enumerate(sides)}, {side.team for side in sides}
    pairs = [pair for group in groups.values() for pair in _pairs(group, teams)]
    pairs.sort(key=lambda pair: min(order.get(side, len(order)) for side in pair))
    return [pair for pair in map(_hosts_first, pairs) if not any("fault" in side.facts for side in pair)]


def _pairs(group: Sequence[Side], teams: Collection[Club]) -> Iterator[Pair]:
    """Among the sides of one date and id: by the opponents that they name, and then those that are left."""
    first, venues = group[0], {side.facts.get("home") for side in group}
    has_id = "game" in first.facts and "has no id" not in first.facts
    # Two sides may name opponents of which the table has no players, such as each other's codes.
    are_misnamed = not any(side.facts.get("opponent", side.team) in teams for side in group)
    if len(group) == 2 and has_id and are_misnamed and venues in ({True, False}, {None}):
        doubt = "teams were paired by 'game id', though they call each other by other names"
        first.faults.doubt(doubt, f"{first.team.name} and {group[1].team.name} {first.when}")
        yield first, group[1]
        return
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
                side.spoil(f"its opponent, {named.name}, has another opponent on that date")
        elif "home team" in side.facts and "away team" not in side.facts:
            cause = f"expected home or away, or yes or no, under 'home', found {named.name!r}"
            side.spoil(f"{cause}; --column home= leaves that column unread")
        else:
            yield side, Side(named, side.first, side.faults)
    yield from _left_over(list(waiting.values()))


def _left_over(sides: Sequence[Side]) -> Iterator[Pair]:
    """Two teams met if they have a file or a tab to themselves, or are the only ones left."""
    by_sheet: dict[int, list[Side]] = defaultdict(list)
    for side in sides:
        by_sheet[id(side.first.sheet)].append(side)
    groups = [group for group in by_sheet.values() if len(group) == 2]
    groups.append([side for group in by_sheet.values() if len(group) != 2 for side in group])
    advice = "add a column 'opponent' or 'game id'"
    for one, *others in filter(None, groups):
        if not others:
            one.spoil("no other team is left to be its opponent; list both teams, or add a column 'opponent'")
        elif len(others) > 1:
            one.spoil(f"{len(others) + 1} teams play on that date, and who met whom is unclear; {advice}")
        elif "won" in one.facts and one.facts["won"] == others[0].facts.get("won"):
            one.spoil(f"it has the same result as {others[0].team.name}, so they did not meet; {advice}")
        else:
            yield one, others[0]


def _hosts_first(pair: Pair) -> Pair:
    one, other = pair
    venues = one.facts.get("home"), other.facts.get("home")
    is_neutral = "neutral" in one.facts or "neutral" in other.facts
    if venues[0] == venues[1] and not is_neutral and "fault" not in other.facts:
        if venues[0]:
            one.spoil(f"it and {other.team.name} are both marked as home; mark one of them as the home team")
        elif "has venues" in one.facts:
            doubt = "neither team is marked as the home team, so no text names one"
            one.faults.doubt(doubt, f"{one.team.name} and {other.team.name} {one.when}")
    if is_neutral or venues[0] == venues[1]:
        one.facts["neutral"] = other.facts["neutral"] = True
    return pair if venues[0] == venues[1] or venues[0] or venues[1] is False else (other, one)
