"""The figures of a model card: `python -m t2tlib.experiments.card DIR [--model RUN] [--texts FOLDER]`."""

import argparse
import json
import time
import warnings
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from t2tlib.data.findings import VERDICTS, Check, Verdict, tally
from t2tlib.data.game import Game
from t2tlib.data.splits import Splits
from t2tlib.domains.basketball.renaming import renamed
from t2tlib.domains.basketball.schema import BASKETBALL
from t2tlib.domains.reading import load_splits
from t2tlib.generation.loading import load_model
from t2tlib.generation.model import Model
from t2tlib.io.files import PathLike, write_atomically
from t2tlib.metrics.checks import check_all
from t2tlib.metrics.evaluation import QUALITY, Scorer

_PHRASE = 4  # words


def measure(model: Model, splits: Splits, texts_folder: PathLike | None = None) -> dict[str, Any]:
    """The model on the test games: as it is, under the guard, and with every player and team renamed. A story
    model also writes without a history, and with all the games' dates and teams as its schedule."""
    scorer = Scorer(splits.test)
    card: dict[str, dict[str, Any]] = {}

    def write(name: str, games: Sequence[Game], history: Sequence[Game], **settings: Any) -> list[str]:
        started = time.process_time()
        if history:
            summaries = model.describe_all(games, history, **settings)
        else:  # in a batch, the games would be each other's history
            summaries = [model.describe(game, **settings) for game in games]
        card[name] = {"cpu_seconds": round(time.process_time() - started, 1)}
        if settings.get("guard"):
            card[name]["refusals"] = sum(len(summary.refusals) for summary in summaries)
        texts = [" ".join(summary.tokens) for summary in summaries]
        if texts_folder:
            write_atomically(Path(texts_folder) / f"{name}.txt", "".join(f"{text}\n" for text in texts))
        return texts

    ways: dict[str, dict[str, Any]] = {"plain": {"guard": False}, "guarded": {"guard": True}}
    if is_story := model.config.affected_by("phrasebook"):
        ways["scheduled"] = {"guard": True, "schedule": splits.games}
    plain: list[str] = []
    for name, settings in ways.items():
        texts = write(name, splits.test, splits.games, **settings)
        evaluation, checks = scorer.evaluate(texts), check_all(texts, splits.test, splits.games)
        intervals, plain = evaluation.intervals(), plain or texts
        card[name] |= {key: round(score, 2) for key, score in evaluation.scores.items()}
        card[name] |= {
            "intervals": {key: [round(end, 2) for end in intervals[key]] for key in QUALITY},
            "tokens": round(fmean(len(check.tokens) for check in checks), 1),
            "check": tally(checks),
            "with_a_supported_past": _about_the_past(checks, "supported"),
            "commonest_phrases": dict(_phrases(texts).most_common(3)),
        }

    if is_story:
        checks = check_all(write("no_history", splits.test, (), guard=True), splits.test, splits.games)
        card["no_history"]["with_a_claim_about_the_past"] = _about_the_past(checks, *VERDICTS)

    strangers = renamed(splits.test + splits.games)
    games = strangers[: len(splits.test)]
    texts, known = write("renamed", games, strangers, guard=False), _names(splits.train + splits.extra)
    with warnings.catch_warnings(action="ignore"):  # renamed games have no references
        precision = Scorer(games).evaluate(texts).scores["rg_precision"]
    card["renamed"] |= {
        "rg_precision": round(precision, 2),
        "training_names": sorted(known.intersection(" ".join(texts).split())),
        "same_but_for_names": sum(
            _nameless(ours, game) == _nameless(theirs, stranger)
            for ours, game, theirs, stranger in zip(plain, splits.test, texts, games, strict=True)
        ),
    }
    return {"test_games": len(splits.test), **card}


def _about_the_past(checks: Sequence[Check], *verdicts: Verdict) -> int:
    """The summaries that have such a claim about earlier games."""
    return sum(any(f.earlier and f.verdict in verdicts for f in check.findings) for check in checks)


def _phrases(texts: Sequence[str]) -> Counter[str]:
    """In how many texts each run of plain words stands, after the first sentence."""
    counts = Counter[str]()
    for text in texts:
        words = text.partition(" . ")[2].split()
        runs = zip(*(words[start:] for start in range(_PHRASE)), strict=False)
        counts.update(sorted({" ".join(run) for run in runs if all(map(str.isalpha, run))}))
    return counts


def _nameless(text: str, game: Game) -> list[str]:
    """Its figures and its words in lower case, less articles and possessives, which depend on a name."""
    names = {word for row in game.rows for word in row.entity.split()}
    words = (word for word in text.split() if word not in names and word not in ("the", "a"))
    return [word for word in words if word.isdecimal() or (word.isalpha() and word.islower())]


def _names(games: Sequence[Game]) -> set[str]:
    """The capitalised words of all players', teams' and cities' names."""
    rows = (row for game in games for row in game.rows)
    cells = {row[column] for row in rows for column in BASKETBALL.name_columns if column in row.columns}
    return {word for cell in cells if cell for word in cell.split() if not word.islower()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=measure.__doc__)
    parser.add_argument("data", metavar="DIR", help="a data folder with test.json")
    parser.add_argument("--model", metavar="RUN", help="default: the shipped story model")
    parser.add_argument("--texts", metavar="FOLDER", help="where to leave the summaries")
    args = parser.parse_args()
    print(json.dumps(measure(load_model(args.model), load_splits(args.data), args.texts), indent=2))
