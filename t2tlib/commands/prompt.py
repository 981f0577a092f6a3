"""`t2t prompt`."""

import argparse
import json
from collections.abc import Callable

from t2tlib.commands.options import GAMES_HELP, add_reading, at_least, reading_options
from t2tlib.data.timeline import Timelines
from t2tlib.domains.selection import select_games
from t2tlib.generation.prompts import INSTRUCTION, estimated_tokens, prompt, warn_of_omissions


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("games", metavar="GAMES", help=GAMES_HELP)
    add_reading(parser)
    add("--history", metavar="PATH", help="a file or folder of earlier games; those of GAMES always count")
    earlier = "earlier games to give for each row (default: 3 with --history, else 0)"
    add("--earlier", metavar="N", type=at_least(0), help=earlier)
    add("--instruction", metavar="TEXT", default=INSTRUCTION, help="what stands before the tables")
    budget = "the most tokens in a prompt; 0 is any number (default: %(default)s)"
    add("--budget", metavar="N", type=at_least(0), default=4000, help=budget)
    add("--model", metavar="hf:NAME", help="count with this model's tokenizer (default: an estimate)")
    add("--limit", metavar="N", type=at_least(0), help="only the first N games")


def run(args: argparse.Namespace) -> None:
    games, history = select_games(args.games, args.history, **reading_options(args))
    window = 3 * bool(args.history) if args.earlier is None else args.earlier
    timelines = Timelines(history) if window else None
    count: Callable[[str], int] = estimated_tokens
    if args.model:
        from t2tlib.pretrained.tokens import Tokenizer

        count = Tokenizer(args.model).count
    prompts = [
        prompt(game, timelines, window, args.instruction, args.budget, count) for game in games[: args.limit]
    ]
    warn_of_omissions(prompts, "--budget")
    for index, own in enumerate(prompts):
        line = {"index": index, "game": str(own.game), "prompt": own.text, "left_out": own.left_out}
        print(json.dumps(line, ensure_ascii=False))
