"""Rules for a team's wins and losses this season: "improved to 14-5", "their ninth loss", "below .500"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.claims import (
    OTHER_TIME,
    TONIGHT,
    Claim,
    Mention,
    Party,
    Yardstick,
    relation,
)
from t2tlib.domains.basketball.extraction.patterns import ORDINAL, pattern
from t2tlib.domains.basketball.extraction.results import winner_of
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

_LONGEST_SEASON = 82
_LONGEST_STRETCH = 18

_RECORD = pattern(r"(?P<team>TEAM)(?: 's?)? \( (?:now )?(?P<wins>#) - (?P<losses>#)(?= [),] )")
_LISTED_RECORD = pattern(
    r"(?:(?P<team>TEAM) )?(?P<wins>#) - (?P<losses>#)(?(team)| (?P<team_too>TEAM))(?= [,.;] )"
)
_NEW_RECORD = pattern(
    r"(?:(?:(?P<rose>improv\w+|r[io]s\w+|climb\w*)|(?P<fell>f[ae]ll\w*|drop\w*|sli[pd]\w*|s[ia]nk\w*"
    r"|tumbl\w+|dip\w*)"
    r"|rais\w+|nudg\w+|mov\w+|bump\w*|push\w*|lift\w*|r[au]n|sen[dt]\w*|advanc\w+|go|goes|went|got"
    r"|br\w+|t[ao]\w+)"
    r"(?: (?:their (?:record|mark)|them|(?:the )?(?P<moved>TEAM)(?: 's? record)?))?(?: up| down| back)? to"
    r"|(?:(?P<left>TEAM)|TEAM ,|them|record|mark|sits?|sat|stands?|sitting|now|are|is|remains?|left"
    r"|leaves?|\.500) at|^at"
    r"|\.500(?: ,)?(?: to| at)?|to reach|leaves? town|are|is|'re|now|sits?|stands?)"
    r"(?: now| just| still| an? \w+)? (?P<wins>#) - (?P<losses>#)"
    r"(?= (?:[.,;!]|and|overall|on DAY|on the (?:season|year)|this season|with (?:the|a)|while|as|but"
    r"|despite|after|even|in the process) )"
)
_THIS_GAME = (
    r"(?:(?:the|this|(?:DAY|tonight)(?: night)? 's) (?:game|night|contest|matchup|meeting|day|evening|1)"
    r"|DAY(?: night)?|tonight|play|tip ?off)"
)
_COMES_IN = r"(?:came|coming|went|going|headed|heading|walked|rolled|limped) (?:into|in to)|enter(?:ed|ing)"
_PAIR = r"(?P<wins>#) - (?P<losses>#)(?: overall)?(?: record| mark)?"
_OLD_RECORDS = (
    pattern(
        rf"(?:(?:{_COMES_IN}|began|started|opened) {_THIS_GAME}(?: against (?:the )?TEAM)?|came in|coming in"
        r"|enter(?:ed|ing)|arriv(?:ed|ing)(?: in TEAM| in town)?|came to town)"
        r"(?: at| with| sitting at| \w+ing)?(?: just| only| an?(?: [a-z]+)??)?"
        rf"(?: (?:record|mark) of)? {_PAIR}"
        r"(?= (?:[.,;!)]|and|on the (?:season|year)|this season|while|but|before|after|despite|\w+ed"
        r"|against (?:the )?TEAM 's?) )"
    ),
    pattern(
        r"(?:were|was|had been|stood at|sat at|(?<=TEAM ),|(?:had|held|brought|carried|took) an?)"
        rf"(?: just| only)? {_PAIR} (?:(?:{_COMES_IN}|into|before|prior to) {_THIS_GAME}"
        r"|(?:coming|going|heading) in(?= (?:[.,;]|and|but|while) ))"
    ),
)
_A_SPLIT = pattern(
    r"(?:home|road|conference|division) (?:record|mark)|when|where|against (?:teams|the \w+)|since|in games"
)
_SECOND_RECORD = pattern(
    rf"(?P<team>TEAM)(?: 's?| to|(?: stood| sat)? at| were| was| with an?)? {_PAIR}(?= [.,;] )"
)
_MOVES_ON = pattern(r"now|(?<!compared )to|le(?:ft|av\w+)|puts?")
_WERE = pattern(r"were|was|stood|sat")


_AWAITED = pattern(r"(?:look|search|seek|wait|try|hop)\w*|off|after|since|before|had|den\w+|from")
_NTH_RESULT = pattern(
    rf"(?:their|(?P<team>TEAM) 's?) (?P<count>{ORDINAL}) (?:(?P<won>win|victory)|loss|defeat) "
    r"(?:of the (?:season|year|campaign)|this season|\.|in (?P<games>#) games(?= [.,;] ))"
)
_RESULTS_SO_FAR = pattern(
    r"(?:(?P<won>won)|lost|dropped)(?: just| only)? (?P<count>#) of their (?P<games>#) "
    r"games(?= [.,;] | this season )"
)
_HANDED = pattern(r"(?:hand|deal|g[ai]v|sen)\w+ (?:the )?(?:[a-z]+ )?(?P<team>TEAM)(?: to)?$")
_WINNING_RECORD = pattern(
    r"ha(?:ve|s) a (?:(?P<more>winning)|(?P<fewer>losing)) record(?! (?:at|on|in|against))"
)
_EVEN_RECORD = pattern(
    r"(?:(?P<size>#|a) games? )?(?:(?P<more>above|over)|(?P<fewer>below|under)|(?P<level>reach\w+|at|to)) "
    r"\.500(?! (?:at home|on the road|since|for|in|against|from))"
)
_BETTER_RECORD = pattern(
    r"(?P<verb>(?P<denied>no longer |not )?(?:owns?|holds?|ha(?:s|ve)) the (?:(?P<more>better)|worse) record)"
    r"(?= (?:of the 2|[.,;]) )|# - # , (?:which is )?"
    r"(?P<word>(?P<higher>better)|worse)(?= than (?:the )?TEAM )"
)
_MOVES = pattern(
    r"(?<!to )(?:slips?|slipped|falls?|fell|drops?|dropped|moves?|moved|climbs?|climbed|improves?|improved"
    r"|sits?|are|is)(?: now| back)?$"
)
_SERIES = (
    pattern(r"(?:t[ao]k\w+|took) an? (?P<wins>#) - (?P<losses>#) series lead"),
    pattern(r"ma[kd]\w+ it (?P<wins>#) - (?P<losses>#) in the series"),
    pattern(r"(?:even\w*|win|won) the series(?: at| ,)? (?P<wins>#) - (?P<losses>#)"),
    pattern(r"cut\w* the series deficit to (?P<losses>#) - (?P<wins>#)"),
)


def records_in_words(sentence: Sentence) -> Iterator[Claim]:
    for rule in (_counted_results, _winning_record, _even_record, _better_record, _series):
        yield from rule(sentence)


def _pair(hit: Hit, team: tuple[Mention, ...], taken: set[int], ending: str = "") -> Iterator[Claim]:
    """The record of a team that is not playing belongs to another night."""
    when = OTHER_TIME if team[0].entity.side is None and hit.when.scope != "tonight" else TONIGHT
    for group in ("wins", "losses"):
        if hit.first(group) not in taken:
            taken.add(hit.first(group))
            yield hit.claim(f"TEAM-{group.upper()}{ending}", team, group, when)


def _fits_a_season(hit: Hit) -> bool:
    return float(hit("wins")) + float(hit("losses")) <= _LONGEST_SEASON


def records(sentence: Sentence, taken: set[int]) -> Iterator[Claim]:
    if " - " not in sentence.text:
        return
    if sentence.texts[0] in ("record", "records", "standings"):
        for hit in sentence.find(_LISTED_RECORD):
            yield from _pair(hit, hit.mentions("team") or hit.mentions("team_too"), taken)
    for hit in sentence.find(_RECORD):
        yield from _pair(hit, hit.mentions("team"), taken)
    for cues, ending in ((_OLD_RECORDS, "_BEFORE"), ((_NEW_RECORD,), "")):
        stated = [one for hit in sentence.find(*cues) for one in _record(hit, taken, ending)]
        yield from stated
        # "The Magic are 6-7, the Mavericks 2-10"
        for hit in sentence.find(_SECOND_RECORD) if stated else ():
            between = sentence.before(hit.first("wins")).partition(" - ")[2]
            is_parallel = not _MOVES_ON.search(between) if ending else not _WERE.search(f" {hit()} ")
            if _fits_a_season(hit) and hit.span()[0] >= stated[0].span[1] and is_parallel:
                for claim in _pair(hit, hit.mentions("team"), taken, ending):
                    yield replace(claim, sure=stated[0].sure, position=hit.first("wins"), names_owner=True)


def _record(hit: Hit, taken: set[int], ending: str) -> Iterator[Claim]:
    index, team = hit.first("wins"), hit.mentions("moved") or hit.mentions("left") or _mover(hit)
    verb = "rose" if hit("rose") else "fell" if hit("fell") else None
    is_a_score = not _fits_a_season(hit) or (hit.sentence.period(index) and not verb)
    if not team or index in taken or is_a_score or hit.when.scope == "recent":
        return
    if ending and (hit.when.scope == "next" or _names_another_day(hit)):
        return
    is_a_split = _A_SPLIT.search(hit.before) or (
        hit().startswith(("are", "is", "'re", "now")) and hit.when.scope not in ("tonight", "next")
    )
    figures = list(_pair(hit, team, taken, ending))
    yield from (replace(claim, sure=not is_a_split, position=index) for claim in figures)
    if verb:
        is_the_subjects = hit.focus.is_firm and not hit.focus.on_players and not hit("moved")
        yield Claim("WON", team, verb == "rose", hit.span(verb), figures[0].when, sure=is_the_subjects)


def _names_another_day(hit: Hit) -> bool:
    words = hit.sentence.words[hit.first() : hit.last() + 1]
    return any(word.text == "DAY" and hit.sentence.weekday not in (None, word.written) for word in words)


def _mover(hit: Hit) -> tuple[Mention, ...]:
    if hit().startswith("TEAM"):
        return hit.sentence.mentions(hit.first())
    if hit.before.endswith(" TEAM "):
        return hit.sentence.mentions(hit.first() - 1)
    return (hit.focus.team,) if hit.focus.team else ()


def _counted_results(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_NTH_RESULT, _RESULTS_SO_FAR):
        handed = _HANDED.search(hit.before)
        named = hit.mentions("team") or (Hit(sentence, handed).mentions("team") if handed else ())
        team = named[0] if named else hit.whole_team
        is_awaited = hit.when.scope == "next" or _AWAITED.search(hit.before)
        if team and team.entity.side and not is_awaited and hit.is_asserted:
            sure = bool(named) or hit.focus.is_firm
            if hit.match.re is _NTH_RESULT and hit("games"):  # "in 12 games" may be the last 12
                sure = sure and float(hit("games")) > _LONGEST_STRETCH
            yield hit.claim("TEAM-WINS" if hit("won") else "TEAM-LOSSES", (team,), "count", sure=sure)
            if hit("games"):
                yield hit.claim("TEAM-GAMES", (team,), "games", sure=sure)


def _series(sentence: Sentence) -> Iterator[Claim]:
    """The state of a play-off series, where it is told with tonight's result."""
    winners = [winner_of(claim) for claim in sentence.results if claim.sure and claim.when == TONIGHT]
    for hit in sentence.find(*_SERIES) if winners and winners[0] else ():
        team = Mention(winners[0], hit.span(), named=False)
        for group in ("wins", "losses"):
            yield hit.claim(f"SERIES_{group.upper()}", (team,), group, TONIGHT)


