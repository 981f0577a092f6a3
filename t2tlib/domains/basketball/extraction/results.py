"""Rules for who won the game, and for how it went."""

from __future__ import annotations

from collections.abc import Iterator

from t2tlib.domains.basketball.extraction.claims import TONIGHT, Claim, Mention, When
from t2tlib.domains.basketball.extraction.cues import OVERTIME
from t2tlib.domains.basketball.extraction.patterns import pattern
from t2tlib.domains.basketball.extraction.roster import Entity
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence
from t2tlib.domains.basketball.extraction.standings import names_a_battle, standings
from t2tlib.domains.basketball.extraction.timeframes import part_of_game

BEATS = (
    r"defeat(?:ed|ing|s)?|beat(?:ing|s)?|down(?:ed|ing|s)|topp(?:ed|led|ing)|edg(?:ed|es|ing)(?: out| past)?"
    r"|rout(?:ed|ing|s)|crush(?:ed|es|ing)|(?:took|take|taking) down|bl[eo]w (?:out|past)"
    r"|knock(?:ed|s|ing)? off|(?:held|hold|holds|holding|fended|fend) off|outlast(?:ed|s|ing)?"
    r"|(?<=to )(?:edge|top|down|rout|crush|sink|dispatch)|bested|upset|stun(?:ned|s|ning)?|dismantled"
    r"|demolished|trounced|throttled|dispatched|handled|overcame"
    r"|(?:got|slipped|slid|cruised|squeaked) by|past|prevailed (?:over|against)"
    r"|(?<=TEAM )over|(?:win|victory|won|triumph)(?: DAY)?(?: night)? (?:over|against)|took care of|shut out"
    r"|(?<=had )beaten"
)
_LOSES = (
    r"(?:lost|fell|falls?|falling|losing|loss|succumbed)(?: # - #)?(?: at home| on the road)? (?:to|against)"
    r"|(?:defeated|beaten|blown out|routed|edged)(?: # - #)? by"
)
_RESULT = pattern(
    rf"(?:(?P<lost>{_LOSES})|(?P<won>{BEATS})) (?:(?!that |which |against |to "
    rf"|by )[a-z]+ ){{0,3}}?(?P<other>TEAM)"
)
_IN_A_HEADLINE = pattern(
    r"(?<=TEAM )(?P<won>top|edge|down|rout|crush|sink|drop|nip|stop|handle) (?P<other>TEAM)"
)
_ANY_VERB = pattern(
    r"(?:(?<=TEAM )|(?<=, )|(?<=\) ))(?P<won>(?!hosted|visited|played|faced|trailed|led|tied|outscored"
    r"|met)[a-z]+(?:ed|ran|shot)) (?:the )?(?P<other>TEAM)(?=(?: \( # - # \))?(?: ,)? (?:[7-9]\d|1\d\d) - )"
)
_ALONE_IN_A_HEADLINE = pattern(
    r"(?<=TEAM )(?:(?P<won>wins?|prevails?|triumphs?|rolls?|cruises?)|(?P<lost>falls?|loses?|stumbles?))(?= "
    r"(?:[.,:;]|in|at|on|short|# - #) )"
)
_RESULT_ALONE = pattern(
    r"(?:(?P<won>won|prevailed|winning)|(?P<lost>lost|losing|fell))"
    r"(?= (?:[.,]|# - #|by|the game|it|this 1|in overtime|at home|on (?:DAY|the road)|despite|anyway|because"
    r"|(?:at|in) TEAM) )"
)
_RESULT_AS_A_NOUN = pattern(
    r"(?:# - #|# point)(?: (?:road|home|overtime|double|blowout|comeback))* (?:(?P<won>win|w|dub"
    r"|victory|triumph|(?:rout|demolition|thrashing|drubbing|beatdown|dismantling|blowout|defeat)(?= of ))"
    r"|(?P<lost>loss|l|defeat(?! of)|setback))"
)
_OF_A_PART = pattern(r"^[1-4]?\d - [1-4]?\d")
_MOVED = pattern(r"^\w+ (?:the )?(?P<team>TEAM) (?:to|at)")
_CARRIES = pattern(r"(?:lift|lead|led|carr|power|propel|push)\w* (?:the )?TEAM$")
_SUFFERS = pattern(r"(?:hand\w+|deal\w+|sen[dt]\w*) (?:the )?(?:TEAM|them)|for (?:the )?TEAM$")
_OVERTIME = pattern(
    r"(?:in|after) (?:double |triple )?overtime|overtime(?= (?:win|victory|loss|thriller))"
    r"|(?P<none>in regulation)"
)
_EXTRA_TIME = pattern(
    r"(?:(?:decided|settled|won it) in|needed|required|went (?:to|into)|forced|sent (?:it|the game) "
    r"(?:to|into)) (?P<when>overtime|regulation)"
)
_THROUGHOUT = pattern(
    r"wire to wire(?= (?:win|victory))|never trailed(?= [.,] )"
    r"|(?:entirety|entire)(?= (?:of )?(?:the )?(?:game|second half))"
)
_SHUT_OUT = pattern(r"(?P<verb>shut out) (?:[a-z]+ ){0,2}(?P<team>TEAM)(?! in )")
DRAWN = pattern(
    r"(?P<team>TEAM)(?: \( # - # \))? (?P<verb>tied|finished level at) # - #"
    r"(?= (?:in overtime )?(?:on DAY|\.) )"
)
_MEETING = pattern(
    r"(?:(?P<won>won|took)|lost|dropped)(?= (?:the|their) (?:teams ' )?(?:last|previous|most recent) meeting)"
)
_SURGES = pattern(r"pull(?:ed|ing)? away")
_RALLIES = pattern(r"(?:battled|fought|stormed|clawed|came|roared) back|rallied|came from behind")
_KEY = pattern(r"^(?P<topic>rebounding) was (?:\w+ ){0,2}?(?:key|factor) for (?:the )?(?P<team>TEAM)")
_NEGATED = pattern(r"not|unable|never|failed|nearly|almost")
# Words that take the result for granted: "in the loss", "will look to bounce back".
_OUTCOME = pattern(
    r"(?:(?:in|despite|part of)(?: the| a)?|^with the|this(?: was an?(?: \w+)?)?"
    r"|^the(?= \w+ (?:\w+ed|\w+s|left|gave|put|sent) (?:the )?TEAM (?:to|at) )) "
    r"(?:(?P<won>win|victory|winning (?:effort|cause))|(?P<lost>loss|defeat|losing (?:effort|cause)))"
    r"(?! (?:to|over|against|for))|able to (?P<won_too>prevail|coast|(?:hold on for|come away with) the win)"
    r"|(?P<lost_too>(?<=continue to )(?:struggle|falter)|(?<=but it was )not enough"
    r"|(?:not able to|unable to|could not) hold on(?: for the win| in the second half)?)(?= \. )"
)
_OUTLOOK = pattern(
    r"(?:look|looks|looking|try|hope|aim) to (?:(?P<lost>bounce back|rebound|get back on track"
    r"|get back in the win)"
    r"|(?P<won>keep (?:it |things )?(?:rolling|going)|stay hot|keep (?:the|their) (?:momentum|winning)"
    r"|continue their winning))"
)


