"""No command writes over one of its inputs, or over a file in its output folder that it did not make."""

import shutil
from pathlib import Path

import pytest

from t2tlib import InputError
from t2tlib.io.output_folder import OutputFolder

CASES = Path(__file__).parents[1] / "fixtures/cases/texts"
CHECK = "check r.jsonl --games g.csv"
NEW = "study new best-worst a=r.jsonl b=r.jsonl"


@pytest.fixture
def run(t2t, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(CASES / "games.csv", "g.csv")
    shutil.copy(CASES / "right.jsonl", "r.jsonl")
    return lambda words: t2t(*words.split())


def visible():
    return {path: path.read_bytes() for path in Path().rglob("[!.]*") if path.is_file()}


def refused(run, words, cause):
    before = visible()
    status, _, error = run(words)
    assert (status, cause in error, error.count("\n")) == (2, True, 1), error
    assert visible() == before


def mine(name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("mine")


@pytest.mark.parametrize(
    "words",
    [
        "inspect g.csv --view heatmap --out g.csv",
        "inspect g.csv --model template --out link.html",
        "inspect g.csv --model template --history past --out past/old.csv",
        f"{CHECK} --html r.jsonl",
        f"{CHECK} --html past/../g.csv",
        f"{CHECK} --html link.html",
        f"{CHECK} --html hard.html",
        f"{NEW} --force --out r.jsonl",
    ],
)
def test_an_input_is_never_replaced(run, words):
    Path("past").mkdir()
    shutil.copy("g.csv", "past/old.csv")
    Path("link.html").symlink_to("g.csv")
    Path("hard.html").hardlink_to("r.jsonl")
    refused(run, words, "input")


def test_a_page_can_be_written_again(run):
    assert [run(f"{CHECK} --html page.html")[0] for _ in "12"] == [0, 0]


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("demo --out o", "index.html"),
        ("demo --out o", "train.ipynb"),
        ("run check --out o", "check.ipynb"),
        ("run check --out o", "check.html"),
        ("run check --out o", "findings.json"),
        ("run evaluate --out o", "summaries.txt"),
        ("run evaluate -p out o", "scores.csv"),
        ("sweep paper --preset tiny --only gold --report o", "report.md"),
        ("sweep paper --preset tiny --only gold --out o", "report/verdicts.json"),
        ("sweep paper --preset tiny --only gold --out o", "report/results/gold.json"),
        ("sweep paper --preset tiny --only gold --out o", "gold/test-ours.txt"),
        ("train --out o", "log.jsonl"),
        ("data simulate --out o", "valid.json"),
    ],
)
def test_a_file_of_the_users_in_the_output_folder_is_kept(run, words, name):
    mine(f"o/{name}")
    before = visible()
    status, _, error = run(words)
    assert (status, Path(name).name in error, visible()) == (2, True, before), error


def test_a_study_replaces_only_its_own_forms_and_report(run):
    assert run(f"{NEW} --out s.json")[0] == run("study simulate s.json --out a.csv")[0] == 0
    refused(run, "study simulate s.json --force --out s.json", "is an input")
    mine("f/r02.html")
    refused(run, "study forms s.json --out f", "r02.html: was not made by this command")
    assert [run("study forms s.json --out forms")[0] for _ in "12"] == [0, 0]

    for name in ("index.html", "findings.json", "tables/scores.csv"):
        mine(f"o/{name}")
        refused(run, "study analyse a.csv --out o", f"{name}: was not made by this command")
        Path("o", name).unlink()
    mine("o/tables/reproducibility.csv")  # named as a table of another kind of report is
    assert [run("study analyse a.csv --out o")[0] for _ in "12"] == [0, 0]
    assert Path("o/tables/reproducibility.csv").read_text() == "mine"
    Path("o/tables/reproducibility.csv").unlink()
    refused(run, "study analyse a.csv --against o --out o", "findings.json: is an input")

    Path("o/.study-report.t2t.json").unlink()
    assert run("study analyse a.csv --out o")[0] == 0


def test_a_killed_job_goes_on_and_an_edited_file_is_kept(tmp_path):
    def folder():
        return OutputFolder(tmp_path, "job", "a", b"ours")

    with folder().writing(["a"]):
        (tmp_path / "a").write_text("half")
        assert folder().made("a")
    (tmp_path / "a").write_text("ours, with my remarks")
    with pytest.raises(InputError, match="a: was changed after t2t wrote it"):
        folder().require_free(["a"])
