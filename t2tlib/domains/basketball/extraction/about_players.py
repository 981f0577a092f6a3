"""Rules for what is said of players in words: their team, the bench, double-doubles."""

from __future__ import annotations

from collections.abc import Iterator

from t2tlib.domains.basketball.extraction.claims import OTHER_TIME, TONIGHT, Claim, Mention, When
from t2tlib.domains.basketball.extraction.patterns import GAMES, ORDINAL, pattern, whole_number
from t2tlib.domains.basketball.extraction.rankings import rankings
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

_TEAM = r"(?P<team>TEAM)(?: \( # - # \))?"
_MEMBERSHIPS = (
    pattern(rf"{_TEAM} (?:were|was) (?:\w+ )?(?:led|paced) by (?:[a-z#]+ ){{0,6}}?(?P<player>PLAYER)"),
    pattern(
        rf"{_TEAM}(?: 's?)?(?: (?:guard|forward|center|star|rookie)|(?: \w+)? "
        r"(?:duo|backcourt|frontcourt) of)? (?P<player>PLAYER)"
    ),
    pattern(r"(?P<player>PLAYER) (?:\( (?P<team>TEAM)(?= \) )|, (?P<team_too>TEAM) team)"),
    pattern(rf"^for (?:the )?(?:[a-z]+ )?{_TEAM} , (?P<player>PLAYER)"),
    pattern(rf"(?P<player>PLAYER)(?: [a-z]+)?? (?:led|paced) (?:the )?{_TEAM}"),
    pattern(
        rf"(?P<player>PLAYER)(?: (?:[a-z]+|#|\( [^)]* \)|,(?= #)))+? (?:for|only(?: other)?) (?:the )?{_TEAM}"
    ),
)
_HOSTILE = pattern(
    r"much|problems?|trouble|tough|difficult|match|against|over|worse|nightmare|hard|easy|life|things|enough"
    r"|answer|handful|headaches?"
)
_TITLE = pattern(r"^(?:guard )?(?:forward )?(?:center )?PLAYER")
_FROM_BENCH = pattern(
    r"(?P<role>off the bench|(?<=came )from the bench|(?:reserves?|substitute)(?= (?:guards? |forwards? "
    r"|centers? )?PLAYER )"
    r"|(?<=PLAYER , )(?:an?|another|both) reserves?(?= , | who ))"
    r"|(?:led|paced|leading|on(?! the bench)) the (?P<unit>bench)"
)
_STARTS = pattern(
    r"(?:got|get|drew|getting|drawing|earned|made|making) (?:the|a|another) (?:spot |rare )?start"
    r"|as a starter|(?<=PLAYER , )(?:a|another|both) starters?(?= , | who )"
    r"|(?:start(?:ed|ing)|(?<=not )start)(?= (?:[.,]|and|but|yet|for|at (?:center|guard|forward|point|power"
    r"|small|shooting)|in place|in the (?:middle|backcourt|frontcourt)|alongside|this game"
    r"|the game (?:and|but|[.,])) )"
    r"|(?:starters?|starting(?: (?:point|shooting|small|power))? (?:guard|forward|center)s?)(?= PLAYER )"
)
_HABIT = pattern(
    r"usual\w*|normal\w*|typical\w*|regular|after|instead of"
    r"|without(?! 1 | an? )|injur\w+|in place of(?= start)|former|replac\w+"
)
_DOUBLES = pattern(
    rf"(?:(?P<count>{ORDINAL}|(?<=now has )#|(?<=now recorded )#) (?P<straight>straight |consecutive )?)?"
    r"(?P<feat>(?P<size>double|triple) double(?P<plural>s)?)"
    r"(?: (?:(?P<row>in a row)|(?P<season>(?:of|on) the (?:season|year)|this season)"
    r"|(?:in|over) (?:his|the) (?:last|past) (?P<games>#)|in (?P<each>each of (?:his|the) (?:last|past) )?"
    rf"(?P<run>#) (?(each)|(?:straight|consecutive) ){GAMES}))?"
)
_FALLS_SHORT = pattern(
    r"(?:(?:shy|short) of|miss\w*(?: out on)?|flirt\w* with|away from|close to)(?: recording| posting)? an?$"
)
_MISSED = pattern(
    r"shy|short|# more \w+ for|(?:point|rebound|board|assist)s? from a|near\w*|almost|miss\w*|flirt\w*"
    r"|away|close to|threat\w*|narrowly"
    r"|approach\w*|verge|within|off (?:of )?a|streak|machine|potential|pace|watch|territory|second of"
)
_FOULS_OUT = pattern(r"foul(?:ed|ing)? out")
_SITS_OUT = pattern(r"(?<=PLAYER )(?:did not play|sat out)(?= (?:[.,;]|at all|because|due) )")
_JOINED = pattern(r"(?P<player>PLAYER) 's? (?P<first>first game) since joining (?:the )?(?P<team>TEAM)")


def about_players(sentence: Sentence) -> Iterator[Claim]:
    for rule in (_teams, rankings, _roles, _doubles, _fouling_out, _sitting_out, _newcomers):
        yield from rule(sentence)
    for listed in map(sentence.mentions, range(len(sentence.words))):
        for place, mention in enumerate(listed):
            if mention.garbled or any(
                one.entity == mention.entity and not one.garbled for one in listed[:place]
            ):
                yield Claim("NAME", (mention,), mention.garbled, mention.span)


