from dataclasses import replace

import numpy as np
import pytest
from samples import invented_game
from systems import GAMES, model_of

from t2tlib import InputError
from t2tlib.inspection import attention
from t2tlib.inspection.weights_frame import weights_frame
from t2tlib.model.trace import Alternative


@pytest.fixture(scope="module")
def trace():
    """Of three words, whose attention is set by hand. Its rows are Ash, Birch, Cedar, Elm and the teams."""
    home = {"Al Ash": {"PTS": 9}, "Bo Birch": {"PTS": 30}, "Cy Cedar": {"PTS": 9}}
    read = model_of("full").read(invented_game(home, {"Ivo Elm": {"PTS": 4}}), "Birch had 30").trace
    alpha = np.zeros_like(read.alpha.values)
    alpha[0, 1, 1] = 1
    alpha[1, 1, [3, 4]], alpha[1, 0, 4] = (0.15, 0.45), 0.4
    alpha[2, 1, 4], alpha[2, 3, 4] = 0.8, 0.2
    return replace(read, alpha=replace(read.alpha, values=alpha))


def weights(frame, *keys):
    return frame.set_index(list(keys))["weight"]


def test_by_kind_of_word(trace):
    digests = {0: attention.digest(trace)}
    sharpness = weights(attention.by_kind(digests), "attention", "kind")
    assert dict(sharpness["beta"]) == pytest.approx(
        {"copied name": 1, "copied number": 0.8, "generated word": 0.6}
    )
    assert sharpness["gamma", "generated word"] == pytest.approx(0.75)
    types = weights(attention.types_by_kind(digests), "kind", "column")["generated word"]
    assert dict(types[types > 0]) == pytest.approx({"MIN": 0.15, "PTS": 0.85})


def test_by_rank_within_a_table(trace):
    digests = {0: attention.digest(trace)}
    found = attention.by_rank(digests, "PTS").query("words == 'generated'")
    assert found[["rank", "rows"]].to_numpy().tolist() == [["1", 2], ["2", 2], ["team", 2]]
    assert list(found["weight"]) == pytest.approx([0.3, 0.2, 0])
    types = weights(attention.types_by_rank(digests, "PTS"), "rank", "column")
    assert types["1", "PTS"] == pytest.approx((1.25 / 2.4 + 1) / 2)


def test_a_word_that_a_rule_decided_is_no_evidence(trace):
    guided = replace(trace, choices=[1, 9, 2], overruled=[None, None, Alternative("won", 0.9)])
    digests = {0: attention.digest(guided)}
    for table in (attention.by_kind, attention.types_by_kind):
        assert set(table(digests)["kind"]) == {"generated word"}
    assert set(attention.by_rank(digests, "PTS")["words"]) == {"generated"}
    assert weights(attention.types_by_rank(digests, "PTS"), "rank", "column")["1", "PTS"] == pytest.approx(
        0.75
    )
    assert list(weights_frame([(0, guided)], "copy")["guided"]) == [True, False, True]
    with pytest.raises(InputError, match="rules chose every word"):
        attention.by_kind({0: attention.digest(replace(trace, choices=[1, 1, 1]))})


def test_by_date():
    read = model_of("plus").read(GAMES[23], "They won", GAMES).trace
    row = next(i for i, earlier in enumerate(read.earlier) if len(earlier) == read.time_attention.shape[-1])
    digests = {0: attention.digest(replace(read, sources=[None, (row, 4)], games_ago=[0, 2]))}
    dates = weights(attention.by_date(digests), "attention", "games_ago")
    assert list(dates["earlier number"]) == pytest.approx(read.delta[1, row, 4])
    assert dates["time encoder"].sum() == pytest.approx(1)
    with pytest.raises(InputError, match="no earlier games"):
        attention.by_date({0: attention.digest(model_of("cc").read(GAMES[23], "They won", GAMES).trace)})
