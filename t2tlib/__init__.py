"""A laboratory for table-to-text generation.

The names that need torch are imported on first use, so that the rest of the package starts without it.
"""

import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from t2tlib import _aliases

sys.meta_path.insert(0, _aliases.Finder())  # before any module that has old names to keep is imported

from t2tlib import _wiring as _wiring
from t2tlib._version import __version__ as __version__
from t2tlib.config import Config, make_config
from t2tlib.data.domain import Domain, domain_of
from t2tlib.data.findings import Fact
from t2tlib.data.game import Game
from t2tlib.data.splits import Splits
from t2tlib.domains.basketball.fixtures import load_schedule
from t2tlib.domains.basketball.league import simulated_splits
from t2tlib.domains.basketball.rotowire import save_games
from t2tlib.domains.reading import load_games, load_history, load_splits
from t2tlib.domains.tabular.domain import TabularDomain
from t2tlib.domains.tabular.layout import Layout
from t2tlib.domains.tabular.schema_file import load_domain
from t2tlib.errors import InputError
from t2tlib.generation.intervention import Intervention
from t2tlib.generation.model import Model
from t2tlib.generation.summary import Summary
from t2tlib.plugins import (
    load_plugin,
    register_dimension,
    register_domain,
    register_encoder,
    register_gate,
    register_setting,
    register_system,
)

if TYPE_CHECKING:
    from t2tlib.generation.loading import load_model
    from t2tlib.model.trace import Trace
    from t2tlib.runs.run import Run
    from t2tlib.training.loop import train

__all__ = [
    "Config",
    "Domain",
    "Fact",
    "Game",
    "InputError",
    "Intervention",
    "Layout",
    "Model",
    "Run",
    "Splits",
    "Summary",
    "TabularDomain",
    "Trace",
    "domain_of",
    "load_domain",
    "load_games",
    "load_history",
    "load_model",
    "load_plugin",
    "load_schedule",
    "load_splits",
    "make_config",
    "register_dimension",
    "register_domain",
    "register_encoder",
    "register_gate",
    "register_setting",
    "register_system",
    "save_games",
    "simulated_splits",
    "train",
]

_LAZY = {
    "Run": "t2tlib.runs.run",
    "Trace": "t2tlib.model.trace",
    "load_model": "t2tlib.generation.loading",
    "train": "t2tlib.training.loop",
}

# In a checkout that was never installed, `widgets` and `notebooks` lie beside this package, not in it.
if (Path(__file__).parents[1] / "widgets" / "view.py").is_file():
    __path__.append(str(Path(__file__).parents[1]))


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        return _aliases.old_attribute(__name__, name)
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY})
