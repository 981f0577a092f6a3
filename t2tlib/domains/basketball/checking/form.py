"""Judges for claims that reach back over earlier games: streaks, recent totals and averages."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from statistics import fmean

from t2tlib.data.findings import UNCHECKABLE, Ruling, ruling
from t2tlib.data.game import Row
from t2tlib.data.names import entity_key
from t2tlib.domains.basketball.checking import tonight
from t2tlib.domains.basketball.checking.evidence import Evidence, has_doubles, played, total
from t2tlib.domains.basketball.checking.schedule import Fixture
from t2tlib.domains.basketball.checking.tonight import Judge, doubles_needed, fits
from t2tlib.domains.basketball.extraction.claims import Claim
from t2tlib.domains.basketball.extraction.roster import Entity
from t2tlib.domains.basketball.schema import HOME

ENOUGH_OF_A_SEASON = 0.9
"""The share of a season's games from which its averages are judged."""


def _rows(entity: Entity, games: Sequence[Fixture]) -> list[Row]:
    """The entity's row in each of the games in which it played."""
    if entity.is_team:
        return [fixture.team for fixture in games]
    key = entity_key(entity.name)
    return [
        row
        for fixture in games
        for row in fixture.game.rows
        if entity_key(row.entity) == key and row.feature == fixture.team.feature and played(row)
    ]


def _run(entity: Entity, evidence: Evidence) -> list[Fixture]:
    return evidence.schedule.run(evidence.fixture(entity))


def _decided(entity: Entity, evidence: Evidence) -> list[Fixture]:
    """The start of the run, as far as its results are known."""
    return list(takewhile(lambda fixture: fixture.has_score, _run(entity, evidence)))


def _stretches(claim: Claim, evidence: Evidence) -> list[list[Row]]:
    """The games that a claim may mean: up to tonight's, and, as some writers count, up to the one before."""
    entity = claim.subjects[0].entity
    if claim.when.scope == "recent":
        rows, games = _rows(entity, _run(entity, evidence)), claim.when.games
        stretches = [rows[:games], rows[1 : games + 1]][claim.when.until_tonight :]
        return [stretch for stretch in stretches if len(stretch) == games > 0]
    season = evidence.schedule.season(evidence.fixture(entity))
    share = ENOUGH_OF_A_SEASON if claim.when.measure == "average" else 1
    if claim.when.scope != "season" or len(season) < share * (season[0].number or float("inf")):
        return []
    rows = _rows(entity, season)
    return [stretch for stretch in (rows, rows[1:]) if stretch]


def figure(claim: Claim, evidence: Evidence) -> Ruling:
    measure = claim.when.measure
    if not measure or len(claim.subjects) > 1 or claim.pool != "team" or claim.type.endswith("_PCT"):
        return UNCHECKABLE
    rulings = [
        _measured(claim, [row.number(claim.type) or 0 for row in rows])
        for rows in _stretches(claim, evidence)
        if all(claim.type in row.columns and row[claim.type] is not None for row in rows)
    ]
    if supported := [ruled for ruled in rulings if ruled.verdict == "supported"]:
        return supported[0]
    # The claim may mean the games before tonight's, and those may reach back further than is known.
    may_mean_more = claim.when.scope == "recent" and not claim.when.until_tonight and len(rulings) < 2
    if not rulings or (may_mean_more and _run(claim.subjects[0].entity, evidence)[-1].number != 1):
        return UNCHECKABLE
    return rulings[0]


def _measured(claim: Claim, values: list[int]) -> Ruling:
    if claim.when.measure == "each":
        # "He has scored 20 points in three straight games" means 20 or more.
        is_floor = claim.bound == "exactly" and len(values) > 1
        bounded = replace(claim, bound="at least") if is_floor else claim
        return ruling(all(fits(bounded, value) for value in values), ", ".join(map(str, values)))
    if claim.when.measure == "total":
        return ruling(fits(claim, sum(values)), sum(values))
    # Writers both round averages and cut them off, so a whole number may be out by just under one.
    average, slack = fmean(values), 0.99 if float(claim.value).is_integer() else 0.25
    return ruling(fits(claim, average, slack), f"{round(average, 1):g}")


def _results(claim: Claim, evidence: Evidence) -> tuple[list[bool], bool]:
    """Whether each game went as claimed, latest first, and whether they reach back to the season's start."""
    run = _decided(claim.subjects[0].entity, evidence)
    results = [fixture.won == claim.type.endswith("WINS") for fixture in run]
    return results[claim.when.until_tonight :], bool(run) and run[-1].number == 1


