"""Reads and writes games in RotoWire's JSON format (docs/data.md)."""

import datetime
import json
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from t2tlib.data.game import Game
from t2tlib.data.text import tidy, tokenise
from t2tlib.domains.basketball import schema
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS, TEAM_STATISTICS, Cells, require_basketball
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.dates import readings
from t2tlib.io.files import PathLike, WrongKindOfFile, parse_json_values, read_text, write_atomically

NONE = "N/A"
_CLEAN = {NONE: None} | {str(n): str(n) for n in range(200)}  # nearly every cell; these need no checks
_NONE_WORDS = ("", NONE, "NULL", "NAN", "#N/A")
_NUMBER = re.compile(r"[0-9]{1,9}(\.[0-9]*)?")


def load_games(path: PathLike) -> list[Game]:
    """The games of a RotoWire file: a JSON list, a single game, or JSON Lines."""
    return parse_games(read_text(path), path)


def parse_games(text: str, path: PathLike) -> list[Game]:
    values = parse_json_values(text, path)
    entries = values[0] if len(values) == 1 and isinstance(values[0], list) else values
    if not entries:
        raise InputError(f"{path}: the list holds no games")
    games = []
    for index, entry in enumerate(entries):
        try:
            games.append(parse_game(entry))
        except InputError as error:
            kind = InputError if any(map(_resembles_game, entries)) else WrongKindOfFile
            raise kind(f"{path}: game {index}: {error}") from None
    return games


def _resembles_game(entry: Any) -> bool:
    return isinstance(entry, dict) and any(key.lower() in ("home_line", "box_score") for key in entry)


def parse_game(entry: Any) -> Game:
    """One game from its decoded JSON object."""
    entry = _object(entry, "a game")
    missing = [key for key in ("home_line", "vis_line", "box_score", "day") if key.upper() not in entry]
    if missing:
        raise InputError(f"not a RotoWire game: it has no {', '.join(map(repr, missing))}")
    home, visitors = _team(entry, "home"), _team(entry, "vis")
    visiting_players, home_players = _sides(_players(entry["BOX_SCORE"]), visitors, home)
    date, summary = _date(entry["DAY"]), _summary(entry.get("SUMMARY"))
    simulated = entry.get("SIMULATED") is True
    return schema.make_game(date, home, visitors, home_players, visiting_players, summary, simulated)


def _object(value: Any, what: str) -> dict[str, Any]:
    """`value` with upper-case keys, so that letter case does not matter."""
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be an object, found {json.dumps(value)[:40]}")
    return {str(key).strip().upper(): item for key, item in value.items()}


def _text(value: Any, place: str) -> str | None:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return None
    if isinstance(value, bool | list | dict):
        raise InputError(f"{place}: expected text or a number, found {json.dumps(value)[:40]}")
    text = tidy(str(value)).replace("’", "'")
    limits.NAME.check(len(text), place)
    return None if text.upper() in _NONE_WORDS else text


def _number(value: Any, place: str) -> str | None:
    text = _text(value, place)
    if text is None:
        return None
    if not _NUMBER.fullmatch(text) or not float(text).is_integer():
        raise InputError(f"{place}: expected a whole number from 0 up or {NONE}, found {text[:40]!r}")
    return str(int(float(text)))


def _cell(value: Any, column: str, row: str) -> str | None:
    if isinstance(value, str) and value in _CLEAN:
        return _CLEAN[value]
    return (_number if column in PLAYER_STATISTICS else _text)(value, f"box_score, {column}, row {row}")


def _team(entry: Mapping[str, Any], side: str) -> Cells:
    line = _object(entry[f"{side}_line".upper()], f"{side}_line")
    cells = {column: _number(line.get(column), f"{side}_line, {column}") for column in TEAM_STATISTICS}
    for part in ("name", "city"):
        column, key = f"TEAM-{part.upper()}", f"{side}_{part}"
        cells[column] = _text(line.get(column), f"{side}_line, {column}") or _text(
            entry.get(key.upper()), key
        )
    for column in ("TEAM-NAME", "TEAM-PTS"):
        if cells[column] is None:
            raise InputError(f"{side}_line has no {column}")
    return cells


def _players(box_score: Any) -> list[Cells]:
    """The players in the order of their row numbers, which the file holds as unordered strings."""
    given = _object(box_score, "box_score")
    columns: dict[str, dict[str, Any]] = {}
    for name in ("PLAYER_NAME", "TEAM_CITY", "SIDE", "START_POSITION", *PLAYER_STATISTICS):
        if name in given:
            column = given[name]
            columns[name] = _object(
                dict(enumerate(column)) if isinstance(column, list) else column, f"box_score, {name}"
            )
        elif name in ("PLAYER_NAME", "TEAM_CITY", "PTS"):
            raise InputError(f"box_score has no {name} column")
    rows = columns["PLAYER_NAME"].keys()
    limits.PLAYERS.check(len(rows), "box_score")
    for name, column in columns.items():
        if odd := sorted(column.keys() ^ rows):
            raise InputError(f"box_score: row {odd[0]} is in only one of the columns PLAYER_NAME and {name}")
    if odd := [row for row in rows if not row.isdecimal() or len(row) > 9]:
        raise InputError(f"box_score, PLAYER_NAME: {odd[0][:40]!r} is not a row number")

    players: list[Cells] = []
    for row in sorted(rows, key=int):
        cells = {name: _cell(column[row], name, row) for name, column in columns.items()}
        if cells["PLAYER_NAME"] is None:
            raise InputError(f"box_score, PLAYER_NAME, row {row}: the player has no name")
        players.append(cells)
    return players


