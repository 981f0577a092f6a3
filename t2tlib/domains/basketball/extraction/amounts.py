"""Finds what each number counts, also where no noun says so: "Wall scored 20 and Beal added 12"."""

from __future__ import annotations

from collections.abc import Iterator

from t2tlib.domains.basketball.extraction.contests import sharpened
from t2tlib.domains.basketball.extraction.counts import (
    Amount,
    Found,
    counts,
    implied,
    latest,
    lists,
    nothings,
)
from t2tlib.domains.basketball.extraction.cues import Columns
from t2tlib.domains.basketball.extraction.grammar import POSSESSIVE, is_verb
from t2tlib.domains.basketball.extraction.patterns import ADJECTIVE, pattern, word_set
from t2tlib.domains.basketball.extraction.sentence import Sentence
from t2tlib.domains.basketball.extraction.shooting import kind_of_shot, misses, percentages, shot_kind, shots

_MOST_OF_ANYTHING_ELSE = 70
"""A team's bare figure above this is its points."""

_STAT_LINE = pattern(r"(?<!- )# - # - #(?! -)|(?<!, )(?<!- )# , # and #(?= (?:[,.]|on|in|for) )")
_PLAYERS_LINE = ("PTS", "PTS"), ("REB", "AST"), ("AST", "REB")
_TEAMS_LINE = ("FG_PCT",), ("FG3_PCT",), ("FT_PCT",)
_SHORT_LINE = pattern(r"(?<!- )# - #(?! -)")
_PART = pattern(
    r"(?P<part>#) of (?:(?P<those>them|those|these)|(?:the|his|their)(?: (?:team|club|TEAM|bench) 's?)?"
    rf"(?: \w+ high| {ADJECTIVE})? (?P<whole>#)|TEAM 's? (?P<of_team>#))"
)
_AT_AN_END = pattern(r"^(?:[a-z]+ ){0,5}?(?:(?P<OREB>offensive)|(?P<DREB>defensive))")
_SOURCE_FOLLOWS = pattern(r"^(?:\w+ )?(?:came |coming )?(?:by|from) (?:the )?(?:PLAYER|bench|reserves)")
_HOW_OFTEN = word_set("once twice times")
_TIMES = pattern(
    r"# times(?! (?:as|the|more|what|in a row|this|in his|in their))|twice(?! (?:as|the|what|this"
    r"|in(?! # minutes)))"
    r"|(?:(?<=just )|(?<=only ))once"
)
_AFTER_BARE = word_set(
    ", . ; : ( ) ! ? and but yet so while as though because since when of off on in at for from by to with "
    "between despite before after over during against without through behind including alongside across "
    "apiece each all more plus en respectively attempts tries himself alone overall tonight too anyway "
    "TEAM DAY vs versus"
)
_BEFORE_BARE = word_set(
    "behind despite vs with 's ' ( to for against and just only another high best TEAM PLAYER "
    "in up out down whose his their you us , : ; of but versus "
    "added adds had has got gets contributed drops scores at quiet efficient tidy cool than "
    "score add least away back"
)
_NOT_BARE_BEFORE = pattern(
    r"(?:(?:-|#) (?:of|for|to)|within|by|game|no|number|age|aged|last|past|first|next|final|top|week|day"
    r"|for the|(?:lead|deficit|gap|margin|it|advantage|streak|record|game|score)(?: \w+)? (?:to|at|of)"
    r"|(?:won|lost|winning|losing|dropped|win|lose|down|led|trailed|turn\w+|\d+ in|shy of|short of|this|that"
    r"|which|since|from|until|TEAM up|them up|january|february|march|april|october|november|december)"
    r"(?<!knocked down)(?<!pulled down)(?<!knocking down)(?<!dropped))(?: just| only)?$"
)
_NOT_BARE_AFTER = pattern(
    r"^(?:(?:for|to|of|-) #|of(?! (?:his|their) own)|in a row|to (?:go|play)(?! along| with)"
    r"|and (?:1|a half)|(?:in|off) the paint|on the (?:season|year|shot))"
)
_LED_IN = pattern(r"(?:in|on the) (?:\w+ )?\w+(?: ,)? (?:with|at)$")
_SCORES = pattern(
    r"(?:scor(?:ed|ing|e|es)|pour\w+ in|dropped|dropping|h[au]ng(?:ing)?|erupt\w+ for|explod\w+ for)(?: just"
    r"| only| another| at least| an? \w+ high(?: of)?)?$"
)
_FINISHES = pattern(r"finish\w+(?: the game| the night)? with$")
_COMPARED = pattern(r"TEAM (?:[a-z]+ ){0,4}\($")
_OF_SHOTS = pattern(
    r"(?:(?P<made>made|making|hit|hitting|sank|convert\w+|drain\w+|knock\w+ down|buried|drilled)"
    r"|(?P<taken>took|attempt\w+|requir\w+)|(?P<missed>miss\w+))(?: just| only)?$"
)
_RATE_FOLLOWS = pattern(r"^(?:on|at|\() # percent")
_TEAM_ELLIPSIS = pattern(
    r"(?:\w+ed|\w+ing|had|made|hit|got|with|to|to their|against|versus|vs|TEAM|'s|'|:|high|out|up|down"
    r"|TEAM \(|^)(?: just| only)?$"
)


