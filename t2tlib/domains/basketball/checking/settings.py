"""Judges for where, when and against whom a game is played: tonight's, or a team's next."""

from __future__ import annotations

from t2tlib.data.findings import UNCHECKABLE, Cell, Ruling, ruling
from t2tlib.domains.basketball.checking.evidence import Evidence
from t2tlib.domains.basketball.checking.schedule import Fixture
from t2tlib.domains.basketball.checking.tonight import Judge
from t2tlib.domains.basketball.extraction import nba
from t2tlib.domains.basketball.extraction.claims import Claim
from t2tlib.domains.basketball.extraction.cues import day_of
from t2tlib.domains.basketball.extraction.roster import Entity
from t2tlib.domains.basketball.schema import HOME, TEAMS, WEEKDAYS


def _fixture(claim: Claim, evidence: Evidence) -> Fixture | None:
    tonight = evidence.fixture(claim.subjects[0].entity if claim.subjects else evidence.roster.teams[0])
    return evidence.schedule.following(tonight) if claim.when.scope == "next" else tonight


def _cells(claim: Claim, evidence: Evidence, team: Entity, column: str) -> tuple[Cell, ...]:
    return () if claim.when.scope == "next" else evidence.cells([team], column)


def weekday(claim: Claim, evidence: Evidence) -> Ruling:
    if (fixture := _fixture(claim, evidence)) is None or not fixture.game.has_day:
        return UNCHECKABLE
    actual = WEEKDAYS[fixture.game.date.weekday()]
    return ruling(claim.value == actual, actual)


def date(claim: Claim, evidence: Evidence) -> Ruling:
    actual = day_of(evidence.game.date)
    return ruling(claim.value == actual, actual) if evidence.game.has_day else UNCHECKABLE


def home(claim: Claim, evidence: Evidence) -> Ruling:
    if (fixture := _fixture(claim, evidence)) is None or not fixture.game.hosted:
        return UNCHECKABLE
    at_home = fixture.team.feature == HOME
    cells = _cells(claim, evidence, claim.subjects[0].entity, "TEAM-NAME")
    return ruling(claim.value == at_home, "at home" if at_home else "on the road", cells)


def opponent(claim: Claim, evidence: Evidence) -> Ruling:
    team, named = claim.subjects[0].entity, claim.others[0]
    if (fixture := _fixture(claim, evidence)) is None:
        return ruling(False, "another team") if named.entity == team else UNCHECKABLE
    actual = fixture.opponent.entity
    holds = actual in (named.entity.name, *named.namesakes)
    return ruling(holds, actual, _cells(claim, evidence, evidence.rival(team), "TEAM-NAME"))


def city(claim: Claim, evidence: Evidence) -> Ruling:
    if (fixture := _fixture(claim, evidence)) is None or not fixture.game.hosted:
        return UNCHECKABLE
    host, named = fixture.game.table(TEAMS).rows[0], claim.others[0]
    holds = host.entity in (named.entity.name, *named.namesakes)
    cells = _cells(claim, evidence, evidence.roster.teams[0], "TEAM-CITY")
    return ruling(holds, host["TEAM-CITY"] or host.entity, cells)


def arena(claim: Claim, evidence: Evidence) -> Ruling:
    """An arena that we do not know may be a neutral court, so only another team's is wrong."""
    host, written = evidence.roster.teams[0], str(claim.value)
    is_known = evidence.game.hosted and not evidence.game.simulated and evidence.game.rows[-2]["TEAM-CITY"]
    actual = nba.arena(host.name, evidence.game.date) if is_known else None
    if actual is None or not (nba.same_arena(written, actual) or nba.is_known_arena(written)):
        return UNCHECKABLE
    return ruling(nba.same_arena(written, actual), actual, evidence.cells([host], "TEAM-NAME"))


JUDGES: dict[str, Judge] = {
    "WEEKDAY": weekday,
    "DATE": date,
    "HOME": home,
    "OPPONENT": opponent,
    "CITY": city,
    "ARENA": arena,
}
