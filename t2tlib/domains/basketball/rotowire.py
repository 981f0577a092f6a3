"""Reads and writes games in RotoWire's JSON format (docs/data.md)."""

import datetime
import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import compress
from typing import Any

from t2tlib.data.game import Game
from t2tlib.domains.basketball import schema
from t2tlib.domains.basketball.json_cells import NONE, cells, members, number, references, text
from t2tlib.domains.basketball.schema import PLAYER_CELLS, PLAYER_STATISTICS, TEAM_STATISTICS
from t2tlib.domains.basketball.sportsett import parse_sportsett
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.dates import readings
from t2tlib.io.files import PathLike, WrongKindOfFile, json_entries, write_atomically
from t2tlib.io.reading_options import Faults

_Columns = dict[str, list[str | None]]
_Team = dict[str, str | None]
_MARKS = ("simulated", "in_utc", "overtime")
_SPORTSETT = {"GAME", "TEAMS"}


def parse_games(text: str, path: PathLike, skip_bad: bool = False) -> list[Game]:
    """The games of a JSON text, each in RotoWire's format or in SportSett's."""
    games, faults = [], Faults(skip_bad)
    for index, entry in enumerate(json_entries(text, path)):
        try:
            games.append(parse_game(entry))
        except InputError as error:
            if not (games or faults.errors or any(map(_resembles_game, json_entries(text, path)))):
                raise WrongKindOfFile(f"{path}: game {index}: {error}") from None
            faults.add(InputError(f"{path}: game {index}: {error}"))
    faults.report(path, bool(games))
    return games


def _resembles_game(entry: Any) -> bool:
    keys = set(map(str.upper, entry if isinstance(entry, dict) else ()))
    return keys >= _SPORTSETT or not keys.isdisjoint({"HOME_LINE", "BOX_SCORE"})


def parse_game(entry: Any) -> Game:
    """One game from its decoded JSON object."""
    entry = members(entry, "a game")
    if entry.keys() >= _SPORTSETT:
        return parse_sportsett(entry)
    if missing := [key for key in ("home_line", "vis_line", "box_score", "day") if key.upper() not in entry]:
        raise InputError(f"not a RotoWire game: it has no {', '.join(map(repr, missing))}")
    home, visitors, columns = _team(entry, "home"), _team(entry, "vis"), _columns(entry["BOX_SCORE"])
    visiting = _visiting(columns, visitors, home)
    players = list(zip(*map(columns.__getitem__, PLAYER_CELLS), strict=True))
    return schema.make_game(
        read_day(str(entry["DAY"]).strip()),
        home,
        visitors,
        compress(players, [not is_visitor for is_visitor in visiting]),
        compress(players, visiting),
        *references(entry, "summary", "other_summaries"),
        hosted=entry.get("HOSTED") is not False,
        id=text(entry.get("GAME_ID"), "game_id") or "",
        turn=int(number(entry.get("TURN"), "turn") or 0),
        **{mark: entry.get(mark.upper()) is True for mark in _MARKS},
    )


def _team(entry: Mapping[str, Any], side: str) -> _Team:
    line = members(entry[f"{side}_line".upper()], f"{side}_line")
    team = dict(zip(TEAM_STATISTICS, cells(line, TEAM_STATISTICS, f"{side}_line,"), strict=True))
    for column, key in (("TEAM-NAME", f"{side}_name"), ("TEAM-CITY", f"{side}_city")):
        team[column] = text(line.get(column), f"{side}_line, {column}") or text(entry.get(key.upper()), key)
    for column in ("TEAM-NAME", "TEAM-PTS"):
        if team[column] is None:
            raise InputError(f"{side}_line has no {column}")
    return team


