"""Has many summaries checked, each by its domain's judge."""

from collections.abc import Iterable, Sequence

from t2tlib.data.domain import domain_of
from t2tlib.data.findings import Check
from t2tlib.data.game import Game
from t2tlib.metrics.texts import require_one_each


def check_all(texts: Sequence[str], games: Sequence[Game], history: Iterable[Game] = ()) -> list[Check]:
    """Checks each text against its game. The games are each other's history, along with `history`."""
    require_one_each(texts, games)
    domains = dict.fromkeys(map(domain_of, games))
    known = [*history, *games]
    checkers = {domain: domain.checkers([g for g in known if domain_of(g) == domain]) for domain in domains}
    return [checkers[domain_of(game)](game).check(text) for text, game in zip(texts, games, strict=True)]
