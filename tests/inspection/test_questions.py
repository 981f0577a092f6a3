import json
import math

import numpy as np
import pytest
import torch
from samples import small_config
from systems import GAME, GAMES, SYSTEMS, corpus_of, model_of, random_model

import t2tlib
from t2tlib import InputError
from t2tlib.domains.tabular.weather import write_weather
from t2tlib.generation.intervention import Intervention
from t2tlib.inspection.survey import fusion_over_training, survey
from t2tlib.training.corpus import Corpus


@pytest.mark.parametrize("system", [system for system in SYSTEMS if system != "del"])
def test_the_trace_and_the_tree_give_the_chances_that_the_search_saw(system):
    summary = model_of(system).describe(GAME, GAMES, length=18)
    nodes = summary.beam.nodes
    chosen = [node for node in nodes if node.fate == "chosen" and node.position < len(summary.tokens)]
    assert " ".join(node.word for node in chosen).split() == summary.tokens
    assert [node.parent for node in chosen] == [None, *(node.id for node in chosen[:-1])]
    chances = [summary.trace.chance[node.position] for node in chosen]
    assert chances == pytest.approx([node.chance for node in chosen], rel=1e-4)
    assert len(summary.beam.window(1, 2)) == len(summary.beam.to_frame().query("position == 1")) > 1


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


@pytest.mark.parametrize("system", ["full", "cc", "plus"])
def test_integrated_gradients_add_up_to_the_difference_that_the_table_makes(system):
    summary = random_model(corpus_of(system), std=0.3).describe(GAME, GAMES)
    attribution = summary.attribution(6, steps=32, occlusions=1)
    assert abs(attribution.total) > 1e-3
    assert abs(attribution.gap) < 0.01 * abs(attribution.total)


def test_occlusion_equals_removing_one_record_at_a_time():
    model = random_model(corpus_of("full"))
    attribution = model.read(GAME, "The team won", GAMES).attribution(2, steps=2, occlusions=None)
    before = model.read(GAME, "The team won", GAMES).trace.chance[2]

    def without_one(module, inputs, output):
        output[0][:, 1, 4] = 0

    with torch.no_grad(), model.network.encoder.records.register_forward_hook(without_one):
        after = model.read(GAME, "The team won", GAMES).trace.chance[2]
    assert attribution.occlusion[1, 4] == pytest.approx(math.log(before / after), abs=1e-5)
    frame, agreement = attribution.to_frame(), attribution.agreement
    assert frame.occlusion.notna().all()
    assert agreement[2].spearman == pytest.approx(
        frame.integrated_gradients.abs().corr(frame.occlusion.abs(), "spearman")
    )
    with pytest.raises(InputError, match="position: expected a whole number from 0 to 2"):
        model.read(GAME, "The team won").attribution(3)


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
    with pytest.raises(InputError, match="the guard knows basketball only"):
        summary.what_if(guard=True)
    with pytest.raises(InputError, match="box score"):
        model.describe(GAME)


@pytest.mark.parametrize("system", ["full", "plus"])
def test_attribution_reaches_into_earlier_games(system):
    model = random_model(corpus_of(system), std=0.3)
    summary = model.read(GAME, "The team won", GAMES)
    past = summary.attribution(2, occlusions=None).past
    assert abs(past.total) > 1e-5
    assert past.integrated_gradients[:].sum() == pytest.approx(past.total, rel=0.01)
    assert len(past.to_frame().dropna(subset="occlusion")) == sum(
        len(row.columns) for earlier in summary.trace.earlier for _, row in earlier
    )

    def loss_without(columns):
        def without(module, inputs, output):
            output[1][:, 0, columns, 1] = 0

        with torch.no_grad(), model.network.encoder.records.register_forward_hook(without):
            return math.log(summary.trace.chance[2] / model.read(GAME, "The team won", GAMES).trace.chance[2])

    assert past.occlusion[0, 4, 1] == pytest.approx(loss_without(4), abs=1e-6)
    assert past.game_occlusion[0, 1] == pytest.approx(loss_without(slice(None)), abs=1e-6)
    assert model.read(GAME, "The team won").attribution(2, 1, 1).past is None
    assert model_of("cc").read(GAME, "The team won", GAMES).attribution(2, 1, 1).past is None
