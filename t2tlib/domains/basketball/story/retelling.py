"""A reference, retold in the phrasebook's true sentences: the lesson from which the network learns.

The topics are the reference's, in its order. Each gets the wording that shares the most runs of words and
the most figures with the reference, so that selection, order and style all come from people.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from t2tlib.data.alignment import Cell
from t2tlib.data.game import Game
from t2tlib.data.outline import Told, Topic
from t2tlib.data.phrases import Token
from t2tlib.data.text import sentence_spans
from t2tlib.data.wording_match import Matcher
from t2tlib.domains.basketball.extraction import extract_facts
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS, TEAM_STATISTICS
from t2tlib.domains.basketball.story import outline as rules

_CUES = {
    "half": "halftime intermission break",
    "three_quarters": "quarters",
    "balance": "figures digits balanced",
    "bench": "reserves benches",
    "rebounding": "rebounding glass rebounded",
    "turnovers": "turnovers",
    "streak": "straight streak row consecutive last skid previous",
    "meeting": "meeting met series revenge",
}
_PAIRS = {"first half": "half", "second half": "second_half"}
_PAST = frozenset(
    {"last", "straight", "consecutive", "row", "season", "averaging", "averaged", "average", "past", "recent"}
    | {
        "recently",
        "previous",
        "stretch",
        "span",
        "lately",
        "late",
        "continued",
        "continues",
        "year",
        "another",
    }
)
_BY_COLUMN = {columns[0]: entry for entry, columns in rules.OF_TEAMS.items()}
_OF_THE_GAME = (rules.QUARTER, "half", "second_half", "three_quarters", "rebounding", "passing", "meeting")
_OF_THE_PAST = ("streak", "record", "balance")  # these introduce a side's players; the others follow them
_SENTENCE = 19  # words, on average
_ORDINALS = ("first", "second", "third", "fourth")

_Wanted = tuple[Topic, Sequence[str]]


def retell(game: Game) -> list[Token]:
    """`game` has its story records and a reference."""
    outline, rows = rules.GameOutline(game), game.rows
    places = {row.entity: index for index, row in enumerate(rows)}
    facts = [
        (fact.span[0], (places[fact.entity], rows[places[fact.entity]].columns.index(fact.type)))
        for fact in extract_facts(game.summary, game)
        if fact.entity in places and fact.type in rows[places[fact.entity]].columns
    ]
    stated = {cell for _, cell in facts}
    unstated = {
        (index, place)
        for index, row in enumerate(rows)
        for place, column in enumerate(row.columns)
        if column in PLAYER_STATISTICS + TEAM_STATISTICS
    } - stated
    matcher, wanted = Matcher(game.summary, stated, unstated), list(_wanted(game, facts))
    _add_stars(wanted, outline)
    _fill(wanted, outline, matcher, len(game.summary))
    told, report = Told(), list[Token]()
    while True:
        offers = outline.offers(told)
        due = outline.due(told)
        if due and due[0].entry == rules.CLAUSE:
            place = next(
                (i for i, (t, _) in enumerate(wanted) if t._replace(entry=rules.CLAUSE) in due), None
            )
            topic, model = (due[0], ()) if place is None else wanted.pop(place)
            topic = topic._replace(entry=rules.CLAUSE)
        elif due:
            topic, model = due[0], next((words for other, words in wanted if other == due[0]), ())
        else:
            while wanted and wanted[0][0] not in offers:
                del wanted[0]
            closers = [topic for topic in offers if topic.entry in rules.CLOSING]
            if not wanted and not closers:
                return report
            if not wanted:
                model = game.summary[-45:]
                topic = max(
                    closers, key=lambda t: matcher.best(offers[t], model)[0] / (1 + (t.entry != rules.NEXT))
                )
            else:
                topic, model = wanted.pop(0)
        is_joined = bool(wanted) and wanted[0][1] is model and wanted[0][0].entry == rules.LINE
        sentence = matcher.take(offers[topic], model, end="while" if is_joined else ".")
        told = told.after(topic, sentence)
        report += sentence


def _wanted(game: Game, facts: list[tuple[int, Cell]]) -> Iterator[_Wanted]:
    """The topics of each sentence of the reference, with that sentence. Many will not be on offer."""
    rows, player, lined = game.rows, None, set()
    teams = len(rows) - 2, len(rows) - 1
    surnames = Counter(row["SURNAME"] for row in rows[:-2])
    for number, span in enumerate(sentence_spans(game.summary)):
        words = game.summary[span]
        text, cells = (
            f" {' '.join(words)} ",
            [cell for place, cell in facts if span.start <= place < span.stop],
        )
        named = sorted(
            (text.index(f" {name} "), index)
            for index, row in enumerate(rows[:-2])
            for name in (row.entity, *[row["SURNAME"]] * (surnames[row["SURNAME"]] == 1))
            if f" {name} " in text
        )
        sides = sorted(teams, key=lambda team: (text + rows[team].entity).index(rows[team].entity))
        if not number:
            yield Topic(rules.RESULT, sides[0]), words
            yield Topic(rules.RESULT, sides[1]), words
        for row, place in cells:
            column = rows[row].columns[place]
            if row not in teams:
                if row not in lined:
                    yield Topic(rules.LINE, row), words
                    lined.add(row)
                    first = words
                elif column == "FGM" and words is not first:
                    yield Topic(rules.SHOTS, row), words
                player = row
            elif column.startswith("TEAM-PTS_QTR"):
                yield Topic(rules.QUARTER, row, int(column[-1])), words
            elif column in _BY_COLUMN and column != "TEAM-WINS":
                yield Topic(_BY_COLUMN[column], row), words
        player = named[-1][1] if named else player
        is_personal = bool(named) or not {"He", "he", "his", "His"}.isdisjoint(words)
        if is_personal and player is not None and not _PAST.isdisjoint(words):
            yield Topic(rules.PAST, player), words
        elif not is_personal and "will" not in words:
            entries = [entry for entry, cues in _CUES.items() if not set(cues.split()).isdisjoint(words)]
            entries += [entry for pair, entry in _PAIRS.items() if f" {pair} " in text]
            entries += ["record"] * any(rows[row].columns[place] == "TEAM-WINS" for row, place in cells)
            for entry in entries:
                yield from (
                    (Topic(entry, team), words)
                    for team in sides[: 1 if entry in ("streak", "balance") else 2]
                )
            for quarter, nth in enumerate(_ORDINALS, 1):
                if f" {nth} quarter " in text:
                    yield from ((Topic(rules.QUARTER, team, quarter), words) for team in sides)


def _add_stars(wanted: list[_Wanted], outline: rules.GameOutline) -> None:
    """A top scorer whom the reference leaves out goes before the first team-mate, or else last."""
    for star in outline.stars:
        if all(topic != Topic(rules.LINE, star) for topic, _ in wanted):
            side = outline.rows[star].feature
            mates = (
                i
                for i, (t, _) in enumerate(wanted)
                if t.entry == rules.LINE and outline.rows[t.row].feature == side
            )
            wanted.insert(next(mates, len(wanted)), (Topic(rules.LINE, star), []))


def _fill(wanted: list[_Wanted], outline: rules.GameOutline, matcher: Matcher, length: int) -> None:
    """Much of a reference, such as injuries and opinions, has no topic. The topics that are most like the
    reference take its place."""
    asked = {topic for topic, _ in wanted}
    lines = [topic for topic, _ in wanted if topic.entry == rules.LINE and topic.row in outline.players]
    told = Told(tuple(outline.opening), last=(Token("."),))
    general = {topic: s for topic, s in outline.offers(told).items() if topic.row in outline.teams}
    pasts = {t: s for line in lines if (s := outline.sentences(t := line._replace(entry=rules.PAST), ()))}
    spare = {t: s for t, s in (general | pasts).items() if t not in asked and t.entry not in rules.CLOSING}
    room = length // _SENTENCE - len(lines) - len(asked & (general.keys() | pasts.keys())) - 3
    for topic in sorted(spare, key=lambda topic: -matcher.best(spare[topic], ())[0])[: max(room, 0)]:
        side = outline.rows[topic.row].feature
        places = [i for i, (t, _) in enumerate(wanted) if t in lines and outline.rows[t.row].feature == side]
        if topic.entry == rules.PAST:
            place = next(i for i in places if wanted[i][0].row == topic.row) + 1
        elif topic.entry in _OF_THE_GAME or not places:
            place = next((i for i, (t, _) in enumerate(wanted) if t in lines), len(wanted))
        else:
            place = places[0] if topic.entry in _OF_THE_PAST else places[-1] + 1
            place += place < len(wanted) and wanted[place][0].entry == rules.PAST
        wanted.insert(place, (topic, []))
