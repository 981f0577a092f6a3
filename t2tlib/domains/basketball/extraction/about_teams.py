"""Rules for a team's form, and for the where and when of this game and the next."""

from __future__ import annotations

from collections.abc import Iterator

from t2tlib.domains.basketball.extraction.claims import TONIGHT, Claim, Mention, Pool, When
from t2tlib.domains.basketball.extraction.patterns import ORDINAL, pattern, whole_number
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

_SCORERS = pattern(
    r"(?<!of )(?P<count>#) (?:different |of their )?(?:(?P<team>TEAM) )?(?:(?P<who>players|starters) )?"
    r"(?:(?:who|that) )?(?:(?:scor|reach|finish)\w* )?(?:in )?double (?:figures|digits)"
)

_VERB = r"(?P<verb>won|winners of|winning|lost|losers of|losing|dropped)"
_ALL_GAMES = r"(?! (?:\w+ )?(?:home|road|at|on the road|against|versus|to|meetings))"
_RECENT = (
    pattern(
        rf"{_VERB} (?:# (?:straight|in a row) and )?(?:just |only )?(?P<count>#) (?:games )?(?:out )?"
        rf"of (?:their|its|the) (?:last|past) "
        rf"(?P<games>#){_ALL_GAMES}"
    ),
    pattern(rf"{_VERB} (?:each of )?their (?:last|past) (?P<count>(?P<games>#)){_ALL_GAMES}"),
)
_STREAKS = (
    pattern(rf"{_VERB} (?P<count>#) (?:games )?(?:straight|in a row|consecutive){_ALL_GAMES}"),
    pattern(r"(?:on|riding|to|carried|carrying) an? (?P<count>#) game (?P<verb>winning|win|losing) streak"),
    pattern(r"their (?P<verb>winning|win|losing) streak to (?P<count>#)"),
    pattern(
        rf"their (?P<count>{ORDINAL}) (?:straight|consecutive) (?P<verb>win|victory|loss|defeat){_ALL_GAMES}"
    ),
)
_RECENT_RECORD = pattern(
    rf"(?P<wins>#) - (?P<losses>#) (?:in|over) (?:their|its|the) (?:last|past) (?P<games>#){_ALL_GAMES}"
)
_AT_VENUE = pattern(r"(?P<wins>#) (?P<where>home|road) (?:wins|victories) in (?P<games>#) (?:tries|games)")
_BYGONE = pattern(r"had|'d|n't|since|handed|after|before|prior|snap\w+|end\w+|start\w+|open\w+")
_BEFOREHAND = pattern(r"(?:came|coming|come|checked|heading|went) (?:in|into)|enter\w+|carr(?:ied|ying)")

_HOSTING = pattern(r"the (?:(?P<home>host|hometown)|(?P<away>visiting)) (?P<team>TEAM)")
_VENUE = pattern(
    r"(?:(?P<home>home)|(?P<away>road)) (?:win|victory|loss|defeat)|(?:their|the) (?P<home_crowd>home) "
    r"(?:crowd|fans|court|floor)"
    r"|(?:win|victory|loss|won|lost|TEAM|# - #)(?: ,)? (?:(?P<home_too>at home)|(?P<away_too>on the road))"
    r"|(?:(?P<home_verb>hosted)|(?P<away_verb>visited)) (?:the )?TEAM"
)
_A_TALLY = pattern(rf"(?:{ORDINAL}|straight|consecutive|are|is|now|to|record(?: of)?)$")
_ARENA = pattern(r"(?:at|in|inside) (?:the )?(?P<arena>ARENA)(?: in (?P<city>TEAM))?")
_DAY = pattern(r"DAY")
_INTO_TONIGHT = pattern(
    r"(?:(?:came|come|coming|checked|headed|heading|went) (?:in to|into)|enter(?:ed|ing))$"
)

_NEXT_GAME = {
    "OPPONENT": pattern(
        r"(?:against|versus|vs|with|hosts?|hosting|host to|faces?|facing|plays?|playing|awaits?"
        r"|(?:takes?|taking) on|welcomes?|visits?|visiting|meet|battle)"
        r" (?:[a-z]+ ){0,3}?(?P<team>TEAM)"
    ),
    "CITY": pattern(r"(?:(?:travel\w*|head\w*|go|goes|trip|fly|off) to|in) (?P<team>TEAM)(?! 's?)"),
    "HOME": pattern(
        r"(?P<home>(?:at |back )?home(?! and home| stand)|hosts?|hosting|welcomes?)|on the road"
        r"|road(?= (?:matchup|game|tilt|contest|date))|travels?|traveling|visits?|visiting(?= the)"
    ),
    "WEEKDAY": pattern(r"(?<!off )(?<!off on )(?:(?<!from )(?<!after )(?<!on )DAY|DAY(?! 's))"),
}
_LATER_GAME = pattern(
    r"(?:[a-z]+ the TEAM|(?:to|in|against|host) TEAM|DAY) "
    r"(?:\S+ )*?(?:then|followed by|before)(?: (?!while)\S+)*$"
)


