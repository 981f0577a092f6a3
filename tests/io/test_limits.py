import io
import json
import re
import struct
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from openpyxl import Workbook

from t2tlib import InputError
from t2tlib.domains.basketball.rotowire import format_game
from t2tlib.domains.reading import load_games
from t2tlib.football import load_matches
from t2tlib.football.reading import INVENTED
from t2tlib.io import limits
from t2tlib.io.files import parse_json_values
from t2tlib.io.sheets import read_sheet
from t2tlib.metrics.texts import load_texts
from t2tlib.studies.collecting import read_response

HEADER = "player,date,team,home,PTS\n"
ALL = {name: limit for name, limit in vars(limits).items() if isinstance(limit, limits.Limit)}


@pytest.fixture
def refused(tmp_path):
    def refused(limit, content, name="file", read=load_games):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        with pytest.raises(InputError, match=rf"{name}.*over the limit of {limit.most:,} {limit.unit}"):
            read(tmp_path / name)

    return refused


def workbook(old=b"", new=b""):
    """A workbook of one cell, with a change to the XML of its tab."""
    book, plain, changed = Workbook(), io.BytesIO(), io.BytesIO()
    book.active["A1"] = 1
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return changed.getvalue()


def test_the_manual_states_every_limit():
    page = (Path(__file__).parents[2] / "docs/data.md").read_text()
    stated = re.findall(r"\| `(\w+)` \| ([\d,]+) (.+?) \|", page)
    assert stated == [(name, f"{limit.most:,}", limit.unit) for name, limit in ALL.items()]


def test_a_large_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(limits.FILE.most + 1)
    with pytest.raises(InputError, match=r"huge\.json: over the limit"):
        load_games(tmp_path / "huge.json")


def test_nesting(refused):
    deepest = limits.NESTING.most
    refused(limits.NESTING, "[" * 100_000)
    refused(limits.NESTING, '{"a":' * (deepest + 1) + "1" + "}" * (deepest + 1), read=load_matches)
    refused(limits.NESTING, "<Goal>" * 5000 + "</Goal>" * 5000, read=load_matches)
    assert parse_json_values("[" * deepest + json.dumps(['\\"[' * 99, "", "\\"])[1:-1] + "]" * deepest, "")


def test_tables(refused):
    refused(limits.ROWS, HEADER + "x\n" * limits.ROWS.most)
    refused(limits.COLUMNS, "x," * 3000)
    refused(limits.CELLS, HEADER.strip() + "," * 1990 + "\nx" * 10_100)
    refused(limits.NAME, f"{HEADER}{'x' * 201},2024-01-20,DAL,1,2")
    refused(limits.TEXT, HEADER + "x" * 200_000)
    with pytest.raises(InputError, match="the DataFrame: over the limit"):
        load_games(pd.DataFrame(index=range(limits.ROWS.most + 1)))


@pytest.mark.parametrize("read", [load_games, read_response])
def test_workbooks_that_are_larger_than_they_look(refused, monkeypatch, read):
    refused(limits.ROWS, workbook(b'r="A1"', b'r="XFD1048576"'), read=read)
    refused(limits.CELLS, workbook(b'r="A1"', b'r="ZZ400000"'), read=read)
    merged = b'</sheetData><mergeCells><mergeCell ref="A1:ZZ400000"/></mergeCells>'
    refused(limits.CELLS, workbook(b"</sheetData>", merged), read=read)

    monkeypatch.setattr(limits, "UNPACKED", limits.UNPACKED._replace(most=100_000))
    bomb = workbook(b"</sheetData>", b" " * 1_000_000 + b"</sheetData>")
    refused(limits.UNPACKED, bomb, read=read)
    size = max(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(bomb)).infolist())
    refused(limits.UNPACKED, bomb.replace(struct.pack("<I", size), struct.pack("<I", 9)), read=read)


def test_repeats_in_opendocument(refused, tmp_path):
    def ods(rows, cell):
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
            archive.writestr("META-INF/manifest.xml", "<manifest:manifest></manifest:manifest>")
            archive.writestr(
                "content.xml",
                f'<table:table table:name="a"><table:table-row><table:table-cell {filled}/></table:table-row>'
                f'<table:table-row table:number-rows-repeated="{rows}">'
                f'<table:table-cell table:number-columns-repeated="1000" {cell}/>'
                "</table:table-row></table:table>",
            )
        return content.getvalue()

    filled = 'office:value-type="float" office:value="1"'
    refused(limits.CELLS, ods(30_000, filled))
    (tmp_path / "padded.ods").write_bytes(ods(1_000_000, ""))
    assert read_sheet(tmp_path / "padded.ods").header == ("1",)


def test_players_and_texts(refused, league):
    refused(limits.PLAYERS, HEADER + "".join(f"Remy {n},2024-01-20,DAL,1,2\n" for n in range(3000)))
    entry = format_game(league.test[0])
    crowd = {column: [cells["0"]] * 3000 for column, cells in entry["box_score"].items()}
    refused(limits.PLAYERS, json.dumps(entry | {"box_score": crowd}))
    refused(limits.TEXT, json.dumps(entry | {"summary": ["word"] * 30_000}))
    refused(limits.TEXT, "word " * 30_000, read=lambda path: load_texts(path, league.test[:1]))


def test_football(refused):
    match = {"team1": "A", "team2": "B", "score": [1, 0], "goals1": [{"name": "Olm", "minute": 1}] * 501}
    refused(limits.EVENTS, json.dumps(match), read=load_matches)
    xml = (INVENTED / "1-duinwijk-veenhaven.xml").read_text(encoding="utf-8")
    refused(limits.EVENTS, xml.replace("<GoalList>", "<GoalList>" + "<Goal/>" * 501), read=load_matches)
    refused(limits.MATCH, xml + " " * limits.MATCH.most, read=load_matches)
