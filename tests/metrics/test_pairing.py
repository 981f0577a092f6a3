"""Texts meet the games that they name, and are scored in the references' own tokens and case."""

import dataclasses
import json
import re
from pathlib import Path

import pandas as pd
import pytest

from t2tlib import InputError, load_games
from t2tlib.io.files import write_atomically
from t2tlib.metrics.evaluation import evaluate
from t2tlib.metrics.texts import load_texts
from t2tlib.studies import Study
from t2tlib.studies.outputs import read_outputs

CASES = Path(__file__).parents[1] / "fixtures/cases"
TEXTS = CASES / "texts"


@pytest.fixture(scope="module")
def three():
    return load_games(TEXTS / "games.csv")


@pytest.fixture
def bleu(t2t):
    def score(texts, *more, games="games.csv"):
        status, out, error = t2t("evaluate", TEXTS / texts, "--games", TEXTS / games, "--json", *more)
        return error if status else round(json.loads(out)["bleu"], 2)

    return score


def saved(path, records):
    path.write_text("\n".join(map(json.dumps, records)))
    return path


@pytest.mark.parametrize("games", ["games.csv", "games-sorted.csv"])
@pytest.mark.parametrize("texts", ["ids.jsonl", "a.jsonl", "right.jsonl", "by-date"])
def test_texts_are_scored_against_the_games_that_they_name(bleu, texts, games):
    assert bleu(texts, games=games) == 100


def test_the_other_cases(bleu, three):
    assert "entry 3: expected an index of its own, as the others have" in bleu("one-index-lost.jsonl")
    assert bleu("summary-and-output.csv") < 10
    assert bleu("summary-and-output.csv", "--field", "summary") == 100
    assert "--field: game, generated" in bleu("other-heading.csv")
    assert bleu("other-heading.csv", "--field", "generated") == 100
    assert load_texts(TEXTS / "index-float.csv", three) == ["a", "b", "c"]


def test_references_under_an_outputs_heading_are_not_scored(tmp_path, three):
    records = [{"text": " ".join(game.summary), "summary": "The Owls lost again."} for game in three]
    with pytest.raises(InputError, match=r"text holds the references; .* --field: summary"):
        load_texts(saved(tmp_path / "a.jsonl", records), three)


NAMINGS = {
    "id": ["g1", "G2", "G3"],
    "custom_id": ["request-0", "request-1", "request-2"],
    "game": [0, 1, 2],
    "Matchup": ["Owls vs. Gulls", "Hares-Newts", "Newts @ Owls"],
    "date": ["22/01/2031", "20/01/2031", "24/01/2031"],
    "Spiel": ["Gulls at Owls", "Newts at Hares", "Newts at Owls"],
    "file": ["recap_G1", "recap_G2", "recap_G3"],
}


@pytest.mark.parametrize("key", NAMINGS)
def test_every_way_of_naming_a_game(tmp_path, three, key):
    records = [{key: NAMINGS[key][n], "text": str(n)} for n in (1, 2, 0)]
    assert load_texts(saved(tmp_path / "a.jsonl", records), three) == ["0", "1", "2"]


@pytest.mark.parametrize(
    "names",
    [("20310122_OWL", "20310120_HAR", "20310124_OWL"), ("Jan 22 2031", "Jan 20 2031", "Jan 24 2031")],
)
def test_files_are_named_by_date(tmp_path, three, names):
    for number, name in enumerate(names):
        write_atomically(tmp_path / f"{name}.txt", str(number))
    assert load_texts(tmp_path, three) == ["0", "1", "2"]


@pytest.mark.parametrize(
    ("key", "names", "message"),
    [
        ("game_id", ["G1", "G9", "G3"], "entry 2: 'G9' is none of the games"),
        ("game_id", ["G1", "G1", "G3"], "entry 2: 'G1' has a text already, at .* entry 1"),
        ("game_id", ["G3", "G1"], "none for 1 of the games, the first being Newts at Hares"),
        ("game", ["Gulls at Owls, 2031-01-23", "Hares", "Newts at Owls"], "entry 1: .* is none of the games"),
        ("team", ["Hares", "Owls", "Owls"], "entry 2: 'Owls' could be Gulls at Owls, .* or Newts at Owls"),
        ("game", ["first", "third", "second"], "entry 1: none of the games is known as 'first'"),
    ],
)
def test_names_that_do_not_settle_it_are_refused(tmp_path, three, key, names, message):
    with pytest.raises(InputError, match=message):
        load_texts(saved(tmp_path / "a.jsonl", ({key: name, "text": "a"} for name in names)), three)


def test_two_write_ups_of_one_game_keep_their_order(tmp_path, three):
    games = [three[0], three[1], three[0]]
    records = [{"index": n, "game": str(games[n]), "text": str(n)} for n in (2, 1, 0)]
    assert load_texts(saved(tmp_path / "a.jsonl", records), games) == ["0", "1", "2"]


def test_a_file_without_texts_is_refused(tmp_path, three):
    (tmp_path / "a.csv").write_text("game,prediction\n")
    with pytest.raises(InputError, match="0 lines for 3 games"):
        load_texts(tmp_path / "a.csv", three)


def test_a_services_own_ids_and_colours_say_nothing(tmp_path, three):
    files = {
        name: saved(
            tmp_path / name, ({"id": f"{name}-{t * 3}", "text": f"\x1b[32m{t}\x1b[0m"} for t in "zxy")
        )
        for name in ("msg", "chat")
    }
    assert load_texts(files["msg"], three) == ["z", "x", "y"]
    assert read_outputs(files)[0] == {"msg": ["z", "x", "y"], "chat": ["z", "x", "y"]}


