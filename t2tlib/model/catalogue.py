"""From a configuration to its network."""

from t2tlib.config import Config
from t2tlib.config.registry import registered, resolved
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.model.initialise import initialise
from t2tlib.model.network import Network
from t2tlib.model.system import System


def make_network(config: Config, vocabulary: Vocabulary) -> System:
    network: System = config.definition.builder("network", Network)(config, vocabulary)
    make_encoder = resolved(registered("encoder", config.encoder))
    if make_encoder and config.affected_by("encoder"):
        network.encoder = make_encoder(config, vocabulary)
        initialise(network.encoder, vocabulary.numbers, config.init)
    return network
