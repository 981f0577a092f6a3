"""The true sentences about earlier games that are written into the taught texts."""

import dataclasses

import pytest
from samples import small_config

from t2tlib import Splits
from t2tlib.data.game import Word
from t2tlib.data.news import Newsroom
from t2tlib.data.support import BLANK, tidied
from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball.schema import BASKETBALL
from t2tlib.training.corpus import make_corpus

NEWS = {0: ["He had {PTS:1} before ."], 1: []}


@pytest.fixture(scope="module")
def room(league):
    def make(dates):
        return Newsroom(league.test[0], NEWS, Timelines(league.games), BASKETBALL, dates)

    return make


def sentence(*cells):
    return [*(Word("x", (cell,)) for cell in cells), Word(".")]


def test_news_follows_the_first_figure_of_its_row_alone(room):
    name, points, other = (0, 1), (0, 4), (1, 1)
    text = sentence(name) + sentence(name, points) + sentence(points)
    mixed = room(4).mixed(text, share=1)
    assert mixed[:5] + mixed[10:] == text and mixed[5].text == "He"
    assert room(4).mixed(text, share=0) == text
    shared = sentence(name, points, other) + text
    assert room(4).mixed(shared, share=1) == shared


def test_an_earlier_figure_is_a_copy_only_for_a_network_that_can_copy_it(room, league):
    [(_, before)] = Timelines(league.games).before(league.test[0].rows[0], league.test[0].date, 1)
    copied, generated = (room(dates).mixed(sentence((0, 4)), share=1)[4] for dates in (4, 1))
    assert copied == Word(before["PTS"], ((0, 4),), games_ago=1)
    assert generated == Word(before["PTS"])


def test_a_game_without_a_reference_names_also_the_rows_without_news(room):
    text = room(4).alone()
    assert text.count(BLANK) == 2 and [word.text for word in text].count("He") == 1


def test_the_history_teaches_but_no_held_out_game_does(league):
    bare = [dataclasses.replace(game, summary=()) for game in league.train[20:30] + league.valid[:2]]
    splits = Splits(league.train[:20], league.valid[:2], history=bare)
    taught, plain = (make_corpus(splits, small_config("plus", statements=share)) for share in (1, 0))
    assert (taught.size, plain.size) == (30, 20)
    assert any(reference.games_ago.any() for reference in taught.references[20:30])


def test_a_sparing_text_keeps_its_first_shooting_line():
    text = "Oak had 9 ( 4 - 8 FG , 1 - 2 FT ) and Moss ( 3 - 2 ) had 4 ( 2 - 3 FG ) ."
    assert " ".join(tidied(text.split(), BASKETBALL, sparing=True)) == text.replace("( 2 - 3 FG ) ", "")
