"""The finished text against the source files, by a checker that shares no code with the generator."""

import random
import re
from itertools import cycle

import pytest
from football.fact_checker import Checker, check
from football.match_files import random_cup_match, random_league_match, xml_match
from football.measure import AUDIENCES, LANGUAGES, largest_shares, read_twice, repeats
from football.source_facts import read_facts

from t2tlib.football import Reporter
from t2tlib.football.reading import INVENTED

TRUE_REPORT = """Noordhaven beat Zuiderveld 2-1

Noordhaven beat Zuiderveld 2-1 in the Proefdivisie on Sunday. The match drew 4,321 spectators.

Sam Wilg opened the scoring for Zuiderveld in the 12th minute, set up by Luc Ven. \
Nol Jas equalised for the hosts 11 minutes later. It was 1-1 at the break. \
On the hour, Jas converted a penalty for Noordhaven to make it 2-1. It was the forward’s second of the match.

Wim Riet of Zuiderveld was booked."""


@pytest.fixture
def faults(save):
    events = [("Goal", "away", 8, 12), ("Assist", "away", 7, 12), ("Goal", "home", 9, 23)]
    [facts] = read_facts(
        save(xml_match(*events, ("PenaltyGoal", "home", 9, 60), ("YellowCard", "away", 3, 59)))
    )
    return lambda report: check(*report.split("\n\n", 1), facts, "neutral", "en")


def test_the_checker_passes_a_true_report(faults):
    assert faults(TRUE_REPORT) == []


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("Sam Wilg opened", "Nol Xant opened"),
        ("Sam Wilg opened", "Ben Wilg opened"),
        (
            "Sam Wilg opened the scoring for Zuiderveld in the 12th minute, set up by Luc Ven",
            "Luc Ven opened the scoring for Zuiderveld in the 12th minute, set up by Sam Wilg",
        ),
        ("set up by Luc Ven", "set up by Nol Xant"),
        ("for Zuiderveld", "for Noordhaven"),
        ("the hosts", "the visitors"),
        ("the hosts", "our side"),
        ("the forward", "the defender"),
        ("12th", "13th"),
        ("11 minutes later", "ten minutes later"),
        ("make it 2-1", "make it 2-0"),
        ("1-1 at", "1-0 at"),
        ("equalised", "doubled the lead"),
        ("equalised", "headed an equaliser"),
        ("converted a penalty", "scored"),
        ("’s second", "’s third"),
        ("Nol Jas equalised for the hosts 11 minutes later. ", ""),
        ("Noordhaven beat Zuiderveld 2-1 in", "Zuiderveld beat Noordhaven 2-1 in"),
        ("Noordhaven beat Zuiderveld 2-1\n", "Noordhaven draw with Zuiderveld\n"),
        ("Sunday", "Monday"),
        ("4,321", "4,312"),
        ("Riet of Zuiderveld", "Riet of Noordhaven"),
        ("Wim Riet", "Tom Sloot"),
        ("was booked.", "was booked. The crowd roared."),
    ],
)
def test_the_checker_catches_each_kind_of_falsehood(faults, true, false):
    assert true in TRUE_REPORT
    assert faults(TRUE_REPORT.replace(true, false, 1))


def assert_true(report, facts):
    assert check(report.headline, report.text, facts, report.audience, report.language) == [], str(report)
    assert not re.search(
        r"[{}\[\]]|  | [.,:]|\.\.|\b(\w{2,3}) \1\b|(^|[.!] )[a-z]", report.text.replace("St. ", "")
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_audiences_hear_the_same_true_facts(language):
    for seed in range(3):
        reporter = Reporter(language, seed)
        for match, facts in read_twice(INVENTED):
            heard = []
            for audience in AUDIENCES:
                checker = Checker(facts, language)
                assert checker.read(str(reporter.write(match, audience)), audience) == []
                heard.append({tuple(sorted(fact, key=str)) for fact in checker.said})
            assert heard[0] == heard[1] == heard[2]


def test_simulated_matches_are_told_truly(tmp_path):
    rng = random.Random(0)
    for number in range(240):
        simulate, suffix = (random_league_match, "xml") if number % 4 else (random_cup_match, "json")
        (tmp_path / f"{number:03}.{suffix}").write_text(simulate(rng), encoding="utf-8")
    pairs = read_twice(tmp_path)
    for language in LANGUAGES:
        reporter = Reporter(language)
        for (match, facts), audience in zip(pairs, cycle(AUDIENCES)):
            assert_true(reporter.write(match, audience), facts)


@pytest.mark.parametrize("language", LANGUAGES)
def test_real_matches_are_told_truly(real_matches, language):
    """Each match for one audience; `measure.py` checks them all."""
    reporter = Reporter(language)
    for (match, facts), audience in zip(real_matches, cycle(AUDIENCES)):
        assert_true(reporter.write(match, audience), facts)


@pytest.mark.parametrize("language", LANGUAGES)
def test_real_seasons_are_varied(real_matches, language):
    reporter = Reporter(language)
    reports = [reporter.write(match, "neutral") for match, _ in real_matches]  # the fewest templates fit
    assert not any(repeats(reports))
    assert max(largest_shares(reports).values()) <= 3
