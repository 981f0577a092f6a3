import csv
import datetime
import io

import pandas as pd
import pytest
from openpyxl import Workbook

import t2tlib
from t2tlib import InputError
from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS, points, standings
from t2tlib.domains.reading import load_games, load_history
from t2tlib.domains.selection import select_games
from t2tlib.generation.template import write_template
from t2tlib.metrics.evaluation import evaluate

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

HEADER = "player,date,team,home,MP,FG,FGA,3P,FT,TRB,PTS"


def five(team, home, made, date="2024-01-20", more=""):
    """Five invented players with `made` baskets each, so the team has ten times as many points."""
    return [
        f"Remy {team.split()[-1]}{letter},{date},{team},{home},48:00,{made},20,0,0,7,{2 * made}{more}"
        for letter in "abcde"
    ]


GAME = [*five("DAL", "yes", 10), *five("PHO", "no", 9)]


@pytest.fixture
def read(tmp_path):
    def read(*lines, encoding="utf-8"):
        (tmp_path / "games.csv").write_bytes("\r\n".join(lines).encode(encoding))
        return load_games(tmp_path / "games.csv")

    return read


def teams(game, *columns):
    return [tuple(team[f"TEAM-{column}"] for column in columns) for team in game.table("teams").rows]


def test_totals_are_derived_and_the_rest_stays_missing(read):
    [game] = read(HEADER, *GAME)
    assert str(game) == "Suns at Mavericks, 2024-01-20"
    assert teams(game, "CITY", "PTS", "FG_PCT", "REB") == [
        ("Dallas", "100", "50", "35"),
        ("Phoenix", "90", "45", "35"),
    ]
    assert set(teams(game, "WINS", "PTS_QTR1", "AST", "FT_PCT")) == {(None,) * 4}
    player = game.rows[0]
    assert (player["MIN"], player["FG_PCT"], player["AST"], player["START_POSITION"]) == (
        "48",
        "50",
        None,
        None,
    )
    assert " ".join(write_template(game)).startswith(
        "The Dallas Mavericks defeated the Phoenix Suns 100 - 90 . "
        "Remy DALa scored 20 points ( 10 - 20 FG ) to go with 7 rebounds ."
    )


def test_simulated_games_come_back_from_a_table(league):
    games = league.test[:12]
    rows = [
        {"PLAYER_NAME": row.entity, "GAME_DATE": game.date, "TEAM": team.entity, "OPP": other.entity}
        | {"HOME": team.feature == "home", "Summary": " ".join(game.summary)}
        | {column: row[column] for column in ("START_POSITION", *PLAYER_STATISTICS)}
        | {column: team[column] for column in team.columns if column != "TEAM-NAME"}
        for game in games
        for table, team, other in zip(
            game.tables, game.tables[2].rows, game.tables[2].rows[::-1], strict=False
        )
        for row in table.rows
    ]
    for found, game in zip(t2tlib.load_games(pd.DataFrame(rows)), games, strict=True):
        assert (found.key, found.summary) == (game.key, game.summary)
        for ours, theirs in zip(found.rows, game.rows, strict=True):
            for column in ours.columns:
                if column.endswith("_PCT") and ours[column] != theirs[column]:  # a half may round either way
                    assert abs(ours.number(column) - theirs.number(column)) == 1
                else:
                    assert ours[column] == theirs[column]


def test_the_real_export(shared):
    path = shared / "box-scores/basketball-reference-export.csv"
    games = load_games(path)
    assert len(games) == 44
    assert games == load_games(pd.read_csv(path)) == load_history(path.parent)
    [game] = [game for game in games if str(game) == "Suns at Mavericks, 2019-04-09"]
    assert teams(game, "PTS") == [("120",), ("109",)]
    crawford = next(row for row in game.rows if row.entity == "Jamal Crawford")
    assert (crawford["PTS"], crawford["START_POSITION"]) == ("51", None)
    winners = {(game.date.isoformat(), standings(game)[0].feature) for game in games if "Bucks" in game.title}
    assert ("2019-04-14", "home") in winners
    assert Timelines(games).before("Luka Doncic", datetime.date(2019, 4, 10), 1)[0][1]["PTS"] == "21"


