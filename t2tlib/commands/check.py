"""`t2t check`: holds each stated fact against the box score."""

import argparse
import json

from t2tlib.commands.options import TEXTS_HELP, add_field, add_reading, reading_options
from t2tlib.data.domain import domain_of
from t2tlib.io.files import sparing_inputs


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", metavar="TEXTS", help=TEXTS_HELP)
    add_field(parser)
    add_reading(parser)
    parser.add_argument(
        "--games", required=True, metavar="GAMES", help="in the order of TEXTS, unless those name their games"
    )
    parser.add_argument(
        "--history",
        metavar="PATH",
        help="a file or folder of other games, for streaks, averages and next games",
    )
    parser.add_argument("--all", action="store_true", help="list every claim, not only the errors")
    parser.add_argument("--json", action="store_true", help="print a JSON line for each text")
    parser.add_argument("--html", metavar="FILE", help="also save a page with each claim linked to its cell")


def run(args: argparse.Namespace) -> None:
    with sparing_inputs(*args.plugin):
        _check(args)


def _check(args: argparse.Namespace) -> None:
    from t2tlib.data.findings import tally
    from t2tlib.data.timeline import in_turn
    from t2tlib.domains.reading import load_games, load_history
    from t2tlib.metrics.checks import check_all
    from t2tlib.metrics.texts import load_texts

    reading = reading_options(args)
    games = load_games(args.games, **reading)
    texts = load_texts(args.texts, games, args.field)
    history = load_history(args.history, domain_of(games[0]), **reading) if args.history else []
    checks = check_all(texts, in_turn(games, history), history)
    if args.html:
        from t2tlib.widgets.claims import ClaimsView

        ClaimsView(checks).save(args.html)

    for line, check in enumerate(checks, 1):
        if args.json:
            report = {"errors": [check.record(error) for error in check.errors], **tally([check])}
            if args.all:
                report["claims"] = [check.record(finding) for finding in check.findings]
            print(json.dumps(report))
            continue
        for finding in check.findings if args.all else check.errors:
            words = " ".join(check.tokens[finding.start : finding.end])
            outcome = finding.verdict if finding.expected is None else f"expected: {finding.expected}"
            print(f'line {line}, token {finding.start}: "{words}" ({finding.about}) {outcome}')
    if not args.json:
        counts = tally(checks)
        print(
            f"{counts['supported']} claims supported, {counts['contradicted']} contradicted, "
            f"{counts['not_checkable']} not checkable; per sentence, #Sup {counts['sup']:.2f} and "
            f"#Cont {counts['cont']:.2f}"
        )
