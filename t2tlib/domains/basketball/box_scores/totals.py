"""The figures that follow from others. Whatever does not follow stays missing."""

from collections.abc import Mapping

from t2tlib.domains.basketball.box_scores.cells import rounded
from t2tlib.domains.basketball.box_scores.figures import Figures
from t2tlib.domains.basketball.box_scores.rosters import ON_COURT, ROUNDING, SHORTEST_GAME
from t2tlib.domains.basketball.box_scores.sides import Doubts, Side

_SUMS = (
    ("FGM", ("FG2M", "FG3M")),
    ("FGA", ("FG2A", "FG3A")),
    ("REB", ("OREB", "DREB")),
    ("PTS", ("FGM", "FGM", "FG3M", "FTM")),
)
_TEAM_COLUMNS = {name: f"TEAM-{name}" for name in ("FG_PCT", "FG3_PCT", "FT_PCT", "REB", "AST")} | {
    "TO": "TEAM-TOV"
}


def completed(given: Mapping[str, int]) -> Figures:
    """`given` with its sums and percentages. Without an attempt the percentage is 0, as in RotoWire."""
    figures = dict(given)
    for whole, parts in _SUMS:
        if whole not in figures and all(part in figures for part in parts):
            figures[whole] = sum(figures[part] for part in parts)
    for shot in ("FG", "FG3", "FT"):
        made, attempts = figures.get(f"{shot}M"), figures.get(f"{shot}A")
        if made is not None and attempts is not None and made <= attempts:
            figures[f"{shot}_PCT"] = rounded(100 * made / attempts) if attempts else 0
    return figures


def _summing_row(side: Side) -> str | None:
    """The name of a row whose every count is the sum of the others'."""
    rows = {name: line.figures for name, line in side.players.items() if line.figures}
    if len(rows) <= ON_COURT:
        return None
    best = max(reversed(rows), key=lambda name: rows[name].get("PTS", rows[name].get("FGM", 0)))
    counts = [name for name in ("PTS", "FGM", "FGA", "FTM", "AST") if name in rows[best]]
    is_sum = all(2 * rows[best][name] == sum(row.get(name, 0) for row in rows.values()) for name in counts)
    return best if is_sum and any(map(rows[best].get, counts)) else None


def find_totals(*sides: Side) -> None:
    """Makes a row that sums the others their total, whatever it is called.

    A player may score half of the points, so points alone count only if both teams have such a row.
    """
    names = list(map(_summing_row, sides))
    for side, name in zip(sides, names, strict=True):
        if name and not side.totals:
            figures = side.players[name].figures
            is_plain = all(map(figures.get, ("FGA", "AST"))) or figures.get("MIN", 0) > 3 * SHORTEST_GAME
            if is_plain or (all(names) and "MIN" not in figures and _stands_apart(side, name)):
                side.totals = side.players.pop(name).figures


def _stands_apart(side: Side, name: str) -> bool:
    return side.players[name].row == max(line.row for line in side.players.values())


def _summed(side: Side) -> Figures:
    """The sum of each count that every player who played has."""
    listed = [line.figures for line in side.players.values() if line.figures]
    players = list(map(completed, [figures for figures in listed if any(figures.values())] or listed))
    shared = set.intersection(*map(set, players)) if players else set()
    return {name: sum(player[name] for player in players) for name in shared if not name.endswith("_PCT")}


def _has_all_points(side: Side, sums: Figures, score: int) -> bool:
    """Where the score is stated, the minutes need not be exact."""
    played = sum(bool(line.figures) for line in side.players.values())
    has_minutes = "MIN" not in sums or sums["MIN"] >= ON_COURT * SHORTEST_GAME - ROUNDING
    return played >= ON_COURT and has_minutes and sums.get("PTS") == score


def _stated_points(side: Side, other: Side) -> int | None:
    stated = {side.facts.get("TEAM-PTS"), side.totals.get("PTS"), other.facts.get("opponent points")}
    for fact, roles in (("home", ("away", "home")), ("won", ("loser", "winner"))):
        if side.facts.get(fact) != other.facts.get(fact):
            role = roles[side.facts[fact] if fact in side.facts else not other.facts[fact]]
            stated |= {team.facts.get(f"{role} points") for team in (side, other)}
    stated -= {None}
    if len(stated) > 1:
        raise side.error(f"the table gives it both {' and '.join(map(str, sorted(stated)))} points")  # type: ignore[type-var]
    if stated:
        return stated.pop()
    own, others = ([team.facts.get(f"TEAM-PTS_QTR{n}") for n in (1, 2, 3, 4)] for team in (side, other))
    if None in own + others or sum(filter(None, own)) == sum(filter(None, others)):  # a tie means overtime
        return None
    return sum(filter(None, own))


def team_figures(home: Side, visitors: Side, doubts: Doubts) -> tuple[Figures, Figures]:
    """Both teams' rows, keyed by `TEAM-` columns. Only a whole roster's sums are its team's."""
    game = f"{visitors.team.name} {'and' if 'neutral' in home.facts else 'at'} {home.team.name} {home.when}"
    sides = home, visitors
    stated = _stated_points(home, visitors), _stated_points(visitors, home)
    sums = _summed(home), _summed(visitors)
    whole = [
        side.is_whole if given is None else _has_all_points(side, added, given)
        for side, added, given in zip(sides, sums, stated, strict=True)
    ]
    points = [
        added.get("PTS") if is_whole else given
        for is_whole, added, given in zip(whole, sums, stated, strict=True)
    ]
    known = [score for score in points if score is not None]
    if None in stated and len(known) == 2 and _contradicted(home, visitors, known[0] - known[1]):
        points, whole = list(stated), [False, False]
    if None in points:
        if "MIN" in sums[0].keys() & sums[1].keys():
            game += f", whose players have {sums[1]['MIN']} and {sums[0]['MIN']} minutes"
        doubts["the score is unknown; list all players, or add columns 'team pts' and 'opp pts'"].append(game)

    rows = []
    for side, added, score, is_whole in zip(sides, sums, points, whole, strict=True):
        figures = completed((added if is_whole else {}) | side.totals)
        row = {column: figures[name] for name, column in _TEAM_COLUMNS.items() if name in figures}
        row |= {name: fact for name, fact in side.facts.items() if name.startswith("TEAM-")}
        rows.append(row if score is None else row | {"TEAM-PTS": score})
    return rows[0], rows[1]


def _contradicted(home: Side, visitors: Side, margin: int) -> bool:
    """Whether a column of results names another winner than the points do."""
    return any(
        side.facts["won"] != (lead > 0) or not lead
        for side, lead in ((home, margin), (visitors, -margin))
        if "won" in side.facts
    )