def game_results(sentence: Sentence) -> Iterator[Claim]:
    """Outright statements of who won the game. The loser or winner is in `others`."""
    stated: set[int] = set()
    cues = (*(_RESULT, _ANY_VERB) * ("TEAM" in sentence.texts), _RESULT_ALONE, _RESULT_AS_A_NOUN)
    for hit in sentence.find(*cues, *(_IN_A_HEADLINE, _ALONE_IN_A_HEADLINE) * sentence.is_headline):
        verb = "won" if hit("won") else "lost"
        if (
            hit.first(verb) not in stated
            and _is_a_result(hit, hit.first(verb))
            and (claim := _result(hit, verb))
        ):
            stated.add(hit.first(verb))
            yield claim


def winner_of(result: Claim) -> Entity:
    return (result.subjects if result.value else result.others)[0].entity


def _is_a_result(hit: Hit, index: int) -> bool:
    """Whether the words say who won a whole game: tonight's, or one that the sentence dates."""
    sentence, cue, lead_up = hit.sentence, hit.match.re, hit.sentence.lead_up(index)
    part = sentence.period(index) if cue in (_RESULT_ALONE, _ANY_VERB) else None
    is_scored = cue is _RESULT_AS_A_NOUN and sentence.is_tonight(index)
    is_an_outcome = cue is _RESULT and hit.before.endswith(" to ") and " - " in hit.after[:12]
    is_tonight = hit.when in (TONIGHT, When(quarters=(OVERTIME,))) or (
        is_an_outcome and hit.when.scope == "tonight" and hit.when.quarters
    )
    return bool(sentence.is_first or is_tonight or is_scored or hit.when.earlier_game) and not (
        (part and part.quarters not in ((), (OVERTIME,)))
        or names_a_battle(sentence, index)
        or (_NEGATED.search(lead_up) and not (is_scored and " in a " in lead_up))
        or (
            cue is _RESULT_ALONE
            and (not (hit.whole_team and hit.focus.owners) or _OF_A_PART.match(hit.after))
        )
        or (hit().startswith("over ") and not _CARRIES.search(lead_up))
        # "Rose topped the Bulls with 19 points", "a 115 - 109 defeat in Memphis"
        or (hit.players and hit().startswith("topp") and " TEAM " not in hit.before)
        or (cue is _RESULT and hit().startswith("defeat ") and sentence.texts[index - 1][-1].isdecimal())
    )


