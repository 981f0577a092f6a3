"""Rules for a player's place among others: "led the team", "a game-high 30", "the most of any Hawk"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from t2tlib.domains.basketball.extraction.claims import TONIGHT, Claim, Mention, Pool, When
from t2tlib.domains.basketball.extraction.contests import POINTS, sharpened
from t2tlib.domains.basketball.extraction.counts import NOUN
from t2tlib.domains.basketball.extraction.cues import A_QUARTER, Columns, Cue
from t2tlib.domains.basketball.extraction.grammar import pool_named
from t2tlib.domains.basketball.extraction.patterns import MODIFIER, ORDINAL, pattern, whole_number
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

_BENCH = r"bench|reserves"
_LEADS = pattern(
    r"(?P<verb>led|leading|paced|pacing|leads?|topped|topping) (?:the way|the charge|the attack"
    r"|(?P<game>(?:all|the game 's) (?:scorers|players|rebounders)|everyone|both (?:teams|sides)"
    r"|the game(?= in | with ))"
    rf"|(?:the |his |all )?(?:TEAM (?:'s? )?|team 's )?(?:(?P<bench>{_BENCH})|(?P<starters>starters)|team"
    r"|club|TEAM))"
)
_LED_BY = pattern(
    rf"(?:(?P<bench>{_BENCH})|TEAM|they|team|\)) (?:were|was) (?:\w+ )?(?P<verb>led|paced) by"
    r" (?:[a-z]+ ){0,6}?(?P<player>PLAYER)"
)
_TOP_SCORER = pattern(
    r"(?P<verb>(?P<sole>high point man)|(?:(?P<next>next|second|third|fourth) )?(?:leading|top|high|highest"
    r"|best|(?P<low>low(?:est)?)) (?:scorer|(?P<rebounder>rebounder))s?|top scored)"
)
_HIGH = pattern(
    r"(?P<verb>(?P<pool>game|team|bench) (?:highs?|leading|best|(?P<low>low|worst))"
    r"|(?P<shared>for|shared|share of) the (?P<whose>game|team|scoring) lead)"
)
_THE_MOST = pattern(
    r"(?P<verb>(?:the )?(?:most|(?P<low>fewest))) (?:(?!of|by|on|in|among)[a-z]+ ){0,2}(?:(?:of|by|for) "
    r"(?:any|all|either)\w*|on (?:the|his) team|among|in the game)"
)
_UNBEATEN = pattern(
    r"(?P<verb>nobody)(?: else)?(?: (?:in the game|on the floor|on either (?:team|side)))? "
    r"(?:could )?(?:match|topp?|better|beat|equall?|outscor|exceed)\w* (?:his|him)"
)
_NOBODY_MORE = pattern(
    r"(?P<verb>nobody|no (?:player|TEAM))(?: (?!else)[a-z]+){1,5} more(?: [a-z]+)? than (?P<player>PLAYER)"
)
_WIDE = pattern(r"game 's|in the game|of the game|on the (?:floor|court)|either (?:team|side)|all scorers")
_SEASON_HIGH = pattern(rf"(?P<verb>season (?:high|best))(?: of)? # (?:{NOUN})")
_SEASON_HIGH_IN = pattern(
    rf"(?:was|marked) an? (?:new )?(?P<verb>season high) (?:in|: PLAYER 's? previous best was #) (?:{NOUN})"
)
_PLACED = pattern(rf"(?:was|finished) (?P<rank>{ORDINAL}) on the (?:team|TEAM)")
_BEHIND = pattern(r"(?:right|close|not far|just) behind(?= him| with| ,)")
_OTHER_SENSE = pattern(
    r"^(?:\( # - # \) )?(?:to|past|back|on|over|into|through|out|from|by example|defensively|'s?)"
)
_ALSO_IN = pattern(r"^in (?:both )?(?:scoring|points|rebound\w+|assists|steals|blocks|minutes) and")
_FROM_THE_BENCH = pattern(r"^(?:in scoring )?(?:off|for) the bench")
_NOT_FIRST = pattern(r"(?:second|next|help\w*|helped to)$")
_TRAILS = pattern(r"(?:behind|shy of|short of) (?:the|PLAYER for the)$")
_UNQUALIFIED = pattern(
    r"^(?:[,.:;]|with|was|were|at #|for|off the bench|among|PLAYER|and|but|on the (?:night|team|floor)"
    r"|in the (?:game|win|loss)|of the (?:game|night))"
)
_OF_THE_BENCH = pattern(r"(?:the|'s|') (?:bench|reserves)")
_OF_A_SEASON = pattern(
    r"season|league|history|franchise|all time|nba|career|their (?:\w+ )?(?:leading|top)|without|miss\w+"
    r"|injur\w+|remains"
)


def rankings(sentence: Sentence) -> Iterator[Claim]:
    for rule in (_leaders, _top_scorers, _highs, _superlatives, _season_highs, _places):
        yield from rule(sentence)


def _counted(sentence: Sentence, number: int) -> Cue[Columns] | None:
    """The noun after a number."""
    cue = next((cue for cue in sentence.topics if cue.first > number), None)
    between = sentence.texts[number + 1 : cue.first] if cue else []
    return cue if all(re.fullmatch(MODIFIER, word) for word in between) else None


def _columns(hit: Hit) -> Columns:
    """What a player led in: the category named, else the figure beside it, else points."""
    sentence, last = hit.sentence, hit.last()
    topics = [
        cue
        for cue in sentence.topics
        if not hit.players or (cue.meaning and sentence.focus[cue.first].owners == hit.players)
    ]
    following = [cue for cue in topics if cue.first > last]
    if hit().endswith(("scorers", "rebounders")):
        return POINTS if hit().endswith("scorers") else ("REB",)
    if hit.after.startswith((" in ", " on the ")):
        return next((cue.meaning for cue in following if cue.first <= last + 3), ())
    earlier = [
        cue.meaning for cue in topics if cue.first in sentence.phrase(hit.first()) and cue.last < hit.first()
    ]
    counted = {index: _counted(sentence, index) for index in sentence.numbers}
    figures = [cue.meaning for cue in topics if cue in counted.values()]
    bare = next((index for index in sentence.numbers if index > last), None)
    if earlier and sentence.texts[hit.first() - 1] != "to":
        return (*earlier[-1], *chain(*earlier), *(POINTS if POINTS in figures else ()))
    if bare is not None and hit.after.startswith(" with "):
        return next((cue.meaning for cue in following if cue == counted[bare]), POINTS)
    return POINTS if POINTS in figures or not figures else (*figures[0], "PTS")


def _rank(
    hit: Hit, players: tuple[Mention, ...], pool: Pool, columns: Columns, kind: str = "RANK"
) -> Iterator[Claim]:
    sentence, index = hit.sentence, hit.first("verb")
    stance = sentence.stance(index)
    columns = tuple(column for column in sharpened(columns, hit.clause) if not column.endswith("_PCT"))
    if players and columns and hit.when == TONIGHT and stance != "open":
        claim = Claim(
            kind, players, 1, hit.span("verb"), pool=pool, denied=stance == "denied", position=index
        )
        yield replace(claim, column=columns[0], other_columns=columns[1:])


def _leaders(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_LEADS, _LED_BY):
        players = hit.mentions("player") or hit.players
        is_of_starters = hit("starters") or " among the starters " in sentence.text
        pool: Pool = "game" if hit("game") else "starters" if is_of_starters else "team"
        if hit("bench") or _FROM_THE_BENCH.match(hit.after):
            pool = "bench"
        is_other_sense = (
            not hit("player") and _OTHER_SENSE.match(hit.after) and not hit.after.startswith(" on the glass ")
        )
        is_result = (
            hit("verb").startswith("top")
            and hit().endswith("TEAM")
            and not hit.after.startswith((" with ", " in "))
        )
        if is_other_sense or is_result or _NOT_FIRST.search(hit.before) or hit() == "leading TEAM":
            continue
        yield from _rank(hit, players, pool, _columns(hit))
        if also := _ALSO_IN.match(hit.after):
            place = hit.last() + also[0].count(" ") + 1
            for claim in _rank(hit, players, pool, sentence.topic_at(place) or ()):
                yield replace(claim, span=sentence.span(place), position=place)


def _top_scorers(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_TOP_SCORER):
        players, words = hit.players, sentence.around(hit.first())
        if is_named_next := hit.after.startswith((" PLAYER ", " , PLAYER ", " : PLAYER ", " was PLAYER ")):
            players = sentence.mentions(sentence.texts.index("PLAYER", hit.last()))
        is_a_title = hit.after.startswith(" PLAYER ") and hit.first() > 2
        is_qualified = hit.before.endswith((" other ", " fifth ")) or not _UNQUALIFIED.match(hit.after)
        if is_a_title or is_qualified or _OF_A_SEASON.search(words):
            continue
        unit: Pool = (
            "starters" if " starters " in words else "bench" if _OF_THE_BENCH.search(words) else "team"
        )
        columns = ("REB",) if hit("rebounder") else POINTS
        kind = "SOLE_RANK" if hit("sole") else "LOWEST" if hit("low") else "RANK"
        for claim in _rank(hit, players, "game" if _WIDE.search(words) else unit, columns, kind):
            if hit("next"):
                place = whole_number(hit("next").replace("next", "second"))
                span = players[0].span if is_named_next else claim.span
                sure = hit("next") != "next" or _one_ahead(sentence, players[0])
                claim = replace(claim, type="PLACE", subjects=players[:1], value=place, span=span, sure=sure)
            yield claim


def _one_ahead(sentence: Sentence, player: Mention) -> bool:
    """Whether "the next-best scorer" can only be the second: one teammate has been named."""
    return sum(one.side == player.entity.side and one != player.entity for one in sentence.context.named) == 1


def _highs(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_HIGH):
        last = hit.last() + hit.after.startswith((" of ", " with ", " in "))
        is_counted = last + 1 in sentence.numbers
        near = (cue for cue in sentence.topics if last < cue.first <= last + 2)
        noun = next(near, _counted(sentence, last + 1) if is_counted else None)
        topic = noun.meaning if noun else None
        earlier = sentence.topic_before(hit.first())
        if is_counted and not topic and sentence.texts[last + 2 : last + 3] == ["times"]:
            continue
        columns = topic or (POINTS if is_counted or not earlier else (*earlier, "PTS"))
        name = hit("pool") or hit("whose")
        pool: Pool = "game" if name == "game" else "bench" if name == "bench" else "team"
        players = _holder(hit, last + 2)
        if hit("low") == "worst" or _TRAILS.search(sentence.lead_up(hit.first())):
            continue
        kind = "LOWEST" if hit("low") else "RANK"
        period = sentence.period(hit.first())
        is_a_quarter = period and len(period.quarters) == 1 and period != A_QUARTER
        if hit.whole_team and name == "game" and columns == POINTS and period and is_a_quarter:
            when = When(quarters=period.quarters)
            sure = hit.focus.is_firm and " held " not in sentence.text.replace(" were held ", " ")
            yield Claim("QUARTER_RANK", (hit.whole_team,), not hit("low"), hit.span("verb"), when, sure=sure)
        is_each = (
            hit("shared") or hit.before.endswith(" shared the ") or {"each", "apiece"} & set(sentence.texts)
        )
        for holders in zip(players) if is_each else [players]:
            yield from _rank(hit, holders, pool, columns, kind)


def _holder(hit: Hit, end: int) -> tuple[Mention, ...]:
    """The players in view, unless the figure is said to come from another."""
    sentence = hit.sentence
    for start in (end, end + 1):
        if sentence.texts[start : start + 2] in (["from", "PLAYER"], ["by", "PLAYER"]):
            return sentence.mentions(start + 1)
    if sentence.texts[max(0, hit.first() - 2) : hit.first()] in (["PLAYER", "'s"], ["PLAYER", "'"]):
        return sentence.mentions(hit.first() - 2)
    return hit.players


def _superlatives(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_NOBODY_MORE):
        if (topic := sentence.topic_at(hit.first() + 1, hit.last() - 1)) is None:
            topic = POINTS if " scored " in hit() else ()
        players = hit.mentions("player")
        for claim in _rank(hit, players, "game" if _WIDE.search(f"{hit.match[0]} ") else "team", topic):
            yield replace(claim, span=sentence.span(hit.last() - 2, hit.last()))
    for hit in sentence.find(_THE_MOST, _UNBEATEN):
        words, is_most = sentence.around(hit.first()), hit.match.re is _THE_MOST
        earlier = [cue.meaning for cue in reversed(sentence.topics) if is_most and cue.last < hit.first()]
        columns = sentence.topic(hit.first()) or tuple(one for one in chain(*earlier) if one != "MIN")[:2]
        pool = "game" if _WIDE.search(words) else pool_named(words)
        players = hit.players if is_most else hit.focus.players[-1:]
        if not _OF_A_SEASON.search(words):
            yield from _rank(hit, players, pool, columns or POINTS, "LOWEST" if hit("low") else "RANK")


def _season_highs(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_SEASON_HIGH, _SEASON_HIGH_IN):
        players = _holder(hit, hit.last() + 1) or (() if hit.focus.owners else hit.focus.players)
        if len(players) == 1 and hit.is_stated:
            yield Claim("SEASON_HIGH", players, True, hit.span("verb"), column=hit.which)


def _places(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_PLACED):
        if hit.players and hit.when == TONIGHT and (columns := _columns(hit)):
            yield Claim(
                "PLACE", hit.players[:1], whole_number(hit("rank")), hit.span("rank"), column=columns[0]
            )
    for hit in sentence.find(_BEHIND):
        if hit.players and sentence.context.players and sentence.topic(hit.last()) in (None, POINTS):
            ahead = Mention(sentence.context.players[0], hit.span(), named=False)
            yield Claim("BEHIND", hit.players[:1], True, hit.span(), others=(ahead,))
