"""Rules for a team's form, and for the where and when of this game and the next."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from t2tlib.domains.basketball.extraction.claims import PREVIOUS, Claim, Mention, Span, When
from t2tlib.domains.basketball.extraction.patterns import ORDINAL, pattern, whole_number
from t2tlib.domains.basketball.extraction.results import winner_of
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

_VERB = r"(?P<verb>won|winners of|winning|lost|losers of|losing|dropped)"
_ALL_GAMES = r"(?! (?:\w+ )?(?:home|road|at|on the road|against|versus|to|meetings))"
_RECENT = (
    pattern(
        rf"{_VERB} (?:# (?:straight|in a row) and )?(?:just |only )?(?P<count>#) (?:games )?(?:out )?"
        rf"of (?:their|its|the) (?:last|past) "
        rf"(?P<games>#){_ALL_GAMES}"
    ),
    pattern(rf"{_VERB} (?:each of )?their (?:last|past|previous) (?P<count>(?P<games>#)){_ALL_GAMES}"),
)
_NTH_IN_A_ROW = (
    rf"(?P<count>{ORDINAL}) (?:straight |consecutive |successive |(?=\w+ in a row ))"
    r"(?P<verb>win|victory|loss|defeat)(?: in a row)?+"
)
_STREAKS = (
    pattern(rf"{_VERB} (?P<count>#) (?:games )?(?:straight|in a row|consecutive){_ALL_GAMES}"),
    pattern(r"(?:on|riding|to|carried|carrying) an? (?P<count>#) game (?P<verb>winning|win|losing) streak"),
    pattern(
        rf"(?:the|an?|(?P<team>TEAM) 's?) {_NTH_IN_A_ROW}"
        r"(?= (?:[.,;]|and|as|on DAY|with|overall"
        r"|for (?:the )?(?P<team_too>TEAM)(?! at | on the | in | over | against )) )"
    ),
    pattern(
        rf"(?P<verb>won|wins?|winning|lost|loses?|losing|dropped|drops?)(?: their| a)? (?P<count>{ORDINAL}) "
        rf"(?:straight|consecutive|(?:game )?in a row)(?: game)?(?= (?:[.,;]|and|as|on DAY|with|by) )"
    ),
    pattern(r"their (?P<verb>winning|win|losing) streak to (?P<count>#)"),
    pattern(rf"their {_NTH_IN_A_ROW}{_ALL_GAMES}"),
)
_RECENT_RECORD = pattern(
    rf"(?P<wins>#) - (?P<losses>#) (?:in|over) (?:their|its|the) (?:last|past) (?P<games>#){_ALL_GAMES}"
)
_AT_VENUE = pattern(r"(?P<wins>#) (?P<where>home|road) (?:wins|victories) in (?P<games>#) (?:tries|games)")
_COMING_OFF = pattern(
    r"(?:(?:was |were |, |^)(?:coming|fresh)|(?:came in|entered|arrived|came (?:into|in to))"
    r"(?: (?:this|the|DAY 's) (?:game|night|contest|matchup|1)| DAY| tonight)?(?: coming| fresh)?)"
    r" off(?: of)? an?(?: (?:#|-|(?!and |but |in |of |to |for |straight |game )[a-z]+)){0,5}? "
    r"(?:(?P<won>win|victory)|(?P<lost>loss|defeat(?! of)))(?! streak)(?: at home| on the road)?"
    r"(?: (?:over|to|against) (?:the )?(?P<team>TEAM))?(?: (?:on )?(?P<day>DAY))?"
)
_BYGONE = pattern(
    r"had(?! #| an? )|'d|not|since|handed|after|before|prior|snap\w+|end\w+|start\w+|open\w+"
    r"|(?:look\w+|seek\w*|sought|search\w*|deni\w+|deny\w*|aim\w*|chas\w+|bid|going for)(?: \S+){0,3}$"
)
"""After these words a streak is an earlier one, or only hoped for."""
_SNAPPED = pattern(
    r"(?:snap|end|halt|stopp?)\w* (?:an?|their|(?:the )?(?P<team>TEAM) 's?) (?P<count>#) game "
    r"(?:(?P<won>winning streak|win streak)|losing streak|skid|slide)(?! (?:for (?:the )?TEAM )?(?:at|on the"
    r"|against|to|in|over|versus) )(?: for (?:the )?(?P<team_too>TEAM))?"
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
    r"|start|on|TEAM(?: \( # - # \))?|# - #|by #(?: points)?)(?: ,)? "
    r"(?:(?P<home_too>at home)|(?P<away_too>on the road))"
    r"|(?:(?P<home_verb>hosted|welcomed)|(?P<away_verb>visited)) (?:the )?TEAM"
)
_WHERE = pattern(r"at home|on the road")
_OF_A_VENUE = pattern(
    r"(?P<again>(?:return|stay|remain|back)\w* (?:at home|home|on the road))|host(?:s|ed|ing)?"
    r"|home(?:town|stand|court)?|road|visit(?:s|ed|ing|ors?)?|guests|welcomed|travell?(?:ed|ing)|ARENA"
    r"|(?:in|into|to) town|away (?:team|side|game|win|victory|loss)"
    r"|their own (?:crowd|fans|court|floor|building|arena|gym)"
)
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
    r"^(?!(?:\S+ )*(?:are|is) # - # )(?:\S+ )*"
    r"(?:(?:came|come|coming|checked|headed|heading|went) (?:in to|into)|enter(?:ed|ing))$"
)

_NEXT_GAME = {
    "OPPONENT": pattern(
        r"(?:against|versus|vs|with|hosts?|hosting|host to|faces?|facing|plays?|playing|awaits?"
        r"|(?:takes?|taking) on|welcomes?|visits?|visiting|meet|battle)"
        r" (?:[a-z]+ ){0,3}?(?P<team>TEAM)(?: (?P<nickname>TEAM))?"
    ),
    "CITY": pattern(r"(?:(?:travel\w*|head\w*|go|goes|trip|fly|off) to|in) (?P<team>TEAM)(?! 's?)"),
    "HOME": pattern(
        r"(?P<home>(?:at |back )?home(?! and home| stand)|hosts?|hosting|welcomes?)|on the road"
        r"|road(?= (?:matchup|game|tilt|contest|date))|travels?|traveling|visits?|visiting(?= the)"
    ),
    "WEEKDAY": pattern(r"(?<!off )(?<!off on )(?:(?<!from )(?<!after )(?<!on )DAY|DAY(?! 's))"),
}
_REMATCH = pattern(r"(?P<team>TEAM) and (?:the )?(?P<other>TEAM) will (?P<verb>meet again) on (?P<day>DAY)")
_LATER_GAME = pattern(
    r"(?:[a-z]+ the TEAM|(?:to|in|against|host) TEAM|DAY) "
    r"(?:\S+ )*?(?:then|followed by|before)(?: (?!while)\S+)*$"
)


def about_teams(sentence: Sentence) -> Iterator[Claim]:
    for rule in (_form, _coming_off, _snapped, _venue, _city, _weekday, _next_games):
        yield from rule(sentence)


def _form(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(*_RECENT, *_STREAKS):
        won, is_streak = hit("verb").startswith(("w", "v")), hit.match.re in _STREAKS
        team = next(iter(hit.mentions("team") or hit.mentions("team_too")), hit.team)
        if team is None and hit.before in (" it was ", " that was ", " this was "):
            team = _by_result(hit, won)
        before = hit.before.removesuffix("had ") if "previous" in hit() else hit.before
        if team is None or hit.when.scope == "next" or _BYGONE.search(before):
            continue
        is_misread = team.entity.side is None and hit("verb").endswith("ing")
        if hit.is_asserted and not is_misread:
            kind = f"{'STRAIGHT' if is_streak else 'RECENT'}_{'WINS' if won else 'LOSSES'}"
            when = _stretch(hit)
            yield hit.claim(kind, (team,), "count", when)
            if is_streak and not when.until_tonight:
                yield Claim("WON", (team,), won, hit.span("verb"))
    for hit in sentence.find(_RECENT_RECORD):
        if hit.whole_team and not _BYGONE.search(hit.before):
            for group in ("wins", "losses"):
                yield hit.claim(f"RECENT_{group.upper()}", (hit.whole_team,), group, _stretch(hit))
    for hit in sentence.find(_AT_VENUE):
        when = _stretch(hit)._replace(scope="season", games=0)
        if team := hit.team:
            yield from (
                hit.claim(f"{hit('where')}_{one}".upper(), (team,), one, when) for one in ("wins", "games")
            )


def _stretch(hit: Hit) -> When:
    games = whole_number(hit("games") or "0")
    return When(
        "recent", games=games, until_tonight="previous" in hit() or bool(_BEFOREHAND.search(hit.before))
    )


def _by_result(hit: Hit, won: bool) -> Mention | None:
    """Tonight's winner or loser, as the text has it."""
    sentence = hit.sentence
    said = next((claim for claim in sentence.results if claim.when.scope == "tonight"), None)
    winner = winner_of(said) if said else sentence.context.winner
    team = winner if won else sentence.roster.opponent(winner)
    return Mention(team, hit.span(), named=False) if team else None


