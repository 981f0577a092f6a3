"""From a configuration to its network."""

from collections.abc import Callable

from t2tlib._registry import added, builders
from t2tlib.config import Config
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.model.baselines.delayed import DelayedNetwork
from t2tlib.model.baselines.hierarchical import CNNEncoder, LSTMEncoder, MHSAEncoder
from t2tlib.model.baselines.ncp import PlanningNetwork
from t2tlib.model.baselines.opatt import OperationNetwork
from t2tlib.model.encoder import Encoder
from t2tlib.model.initialise import initialise
from t2tlib.model.network import Network
from t2tlib.model.plus.network import PlusNetwork, StoryNetwork
from t2tlib.model.system import System

MakeEncoder = Callable[[Config, Vocabulary], Encoder]

_NETWORKS: dict[str, Callable[[Config, Vocabulary], System]] = {
    "ncp": PlanningNetwork,
    "opatt": OperationNetwork,
    "del": DelayedNetwork,
    "plus": PlusNetwork,
    "story": StoryNetwork,
}
_ENCODERS: dict[str, MakeEncoder] = {"lstm": LSTMEncoder, "cnn": CNNEncoder, "mhsa": MHSAEncoder}


def make_network(config: Config, vocabulary: Vocabulary) -> System:
    make = builders(config.system).network or _NETWORKS.get(config.system, Network)
    network: System = make(config, vocabulary)
    make_encoder = added("encoder", config.encoder, _ENCODERS.get(config.encoder))
    if make_encoder and config.affected_by("encoder"):
        network.encoder = make_encoder(config, vocabulary)
        initialise(network.encoder, vocabulary.numbers, config.init)
    return network
