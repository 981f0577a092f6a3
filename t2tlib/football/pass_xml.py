"""Reads PASS's XML, which was scraped from Goal.com: one match to a file."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal
from urllib.parse import unquote

from t2tlib.errors import InputError, located
from t2tlib.football.consistency import keep_certain, read_date
from t2tlib.football.match import (
    PERIOD_ENDS,
    SIDES,
    Goal,
    Incident,
    Match,
    Minute,
    NotPlayedError,
    Person,
    Score,
    Side,
    Team,
    count_goals,
    other,
)
from t2tlib.football.names import fold, spell_out, split_full_name, split_initials
from t2tlib.football.xml_tree import Node, parse_xml
from t2tlib.io import limits

_ROLES = ("goalkeeper", "defender", "midfielder", "attacker", "substitute")

_INCIDENTS: dict[str, Literal["yellow", "second_yellow", "red", "missed_penalty"]] = {
    "YellowCardList": "yellow",
    "YellowRedList": "second_yellow",
    "RedCardList": "red",
    "MissedPenaltyList": "missed_penalty",
}
_LEAGUE = re.compile(r"divisi|premier league|liga|ligue \d|serie [a-d]", re.IGNORECASE)
_PLACES = {
    "score": "Highlights/FullTimeScore",
    "date": "Highlights/StartDate",
    "competition": "Highlights/League",
    "venue": "Highlights/Stadium, Highlights/City",
    "attendance": "Highlights/Attendees",
    "shots": "Statistics/*/TotalShots",
    "possession": "Statistics/*/Possession",
}


def _minute(event: Node) -> Minute:
    with located(event.path):
        return Minute.parse(event.get("Minute"))


def _person(entry: Node, side: Side | None) -> Person | None:
    """The shown name is the match record's own; the full name only adds a first name, if the two agree."""
    shown, full = (entry / "GoalComShownName").text, (entry / "Name").text
    if not shown and not full:
        return None
    given, surname = split_initials(shown) if shown else split_full_name(full)
    if shown and given:
        given = spell_out(given, surname, full)
    role = entry.tag.lower()
    return Person(surname, given, entry.path, side, role if role in _ROLES else "")


class Squad:
    """The players of a file. Its events name no team, and spell players their own way."""

    def __init__(self, root: Node) -> None:
        self.players: list[Person] = []
        self._by_link: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        for side in SIDES:
            starters = [
                entry
                for child in (root / f"Lineups/{side.title()}").children()
                for entry in (child.children() if child.tag.lower()[:-1] in _ROLES else [child])
            ]
            for entry in starters:
                # More than eleven means that both teams were filed under one side.
                self._add(entry, side if len(starters) <= 11 else None)
            for entry in (root / f"Substitutes/{side.title()}").children():
                self._add(entry, side)
        for change in (root / "Events/SubstitutionList").children():
            minute = _minute(change) if change.get("Minute") else None
            if (index := self._index(change.get("SubIn"))) is not None:
                self.players[index] = replace(self.players[index], came_on=minute)
            if (index := self._index(change.get("SubOut"))) is not None:
                self.players[index] = replace(self.players[index], went_off=minute)

    def _add(self, entry: Node, side: Side | None) -> None:
        if player := _person(entry, side):
            link = (entry / "GoalComWebsite").text
            slug = unquote(link.rpartition("/")[2])
            for spelling in filter(None, ((entry / "GoalComShownName").text, (entry / "Name").text, slug)):
                self._by_name[fold(spelling)].add(len(self.players))
            if link:
                self._by_link[link].add(len(self.players))
            self.players.append(player)
            limits.PLAYERS.check(len(self.players), entry.path)

    def _index(self, name: str, link: str = "") -> int | None:
        found = self._by_link.get(link) or self._by_name.get(fold(name))
        if not found and name:
            given, surname = split_full_name(name)
            words = set(map(fold, surname.split()))
            found = {
                index
                for index, player in enumerate(self.players)
                if fold(player.given[:1]) == fold(given[:1]) and fold(player.surname.split()[-1]) in words
            }
        return next(iter(found)) if found and len(found) == 1 else None

    def named_in(self, event: Node) -> Person | None:
        """The one player whom `event` can mean; failing that, its name as written, of no known side."""
        index = self._index(event.text, event.get("PlayerLink"))
        if index is not None:
            return self.players[index]
        given, surname = split_full_name(event.text)
        # No path as source: the same stranger in two events must be one person.
        return Person(surname, given, "not in the line-ups") if surname else None


def read_pass_xml(text: str, source: str) -> Match:
    root = parse_xml(text)
    if root.tag != "Goal":
        raise InputError(f"the root element is <{root.tag}>, but a match in PASS's XML has the root <Goal>")
    events = sum(len(listed.element) for listed in (root / "Events").children())
    limits.EVENTS.check(max(events, len(list(_highlights(root)))), "Events")
    top = root / "Highlights"
    home, away = (_team(root, side) for side in SIDES)
    status = (top / "FullTime").text.upper()
    if status not in ("", "FT", "AET"):
        raise NotPlayedError(f"Highlights/FullTime: the status is {status!r}, not FT or AET (finished)")
    score = _score(top)
    squad = Squad(root)
    doubts: list[str] = []
    goals, all_in_events = _goals(root, squad, score, doubts)
    league, referee = (top / "League").text, top / "Referee"
    given, surname = split_full_name(referee.text)
    match = Match(
        source,
        home,
        away,
        score,
        goals=tuple(_with_assists(goals, root, squad, score)),
        incidents=tuple(
            Incident(kind, player, _minute(event), event.path)
            for tag, kind in _INCIDENTS.items()
            for event in (root / f"Events/{tag}").children()
            if (player := squad.named_in(event))
        ),
        extra_time=status == "AET",
        date=read_date((top / "StartDate").text, _PLACES["date"], doubts),
        competition=league,
        stadium=(top / "Stadium").text.lstrip("• "),
        city=(top / "City").text,
        referee=Person(surname, given, referee.path) if surname else None,
        attendance=_number(top / "Attendees") or None,
        hosted=True,
        for_points=status != "AET" and bool(_LEAGUE.search(league)),
        all_cards=all_in_events and bool((root / "Events/SubstitutionList").children()),
        squad=tuple(squad.players),
        doubts=tuple(doubts),
        places=_PLACES,
    )
    return keep_certain(match)


