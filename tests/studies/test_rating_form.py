"""A simulated rater in a browser."""

import dataclasses
import json
import os
import time

import hand
import pytest
from playwright.sync_api import expect

from t2tlib import InputError, studies
from t2tlib.studies.forms import Response
from t2tlib.widgets.rating import RatingForm, write_forms
from t2tlib.widgets.study_report import Report

pytestmark = pytest.mark.filterwarnings("ignore:no answers from")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def rate(page, study, style, score):
    """Goes by the words on the page alone."""
    panel = page.locator("section", has_text=style)
    text = panel.locator(".text").inner_text()
    (team,) = (
        item.options[each.expected] for item in study.items for each in item.texts if each.text == text
    )
    panel.get_by_label(team).check()
    for scale in panel.locator("fieldset.scale").all():
        scale.get_by_label(score).check()


def download(page, folder):
    with page.expect_download() as started:
        press(page, "Download answers")
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def test_a_form_survives_a_reload_and_reaches_the_report(page, t2t, ratings, tmp_path):
    ratings.save(tmp_path / "study.json")
    t2t("study", "forms", tmp_path / "study.json", "--out", tmp_path / "forms")
    page.goto((tmp_path / "forms/r2.html").as_uri())
    expect(page.get_by_text("labelled as simulated")).to_be_visible()
    press(page, "Start")
    for number in (1, 2, 3):
        rate(page, ratings, "florid", "6")
        if number == 2:
            page.reload()
            expect(page.locator(".place")).to_have_text("Page 2 / 3")
            expect(page.locator(".answered")).to_have_text("15 of 30 answered")
            expect(page.locator("input:checked")).to_have_count(5)
        rate(page, ratings, "plain", str(number))
        press(page, "Next")
    expect(page.get_by_text("every question is answered")).to_be_visible()
    page.get_by_role("textbox").fill("<b>Typed by a test</b>")
    returned = download(page, tmp_path / "returned")

    t2t("study", "collect", tmp_path / "study.json", returned, "--out", tmp_path / "answers.csv")
    result = json.loads(
        t2t("study", "analyse", tmp_path / "answers.csv", "--json", "--out", tmp_path / "report")[1]
    )
    assert result["Fluency"]["scores"] == {"quokka": 6, "zebra": 2}
    assert result["Stance"]["overall"]["score"] == 100
    page.goto((tmp_path / "report/index.html").as_uri())
    expect(page.locator(".simulated")).to_have_text("Simulated answers, not people's.")
    expect(page.get_by_role("row", name="Fluency quokka 6.00")).to_be_visible()
    expect(page.get_by_role("cell", name="<b>Typed by a test</b>")).to_be_visible()


def test_a_page_holds_no_system_and_shows_markup_as_text(page, outputs, tmp_path):
    text = "</script><b>bold</b> & more"
    study = studies.best_worst_study({"zebra": [text], "quokka": ["Plain."]}, title="<i>Title")
    view = RatingForm(study, "r01")
    view.save(tmp_path / "form.html")
    assert not any(name in json.dumps(view.data) + view.to_html() for name in outputs)
    page.goto((tmp_path / "form.html").as_uri())
    press(page, "Start")
    assert sorted(page.locator(".text").all_inner_texts()) == [text, "Plain."]
    expect(page.locator("h2")).to_have_text("<i>Title")


def test_without_storage_the_rater_is_warned_and_can_go_on_from_a_download(page, facts, tmp_path):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.on("dialog", lambda dialog: dialog.accept())
    own, other, _ = write_forms(facts, tmp_path)
    page.goto(own.as_uri())
    expect(page.get_by_role("status")).to_contain_text("cannot keep your answers")
    press(page, "Start")
    for box, typed in zip(page.get_by_role("textbox").all(), ("0", "12", "two"), strict=False):
        box.fill(typed)
    saved = download(page, tmp_path)
    assert list(Response.load(saved).answers.values()) == ["0", "12"]

    page.goto(other.as_uri())
    page.locator("input[type=file]").set_input_files(saved)
    expect(page.get_by_role("alert")).to_contain_text("does not hold answers to this form")
    page.goto(own.as_uri())
    page.locator("input[type=file]").set_input_files(saved)
    expect(page.get_by_role("textbox").nth(1)).to_have_value("12")


