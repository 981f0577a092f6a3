import dataclasses
import json
import subprocess
import sys
from collections import Counter

import pytest

from t2tlib import InputError, studies
from t2tlib.studies import Study
from t2tlib.studies.forms import deal
from t2tlib.studies.wording import WORDING


def test_a_study_comes_back_from_its_file(any_study, tmp_path):
    any_study.save(tmp_path / "study.json")
    assert Study.load(tmp_path / "study.json") == any_study


def test_milles_design_in_dutch():
    study = studies.example_study(language="nl")
    assert [question.criterion for question in study.questions] == [
        "Stance",
        *["Fluency"] * 2,
        *["Clarity"] * 2,
    ]
    stance, first, *_ = deal(study, "r20")[0].pages[0].panels[0].fields
    assert (stance.text, len(stance.options)) == ("Deze tekst is bedoeld voor fans van", 2)
    assert (first.options, first.ends) == (tuple("1234567"), ("Oneens", "Eens"))
    assert WORDING["nl"].keys() == WORDING["en"].keys()


def test_a_fixed_order_repeats_the_original(ratings):
    for rater in ratings.raters:
        form, _ = deal(dataclasses.replace(ratings, order="fixed"), rater)
        for page, item in zip(form.pages, ratings.items, strict=True):
            assert [panel.text for panel in page.panels] == [text.text for text in item.texts]
            assert page.panels[0].fields[0].options == tuple(item.options.values())


def test_pages_sides_and_options_are_shuffled_independently(ratings):
    study = dataclasses.replace(ratings, raters=tuple(map(str, range(240))))
    seen = Counter()
    for rater in study.raters:
        first = deal(study, rater)[1]["1.A.stance"]
        top_is_right = first.field.options[0] == first.item.options[first.text.system]
        seen[first.item.name, first.text.system, top_is_right] += 1
    assert len(seen) == 12
    assert min(seen.values()) >= 8
    assert deal(study, "1") == deal(study, "1") != deal(dataclasses.replace(study, seed=5), "1")


def test_a_form_is_the_same_whoever_wrote_what(any_study):
    """So nothing in it, its order included, can say which system wrote a text."""
    swap = dict(zip(any_study.systems, any_study.systems[1:] + any_study.systems[:1], strict=True))
    items = [
        dataclasses.replace(
            item,
            texts=tuple(dataclasses.replace(text, system=swap[text.system]) for text in item.texts[::-1]),
        )
        for item in any_study.items
    ]
    assert deal(dataclasses.replace(any_study, items=tuple(items)), "r1")[0] == deal(any_study, "r1")[0]


def test_pages_are_shared_out_evenly(outputs):
    study = studies.best_worst_study(outputs, raters=4, raters_per_page=3)
    shares = [
        [frozenset(panel.text for panel in page.panels) for page in deal(study, rater)[0].pages]
        for rater in study.raters
    ]
    assert sorted(map(len, shares)) == [6, 7, 7, 7]
    assert list(Counter(pair for share in shares for pair in set(share)).values()) == [3] * 9


def test_facts_are_counted_in_drawn_sentences_beside_the_box_score(league):
    game = league.test[0]
    texts = {"tokens": ["J. R. Smith went 4 - 9 . He sat ."], "prose": ["One. Two. Three. Four. Five."]}
    (item,) = studies.facts_study(texts, [game]).items
    assert [text.text for text in item.texts[:2]] == ["J. R. Smith went 4-9.", "He sat."]
    assert Counter(text.system for text in item.texts) == {"tokens": 2, "prose": 4}
    header, home, _ = (row.split("\t") for row in item.tables["teams"])
    assert home[header.index("PTS")] == game.table("teams").rows[0]["TEAM-PTS"]


def test_tokens_do_not_give_a_system_away():
    study = studies.best_worst_study({"ours": ["They won 80 - 71 ."], "gold": ["They won 80-71."]})
    assert [text.text for text in study.items[0].texts] == ["They won 80-71."] * 2


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"items": 9}, "cannot draw 9 items from 3"),
        ({"raters": 0}, "at least one rater"),
        ({"raters": ["Al", "al"]}, "listed 2 times"),
        ({"raters": ["a/b"]}, "names a file"),
        ({"raters": 2, "raters_per_page": 3}, "from 1 to 2"),
        ({"raters": 20, "raters_per_page": 1}, "nothing to rate"),
        ({"language": "fr"}, "unknown language 'fr'"),
        ({"order": "shuffled"}, "unknown order 'shuffled'"),
        ({"sead": 1}, "did you mean 'seed'"),
    ],
)
def test_bad_settings(outputs, settings, message):
    with pytest.raises(InputError, match=message):
        studies.best_worst_study(outputs, **settings)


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


def test_no_torch_is_imported():
    code = "import sys, t2tlib.widgets.rating; t2tlib.studies.example_study(); print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize(
    "marked_up",
    [
        "## Owls win\n\n**Oak** scored 26.\n\n- Elm added 9\n- Ash sat out",
        "Owls win\n\n*Oak* scored 26.\nElm added 9. Ash sat out.",
        "> Owls win\n\n---\n\n__Oak__ scored 26. Elm added 9. Ash sat out.",
        "```markdown\n# Owls win\nOak scored 26. Elm added 9. Ash sat out.\n```",
    ],
)
def test_neither_markdown_nor_paragraphs_give_a_system_away(league, marked_up):
    plain = "Owls win. Oak scored 26. Elm added 9. Ash sat out."
    outputs = {"llm": [marked_up], "ours": [plain]}
    for study in (
        studies.ratings_study(outputs),
        studies.best_worst_study(outputs),
        studies.errors_study(outputs, league.test[:1]),
    ):
        assert [text.text for text in study.items[0].texts] == [plain, plain]


def test_paragraphs_stay_where_every_system_has_them():
    study = studies.best_worst_study({"llm": ["# One\n\nTwo."], "ours": ["One.\nTwo."]})
    assert [text.text for text in study.items[0].texts] == ["One.\n\nTwo."] * 2
