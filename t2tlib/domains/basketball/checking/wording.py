"""Says in words what a claim is about."""

from t2tlib.domains.basketball.extraction.claims import Claim, When

_TOPICS = {
    **{"MIN": "minutes", "PTS": "points", "REB": "rebounds", "AST": "assists", "STL": "steals"},
    **{"BLK": "blocks", "TO": "turnovers", "TOV": "turnovers", "PF": "fouls"},
    **{"OREB": "offensive rebounds", "DREB": "defensive rebounds", "WINS": "wins", "LOSSES": "losses"},
    **{
        f"{code}{suffix}": topic.format(shot)
        for code, shot in (("FG", "field goal"), ("FG3", "three-pointer"), ("FT", "free throw"))
        for suffix, topic in (("M", "{}s made"), ("A", "{}s attempted"), ("_PCT", "{} percentage"))
    },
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
    "SCORERS": "scorers in double figures",
    "ONLY": "nobody else in double figures",
    "RANK": "most {column} of the {pool}",
    "PLACE": "place in the team by {column}",
    "BEHIND": "behind the player before",
    "STARTED": "starter or reserve",
    "PLAYS_FOR": "team",
    "HOME": "home or away",
    "RECENT_WINS": "wins",
    "RECENT_LOSSES": "losses",
    "STRAIGHT_WINS": "wins in a row",
    "STRAIGHT_LOSSES": "losses in a row",
}


def about(claim: Claim) -> str:
    """ "John Wall: assists, last 3 games"."""
    code = claim.type.removeprefix("TEAM-")
    topic = _TOPICS.get(code, code.lower().replace("_", " ")).format(
        column=_TOPICS[claim.column], pool=claim.pool
    )
    topic = topic.removesuffix(" on points")
    if claim.pool in ("bench", "starters") and claim.type != "RANK":
        topic = f"{topic} ({claim.pool})"
    subjects = " and ".join(mention.entity.name for mention in claim.subjects) or "the game"
    return ", ".join(filter(None, (f"{subjects}: {topic}", _time(claim.when))))


def _time(when: When) -> str:
    if when.earlier_game:
        return when.earlier_game
    if when.quarters:
        first, last = when.quarters[0], when.quarters[-1]
        return f"quarter {first}" if first == last else f"quarters {first} to {last}"
    stretch = {
        "recent": f"last {when.games} games" if when.games else "",
        "season": "this season",
        "next": "next game",
        "other": "at another time",
    }.get(when.scope, "")
    if when.games == 1 and when.until_tonight:
        return "previous game"
    return f"average, {stretch}" if when.measure == "average" else stretch
