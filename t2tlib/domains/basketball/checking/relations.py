"""Judges for claims that set a figure against another, or against a mark."""

from __future__ import annotations

from dataclasses import replace

from t2tlib.data.findings import UNCHECKABLE, Ruling, ruling
from t2tlib.data.text import counted
from t2tlib.domains.basketball.checking.evidence import Evidence
from t2tlib.domains.basketball.checking.tonight import Judge, both_sides, decide, entities, fits, meets, shown
from t2tlib.domains.basketball.extraction import nba
from t2tlib.domains.basketball.extraction.claims import Claim

_FOUL_LIMIT, _NBA_FOUL_LIMIT = 5, 6


def comparison(claim: Claim, evidence: Evidence) -> Ruling:
    if (sides := both_sides(claim, evidence)) is None:
        return UNCHECKABLE
    own, other, cells = sides
    if claim.value == "level":
        holds = round(own) == round(other)
    else:
        holds = own > other if claim.value == "more" else own < other
    ruled = decide(claim, holds, f"{shown(own)} to {shown(other)}", cells)
    if ruled.verdict == "contradicted" and claim.may_be_each:
        each = [
            comparison(replace(claim, subjects=(one,), may_be_each=False), evidence) for one in claim.subjects
        ]
        if all(one.verdict == "supported" for one in each):
            return ruling(True, None, cells)
    return ruled


def share(claim: Claim, evidence: Evidence) -> Ruling:
    """One figure as a percentage of another. "Half" and "twice" are round numbers, and allowed more slack."""
    if (sides := both_sides(claim, evidence)) is None or not sides[1]:
        return UNCHECKABLE
    own, other, cells = sides
    claimed = float(claim.value)
    slack = 0.08 * claimed if claimed % 50 == 0 or not claimed.is_integer() else 1
    holds = (
        abs(100 * own / other - claimed) <= (0.2 * claimed if slack > 1 else 2.5)
        if claim.bound == "about"
        else fits(claim, 100 * own / other, slack)
    )
    return ruling(holds, f"{shown(own)} to {shown(other)}", cells)


def short(claim: Claim, evidence: Evidence) -> Ruling:
    """ "One assist shy of ten"."""
    value, cells = evidence.amount(entities(claim), claim.column, claim.pool)
    if value is None or claim.threshold is None:
        return UNCHECKABLE
    lack = claim.threshold.floor - value
    return ruling(fits(claim, lack), f"{shown(lack)} short" if lack > 0 else f"had {shown(value)}", cells)


def fouled_out(claim: Claim, evidence: Evidence) -> Ruling:
    """Outside the NBA the limit is five or six, so five fouls settle nothing."""
    fouls, cells = evidence.amount(entities(claim), "PF")
    is_nba = all(team.entity in nba.CITIES and team["TEAM-CITY"] for team in evidence.game.rows[-2:])
    if fouls is None or (fouls == _FOUL_LIMIT and not is_nba):
        return UNCHECKABLE
    return decide(claim, fouls >= _NBA_FOUL_LIMIT, counted(shown(fouls), "foul"), cells)


def quarter_rank(claim: Claim, evidence: Evidence) -> Ruling:
    """Whether no quarter of the team's had more points or, if the value is false, fewer."""
    quarters = [evidence.amount(entities(claim), "PTS", quarters=(quarter,)) for quarter in (1, 2, 3, 4)]
    points = [value for value, _ in quarters if value is not None]
    if len(points) < len(quarters) or claim.when.quarters[0] > len(points):
        return UNCHECKABLE
    extreme = max(points) if claim.value else min(points)
    cells = tuple(cell for _, own in quarters for cell in own)
    return ruling(points[claim.when.quarters[0] - 1] == extreme, f"had {shown(extreme)} in another", cells)


def quarters_reached(claim: Claim, evidence: Evidence) -> Ruling:
    """In how many quarters the team's points met the threshold."""
    team = claim.subjects[0].entity
    gains, cells = evidence.gains(team)
    if not gains or claim.threshold is None:
        return UNCHECKABLE
    count = sum(bool(meets(claim.threshold, team, evidence, quarters=(one,))) for one in (1, 2, 3, 4))
    return ruling(fits(claim, count), count, cells[: len(gains)])


def nonsense(claim: Claim, _: Evidence) -> Ruling:
    return ruling(False, claim.value)


JUDGES: dict[str, Judge] = {
    "COMPARISON": comparison,
    "SHARE": share,
    "SHORT": short,
    "FOULED_OUT": fouled_out,
    "QUARTER_RANK": quarter_rank,
    "QUARTERS_REACHED": quarters_reached,
    "NONSENSE": nonsense,
}
