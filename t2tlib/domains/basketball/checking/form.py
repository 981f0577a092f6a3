"""Judges for claims that reach back over earlier games: streaks, recent totals and averages."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

from t2tlib.data.findings import UNCHECKABLE, Cell, PastGame, Ruling, ruling
from t2tlib.data.game import Game, Row, are_namesakes
from t2tlib.data.names import entity_key
from t2tlib.domains.basketball.checking import tonight
from t2tlib.domains.basketball.checking.evidence import Evidence, double_figures, has_doubles, played, total
from t2tlib.domains.basketball.checking.schedule import Fixture
from t2tlib.domains.basketball.checking.tonight import Judge, doubles_needed, fits
from t2tlib.domains.basketball.extraction.claims import MEETING, Claim
from t2tlib.domains.basketball.extraction.cues import day_of
from t2tlib.domains.basketball.extraction.roster import Entity
from t2tlib.domains.basketball.gaps import may_be_series
from t2tlib.domains.basketball.schema import HOME, WEEKDAYS

ENOUGH_OF_A_SEASON = 0.9
"""The share of a season's games from which its averages are judged."""


class _Line(NamedTuple):
    """An entity's row in one game."""

    fixture: Fixture
    row: Row

    def cited(self, *columns: str) -> PastGame:
        index = self.fixture.game.rows.index(self.row)
        return PastGame(self.fixture.game, tuple(Cell(index, column) for column in columns))


def _lines(entity: Entity, games: Sequence[Fixture], evidence: Evidence) -> list[_Line]:
    """The entity's line in each of the games in which it played."""
    if entity.is_team:
        return [_Line(fixture, fixture.team) for fixture in games]
    key, own = entity_key(entity.name), "" if entity.row is None else evidence.game.rows[entity.row].id
    return [
        _Line(fixture, row)
        for fixture in games
        for row in fixture.game.rows
        if entity_key(row.entity) == key and row.feature == fixture.team.feature and played(row)
        if not are_namesakes((row.id, own))
    ]


def _score(fixture: Fixture) -> PastGame:
    own, other = (_Line(fixture, row).cited("TEAM-PTS") for row in (fixture.team, fixture.opponent))
    return PastGame(fixture.game, own.cells + other.cells)


def _citing(ruled: Ruling, games: Sequence[PastGame], evidence: Evidence) -> Ruling:
    """The ruling with the games that decide it, of which tonight's may be one."""
    if ruled == UNCHECKABLE:
        return ruled
    cells = tuple(cell for game, own in games if game is evidence.game for cell in own)
    return ruled._replace(cells=cells, past=tuple(one for one in games if one.game is not evidence.game))


def _run(entity: Entity, evidence: Evidence) -> list[Fixture]:
    return evidence.schedule.run(evidence.fixture(entity))


def _decided(claim: Claim, evidence: Evidence) -> tuple[list[Fixture], bool]:
    """The games that a claim counts back over, while their results are known, and whether they are all."""
    run = list(takewhile(lambda fixture: fixture.has_score, _run(claim.subjects[0].entity, evidence)))
    return run[claim.when.until_tonight :], bool(run) and run[-1].number == 1


def _stretches(claim: Claim, evidence: Evidence) -> list[list[_Line]]:
    """The games that a claim may mean: up to tonight's, and, as some writers count, up to the one before."""
    entity = claim.subjects[0].entity
    if claim.when.scope == "recent":
        lines, games = _lines(entity, _run(entity, evidence), evidence), claim.when.games
        stretches = [lines[:games], lines[1 : games + 1]][claim.when.until_tonight :]
        return [stretch for stretch in stretches if len(stretch) == games > 0]
    season = evidence.schedule.season(evidence.fixture(entity))
    share = ENOUGH_OF_A_SEASON if claim.when.measure == "average" else 1
    if claim.when.scope != "season" or len(season) < share * (season[0].number or float("inf")):
        return []
    lines = _lines(entity, season, evidence)
    return [stretch for stretch in (lines, lines[1:])[claim.when.measure == "best" :] if stretch]


