"""`t2t train`."""

import argparse
import os

from t2tlib.commands.options import add_device
from t2tlib.config import PRESETS, SYSTEMS, make_config, parse_settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        metavar="DIR",
        help="a folder with train.json and valid.json, or with schema.toml and the spreadsheets it describes "
        "(default: the simulated league)",
    )
    parser.add_argument("--out", metavar="RUN", required=True, help="the folder to write the run to")
    parser.add_argument(
        "--preset", metavar="P", help=f"{', '.join(PRESETS)} (default: laptop with --data, else tiny)"
    )
    parser.add_argument("--system", metavar="S", help=f"{', '.join(SYSTEMS)} (default: full)")
    parser.add_argument(
        "--set",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help="change one setting (docs/training.md)",
    )
    parser.add_argument(
        "--resume", action="store_true", help="continue the run in RUN, with its own settings"
    )
    add_device(parser)


def run(args: argparse.Namespace) -> None:
    settings = parse_settings(args.set)
    config = make_config(args.preset or ("laptop" if args.data else "tiny"), args.system or "full", settings)

    from t2tlib.data.splits import load_splits
    from t2tlib.training.loop import train
    from t2tlib.training.run import Run

    if args.resume and not args.preset and Run(args.out).manifest_file.exists():
        system = {"system": args.system, **SYSTEMS[args.system]} if args.system else {}
        config = Run(args.out).config().replace(**system | settings)
    if args.data:
        splits = load_splits(args.data)
    else:
        from t2tlib.data.league import simulated_splits

        splits = simulated_splits()
    trained = train(splits, args.out, config, resume=args.resume, device=args.device)
    if os.environ.get("RANK", "0") == "0":  # once, however many processes torchrun started
        print(trained.folder)
