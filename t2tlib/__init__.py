"""A laboratory for table-to-text generation.

The names that need torch are imported on first use, so that the rest of the package starts without it.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from t2tlib.config import Config, make_config
from t2tlib.data.domains.schema_file import load_domain
from t2tlib.data.game import Game
from t2tlib.data.league import simulated_splits
from t2tlib.data.reading import load_games, load_history
from t2tlib.data.rotowire import save_games
from t2tlib.data.splits import Splits, load_splits
from t2tlib.errors import InputError
from t2tlib.inspection.intervention import Intervention
from t2tlib.summary import Summary

if TYPE_CHECKING:
    from t2tlib.model.trace import Trace
    from t2tlib.training.loop import train
    from t2tlib.training.run import Run
    from t2tlib.writer import Model, load_model

__version__ = "0.1.0"
__all__ = [
    "Config",
    "Game",
    "InputError",
    "Intervention",
    "Model",
    "Run",
    "Splits",
    "Summary",
    "Trace",
    "load_domain",
    "load_games",
    "load_history",
    "load_model",
    "load_splits",
    "make_config",
    "save_games",
    "simulated_splits",
    "train",
]

_LAZY = {
    "Model": "t2tlib.writer",
    "Run": "t2tlib.training.run",
    "Trace": "t2tlib.model.trace",
    "load_model": "t2tlib.writer",
    "train": "t2tlib.training.loop",
}

# In a checkout that was never installed, `widgets` and `notebooks` lie beside this package, not in it.
if (Path(__file__).parents[1] / "widgets" / "view.py").is_file():
    __path__.append(str(Path(__file__).parents[1]))


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 't2tlib' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY})
