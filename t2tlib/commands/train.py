"""`t2t train`."""

import argparse
import os

from t2tlib.commands.options import add_device, add_reading, reading_options
from t2tlib.config import make_config, parse_settings
from t2tlib.config.presets import PRESETS
from t2tlib.config.registry import definition, names
from t2tlib.errors import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        metavar="DIR",
        help="a folder with train.json and valid.json, or with schema.toml and its spreadsheets; "
        "with --entity, one table (default: the simulated league)",
    )
    parser.add_argument("--out", metavar="RUN", required=True, help="the folder to write the run to")
    parser.add_argument(
        "--preset",
        metavar="P",
        help=f"{', '.join(PRESETS)} (default: dated with --entity, laptop with --data, else tiny)",
    )
    trained = (name for name in names("system") if definition(name).is_trained)
    parser.add_argument(
        "--system", metavar="S", help=f"{', '.join(trained)} (default: plus with --entity, else full)"
    )
    parser.add_argument(
        "--set",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help="change one setting (t2t settings lists them)",
    )
    parser.add_argument(
        "--resume", action="store_true", help="continue the run in RUN, with its own settings"
    )
    add_reading(parser)
    add_device(parser)


def run(args: argparse.Namespace) -> None:
    settings = parse_settings(args.set)
    preset = args.preset or ("dated" if args.entity else "laptop" if args.data else "tiny")
    config = make_config(preset, args.system or ("plus" if args.entity else "full"), settings, warn=False)

    from t2tlib.domains.reading import load_splits
    from t2tlib.runs.run import Run
    from t2tlib.training.train import train

    if args.resume and not args.preset and Run(args.out).manifest_file.exists():
        system = {"system": args.system} if args.system else {}
        config = Run(args.out).config().updated(**system | settings)
    if not config.is_trained:
        advice = f"write with it as it is: t2t generate GAMES --model {config.system}"
        raise InputError(f"the {config.system} system has no network to train; {advice}")
    config.warn_of_idle(settings)
    if args.data:
        splits = load_splits(args.data, **reading_options(args))
    elif args.entity or args.date:
        raise InputError("--entity and --date name the columns of a table; give it with --data")
    else:
        from t2tlib.domains.basketball.league import simulated_splits

        splits = simulated_splits()
    trained = train(splits, args.out, config, resume=args.resume, device=args.device)
    if os.environ.get("RANK", "0") == "0":  # once, however many processes torchrun started
        print(trained.folder)
