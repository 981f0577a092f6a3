"""From the paths that a user gives to the games that are meant."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from t2tlib.data.domain import Domain, Source, domain_of
from t2tlib.data.game import Game
from t2tlib.data.timeline import in_turn
from t2tlib.domains.basketball.league import simulated_splits
from t2tlib.domains.reading import load_games, load_history
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike


def select_games(
    games: Source | None,
    history: Source | None = None,
    limit: int = 0,
    domain: Domain | None = None,
    **reading: Any,
) -> tuple[list[Game], list[Game]]:
    """The games to write about, and their history, which includes them. The default is simulated.
    `reading` are the keywords of `load_games`."""
    if limit < 0:
        raise InputError(f"limit: expected a number of games, or 0 for all, found {limit}")
    if (games := _given(games)) is not None:
        chosen = known = load_games(games, domain, **reading)
    elif reading.get("entity") or reading.get("date"):
        raise InputError("games: entity and date name the columns of a table, and none is given")
    elif domain:
        raise InputError(
            f"games: a model of {domain.name} tables needs a file of them; the simulated league is basketball"
        )
    else:
        league = simulated_splits()
        chosen, known = league.test, league.games
    if (history := _given(history)) is not None:
        others = load_history(history, domain or domain_of(chosen[0]), **reading)
        chosen, known = in_turn(chosen, others), in_turn(known, others) + others
    return chosen[: limit or None], list(known)


def _given(source: Source | None) -> Source | None:
    """A notebook's parameter is an empty string if it is not set."""
    return None if isinstance(source, str) and not source else source


def game_at(games: Sequence[Game], index: int, source: PathLike | None = None) -> Game:
    if not 0 <= index < len(games):
        place = source or "the simulated test set"
        raise InputError(f"{place}: there is no game {index}; its games are numbered 0 to {len(games) - 1}")
    return games[index]
