"""Judges for claims that tonight's box score settles."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from t2tlib.data.findings import UNCHECKABLE, Cell, Ruling, ruling
from t2tlib.data.text import counted
from t2tlib.domains.basketball.checking.evidence import Evidence, double_figures, has_doubles, played
from t2tlib.domains.basketball.checking.wording import topic
from t2tlib.domains.basketball.extraction import nba
from t2tlib.domains.basketball.extraction.claims import Claim, Pool, Quarters, Threshold, Yardstick
from t2tlib.domains.basketball.extraction.patterns import ORDINALS
from t2tlib.domains.basketball.extraction.roster import Entity
from t2tlib.domains.basketball.extraction.thresholds import DOUBLES
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS

Judge = Callable[[Claim, Evidence], Ruling]
SAFE_LEAD = 5
CLOSE_BEHIND = 10
"""The most points by which one player can trail another and be "right behind him"."""
_FOUL_LIMIT, _NBA_FOUL_LIMIT = 5, 6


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


def decide(claim: Claim, holds: bool, expected: object, cells: tuple[Cell, ...]) -> Ruling:
    """The ruling on a claim that the text may deny."""
    return ruling(holds != claim.denied, expected, cells)


def shown(value: float) -> str:
    return f"{round(value, 1):g}"


def figure(claim: Claim, evidence: Evidence) -> Ruling:
    subjects, quarters = entities(claim), claim.when.quarters
    column = claim.type.removeprefix("TEAM-").replace("TOV", "TO")
    is_cell = len(subjects) == 1 and claim.pool == "team" and claim.type in evidence.row(subjects[0]).columns
    is_a_rate = column.endswith("_PCT")
    if not subjects[0].is_team and not all(played(evidence.row(player)) for player in subjects):
        return ruling(
            claim.value == 0, "did not play", evidence.cells(subjects, claim.type if is_cell else "MIN")
        )
    if (
        not subjects[0].is_team and quarters
    ):  # the table has no player's quarters, but no part exceeds the whole
        whole, cells = evidence.amount(subjects, column)
        exceeds = whole is not None and claim.bound != "at most" and float(claim.value) > whole
        return ruling(False, f"at most {whole}", cells) if exceeds and not is_a_rate else UNCHECKABLE
    actual: float | None = evidence.value(subjects[0], claim.type) if is_cell else None
    cells = evidence.cells(subjects, claim.type)
    if quarters or not is_cell or (actual is None and is_a_rate):
        actual, cells = evidence.amount(subjects, column, claim.pool, quarters)
    if actual is None:
        return UNCHECKABLE
    if claim.may_be_each and len(subjects) > 1:
        values = [evidence.amount([subject], column, claim.pool, quarters)[0] or 0 for subject in subjects]
        holds = fits(claim, actual) or all(fits(claim, value) for value in values)
        return ruling(holds, " and ".join(map(shown, values)), cells)
    return ruling(fits(claim, actual), shown(actual), cells)


def both_sides(claim: Claim, evidence: Evidence) -> tuple[float, float, tuple[Cell, ...]] | None:
    """The subject's figure, the one that it is set against, and the cells of both."""
    own, own_cells = evidence.amount(entities(claim), claim.column, claim.pool, claim.when.quarters)
    others = [mention.entity for mention in claim.others]
    same = Yardstick(claim.column, claim.pool, claim.when.quarters)
    column, pool, quarters, but_the_subjects = claim.against or same
    is_the_rival = claim.against is None or (
        others[0].is_team and (others[0].row is None or (others, claim.against) == (entities(claim), same))
    )
    if is_the_rival:  # a wrong name for it is a claim of its own
        others = [evidence.rival(claim.subjects[0].entity)]
    if any(other.row is None for other in others):
        return None
    if but_the_subjects:
        if not evidence.knows(others[0], pool, "PTS"):
            return None
        others = [player for player in evidence.pool(others[0], pool) if player not in entities(claim)]
    other, other_cells = evidence.amount(others, column, pool, quarters)
    return None if own is None or other is None else (own, other, own_cells + other_cells)


