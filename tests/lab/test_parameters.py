import re
import tomllib
from pathlib import Path

import nbformat
import papermill
import pytest
from packaging.requirements import Requirement

from t2tlib import InputError
from t2tlib.lab.parameters import declared_parameters, default_folder, read_settings
from t2tlib.lab.workspace import packaged_notebooks

ROOT = Path(__file__).parents[2]


def code(name):
    cells = nbformat.read(packaged_notebooks()[name], 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "code")


@pytest.mark.parametrize("name", packaged_notebooks())
def test_papermills_help_lists_every_parameter(name):
    file = packaged_notebooks()[name]
    assert list(papermill.inspect_notebook(file)) == list(declared_parameters(nbformat.read(file, 4))) != []


@pytest.mark.parametrize("name", packaged_notebooks())
def test_t2tlib_is_imported_before_torch_since_it_sets_openmps_spin_count(name):
    imported = re.findall(r"^\s*(?:import|from) (t2tlib|torch|transformers)\b", code(name), re.M)
    assert imported[0] == "t2tlib"


def test_every_notebook_reads_its_settings_alike():
    files = packaged_notebooks().items()
    having = [name for name, file in files if "settings" in papermill.inspect_notebook(file)]
    assert (
        [name for name in having if re.search(r"(read|grid)_settings\(settings\)", code(name))]
        == having
        != []
    )


@pytest.mark.parametrize(
    "given",
    [
        "epochs=2 time=False",
        ["epochs=2", "time=False"],
        {"epochs": 2, "time": False},
        '{"epochs": 2, "time": false}',
        "{'epochs': 2, 'time': False}",
    ],
)
def test_the_forms_of_settings(given):
    assert {key: str(value) for key, value in read_settings(given).items()} == {
        "epochs": "2",
        "time": "False",
    }


@pytest.mark.parametrize("given", [3, "epochs", "a='b", "{epochs: [", None])
def test_other_settings_are_refused(given):
    with pytest.raises(InputError, match=r"^setting.*expected"):
        read_settings(given)


def test_only_equal_parameters_share_a_default_folder():
    first, again, other = (default_folder("evaluate", model, 0) for model in ("a", "a", "b"))
    assert first == again != other


def test_the_jupyter_client_under_which_a_run_hangs_is_ruled_out():
    needs = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    [versions] = [need.specifier for need in needs if need.name == "jupyter-client"]
    assert list(versions.filter(["8.0.0", "8.0.2", "8.0.3"])) == ["8.0.3"]
    assert "jupyter_client>=8.0.3" in (ROOT / "environment.yml").read_text()
