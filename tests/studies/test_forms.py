import dataclasses
from collections import Counter

from t2tlib import studies
from t2tlib.studies.forms import deal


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
        top_is_right = first.options[0] == first.item.options[first.text.system]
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