def won(claim: Claim, evidence: Evidence) -> Ruling:
    if (sides := both_sides(claim, evidence)) is None:
        return UNCHECKABLE
    own, other, cells = sides
    outcome = "won" if own > other else "lost" if own < other else "tied"
    holds = outcome == ("tied" if claim.type == "LEVEL" else "won" if claim.value else "lost")
    return decide(claim, holds, f"{outcome} {shown(own)}-{shown(other)}", cells)


def margin(claim: Claim, evidence: Evidence) -> Ruling:
    if (sides := both_sides(claim, evidence)) is None:
        return UNCHECKABLE
    own, other, cells = sides
    slack = 1 if claim.column.endswith("_PCT") else 0.5  # the writer may have rounded both
    return ruling(fits(claim, abs(own - other), slack), shown(abs(own - other)), cells)


def _leads(team: Entity, evidence: Evidence) -> tuple[list[int], tuple[Cell, ...]]:
    """The team's lead after each quarter, negative where it trailed. Empty if the quarters are not known."""
    gains, cells = evidence.gains(team)
    return list(accumulate(gains)), cells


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
    if evidence.game.overtime:
        return ruling(bool(claim.value), "overtime")
    team = evidence.roster.teams[0]
    regulation, cells = evidence.team_total(team, "TEAM-PTS", (1, 2, 3, 4))
    if regulation is None or evidence.value(team, "TEAM-PTS") is None:
        return UNCHECKABLE
    went_on = regulation != evidence.value(team, "TEAM-PTS")
    return ruling(went_on == claim.value, "overtime" if went_on else "no overtime", cells)


def _threshold(claim: Claim) -> Threshold:
    assert claim.threshold, "only claims about a threshold come here"
    return claim.threshold


def meets(
    threshold: Threshold, owner: Entity, evidence: Evidence, pool: Pool = "team", quarters: Quarters = ()
) -> bool | None:
    """None if the table does not say."""
    if threshold.column == DOUBLES:
        reached = None if owner.is_team else has_doubles(evidence.row(owner), int(threshold.floor))
    else:
        value, _ = evidence.amount([owner], threshold.column, pool, quarters)
        reached = None if value is None else value >= threshold.floor
    return None if reached is None else reached == threshold.reached


def _marked(claim: Claim, players: list[Entity], evidence: Evidence) -> tuple[Cell, ...]:
    columns = ("PTS", "REB", "AST") if claim.column == DOUBLES else (claim.column,)
    return tuple(cell for one in players for column in columns for cell in evidence.amount([one], column)[1])


def _meeting(claim: Claim, evidence: Evidence) -> tuple[list[Entity], bool]:
    """Those of the pool who meet the threshold, other than the claim's `others`, and whether that is all."""
    subject, spared = claim.subjects[0].entity, {mention.entity for mention in claim.others}
    pool = evidence.pool(subject, claim.pool) if evidence.can_pool(claim.pool) else []
    met = {player: meets(_threshold(claim), player, evidence) for player in pool}
    is_all = evidence.knows(subject, claim.pool, "PTS") and None not in met.values()
    return [player for player in pool if met[player] and player not in spared], is_all


def scorers(claim: Claim, evidence: Evidence) -> Ruling:
    players, is_all = _meeting(claim, evidence)
    cells = _marked(claim, players, evidence)
    if not is_all:
        too_many = claim.bound == "exactly" and len(players) > float(claim.value)
        return ruling(False, f"at least {len(players)}", cells) if too_many else UNCHECKABLE
    return ruling(fits(claim, len(players)), len(players), cells)