def figure(claim: Claim, evidence: Evidence) -> Ruling:
    measure = claim.when.measure
    if not measure or len(claim.subjects) > 1 or claim.pool != "team" or claim.type.endswith("_PCT"):
        return UNCHECKABLE
    rulings = [_measured(claim, lines, evidence) for lines in _stretches(claim, evidence)]
    rulings = [ruled for ruled in rulings if ruled != UNCHECKABLE]
    if supported := [ruled for ruled in rulings if ruled.verdict == "supported"]:
        return supported[0]
    # The claim may mean the games before tonight's, and those may reach back further than is known.
    may_mean_more = claim.when.scope == "recent" and not claim.when.until_tonight and len(rulings) < 2
    if not rulings or (may_mean_more and _run(claim.subjects[0].entity, evidence)[-1].number != 1):
        return UNCHECKABLE
    return rulings[0]


def _measured(claim: Claim, lines: list[_Line], evidence: Evidence) -> Ruling:
    if not lines or any(claim.type not in row.columns or row[claim.type] is None for _, row in lines):
        return UNCHECKABLE
    values = [row.number(claim.type) or 0 for _, row in lines]
    if claim.when.measure == "average":
        # Writers both round averages and cut them off, so a whole number may be out by just under one.
        average, slack = fmean(values), 0.99 if float(claim.value).is_integer() else 0.25
        ruled = ruling(fits(claim, average, slack), f"{round(average, 1):g}")
    elif claim.when.measure == "best":
        ruled = ruling(fits(claim, max(values)), max(values))
    elif claim.when.measure == "total" or (
        claim.when.measure == "total or each" and min(values) < float(claim.value)
    ):
        ruled = ruling(fits(claim, sum(values)), sum(values))
    else:
        # "He has scored 20 points in three straight games" means 20 or more.
        is_floor = claim.bound == "exactly" and len(values) > 1
        bounded = replace(claim, bound="at least") if is_floor else claim
        ruled = ruling(all(fits(bounded, value) for value in values), ", ".join(map(str, values)))
    return _citing(ruled, [line.cited(claim.type) for line in lines], evidence)


def earlier_game(claim: Claim, evidence: Evidence) -> Ruling:
    """A figure, the result, the opponent or the day of one earlier game, such as Monday's."""
    if len(claim.subjects) != 1 or claim.pool != "team":
        return UNCHECKABLE
    entity = claim.subjects[0].entity
    fixture = _game_meant(claim, evidence)
    if fixture is None or not (lines := _lines(entity, [fixture], evidence)):
        return _idle(claim, evidence)
    if claim.type == "WON" and claim.column == "PTS" and fixture.has_score:
        score = (
            f"{'won' if fixture.won else 'lost'} {fixture.team['TEAM-PTS']}-{fixture.opponent['TEAM-PTS']}"
        )
        ruled = _citing(ruling(fixture.won == claim.value, score), [_score(fixture)], evidence)
    elif claim.type == "OPPONENT":
        named, actual = claim.others[0], fixture.opponent.entity
        ruled = ruling(actual in (named.entity.name, *named.namesakes), actual)
        ruled = _citing(ruled, [_Line(fixture, fixture.opponent).cited("TEAM-NAME")], evidence)
    elif claim.type == "DATE" and fixture.game.has_day:
        actual = _day(fixture.game.date, like=str(claim.value))
        ruled = _citing(ruling(claim.value == actual, actual), [_score(fixture)], evidence)
    else:
        ruled = _measured(claim, lines, evidence)
    # The history may lack a later meeting.
    may_be_another = claim.when.earlier_game == MEETING and fixture not in _run(entity, evidence)
    return UNCHECKABLE if may_be_another and ruled.verdict == "contradicted" else ruled


def _day(date: datetime.date, like: str) -> str:
    return WEEKDAYS[date.weekday()] if like in WEEKDAYS else day_of(date)


def _date_named(named: str, game: Game) -> datetime.date | None:
    """The latest such day before today. Today's own weekday may well mean today, and so names no other."""
    earlier = (game.date - datetime.timedelta(days) for days in range(1, 7 if named in WEEKDAYS else 365))
    return next((date for date in earlier if _day(date, named) == named), None) if game.has_day else None


