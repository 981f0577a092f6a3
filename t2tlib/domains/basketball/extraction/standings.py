"""Rules for which team was ahead: at a break, within a part of the game, or in a statistic."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.claims import TONIGHT, Claim, Party, When, Yardstick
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
_A_BATTLE = pattern(r"(?:battle|war|fight|category|count|matchup|margin|glass|boards|backboards)")
_OUTDOES = pattern(
    rf"(?P<passive>{PASSIVE} )?(?P<verb>out(?:scor|rebound|assist)(?:ed|ing|e|es|s)?|outshot|outshoot\w*"
    r"|(?:out ?(?:work|muscl|hustl|battl|play)(?:ed|ing)|beat|beaten|beating|dominated|crushed|hammered"
    r"|edged|bested|overcame|doubled up))"
)
_FAVOURS = pattern(
    r"(?P<verb>(?P<won>favou?r(?:ed|s|ing)|went to|belonged to|in favor of)|went against) "
    r"(?:the )?(?P<team>TEAM)"
)
_BETTER_BENCH = pattern(r"had (?:the|a) (?:much |far )?(?P<word>(?P<won>better|stronger)|weaker|worse) bench")


def standings(sentence: Sentence) -> Iterator[Claim]:
    for rule in (
        _at_a_break,
        _parts_taken,
        _parts_named_first,
        _outdoing,
        _favoured,
        _better_bench,
        quarters,
    ):
        yield from rule(sentence)


def _claim(
    hit: Hit, group: str | int, match: Contest, has_more: bool | None, last: int | None = None
) -> Claim:
    """`has_more` is None for a tie."""
    sentence, position = hit.sentence, hit.first(group)
    stance = sentence.stance(position)
    return Claim(
        "LEVEL" if has_more is None else "WON",
        match.own.mentions,
        has_more is not False,
        sentence.span(position, last or hit.last(group)),
        When(quarters=match.period.quarters),
        pool=match.own.pool,
        column=match.column,
        others=match.other.mentions,
        against=Yardstick(match.column, match.other.pool, match.period.quarters),
        denied=stance == "denied",
        sure=(match.is_firm or has_more is None) and stance != "open",
        position=position,
        other_columns=match.columns[1:],
    )


def _at_a_break(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_STANDING):
        index, word, state = hit.first(), hit(), str(hit.match.lastgroup)
        is_noun = word in ("lead", "advantage", "edge", "cushion", "deficit", "hole")
        if sentence.when(index).scope != "tonight" or (
            hit.focus.on_players and not is_noun and "TEAM" not in sentence.lead_up(index)
        ):
            continue
        if word in ("up", "down") and not STATE.search(hit.before) and index > 0:
            continue
        if (
            (match := contest(sentence, index)) is None
            or match.column == "TO"
            or (word == "lead" and " team " in hit.before[-7:])
        ):
            continue
        is_statistic = (
            match.columns != POINTS and (match.names_topic or is_noun) and not match.period.quarters
        )
        is_statistic = (
            is_statistic
            and not hit.focus.on_players
            and (is_noun or state == "level" or hit.after.startswith((" in ", " on ")))
        )
        is_unit = (
            match.own.pool != "team"
            and not match.period.quarters
            and (word in ("edge", "advantage") or state == "level")
        )
        if not (
            is_statistic
            or is_unit
            or (match.columns == POINTS and match.names_period and match.period.is_break)
        ):
            continue
        claim = _claim(hit, 0, match, None if state == "level" else state == "ahead")
        if is_noun:  # a lead is there even if it is not held, but one that is cut is the other side's
            lead_up = sentence.words_of(range(max(0, sentence.phrase(index).start), index))
            is_undone = state == "ahead" and _UNDOES.search(lead_up) and not _KEEPS.search(lead_up)
            is_owned = " 's " in lead_up or " ' " in lead_up
            is_plain = sentence.stance(index) == "asserted" or bool(_KEEPS.search(lead_up))
            claim = replace(
                claim,
                denied=False,
                sure=match.is_firm
                and is_plain
                and (is_owned or not is_undone)
                and not hit.after.startswith(" into "),
            )
        yield claim


def _parts_taken(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_TAKES_A_PART):
        what, verb = hit.first("what"), "won" if hit("won") else "lost"
        if hit.focus.on_players or hit.when.scope != "tonight" or (match := contest(sentence, what)) is None:
            continue
        if hit("what") == "bench" and _A_BATTLE.search(hit.after[:20]):
            own, other = (side._replace(pool="bench") for side in match[:2])
            yield _claim(hit, verb, match._replace(own=own, other=other, columns=POINTS), verb == "won")
        is_part = any(
            cue.first == what and cue.meaning.quarters and not cue.meaning.is_break
            for cue in sentence.periods
        )
        is_battle = (
            any(cue.first == what for cue in sentence.topics)
            or (" that " in hit.match[0] and match.columns != POINTS)
        ) and _A_BATTLE.search(sentence.words_of(range(hit.first(), what + 3)))
        if is_part and not hit.after.startswith(
            (" quarter lead ", " half lead ", " quarter off ", " half off ")
        ):
            yield _claim(hit, verb, match._replace(columns=POINTS), verb == "won")
        elif is_battle and len(match.columns) == 1:
            yield _claim(hit, verb, match, (verb == "won") != (match.column == "TO"))


def _parts_named_first(sentence: Sentence) -> Iterator[Claim]:
    """ "A third quarter that they lost by 13"."""
    for hit in sentence.find(_A_PART_TAKEN):
        match = contest(sentence, hit.last())
        is_named = any(
            cue.last == hit.first() and match and cue.meaning == match.period for cue in sentence.periods
        )
        if match and is_named and sentence.is_tonight(hit.last()) and not hit.focus.on_players:
            yield _claim(
                hit, "won" if hit("won") else "lost", match._replace(columns=POINTS), bool(hit("won"))
            )


def _outdoing(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_OUTDOES):
        index, verb = hit.first("verb"), hit("verb")
        target = sentence.party_at(index + 1)
        if (
            hit.focus.on_players
            or (target and not target.meaning.is_team)
            or (match := contest(sentence, index)) is None
        ):
            continue
        if verb.startswith("outscor"):
            is_checkable = match.columns == POINTS and (
                match.names_period or match.own.pool != "team" or match.period != WHOLE_GAME
            )
            is_checkable = (
                is_checkable
                and sentence.when(index).scope != "moment"
                and not (match.period.is_break and " after " in sentence.after(index))
            )
        elif verb.startswith("outsho"):
            match = match._replace(columns=match.columns if match.columns[0][0] == "F" else ("FG_PCT",))
            is_checkable = hit.when == TONIGHT
        else:
            is_checkable = (
                hit.when == TONIGHT and match.names_topic and match.column in ("REB", "OREB", "AST")
            )
            is_checkable = is_checkable and (
                verb.startswith(("outreb", "outass")) or names_a_battle(sentence, index)
            )
        if is_checkable:
            is_passive = (
                bool(hit("passive"))
                or verb == "beaten"
                or (hit.before.endswith(" TEAM , ") and not verb.endswith("ing") and not target)
                or hit.after.startswith((" by the TEAM ", " by TEAM "))
            )
            yield _claim(hit, "verb", match, not is_passive)


def names_a_battle(sentence: Sentence, verb: int) -> bool:
    """Whether "beat" is about a statistic, as in "beat them on the boards"."""
    topic = next(
        (cue for cue in sentence.topics if cue.first > verb and cue.first in sentence.phrase(verb)), None
    )
    if topic is None or topic.meaning == POINTS:
        return False
    before = [word for word in sentence.texts[verb + 1 : topic.first] if word != "the"]
    return before[-1:] in (["on"], ["in"], ["for"], ["at"]) and not {
        "with",
        "behind",
        "thanks",
        "a",
        "an",
    } & set(before)


def _favoured(sentence: Sentence) -> Iterator[Claim]:
    """ "Bench scoring favored the Spurs"."""
    for hit in sentence.find(_FAVOURS):
        match, words = contest(sentence, hit.first()), sentence.lead_up(hit.first())
        if (
            match
            and hit.when.scope == "tonight"
            and (match.names_topic or match.names_period)
            and match.column != "TO"
        ):
            team = Party(hit.mentions("team"), "bench" if " bench " in words else "team")
            if rival := sentence.rival(team, hit.first()):
                yield _claim(
                    hit,
                    "verb",
                    match._replace(own=team, other=rival, is_firm=len(match.columns) == 1),
                    bool(hit("won")),
                )


def _better_bench(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_BETTER_BENCH):
        if hit.whole_team and hit.when == TONIGHT and (match := contest(sentence, hit.first())):
            own, other = (side._replace(pool="bench") for side in match[:2])
            yield _claim(hit, "word", match._replace(own=own, other=other, columns=POINTS), bool(hit("won")))
