"""Rules for what is said of teams in words: results, form, and the where and when of this game and the next."""

from __future__ import annotations

import re
from collections.abc import Iterator

from t2tlib.metrics.extraction.claims import TONIGHT, Claim, Mention, When
from t2tlib.metrics.extraction.patterns import ORDINAL, ordinal, pattern
from t2tlib.metrics.extraction.sentence import Hit, Sentence
from t2tlib.metrics.extraction.timeframes import part_of_game

NEXT = When("next")

_OUTCOME = pattern(
    r"(?:(?:in|despite) the|this(?: was an?(?: \w+)?)?) (?:(?P<won>win|victory)|(?P<lost>loss|defeat|losing effort))"
    r"(?! (?:to|over|against|for))|able to (?P<prevailed>prevail|coast)"
    r"|continue to (?P<faltered>struggle|falter)(?= \. )"
)
_OUTLOOK = pattern(
    r"(?:look|looks|looking|try|hope|aim) to (?:(?P<lost>bounce back|rebound|get back on track|get back in the win)"
    r"|(?P<won>keep (?:it |things )?rolling|stay hot|keep (?:the|their) (?:momentum|winning)|continue their winning))"
)
_SURGES = pattern(r"pull(?:ed|ing)? away")
_RALLIES = pattern(r"(?:battled|fought|stormed|clawed|came|roared) back|rallied")
_BETTER = pattern(
    r"(?P<FG_PCT>superior shooters|out ?shot|outshooting)|(?<!were )(?<!was )(?P<REB>out ?rebound(?:ed|ing))"
)
_KEY = pattern(r"^(?P<topic>rebounding) was (?:\w+ ){0,2}?(?:key|factor) for (?:the )?(?P<team>TEAM)")
_AT_VENUE = pattern(r"(?P<wins>#) (?P<where>home|road) (?:wins|victories) in (?P<games>#) (?:tries|games)")
_SCORERS = pattern(
    r"(?<!of )(?P<count>#) (?:different |of their )?(?:(?P<team>TEAM) )?(?:(?P<who>players|starters) )?(?:(?:who|that) )?"
    r"(?:(?:scor|reach|finish)\w* )?(?:in )?double (?:figures|digits)"
)
_VERB = r"(?P<verb>won|winners of|winning|lost|losers of|losing|dropped)"
_ALL_GAMES = r"(?! (?:\w+ )?(?:home|road|at|on the road|against|versus|to|meetings))"
_OF_LAST = pattern(
    rf"{_VERB} (?:just |only )?(?P<count>#) (?:games )?(?:out )?of (?:their|its|the) (?:last|past) (?P<games>#)"
    rf"{_ALL_GAMES}"
)
_ALL_OF_LAST = pattern(rf"{_VERB} (?:each of )?their (?:last|past) (?P<games>#){_ALL_GAMES}")
_STREAKS = (
    pattern(rf"{_VERB} (?P<count>#) (?:games )?(?:straight|in a row|consecutive){_ALL_GAMES}"),
    pattern(r"(?:on|riding|to) an? (?P<count>#) game (?P<verb>winning|win|losing) streak"),
    pattern(
        rf"their (?P<count>{ORDINAL}) (?:straight|consecutive) (?P<verb>win|victory|loss|defeat){_ALL_GAMES}"
    ),
)
_BYGONE = pattern(r"had|after|before|prior|snap\w+|end\w+|start\w+|open\w+")
_BEFOREHAND = pattern(r"(?:came|coming|come|checked|heading|went) (?:in|into)|enter\w+")

_HOSTING = pattern(r"the (?:(?P<home>host|hometown)|(?P<away>visiting)) (?P<team>TEAM)")
_VENUE = pattern(
    r"(?:(?P<home>home)|(?P<away>road)) (?:win|victory|loss|defeat)|(?:their|the) (?P<crowd>home) (?:crowd|fans|court|floor)"
    r"|(?:win|victory|loss) (?:(?P<here>at home)|(?P<there>on the road))"
)
_ARENA = pattern(r"(?:at|in|inside) (?:the )?(?P<arena>ARENA)(?: in (?P<city>TEAM))?")
_DAY = pattern(r"DAY")
_INTO_TONIGHT = pattern(
    r"(?:(?:came|come|coming|checked|headed|heading|went) (?:in to|into)|enter(?:ed|ing))$"
)

