"""Reads and writes games in RotoWire's JSON format (docs/data.md)."""

import datetime
import json
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import compress
from operator import itemgetter
from typing import Any

from t2tlib.data.game import Game
from t2tlib.domains.basketball import json_cells, schema
from t2tlib.domains.basketball.assembly import Squad, assemble
from t2tlib.domains.basketball.json_cells import CLEAN, NONE, members, number, text
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS, TEAM_STATISTICS, Cells, require_basketball
from t2tlib.domains.basketball.sportsett import is_sportsett, parse_sportsett
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.dates import readings
from t2tlib.io.files import PathLike, WrongKindOfFile, json_entries, write_atomically
from t2tlib.io.reading_options import Faults

_Columns = dict[str, Sequence[str | None]]
_PLAYER = ("PLAYER_NAME", "PLAYER_ID", "START_POSITION", *PLAYER_STATISTICS)
_WORDS = ("PLAYER_NAME", "PLAYER_ID", "TEAM_CITY", "SIDE", "START_POSITION")


def parse_games(text: str, path: PathLike, skip_bad: bool = False) -> list[Game]:
    """The games of a JSON text, each in RotoWire's format or in SportSett's."""
    games, faults = [], Faults(skip_bad)
    for index, entry in enumerate(json_entries(text, path)):
        try:
            games.append(parse_sportsett(entry) if is_sportsett(entry) else parse_game(entry))
        except InputError as error:
            if not (games or faults.errors or any(map(_resembles_game, json_entries(text, path)))):
                raise WrongKindOfFile(f"{path}: game {index}: {error}") from None
            faults.add(InputError(f"{path}: game {index}: {error}"))
    faults.report(bool(games))
    if not games:
        raise InputError(f"{path}: the list holds no games")
    return games


def _resembles_game(entry: Any) -> bool:
    keys = entry if isinstance(entry, dict) else ()
    return is_sportsett(entry) or any(key.lower() in ("home_line", "box_score") for key in keys)


def parse_game(entry: Any) -> Game:
    """One game from its decoded JSON object."""
    entry = members(entry, "a game")
    missing = [key for key in ("home_line", "vis_line", "box_score", "day") if key.upper() not in entry]
    if missing:
        raise InputError(f"not a RotoWire game: it has no {', '.join(map(repr, missing))}")
    home, visitors = _team(entry, "home"), _team(entry, "vis")
    columns = _columns(entry["BOX_SCORE"])
    visiting = _visiting(columns, visitors, home)
    players = list(zip(*(columns[name] for name in _PLAYER), strict=True))
    return assemble(
        read_day(str(entry["DAY"]).strip()),
        Squad(home, compress(players, [not is_visitor for is_visitor in visiting])),
        Squad(visitors, compress(players, visiting)),
        [
            json_cells.reference(entry.get("SUMMARY"), "summary"),
            *json_cells.references(entry.get("OTHER_SUMMARIES"), "other_summaries"),
        ],
        simulated=entry.get("SIMULATED") is True,
        hosted=entry.get("HOSTED") is not False,
        game_id=text(entry.get("GAME_ID"), "game_id") or "",
        turn=int(number(entry.get("TURN"), "turn") or 0),
        in_utc=entry.get("IN_UTC") is True,
        overtime=entry.get("OVERTIME") is True,
    )


def _team(entry: Mapping[str, Any], side: str) -> Cells:
    line = members(entry[f"{side}_line".upper()], f"{side}_line")
    given = list(map(line.get, TEAM_STATISTICS))
    figures = json_cells.column(given, True, lambda at: f"{side}_line, {TEAM_STATISTICS[at]}")
    cells = dict(zip(TEAM_STATISTICS, figures, strict=True))
    for part in ("name", "city"):
        column, key = f"TEAM-{part.upper()}", f"{side}_{part}"
        cells[column] = text(line.get(column), f"{side}_line, {column}") or text(entry.get(key.upper()), key)
    for column in ("TEAM-NAME", "TEAM-PTS"):
        if cells[column] is None:
            raise InputError(f"{side}_line has no {column}")
    return cells


def _columns(box_score: Any) -> _Columns:
    """Each column in the order of the row numbers, which the file holds as unordered strings."""
    given = members(box_score, "box_score")
    for name in ("PLAYER_NAME", "TEAM_CITY", "PTS"):
        if name not in given:
            raise InputError(f"box_score has no {name} column")
    rows = _in_order(tuple(_by_row(given["PLAYER_NAME"], "PLAYER_NAME")))
    columns = _usual_figures(given, rows)
    for name in (*_WORDS, *(() if columns else PLAYER_STATISTICS)):
        columns[name] = _column(given[name], name, rows) if name in given else [None] * len(rows)
    if None in (names := columns["PLAYER_NAME"]):
        raise InputError(f"box_score, PLAYER_NAME, row {rows[names.index(None)]}: the player has no name")
    return columns


@lru_cache(maxsize=1 << 8)
def _in_order(rows: tuple[str, ...]) -> list[str]:
    limits.PLAYERS.check(len(rows), "box_score")
    if odd := [row for row in rows if not row.isdecimal() or len(row) > 9]:
        raise InputError(f"box_score, PLAYER_NAME: {odd[0][:40]!r} is not a row number")
    return sorted(rows, key=int)


