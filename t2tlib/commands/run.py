"""`t2t run`."""

import argparse

from t2tlib.lab.workspace import packaged_notebooks


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("notebook", metavar="NOTEBOOK", help=f"a file, or one of: {', '.join(packaged_notebooks())}")
    add(
        "-p",
        "--parameter",
        nargs=2,
        metavar=("NAME", "VALUE"),
        action="append",
        default=[],
        help="set a parameter",
    )
    add("--out", metavar="DIR", default="out", help="where to leave the results (default: out)")


def run(args: argparse.Namespace) -> None:
    from t2tlib.lab.batch import run_notebook

    print(run_notebook(args.notebook, dict(args.parameter), args.out))
