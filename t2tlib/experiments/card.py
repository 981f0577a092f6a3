"""The figures of a model card: `python -m t2tlib.experiments.card DIR [--model RUN] [--texts FOLDER]`."""

import argparse
import json
import time
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from t2tlib.data.findings import tally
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


def measure(model: Model, splits: Splits, texts_folder: PathLike | None = None) -> dict[str, Any]:
    """The model on the test games: as it is, under the guard, and with every player and team renamed."""
    scorer = Scorer(splits.test)
    card: dict[str, dict[str, Any]] = {}

    def write(name: str, games: Sequence[Game], history: Sequence[Game], **settings: Any) -> list[str]:
        started = time.process_time()
        summaries = model.describe_all(games, history, **settings)
        card[name] = {"cpu_seconds": round(time.process_time() - started, 1)}
        if settings.get("guard"):
            card[name]["refusals"] = sum(len(summary.refusals) for summary in summaries)
        texts = [" ".join(summary.tokens) for summary in summaries]
        if texts_folder:
            write_atomically(Path(texts_folder) / f"{name}.txt", "".join(f"{text}\n" for text in texts))
        return texts

    for name, guard in (("plain", False), ("guarded", True)):
        texts = write(name, splits.test, splits.games, guard=guard)
        evaluation = scorer.evaluate(texts)
        intervals = evaluation.intervals()
        card[name] |= {key: round(score, 2) for key, score in evaluation.scores.items()}
        card[name] |= {"intervals": {key: [round(end, 2) for end in intervals[key]] for key in QUALITY}}
        card[name] |= {"check": tally(check_all(texts, splits.test, splits.games))}

    strangers = renamed(splits.test + splits.games)
    games = strangers[: len(splits.test)]
    texts, known = write("renamed", games, strangers, guard=False), _names(splits.train + splits.extra)
    with warnings.catch_warnings(action="ignore"):  # renamed games have no references
        precision = Scorer(games).evaluate(texts).scores["rg_precision"]
    card["renamed"] |= {
        "rg_precision": round(precision, 2),
        "training_names": sorted(known.intersection(" ".join(texts).split())),
    }
    return {"test_games": len(splits.test), **card}


def _names(games: Sequence[Game]) -> set[str]:
    """The capitalised words of all players', teams' and cities' names."""
    rows = (row for game in games for row in game.rows)
    cells = {row[column] for row in rows for column in BASKETBALL.name_columns if column in row.columns}
    return {word for cell in cells if cell for word in cell.split() if not word.islower()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=measure.__doc__)
    parser.add_argument("data", metavar="DIR", help="a data folder with test.json")
    parser.add_argument("--model", metavar="RUN", help="default: the shipped model")
    parser.add_argument("--texts", metavar="FOLDER", help="where to leave the summaries")
    args = parser.parse_args()
    print(json.dumps(measure(load_model(args.model), load_splits(args.data), args.texts), indent=2))
