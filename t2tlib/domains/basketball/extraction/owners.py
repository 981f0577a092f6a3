"""The phrases that give a figure to somebody other than the subject: "Miami's 40", "20 points from Wall"."""

from __future__ import annotations

from collections.abc import Mapping

from t2tlib.domains.basketball.extraction.claims import Party
from t2tlib.domains.basketball.extraction.counts import Amount
from t2tlib.domains.basketball.extraction.patterns import ADJECTIVE, JUST, pattern
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

_REACH = 60
"""Characters before a figure in which its owner may be named."""

_POSSESSOR = pattern(
    r"(?:(?P<whose>TEAM|PLAYER|team|club|bench|reserves|starters|opponents?) 's?"
    rf"|to (?:the )?(?P<team>TEAM))(?: just| an?| {ADJECTIVE})?(?: \w+ high|(?: \w+)? total of)?$"
)
_LABEL = pattern(
    r"(?:(?:^|[,;:(] |vs |\d (?:at )?|- )(?:the )?)(?P<team>TEAM)(?: :)?$|(?P<bracketed>TEAM) "
    r"(?:\w+ ){0,4}\($"
)
_RECEIVES = pattern(r"got|received|getting|drew|count\w* on|pair of #|by a|# of them")
_SOURCE = pattern(
    r"^(?:(?:#|,|and|an?|[a-z]+s|point|rebound|assist|double|effort|performance|night|outing|tally|shooting"
    r"|off the bench|apiece|each|came|coming|scored|\( [^)]* \)) )*?(?:from|by|out of|courtesy of)"
    r"(?: (?!bench|reserves|starters)[a-z]+){0,2}?(?= (?:PLAYER|TEAM|bench|reserves|starters) )"
)
_IN_AN_ASIDE = pattern(r"who(?:m|se)?(?: (?!, and |, as well |, plus |got |received |drew )\S+)*$")
_ANOTHER_PHRASE = pattern(r"^, (?:# (?:of them |coming )?|and )(?:from|by)")
_AN_EFFORT = pattern(
    r"^(?:(?:#|,|and|point|rebound|assist) )*(?:effort|performance|night|outing|tally|double double) "
    r"(?:from|by)"
)
_AGAINST = pattern(rf"(?:to|against|versus|vs|and|another){JUST}$")
_FOR = pattern(r"^(?:\w+ )?(?:for|by|from)")
_WHOLE = pattern(r"# of (?:the|their)$")
_RESTRAINS = pattern(
    r"(?:h[eo]ld(?:ing)?|limit(?:ed|ing)?|forc(?:ed|ing|e)|allow(?:ed|ing)?|kept|keeping|restrict\w+"
    r"|harass\w+|hound\w+|pressur\w+) (?:[a-z]+ ){0,2}?"
    r"(?P<whom>TEAM|PLAYER|them|opponents?)(?: \( # - # \))? (?:to|into|under|below)"
)
_NEW_PREDICATE = pattern(r"while|but|as|they|he|and \w+ed|and shot|and the TEAM|, \w+ing")
_CONCEDES = pattern(
    r"(?:forc(?:ed|ing|e)|caus(?:ed|ing)|allow(?:ed|ing)?|gave up|giving up|surrender\w*|elicit\w*|conced\w+"
    rf"|yield\w+|off(?: of)?|compared to|# \w+ to their){JUST}$"
)
_VERSUS = pattern(
    r"(?:vs|versus|against|compared to|to(?= their | (?:the )?(?:TEAM|PLAYER) 's? ))"
    rf"(?: their| (?:the )?(?P<whose>TEAM|PLAYER) 's?)?{JUST}(?= #)"
)
_WHOSE_FOLLOWS = pattern(r"^(?:(?:#|(?!and )[a-z]+|3pt|-) )*?(?:for|by|from) (?:the )?(?:TEAM|PLAYER)")