def only(claim: Claim, evidence: Evidence) -> Ruling:
    """ "The only other starter in double figures", or "no reserve": nobody is left out but those named."""
    players, is_all = _meeting(claim, evidence)
    left_out = [player for player in players if player not in entities(claim)]
    if not left_out and not is_all:
        return UNCHECKABLE
    names = ", ".join(player.name for player in left_out)
    cited = left_out or players or evidence.pool(claim.subjects[0].entity, claim.pool)
    cells = _marked(claim, cited, evidence)
    return ruling(not left_out, f"also {names}" if claim.type == "ONLY" else f"not so of {names}", cells)


def reached(claim: Claim, evidence: Evidence) -> Ruling:
    subject, threshold, quarters = claim.subjects[0].entity, _threshold(claim), claim.when.quarters
    if (holds := meets(threshold, subject, evidence, claim.pool, quarters)) is None:
        return UNCHECKABLE
    if threshold.column == DOUBLES:
        count = counted(len(double_figures(evidence.row(subject))), "statistic")
        return ruling(holds, f"double figures in {count}", _marked(claim, [subject], evidence))
    value, cells = evidence.amount([subject], threshold.column, claim.pool, quarters)
    return ruling(holds, f"{shown(value or 0)} {topic(threshold.column)}", cells)


def _ranked(claim: Claim, evidence: Evidence) -> list[tuple[float, Entity]]:
    pool = evidence.pool(claim.subjects[0].entity, claim.pool) if evidence.can_pool(claim.pool) else []
    values = [(evidence.amount([player], claim.column)[0], player) for player in pool]
    return sorted(((value, one) for value, one in values if value is not None), key=lambda pair: -pair[0])


def rank(claim: Claim, evidence: Evidence) -> Ruling:
    """A tie counts as leading, unless the lead is sole, and a pair leads if either of them does."""
    if not (ranked := _ranked(claim, evidence)) or claim.column not in PLAYER_STATISTICS:
        return UNCHECKABLE
    best = ranked[-1 if claim.type == "LOWEST" else 0][0]
    leaders = [player for value, player in ranked if value == best]
    others = [player for player in leaders if player not in entities(claim)]
    holds = not others if claim.type == "SOLE_RANK" else len(others) < len(leaders)
    is_refuted = not holds and None not in (evidence.value(one, claim.column) for one in entities(claim))
    if not is_refuted and not evidence.knows(claim.subjects[0].entity, claim.pool, claim.column):
        return UNCHECKABLE  # those who are missing may lead
    if claim.denied and holds and others:
        return UNCHECKABLE  # "was not the top scorer", in a tie
    cells = evidence.cells(entities(claim) if holds else [*entities(claim), others[0]], claim.column)
    return decide(claim, holds, f"{(others or leaders)[0].name} had {shown(best)}", cells)


def place(claim: Claim, evidence: Evidence) -> Ruling:
    player = claim.subjects[0].entity
    own = evidence.amount([player], claim.column)[0]
    is_known = claim.column in PLAYER_STATISTICS and evidence.knows(player, claim.pool, claim.column)
    if own is None or not is_known:
        return UNCHECKABLE
    values = [value for value, _ in _ranked(claim, evidence)]
    ahead, level = sum(value > own for value in values), values.count(own)
    actual = ORDINALS[ahead] if ahead < len(ORDINALS) else f"{ahead + 1}th"
    return ruling(ahead < float(claim.value) <= ahead + level, actual, evidence.cells([player], claim.column))


def behind(claim: Claim, evidence: Evidence) -> Ruling:
    player, ahead = claim.subjects[0].entity, claim.others[0].entity
    if ahead.side != player.side or ahead == player:
        return UNCHECKABLE
    own, other = (evidence.amount([one], "PTS")[0] for one in (player, ahead))
    if own is None or other is None:
        return UNCHECKABLE
    expected = f"{own} points to {ahead.name}'s {other}"
    return ruling(0 <= other - own <= CLOSE_BEHIND, expected, evidence.cells([player, ahead], "PTS"))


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
    return decide(claim, holds, f"{'a' if holds else 'no'} {claim.type[:6].lower()}-double", cells)


