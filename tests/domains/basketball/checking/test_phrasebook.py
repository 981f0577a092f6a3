"""The checker reads all that the story system can write, and contradicts it when it is spoilt."""

import random
import re
import tomllib
from collections import Counter
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import accumulate
from typing import NamedTuple

import pytest
from seasons import FIRST_DAY, any_table, by_quarters, meeting, season, transfer

from t2tlib import make_config
from t2tlib.data.examples import make_timelines, prepare
from t2tlib.data.game import Game
from t2tlib.data.text import NUMBER_WORDS
from t2tlib.domains.basketball.checking import Checker, Context, Schedule
from t2tlib.domains.basketball.domain import Basketball
from t2tlib.domains.basketball.schema import BASKETBALL, WEEKDAYS, make_game, standings
from t2tlib.domains.basketball.story.topics import CLOSING, ENDING, HALF, OF_SIDES, REASONS
from t2tlib.story.outline import Told, Topic
from t2tlib.story.phrasebook import Choice

TELLER, CONFIG = Basketball().storyteller(), make_config("story", "story")
OPPOSITES = {"won": "lost", "won_last": "lost_last", "home": "away", "next_home": "next_away"}
ENTRIES = ("result", HALF, ENDING, *REASONS, *OF_SIDES, *CLOSING)
LEADS = ("FIRST_HALF", "THREE_QUARTERS", "REB", "MET_PTS", "BENCH_PTS")
RANKS = ("top", "joint_top", "game_high", "top_reserve", "second", "only_other", "season_high")
LIES = {
    **OPPOSITES,
    **{second: first for first, second in OPPOSITES.items()},
    **{"o.next_home": "o.next_away", "o.next_away": "o.next_home", "rematch o.rematch": "elsewhere"},
    **{f"more_{key}": f"less_{key}" for key in LEADS},
    **{
        "wire_to_wire wide safe_late": "less_FIRST_HALF",
        "level_half": "wide_half",
        "comeback": "always_ahead",
    },
    **dict.fromkeys(("tied", "overtime", "shut_out"), "rout"),
    **dict.fromkeys((*RANKS, "double", "triple", "tens"), "minor"),
    "reserve": "starter",
}
"""Each condition of the phrasebook that states a fact, and one under which it is plainly false."""
TRUE_ANYWAY = {
    "won": r"tied at \d+ at half|last meeting|(?<!despite shooting \d\d )percent|balanced|from their"
    "|turnovers|pointers|free throws|rebound|assists",
    "lost_last": "off a win",
    "lost": "last meeting|off a win|(only|just) \\w+ players",
    "more_THREE_QUARTERS": "pulled away in the second half",
    "wire_to_wire wide safe_late": "comfortable|cruised|pulled away",
    "more_BENCH_PTS": "points from their",
    "second": "in the (?:win|victory|loss|defeat)|followed",
    "tens": "minutes|to score \\w+ point|solid game|a spark|efficient|\\w (?:went|shot) \\d",
}
"""The wordings that a condition only chooses, and that do not state it."""


class Sentence(NamedTuple):
    game: Game
    """With its story records."""
    checker: Checker
    context: Context
    tokens: tuple

    @property
    def words(self):
        return TELLER.polished(self.game, self.tokens)

    def verdicts(self, words=None):
        return {one.verdict for one in self.checker.step(" ".join(words or self.words), self.context)[0]}


def is_fixed(token):
    """Whether it is one of the phrasebook's own words, and so the same object in every sentence."""
    return not token.cell and not re.fullmatch("points?|first|second|third|fourth", token.text)


@cache
def fixed_words(choice):
    parts = [part for wording in choice.wordings for part in wording]
    own = {id(part) for part in parts if not isinstance(part, Choice) and is_fixed(part)}
    return own.union(*(fixed_words(part) for part in parts if isinstance(part, Choice)))


def draw(choice, wanted, chance):
    """A sentence at random, with one of the `wanted` words if it can have any."""

    def is_wanted(part):
        return not wanted.isdisjoint(fixed_words(part) if isinstance(part, Choice) else [id(part)])

    wording = max(choice.wordings, key=lambda parts: (any(map(is_wanted, parts)), chance.random()))
    return sum((draw(one, wanted, chance) if isinstance(one, Choice) else (one,) for one in wording), ())


