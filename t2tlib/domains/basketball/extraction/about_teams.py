"""Rules for a team's form, and for the where and when of this game and the next."""

from __future__ import annotations

from collections.abc import Iterator

from t2tlib.domains.basketball.extraction.claims import TONIGHT, Claim, Mention, When
from t2tlib.domains.basketball.extraction.patterns import ORDINAL, pattern, whole_number
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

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
    pattern(
        rf"(?:(?<=the )|(?<=TEAM ' )|(?<=TEAM 's ))(?P<count>{ORDINAL}) (?:straight|consecutive) "
        r"(?P<verb>win|victory|loss|defeat)"
        r"(?= (?:[.,]|for (?:the )?TEAM [.,]) )"
    ),
    pattern(r"their (?P<verb>winning|win|losing) streak to (?P<count>#)"),
    pattern(
        rf"their (?P<count>{ORDINAL}) (?:straight|consecutive) (?P<verb>win|victory|loss|defeat){_ALL_GAMES}"
    ),
)
_RECENT_RECORD = pattern(
    rf"(?P<wins>#) - (?P<losses>#) (?:in|over) (?:their|its|the) (?:last|past) (?P<games>#){_ALL_GAMES}"
)
_AT_VENUE = pattern(r"(?P<wins>#) (?P<where>home|road) (?:wins|victories) in (?P<games>#) (?:tries|games)")
_BYGONE = pattern(r"had|'d|not|since|handed|after|before|prior|snap\w+|end\w+|start\w+|open\w+")
_SNAPPED = pattern(
    r"(?:snap|end|halt|stopp?)\w* (?:an?|their|(?:the )?(?P<team>TEAM) 's?) (?P<count>#) game "
    r"(?:(?P<won>winning streak|win streak)|losing streak|skid|slide)(?! (?:for (?:the )?TEAM )?(?:at|on the"
    r"|against|to|in|over|versus) )"
)
_BEFOREHAND = pattern(r"(?:came|coming|come|checked|heading|went) (?:in|into)|enter\w+|carr(?:ied|ying)")

_HOSTING = pattern(
    r"(?:the|for|over|past|against|beat|defeated) (?:(?P<home>host|hometown)|(?P<away>visiting))"
    r" (?P<team>TEAM)"
)
_VENUE = pattern(
    r"(?:(?P<home>home)|(?P<away>road)) (?:win|victory|loss|defeat|triumph|setback)|(?:their|the) "
    r"(?P<home_crowd>home|own) "
    r"(?:crowd|fans|court|floor|building|arena|gym)"
    r"|(?:win|victory|loss|defeat|rout|beatdown|w|dub|triumph|won|lost|fell|prevailed|winning|losing"
    r"|start|on|TEAM|# - #|by #(?: points)?)(?: ,)? "
    r"(?:(?P<home_too>at home)|(?P<away_too>on the road))"
    r"|(?:(?P<home_verb>hosted|welcomed)|(?P<away_verb>visited)) (?:the )?TEAM"
)
_WHERE = pattern(r"at home|on the road")
_A_HABIT = pattern(
    r"is|are|'s|'re|has|have|'ve|been|season|year|record|now|games|straight|again|next|\d - \d+|\d\d - \d+"
    r"|continu\w+|remain\w*|stay\w*"
)
_INFLICTS = pattern(r"(?:hand\w+|deal\w+|sen[dt]\w*) (?:the )?(?:TEAM|them)(?: \S+){0,5}$")
_A_TALLY = pattern(rf"(?:{ORDINAL}|straight|consecutive|are|is|now|to|record(?: of)?)$")
_ARENA = pattern(r"(?:at|in|inside) (?:the )?(?P<arena>ARENA)(?: in (?P<city>TEAM))?")
_CITY = pattern(r"(?:in|at) (?P<city>TEAM)(?! 's?)")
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
    for rule in (_form, _snapped, _venue, _city, _weekday, _next_games):
        yield from rule(sentence)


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


