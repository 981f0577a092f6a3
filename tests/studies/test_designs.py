import subprocess
import sys
from collections import Counter

import pytest

from t2tlib import InputError, studies
from t2tlib.studies.forms import deal
from t2tlib.studies.study import WORDING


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
