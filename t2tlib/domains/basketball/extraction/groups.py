"""Rules for how many of a team's players did something: none, all, only one, or a number of them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.claims import TONIGHT, Bound, Claim, Mention, Party, Pool, marked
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
    r"(?<!among )(?<!of )(?<!lead )(?<!than )"
    rf"(?<!as )(?P<word>every|each|all){_OF}{_WHO}"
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
_BETWEEN = re.compile(r"(?: (?:[a-z]+|TEAM|PLAYER|'s?)){0,10} ")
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
            yield hit.claim("TEAM-PLAYERS", (hit.whole_team,), "count", sure=hit.focus.is_firm)
    quantified = (_NO_SCORER, _NONE, _NOBODY, _ALL, _ONLY) if sentence.has(_QUANTIFIERS) else ()
    for hit in sentence.find(*quantified, _COUNT):
        if hit.first() in taken or (hit.match.re is _COUNT and not _counts_people(hit)):
            continue
        if hit.match.re is _COUNT and hit("who"):
            taken.add(hit.first())
        if (mark := _predicate(hit)) and mark.last not in taken:
            taken.update((hit.first(), mark.last))
            if hit.when == TONIGHT and (team := _team(hit)):
                yield from _claims(hit, mark, team)


def _only_those_named(hit: Hit, mark: Mark) -> Iterator[Claim]:
    """ "Only Wall and Beal scored in double figures": of their team, unless a part of it is in view."""
    sentence, context, threshold = hit.sentence, hit.sentence.context, mark.threshold
    players = tuple(one for index in range(hit.first(), hit.last() + 1) for one in sentence.mentions(index))
    for player in players:
        yield marked("REACHED", Party((player,)), threshold, sentence.span(mark.first, mark.last))
    spared = list(sentence.named)
    if _BESIDES_OTHERS.search(sentence.text):
        spared += (Mention(entity, hit.span("word"), named=False) for entity in context.named)
    names_team = "TEAM" in sentence.texts or sentence.after(mark.last).startswith(" for ")
    goes_on_about_a_group = context.pool != "team" or len(context.players) > 2
    is_of_a_part = _UNIT.search(sentence.text) or _follows_a_group(hit) or " among " in sentence.text
    sure = not is_of_a_part and (names_team or not goes_on_about_a_group)
    party = Party(players, "team" if len({one.entity.side for one in players}) == 1 else "game")
    others = tuple(one for one in spared if one not in players)
    yield marked("ONLY", party, threshold, hit.span("word"), others=others, sure=sure)


def _counts_people(hit: Hit) -> bool:
    if hit().startswith("1 of "):
        return False
    if hit.match["unnamed"] is not None:
        return hit.before.endswith((" had ", " placed ", " put ")) and not hit.players
    is_few = hit("word").isdecimal() and int(hit("word")) < 16
    return bool(hit("who")) or (
        hit().endswith("TEAM") and is_few and hit.sentence.topic_at(hit.last() + 1) is None
    )


def _predicate(hit: Hit) -> Mark | None:
    """What the players are said to do, if it comes straight after them."""
    sentence, start, word = hit.sentence, hit.last() + 1, hit.sentence.word(hit.last() + 1)
    if word not in ("but", "who") and start not in sentence.phrase(hit.last()):
        return None
    mark = find_mark(sentence, start, sentence.phrase(start + (word == "who")).stop)
    if mark is None:  # "... ; no Clippers reserve did"
        mark = find_mark(sentence, 0, hit.first(), last=True) if _AS_WELL.match(hit.after) else None
        return mark and mark._replace(first=start, last=start, number=None)
    between = sentence.words_of(range(start, mark.first))
    if mark.first != start and (not _BETWEEN.fullmatch(between) or _OTHER_SENSE.search(between)):
        return None
    denies = bool({"not", "never", "failed", "without", "short", "shy"} & set(between.split()))
    return mark._replace(threshold=mark.threshold._replace(reached=mark.threshold.reached != denies))


def _team(hit: Hit) -> Mention | None:
    sentence = hit.sentence
    for index in range(hit.first() + 1, sentence.phrase(hit.first()).stop):
        is_theirs = index <= hit.last() or sentence.preposition(index) in ("for", "on", "from", "of")
        if sentence.texts[index] == "TEAM" and is_theirs:
            return sentence.mentions(index)[0]
    if hit.before.endswith((" TEAM 's ", " TEAM ' ")):
        return sentence.mentions(hit.first() - 2)[0]
    before = sentence.focus[max(0, hit.first() - 1)]
    own = sentence.roster.team_of(before.owners[0].entity) if before.on_players else None
    return Mention(own, hit.span(), named=False) if own else before.team


def _pool(hit: Hit, phrase: str) -> Pool:
    if "starter" in hit("who") or " starters " in phrase or " as a starter " in phrase:
        return "starters"
    return "bench" if hit("who") in ("reserve", "reserves", "sub") or " bench " in phrase else "team"


def _claims(hit: Hit, mark: Mark, team: Mention) -> Iterator[Claim]:
    sentence, cue, threshold, index = hit.sentence, hit.match.re, mark.threshold, hit.first()
    phrase = sentence.words_of(range(index, sentence.phrase(mark.last).stop))
    pool = _pool(hit, phrase)
    if _ANYWHERE.search(phrase) and not hit("team"):
        if pool != "team":
            return
        pool = "game"
    is_other = hit("other") in ("other", "remaining", "else") or hit("other_too") or "teammate" in hit("who")
    exceptions = tuple(
        one
        for found in sentence.find(_EXCEPT)
        for one in found.mentions("players")
        if (found().split()[0] not in ("but", "after") or found.first() == hit.last() + 1)
        and not _ANOTHER_CLAUSE.search(sentence.words_of(range(found.last(), index)))
    )
    earlier = [*sentence.context.named, *(one.entity for one in sentence.players)] if is_other else []
    spared = tuple(Mention(entity, hit.span("word"), named=False) for entity in earlier)
    if is_other:  # "three players had 11 , and nobody else had 10"
        sure = any(one.entity.side for one in (*spared, *exceptions)) and not _SOME_OTHERS.search(hit.before)
    else:  # "the bench was poor , as no player scored 10"
        names_team = hit("team") or hit.before.endswith((" TEAM 's ", " TEAM ' "))
        sure = pool != "team" or bool(names_team) or not _follows_a_group(hit)
    span, others = sentence.span(index, mark.last), (*exceptions, *spared)
    claim = marked("NOBODY", Party((team,), pool), threshold, span, others=others, sure=sure)
    is_counted = pool == "team" and any(word.isdecimal() for word in hit().split())
    is_restricted = cue is _ALL and (" who " in phrase or " that " in phrase or is_counted)
    if not hit.is_asserted or is_restricted:
        return
    if cue is _COUNT:
        claim = replace(claim, type="SCORERS", value=float(hit("word")), span=hit.span("word"), others=spared)
        bound: Bound = "at least" if hit.before.endswith(" at least ") else "exactly"
        yield replace(claim, bound=bound, position=index, sure=not is_other)
    elif cue is _ONLY:
        yield from _only(hit, mark, claim)
    else:
        is_named = (team.named and sentence.texts[index] != "nobody") or hit.players
        position = None if is_named and " who " not in sentence.lead_up(index) else index
        threshold = threshold._replace(reached=threshold.reached != (cue is _ALL))
        yield replace(claim, threshold=threshold, position=position)
        for player in exceptions if not is_other or "teammate" in hit("who") else ():
            yield marked("REACHED", Party((player,)), threshold, player.span)


def _follows_a_group(hit: Hit) -> bool:
    """Whether some of a team's players were named earlier in the sentence, and may be all that is meant."""
    earlier = hit.sentence.parties_before(hit.first())
    return " combin" in hit.before or any(one.pool != "team" or len(one.mentions) > 1 for one in earlier)


def _only(hit: Hit, mark: Mark, claim: Claim) -> Iterator[Claim]:
    sentence, before = hit.sentence, hit.sentence.focus[max(0, hit.first() - 2)]
    named = [cue for cue in sentence.parties if not cue.meaning.is_team]
    is_excepted = " except " in hit.before and set(before.owners) <= set(claim.others[:1])
    later = (cue.meaning.mentions for cue in named if cue.first >= mark.last)
    players = before.owners if before.on_players and not is_excepted else next(later, ())
    for player in players:
        yield marked("REACHED", Party((player,)), mark.threshold, sentence.span(mark.first, mark.last))
        if claim.pool in ("starters", "bench") and hit("who"):
            yield Claim("STARTED", (player,), claim.pool == "starters", hit.span("who"))
    joined = [cue.meaning for cue in named if cue.first < hit.first() and " join" in hit.before]
    others = (*claim.others, *(one for party in joined for one in party.mentions))
    if players:
        yield replace(claim, type="ONLY", subjects=players, span=hit.span("word"), others=others)