def _snapped(sentence: Sentence) -> Iterator[Claim]:
    """A losing streak that ends is the winner's, and a winning streak the loser's."""
    for hit in sentence.find(_SNAPPED):
        won = next((claim for claim in sentence.results if claim.when.scope == "tonight"), None)
        winner = (won.subjects if won.value else won.others)[0].entity if won else sentence.context.winner
        owner = sentence.roster.opponent(winner) if hit("won") else winner
        teams = hit.mentions("team") or ((Mention(owner, hit.span(), named=False),) if owner else ())
        if teams and hit.when.scope == "tonight" and sentence.stance(hit.first()) == "asserted":
            kind = f"STRAIGHT_{'WINS' if hit('won') else 'LOSSES'}"
            yield Claim(
                kind, teams, float(hit("count")), hit.span("count"), When("recent", until_tonight=True)
            )


def _city(sentence: Sentence) -> Iterator[Claim]:
    """ "Won in Boston". Only beside the result, since a city is also the name of its team."""
    for hit in (
        sentence.find(_CITY) if any(claim.when.scope == "tonight" for claim in sentence.results) else ()
    ):
        (city,) = hit.mentions("city")
        words = sentence.phrase(hit.first())
        is_beside = any(
            sentence.span(words.start)[0] <= claim.span[0] < sentence.span(words.stop - 1)[1]
            for claim in sentence.results
        )
        if _is_tonight(hit) and (city.entity.side or is_beside) and not hit.before.endswith(" ARENA "):
            yield Claim("CITY", (), True, hit.span("city"), others=(city,))


def _venue(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_HOSTING):
        if (
            hit.when.scope != "next"
            and hit.mentions("team")[0].entity.side
            and not hit.mentions("team")[0].described
        ):
            yield Claim(
                "HOME", hit.mentions("team"), bool(hit("home")), hit.span("home" if hit("home") else "away")
            )
    for hit in sentence.find(_VENUE):
        group = str(hit.match.lastgroup)
        # In "the Celtics beat the Cavs on their home court", the court may be either team's.
        is_ambiguous = (
            group == "home_crowd"
            and " front of " not in hit.before
            and (
                (hit.before.count(" TEAM ") > 1 and " TEAM " in sentence.lead_up(hit.first()))
                or " TEAM and " in hit.before[-10:]
                or hit().startswith("the ")
                or hit.focus.on_players
            )
        )
        is_ambiguous = is_ambiguous or bool(hit().startswith("home") and _INFLICTS.search(hit.before))
        if hit().startswith("win ") and hit.before.endswith(" to "):
            is_ambiguous = not hit.before.endswith((" on to ", " back to ", " away to ", " rallied to "))
        elif _A_TALLY.search(hit.before):
            continue
        is_stated = sentence.stance(hit.first()) == "asserted" or hit.before.endswith(" in a ")
        if hit.team and hit.when.scope == "tonight" and is_stated and not is_ambiguous:
            sure = hit.focus.is_firm or not hit.focus.on_players
            yield Claim("HOME", (hit.team,), group.startswith("home"), hit.span(group), sure=sure)
    for hit in sentence.find(_WHERE):
        team, is_read = hit.whole_team, any(one.last() == hit.last() for one in sentence.find(_VENUE))
        if (
            (
                team
                and hit.focus.is_firm
                and hit.when == TONIGHT
                and not is_read
                and not _A_HABIT.search(sentence.text)
            )
            and sentence.stance(hit.first()) == "asserted"
            and sentence.text.count(" TEAM ") < 2
        ):
            yield Claim("HOME", (team,), hit() == "at home", hit.span())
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
        if (
            hit.when.scope != "next"
            and not hit.when.earlier_game
            and (day == sentence.weekday or _INTO_TONIGHT.search(hit.before))
        ):
            yield Claim("WEEKDAY", (), day, hit.span())
    for first, last, day in sentence.dates[:1] if sentence.is_first else ():
        if sentence.when(first).scope == "tonight" and sentence.texts[first - 1] not in ("since", "from"):
            yield Claim("DATE", (), day, sentence.span(first, last))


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
            if sentence.stance(hit.first()) == "denied":
                continue
            settled.add(team)
            if kind == "WEEKDAY":
                yield Claim(kind, (team,), sentence.words[hit.first()].written, hit.span(), next_game)
            elif kind == "HOME":
                yield Claim(kind, (team,), bool(hit("home")), hit.span(), next_game)
            else:
                yield Claim(kind, (team,), True, hit.span("team"), next_game, others=hit.mentions("team"))
