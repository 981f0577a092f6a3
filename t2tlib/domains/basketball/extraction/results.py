"""Rules for who won: the game, a part of it, or a battle such as the one for rebounds."""

from __future__ import annotations

import re
from collections.abc import Iterator

from t2tlib.domains.basketball.extraction.claims import OTHER_TIME, TONIGHT, Claim, When
from t2tlib.domains.basketball.extraction.patterns import pattern
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence
from t2tlib.domains.basketball.extraction.timeframes import part_of_game

BEATS = (
    r"defeat(?:ed|ing|s)?|beat(?:ing|s)?|down(?:ed|ing)|topp(?:ed|led)|edged(?: out| past)?|rout(?:ed|ing)"
    r"|crushed|(?:took|take|taking) down|blew (?:out|past)|knocked off|(?:held|hold|fended) off|outlasted"
    r"|bested|upset|stunned|dismantled|demolished|trounced|throttled|dispatched|handled|overcame"
    r"|(?:got|slipped|slid|cruised|squeaked) (?:past|by)|prevailed (?:over|against)"
    r"|(?:win|victory|won)(?: DAY)?(?: night)? (?:over|against)|took care of"
)
_LOSES = (
    r"(?:lost|fell|falling|losing|loss|succumbed)(?: # - #)?(?: at home| on the road)? (?:to|against)"
    r"|(?:defeated|beaten|blown out|routed|edged)(?: # - #)? by"
)
_RESULT = pattern(rf"(?:(?P<lost>{_LOSES})|(?P<won>{BEATS})) (?:[a-z]+ ){{0,3}}?(?P<other>TEAM)")
_RESULT_ALONE = pattern(
    r"(?:TEAM|\)|they|hosts|visitors) (?:(?P<won>won|prevailed)|(?P<lost>lost))"
    r"(?= (?:[.,]|# - #|by|the game|in overtime|at home|on (?:DAY|the road)) )"
)
_OVERTIME = pattern(
    r"(?:in|after) (?:double |triple )?(?:overtime|ot)|overtime(?= (?:win|victory|loss|thriller))"
)
OUTSCORES = pattern(r"(?P<passive>(?:were|was|being|getting|got|been) )?(?P<verb>out ?scor(?:ed|ing|e))")
_AHEAD = pattern(r"(?:(?P<won>led)|(?P<lost>trailed))(?: by #(?: points)?)?(?= (?:at (?:the )?half|after))")
_THROUGHOUT = pattern(
    r"wire to wire(?= (?:win|victory))|never trailed(?= [.,] )"
    r"|(?:entirety|entire)(?= (?:of )?(?:the )?(?:game|second half))"
)
_SURGES = pattern(r"pull(?:ed|ing)? away")
_RALLIES = pattern(r"(?:battled|fought|stormed|clawed|came|roared) back|rallied")
_BETTER = pattern(
    r"(?<!were )(?<!was )(?<!being )(?<!getting )(?<!got )(?<!been )"
    r"(?:(?P<FG_PCT>superior shooters|out ?shot|outshooting)|(?P<REB>out ?rebound(?:ed|ing)))"
)
_KEY = pattern(r"^(?P<topic>rebounding) was (?:\w+ ){0,2}?(?:key|factor) for (?:the )?(?P<team>TEAM)")
_NEGATED = pattern(r"n't|not|unable|never|failed|nearly|almost")
# Words that take the result for granted: "in the loss", "will look to bounce back".
_OUTCOME = pattern(
    r"(?:(?:in|despite) the|this(?: was an?(?: \w+)?)?) "
    r"(?:(?P<won>win|victory)|(?P<lost>loss|defeat|losing effort))"
    r"(?! (?:to|over|against|for))|able to (?P<won_too>prevail|coast)|continue to "
    r"(?P<lost_too>struggle|falter)(?= \. )"
)
_OUTLOOK = pattern(
    r"(?:look|looks|looking|try|hope|aim) to (?:(?P<lost>bounce back|rebound|get back on track"
    r"|get back in the win)"
    r"|(?P<won>keep (?:it |things )?rolling|stay hot|keep (?:the|their) (?:momentum|winning)"
    r"|continue their winning))"
)

_CATEGORIES = pattern(
    r"(?P<unlisted>paint|fast ?break|transition|second chance|off (?:of )?turnovers|bench|reserves|starters"
    r"|free throws?|line|3pt|threes|arc|series|(?:offensive|defensive) (?:rebound\w*|glass|boards)|steals?"
    r"|blocks?|ratio)"
    r"|(?P<REB>(?:out)?rebound\w*|glass|boards)|(?P<AST>(?:out)?assist\w*)|(?P<TO>turnovers?)"
)
_BATTLE = pattern(r"battle|differential|category")
_LEAD_IN = re.compile(r"^(?: (?:,|in|on|the|from|advantage|edge|margin)(?= ))*")
_PHRASE_START = re.compile(r"(?= (?:and|but|while|as|out ?scor\w+) )")
_PHRASE_END = re.compile(r"(?<= )(?:and|but|while|before|as|to (?!the)|\d+ - \d+) ")


