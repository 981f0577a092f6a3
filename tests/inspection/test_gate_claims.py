import numpy as np
import pandas as pd
import pytest
from samples import invented_game
from systems import model_of

from t2tlib.inspection.gate_claims import effects, numeric_cells
from t2tlib.inspection.survey import survey
from t2tlib.widgets.gate_figure import gate_figure


def test_distances_are_from_the_column_and_from_the_past():
    def game(day, *scored):
        return invented_game(
            {f"P {name}": {"PTS": n} for name, n in zip("ABC", scored, strict=True)},
            {"Bo B": {"PTS": 7}},
            day=day,
        )

    tonight = game(3, 30, 10, 2)
    cells = numeric_cells(survey(model_of("full"), [tonight], [game(1, 10, 10, 2), game(2, 20, 10, 8)]))
    points, spread = cells[cells["type"] == "PTS"], np.std([30, 10, 2, 7], ddof=1)
    assert (points["stands_out"] * spread).tolist() == pytest.approx([24, 6, 18, np.nan], nan_ok=True)
    assert (points["unlike_past"] * spread).tolist() == pytest.approx([15, 0, 3, 0])
    assert points[["row", "column", "time"]].sum(axis=1).tolist() == pytest.approx([100] * 4)


def test_a_weight_that_only_follows_the_value_shows_no_gain():
    random = np.random.default_rng(0)
    value = random.integers(0, 30, 4000)
    distance = value / 10 + random.random(4000)
    noise = random.normal(0, 0.1, (2, 4000))
    cells = pd.DataFrame({"game": np.arange(4000) // 50, "type": "PTS", "value": value}).assign(
        stands_out=distance,
        unlike_past=distance,
        column=value + noise[0],
        time=value + 3 * distance + noise[1],
    )
    found = effects(cells)
    assert found["low"]["column"] < 0 < found["high"]["column"]
    assert found["low"]["time"] < 3 < found["high"]["time"] < 3.1
    assert found["by_value"]["column"] > 99.9
    assert gate_figure(cells).to_frame().loc["time", "weight"].is_monotonic_increasing
