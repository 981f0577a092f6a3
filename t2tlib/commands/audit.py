"""`t2t audit`: shows how headings are read, and finds shared games, duplicates and faults in a data set."""

import argparse
import json
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from t2tlib.commands.options import add_reading, reading_options
from t2tlib.data.game import Game
from t2tlib.domains.basketball.reading import game_files
from t2tlib.domains.reading import load_files
from t2tlib.domains.tabular.schema_file import domain_beside
from t2tlib.io.reading_options import ReadingOptions

SHOWN = 5
_ORDER = ("train", "valid", "dev", "test")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="files of games, one for each split, or a folder"
    )
    add_reading(parser, dated=False)
    parser.add_argument("--all", action="store_true", help=f"list every problem, not {SHOWN} of each kind")
    parser.add_argument("--json", action="store_true", help="print one JSON object with every problem")


def run(args: argparse.Namespace) -> None:
    from t2tlib.domains.basketball.audit import KINDS, audit

    reading = reading_options(args)
    headings = [table for path in args.paths for table in _headings(Path(path), ReadingOptions(**reading))]
    if not args.json:  # first, because they explain most refusals
        for table in headings:
            print("\n".join(_heading_lines(table)), end="\n\n", flush=True)
    files = {file: games for path in args.paths for file, games in _files(Path(path), reading).items()}
    unambiguous = len({file.name for file in files}) == len(files)
    splits = {file.name if unambiguous else str(file): games for file, games in files.items()}
    problems = audit(splits)
    sizes = {split: len(games) for split, games in splits.items()}
    distinct = len({game.key for games in splits.values() for game in games})
    if args.json:
        records = [problem._asdict() for problem in problems]
        print(
            json.dumps(
                {"splits": sizes, "distinct_games": distinct, "problems": records, "headings": headings}
            )
        )
        return

    print(f"{sum(sizes.values())} entries, {distinct} distinct games")
    for kind, title in KINDS.items():
        found = [problem for problem in problems if problem.kind == kind]
        by_split = ", ".join(
            f"{count} in {split}" for split, count in Counter(p.split for p in found).items()
        )
        print(f"\n{title.capitalize()}: {by_split or 'none'}")
        for problem in found if args.all else found[:SHOWN]:
            print(f"  {problem.split}[{problem.position}] {problem.game}: {problem.detail}")
        if len(found) > SHOWN and not args.all:
            print(f"  and {len(found) - SHOWN} more (--all lists them)")


def _headings(path: Path, options: ReadingOptions) -> list[dict[str, Any]]:
    from t2tlib.domains.basketball.box_scores.files import SUFFIXES, explain_headings

    files = [file for file in game_files(path) if file.suffix.lower() in SUFFIXES and file.is_file()]
    tables = {} if domain_beside(path) else explain_headings(files, options)
    return [
        {"tables": names, "columns": [heading._asdict() for heading in headings]}
        for headings, names in tables.items()
    ]


def _heading_lines(table: dict[str, Any]) -> Iterator[str]:
    first, *others = table["tables"]
    yield f"Headings of {first}{f' and {len(others)} more' if others else ''}:"
    names = [column["text"] or f"(column {column['letter']})" for column in table["columns"]]
    fields = [column["read_as"] for column in table["columns"]]
    read = [(name, field) for name, field in zip(names, fields, strict=True) if field]
    width = max((len(name) for name, _ in read), default=0)
    yield from (f"  {name:{width}}  read as {field}" for name, field in read)
    unread = ", ".join(name for name, field in zip(names, fields, strict=True) if not field)
    yield textwrap.fill(f"Not read: {unread or 'none'}", 100, initial_indent="  ", subsequent_indent="    ")


def _files(path: Path, reading: dict[str, Any]) -> dict[Path, list[Game]]:
    """A folder's files come training first, so that a shared game is reported in the split that it spoils."""

    def place(file: Path) -> tuple[int, str]:
        ranks = (rank for rank, split in enumerate(_ORDER) if file.stem.lower().startswith(split))
        return next(ranks, len(_ORDER)), file.stem

    files = load_files(path, **reading)
    return {file: files[file] for file in sorted(files, key=place)}