@pytest.mark.parametrize(
    ("change", "encoding"),
    [
        (lambda text: text.replace(",", ";"), "cp1252"),
        (lambda text: text.replace(",", "\t"), "utf-16"),
        (lambda text: text.replace(",", " , "), "utf-16"),
        (lambda text: f"My season,,\n\n{text.replace(HEADER, HEADER.upper())}\n,,,\nSource: me", "utf-8-sig"),
        (lambda text: f"```csv\n{text}\n```", "utf-8"),
        (lambda text: text.replace("\nRemy PHOa", f"\n{HEADER}\nRemy PHOa"), "utf-8"),
        (lambda text: text.replace("2024-01-20", "20/01/2024"), "utf-8"),
        (lambda text: text.replace("2024-01-20", '"Sat, Jan 20, 2024"'), "utf-8"),
        (lambda text: text.replace(",7,", ",7.0,").replace("48:00", "47.6"), "utf-8"),
        (lambda text: text.replace("48:00", "48:00:00"), "utf-8"),
        (lambda text: text.replace("48:00", "0:47:45"), "utf-8"),
        (lambda text: text.replace("yes", "").replace("no", "@"), "utf-8"),
        (lambda text: text.replace("yes", "x").replace("no", ""), "utf-8"),
        (lambda text: text.replace("yes", "DAL").replace("no", "DAL"), "utf-8"),
        (lambda text: text.replace(",DAL,", ",dallas mavericks,").replace(",PHO,", ",Suns,"), "utf-8"),
        (lambda text: text.replace("é O'", "e\N{COMBINING ACUTE ACCENT} O’"), "utf-8"),
        (lambda text: text.replace("José O'Elm", '"O\'Elm, José"'), "utf-8"),
        (lambda text: text.replace("José O'Elm", "José O'Elm*\\oelmjo01"), "utf-8"),
        (
            lambda text: (
                text.replace("FG,FGA", "FG,x").replace(",10,20,", ",10-20,,").replace(",9,20,", ",9-20,,")
            ),
            "utf-8",
        ),
        (lambda text: text.replace("PTS", "x"), "utf-8"),
    ],
)
def test_as_people_save_it(read, change, encoding):
    text = "\n".join([HEADER, *GAME]).replace("Remy DALa", "José O'Elm")
    assert change(text) != text
    assert read(change(text), encoding=encoding) == read(text)


def test_a_workbook_with_typed_cells_merged_cells_and_a_tab_for_each_game(read, tmp_path):
    later = [*five("DAL", "no", 8, "2024-01-22"), *five("BOS", "yes", 9, "2024-01-22")]
    book = Workbook()
    book.active.append(["Kept by the coach"])
    for lines in (GAME, later):
        tab = book.create_sheet()
        tab.append(HEADER.split(","))
        for name, date, team, home, _, *counts in csv.reader(lines):
            tab.append(
                [
                    name,
                    pd.Timestamp(date),
                    team,
                    home == "yes",
                    datetime.timedelta(hours=48),
                    *map(int, counts),
                ]
            )
        for cells in ("B2:B11", "C2:C6", "C7:C11", "D2:D6", "D7:D11"):
            tab.merge_cells(cells)
    book.save(tmp_path / "games.xlsx")
    assert load_games(tmp_path / "games.xlsx") == read(HEADER, *GAME, *later)


def test_a_frame_may_have_an_index_and_gaps(read):
    lines = [HEADER, *GAME, "Ivo Elm,2024-01-20,DAL,yes,,,,,,,"]
    frame = pd.read_csv(io.StringIO("\n".join(lines)), parse_dates=["date"])
    assert select_games(frame.set_index(["date", "player"]), frame.convert_dtypes())[1] == 2 * read(*lines)
    with pytest.raises(InputError, match="the DataFrame: row 0, column 'TRB': expected a whole number"):
        load_games(frame.assign(TRB=-1))
    with pytest.raises(InputError, match="a file's path or a pandas DataFrame, found list"):
        load_games([])


@pytest.mark.parametrize(
    "cells", ["Did Not Play,,,,,,", "DNP - Coach's Decision", "null,N/A,-,,,,", "Inactive"]
)
def test_a_player_who_sat_out_has_no_figures(read, cells):
    [game] = read(HEADER, *GAME, f"Ivo Elm,2024-01-20,DAL,yes,{cells}")
    assert set(game.tables[0].rows[-1].values[2:]) == {None}
    assert teams(game, "PTS", "REB")[0] == ("100", "35")


