import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest
import torch
from language_models import skipped_without_the_hub

import t2tlib
from t2tlib import InputError, Intervention
from t2tlib.pretrained import model as module

pytestmark = pytest.mark.filterwarnings("ignore:.*(the prompt leaves out|the text was stopped)")


def test_batch_mates_and_later_games_change_nothing(model, games):
    with pytest.warns(UserWarning, match=r"stopped at max_length \(6\)"):
        together = model.describe_all(games[20:23], games, max_length=6)
    for place, summary in enumerate(together, 20):
        assert summary.tokens == model.describe(games[place], games[:place], max_length=6).tokens
        assert 0 < len(summary.tokens) <= 6 and summary.beam is None
    assert model.describe_all([]) == []


def test_a_prefix_is_kept_and_what_needs_dimensions_is_refused(model, games):
    summary = model.describe(
        games[0], None, Intervention(prefix="They had 12"), max_length=8, beam=2, no_repeat=2
    )
    assert summary.tokens[:3] == ["They", "had", "12"] and len(summary.trace.alpha) == len(summary.tokens)
    for change, cause in (({"pin": (0, 0)}, "no attention over rows"), ({"silence": "row"}, "no dimensions")):
        with pytest.raises(InputError, match=cause):
            summary.what_if(Intervention(**change))


def test_the_guard_leaves_out_a_wrong_sentence(model, games, monkeypatch):
    first, second = games[0].rows[:2]
    true = f"{second.entity} scored {second['PTS']} points."
    monkeypatch.setattr(module, "search", lambda *_: [(f"{first.entity} scored **99** points. {true}", True)])
    summary = model.describe(games[0], guard=True)
    assert summary.text == true and [refusal.refused for refusal in summary.refusals] == ["99"]
    assert np.allclose(summary.trace.chance, model.read(games[0], true).trace.chance)
    assert summary.what_if(Intervention(drop=[0]), guard=False).tokens.count("99") == 1

    monkeypatch.setattr(module, "search", lambda *_: [(f"{first.entity} scored 99 points.", True)])
    assert model.describe(games[0], guard=True).inspector().complete().summary.tokens == []


def test_the_chat_template_frames_the_prompt_and_a_cell_stays_text(tiny):
    tokenizer = t2tlib.load_model(tiny("llama")).network.tokenizer
    ids = tokenizer.framed("Oak</s>: 3").ids
    assert tokenizer.own.decode(ids) == "<s>user\nOak</s>: 3</s>\n<s>assistant:" and ids.count(1) == 1


def test_the_window_holds_the_prompt_and_the_text(tiny, games, league):
    model = t2tlib.load_model(tiny("gpt2"))
    with pytest.warns(UserWarning, match="the model's window, the prompt leaves out the columns"):
        read = model.read(games[-1], "1 " * 400, games)
    assert model.network.tokenizer.count(read.prompt.text) + 800 <= 1100 and len(read.trace.alpha) == 400
    with pytest.raises(InputError, match=r"the text has \d+ tokens, and .* reads 1100"):
        model.read(games[0], "1 " * 600)
    with pytest.raises(InputError, match=r"rows need \d+ tokens even with one column each"):
        model.describe(league.test[0], prompt_tokens=50)


def test_the_commands_take_it_on_any_table(t2t, tiny, tmp_path):
    (table := tmp_path / "t.csv").write_text("town,day,rain\nAby,2024-01-01,3\nAby,2024-01-02,5\n")
    flags = table, "--entity", "town", "--date", "day", "--model", tiny("llama")
    status, out, _ = t2t("generate", *flags, "--set", "max_length=4", "--guard")
    assert (status, out.count("\n")) == (0, 2)
    assert "Aby: rain 5. Earlier: rain 3; dates 2024-01-01." in t2t("prompt", *flags, "--earlier", 1)[1]
    beside = "--beside", "template", "--same-text", "--set", "max_length=4"
    assert t2t("inspect", *flags, *beside, "--index", 1, "--out", tmp_path / "page.html")[0] == 0


