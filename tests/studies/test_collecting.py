import dataclasses

import pytest

from t2tlib import InputError, studies
from t2tlib.studies.collecting import unblind
from t2tlib.studies.forms import deal
from t2tlib.studies.simulation import simulate_response

pytestmark = pytest.mark.filterwarnings("ignore:no answers from")


def test_answers_are_never_matched_to_another_order(ratings):
    returned = [("r1.json", simulate_response(ratings, "r1"))]
    reworded = dataclasses.replace(ratings, instructions="New.", raters=(*ratings.raters, "r4"))
    assert len(unblind(reworded, returned)) == 30
    with pytest.raises(InputError, match=r"r1\.json: was made from another study"):
        unblind(dataclasses.replace(ratings, seed=1), returned)


def test_two_downloads_from_one_rater(ratings):
    whole = simulate_response(ratings, "r1")
    half = dataclasses.replace(whole, answers=dict(list(whole.answers.items())[:9]))
    with pytest.warns(UserWarning, match="early: passed over, since late holds all"):
        assert set(unblind(ratings, [("late", whole), ("early", half)]).frame["status"]) == {"ok"}
    with pytest.raises(InputError, match="hold different answers from r1"):
        unblind(ratings, [("one", whole), ("two", simulate_response(ratings, "r1", seed=1))])


def test_simulated_answers_to_a_real_study_are_still_labelled(ratings, tmp_path):
    studies.simulate_answers(dataclasses.replace(ratings, simulated=False)).save(tmp_path / "answers.csv")
    assert studies.read_answers(tmp_path / "answers.csv").simulated


def test_a_preference_goes_to_the_system_that_wrote_the_text(best_worst):
    def terse_over_florid_over_plain(rater):
        form, _ = deal(best_worst, rater)
        answers = {}
        for page in form.pages:
            best = max(page.panels, key=lambda panel: ("terse" in panel.text, "florid" in panel.text))
            answers |= {field.key: best.label for field in page.fields}
        return rater, dataclasses.replace(simulate_response(best_worst, rater), answers=answers)

    results = studies.analyse(unblind(best_worst, map(terse_over_florid_over_plain, best_worst.raters)))
    coherence = results.all_raters["coherence"]
    assert coherence.scores == {"narwhal": 100, "quokka": 0, "zebra": -100}
    assert coherence.alpha == 1  # although the raters saw the pairs different ways round


def test_a_later_download_finishes_a_half_marked_text(errors):
    def download(answer):
        return dataclasses.replace(simulate_response(errors, "r1"), answers={"1.A.errors": answer})

    late = ("late", download("0-1 name\n3-4 number"))
    with pytest.warns(UserWarning, match="early: passed over"):
        assert unblind(errors, [late, ("early", download("0-1 name\nunfinished"))]).frame["value"][0] == 2
    with pytest.raises(InputError, match="hold different answers"):
        unblind(errors, [late, ("later", dataclasses.replace(download(""), comment="I took it back."))])