def _teams(sentence: Sentence) -> Iterator[Claim]:
    placed: set[Mention] = set()
    for hit in sentence.find(*_MEMBERSHIPS):
        team, players = (hit.mentions("team") or hit.mentions("team_too"))[0], hit.mentions("player")
        subject = sentence.focus[hit.last() - 1]
        if hit.match.re is _MEMBERSHIPS[-1] and subject.on_players and subject.is_firm:
            players = subject.owners  # "Wall matched Rose with 20 for the Wizards"
        is_hostile = _HOSTILE.search(f" {hit()} ") or hit.after.startswith(" fans ")
        if hit.when.scope == "tonight" and not is_hostile and placed.isdisjoint(players):
            placed.update(players)
            if len({player.entity.side for player in players}) == 1:
                yield Claim("PLAYS_FOR", players, True, team.span, others=(team,))
            else:
                yield from (Claim("PLAYS_FOR", (one,), True, one.span, others=(team,)) for one in players)
    last, in_view = sentence.context.subject, sentence.context.team
    if sentence.continues and in_view and not (last and last.is_team):
        for index, _, party in sentence.parties:
            is_subject = not party.is_team and sentence.focus[index].owners == party.mentions
            for player in party.mentions if is_subject and sentence.when(index) == TONIGHT else ():
                understood = Mention(in_view, player.span, named=False)
                yield Claim("PLAYS_FOR", (player,), True, player.span, others=(understood,))


def _roles(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_FROM_BENCH, _STARTS):
        players, stance, index = hit.players, hit.stance, hit.first()
        if _TITLE.match(hit.after) and " the bench" not in hit.match[0]:
            players, stance = sentence.mentions(sentence.texts.index("PLAYER", hit.last())), "asserted"
            players = tuple(player for player in players if player.entity.row is not None)
        elif not (hit.focus.is_firm or "PLAYER" in sentence.texts[max(0, index - 6) : index]):
            continue
        is_anothers = any(
            sentence.texts[first - 1] in ("what", "as", "than", "from", "while")
            for first, _, party in sentence.parties
            if sentence.phrase(index).start <= first < index and not party.is_team
            if set(party.mentions).isdisjoint(players)
        )
        if hit.when == TONIGHT and stance != "open" and not (_HABIT.search(hit.clause) or is_anothers):
            started = (hit.match.re is _STARTS) != (stance == "denied")
            span = hit.span("unit" if hit("unit") else 0)
            yield from (Claim("STARTED", (player,), started, span) for player in players)


def _doubles(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_DOUBLES):
        feat, players = f"{hit('size').upper()}_DOUBLE", hit.players
        if (
            hit.before.startswith(" it was ")
            and len(hit.focus.players) == 1
            and not (hit.focus.owners or hit("count"))
        ):
            players = hit.focus.players
        if hit.after.startswith((" from ", " by ")):
            source = sentence.party_at(hit.last() + 2)
            players = source.meaning.mentions if source and not source.meaning.is_team else ()
        is_his = len(players) == 1 and hit.is_asserted
        if hit("run") and is_his and hit.when.scope == "recent":
            yield hit.claim(f"{feat}_STREAK", players, "run", bound="at least")
        elif hit.when.scope != "tonight" and not (hit("count") and hit("games")):
            continue
        elif hit("count"):
            if is_his and not _MISSED.search(hit.clause):
                yield _counted_doubles(hit, feat, players)
        elif (achieved := _is_achieved(hit)) is not None:
            agrees = bool(hit("plural")) == (len(players) > 1) or " each " in hit.clause
            is_counted = hit("plural") and sentence.texts[hit.first() - 1].isdecimal()
            span, sure = sentence.predicate(hit.first(), hit.last("feat")), hit.focus.is_firm or achieved
            for player in players if agrees and not is_counted else ():
                yield Claim(feat, (player,), True, span, denied=not achieved, sure=sure)


def _is_achieved(hit: Hit) -> bool | None:
    """None if the words leave it open."""
    words = hit.sentence.around(hit.first())
    if _FALLS_SHORT.search(hit.before) and " not " not in words:
        return None if " flirt" in words or " close " in words else False
    is_near = hit.before.endswith((" of a ", " for a ")) and " within " in hit.clause
    return None if hit.stance == "open" or is_near or _MISSED.search(words) else hit.is_asserted


def _counted_doubles(hit: Hit, feat: str, players: tuple[Mention, ...]) -> Claim:
    count, span = whole_number(hit("count")), hit.sentence.span(hit.first(), hit.last("feat"))
    if hit("straight") or hit("row"):
        return Claim(f"{feat}_STREAK", players, count, span)
    when = When("recent", games=int(float(hit("games")))) if hit("games") else OTHER_TIME
    return Claim(f"{feat}_COUNT", players, count, span, When("season") if hit("season") else when)


def _fouling_out(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_FOULS_OUT):
        is_near = hit.before.endswith((" from ", " of ", " to "))
        if sentence.is_tonight(hit.first()) and hit.stance != "open" and not is_near:
            for player in sentence.mentions(hit.first() - 1) or hit.players:
                if not player.entity.is_team:
                    yield Claim("FOULED_OUT", (player,), True, hit.span(), denied=hit.stance == "denied")


def _newcomers(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_JOINED):
        players, team = hit.mentions("player"), hit.mentions("team")
        if hit.before in (" it was ", " this was "):
            yield Claim("NEWCOMER", players, True, hit.span("first"))
            yield Claim("PLAYS_FOR", players, True, hit.span("team"), others=team)


def _sitting_out(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_SITS_OUT):
        for player in sentence.mentions(hit.first() - 1) if hit.when == TONIGHT else ():
            if player.entity.row is not None:
                yield Claim("MIN", (player,), 0, hit.span(), bound="at most")
