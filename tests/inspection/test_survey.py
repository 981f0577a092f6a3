import json

import numpy as np
import pytest
from samples import small_config
from systems import GAMES, model_of

import t2tlib
from t2tlib import InputError
from t2tlib.inspection.survey import fusion_over_training, survey


def test_a_survey_agrees_with_the_traces():
    surveyed = survey(model_of("full"), GAMES[20:23], GAMES)
    cells = [summary.trace.fusion[-2:, 4, 2] for summary in surveyed.summaries]
    [line] = surveyed.fusion().query("column == 'TEAM-PTS' and dimension == 'time'").itertuples()
    assert (line.weight, line.cells) == (pytest.approx(np.mean(cells)), 6)
    assert set(surveyed.fusion_by_role().role) == {"starter", "team"}
    assert list(surveyed.to_frame().errors) == [len(summary.check.errors) for summary in surveyed.summaries]
    with pytest.raises(InputError, match="no fusion gate"):
        survey(model_of("cc"), GAMES[:1]).fusion()


def test_fusion_over_training_comes_from_the_log(tmp_path):
    splits = t2tlib.Splits(GAMES[:4], GAMES[4:6])
    run = t2tlib.train(splits, tmp_path / "run", small_config(epochs=2), progress=False)
    assert list(fusion_over_training(run).groupby("epoch").weight.sum()) == pytest.approx([1, 1], abs=1e-3)
    run.log_file.write_text(json.dumps({"epoch": 1, "step": 1}))
    with pytest.raises(InputError, match="no fusion weights"):
        fusion_over_training(run.folder)
