"""The figures of a model card: `python -m t2tlib.experiments.card DIR [--model RUN] [--texts FOLDER]`."""

import argparse
import dataclasses
import json
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from t2tlib.data.findings import VERDICTS, Check, Verdict, tally
from t2tlib.data.game import Game
from t2tlib.data.splits import Splits
from t2tlib.data.text import SPELLED
from t2tlib.domains.basketball.renaming import renamed
from t2tlib.domains.basketball.schema import BASKETBALL, standings
from t2tlib.domains.basketball.story.tonight import quarters
from t2tlib.domains.reading import load_splits
from t2tlib.generation.intervention import Intervention
from t2tlib.generation.loading import load_model
from t2tlib.generation.model import Model
from t2tlib.generation.summary import Summary
from t2tlib.io.files import PathLike, write_atomically
from t2tlib.metrics.checks import check_all
from t2tlib.metrics.evaluation import QUALITY, Scorer

_PHRASE = 4  # words
_ENDING = re.compile(r" in (the (fourth|final) (quarter|period)|overtime) ")
_EDITED = 8  # every so many summaries have their earlier games edited


def measure(
    model: Model, splits: Splits, texts_folder: PathLike | None = None, brief: bool = False
) -> dict[str, Any]:
    """The model on the test games as it is and, unless `brief`, under the guard, without a history, and with
    every player and team renamed. A story model also has all the games' dates and teams as its schedule."""
    scorer = Scorer(splits.test)
    card: dict[str, Any] = {"test_games": len(splits.test)}

    def write(name: str, games: Sequence[Game], history: Sequence[Game], **settings: Any) -> list[str]:
        started = time.process_time()
        summaries = model.describe_all(games, history, **settings)
        card[name] = {"cpu_seconds": round(time.process_time() - started, 1)}
        if settings.get("guard"):
            card[name]["refusals"] = sum(len(summary.refusals) for summary in summaries)
        if name == "plain" and model.config.copied_dates > 1:
            followed = [own for summary in summaries[::_EDITED] for own in _follow_edits(summary)]
            card["earlier_copies"] = {"edited": len(followed), "followed": sum(followed)}
        texts = [" ".join(summary.tokens) for summary in summaries]
        if texts_folder:
            write_atomically(Path(texts_folder) / f"{name}.txt", "".join(f"{text}\n" for text in texts))
        return texts

    def score(name: str, **settings: Any) -> list[str]:
        texts = write(name, splits.test, splits.games, **settings)
        evaluation, checks = scorer.evaluate(texts), check_all(texts, splits.test, splits.games)
        intervals = evaluation.intervals()
        card[name] |= {key: round(score, 2) for key, score in evaluation.scores.items()} | {
            "intervals": {key: [round(end, 2) for end in intervals[key]] for key in QUALITY},
            "check": tally(checks),
            "past": dict(Counter(f.verdict for check in checks for f in check.findings if f.earlier)),
            "with_a_supported_past": _about_the_past(checks, "supported"),
            "late_wins": _endings(texts, splits.test),
            "averages": sum(text.count(" averag") for text in texts),
            "commonest_phrases": dict(_phrases(texts).most_common(3)),
        }
        return texts

    plain = score("plain", guard=False)
    if brief:
        return card
    score("guarded", guard=True)
    if model.config.affected_by("phrasebook"):
        score("scheduled", guard=True, schedule=splits.games)

    at_once = [dataclasses.replace(game, date=splits.test[0].date, turn=0) for game in splits.test]
    checks = check_all(write("no_history", at_once, (), guard=False), splits.test, splits.games)
    card["no_history"]["with_a_claim_about_the_past"] = _about_the_past(checks, *VERDICTS)

    strangers = renamed(splits.test + splits.games)
    games = strangers[: len(splits.test)]
    texts, known = write("renamed", games, strangers, guard=False), _names(splits.train + splits.extra)
    card["renamed"] |= {
        "training_names": sorted(known.intersection(" ".join(texts).split())),
        "same_but_for_names": sum(
            _nameless(ours, game) == _nameless(theirs, stranger)
            for ours, game, theirs, stranger in zip(plain, splits.test, texts, games, strict=True)
        ),
    }
    return card


def _follow_edits(summary: Summary) -> Iterator[bool]:
    """For each figure that was copied from an earlier game: with that cell raised by one, is the new figure
    the likeliest word at its place?"""
    assert summary.trace is not None
    trace = summary.trace
    for position, (cell, ago) in enumerate(zip(trace.sources, trace.games_ago, strict=True)):
        if cell and ago:
            past = trace.earlier[cell[0]][ago - 1][1]
            raised = str(int(past.values[cell[1]] or 0) + 1)
            edit = Intervention(earlier={(cell[0], ago, past.columns[cell[1]]): raised})
            text = [*summary.tokens[:position], raised, *summary.tokens[position + 1 :]]
            read = summary.what_if(edit, max_length=1).read(text).trace
            yield read is not None and read.alternatives[position][0].word in (raised, SPELLED.get(raised))


def _about_the_past(checks: Sequence[Check], *verdicts: Verdict) -> int:
    """The summaries that have such a claim about earlier games."""
    return sum(any(f.earlier and f.verdict in verdicts for f in check.findings) for check in checks)


def _endings(texts: Sequence[str], games: Sequence[Game]) -> dict[str, int]:
    """The games whose winners were level or behind after three quarters, and in how many of their texts a
    sentence after the first tells of the fourth quarter or overtime."""
    told = []
    for text, game in zip(texts, games, strict=True):
        winner, loser = standings(game)
        own, theirs = quarters(winner, loser), quarters(loser, winner)
        if own and theirs and sum(own[:3]) <= sum(theirs[:3]):
            told.append(bool(_ENDING.search(text.partition(" . ")[2])))
    return {"games": len(told), "ending_told": sum(told)}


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
    parser.add_argument("--brief", action="store_true", help="only the model as it is")
    args = parser.parse_args()
    print(
        json.dumps(measure(load_model(args.model), load_splits(args.data), args.texts, args.brief), indent=2)
    )
