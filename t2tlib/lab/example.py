"""A spreadsheet to start from: simulated games, laid out as users' own box scores are."""

import dataclasses

import pandas as pd

from t2tlib.data.game import Game
from t2tlib.domains.basketball.league import simulated_splits
from t2tlib.domains.basketball.schema import HOME, PLAYER_STATISTICS, TEAMS
from t2tlib.domains.reading import load_games


def example_sheet(games: int = 24) -> pd.DataFrame:
    """One row per player and game, of the simulated league's last `games`, the latest first."""
    lines = [
        {
            "date": str(game.date),
            "team": team.entity,
            "team city": team["TEAM-CITY"],
            "opponent": opponent.entity,
            "home": "yes" if team.feature == HOME else "no",
            "team pts": team.number("TEAM-PTS"),
            "record": f"{team['TEAM-WINS']}-{team['TEAM-LOSSES']}",
            "player": player.entity,
            "starter": "yes" if player["START_POSITION"] else "no",
            **{name: player.number(name) for name in PLAYER_STATISTICS if not name.endswith("_PCT")},
        }
        for game in simulated_splits().test[::-1][:games]
        for teams in [game.table(TEAMS).rows]
        for team, opponent, table in zip(teams, teams[::-1], game.tables, strict=False)
        for player in table.rows
    ]
    return pd.DataFrame(lines)


def example_games() -> list[Game]:
    """That sheet as `load_games` reads it, and marked as simulated, which a sheet cannot say."""
    return [dataclasses.replace(game, simulated=True) for game in load_games(example_sheet())]
