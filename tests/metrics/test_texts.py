import json

import pandas as pd
import pytest

from t2tlib import InputError
from t2tlib.data.text import detokenise
from t2tlib.io.files import write_atomically
from t2tlib.io.markdown import as_prose
from t2tlib.io.sheets import csv_text, unguard
from t2tlib.metrics.evaluation import evaluate
from t2tlib.metrics.texts import as_tokens, load_texts
from t2tlib.studies.outputs import read_outputs


@pytest.mark.parametrize(
    "content",
    [b"a\nb", b"a\r\nb\r\n", b"\xef\xbb\xbfa\nb\n", b"a\nb\n\n \n", "a\nb\n".encode("utf-16")],
)
def test_files_as_people_save_them(tmp_path, game, content):
    (tmp_path / "texts").write_bytes(content)
    assert load_texts(tmp_path / "texts", [game, game]) == ["a", "b"]


def test_only_a_line_feed_ends_a_summary(tmp_path, game):
    (tmp_path / "texts").write_text("a\u2028b\fc\n", encoding="utf-8")
    assert len(load_texts(tmp_path / "texts", [game])) == 1


def test_tokenised_texts_keep_their_tokens_and_prose_is_tokenised():
    assert as_tokens([text := "He 's gone 7/18 , at Banker's ."]) == [text.split()]
    assert as_tokens(["He went 7-18, twice."]) == [["He", "went", "7", "-", "18", ",", "twice", "."]]


REPORT = """# Owls win, 101-99

The **Owls** won
at home.

- *Oak*: 26 points
- Elm: [nine](https://example.org) rebounds.

| Player | PTS | REB |
|---|---|---|
| Oak | 26 | |
"""
SAVED = {
    "a.jsonl": lambda texts: "\n".join(
        json.dumps({"index": i, "Response": t}) for i, t in [*enumerate(texts)][::-1]
    ),
    "a.txt": lambda texts: "\n".join(json.dumps({"text": text}) for text in texts),
    "a.json": lambda texts: json.dumps(texts, indent=1),
    "a.csv": lambda texts: csv_text([("game", "summary"), *enumerate(texts)]),
}


@pytest.mark.parametrize("name", [*SAVED, "folder"])
def test_every_form_gives_the_same_texts_with_their_paragraphs(tmp_path, game, name):
    texts, path = [REPORT.strip(), 'He said "no", twice.', "Third."], tmp_path / name
    if name in SAVED:
        path.write_text(SAVED[name](texts), newline="")
    else:
        for number, text in zip((2, 10, 11), texts, strict=True):
            write_atomically(path / f"game-{number}.md", text)
    assert load_texts(path, [game] * 3) == texts
    assert read_outputs({"a": path})[0]["a"] == [as_prose(REPORT), *texts[1:]]


def test_markdown_is_read_as_prose():
    assert as_prose(REPORT) == (
        "Owls win, 101-99.\n\nThe Owls won at home.\n\nOak: 26 points. Elm: nine rebounds.\n\nOak, 26 PTS."
    )
    assert as_tokens([REPORT]) == as_tokens([as_prose(REPORT)])
    assert as_prose(plain := "- `` 5 * 3 '' , <b> a_b_c") == plain


@pytest.mark.parametrize(
    ("content", "field", "message"),
    [
        ('{"true": "a", "faulty": "b"}', None, 'entry 1 has no "text"; .* --field: true, faulty'),
        ('{"true": "a"}', "ture", "unknown field 'ture'; did you mean 'true'"),
        ('{"text": null}', None, "entry 1, text: expected a text, found None"),
        ('{"prediction": "a"}\n{"summary": "b"}', None, "entry 2: unknown field 'prediction'"),
        (
            '{"summary": "a", "generated": "b"}',
            None,
            "several fields hold texts; .* --field: summary, generated",
        ),
        ('{"text": "a", "llama": "The Owls won it."}', None, "--field: text, llama"),
        (
            '{"text": "a", "index": 0}\n{"text": "b", "index": 0}',
            None,
            "entry 2: expected an index of its own",
        ),
    ],
)
def test_a_record_without_its_text_is_named(tmp_path, game, content, field, message):
    (tmp_path / "a.jsonl").write_text(content)
    with pytest.raises(InputError, match=message):
        load_texts(tmp_path / "a.jsonl", [game], field)


def test_a_list_of_the_wrong_shape_is_refused(game):
    for texts, games in (
        ([["a"]], [game]),
        ([None], [game]),
        ({"a": "b"}, [game]),
        (iter("a"), [game]),
        (["a"], ["b"]),
    ):
        with pytest.raises(InputError, match="expected a list of"):
            evaluate(texts, games)


def test_prompts_go_out_and_answers_come_back(t2t, games_file, league, tmp_path):
    games = league.test[:12]
    plain, past = (
        [json.loads(line) for line in t2t("prompt", games_file, *more)[1].splitlines()]
        for more in ((), ("--earlier", 3, "--budget", 0))
    )
    player = games[11].rows[0]
    assert f"{player.entity}: {player['PTS']} points, {player['REB']} rebounds" in plain[11]["prompt"]
    assert str(games[0].date) in past[11]["prompt"]
    assert str(games[0].date) not in plain[11]["prompt"]
    assert str(games[11].date) not in past[0]["prompt"]

    answers = (
        line | {"mine": f"**{detokenise(game.summary)}**"} for line, game in zip(plain, games, strict=True)
    )
    (file := tmp_path / "answers.jsonl").write_text("\n".join(map(json.dumps, [*answers][::-1])))
    assert (
        json.loads(t2t("evaluate", file, "--field", "mine", "--games", games_file, "--json")[1])["bleu"] > 99
    )
    words = (
        "--model",
        "template",
        "--texts",
        file,
        "--field",
        "mine",
        "--index",
        2,
        "--out",
        tmp_path / "a.csv",
    )
    assert t2t("inspect", games_file, *words)[0] == 0
    assert pd.read_csv(tmp_path / "a.csv")["word"].map(unguard).tolist() == list(games[2].summary)
