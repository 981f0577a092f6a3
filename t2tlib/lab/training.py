"""Training from a notebook, which is run again and again into one folder."""

import sys
from pathlib import Path

from t2tlib.config import Config
from t2tlib.data.splits import Splits
from t2tlib.errors import FolderInUse
from t2tlib.io.files import PathLike
from t2tlib.runs.run import Run
from t2tlib.training.train import train


class _Interrupted(KeyboardInterrupt):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of the stack."""
        return [str(self)]


def train_beside_others(splits: Splits, out: PathLike, config: Config, device: str = "auto") -> Run:
    """Trains or resumes in the first of `out`'s folders `run`, `run-2`, ... that no other run holds."""
    folder, number = Path(out, "run"), 1
    while True:
        try:
            return train(splits, folder, config, resume=True, device=device)
        except FolderInUse as error:
            print(f"{error}. That run is kept.", file=sys.stderr)
            folder = Path(out, f"run-{(number := number + 1)}")
        except KeyboardInterrupt:
            raise _Interrupted(f"Interrupted. Run this cell again to resume {folder}.") from None
