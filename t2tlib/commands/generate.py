"""`t2t generate`."""

import argparse

from t2tlib.commands.options import add_model_and_games, at_least, decoding_settings, reading_options
from t2tlib.domains.selection import select_games
from t2tlib.runs.manifest import stored_domain


def configure(parser: argparse.ArgumentParser) -> None:
    add_model_and_games(parser)
    parser.add_argument("--limit", metavar="N", type=at_least(0), help="write only the first N games")
    parser.add_argument("--tokens", action="store_true", help="keep RotoWire's tokenisation")


def run(args: argparse.Namespace) -> None:
    games, history = select_games(
        args.games, args.history, domain=stored_domain(args.model), **reading_options(args)
    )

    from t2tlib.generation.loading import load_model

    model, chosen = load_model(args.model, args.device), games[: args.limit]
    for summary in model.describe_all(chosen, history, progress=len(chosen) > 32, **decoding_settings(args)):
        print(" ".join(summary.tokens) if args.tokens else summary.text)
