"""`t2t demo`."""

import argparse
import shlex

from t2tlib.config import make_config, parse_settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", metavar="DIR", default="demo", help="where to leave the pages (default: demo)"
    )
    parser.add_argument(
        "--set",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help="change one setting of the tiny preset",
    )


def run(args: argparse.Namespace) -> None:
    make_config("tiny", settings=parse_settings(args.set))  # refuses a bad setting before a kernel starts

    from t2tlib.lab.demo import run_demo

    print(run_demo(args.out, shlex.join(args.set)))
