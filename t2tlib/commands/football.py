"""`t2t football`: a report for each match."""

import argparse
import json
import sys
from pathlib import Path

from t2tlib.errors import InputError
from t2tlib.football import Reporter, copy_templates
from t2tlib.football.match import NotPlayedError
from t2tlib.football.reading import INVENTED, read_each


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "matches",
        nargs="*",
        metavar="MATCH",
        help="a file of PASS's XML or openfootball's JSON, or a folder of them (default: invented matches)",
    )
    parser.add_argument(
        "--for",
        dest="audience",
        choices=("home", "away", "neutral"),
        default="neutral",
        help="whose fans read the report (default: neutral)",
    )
    parser.add_argument("--lang", default="en", metavar="nl|en", help="the language (default: en)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="another seed gives other wording")
    parser.add_argument("--json", action="store_true", help="print a JSON line for each match")
    parser.add_argument("--trace", action="store_true", help="as --json, with the trace of every sentence")
    parser.add_argument("--templates", type=Path, metavar="DIR", help="use your own templates")
    parser.add_argument(
        "--copy-templates", type=Path, metavar="DIR", help="copy the shipped templates to DIR, and stop"
    )


def run(args: argparse.Namespace) -> int:
    if args.copy_templates:
        copy_templates(args.copy_templates)
        print(
            f"Copied the templates. Edit them, then pass --templates {args.copy_templates}", file=sys.stderr
        )
        return 0
    reporter = Reporter(args.lang, args.seed, args.templates)
    if not args.matches:
        print("t2t: no MATCH given, so these matches, clubs and players are invented", file=sys.stderr)
    written, failed = 0, False
    for outcome in read_each(args.matches or [INVENTED]):
        try:
            if isinstance(outcome, InputError):
                raise outcome
            report = reporter.write(outcome, args.audience)
        except InputError as error:
            print(f"t2t: {error}", file=sys.stderr)
            failed = failed or not isinstance(error, NotPlayedError)  # a season's file lists future fixtures
            continue
        if args.json or args.trace:
            print(json.dumps(report.to_json(args.trace), ensure_ascii=False))
        else:
            print(f"\n\n{report}" if written else report)
        written += 1
    return 2 if failed or not written else 0
