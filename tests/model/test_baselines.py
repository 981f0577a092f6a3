import numpy as np
import pytest
import torch
from samples import invented_game, small_config, small_splits

import t2tlib
from t2tlib.data.batches import collate_records
from t2tlib.data.text import SPELLED
from t2tlib.data.vocabulary import START
from t2tlib.decoding.beam import beam_search
from t2tlib.decoding.delayed import fill_slots
from t2tlib.domains.basketball.schema import BASKETBALL
from t2tlib.generation.neural import NeuralModel
from t2tlib.model.attention import MASKED
from t2tlib.model.baselines.hierarchical import HierarchicalEncoder
from t2tlib.model.baselines.opatt import ARGMAX, MINUS, NONE, execute
from t2tlib.model.baselines.pointing import Pointer, find_copies
from t2tlib.model.network import make_network
from t2tlib.model.system import NO_CELL, Previous, System
from t2tlib.plugins import register_encoder
from t2tlib.training.corpus import Corpus

BASELINES = ["ncp", "opatt", "del", "lstm", "cnn", "sa", "mhsa"]
GAMES = small_splits().games


def baseline(system):
    corpus = Corpus(small_splits(), BASKETBALL, small_config(system, heads=2, encoder_layers=2))
    torch.manual_seed(0)
    network = make_network(corpus.config, corpus.vocabulary).double()
    for parameter in network.parameters():
        torch.nn.init.normal_(parameter, std=0.6)
    return corpus, NeuralModel(network, corpus.vocabulary, corpus.schema)


@pytest.mark.parametrize("system", BASELINES)
def test_every_weight_learns_and_batch_mates_change_nothing(system):
    corpus, model = baseline(system)
    loss = model.network(*corpus.batch(range(4)))
    torch.testing.assert_close(loss, sum(model.network(*corpus.batch([game])) for game in range(4)) / 4)
    loss.backward()
    assert [name for name, weight in model.network.named_parameters() if not weight.grad.any()] == []
    together = model.describe_all(GAMES[21:24])
    assert [summary.tokens for summary in together] == [model.describe(g).tokens for g in GAMES[21:24]]


@pytest.mark.parametrize("system", BASELINES)
def test_a_stored_run_writes_and_its_attention_lies_on_the_table(system, tmp_path):
    config = small_config(system, max_steps=2, heads=2, precision="bfloat16")
    run = t2tlib.train(small_splits(), tmp_path / "run", config, progress=False)
    summary = t2tlib.load_model(run).describe(GAMES[23])
    alpha = summary.trace.alpha
    real = np.array(
        [[j < len(row.columns) for j in range(alpha.shape[2])] for row in summary.trace.game.rows]
    )
    np.testing.assert_allclose(alpha.values.sum((1, 2)), 1, atol=1e-4)
    assert not alpha[:, ~real].any()
    summary.save(tmp_path / "page.html")
    assert GAMES[23].rows[0].entity in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize("system", ["ncp", "opatt"])
def test_the_fast_replay_equals_the_steps_and_keeps_off_closed_rows(system):
    corpus, model = baseline(system)
    network, (records, texts) = model.network, corpus.batch([5])
    memory, state = network.begin(network.encoder(records), records, network.config)
    previous = Previous(texts.previous, torch.full_like(texts.previous, NO_CELL))
    alpha = network.replay(previous, state, memory).attention.alpha
    torch.testing.assert_close(alpha, System.replay(network, previous, state, memory).attention.alpha)

    row = alpha.sum((0, 1, 3)).argmin() if system == "opatt" else alpha.sum((0, 1, 3)).argmax()
    others = torch.arange(alpha.shape[2]) != row
    pinned = memory._replace(row_bias=memory.row_bias + MASKED * others)
    assert not network.replay(previous, state, pinned).attention.alpha[:, :, others].any()