def _columns(box_score: Any) -> _Columns:
    """Each column in the order of the row numbers, which the file holds as unordered strings."""
    given = members(box_score, "box_score")
    for name in ("PLAYER_NAME", "TEAM_CITY", "PTS"):
        if name not in given:
            raise InputError(f"box_score has no {name} column")
    named = _by_row(given["PLAYER_NAME"], "PLAYER_NAME").keys()
    limits.PLAYERS.check(len(named), "box_score")
    if odd := [row for row in named if not row.isdecimal() or len(row) > 9]:
        raise InputError(f"box_score, PLAYER_NAME: {odd[0][:40]!r} is not a row number")
    rows = sorted(named, key=int)
    columns: _Columns = {name: [None] * len(rows) for name in (*PLAYER_CELLS, "TEAM_CITY", "SIDE")}
    for name in filter(given.__contains__, list(columns)):
        if (column := _by_row(given[name], name)).keys() != named:
            lone = min(column.keys() ^ named)
            raise InputError(f"box_score: row {lone} is in only one of the columns PLAYER_NAME and {name}")
        columns[name] = cells(column, rows, f"box_score, {name}, row", name in PLAYER_STATISTICS)
    if None in (names := columns["PLAYER_NAME"]):
        raise InputError(f"box_score, PLAYER_NAME, row {rows[names.index(None)]}: the player has no name")
    return columns


def _by_row(column: Any, name: str) -> dict[str, Any]:
    if isinstance(column, dict) and "0" in column:
        return column
    return members(dict(enumerate(column)) if isinstance(column, list) else column, f"box_score, {name}")


@lru_cache(maxsize=1 << 10)
def _city(name: str | None) -> str:
    folded = (name or "").casefold().replace(".", "")
    return "los angeles" if folded == "la" else folded


def _visiting(columns: _Columns, visitors: _Team, home: _Team) -> list[bool]:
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


def _first_home_row(columns: _Columns, visitors: _Team) -> int:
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
    shared = f"both teams are from {city!r}" if (city := visitors["TEAM-CITY"]) else "no team has a city"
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
    schema.require_basketball(game, "RotoWire's format")
    if not schema.has_score(game):
        raise InputError(f"{game}: its score is unknown, and RotoWire's format needs one")
    hosts, guests, (home, visitors) = (table.rows for table in game.tables)
    day = game.date.strftime("%m_%d_%y") if 1969 <= game.date.year <= 2068 else game.date.isoformat()
    extras = {mark: getattr(game, mark) for mark in (*_MARKS, "turn")}
    extras |= {"game_id": game.id, "other_summaries": list(map(list, game.other_references))}
    entry = {"day": day, "summary": list(game.summary)} | {
        key: value for key, value in extras.items() if value
    }
    # Where the cities cannot tell whose player a row is, a column of our own does.
    needs_side = _city(home["TEAM-CITY"]) == _city(visitors["TEAM-CITY"]) or not (hosts and guests)
    has_ids, box_score = any(row.id for row in game.rows), dict[str, dict[str, str]]()
    for side, team, players in (("vis", visitors, guests), ("home", home, hosts)):
        entry |= {f"{side}_name": team.entity, f"{side}_city": team["TEAM-CITY"] or NONE}
        entry[f"{side}_line"] = {column: team[column] or NONE for column in team.columns}
        for player in players:
            line = dict(zip(player.columns, player.values, strict=True))
            line["SECOND_NAME"] = line.pop("SURNAME")
            line |= {"PLAYER_NAME": player.entity, "TEAM_CITY": team["TEAM-CITY"]}
            line |= ({"SIDE": side} if needs_side else {}) | ({"PLAYER_ID": player.id} if has_ids else {})
            for column, value in line.items():
                rows = box_score.setdefault(column, {})
                rows[str(len(rows))] = value or NONE
    return entry | ({} if game.hosted else {"hosted": False}) | {"box_score": box_score}


def games_json(games: Iterable[Game]) -> str:
    return json.dumps(list(map(format_game, games)), ensure_ascii=False) + "\n"


def save_games(games: Iterable[Game], path: PathLike) -> None:
    """Writes `games` as a RotoWire JSON file."""
    write_atomically(path, games_json(games))
