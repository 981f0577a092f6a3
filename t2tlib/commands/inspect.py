"""`t2t inspect`."""

import argparse

from t2tlib.commands import options
from t2tlib.commands.options import at_least
from t2tlib.data.domain import domain_of
from t2tlib.domains.selection import game_at
from t2tlib.errors import InputError
from t2tlib.io.files import sparing_inputs


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_model_and_games(parser)
    add, views = parser.add_argument, "words, fusion, time, heatmap, what-if, beam, attribution or compare"
    add("--index", metavar="N", type=at_least(0), default=0, help="which game, counting from 0")
    add("--texts", metavar="TEXTS", help=f"have the model read these instead: {options.TEXTS_HELP}")
    options.add_field(parser)
    add("--beside", metavar="RUN", help="a second model, to compare with")
    add("--same-text", action="store_true", help="have the second model read the first one's text")
    add("--view", help=f"the view to open: {views}")
    add("--word", metavar="N", type=at_least(0), help="the token to select, counting from 0")
    saves = "the page to write; .svg, .pdf, .png or .csv saves one view"
    add("--out", metavar="FILE.html", required=True, help=saves)


def run(args: argparse.Namespace) -> None:
    if args.same_text and not args.beside:
        raise InputError("--same-text needs a second model to read it; name one with --beside")
    with sparing_inputs(*args.plugin):
        games, history = options.games_and_history(args)
        game, settings = game_at(games, args.index, args.games), options.decoding_settings(args)

        from t2tlib.generation.loading import load_model
        from t2tlib.metrics.texts import as_tokens, load_texts
        from t2tlib.widgets.inspector import Inspector

        other, beside = load_model(args.beside, args.device) if args.beside else None, None
        if args.texts:
            text = domain_of(game).tidy(load_texts(args.texts, games, args.field)[args.index])
            summary = load_model(args.model, args.device).read(game, " ".join(as_tokens([text])[0]), history)
        else:
            summary = load_model(args.model, args.device).describe(game, history, **settings)
        if other and args.same_text:
            beside = other.read(game, summary.tokens, history)
        elif other:
            beside = other.describe(game, history, **settings)
        Inspector(summary, args.view, args.word, beside=beside).save(args.out)
    print(args.out)
