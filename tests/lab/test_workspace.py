import json

import nbformat
import pytest

from t2tlib.lab import workspace
from t2tlib.lab.workspace import copy_notebooks


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Installs a package whose one notebook has the given source."""
    packaged = tmp_path / "packaged.ipynb"
    monkeypatch.setattr(workspace, "packaged_notebooks", lambda: {"lessons/one": packaged})
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}

    def install(source):
        nbformat.write(
            nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)], metadata=kernel), packaged
        )

    install("first")
    return install


@pytest.fixture
def lab(tmp_path, release):
    copy_notebooks(tmp_path / "lab")
    return tmp_path / "lab"


@pytest.fixture
def copy(lab):
    return lab / "lessons" / "one.ipynb"


@pytest.fixture
def offer(lab):
    return lab / "lessons" / "one.new.ipynb"


def source(path):
    return nbformat.read(path, 4).cells[0].source


def change(path, edit):
    notebook = nbformat.read(path, 4)
    edit(notebook)
    path.write_text(json.dumps(notebook))


def type_in(notebook):
    notebook.cells[0].source = "mine"


def test_an_upgrade_replaces_a_copy_that_was_only_opened(release, lab, copy, offer):
    def save_as_jupyterlab_does(notebook):
        notebook.metadata.language_info = {"name": "python", "version": "3.11.9"}
        notebook.metadata.kernelspec.display_name = "Python 3 (ipykernel)"

    change(copy, save_as_jupyterlab_does)
    release("second")
    assert copy_notebooks(lab) == []
    assert (source(copy), offer.exists()) == ("second", False)


@pytest.mark.parametrize(
    "edit",
    [
        type_in,
        lambda notebook: notebook.cells[0].outputs.append(nbformat.v4.new_output("stream", text="a result")),
        lambda notebook: notebook.cells[0].metadata.update(tags=["keep"]),
        lambda notebook: notebook.metadata.kernelspec.update(name="gpu"),
        lambda notebook: notebook.update(cells="damaged"),
    ],
)
def test_the_users_work_is_kept_and_an_upgrade_goes_beside_it(release, lab, copy, offer, edit):
    change(copy, edit)
    mine = copy.read_bytes()
    assert (copy_notebooks(lab), offer.exists()) == ([copy], False)
    for version in ("second", "third"):
        release(version)
        assert copy_notebooks(lab) == [copy]
        assert (copy.read_bytes(), source(offer)) == (mine, version)


def test_the_new_version_is_the_users_too(release, lab, copy, offer):
    change(copy, type_in)
    release("second")
    copy_notebooks(lab)
    offer.unlink()
    copy_notebooks(lab)
    assert not offer.exists()
    release("third")
    copy_notebooks(lab)
    change(offer, type_in)
    release("fourth")
    copy_notebooks(lab)
    assert source(offer) == "mine"


@pytest.mark.parametrize("record", [None, "{", "[]", '{"lessons/one.ipynb": null}'])
def test_without_a_sound_record_nothing_is_replaced(release, lab, copy, offer, record):
    file = lab / ".t2t-notebooks.json"
    file.unlink() if record is None else file.write_text(record)
    release("second")
    assert copy_notebooks(lab) == [copy]
    assert (source(copy), source(offer)) == ("first", "second")


def test_a_link_stays_a_link(release, lab, copy, tmp_path):
    copy.symlink_to(copy.rename(tmp_path / "elsewhere.ipynb"))
    release("second")
    assert (copy_notebooks(lab), copy.is_symlink(), source(copy)) == ([copy], True, "first")


def test_the_command_opens_on_the_start_and_says_what_it_kept(t2t, release, lab, copy, monkeypatch):
    started = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", started.extend)
    change(copy, type_in)
    assert t2t("lab", lab)[2] == f"keeping your {copy}; delete it to get the packaged one\n"
    assert "--LabApp.default_url=/lab/tree/start.ipynb" in started
    release("second")
    assert t2t("lab", lab)[2] == f"keeping your {copy}; a newer version is in one.new.ipynb\n"


def test_a_file_is_no_working_folder(t2t, games_file):
    status, _, error = t2t("lab", games_file)
    assert (status, "cannot be written" in error, error.count("\n")) == (2, True, 1)
