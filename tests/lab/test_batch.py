from pathlib import Path

import nbformat
import pytest

from t2tlib.lab.workspace import copy_notebooks, packaged_notebooks


@pytest.fixture
def notebook(tmp_path):
    def write(source, **metadata):
        parameters = nbformat.v4.new_code_cell('name = ""\ncount: int = 1\nloud = False\nout = ""')
        parameters.metadata["tags"] = ["parameters"]
        cells = [parameters, nbformat.v4.new_code_cell(source)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), path)
        return path

    path = tmp_path / "mine.ipynb"
    return write


def test_parameters_arrive_typed_and_text_stays_text(t2t, notebook, tmp_path):
    text, out = '007"; print(1) #\\', tmp_path / "out"
    given = "-p", "name", text, "-p", "count", "3", "-p", "loud", "yes"
    assert t2t("run", notebook("[name, count, loud, out]"), *given, "--out", out)[:2] == (
        0,
        f"{out / 'mine.html'}\n",
    )
    shown = nbformat.read(out / "mine.ipynb", 4).cells[-1].outputs[0].data["text/plain"]
    assert "".join(shown.split()) == "".join(repr([text, 3, True, str(out)]).split())


def test_a_colleagues_notebook_runs_here_with_the_modules_beside_it(t2t, notebook, tmp_path):
    kernel, out = {"name": "conda-env-hoops-py", "display_name": "hoops"}, tmp_path / "run{1}"
    (tmp_path / "helper.py").write_text("def twice(x): return 2 * x")
    path = notebook("from helper import twice\nprint(twice(count))", kernelspec=kernel)
    status, _, error = t2t("run", path, "--out", out)
    assert (status, "'conda-env-hoops-py' is not installed, so it runs on this Python" in error) == (0, True)
    assert nbformat.read(out / "mine.ipynb", 4).cells[-1].outputs[0].text == "2\n"

    status, _, error = t2t("run", notebook("1", kernelspec=kernel | {"language": "R"}), "--out", out)
    assert (status, "it is written in R" in error) == (2, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (
            ["train", "-p", "presett", "tiny"],
            "train.ipynb: unknown parameter 'presett'; did you mean 'preset'?",
        ),
        (["train", "-p", "seed", "one"], "parameter seed: expected a whole number"),
        (["trian"], "did you mean 'train'?"),
        (["gone.ipynb"], "gone.ipynb: no such file"),
    ],
)
def test_a_mistake_is_refused_before_the_run(t2t, words, message, tmp_path):
    status, _, error = t2t("run", *words, "--out", tmp_path / "out")
    assert (status, message in error, error.count("\n")) == (2, True, 1)
    assert not (tmp_path / "out").exists()


def test_a_failing_cell_is_named(t2t, notebook, tmp_path):
    status, _, error = t2t(
        "run", notebook("import t2tlib\nt2tlib.load_games('gone.json')"), "--out", tmp_path / "out"
    )
    assert (status, error) == (
        2,
        f"t2t: {tmp_path}/out/mine.ipynb: cell [3] failed: gone.json: no such file\n",
    )


def test_the_source_is_never_overwritten_and_must_be_a_notebook(t2t, notebook, games_file, tmp_path):
    assert "is an input" in t2t("run", notebook("1"), "--out", tmp_path)[2]
    assert "is not a Jupyter notebook" in t2t("run", games_file, "--out", tmp_path)[2]


@pytest.mark.parametrize("name", packaged_notebooks())
def test_a_packaged_notebook_has_no_outputs(name):
    notebook = nbformat.read(packaged_notebooks()[name], 4)
    assert not any(cell.get("outputs") for cell in notebook.cells)


def test_copying_the_notebooks_keeps_an_edited_one(tmp_path):
    assert copy_notebooks(tmp_path) == []
    (tmp_path / "train.ipynb").write_text("edited")
    (tmp_path / "inspect.ipynb").unlink()
    assert copy_notebooks(tmp_path) == [tmp_path / "train.ipynb"]
    assert (tmp_path / "train.ipynb").read_text() == "edited"
    assert (tmp_path / "inspect.ipynb").exists()


def test_plain_widgets_show_what_they_held(t2t, page, tmp_path):
    notebook = nbformat.read(Path(__file__).parents[1] / "fixtures/cases/notebooks/plain-widgets.ipynb", 4)
    controls = (
        "w.IntSlider(7, description='beam'), w.Dropdown(options=['a', '<b>'], value='<b>'), w.Label('end')"
    )
    notebook.cells.append(nbformat.v4.new_code_cell(f"w.Tab([w.VBox([{controls}])], titles=['Settings'])"))
    nbformat.write(notebook, tmp_path / "plain.ipynb")
    assert t2t("run", tmp_path / "plain.ipynb", "--out", tmp_path / "out")[0] == 0
    page.goto((tmp_path / "out/plain.html").as_uri())
    shown = [text.strip("¶\n ") for text in page.locator(".jp-OutputArea-output").all_inner_texts()]
    assert shown == ["SCORELINE", "INNERLINE", "Settings", "beam: 7", "<b>", "end"]
    assert page.locator(".jp-OutputArea-output b").all_inner_texts() == ["SCORELINE", "INNERLINE"]
