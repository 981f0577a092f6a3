"""The settings of the authors' code, and the optimisers."""

import pytest
import torch
from safetensors.torch import load_file
from samples import SMALL, small_config, small_splits, untrained

import t2tlib
from t2tlib.decoding.beam import beam_search
from t2tlib.training.optimizer import learning_rate

AUTHORS = SMALL | {"attention_width": 4, "fusion_width": 8, "bptt": 20, "epochs": 2, "precision": "float32"}


def test_blocks_add_up_to_the_whole_texts_loss_and_gradient():
    corpus, model = untrained(bptt=20, switch_input="attentional", first_state="mean")
    network, (records, texts) = model.network, corpus.batch([0, 9, 23])
    state, total = None, 0
    for block in texts.blocks(20):
        loss, state = network.block_loss(records, block, state)
        total += loss
    whole, weights = network(records, texts), list(network.parameters())
    assert total.item() == pytest.approx(whole.item(), rel=1e-9)
    torch.testing.assert_close(torch.autograd.grad(total, weights), torch.autograd.grad(whole, weights))


def test_the_authors_preset_updates_after_every_block_and_its_run_writes(tmp_path):
    splits = small_splits()
    run = t2tlib.train(splits, tmp_path, t2tlib.make_config("authors", "full", AUTHORS), progress=False)
    first, last = run.log()
    updates = load_file(run.checkpoint_file)["optimizer/0/step"].item()
    assert 3 * last["step"] <= updates <= 4 * last["step"]  # the texts have from 46 to 69 words
    assert last["valid_loss"] < first["valid_loss"]
    assert t2tlib.load_model(run).describe(splits.valid[0], splits.games).trace.time_attention.shape[-1] == 2


def test_the_rate_decays_from_the_epoch_after_a_rise():
    config = t2tlib.make_config("authors")
    log = [{"epoch": epoch, "valid_loss": loss} for epoch, loss in enumerate((3.0, 3.1, 2.0), 1)]
    rates = [learning_rate(config, done, log[:done]) / 0.15 for done in range(4)]
    assert rates == pytest.approx([1, 1, 0.97, 0.97**2])
    assert [learning_rate(config, done) / 0.15 for done in (3, 4)] == pytest.approx([1, 0.97])


def test_a_resumed_muon_run_ends_with_the_weights_of_an_unbroken_one(tmp_path):
    splits, config = small_splits(), small_config(optimizer="muon", weight_decay=0.1, epochs=2)
    whole = t2tlib.train(splits, tmp_path / "whole", config, device="cpu", progress=False)
    for steps in (2, 0):
        paused = config.replace(max_steps=steps)
        broken = t2tlib.train(splits, tmp_path / "broken", paused, resume=True, device="cpu", progress=False)
    torch.testing.assert_close(
        load_file(broken.checkpoint_file), load_file(whole.checkpoint_file), rtol=0, atol=0
    )
    assert whole.log()[1]["valid_loss"] < whole.log()[0]["valid_loss"]


def test_the_summed_score_is_the_mean_times_the_words():
    corpus, model = untrained(beam=1)
    [mean], [summed] = (
        beam_search(
            model.network, corpus.examples[:1], corpus.vocabulary, corpus.config.replace(beam_score=s)
        )
        for s in ("mean", "sum")
    )
    assert summed.score == pytest.approx(mean.score * (len(mean.words) + 1))
