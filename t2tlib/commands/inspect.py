"""`t2t inspect`."""

import argparse

from t2tlib.commands.options import add_model_and_games, at_least, decoding_settings
from t2tlib.data.selection import game_at, select_games


def configure(parser: argparse.ArgumentParser) -> None:
    add_model_and_games(parser)
    parser.add_argument(
        "--index", metavar="N", type=at_least(0), default=0, help="which game, counting from 0"
    )
    parser.add_argument("--out", metavar="FILE.html", required=True, help="the page to write")


def run(args: argparse.Namespace) -> None:
    games, history = select_games(args.games, args.history)
    game = game_at(games, args.index, args.games)

    from t2tlib.writer import load_model

    load_model(args.model, args.device).describe(game, history, **decoding_settings(args)).save(args.out)
    print(args.out)