def winners_leads(game):
    winner, loser = sorted(game.rows[-2:], key=lambda team: -team.number("TEAM-PTS"))
    columns = [f"TEAM-PTS_QTR{quarter}" for quarter in (1, 2, 3)]
    return list(accumulate(winner.number(column) - loser.number(column) for column in columns))


def level_scorers():
    """A game with many players who have equal points, and nothing else."""
    teams = ({"TEAM-NAME": name, "TEAM-PTS": score} for name, score in (("Owls", "90"), ("Gulls", "85")))
    sides = (
        [{"PLAYER_NAME": f"{first} {tree}", "PTS": "15" if tree == trees[0] else "11"} for tree in trees]
        for first, trees in (
            ("Remy", ("Oak", "Ash", "Yew", "Fir")),
            ("Ivo", ("Elm", "Pine", "Lime", "Larch")),
        )
    )
    return make_game(FIRST_DAY, *teams, *sides)


def losers_threes(game):
    loser = standings(game)[1]
    return sum(
        (row.number("FG3M") or 0) * (1 if row.feature == loser.feature else -0.5) for row in game.rows[:-2]
    )


@pytest.fixture(scope="module")
def games(league):
    """Each with its story records and its checker: a league's games, and odd ones for the rare wordings."""
    chance, found = random.Random(0), []
    usual = league.test[:36] + sorted(league.games, key=lambda game: winners_leads(game)[1])[:2] * 4
    usual += [game for game in league.games if any((row.number("PTS") or 0) >= 42 for row in game.rows[:-2])][
        :6
    ]
    usual += [max(league.games, key=losers_threes)] * 2
    odd = [any_table(chance) for _ in range(40)] + [replace(league.test[0], overtime=True, simulated=False)]
    odd = [game for game in odd if all(team.number("TEAM-PTS") < 190 for team in game.rows[-2:])]
    odd += [by_quarters((20, 20, 20, 20), (20, 20, third, 40 - third), (9, 5)) for third in (14, 20, 26)] * 3
    odd += [meeting(0, "Gulls", "5-5", "9-1"), by_quarters((20, 20, 20, 30), (20, 20, 20, 20))]
    odd += [by_quarters((20, 20, 30, 30), (25, 20, 20, 20))]
    odd += [level_scorers()] * 12
    series = [season("WWLWW"), season("WLWLW"), season("WWL"), season("LLLLLW"), transfer()]
    series += [season("LWLLLLW"), season("WWWWW", rebounds=[12] * 5)]
    series += [season("WL" * 5 + "W", [15] * 9 + [30, 29], assists=10), season("WL", [5, 25])]
    series += [season("WLL", records=False), [meeting(0, "Hares"), meeting(3, "Gulls", won=False)]]
    for told, known in [(usual, league.games), *((one[-3:], one) for one in series), (odd, [])]:
        timelines, schedule = make_timelines(known, BASKETBALL, CONFIG), Schedule(known)
        for game in TELLER.scheduled(told, known):
            found.append((prepare(game, BASKETBALL, CONFIG, timelines), Checker(game, schedule)))
    return found


@pytest.fixture(scope="module")
def sentences(games):
    """Of a report on each game, the sentences that bring a word of the phrasebook for the first time."""
    chance, written, found = random.Random(0), set(), []
    for game, checker in games * 3:
        outline, told, before, tokens = TELLER.outline(game, 0), Told(), [], ()
        while offers := outline.offers(told):
            news = {topic: fixed_words(choice) - written for topic, choice in offers.items()}
            topic = max(news, key=lambda one: (bool(news[one]), chance.random()))
            told = told.after(topic, draw(offers[topic], news[topic], chance))
            tokens += told.last
            if tokens[-1].text == ".":
                if (own := set(map(id, filter(is_fixed, tokens)))) - written:
                    found.append(Sentence(game, checker, checker.step(" ".join(before))[1], tokens))
                written |= own
                before, tokens = before + TELLER.polished(game, tokens), ()
    return found


def test_the_sentences_hold_every_word_of_the_phrasebook(sentences):
    source = files("t2tlib.domains.basketball.story").joinpath("phrasebook.toml").read_text("utf-8")
    patterns = " ".join(pattern for entry in tomllib.loads(source).values() for pattern in entry)
    words = Counter(word for word in re.findall(r"[^\s\[|\]]+", patterns) if word[0] not in "<{?!~")
    tokens = {id(token): token.text for one in sentences for token in one.tokens if not token.cell}
    assert " ".join((words - Counter(tokens.values())).elements()) == ""