def _game_meant(claim: Claim, evidence: Evidence) -> Fixture | None:
    entity, named = claim.subjects[0].entity, claim.when.earlier_game
    now = evidence.fixture(entity)
    if named == MEETING:
        met = (one for one in evidence.schedule.before(now) if one.opponent.entity == now.opponent.entity)
        return next(met, None)
    if claim.when.games == 1 and len(run := _run(entity, evidence)) > 1:
        return run[1]  # the last game, on whichever day the text puts it
    date = _date_named(named, now.game)
    earlier = evidence.schedule.season(now)[1:]
    return next((one for one in earlier if one.game.has_day and one.game.date == date), None)


def _idle(claim: Claim, evidence: Evidence) -> Ruling:
    """Nobody has a figure for a day on which he did not play. That takes every game since an earlier one of
    his, since he may have come from another team."""
    entity, named = claim.subjects[0].entity, claim.when.earlier_game
    date = _date_named(named, evidence.game) if claim.when.until_tonight else None
    earlier = [line.fixture for line in _lines(entity, _run(entity, evidence), evidence)]
    if date is None or not claim.value or not earlier or earlier[-1].game.date >= date:
        return UNCHECKABLE
    return ruling(False, f"did not play on {named}")


def _as_claimed(claim: Claim, games: Sequence[Fixture]) -> list[bool]:
    return [fixture.won == claim.type.endswith("WINS") for fixture in games]


def _capped(claim: Claim, evidence: Evidence) -> Ruling:
    """Even without the earlier games, a count of wins, losses or games cannot exceed the team's record."""
    team, counted = claim.subjects[0].entity, claim.type.rpartition("_")[2]
    columns = ("TEAM-WINS", "TEAM-LOSSES") if counted == "GAMES" else (f"TEAM-{counted}",)
    most = total(evidence.value(team, column) for column in columns)
    if most is None or float(claim.value) <= most:
        return UNCHECKABLE
    return ruling(False, f"at most {most}", evidence.cells([team], *columns))


def recent_results(claim: Claim, evidence: Evidence) -> Ruling:
    games, whole_season = _decided(claim, evidence)
    games = games[: claim.when.games]
    count = sum(_as_claimed(claim, games))
    if len(games) == claim.when.games:
        ruled = ruling(fits(claim, count), count)
    elif whole_season:
        ruled = ruling(False, f"{count} of {len(games)}")
    else:
        return _capped(claim, evidence)
    return _citing(ruled, list(map(_score, games)), evidence)


def _streak(claim: Claim, outcomes: list[bool], complete: bool) -> tuple[Ruling, int]:
    """The ruling, and how many games decide it: those of the streak, and the one before it."""
    length = len(list(takewhile(bool, outcomes)))
    if length < len(outcomes) or complete or (claim.bound == "at least" and fits(claim, length)):
        return ruling(fits(claim, length), length), length + 1
    return ruling(False, f"at least {length}") if length > float(claim.value) else UNCHECKABLE, length


def straight_results(claim: Claim, evidence: Evidence) -> Ruling:
    games, whole_season = _decided(claim, evidence)
    results = _as_claimed(claim, games)
    if not claim.when.until_tonight and results[:1] != [True]:
        return UNCHECKABLE  # the verb is wrong, and a claim of its own says so
    ruled, deciding = _streak(claim, results, whole_season)
    if ruled == UNCHECKABLE:
        return _capped(claim, evidence)
    return _citing(ruled, list(map(_score, games[:deciding])), evidence)


def at_venue(claim: Claim, evidence: Evidence) -> Ruling:
    """Wins or games at home or on the road."""
    games, whole_season = _decided(claim, evidence)
    if not whole_season or not all(fixture.game.hosted for fixture in games):
        return _capped(claim, evidence)
    games = [fixture for fixture in games if (fixture.team.feature == HOME) == claim.type.startswith("HOME")]
    count = sum(fixture.won or not claim.type.endswith("WINS") for fixture in games)
    return _citing(ruling(fits(claim, count), count), list(map(_score, games)), evidence)


def _doubles(lines: Sequence[_Line]) -> list[PastGame]:
    return [line.cited(*dict.fromkeys(("PTS", "REB", "AST", *double_figures(line.row)))) for line in lines]


