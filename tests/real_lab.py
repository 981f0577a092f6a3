"""A real JupyterLab, started by `t2t lab`, and a browser tab on it."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import time
import uuid
from pathlib import Path
from typing import NamedTuple

import nbformat

OFFLINE = {
    "LabApp": {
        "expose_app_in_browser": True,
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
    },
    "ServerApp": {"ip": "127.0.0.1", "port_retries": 0},
}
_PANEL = "window.jupyterapp?.shell.currentWidget"
_PATIENCE = 240_000  # milliseconds, on a machine that may be busy


class Server(NamedTuple):
    address: str
    folder: Path


@contextlib.contextmanager
def serving(home):
    """Keeps all its state in `home`. Its kernels can import the tests' modules."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    (home / "jupyter_server_config.json").write_text(json.dumps(OFFLINE))
    news = home / "lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    news.parent.mkdir(parents=True)
    news.write_text(json.dumps({"fetchNews": "false"}))  # or a question about it covers part of the window
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    settings = dict.fromkeys(folders, str(home)) | {"JUPYTER_TOKEN": "test"}
    settings["PYTHONPATH"] = str(Path(__file__).parent)
    command = [sys.executable, "-m", "t2tlib", "lab", home / "my work", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, env=os.environ | settings) as server:
        try:
            for _ in range(3000):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0 or server.poll() is not None:
                        break
                time.sleep(0.1)
            yield Server(f"http://127.0.0.1:{port}", home / "my work")
        finally:
            server.terminate()


class Tab:
    """A laptop's window, with one notebook open."""

    def __init__(self, server, page):
        self.server, self.page = server, page
        page.set_viewport_size({"width": 1366, "height": 768})
        page.set_default_timeout(_PATIENCE)

    def run(self, *sources):
        """Makes a notebook of these cells, opens it and runs it."""
        kernel = {"name": "python3", "display_name": "Python 3"}
        cells, name = list(map(nbformat.v4.new_code_cell, sources)), f"{uuid.uuid4().hex}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.server.folder / name)
        self.open(name)
        self.command("notebook:run-all-cells")

    def open(self, name):
        self.name = name
        self.page.goto(f"{self.server.address}/lab/workspaces/{uuid.uuid4().hex}/tree/{name}?token=test")
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(f"{_PANEL}?.sessionContext?.session?.kernel?.status === 'idle'")

    def command(self, name):
        self.page.evaluate("async (name) => void (await window.jupyterapp.commands.execute(name))", name)

    def sources(self):
        return self.page.evaluate(f"[...{_PANEL}.model.cells].map((cell) => cell.sharedModel.getSource())")

    def restart_kernel(self):
        self.page.evaluate(f"{_PANEL}.sessionContext.restartKernel()")

    def stop_kernel(self):
        self.page.evaluate(f"{_PANEL}?.sessionContext?.shutdown()")

    def come_back_tomorrow(self):
        """Saves, stops the kernel and opens the notebook again."""
        self.wait_for_kernel()
        self.page.evaluate(f"{_PANEL}.context.save()")
        self.stop_kernel()
        self.open(self.name)