def test_a_dry_run_does_not_turn_up_in_the_real_form(page, best_worst, tmp_path):
    page.goto(write_forms(best_worst, tmp_path)[0].as_uri())
    press(page, "Start")
    page.get_by_label("Text A").first.check()
    write_forms(dataclasses.replace(best_worst, simulated=False), tmp_path)
    page.reload()
    expect(page.locator(".answered")).to_have_text("0 of 27 answered")


def test_marked_errors_survive_a_reload_and_reach_the_report(page, t2t, errors, tmp_path):
    errors.save(tmp_path / "study.json")
    t2t("study", "forms", tmp_path / "study.json", "--out", tmp_path / "forms")
    page.goto((tmp_path / "forms/r1.html").as_uri())
    press(page, "Start")
    assert hand.is_in_view(page.locator(".text")) and hand.is_in_view(page.locator("td").first)
    page.get_by_label("found no error").check()
    press(page, "Next")
    words = page.locator("[data-word]")
    hand.move(words.nth(10))
    page.mouse.down()
    hand.move(words.nth(8))
    page.mouse.up()
    hand.click(page.get_by_role("button", name="Not checkable"))
    page.get_by_label("Correction").fill("<b>it poured: all night</b>")
    hand.click(words.nth(0))
    for key in ("2", "ArrowRight", "ArrowRight", "ArrowRight", "1"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Remove").first.click()
    figure = words.nth(3).inner_text()

    page.reload()
    expect(page.locator(".marks q")).to_have_text([figure, "The rain held"])
    expect(words.nth(9)).to_have_attribute("data-kind", "not checkable")
    press(page, "Next")
    returned = download(page, tmp_path / "returned")
    t2t("study", "collect", tmp_path / "study.json", returned, "--out", tmp_path / "answers.csv")
    t2t("study", "analyse", tmp_path / "answers.csv", "--out", tmp_path / "report")
    page.goto((tmp_path / "report/index.html").as_uri())
    for row in (
        f"1 quokka 3 {figure} number 1 of 1 yes",
        "1 quokka 8 The rain held not checkable <b>it poured: all night</b> 1 of 1 no",
        "all 2 1 1 0.50 1.00",
    ):
        expect(page.get_by_role("row", name=row)).to_be_visible()
    expect(page.get_by_text("2 of 3 raters sent nothing: r2, r3.")).to_be_visible()


@pytest.mark.skipif("os.environ.get('T2T_FIREFOX')", reason="its driver emulates no touch screen")
def test_on_a_phone_points_fit_a_finger_and_two_taps_choose_words(browser, ratings, errors, tmp_path):
    with browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True) as phone:
        page = phone.new_page()
        page.goto(write_forms(ratings, tmp_path)[0].as_uri())
        press(page, "Start")
        boxes = [point.bounding_box() for point in page.locator(".scale").first.locator("label").all()]
        assert len({box["y"] for box in boxes}) == 1
        assert min(min(box["width"], box["height"]) for box in boxes) >= 40
        page.goto(write_forms(errors, tmp_path)[0].as_uri())
        press(page, "Start")
        for word in ("0", "1"):
            page.locator(f"[data-word='{word}']").tap()
        page.get_by_role("button", name="Name").tap()
        expect(page.locator(".marks q")).to_have_text(" ".join(errors.items[0].texts[0].text.split()[:2]))
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_next_says_what_is_open_and_a_count_may_have_spaces(page, facts, tmp_path):
    page.goto(write_forms(facts, tmp_path)[0].as_uri())
    press(page, "Start")
    boxes = page.get_by_role("textbox")
    boxes.nth(0).press_sequentially(" 2 ")
    boxes.nth(1).press_sequentially("2,5")
    expect(page.get_by_text("Type a whole number")).to_have_count(1)
    hand.click(page.get_by_role("button", name="Next"))
    assert hand.is_in_view(page.get_by_text("still open on this page: 11."))
    expect(page.locator(".unanswered")).to_have_count(11)
    press(page, "Next")
    expect(page.locator(".place")).to_have_text("Page 2 / 3")
    assert list(Response.load(download(page, tmp_path)).answers.values()) == ["2", ""]