_NEXT_VENUE = pattern(
    r"(?P<home>(?:at |back )?home(?! and home| stand)|hosts?|hosting|welcomes?)"
    r"|(?P<away>on the road|road(?= (?:matchup|game|tilt|contest|date))|travels?|traveling|visits?|visiting(?= the))"
)
_NEXT_OPPONENT = pattern(
    r"(?:against|versus|vs|with|hosts?|hosting|host to|faces?|facing|plays?|playing|awaits?|(?:takes?|taking) on"
    r"|welcomes?|visits?|visiting|meet|battle) (?:(?:the|an?) )?(?:[a-z]+ ){0,2}?(?P<team>TEAM)"
)
_NEXT_CITY = pattern(r"(?:(?:travel\w*|head\w*|go|goes|trip|fly|off) to|in) (?P<team>TEAM)(?! 's?)")
_LATER_GAME = pattern(
    r"(?:[a-z]+ the TEAM|(?:to|in|against|host) TEAM|DAY) (?:\S+ )*?(?:then|followed by|before)(?: (?!while)\S+)*$"
)


def about_teams(sentence: Sentence) -> Iterator[Claim]:
    yield from _outcomes(sentence)
    yield from _form(sentence)
    yield from _setting(sentence)
    yield from _next_games(sentence)


def _own_team(hit: Hit) -> Mention | None:
    """The subject's team. For a player it is the one he plays for, whichever the sentence names."""
    if hit.focus.on_players:
        team = hit.sentence.roster.team_of(hit.focus.owners[0].entity)
        return team and Mention(team, hit.span(), named=False)
    return hit.focus.team if hit.focus.owners or "TEAM" in hit.before else None


def _outcomes(sentence: Sentence) -> Iterator[Claim]:
    for cue in (_OUTCOME, _OUTLOOK):
        for hit in sentence.find(cue):
            group, team = str(hit.match.lastgroup), _own_team(hit)
            if team and not (cue is _OUTLOOK and hit.focus.on_players):
                yield Claim("WON", (team,), group in ("won", "prevailed"), hit.span(group))
    for hit in sentence.find(_SURGES):
        when = part_of_game(hit.after.split(" , ")[0] + " ")
        if (
            (team := _own_team(hit))
            and when.quarters
            and not re.search(" (?:n't|not|unable|never) ", hit.before)
        ):
            yield Claim("WON", (team,), True, hit.span(), when)
    for hit in sentence.find(_RALLIES):
        if not hit.focus.on_players and (team := _own_team(hit)):
            yield Claim("TRAILED", (team,), True, hit.span(), hit.when if hit.when.quarters else TONIGHT)
    for hit in sentence.find(_BETTER):
        if not hit.focus.on_players and (team := _own_team(hit)) and hit.when == TONIGHT:
            if not re.search(r" (?:being|getting|got|been) $", hit.before):
                yield Claim("WON", (team,), True, hit.span(), column=str(hit.match.lastgroup))
    for hit in sentence.find(_KEY):
        yield Claim("WON", hit.mentions("team"), True, hit.span("topic"), column="REB")
    for hit in sentence.find(_SCORERS):
        team = next(iter(hit.mentions("team")), None) or _own_team(hit)
        if team and (hit("who") or hit("team")) and hit.when == TONIGHT and " bench " not in sentence.text:
            pool = "starters" if hit("who") == "starters" else "team"
            yield Claim("SCORERS", (team,), float(hit("count")), hit.span("count"), pool=pool)


