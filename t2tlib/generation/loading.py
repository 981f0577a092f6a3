"""From a name or a run's folder to its model."""

from pathlib import Path

import torch

from t2tlib._registry import builders
from t2tlib.config import SYSTEMS, Config
from t2tlib.generation.model import Model
from t2tlib.generation.neural import NeuralModel
from t2tlib.generation.story import StoryModel
from t2tlib.generation.template import TemplateModel
from t2tlib.io.files import PathLike
from t2tlib.model.catalogue import make_network
from t2tlib.model.devices import choose_device, lay_out_for_decoding
from t2tlib.runs.run import Run

SHIPPED = Path(__file__).parents[1] / "shipped"
FAITHFUL = ("full", "cc", "no-time")
_FOLDERS = {"story": SHIPPED} | {name: SHIPPED / name for name in (*FAITHFUL, "plus")}


def run_folder(run: PathLike | None) -> Path:
    """The folder that `load_model` reads."""
    is_shipped = isinstance(run, str) and run in _FOLDERS and not Path(run).exists()
    return _FOLDERS[str(run)] if is_shipped else Path(run or SHIPPED)


def load_model(run: PathLike | None = None, device: str | torch.device = "auto") -> Model:
    """The model in a run's folder; by default the shipped `"story"`.

    `"full"`, `"cc"` and `"no-time"` are the shipped models of the paper, and `"plus"` is ours that writes
    freely. A system that needs no training, such as `"template"`, also loads by its name. A folder of that
    name wins.
    """
    if isinstance(run, str) and run in SYSTEMS and not Path(run).exists():
        named = Config.from_dict(SYSTEMS[run] | {"system": run})
        if not named.is_trained:
            return _untrained(named)
    stored = Run(run_folder(run))
    config = stored.config()
    if not config.is_trained:
        return _untrained(config)
    vocabulary = stored.vocabulary()
    # The initial weights are thrown away, and should not use up random numbers.
    with torch.random.fork_rng([]):
        network = make_network(config, vocabulary)
    stored.load_weights(network)
    lay_out_for_decoding(network.to(choose_device(device)))
    return (StoryModel if config.system == "story" else NeuralModel)(network, vocabulary, stored.schema())


def _untrained(config: Config) -> Model:
    model: Model = (builders(config.system).model or TemplateModel)()
    model.config = config
    return model
