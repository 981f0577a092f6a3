"""The networks' parts in docs/extending.md, as they are printed."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from samples import invented_game, small_config, small_splits, untrained
from torch import nn

import t2tlib
from t2tlib.data.batches import collate_records
from t2tlib.errors import InputError
from t2tlib.generation.history import History
from t2tlib.inspection.survey import fusion_over_training, survey
from t2tlib.model import decoder
from t2tlib.model.dimensions import RowDimension
from t2tlib.model.encoder import Encoder
from t2tlib.model.fusion import FusionGate
from t2tlib.model.network import Network
from t2tlib.model.unrolled import fast_loop_holds

TRAIN = "train --data data --preset tiny --set width=8 --set epochs=2 --set max_length=30 --out run".split()  # noqa: SIM905


def fresh(*words):
    """The command in a process that has loaded nothing."""
    done = subprocess.run([sys.executable, "-m", "t2tlib", *words], capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


def test_an_encoder_trains_writes_and_is_inspected(t2t, league):
    assert t2t(*TRAIN, "--plugin", "column_mean.py", "--set", "encoder=column_mean")[0] == 0
    summary = t2tlib.load_model("run", "cpu").describe(league.test[0])
    assert summary.trace.column_attention[0, 4] == pytest.approx([1 / 9] * 9 + [0] * 11)
    games = [invented_game({"Al Ash": {"PTS": 9}}, {"Bo Birch": {}}), league.test[0]]
    examples, encoder = summary.model.examples(games, History(games)), summary.model.network.encoder
    alone, padded = (encoder(collate_records(examples[:n])).rows[0] for n in (1, 2))
    assert torch.allclose(alone, padded[: len(alone)], atol=1e-5)


def test_a_fourth_dimension_is_logged_shown_and_silenced(t2t, league, page):
    assert t2t(*TRAIN, "--plugin", "four.py", "--system", "four", "--set", "temperature=0.5")[0] == 0
    four, model = ["row", "column", "time", "game"], t2tlib.load_model("run")
    assert (model.network.encoder.fusion.temperature, model.name) == (0.5, "four")
    assert list(fusion_over_training("run")["dimension"].unique()) == four
    means = survey(model, league.test[:2]).fusion()
    assert list(means["dimension"].unique()) == four
    assert means.groupby("column")["weight"].sum().to_numpy() == pytest.approx(1, abs=1e-4)
    summary = model.describe(league.test[0], league.games)
    assert summary.trace.fusion[..., 3].max() > 0
    assert summary.what_if(t2tlib.Intervention(silence=["game"])).trace.fusion[..., 3].max() == 0
    for figure in ("fusion", "neighbours"):
        assert "game" in summary.inspector().to_frame(figure).to_numpy()

    assert (
        t2t("inspect", "data/test.json", "--model", "run", "--view", "fusion", "--out", "game.html")[0] == 0
    )
    page.goto(Path("game.html").resolve().as_uri())
    swatch = page.locator("span:has(> .swatch)", has_text="game weight").locator(".swatch")
    assert swatch.evaluate("node => getComputedStyle(node).backgroundColor") != "rgba(0, 0, 0, 0)"


def test_an_encoder_may_add_a_dimension_by_itself():
    class Four(Encoder):
        def __init__(self, config, vocabulary):
            super().__init__(config, vocabulary)
            self.dimensions["again"] = RowDimension(config.width)
            self.fusion = FusionGate(config.width, 4, 4)

    t2tlib.register_encoder("four", Four)
    run = t2tlib.train(
        splits := small_splits(), "run", small_config(encoder="four", max_steps=1), progress=False
    )
    assert 0 < run.log()[0]["fusion_again"] < 1
    assert t2tlib.load_model(run).describe(splits.valid[0]).trace.dimensions[-1] == "again"


def test_a_run_names_its_plugin_and_never_imports_it(t2t):
    assert t2t(*TRAIN, "--plugin", "four.py", "--system", "four")[0] == 0
    assert t2tlib.Run("run").manifest()["config"]["temperature"] == 1  # though it is the default
    status, out, error = fresh("generate", "data/test.json", "--model", "run")
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert "run: needs the system 'four' of four.py" in error
    assert t2t(*TRAIN, "--resume", "--system", "four", "--set", "temperature=2")[2].endswith(
        "temperature was 1.0 and is now 2.0\n"
    )
    assert "expected a number from 0.01 to 100" in t2t(*TRAIN, "--set", "temperature=0")[2]


def test_a_sweeps_workers_load_its_plugins():
    Path("grid").mkdir()
    Path("echo.py").write_text(
        "import t2tlib\n"
        "class Echo(t2tlib.Model):\n"
        "    def write(self, game, history, config): return game.title\n"
        "t2tlib.register_system('echo', model=Echo)"
    )
    Path("grid/mine.toml").write_text(
        'data = "../data"\npreset = "tiny"\nplugins = ["../four.py"]\n[runs]\necho = { system = "echo" }\n'
        'four = { system = "four", temperature = 2, width = 8, epochs = 1, max_length = 30 }'
    )
    status, _, error = fresh(
        "sweep", "grid/mine.toml", "--plugin", "echo.py", "--out", "out", "--workers", "1"
    )
    assert status == 0, error
    assert json.loads(Path("out/four/result.json").read_text())["settings"]["temperature"] == 2
    assert Path("out/echo/test.txt").read_text().splitlines() == [
        game.title for game in t2tlib.load_games("data/test.json")
    ]


def test_a_notebooks_kernel_loads_the_plugin(t2t):
    Path("four.py").rename(odd := "it's [four], #1.py")
    cell = {
        "cell_type": "code",
        "source": "import t2tlib; print(t2tlib.make_config('tiny', 'four').gate * 2)",
    }
    cell |= {"id": "a", "metadata": {}, "outputs": [], "execution_count": None}
    Path("own.ipynb").write_text(
        json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5})
    )
    assert t2t("run", "own.ipynb", "--plugin", odd)[0] == 0
    assert "temperedtempered" in Path("out/own.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x = 1\ndef f(:\n", "line 2: SyntaxError"),
        ("\n\nimport nowhere", "line 3: ModuleNotFoundError: No module named 'nowhere'"),
        ("import t2tlib\nt2tlib.register_setting('width', 1, '')", "line 2: setting 'width': expected a new"),
        ("import t2tlib\nt2tlib.register_system('a', {'widht': 1})", "line 2: unknown setting 'widht'"),
        (
            "import t2tlib\ndef make(*_):\n 1 / 0\nt2tlib.register_gate('odd', make)",
            "line 3: ZeroDivisionError",
        ),
    ],
)
@pytest.mark.parametrize("name", ["broken.py", "broken"])
def test_a_broken_plugin_gets_one_message_with_its_file_and_line(t2t, monkeypatch, name, code, message):
    Path("broken.py").write_text(code)
    monkeypatch.syspath_prepend(Path.cwd())
    status, _, error = t2t(*TRAIN, "--plugin", name, "--set", "gate=odd")
    sys.modules.pop("broken", None)
    assert (status, error.count("\n")) == (2, 1)
    assert f"broken.py, {message}" in error


@pytest.mark.parametrize(("name", "cause"), [("gone.py", "no such file"), ("a/b", "no such module")])
def test_a_missing_plugin(t2t, name, cause):
    assert t2t(*TRAIN, "--plugin", name)[2].startswith(f"t2t: plug-in {name}: {cause}")


@pytest.mark.parametrize("name", ["width", "type", "items", "training"])
def test_a_dimension_cannot_take_a_name_that_the_encoder_uses(name):
    with pytest.raises(InputError, match=f"dimension '{name}': expected a new name"):
        t2tlib.register_dimension(name, RowDimension)


def gradients(network, batch):
    return torch.autograd.grad(network(*batch), list(network.parameters()), materialize_grads=True)


def test_the_plain_loop_gives_the_gradients_of_the_derived_one():
    (corpus, fast), (_, plain) = untrained(bptt=20), untrained(bptt=20, plain_loop=True)
    batch = corpus.batch([0, 23])
    memory, state = fast.network.decoder.begin(fast.network.encoder(batch[0]), batch[0])
    assert fast_loop_holds(fast.network.decoder, state, memory), "derive fast_loop.py anew"
    torch.testing.assert_close(gradients(plain.network, batch), gradients(fast.network, batch))


@pytest.mark.parametrize("bptt", [0, 7])
def test_so_it_does_in_float32_where_the_weights_are_packed(bptt):
    found = []
    for plain_loop in (False, True):
        corpus, model = untrained(width=256, layers=2, bptt=bptt, plain_loop=plain_loop)
        for parameter in model.network.float().parameters():
            parameter.data /= 10
        found.append(gradients(model.network, corpus.batch([0, 23])))
    for fast, plain in zip(*found, strict=True):
        assert (fast - plain).norm() <= 1e-3 * plain.norm() + 1e-6


def test_a_layer_that_the_fast_loop_does_not_know_is_named():
    corpus, model = untrained()
    model.network.decoder.combine = nn.Sequential(model.network.decoder.combine, nn.ReLU())
    with pytest.warns(UserWarning, match="so autograd does: .*'Sequential' object has no attribute 'weight'"):
        model.network(*corpus.batch([0]))


@pytest.mark.filterwarnings("ignore:the fast loop")
@pytest.mark.parametrize("change", ["edit", "hook", "layer"])
def test_a_change_to_the_decoder_reaches_training(monkeypatch, change):
    corpus, model = untrained()
    network, batch = model.network, corpus.batch([0])
    before = network(*batch).item()
    if change == "edit":
        Path("edited.py").write_text(
            Path(decoder.__file__).read_text().replace("tanh(self.combine", "sin(self.combine")
        )
        monkeypatch.syspath_prepend(Path.cwd())
        monkeypatch.setattr(decoder.Decoder, "forward", __import__("edited").Decoder.forward)
    elif change == "hook":
        network.decoder.combine.register_forward_hook(lambda module, inputs, output: 2 * output)
    else:
        network.decoder.combine = nn.Sequential(network.decoder.combine, nn.ReLU())
    assert network(*batch).item() != pytest.approx(before)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("gamma = scores.unflatten", "gamma = (scores / 4).unflatten"),
        ("gamma = scores.unflatten", "gamma = scores.clamp(max=25).unflatten"),
        ("beta.unsqueeze(-1) * gamma", "beta.detach().unsqueeze(-1) * gamma"),
        ("below = self.dropout(layers[-1][0])", "below = layers[-1][0]"),
    ],
    ids=["temperature", "clamp", "gradient alone", "dropout"],
)
def test_an_edited_decoder_gets_the_gradient_of_autograd(monkeypatch, old, new):
    source, edited = Path(decoder.__file__).read_text(), {}
    assert old in source
    exec(source.replace(old, new), edited)
    monkeypatch.setattr(decoder.attend, "__code__", edited["attend"].__code__)
    monkeypatch.setattr(decoder.Decoder.forward, "__code__", edited["Decoder"].forward.__code__)
    found = []
    for plain_loop in (False, True):
        corpus, model = untrained(dropout=0.3, plain_loop=plain_loop)
        torch.manual_seed(0)
        found.append(gradients(model.network.train(), corpus.batch([0, 23])))
    torch.testing.assert_close(*found)


def test_a_system_with_its_own_decoder_trains_through_it(t2t, league):
    assert t2t(*TRAIN, "--plugin", "forgetful.py", "--system", "forgetful")[0] == 0
    model = t2tlib.load_model("run", "cpu")
    summary = model.describe(league.test[0])
    torch.nn.init.normal_(model.network.decoder.lstm[0].weight_ih[:, 8:])  # these read what it forgets
    assert model.describe(league.test[0]).trace.chance.values == pytest.approx(summary.trace.chance.values)


def test_a_network_with_its_own_loss_says_that_it_takes_no_step_per_block():
    class Doubled(Network):
        def forward(self, *batch):
            return 2 * super().forward(*batch)

    t2tlib.register_system("doubled", network=Doubled)
    config = t2tlib.make_config("tiny", "doubled", {"step_per_block": True, "width": 8, "epochs": 1})
    with pytest.warns(UserWarning, match="step_per_block does nothing"):
        t2tlib.train(t2tlib.load_splits("data"), "run", config, progress=False)