def test_one_missing_cell_leaves_its_total_missing(read):
    [game] = read(HEADER, GAME[0].replace(",7,", ",,"), *GAME[1:])
    assert teams(game, "PTS", "REB") == [("100", None), ("90", "35")]
    assert "Remy DALa scored 20 points ( 10 - 20 FG ) ." in " ".join(write_template(game))


@pytest.mark.parametrize("share", [".456", "45.6", "45.6%", '"0,456"'])
def test_percentages_without_attempts(read, share):
    [game] = read(f"{HEADER},FT%", *(f"{line},{share}" for line in GAME))
    assert game.rows[0]["FT_PCT"] == "46"


def test_a_copied_page_with_starters_reserves_and_totals(read):
    lines = [HEADER.replace("player", "Starters")]
    for team, home, made in (("DAL", "yes", 10), ("PHO", "no", 9)):
        lines += [*five(team, home, made), HEADER.replace("player", "Reserves")]
        lines += [
            f"Ivo {team},2024-01-20,{team},{home},0,1,1,0,0,0,2",
            f"Team Totals,,,,240,,,,,44,{10 * made + 2}",
        ]
    [game] = read(*lines)
    assert [row["START_POSITION"] for row in game.tables[1].rows] == [*"SSSSS", None]
    assert teams(game, "PTS", "REB") == [("102", "44"), ("92", "44")]


def test_records_quarters_and_starters(read):
    hosts = five("DAL", "H", 10, more=",33-48,25,25,25,25,1,PG")
    hosts[0] = hosts[0].replace("1,PG", "0,PG")
    [game] = read(f"{HEADER},record,Q1,Q2,Q3,Q4,GS,Pos", *hosts, *five("PHO", "A", 9))
    assert teams(game, "WINS", "LOSSES", "PTS_QTR4") == [("33", "48", "25"), (None, None, None)]
    assert [row["START_POSITION"] for row in game.tables[0].rows] == [*"GGGG", None]


def test_unknown_teams_keep_their_words_and_get_no_nba_city(read):
    [game] = read(HEADER, *five("Hawks", "yes", 10), *five("Highcairn Night Owls", "no", 9))
    assert teams(game, "CITY", "NAME") == [(None, "Hawks"), (None, "Highcairn Night Owls")]
    with pytest.warns(UserWarning, match=r"some codes were read as NBA teams.*\(LVA\)"):
        read(HEADER, *five("DAL", "yes", 10), *five("LVA", "no", 9))


def test_a_partial_roster_takes_its_score_from_a_column_or_has_none(read):
    lines = [*five("DAL", "yes", 9, more=",W 120-109")[:2], *five("PHO", "no", 10, more=",L 120-109")[:2]]
    [game] = read(f"{HEADER},Result", *lines)
    assert teams(game, "PTS", "REB", "FG_PCT") == [("120", None, None), ("109", None, None)]
    with pytest.warns(UserWarning, match="the score is unknown"):
        assert teams(read(f"{HEADER},x", *lines)[0], "PTS", "REB") == [(None, None), (None, None)]
    lines = [*five("DAL", "yes", 9, more=",W 120-109"), *five("PHO", "no", 10, more=",L 120-109")]
    with pytest.warns(UserWarning, match="the score is unknown"):  # the sums would name the wrong winner
        [game] = read(f"{HEADER},Result", *(line.removesuffix(" 120-109") for line in lines))
    assert " ".join(write_template(game)).startswith(
        "The Dallas Mavericks hosted the Phoenix Suns . Remy PHOa"
    )


def test_only_one_teams_players(read):
    [game] = read(f"{HEADER},opp,opp pts", *five("DAL", "no", 10, more=",PHO,104"))
    assert (game.title, game.tables[0].rows) == ("Mavericks at Suns", ())
    assert [points(team) for team in standings(game)] == [104, 100]
    with pytest.warns(UserWarning, match="the score is unknown"):
        [game] = read(f"{HEADER},opp", *five("DAL", "no", 10, more=",PHO"))
    assert teams(game, "PTS") == [(None,), ("100",)]


def test_games_from_a_table_can_be_saved_as_json(read, tmp_path):
    lines = [
        *five("Owls", "yes", 10, "1962-03-02", ",120,Gulls"),
        *five("Gulls", "no", 9, "1962-03-02", ",99,Owls"),
    ]
    games = read(f"{HEADER},team pts,opp", *lines) + read(f"{HEADER},opp pts,opp", *lines[:5])
    t2tlib.save_games(games, tmp_path / "games.json")
    assert load_games(tmp_path / "games.json") == games


