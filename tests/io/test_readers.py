"""Whatever a file holds, every reader gives a result or an InputError, never another exception."""

import contextlib
import io
import json
import os
import re
import zipfile
from functools import cache
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from t2tlib import InputError, simulated_splits, studies
from t2tlib.data.text import detokenise, tokenise
from t2tlib.domains.basketball.audit import audit
from t2tlib.domains.basketball.rotowire import format_game
from t2tlib.domains.reading import load_games
from t2tlib.football import load_matches
from t2tlib.football.reading import INVENTED
from t2tlib.football.yaml_nodes import read_entries
from t2tlib.generation.template import write_template
from t2tlib.metrics.checks import check_all
from t2tlib.metrics.evaluation import evaluate
from t2tlib.metrics.texts import as_tokens, load_texts
from t2tlib.studies.collecting import read_response
from t2tlib.studies.outputs import read_outputs, read_teams

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

EXAMPLES = int(os.environ.get("T2T_EXAMPLES", 40))
STUDY = Path(__file__).parents[1] / "studies/format-1/ratings"
BOX_SCORE = """Starters,date,team,home,opp,Result,GS,Pos,MP,FG,FG%,3P,FT,TRB,PTS,record,Q1,game id,summary
Remy Oak,2024-01-20,DAL,1,PHO,W 12-9,1,G,34:12,5-9,.556,1,1,7,12,3-1,4,7,Dallas won.
Totals,,,,,,,,240,5-9,.556,1,1,7,12,,,,
Ivo Elm,2024-01-20,PHO,0,DAL,L 9-12,1,F-C,30,4-8,.500,0,1,2,9,1-3,2,7,
Reserves
Ash Pine,2024-01-20,PHO,0,DAL,L 9-12,0,C,Did Not Play,,,,,,,1-3,2,7,
"""
JUNK = [
    *(
        "",
        " ",
        "-",
        "0",
        "-1",
        "1.5",
        "1e999",
        "9" * 400,
        "9" * 5000,
        "nan",
        "null",
        "true",
        "[]",
        "{}",
        "[[1]]",
    ),
    *(
        '"',
        '""',
        '"\\ud800"',
        '"x"',
        "\\",
        ",",
        ";",
        "\n",
        "\0",
        "²",
        "٣",
        "́",
        "İ",
        "@",
        "*",
        "%",
        "<a>",
        "&",
    ),
    *(
        "Totals",
        "DAL",
        "vs",
        "0-0",
        "99:99",
        "1:2:3",
        "13/13/13",
        "1/2/24",
        "0000-00-00",
        "A1048576",
        "sep=\n",
    ),
]
EDITS = st.lists(
    st.tuples(st.integers(0, 10_000).map(lambda n: n * 7919), st.sampled_from(JUNK) | st.text(max_size=4)),
    min_size=1,
    max_size=3,
)


def use_games(path):
    """Whatever is read can also be written about, checked and audited."""
    games = load_games(path)
    texts = [detokenise(write_template(game)) for game in games]
    check_all(texts, games)
    audit({"games": games})


def as_workbook(text):
    content = io.BytesIO()
    pd.read_csv(io.StringIO(text)).to_excel(content, index=False)
    return content.getvalue()


