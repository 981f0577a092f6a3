"""`t2t inspect`."""

import argparse

from t2tlib.commands.options import (
    TEXTS_HELP,
    add_field,
    add_model_and_games,
    at_least,
    decoding_settings,
    games_and_history,
)
from t2tlib.data.domain import domain_of
from t2tlib.domains.selection import game_at
from t2tlib.generation.summary import Summary
from t2tlib.io.files import sparing_inputs


def configure(parser: argparse.ArgumentParser) -> None:
    add_model_and_games(parser)
    parser.add_argument(
        "--index", metavar="N", type=at_least(0), default=0, help="which game, counting from 0"
    )
    parser.add_argument("--texts", metavar="TEXTS", help=f"have the model read these instead: {TEXTS_HELP}")
    add_field(parser)
    parser.add_argument("--beside", metavar="RUN", help="a second model, to compare with")
    parser.add_argument(
        "--view", help="the view to open: words, fusion, time, heatmap, what-if, beam, attribution or compare"
    )
    parser.add_argument("--word", metavar="N", type=at_least(0), help="the token to select, counting from 0")
    parser.add_argument(
        "--out",
        metavar="FILE.html",
        required=True,
        help="the page to write; .svg, .pdf, .png or .csv saves one view",
    )


def run(args: argparse.Namespace) -> None:
    with sparing_inputs(*args.plugin):
        _inspect(args)


def _inspect(args: argparse.Namespace) -> None:
    games, history = games_and_history(args)
    game = game_at(games, args.index, args.games)

    from t2tlib.generation.loading import load_model
    from t2tlib.metrics.texts import as_tokens, load_texts
    from t2tlib.widgets.inspector import Inspector

    def summary_by(model: str | None) -> Summary:
        return load_model(model, args.device).describe(game, history, **decoding_settings(args))

    beside = summary_by(args.beside) if args.beside else None
    if args.texts:
        text = domain_of(game).tidy(load_texts(args.texts, games, args.field)[args.index])
        summary = load_model(args.model, args.device).read(game, " ".join(as_tokens([text])[0]), history)
    else:
        summary = summary_by(args.model)
    Inspector(summary, args.view, args.word, beside=beside).save(args.out)
    print(args.out)
