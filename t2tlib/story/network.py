"""The story system's network."""

import torch

from t2tlib.config import Config
from t2tlib.data.batches import Records
from t2tlib.decoding.hypotheses import take
from t2tlib.model.decoder import Attention
from t2tlib.model.encoder import Encoding
from t2tlib.model.plus.decoder import Memory, State
from t2tlib.model.plus.network import PlusNetwork
from t2tlib.model.system import Prediction, Previous


class StoryNetwork(PlusNetwork):
    """Its outline has already fitted the length to the game."""

    def begin(self, encoding: Encoding, records: Records, config: Config) -> tuple[Memory, State]:
        return self.decoder.begin(
            encoding, records, encoding.cells.new_full(encoding.cells.shape[:1], config.length)
        )

    def read_on(self, previous: Previous, state: State, memory: Memory) -> tuple[State, Prediction]:
        """`step` for several words at once (game hypothesis word), with the prediction after the last."""
        games, hypotheses, words = previous.words.shape
        if words == 1:
            return self.step(Previous(*(part.squeeze(2) for part in previous)), state, memory)
        # The decoder reads whole texts for one hypothesis a game, so each is made a game of its own.
        each = torch.arange(games, device=self.device).repeat_interleave(hypotheses)
        read = Previous(*(part.flatten(0, 1) for part in previous))
        apart = State(*(part.flatten(0, 1).unsqueeze(1) for part in state))
        with torch.backends.mkldnn.flags(False, allow_tf32=None):  # its LSTM takes long to start
            apart, output, attention = self._advance(read, apart, take(memory, each), axis=1)
        output, alpha, *parts = (
            part[:, -1].unflatten(0, (games, hypotheses)) for part in (output, attention.alpha, *apart)
        )
        return State(*parts), self._predict(output, Attention(alpha), memory)