def _result(hit: Hit, verb: str) -> Claim | None:
    sentence, index, is_scored = hit.sentence, hit.first(verb), hit.match.re is _RESULT_AS_A_NOUN
    if (team := _side(hit, index)) is None:
        return None
    other = hit.mentions("other")[0] if hit("other") else sentence.opponent(team, hit.last())
    # "After a win over the Heat" is about another game, unless both teams are tonight's.
    is_noun = is_scored or hit().startswith(("win", "victory", "loss", "triumph", "past", "over "))
    if not other or other == team or (is_noun and not (other.entity.side and team.named)):
        return None
    when, lead_up = hit.when if hit.when.earlier_game else TONIGHT, sentence.lead_up(index)
    sure = (team.named or hit.players or hit.focus.is_firm) and not (is_noun and _SUFFERS.search(lead_up))
    if is_scored:
        start = sentence.phrase(index).start
        named = [
            party.entity for first, _, party in sentence.parties if start <= first < index and party.is_team
        ]
        is_subjects = hit.focus.is_firm and (not named or " with a " in hit.before[-9:])
        sure = sure and " them " not in lead_up and (is_subjects or named[-1:] == [team.entity])
    return Claim("WON", (team,), verb == "won", hit.span(verb), when, others=(other,), sure=bool(sure))


def _side(hit: Hit, index: int) -> Mention | None:
    """Whose result it is: in "Wall carried the Wizards past the Heat", not the subject's."""
    has_a_team = hit.focus.team and hit.focus.owners and not hit.players
    is_object = has_a_team and hit().startswith(("beat", "defeat", "down"))
    if (
        hit.before.endswith((" TEAM ", " TEAM to a ", " TEAM to an ", " TEAM 's ", " TEAM ' "))
        and not is_object
    ):
        place = max(place for place in range(hit.first()) if hit.sentence.texts[place] == "TEAM")
        return hit.sentence.mentions(place)[0]
    return hit.sentence.focus[index].team


def other_results(sentence: Sentence) -> Iterator[Claim]:
    """What else the sentence says of winning, given its `game_results`."""
    results, parts = sentence.results, list(standings(sentence))
    yield from parts
    for hit in () if results else sentence.find(_MEETING):
        if hit.whole_team and hit.when.earlier_game:
            yield Claim("WON", (hit.whole_team,), bool(hit("won")), hit.span(), hit.when)
    for claim in results + parts:
        if (claim.type, claim.column, claim.pool) == ("WON", "PTS", "team") and claim.sure:
            for other in (one for one in claim.others if one.named):
                when = claim.when if claim.when.earlier_game else TONIGHT
                yield Claim("OPPONENT", claim.subjects, True, other.span, when, others=(other,))
    for hit in sentence.find(_SHUT_OUT) if results and sentence.is_first else ():
        yield Claim("TEAM-PTS", hit.mentions("team"), 0, hit.span("verb"), bound="at most")
    for hit in sentence.find(DRAWN) if sentence.is_first else ():
        yield Claim("LEVEL", hit.mentions("team"), True, hit.span("verb"))
    for hit in sentence.find(_OVERTIME) if any(claim.when == TONIGHT for claim in results) else ():
        if not hit("none") or sentence.texts[hit.first() - 2] == "-":
            yield Claim("OVERTIME", (), not hit("none"), hit.span())
    for hit in () if results or "DAY" in sentence.texts else sentence.find(_EXTRA_TIME):
        if sentence.is_tonight(hit.first()) and hit.is_asserted:
            yield Claim("OVERTIME", (), hit("when") == "overtime", hit.span("when"))
    yield from _implied_results(sentence)
    for hit in sentence.find(_KEY):
        yield Claim("WON", hit.mentions("team"), True, hit.span("topic"), column="REB")
    yield from _stretches(sentence)


def _implied_results(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_OUTCOME, _OUTLOOK):
        is_tonight = hit.when.scope == "tonight" or " a " not in hit.match[0]
        is_of_the_game = not hit.players if hit.match.re is _OUTLOOK else is_tonight
        team = hit.team or (
            hit.focus.team if hit.first() == 0 and hit.focus.team and hit.focus.team.named else None
        )
        if moved := _MOVED.match(hit.after):  # "the win lifts the Hawks to 9 - 3"
            team = sentence.mentions(hit.last() + moved[0].count(" ") - 1)[0]
        if team and is_of_the_game and not _NEGATED.search(hit.before):
            yield Claim("WON", (team,), hit.which.startswith("won"), hit.span(hit.which))


def _stretches(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_THROUGHOUT, _SURGES, _RALLIES):
        if (team := hit.whole_team) is None or _NEGATED.search(hit.before):
            continue
        cue = hit.match.re
        when = part_of_game(sentence.words_of(range(hit.last() + 1, sentence.phrase(hit.last()).stop)))
        if cue is _THROUGHOUT and (" led " in hit.clause or not hit().startswith("entire")):
            yield Claim("NEVER_TRAILED", (team,), True, hit.span(), when if when.quarters else TONIGHT)
        elif cue is _SURGES and when.quarters and when.quarters[0] > 1:
            yield Claim("WON", (team,), True, hit.span(), when)
        elif cue is _RALLIES and hit.when.scope == "tonight":
            yield Claim("TRAILED", (team,), True, hit.span(), sure=hit.focus.is_firm)
