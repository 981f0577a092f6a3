"""Rules that set one figure against another: "four more threes than", "matched", "twice as many"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.claims import TONIGHT, Bound, Claim, Mention, Party, When, Yardstick
from t2tlib.domains.basketball.extraction.contests import POINTS, sharpened
from t2tlib.domains.basketball.extraction.cues import A_QUARTER, Columns, Cue
from t2tlib.domains.basketball.extraction.grammar import POSSESSIVE, is_verb
from t2tlib.domains.basketball.extraction.patterns import pattern
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

_NOUN = r"(?:(?:offensive |defensive |3pt |free |field )?(?!more|fewer|less|of |to |and )[a-z]+ )"
_COMPARATIVE = pattern(
    rf"(?:(?P<size>#) {_NOUN}?)?(?<!or )(?:(?P<more>more|extra|additional|higher|greater)"
    r"|(?P<less>fewer|less|lower)"
    r"|(?P<better>better|superior)|(?P<worse>worse|inferior|poorer))(?! than (?:#|half|a |once|twice|double"
    r"|enough|made up))"
)
_APART = pattern(
    rf"(?:(?P<size>#)|a) {_NOUN}?(?:(?P<more>ahead of|clear of|above)|(?P<less>behind|back of|short of"
    r"|shy of|below))"
    r"(?= (?:PLAYER|him|teammate))"
)
_LIKE = pattern(
    r"(?:(?P<times>twice|half|double|triple|# times) )?(?:as (?:many|much|often)(?! as #)"
    r"|the same (?:number|amount|total))"
    r"|(?P<multiple>twice|doubled?|tripled?|# times)(?= (?:what|that of|TEAM 's?|the TEAM 's?|PLAYER 's?) )"
)
_VERB = pattern(
    r"(?P<level>match(?:ed|ing)|equall?(?:ed|ing)|tied|tying)|(?P<more>exceed(?:ed|ing)|surpass(?:ed|ing)"
    r"|outnumber(?:ed|ing)"
    r"|topp(?:ed|ing)|bettered|outscor(?:ed|ing)|outrebound(?:ed|ing))|(?P<less>fell short of)"
)
_FRACTIONS = {"half": 50, "a third": 100 / 3, "1 third": 100 / 3, "a quarter": 25, "2 thirds": 200 / 3}
_SHARE = pattern(
    r"(?:(?P<at_least>more than|over|at least|better than)|(?P<at_most>less than|fewer than|under)"
    r"|(?P<about>nearly|almost|about|around|roughly|close to))?"
    rf" ?(?P<size>(?P<percent>#) percent|{'|'.join(_FRACTIONS)})(?: of)?(?= (?:the |his "
    r"|their )?(?:(?:TEAM|team|club) 's?|total|offense|scoring) )"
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
_ACCURACY = pattern(r"sho+t|shooting|shooters?|accura\w+|efficient\w*|percentage")
_SCORING = pattern(r"scor\w+|outscor\w+")


def comparisons(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    """Adds the positions of the numbers that it reads to `taken`."""
    for hit in sentence.find(_SHARE) if " of " in sentence.text or " half " in sentence.text else ():
        yield from _share(hit, taken)
    for cue, rule in ((_COMPARATIVE, _comparative), (_APART, _apart), (_LIKE, _alike), (_VERB, _by_a_verb)):
        for hit in sentence.find(cue):
            if hit("size"):
                taken.add(hit.first("size"))
            if hit.when.scope == "tonight" and hit.focus.party:
                yield from rule(hit)


def _columns(sentence: Sentence, first: int, last: int) -> tuple[Columns, bool]:
    """What is compared, and whether the phrase says so itself."""
    words = sentence.words_of(sentence.phrase(first))
    topic = sentence.topic(first, last)
    if first in sentence.numbers and sentence.texts[last + 1] in ("on", "than", ",", "."):
        topic = topic if any(first < cue.first <= last for cue in sentence.topics) else None
    if topic is None and _ACCURACY.search(words):
        return ("FG_PCT",), True
    if topic is None and " played " in words:
        return ("MIN",), True
    if topic is None and _SCORING.search(words):
        return POINTS, True
    if topic is not None:
        is_open = sentence.texts[last + 1] == "attempts"  # of whichever kind was last spoken of
        kinds = [
            column
            for cue in sentence.topics
            if is_open and cue.last < first
            for column in cue.meaning
            if column[-1] == "A"
        ]
        kinds += ["FG3A"] * (is_open and " 3 point " in sentence.text)
        return (*kinds, *(topic[:1] if is_open else sharpened(topic, words))), True
    earlier = [cue.meaning for cue in sentence.topics if cue.last < first]
    return (sharpened(earlier[-1], words) if earlier else POINTS), False


def _standard(
    sentence: Sentence, start: int, own: Party, columns: Columns
) -> tuple[Party, str | None] | None:
    """What is named from `start` on: another party, or another of the subject's own columns."""
    texts = [*sentence.texts, "", "", "", ""]
    start += 2 * (texts[start : start + 2] in (["that", "of"], ["those", "of"])) + (texts[start] == "what")
    if texts[start] == "him" and sentence.context.players:
        earlier = [
            cue.meaning
            for cue in sentence.parties
            if cue.first < start and not cue.meaning.is_team and cue.meaning.key != own.key
        ]
        return earlier[-1] if earlier else Party(
            (Mention(sentence.context.players[-1], sentence.span(start), named=False),)
        ), None
    if match := _THE_OTHERS.match(sentence.words_of(range(start, start + 10))):
        team = sentence.roster.team_of(own.mentions[0].entity)
        is_theirs = all(
            cue.meaning.mentions[0].entity == team
            for cue in sentence.parties
            if start <= cue.first < start + match[0].count(" ")
        )
        if own.is_team or not team or not is_theirs:
            return None
        return Party(
            (Mention(team, sentence.span(start), named=False),),
            "starters" if " starters " in match[0] else "team",
        ), _OTHERS
    if cue := sentence.party_at(start):
        party, rest = cue.meaning, sentence.words_of(range(cue.last + 1, sentence.phrase(cue.last).stop))
        if party.is_team and party.pool == "team":
            if " bench " in rest or " reserves " in rest or " starters " in rest:
                party = party._replace(pool="starters" if " starters " in rest else "bench")
            elif own.is_team:
                party = (
                    party._replace(pool=own.pool)
                    if texts[cue.last + 1] in POSSESSIVE or " theirs " in rest
                    else party
                )
            if texts[cue.last + 1] in POSSESSIVE and not _OF_A_TEAM.match(rest):
                return None  # "the Pacers' next-best scorer"
        later = next(
            (
                one.meaning
                for one in sentence.topics
                if one.first == cue.last + 2 and is_verb(texts[cue.last + 1])
            ),
            None,
        )
        if later and later[0] not in columns:
            return party, later[0]  # "as many assists as Bell had points"
        is_own = party.key == own.key
        return (
            None
            if is_own or (" combined " in rest and not party.is_team and len(party.mentions) == 1)
            else (party, None)
        )
    start += texts[start] in ("his", "their")
    start += texts[start].isdecimal()
    start += texts[start] == "made"
    topic = next((cue.meaning for cue in sentence.topics if cue.first == start), None)
    return (own, topic[0]) if topic and topic != columns else None


