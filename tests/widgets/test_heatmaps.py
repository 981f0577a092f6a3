import numpy as np
import pytest
from samples import invented_game, small_splits, untrained

from t2tlib import InputError, Intervention
from t2tlib.widgets.heatmaps import attention_heatmaps, fusion_by_column, fusion_heatmaps

GAMES = small_splits().games


@pytest.fixture(scope="module")
def trace():
    return untrained()[1].describe(GAMES[23], GAMES).trace


def drawn(axes):
    labels = [label.get_text() for label in axes.get_yticklabels()]
    return dict(zip(labels, axes.collections[0].get_array(), strict=True))


def test_the_heatmap_draws_the_rows_with_attention_and_folds_the_rest(trace):
    by_row, by_type = map(drawn, attention_heatmaps(trace, 1, 5).axes[:2])
    beta = dict(zip((row.entity for row in trace.game.rows), trace.beta[1:5].T, strict=True))
    *kept, rest = by_row
    assert kept == [name for name in beta if beta[name].max() >= 0.1]
    assert rest.startswith(f"{len(beta) - len(kept)} other")
    np.testing.assert_allclose([by_row[name] for name in kept], [beta[name] for name in kept], atol=1e-6)
    np.testing.assert_allclose([sum(by_row.values()), sum(by_type.values())], 1, atol=1e-5)


def test_a_long_text_goes_by_sentence_and_fits_a_page():
    trace = untrained()[1].read(GAMES[23], "The team won . " * 10 + "It was a long night . " * 40).trace
    figure = attention_heatmaps(trace, 0, len(trace.tokens))
    assert (figure.get_size_inches() <= (7.2, 9.5)).all()
    name, means = next(iter(drawn(figure.axes[0]).items()))
    exact = figure.to_frame()[f"beta: {name}"]
    assert (len(means), len(exact)) == (50, 280)
    np.testing.assert_allclose(means[[0, -1]], [exact.iloc[:4].mean(), exact.iloc[-6:].mean()], atol=1e-6)


def test_fusion_leaves_empty_cells_blank_and_departs_from_the_mean_of_the_filled_ones():
    edited = untrained()[1].describe(GAMES[23], GAMES, Intervention(cells={(3, "PTS"): None})).trace
    raw, moved = (fusion_heatmaps(edited, r).axes[5].collections[0].get_array() for r in (False, True))
    assert raw.mask[0, 4] and moved.mask[0, 4]
    np.testing.assert_allclose(raw, np.ma.array(edited.fusion[3:6, :, 2], mask=raw.mask))
    usual = edited.fusion[[0, 1, 2, 4, 5], 4, 2].mean()
    np.testing.assert_allclose(moved[1:, 4], edited.fusion[4:6, 4, 2] - usual, atol=1e-6)


def test_the_bars_of_a_record_type_sum_to_one(trace):
    bars = fusion_by_column(trace).axes[0].containers
    np.testing.assert_allclose(
        np.sum([[bar.get_height() for bar in series] for series in bars], 0), 1, atol=1e-5
    )


def test_a_name_is_not_read_as_mathematics():
    trace = untrained()[1].describe(invented_game({"Remy $\\Oak$": {}}, {"Ivo Elm": {}})).trace
    assert attention_heatmaps(trace).content("png").startswith(b"\x89PNG")


def test_what_cannot_be_drawn_is_explained(trace):
    with pytest.raises(InputError, match="no fusion gate"):
        fusion_heatmaps(untrained("cc")[1].describe(GAMES[0]).trace)
    with pytest.raises(InputError, match="and none from that start"):
        attention_heatmaps(trace, 500, 600)
