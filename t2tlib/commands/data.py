"""`t2t data`."""

import argparse
from pathlib import Path

from t2tlib.domains.basketball.fetch import ROTOWIRE_URL, fetch_rotowire
from t2tlib.domains.basketball.league import simulated_splits
from t2tlib.domains.basketball.rotowire import save_games
from t2tlib.errors import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    fetch = actions.add_parser("fetch", help="download RotoWire and print its folder")
    fetch.add_argument(
        "--url", default=ROTOWIRE_URL, help="another address or a local copy of rotowire.tar.bz2"
    )
    fetch.add_argument("--out", metavar="DIR", help="the folder to fill (default: in the user's cache)")
    simulate = actions.add_parser(
        "simulate", help="write the simulated league, or simulated weather, as files"
    )
    simulate.add_argument("--domain", choices=("basketball", "weather"), default="basketball")
    simulate.add_argument("--out", metavar="DIR", required=True, help="the folder to fill")
    convert = actions.add_parser("weathergov", help="turn a copy of WeatherGov into a folder to train on")
    convert.add_argument("source", metavar="SOURCE", help="a folder with .src and .tgt files")
    convert.add_argument("--out", metavar="DIR", required=True, help="the folder to fill")


def run(args: argparse.Namespace) -> None:
    if args.action == "fetch":
        print(fetch_rotowire(args.out, args.url))
        return
    if args.action == "weathergov":
        from t2tlib.domains.tabular.weathergov import write_weathergov

        print(write_weathergov(args.source, args.out))
        return
    if args.domain == "weather":
        from t2tlib.domains.tabular.weather import write_weather

        print(write_weather(args.out))
        return
    league = simulated_splits()
    files = {Path(args.out) / f"{name}.json": getattr(league, name) for name in ("train", "valid", "test")}
    for path in files:
        if path.exists():
            raise InputError(f"{path}: already exists; choose another folder")
    for path, games in files.items():
        save_games(games, path)
    print(args.out)
