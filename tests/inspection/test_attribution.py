import math

import pytest
import torch
from systems import GAME, GAMES, corpus_of, model_of, random_model

from t2tlib import InputError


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


@pytest.mark.parametrize("system", ["full", "plus"])
def test_attribution_reaches_into_earlier_games(system):
    model = random_model(corpus_of(system), std=0.3)
    summary = model.read(GAME, "The team won", GAMES)
    past = summary.attribution(2, steps=128, occlusions=None).past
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
