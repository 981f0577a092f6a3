"""Reads openfootball's JSON: a tournament or a season, in rounds or as a flat list of matches."""

import re
from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from typing import Any

from t2tlib.errors import InputError
from t2tlib.football.certainty import keep_certain
from t2tlib.football.dates import read_date, settle_order
from t2tlib.football.match import (
    SIDES,
    Goal,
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
from t2tlib.football.names import fold, split_full_name, split_initials, tidy
from t2tlib.io import limits

_KNOCKOUT_ROUNDS = ("roundof32", "roundof16", "quarterfinal", "semifinal", "final")
_OLD_SCORE_SUFFIXES = {"ht": "i", "ft": "", "et": "et", "p": "p"}


@dataclass(frozen=True)
class _Fixture:
    fields: dict[str, Any]
    place: str  # a JSON pointer
    round: str

    @property
    def teams(self) -> tuple[str, str]:
        return _name(self.fields.get("team1")), _name(self.fields.get("team2"))

    @property
    def depth(self) -> int | None:
        """How far into a knockout competition the round lies."""
        key = fold(self.round).removesuffix("s")
        return _KNOCKOUT_ROUNDS.index(key) if key in _KNOCKOUT_ROUNDS else None


def read_openfootball(document: Any, source: str) -> Iterator[Match | InputError]:
    """Each match of the file in turn, or the error that says why it cannot be reported."""
    document = _lower_keys(document)
    competition = _name(document) if isinstance(document, dict) else ""
    fixtures = list(_fixtures(document))
    if not fixtures:
        raise InputError("no matches found; openfootball's JSON has a list of them in 'matches' or 'rounds'")
    orders = settle_order(_name(fixture.fields.get("date")) for fixture in fixtures)
    bracket = _Bracket(fixtures)
    for fixture in fixtures:
        label = f"{source}: {fixture.place or '/'}"
        if all(fixture.teams):
            label += f" ({' v '.join(fixture.teams)[: 2 * limits.NAME.most]})"
        try:
            yield bracket.with_stakes(_match(fixture, label, competition, orders), fixture)
        except InputError as error:
            yield type(error)(f"{label}: {error}")


def _lower_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {key.strip().lower(): _lower_keys(part) for key, part in value.items()}
    return [_lower_keys(part) for part in value] if isinstance(value, list) else value


def _name(value: Any) -> str:
    name = value.get("name") if isinstance(value, dict) else value
    return tidy(name) if isinstance(name, str) else ""


def _fixtures(value: Any, place: str = "", round_name: str = "") -> Iterator[_Fixture]:
    if isinstance(value, list):
        value = {"": value}
    if not isinstance(value, dict):
        return
    if "team1" in value:
        yield _Fixture(value, place, _name(value.get("round")))
    for key in ("matches", ""):
        for index, entry in enumerate(_list(value, key, place)):
            fields = entry if isinstance(entry, dict) else {}
            inside = f"{place}/{key}/{index}" if key else f"/{index}"
            yield _Fixture(fields, inside, _name(fields.get("round")) or round_name)
    if not place:
        for index, entry in enumerate(_list(value, "rounds", place)):
            if not isinstance(entry, dict):
                raise InputError(f"/rounds/{index}: expected a round with 'name' and 'matches'")
            yield from _fixtures(entry, f"/rounds/{index}", _name(entry))


def _list(fields: dict[str, Any], key: str, place: str = "") -> list[Any]:
    value = fields.get(key) or []
    if not isinstance(value, list):
        raise InputError(f"{f'{place}/{key}' if place else key}: expected a list")
    return value


def _score(fields: dict[str, Any], period: str) -> Score | None:
    stated = fields.get("score")
    if isinstance(stated, dict):
        pair = stated.get(period)
    elif stated is None:
        pair = [fields.get(f"score{number}{_OLD_SCORE_SUFFIXES[period]}") for number in (1, 2)]
    else:
        pair = stated if period == "ft" else None
    if pair in (None, [], [None, None]):
        return None
    written = (
        [re.fullmatch(r"(\d{1,3})(\.0)?", str(n).strip()) for n in pair] if isinstance(pair, list) else []
    )
    numbers = [int(found[1]) for found in written if found]
    if not len(written) == len(numbers) == 2:
        raise InputError(f"score/{period}: expected two whole numbers such as [2, 1], found {pair!r}")
    return Score(*numbers)


def _flag(entry: dict[str, Any], key: str) -> bool:
    written = str(entry.get(key) or "false").strip().lower()
    if written not in ("true", "yes", "1", "false", "no", "0"):
        raise InputError(f"{key} must be true or false, found {entry[key]!r}")
    return written in ("true", "yes", "1")


def _goals(fixture: _Fixture) -> tuple[Goal, ...]:
    entries = [
        (side, f"goals{number}/{index}", entry)
        for number, side in enumerate(SIDES, 1)
        for index, entry in enumerate(_list(fixture.fields, f"goals{number}"))
    ]
    limits.EVENTS.check(len(entries), "goals1 and goals2")
    # Where other scorers go by surname alone, two words are one surname too ("Kolo Muani").
    by_surname = any(" " not in split_initials(_name(entry))[1] for *_, entry in entries)
    split = split_initials if by_surname else split_full_name
    players: dict[tuple[Side, str], Person] = {}
    goals = []
    for side, place, entry in entries:
        if not isinstance(entry, dict):
            raise InputError(f"{place}: expected a goal with 'name' and 'minute', found {entry!r}")
        if not _name(entry) or entry.get("minute") in (None, ""):
            continue  # the goals then fall short of the score, which gives a warning
        try:
            number, added = (str(entry.get(key, "")).removesuffix(".0") for key in ("minute", "offset"))
            minute = Minute.parse(f"{number}+{added}" if entry.get("offset") else number)
            penalty, own_goal = _flag(entry, "penalty"), _flag(entry, "owngoal")
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        source, players_side = f"{fixture.place}/{place}", other(side) if own_goal else side
        given, surname = split(_name(entry))
        player = Person(surname, given, source, players_side)
        player = players.setdefault((players_side, fold(player.name)), player)
        goals.append(Goal(side, player, minute, source, penalty and not own_goal, own_goal))
    return tuple(goals)


def _match(fixture: _Fixture, label: str, competition: str, orders: Set[str]) -> Match:
    fields, place = fixture.fields, fixture.place
    if not all(fixture.teams):
        raise InputError("expected a match with the teams' names in 'team1' and 'team2'")
    limits.NAME.check(max(map(len, fixture.teams)), "team1 and team2")
    half_time, full_time, extra, shootout = (_score(fields, period) for period in ("ht", "ft", "et", "p"))
    score = extra or full_time
    if score is None:
        raise NotPlayedError("the match has no final score")
    if full_time and not full_time.within(score):
        raise InputError(f"the score after extra time ({score}) is lower than after 90 minutes ({full_time})")
    goals = _goals(fixture)
    # Some files put the score after extra time in "ft". The minutes of a level knockout match give it away.
    ran_over = any(goal.minute.number > 90 for goal in goals) and not count_goals(goals, until=90).leader
    doubts: list[str] = []
    date = read_date(_name(fields.get("date")), "date", doubts, orders)
    stadium, _, city = (_name(fields.get("ground")) or _name(fields.get("stadium"))).partition(", ")
    group = _name(fields.get("group"))
    extra_time = extra is not None or (ran_over and fixture.depth is not None)
    in_a_table = bool(group) or fixture.round.lower().startswith("matchday")
    match = Match(
        label,
        Team(fixture.teams[0], "home", f"{place}/team1"),
        Team(fixture.teams[1], "away", f"{place}/team2"),
        score,
        goals=goals,
        half_time=half_time,
        normal_time=full_time if extra else None,
        extra_time=extra_time,
        shootout=shootout,
        date=date,
        competition=competition,
        round=group or fixture.round,
        stadium=stadium,
        city=city or _name(fields.get("city")),
        for_points=in_a_table and not extra_time and not shootout,
        doubts=tuple(doubts),
        places={
            "score": f"{place}/score",
            "date": f"{place}/date",
            "competition": f"/name and the round of {place}",
            "venue": f"{place}/{'ground' if 'ground' in fields else 'stadium'}",
        },
    )
    return keep_certain(match)


class _Bracket:
    """Who meets whom in which knockout round."""

    def __init__(self, fixtures: list[_Fixture]) -> None:
        self._legs = Counter((fixture.depth, frozenset(fixture.teams)) for fixture in fixtures)
        self._first = {
            (fixture.depth, team): fixture for fixture in reversed(fixtures) for team in fixture.teams
        }

    def with_stakes(self, match: Match, fixture: _Fixture) -> Match:
        """A winner goes through only if the tie has one leg and the file shows it in the next round."""
        depth = fixture.depth
        if depth is None or match.winner is None or self._legs[depth, frozenset(fixture.teams)] > 1:
            return match
        if _KNOCKOUT_ROUNDS[depth] == "final":
            return replace(match, for_title=True)
        if later := self._first.get((depth + 1, match.team(match.winner).name)):
            return replace(match, next_round=later.round, places={**match.places, "next_round": later.place})
        return match
