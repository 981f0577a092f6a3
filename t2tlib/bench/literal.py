"""The rival: the model as a competent person would first write it. Batched, plain autograd, nothing slowed.

It shares the weights and every part that is already written plainly. It differs where the library is tuned:
the record layer multiplies concatenated embeddings, autograd differentiates the decoder's loop, and beam
search takes one game at a time, with a copy of the table for each hypothesis. As in OpenNMT, the
vocabulary's projection and the loss are outside the loop.
"""

import copy
import math

import torch
from torch import Tensor

from t2tlib.data.batches import Records, collate_records
from t2tlib.data.examples import Example
from t2tlib.data.vocabulary import END, START, Vocabulary
from t2tlib.decoding.lexicon import Lexicon, make_lexicon
from t2tlib.model.decoder import Memory, State
from t2tlib.model.network import Network
from t2tlib.model.records import RecordLayer
from t2tlib.model.system import System


class _LiteralRecords(RecordLayer):
    def forward(self, records: Records, added: object = None) -> tuple[Tensor, Tensor]:
        parts = torch.broadcast_tensors(
            self.entities(records.entities)[:, :, None, None],
            self.columns(records.columns)[:, :, :, None],
            self.words(records.values),
            self.features(records.features)[:, :, None],
        )
        dated = torch.relu(self.project(torch.cat(parts, -1)))
        return dated[:, :, :, 0], dated[:, :, :, 1:]


class LiteralNetwork(Network):
    @classmethod
    def like(cls, network: System, vocabulary: Vocabulary) -> "LiteralNetwork":
        """With a copy of `network`'s weights."""
        literal = cls(network.config.updated(plain_loop=True), vocabulary)
        literal.encoder.records = _LiteralRecords(vocabulary, network.config.width)
        literal.load_state_dict(copy.deepcopy(network.state_dict()), assign=True)
        return literal

    @torch.inference_mode()
    def search(self, example: Example, vocabulary: Vocabulary) -> list[str]:
        """Beam search with length limits, and without the rules against loops."""
        config, records = self.config, collate_records([example]).to(self.device)
        memory, state = self.decoder.begin(self.encoder(records), records)
        lexicon, [words] = make_lexicon([example], vocabulary)
        lexicon = Lexicon(*(part.to(self.device) for part in lexicon))
        tiled = Memory._make(p if p is None else p.repeat_interleave(config.beam, 0) for p in memory)
        state = _pick(state, [0] * config.beam)
        read = torch.full((config.beam, 1), START, device=self.device)
        scores = memory.cells.new_tensor([0] + [-math.inf] * (config.beam - 1))
        texts: list[list[str]] = [[]] * config.beam
        tokens, ended = torch.zeros_like(read), []
        while True:
            state, attention = self.decoder(self.embed(read), state, tiled)
            copying, spell, generate = (
                p.transpose(0, 1) for p in self.output(state.hidden[-1], state.attentional)
            )
            by_cell = copying * attention.alpha.flatten(1)
            chances = lexicon.chances(by_cell, spell, (1 - copying) * generate)[0]
            allowed = (lexicon.sizes > 0) & (tokens + lexicon.sizes <= config.max_length)
            allowed[:, END] = tokens[:, 0] >= config.min_length
            totals = (scores[:, None] + chances.log()).masked_fill(~allowed, -math.inf)
            top, places = totals.flatten().topk(2 * config.beam)
            found = [(s, *divmod(p, len(words))) for s, p in zip(top.tolist(), places.tolist(), strict=True)]
            ended += [
                (s / (len(texts[k]) + 1), texts[k]) for s, k, word in found[: config.beam] if word == END
            ]
            if found[0][2] == END:
                return max(ended)[1]
            kept, parents, chosen = map(
                list, zip(*[f for f in found if f[2] != END][: config.beam], strict=True)
            )
            options = read.new_tensor([chosen])
            cells, _ = lexicon.sources(options, by_cell[:, parents], spell[:, parents])
            texts = [[*texts[parent], words[word]] for parent, word in zip(parents, chosen, strict=True)]
            scores, read = scores.new_tensor(kept), lexicon.read(options, cells).T
            state, tokens = _pick(state, parents), tokens[parents] + lexicon.sizes[0, options.T]


def _pick(state: State, parents: list[int]) -> State:
    return State(state.hidden[:, parents], state.carry[:, parents], state.attentional[parents])