def test_a_plan_takes_equal_numbers_in_the_order_of_the_table():
    line = {"PTS": 9, "FGM": 3, "FGA": 7, "FG3M": 1, "FG3A": 2, "FTM": 2, "FTA": 2}
    text = "Ada Reed had 9 points ( 3 - 7 FG , 1 - 2 3Pt , 2 - 2 FT ) ."
    game = invented_game({"Ada Reed": line}, {"Bo Lund": {}}, text)
    config = small_config("ncp", drop_shared=False)
    plan = find_copies(Corpus(t2tlib.Splits([game], [game]), BASKETBALL, config).batch([0])[1])
    assert [game.rows[0].columns[cell] for cell in plan.cells[0]] == ["FIRST_NAME", "SURNAME", *line]


def test_the_pointer_chooses_what_it_was_taught_to_prefer():
    torch.manual_seed(0)
    pointer, cells, cues = Pointer(6), torch.randn(2, 9, 6), torch.randn(2, 12, 6)
    allowed = torch.rand(2, 12, 9) < 0.7
    chosen = pointer.choose(cells, allowed, cues)
    assert torch.equal(pointer(cells, allowed, cues, chosen)[0].argmax(-1), chosen)
    assert allowed.gather(2, chosen.unsqueeze(2)).all()


def test_operations_are_differences_between_two_rows_and_maxima_of_more():
    numbers = torch.tensor([[[5, 0], [9, 0], [-1, -1], [101, -1], [99, 4], [-1, -1]]])
    kinds, results = execute(numbers, torch.tensor([[1, 1, 1, 3, 3, 0]]))
    assert kinds[0, :, 0].tolist() == [NONE, ARGMAX, NONE, MINUS, MINUS, NONE]
    assert results[0, :, 0].tolist() == [0, 0, 0, 2, -2, 0]
    assert not kinds[0, :, 1].any()


def test_the_delayed_copy_changes_only_slots_and_the_trace_shows_its_choice():
    corpus, model = baseline("del")
    network, examples, config = model.network, corpus.examples[22:24], corpus.config.replace(max_length=60)
    with torch.no_grad():
        network.output.switch.bias.fill_(1.5)
    drafts = beam_search(network, examples, corpus.vocabulary, config.replace(max_length=30))
    filled = fill_slots(network, examples, drafts, corpus.vocabulary, config)
    assert [text.cells for text in filled] != [draft.cells for draft in drafts]
    for example, draft, text in zip(examples, drafts, filled, strict=True):
        records = collate_records([example])
        read = Previous(
            torch.tensor([[START, *text.previous[1:]]]), torch.tensor([[NO_CELL, *text.cells[:-1]]])
        )
        memory, state = network.begin(network.encoder(records), records, config)
        alpha = network.replay(read, state, memory).attention.alpha[0]
        for place, cell in enumerate(text.cells[:-1]):
            old, new = draft.words[place], text.words[place]
            if cell == NO_CELL:
                assert (draft.cells[place], old) == (NO_CELL, new)
                continue
            row, column = divmod(cell, alpha.shape[2])
            value = example.game.rows[row].values[column]
            assert new in (value, SPELLED.get(value))
            assert value.isdecimal() == (old.isdecimal() or old in SPELLED.values())
            assert alpha[place].argmax() == cell


def test_heads_must_divide_the_width(tmp_path):
    with pytest.raises(t2tlib.InputError, match=r"heads \(3\) must divide width \(8\)"):
        t2tlib.train(small_splits(), tmp_path, small_config("mhsa", heads=3), progress=False)


def test_a_registered_encoder_trains_and_its_run_opens(tmp_path):
    class Total(torch.nn.Module):
        def forward(self, items, real):
            return (items * real.unsqueeze(-1)).sum(1, keepdim=True).expand_as(items)

    class TotalEncoder(HierarchicalEncoder):
        def make_layer(self, config):
            return Total()

    register_encoder("total", TotalEncoder)
    run = t2tlib.train(
        small_splits(), tmp_path, small_config("sa", encoder="total", max_steps=1), progress=False
    )
    model = t2tlib.load_model(run)
    assert isinstance(model.network.encoder, TotalEncoder)
    assert model.describe(GAMES[0]).trace.beta is not None
    with pytest.raises(t2tlib.InputError, match="expected a new name"):
        register_encoder("lstm", TotalEncoder)
