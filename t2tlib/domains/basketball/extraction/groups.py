"""Rules for how many of a team's players did something: none, all, only one, or a number of them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.claims import TONIGHT, Claim, Mention, Pool, Threshold
from t2tlib.domains.basketball.extraction.patterns import pattern, word_set
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence
from t2tlib.domains.basketball.extraction.thresholds import Mark, find_mark

_QUANTIFIERS = word_set("no none neither not without nobody every each all only just lone sole")
_COUNTED = word_set(
    "player players starter starters reserve reserves teammate teammates scorer scorers member members guys "
    "man men TEAM figures them"
)
_OF = r"(?: of)?(?: the| their| his)?(?P<other> other| different| remaining)?(?: #)?"
_WHO = (
    r"(?: (?P<team>TEAM)(?: 's?)?)?(?P<other_too> other)?(?: #)?"
    r"(?: (?P<who>players?|starters?|reserves?|sub|teammates?|scorers?|members?|guys|m[ae]n)"
    r"|(?<=TEAM)(?! 's? ))"
)
_NONE = pattern(
    rf"(?P<word>no|none|neither(?= of )|not(?: have| get| put| place)? (?:1|a|any)"
    rf"|without (?:1|a|any)){_OF}{_WHO}"
)
_NOBODY = pattern(r"(?P<word>nobody)(?P<other> else)?")
_NO_SCORER = pattern(r"(?P<word>no|without (?:1|a)|not(?: have| produce)? (?:1|a))(?= # point scorer)")
_ALL = pattern(
    r"(?!each starters)(?<!led )(?<!leading )(?<!paced )(?<!topped )(?<!tops )(?<!leads )"
    r"(?<!among )(?<!of )(?<!lead )(?<!than "
    r""
    rf")(?<!as )(?P<word>every|each|all){_OF}{_WHO}"
)
_ONLY = pattern(
    rf"(?P<word>(?:(?<=the )|(?<='s )|(?<=' )|(?<=their ))(?:only|lone|sole)(?P<other> other)?){_WHO}"
)
_COUNT = pattern(
    r"(?:(?<!of )|(?<=group of )|(?<=1 of )|(?<=total of ))(?<!all )(?<!other )(?<!the )(?<!their )"
    rf"(?<!top )(?<!- )(?P<word>#)(?:{_OF}{_WHO}|(?P<unnamed>(?= in double figures | # point scorers )"
    rf"| of them(?= scor)))"
)
_EXCEPT = pattern(r"(?:except|but|besides|save|beyond|after)(?: [a-z]+){0,2}? (?P<players>PLAYER)")
_ANOTHER_CLAUSE = pattern(r"although|though|while|whereas|;")
_ANYWHERE = pattern(
    r"in the game|on either|on both|on the (?:floor|court)|from both|either (?:team|side)"
    r"|both (?:teams|sides)"
)
_BETWEEN = pattern(
    r"^(?:(?:on|for|in|from|of) (?:the )?TEAM(?: 's? \w+)? |PLAYER |[a-z]+ |\( # - # \) ){0,9}$"
)
_OTHER_SENSE = pattern(
    r"combin\w+|account\w*|total\w*|between|together|averag\w+|history|miss\w*|season|career|his|PLAYER 's"
)
_ONLY_PLAYERS = pattern(
    r"(?<!not )(?P<word>only|(?<=with )just)(?P<count> #(?: TEAM)?(?: players)? [,(-])?"
    r" PLAYER(?: \( [^)]* \))?(?:(?: ,)?(?: and)? PLAYER(?: \( [^)]* \))?)*(?(count) [,)-])"
    r"(?: (?:managed to|(?:was|were) able to|could|also))?"
    r"(?= (?:(?:(?:scor|finish)\w+ |was |were )?in double figures|reach\w*|crack\w*|topp\w+|had a"
    r"|record\w+ a|(?:hit\w*|manag\w+|scor\w+|g[eo]t\w* (?:in)?to) double figures"
    r"|scor\w+ (?:more than|over|at least)) )"
)
_BESIDES_OTHERS = pattern(r"also|him|them|too|as well|otherwise|that|rest")
_SOME_OTHERS = pattern(r"# (?:TEAM )?(?:players|starters|reserves)")
_UNIT = pattern(r"starters?|bench|reserves?|other|else")
_AS_WELL = pattern(r"^did(?: so| as well| too)? [.,;]")
_USED = pattern(
    r"(?:used|played|went with)(?: only| just)? (?P<count>#) (?:players|men)(?= (?:[.,]|on DAY|and|but"
    r"|in the game) )"
)


def groups(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    """Adds the positions of the words that it reads to `taken`."""
    if not (sentence.has(_QUANTIFIERS) or (sentence.numbers and sentence.has(_COUNTED))):
        return
    for hit in sentence.find(_ONLY_PLAYERS):
        mark = find_mark(sentence, hit.last() + 1, hit.last() + 5)
        if mark and hit.when == TONIGHT and mark.last not in taken:
            taken.update((hit.first() + 1, mark.last))
            yield from _only_those_named(hit, mark)
    for hit in sentence.find(_USED):
        taken.add(hit.first("count"))
        if hit.whole_team and hit.when == TONIGHT:
            yield Claim(
                "TEAM-PLAYERS",
                (hit.whole_team,),
                float(hit("count")),
                hit.span("count"),
                sure=hit.focus.is_firm,
            )
    quantified = (_NO_SCORER, _NONE, _NOBODY, _ALL, _ONLY) if sentence.has(_QUANTIFIERS) else ()
    for cue in (*quantified, _COUNT):
        for hit in sentence.find(cue):
            if hit.first() in taken or (cue is _COUNT and not _counts_people(hit)):
                continue
            mark = _predicate(hit)
            if cue is _COUNT and hit("who"):
                taken.add(hit.first())
            if mark is None or mark.last in taken:
                continue
            taken.update((hit.first(), mark.last))
            if hit.when == TONIGHT and (team := _team(hit)):
                yield from _claims(hit, mark, team)


def _only_those_named(hit: Hit, mark: Mark) -> Iterator[Claim]:
    """ "Only Wall and Beal scored in double figures": of their team, unless a part of it is in view."""
    sentence, context, threshold = hit.sentence, hit.sentence.context, mark.threshold
    players = tuple(one for index in range(hit.first(), hit.last() + 1) for one in sentence.mentions(index))
    yield from (_reached(player, threshold, sentence.span(mark.first, mark.last)) for player in players)
    spared = [one for index in range(len(sentence.words)) for one in sentence.mentions(index)]
    if _BESIDES_OTHERS.search(sentence.text):
        spared += (Mention(entity, hit.span("word"), named=False) for entity in context.named)
    names_team = "TEAM" in sentence.texts or sentence.after(mark.last).startswith(" for ")
    goes_on_about_a_group = context.pool != "team" or len(context.players) > 2
    is_of_a_part = _UNIT.search(sentence.text) or _follows_a_group(hit) or " among " in sentence.text
    yield Claim(
        "ONLY",
        players,
        True,
        hit.span("word"),
        pool="team" if len({one.entity.side for one in players}) == 1 else "game",
        column=threshold.column,
        others=tuple(one for one in spared if one not in players),
        threshold=threshold,
        sure=not is_of_a_part and (names_team or not goes_on_about_a_group),
    )


def _counts_people(hit: Hit) -> bool:
    if hit().startswith("1 of "):
        return False
    if hit.match["unnamed"] is not None:
        return hit.before.endswith((" had ", " placed ", " put ")) and not hit.focus.on_players
    return bool(hit("who")) or (
        hit().endswith("TEAM")
        and hit("word").isdecimal()
        and int(hit("word")) < 16
        and not any(cue.first == hit.last() + 1 for cue in hit.sentence.topics)
    )


def _predicate(hit: Hit) -> Mark | None:
    """What the players are said to do, if it comes straight after them."""
    sentence, start = hit.sentence, hit.last() + 1
    if start >= len(sentence.texts):
        return None
    stop = sentence.phrase(start).stop
    if sentence.texts[start] in ("but", "who"):
        stop = sentence.phrase(start + (sentence.texts[start] == "who")).stop
    elif sentence.phrase(start) != sentence.phrase(hit.last()):
        return None
    mark = find_mark(sentence, start, stop)
    if (
        mark is None
        and _AS_WELL.match(hit.after)
        and (earlier := find_mark(sentence, 0, hit.first(), last=True))
    ):
        return earlier._replace(first=start, last=start, number=None)  # "... ; no Clippers reserve did"
    if mark is None:
        return None
    between = sentence.words_of(range(start, mark.first))
    if not (
        mark.first == start or _BETWEEN.match(between.rstrip() + "  ") or _BETWEEN_WORDS.fullmatch(between)
    ) or _OTHER_SENSE.search(between):
        return None
    denies = bool({"not", "never", "failed", "without", "short", "shy"} & set(between.split()))
    return mark._replace(threshold=mark.threshold._replace(reached=mark.threshold.reached != denies))


_BETWEEN_WORDS = re.compile(r"(?: (?:[a-z]+|TEAM|PLAYER|'s?)){0,10} ")


def _team(hit: Hit) -> Mention | None:
    sentence = hit.sentence
    named = [
        cue.meaning.mentions[0]
        for cue in sentence.parties
        if cue.meaning.is_team
        and cue.first in sentence.phrase(hit.first())
        and cue.first > hit.first()
        and sentence.texts[cue.first] == "TEAM"
        and (
            cue.first <= hit.last()
            or sentence.texts[cue.first - 1 - (sentence.texts[cue.first - 1] == "the")]
            in ("for", "on", "from", "of")
        )
    ]
    if named:
        return named[0]
    if hit.before.endswith((" TEAM 's ", " TEAM ' ")):
        return sentence.mentions(hit.first() - 2)[0]
    before = sentence.focus[max(0, hit.first() - 1)]
    own = sentence.roster.team_of(before.owners[0].entity) if before.on_players else None
    return Mention(own, hit.span(), named=False) if own else before.team


def _claims(hit: Hit, mark: Mark, team: Mention) -> Iterator[Claim]:
    sentence, cue, threshold = hit.sentence, hit.match.re, mark.threshold
    phrase = sentence.words_of(range(hit.first(), sentence.phrase(mark.last).stop))
    who = hit("who")
    pool: Pool = (
        "starters"
        if "starter" in who or " starters " in phrase or " as a starter " in phrase
        else "bench"
        if who in ("reserve", "reserves", "sub") or " bench " in phrase
        else "team"
    )
    if _ANYWHERE.search(phrase) and not hit("team"):
        if pool != "team":
            return
        pool = "game"
    is_other = bool(hit("other") in ("other", "remaining", "else") or hit("other_too") or "teammate" in who)
    exceptions = tuple(
        one
        for found in sentence.find(_EXCEPT)
        for one in found.mentions("players")
        if (found().split()[0] not in ("but", "after") or found.first() == hit.last() + 1)
        and not _ANOTHER_CLAUSE.search(sentence.words_of(range(found.last(), hit.first())))
    )
    earlier = [
        *sentence.context.named,
        *(
            one.entity
            for index in range(len(sentence.words))
            for one in sentence.mentions(index)
            if not one.entity.is_team
        ),
    ]
    spared = tuple(Mention(entity, hit.span("word"), named=False) for entity in earlier) if is_other else ()
    span = sentence.span(hit.first(), mark.last)
    claim = Claim(
        "NOBODY",
        (team,),
        True,
        span,
        pool=pool,
        column=threshold.column,
        others=(*exceptions, *spared),
        threshold=threshold,
    )
    opposite = threshold._replace(reached=not threshold.reached)
    is_named = (team.named and sentence.texts[hit.first()] != "nobody") or hit.focus.on_players
    is_named = is_named and " who " not in sentence.lead_up(hit.first())
    if is_other:  # "three players had 11 , and nobody else had 10"
        is_open = not any(one.entity.side for one in (*spared, *exceptions)) or bool(
            _SOME_OTHERS.search(hit.before)
        )
    else:  # "the bench was poor , as no player scored 10"
        names_team = hit("team") or hit.before.endswith((" TEAM 's ", " TEAM ' "))
        is_open = pool == "team" and not names_team and cue is not _COUNT and _follows_a_group(hit)
    if is_open:
        claim = replace(claim, sure=False)
    if cue is _COUNT:
        if sentence.stance(hit.first()) == "asserted":
            yield replace(
                claim,
                type="SCORERS",
                value=float(hit("word")),
                span=hit.span("word"),
                bound="at least" if hit.before.endswith(" at least ") else "exactly",
                position=hit.first(),
                others=spared,
                sure=not is_other,
            )
    elif cue is _ONLY:
        yield from _only(hit, mark, claim)
    else:
        is_all = cue is _ALL
        if sentence.stance(hit.first()) == "asserted" and not (
            is_all
            and (
                " who " in phrase
                or " that " in phrase
                or (pool == "team" and any(word.isdecimal() for word in hit().split()))
            )
        ):
            yield replace(
                claim, threshold=opposite if is_all else threshold, position=None if is_named else hit.first()
            )
            for player in exceptions if not is_other or "teammate" in who else ():
                yield _reached(player, threshold if not is_all else opposite, player.span)


def _follows_a_group(hit: Hit) -> bool:
    """Whether some of a team's players were named earlier in the sentence, and may be all that is meant."""
    earlier = (cue.meaning for cue in hit.sentence.parties if cue.last < hit.first())
    return " combin" in hit.before or any(
        party.pool != "team" or len(party.mentions) > 1 for party in earlier
    )


