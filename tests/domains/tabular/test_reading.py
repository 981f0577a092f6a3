import contextlib
import csv
import dataclasses
import datetime
import io

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from t2tlib import InputError, load_domain, load_games, load_history, load_splits
from t2tlib.data.alignment import align
from t2tlib.data.timeline import Timelines
from t2tlib.domains.tabular.schema_file import parse_domain

SCHEMA = """
name = "shops"
title = "town"
text = "note"
[tables.shops]
entity = "shop"
feature = "size"
features = ["small", "large"]
numbers = ["sales", "change"]
words = ["best seller"]
[tables.towns]
entity = "town"
numbers = "visitors"
codes = ["fair"]
[decimals]
change = 1
[units]
kg = "sales"
"""
NOTE = "Chez Zoé sold 1,200.50kg of Rye bread, a change of -3.0. Up 2.3, Bo's had 7. It drew 7 people."
FLAT = f"""date,town,shop,size,sales,change,best seller,visitors,fair,note
2024-03-01,Aldby,Chez Zoé,small,1200.5,-3,rye bread,40,F,"{NOTE}"
2024-03-01,Aldby,Bo's,large,7,2.25,,40,F,
2024-03-14,Aldby,Chez Zoé,small,,-0.04,none,7,,Quiet.
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shops")
    (folder / "schema.toml").write_text(SCHEMA)
    return folder


@pytest.fixture(scope="module")
def read(folder):
    def read(text, encoding="utf-8"):
        (folder / "some.csv").write_bytes(text.encode(encoding))
        return load_games(folder / "some.csv")

    return read


def test_a_flat_file_becomes_a_game_for_each_date_and_title(read):
    first, second = read(FLAT)
    assert [(row.feature, *row.values) for row in first.rows] == [
        ("small", "Chez Zoé", "1200.5", "-3.0", "rye bread"),
        ("large", "Bo's", "7", "2.3", None),
        ("towns", "Aldby", "40", "F"),
    ]
    assert (second.key, second.summary) == ((datetime.date(2024, 3, 14), "Aldby"), ("Quiet", "."))
    assert second.rows[0].values == ("Chez Zoé", None, "0.0", "none")
    assert Timelines([first, second]).before("Chez Zoé", datetime.date(2024, 4, 1), 1) == [
        (second.date, second.rows[0])
    ]


def test_a_file_as_people_save_it_reads_the_same(read):
    messy = (
        "Sales by shop\r\n\r\nDate;TOWN;Shop;Size;Sales;Change;Best_Seller;Visitors;Fair;Note;Remark\r\n"
        f"01/03/2024;Aldby; Chez  Zoé ;SMALL;1.200,50;-3%;rye bread;40;F;{NOTE};checked\r\n;;;;\r\n"
        "01/03/2024;ALDBY;Bo's;Large;7,0;+2,25;N/A;;;\r\n"
        "14/03/2024;Aldby;Chez Zoé;small;null;-0,04;none;7;;Quiet.\r\n"
    )
    assert read(messy, "cp1252") == read(FLAT)


def test_a_data_frame_reads_as_a_flat_file(read, folder):
    frame = pd.read_csv(io.StringIO(FLAT), parse_dates=["date"])
    assert load_games(frame, load_domain(folder / "schema.toml")) == read(FLAT)


@pytest.mark.parametrize("kind", ["tabs", "files"])
def test_each_table_may_have_a_tab_or_a_file_of_its_own(read, folder, tmp_path, kind):
    flat = list(csv.reader(io.StringIO(FLAT)))
    parts = {"Texts": (0, 1, 9), "towns": (0, 1, 7, 8), "Shops": range(7)}
    book = openpyxl.Workbook()
    for name, columns in parts.items():
        rows = [[row[column] for column in columns] for row in flat]
        with (tmp_path / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        tab = book.create_sheet(name)
        tab.append(rows[0])
        for date, *cells in rows[1:]:
            tab.append([datetime.date.fromisoformat(date), *cells])
    book.save(tmp_path / "book.xlsx")
    path, domain = tmp_path / "book.xlsx" if kind == "tabs" else tmp_path, load_domain(folder / "schema.toml")
    assert load_games(path, domain) == load_history(path, domain) == read(FLAT)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1200.5", "many", r"line 2, cell E2 \(sales\): expected a number .* found 'many'"),
        ("1200.5", "(-5)", "expected a number"),
        ("1200.5", "1e300", "up to 15 digits"),
        ("large", "lagre", r"cell D3 \(size\): unknown feature 'lagre'; did you mean 'large'"),
        ("large", "", "cell D3: the row has no size"),
        ("Aldby,Bo's", "Aldby,", "cell C3: the row has no shop"),
        ("Aldby,Bo's", ",Bo's", "cell B3: the row has no town"),
        (",,40", ",,41", "cell H3: Aldby has visitors '41' on 2024-03-01, but '40' in its row on line 2"),
        ("2024-03-14", "04/03/2024", "cell A4: '04/03/2024' is an ambiguous date"),
        ("sales", "sale", "unknown column 'sales'; did you mean 'sale'"),
        (FLAT[FLAT.index("\n") :], "", "no rows under the headings"),
    ],
    ids=range(11),
)
def test_a_fault_is_named_with_its_place(read, old, new, message):
    with pytest.raises(InputError, match=f"some.csv: .*{message}"):
        read(FLAT.replace(old, new, 1))


def test_the_schema_settles_dates_and_decimal_marks(folder, tmp_path):
    domain = dataclasses.replace(load_domain(folder / "schema.toml"), date_format="%m/%Y", decimal_mark=".")
    text = FLAT.replace("2024-03-01", "02/2024").replace("1200.5", '"1,200"')
    (tmp_path / "months.csv").write_text(text, "utf-8")
    first, _ = load_games(tmp_path / "months.csv", domain)
    assert (first.date, first.rows[0]["sales"]) == (datetime.date(2024, 2, 1), "1200")


@pytest.mark.parametrize(
    ("separator", "sales", "change", "meant"),
    [
        (";", "1.200", "2,5", "1200"),
        (";", "1.200", "2.5", "1.2"),
        (",", '"1,200"', "2.5", "1200"),
        (",", "($12)", "2", "-12"),
        (";", "1.200", "2", None),
        (",", '"1,200"', "2", None),
    ],
)
def test_other_columns_settle_a_decimal_mark_or_it_is_refused(read, separator, sales, change, meant):
    rows = FLAT.split("\n")[0].split(","), ["2024-03-01", "Aldby", "Bo's", "small", sales, change]
    text = "\n".join(map(separator.join, rows))
    if meant:
        assert read(text)[0].rows[0]["sales"] == meant
    else:
        with pytest.raises(InputError, match="can be read two ways; set decimal_mark"):
            read(text)


def test_too_many_rows_for_one_text_are_refused(read):
    with pytest.raises(InputError, match="Aldby, 2024-03-14: over the limit of 500 rows"):
        read(FLAT + "".join(f"2024-03-14,Aldby,Shop {number},small\n" for number in range(500)))


def test_a_folder_is_split_by_its_file_names(tmp_path):
    for name in ("train.csv", "Valid.CSV", "train-2.csv"):
        (tmp_path / name).write_text(FLAT, "utf-8")
    with pytest.raises(InputError, match=r"train.csv: .*need a schema.toml beside them"):
        load_splits(tmp_path)
    (tmp_path / "schema.toml").write_text(SCHEMA)
    assert repr(load_splits(tmp_path)) == "<Splits: 2 train, 2 valid, 0 test, 0 history, 2 extra>"
    (tmp_path / "train.csv").write_text(FLAT.replace("Quiet.", ""), "utf-8")
    with pytest.raises(InputError, match=r"train.csv: Aldby, 2024-03-14 has no text .* history.csv"):
        load_splits(tmp_path)


@pytest.mark.filterwarnings("ignore:.*the score is unknown")
def test_without_a_schema_a_folder_of_spreadsheets_holds_box_scores(tmp_path):
    lines = "date,team,home,player,PTS,summary\n{0},Owls,1,Ann Ash,9,Owls won.\n{0},Gulls,0,Bea Birch,7,\n"
    for day, name in enumerate(("train", "valid", "train-more"), 1):
        (tmp_path / f"{name}.csv").write_text(lines.format(f"2024-03-0{day}"))
    splits = load_splits(tmp_path)
    assert (splits.domain, splits.train[0].summary, len(splits.extra)) == (None, ("Owls", "won", "."), 1)


def test_copies_are_found_however_the_text_spells_them(read):
    game = read(FLAT)[0]
    copies = [(w.text, *w.sources) for w in align(game, game.summary, game.domain.schema) if w.sources]
    assert copies == [
        *(("Chez Zoé", (0, 0)), ("1,200.50", (0, 1)), ("Rye bread", (0, 3)), ("-3.0", (0, 2))),
        *(("2.3", (1, 2)), ("Bo 's", (1, 0)), ("7", (1, 1)), ("7", (1, 1))),
    ]


def test_equal_cells_are_told_apart_by_the_name_before_them_and_by_units(read):
    game = read(FLAT.replace("1200.5,-3", "7,7").replace("40,F", "7,F"))[0]

    def sources(text):
        return [w.sources for w in align(game, text.split(), game.domain.schema) if w.text in ("7", "seven")]

    assert sources("Chez Zoé sold 7 kg and Bo 's 7 kg") == [((0, 1),), ((1, 1),)]
    assert sources("Chez Zoé did well . It rose by seven") == [((0, 1),)]  # "7.0" is never spelled
    assert sources("There were 7 visitors") == [((2, 1),)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"shops"', "shops", r"not valid TOML \(.*line 2"),
        ('name = "shops"', "format = 2", "format: 2 is newer"),
        ('name = "shops"', "", "name: is missing"),
        ("entity", "entitiy", "tables.shops.entitiy: unknown key 'entitiy'; did you mean 'entity'"),
        ('feature = "size"', "", "tables.shops.feature: give both"),
        ('["best seller"]', '["Sales"]', "'Sales' is listed twice"),
        ('["fair"]', '["sales"]', "'sales' is among both numbers and codes"),
        ("change = 1", "change = -1", "decimals.change: expected from 0"),
        ('kg = "sales"', 'kg = "fair"', "units.kg: unknown column of numbers 'fair'"),
        ('text = "note"', 'date_format = "%d %d"', "date_format: expected a pattern with a year"),
    ],
)
def test_a_faulty_schema_is_refused_by_key(tmp_path, old, new, message):
    (tmp_path / "schema.toml").write_text(SCHEMA.replace(old, new, 1))
    with pytest.raises(InputError, match=f"schema.toml: .*{message}"):
        load_domain(tmp_path / "schema.toml")


def test_a_domain_is_stored_without_loss(folder):
    domain = load_domain(folder / "schema.toml")
    assert parse_domain(domain.to_mapping(), "run.json") == domain


PIECES = st.lists(st.sampled_from([*',;"\n-.%=[]0 é', "1e9", "[]", "true", "2024", "shop"]), max_size=4)


def spoilt(text):
    return st.builds(
        lambda at, cut, pieces: text[:at] + "".join(pieces) + text[at + cut :],
        st.sampled_from(range(len(text))),
        st.integers(0, 12),
        PIECES,
    )


@given(spoilt(FLAT))
def test_any_sheet_gives_games_or_our_own_error(read, text):
    with contextlib.suppress(InputError):
        for game in read(text):
            words = align(game, game.summary, game.domain.schema)
            assert " ".join(word.text for word in words).split() == list(game.summary)


@given(spoilt(SCHEMA))
def test_any_schema_gives_a_domain_or_our_own_error(folder, text):
    (folder / "other.toml").write_text(text, "utf-8")
    (folder / "other.csv").write_text(FLAT, "utf-8")
    with contextlib.suppress(InputError):
        assert load_games(folder / "other.csv", load_domain(folder / "other.toml"))