def find_amounts(sentence: Sentence, taken: set[int]) -> list[Amount]:
    """The amounts in order, leaving out the numbers whose positions are `taken`."""
    found: Found = {}
    covered = set(taken)
    numeric = (shots, _stat_lines, _parts, percentages, counts, lists, _bare_numbers)
    for rule in (misses, nothings, *(numeric if sentence.numbers else ()), _times):
        for amount in rule(sentence, found):
            end = amount.position if amount.value is None else amount.end
            if covered.isdisjoint((amount.position, end)):
                found[amount.position] = amount
                covered.update(range(amount.position, end + 1))
    return sorted(found.values())


def _stat_lines(sentence: Sentence, _: Found) -> Iterator[Amount]:
    """ "18/6/5" or "18/6" is a player's points, rebounds and assists, and "48/38/80" a team's percentages."""
    for hit in sentence.find(_STAT_LINE):
        if all(float(number) <= 100 for number in hit().split()[::2]) and (
            " and " not in hit() or len(hit.players) == 1
        ):
            sure = " splits " not in hit.after or not hit.players
            for step, columns in enumerate(_PLAYERS_LINE if hit.players else _TEAMS_LINE):
                yield Amount(hit.first() + 2 * step, columns, hit.last(), anchor=hit.first(), sure=sure)
    for hit in sentence.find(_SHORT_LINE):
        points, other = map(float, hit().split()[::2])
        if sentence.words[hit.first() + 1].written == "/" and hit.focus.on_players and points > other:
            yield Amount(hit.first(), ("PTS",), hit.last())
            yield Amount(hit.last(), ("REB", "AST"), hit.last())


def _counting(columns: Columns, words: str) -> Columns:
    """Of the columns that a topic may mean, those that a whole number could count."""
    return tuple(column for column in sharpened(columns, words) if not column.endswith("_PCT"))


def _parts(sentence: Sentence, found: Found) -> Iterator[Amount]:
    """ "Four of the team's 14 steals", "five of them"."""
    for hit in sentence.find(_PART) if " of " in sentence.text else ():
        index, those, topic = hit.first(), hit("those"), sentence.topic_at(hit.last() + 1, hit.last() + 3)
        if topic is None and float(hit("whole") or hit("of_team") or 0) > _MOST_OF_ANYTHING_ELSE:
            topic = ("PTS",)
        columns = _counting(topic or (those and sentence.topic_before(index)) or (), sentence.lead_up(index))
        if not columns:
            continue
        if columns == ("FGA",) and those:
            columns = ("FGM", "FGA")
        is_own = " of his " in hit() and " 's " not in hit.match[0]
        is_a_players = hit.players and not is_own and not (those and hit.players == sentence.focus[0].owners)
        is_made = those and columns[0][-1] == "M" and _OF_SHOTS.search(hit.before)
        if is_a_players or is_made or _SOURCE_FOLLOWS.match(hit.after) or hit.focus.pool != "team":
            yield Amount(index, columns, hit.last())
        elif those and columns[0].endswith("REB") and (end := _AT_AN_END.match(hit.after)):
            yield Amount(index, (str(end.lastgroup),), hit.last())
        elif not those and sentence.period(index, hit.last() + 1):
            yield Amount(index, columns, hit.last(), sure=False)


