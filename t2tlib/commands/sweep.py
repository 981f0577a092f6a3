"""`t2t sweep`."""

import argparse
import sys
from typing import Any

from t2tlib.commands.options import add_device, add_settings, at_least
from t2tlib.config.presets import PRESETS
from t2tlib.experiments.experiment import SPLITS


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a sweep file (docs/reproduction.md), or 'paper' for the paper's grid")
    add("--data", metavar="DIR", help="as for `t2t train` (default: the file's, else the simulated league)")
    add("--preset", metavar="P", help=f"{', '.join(PRESETS)} (default: the file's)")
    add_settings(parser, "change a setting in the runs that do not set it; seed=1,2,3 makes a run of each")
    add("--only", metavar="NAME", nargs="+", action="extend", help="run only these, in this order")
    add("--searches", metavar="NAME", nargs="+", action="extend", help="decode with only these searches")
    add("--splits", nargs="+", choices=SPLITS, help="score every run on these (default: the file's)")
    add("--games", metavar="N", type=at_least(0), help="score only the first N games of a split")
    add("--out", metavar="DIR", help="the folder for the runs (default: runs/ and the file's name)")
    add(
        "--report",
        metavar="DIR",
        help="the folder for the report, its results and texts; "
        "runs that it holds are skipped (default: report, inside --out)",
    )
    add("--report-only", action="store_true", help="run nothing; rebuild the report from its results")
    add("--rescore", action="store_true", help="run nothing; score the report's texts again, and rebuild it")
    pool = parser.add_mutually_exclusive_group()
    pool.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler (default: a local pool)")
    pool.add_argument(
        "--workers",
        metavar="N",
        type=at_least(1),
        help="local processes, each with one run at a time (default on a CPU: one a core)",
    )
    add(
        "--together",
        metavar="N",
        type=at_least(1),
        help="train N runs at once in one process (untried on a GPU; default: one at a time)",
    )
    add_device(parser)


def run(args: argparse.Namespace) -> int:
    from t2tlib.experiments.sweep import rebuild_report, run_sweep
    from t2tlib.experiments.sweep_file import grid_settings, load_sweep

    options: dict[str, Any] = {
        key: getattr(args, key) for key in ("data", "preset", "splits", "games", "only")
    } | {"only_searches": args.searches}
    sweep = load_sweep(args.file, args.out, args.device, settings=grid_settings(args.set), **options)
    if args.report_only or args.rescore:
        outcome = rebuild_report(sweep, args.report, args.rescore)
    else:
        outcome = run_sweep(sweep, args.report, args.scheduler, args.workers, args.together)
    print(outcome.page)
    if outcome.failures:
        print(f"t2t: failed: {', '.join(outcome.failures)}", file=sys.stderr)
    return 1 if outcome.failures else 0
