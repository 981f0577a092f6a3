"""A full disk, a kill or a second writer costs no answer."""

import dataclasses
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from mishaps import full_disk

from t2tlib import InputError, studies
from t2tlib.commands.main import main
from t2tlib.io import limits
from t2tlib.studies.collecting import unblind
from t2tlib.studies.forms import Response
from t2tlib.studies.simulation import simulate_response
from t2tlib.widgets.rating import RatingForm, write_forms

pytestmark = pytest.mark.filterwarnings("ignore:no answers from")


def send(widget, answers, **more):
    widget._handle_custom_msg({"answers": dict(answers), **more}, [])


@pytest.fixture
def given(best_worst):
    return list(simulate_response(best_worst, "r1").answers.items())


def test_the_widget_keeps_earlier_answers_on_a_full_disk_and_catches_up(best_worst, given, tmp_path):
    widget = RatingForm(best_worst, "r1", tmp_path)
    send(widget, given[:1])
    with full_disk():
        send(widget, given[1:2])
    assert "cannot be written" in widget.saved["error"]
    assert Response.load(widget.path).answers == widget.saved["answers"] == dict(given[:1])
    send(widget, given[1:3])  # the page sends all that is not confirmed
    assert Response.load(widget.path).answers == dict(given[:3])
    assert "error" not in widget.saved


def test_two_widgets_for_one_rater_at_once(best_worst, given, tmp_path):
    widgets = [RatingForm(best_worst, "r1", tmp_path) for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda half: [send(widgets[half], [answer]) for answer in given[half::2]], (0, 1)))
    assert Response.load(widgets[0].path).answers == dict(given)


def test_a_comment_over_the_limit_does_not_lock_the_rater_out(best_worst, given, tmp_path):
    widget = RatingForm(best_worst, "r1", tmp_path)
    send(widget, given)
    send(widget, [], comment="x" * (limits.TEXT.most + 1))
    assert "the comment: over the limit" in widget.saved["error"]
    assert Response.load(widget.path).answers == dict(given)


def test_a_kill_while_saving_leaves_the_earlier_answers(best_worst, given, tmp_path, monkeypatch):
    widget = RatingForm(best_worst, "r1", tmp_path)
    send(widget, given[:2])
    with monkeypatch.context() as killed:  # neither the last step nor any clearing up happens
        killed.setattr(Path, "replace", lambda *_: None)
        killed.setattr(Path, "unlink", lambda *_, **__: None)
        send(widget, given[2:])
    assert len(list(tmp_path.glob("*r1.json*"))) == 2
    assert RatingForm(best_worst, "r1", tmp_path).saved["answers"] == dict(given[:2])
    assert studies.collect(best_worst, tmp_path).frame["status"].tolist().count("ok") == 2


def test_a_full_disk_keeps_the_study_and_its_answers(best_worst, tmp_path):
    answers = studies.simulate_answers(best_worst)
    savers = (
        lambda: best_worst.save(tmp_path / "study.json"),
        lambda: answers.save(tmp_path / "answers.csv"),
    )
    for save in savers:
        save()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for save in savers:
        with full_disk(), pytest.raises(InputError, match="cannot be written"):
            save()
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_of_two_commands_with_one_output_the_later_is_refused(best_worst, tmp_path, monkeypatch):
    best_worst.save(tmp_path / "study.json")
    words = ["study", "simulate", str(tmp_path / "study.json"), "--out", str(tmp_path / "answers.csv")]
    save, rivals = studies.Answers.save, []
    with ThreadPoolExecutor(1) as pool:

        def save_as_a_rival_starts(answers, path):
            monkeypatch.undo()
            rivals.append(pool.submit(main, [*words, "--seed", "1"]))
            save(answers, path)

        monkeypatch.setattr(studies.Answers, "save", save_as_a_rival_starts)
        assert (main(words), rivals[0].result()) == (0, 2)
    assert studies.read_answers(tmp_path / "answers.csv").frame.equals(
        studies.simulate_answers(best_worst).frame
    )


def test_no_comment_makes_the_answers_unreadable(best_worst, tmp_path):
    response = dataclasses.replace(simulate_response(best_worst, "r1"), comment="odd \0 \ud83d end")
    unblind(best_worst, [("r1.json", response)]).save(tmp_path / "answers.csv")
    assert studies.read_answers(tmp_path / "answers.csv").comments["comment"].tolist() == ["odd � � end"]


def test_forms_leave_returned_answers_alone(best_worst, given, tmp_path):
    send(widget := RatingForm(best_worst, "r1", tmp_path), given)
    write_forms(best_worst, tmp_path)
    assert Response.load(widget.path).answers == dict(given)