def _number(node: Node) -> int | None:
    found = re.fullmatch(r"(\d{1,3}(?:[., ]\d{3})|\d{1,6})(?:\.0)? ?%?", node.text)
    return int(re.sub(r"\D", "", found[1])) if found else None


def _team(root: Node, side: Side) -> Team:
    name = root / f"Highlights/{side.title()}/Team"
    if not name.text:
        raise InputError(f"{name.path}: the team's name is missing")
    managers = (root / f"Managers/{side.title()}").children()
    figures = root / f"Statistics/{side.title()}"
    statistics = {"shots": _number(figures / "TotalShots"), "possession": _number(figures / "Possession")}
    return Team(
        name.text,
        side,
        name.path,
        manager=_person(managers[0], side) if len(managers) == 1 else None,
        statistics={key: value for key, value in statistics.items() if value is not None},
    )


def _score(top: Node) -> Score:
    whole, home, away = top / "FullTimeScore", top / "Home/FinalGoals", top / "Away/FinalGoals"
    scores = set()
    for place, written in ((whole.path, whole.text), ("Highlights/*/FinalGoals", f"{home.text}-{away.text}")):
        if found := re.fullmatch(r"(\d{1,3}) ?[-–:] ?(\d{1,3})", written):
            scores.add(Score(int(found[1]), int(found[2])))
        elif written.strip("- "):
            raise InputError(f"{place}: {written!r} is not a score")
    if not scores:
        raise NotPlayedError(f"{whole.path}: the match has no final score")
    if len(scores) > 1:
        raise InputError(f"{whole.path} is {whole.text}, but FinalGoals make it {home.text}-{away.text}")
    return scores.pop()


def _goals(root: Node, squad: Squad, score: Score, doubts: list[str]) -> tuple[list[Goal], bool]:
    """The goals of both lists, and whether `Events` has them all.

    `Highlights` knows sides. `Events` knows penalties and added time, and has a few goals that it lacks.
    """
    events = [
        (event, player, _minute(event))
        for tag in ("GoalList", "PenaltyGoalList", "OwnGoalList")
        for event in (root / f"Events/{tag}").children()
        if (player := squad.named_in(event))
    ]
    events.sort(key=lambda entry: entry[2])
    all_in_events = len(events) == sum(score)
    goals = []
    taken = set()  # minutes in which Highlights has a goal that Events may spell differently
    for side, entry in _highlights(root):
        player, minute = squad.named_in(entry), _minute(entry)
        if player is None:
            continue
        own_goal = entry.get("OwnGoal").lower() in ("y", "yes", "true", "1")
        twin = next((e for e in events if e[2].number == minute.number and _same(e[1], player)), None)
        if twin:
            events.remove(twin)
            own_goal = own_goal or twin[0].tag == "OwnGoal"
            minute = max(minute, twin[2])
        else:
            taken.add(minute.number)
            minute = replace(minute, rough=minute.number in PERIOD_ENDS and not minute.added)
        players_side = other(side) if own_goal else side
        if player not in squad.players:
            player = replace(player, side=players_side)
        if player.side not in (None, players_side):
            doubts.append(f"{entry.path}: the line-ups put {player.name} on the other side; goal left out")
            continue
        detail = twin[0] if twin else entry
        penalty = detail.tag == "PenaltyGoal"
        goals.append(Goal(side, player, minute, entry.path, penalty, own_goal, detail.path))
    short = [side for side in SIDES if count_goals(goals).of(side) < score.of(side)]
    for event, player, minute in events:
        if player.side and minute.number not in taken:
            own_goal = event.tag == "OwnGoal"
            side = other(player.side) if own_goal else player.side
            if side in short:
                goals.append(Goal(side, player, minute, event.path, event.tag == "PenaltyGoal", own_goal))
    return goals, all_in_events


def _highlights(root: Node) -> Iterator[tuple[Side, Node]]:
    for side in SIDES:
        for entry in (root / f"Highlights/{side.title()}/GoalScorersList").children():
            yield side, entry


def _same(one: Person, another: Person) -> bool:
    """Whether two mentions in the same minute mean one player. Without line-ups, the surname has to do."""
    if one.side and another.side:
        return one == another
    return fold(one.surname) == fold(another.surname)


def _with_assists(goals: list[Goal], root: Node, squad: Squad, score: Score) -> list[Goal]:
    """An assist names only a minute, so it counts where exactly one goal of that side can be meant."""
    goals = list(goals)
    complete = count_goals(goals) == score
    for event in (root / "Events/AssistList").children():
        assister, minute = squad.named_in(event), _minute(event)
        meant = [
            index
            for index, goal in enumerate(goals)
            if assister and assister.side == goal.side
            if goal.minute.may_equal(minute) and (complete or not goal.minute.rough)
        ]
        if len(meant) == 1:
            goal = goals[meant[0]]
            if goal.player != assister and not goal.own_goal and not goal.penalty:
                goals[meant[0]] = replace(goal, assister=assister, assist_source=event.path)
    return goals
