import numpy as np
import pytest
from samples import invented_game, small_splits, untrained

from t2tlib import InputError
from t2tlib.widgets.heatmaps import attention_heatmaps, fusion_by_column, fusion_heatmaps

GAMES = small_splits().games


@pytest.fixture(scope="module")
def trace():
    return untrained()[1].describe(GAMES[23], GAMES).trace


def test_the_heatmaps_draw_the_traces_numbers(trace):
    by_row, by_type = (axes.collections[0].get_array() for axes in attention_heatmaps(trace, 1, 5).axes[:2])
    np.testing.assert_allclose(by_row, trace.beta[1:5].T, atol=1e-6)
    np.testing.assert_allclose(by_type.sum(0), 1, atol=1e-5)
    visitors_by_time = fusion_heatmaps(trace).axes[5].collections[0].get_array()
    np.testing.assert_allclose(visitors_by_time, trace.fusion[3:6, :, 2])


def test_the_bars_of_a_record_type_sum_to_one(trace):
    bars = fusion_by_column(trace).axes[0].containers
    np.testing.assert_allclose(
        np.sum([[bar.get_height() for bar in series] for series in bars], 0), 1, atol=1e-5
    )


def test_a_name_is_not_read_as_mathematics():
    trace = untrained()[1].describe(invented_game({"Remy $\\Oak$": {}}, {"Ivo Elm": {}})).trace
    assert attention_heatmaps(trace)._repr_png_().startswith(b"\x89PNG")


def test_what_cannot_be_drawn_is_explained(trace):
    with pytest.raises(InputError, match="no fusion gate"):
        fusion_heatmaps(untrained("cc")[1].describe(GAMES[0]).trace)
    with pytest.raises(InputError, match="none from 500 to 600"):
        attention_heatmaps(trace, 500, 600)
