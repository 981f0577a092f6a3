"""Reads a schedule: a sheet of fixtures, or any games, of which only the dates and the teams count."""

from pathlib import Path

from t2tlib.data.game import Club, Fixture
from t2tlib.domains.basketball.reading import game_files, read_games
from t2tlib.domains.basketball.rotowire import read_day
from t2tlib.domains.basketball.story.schedule import fixture_of
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, json_entries, read_text

_HEADINGS = {
    "date": ("date", "game date", "day"),
    "home": ("home", "home team", "host", "home/neutral", "home name", "home team name"),
    "visitor": (
        "visitor",
        "away",
        "away team",
        "visiting team",
        "visitor team",
        "visitors",
        "visitor/neutral",
    ),
}
_OF_BOX_SCORES = ("player", "player name", "person name", "athlete display name", "name")
_ROTOWIRE = {"day", "home_name", "vis_name"}


def load_schedule(path: PathLike) -> list[Fixture]:
    """The fixtures of a file or a folder. A sheet of them has `date`, `home` and `visitor`."""
    read = [
        _in_json(file) if file.suffix.lower() in (".json", ".jsonl") else _in_sheet(file)
        for file in game_files(path)
    ]
    if None in read:
        return list(map(fixture_of, read_games(path)))
    return [fixture for fixtures in read for fixture in fixtures or ()]


def _in_json(file: Path) -> list[Fixture] | None:
    """None if the file has a layout other than RotoWire's, whose box scores may be left out."""
    fixtures: list[Fixture] = []
    for entry in json_entries(read_text(file), file):
        if not isinstance(entry, dict) or _ROTOWIRE.isdisjoint(entry):
            return None
        texts = {key: text.strip() for key, text in entry.items() if isinstance(text, str) and text != "N/A"}
        try:
            if lacking := sorted(key for key in _ROTOWIRE if not texts.get(key)):
                raise InputError(f"expected a text under {lacking[0]!r}")
            host, visitor = (
                Club(texts.get(f"{s}_city") or None, texts[f"{s}_name"]) for s in ("home", "vis")
            )
            fixtures.append(Fixture(read_day(texts["day"]), host, visitor))
        except InputError as error:
            raise InputError(f"{file}: game {len(fixtures)}: {error}") from None
    return fixtures


def _in_sheet(file: Path) -> list[Fixture] | None:
    """None if it holds box scores."""
    from t2tlib.io.sheets import is_missing, read_sheet

    sheet = read_sheet(file, [heading for names in _HEADINGS.values() for heading in names])
    if sheet.find(*_OF_BOX_SCORES) is not None:
        return None
    columns = []
    for ours, names in _HEADINGS.items():
        if (column := sheet.find(*names)) is None:
            raise InputError(f"{sheet.name}: has no column {ours!r}; a schedule has date, home and visitor")
        columns.append(column)
    fixtures = []
    for place, (day, row) in enumerate(zip(sheet.dates(columns[0]), sheet.rows, strict=True)):
        for column in columns[1:]:
            if is_missing(row[column]):
                raise InputError(f"{sheet.place(place, column)}: expected a team, found {row[column]!r}")
        host, visitor = (Club(None, row[column]) for column in columns[1:])
        if host == visitor:
            raise InputError(f"{sheet.place(place)}: {host.name} cannot play themselves")
        fixtures.append(Fixture(day, host, visitor))
    return fixtures
