"""Judges for claims that tonight's box score settles."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate

from t2tlib.data.findings import UNCHECKABLE, Cell, Ruling, ruling
from t2tlib.domains.basketball.checking.evidence import Evidence, double_figures, has_doubles, played, total
from t2tlib.domains.basketball.extraction.claims import Claim
from t2tlib.domains.basketball.extraction.patterns import ORDINALS
from t2tlib.domains.basketball.extraction.roster import Entity

Judge = Callable[[Claim, Evidence], Ruling]
DID_NOT_PLAY = "did not play"
SAFE_LEAD = 5
CLOSE_BEHIND = 10
"""The most points by which one player can trail another and be "right behind him"."""


def entities(claim: Claim) -> list[Entity]:
    return [mention.entity for mention in claim.subjects]


def fits(claim: Claim, actual: float, slack: float = 0.5) -> bool:
    """Whether the claimed number holds. The default slack lets 46.7 percent stand for the table's 47."""
    claimed = float(claim.value)
    if claim.bound == "at least":
        return actual >= claimed
    if claim.bound == "at most":
        return actual <= claimed
    return abs(actual - claimed) <= (max(2, 0.1 * claimed) if claim.bound == "about" else slack)


def figure(claim: Claim, evidence: Evidence) -> Ruling:
    subjects = entities(claim)
    if subjects[0].is_team:
        actual, cells = evidence.team_total(subjects[0], claim.type, claim.when.quarters, claim.pool)
        return UNCHECKABLE if actual is None else ruling(fits(claim, actual), actual, cells)
    cells = evidence.cells(subjects, claim.type)
    if not all(played(evidence.row(player)) for player in subjects):
        return ruling(claim.value == 0, DID_NOT_PLAY, cells)
    values = [evidence.value(player, claim.type) for player in subjects]
    is_rate = claim.type.endswith("_PCT")
    if (actual := total(values)) is None or (is_rate and (claim.when.quarters or len(subjects) > 1)):
        return UNCHECKABLE
    if claim.when.quarters:  # the table has no player's quarters, but a part cannot exceed the whole
        exceeds = claim.bound != "at most" and float(claim.value) > actual
        return ruling(False, f"at most {actual}", cells) if exceeds else UNCHECKABLE
    if claim.may_be_each:
        holds = fits(claim, actual) or all(fits(claim, value or 0) for value in values)
        return ruling(holds, " and ".join(map(str, values)), cells)
    return ruling(fits(claim, actual), actual, cells)


def _both_sides(
    claim: Claim, evidence: Evidence, quarters: tuple[int, ...]
) -> tuple[int, int, tuple[Cell, ...]] | None:
    """The subject's figure, its opponent's, and the cells of both."""
    team, column = claim.subjects[0].entity, f"TEAM-{'TOV' if claim.column == 'TO' else claim.column}"
    own, own_cells = evidence.team_total(team, column, quarters)
    other, other_cells = evidence.team_total(evidence.rival(team), column, quarters)
    return None if own is None or other is None else (own, other, own_cells + other_cells)


def won(claim: Claim, evidence: Evidence) -> Ruling:
    if (sides := _both_sides(claim, evidence, claim.when.quarters)) is None:
        return UNCHECKABLE
    own, other, cells = sides
    outcome = "won" if own > other else "lost" if own < other else "tied"
    return ruling(outcome == ("won" if claim.value else "lost"), f"{outcome} {own}-{other}", cells)


def margin(claim: Claim, evidence: Evidence) -> Ruling:
    if (sides := _both_sides(claim, evidence, claim.when.quarters)) is None:
        return UNCHECKABLE
    own, other, cells = sides
    return ruling(fits(claim, abs(own - other)), abs(own - other), cells)


def _leads(team: Entity, evidence: Evidence) -> tuple[list[int], tuple[Cell, ...]]:
    """The team's lead after each quarter, negative where it trailed. Empty if the quarters are not known."""
    sides, columns = (team, evidence.rival(team)), [f"TEAM-PTS_QTR{quarter}" for quarter in (1, 2, 3, 4)]
    points = [(evidence.value(sides[0], column), evidence.value(sides[1], column)) for column in columns]
    gains = [own - other for own, other in points if own is not None and other is not None]
    return list(accumulate(gains)) if len(gains) == len(columns) else [], evidence.cells(sides, *columns)


