import json

import numpy as np
import pytest
from samples import small_config
from systems import GAMES, corpus_of, model_of, random_model

import t2tlib
from t2tlib import InputError
from t2tlib.inspection.cells import departures
from t2tlib.inspection.survey import fusion_over_training, survey
from t2tlib.inspection.weights_frame import PARTS
from t2tlib.widgets.heatmaps import fusion_by_column


def test_a_survey_agrees_with_the_traces():
    surveyed = survey(model_of("full"), GAMES[20:23], GAMES)
    cells = [summary.trace.fusion[-2:, 4, 2] for summary in surveyed.summaries]
    [line] = surveyed.fusion().query("column == 'TEAM-PTS' and dimension == 'time'").itertuples()
    assert (line.weight, line.cells) == (pytest.approx(np.mean(cells)), 6)
    assert set(surveyed.fusion_by_role().role) == {"starter", "team"}
    assert list(surveyed.to_frame().errors) == [len(summary.check.errors) for summary in surveyed.summaries]
    with pytest.raises(InputError, match="no fusion gate"):
        survey(model_of("cc"), GAMES[:1]).fusion()


@pytest.mark.parametrize("name", ["value", "table", "weight"])
def test_a_dimension_may_have_the_name_of_a_column(name):
    def figures(model):
        trace = model.describe(GAMES[23], GAMES).trace
        means = survey(model, GAMES[22:24], GAMES).fusion(), fusion_by_column(trace).to_frame()
        return departures(trace), *(frame["weight"] for frame in means)

    renamed = random_model(corpus_of("full"))
    renamed.network.encoder.dimensions[name] = renamed.network.encoder.dimensions.pop("time")
    for found, expected in zip(figures(renamed), figures(model_of("full")), strict=True):
        np.testing.assert_array_equal(found, expected)


@pytest.fixture(scope="module")
def surveyed():
    return survey(model_of("plus"), GAMES[21:24], GAMES)


@pytest.mark.parametrize("part", PARTS)
def test_the_frame_of_a_part_is_that_of_each_trace(surveyed, part):
    frame = surveyed.to_frame(part, least=0)
    for game, summary in enumerate(surveyed.summaries):
        expected = getattr(summary.trace, part).to_frame().query("weight > 0")
        found = frame.query(f"game == {game} and weight > 0")[expected.columns]
        assert len(found) and found.to_numpy().tolist() == expected.to_numpy().tolist()


@pytest.mark.parametrize(("part", "place"), [("gamma", ["row"]), ("delta", ["row", "column"])])
def test_least_keeps_each_distribution_whole(surveyed, part, place):
    frame = surveyed.to_frame(part, least=0.05)
    sums = frame.groupby(["game", "position", *place], observed=True)["weight"].sum()
    assert len(sums) == len(surveyed.to_frame({"gamma": "beta", "delta": "alpha"}[part], least=0.05)) > 0
    np.testing.assert_allclose(sums, 1, atol=1e-5)


def test_a_survey_keeps_no_traces():
    surveyed = survey(model_of("cc"), GAMES[:2])
    words, others = surveyed.to_frame("words"), surveyed.to_frame("alternatives")
    assert list(words.query("game == 1")["word"]) == surveyed.summaries[1].tokens
    assert len(others) == 5 * len(words)
    assert not any("trace" in vars(summary) for summary in surveyed.summaries)


def test_what_a_survey_cannot_give_is_named(surveyed):
    for call, message in {
        lambda: surveyed.to_frame("gama"): "did you mean 'gamma'",
        lambda: surveyed.to_frame("beta", least=5): "from 0 to 1",
        lambda: surveyed.attention_by_rank("SURNAME"): "unknown column of numbers",
        lambda: surveyed.attention_by_type("date"): "unknown grouping",
        lambda: survey(model_of("cc"), GAMES[:1]).to_frame("beta"): "has no beta",
        lambda: survey(t2tlib.load_model("template"), GAMES[:1]).attention_by_kind(): "no network wrote",
    }.items():
        with pytest.raises(InputError, match=message):
            call()


def test_fusion_over_training_comes_from_the_log(tmp_path):
    splits = t2tlib.Splits(GAMES[:4], GAMES[4:6])
    run = t2tlib.train(splits, tmp_path / "run", small_config(epochs=2), progress=False)
    assert list(fusion_over_training(run).groupby("epoch").weight.sum()) == pytest.approx([1, 1], abs=1e-3)
    run.log_file.write_text(json.dumps({"epoch": 1, "step": 1}))
    with pytest.raises(InputError, match="no fusion weights"):
        fusion_over_training(run.folder)
