"""`t2t generate`."""

import argparse

from t2tlib.commands.options import add_model_and_games, at_least, decoding_settings, games_and_history
from t2tlib.data.domain import domain_of
from t2tlib.data.text import detokenise


def configure(parser: argparse.ArgumentParser) -> None:
    add_model_and_games(parser)
    parser.add_argument("--limit", metavar="N", type=at_least(0), help="write only the first N games")
    parser.add_argument("--tokens", action="store_true", help="keep RotoWire's tokenisation")
    parser.add_argument("--headline", action="store_true", help="put a headline above each summary")
    parser.add_argument("--paragraphs", action="store_true", help="break each summary into paragraphs")


def run(args: argparse.Namespace) -> None:
    games, history = games_and_history(args)
    settings = decoding_settings(args)

    from t2tlib.generation.loading import load_model

    model, chosen = load_model(args.model, args.device), games[: args.limit]
    summaries = model.describe_all(chosen, history, progress=len(chosen) > 32, **settings)
    for place, summary in enumerate(summaries):
        tokens = summary.tokens
        spans = domain_of(summary.game).paragraphs(tokens, summary.game) if args.paragraphs else [slice(None)]
        parts = [" ".join(tokens[span]) if args.tokens else detokenise(tokens[span]) for span in spans]
        if place and (args.headline or args.paragraphs):
            print("\n")  # one empty line parts paragraphs, and two part reports
        print(*[summary.headline] * args.headline, *parts, sep="\n\n")
