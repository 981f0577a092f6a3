"""`t2t audit`: finds shared games, duplicates, faulty tables and misplaced summaries in a data set."""

import argparse
import json
from collections import Counter
from pathlib import Path

from t2tlib.data.game import Game
from t2tlib.domains.reading import load_files

SHOWN = 5
_ORDER = ("train", "valid", "dev", "test")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="files of games, one for each split, or a folder"
    )
    parser.add_argument("--all", action="store_true", help=f"list every problem, not {SHOWN} of each kind")
    parser.add_argument("--json", action="store_true", help="print one JSON object with every problem")


def run(args: argparse.Namespace) -> None:
    from t2tlib.domains.basketball.audit import KINDS, audit

    files = {file: games for path in args.paths for file, games in _files(Path(path)).items()}
    unambiguous = len({file.name for file in files}) == len(files)
    splits = {file.name if unambiguous else str(file): games for file, games in files.items()}
    problems = audit(splits)
    sizes = {split: len(games) for split, games in splits.items()}
    distinct = len({game.key for games in splits.values() for game in games})
    if args.json:
        records = [problem._asdict() for problem in problems]
        print(json.dumps({"splits": sizes, "distinct_games": distinct, "problems": records}))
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


def _files(path: Path) -> dict[Path, list[Game]]:
    """A folder's files come training first, so that a shared game is reported in the split that it spoils."""

    def place(file: Path) -> tuple[int, str]:
        ranks = (rank for rank, split in enumerate(_ORDER) if file.stem.lower().startswith(split))
        return next(ranks, len(_ORDER)), file.stem

    files = load_files(path)
    return {file: files[file] for file in sorted(files, key=place)}
