"""A reference, retold in the phrasebook's true sentences: the lesson from which the network learns.

The topics are the reference's, in its order as far as the outline allows. Each gets the wording that shares
the most runs of words and figures with the reference, so that selection, order and style come from people.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from t2tlib.data.game import Cell, Game
from t2tlib.data.text import sentence_spans
from t2tlib.domains.basketball.extraction import extract_facts
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS, TEAM_STATISTICS
from t2tlib.domains.basketball.story.matters import ORDINALS
from t2tlib.domains.basketball.story.outline import GameOutline
from t2tlib.domains.basketball.story.topics import (
    BOTH_NEXT,
    CLAUSE,
    CLOSING,
    ENDING,
    HALF,
    LINE,
    MAIN_SCORER,
    PAST,
    QUARTER,
    REASONS,
    RESULT,
    SHOTS,
    Topics,
    period,
)
from t2tlib.story.matching import Matcher
from t2tlib.story.outline import Told, Topic
from t2tlib.story.phrasebook import Token

_SENTENCE = 18  # words, on average
_ENDING = 45  # the words of a reference that may speak of the next games
_OF_TEAMS = {
    HALF: ("halftime", "intermission", "break", "first half"),
    ENDING: ("second half", "quarters", "fourth", "final period", "overtime"),
    "threes": ("pointers", "threes"),
    "free_throws": ("throws",),
    "balance": ("figures", "digits", "balanced"),
    "bench": ("reserves", "benches"),
    "rebounding": ("rebounding", "glass", "rebounded"),
    "turnovers": ("turnovers",),
    "streak": ("straight", "streak", "row", "consecutive", "last", "skid", "previous"),
    "meeting": ("meeting", "met", "series", "revenge"),
}
_OF_ONE_TEAM = ("streak", "balance")
_OF_THE_PAST = re.compile(
    r" (last|straight|consecutive|row|season|averag(ing|ed|e)|past|recent(ly)?|previous|stretch|span"
    r"|late(ly)?|continue[ds]|year|another) "
)
_PRONOUNS = frozenset({"He", "he", "His", "his", "She", "she", "Her", "her"})
_BY_COLUMN = {column: entry for entry, (column, _) in REASONS.items()} | {
    "TEAM-FG3_PCT": "threes",
    "TEAM-PTS_QTR4": ENDING,
}


class Wanted(NamedTuple):
    topic: Topic
    model: Sequence[str] = ()
    """The reference's sentence about it."""


def retell(game: Game) -> list[Token]:
    """`game` has its story records and a reference."""
    outline, rows = GameOutline(game), game.rows
    figures = {
        (row.entity, column): (index, place)
        for index, row in enumerate(rows)
        for place, column in enumerate(row.columns)
        if column in PLAYER_STATISTICS + TEAM_STATISTICS
    }
    facts = [(f.span[0], figures[f[:2]]) for f in extract_facts(game.summary, game) if f[:2] in figures]
    stated = {cell for _, cell in facts}
    matcher = Matcher(game.summary, stated, set(figures.values()) - stated)
    wanted = list(_wanted_topics(game, facts))
    _add_stars(wanted, outline.topics)
    _fill(wanted, outline.topics, matcher, len(game.summary))
    _arrange(wanted, outline.topics)
    told, report = Told(), list[Token]()
    while True:
        offers, due = outline.offers(told), outline.due(told)
        if due:
            lines = [topic._replace(entry=LINE) if topic.entry == CLAUSE else topic for topic in due]
            topic, model = next((each for each in wanted if each.topic in lines), Wanted(lines[0]))
            topic = due[lines.index(topic)]
        else:
            while wanted and wanted[0].topic not in offers:
                del wanted[0]
            closers, model = [topic for topic in offers if topic.entry in CLOSING], game.summary[-_ENDING:]
            if wanted:
                topic, model = wanted.pop(0)
            elif closers:
                topic = max(
                    closers, key=lambda t: matcher.best(offers[t], model)[0] / (1 + (t.entry == BOTH_NEXT))
                )
            else:
                return report
        is_joined = bool(wanted and model) and wanted[0].model is model and wanted[0].topic.entry == LINE
        sentence = matcher.take(offers[topic], model, ends=not is_joined)
        told = told.after(topic, sentence)
        report += sentence