def about_teams(sentence: Sentence) -> Iterator[Claim]:
    for rule in (_scorers, _form, _venue, _weekday, _next_games):
        yield from rule(sentence)


def _scorers(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_SCORERS):
        team = hit.mentions("team")[0] if hit("team") else hit.team
        if team and (hit("who") or hit("team")) and hit.when == TONIGHT and " bench " not in sentence.text:
            pool: Pool = "starters" if hit("who") == "starters" else "team"
            yield Claim("SCORERS", (team,), float(hit("count")), hit.span("count"), pool=pool)


def _form(sentence: Sentence) -> Iterator[Claim]:
    for cue in (*_RECENT, *_STREAKS):
        for hit in sentence.find(cue):
            if hit.team is None or hit.when.scope == "next" or _BYGONE.search(hit.before):
                continue
            won, is_streak = hit("verb").startswith(("w", "v")), cue in _STREAKS
            games = 0 if is_streak else whole_number(hit("games"))
            when = When("recent", games=games, until_tonight=bool(_BEFOREHAND.search(hit.before)))
            kind = f"{'STRAIGHT' if is_streak else 'RECENT'}_{'WINS' if won else 'LOSSES'}"
            yield Claim(kind, (hit.team,), whole_number(hit("count")), hit.span("count"), when)
            if is_streak and not when.until_tonight:
                yield Claim("WON", (hit.team,), won, hit.span("verb"))
    for hit in sentence.find(_RECENT_RECORD):
        if hit.whole_team and not _BYGONE.search(hit.before):
            when = When(
                "recent", games=whole_number(hit("games")), until_tonight=bool(_BEFOREHAND.search(hit.before))
            )
            for group in ("wins", "losses"):
                yield Claim(
                    f"RECENT_{group.upper()}", (hit.whole_team,), float(hit(group)), hit.span(group), when
                )
    for hit in sentence.find(_AT_VENUE):
        when = When("season", until_tonight=bool(_BEFOREHAND.search(hit.before)))
        for group in ("wins", "games"):
            if hit.team:
                yield Claim(
                    f"{hit('where')}_{group}".upper(), (hit.team,), float(hit(group)), hit.span(group), when
                )


def _venue(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_HOSTING):
        if hit.when.scope != "next" and hit.mentions("team")[0].entity.side:
            yield Claim(
                "HOME", hit.mentions("team"), bool(hit("home")), hit.span("home" if hit("home") else "away")
            )
    for hit in sentence.find(_VENUE):
        group = str(hit.match.lastgroup)
        # In "the Celtics beat the Cavs on their home court", the court may be either team's.
        is_ambiguous = (
            group == "home_crowd" and hit.before.count(" TEAM ") > 1 and " front of " not in hit.before
        )
        if hit.team and hit.when.scope == "tonight" and not is_ambiguous and not _A_TALLY.search(hit.before):
            yield Claim("HOME", (hit.team,), group.startswith("home"), hit.span(group))
    for hit in sentence.find(_ARENA):
        if _is_tonight(hit):
            yield Claim("ARENA", (), sentence.words[hit.first("arena")].written, hit.span("arena"))
            if hit("city"):
                yield Claim("CITY", (), True, hit.span("city"), others=hit.mentions("city"))


def _is_tonight(hit: Hit) -> bool:
    return hit.when.scope == "tonight" or (hit.sentence.is_first and hit.when.scope != "next")


def _weekday(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_DAY):
        day = sentence.words[hit.first()].written
        if hit.when.scope != "next" and (day == sentence.weekday or _INTO_TONIGHT.search(hit.before)):
            yield Claim("WEEKDAY", (), day, hit.span())


def _next_games(sentence: Sentence) -> Iterator[Claim]:
    """Only the first opponent, day and place given for each subject: what follows is about later games."""
    next_game = When("next")
    if next_game not in sentence.whens:
        return
    for kind, cue in _NEXT_GAME.items():
        settled: set[Mention] = set()
        for hit in sentence.find(cue):
            team = None if hit.focus.on_players else hit.team
            if team is None or team in settled or hit.when != next_game or _LATER_GAME.search(hit.before):
                continue
            settled.add(team)
            if kind == "WEEKDAY":
                yield Claim(kind, (team,), sentence.words[hit.first()].written, hit.span(), next_game)
            elif kind == "HOME":
                yield Claim(kind, (team,), bool(hit("home")), hit.span(), next_game)
            else:
                yield Claim(kind, (team,), True, hit.span("team"), next_game, others=hit.mentions("team"))
