import random
import re
from collections import Counter

import pytest
from football.match_files import fixture, tournament, xml_match

from t2tlib import InputError
from t2tlib.football import Reporter, load_matches
from t2tlib.football.reading import INVENTED

PLAIN = xml_match(("Goal", "home", 2, 10), ("OwnGoal", "home", 4, 30), ("PenaltyGoal", "away", 8, "90+2"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('<!DOCTYPE Goal [<!ENTITY a "b">]>' + PLAIN, "entity definitions"),
        ('<!DOCTYPE Goal [<!ENTITY a SYSTEM "absent.txt">]><Goal>&a;</Goal>', "entity definitions"),
        (PLAIN[:900], r"line \d+, column \d+: the file is cut off"),
        (PLAIN.removesuffix("</Goal>\n"), "the file is cut off"),
        ("<html><body/></html>", "root element is <html>.*<Goal>"),
        (PLAIN.replace("Noordhaven", "Noord & Haven"), "line 3.*not valid XML"),
        ("<Goal/>", "Highlights/Home/Team: the team's name is missing"),
        (PLAIN.replace(">1-2<", ">2-2<"), "is 2-2, but FinalGoals make it 1-2"),
        (PLAIN.replace('"10"', '"early"'), r"Goal\[1\]: 'early' is not a minute"),
        (PLAIN.replace(">FT<", ">HT<"), "the status is 'HT'"),
        ("", "the file is empty"),
        ("home,away\n", "neither PASS's XML nor openfootball's JSON"),
        ('{"matches": [{"team1": "A', "cut off"),
        ('{"name": "x"}', "no matches found"),
        ('{"matches": 3}', "matches: expected a list"),
        ('{"matches": [7]}', "/matches/0: expected a match"),
        (
            tournament(fixture({"ft": [1, -1]})),
            r"\(Netherlands v Spain\): score/ft: expected two whole numbers",
        ),
        (tournament(fixture({"ft": [1, 1], "et": [1, 0]})), "after extra time .* is lower"),
        (tournament(fixture({"ft": [1, 0]}, [("A", "soon")])), "goals1/0: 'soon' is not a minute"),
        (tournament(fixture({"ft": [1, 0]}, [("A", 3, {"owngoal": "?"})])), "owngoal must be true or false"),
        (tournament(fixture({"ft": [0, 0]}, team2="Netherlands")), "both teams are called"),
    ],
    ids=lambda value: value if len(value) < 40 else "file",
)
def test_bad_files_are_refused_with_file_and_cause(save, content, cause):
    path = save(content, "bad.file")
    with pytest.raises(InputError, match=f"^{re.escape(str(path))}: .*{cause}"):
        load_matches(path)


def test_on_error_lets_reading_go_on(save, tmp_path):
    save("<Goal>", "a.xml"), save(PLAIN, "b.xml"), save("notes", "c.txt")
    errors = []
    assert len(load_matches(tmp_path, on_error=errors.append)) == 1
    assert ["cut off" in str(error) for error in errors] == [True]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ["1-duinwijk-veenhaven.xml", "4-cup.json"])
def test_a_damaged_file_gives_reports_or_messages_but_no_crash(save, name):
    text, rng, reporter = (INVENTED / name).read_text(encoding="utf-8"), random.Random(0), Reporter()
    if name.endswith("xml"):
        pattern, junk = (
            r'(?<=>)[^<\n]+|(?<==")[^"]*',
            ["", "0", "-", "999", "90+", "J.", ". .", "²", "120", "́"],
        )
    else:
        pattern = r'(?<=: )(?:"[^"]*"|\d+|true|\[\d, \d\])'
        junk = ["null", "[]", "{}", "true", "0", "1.5", '""', '"J."', "[9, 0]", "[[1]]", '"\\ud800"', "120"]
    outcomes = Counter()
    for _ in range(100):
        damaged = re.sub(pattern, lambda found: rng.choice(junk) if rng.random() < 0.06 else found[0], text)
        for match in load_matches(save(damaged), on_error=lambda _: outcomes.update(["message"])):
            assert str(reporter.write(match, rng.choice(("home", "away", "neutral")))).encode()
            outcomes.update(["report"])
    assert min(outcomes["report"], outcomes["message"]) > 10