def test_no_sentence_is_contradicted_and_with_a_whole_history_each_is_supported(sentences):
    allowed = {True: {"supported"}, False: {"supported", "not checkable"}}
    wrong = [one for one in sentences if not set() < one.verdicts() <= allowed[one.game.simulated]]
    assert "\n".join(" ".join(one.words) for one in wrong) == ""


def false_values(sentence, text, column):
    """Two figures or days, since one may be true by chance of another stretch of games."""
    if column != "FORM_GAMES" and (text.isdecimal() or text in NUMBER_WORDS):
        number = int(text) if text.isdecimal() else NUMBER_WORDS.index(text)
        return [str(number + 2), str(number + 5)]
    # A history with gaps may lack a game on any earlier day.
    is_whole = sentence.game.simulated and any(row["FORM_GAMES"] for row in sentence.game.rows[:-2])
    if text in WEEKDAYS and (is_whole or "LAST" not in column):
        return [WEEKDAYS[WEEKDAYS.index(text) - days] for days in (1, 3)]
    return {"LAST_OPPONENT": ["Bulls"], "NEXT_NAME": ["Bulls"], "NEXT_CITY": ["Chicago"]}.get(column, [])


def test_a_false_figure_day_or_opponent_is_contradicted(sentences):
    missed = []
    for one in sentences:
        for place, (text, cell) in enumerate(one.tokens):
            values = false_values(one, text, one.game.rows[cell[0]].columns[cell[1]]) if cell else []
            spoilt = [[*one.words[:place], value, *one.words[place + 1 :]] for value in values]
            if spoilt and not any("contradicted" in one.verdicts(words) for words in spoilt):
                missed.append(" ".join(spoilt[0]))
    assert "\n".join(missed) == ""


def is_so(topics, row, condition):
    own = topics.rows[row]
    if row in topics.teams:
        is_ahead = row == topics.teams[0] and min(winners_leads(topics.game)) >= 5
        special = {
            "always_ahead": is_ahead,
            "elsewhere": own["NEXT_NAME"] and not topics.holds(row, "rematch"),
        }
    else:
        is_minor = 4 < topics.points[row] < 10 <= (own.number("HIGH_PTS") or 0)
        is_minor = is_minor and not topics.holds(row, "big_REB", "big_AST", "top_reserve", "second")
        special = {"minor": is_minor, "starter": own["START_POSITION"] and topics.points[row]}
    return special[condition] if condition in special else topics.holds(row, condition)


@pytest.fixture(scope="module")
def stages(games):
    """The topics of each league game, and each side's context after the result and its top scorer."""
    found = []
    for game, checker in (one for one in games if one[0].simulated):
        topics = TELLER.outline(game, 0).topics
        lead = " ".join(
            TELLER.polished(game, draw(topics.sentences(topics.opening[0]), set(), random.Random(0)))
        )
        contexts = {
            topics.sides[row]: checker.step(f"{lead} {game.rows[row].entity} played .")[1]
            for row in topics.leaders
        }
        found.append((topics, checker, contexts))
    return found


@pytest.mark.parametrize("lie", LIES)
def test_a_wording_whose_condition_is_false_is_contradicted(stages, lie):
    chance, tried, missed = random.Random(0), set(), []
    for topics, checker, contexts in stages:
        rows = [
            row for row in range(len(topics.rows)) if topics.points[row] and is_so(topics, row, LIES[lie])
        ]
        players = [
            Topic(entry, row)
            for row in rows
            if row in topics.players or lie in ("top_reserve", "triple")
            for entry in ("line", "past")
            if row not in topics.teams
        ]
        teams = [Topic(entry, row) for row in rows if row in topics.teams for entry in ENTRIES]
        for topic in players[:2] + players[-2:] + teams:
            true, false = (
                topics.sentences(topic, ("placed", "follows", *more)) for more in ((), lie.split())
            )
            while false and (wanted := fixed_words(false) - fixed_words(true or Choice(())) - tried):
                tokens = draw(false, wanted, chance)
                tried.update(map(id, filter(is_fixed, tokens)))
                context = Context() if topic.entry == "result" else contexts[topics.sides[topic.row]]
                sentence = Sentence(topics.game, checker, context, tokens)
                missed += [] if "contradicted" in sentence.verdicts() else [" ".join(sentence.words)]
    assert tried
    assert "\n".join(one for one in missed if not re.search(TRUE_ANYWAY.get(lie, "^$"), one)) == ""
