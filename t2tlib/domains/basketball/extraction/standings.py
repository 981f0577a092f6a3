"""Rules for which team was ahead: at a break, within a part of the game, or in a statistic."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.claims import TONIGHT, Claim, Party
from t2tlib.domains.basketball.extraction.contests import PASSIVE, POINTS, STATE, Contest, contest
from t2tlib.domains.basketball.extraction.cues import WHOLE_GAME
from t2tlib.domains.basketball.extraction.patterns import pattern
from t2tlib.domains.basketball.extraction.quarters import quarters
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

_BY = r"(?= (?:by|just|only|#|at|after|through|entering|going|heading|when|[,.]) )"
_STANDING = pattern(
    r"(?P<ahead>led(?! by (?:[a-z]+ )*PLAYER| to )|leading(?! scorer| to )|leads?(?! changes)"
    rf"|ahead(?! of schedule)|up{_BY}"
    r"|advantage(?! of)|edge|cushion)"
    r"|(?P<behind>trail(?:ed|ing|s)?|behind(?= (?:by|at|after|# - #|entering|going|heading|[,.]) )"
    rf"|down{_BY}|deficit|hole)"
    r"|(?P<level>tied|(?:(?<=was )|(?<=were )|(?<=pull )|(?<=pulled )|(?<=finished ))(?:even|level))"
)
_UNDOES = pattern(
    r"eras\w+|overc[ao]m\w+|cut\w*|trim\w*|wip\w+|chip\w*|fac\w+|slic\w+|negat\w+|offset\w*|against"
    r"|surviv\w+|reduc\w+|despite|from|(?:could )?not \w+|shav\w+|whittl\w+|narrow\w+|allow\w+|gave up"
    r"|spott\w+|conced\w+"
)
_KEEPS = pattern(r"not (?:protect|hold|keep|maintain|sustain|preserve)|despite (?:\w+ing|their)")
_TAKES_A_PART = pattern(
    r"(?:(?P<won>won|winning|wins?|took|taking|claimed|claiming|own(?:ed|ing)|dominat(?:ed|ing)"
    r"|controll(?:ed|ing)|ruled|edged)"
    r"|(?P<lost>lost|losing|loses?|dropped|dropping))(?: only| just| both)? (?:the|that) "
    r"(?:(?:battle|war|fight) (?:of|on|for|in) (?:the )?)?(?P<what>\S+)"
)
_A_PART_TAKEN = pattern(
    r"(?:quarter|half|period|battle)(?: ,)?(?: which| that)? (?:they|it|the TEAM|TEAM) (?:(?P<won>won|took)"
    r"|(?P<lost>lost|dropped))(?= (?:by|#|,|\.) )"
)
_NOT_THE_PART = pattern(r"^(?:quarter|half) (?:lead|off)")
_A_BATTLE = pattern(r"(?:battle|war|fight|category|count|matchup|margin|glass|boards|backboards)")
_OUTDOES = pattern(
    rf"(?P<passive>{PASSIVE} )?(?P<verb>out(?:scor|rebound|assist)(?:ed|ing|e|es|s)?|outshot|outshoot\w*"
    r"|(?:out ?(?:work|muscl|hustl|battl|play)(?:ed|ing)|beat|beaten|beating|dominated|crushed|hammered"
    r"|edged|bested|overcame|doubled up))"
)
_OUTDONE_IN = ("REB", "OREB", "AST")
_FAVOURS = pattern(
    r"(?P<verb>(?P<won>favou?r(?:ed|s|ing)|went to|belonged to|in favor of)|went against) "
    r"(?:the )?(?P<team>TEAM)"
)
_BETTER_BENCH = pattern(r"had (?:the|a) (?:much |far )?(?P<word>(?P<won>better|stronger)|weaker|worse) bench")


def standings(sentence: Sentence) -> Iterator[Claim]:
    for rule in (_at_a_break, _parts_taken, _outdoing, _favoured, quarters):
        yield from rule(sentence)


def _claim(hit: Hit, group: str | int, match: Contest, has_more: bool | None) -> Claim:
    """`has_more` is None for a tie."""
    kind, stance = "LEVEL" if has_more is None else "WON", hit.sentence.stance(hit.first(group))
    claim = match.claim(kind, has_more is not False, hit.span(group), hit.first(group))
    return replace(
        claim, denied=stance == "denied", sure=(match.is_firm or has_more is None) and stance != "open"
    )


def _at_a_break(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_STANDING):
        index, word, state, lead_up = hit.first(), hit(), hit.which, sentence.lead_up(hit.first())
        is_noun = word in ("lead", "advantage", "edge", "cushion", "deficit", "hole")
        is_other_sense = (
            (hit.players and not is_noun and "TEAM" not in lead_up)
            or (word in ("up", "down") and not STATE.search(hit.before) and index > 0)
            or (word == "lead" and " team " in hit.before[-7:])
        )
        match = contest(sentence, index) if hit.when.scope == "tonight" and not is_other_sense else None
        if match is None or match.column == "TO":
            continue
        is_placed = is_noun or (
            match.names_topic and (state == "level" or hit.after.startswith((" in ", " on ")))
        )
        is_statistic = match.columns != POINTS and is_placed and not hit.players
        is_unit = match.own.pool != "team" and (word in ("edge", "advantage") or state == "level")
        is_at_a_break = match.columns == POINTS and match.names_period and match.period.is_break
        if not (is_at_a_break or ((is_statistic or is_unit) and not match.period.quarters)):
            continue
        claim = _claim(hit, 0, match, None if state == "level" else state == "ahead")
        if is_noun:  # a lead is there even if it is not held, but one that is cut is the other side's
            is_kept, is_owned = _KEEPS.search(lead_up), " 's " in lead_up or " ' " in lead_up
            is_undone = state == "ahead" and _UNDOES.search(lead_up) and not (is_kept or is_owned)
            is_changed = hit.after.startswith(" into ") and not hit.after.startswith(
                (" into the ", " into halftime ")
            )
            is_plain = (hit.is_asserted or is_kept) and not (is_undone or is_changed)
            claim = replace(claim, denied=False, sure=match.is_firm and bool(is_plain))
        yield claim


def _parts_taken(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_TAKES_A_PART):
        what, verb = hit.first("what"), "won" if hit("won") else "lost"
        if hit.focus.on_players or hit.when.scope != "tonight" or (match := contest(sentence, what)) is None:
            continue
        if hit("what") == "bench" and _A_BATTLE.search(hit.after[:20]):
            yield _claim(hit, verb, match.in_points("bench"), verb == "won")
        is_part = any(
            cue.meaning.quarters and not cue.meaning.is_break for cue in sentence.periods if cue.first == what
        )
        is_topic = sentence.topic_at(what) is not None or (" that " in hit() and match.columns != POINTS)
        is_battle = is_topic and _A_BATTLE.search(sentence.words_of(range(hit.first(), what + 3)))
        if is_part and not _NOT_THE_PART.match(hit.after):
            yield _claim(hit, verb, match._replace(columns=POINTS), verb == "won")
        elif is_battle and len(match.columns) == 1:
            yield _claim(hit, verb, match, (verb == "won") != (match.column == "TO"))
    for hit in sentence.find(_A_PART_TAKEN):  # "a third quarter that they lost by 13"
        match = contest(sentence, hit.last())
        named = [cue.meaning for cue in sentence.periods if cue.last == hit.first()]
        if match and match.period in named and sentence.is_tonight(hit.last()) and not hit.players:
            yield _claim(hit, hit.which, match._replace(columns=POINTS), bool(hit("won")))


def _outdoing(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_OUTDOES):
        index, verb = hit.first("verb"), hit("verb")
        target = sentence.party_at(index + 1)
        is_of_players = hit.players or (target and not target.meaning.is_team)
        if is_of_players or (match := contest(sentence, index)) is None:
            continue
        if verb.startswith("outscor"):
            is_of_a_part = match.names_period or match.own.pool != "team" or match.period != WHOLE_GAME
            is_later = match.period.is_break and " after " in sentence.after(index)
            is_checkable = (
                match.columns == POINTS
                and is_of_a_part
                and not (is_later or sentence.when(index).scope == "moment")
            )
        elif verb.startswith("outsho"):
            match = match._replace(columns=match.columns if match.columns[0][0] == "F" else ("FG_PCT",))
            is_checkable = hit.when == TONIGHT
        else:
            is_named = verb.startswith(("outreb", "outass")) or names_a_battle(sentence, index)
            is_checkable = (
                is_named and hit.when == TONIGHT and match.names_topic and match.column in _OUTDONE_IN
            )
        is_apposed = hit.before.endswith(" TEAM , ") and not verb.endswith("ing") and not target
        has_an_agent = hit.after.startswith((" by the TEAM ", " by TEAM "))
        if is_checkable:
            yield _claim(
                hit, "verb", match, not (hit("passive") or verb == "beaten" or is_apposed or has_an_agent)
            )


def names_a_battle(sentence: Sentence, verb: int) -> bool:
    """Whether "beat" is about a statistic, as in "beat them on the boards"."""
    topic = next((cue for cue in sentence.topics if verb < cue.first < sentence.phrase(verb).stop), None)
    if topic is None or topic.meaning == POINTS:
        return False
    before = [word for word in sentence.texts[verb + 1 : topic.first] if word != "the"]
    is_a_means = {"with", "behind", "thanks", "a", "an", "make"} & set(before)
    return before[-1:] in (["on"], ["in"], ["for"], ["at"]) and not is_a_means


def _favoured(sentence: Sentence) -> Iterator[Claim]:
    """ "Bench scoring favored the Spurs", "had the better bench"."""
    for hit in sentence.find(_FAVOURS):
        match = contest(sentence, hit.first()) if hit.when.scope == "tonight" else None
        team = Party(hit.mentions("team"), "bench" if " bench " in sentence.lead_up(hit.first()) else "team")
        rival = sentence.rival(team, hit.first())
        if match and rival and (match.names_topic or match.names_period) and match.column != "TO":
            match = match._replace(own=team, other=rival, is_firm=len(match.columns) == 1)
            yield _claim(hit, "verb", match, bool(hit("won")))
    for hit in sentence.find(_BETTER_BENCH):
        if hit.whole_team and hit.when == TONIGHT and (match := contest(sentence, hit.first())):
            yield _claim(hit, "word", match.in_points("bench"), bool(hit("won")))