def period(hit: Hit) -> When:
    """The part of the game that a score belongs to: the one named just after it, or else the last before."""
    if hit.when.scope != "tonight" and not OUTSCORES.search(hit.clause):
        return OTHER_TIME
    earlier = (f"{words} , " for words in reversed(hit.before.split(" ,")))
    whens = (part_of_game(_PHRASE_END.split(hit.after)[0]), hit.when, *map(part_of_game, earlier))
    return next((when for when in whens if when != TONIGHT), TONIGHT)


def category(hit: Hit) -> str | None:
    """The column that a score counts. None for what no box score holds, such as points in the paint."""
    named = list(_CATEGORIES.finditer(_PHRASE_START.split(hit.before)[-1]))
    match = _CATEGORIES.match(_LEAD_IN.sub("", hit.after)) or (named[-1] if named else None)
    if not match and _BATTLE.search(hit.before) and not OUTSCORES.search(hit.before):
        match = _CATEGORIES.search(hit.before)  # "Rebounding was key , as they won that battle , 46 - 34"
    return "PTS" if not match else None if match.lastgroup == "unlisted" else match.lastgroup


def game_results(sentence: Sentence) -> Iterator[Claim]:
    """Outright statements of who won the game. The loser or winner is in `others`."""
    for cue in (_RESULT, _RESULT_ALONE):
        for hit in sentence.find(cue):
            team, verb = hit.focus.team, "won" if hit("won") else "lost"
            if not team or not (sentence.is_first or hit.when == TONIGHT) or _NEGATED.search(hit.clause):
                continue
            other = hit.mentions("other")[0] if cue is _RESULT else sentence.opponent(team, hit.last())
            # "After a win over the Heat" is about another game, unless both teams are tonight's.
            is_noun = hit().startswith(("win", "victory", "loss"))
            if other and other != team and (not is_noun or (other.entity.side and team.named)):
                yield Claim("WON", (team,), verb == "won", hit.span(verb), others=(other,))


def other_results(sentence: Sentence, results: list[Claim]) -> Iterator[Claim]:
    """What else the sentence says of winning, given its `game_results`."""
    outscoring = list(_outscoring(sentence))
    yield from outscoring
    for claim in results + outscoring:
        for other in claim.others:
            if other.named:
                yield Claim("OPPONENT", claim.subjects, True, other.span, others=(other,))
    for hit in sentence.find(_OVERTIME) if results else ():
        yield Claim("OVERTIME", (), True, hit.span())
    for cue in (_OUTCOME, _OUTLOOK):
        for hit in sentence.find(cue):
            group = str(hit.match.lastgroup)
            is_about_a_player = cue is _OUTLOOK and hit.focus.on_players
            if hit.team and not is_about_a_player and not _NEGATED.search(hit.before):
                yield Claim("WON", (hit.team,), group.startswith("won"), hit.span(group))
    for hit in sentence.find(_KEY):
        yield Claim("WON", hit.mentions("team"), True, hit.span("topic"), column="REB")
    yield from _stretches(sentence)


def _outscoring(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(OUTSCORES):
        if (team := hit.whole_team) and category(hit) == "PTS" and (when := period(hit)).quarters:
            other = sentence.opponent(team, hit.last())
            yield Claim(
                "WON", (team,), not hit("passive"), hit.span("verb"), when, others=(other,) if other else ()
            )


def _stretches(sentence: Sentence) -> Iterator[Claim]:
    for cue in (_AHEAD, _THROUGHOUT, _SURGES, _RALLIES, _BETTER):
        for hit in sentence.find(cue):
            if (team := hit.whole_team) is None or _NEGATED.search(hit.before):
                continue
            when, group = part_of_game(f"{hit.after.split(' , ')[0]} "), str(hit.match.lastgroup)
            if cue is _AHEAD and when.quarters[:1] == (1,):
                yield Claim("WON", (team,), group == "won", hit.span(group), when)
            elif cue is _THROUGHOUT and (" led " in hit.clause or not hit().startswith("entire")):
                yield Claim("NEVER_TRAILED", (team,), True, hit.span(), when if when.quarters else TONIGHT)
            elif cue is _SURGES and when.quarters:
                yield Claim("WON", (team,), True, hit.span(), when)
            elif cue is _RALLIES and hit.when.scope == "tonight":
                yield Claim("TRAILED", (team,), True, hit.span())
            elif cue is _BETTER and hit.when == TONIGHT:
                yield Claim("WON", (team,), True, hit.span(), column=group)
