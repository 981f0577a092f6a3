"""Reads a game of SportSett:Basketball (Thomson et al. 2020), as the GEM benchmark hands it out."""

import datetime
from typing import Any

from t2tlib.data.game import Game
from t2tlib.domains.basketball import json_cells
from t2tlib.domains.basketball.assembly import STARTER, Player, Squad, assemble
from t2tlib.domains.basketball.json_cells import members, number, text
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.cells import flag
from t2tlib.io.dates import readings

_KEYS = tuple({"REB": "TREB", "TO": "TOV"}.get(name, name) for name in PLAYER_STATISTICS)
_TOTALS = {name: name for name in ("PTS", "FG_PCT", "FG3_PCT", "FT_PCT", "AST", "TOV")} | {"REB": "TREB"}


def is_sportsett(entry: Any) -> bool:
    return isinstance(entry, dict) and {"game", "teams"} <= {key.lower() for key in entry}


def parse_sportsett(entry: Any) -> Game:
    entry = members(entry, "a game")
    teams = members(entry["TEAMS"], "teams")
    texts = [
        json_cells.reference(entry.get("TARGET"), "target"),
        *json_cells.references(entry.get("REFERENCES"), "references"),
        *json_cells.references(entry.get("SUMMARIES"), "summaries"),
    ]
    return assemble(
        _date(members(entry["GAME"], "game")),
        _squad(teams.get("HOME"), "teams, home"),
        _squad(teams.get("VIS"), "teams, vis"),
        texts,
        game_id=text(entry.get("SPORTSETT_ID"), "sportsett_id") or "",
    )


def _date(game: dict[str, Any]) -> datetime.date:
    written = " ".join(
        text(game.get(part), f"game, {part.lower()}") or "" for part in ("YEAR", "MONTH", "DAY")
    )
    if "any" not in (dates := readings(written)):
        raise InputError(f"game: year, month and day make no date: {written!r}")
    return dates["any"]


def _squad(value: Any, place: str) -> Squad:
    team = members(value, place)
    periods = members(team.get("LINE_SCORE"), f"{place}, line_score")
    lines = {
        period: members(periods.get(period) or {}, f"{place}, line_score, {period}")
        for period in ("GAME", "Q1", "Q2", "Q3", "Q4")
    }
    given = {ours: lines["GAME"].get(theirs) for ours, theirs in _TOTALS.items()}
    given |= {f"PTS_QTR{n}": lines[f"Q{n}"].get("PTS") for n in (1, 2, 3, 4)}
    given |= {name: team.get(name) for name in ("WINS", "LOSSES")}
    cells = {f"TEAM-{name}": number(cell, f"{place}, {name}") for name, cell in given.items()}
    cells["TEAM-NAME"] = text(team.get("NAME"), f"{place}, name")
    cells["TEAM-CITY"] = text(team.get("PLACE"), f"{place}, place")
    for column, key in (("TEAM-NAME", "name"), ("TEAM-PTS", "line_score, game, PTS")):
        if cells[column] is None:
            raise InputError(f"{place} has no {key}")
    if not isinstance(listed := team.get("BOX_SCORE"), list):
        raise InputError(f"{place}, box_score must be a list of players")
    limits.PLAYERS.check(len(listed), f"{place}, box_score")
    players = [_player(one, f"{place}, box_score, player {index}") for index, one in enumerate(listed)]
    return Squad(cells, sorted(players, key=lambda player: player[2] is None))


def _player(value: Any, place: str) -> Player:
    player = members(value, place)
    if (name := text(player.get("NAME"), f"{place}, name")) is None:
        raise InputError(f"{place} has no name")
    figures = json_cells.column([player.get(key) for key in _KEYS], True, lambda at: f"{place}, {_KEYS[at]}")
    if set(figures) <= {"0", None} and figures[0] == "0":  # how it lists a player who sat out
        figures = [None] * len(figures)
    return (name, None, STARTER if flag(str(player.get("STARTER"))) else None, *figures)