def compared_owner(sentence: Sentence, amount: Amount, earlier: Mapping[Amount, Party]) -> Party | None:
    """In "10 threes on 50 percent vs. 5 on 25 percent", a column that comes again is the other side's."""
    hits = [hit for hit in sentence.find(_VERSUS) if hit.last() < amount.position]
    if not hits or _NEW_PREDICATE.search(sentence.words_of(range(hits[-1].last(), amount.position))):
        return None
    hit = hits[-1]
    firsts = [own for one, own in earlier.items() if one.column == amount.column and one.end < hit.first()]
    if not firsts:
        return None
    if hit("whose"):
        return Party(hit.mentions("whose"), firsts[-1].pool)
    if match := _WHOSE_FOLLOWS.match(sentence.after(amount.end)):
        return Party(sentence.mentions(amount.end + match[0].count(" ")), firsts[-1].pool)
    return sentence.rival(firsts[-1], amount.position) if firsts[-1].is_team else None


def other_owner(sentence: Sentence, amount: Amount) -> Party | None:
    """Whose the amount is, if it is not the subject's."""
    start = amount.position if amount.anchor is None else amount.anchor
    focus, before = sentence.focus[start], sentence.before(start)
    near = max(0, len(before) - _REACH)
    match = _POSSESSOR.search(before, near) or _LABEL.search(before, near)
    if match and (match.lastgroup != "bracketed" or sentence.texts[start + 1] == ")"):
        place = Hit(sentence, match).first(str(match.lastgroup))
        if party := next((cue.meaning for cue in sentence.parties if cue.first <= place <= cue.last), None):
            is_elided = (
                party.pool == "team" and party.is_team and not focus.on_players and amount.end == start
            )
            if match.re is _LABEL and sentence.texts[0] == "bench":
                return party._replace(pool="bench")
            return party._replace(pool=focus.pool) if is_elided and match.re is _POSSESSOR else party
    ends_on_a_team = sentence.word(amount.end + 1) == "TEAM" and sentence.word(start - 1) == ","
    if (ends_on_a_team or sentence.word(amount.position + 1) == "TEAM") and (
        not focus.on_players or amount.end > start
    ):
        return Party(sentence.mentions(sentence.texts.index("TEAM", start)))
    if party := _named_after(sentence, amount, before):
        return party
    team = (
        sentence.roster.team_of(focus.owners[0].entity)
        if focus.on_players
        else focus.team and focus.team.entity
    )
    if _WHOLE.search(before) and team and amount.anchor in (None, amount.position):
        # "11 of the 28 points that the bench scored"
        units = (cue.meaning for cue in sentence.parties if cue.first > start and cue.meaning.pool != "team")
        return next(units, sentence.understood(team, start))
    rival = sentence.roster.opponent(team)
    opposition = sentence.understood(rival, start) if rival else None
    for match in _RESTRAINS.finditer(before):
        if not _NEW_PREDICATE.search(before, match.end()):
            whom = Hit(sentence, match).mentions("whom")
            return Party(whom) if whom else opposition
    return opposition if not focus.on_players and _CONCEDES.search(before) else None


def _named_after(sentence: Sentence, amount: Amount, before: str) -> Party | None:
    focus, after = sentence.focus[amount.position], sentence.after(amount.end)
    if after.startswith(" ( TEAM ) "):
        return Party(sentence.mentions(amount.end + 2))
    may_receive = (
        not (focus.on_players and focus.is_firm)
        or _AN_EFFORT.match(after)
        or (_RECEIVES.search(sentence.before(amount.end + 1)) and not _IN_AN_ASIDE.search(before))
    )
    match = _SOURCE.match(after) if may_receive and not _ANOTHER_PHRASE.match(after) else None
    is_open = _AGAINST.search(before) or not (focus.owners and focus.is_firm)
    if is_open and not (match or focus.on_players):
        match = _FOR.match(after)
    cue = sentence.party_at(amount.end + 1 + match[0].count(" ")) if match else None
    return cue.meaning if cue else None
