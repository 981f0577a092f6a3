import numpy as np
import pandas as pd
import pytest
from statsmodels.regression.linear_model import OLS

from t2tlib.inspection.means import mean_over_games


def test_the_interval_is_clustered_by_game():
    random = np.random.default_rng(0)
    game = random.integers(0, 9, 200)
    weight = 0.3 + 0.3 * random.random(9)[game] + 0.05 * random.random(200)
    lines = pd.DataFrame({"game": [*game, 0, 0, 1], "key": ["b"] * 200 + ["a"] * 3})
    many, one = mean_over_games(lines.assign(weight=[*weight, 0.2, 0.4, np.nan]), ["key"], "n").itertuples()
    fit = OLS(weight, np.ones(200)).fit(cov_type="cluster", cov_kwds={"groups": game}, use_t=True)
    assert many[1:] == pytest.approx(("b", weight.mean(), *fit.conf_int()[0], 200, 9))
    assert one[1:] == pytest.approx(("a", 0.3, np.nan, np.nan, 2, 1), nan_ok=True)
