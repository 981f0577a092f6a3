"""Reads a game of SportSett:Basketball (Thomson et al. 2020), as the GEM benchmark hands it out."""

from collections.abc import Sequence
from typing import Any

from t2tlib.data.game import Game
from t2tlib.domains.basketball.json_cells import cells, members, number, references, text
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS, STARTER, Cells, Player, make_game
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.cells import flag
from t2tlib.io.dates import readings

_KEYS = tuple({"REB": "TREB", "TO": "TOV"}.get(name, name) for name in PLAYER_STATISTICS)
_TOTALS = {name: name for name in ("PTS", "FG_PCT", "FG3_PCT", "FT_PCT", "AST", "TOV")} | {"REB": "TREB"}


def parse_sportsett(entry: dict[str, Any]) -> Game:
    """From the `members` of its JSON object."""
    day = " ".join(
        filter(None, cells(members(entry["GAME"], "game"), ("YEAR", "MONTH", "DAY"), "game,", False))
    )
    if not (date := readings(day).get("any")):
        raise InputError(f"game: year, month and day make no date: {day!r}")
    teams = members(entry["TEAMS"], "teams")
    (home, hosts), (visitors, guests) = (_side(teams.get(s.upper()), f"teams, {s}") for s in ("home", "vis"))
    texts, own_id = references(entry, "target", "references", "summaries"), entry.get("SPORTSETT_ID")
    return make_game(date, home, visitors, hosts, guests, *texts, id=text(own_id, "sportsett_id") or "")


def _side(value: Any, place: str) -> tuple[Cells, Sequence[Player]]:
    team = members(value, place)
    periods = members(team.get("LINE_SCORE"), f"{place}, line_score")
    whole, *quarters = (
        members(periods.get(period) or {}, f"{place}, line_score, {period}")
        for period in ("GAME", "Q1", "Q2", "Q3", "Q4")
    )
    given = {ours: whole.get(theirs) for ours, theirs in _TOTALS.items()}
    given |= {f"PTS_QTR{n}": quarter.get("PTS") for n, quarter in enumerate(quarters, 1)}
    given |= {name: team.get(name) for name in ("WINS", "LOSSES")}
    line = {f"TEAM-{name}": number(cell, f"{place}, {name}") for name, cell in given.items()}
    line["TEAM-NAME"], line["TEAM-CITY"] = cells(team, ("NAME", "PLACE"), f"{place},", False)
    for column, key in (("TEAM-NAME", "name"), ("TEAM-PTS", "line_score, game, PTS")):
        if line[column] is None:
            raise InputError(f"{place} has no {key}")
    if not isinstance(listed := team.get("BOX_SCORE"), list):
        raise InputError(f"{place}, box_score must be a list of players")
    limits.PLAYERS.check(len(listed), f"{place}, box_score")
    players = [_player(one, f"{place}, box_score, player {index}") for index, one in enumerate(listed)]
    return line, sorted(players, key=lambda player: player[2] is None)


def _player(value: Any, place: str) -> tuple[str | None, ...]:
    player = members(value, place)
    if (name := text(player.get("NAME"), f"{place}, name")) is None:
        raise InputError(f"{place} has no name")
    figures = cells(player, _KEYS, f"{place},")
    if set(figures) <= {"0", None} and figures[0] == "0":  # how it lists a player who sat out
        figures = [None] * len(figures)
    return (name, None, STARTER if flag(str(player.get("STARTER"))) else None, *figures)
