"""`t2t demo`."""

import argparse

from t2tlib.commands.options import add_settings
from t2tlib.config import make_config, parse_settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", metavar="DIR", default="demo", help="the pages' folder (default: demo)")
    add_settings(parser, "change one setting of the tiny preset")


def run(args: argparse.Namespace) -> None:
    make_config("tiny", settings=parse_settings(args.set))  # refuses a bad setting before a kernel starts

    from t2tlib.lab.demo import run_demo

    print(run_demo(args.out, parse_settings(args.set)))