def test_lines_may_start_with_an_id(tmp_path, three):
    (tmp_path / "a.txt").write_text("G2\tb\nG1\ta\nG3\tc\n")
    assert load_texts(tmp_path / "a.txt", three) == ["a", "b", "c"]


def test_check_and_inspect_pair_by_name(t2t, tmp_path):
    texts, games = TEXTS / "ids.jsonl", TEXTS / "games.csv"
    assert " 0 contradicted" in t2t("check", texts, "--games", games)[1]
    assert t2t("inspect", games, "--model", "template", "--texts", texts, "--out", tmp_path / "a.csv")[0] == 0
    assert pd.read_csv(tmp_path / "a.csv")["word"].tolist()[:5] == ["The", "Owls", "beat", "the", "Gulls"]


def test_a_carriage_return_ends_no_summary_where_lines_end_in_line_feeds(three, tmp_path):
    assert load_texts(CASES / "checking/carriage-return.txt", three[:1]) == [
        "The Owls beat the Gulls 80-64. Remy Oak scored 24 points."
    ]
    (tmp_path / "old-mac.txt").write_bytes(b"a\rb\rc\r")
    assert load_texts(tmp_path / "old-mac.txt", three) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "files", [("a.jsonl", "ids.jsonl"), ("ids.jsonl", "a.jsonl", "by-date"), ("right.jsonl", "by-date")]
)
def test_a_study_pairs_its_systems_by_game(files):
    first, *others = read_outputs({file: TEXTS / file for file in files})[0].values()
    assert first == read_outputs({"alone": TEXTS / files[0]})[0]["alone"]
    assert all(texts == first for texts in others)


def test_a_study_asks_for_the_games_where_it_cannot_pair_without(t2t, tmp_path):
    (tmp_path / "plain.txt").write_text("a\nb\nc\n")
    new = "study", "new", "best-worst", "--out", tmp_path / "s.json"
    a, ids, folder = (f"{name[:2]}={TEXTS / name}" for name in ("a.jsonl", "ids.jsonl", "by-date"))
    assert (
        "different orders, and c names none" in t2t(*new[:3], a, ids, f"c={tmp_path}/plain.txt", *new[3:])[2]
    )
    assert "in different ways; pass --games" in t2t(*new[:3], a, folder, *new[3:])[2]
    assert t2t(*new[:3], a, folder, *new[3:], "--games", TEXTS / "games.csv")[0] == 0
    assert all(
        len({shown.text for shown in item.texts}) == 1 for item in Study.load(tmp_path / "s.json").items
    )


def test_a_language_models_marks_become_prose():
    assert [
        " ".join(text.split()) for text in read_outputs({"a": CASES / "studies/markdown.jsonl"})[0]["a"]
    ] == [
        "Owls Hold Off Gulls. Final Score: Owls 80, Gulls 71. Date: January 22. Top Performers. "
        "Remy Oak: 24 PTS. Ivo Elm: 21 PTS.",
        "Hares Roll Past Newts. The Hares beat the Newts 86-75. Gus Aspen Key stats: Beech scored 30. "
        "Hares win.",
        "The Owls won 89-69. Key Performers. Remy Oak: 33 PTS Team, PTS. Owls, 89.",
    ]


REFERENCE = "Remy Oak 's Owls ( 9 - 2 ) did n't lose to the Gulls , 80 - 71 , on a three - point shot ."


@pytest.mark.parametrize(
    "respelt",
    [
        lambda text: text.replace(" - ", "-"),
        lambda text: re.sub(r"(\d) - ", r"\1-", text),
        lambda text: text.replace("three - ", "three-").replace(" 's", "'s").replace(" n't", "n't"),
        lambda text: text.replace("( ", "(").replace(" )", ")"),
        lambda text: text.replace(" 's", "'s").replace(" n't", "n't"),
        lambda text: text.replace("(", "-LRB-").replace(")", "-RRB-"),
        lambda text: text.replace(" - ", " @-@ ").replace(" n't", "n 't").replace("'", "&apos;"),
        lambda text: text.replace("Gulls", "Gu@@ lls").replace("Remy Oak", "Remy_Oak"),
        lambda text: text.replace("Gulls", "Gu ##lls").replace("'s", "' s").replace(" n't", "n ' t"),
        lambda text: " ".join(f"▁{word}" for word in text.split()).replace("Gulls", "Gu lls"),
    ],
)
def test_another_tokeniser_costs_nothing_on_either_side(three, respelt):
    for text, reference in ((respelt(REFERENCE), REFERENCE), (REFERENCE, respelt(REFERENCE))):
        games = [dataclasses.replace(three[0], summary=tuple(reference.split()))]
        assert evaluate([text], games).scores["bleu"] == pytest.approx(100)


@pytest.mark.parametrize("recased", [str.lower, str.upper, str.capitalize, str.title])
def test_texts_without_their_case_are_refused_unless_bleu_ignores_it(bleu, three, tmp_path, recased):
    (path := tmp_path / "a.txt").write_text("\n".join(recased(" ".join(game.summary)) for game in three))
    assert re.search("a.txt: 3 of 3 summaries are in another case .* --lowercase", bleu(path))
    assert bleu(path, "--lowercase") == 100


def test_lower_cased_references_make_bleu_ignore_case(three):
    games = [dataclasses.replace(game, summary=tuple(map(str.lower, game.summary))) for game in three]
    assert evaluate([" ".join(game.summary) for game in three], games).scores["bleu"] == pytest.approx(100)
