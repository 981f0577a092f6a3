"""Untrained models of every system, for tests of the search and of inspection."""

from functools import cache

import torch
from samples import small_config, small_splits

from t2tlib.domains.basketball.schema import BASKETBALL
from t2tlib.generation.neural import NeuralModel
from t2tlib.model.network import make_network
from t2tlib.training.corpus import Corpus

SYSTEMS = ("full", "cc", "ncp", "opatt", "del", "lstm", "plus")
GAMES = small_splits().games
GAME = GAMES[23]


def random_model(corpus, std=0.6):
    """In double precision, with weights large enough for every part to matter, and fond of full stops."""
    torch.manual_seed(0)
    network = make_network(corpus.config, corpus.vocabulary).double()
    for parameter in network.parameters():
        torch.nn.init.normal_(parameter, std=std)
    with torch.no_grad():
        network.output.generator.bias[corpus.vocabulary.word_ids["."]] += 3
    return NeuralModel(network, corpus.vocabulary, corpus.schema)


@cache
def corpus_of(system):
    return Corpus(small_splits(), BASKETBALL, small_config(system, min_length=16, beam=3, no_repeat=2))


@cache
def model_of(system):
    return random_model(corpus_of(system))
