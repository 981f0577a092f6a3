"""`t2t evaluate`: scores summaries against their games."""

import argparse
import json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", metavar="TEXTS", help="one summary per line, tokenised or prose")
    parser.add_argument("--games", required=True, metavar="GAMES", help="the games, in the order of TEXTS")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> None:
    from t2tlib import load_games
    from t2tlib.metrics.bleu import corpus_bleu
    from t2tlib.metrics.texts import load_texts

    games = load_games(args.games)
    bleu = corpus_bleu(load_texts(args.texts, games), games)
    print(json.dumps({"bleu": bleu}) if args.json else f"BLEU {bleu:.2f}")
