import numpy as np
import pandas as pd
import pytest
from pytest import approx
from studies.crossed import rates, two_systems

from t2tlib import InputError, studies
from t2tlib.studies import Spread, power, raters_needed


def test_intervals_cover_and_power_is_as_predicted():
    found = rates(raters=10, items=12, difference=0.5, trials=400)
    assert (found["mean_covered"], found["difference_covered"]) == approx((0.95, 0.95), abs=0.03)
    assert found["mean_covered_if_independent"] < 0.7
    assert found["found"] == approx(power(0.5, Spread.assumed(1), 10, 12), abs=0.06)


def test_power_at_its_limits():
    spread = Spread.assumed(1)
    assert (power(0, spread, 10, 10), power(1e9, spread, 10, 10)) == approx((0.05, 1))
    needed = raters_needed(0.5, spread, 30)
    assert power(0.5, spread, needed - 1, 30) < 0.8 <= power(0.5, spread, needed, 30)
    assert raters_needed(0.5, spread, 3) is None


def test_a_pilot_with_gaps_gives_the_spread(tmp_path):
    pair = two_systems(np.random.default_rng(1), 60, 60)
    frames = [
        pd.DataFrame(
            {"rater": each.raters, "item": each.items, "system": name, "score": each.values.round(4)}
        )
        for name, each in zip("xy", pair, strict=True)
    ]
    pd.concat(frames).sample(frac=0.8, random_state=0).to_csv(tmp_path / "pilot.csv", index=False)
    answers = studies.read_answers(tmp_path / "pilot.csv")
    assert vars(Spread.from_pilot(answers, "score", "x", "y")) == approx(vars(Spread.assumed(1)), rel=0.2)
    with pytest.raises(InputError, match="unknown system 'z'"):
        Spread.from_pilot(answers, "score", "x", "z")
