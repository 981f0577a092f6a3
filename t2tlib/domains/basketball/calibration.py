"""Measures the extractor and the checker against published outputs and against errors marked by people.

`python -m t2tlib.domains.basketball.calibration FOLDER` prints reports/metrics.json (see docs/metrics.md).
"""

from __future__ import annotations

import argparse
import csv
import io
import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from t2tlib.data.findings import Check, tally
from t2tlib.data.game import Game
from t2tlib.data.text import NUMBER_WORDS
from t2tlib.domains.basketball.checking import Checker, Schedule
from t2tlib.domains.basketball.extraction import extract_facts
from t2tlib.domains.basketball.extraction.roster import Roster
from t2tlib.domains.basketball.extraction.words import name_key
from t2tlib.domains.basketball.reading import read_files, read_games
from t2tlib.io.files import read_text
from t2tlib.metrics import resampling
from t2tlib.metrics.checks import check_all
from t2tlib.metrics.content import Triple, confirmed, distinct
from t2tlib.metrics.evaluation import QUALITY, RESAMPLES, Scorer
from t2tlib.metrics.texts import load_texts

SYSTEMS = ("gold", "template", "ed_cc", "hier", "macro", "li2021")


class Marked(NamedTuple):
    """An error that people marked. Offsets count tokens from 0, end exclusive."""

    start: int
    end: int
    type: str


class MarkedText(NamedTuple):
    text: str
    game: int
    held_out: bool
    errors: list[Marked]


def load_marked_texts(folder: Path) -> list[MarkedText]:
    """The accuracy shared task's texts. Every third is held out; each system's texts come in runs."""

    def rows(name: str) -> csv.DictReader[str]:
        return csv.DictReader(io.StringIO(read_text(folder / name)))

    errors = defaultdict(list)
    for row in rows("errors.csv"):
        marked = Marked(int(row["DOC_TOKEN_START"]) - 1, int(row["DOC_TOKEN_END"]), row["TYPE"])
        errors[Path(row["TEXT_ID"]).stem].append(marked)
    return [
        MarkedText(
            row["GENERATED_TEXT"], int(row["LINE_ID_FROM_TEST_SET"]), int(name[1:]) % 3 == 0, errors[name]
        )
        for row in rows("texts.csv")
        for name in [row["TEXT_ID"]]
    ]


def hits(check: Check, marked: Sequence[Marked]) -> list[Marked]:
    """The marked errors found: from the left, a reported span takes the first free one that it overlaps."""
    free, found = sorted(marked), []
    for error in check.errors:
        if match := next((one for one in free if one.start < error.end and error.start < one.end), None):
            free.remove(match)
            found.append(match)
    return found


def accuracy(texts: Sequence[MarkedText], games: Sequence[Game], history: Sequence[Game]) -> dict[str, Any]:
    checks = check_all([text.text for text in texts], [games[text.game] for text in texts], history)
    found = [hits(check, text.errors) for check, text in zip(checks, texts, strict=True)]
    counts = np.array(
        [
            [len(own), len(text.errors), len(check.errors)]
            for own, text, check in zip(found, texts, checks, strict=True)
        ],
        dtype=np.float64,
    )
    samples = resampling.bootstrap(counts, lambda sums: sums[:, :1] / sums[:, 1:], RESAMPLES, seed=0)
    (right, marked, reported), intervals = counts.sum(0).tolist(), resampling.interval(samples).T.tolist()
    found_by_type = Counter(error.type for own in found for error in own)
    marked_by_type = Counter(error.type for text in texts for error in text.errors)
    return {
        "texts": len(texts),
        "marked": round(marked),
        "recall": right / marked,
        "recall_interval": intervals[0],
        "precision": right / reported,
        "precision_interval": intervals[1],
        "found_by_type": {
            kind: f"{found_by_type[kind]} of {count}" for kind, count in marked_by_type.most_common()
        },
    }


