import posixpath
import re

import nbformat
import pytest
from in_process import execute

import t2tlib
from t2tlib.lab.example import example_games, example_sheet
from t2tlib.lab.workspace import packaged_notebooks


def links(name):
    cells = nbformat.read(packaged_notebooks()[name], 4).cells
    found = re.findall(r"\]\(([^)]+)\.ipynb\)", "\n".join(cell.source for cell in cells))
    return {posixpath.normpath(posixpath.join(posixpath.dirname(name), link)) for link in found}


def test_the_start_leads_everywhere_and_no_link_is_dead():
    names = set(packaged_notebooks())
    assert links("start") == names - {"start"}
    assert set().union(*map(links, names)) <= names


@pytest.mark.filterwarnings("error")
def test_the_example_holds_the_leagues_games(league):
    def scores(games):
        return {
            game.key: [(row["TEAM-PTS"], row["TEAM-WINS"]) for row in game.table("teams").rows]
            for game in games
        }

    games = example_games()
    assert scores(games) == scores(league.test[-24:])
    assert all(game.simulated for game in games)


def test_a_spreadsheet_becomes_a_summary_in_the_inspector(demo, tmp_path):
    sheet = example_sheet(3).rename(columns={"MIN": "MP", "REB": "TRB"})
    sheet.to_csv(tmp_path / "mine.csv", index=False)
    notebook, variables, _ = execute("start", games=str(tmp_path / "mine.csv"), index=2, model=demo / "run")
    assert variables["summary"].game == t2tlib.load_games(tmp_path / "mine.csv")[2]
    shown = [cell for cell in notebook.cells if cell.cell_type == "code"][-1].outputs[0].data
    assert shown["text/plain"] == variables["summary"].text and "<script" in shown["text/html"]
    with pytest.raises(t2tlib.InputError, match=r"mine\.csv: there is no game 3"):
        execute("start", games=str(tmp_path / "mine.csv"), index=3, model=demo / "run")