def doubles_needed(claim: Claim) -> int:
    return 3 if claim.type.startswith("TRIPLE") else 2


def plays_for(claim: Claim, evidence: Evidence) -> Ruling:
    player, team = claim.subjects[0].entity, claim.others[0]
    actual = next(own for own in evidence.roster.teams if own.side == player.side)
    expected = actual.name if claim.span == team.span and team.named else f"plays for the {actual.name}"
    cells = evidence.cells([player], "SURNAME") + evidence.cells([actual], "TEAM-NAME")
    return ruling(actual.name in (team.entity.name, *team.namesakes), expected, cells)


def name(claim: Claim, evidence: Evidence) -> Ruling:
    player = claim.subjects[0].entity
    expected = player.name if claim.value else "another player"
    return ruling(False, expected, evidence.cells([player], "FIRST_NAME", "SURNAME"))


def comparison(claim: Claim, evidence: Evidence) -> Ruling:
    if (sides := both_sides(claim, evidence)) is None:
        return UNCHECKABLE
    own, other, cells = sides
    if claim.value == "level":
        holds = round(own) == round(other)
    else:
        holds = own > other if claim.value == "more" else own < other
    ruled = decide(claim, holds, f"{shown(own)} to {shown(other)}", cells)
    each = (
        comparison(replace(claim, subjects=(one,), may_be_each=False), evidence) for one in claim.subjects
    )
    holds_of_each = claim.may_be_each and all(one.verdict == "supported" for one in each)
    return ruling(True, None, cells) if holds_of_each else ruled


def share(claim: Claim, evidence: Evidence) -> Ruling:
    """One figure as a percentage of another. "Half" and "twice" are round numbers, and allowed more slack."""
    if (sides := both_sides(claim, evidence)) is None or not sides[1]:
        return UNCHECKABLE
    own, other, cells = sides
    claimed = float(claim.value)
    slack = 0.08 * claimed if claimed % 50 == 0 or not claimed.is_integer() else 1
    percent, leeway = 100 * own / other, 0.2 * claimed if slack > 1 else 2.5
    holds = abs(percent - claimed) <= leeway if claim.bound == "about" else fits(claim, percent, slack)
    return ruling(holds, f"{shown(own)} to {shown(other)}", cells)


def short(claim: Claim, evidence: Evidence) -> Ruling:
    """ "One assist shy of ten"."""
    value, cells = evidence.amount(entities(claim), claim.column, claim.pool)
    if value is None:
        return UNCHECKABLE
    lack = _threshold(claim).floor - value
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
    if not gains:
        return UNCHECKABLE
    count = sum(bool(meets(_threshold(claim), team, evidence, quarters=(one,))) for one in (1, 2, 3, 4))
    return ruling(fits(claim, count), count, cells[: len(gains)])


JUDGES: dict[str, Judge] = {
    "WON": won,
    "LEVEL": won,
    "MARGIN": margin,
    "TRAILED": trailed,
    "NEVER_TRAILED": never_trailed,
    "LARGEST_LEAD": largest_lead,
    "OVERTIME": overtime,
    "SCORERS": scorers,
    "ONLY": only,
    "NOBODY": only,
    "REACHED": reached,
    **dict.fromkeys(("RANK", "SOLE_RANK", "LOWEST"), rank),
    "PLACE": place,
    "BEHIND": behind,
    "STARTED": started,
    "DOUBLE_DOUBLE": doubles,
    "TRIPLE_DOUBLE": doubles,
    "PLAYS_FOR": plays_for,
    "NAME": name,
    "COMPARISON": comparison,
    "SHARE": share,
    "SHORT": short,
    "FOULED_OUT": fouled_out,
    "QUARTER_RANK": quarter_rank,
    "QUARTERS_REACHED": quarters_reached,
    "NONSENSE": lambda claim, _: ruling(False, claim.value),
}
