"""`t2t prompt`."""

import argparse
import json

from t2tlib.commands.options import GAMES_HELP, add_reading, at_least, reading_options
from t2tlib.data.timeline import Timelines
from t2tlib.domains.selection import select_games
from t2tlib.generation.prompts import INSTRUCTION, prompt


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("games", metavar="GAMES", help=GAMES_HELP)
    add_reading(parser)
    add("--history", metavar="PATH", help="a file or folder of earlier games; those of GAMES always count")
    earlier = "earlier games to give for each row (default: 3 with --history, else 0)"
    add("--earlier", metavar="N", type=at_least(0), help=earlier)
    add("--instruction", metavar="TEXT", default=INSTRUCTION, help="what stands before the tables")
    add("--limit", metavar="N", type=at_least(0), help="only the first N games")


def run(args: argparse.Namespace) -> None:
    games, history = select_games(args.games, args.history, **reading_options(args))
    window = 3 * bool(args.history) if args.earlier is None else args.earlier
    timelines = Timelines(history) if window else None
    for index, game in enumerate(games[: args.limit]):
        text = prompt(game, timelines, window, args.instruction)
        print(json.dumps({"index": index, "game": str(game), "prompt": text}, ensure_ascii=False))