def _usual_figures(given: Mapping[str, Any], rows: Sequence[str]) -> _Columns:
    """All statistics at once, or none if anything about them is unlike RotoWire's own files."""
    try:
        if len(rows) > 1 and {len(given[name]) for name in PLAYER_STATISTICS} == {len(rows)}:
            in_order = itemgetter(*rows)
            return {name: itemgetter(*in_order(given[name]))(CLEAN) for name in PLAYER_STATISTICS}
    except (KeyError, TypeError):
        pass
    return {}


def _by_row(column: Any, name: str) -> dict[str, Any]:
    if isinstance(column, dict) and "0" in column:
        return column
    return members(dict(enumerate(column)) if isinstance(column, list) else column, f"box_score, {name}")


def _column(column: Any, name: str, rows: Sequence[str]) -> list[str | None]:
    column = _by_row(column, name)
    if len(column) != len(rows) or not all(map(column.__contains__, rows)):
        odd = sorted(column.keys() ^ rows)
        raise InputError(f"box_score: row {odd[0]} is in only one of the columns PLAYER_NAME and {name}")
    values = list(map(column.get, rows))
    return json_cells.column(values, name not in _WORDS, lambda at: f"box_score, {name}, row {rows[at]}")


@lru_cache(maxsize=1 << 10)
def _city(name: str | None) -> str:
    folded = (name or "").casefold().replace(".", "")
    return "los angeles" if folded == "la" else folded


def _visiting(columns: _Columns, visitors: Cells, home: Cells) -> list[bool]:
    """For each player, whether the team is the visiting one."""
    names, theirs, sides = columns["PLAYER_NAME"], columns["TEAM_CITY"], columns["SIDE"]
    if names and set(sides) <= {"vis", "home"}:
        return [side == "vis" for side in sides]
    spelt = visitors["TEAM-CITY"], home["TEAM-CITY"]
    cities, folded = tuple(map(_city, spelt)), list(map(_city, theirs))
    if cities[0] == cities[1] and any(sides):
        odd = next(row for row, side in enumerate(sides) if side not in ("vis", "home"))
        raise InputError(f"box_score: {names[odd]} has SIDE {sides[odd]!r}; expected 'home' or 'vis'")
    if strange := [row for row, city in enumerate(folded) if city not in cities]:
        raise InputError(
            f"box_score: {names[strange[0]]} has TEAM_CITY {theirs[strange[0]]!r}, but the teams "
            f"are from {spelt[0]!r} and {spelt[1]!r}"
        )
    # "LA" and "Los Angeles" are one city, yet in a derby their spelling is what tells the teams apart.
    if cities[0] != cities[1]:
        visiting = [city == cities[0] for city in folded]
    elif spelt[0] != spelt[1] and set(theirs) == set(spelt):
        visiting = [city == spelt[0] for city in theirs]
    else:
        boundary = _first_home_row(columns, visitors)
        visiting = [row < boundary for row in range(len(names))]
    for team, is_visitor in ((visitors, True), (home, False)):
        if is_visitor not in visiting:
            raise InputError(f"box_score lists no player of the {team['TEAM-NAME']}")
    return visiting


def _first_home_row(columns: _Columns, visitors: Cells) -> int:
    """Where the hosts begin if the teams share a city: visitors come first, starters before the bench."""
    starts = columns["START_POSITION"]
    blocks = [row for row in range(1, len(starts)) if starts[row] and not starts[row - 1]]
    if len(blocks) == 1:
        return blocks[0]
    points = 0
    for row, scored in enumerate(columns["PTS"]):
        if str(points) == visitors["TEAM-PTS"] and scored not in (None, "0"):
            return row
        points += int(scored or 0)
    shared = (
        f"both teams are from {visitors['TEAM-CITY']!r}" if visitors["TEAM-CITY"] else "no team has a city"
    )
    raise InputError(
        f"{shared}, and neither START_POSITION nor the points show where the visitors' rows end; "
        "add a column SIDE with 'home' or 'vis'"
    )


@lru_cache(maxsize=1 << 12)
def read_day(written: str) -> datetime.date:
    possible = readings(written)
    if "_" in written and "any" not in possible:  # RotoWire's own spelling has the month first
        possible = {order: date for order, date in possible.items() if order == "mdy"}
    if len(dates := set(possible.values())) == 1:
        return dates.pop()
    cause = ", which is ambiguous: day or month could come first" if dates else ""
    raise InputError(f"day: expected MM_DD_YY or YYYY-MM-DD, found {written[:40]!r}{cause}")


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
    extras: dict[str, Any] = {"simulated": game.simulated, "game_id": game.id, "turn": game.turn}
    extras |= {"in_utc": game.in_utc, "overtime": game.overtime}
    extras["other_summaries"] = list(map(list, game.other_references))
    entry |= {key: value for key, value in extras.items() if value} | (
        {} if game.hosted else {"hosted": False}
    )
    box_score: dict[str, dict[str, str]] = {}
    has_ids = any(row.id for row in game.rows)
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
            if has_ids:
                cells["PLAYER_ID"] = player.id or NONE
            for column, value in cells.items():
                rows = box_score.setdefault(column, {})
                rows[str(len(rows))] = value
    return entry | {"box_score": box_score}


def games_json(games: Iterable[Game]) -> str:
    return json.dumps(list(map(format_game, games)), ensure_ascii=False) + "\n"


def save_games(games: Iterable[Game], path: PathLike) -> None:
    """Writes `games` as a RotoWire JSON file."""
    write_atomically(path, games_json(games))