@cache
def readers():
    """By file name: a good file, and how it is read."""
    games = simulated_splits().test[:2]
    entries = [json.dumps(format_game(game) | {"summary": "Won."}) for game in games]
    templates = INVENTED.parent / "templates/en"
    return {
        "games.json": (f"[{entries[0]}]", use_games),
        "games.jsonl": ("\n".join(entries), use_games),
        "games.csv": (BOX_SCORE, use_games),
        "games.xlsx": (as_workbook(BOX_SCORE), use_games),
        "texts.txt": ("Won 3-1.\nLost ( 1 - 3 ) .\n", lambda path: as_tokens(load_texts(path, games))),
        "match.xml": ((INVENTED / "1-duinwijk-veenhaven.xml").read_text("utf-8"), load_matches),
        "cup.json": ((INVENTED / "4-cup.json").read_text("utf-8"), load_matches),
        "cards.yaml": ((templates / "cards.yaml").read_text("utf-8"), read_entries),
        "study.json": ((STUDY / "study.json").read_text("utf-8"), studies.Study.load),
        "r01.xlsx": ((STUDY / "returned/r01.xlsx").read_bytes(), read_response),
        "r02.json": ((STUDY / "returned/r02.json").read_text("utf-8"), read_response),
        "answers.csv": (
            "\n".join((STUDY / "answers.csv").read_text("utf-8").split("\n")[:5]),
            studies.read_answers,
        ),
        "scores.csv": ("rater,item,system,score\nr1,1,a,3\nr1,1,b,4\n", studies.read_answers),
        "pairs.csv": ("rater,item,system_a,system_b,chosen\nr1,1,x,y,A\nr2,1,y,x,y\n", studies.read_answers),
        "mapping.json": ('{"columns": {"rater": "Id"}, "scale": [1, 7]}', studies.ColumnMapping.load),
        "findings.json": ((STUDY / "findings.json").read_text("utf-8"), studies.read_findings),
        "figures.csv": ("study,bleu\nfirst,15.2\nsecond,16%\n", studies.read_findings),
        "bleu.json": ('{"bleu": 15.2, "co": 18}', studies.read_findings),
        "outputs.jsonl": (
            '{"text": "Won.", "audience": "home", "home": "A"}',
            lambda path: read_outputs({"a": path}),
        ),
        "teams.csv": ("a,b\nAlderwick,Brindle\n", lambda path: read_teams(path, ["a", "b"])),
    }


def edited(text, edits):
    """Each edit replaces one word, number, quoted string or mark."""
    pieces = re.findall(r'"[^"\n]*"|[\w.:-]+|\W', text)
    places = [index for index, piece in enumerate(pieces) if piece != " "]
    for place, junk in edits:
        pieces[places[place % len(places)]] = junk
    return "".join(pieces).encode()


def edited_inside(content, edits):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(changed, "w") as target:
        victim = max(name for name in source.namelist() if re.search(r"sheet\d+\.xml$", name))
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, edited(part.decode(), edits) if name == victim else part)
    return changed.getvalue()


@pytest.mark.parametrize("name", readers())
def test_a_damaged_file(name, tmp_path):
    good, read = readers()[name]
    content, path = good if isinstance(good, bytes) else good.encode(), tmp_path / name
    path.write_bytes(content)
    read(path)
    words = EDITS.map(lambda edits: (edited_inside if isinstance(good, bytes) else edited)(good, edits))
    cuts = st.integers(0, len(content))
    splices = st.builds(
        lambda at, junk, kept: content[:at] + junk + content[at + len(junk) :] * kept,
        cuts,
        st.binary(max_size=4),
        st.booleans(),
    )

    @settings(max_examples=EXAMPLES)
    @given(st.one_of(words, words.map(bytes), splices))
    def holds(damaged):
        path.write_bytes(damaged)
        try:
            read(path)
        except InputError as error:
            assert name in str(error)

    holds()


@settings(max_examples=EXAMPLES)
@given(
    st.integers(0, 4),
    st.integers(0, 18),
    st.none()
    | st.floats()
    | st.integers()
    | st.text()
    | st.dates()
    | st.timedeltas()
    | st.lists(st.integers()),
)
def test_any_value_in_a_frame(row, column, value):
    frame = pd.read_csv(io.StringIO(BOX_SCORE)).astype(object)
    frame.iat[row, column] = value
    with contextlib.suppress(InputError):
        assert load_games(frame)[0].rows


@given(st.lists(st.sampled_from(JUNK) | st.text(st.characters(), max_size=5)).map("".join))
def test_any_text_becomes_tokens(text):
    tokens = tokenise(text)
    assert all(token and token.split() == [token] for token in tokens)
    assert bool(detokenise(tokens)) == bool(text.split())


@settings(max_examples=2 * EXAMPLES)
@given(
    st.lists(st.sampled_from([*JUNK, ".", "NAME had", "points", "of", "percent", "straight wins", "games"]))
)
def test_any_text_is_checked_and_scored(league, words):
    game = league.test[0]
    text = " ".join(words).replace("NAME", game.rows[0].entity)
    [check] = check_all([text], [game])
    assert all(finding.end <= len(text.split()) for finding in check.findings)
    assert 0 <= evaluate([text], [game]).scores["rg_precision"] <= 100