def _coming_off(sentence: Sentence) -> Iterator[Claim]:
    """ "Were coming off a win over the Bulls on Monday": the last game's result, opponent and day."""
    for hit in sentence.find(_COMING_OFF):
        team, verb = hit.whole_team, "won" if hit("won") else "lost"
        may_be_tonight = hit().startswith((",", "coming", "fresh")) and When("next") in sentence.whens
        if not team or may_be_tonight or not hit.is_asserted:
            continue
        days = [
            (cue.meaning, sentence.span(*cue[:2])) for cue in sentence.dates if cue.first == hit.last() + 2
        ]
        days += [(sentence.words[hit.last()].written, hit.span("day"))] if hit("day") else []
        when = When("recent", games=1, until_tonight=True, earlier_game=days[0][0] if days else PREVIOUS)
        claim = Claim("WON", (team,), verb == "won", hit.span(verb), when, sure=hit.focus.is_firm)
        yield claim
        if named := hit.mentions("team"):
            yield replace(claim, type="OPPONENT", value=True, span=hit.span("team"), others=named)
        yield from (replace(claim, type="DATE", value=day, span=span) for day, span in days)


def _snapped(sentence: Sentence) -> Iterator[Claim]:
    """A losing streak that ends is the winner's, and a winning streak the loser's."""
    for hit in sentence.find(_SNAPPED):
        owner = _by_result(hit, not hit("won"))
        teams = hit.mentions("team") or hit.mentions("team_too") or ((owner,) if owner else ())
        if teams and hit.when.scope == "tonight" and hit.is_asserted:
            kind = f"STRAIGHT_{'WINS' if hit('won') else 'LOSSES'}"
            yield hit.claim(kind, teams, "count", When("recent", until_tonight=True))