def trailed(claim: Claim, evidence: Evidence) -> Ruling:
    """A comeback needs a deficit. One within a quarter does not show, so only a safe lead contradicts it."""
    leads, cells = _leads(claim.subjects[0].entity, evidence)
    if not leads or 0 <= min(leads[:3]) < SAFE_LEAD:
        return UNCHECKABLE
    return ruling(min(leads[:3]) < 0, "led after every quarter", cells)


def never_trailed(claim: Claim, evidence: Evidence) -> Ruling:
    """The quarters can refute this, but never prove it."""
    leads, cells = _leads(claim.subjects[0].entity, evidence)
    first = max(1, claim.when.quarters[0] - 1) if claim.when.quarters else 1
    behind_after = [quarter for quarter, lead in enumerate(leads, 1) if lead < 0 and quarter >= first]
    return ruling(False, f"trailed after quarter {behind_after[0]}", cells) if behind_after else UNCHECKABLE


def largest_lead(claim: Claim, evidence: Evidence) -> Ruling:
    """Of one team or, without a subject, of either. Again the quarters can only refute it."""
    leads, cells = _leads((*entities(claim), *evidence.roster.teams)[0], evidence)
    largest = max(leads if claim.subjects else map(abs, leads), default=0)
    return ruling(False, f"at least {largest}", cells) if largest > float(claim.value) else UNCHECKABLE


def overtime(claim: Claim, evidence: Evidence) -> Ruling:
    team = evidence.roster.teams[0]
    regulation, cells = evidence.team_total(team, "TEAM-PTS", (1, 2, 3, 4))
    if regulation is None or evidence.value(team, "TEAM-PTS") is None:
        return UNCHECKABLE
    return ruling(regulation != evidence.value(team, "TEAM-PTS"), "no overtime", cells)


def scorers(claim: Claim, evidence: Evidence) -> Ruling:
    players = _in_double_figures(evidence, claim)
    if not evidence.knows(claim.subjects[0].entity, claim.pool, "PTS"):
        too_many = claim.bound == "exactly" and len(players) > float(claim.value)
        cells = evidence.cells(players, "PTS")
        return ruling(False, f"at least {len(players)}", cells) if too_many else UNCHECKABLE
    return ruling(fits(claim, len(players)), len(players), evidence.cells(players, "PTS"))


def _in_double_figures(evidence: Evidence, claim: Claim) -> list[Entity]:
    pool = evidence.pool(claim.subjects[0].entity, claim.pool) if evidence.can_pool(claim.pool) else []
    return [player for player in pool if (evidence.value(player, "PTS") or 0) >= 10]


def only(claim: Claim, evidence: Evidence) -> Ruling:
    """ "The only other starter in double figures": nobody is left out but those already named."""
    named = {mention.entity for mention in claim.subjects + claim.others}
    players = _in_double_figures(evidence, claim)
    left_out = [player for player in players if player not in named]
    if not left_out and not evidence.knows(claim.subjects[0].entity, claim.pool, "PTS"):
        return UNCHECKABLE
    names = ", ".join(player.name for player in left_out)
    return ruling(not left_out, f"also {names}", evidence.cells(left_out or players, "PTS"))


def _points(player: Entity, evidence: Evidence) -> int | None:
    return evidence.value(player, "PTS") if played(evidence.row(player)) else 0


def scored_ten(claim: Claim, evidence: Evidence) -> Ruling:
    if (points := _points(claim.subjects[0].entity, evidence)) is None:
        return UNCHECKABLE
    return ruling(points >= 10, f"{points} points", evidence.cells(entities(claim), "PTS"))


def _ranked(claim: Claim, evidence: Evidence) -> list[tuple[int, Entity]]:
    pool = evidence.pool(claim.subjects[0].entity, claim.pool) if evidence.can_pool(claim.pool) else []
    values = [(evidence.value(player, claim.column), player) for player in pool]
    return sorted(
        ((value, player) for value, player in values if value is not None), key=lambda pair: -pair[0]
    )


