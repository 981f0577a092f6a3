import json
import os
import socket
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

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
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0 or server.poll() is not None:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/?token=test"
        finally:
            server.terminate()


def test_the_inspect_notebook_works_live(lab, page):
    page.set_default_timeout(120_000)
    page.set_viewport_size({"width": 1366, "height": 6000})  # JupyterLab draws only the cells in view
    page.goto(lab)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    page.evaluate("void window.jupyterapp.commands.execute('notebook:run-all-cells')")
    menu = page.locator(".widget-dropdown select")
    menu.select_option(index=5)
    chosen = page.locator(".inspector").nth(1)
    title = chosen.locator("h3").inner_text()
    assert title in menu.input_value()
    chosen.locator("td[data-row='0'][data-column='4']").hover()
    expect(chosen.locator(".detail")).to_contain_text("time weight")
