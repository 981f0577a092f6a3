"""Rules that set one figure against another: "four more threes than", "matched", "twice as many"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.claims import BOUNDS, TONIGHT, Claim, Party, Yardstick, relation
from t2tlib.domains.basketball.extraction.contests import POINTS
from t2tlib.domains.basketball.extraction.cues import A_QUARTER, Columns
from t2tlib.domains.basketball.extraction.figures import figure
from t2tlib.domains.basketball.extraction.grammar import pool_named
from t2tlib.domains.basketball.extraction.patterns import pattern, word_set
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence
from t2tlib.domains.basketball.extraction.standards import (
    ACCURACY,
    OTHERS,
    SCORING,
    Standard,
    compared_columns,
    is_the_subjects,
    player_beside,
    standard_at,
)

_COMPARING = word_set(
    "more extra additional higher greater fewer less lower better superior worse inferior poorer ahead clear "
    "above behind back short shy below many much often same twice doubled triple tripled times what "
    "matched matching equaled equaling equalled equalling tied tying exceeded exceeding surpassed surpassing "
    "outnumbered outnumbering topped topping bettered outscored outscoring outrebounded outrebounding double"
)
_NOUN = r"(?:(?:offensive |defensive |3pt |free |field |percentage )?(?!more|fewer|less|of |to |and )[a-z]+ )"
_COMPARATIVE = pattern(
    rf"(?:(?P<size>#) {_NOUN}?)?(?<!or )(?:(?P<more>more|extra|additional|higher|greater)"
    r"|(?P<less>fewer|less|lower)"
    r"|(?P<better>better|superior)|(?P<worse>worse|inferior|poorer))(?! than (?:#|half|a |once|twice|double"
    r"|enough|made up)| (?:wins?|victor\w+|loss|losses|defeats?|games?) )"
)
_APART = pattern(
    rf"(?:(?P<size>#)|a) {_NOUN}?(?:(?P<more>ahead of|clear of|above)|(?P<less>behind|back of|short of"
    r"|shy of|below))"
    r"(?= (?:PLAYER|him|teammate))"
)
_LIKE = pattern(
    r"(?:(?P<times>twice|half|double|triple|# times) )?(?:(?<!in )as (?:many|much|often)(?! as #)"
    r"|the same (?:number|amount|total))"
    r"|(?P<multiple>twice|doubled?|tripled?|# times)(?= (?:what|that of|TEAM 's?|the TEAM 's?|PLAYER 's?) )"
)
_VERB = pattern(
    r"(?P<level>match(?:ed|ing)|equall?(?:ed|ing)|tied|tying)|(?P<more>exceed(?:ed|ing)|surpass(?:ed|ing)"
    r"|outnumber(?:ed|ing)|topp(?:ed|ing)|bettered|outscor(?:ed|ing)|outrebound(?:ed|ing))"
    r"|(?P<less>fell short of)"
)
_FACTORS = {"twice": 2, "double": 2, "triple": 3, "doubled": 2, "tripled": 3, "half": 0.5}
_ROUGHLY = pattern(
    r"(?:(?P<about>nearly|almost|about|roughly)|(?P<at_least>more than|over|at least)"
    r"|(?P<at_most>less than|fewer than))$"
)
_ANYONE = pattern(r"^(?:did )?(?:anyone|everyone|any|all (?:other )?players|all (?:of )?his|every other)")
_TURNS_ROUND = pattern(
    r"allow\w+|forc\w+|gave up|giving up|conced\w+|surrender\w+|caus\w+|h[eo]ld\w* (?:the )?TEAM|off"
)
_A_TOTAL = pattern(r"^PLAYER 's? # (?:on|in|with)")
_WHOLE_GAME = pattern(r"in the game|on the (?:floor|court)|on either|in the building")
_COMPARES_TEAMS = pattern(r"the|an?|more|less|superior|inferior|shot|were|was|but|slightly|much|far|even")
_BY = pattern(r"^by (?P<size>#)")
_SCORE = pattern(r"^(?:by himself |alone )?(?:, )?(?P<own>#) (?:-|to) (?P<other>#)(?= [.,;] )")


def comparisons(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    if not sentence.has(_COMPARING):
        return
    for cue, rule in ((_COMPARATIVE, _comparative), (_APART, _apart), (_LIKE, _alike), (_VERB, _by_a_verb)):
        for hit in sentence.find(cue):
            if hit("size"):
                taken.add(hit.first("size"))
            if hit.when.scope == "tonight" and (own := hit.focus.party):
                yield from rule(hit, own)


def _claims(
    hit: Hit, word: int, columns: Columns, is_named: bool, standard: Standard, value: str
) -> Iterator[Claim]:
    """The relation in words, and the size of the gap, if that is given."""
    sentence, own, (other, other_column) = hit.sentence, Party(hit.focus.owners, hit.focus.pool), standard
    period, is_several = sentence.period(word), len(own.mentions) > 1
    if (
        not columns
        or period == A_QUARTER
        or (is_several and own.is_team)
        or (own.key == other.key and not other_column)
    ):
        return
    are_alike = own.is_team and other.is_team and own.pool == other.pool
    quarters = period.quarters if period else ()
    # In "they had fewer rebounds than Miami", they can only be the other team.
    is_the_rival = (
        are_alike and own.pool == "team" and other.mentions[0].named and sentence.texts[0] in ("they", "it")
    )
    is_one = (
        other.is_team or len(other.mentions) == 1 or " combined " in hit.after or " together " in hit.after
    )
    is_firm, is_the_rest = (is_the_subjects(hit) or is_the_rival) and is_one, other_column == OTHERS
    claim = replace(
        relation("COMPARISON", own, other, columns[0], value, sentence.span(word), quarters),
        against=Yardstick(
            other_column if other_column and not is_the_rest else columns[0],
            other.pool,
            quarters,
            is_the_rest,
        ),
        may_be_each=is_several,
        position=word,
        other_columns=columns[1:] if is_named or len(sentence.topics) == 1 else (*columns[1:], "PTS"),
    )
    is_only_topic = len({cue.meaning for cue in sentence.topics if cue.last < word}) == 1
    is_clear = is_named or is_only_topic or bool(hit("size")) or value == "level"
    is_open = (
        hit.stance == "open"
        or _TURNS_ROUND.search(sentence.lead_up(word))
        or (hit.when.quarters and not quarters)
    )
    yield replace(claim, denied=hit.stance == "denied", sure=is_firm and is_clear and not is_open)
    if hit("size"):
        sure = hit.is_asserted and (is_firm or are_alike)
        yield replace(claim, type="MARGIN", value=float(hit("size")), span=hit.span("size"), sure=sure)


def _than(sentence: Sentence, word: int) -> int | None:
    """The place of the "than" that belongs to a comparative."""
    if "than" not in sentence.texts[word : word + 14]:
        return None
    than, stop = sentence.texts.index("than", word), sentence.phrase(word).stop
    is_shared = sentence.texts[stop : stop + 2] in (["and", "more"], ["and", "fewer"])
    return than if than < stop or is_shared or sentence.texts[than - 1] == ")" else None


def _comparative(hit: Hit, own: Party) -> Iterator[Claim]:
    sentence, word, is_quality = hit.sentence, hit.last(), hit("better") or hit("worse")
    columns, is_named = compared_columns(sentence, hit.first(), word)
    noun = word + 1 + (sentence.word(word + 1) in ("made", "total"))
    has_a_noun = any(cue.first == noun or cue.last == word - 1 for cue in sentence.topics)
    is_counted = (
        hit("size")
        or has_a_noun
        or SCORING.search(sentence.lead_up(word)[-10:])
        or hit.after.startswith(" than ")
    )
    is_aim = "".join(columns[:1]).endswith("_PCT") and (
        (is_named and ACCURACY.search(sentence.around(word, 6, 4)))
        or (is_quality and hit.after.startswith((" from ", " at the ")))
    )
    if not (is_aim or (is_named and (columns[:1] == ("REB",) or hit("size")) if is_quality else is_counted)):
        return
    value, standard = "more" if hit("more") or hit("better") else "fewer", None
    if (than := _than(sentence, word)) is not None:
        if _ANYONE.match(sentence.after(than)):
            yield from _than_anyone(hit, word, than, columns, value)
            return
        standard = standard_at(sentence, than + 1, own, columns)
    elif own.is_team and (rival := sentence.rival(own, word)):
        # "They shot better after halftime" compares them with themselves, and "added 30 more" with nobody.
        is_own = is_aim and not _COMPARES_TEAMS.search(sentence.words_of(range(max(0, word - 1), word + 1)))
        is_added = columns == POINTS and sentence.texts[word] in ("more", "extra", "additional")
        is_further = hit("size") and (is_added or not (is_named or sentence.topics))
        standard = None if is_own or is_further else (rival, None)
    elif hit("size") and is_named and (other := player_beside(sentence, own, word)):
        is_further = columns == POINTS and hit("more") and sentence.texts[word - 2] != "scored"
        standard = None if is_further else (other, None)
    if standard:
        yield from _claims(hit, word, columns, is_named, standard, value)


def _than_anyone(hit: Hit, word: int, than: int, columns: Columns, value: str) -> Iterator[Claim]:
    sentence, players, rest = hit.sentence, hit.players, range(than, hit.sentence.phrase(than).stop)
    is_stated = hit.when == TONIGHT and sentence.stance(word) == "asserted"
    if hit("size") or not (players and columns and is_stated):
        return
    words, kind = sentence.words_of(rest), "SOLE_RANK" if value == "more" else "LOWEST"
    sides = {cue.meaning.entity.side for cue in sentence.parties if cue.first in rest[1:]}
    if sides <= {players[0].entity.side} and pool_named(words) == "team":
        claim = Claim(kind, players, 1, sentence.span(word), column=columns[0], sure=hit.focus.is_firm)
        yield replace(claim, pool="game") if _WHOLE_GAME.search(words) else claim


def _apart(hit: Hit, own: Party) -> Iterator[Claim]:
    sentence, index, group = hit.sentence, hit.first(), "more" if hit("more") else "less"
    columns, is_named = compared_columns(sentence, index, index)
    is_counted = is_named or (hit("size") and hit.before.endswith(" finished "))
    standard = standard_at(sentence, hit.last() + 1, own, columns) if hit.players and is_counted else None
    if standard and not hit.before.endswith((" and ", " with ")):
        for claim in _claims(hit, hit.first(group), columns, True, standard, group.replace("less", "fewer")):
            yield claim
            if not hit("size"):
                yield replace(claim, type="MARGIN", value=1, span=sentence.span(index, index + 1))


def _alike(hit: Hit, own: Party) -> Iterator[Claim]:
    sentence, last, factor = hit.sentence, hit.last(), hit("times") or hit("multiple")
    columns, is_named = compared_columns(sentence, last, last)
    after_as = (one + 1 for one in range(last + 1, sentence.phrase(last).stop) if sentence.texts[one] == "as")
    start = last + 1 if hit("multiple") else next(after_as, None)
    rival = sentence.rival(own, last) if own.is_team and factor and start is None else None
    standard = (rival, None) if rival else standard_at(sentence, start, own, columns) if start else None
    roughly = _ROUGHLY.search(hit.before)
    for claim in _claims(hit, hit.first(), columns, is_named, standard, "level") if standard else ():
        if factor:
            size = 100 * (_FACTORS.get(factor) or float(factor.split()[0]))
            bound = BOUNDS[roughly.lastgroup] if roughly else "about" if factor.endswith("d") else "exactly"
            first = hit.first() - (roughly[0].count(" ") if roughly else 0)
            span = sentence.span(first, hit.last("times" if hit("times") else 0))
            sure = is_the_subjects(hit) and not claim.denied
            yield replace(claim, type="SHARE", value=size, span=span, bound=bound, sure=sure)
        elif not roughly:
            yield replace(claim, span=hit.span())


def _by_a_verb(hit: Hit, own: Party) -> Iterator[Claim]:
    sentence, word, is_passive = hit.sentence, hit.first(), hit.after.startswith(" by ")
    if hit.before.endswith((" short of ", " shy of ", " from ", " close to ")):
        return
    start = hit.last() + 1 + hit.after.startswith((" by ", " with ")) + 2 * hit.after.startswith(" him with ")
    columns, is_named = compared_columns(sentence, word, word)
    if _A_TOTAL.match(hit.after):  # "matched Beal's 22 on two fewer shots"
        columns, is_named = POINTS, False
    outdone_in = POINTS if hit().startswith("outs") else ("REB",) if hit().startswith("outr") else ()
    if hit.players and outdone_in and _ANYONE.match(hit.after):
        yield from _than_anyone(hit, word, word, outdone_in, "more")
        return
    if not (standard := standard_at(sentence, start, own, columns)):
        return
    other, other_column = standard
    is_possessed = " 's " in hit.after[:14].replace(" ' ", " 's ")
    if other_column and other_column != OTHERS:  # "his seven turnovers exceeded his four assists"
        columns = sentence.topic_before(word) or ()
    elif hit().startswith("topp") and other.is_team:
        return  # a player who "topped the Bulls" led them
    elif own.is_team and other.is_team and (outdone_in or not (is_named and is_possessed)):
        return  # results, which other rules read
    if (
        (own_topic := sentence.topic_before(word, 1))
        and columns
        and not other_column
        and own_topic != columns
    ):
        columns, standard = own_topic, (other, columns[0])  # "his 12 rebounds matched their turnover total"
    if outdone_in:
        columns, is_named = outdone_in, True
    value = "level" if hit("level") else "fewer" if is_passive or hit("less") else "more"
    for claim in _claims(hit, word, columns, is_named, standard, value):
        yield replace(claim, sure=claim.sure and is_named, span=sentence.span(word - is_passive, hit.last()))
        if outdone_in and (by := _BY.match(sentence.after(start))):
            span = sentence.span(start + by[0].count(" "))
            yield replace(claim, type="MARGIN", value=float(by["size"]), span=span, denied=False)
        named = sentence.party_at(start) if outdone_in and other_column is None else None
        if named and (
            score := _SCORE.match(sentence.after(named.last))
        ):  # "outscored the whole bench, 32-26"
            last = named.last + score[0].count(" ")
            for party, index in zip(
                (own, other), (last, last - 2) if is_passive else (last - 2, last), strict=True
            ):
                size, span = float(sentence.texts[index]), sentence.span(index)
                yield figure(party, claim.column, size, span, claim.when, sure=claim.sure)