def test_several_games_on_one_date(read):
    other = [*five("BOS", "no", 8), *five("MIA", "yes", 7)]
    titles = ["Suns at Mavericks", "Celtics at Heat"]
    with pytest.raises(InputError, match="who met whom is unclear"):
        read(HEADER, *GAME, *other)
    mixed = [line for pair in zip(GAME, other, strict=True) for line in pair]
    with pytest.raises(InputError, match=r"4 teams play on that date.*add a column 'opponent'"):
        read(HEADER, *mixed)
    numbered = (f"{line},{index % 2}" for index, line in enumerate(mixed))
    assert [game.title for game in read(f"{HEADER},GAME_ID", *numbered)] == titles
    matchups = {"DAL": "DAL vs. PHX", "PHO": "PHX @ DAL", "BOS": "BOS @ MIA", "MIA": "MIA vs. BOS"}
    matched = (f"{line},{matchups[line.split(',')[2]]}" for line in mixed)
    assert [game.title for game in read(f"{HEADER.replace('home', 'x')},MATCHUP", *matched)] == titles


def test_a_repeated_row_counts_once(read):
    with pytest.warns(UserWarning, match="listed twice counts once"):
        assert read(HEADER, *GAME, GAME[0]) == read(HEADER, *GAME)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2024-01-20", "01/02/2024", r"line 2, cell B2: '01/02/2024' is an ambiguous date"),
        (
            ",7,18",
            ",seven,18",
            "line 7, cell J7: expected a whole number from 0 to 999 under 'TRB', found 'seven'",
        ),
        ("48:00", "48:75", "cell E2: expected minutes"),
        ("date", "when", "the table has no column 'date'"),
        ("TRB", "PTS", "columns J and K are both headed 'PTS'"),
        (",no,", ",yes,", "Mavericks on 2024-01-20: it and Suns are both marked as home"),
        (",no,", ",perhaps,", "line 7.*'perhaps'"),
        (
            "DALb,2024-01-20,DAL,yes",
            "DALb,2024-01-20,DAL,no",
            "line 3: the rows of DAL.*disagree about 'home'",
        ),
        ("DALb,2024-01-20,DAL,", "DALb,2024-01-20,,", "cell C3: the team is missing"),
        ("DALb,2024-01-20,DAL,yes,48", "DALa,2024-01-20,DAL,yes,47", "line 3: Remy DALa is listed twice"),
        ("2024-01-20,PHO", "2024-01-21,PHO", "no other team is left to be its opponent"),
    ],
)
def test_faults_are_named(read, old, new, message):
    with pytest.raises(InputError, match=rf"games\.csv.*{message}"):
        read("\n".join([HEADER, *GAME]).replace(old, new))


def test_a_history_folder_may_hold_tables_and_other_files(read, league, tmp_path):
    games = read(HEADER, *GAME)
    t2tlib.save_games(league.test[:1], tmp_path / "more.json")
    others = {
        "notes.txt": "x",
        "~$games.xlsx": "x",
        "budget.csv": "item,cost\nballs,9",
        "run.json": '{"seed": 1}',
    }
    for name, text in others.items():
        (tmp_path / name).write_text(text)
    with pytest.warns(UserWarning, match="holds no games, so it is left out") as caught:
        assert load_history(tmp_path) == [*games, league.test[0]]
    assert len(caught) == 2
    (tmp_path / "budget.csv").unlink()
    (tmp_path / "a.csv").write_text("\n".join([HEADER, *GAME]).replace(",7,", ",x,"))
    with pytest.raises(InputError, match=r"a\.csv: line 2"):
        load_history(tmp_path)


def test_the_commands_take_a_table(read, t2t, tmp_path):
    read(HEADER, *GAME)
    table, texts = tmp_path / "games.csv", tmp_path / "texts.txt"
    texts.write_text(t2t("generate", table, "--model", "template", "--history", table)[1])
    assert " 0 contradicted" in t2t("check", texts, "--games", table)[1]
    assert "Tables that do not add up: none" in t2t("audit", table)[1]
    with pytest.warns(UserWarning, match="no reference summary"):
        assert evaluate(texts.read_text().splitlines(), load_games(table)).scores["rg_precision"] == 100
