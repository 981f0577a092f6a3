import itertools
import math

import pytest
import torch
from literal import Literal
from samples import invented_game, small_splits, untrained

from t2tlib import InputError
from t2tlib.data.vocabulary import END, START
from t2tlib.decoding.beam import beam_search

GAMES = small_splits().games


def tokens(words):
    return " ".join(words).split()


def allowed(word, words, config):
    if word == "</s>":
        return len(tokens(words)) >= config.min_length
    n, longer = config.no_repeat, [*words, word]
    repeats = n and any(words[i : i + n] == longer[-n:] for i in range(len(words) - n + 1))
    return len(tokens(longer)) <= config.max_length and not repeats


def literal_search(literal, vocabulary, config):
    """Beam search over lists, one hypothesis at a time."""
    beams, finished = [(0.0, [], START, literal.start())], []
    while True:
        candidates = []
        for score, words, previous, state in beams:
            state, options = literal.next_words(previous, state, vocabulary)
            for word, (chance, read) in options.items():
                if allowed(word, words, config):
                    candidates.append((score + math.log(chance), [*words, word], read, state))
        candidates.sort(key=lambda candidate: -candidate[0])
        finished += [(s / len(w), w[:-1]) for s, w, *_ in candidates[: config.beam] if w[-1] == "</s>"]
        if candidates[0][1][-1] == "</s>":
            return max(finished)
        beams = [candidate for candidate in candidates if candidate[1][-1] != "</s>"][: config.beam]


@pytest.mark.parametrize(
    "settings",
    [{"beam": 5}, {"beam": 3, "no_repeat": 2}, {"beam": 3, "system": "cc"}, {"beam": 2, "person_dropout": 1}],
    ids=str,
)
@pytest.mark.parametrize("eagerness_to_end", [0, 4])
def test_the_batched_search_equals_the_literal_one(settings, eagerness_to_end):
    corpus, model = untrained(**settings)
    with torch.no_grad():
        model.network.output.generator.bias[END] += eagerness_to_end
        examples = [corpus.examples[i] for i in (0, 7, 23)]
        found = beam_search(model.network, examples, corpus.vocabulary, corpus.config)
        for example, best in zip(examples, found, strict=True):
            score, words = literal_search(Literal(model.network, example), corpus.vocabulary, corpus.config)
            assert (best.words, best.score) == (words, pytest.approx(score))


@torch.no_grad()
def test_beam_one_equals_greedy():
    corpus, model = untrained(beam=1)
    literal = Literal(model.network, corpus.examples[23])
    words, previous, state = [], START, literal.start()
    while "</s>" not in words:
        state, options = literal.next_words(previous, state, corpus.vocabulary)
        word = max((w for w in options if allowed(w, words, corpus.config)), key=lambda w: options[w][0])
        words, previous = [*words, word], options[word][1]
    assert model.describe(GAMES[23], GAMES).tokens == tokens(words[:-1])


@pytest.mark.parametrize(("bias", "length"), [(60, 7), (-200, 12)])
def test_lengths_stay_within_the_limits_and_no_special_word_is_written(bias, length):
    _, model = untrained()
    with torch.no_grad():
        model.network.output.generator.bias[:5] = 20
        model.network.output.generator.bias[END] = bias
        model.network.output.switch.bias[0] = -30
    for summary in model.describe_all(GAMES[:4], min_length=7, max_length=12):
        assert len(summary.tokens) == length or (summary.tokens[-1] == "." and len(summary.tokens) < length)
        assert not any(token.startswith("<") for token in summary.tokens)
        assert len(summary.trace.alpha) == len(summary.tokens)


def test_bad_settings_and_games_are_refused():
    _, model = untrained()
    with pytest.raises(InputError, match="unknown decoding setting 'beem'; did you mean 'beam'"):
        model.describe(GAMES[0], beem=3)
    with pytest.raises(InputError, match="setting beam: expected a whole number from 1"):
        model.describe(GAMES[0], beam=0)
    with pytest.raises(InputError, match="found dict"):
        model.describe({"day": "01_01_24"})


def eager(copy_bias):
    """A model that all but always copies, or all but never."""
    _, model = untrained()
    with torch.no_grad():
        model.network.output.switch.bias[0] = copy_bias
    return model


def steered(weights_at):
    """A model that copies by the attention `weights_at(step)`, given as {(row, column): weight}."""
    model, steps = eager(30), itertools.count()
    forward = model.network.decoder.forward

    def with_given_attention(words, state, memory):
        state, attention = forward(words, state, memory)
        alpha = torch.zeros_like(attention.alpha)
        for cell, weight in weights_at(next(steps)).items():
            alpha[..., *cell] = weight
        return state, attention._replace(alpha=alpha)

    model.network.decoder.forward = with_given_attention
    return model


def test_no_run_of_generated_words_is_said_twice():
    def repeated_pairs(**settings):
        words = eager(-30).describe(GAMES[23], min_length=40, max_length=41, **settings).tokens
        return len(words) - 1 - len(set(itertools.pairwise(words)))

    assert repeated_pairs() > 0
    assert repeated_pairs(no_repeat_generated=2) == 0


def test_a_first_name_is_copied_once_and_followed_by_its_own_surname():
    game = invented_game({"Remy Oak": {}, "Hugo Ash": {}}, {"Ivo Elm": {}})
    model = steered(lambda step: {(0, 0): 0.6, (2, 1): 0.3, (0, 1): 0.05})
    settings = {"min_length": 4, "max_length": 4, "beam": 1}
    assert model.describe(game, **settings).text == "Remy Remy Remy Remy"
    assert model.describe(game, **settings, names_once=True).text == "Remy Oak Elm Elm"


def test_a_team_and_the_player_named_next_are_of_one_side():
    game = invented_game({"Remy Oak": {}}, {"Ivo Elm": {}})
    model = steered(lambda step: {(1, 1): 0.8, (0, 1): 0.2} if step % 3 else {(2, 0): 1})
    settings = {"min_length": 2, "max_length": 2, "beam": 1}
    assert model.describe(game, **settings).text == "Highcairn Elm"
    assert model.describe(game, **settings, same_side=True).text == "Highcairn Oak"


def test_no_cell_is_copied_twice_in_a_sentence():
    game = invented_game({"Remy Oak": {"PTS": 31, "MIN": 42}}, {"Ivo Elm": {}})
    model = steered(lambda step: {(0, 4): 0.6, (0, 3): 0.4})
    settings = {"min_length": 2, "max_length": 2, "beam": 1}
    assert model.describe(game, **settings).text == "31 31"
    assert model.describe(game, **settings, once_per_sentence=True).text == "31 42"


def test_a_fact_is_copied_once_in_a_summary_and_a_name_as_often_as_needed():
    game = invented_game({"Remy Oak": {"PTS": 31, "MIN": 42}}, {"Ivo Elm": {}})
    model = steered(lambda step: {(0, 4): 0.6, (0, 3): 0.4} if step % 2 else {(0, 1): 1})
    settings = {"min_length": 4, "max_length": 4, "beam": 1}
    assert model.describe(game, **settings, facts_once=True).text == "Oak 31 Oak 42"
