"""From a configuration to its network."""

from t2tlib.config import Config
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.model.network import Network
from t2tlib.model.system import System


def make_network(config: Config, vocabulary: Vocabulary) -> System:
    if config.system == "plus":
        from t2tlib.model.plus.network import PlusNetwork

        return PlusNetwork(config, vocabulary)
    return Network(config, vocabulary)
