"""Reads openfootball's JSON: a tournament or a season, in rounds or as a flat list of matches."""

import re
from collections.abc import Iterator, Set
from dataclasses import replace
from typing import Any

from t2tlib.errors import InputError, located
from t2tlib.football.consistency import keep_certain, read_date, settle_order, shows_extra_time
from t2tlib.football.fixtures import AWARDED, NO_RESULT, Bracket, Fixture, fixtures_in, listed, name_of
from t2tlib.football.match import SIDES, Goal, Match, Minute, NotPlayedError, Person, Side, Team, other
from t2tlib.football.names import fold, split_full_name, split_initials
from t2tlib.io import limits
from t2tlib.io.cells import flag

_COUNTRY_CODE = re.compile(r" \([A-Z]{3}\)$")


def read_openfootball(document: Any, source: str) -> Iterator[Match | InputError]:
    """Each match of the file in turn, or the error that says why it cannot be reported."""
    document = _lower_keys(document)
    competition = name_of(document).rpartition(" | ")[2]  # a country may stand before the bar
    fixtures = list(fixtures_in(document))
    if not fixtures:
        raise InputError("no matches found; openfootball's JSON has a list of them in 'matches' or 'rounds'")
    orders = settle_order(fixture.text("date") for fixture in fixtures)
    bracket = Bracket(fixtures, lambda fixture: read_date(fixture.text("date"), "date", [], orders))
    for fixture in fixtures:
        label = f"{source}: {fixture.place or '/'}"
        if all(fixture.teams):
            label += f" ({' v '.join(fixture.teams)[: 2 * limits.NAME.most]})"
        try:
            yield bracket.with_stakes(_match(fixture, label, competition, orders, bracket), fixture)
        except InputError as error:
            yield type(error)(f"{label}: {error}")


def _lower_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {key.strip().lower(): _lower_keys(part) for key, part in value.items()}
    return [_lower_keys(part) for part in value] if isinstance(value, list) else value


def _flag(entry: dict[str, Any], key: str) -> bool:
    if (found := flag(str(entry.get(key) or "false").strip())) is None:
        raise InputError(f"{key} must be true or false, found {entry[key]!r}")
    return found


def _goals(fixture: Fixture) -> tuple[Goal, ...]:
    entries = [
        (side, f"goals{number}/{index}", entry)
        for number, side in enumerate(SIDES, 1)
        for index, entry in enumerate(listed(fixture.fields, f"goals{number}"))
    ]
    limits.EVENTS.check(len(entries), "goals1 and goals2")
    # Where other scorers go by surname alone, two words are one surname too ("Kolo Muani").
    by_surname = any(" " not in split_initials(name_of(entry))[1] for *_, entry in entries)
    split = split_initials if by_surname else split_full_name
    players: dict[tuple[Side, str], Person] = {}
    goals = []
    for side, place, entry in entries:
        if not isinstance(entry, dict):
            raise InputError(f"{place}: expected a goal with 'name' and 'minute', found {entry!r}")
        if not name_of(entry) or entry.get("minute") in (None, ""):
            continue  # the goals then fall short of the score, which gives a warning
        with located(place):
            number, added = (str(entry.get(key, "")).removesuffix(".0") for key in ("minute", "offset"))
            minute = Minute.parse(f"{number}+{added}" if entry.get("offset") else number)
            penalty, own_goal = _flag(entry, "penalty"), _flag(entry, "owngoal")
        source, players_side = f"{fixture.place}/{place}", other(side) if own_goal else side
        given, surname = split(name_of(entry))
        player = Person(surname, given, source, players_side)
        player = players.setdefault((players_side, fold(player.name)), player)
        goals.append(Goal(side, player, minute, source, penalty and not own_goal, own_goal))
    return tuple(goals)


def _teams(fixture: Fixture) -> tuple[Team, Team]:
    if not all(fixture.teams):
        raise InputError("expected a match with the teams' names in 'team1' and 'team2'")
    limits.NAME.check(max(map(len, fixture.teams)), "team1 and team2")
    home, away = (_COUNTRY_CODE.sub("", name) for name in fixture.teams)
    if fold(home) == fold(away):  # namesakes from two countries
        home, away = fixture.teams
    return Team(home, "home", f"{fixture.place}/team1"), Team(away, "away", f"{fixture.place}/team2")


def _match(fixture: Fixture, label: str, competition: str, orders: Set[str], bracket: Bracket) -> Match:
    home, away = _teams(fixture)
    status, place = fixture.status, fixture.place
    doubts: list[str] = []
    half_time, full_time, extra, shootout = map(fixture.score, ("ht", "ft", "et", "p"))
    score = extra or full_time
    if status in NO_RESULT:
        cause = f"the match {'is' if status == 'not finished' else 'was'} {status}"
        raise NotPlayedError(f"{cause}, so its score of {score} is no result" if score else cause)
    if score is None:
        raise NotPlayedError(f"the match {'was awarded, but ' * (status == AWARDED)}has no final score")
    if status is None:
        raise InputError(
            f"the status {fixture.text('status')[:40]!r} is not known, so {score} may be no result; "
            "if it is one, write 'finished' or 'awarded'"
        )
    leg, round_ = bracket.leg(fixture), fixture.round
    in_a_table = bool(fixture.group or round_.is_matchday) and not leg
    stadium, _, city = (fixture.text("ground") or fixture.text("stadium")).partition(", ")
    match = Match(
        *(label, home, away, score),
        date=read_date(fixture.text("date"), "date", doubts, orders),
        competition=competition,
        round=fixture.group or (round_.name if bracket.is_main(fixture) or in_a_table else ""),
        stadium=stadium,
        city=city or fixture.text("city"),
        for_points=in_a_table,
        leg=leg,
        doubts=tuple(doubts),
        places={
            "score": f"{place}/score",
            "date": f"{place}/date",
            "competition": f"/name and the round of {place}",
            "venue": f"{place}/{'ground' if 'ground' in fixture.fields else 'stadium'}",
        },
    )
    if status == AWARDED:  # any goals and breaks belong to play that did not count
        return keep_certain(replace(match, score=full_time or score, awarded=True), lists_goals=False)
    if full_time and not full_time.within(score):
        raise InputError(f"the score after extra time ({score}) is lower than after 90 minutes ({full_time})")
    if shootout and score.leader and not in_a_table:
        leg = 2  # nothing else has a shoot-out after a win
    goals = _goals(fixture)
    # Some files put the score after extra time in "ft".
    extra_time = extra is not None or (not in_a_table and shows_extra_time(goals, leg == 2))
    played = replace(
        match,
        goals=goals,
        half_time=half_time,
        normal_time=full_time if extra else None,
        extra_time=extra_time,
        shootout=shootout,
        for_points=in_a_table and not extra_time and not shootout,
        leg=leg,
    )
    return keep_certain(played, lists_goals=any(fixture.fields.get(f"goals{number}") for number in (1, 2)))
