import numpy as np
import pytest
from samples import small_config
from systems import GAME, GAMES, SYSTEMS, model_of, random_model

import t2tlib
from t2tlib import InputError
from t2tlib.domains.tabular.weather import write_weather
from t2tlib.generation.intervention import Intervention
from t2tlib.inspection.survey import survey
from t2tlib.training.corpus import Corpus


def test_a_greedy_text_takes_the_likeliest_alternative():
    trace = model_of("full").describe(GAME, GAMES, beam=1, no_repeat=0, min_length=0).trace
    assert [alternatives[0].chance for alternatives in trace.alternatives] == pytest.approx(trace.chance[:])
    frame = trace.to_frame()
    assert list(frame.word) == trace.tokens
    assert (frame.runner_up_chance < frame.chance).all()
    assert len(trace.alternatives_frame()) == 5 * len(trace.tokens)


@pytest.mark.parametrize("system", ["full", "plus"])
def test_reading_a_text_gives_the_trace_of_writing_it(system):
    text = f"{GAME.rows[0].entity} scored {GAME.rows[0]['PTS']} points ."
    read = model_of(system).read(GAME, text, GAMES)
    assert (read.forced, read.beam) == (True, None)
    assert read.trace.sources == [(0, 0), (0, 1), None, (0, 4), None, None]
    written = read.what_if(Intervention(prefix=text), length=6).trace
    assert np.allclose(read.trace.alpha[:4], written.alpha[:4])
    assert np.allclose(read.trace.chance[:4], written.chance[:4])


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_system_reads_any_text(system):
    summary = model_of(system).read(GAME, f"Zounds! {GAME.rows[0].entity} scored 998 points.", GAMES)
    assert np.allclose(summary.trace.alpha[:].sum((1, 2)), 1)
    assert [error.expected for error in summary.check.errors] == [GAME.rows[0]["PTS"]]
    attribution = summary.attribution(3, steps=2, occlusions=3)
    assert np.isfinite(attribution.integrated_gradients[:]).all()
    assert np.isfinite(attribution.occlusion[:]).sum() == 3


@pytest.mark.parametrize("text", ["", " ", 7, [1]])
def test_nothing_to_read_is_refused(text):
    with pytest.raises(InputError, match="to read"):
        model_of("full").read(GAME, text)


def test_another_domain_has_everything_but_the_guard(tmp_path):
    weather = t2tlib.load_splits(write_weather(tmp_path))
    splits = t2tlib.Splits(weather.train[:12], weather.valid[:2])
    model, game = random_model(Corpus(splits, splits.schema, small_config())), splits.train[-1]
    summary = model.describe(game, splits.train, Intervention(cells={(0, "high"): "-3.5"}, pin=(0, 2)))
    assert summary.game.rows[0]["high"] == "-3.5"
    assert any(model.read(game, game.summary).trace.sources)
    surveyed = survey(model, [game])
    assert list(surveyed.to_frame()["errors"]) == [len(surveyed.summaries[0].check.errors)]
    with pytest.raises(InputError, match="expected a number"):
        summary.what_if(Intervention(cells={(0, "high"): "warm"}))
    with pytest.raises(InputError, match="the guard needs a checker that knows whose figure"):
        summary.what_if(guard=True)
    with pytest.raises(InputError, match="box score"):
        model.describe(GAME)