def _capped(claim: Claim, evidence: Evidence) -> Ruling:
    """Even without the earlier games, a count of wins, losses or games cannot exceed the team's record."""
    team, counted = claim.subjects[0].entity, claim.type.rpartition("_")[2]
    columns = ("TEAM-WINS", "TEAM-LOSSES") if counted == "GAMES" else (f"TEAM-{counted}",)
    most = total(evidence.value(team, column) for column in columns)
    if most is None or float(claim.value) <= most:
        return UNCHECKABLE
    return ruling(False, f"at most {most}", evidence.cells([team], *columns))


def recent_results(claim: Claim, evidence: Evidence) -> Ruling:
    results, whole_season = _results(claim, evidence)
    if len(results) < claim.when.games:
        return (
            ruling(False, f"{sum(results)} of {len(results)}") if whole_season else _capped(claim, evidence)
        )
    count = sum(results[: claim.when.games])
    return ruling(fits(claim, count), count)


def _streak(claim: Claim, outcomes: list[bool], complete: bool) -> Ruling:
    length = len(list(takewhile(bool, outcomes)))
    if length < len(outcomes) or complete:
        return ruling(fits(claim, length), length)
    return ruling(False, f"at least {length}") if length > float(claim.value) else UNCHECKABLE


def straight_results(claim: Claim, evidence: Evidence) -> Ruling:
    results, whole_season = _results(claim, evidence)
    if not claim.when.until_tonight and results[:1] != [True]:
        return UNCHECKABLE  # the verb is wrong, and a claim of its own says so
    ruled = _streak(claim, results, whole_season)
    return _capped(claim, evidence) if ruled == UNCHECKABLE else ruled


def at_venue(claim: Claim, evidence: Evidence) -> Ruling:
    """Wins or games at home or on the road."""
    run, counts_wins = _decided(claim.subjects[0].entity, evidence), claim.type.endswith("WINS")
    if not run or run[-1].number != 1:
        return _capped(claim, evidence)
    count = sum(
        (fixture.team.feature == HOME) == claim.type.startswith("HOME") and (fixture.won or not counts_wins)
        for fixture in run[claim.when.until_tonight :]
    )
    return ruling(fits(claim, count), count)


def straight_doubles(claim: Claim, evidence: Evidence) -> Ruling:
    if (this_game := tonight.doubles(claim, evidence)).verdict == "contradicted":
        return this_game
    player = claim.subjects[0].entity
    run = _run(player, evidence)
    outcomes = [has_doubles(row, doubles_needed(claim)) for row in _rows(player, run)]
    known = [bool(outcome) for outcome in takewhile(lambda outcome: outcome is not None, outcomes)]
    return _streak(claim, known, run[-1].number == 1 and None not in outcomes)


def counted_doubles(claim: Claim, evidence: Evidence) -> Ruling:
    if (this_game := tonight.doubles(claim, evidence)).verdict == "contradicted":
        return this_game
    if not (stretches := _stretches(claim, evidence)):
        return UNCHECKABLE
    count = total(has_doubles(row, doubles_needed(claim)) for row in stretches[0])
    return UNCHECKABLE if count is None else ruling(fits(claim, count), count)


def season_high(claim: Claim, evidence: Evidence) -> Ruling:
    player = claim.subjects[0].entity
    own, season = evidence.value(player, claim.column), evidence.schedule.season(evidence.fixture(player))
    values = [row.number(claim.column) for row in _rows(player, season)]
    best = max(filter(None, values), default=0)
    if own is None or (own == best and (len(season) != season[0].number or None in values)):
        return UNCHECKABLE
    return ruling(own == best, f"has had {best}", evidence.cells([player], claim.column))


JUDGES: dict[str, Judge] = {
    "SEASON_HIGH": season_high,
    **dict.fromkeys(("HOME_WINS", "HOME_GAMES", "ROAD_WINS", "ROAD_GAMES"), at_venue),
    **dict.fromkeys(("RECENT_WINS", "RECENT_LOSSES"), recent_results),
    **dict.fromkeys(("STRAIGHT_WINS", "STRAIGHT_LOSSES"), straight_results),
    **dict.fromkeys(("DOUBLE_DOUBLE_STREAK", "TRIPLE_DOUBLE_STREAK"), straight_doubles),
    **dict.fromkeys(("DOUBLE_DOUBLE_COUNT", "TRIPLE_DOUBLE_COUNT"), counted_doubles),
}
