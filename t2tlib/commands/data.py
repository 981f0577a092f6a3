"""`t2t data`."""

import argparse

from t2tlib.domains.basketball.league import simulated_splits
from t2tlib.domains.basketball.rotowire import games_json
from t2tlib.io.files import write_new_files


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    fetch = actions.add_parser("fetch", help="download RotoWire and print its folder")
    fetch.add_argument("--url", help="another address or a local copy of rotowire.tar.bz2")
    fetch.add_argument("--sha256", metavar="HEX", help="refuse an archive with another checksum")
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
        from t2tlib.domains.basketball.fetch import ROTOWIRE_URL, fetch_rotowire

        print(fetch_rotowire(args.out, args.url or ROTOWIRE_URL, args.sha256))
    elif args.action == "weathergov":
        from t2tlib.domains.tabular.weathergov import write_weathergov

        print(write_weathergov(args.source, args.out))
    elif args.domain == "weather":
        from t2tlib.domains.tabular.weather import write_weather

        print(write_weather(args.out))
    else:
        league = simulated_splits()
        files = {f"{name}.json": games_json(getattr(league, name)) for name in ("train", "valid", "test")}
        print(write_new_files(args.out, files))
