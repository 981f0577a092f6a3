"""From a name or a run's folder to its model."""

from pathlib import Path
from typing import cast

import torch

from t2tlib.config import Config
from t2tlib.config.registry import listed, names
from t2tlib.generation.model import Model
from t2tlib.generation.neural import NeuralModel
from t2tlib.io.files import PathLike
from t2tlib.model.devices import choose_device, lay_out_for_decoding
from t2tlib.model.network import make_network
from t2tlib.runs.run import Run

SHIPPED = Path(__file__).parents[1] / "shipped"
_DEFAULT = "story"


def run_folder(run: PathLike | None) -> Path:
    """The folder that `load_model` reads."""
    if not run:
        return SHIPPED / _DEFAULT
    is_shipped = run in [folder.name for folder in SHIPPED.iterdir()] and not Path(run).exists()
    return SHIPPED / run if is_shipped else Path(run)


def load_model(run: PathLike | None = None, device: str | torch.device = "auto") -> Model:
    """The model in a run's folder; by default the shipped `"story"`.

    `"full"`, `"cc"` and `"no-time"` are the shipped models of the paper, and `"plus"` is ours that writes
    freely. A system that needs no training, such as `"template"`, also loads by its name, and `"hf:NAME"`
    is a Hugging Face model. A folder of that name wins.
    """
    if isinstance(run, str) and listed(run) in names("system") and not Path(run).exists():
        named = Config(run)
        if not named.is_trained or named.definition.builder("load"):
            return _as_it_is(named, None, device)
    stored = Run(run_folder(run))
    config = stored.config()
    if not config.is_trained or config.definition.builder("load"):
        return _as_it_is(config, stored if config.is_trained else None, device)
    vocabulary = stored.vocabulary()
    # The initial weights are thrown away, and should not use up random numbers.
    with torch.random.fork_rng([]):
        network = make_network(config, vocabulary)
    stored.load_weights(network)
    lay_out_for_decoding(network.to(choose_device(device)))
    model: Model = config.definition.builder("model", NeuralModel)(network, vocabulary, stored.schema())
    return model


def _as_it_is(config: Config, run: Run | None, device: str | torch.device) -> Model:
    """The model of a system that loads itself, or that has no weights."""
    if load := config.definition.builder("load"):
        return cast(Model, load(config, run, choose_device(device)))
    model: Model = config.definition.builder("model")()
    model.config = config
    return model
