"""Groups the rows of a user's sheets into games."""

import datetime
import os
import re
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from t2tlib.data.domain import Source
from t2tlib.data.game import UNDATED, Game, Row, Table
from t2tlib.data.text import figure, tokenise
from t2tlib.domains.tabular import cells, periods
from t2tlib.domains.tabular.layout import NAME, Description, Layout
from t2tlib.domains.tabular.table_sheets import SUFFIXES, find_sheets, sources_in
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.dates import readings
from t2tlib.io.files import PathLike
from t2tlib.io.sheets import Sheet, heading_key

_Key = tuple[datetime.date, str]
_ROW_NUMBERS = re.compile(r"|unnamed\d+|rownames|index|id")


def read_games(path: Source, domain: Description) -> list[Game]:
    """One game for each date and title, in the order in which they first appear. A dated table's games
    come oldest first."""
    if isinstance(path, str | os.PathLike) and Path(path).suffix.lower() in (".json", ".jsonl"):
        raise InputError(
            f"{path}: expected a spreadsheet of {domain.name} tables; JSON is read as basketball"
        )
    sheets, with_texts = find_sheets(path, domain)
    domain = _with_columns(sheets[0], domain) if domain.period and not domain.tables[0].numbers else domain
    keys = _keys([*sheets, *with_texts], domain)
    tables = [
        _rows(sheet, keys[id(sheet)], table, domain)
        for sheet, table in zip(sheets, domain.tables, strict=True)
    ]
    found = dict.fromkeys(key for rows in tables for key in rows)
    if not found:
        raise InputError(f"{sheets[0].name}: there are no rows under the headings")
    texts: dict[_Key, list[str]] = {}
    for sheet in with_texts:
        for index, (key, text) in enumerate(zip(keys[id(sheet)], cells.texts(sheet, domain), strict=True)):
            if text and key not in found:
                place = sheet.place(index, sheet.require(domain.text))
                raise InputError(f"{place}: {Game(key[1], key[0], ())} has a text, but no row in any table")
            if text:
                texts.setdefault(key, []).append(text)
    games = []
    for date, title in found:
        parts = tuple(
            Table(table.name, table.columns, tuple(rows.get((date, title), ())))
            for table, rows in zip(domain.tables, tables, strict=True)
        )
        written = (domain.tidy(text) for text in dict.fromkeys(texts.get((date, title), [""])))
        summary, *others = dict.fromkeys(tuple(tokenise(text)) for text in written)
        games.append(
            Game(title, date, parts, summary, domain.simulated, domain, other_references=tuple(others))
        )
        if not domain.period:  # the commentary takes any number of rows
            limits.OCCASION.check(len(games[-1].rows), f"{sheets[0].source}: {games[-1]}")
    return sorted(games, key=lambda game: game.date) if domain.period else games


def _with_columns(sheet: Sheet, domain: Description) -> Description:
    """The domain of a dated table, as its first sheet shows it."""
    table, date = domain.tables[0], sheet.require(domain.date)
    if not sheet.rows:
        raise InputError(f"{sheet.name}: there are no rows under the headings")
    keys = sheet.require(table.entity), date, sheet.find(domain.text)
    numbers, words = [], []
    for column, heading in enumerate(sheet.header):
        if column in keys or _ROW_NUMBERS.fullmatch(key := heading_key(heading)) or key == NAME:
            continue
        if cells.holds_numbers(sheet, column):
            numbers.append(heading)
        elif 0 < max(map(len, sheet.column(column))) <= limits.NAME.most:
            words.append(heading)
    period = periods.period_of(sheet.rows[0][date], set(cells.dates(sheet, domain)))
    if not numbers:
        raise InputError(f"{sheet.name}: no column but {table.entity!r} and {domain.date!r} holds numbers")
    return replace(domain, tables=(replace(table, numbers=(*numbers,), words=(*words,)),), period=period)


def read_history(path: PathLike, domain: Description) -> list[Game]:
    """The games of one file, or of all spreadsheets in a folder."""
    sources = sources_in(Path(path), domain) if Path(path).is_dir() else [Path(path)]
    if not sources:
        raise InputError(f"{path}: the folder holds no spreadsheet ({', '.join(SUFFIXES)})")
    return [game for source in sources for game in read_games(source, domain)]


def _keys(sheets: Sequence[Sheet], domain: Description) -> dict[int, list[_Key]]:
    """By each sheet's id, its rows' dates and titles. A title is spelt as it first appears."""
    distinct = {id(sheet): sheet for sheet in sheets}
    is_dated = domain.names_its_dates or any(sheet.find(domain.date) is not None for sheet in sheets)
    is_dated = is_dated or (len(distinct) > 1 and not domain.title)
    if not is_dated:
        _warn_of_unread_dates(sheets[0], domain)
    spellings: dict[str, str] = {}
    keys = {}
    for sheet in distinct.values():
        dates = cells.dates(sheet, domain) if is_dated else [UNDATED] * len(sheet.rows)
        titles = (spellings.setdefault(title.casefold(), title) for title in _titles(sheet, domain, is_dated))
        keys[id(sheet)] = list(zip(dates, titles, strict=True))
    return keys


