import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from football.match_files import fixture, tournament, xml_match
from football.measure import repeats

from t2tlib import InputError
from t2tlib.football import Reporter, load_matches
from t2tlib.football.lookup import load_database
from t2tlib.football.reading import INVENTED

AUDIENCES = ("home", "away", "neutral")


def many(match, language="en", audiences=AUDIENCES):
    reporter = Reporter(language)
    return [reporter.write(match, audience) for audience in audiences for _ in range(8)]


def test_the_same_seed_gives_the_same_text():
    def season(seed):
        reporter = Reporter("nl", seed)
        return [str(reporter.write(match, "home")) for match in load_matches()]

    assert season(1) == season(1) != season(2)


@pytest.mark.parametrize("language", ["en", "nl"])
def test_even_one_match_told_again_shares_no_template_where_another_fits(language):
    for match in load_matches():
        assert not any(repeats(many(match, language, ["home"])))


def test_a_report_has_four_parts_in_order():
    report = Reporter().write(load_matches()[0])
    parts = [paragraph[0].part for paragraph in report.paragraphs]
    assert list(dict.fromkeys(parts)) == ["headline", "introduction", "course", "cards"]
    assert str(report) == f"{report.headline}\n\n{report.text}"


@pytest.mark.parametrize(("audience", "tone"), [("home", "ours"), ("away", "theirs"), ("neutral", "neutral")])
def test_the_opening_always_takes_the_readers_side(audience, tone):
    for report in many(load_matches()[0], audiences=[audience]):
        assert all(tone in sentence.rules for sentence in report.sentences[:2])


@pytest.mark.parametrize("language", ["en", "nl"])
def test_a_particle_takes_a_capital_only_without_a_first_name(read, language):
    match = read(xml_match(("Goal", "home", 2, 10), ("Goal", "away", 8, 20), ("Goal", "home", 2, 70)))
    text = "\n".join(str(report) for report in many(match, language))
    assert "Kees van Steen" in text
    assert re.search(r"(^|\. )Van Steen", text, re.MULTILINE)
    assert not re.search(r"(?<!Kees )van Steen|Kees Van", text)


def test_namesakes_keep_their_first_names(read):
    match = read(
        xml_match(*[("Goal", "home", 9, m) for m in (5, 50)], ("Goal", "away", 8, 20)).replace("Wilg", "Jas")
    )
    assert not any(re.search(r"(?<!Nol )(?<!Sam )Jas", str(report)) for report in many(match))


@pytest.mark.parametrize(
    ("language", "numbers", "ordinals"),
    [
        ("en", "one|12|4,321", "first|11th|12th|21st|22nd|83rd|111th"),
        ("nl", "één|twaalf|4.321", "eerste|elfde|twaalfde|21e|22e|83e|111e"),
    ],
)
def test_numbers(language, numbers, ordinals):
    grammar = load_database(language).grammar
    assert "|".join(map(grammar.number, (1, 12, 4321))) == numbers
    assert "|".join(grammar.rewrite("ordinals", str(n)) for n in (1, 11, 12, 21, 22, 83, 111)) == ordinals


def test_articles_and_possessives():
    english, dutch = load_database("en").grammar, load_database("nl").grammar
    words = ("8-0", "11th", "18th", "89th", "eighth", "110th", "1-0")
    assert [english.inflect(word, "a").split()[0] for word in words] == ["an"] * 5 + ["a"] * 2
    assert [english.inflect(name, "possessive") for name in ("Wales", "Spain")] == ["Wales’", "Spain’s"]
    grounds = ("Havenstadion", "Elzer Arena", "De Kom", "Sportpark Oost")
    expected = ["in het Havenstadion", "in de Elzer Arena", "in De Kom", "op Sportpark Oost"]
    assert [dutch.rewrite("stadiums", ground) for ground in grounds] == expected
    assert dutch.capitalise("één minuut later") == "Eén minuut later"