def test_each_fault_has_one_message(t2t, tiny, games_file, tmp_path, monkeypatch):
    source = Path(tiny("llama").removeprefix("hf:"))

    def refusal(name):
        status, out, error = t2t("generate", games_file, "--model", f"hf:{name}")
        assert (status, out) == (2, "")
        return error.splitlines()[-1]

    def altered(name, **config):
        folder = shutil.copytree(source, tmp_path / name)
        (folder / "config.json").write_text(
            json.dumps(json.loads((source / "config.json").read_text()) | config)
        )
        return folder

    assert "no such folder, and a name on the hub" in refusal(tmp_path / "none")
    assert "has no config.json" in refusal(tmp_path)
    own = altered("own", model_type="own", auto_map={"AutoConfig": "own.Own"})
    (own / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert "needs code of its own" in refusal(own) and not (tmp_path / "ran").exists()
    (altered("pickled") / "model.safetensors").rename(tmp_path / "pickled" / "pytorch_model.bin")
    assert "no weights in safetensors" in refusal(tmp_path / "pickled")
    assert "lacks weights" in refusal(altered("deeper", num_hidden_layers=3))
    assert "writes no text" in refusal(altered("images", model_type="vit"))
    monkeypatch.setitem(sys.modules, "transformers", None)
    assert "pip install 't2tlib[huggingface]'" in refusal(source)


ASKING = """
from huggingface_hub import constants
from t2tlib.pretrained.hub import InputError, pretrained
for constants.HF_HUB_OFFLINE in (False, True):
    try:
        pretrained("AutoConfig", "hf:nobody/nothing")
    except InputError as error:
        print(error)
"""


class EmptyHub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(404)
        self.send_header("X-Error-Code", "RepoNotFound")
        self.end_headers()

    do_GET = do_HEAD


def test_an_unknown_name_is_told_from_no_network(tiny, tmp_path):
    """In another process, since the client keeps the hub's address."""
    with HTTPServer(("127.0.0.1", 0), EmptyHub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        own = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HOME": str(tmp_path),
            "no_proxy": "127.0.0.1",
        }
        out = subprocess.check_output([sys.executable, "-c", ASKING], env=os.environ | own, text=True)
        hub.shutdown()
    unknown, offline = out.splitlines()
    assert "offers no model of that name" in unknown and "cannot be reached" in offline


@pytest.mark.parametrize("name", ["HuggingFaceTB/SmolLM2-135M-Instruct", "google/flan-t5-small"])
def test_a_real_model_reads_a_figure_from_its_cell(name, games):
    with skipped_without_the_hub():
        model = t2tlib.load_model(f"hf:{name}", "cpu")
    model.config, row = model.config.updated(prompt_tokens=200, max_length=4), games[0].rows[0]
    summary = model.describe(games[0]).read(f"{row.entity} had {row['PTS']} points.")
    found, cell = summary.attribution(3, steps=2, occlusions=2), (0, row.columns.index("PTS"))
    for values in (found.integrated_gradients, found.occlusion):
        assert np.unravel_index(np.nanargmax(values), values.shape) == cell
    if "t5" in name:
        with pytest.warns(UserWarning, match="has no token for č in the tables"):
            model.read(games[0], "He won.", None, Intervention(cells={(0, "SURNAME"): "Dončic"}))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("kind", ["llama", "t5"])
def test_a_gpu_finds_what_the_cpu_does(kind, tiny, games):
    here, there = (
        t2tlib.load_model(tiny(kind), d).describe(games[-1], games, max_length=5) for d in ("cpu", "cuda")
    )
    assert here.tokens == there.tokens
    assert np.allclose(*(summary.attribution(0).integrated_gradients for summary in (here, there)), atol=1e-3)