def _city(sentence: Sentence) -> Iterator[Claim]:
    """ "Won in Boston". Only beside the result, since a city is also the name of its team."""
    has_a_result = any(claim.when.scope == "tonight" for claim in sentence.results)
    for hit in sentence.find(_CITY) if has_a_result else ():
        (city,), words = hit.mentions("city"), sentence.phrase(hit.first())
        start, end = sentence.span(words[0], words[-1])
        is_beside = any(start <= claim.span[0] < end for claim in sentence.results)
        if _is_tonight(hit) and (city.entity.side or is_beside) and not hit.before.endswith(" ARENA "):
            yield Claim("CITY", (), True, hit.span("city"), others=(city,))


def _venue(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_HOSTING):
        team, side = hit.mentions("team")[0], "home" if hit("home") else "away"
        if hit.when.scope != "next" and team.entity.side and not team.described:
            yield Claim("HOME", hit.mentions("team"), side == "home", hit.span(side))
    for hit in sentence.find(_VENUE):
        is_stated = hit.is_asserted or hit.before.endswith(" in a ")
        if hit.team and hit.when.scope == "tonight" and is_stated and _is_the_subjects_venue(hit):
            sure = hit.focus.is_firm or not hit.focus.on_players
            yield Claim("HOME", (hit.team,), hit.which.startswith("home"), hit.span(hit.which), sure=sure)
    for hit in sentence.find(_WHERE):
        is_read = any(one.last() == hit.last() for one in sentence.find(_VENUE))
        is_plain = (
            hit.focus.is_firm and sentence.text.count(" TEAM ") < 2 and not _A_HABIT.search(sentence.text)
        )
        if hit.whole_team and hit.is_stated and is_plain and not is_read:
            yield Claim("HOME", (hit.whole_team,), hit() == "at home", hit.span())
    for hit in sentence.find(_ARENA):
        if _is_tonight(hit):
            yield Claim("ARENA", (), sentence.words[hit.first("arena")].written, hit.span("arena"))
            if hit("city"):
                yield Claim("CITY", (), True, hit.span("city"), others=hit.mentions("city"))


