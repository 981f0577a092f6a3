import json
import subprocess
import sys

import pytest
from samples import SMALL, small_splits

import t2tlib
from t2tlib.commands.main import COMMANDS

QUICK = [word for name, value in SMALL.items() for word in ("--set", f"{name}={value}")] + [
    "--preset",
    "tiny",
]


@pytest.fixture
def data(tmp_path):
    splits = small_splits()
    parts = {"train": splits.train[:12], "train-more": splits.train[12:], "valid": splits.valid}
    for name, games in parts.items():
        t2tlib.save_games(games, tmp_path / f"data/{name}.json")
    return tmp_path / "data"


def refusal(result):
    status, out, error = result
    assert (status, out, error.count("\n")) == (2, "", 1), error
    return error


def test_no_help_text_imports_torch():
    code = (
        "import sys, t2tlib.commands.main as cli\n"
        f"for name in {list(COMMANDS)}: cli.build_parser(name).format_help()\n"
        "sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_training_and_decoding_need_no_notebook_stack():
    code = (
        "import sys, t2tlib.generation.loading, t2tlib.training.train\n"
        "print({'pandas', 'matplotlib', 'IPython', 'sacrebleu', 'scipy', 'platformdirs'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize("system", ["full", "cc"])
def test_train_generate_evaluate_inspect(t2t, system, data, games_file, tmp_path):
    run, texts, page = tmp_path / "run", tmp_path / "texts.txt", tmp_path / "page.html"
    assert t2t("train", "--data", data, "--out", run, "--system", system, *QUICK)[:2] == (0, f"{run}\n")
    status, out, _ = t2t("generate", games_file, "--model", run, "--history", data, "--tokens", "--beam", 2)
    games = t2tlib.load_games(games_file)
    expected = t2tlib.load_model(run).describe_all(games, t2tlib.load_history(data), beam=2)
    assert (status, out.splitlines()) == (0, [" ".join(summary.tokens) for summary in expected])
    texts.write_text(out)
    assert 0 <= json.loads(t2t("evaluate", texts, "--games", games_file, "--json")[1])["bleu"] < 100
    assert t2t("inspect", games_file, "--index", 3, "--model", run, "--out", page)[0] == 0
    assert games[3].title in page.read_text()


def test_progress_shows_the_time_left_and_resume_needs_no_settings(t2t, data, tmp_path):
    common = "train", "--data", data, "--out", tmp_path / "run"
    assert "<00:00" in t2t(*common, *QUICK, "--set", "epochs=2", "--set", "max_steps=2")[2]
    assert t2t(*common, "--resume", "--set", "max_steps=0")[0] == 0
    assert t2tlib.Run(tmp_path / "run").log()[-1]["step"] == 6


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no such file"),
        (b" \n", "the file is empty"),
        (b"[]", "the list holds no games"),
        (b'[{"day": "01_0', "the file is cut off"),
        (b'[{"day": ', "the file is cut off"),
        (b'{"games": 3}', "not a RotoWire game"),
        (b"[1, 2]", "a game must be an object"),
        (b"name,points\n", "not valid JSON"),
        (b"\x89PNG\0\0", "not a text file"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_message(t2t, content, message, tmp_path):
    path = tmp_path / "games.json"
    if content is not None:
        path.write_bytes(content)
    error = refusal(t2t("generate", path))
    assert str(path) in error
    assert message in error


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--set", "widht=8"], "unknown setting 'widht'; did you mean 'width'?"),
        (["--set", "width"], "expected KEY=VALUE"),
        (["--set", "width=wide"], "setting width: expected a whole number"),
        (["--set", "dropout=1"], "setting dropout: expected a number from 0 to below 1"),
        (["--set", "learning_rate=nan"], "expected a number above 0"),
        (["--set", "min_length=900"], "exceeds max_length"),
        (["--preset", "lapotp"], "did you mean 'laptop'?"),
        (["--system", "gpt"], "unknown system 'gpt'"),
        (["--device", "abacus"], "device 'abacus' is not available"),
        (["--data", "nowhere"], "nowhere: no such folder"),
    ],
)
def test_a_bad_setting_gets_one_message_and_writes_nothing(t2t, words, message, tmp_path):
    assert message in refusal(t2t("train", "--out", tmp_path / "run", *words))
    assert not list(tmp_path.iterdir())


def test_other_mistakes_get_one_message(t2t, games_file, tmp_path):
    assert "it has no run.json" in refusal(t2t("generate", games_file, "--model", tmp_path))
    assert "numbered 0 to 11" in refusal(
        t2t("inspect", games_file, "--index", 12, "--out", tmp_path / "x.html")
    )
    unwritable = games_file / "x.html"
    assert "cannot be written" in refusal(
        t2t("inspect", games_file, "--model", "template", "--out", unwritable)
    )
