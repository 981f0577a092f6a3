import json
from pathlib import Path

import pytest
from samples import small_splits, untrained

from t2tlib.widgets.view import page as document


def connect(page, inspector, blank):
    """Shows `inspector` as a kernel would, without the cost of starting JupyterLab."""

    def kernel(text):
        message, before = json.loads(text), inspector.data
        inspector.selection = message.get("selection", inspector.selection)
        answer = inspector.answer(message["request"]) if "request" in message else None
        changed = {} if inspector.data == before else {"data": inspector.data}
        return json.dumps({"changed": changed, "answer": answer}, allow_nan=False)

    blank.write_text(document("live", f"<style>{inspector._css}</style>"), encoding="utf-8")
    page.expose_function("kernel", kernel)
    page.goto(blank.as_uri())
    state = {"live": True, "data": inspector.data, "selection": inspector.selection}
    page.evaluate(Path(__file__).with_name("bridge.js").read_text(), [inspector._esm, json.dumps(state)])
    return page


@pytest.fixture
def live(page, tmp_path):
    return lambda inspector: connect(page, inspector, tmp_path / "live.html")


@pytest.fixture
def show(page, tmp_path):
    """Saves a summary or a view, and opens the file."""

    def open_saved(view):
        view.save(tmp_path / "inspector.html")
        page.goto((tmp_path / "inspector.html").as_uri())
        page.wait_for_selector(".inspector")
        return page

    return open_saved


@pytest.fixture(scope="session")
def games():
    return small_splits().games


@pytest.fixture(scope="session")
def summary(games):
    return untrained()[1].describe(games[23], games)
