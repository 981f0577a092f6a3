"""Small invented games and models that many tests share."""

import dataclasses
import datetime

import torch

from t2tlib import Splits, make_config, simulated_splits
from t2tlib.data.game import Table
from t2tlib.domains.basketball.schema import BASKETBALL, PLAYER_STATISTICS, make_game
from t2tlib.generation.neural import NeuralModel
from t2tlib.model.network import Network
from t2tlib.training.corpus import Corpus

SMALL = {"width": 8, "score_width": 4, "layers": 2, "min_count": 1, "min_length": 5, "max_length": 20}


def invented_game(home_players, visiting_players, summary="", day=1):
    """Players are `{name: {column: number}}`; every statistic left out is 0."""

    def players(lines):
        zeros = dict.fromkeys(PLAYER_STATISTICS, 0)
        return [
            {c: str(v) for c, v in (zeros | line | {"PLAYER_NAME": n}).items()} for n, line in lines.items()
        ]

    home = {"TEAM-NAME": "Night Owls", "TEAM-CITY": "Highcairn", "TEAM-PTS": "101"}
    visitors = {"TEAM-NAME": "Gulls", "TEAM-CITY": "Juniper Bay", "TEAM-PTS": "99"}
    date = datetime.date(2024, 1, day)
    return make_game(
        date,
        home,
        visitors,
        players(home_players),
        players(visiting_players),
        summary.split(),
        simulated=True,
    )


def with_rows(game, home, visiting):
    """`game` with only these rows of its two player tables, in this order."""
    chosen = zip(game.tables, (home, visiting), strict=False)
    tables = [Table(table.name, table.columns, tuple(table.rows[i] for i in rows)) for table, rows in chosen]
    return dataclasses.replace(game, tables=(*tables, game.tables[2]))


def small_splits():
    """Games of uneven sizes, whose players have from none to three earlier games."""
    games = simulated_splits().train[:30]
    games = [with_rows(game, range(1 + i % 3), range(2 + i % 2)) for i, game in enumerate(games)]
    games = [dataclasses.replace(game, summary=game.summary[: 45 + i]) for i, game in enumerate(games)]
    return Splits(games[:24], games[24:])


def small_config(system="full", **settings):
    return make_config("tiny", system, SMALL | settings, warn=False)


def untrained(system="full", **settings):
    """A corpus, and a model in double precision with weights large enough for every part to matter."""
    corpus = Corpus(small_splits(), BASKETBALL, small_config(system, **settings))
    torch.manual_seed(0)
    network = Network(corpus.config, corpus.vocabulary).double()
    for parameter in network.parameters():
        torch.nn.init.normal_(parameter, std=0.6)
    return corpus, NeuralModel(network, corpus.vocabulary, corpus.schema)
