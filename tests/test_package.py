"""The wheel, built and installed without the network, and used far from the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PLACES = ("t2tlib", "widgets", "notebooks", "reports/reproduction/results")
OFFLINE = ("--quiet", "--no-deps", "--no-index", "--disable-pip-version-check")


def run(*command, cwd=ROOT):
    own = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(command, cwd=cwd, env=own, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def sources():
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", *PLACES)
    return [name for name in listed.split("\0") if (ROOT / name).is_file()]


@pytest.fixture(scope="module")
def wheel(sources, tmp_path_factory):
    """From a copy, so that nothing left over from an earlier build can get in."""
    copy = tmp_path_factory.mktemp("source")
    for name in (*sources, "pyproject.toml", "README.md", "LICENSE"):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--no-build-isolation", ".", cwd=copy)
    return next(copy.glob("*.whl"))


def test_the_wheel_holds_every_source_file_and_nothing_else(sources, wheel):
    """If this fails, add the new package or kind of data file to pyproject.toml."""
    expected = {f"t2tlib/{name.removeprefix('t2tlib/')}" for name in sources}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


USE = """
import sys, t2tlib
from t2tlib.experiments.sweep import shipped_report
from t2tlib.lab.workspace import copy_notebooks
assert "| **Gold** |" in shipped_report().markdown()
assert all(path.startswith(sys.prefix) for path in t2tlib.__path__)
copy_notebooks("lab")
t2tlib.load_model().describe(t2tlib.simulated_splits().test[0], beam=1, max_length=30).save("page.html")
"""


@pytest.mark.skipif(os.name == "nt", reason="assumes the layout of a POSIX environment")
def test_the_installed_wheel_writes_and_inspects_outside_the_checkout(sources, wheel, tmp_path):
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        home / "bin/python",
        "install",
        *OFFLINE,
        "--no-compile",
        wheel,
    )
    # This lends the dependencies, but not the editable install: a lent folder's own .pth files are not read.
    (next(home.glob("lib/python*/site-packages")) / "lent.pth").write_text(sysconfig.get_path("purelib"))
    run(home / "bin/t2t", "data", "simulate", "--domain", "weather", "--out", "weather", cwd=tmp_path)
    run(home / "bin/python", "-c", USE, cwd=tmp_path)
    assert (tmp_path / "weather/schema.toml").exists()
    assert "simulated" in (tmp_path / "page.html").read_text("utf-8")
    assert len(list(tmp_path.glob("lab/**/*.ipynb"))) == sum(name.endswith(".ipynb") for name in sources)
