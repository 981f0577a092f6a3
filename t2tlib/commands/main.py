"""The `t2t` command: parses arguments and hands over to a module of `t2tlib.commands`."""

import argparse
import errno
import importlib
import io
import os
import sys
import warnings
from collections.abc import Sequence

from t2tlib._version import __version__
from t2tlib.errors import InputError
from t2tlib.plugins import blame, load_plugin

COMMANDS = {
    "demo": "train on the simulated league, write summaries, and leave a page with the inspector",
    "lab": "copy the notebooks to a working folder and open JupyterLab",
    "run": "run a notebook with parameters and export it as a page that works offline",
    "data": "download RotoWire, or write out the simulated league",
    "train": "train a model",
    "settings": "list every setting with its meaning, its range and its value in each preset",
    "generate": "write a summary of each game",
    "prompt": "write each game as a prompt for a language model",
    "evaluate": "score summaries against their games",
    "check": "check each stated fact against the box score",
    "audit": "find shared games, duplicates and faulty tables in a data set",
    "inspect": "save the inspector for one game as an HTML file",
    "sweep": "train and score a grid of runs, on a local pool or a Dask cluster",
    "bench": "measure the speed of training and decoding, side by side with rivals",
    "football": "write football reports for each side's fans",
    "study": "run and analyse a human evaluation",
}
_WITHOUT_PLUGINS = ("lab", "data", "audit", "football", "study")
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def build_parser(command: str | None = None) -> argparse.ArgumentParser:
    """The parser of `t2t`. Only `command`'s module is imported, which keeps start-up quick."""
    parser = argparse.ArgumentParser(prog="t2t", description="A laboratory for table-to-text generation.")
    parser.add_argument("--version", action="version", version=f"t2tlib {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, purpose in COMMANDS.items():
        subparser = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        if name == command:
            module = importlib.import_module(f"t2tlib.commands.{name}")
            module.configure(subparser)
            subparser.set_defaults(handler=module.run, plugin=[])
            if name not in _WITHOUT_PLUGINS:
                advice = "first load a Python file or module that adds parts (docs/extending.md)"
                subparser.add_argument("--plugin", metavar="FILE_OR_MODULE", action="append", help=advice)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # no single legacy code page holds every player's name
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    words = list(sys.argv[1:] if argv is None else argv)
    args = build_parser(words[0] if words else None).parse_args(words)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: print(f"t2t: warning: {message}", file=sys.stderr)
            for plugin in args.plugin:
                load_plugin(plugin)
            status = args.handler(args)
        sys.stdout.flush()
    except InputError as error:
        print(f"t2t: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("t2t: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:  # the reader has gone, as in `t2t generate ... | head`
        _discard_output()
        return 0
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _NO_ROOM:
            _discard_output()
            place = error.filename or "the output"
            print(f"t2t: {place}: cannot be written ({error.strerror})", file=sys.stderr)
            return 2
        if not (blamed := blame(error)):
            raise
        print(f"t2t: {blamed}", file=sys.stderr)
        return 2
    return int(status or 0)


def _discard_output() -> None:
    """What standard output cannot take must go somewhere, or Python would fail on it again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
