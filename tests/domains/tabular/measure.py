"""The figures of docs/domains.md: `python tests/domains/tabular/measure.py RUN`, for a run on Grunfeld.

The network writes freely about 1951 to 1954, which it was not trained on: about all firms, and about each
pair of firms, so that it has to speak of all of them.
"""

import sys
from dataclasses import replace
from itertools import combinations

import pandas as pd
from statsmodels.datasets import grunfeld
from truth import Truth

import t2tlib

frame, model = grunfeld.load_pandas().data, t2tlib.load_model(sys.argv[1])
games = t2tlib.load_games(frame, model.domain)
frame = frame.assign(year=pd.to_datetime(frame.year.astype(int).astype(str)))
frame = frame.rename(columns={"firm": "entity", "year": "date"})
pairs = [
    replace(game, tables=(replace(game.tables[0], rows=rows),))
    for game in games[-4:]
    for rows in combinations(game.rows, 2)
]
for chosen in (games[-4:], pairs):
    claims = []
    for summary in model.describe_all(chosen, games):
        truth = Truth(frame[frame.entity.isin([row.entity for row in summary.game.rows])])
        claims += truth.claims(summary.text, pd.Timestamp(summary.game.date))
    counts = pd.DataFrame(claims, columns=["kind", "true"]).groupby("kind").true.agg(["sum", "size"])
    print(len(chosen), "texts", counts.T, sep="\n")
