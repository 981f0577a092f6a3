"""Says in words what a claim is about."""

from t2tlib.domains.basketball.extraction.claims import Claim, Mention, Threshold, When
from t2tlib.domains.basketball.extraction.cues import OVERTIME
from t2tlib.domains.basketball.extraction.thresholds import DOUBLES

_SHOTS = {"FG": "field goal", "FG2": "two-pointer", "FG3": "three-pointer", "FT": "free throw"}
_MEASURES = {
    "M": "{}s made",
    "A": "{}s attempted",
    "_MISSED": "{}s missed",
    "_PCT": "{} percentage",
    "_PTS": "points from {}s",
}
_TOPICS = {
    **{"MIN": "minutes", "PTS": "points", "REB": "rebounds", "AST": "assists", "STL": "steals"},
    **{"BLK": "blocks", "TO": "turnovers", "TOV": "turnovers", "PF": "fouls"},
    **{"OREB": "offensive rebounds", "DREB": "defensive rebounds", "WINS": "wins", "LOSSES": "losses"},
    **{code + end: form.format(shot) for code, shot in _SHOTS.items() for end, form in _MEASURES.items()},
    **{f"PTS_QTR{quarter}": f"points in quarter {quarter}" for quarter in (1, 2, 3, 4)},
    **{
        f"{feat.upper()}_DOUBLE{suffix}": f"{feat}-double{ending}"
        for feat in ("double", "triple")
        for suffix, ending in (("", ""), ("_STREAK", "s in a row"), ("_COUNT", "s"))
    },
    "WON": "result on {column}",
    "MARGIN": "margin of {column}",
    "TRAILED": "comeback",
    "SEASON_HIGH": "season high in {column}",
    "LEVEL": "result on {column}",
    "COMPARISON": "{column}",
    "SHARE": "share of {column}",
    "SHORT": "short of {mark}",
    "REACHED": "{mark}",
    "SCORERS": "players with {mark}",
    "ONLY": "nobody else with {mark}",
    "NOBODY": "nobody with {mark}",
    "QUARTER_RANK": "best or worst quarter",
    "WINS_BEFORE": "wins before this game",
    "LOSSES_BEFORE": "losses before this game",
    "QUARTERS_REACHED": "quarters with {mark}",
    "RECORD_PCT": "share of games won",
    "PLAYERS": "players used",
    "BREAKS_AHEAD": "breaks at which it led",
    "BREAKS_BEHIND": "breaks at which it trailed",
    "NONSENSE": "not a possible fact",
    "SOLE_RANK": "most {column} of the {pool}, alone",
    "LOWEST": "fewest {column} of the {pool}",
    "RANK": "most {column} of the {pool}",
    "PLACE": "place in the team by {column}",
    "BEHIND": "behind the player before",
    "STARTED": "starter or reserve",
    "PLAYS_FOR": "team",
    "HOME": "home or away",
    "NEWCOMER": "first game for the team",
    "RECENT_WINS": "wins",
    "RECENT_LOSSES": "losses",
    "STRAIGHT_WINS": "wins in a row",
    "STRAIGHT_LOSSES": "losses in a row",
}


def about(claim: Claim) -> str:
    """ "John Wall: assists, last 3 games"."""
    form = topic(claim.type.removeprefix("TEAM-"))
    words = form.format(column=topic(claim.column), pool=claim.pool, mark=_mark(claim.threshold))
    words = words.removesuffix(" on points")
    if claim.pool in ("bench", "starters") and "{pool}" not in form:
        words = f"{words} ({claim.pool})"
    if claim.against and not (claim.type in ("WON", "LEVEL", "MARGIN") and claim.others[0].entity.is_team):
        column = "" if claim.against.column == claim.column else topic(claim.against.column)
        part = _time(When(quarters=claim.against.quarters)) if claim.others == claim.subjects else ""
        words = f"{words} against {column or part or _names(claim.others)}"
    return ", ".join(filter(None, (f"{_names(claim.subjects) or 'the game'}: {words}", _time(claim.when))))


def topic(code: str) -> str:
    return _TOPICS.get(code, code.lower().replace("_", " "))


def _names(mentions: tuple[Mention, ...]) -> str:
    return " and ".join(mention.entity.name for mention in mentions)


def _mark(threshold: Threshold | None) -> str:
    if threshold is None:
        return ""
    column, floor, reached = threshold
    if column == DOUBLES:
        return f"{'a' if reached else 'no'} {'triple' if floor == 3 else 'double'}-double"
    return f"{floor:g} or more {topic(column)}" if reached else f"under {floor:g} {topic(column)}"


def _time(when: When) -> str:
    if when.earlier_game:
        return when.earlier_game
    if when.quarters == (OVERTIME,):
        return "overtime"
    if when.quarters:
        first, last = when.quarters[0], when.quarters[-1]
        return f"quarter {first}" if first == last else f"quarters {first} to {last}"
    stretch = {
        "recent": f"last {when.games} games" if when.games else "",
        "season": "this season",
        "next": "next game",
        "moment": "within the game",
        "other": "at another time",
    }.get(when.scope, "")
    if when.games == 1 and when.until_tonight:
        return "previous game"
    return f"average, {stretch}" if when.measure == "average" else stretch