def straight_doubles(claim: Claim, evidence: Evidence) -> Ruling:
    if (this_game := tonight.doubles(claim, evidence)).verdict == "contradicted":
        return this_game
    player = claim.subjects[0].entity
    run = _run(player, evidence)
    lines = _lines(player, run, evidence)
    outcomes = [has_doubles(row, doubles_needed(claim)) for _, row in lines]
    known = [bool(outcome) for outcome in takewhile(lambda outcome: outcome is not None, outcomes)]
    ruled, deciding = _streak(claim, known, run[-1].number == 1 and None not in outcomes)
    return _citing(ruled, _doubles(lines[:deciding]), evidence)


def counted_doubles(claim: Claim, evidence: Evidence) -> Ruling:
    if (this_game := tonight.doubles(claim, evidence)).verdict == "contradicted":
        return this_game
    if not (stretches := _stretches(claim, evidence)):
        return UNCHECKABLE
    count = total(has_doubles(row, doubles_needed(claim)) for _, row in stretches[0])
    if count is None:
        return UNCHECKABLE
    return _citing(ruling(fits(claim, count), count), _doubles(stretches[0]), evidence)


def season_high(claim: Claim, evidence: Evidence) -> Ruling:
    """Cites tonight's figure and the best of the others."""
    player = claim.subjects[0].entity
    own, season = evidence.value(player, claim.column), evidence.schedule.season(evidence.fixture(player))
    lines = _lines(player, season[1:], evidence)
    values = [row.number(claim.column) for _, row in lines]
    best = max(filter(None, values), default=0)
    if own is None or (own >= best and (len(season) != season[0].number or None in values)):
        return UNCHECKABLE
    past = tuple(line.cited(claim.column) for line, value in zip(lines, values, strict=True) if value == best)
    return ruling(own >= best, f"has had {best}", evidence.cells([player], claim.column))._replace(past=past)


def series(claim: Claim, evidence: Evidence) -> Ruling:
    """A team's wins or losses in a play-off series: its record, or else its last games against this team."""
    team, column = claim.subjects[0].entity, claim.type.replace("SERIES_", "TEAM-")
    if may_be_series(evidence.game):
        count = evidence.value(team, column) or 0
        return ruling(fits(claim, count), count, evidence.cells([team], column))
    run, _ = _decided(claim, evidence)
    games = list(takewhile(lambda fixture: fixture.opponent.entity == run[0].opponent.entity, run))
    earlier = evidence.schedule.before(games[-1]) if len(games) > 2 else []
    if not earlier or earlier[0].opponent.entity == run[0].opponent.entity:
        return UNCHECKABLE
    count = sum(_as_claimed(claim, games))
    is_in_doubt = (games[-2].game.date - games[-1].game.date).days > 3  # the first may have ended the season
    if is_in_doubt and not fits(claim, count):
        return UNCHECKABLE
    return _citing(ruling(fits(claim, count), count), list(map(_score, games)), evidence)


def newcomer(claim: Claim, evidence: Evidence) -> Ruling:
    """A player who has just joined was in none of the team's last games, but in another team's."""
    player = claim.subjects[0].entity
    run = _run(player, evidence)
    if own := _lines(player, run[1:], evidence):
        return _citing(ruling(False, "has played for them before"), [own[0].cited("PTS")], evidence)
    elsewhere = _lines(player, list(evidence.schedule.since(run[-1].game.date, run[0])), evidence)
    last = max(elsewhere, key=lambda line: line.fixture.game.when, default=None)
    return _citing(ruling(True, None), [last.cited("PTS")], evidence) if last else UNCHECKABLE


JUDGES: dict[str, Judge] = {
    "NEWCOMER": newcomer,
    **dict.fromkeys(("SERIES_WINS", "SERIES_LOSSES"), series),
    "SEASON_HIGH": season_high,
    **dict.fromkeys(("HOME_WINS", "HOME_GAMES", "ROAD_WINS", "ROAD_GAMES"), at_venue),
    **dict.fromkeys(("RECENT_WINS", "RECENT_LOSSES"), recent_results),
    **dict.fromkeys(("STRAIGHT_WINS", "STRAIGHT_LOSSES"), straight_results),
    **dict.fromkeys(("DOUBLE_DOUBLE_STREAK", "TRIPLE_DOUBLE_STREAK"), straight_doubles),
    **dict.fromkeys(("DOUBLE_DOUBLE_COUNT", "TRIPLE_DOUBLE_COUNT"), counted_doubles),
}