def _city(name: str | None) -> str:
    folded = (name or "").casefold().replace(".", "")
    return "los angeles" if folded == "la" else folded


def _sides(players: list[Cells], visitors: Cells, home: Cells) -> tuple[list[Cells], list[Cells]]:
    """The visiting and the home players."""
    if {player.get("SIDE") for player in players} <= {"vis", "home"} and players:
        return [one for one in players if one["SIDE"] == "vis"], [
            one for one in players if one["SIDE"] == "home"
        ]
    cities = _city(visitors["TEAM-CITY"]), _city(home["TEAM-CITY"])
    for player in players:
        if _city(player["TEAM_CITY"]) not in cities:
            raise InputError(
                f"box_score: {player['PLAYER_NAME']} has TEAM_CITY {player['TEAM_CITY']!r}, but the teams "
                f"are from {visitors['TEAM-CITY']!r} and {home['TEAM-CITY']!r}"
            )
    # "LA" and "Los Angeles" are one city, yet in a derby their spelling is what tells the teams apart.
    spelt = visitors["TEAM-CITY"], home["TEAM-CITY"]
    if cities[0] != cities[1]:
        visiting = [_city(player["TEAM_CITY"]) == cities[0] for player in players]
    elif spelt[0] != spelt[1] and {player["TEAM_CITY"] for player in players} == set(spelt):
        visiting = [player["TEAM_CITY"] == spelt[0] for player in players]
    else:
        boundary = _first_home_row(players, visitors)
        visiting = [row < boundary for row in range(len(players))]
    away = [player for player, is_visitor in zip(players, visiting, strict=True) if is_visitor]
    hosts = [player for player, is_visitor in zip(players, visiting, strict=True) if not is_visitor]
    for team, listed in ((visitors, away), (home, hosts)):
        if not listed:
            raise InputError(f"box_score lists no player of the {team['TEAM-NAME']}")
    return away, hosts


def _first_home_row(players: list[Cells], visitors: Cells) -> int:
    """Where the hosts begin if the teams share a city: visitors come first, starters before the bench."""
    starts = [player.get("START_POSITION") is not None for player in players]
    blocks = [row for row in range(1, len(players)) if starts[row] and not starts[row - 1]]
    if len(blocks) == 1:
        return blocks[0]
    points = 0
    for row, player in enumerate(players):
        if str(points) == visitors["TEAM-PTS"] and player["PTS"] not in (None, "0"):
            return row
        points += int(player["PTS"] or 0)
    raise InputError(
        f"both teams are from {visitors['TEAM-CITY']!r}, and neither START_POSITION nor the points show "
        "where the visitors' rows end"
    )


def _date(day: Any) -> datetime.date:
    written = str(day).strip()
    possible = readings(written)
    if "_" in written and "any" not in possible:  # RotoWire's own spelling has the month first
        possible = {order: date for order, date in possible.items() if order == "mdy"}
    if len(dates := set(possible.values())) == 1:
        return dates.pop()
    cause = ", which is ambiguous: day or month could come first" if dates else ""
    raise InputError(f"day: expected MM_DD_YY or YYYY-MM-DD, found {written[:40]!r}{cause}")


def _summary(summary: Any) -> list[str]:
    if isinstance(summary, list) and {*map(type, summary)} <= {str, int, float}:
        text = " ".join(map(str, summary))
    elif summary is None or isinstance(summary, str):
        text = summary or ""
    else:
        raise InputError("summary: expected a list of tokens or a text")
    limits.TEXT.check(len(text), "summary")
    return tidy(text).split() if isinstance(summary, list) else tokenise(text)


def format_game(game: Game) -> dict[str, Any]:
    """The JSON object that `parse_game` reads back as `game`."""
    require_basketball(game, "RotoWire's format")
    home, visitors = game.table(schema.TEAMS).rows
    if home["TEAM-PTS"] is None or visitors["TEAM-PTS"] is None:
        raise InputError(f"{game}: its score is unknown, and RotoWire's format needs one")
    # Where the cities cannot tell whose player a row is, a column of our own does.
    needs_side = _city(home["TEAM-CITY"]) == _city(visitors["TEAM-CITY"]) or not all(
        t.rows for t in game.tables
    )
    day = game.date.strftime("%m_%d_%y") if 1969 <= game.date.year <= 2068 else game.date.isoformat()
    entry: dict[str, Any] = {"day": day, "summary": list(game.summary)}
    if game.simulated:
        entry["simulated"] = True
    box_score: dict[str, dict[str, str]] = {}
    for side, team, table in (
        ("vis", visitors, schema.VISITING_PLAYERS),
        ("home", home, schema.HOME_PLAYERS),
    ):
        city = team["TEAM-CITY"] or NONE
        entry |= {f"{side}_name": team.entity, f"{side}_city": city}
        entry[f"{side}_line"] = {column: team[column] or NONE for column in team.columns}
        for player in game.table(table).rows:
            cells = {column: player[column] or NONE for column in player.columns}
            cells["SECOND_NAME"] = cells.pop("SURNAME")
            cells |= {"PLAYER_NAME": player.entity, "TEAM_CITY": city} | (
                {"SIDE": side} if needs_side else {}
            )
            for column, value in cells.items():
                rows = box_score.setdefault(column, {})
                rows[str(len(rows))] = value
    return entry | {"box_score": box_score}


def save_games(games: Iterable[Game], path: PathLike) -> None:
    """Writes `games` as a RotoWire JSON file."""
    write_atomically(path, json.dumps([format_game(game) for game in games], ensure_ascii=False) + "\n")
