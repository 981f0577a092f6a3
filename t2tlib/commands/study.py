"""`t2t study`: from system outputs to the tables of a paper."""

from __future__ import annotations

import argparse
import dataclasses
import json
import sys
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from t2tlib import studies
from t2tlib.commands.options import TEXTS_HELP, add_dated
from t2tlib.data.domain import domain_of
from t2tlib.errors import InputError
from t2tlib.io.cells import parse_number
from t2tlib.io.files import locked, sparing_inputs


def configure(parser: argparse.ArgumentParser) -> None:
    steps = parser.add_subparsers(title="steps", metavar="STEP", required=True)

    def step(name: str, action: Callable[[argparse.Namespace], None], *aliases: str) -> Callable[..., object]:
        subparser = steps.add_parser(name, aliases=aliases, help=action.__doc__, description=action.__doc__)
        subparser.set_defaults(action=action)
        return subparser.add_argument

    add = step("new", _new)
    add("design", choices=("ratings", "facts", "errors", "best-worst"))
    add("outputs", nargs="+", metavar="SYSTEM=TEXTS", help=TEXTS_HELP)
    add("--field", metavar="NAME", help="the key or column of each TEXTS that holds the texts")
    add("--out", required=True, metavar="STUDY", help="the file to write")
    add("--games", metavar="GAMES", help="the games, to pair the texts by; facts and errors need them")
    add_dated(add)
    add("--history", metavar="PATH", help="for errors: other games, for the checker")
    add("--sentences", type=int, metavar="N", help="for facts: drawn from each summary (default: 4)")
    add("--teams", metavar="TABLE", help="for ratings: a column per system with the team of each text")
    add("--raters", metavar="N|NAME,...", help="(default: 20 for ratings, else 3)")
    add("--raters-per-page", type=int, metavar="N", help="share the pages out (default: all see all)")
    add("--items", type=int, metavar="N", help="draw this many inputs at random (default: all)")
    add("--lang", dest="language", choices=("en", "nl"), help="(default: en)")
    add("--order", choices=("random", "fixed"), help="of pages, sides and options (default: random)")
    add("--seed", type=int, metavar="N")
    add("--title")
    add("--detokenise", action="store_true", help="show tokenised texts as prose")
    add("--simulated", action="store_true", help="a dry run: label whatever is answered as simulated")
    add("--force", action="store_true", help="replace STUDY, without which its forms cannot be collected")

    add = step("forms", _forms)
    add("study", metavar="STUDY")
    add("--out", required=True, metavar="DIR")
    add("--as", dest="kind", choices=("html", "xlsx"), default="html", help="(default: html)")

    add = step("collect", _collect)
    add("study", metavar="STUDY")
    add("returned", nargs="+", metavar="FILE", help="raters' JSON files and workbooks, or folders of them")
    _add_answers_out(add)

    add = step("import", _import)
    _add_reading(add)
    _add_answers_out(add)

    add = step("simulate", _simulate)
    add("study", metavar="STUDY")
    add("--seed", type=int, default=0, metavar="N")
    _add_answers_out(add)

    add = step("analyse", _analyse, "analyze")
    _add_reading(add)
    add("--exclude", action="append", default=[], metavar="RATER", help="exclude, besides the flagged raters")
    add("--keep", action="append", default=[], metavar="RATER", help="do not exclude this flagged rater")
    add("--study", metavar="STUDY", help="adds the study's title and properties")
    add("--against", action="append", default=[], metavar="SOURCE", help="an earlier study, as for compare")
    _add_results(add)

    add = step("cv", _cv)
    add("values", nargs="+", metavar="VALUE", help="the same figure from each study")
    add("--scale-min", default="0", metavar="M", help="where the scale starts (default: 0)")
    add("--scale-max", metavar="M", help="where it ends, to check the values")
    add("--json", action="store_true", help="print one JSON object")

    add = step("compare", _compare)
    add(
        "sources", nargs="+", metavar="SOURCE", help="answers, a report or run folder, JSON scores or a table"
    )
    add("--scale-min", metavar="M", help="for the figures whose scale no source states (default: 0)")
    _add_results(add)

    add = step("power", _power)
    add("--difference", required=True, metavar="D", help="the smallest that matters, in points of the scale")
    add("--raters", type=int, default=20, metavar="N", help="(default: 20)")
    add("--items", type=int, default=10, metavar="N", help="(default: 10)")
    add("--sd", default="1", metavar="S", help="the deviation of single ratings (default: 1)")
    add(
        "--pilot",
        nargs=4,
        metavar=("FILE", "CRITERION", "SYSTEM", "SYSTEM"),
        help="measure, in place of --sd",
    )
    add("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> None:
    if args.action is _forms:  # it reads the workbooks that it replaces, to see that they hold no answers
        _forms(args)
    else:
        with sparing_inputs():
            args.action(args)


def _add_reading(add: Callable[..., object]) -> None:
    add("file", metavar="FILE", help="answers as CSV or xlsx")
    add("--column", action="append", default=[], metavar="ROLE=HEADING", help="such as rater=ResponseId")
    add("--label", action="append", default=[], metavar="ANSWER=MEANING", help="such as Left=A or C=tie")
    add("--scale", nargs=2, metavar=("LOW", "HIGH"), help="scores beyond it are reported as invalid")
    add("--tab", metavar="NAME", help="the workbook's tab")
    add("--mapping", metavar="JSON", help="a column mapping, for exports with a column per question")


def _add_answers_out(add: Callable[..., object]) -> None:
    add("--out", required=True, metavar="ANSWERS", help="the CSV file to write")
    add("--force", action="store_true", help="replace ANSWERS if it is there")


def _add_results(add: Callable[..., object]) -> None:
    add("--out", metavar="DIR", help="write a report with figures, and tables as Markdown, CSV and LaTeX")
    add("--json", action="store_true", help="print one JSON object")


def _new(args: argparse.Namespace) -> None:
    """make a study from system outputs"""
    from t2tlib.domains.reading import load_games, load_history
    from t2tlib.studies.outputs import read_outputs, read_teams

    _refuse_to_replace(args)
    uses = {"sentences": ["facts"], "teams": ["ratings"], "history": ["errors"]}
    for flag, designs in uses.items():
        if getattr(args, flag) is not None and args.design not in designs:
            raise InputError(f"--{flag} is for the design {' or '.join(map(repr, designs))}")
    games = load_games(args.games, entity=args.entity, date=args.date) if args.games else []
    outputs, teams = read_outputs(_pairs(args.outputs, "SYSTEM=TEXTS"), args.detokenise, args.field, games)
    names = ("raters_per_page", "items", "language", "order", "seed", "title", "simulated", "sentences")
    settings = {name: getattr(args, name) for name in names if getattr(args, name) is not None}
    if args.raters:
        listed = [name.strip() for name in args.raters.split(",")]
        settings["raters"] = int(args.raters) if args.raters.isdecimal() else listed
    if args.design == "ratings":
        teams = read_teams(args.teams, list(outputs)) if args.teams else teams
        study = studies.ratings_study(outputs, teams, **settings)
    elif args.design == "best-worst":
        study = studies.best_worst_study(outputs, **settings)
    elif not args.games:
        raise InputError(f"the design {args.design!r} shows the box scores: give them with --games")
    elif args.design == "facts":
        study = studies.facts_study(outputs, games, **settings)
    else:
        history = load_history(args.history, domain_of(games[0])) if args.history else ()
        study = studies.errors_study(outputs, games, history, **settings)
    _save(args, study)
    asked = ", ".join(question.name for question in study.questions)
    print(
        f"Wrote {args.out}: {len(study.items)} items, {len(study.raters)} raters, and the questions {asked}."
    )
    print("It says which system wrote what, so keep it from the raters.")


def _forms(args: argparse.Namespace) -> None:
    """write one offline page or workbook for each rater"""
    from t2tlib.widgets.rating import write_forms

    print(*write_forms(studies.Study.load(args.study), args.out, args.kind), sep="\n")


def _collect(args: argparse.Namespace) -> None:
    """check the files that raters sent back, and join them into one table of answers"""
    _save_answers(args, studies.collect(studies.Study.load(args.study), *args.returned))


def _import(args: argparse.Namespace) -> None:
    """turn a survey tool's export into a table of answers"""
    _save_answers(args, _read(args))


def _simulate(args: argparse.Namespace) -> None:
    """draw simulated answers, to try the analysis out"""
    _save_answers(args, studies.simulate_answers(studies.Study.load(args.study), args.seed))


def _analyse(args: argparse.Namespace) -> None:
    """check answers, and compute scores, tests and agreement"""
    study = studies.Study.load(args.study) if args.study else None
    analysis = studies.analyse(_read(args), args.exclude, args.keep, study.raters if study else ())
    if analysis.flagged or len(analysis.problems):
        warnings.warn(analysis.overview, stacklevel=1)
    findings = studies.Findings.of(analysis, Path(args.out or args.file).resolve().stem, study)
    comparison = None
    if args.against:
        this = dataclasses.replace(findings, name="this study")
        earlier = studies.read_findings(*args.against, like=this)
        comparison = studies.compare([*earlier, this])
    _present(args, study.title if study else "Human evaluation", analysis, comparison, findings)


def _cv(args: argparse.Namespace) -> None:
    """measure how well one figure reproduces (CV*)"""
    high = None if args.scale_max is None else _number(args.scale_max)
    variation = studies.cv_star(map(_number, args.values), _number(args.scale_min), high)
    print(json.dumps(dataclasses.asdict(variation)) if args.json else variation)


def _compare(args: argparse.Namespace) -> None:
    """measure how well studies or training runs reproduce the first"""
    low = None if args.scale_min is None else _number(args.scale_min)
    _present(args, "Reproducibility", None, studies.compare(studies.read_findings(*args.sources), low))


def _power(args: argparse.Namespace) -> None:
    """estimate the chance that a study finds a difference between two systems"""
    difference, (path, *about) = _number(args.difference), args.pilot or [None]
    pilot = studies.read_answers(path) if path else None
    spread = studies.Spread.from_pilot(pilot, *about) if pilot else studies.Spread.assumed(_number(args.sd))
    if pilot and pilot.simulated:
        warnings.warn(f"{path}: the pilot's answers are simulated", stacklevel=1)
    chance = studies.power(difference, spread, args.raters, args.items)
    needed = studies.raters_needed(difference, spread, args.items)
    if args.json:
        print(json.dumps({"power": chance, "raters_needed": needed, "spread": dataclasses.asdict(spread)}))
        return
    size = f"{args.raters} raters and {args.items} items"
    print(f"Power {min(chance, 0.999):.1%} for a difference of {difference:g}, with {size}.")
    print(f"80% takes {needed} raters." if needed else "No number of raters reaches 80%: add items.")
    parts = ", ".join(f"{name} {value:.2f}" for name, value in dataclasses.asdict(spread).items())
    print(f"Deviations of the difference, {'from the pilot' if pilot else 'assumed from --sd'}: {parts}.")


def _number(text: str) -> float:
    number = parse_number(text, "," if "." not in text else None)
    if number is None:
        raise InputError(f"{text!r} is not a number")
    return number


def _pairs(words: Iterable[str], shape: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for word in words:
        name, _, value = word.partition("=")
        if not (name and value) or name in pairs:
            raise InputError(f"{word!r}: expected {shape}, with each name once")
        pairs[name] = value
    return pairs


def _read(args: argparse.Namespace) -> studies.Answers:
    mapping = studies.ColumnMapping.load(args.mapping) if args.mapping else studies.ColumnMapping()
    changes: dict[str, Any] = {
        "columns": mapping.columns | _pairs(args.column, "ROLE=HEADING"),
        "labels": mapping.labels | _pairs(args.label, "ANSWER=MEANING"),
        "scale": tuple(map(_number, args.scale)) if args.scale else mapping.scale,
        "tab": args.tab or mapping.tab,
    }
    return studies.read_answers(args.file, dataclasses.replace(mapping, **changes))


def _refuse_to_replace(args: argparse.Namespace) -> None:
    if Path(args.out).is_file() and not args.force and Path(args.out).stat().st_size:
        raise InputError(f"{args.out}: is there already; choose another name, or pass --force to replace it")


def _save(args: argparse.Namespace, content: studies.Study | studies.Answers) -> None:
    with locked(args.out):  # of two commands with one --out, the later must see the earlier's file
        _refuse_to_replace(args)
        content.save(args.out)


def _save_answers(args: argparse.Namespace, answers: studies.Answers) -> None:
    _save(args, answers)
    analysis = studies.analyse(answers)
    print(f"Wrote {args.out}: {analysis.overview}")
    for name, table in studies.tabulate(analysis).items():
        if name in ("raters", "problems"):
            print(f"\n{table.to_text(most=40)}")


def _present(
    args: argparse.Namespace,
    title: str,
    analysis: studies.Analysis | None,
    comparison: studies.Comparison | None,
    findings: studies.Findings | None = None,
) -> None:
    subjects = [subject for subject in (analysis, comparison) if subject is not None]
    if args.out:
        from t2tlib.widgets.study_report import Report

        print(f"Wrote {Report(analysis, comparison, title).save(args.out, findings)}", file=sys.stderr)
    if args.json:
        content = subjects[0].to_dict()
        for criterion in content if analysis and comparison else ():
            content[criterion]["reproduction"] = comparison and comparison.about(criterion)
        print(json.dumps(content, allow_nan=False))
        return
    parts = [analysis.overview] if analysis else []
    for subject in subjects:
        parts += [
            table.to_text(40 if name.startswith(("problems", "errors")) else None)
            for name, table in studies.tabulate(subject).items()
        ]
        parts.append("\n".join(f"Note: {note}" for note in subject.notes))
    print(*filter(None, parts), sep="\n\n")
