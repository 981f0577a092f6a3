"""The figures of docs/domains.md: `python tests/domains/tabular/measure.py TABLE ENTITY DATE`.

A network learns from the table without the last fifth of its dates. It then writes freely about those: about
all entities, and about each pair of them, so that it has to speak of every one.
"""

import sys
import tempfile
from dataclasses import replace
from itertools import combinations

import pandas as pd
from truth import Truth

import t2tlib

path, entity, date = sys.argv[1:]
frame = pd.read_csv(path).rename(columns={entity: "entity", date: "date"}).filter(regex="^(?!Unnamed)")
frame["date"] = pd.to_datetime(frame.date.astype(str).str.removesuffix(".0"))
dates = frame.date.drop_duplicates().sort_values()
unseen = round(len(dates) / 5)
splits = t2tlib.load_splits(frame[frame.date < dates.iloc[-unseen]], entity="entity", date="date")
with tempfile.TemporaryDirectory() as out:
    model = t2tlib.load_model(t2tlib.train(splits, out, t2tlib.make_config("dated", "plus")))
games = t2tlib.load_games(frame, model.domain)
pairs = [
    replace(game, tables=(replace(game.tables[0], rows=rows),))
    for game in games[-unseen:]
    for rows in combinations(game.rows, 2)
]
for chosen in (games[-unseen:], pairs):
    claims = []
    for summary in model.describe_all(chosen, games):
        truth = Truth(frame[frame.entity.isin([row.entity for row in summary.game.rows])])
        claims += truth.claims(summary.text, pd.Timestamp(summary.game.date))
    counts = pd.DataFrame(claims, columns=["kind", "true"]).groupby("kind").true.agg(["sum", "size"])
    print(len(chosen), "texts", counts.T, sep="\n")