def _titles(sheet: Sheet, domain: Description, is_dated: bool) -> list[str]:
    """Without dates and titles each row is a game, and rows with equal cells are one."""
    if domain.title:
        titles = cells.words(sheet, domain.title)
        if None in titles:
            raise _empty(sheet, titles.index(None), domain.title)
        return list(filter(None, titles))
    if is_dated:
        return [domain.name] * len(sheet.rows)
    columns = [sheet.require(heading) for table in domain.tables for heading in table.headings]
    numbers: dict[tuple[str, ...], int] = {}
    rows = (tuple(row[column].casefold() for column in columns) for row in sheet.rows)
    return [f"{domain.name} {numbers.setdefault(row, len(numbers) + 1)}" for row in rows]


def _warn_of_unread_dates(sheet: Sheet, domain: Description) -> None:
    read = {sheet.find(heading) for table in domain.tables for heading in (*table.headings, domain.title)}
    for column, heading in enumerate(sheet.header):
        first = [row[column] for row in sheet.rows[:20]]
        is_dates = first and all(readings(text) and not text.isdecimal() for text in first)
        if is_dates and heading and column not in read:
            warnings.warn(
                f"{sheet.name}: there is no column {domain.date!r}, so the games have no history; if "
                f'{heading!r} holds their dates, set date = "{heading}" in the schema',
                stacklevel=2,
            )


def _empty(sheet: Sheet, row: int, heading: str) -> InputError:
    return InputError(f"{sheet.place(row, sheet.require(heading))}: the row has no {heading}")


def _rows(sheet: Sheet, keys: Sequence[_Key], table: Layout, domain: Description) -> dict[_Key, list[Row]]:
    """A flat file repeats a small table's row beside each row of a large one, or fills it in only once."""
    headings = (table.feature, *table.columns[1:])
    entities, mark = cells.words(sheet, table.entity), cells.decimal_mark(sheet, domain)
    columns = [
        cells.features(sheet, table),
        *(cells.numbers(sheet, heading, domain, mark) for heading in table.numbers),
        *(cells.words(sheet, heading) for heading in table.words + table.codes),
    ]
    merged: dict[tuple[_Key, str], tuple[int, list[str | None]]] = {}
    for index, (key, entity, *values) in enumerate(zip(keys, entities, *columns, strict=True)):
        if entity is None:
            if any(values[1:]):
                raise _empty(sheet, index, table.entity)
            continue
        first, kept = merged.setdefault((key, entity.casefold()), (index, values))
        if domain.period and first != index:
            raise InputError(
                f"{sheet.place(index)}: a second row for {table.entity} {entity!r} "
                f"{periods.during(key[0], domain.period)}, after {'row' if sheet.is_frame else 'line'} "
                f"{sheet.lines[first]}; an entity may have one row a date"
            )
        for place, (old, new) in enumerate(zip(kept, values, strict=True)):
            if old and new and old.casefold() != new.casefold():
                when = f"in {key[1]}" if key[0] == UNDATED else f"on {key[0]}"
                raise InputError(
                    f"{sheet.place(index, sheet.require(headings[place]))}: {entity} has {headings[place]} "
                    f"{new!r} {when}, but {old!r} in its row on line {sheet.lines[first]}"
                )
            kept[place] = old or new
    rows: dict[_Key, list[Row]] = {}
    for (key, _), (first, (feature, *values)) in merged.items():
        if feature is None:
            raise _empty(sheet, first, table.feature)
        name, own = str(entities[first]), ""
        if domain.period:  # a bare number would read as a figure, and "A.B" is not "AB"
            name = name if figure(name) is None else f"{table.name[0].upper()}{table.name[1:]} {name}"
            own = name.casefold().replace(":", "")
        rows.setdefault(key, []).append(Row(name, feature, table.columns, (name, *values), own))
    return rows


def read_folder(root: Path, domain: Description) -> dict[str, list[Game]]:
    """The games under each field of `Splits`."""
    sources = [((p.name if p.is_dir() else p.stem).casefold(), p) for p in sources_in(root, domain)]

    def read(name: str, needs_texts: bool) -> list[Game]:
        paths = [path for stem, path in sources if stem == name]
        if len(paths) > 1:
            raise InputError(f"{root}: holds both {paths[0].name} and {paths[1].name}; keep one")
        if not paths and needs_texts:
            raise InputError(f"{root}: has no {name}.csv, {name}.xlsx or folder {name} with the tables")
        games = read_games(paths[0], domain) if paths else []
        if needs_texts and (bare := [game for game in games if not game.summary]):
            raise InputError(
                f"{paths[0]}: {bare[0]} has no text under the heading {domain.text!r} ({len(bare)} of "
                f"{len(games)} have none); such rows belong in history.csv"
            )
        return games

    named = {name: read(name, name in ("train", "valid")) for name in ("train", "valid", "test", "history")}
    more = sorted({stem for stem, _ in sources if stem.startswith("train-")})
    return named | {"extra": [game for name in more for game in read(name, True)]}
