"""The template baseline, which each domain writes by its own rules."""

from t2tlib.config import Config
from t2tlib.data.domain import domain_of, require_guardable
from t2tlib.data.game import Game
from t2tlib.decoding.refusals import Refusal
from t2tlib.generation.history import History
from t2tlib.generation.model import Model


def write_template(game: Game) -> list[str]:
    """The tokens of the summary. What the table lacks is left unsaid."""
    return domain_of(game).template(game)


class TemplateModel(Model):
    """It states cells and nothing else, so the guard has nothing to refuse."""

    def _written(self, game: Game, history: History, config: Config) -> tuple[list[str], list[Refusal]]:
        if config.guard:
            require_guardable(game)
        return history.template(game), []
