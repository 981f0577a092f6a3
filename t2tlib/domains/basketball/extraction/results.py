"""Rules for who won the game, and for how it went."""

from __future__ import annotations

from collections.abc import Iterator

from t2tlib.domains.basketball.extraction.claims import TONIGHT, Claim, Mention, When
from t2tlib.domains.basketball.extraction.cues import OVERTIME
from t2tlib.domains.basketball.extraction.patterns import pattern
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence
from t2tlib.domains.basketball.extraction.standings import names_a_battle, standings
from t2tlib.domains.basketball.extraction.timeframes import part_of_game

BEATS = (
    r"defeat(?:ed|ing|s)?|beat(?:ing|s)?|down(?:ed|ing|s)|topp(?:ed|led|ing)|edg(?:ed|es|ing)(?: out| past)?"
    r"|rout(?:ed|ing|s)"
    r"|crush(?:ed|es|ing)|(?:took|take|taking) down|bl[eo]w (?:out|past)|knock(?:ed|s|ing)? off"
    r"|(?:held|hold|holds|holding|fended|fend) off|outlast(?:ed|s|ing)?"
    r"|(?<=to )(?:edge|top|down|rout|crush|sink|dispatch)|bested|upset|stun(?:ned|s|ning)?|dismantled"
    r"|demolished|trounced|throttled|dispatched|handled|overcame"
    r"|(?:got|slipped|slid|cruised|squeaked) by|past|prevailed (?:over|against)"
    r"|(?<=TEAM )over|(?:win|victory|won|triumph)(?: DAY)?(?: night)? (?:over|against)|took care of"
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
    r"|victory|triumph"
    r"|(?:rout|demolition|thrashing|drubbing|beatdown|dismantling|blowout|defeat)(?= of ))"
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
_SURGES = pattern(r"pull(?:ed|ing)? away")
_RALLIES = pattern(r"(?:battled|fought|stormed|clawed|came|roared) back|rallied")
_KEY = pattern(r"^(?P<topic>rebounding) was (?:\w+ ){0,2}?(?:key|factor) for (?:the )?(?P<team>TEAM)")
_NEGATED = pattern(r"not|unable|never|failed|nearly|almost")
# Words that take the result for granted: "in the loss", "will look to bounce back".
_OUTCOME = pattern(
    r"(?:(?:in|despite)(?: the| a)?|^with the|^the(?= \w+ (?:\w+ed|\w+s|left|gave|put|sent) (?:the )?TEAM "
    r"(?:to|at) )|this(?: was an?(?: \w+)?)?) "
    r"(?:(?P<won>win|victory|winning (?:effort|cause))|(?P<lost>loss|defeat|losing (?:effort|cause)))"
    r"(?! (?:to|over|against|for))|able to (?P<won_too>prevail|coast)|continue to "
    r"(?P<lost_too>struggle|falter)(?= \. )"
)
_OUTLOOK = pattern(
    r"(?:look|looks|looking|try|hope|aim) to (?:(?P<lost>bounce back|rebound|get back on track"
    r"|get back in the win)"
    r"|(?P<won>keep (?:it |things )?rolling|stay hot|keep (?:the|their) (?:momentum|winning)"
    r"|continue their winning))"
)


def game_results(sentence: Sentence) -> Iterator[Claim]:
    """Outright statements of who won the game. The loser or winner is in `others`."""
    stated: set[int] = set()
    for cue in (
        *(_RESULT, _ANY_VERB) * ("TEAM" in sentence.texts),
        _RESULT_ALONE,
        _RESULT_AS_A_NOUN,
        *(_IN_A_HEADLINE, _ALONE_IN_A_HEADLINE) * sentence.is_headline,
    ):
        for hit in sentence.find(cue):
            verb = "won" if hit("won") else "lost"
            if hit.first(verb) not in stated and (claim := _result(hit, verb)):
                stated.add(hit.first(verb))
                yield claim


def _result(hit: Hit, verb: str) -> Claim | None:
    sentence, index, cue = hit.sentence, hit.first(verb), hit.match.re
    part = sentence.period(index)
    is_whole_game = not (
        part and part.quarters and part.quarters != (OVERTIME,) and cue in (_RESULT_ALONE, _ANY_VERB)
    )
    is_tonight = (
        sentence.is_first
        or (
            hit.when.scope == "tonight"
            and cue is _RESULT
            and hit.before.endswith(" to ")
            and hit.when.quarters
            and " - " in hit.after[:12]
        )
        or hit.when in (TONIGHT, When(quarters=(OVERTIME,)))
    )
    is_scored = cue is _RESULT_AS_A_NOUN and sentence.is_tonight(index)
    if (
        not (is_tonight or is_scored or hit.when.earlier_game)
        or not is_whole_game
        or names_a_battle(sentence, index)
    ):
        return None
    if (
        _NEGATED.search(sentence.lead_up(index)) and not (is_scored and " in a " in sentence.lead_up(index))
    ) or (team := _side(hit, index)) is None:
        return None
    if cue is _RESULT_ALONE and (not (hit.whole_team and hit.focus.owners) or _OF_A_PART.match(hit.after)):
        return None
    if hit.focus.on_players and hit().startswith("topp") and " TEAM " not in hit.before:
        return None  # "Rose topped the Bulls with 19 points"
    if cue is _RESULT and hit().startswith("defeat ") and sentence.texts[index - 1][-1].isdecimal():
        return None  # "a 115 - 109 defeat in Memphis"
    other = hit.mentions("other")[0] if "other" in cue.groupindex else sentence.opponent(team, hit.last())
    # "After a win over the Heat" is about another game, unless both teams are tonight's.
    is_noun = cue is _RESULT_AS_A_NOUN or hit().startswith(
        ("win", "victory", "loss", "triumph", "past", "over ")
    )
    if hit().startswith("over ") and not _CARRIES.search(sentence.lead_up(index)):
        return None
    if not other or other == team or (is_noun and not (other.entity.side and team.named)):
        return None
    when = hit.when if hit.when.earlier_game else TONIGHT
    is_guessed = not team.named and not hit.focus.on_players and not hit.focus.is_firm
    sure = not is_guessed and not (is_noun and _SUFFERS.search(sentence.lead_up(index)))
    if cue is _RESULT_AS_A_NOUN:
        named = [
            cue.meaning.mentions[0].entity
            for cue in sentence.parties
            if cue.first < index and cue.meaning.is_team and cue.first in sentence.phrase(index)
        ]
        sure = (
            sure
            and " them " not in sentence.lead_up(index)
            and (named[-1:] in ([], [team.entity]) or (" with a " in hit.before[-9:] and hit.focus.is_firm))
            and (bool(named) or hit.focus.is_firm)
        )
    return Claim("WON", (team,), verb == "won", hit.span(verb), when, others=(other,), sure=bool(sure))


def _side(hit: Hit, index: int) -> Mention | None:
    """Whose result it is: in "Wall carried the Wizards past the Heat", not the subject's."""
    if hit.before.endswith((" TEAM ", " TEAM to a ", " TEAM to an ", " TEAM 's ", " TEAM ' ")):
        place = max(place for place in range(hit.first()) if hit.sentence.texts[place] == "TEAM")
        is_object = (
            hit().startswith(("beat", "defeat", "down"))
            and hit.focus.team
            and hit.focus.owners
            and not hit.focus.on_players
        )
        if not is_object:
            return hit.sentence.mentions(place)[0]
    return hit.sentence.focus[index].team


def other_results(sentence: Sentence, results: list[Claim]) -> Iterator[Claim]:
    """What else the sentence says of winning, given its `game_results`."""
    parts = list(standings(sentence))
    yield from parts
    yield from _last_meeting(sentence, results)
    for claim in results + parts:
        for other in claim.others:
            is_about_teams = (
                claim.pool == "team" and claim.type == "WON" and claim.sure and claim.column == "PTS"
            )
            if other.named and is_about_teams and not claim.when.earlier_game:
                yield Claim("OPPONENT", claim.subjects, True, other.span, others=(other,))
    for hit in sentence.find(_OVERTIME) if any(claim.when == TONIGHT for claim in results) else ():
        if not hit("none") or sentence.texts[hit.first() - 2] == "-":
            yield Claim("OVERTIME", (), not hit("none"), hit.span())
    for hit in sentence.find(_EXTRA_TIME) if not results else ():
        if (
            sentence.is_tonight(hit.first())
            and sentence.stance(hit.first()) == "asserted"
            and " DAY " not in sentence.text
        ):
            yield Claim("OVERTIME", (), hit("when") == "overtime", hit.span("when"))
    for cue in (_OUTCOME, _OUTLOOK):
        for hit in sentence.find(cue):
            group = str(hit.match.lastgroup)
            is_about_a_player = cue is _OUTLOOK and hit.focus.on_players
            is_tonight = cue is _OUTLOOK or hit.when.scope == "tonight" or " a " not in hit.match[0]
            team = hit.team or (
                hit.focus.team if hit.first() == 0 and hit.focus.team and hit.focus.team.named else None
            )
            if moved := _MOVED.match(hit.after):  # "the win lifts the Hawks to 9 - 3"
                team = sentence.mentions(hit.last() + moved[0].count(" ") - 1)[0]
            if team and is_tonight and not is_about_a_player and not _NEGATED.search(hit.before):
                yield Claim("WON", (team,), group.startswith("won"), hit.span(group))
    for hit in sentence.find(_KEY):
        yield Claim("WON", hit.mentions("team"), True, hit.span("topic"), column="REB")
    yield from _stretches(sentence)


_MEETING = pattern(
    r"(?:(?P<won>won|took)|lost|dropped)(?= (?:the|their) (?:teams ' )?(?:last|previous|most recent) meeting)"
)


def _last_meeting(sentence: Sentence, results: list[Claim]) -> Iterator[Claim]:
    for hit in sentence.find(_MEETING):
        if (team := hit.whole_team) and hit.when.earlier_game and not results:
            yield Claim("WON", (team,), bool(hit("won")), hit.span(), hit.when)


def _stretches(sentence: Sentence) -> Iterator[Claim]:
    for cue in (_THROUGHOUT, _SURGES, _RALLIES):
        for hit in sentence.find(cue):
            if (team := hit.whole_team) is None or _NEGATED.search(hit.before):
                continue
            when = part_of_game(sentence.words_of(range(hit.last() + 1, sentence.phrase(hit.last()).stop)))
            if cue is _THROUGHOUT and (" led " in hit.clause or not hit().startswith("entire")):
                yield Claim("NEVER_TRAILED", (team,), True, hit.span(), when if when.quarters else TONIGHT)
            elif cue is _SURGES and when.quarters and when.quarters[0] > 1:
                yield Claim("WON", (team,), True, hit.span(), when)
            elif cue is _RALLIES and hit.when.scope == "tonight":
                yield Claim("TRAILED", (team,), True, hit.span(), sure=hit.focus.is_firm)
