import os
import shutil
from functools import partial
from pathlib import Path

import pytest
from filelock import FileLock
from firefox import expect_download
from hypothesis import settings

import t2tlib
from t2tlib import plugins
from t2tlib.commands.main import main
from t2tlib.config.registry import PARTS

pytest_plugins = ["language_models", "sixers"]
pytest.register_assert_rewrite("seasons")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data. Tests that ask for it are skipped where it is absent."""
    folder = Path(os.environ.get("T2T_SHARED", Path(__file__).parents[2] / "shared"))
    if not (folder / "rotowire").is_dir():
        pytest.skip("the real data is not here")
    return folder


@pytest.fixture(autouse=True)
def _forget_plugins():
    yield
    for registered in (*PARTS.values(), plugins._loaded):
        registered.clear()


@pytest.fixture
def t2t(capsys):
    """Runs the command in this process and returns its exit status, standard output and standard error."""

    def run(*words):
        status = main([str(word) for word in words])
        return (status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session")
def browser(downloads):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # an answer may need the model, on a machine that may be busy
    names = (os.environ.get("T2T_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        if firefox := os.environ.get("T2T_FIREFOX"):  # a stock one, driven through WebDriver BiDi
            launched = playwright.firefox.launch(
                channel="moz-firefox", executable_path=shutil.which(firefox), downloads_path=downloads
            )
        else:
            launched = playwright.chromium.launch(executable_path=program)
        yield launched
        launched.close()


@pytest.fixture
def page(browser, downloads):
    """A laptop-sized page. The test fails if a script throws or anything is asked of another machine."""
    context = browser.new_context(viewport={"width": 1366, "height": 900})
    opened = context.new_page()
    if os.environ.get("T2T_FIREFOX"):
        opened.expect_download = partial(expect_download, opened, downloads)
    faults = []
    local = ("file:", "blob:", "data:", "http://127.0.0.1:")

    def gate(route):
        if route.request.url.startswith(local):
            route.continue_()
        else:
            faults.append(route.request.url)
            route.abort()

    context.route("**/*", gate)
    opened.on("pageerror", lambda error: faults.append(str(error)))
    yield opened
    context.close()
    assert faults == []


@pytest.fixture(scope="session")
def jupyterlab(tmp_path_factory):
    from real_lab import serving

    with serving(tmp_path_factory.mktemp("jupyterlab")) as server:
        yield server


@pytest.fixture
def tab(jupyterlab, page):
    """A `real_lab.Tab` of the one JupyterLab that the tests share."""
    from real_lab import Tab

    opened = Tab(jupyterlab, page)
    yield opened
    opened.stop_kernel()


@pytest.fixture(scope="session")
def league():
    return t2tlib.simulated_splits()


@pytest.fixture(scope="session")
def games_file(league, tmp_path_factory):
    """Twelve simulated games; each team plays twice."""
    path = tmp_path_factory.mktemp("games") / "games.json"
    t2tlib.save_games(league.test[:12], path)
    return path


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The folder that `t2t demo` leaves, made once for all workers; T2T_DEMO names a ready one. Read only."""
    if ready := os.environ.get("T2T_DEMO"):
        return Path(ready).resolve()
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "demo"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "index.html").exists():
            assert main(["demo", "--out", str(folder)]) == 0
    return folder