@pytest.mark.parametrize(
    ("choice", "kept"), [("Use the file's", ["5", "6"]), ("Keep this browser's", ["1", ""])]
)
def test_the_rater_chooses_between_a_download_and_the_browser(page, facts, tmp_path, choice, kept):
    page.goto(write_forms(facts, tmp_path)[0].as_uri())
    press(page, "Start")
    boxes = page.get_by_role("textbox")
    boxes.nth(0).fill("5"), boxes.nth(1).fill("6")
    elsewhere = download(page, tmp_path)
    boxes.nth(0).fill("1"), boxes.nth(1).fill(""), boxes.nth(2).fill("7")
    page.locator("input[type=file]").set_input_files(elsewhere)
    expect(page.locator(".restore")).to_contain_text("differ in 2 of the answers")
    press(page, f"{choice} answers")
    assert [boxes.nth(place).input_value() for place in range(3)] == [*kept, "7"]


def mark(page, word):
    page.locator(f"[data-word='{word}']").click()
    page.get_by_role("button", name="Number").click()


@pytest.mark.parametrize("touch", [False, True])
@pytest.mark.parametrize(("name", "place"), [("Next", "Page 3 / 3"), ("Back", "Page 1 / 3")])
def test_the_second_half_of_a_double_click_hits_nothing(browser, tmp_path, touch, name, place):
    if touch and os.environ.get("T2T_FIREFOX"):
        pytest.skip("its driver emulates no touch screen")
    study = studies.ratings_study({"a": ["One.", "Two.", "Three."]}, raters=1)
    with browser.new_context(viewport={"width": 400, "height": 1200}, has_touch=touch) as context:
        page = context.new_page()
        page.goto(write_forms(study, tmp_path)[0].as_uri())
        page.clock.install()
        page.clock.pause_at(time.time() + 3600)
        for step in ("Start", "Next"):
            page.get_by_role("button", name=step).press("Enter")
            for scale in page.locator(".scale").all():
                scale.get_by_label("7").check()
        box = page.get_by_role("button", name=name).bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        hit = page.touchscreen.tap if touch else page.mouse.click
        hit(x, y)
        expect(page.locator(".place")).to_have_text(place)
        # Texts differ in length, so a point of the new page can lie where the button was.
        point = page.locator(".scale label").first
        point.evaluate(
            "(node, [x, y]) => (node.style = `position: fixed; left: ${x - 9}px; top: ${y - 9}px`)", [x, y]
        )
        page.clock.run_for(300)
        hit(x, y)
        expect(point.get_by_role("radio")).not_to_be_checked()
        expect(page.locator(".place")).to_have_text(place)
        page.clock.run_for(600)
        hit(x, y)
        expect(point.get_by_role("radio")).to_be_checked()


def test_a_half_marked_text_is_not_finished(page, errors, tmp_path):
    page.goto(write_forms(errors, tmp_path)[0].as_uri())
    press(page, "Start")
    mark(page, 3)
    page.reload()
    expect(page.locator(".place")).to_have_text("Page 1 / 2")
    expect(page.locator(".answered")).to_have_text("0 of 2 answered")
    mark(page, 5)
    press(page, "Next")
    mark(page, 3)
    expect(page.locator(".answered")).to_have_text("1 of 2 answered")
    frame = studies.collect(errors, download(page, tmp_path)).frame
    assert (frame["status"].tolist(), frame["value"][0]) == (["ok", "missing"], 2)


def test_a_newer_download_takes_back_a_mark_in_every_open_tab(page, errors, tmp_path):
    form = write_forms(errors, tmp_path)[0].as_uri()
    page.goto(form)
    press(page, "Start")
    mark(page, 3)
    press(page, "Remove")
    newer = download(page, tmp_path)
    mark(page, 3)  # the browser as it was before
    other = page.context.new_page()
    other.goto(form)
    other.locator("input[type=file]").set_input_files(newer)
    press(other, "Use the file's answers")
    for tab in (other, page):
        expect(tab.locator(".marks q")).to_have_count(0)
    mark(page, 5)
    press(page, "Next")
    assert Response.load(download(page, tmp_path)).answers == {"1.A.errors": "5-6 number"}