def _wanted_topics(game: Game, facts: Sequence[tuple[int, Cell]]) -> Iterator[Wanted]:
    """Found by the reference's names, some telling words, and the cells that it states at certain tokens."""
    rows, player, lines = game.rows, None, dict[int, int]()
    teams = len(rows) - 2, len(rows) - 1
    surnames = Counter(row["SURNAME"] for row in rows[:-2])
    names = [
        (f" {name} ", index)
        for index, row in enumerate(rows[:-2])
        for name in (row.entity, *[row["SURNAME"]] * (surnames[row["SURNAME"]] == 1))
    ]
    for number, span in enumerate(sentence_spans(game.summary)):
        words = game.summary[span]
        text, topics = f" {' '.join(words)} ", [Topic(RESULT, team) for team in teams if not number]
        for row, place in (cell for token, cell in facts if span.start <= token < span.stop):
            column = rows[row].columns[place]
            if row not in teams:
                is_follow_up = lines.setdefault(row, number) < number and column == "FGM"
                topics.append(Topic(SHOTS if is_follow_up else LINE, player := row))
            elif column in _BY_COLUMN:
                topics += [Topic(_BY_COLUMN[column], team) for team in teams]
            elif column.startswith("TEAM-PTS_QTR"):
                topics.append(Topic(QUARTER, row, int(column[-1])))
        named = sorted((text.index(name), index) for name, index in names if name in text)
        player = named[-1][1] if named else player
        if named or not _PRONOUNS.isdisjoint(words):
            topics += [Topic(PAST, player)] if player is not None and _OF_THE_PAST.search(text) else []
        elif "will" not in words:
            in_order = sorted(teams, key=lambda team: (text + rows[team].entity).index(rows[team].entity))
            topics += _of_teams(text, in_order)
        for topic in dict.fromkeys(topics):
            if topic.entry != LINE or lines[topic.row] == number:
                yield Wanted(topic, words)


def _of_teams(text: str, teams: list[int]) -> Iterator[Topic]:
    """`teams` are in the order in which the sentence names them."""
    for entry, cues in _OF_TEAMS.items():
        if any(f" {cue} " in text for cue in cues):
            yield from (Topic(entry, team) for team in teams[: 1 if entry in _OF_ONE_TEAM else 2])
    for quarter, nth in enumerate(ORDINALS, 1):
        if f" {nth} quarter " in text:
            yield from (Topic(QUARTER, team, quarter) for team in teams)


def _add_stars(wanted: list[Wanted], topics: Topics) -> None:
    """The outline tells these before any others, even where the reference leaves them out."""
    asked = {each.topic for each in wanted}
    first = (row for row in topics.players if row in topics.stars or topics.points[row] >= MAIN_SCORER)
    wanted += (Wanted(Topic(LINE, row)) for row in first if Topic(LINE, row) not in asked)


def _fill(wanted: list[Wanted], topics: Topics, matcher: Matcher, length: int) -> None:
    """Much of a reference, such as injuries and opinions, has no topic. Further scorers take part of its
    room, and the topics that are most like the reference take the rest."""
    asked = {each.topic for each in wanted}
    lined = [
        each.topic.row for each in wanted if each.topic.entry == LINE and each.topic.row in topics.players
    ]
    possible, owed = {*topics.quarters, *topics.reasons, *topics.of_sides}, set(topics.account)
    room = max(length // _SENTENCE - len(lined) - len(asked & possible | owed) - 1, 0)
    unlined = sorted(set(topics.players) - set(lined), key=lambda player: (-topics.points[player], player))
    scorers = unlined[: (room + 1) // 2]
    likeness = {
        topic: matcher.best(s, ())[0]
        for topic in sorted(possible - asked - owed)
        if (s := topics.sentences(topic))
    }
    others = sorted(likeness, key=lambda topic: -likeness[topic])[: room - len(scorers)]
    wanted += map(Wanted, [*(Topic(LINE, player) for player in scorers), *others])


def _arrange(wanted: list[Wanted], topics: Topics) -> None:
    """Into the outline's order: the periods, the reasons, and then each side's stars, players and figures."""

    def rank(each: Wanted) -> tuple[float, bool, bool, int]:
        entry, row, _ = each.topic
        is_first = row in topics.leaders or topics.points[row] >= MAIN_SCORER
        place = len(topics.rows) + 1 if row in topics.teams else len(topics.rows)
        place = topics.players.index(row) if is_first and row in topics.players else place
        is_loser = topics.sides[row] != topics.sides[topics.teams[0]]
        return period(each.topic) or math.inf, entry not in REASONS, is_loser, place

    wanted.sort(key=rank)
