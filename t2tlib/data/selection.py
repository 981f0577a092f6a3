"""From the paths that a user gives to the games that are meant."""

from collections.abc import Sequence

from t2tlib.data.game import Game
from t2tlib.data.league import simulated_splits
from t2tlib.data.rotowire import load_games
from t2tlib.data.timeline import load_history
from t2tlib.errors import InputError
from t2tlib.files import PathLike


def select_games(
    games: PathLike | None, history: PathLike | None = None, limit: int = 0
) -> tuple[list[Game], list[Game]]:
    """The games to write about, and their history, which includes them. The default is simulated."""
    if limit < 0:
        raise InputError(f"limit: expected a number of games, or 0 for all, found {limit}")
    if games:
        chosen = known = load_games(games)
    else:
        league = simulated_splits()
        chosen, known = league.test, league.games
    return chosen[: limit or None], known + (load_history(history) if history else [])


def game_at(games: Sequence[Game], index: int, source: PathLike | None = None) -> Game:
    if not 0 <= index < len(games):
        place = source or "the simulated test set"
        raise InputError(f"{place}: there is no game {index}; its games are numbered 0 to {len(games) - 1}")
    return games[index]