def _times(sentence: Sentence, _: Found) -> Iterator[Amount]:
    """ "Turned it over six times", "connected twice from deep"."""
    for hit in sentence.find(_TIMES) if sentence.has(_HOW_OFTEN) else ():
        first, last, words = hit.first(), hit.last(), sentence.lead_up(hit.first())
        if (topic := sentence.topic_before(first, 1)) is None:
            topic = sentence.topic(first, last)
        is_beside = (sentence.topic_before(first, 3), sentence.topic_at(last + 1, last + 3)) != (None, None)
        columns = _counting(topic, words) if topic and topic != ("PTS",) and is_beside else ()
        if topic and columns and " miss" not in words:
            if topic[0] == "FT_PCT" and len(columns) > 1:
                columns = ("FTA", "FTM")
            value = {"twice": 2, "once": 1}.get(hit())
            yield Amount(first, columns, first if value else last, value=value)


def _bare_numbers(sentence: Sentence, found: Found) -> Iterator[Amount]:
    texts = [*sentence.texts, "."]
    for index in sentence.numbers:
        previous, following = texts[index - 1] if index else "", texts[index + 1]
        if index in found or float(texts[index]) > 200:
            continue
        is_label = any(cue.first == index + 1 for cue in sentence.periods)
        is_possessed = previous in ("'s", "'", "whose") and (
            is_verb(following) or (sentence.is_headline and not sentence.topic(index))
        )
        is_framed = (
            previous in _BEFORE_BARE
            or is_verb(previous)
            or previous.endswith("ing")
            or texts[max(0, index - 2)] == "to"
            or (previous == "on" and texts[index - 2].startswith("finish"))
        )
        if not (is_framed and (following in _AFTER_BARE or is_label or is_possessed)):
            continue
        before, after = sentence.before(index), sentence.after(index)
        is_bare = not (_NOT_BARE_BEFORE.search(before) or _NOT_BARE_AFTER.match(after))
        if is_bare and (columns := _understood(sentence, index, found)):
            is_a_grade = index < 4 and before.endswith(" PLAYER , ") and following == "."
            yield Amount(index, tuple(dict.fromkeys(columns)), index, sure=not is_a_grade)


def _understood(sentence: Sentence, index: int, found: Found) -> Columns:
    """What a number without a noun may count, the likeliest first."""
    before, after, focus = sentence.before(index), sentence.after(index), sentence.focus[index]
    if _LED_IN.search(before) and (beside := sentence.topic_before(index, 3)) is not None:
        return _counting(beside, before)
    if after.startswith(" from ") and (kind := shot_kind(after)):
        taken = () if " including " in before[-12:] else (f"{kind}A",)
        return _counting((f"{kind}M", f"{kind}_PTS", *taken), sentence.lead_up(index))
    if after.startswith(" attempts ") and (kind := shot_kind(after)):
        return (f"{kind}A",)
    earlier = latest(found, index)
    if earlier and earlier.column.endswith("_PCT") and _RATE_FOLLOWS.match(after):
        earlier = latest(found, earlier.position)  # "10 threes on 50 percent vs. 5 on 25 percent"
    if after.startswith((" attempts ", " tries ")):
        made = (f"{earlier.column[:-1]}A",) if earlier and earlier.column.endswith("M") else ()
        return (*made, "FGA", "FG3A", "FTA") if made or after.startswith(" attempts ") else ()
    if after.startswith((" on the offensive ", " at the offensive ")):
        return ("OREB",)
    is_labelled = not sentence.topics and any(cue.last < sentence.label_end for cue in sentence.periods)
    if is_labelled or _SCORES.search(before):
        return ("PTS",)
    if focus.on_players and (columns := implied(before)):
        return columns
    if any(not cue.meaning for cue in sentence.topics):
        return ()
    raised = tuple(column for cue in reversed(sentence.topics) if cue.first < index for column in cue.meaning)
    previous = earlier.columns if earlier else ()
    if before.endswith(" ( ") and (beside := sentence.topic_before(index, 2)):  # "more turnovers ( 25 )"
        return _counting(beside, sentence.around(index - 2))[:2]
    if match := _OF_SHOTS.search(before):  # "took 20 shots and missed 12"
        kinds = [
            kind_of_shot(one) for one in (*previous, *raised, *sentence.context.columns) if one[0] == "F"
        ]
        ending = {"made": "M", "taken": "A", "missed": "_MISSED"}[str(match.lastgroup)]
        return tuple(kind + ending for kind in (*kinds, "FG3", "FG", "FT")) if kinds else ()
    if _COMPARED.search(before):
        return previous if previous[:1] != ("PTS",) else ()
    is_large = float(sentence.texts[index]) > _MOST_OF_ANYTHING_ELSE
    if before.endswith(" TEAM ") and is_large and not sentence.topic_at(0, 2):
        return ("PTS",)  # "Hawks 101 , Bulls 99"
    if focus.on_players:
        return _of_a_player(sentence, index, earlier, raised, found)
    return _of_a_team(sentence, index, earlier, raised)


