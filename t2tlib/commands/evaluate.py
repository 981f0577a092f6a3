"""`t2t evaluate`: scores summaries against their games."""

import argparse
import json
import math
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from t2tlib.commands.options import TEXTS_HELP, add_field, add_reading, reading_options
from t2tlib.data.domain import Domain, domain_of
from t2tlib.data.game import Game


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", metavar="TEXTS", help=TEXTS_HELP)
    add_field(parser)
    add_reading(parser)
    parser.add_argument(
        "--games", required=True, metavar="GAMES", help="in the order of TEXTS, unless those name their games"
    )
    parser.add_argument(
        "--schema",
        metavar="PATH",
        help="for other domains: a schema file, or a run trained by one (default: schema.toml beside GAMES)",
    )
    parser.add_argument("--against", metavar="TEXTS", help="another system's summaries, for a paired test")
    parser.add_argument(
        "--train",
        action="append",
        metavar="GAMES",
        help="a file of training games (may be repeated); adds scores on the games that none of them has",
    )
    parser.add_argument(
        "--relexicalise", action="store_true", help="first give every name and number one spelling"
    )
    parser.add_argument(
        "--lowercase", action="store_true", help="have BLEU ignore case, as the other scores do"
    )
    parser.add_argument("--resamples", type=int, default=1000, metavar="N", help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the resampling; default: 0")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> None:
    from t2tlib.domains.reading import load_games, load_history
    from t2tlib.metrics.evaluation import Scorer, unscored_note

    games = load_games(args.games, _domain(args.schema), **reading_options(args))
    domain = domain_of(games[0])
    texts = _texts(args.texts, games, args.field)
    other_texts = args.against and _texts(args.against, games, args.field)
    train = [
        game for path in args.train or () for game in load_history(path, domain, **reading_options(args))
    ]
    if not domain.has_extractor:
        print(f"t2t: note: {unscored_note(domain)}", file=sys.stderr)

    scorer = Scorer(games, args.relexicalise, args.lowercase)
    result = scorer.evaluate(texts, args.texts)
    report: dict[str, Any] = {**result.scores, "games": len(games)}
    report["intervals"] = result.intervals(args.resamples, args.seed)
    if other_texts:
        report["against"] = result.against(
            scorer.evaluate(other_texts, args.against), args.resamples, args.seed
        )
    if train:
        unseen = result.unseen(train)
        report["unseen"] = {**unseen.scores, "games": len(unseen.games)} if unseen else {"games": 0}
    print(json.dumps(_with_nulls(report)) if args.json else "\n".join(_lines(report)))


def _domain(path: str | None) -> Domain | None:
    from t2tlib.domains.tabular.schema_file import load_domain
    from t2tlib.runs.manifest import read_manifest, stored_domain

    if path and Path(path).is_dir():
        read_manifest(path)  # refuses a folder that is no run
        return stored_domain(path)
    return load_domain(path) if path else None


def _texts(path: str, games: list[Game], field: str | None) -> list[str]:
    """Tidied as the domain's references are."""
    from t2tlib.metrics.texts import load_texts

    return list(map(domain_of(games[0]).tidy, load_texts(path, games, field)))


def _with_nulls(value: Any) -> Any:
    """JSON has no NaN."""
    if isinstance(value, dict):
        return {key: _with_nulls(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_with_nulls(item) for item in value]
    return None if math.isnan(value) else value


def _lines(report: dict[str, Any]) -> Iterator[str]:
    from t2tlib.metrics.evaluation import METRICS

    unseen, against = report.get("unseen"), report.get("against")
    header = f"{'games: ' + str(report['games']):26}{'score':>7}{'95% interval':>19}"
    if unseen:
        header += f"{'unseen: ' + str(unseen['games']):>15}"
    yield header + (f"{'difference':>12}{'p':>8}" if against else "")
    for key, label in METRICS.items():
        if math.isnan(report[key]):
            yield f"{label:26}{'n/a':>7}"
            continue
        low, high = report["intervals"][key]
        line = f"{label:26}{report[key]:7.2f}{f'{low:.2f} to {high:.2f}':>19}"
        if unseen:
            line += f"{unseen[key]:15.2f}" if key in unseen else f"{'n/a':>15}"
        if against and key in against:
            line += f"{against[key]['difference']:+12.2f}{against[key]['p']:8.3f}"
        yield line
