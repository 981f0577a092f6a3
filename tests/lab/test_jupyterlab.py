import json
import os
import socket
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

import t2tlib
from t2tlib.domains.basketball.schema import standings

OFFLINE = {
    "LabApp": {
        "expose_app_in_browser": True,
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
    },
    "ServerApp": {"ip": "127.0.0.1", "port_retries": 0},
}


@pytest.fixture
def lab(tmp_path):
    """The address of a `t2t lab` that keeps all its state in a scratch folder."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(OFFLINE))
    folders = dict.fromkeys(("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"), str(tmp_path))
    command = [sys.executable, "-m", "t2tlib", "lab", tmp_path / "work", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, env=os.environ | folders | {"JUPYTER_TOKEN": "test"}) as server:
        try:
            for _ in range(3000):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0 or server.poll() is not None:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/lab/tree/inspect.ipynb?token=test"
        finally:
            server.terminate()


def run_all_cells(page, address, model):
    page.goto(address)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    page.evaluate(
        """(settings) => {
            const cell = window.jupyterapp.shell.currentWidget.model.cells.get(1).sharedModel;
            cell.setSource(`${cell.getSource()}\n${settings}`);
            window.jupyterapp.commands.execute("notebook:run-all-cells");
        }""",
        f"model, corpus, stop = {str(model)!r}, 2, 10",
    )


def test_the_inspect_notebook_works_live(lab, page, demo, league):
    summary = t2tlib.load_model(demo / "run").describe(league.test[0], league.games)
    page.set_default_timeout(400_000)
    page.set_viewport_size({"width": 1366, "height": 6000})  # JupyterLab draws only the cells in view
    run_all_cells(page, lab, demo / "run")
    page.locator(".widget-dropdown select").select_option(index=5)
    inspector, corpus, chosen = map(page.locator(".inspector").nth, range(3))
    assert chosen.locator("h3").inner_text() == league.test[5].title
    page.set_default_timeout(90_000)  # the notebook has run

    # The numbers equal the trace, and the arrow keys stay in the view.
    inspector.locator("[data-word='3']").click()
    page.keyboard.press("ArrowRight")
    betas = [text or "0%" for text in inspector.locator("th.beta").all_inner_texts()]
    assert betas == [f"{round(float(weight) * 100)}%" for weight in summary.trace.beta[4]]

    # An invalid edit changes nothing, and a valid one is in the new text.
    winner, _ = standings(summary.game)
    row, column = summary.game.rows.index(winner), winner.columns.index("TEAM-PTS")
    inspector.get_by_role("tab", name="What if").click()
    inspector.locator(f"td[data-row='{row}'][data-column='{column}']").click()
    page.keyboard.type("dd\n")  # JupyterLab's keys for deleting a cell
    inspector.locator(".editor.invalid").wait_for()
    assert inspector.locator(".text").inner_text().strip() == summary.text
    points = str(int(winner["TEAM-PTS"]) + 1)
    inspector.locator(".editor input").first.fill(points)
    page.keyboard.press("Enter")
    inspector.locator(".word.added", has_text=points).wait_for()

    with page.expect_download() as saved:
        inspector.get_by_role("button", name="CSV").click()
    assert f"{winner['TEAM-PTS']},{points}" in saved.value.path().read_text(encoding="utf-8")

    corpus.get_by_role("button", name=league.test[1].title).click()
    corpus.locator(".view-words").wait_for()
    expect(corpus.locator("h3")).to_have_text(league.test[1].title)
