"""From a configuration to its network."""

from collections.abc import Callable

from t2tlib.config import ENCODER_NAMES, Config
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.errors import InputError
from t2tlib.model.baselines.delayed import DelayedNetwork
from t2tlib.model.baselines.hierarchical import CNNEncoder, LSTMEncoder, MHSAEncoder
from t2tlib.model.baselines.ncp import PlanningNetwork
from t2tlib.model.baselines.opatt import OperationNetwork
from t2tlib.model.encoder import Encoder
from t2tlib.model.initialise import initialise
from t2tlib.model.network import Network
from t2tlib.model.system import System

MakeEncoder = Callable[[Config, Vocabulary], Encoder]

_NETWORKS: dict[str, type[Network]] = {
    "ncp": PlanningNetwork,
    "opatt": OperationNetwork,
    "del": DelayedNetwork,
}
_ENCODERS: dict[str, MakeEncoder] = {"lstm": LSTMEncoder, "cnn": CNNEncoder, "mhsa": MHSAEncoder}
_BUILT_IN = frozenset(ENCODER_NAMES)


def register_encoder(name: str, make: MakeEncoder) -> None:
    """Makes `name` a value of the setting `encoder`, in this process. Registering it again replaces it."""
    if name in _BUILT_IN or not name.isidentifier() or name != name.lower():
        raise InputError(f"encoder {name!r}: expected a new name of lower-case letters, digits and _")
    _ENCODERS[name] = make
    if name not in ENCODER_NAMES:
        ENCODER_NAMES.append(name)


def make_network(config: Config, vocabulary: Vocabulary) -> System:
    if config.system == "plus":
        from t2tlib.model.plus.network import PlusNetwork

        return PlusNetwork(config, vocabulary)
    network = _NETWORKS.get(config.system, Network)(config, vocabulary)
    if config.encoder in _ENCODERS:
        network.encoder = _ENCODERS[config.encoder](config, vocabulary)
        initialise(network.encoder, network.encoder.records.words, vocabulary.numbers, config.init)
    return network