def _reached(player: Mention, threshold: Threshold, span: tuple[int, int]) -> Claim:
    return Claim("REACHED", (player,), True, span, column=threshold.column, threshold=threshold)


def _only(hit: Hit, mark: Mark, claim: Claim) -> Iterator[Claim]:
    sentence = hit.sentence
    before = sentence.focus[max(0, hit.first() - 2)]
    later = (sentence.mentions(index) for index in range(mark.last, len(sentence.words)))
    players = (
        before.owners
        if before.on_players
        and not set(before.owners) <= set(claim.others[:1] if " except " in hit.before else ())
        else next((named for named in later if named and not named[0].entity.is_team), ())
    )
    if not players or sentence.stance(hit.first()) != "asserted":
        return
    for player in players:
        yield _reached(player, mark.threshold, sentence.span(mark.first, mark.last))
        if claim.pool in ("starters", "bench") and hit("who"):
            yield Claim("STARTED", (player,), claim.pool == "starters", hit.span("who"))
    beside = tuple(
        one
        for cue in sentence.parties
        if not cue.meaning.is_team
        for one in cue.meaning.mentions
        if cue.first < hit.first() and " join" in hit.before
    )
    yield replace(
        claim, type="ONLY", subjects=players, span=hit.span("word"), others=(*claim.others, *beside)
    )