def _wins_against_losses(hit: Hit, team: Mention, sure: bool) -> Claim:
    span = hit.sentence.span(hit.first(hit.which), hit.last())
    claim = relation("COMPARISON", Party((team,)), Party((team,)), "WINS", hit.which, span)
    return replace(claim, against=Yardstick("LOSSES"), sure=sure and hit.focus.is_firm)


def _winning_record(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_WINNING_RECORD):
        stance = hit.stance
        if (team := hit.whole_team) and hit.when == TONIGHT and stance != "open":
            yield replace(_wins_against_losses(hit, team, True), span=hit.span(), denied=stance == "denied")


def _even_record(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_EVEN_RECORD):
        if (team := hit.whole_team) and hit.when.scope == "tonight" and hit.is_asserted:
            is_stated = hit("size") or _MOVES.search(hit.before)
            is_shown = hit.after.startswith(" at ") and hit("level") != "to"
            claim = _wins_against_losses(hit, team, bool(is_stated or is_shown))
            yield claim
            if hit("size"):
                size = float(hit("size").replace("a", "1"))
                yield replace(claim, type="MARGIN", value=size, span=hit.span("size"))


def _better_record(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_BETTER_RECORD):
        is_a_record = hit("verb") or hit.before.endswith((" are ", " is ", " still ", " now "))
        if (team := hit.whole_team) and is_a_record and (rival := sentence.opponent(team, hit.last())):
            value = "more" if hit("more") or hit("higher") else "fewer"
            span = hit.span("verb" if hit("verb") else "word")
            claim = relation("COMPARISON", Party((team,)), Party((rival,)), "RECORD_PCT", value, span)
            yield replace(
                claim, denied=bool(hit("denied")), sure=hit.focus.is_firm and bool(rival.entity.side)
            )
