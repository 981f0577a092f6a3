from playwright.sync_api import expect

import t2tlib
from t2tlib.course.lesson import SHIPPED
from t2tlib.domains.basketball.schema import standings


def test_the_inspect_notebook_works_live(tab, page, league):
    summary = t2tlib.load_model(SHIPPED).describe(league.test[0], league.games)
    page.set_viewport_size({"width": 1366, "height": 6000})  # JupyterLab draws only the cells in view
    tab.open("inspect.ipynb")
    page.evaluate(
        """(settings) => {
            const cell = window.jupyterapp.shell.currentWidget.model.cells.get(1).sharedModel;
            cell.setSource(`${cell.getSource()}\n${settings}`);
        }""",
        f"model, corpus, stop = {str(SHIPPED)!r}, 2, 10",
    )
    tab.command("notebook:run-all-cells")
    page.locator(".widget-dropdown select").select_option(index=5)
    inspector, corpus, chosen = map(page.locator(".inspector").nth, range(3))
    assert chosen.locator("h3").inner_text() == league.test[5].title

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
