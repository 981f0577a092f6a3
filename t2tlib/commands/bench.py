"""`t2t bench`."""

import argparse
import json
from collections.abc import Iterator
from typing import Any

from t2tlib.commands.options import add_device, add_settings
from t2tlib.config import parse_settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--quick", action="store_true", help="only the three main ratios, in a minute or two")
    parser.add_argument(
        "--waits", action="store_true", help="instead, how long the answers about one game take"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--opennmt", metavar="PYTHON", help="the Python of an environment with OpenNMT-py 3.5"
    )
    add_settings(parser, "change one setting of the paper preset")
    add_device(parser)


def run(args: argparse.Namespace) -> None:
    from t2tlib.bench.suite import benchmark, waits

    if args.waits:
        report = waits(args.device, settings=parse_settings(args.set))
    else:
        report = benchmark(args.quick, args.device, args.opennmt, parse_settings(args.set))
    print(json.dumps(report, indent=2) if args.json else "\n".join(_lines(report)))


def _lines(report: dict[str, Any]) -> Iterator[str]:
    yield ", ".join(f"{name}: {value}" for name, value in report["machine"].items())
    for part in ("rates", "ratios"):
        yield f"\n{part:22}{'median':>9}{'lowest':>9}{'highest':>9}"
        for name, row in report[part].items():
            figures = "".join(f"{row[key]:9.2f}" for key in ("median", "low", "high"))
            yield f"{name:22}{figures}  {row.get('unit', '')}".rstrip()
    if "memory" in report:
        yield f"\npeak memory of the largest batch: {report['memory']['peak_mb']:.0f} MB"
        for run in report["growth"]:
            yield f"one tiny epoch on {run['games']} games: {run['seconds']:.1f} s, {run['peak_mb']:.0f} MB"
