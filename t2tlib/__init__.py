"""A laboratory for table-to-text generation."""

from t2tlib.data.game import Game
from t2tlib.data.rotowire import load_games
from t2tlib.errors import InputError

__version__ = "0.1.0"
__all__ = ["Game", "InputError", "load_games"]