def rank(claim: Claim, evidence: Evidence) -> Ruling:
    """A tie counts as leading, and a pair leads if either of them does."""
    if not (ranked := _ranked(claim, evidence)):
        return UNCHECKABLE
    best, leader = ranked[0]
    holds = any(value == best and player in entities(claim) for value, player in ranked)
    is_refuted = not holds and None not in (evidence.value(one, claim.column) for one in entities(claim))
    if not is_refuted and not evidence.knows(claim.subjects[0].entity, claim.pool, claim.column):
        return UNCHECKABLE  # those who are missing may lead
    cells = evidence.cells(entities(claim) if holds else [*entities(claim), leader], claim.column)
    return ruling(holds, f"{leader.name} had {best}", cells)


def place(claim: Claim, evidence: Evidence) -> Ruling:
    player = claim.subjects[0].entity
    own = evidence.value(player, claim.column)
    if own is None or not evidence.knows(player, claim.pool, claim.column):
        return UNCHECKABLE
    values = [value for value, _ in _ranked(claim, evidence)]
    ahead, level = sum(value > own for value in values), values.count(own)
    actual = ORDINALS[ahead] if ahead < len(ORDINALS) else f"{ahead + 1}th"
    return ruling(ahead < float(claim.value) <= ahead + level, actual, evidence.cells([player], claim.column))


def behind(claim: Claim, evidence: Evidence) -> Ruling:
    player, ahead = claim.subjects[0].entity, claim.others[0].entity
    if ahead.side != player.side or ahead == player:
        return UNCHECKABLE
    own, other = _points(player, evidence), _points(ahead, evidence)
    if own is None or other is None:
        return UNCHECKABLE
    return ruling(
        0 <= other - own <= CLOSE_BEHIND,
        f"{own} points to {ahead.name}'s {other}",
        evidence.cells([player, ahead], "PTS"),
    )


def started(claim: Claim, evidence: Evidence) -> Ruling:
    if not evidence.knows_starters:
        return UNCHECKABLE
    actual = evidence.started(claim.subjects[0].entity)
    cells = evidence.cells(entities(claim), "START_POSITION")
    return ruling(actual == claim.value, "started" if actual else "did not start", cells)


def doubles(claim: Claim, evidence: Evidence) -> Ruling:
    row = evidence.row(claim.subjects[0].entity)
    if (holds := has_doubles(row, doubles_needed(claim))) is None:
        return UNCHECKABLE
    cells = evidence.cells(entities(claim), *(double_figures(row) if holds else ("PTS", "REB", "AST")))
    return ruling(holds, f"no {claim.type[:6].lower()}-double", cells)


def doubles_needed(claim: Claim) -> int:
    return 3 if claim.type.startswith("TRIPLE") else 2


def plays_for(claim: Claim, evidence: Evidence) -> Ruling:
    player, team = claim.subjects[0].entity, claim.others[0]
    actual = next(own for own in evidence.roster.teams if own.side == player.side)
    expected = actual.name if claim.span == team.span and team.named else f"plays for the {actual.name}"
    cells = evidence.cells([player], "SURNAME") + evidence.cells([actual], "TEAM-NAME")
    return ruling(team.entity == actual, expected, cells)


def name(claim: Claim, evidence: Evidence) -> Ruling:
    player = claim.subjects[0].entity
    return ruling(
        False,
        player.name if claim.value else "another player",
        evidence.cells([player], "FIRST_NAME", "SURNAME"),
    )


JUDGES: dict[str, Judge] = {
    "WON": won,
    "MARGIN": margin,
    "TRAILED": trailed,
    "NEVER_TRAILED": never_trailed,
    "LARGEST_LEAD": largest_lead,
    "OVERTIME": overtime,
    "SCORERS": scorers,
    "ONLY": only,
    "DOUBLE_FIGURES": scored_ten,
    "RANK": rank,
    "PLACE": place,
    "BEHIND": behind,
    "STARTED": started,
    "DOUBLE_DOUBLE": doubles,
    "TRIPLE_DOUBLE": doubles,
    "PLAYS_FOR": plays_for,
    "NAME": name,
}
