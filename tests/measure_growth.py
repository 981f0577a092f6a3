"""How each reader's cost grows with its input (docs/data.md): `python tests/measure_growth.py`."""

import datetime
import json
import tempfile
import time
import warnings
from pathlib import Path

import pandas as pd

from t2tlib import load_games, simulated_splits, studies
from t2tlib.data.text import tokenise
from t2tlib.domains.basketball.audit import audit
from t2tlib.domains.basketball.rotowire import format_game
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS
from t2tlib.football import load_matches
from t2tlib.metrics.checks import check_all

GAMES = simulated_splits().train
FOLDER = tempfile.TemporaryDirectory()


def saved(name, text=""):
    path = Path(FOLDER.name, name)
    path.write_text(text, encoding="utf-8")
    return path


def frame(count):
    return pd.DataFrame(
        {"player": row.entity, "date": game.date, "team": teams[side].entity, "opp": teams[1 - side].entity}
        | {"home": 1 - side, **{column: row.number(column) for column in PLAYER_STATISTICS}}
        for game in GAMES[:count]
        for teams in [game.table("teams").rows]
        for side in (0, 1)
        for row in game.tables[side].rows
    )


def workbook(count):
    frame(count).to_excel(path := saved("games.xlsx"), index=False)
    return path


def knockouts(count):
    first = datetime.date(2000, 1, 1)
    matches = [
        {
            "round": "Semi-finals",
            "date": str(first + datetime.timedelta(n)),
            "team1": f"A{n}",
            "team2": f"B{n}",
        }
        | {"score": [1, 0], "goals1": [{"name": "Olm", "minute": 3}]}
        for n in range(count)
    ]
    return saved("cup.json", json.dumps({"matches": matches}))


def ratings(count):
    rows = (f"r{n % 10},{n // 20},s{n // 10 % 2},{n % 7 + 1}\n" for n in range(count))
    return saved("answers.csv", "rater,item,system,score\n" + "".join(rows))


def figures(count):
    return saved("figures.csv", "run,bleu\n" + "".join(f"run{n},{n / 7:.2f}\n" for n in range(count)))


def long_text(count):
    return " ".join((GAMES[0].summary * count)[:count])


def check(text):
    return check_all([text], GAMES[:1])


CASES = {
    "RotoWire JSON, games": (
        60,
        lambda n: saved("games.json", json.dumps([*map(format_game, GAMES[:n])])),
        load_games,
    ),
    "box scores as CSV, games": (60, lambda n: saved("games.csv", frame(n).to_csv(index=False)), load_games),
    "box scores as xlsx, games": (20, workbook, load_games),
    "box scores as a DataFrame, games": (60, frame, load_games),
    "openfootball, knockout matches": (300, knockouts, load_matches),
    "a study's answers, rows": (5000, ratings, studies.read_answers),
    "a table of figures, rows": (2000, figures, studies.read_findings),
    "tokeniser, characters without a space": (10_000, lambda n: ("Ab-1.n'" * n)[:n], tokenise),
    "checker, tokens of one text": (1500, long_text, check),
    "checker, tokens without a full stop": (1500, lambda n: long_text(n).replace(" .", ""), check),
    "audit, games": (20, lambda n: {"games": GAMES[:n]}, audit),
}


def cpu_seconds(read, source):
    start = time.process_time()
    read(source)
    return time.process_time() - start


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print("| input | size | CPU seconds | at ten times the size | ratio |\n| --- | --- | --- | --- | --- |")
    for name, (size, make, read) in CASES.items():
        small, large = (
            min(cpu_seconds(read, source) for source in [make(count)] * 3) for count in (size, 10 * size)
        )
        print(f"| {name} | {size:,} | {small:.3f} | {large:.3f} | {large / small:.1f} |", flush=True)