_BY = pattern(r"^by (?P<size>#)")
_OTHERS = "OTHERS"
_THE_OTHERS = pattern(
    r"^(?:(?:all (?:of )?)?his teammates|the other (?:# )?(?:TEAM )?starters) combined|^the rest of "
    r"(?:the|his) (?:team|TEAM|starters)"
)
_OF_A_TEAM = pattern(
    r"^'s?(?: (?:#|total|entire|whole|output|score|\w+ total|bench|reserves|starters)|$| \.)"
)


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
    is_firm = _is_the_subjects(hit) and (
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
        if other_column == _OTHERS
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


def _is_the_subjects(hit: Hit) -> bool:
    """In "he helped the bench to 45 , two fewer than the starters", it is not he who has fewer."""
    sentence, own = hit.sentence, hit.focus.party
    phrase = sentence.phrase(hit.first())
    if phrase.start == 0 or any(
        is_verb(word) or word.endswith("ing") for word in sentence.texts[phrase.start : hit.first() + 1]
    ):
        return hit.focus.is_firm
    earlier = sentence.phrase(phrase.start - 1)

    def is_object(cue: Cue[Party]) -> bool:
        return sentence.texts[cue.first - 1 - (sentence.texts[cue.first - 1] == "the")] not in (
            "for",
            "against",
        )

    return hit.focus.is_firm and not any(
        cue.first in earlier and own and cue.meaning.key != own.key and is_object(cue)
        for cue in sentence.parties
    )


def _comparative(hit: Hit) -> Iterator[Claim]:
    sentence, own, word = hit.sentence, hit.focus.party, hit.last()
    assert own is not None
    phrase = sentence.phrase(word)
    columns, is_named = _columns(sentence, hit.first(), word)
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
        or _SCORING.search(sentence.lead_up(word)[-10:])
        or hit.after.startswith(" than ")
    )
    is_aim = (
        is_named
        and columns[:1]
        and columns[0].endswith("_PCT")
        and _ACCURACY.search(
            sentence.words_of(range(max(phrase.start, word - 6), min(phrase.stop, word + 4)))
        )
    )
    is_aim = is_aim or (
        is_quality
        and columns[:1]
        and columns[0].endswith("_PCT")
        and hit.after.startswith((" from ", " at the "))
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
    elif than is not None and (standard := _standard(sentence, than + 1, own, columns)):
        yield from _claims(hit, word, columns, is_named, standard, relation)
    elif than is None and own.is_team and (rival := sentence.rival(own, word)):
        if is_aim and not _COMPARES_TEAMS.search(sentence.words_of(range(max(0, word - 1), word + 1))):
            return  # "they shot better after halftime" compares them with themselves
        if (hit("size") and not is_named and not sentence.topics) or (
            columns == POINTS and hit("size") and sentence.texts[word] in ("more", "extra", "additional")
        ):
            return  # "added 30 more"
        yield from _claims(hit, word, columns, is_named, (rival, None), relation)


_COMPARES_TEAMS = pattern(r"the|an?|more|less|superior|inferior|shot|were|was|but")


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
        pool = (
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
    columns, is_named = _columns(sentence, hit.first(), hit.first())
    relation = "more" if hit("more") else "fewer"
    if (
        hit.focus.on_players
        and (is_named or (hit("size") and hit.before.endswith(" finished ")))
        and not hit.before.endswith((" and ", " with "))
        and (standard := _standard(sentence, hit.last() + 1, own, columns))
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
    columns, is_named = _columns(sentence, last, last)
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
    standard = (rival, None) if rival else _standard(sentence, start, own, columns) if start else None
    roughly = _ROUGHLY.search(hit.before)
    for claim in _claims(hit, hit.first(), columns, is_named, standard, "level") if standard else ():
        if factor:
            size = 100 * (_FACTORS.get(factor) or float(factor.split()[0]))
            bound = _BOUNDS[roughly.lastgroup if roughly else "about" if factor.endswith("d") else None]
            yield replace(
                claim,
                type="SHARE",
                value=size,
                span=hit.span("times" if hit("times") else 0),
                bound=bound,
                sure=_is_the_subjects(hit) and not claim.denied,
            )
        elif not roughly:
            yield replace(claim, span=hit.span())


_BOUNDS: dict[str | None, Bound] = {None: "exactly", "about": "about", "more": "at least", "less": "at most"}


def _by_a_verb(hit: Hit) -> Iterator[Claim]:
    sentence, own, word = hit.sentence, hit.focus.party, hit.first()
    assert own is not None
    is_passive = hit.after.startswith(" by ")
    start = (
        hit.last()
        + 1
        + (is_passive or hit.after.startswith(" with "))
        + 2 * hit.after.startswith(" him with ")
    )
    columns, is_named = _columns(sentence, word, word)
    is_out = hit().startswith("out") and not hit().startswith("outn")
    if hit.focus.on_players and is_out and _ANYONE.match(hit.after):
        yield from _than_anyone(hit, word, word, POINTS if "scor" in hit() else ("REB",), "more", True)
        return
    if not (standard := _standard(sentence, start, own, columns)):
        return
    other, other_column = standard
    if other_column and other_column != _OTHERS:  # "his seven turnovers exceeded his four assists"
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


def _share(hit: Hit, taken: set[int]) -> Iterator[Claim]:
    sentence, own = hit.sentence, hit.focus.party
    whole = sentence.party_at(hit.last() + 1)
    if not whole and own and (team := sentence.roster.team_of(own.mentions[0].entity)):
        whole = Cue(hit.last(), hit.last(), Party((Mention(team, hit.span(), named=False),)))
    topic = whole and next(
        (cue.meaning for cue in sentence.topics if whole.last < cue.first <= whole.last + 4), None
    )
    if hit("percent") and topic and len(topic) > 1:
        return  # a shooting percentage
    taken.add(hit.first("size"))
    earlier = [cue.meaning for cue in sentence.topics if cue.last < hit.first()]
    columns = topic or (earlier[-1] if earlier else POINTS)
    if own and whole and columns and hit.when == TONIGHT and own.key != whole.meaning.key:
        bound = next((name for name in ("at_least", "at_most", "about") if hit(name)), "exactly")
        yield Claim(
            "SHARE",
            own.mentions,
            float(hit("percent") or _FRACTIONS[hit("size")]),
            sentence.span(hit.first(), hit.first("size")),
            bound=bound.replace("_", " "),
            pool=own.pool,
            column=columns[0],
            others=whole.meaning.mentions,
            against=Yardstick(columns[0], whole.meaning.pool),
            sure=_is_the_subjects(hit)
            and not (" combin" in hit.before and len(own.mentions) == 1 and not own.is_team),
            position=hit.first("size"),
            other_columns=(*columns[1:], "PTS"),
        )
