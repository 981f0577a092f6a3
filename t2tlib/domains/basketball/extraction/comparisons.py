"""Rules that set one figure against another: "four more threes than", "matched", "twice as many"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.claims import (
    TONIGHT,
    Bound,
    Claim,
    Party,
    Pool,
    When,
    Yardstick,
)
from t2tlib.domains.basketball.extraction.contests import POINTS
from t2tlib.domains.basketball.extraction.cues import A_QUARTER, Columns
from t2tlib.domains.basketball.extraction.figures import figure
from t2tlib.domains.basketball.extraction.patterns import pattern, word_set
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence
from t2tlib.domains.basketball.extraction.standards import (
    ACCURACY,
    OTHERS,
    SCORING,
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
    r"|outnumber(?:ed|ing)"
    r"|topp(?:ed|ing)|bettered|outscor(?:ed|ing)|outrebound(?:ed|ing))|(?P<less>fell short of)"
)
_FACTORS = {"twice": 2, "double": 2, "triple": 3, "doubled": 2, "tripled": 3, "half": 0.5}
_ROUGHLY = pattern(
    r"(?:(?P<about>nearly|almost|about|roughly)|(?P<more>more than|over|at least)"
    r"|(?P<less>less than|fewer than))$"
)
_ANYONE = pattern(
    r"^(?:did )?(?:(?P<all>anyone|everyone|any (?:other )?player|all (?:other )?players)"
    r"|any(?: other| of his)?|all (?:of )?his|every other)"
)
_TURNS_ROUND = pattern(
    r"allow\w+|forc\w+|gave up|giving up|conced\w+|surrender\w+|caus\w+|h[eo]ld\w* (?:the )?TEAM|off"
)
_A_TOTAL = pattern(r"^PLAYER 's? # (?:on|in|with)")
_BY = pattern(r"^by (?P<size>#)")
_SCORE = pattern(r"^(?:by himself |alone )?(?:, )?(?P<own>#) (?:-|to) (?P<other>#)(?= [.,;] )")


def comparisons(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    """Adds the positions of the numbers that it reads to `taken`."""
    if not sentence.has(_COMPARING):
        return
    for cue, rule in ((_COMPARATIVE, _comparative), (_APART, _apart), (_LIKE, _alike), (_VERB, _by_a_verb)):
        for hit in sentence.find(cue):
            if hit("size"):
                taken.add(hit.first("size"))
            if hit.when.scope == "tonight" and hit.focus.party:
                yield from rule(hit)


def _claims(
    hit: Hit,
    word: int,
    columns: Columns,
    is_named: bool,
    standard: tuple[Party, str | None],
    relation: str | None,
) -> Iterator[Claim]:
    """The relation in words, if there is one, and the size of the gap, if that is given."""
    sentence, own, (other, other_column) = hit.sentence, hit.focus.party, standard
    assert own is not None
    period, stance = sentence.period(word), sentence.stance(hit.first())
    quarters = period.quarters if period else ()
    if not columns or period == A_QUARTER or (len(own.mentions) > 1 and own.is_team):
        return
    if own.key == other.key and not other_column:
        return
    # In "they had fewer rebounds than Miami", they can only be the other team.
    is_the_rival = (
        own.is_team and other.is_team and other.mentions[0].named and own.pool == other.pool == "team"
    )
    is_firm = (is_the_subjects(hit) or (is_the_rival and sentence.texts[0] in ("they", "it"))) and (
        other.is_team or len(other.mentions) == 1 or " combined " in hit.after or " together " in hit.after
    )
    turns_round = _TURNS_ROUND.search(sentence.lead_up(word))
    claim = Claim(
        "COMPARISON",
        own.mentions,
        str(relation),
        sentence.span(word),
        When(quarters=quarters),
        pool=own.pool,
        column=columns[0],
        others=other.mentions,
        against=Yardstick(columns[0], other.pool, quarters, True)
        if other_column == OTHERS
        else Yardstick(other_column or columns[0], other.pool, quarters),
        sure=is_firm,
        may_be_each=len(own.mentions) > 1,
        position=word,
        other_columns=columns[1:] if is_named or len(sentence.topics) == 1 else (*columns[1:], "PTS"),
    )
    if relation:
        is_only_topic = len({cue.meaning for cue in sentence.topics if cue.last < word}) == 1
        is_part = not quarters and hit.when.quarters
        sure = is_firm and stance != "open" and not turns_round and not is_part
        yield replace(
            claim,
            denied=stance == "denied",
            sure=sure and (is_named or is_only_topic or bool(hit("size")) or relation == "level"),
        )
    if hit("size"):
        yield replace(
            claim,
            type="MARGIN",
            value=float(hit("size")),
            span=hit.span("size"),
            sure=stance == "asserted"
            and (is_firm or (own.is_team and other.is_team and own.pool == other.pool)),
        )


def _comparative(hit: Hit) -> Iterator[Claim]:
    sentence, own, word = hit.sentence, hit.focus.party, hit.last()
    assert own is not None
    phrase = sentence.phrase(word)
    columns, is_named = compared_columns(sentence, hit.first(), word)
    is_quality = bool(hit("better") or hit("worse"))
    than = next(
        (
            index
            for index in range(word, min(word + 14, len(sentence.texts)))
            if sentence.texts[index] == "than"
        ),
        None,
    )
    if (
        than is not None
        and than not in phrase
        and sentence.texts[phrase.stop : phrase.stop + 2] not in (["and", "more"], ["and", "fewer"])
        and sentence.texts[than - 1] != ")"
    ):
        than = None
    is_counted = (
        hit("size")
        or any(
            cue.first == word + 1 + (sentence.texts[word + 1 : word + 2] in (["made"], ["total"]))
            or cue.last == word - 1
            for cue in sentence.topics
        )
        or SCORING.search(sentence.lead_up(word)[-10:])
        or hit.after.startswith(" than ")
    )
    nearby = sentence.words_of(range(max(phrase.start, word - 6), min(phrase.stop, word + 4)))
    is_aim = "".join(columns[:1]).endswith("_PCT") and (
        (is_named and ACCURACY.search(nearby))
        or (is_quality and hit.after.startswith((" from ", " at the ")))
    )
    if not (
        is_aim
        or (is_quality and is_named and (columns[:1] == ("REB",) or hit("size")))
        or (is_counted and not is_quality)
    ):
        return
    relation = "more" if hit("more") or hit("better") else "fewer"
    if than is not None and (anyone := _ANYONE.match(sentence.after(than))):
        yield from _than_anyone(hit, word, than, columns, relation, bool(anyone["all"]))
    elif than is not None and (standard := standard_at(sentence, than + 1, own, columns)):
        yield from _claims(hit, word, columns, is_named, standard, relation)
    elif than is None and own.is_team and (rival := sentence.rival(own, word)):
        if is_aim and not _COMPARES_TEAMS.search(sentence.words_of(range(max(0, word - 1), word + 1))):
            return  # "they shot better after halftime" compares them with themselves
        if (hit("size") and not is_named and not sentence.topics) or (
            columns == POINTS and hit("size") and sentence.texts[word] in ("more", "extra", "additional")
        ):
            return  # "added 30 more"
        yield from _claims(hit, word, columns, is_named, (rival, None), relation)
    elif than is None and hit("size") and is_named and (other := player_beside(sentence, own, word)):
        is_further = columns == POINTS and hit("more") and sentence.texts[word - 2] != "scored"
        if not is_further:  # "added two more points"
            yield from _claims(hit, word, columns, is_named, (other, None), relation)


_COMPARES_TEAMS = pattern(r"the|an?|more|less|superior|inferior|shot|were|was|but|slightly|much|far|even")


def _than_anyone(
    hit: Hit, word: int, than: int, columns: Columns, relation: str, is_everyone: bool
) -> Iterator[Claim]:
    sentence = hit.sentence
    rest = sentence.words_of(range(than, sentence.phrase(than).stop))
    if (
        hit.focus.on_players
        and columns
        and hit.when == TONIGHT
        and not hit("size")
        and sentence.stance(word) == "asserted"
    ):
        teams = [
            cue.meaning for cue in sentence.parties if cue.first in sentence.phrase(than) and cue.first > than
        ]
        is_own = all(party.mentions[0].entity.side == hit.focus.owners[0].entity.side for party in teams)
        pool: Pool = (
            "starters"
            if " starter" in rest
            else "bench"
            if " reserve" in rest
            else "game"
            if _WHOLE_GAME.search(rest)
            else "team"
        )
        if is_own and pool in ("team", "game"):
            yield Claim(
                "SOLE_RANK" if relation == "more" else "LOWEST",
                hit.focus.owners,
                1,
                sentence.span(word),
                pool=pool,
                column=columns[0],
                sure=hit.focus.is_firm,
            )


_WHOLE_GAME = pattern(r"in the game|on the (?:floor|court)|on either|in the building")


def _apart(hit: Hit) -> Iterator[Claim]:
    sentence, own = hit.sentence, hit.focus.party
    assert own is not None
    columns, is_named = compared_columns(sentence, hit.first(), hit.first())
    relation = "more" if hit("more") else "fewer"
    if (
        hit.focus.on_players
        and (is_named or (hit("size") and hit.before.endswith(" finished ")))
        and not hit.before.endswith((" and ", " with "))
        and (standard := standard_at(sentence, hit.last() + 1, own, columns))
    ):
        claims = list(
            _claims(hit, hit.first("more" if hit("more") else "less"), columns, True, standard, relation)
        )
        yield from claims
        if claims and not hit("size"):
            yield replace(claims[0], type="MARGIN", value=1, span=sentence.span(hit.first(), hit.first() + 1))


def _alike(hit: Hit) -> Iterator[Claim]:
    sentence, own, last = hit.sentence, hit.focus.party, hit.last()
    assert own is not None
    columns, is_named = compared_columns(sentence, last, last)
    start = (
        last + 1
        if hit("multiple")
        else next(
            (index + 1 for index in sentence.phrase(last) if index > last and sentence.texts[index] == "as"),
            None,
        )
    )
    factor = hit("times") or hit("multiple")
    rival = sentence.rival(own, last) if own.is_team and factor and start is None else None
    standard = (rival, None) if rival else standard_at(sentence, start, own, columns) if start else None
    roughly = _ROUGHLY.search(hit.before)
    for claim in _claims(hit, hit.first(), columns, is_named, standard, "level") if standard else ():
        if factor:
            size = 100 * (_FACTORS.get(factor) or float(factor.split()[0]))
            bound = _BOUNDS[roughly.lastgroup if roughly else "about" if factor.endswith("d") else None]
            yield replace(
                claim,
                type="SHARE",
                value=size,
                span=sentence.span(
                    hit.first() - (roughly[0].count(" ") if roughly else 0),
                    hit.last("times" if hit("times") else 0),
                ),
                bound=bound,
                sure=is_the_subjects(hit) and not claim.denied,
            )
        elif not roughly:
            yield replace(claim, span=hit.span())


_BOUNDS: dict[str | None, Bound] = {None: "exactly", "about": "about", "more": "at least", "less": "at most"}


def _by_a_verb(hit: Hit) -> Iterator[Claim]:
    sentence, own, word = hit.sentence, hit.focus.party, hit.first()
    assert own is not None
    if hit.before.endswith((" short of ", " shy of ", " from ", " close to ")):
        return
    is_passive = hit.after.startswith(" by ")
    start = (
        hit.last()
        + 1
        + (is_passive or hit.after.startswith(" with "))
        + 2 * hit.after.startswith(" him with ")
    )
    columns, is_named = compared_columns(sentence, word, word)
    if _A_TOTAL.match(hit.after):  # "matched Beal's 22 on two fewer shots"
        columns, is_named = POINTS, False
    is_out = hit().startswith("out") and not hit().startswith("outn")
    if hit.focus.on_players and is_out and _ANYONE.match(hit.after):
        yield from _than_anyone(hit, word, word, POINTS if "scor" in hit() else ("REB",), "more", True)
        return
    if not (standard := standard_at(sentence, start, own, columns)):
        return
    other, other_column = standard
    if other_column and other_column != OTHERS:  # "his seven turnovers exceeded his four assists"
        earlier = [cue.meaning for cue in sentence.topics if cue.last < word]
        columns = earlier[-1] if earlier else ()
    elif hit().startswith("topp") and other.is_team:
        return  # a player who "topped the Bulls" led them
    elif (
        own.is_team
        and other.is_team
        and (is_out or not is_named or " 's " not in hit.after[:14].replace(" ' ", " 's "))
    ):
        return  # results, which other rules read
    own_topic = next((cue.meaning for cue in sentence.topics if cue.last == word - 1), None)
    if own_topic and columns and not other_column and own_topic != columns:
        columns, standard = own_topic, (other, columns[0])  # "his 12 rebounds matched their turnover total"
    if is_out:
        columns, is_named = POINTS if hit().startswith("outs") else ("REB",), True
    for claim in _claims(
        hit,
        word,
        columns,
        is_named,
        standard,
        "level" if hit("level") else "fewer" if is_passive or hit("less") else "more",
    ):
        yield replace(claim, sure=claim.sure and is_named, span=sentence.span(word - is_passive, hit.last()))
        if is_out and (by := _BY.match(sentence.after(start))):
            yield replace(
                claim,
                type="MARGIN",
                value=float(by["size"]),
                span=sentence.span(start + by[0].count(" ")),
                denied=False,
            )
        if is_out and other_column is None:
            yield from _scored(claim, sentence, start, is_passive)


def _scored(claim: Claim, sentence: Sentence, start: int, is_passive: bool) -> Iterator[Claim]:
    """The two figures of "outscored the whole bench, 32-26". The other side is named from `start` on."""
    named = sentence.party_at(start)
    if named and claim.against and (match := _SCORE.match(sentence.after(named.last))):
        last = named.last + match[0].count(" ")
        sides = claim.party, Party(claim.others, claim.against.pool)
        for party, index in zip(sides, (last, last - 2) if is_passive else (last - 2, last), strict=True):
            value, span = float(sentence.texts[index]), sentence.span(index)
            yield replace(figure(party, claim.column, value, span, claim.when), sure=claim.sure)
