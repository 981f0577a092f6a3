"""How the lessons' model was made."""

from pathlib import Path

from t2tlib.config import Config, make_config
from t2tlib.data.splits import Splits
from t2tlib.domains.basketball.league import simulate

SHIPPED = Path(__file__).parent / "model"
SHIPPED_SEED = 1
_SEASONS, _VALIDATION_GAMES = 20, 120


def course_splits() -> Splits:
    """Another league than the lessons' own. A report holds two decisions that rest on a player's past, and
    three seasons are too few to learn them from."""
    games = simulate(_SEASONS, seed=1)
    return Splits(games[:-_VALIDATION_GAMES], games[-_VALIDATION_GAMES:])


def course_config(seed: int = SHIPPED_SEED) -> Config:
    settings = {
        "seed": seed,
        "optimizer": "muon",
        "learning_rate": 0.008,
        "weight_decay": 0.05,
        "batch_size": 16,
        "person_dropout": 1.0,  # a name must not stand in for a player's form
        "group_dropout": 1.0,
        "fusion_width": 1,  # a wider gate shuts the time view before anything is learnt from it
        "save_every": 400,
    }
    return make_config("tiny", "full", settings)