def _form(sentence: Sentence) -> Iterator[Claim]:
    for cue in (_OF_LAST, *_STREAKS):
        for hit in sentence.find(cue):
            if (team := _own_team(hit)) is None or hit.when.scope == "next" or _BYGONE.search(hit.before):
                continue
            result = "WINS" if hit("verb").startswith(("w", "v")) else "LOSSES"
            count = float(hit("count")) if hit("count").isdecimal() else _number(hit("count"))
            games = int(float(hit("games"))) if cue is _OF_LAST else 0
            when = When("recent", games=games, until_tonight=bool(_BEFOREHAND.search(hit.before)))
            kind = f"RECENT_{result}" if cue is _OF_LAST else f"STRAIGHT_{result}"
            yield Claim(kind, (team,), count, hit.span("count"), when)
            if cue is not _OF_LAST and not when.until_tonight:
                yield Claim("WON", (team,), result == "WINS", hit.span("verb"))
    for hit in sentence.find(_ALL_OF_LAST):
        if (team := _own_team(hit)) and not _BYGONE.search(hit.before):
            games = int(float(hit("games")))
            when = When("recent", games=games, until_tonight=bool(_BEFOREHAND.search(hit.before)))
            yield Claim(
                f"RECENT_{'WINS' if hit('verb')[0] == 'w' else 'LOSSES'}",
                (team,),
                games,
                hit.span("games"),
                when,
            )
    for hit in sentence.find(_AT_VENUE):
        if team := _own_team(hit):
            when = When("season", until_tonight=bool(_BEFOREHAND.search(hit.before)))
            for group in ("wins", "games"):
                yield Claim(
                    f"{hit('where')}_{group}".upper(), (team,), float(hit(group)), hit.span(group), when
                )


def _number(word: str) -> float:
    return ordinal(word) if word[-1].isalpha() else float(word)


def _setting(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_HOSTING):
        if hit.when.scope != "next" and hit.mentions("team")[0].entity.side:
            yield Claim(
                "HOME", hit.mentions("team"), bool(hit("home")), hit.span("home" if hit("home") else "away")
            )
    for hit in sentence.find(_VENUE):
        group = str(hit.match.lastgroup)
        is_tally = re.search(rf" (?:{ORDINAL}|straight|consecutive) $", hit.before)
        if (team := _own_team(hit)) and hit.when.scope == "tonight" and not is_tally:
            yield Claim("HOME", (team,), group in ("home", "crowd", "here"), hit.span(group))
    for hit in sentence.find(_ARENA):
        if sentence.is_first or hit.when.scope == "tonight":
            yield Claim("ARENA", (), sentence.words[hit.first("arena")].written, hit.span("arena"))
            if hit("city"):
                yield Claim("CITY", (), True, hit.span("city"), others=hit.mentions("city"))
    for hit in sentence.find(_DAY):
        day = sentence.words[hit.first()].written
        is_tonight = day == sentence.weekday and (sentence.is_first or hit.when.scope != "next")
        if is_tonight or (_INTO_TONIGHT.search(hit.before) and hit.when.scope != "next"):
            yield Claim("WEEKDAY", (), day, hit.span())


def _next_games(sentence: Sentence) -> Iterator[Claim]:
    """Only the first opponent, day and place given for each subject: what follows is about later games."""
    if sentence.is_first or not any(when.scope == "next" for when in sentence.whens):
        return
    said: set[tuple[Mention, str]] = set()
    for kind, cue in (
        ("OPPONENT", _NEXT_OPPONENT),
        ("CITY", _NEXT_CITY),
        ("HOME", _NEXT_VENUE),
        ("WEEKDAY", _DAY),
    ):
        for hit in sentence.find(cue):
            team = _own_team(hit)
            if (
                team is None
                or hit.when.scope != "next"
                or (team, kind) in said
                or _LATER_GAME.search(hit.before)
            ):
                continue
            if (
                kind == "WEEKDAY"
                and hit.after.startswith(" 's ")
                and re.search(" (?:from|after|off|on) $", hit.before)
            ):
                continue
            said.add((team, kind))
            if kind == "WEEKDAY":
                yield Claim(kind, (team,), sentence.words[hit.first()].written, hit.span(), NEXT)
            elif kind == "HOME":
                yield Claim(kind, (team,), bool(hit("home")), hit.span(), NEXT)
            else:
                yield Claim(kind, (team,), True, hit.span("team"), NEXT, others=hit.mentions("team"))
