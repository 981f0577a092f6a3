import json

import pytest

from t2tlib import InputError, studies
from t2tlib.studies import Study


def test_a_study_comes_back_from_its_file(any_study, tmp_path):
    any_study.save(tmp_path / "study.json")
    assert Study.load(tmp_path / "study.json") == any_study


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda study: study.update(format=2), "has format 2, .* upgrade t2tlib"),
        (lambda study: study.update(sead=1), "unknown key 'sead'"),
        (lambda study: study.update(seed="x"), 'seed: expected a whole number, found "x"'),
        (lambda study: study.pop("raters"), "raters: is missing"),
        (lambda study: study.pop("holds"), "is not a study file"),
        (lambda study: study["questions"][1].update(high=40), r"questions\[1\]: the scale 'S1' needs"),
        (lambda study: study["questions"][1].update(high=5), "share a criterion but not a scale"),
        (lambda study: study["items"][1]["texts"][0].update(system="zbra"), "item '2': unknown system"),
        (lambda study: study["items"][0]["texts"][0].update(text=" "), "the text of 'zebra' is empty"),
        (lambda study: study.update(properties={"mode": "x"}), "unknown property 'mode'"),
    ],
)
def test_a_slip_in_an_edited_file_is_located(ratings, tmp_path, edit, message):
    path = tmp_path / "study.json"
    ratings.save(path)
    content = json.loads(path.read_text())
    edit(content)
    path.write_text(json.dumps(content))
    with pytest.raises(InputError, match=f"study.json: .*{message}"):
        Study.load(path)


def test_an_edited_file_may_capitalise_a_word_and_quote_a_number(ratings, tmp_path):
    ratings.save(file := tmp_path / "study.json")
    file.write_text(file.read_text().replace('"scale"', '" Scale"').replace('"high": 7', '"high": "7"'))
    assert studies.Study.load(file) == ratings