def planted_errors(path: Path, games: Sequence[Game]) -> dict[str, float]:
    """Each line is a report: its `game`, a `true` text, a `faulty` one and that text's `errors`."""
    reports, schedule = [json.loads(line) for line in read_text(path).splitlines()], Schedule(games)
    counts: Counter[str] = Counter(reports=len(reports), false_alarms=0)
    for report in reports:
        checker = Checker(games[report["game"]], schedule)
        planted = [Marked(error["start"], error["end"], error["kind"]) for error in report["errors"]]
        faulty = checker.check(report["faulty"])
        counts.update(planted=len(planted), found=len(hits(faulty, planted)), reported=len(faulty.errors))
        counts.update(false_alarms=len(checker.check(report["true"]).errors))
    return dict(counts)


def agreement(path: Path, games: Sequence[Game]) -> dict[str, float]:
    """Our facts against the published neural extractor's, both from the references and both made distinct."""
    blocks: list[list[list[str]]] = [[]]
    for line in read_text(path).removeprefix("\n").splitlines():
        if line:
            blocks[-1].append(line.split("|"))
        else:
            blocks.append([])
    theirs = right = found = 0
    for game, block in zip(games, blocks, strict=False):
        roster = Roster(game)
        readings = {_reading(entity, column, value, roster, game) for entity, value, column in block}
        true = confirmed(list(readings), game)
        theirs, right = theirs + len(readings), right + len(true)
        found += len(set(true) & set(distinct(extract_facts(game.summary, game))))
    return {
        "their_count": right / len(games),
        "their_facts": theirs / len(games),
        "their_precision": 100 * right / theirs,
        "found": 100 * found / right,
    }


def _reading(name: str, column: str, value: str, roster: Roster, game: Game) -> Triple:
    """A published tuple in our terms. Where its name is ambiguous, the reading that the table confirms."""
    key, column = name_key(name), column.removeprefix("PLAYER-")
    entities = (*roster.names.get(key, ()), *roster.first_names.get(key, ()))
    number = _number(value)
    readings = [(entity.name, column, number) for entity in entities]
    return (*confirmed(readings, game), *readings, (name, column, number))[0]


def _number(value: str) -> float:
    """The tuples of 2019 keep number words. One beyond twenty counts as a wrong figure."""
    if value.isdecimal():
        return int(value)
    return NUMBER_WORDS.index(value.lower()) if value.lower() in NUMBER_WORDS else -1


def calibrate(folder: Path) -> dict[str, Any]:
    games = read_games(folder / "rotowire/test.json")
    history = [game for own in read_files(folder / "rotowire").values() for game in own]
    references = [" ".join(game.summary) for game in games]
    texts = {name: load_texts(folder / f"published/test.{name}.txt", games) for name in SYSTEMS}
    scorer = Scorer(games)
    results = {name: scorer.evaluate(own) for name, own in {"references": references, **texts}.items()}
    results["references of other games"] = scorer.evaluate(
        references[len(games) // 2 :] + references[: len(games) // 2]
    )
    marked = load_marked_texts(folder / "accuracy")
    parts = {
        "development": [text for text in marked if not text.held_out],
        "held out": [text for text in marked if text.held_out],
        "all": marked,
    }
    return {
        "format": 2,
        "games": len(games),
        "scores": {name: {key: result.scores[key] for key in QUALITY} for name, result in results.items()},
        "claims": {name: tally(check_all(own, games, history)) for name, own in texts.items()},
        "published_tuples": agreement(folder / "published/test.gold-tuples.txt", games),
        "published_tuples_2019": agreement(folder / "published/test.gold-tuples-2019.txt", games),
        "marked_errors": {
            setting: {part: accuracy(own, games, known) for part, own in parts.items()}
            for setting, known in (("with history", history), ("without history", []))
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds rotowire/, published/ and accuracy/")
    parser.add_argument("--planted", type=Path, help="score only these reports on validation games")
    given = parser.parse_args()
    if given.planted:
        print(json.dumps(planted_errors(given.planted, read_games(given.folder / "rotowire/valid.json"))))
        return
    exact = json.dumps(calibrate(given.folder))
    print(json.dumps(json.loads(exact, parse_float=lambda number: round(float(number), 3)), indent=2))


if __name__ == "__main__":
    main()