def _of_a_team(sentence: Sentence, index: int, earlier: Amount | None, raised: Columns) -> Columns:
    before = sentence.before(index)
    after = sentence.after(index)
    previous = earlier.columns if earlier else ()
    is_placed = sentence.period(index) or after.startswith((" TEAM ", " ( TEAM ) ", " from ", " for "))
    is_a_pronoun = sentence.texts[index] == "1" and sentence.word(index - 1) not in POSSESSIVE
    if is_a_pronoun or not (is_placed or _TEAM_ELLIPSIS.search(before)):
        return ()
    is_players = sentence.word(index - 2) == "PLAYER" or after.startswith((" from PLAYER ", " by PLAYER "))
    if is_players and earlier and earlier.end >= index - 5 and after.startswith(" from "):
        return (*previous, "PTS")  # "14 steals , four from Carroll"
    if is_players or (sentence.period(index) and not previous):
        return ("PTS", *previous, *raised)
    if earlier and earlier.column.endswith(("A", "_MISSED")) and earlier.anchor is not None:
        previous = (f"{kind_of_shot(earlier.column)}M", *previous)
    counted = tuple(column for column in raised if not column.endswith("_PCT"))
    carried = sentence.context.columns[:1]
    is_few = float(sentence.texts[index]) < 55 and sentence.focus[index].pool == "team"
    return (*previous, *counted, *raised) or ((*carried, "PTS") if is_few else ("PTS", *carried))


def _of_a_player(
    sentence: Sentence, index: int, earlier: Amount | None, raised: Columns, found: Found
) -> Columns:
    before, word, owners = sentence.before(index), sentence.word(index - 1), sentence.focus[index].owners
    if (sentence.texts[index] == "1" and word not in ("just", "only")) or before.endswith(" the only "):
        return ()
    if earlier is None:
        is_aside = before.endswith(" , with ")  # "Wall , with four , had the most steals"
        later = [cue.meaning[0] for cue in sentence.topics if is_aside and cue.first > index][:1]
        return ("PTS", *raised, *later, *sentence.context.columns[: 1 - bool(raised or len(owners) > 1)])
    if word == "and" and earlier.position == earlier.end == index - 2 and len(owners) == 1:  # "21 and 10"
        named = [cue.meaning[0] for cue in sentence.topics if cue.first < index]
        return (*(column for column in named if column in ("REB", "AST")), "REB", "AST")
    is_new_player = sentence.focus[earlier.position].owners != owners or word in POSSESSIVE
    scored = [amount.position for amount in found.values() if amount.column == "PTS"]
    has_points = any(is_new_player or sentence.focus[position].owners == owners for position in scored)
    if is_new_player and (not has_points or word in POSSESSIVE):
        return (*earlier.columns, "PTS", *(amount.column for amount in found.values()))
    is_further = (len(owners) > 1 and earlier.end == earlier.position) or _FINISHES.search(before)
    return ("PTS", earlier.column) if is_new_player or is_further or not has_points else ()