def test_the_report_of_a_half_filled_form_counts_answers_and_keeps_to_the_scale(page, tmp_path):
    study = studies.ratings_study(
        {"a": ["A one.", "A two."], "b": ["B one.", "B two."]}, raters=1, order="fixed"
    )
    page.goto(write_forms(study, tmp_path)[0].as_uri())
    press(page, "Start")
    for scores in ("17", "63"):
        for panel, score in zip(page.locator("section").all(), scores, strict=True):
            panel.get_by_label(score).first.check()
        press(page, "Next"), press(page, "Next")
    analysis = studies.analyse(studies.collect(study, download(page, tmp_path)))
    page.goto(Report(analysis).save(tmp_path / "report").as_uri())
    expect(page.get_by_text("4 answers to 16 questions")).to_be_visible()
    for row in ("Fluency a 3.50 1.00 7.00", "Fluency a b -1.50 -6.00 6.00"):
        expect(page.get_by_role("row", name=row)).to_be_visible()


@pytest.mark.parametrize("width", [320, 720])
def test_in_a_narrow_window_the_names_the_text_and_the_scale_stay_in_view(
    page, ratings, errors, tmp_path, width
):
    page.set_viewport_size({"width": width, "height": 640})
    page.goto(write_forms(errors, tmp_path)[0].as_uri())
    press(page, "Start")
    page.locator(".tables").evaluate("(node) => (node.scrollLeft = 9999)")
    assert hand.is_in_view(page.locator("td").first) and hand.is_in_view(page.locator(".text"))
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator(".hint").evaluate(
        "(node) => node.scrollWidth <= node.clientWidth && node.scrollHeight <= node.clientHeight + 1"
    )
    page.goto(write_forms(ratings, tmp_path)[0].as_uri())
    press(page, "Start")
    assert (
        len({point.bounding_box()["y"] for point in page.locator(".scale").first.locator("label").all()}) == 1
    )


# Stands in for Jupyter's link between a widget and its script. The test carries the messages by hand.
MOUNT = """async ([source, state]) => {
  const module = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  window.sent = [];
  const on = (_, listener) => (window.receive = (saved) => ((state.saved = saved), listener()));
  const model = { get: (key) => state[key], on, send: (message) => sent.push(message) };
  module.default.render({ model, el: document.body });
}"""


def mount(page, widget, folder):
    (folder / "blank.html").write_text("")
    page.goto((folder / "blank.html").as_uri())
    page.evaluate(MOUNT, [widget._esm, {"live": True, "data": widget.data, "saved": widget.saved}])


def test_the_widget_saves_every_answer_and_resumes(page, best_worst, tmp_path):
    widget = RatingForm(best_worst, "r1", tmp_path / "returned")
    mount(page, widget, tmp_path)
    press(page, "Start")
    for choice in page.get_by_label("Text B").all():
        choice.check()
    expect(page.get_by_role("status")).to_have_text("Not saved yet")
    for count, message in enumerate(page.evaluate("sent"), 1):
        widget._handle_custom_msg(message, [])
        assert list(Response.load(widget.path).answers.values()) == ["B"] * count
    page.evaluate("receive", widget.saved)
    expect(page.get_by_role("status")).to_have_text("Saved")

    mount(page, RatingForm(best_worst, "r1", tmp_path / "returned"), tmp_path)
    expect(page.locator(".place")).to_have_text("Page 2 / 9")
    assert studies.collect(best_worst, tmp_path / "returned").frame["status"].tolist().count("ok") == 3
    with pytest.raises(InputError, match="holds answers to another form"):
        RatingForm(dataclasses.replace(best_worst, seed=1), "r1", tmp_path / "returned")


def test_the_widget_shows_why_it_cannot_save(page, best_worst, tmp_path):
    (tmp_path / "taken").write_text("a file, not a folder")
    widget = RatingForm(best_worst, "r1", tmp_path / "taken")
    mount(page, widget, tmp_path)
    press(page, "Start")
    page.get_by_label("Text A").first.check()
    widget._handle_custom_msg(page.evaluate("sent[0]"), [])
    page.evaluate("receive", widget.saved)
    expect(page.get_by_role("status")).to_contain_text("cannot be written")