def _is_the_subjects_venue(hit: Hit) -> bool:
    """In "the Celtics beat the Cavs on their home court", the court may be either team's."""
    if hit().startswith("win ") and hit.before.endswith(" to "):
        return hit.before.endswith((" on to ", " back to ", " away to ", " rallied to "))
    if _A_TALLY.search(hit.before) or (hit().startswith("home") and _INFLICTS.search(hit.before)):
        return False
    names_both = hit.before.count(" TEAM ") > 1 and " TEAM " in hit.sentence.lead_up(hit.first())
    is_open = names_both or " TEAM and " in hit.before[-10:] or hit().startswith("the ") or hit.players
    return hit.which != "home_crowd" or " front of " in hit.before or not is_open


def _is_tonight(hit: Hit) -> bool:
    return hit.when.scope == "tonight" or (hit.sentence.is_first and hit.when.scope != "next")


def venue_words(sentence: Sentence) -> Iterator[Span]:
    """Every word that takes a host for granted, whoever it is said of, but for those of the next game."""
    return (hit.span() for hit in sentence.find(_OF_A_VENUE) if hit.when.scope != "next" or hit("again"))


def _weekday(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_DAY):
        day = sentence.words[hit.first()].written
        is_another_game = hit.when.scope == "next" or hit.when.earlier_game
        if not is_another_game and (day == sentence.weekday or _INTO_TONIGHT.search(hit.before)):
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
            is_later = team in settled or _LATER_GAME.search(hit.before)
            if team is None or is_later or hit.when != next_game or hit.stance == "denied":
                continue
            settled.add(team)
            if kind == "WEEKDAY":
                yield Claim(kind, (team,), sentence.words[hit.first()].written, hit.span(), next_game)
            elif kind == "HOME":
                yield Claim(kind, (team,), bool(hit("home")), hit.span(), next_game)
                if hit.before.endswith(" will return ") and hit("home"):
                    yield Claim(kind, (team,), False, sentence.span(hit.first() - 1))
            else:
                for name in ("team", "nickname")[: 1 + bool(hit("nickname"))]:  # "the Miami Bulls"
                    yield Claim(kind, (team,), True, hit.span(name), next_game, others=hit.mentions(name))
    for hit in sentence.find(_REMATCH):
        pair, day = hit.mentions("team"), sentence.words[hit.last()].written
        yield Claim("OPPONENT", pair, True, hit.span("verb"), next_game, others=hit.mentions("other"))
        yield Claim("WEEKDAY", pair, day, hit.span("day"), next_game)