def test_countries_and_neutral_ground(read):
    match = read(tournament(fixture({"ft": [2, 1]}, [("Aker", 44), ("Boom", 46)], [("Olm", 47)])))
    english, dutch = many(match), many(match, "nl")
    assert not any(
        re.search(r"(?<![Tt]he )Netherlands|hosts|visitors|\b1 min|one minutes", r.text) for r in english
    )
    assert not any("he Netherlands" in report.headline for report in english)
    assert all("Nederland" in r.text and "Spanje" in r.text and "thuis" not in r.text for r in dutch)


def test_missing_goals_leave_only_the_final_score(read):
    match = read(xml_match(("Goal", "home", 8, 10), ("Goal", "home", 8, 70), score=(3, 1)))
    for report in many(match):
        assert set(re.findall(r"\d+-\d+", str(report))) == {"3-1"}
        assert not re.search("brace|twice|second goal|opene[rd]", str(report))
        assert [sentence.topic for sentence in report.sentences].count("unrecorded") == 2


def test_goals_in_one_minute_get_no_order(read):
    match = read(xml_match(("Goal", "home", 8, 66), ("Goal", "away", 8, 66), ("Goal", "home", 9, 80)))
    for report in many(match, "nl"):
        assert set(re.findall(r"\d+-\d+", str(report))) - {"0-0"} == {"1-1", "2-1"}
        assert "gelijkmaker" not in report.text


def test_nothing_is_told_twice():
    for report in many(load_matches()[1]):
        course = " ".join(sentence.text for sentence in report.sentences if sentence.part == "course")
        assert report.text.count("Turfkade") == report.text.count("Fantasiedivisie") == 1
        assert course.count("Quintelas") == course.count("Kluiverink") == 1
        assert len(re.findall("hat-trick|third of", course)) == 1
        assert report.text.count("Lasse Nørhede") == 1


def test_every_slot_points_to_its_text_and_its_source():
    match = load_matches()[0]
    root = ElementTree.parse(INVENTED / "1-duinwijk-veenhaven.xml").getroot()
    slots = [
        (sentence, slot) for report in many(match) for sentence in report.sentences for slot in sentence.slots
    ]
    assert {"player", "assister", "team", "minute", "when", "attendance"} <= {slot.name for _, slot in slots}
    for sentence, slot in slots:
        assert slot.text == sentence.text[slot.start : slot.end] != ""
        if slot.name in ("player", "assister") and not re.match("(?i)(the |he$)", slot.text):
            assert root.find(slot.source).text.split()[-1] in slot.text
        elif slot.name == "minutes":
            assert slot.text in (root.find(slot.source).get("Minute"), "eight")


def test_a_trace_names_the_line_of_its_template():
    report = Reporter("nl").write(load_matches()[-1], "away")
    folder = load_database("nl").folder.parent
    for sentence in json.loads(json.dumps(report.to_json(trace=True)))["sentences"]:
        file, line = sentence["origin"].split(":")
        assert (folder / file).read_text(encoding="utf-8").split("\n")[int(line) - 1].strip() == sentence[
            "template"
        ]


def test_names_stay_text(read):
    match = read(tournament(fixture({"ft": [1, 0]}, [("{team}[x]\x1b\n\\1", 3)], team1="<b>{player}</b>")))
    report = Reporter().write(match)
    assert "{team}[x] \\1" in report.text
    assert "<b>{player}</b>" in report.text
    assert "<b>" not in report._repr_html_()


def test_unknown_audience_and_language():
    with pytest.raises(InputError, match="unknown audience 'hom'; did you mean 'home'"):
        Reporter().write(load_matches()[0], "hom")
    with pytest.raises(InputError, match=r"unknown language 'de'.*en, nl"):
        Reporter("de")


@pytest.mark.parametrize("language", ["en", "nl"])
def test_a_womens_match_is_not_told_of_men(language):
    def words(competition):
        reporter = Reporter(language)
        matches = [replace(match, competition=competition) for match in load_matches()] * 8
        return set(re.findall(r"\w+", " ".join(reporter.write(match).text for match in matches).lower()))

    masculine = {"he", "his", "him", "men", "man", "hij", "zijn", "hem", "gastheren"}
    assert words("Top League") & masculine
    assert not words("Women's Top League") & masculine
