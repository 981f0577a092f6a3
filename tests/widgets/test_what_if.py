"""The controls that ask the kernel."""

from playwright.sync_api import expect

from t2tlib import Intervention
from t2tlib.widgets.inspector import Inspector
from t2tlib.widgets.view import page as document

POINTS = "td[data-row='0'][data-column='4']"


def press(page, name, place=0):
    page.get_by_role("button", name=name).nth(place).click()


def settled(page, changes):
    expect(page.locator(".change")).to_have_count(changes)
    expect(page.locator(".status.busy")).to_have_count(0)


def test_each_control_adds_one_change_that_can_be_undone(live, summary):
    inspector = Inspector(summary, "what-if", word=2)
    page, (first, second, *_) = live(inspector), [row.entity for row in summary.game.rows]
    page.click(POINTS)
    page.keyboard.type("77")
    page.keyboard.press("Tab")
    page.keyboard.type("3\n")
    settled(page, 2)
    press(page, "Silence", 2)
    settled(page, 3)
    page.click("td[data-row='1'][data-column='4']")
    press(page, "Drop this row")
    settled(page, 4)
    page.get_by_label("First words").fill("The night (long)")
    page.keyboard.press("Enter")
    settled(page, 5)
    expected = Intervention(
        {(first, "PTS"): "77"}, {(first, 1, "PTS"): "3"}, [second], ["time"], prefix="The night (long)"
    )
    assert inspector.summary.intervention == expected
    assert page.locator(".word").all_inner_texts() == summary.what_if(expected).tokens != summary.tokens

    press(page, "Undo: without")
    settled(page, 4)
    assert not inspector.summary.intervention.drop
    press(page, "Undo all")
    settled(page, 0)
    assert inspector.summary is summary

    page.click("[data-word='2']")
    page.click(POINTS)
    press(page, "Pin attention here")
    settled(page, 1)
    press(page, "Force", 1)
    settled(page, 2)
    assert inspector.summary.intervention == Intervention(pin=(first, 2), force="column")


def test_an_invalid_edit_is_explained_beside_its_cell_and_changes_nothing(live, summary):
    inspector = Inspector(summary, "what-if")
    page = live(inspector)
    page.click(POINTS)
    page.keyboard.type("<b>many\n")
    expect(page.locator(".editor [role=alert]")).to_contain_text("found '<b>many'")
    cell, editor = page.locator(POINTS).bounding_box(), page.locator(".editor").bounding_box()
    assert 0 < editor["x"] - cell["x"] - cell["width"] < 10
    expect(page.locator(POINTS)).to_have_text(summary.game.rows[0]["PTS"])
    assert inspector.summary is summary


def test_a_renamed_row_can_be_edited_again(summary):
    inspector = Inspector(summary)
    for column, value in (("SURNAME", "Oak"), ("PTS", "5")):
        assert "error" not in inspector.answer({"change": {"row": 0, "edit": column, "values": {"0": value}}})
    assert [cell[:2] for cell in inspector.data["whatIf"]["edited"]] == [[0, 1], [0, 4]]


def test_the_page_kept_after_a_what_if_has_the_reference(page, summary, tmp_path):
    inspector = Inspector(summary)
    inspector.answer({"change": {"row": 0, "edit": "PTS", "values": {"0": "77"}}})
    (tmp_path / "kept.html").write_text(document("kept", inspector.to_html()), encoding="utf-8")
    page.goto((tmp_path / "kept.html").as_uri())
    press(page, "Reference")
    expect(page.locator(".word")).to_have_text(list(summary.game.summary))


def test_a_change_that_leaves_the_text_as_it_was_says_so(show, summary):
    page = show(summary.what_if(Intervention(cells={(0, "PTS"): summary.game.rows[0]["PTS"]})))
    expect(page.locator(".unchanged")).to_be_visible()
    expect(page.locator(".badge.altered")).to_contain_text("same text")


def test_a_word_that_nearly_won_can_be_forced(live, summary):
    inspector = Inspector(summary, word=8)
    rival = live(inspector).locator(".card").nth(1).locator("button").first
    word = rival.inner_text()
    rival.click()
    settled(rival.page, 1)
    assert inspector.summary.tokens[: 8 + len(word.split())] == [*summary.tokens[:8], *word.split()]
    expect(rival.page.locator(".word.selected")).to_have_text(word.split()[-1])
    expect(rival.page.locator(".change")).to_contain_text("…")


def test_a_typed_text_is_read_attributed_and_saved(live, summary):
    inspector = Inspector(summary)
    page = live(inspector)
    press(page, "Type")
    page.keyboard.type("The team won.")
    press(page, "Read it")
    expect(page.locator(".word")).to_have_text(["The", "team", "won", "."])
    page.get_by_role("tab", name="Attribution").click()
    page.click("[data-word='2']")
    expect(page.locator(".word.known")).to_have_text(["The", "won"])
    assert (inspector.shown.summary.tokens[inspector.selection["word"]], inspector.summary) == (
        "won",
        summary,
    )
    with page.expect_download() as saved:
        press(page, "PDF")
    assert saved.value.suggested_filename == "attribution.pdf"
    assert saved.value.path().read_bytes().startswith(b"%PDF")

    page.get_by_role("tab", name="Beam").click()
    expect(page.locator(".notice")).to_contain_text("not searched for")
    page.get_by_role("tab", name="Words").click()
    press(page, "Written")
    page.get_by_role("tab", name="Beam").click()
    expect(page.locator(".tree .fate-chosen").first).to_contain_text(summary.tokens[0])
