"""Reads a schedule: a sheet of fixtures, or any games, whose results are not read."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from t2tlib.data.game import Club, Fixture
from t2tlib.domains.basketball.box_scores.cells import time_of_day
from t2tlib.domains.basketball.box_scores.files import sheets_of
from t2tlib.domains.basketball.box_scores.headings import headed, recognise
from t2tlib.domains.basketball.gaps import RECORD
from t2tlib.domains.basketball.reading import game_files, is_json, read_games
from t2tlib.domains.basketball.rotowire import read_day
from t2tlib.domains.basketball.story.schedule import BYE, PLACEHOLDER, UNDECIDED, fixture_of
from t2tlib.errors import InputError
from t2tlib.io.cells import flag, is_missing
from t2tlib.io.dates import is_in_utc
from t2tlib.io.files import PathLike, json_entries, read_text
from t2tlib.io.reading_options import ReadingOptions, SeenHeading
from t2tlib.io.sheets import Sheet, read_sheet

_HEADINGS = {
    "date": ("date", "game date", "day"),
    "home": ("home", "home team", "host", "home/neutral", "home name", "home team name"),
    "visitor": (
        *("visitor", "away", "away team", "away name", "away team name"),
        *("visiting team", "visitor team", "visitors", "visitor/neutral"),
    ),
}
_SIDES = ("home", "vis")
_ROTOWIRE = {"day", "home_name", "vis_name"}

# These are matched against a row's remarks, in lower case and with one space between words.
_OFF = r"postponed|ppd|cancell?ed|canc$|called off|abandoned|forfeit(ed)?|walkover|annulled"
_CALLED_OFF = re.compile(rf"((status|game|match|is) )?({_OFF})\b(?! (to|until)\b)")
_NEW_DATE = re.compile(r"\b(from|make ?up|originally)\b")
_IN_DOUBT = re.compile(
    rf"\b({_OFF}|suspended|rescheduled|if (nec|needed|required)\w*|tentative|provisional)\b"
)
_GOES_AHEAD = re.compile(
    r"\d|^\W*(ok|on|ns|ft|pre|played|open)?$|(?<![a-z])(sched|final|confirm|upcoming|timed|finish|complete"
    r"|closed|tb[ad]|not started|live|progress|fixture|plan|active|from|make ?up)",
    re.IGNORECASE,
)
"""What a column `status` may hold. Any other word, in any language, leaves the game in doubt."""
_NEUTRAL = re.compile(r"((is|location|site|venue) )?neutral( site| court| venue)?")
_UTC_MORNING = 8 * 60  # minutes; before it, America still has the evening before


def load_schedule(
    path: PathLike, *, columns: Mapping[str, str] | None = None, skip_bad: bool = False
) -> list[Fixture]:
    """The fixtures of a file or a folder, without those that were called off.

    A sheet of fixtures has `date`, `home` and `visitor`. `columns` and `skip_bad` are as in `load_games`.
    """
    options, files = ReadingOptions(columns or {}, skip_bad), game_files(path)
    listed = [_in_json(file) for file in files if is_json(file)]
    tabs = (recognise(sheet, options.columns).keys() for sheet in _sheets(path, options))
    if None in listed or any(tab & {"player", "surname"} and tab & {"PTS", "FGM", "team"} for tab in tabs):
        return list(map(fixture_of, read_games(path, options, is_history=True)))
    listed += [_in_sheet(file, options.columns) for file in files if not is_json(file)]
    return [fixture for fixtures in listed for fixture in fixtures or ()]


def seen_in_schedule(path: PathLike, columns: Mapping[str, str]) -> dict[str, str]:
    """`columns`, with the headings that the schedule has marked as seen."""
    sheets = _sheets(path, ReadingOptions(columns)) if columns else ()
    seen = {heading for sheet in sheets for heading in columns.values() if headed(sheet, heading)}
    return {ours: SeenHeading(theirs) if theirs in seen else theirs for ours, theirs in columns.items()}


def _sheets(path: PathLike, options: ReadingOptions) -> Iterator[Sheet]:
    return (sheet for file in game_files(path) if not is_json(file) for sheet in sheets_of(file, options))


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
            host, visitor = (Club(texts.get(f"{s}_city") or None, texts[f"{s}_name"]) for s in _SIDES)
            numbers = tuple(_played(entry.get(f"{side}_line")) for side in _SIDES)
            fixtures.append(Fixture(read_day(texts["day"]), host, visitor, numbers=numbers))
        except InputError as error:
            raise InputError(f"{file}: game {len(fixtures)}: {error}") from None
    return fixtures


def _played(line: object) -> int:
    counts = [str(line.get(key)) for key in RECORD] if isinstance(line, dict) else []
    return sum(map(int, counts)) if all(count.isdecimal() and len(count) < 4 for count in counts) else 0


def _in_sheet(file: Path, named: Mapping[str, str]) -> list[Fixture]:
    sheet = read_sheet(file, [*named.values(), *(name for names in _HEADINGS.values() for name in names)])
    date, *teams = (_column(sheet, ours, named) for ours in _HEADINGS)
    kept = [
        place
        for place, row in enumerate(sheet.rows)
        if not (PLACEHOLDER.match(row[date]) or any(BYE.fullmatch(row[team]) for team in teams))
        and not any(map(_CALLED_OFF.match, _remarks(sheet, place)))
    ]
    sheet = sheet.only(kept)
    fixtures, status = [], sheet.find("status", "game status", "match status")
    for place, (day, row) in enumerate(zip(sheet.dates(date), sheet.rows, strict=True)):
        if is_in_utc(row[date], sheet.header[date]) and (time_of_day(row[date]) or 0) < _UTC_MORNING:
            cause = "is in UTC, and may be the evening before where it is played; write the local date"
            raise InputError(f"{sheet.place(place, date)}: {row[date]!r} {cause}")
        for column in teams:
            if is_missing(row[column]):
                raise InputError(f"{sheet.place(place, column)}: expected a team, found {row[column]!r}")
        host, visitor = (Club(None, row[column]) for column in teams)
        if host == visitor and not PLACEHOLDER.match(host.name):
            raise InputError(f"{sheet.place(place)}: {host.name} cannot play themselves")
        remarks = _remarks(sheet, place)
        if any(map(_IN_DOUBT.search, remarks)) or not (status is None or _GOES_AHEAD.search(row[status])):
            # Neither this game nor a later one is known to come next.
            fixtures += [Fixture(day, host, UNDECIDED), Fixture(day, UNDECIDED, visitor)]
        else:
            fixtures.append(Fixture(day, host, visitor, hosted=not any(map(_NEUTRAL.fullmatch, remarks))))
    return fixtures


def _column(sheet: Sheet, ours: str, named: Mapping[str, str]) -> int:
    """The user's heading comes first. It may be meant for the games alone, so the sheet need not have it."""
    given = [theirs for field, theirs in named.items() if theirs and field.casefold() in _HEADINGS[ours]]
    if (column := sheet.find(*given, *_HEADINGS[ours])) is None:
        raise InputError(f"{sheet.name}: has no column {ours!r}; a schedule has date, home and visitor")
    return column


def _remarks(sheet: Sheet, place: int) -> list[str]:
    """A row's cells, with the heading in place of a yes. A status may stand in any column, even the score's.

    "Postponed from 3 January" is left out, since that game has its new date.
    """
    cells = zip(sheet.header, sheet.rows[place], strict=True)
    texts = (heading if flag(cell) else cell for heading, cell in cells)
    remarks = (" ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text)).lower() for text in texts)
    return [remark for remark in remarks if not _NEW_DATE.search(remark)]
