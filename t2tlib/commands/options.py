"""Flags that several commands share."""

import argparse
import atexit
import gc
from collections.abc import Callable
from typing import Any

from t2tlib.config import parse_settings, settings
from t2tlib.data.game import Game
from t2tlib.domains.selection import select_games
from t2tlib.errors import InputError
from t2tlib.runs.manifest import stored_domain

_LENGTHS = {"short": 120, "long": 460}


def add_settings(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument("--set", metavar="KEY=VALUE", action="append", default=[], help=purpose)


def add_device(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--device", default="auto", help="cpu, cuda or cuda:N (default: CUDA if there is a GPU)"
    )


TEXTS_HELP = "one summary per line; or JSON, JSON Lines, a sheet, or a folder with a file per game"


def add_field(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--field", metavar="NAME", help="the key or column of TEXTS that holds the summaries")


GAMES_HELP = "JSON, a table of box scores, a folder of these, any dated table, or sheets in a schema"


def add_dated(add: Callable[..., object]) -> None:
    add("--entity", metavar="COLUMN", help="read any dated table: the heading of what each row is about")
    add("--date", metavar="COLUMN", help="with --entity: the heading of its days, months, quarters or years")


def add_reading(parser: argparse.ArgumentParser, dated: bool = True) -> None:
    if dated:
        add_dated(parser.add_argument)
    parser.add_argument(
        "--column",
        metavar="OURS=THEIRS",
        action="append",
        type=_column,
        default=[],
        help="read the heading THEIRS as our column OURS (t2t audit shows how headings are read)",
    )
    parser.add_argument(
        "--skip-bad", action="store_true", help="leave out each game with a fault, and warn of it"
    )


def _column(text: str) -> tuple[str, str]:
    ours, equals, theirs = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected OURS=THEIRS, such as REB=Boards, found {text!r}")
    return ours.strip(), theirs.strip()


def reading_options(args: argparse.Namespace) -> dict[str, Any]:
    """The flags of `add_reading`, as the keywords of `load_games` and its like."""
    dated = {key: getattr(args, key) for key in ("entity", "date") if getattr(args, key, None) is not None}
    return {
        "columns": dict(getattr(args, "column", ())),
        "skip_bad": getattr(args, "skip_bad", False),
        **dated,
    }


def add_model_and_games(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("games", metavar="GAMES", help=GAMES_HELP)
    add_reading(parser)
    parser.add_argument(
        "--model",
        metavar="RUN",
        help="a run's folder, full, cc, no-time, plus, template or hf:NAME "
        "(default: story, or for --entity template)",
    )
    parser.add_argument(
        "--history", metavar="PATH", help="a file or folder of earlier games; those of GAMES always count"
    )
    parser.add_argument(
        "--schedule", metavar="PATH", help="games or fixtures, from which a summary names the next opponents"
    )
    parser.add_argument(
        "--length",
        metavar="LENGTH",
        type=_length,
        help="short, long, or the tokens to aim for (default: the model's own)",
    )
    parser.add_argument("--beam", metavar="K", type=at_least(1), help="beam size (default: the model's own)")
    parser.add_argument("--guard", action="store_true", help="refuse every claim that the table contradicts")
    add_settings(parser, ", ".join(settings.decoding_settings()))
    add_device(parser)


def games_and_history(args: argparse.Namespace) -> tuple[list[Game], list[Game]]:
    """What the flags of `add_model_and_games` name."""
    reading = reading_options(args)
    if "entity" in reading:
        args.model = args.model or "template"
        if args.schedule:
            raise InputError("--schedule is for basketball, and does not apply to a dated table")
    if args.schedule:
        from t2tlib.domains.basketball.fixtures import seen_in_schedule

        reading["columns"] = seen_in_schedule(args.schedule, reading["columns"])
    # A long history's rows and torch's modules live until the exit. Walking them for cycles, again and again
    # and then once more at the exit, would take a fifth of the wait for one game.
    gc.set_threshold(0)
    try:
        return select_games(args.games, args.history, domain=stored_domain(args.model), **reading)
    finally:
        gc.freeze()
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)


def decoding_settings(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords of `Model.describe`."""
    flags = {"beam": args.beam, "guard": args.guard, "length": args.length}
    if args.schedule:
        from t2tlib.domains.basketball.fixtures import load_schedule

        flags["schedule"] = load_schedule(args.schedule, **reading_options(args))
    return parse_settings(args.set) | {name: value for name, value in flags.items() if value}


def _length(text: str) -> int:
    if text not in _LENGTHS and not (text.isdecimal() and int(text)):
        raise argparse.ArgumentTypeError(f"expected short, long or a number of tokens, found {text!r}")
    return _LENGTHS.get(text) or int(text)


def at_least(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"expected a whole number from {least} up, found {text!r}")
        return int(text)

    return whole_number
