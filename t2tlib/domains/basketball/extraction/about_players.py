"""Rules for what is said of players in words: their team, the bench, double-doubles."""

from __future__ import annotations

import re
from collections.abc import Iterator

from t2tlib.domains.basketball.extraction.claims import OTHER_TIME, TONIGHT, Claim, Mention, When
from t2tlib.domains.basketball.extraction.patterns import GAMES, ORDINAL, pattern, whole_number
from t2tlib.domains.basketball.extraction.rankings import players_of, rankings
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
    rf"(?:(?P<count>{ORDINAL}) (?P<straight>straight |consecutive )?)?(?P<feat>(?P<size>double"
    r"|triple) double(?P<plural>s)?)"
    r"(?: (?:(?P<row>in a row)|(?P<season>(?:of|on) the (?:season|year)|this season)"
    rf"|(?:in|over) (?:his|the) (?:last|past) (?P<games>#)|in (?P<run>#) (?:straight|consecutive) {GAMES}))?"
)
_FALLS_SHORT = pattern(
    r"(?:(?:shy|short) of|miss\w*(?: out on)?|flirt\w* with|away from|close to)(?: recording| posting)? an?$"
)
_MISSED = pattern(
    r"shy|short|# more \w+ for|(?:point|rebound|board|assist)s? from a|near\w*|almost|miss\w*|flirt\w*"
    r"|away|close to"
    r"|threat\w*|narrowly"
    r"|approach\w*|verge|within|off (?:of )?a|streak|machine|potential|pace|watch|territory|second of"
)
_FOULS_OUT = pattern(r"foul(?:ed|ing)? out")
_SITS_OUT = pattern(r"(?<=PLAYER )(?:did not play|sat out)(?= (?:[.,;]|at all|because|due) )")


def about_players(sentence: Sentence) -> Iterator[Claim]:
    for rule in (_teams, rankings, _roles, _doubles, _fouling_out, _sitting_out):
        yield from rule(sentence)
    for index in range(len(sentence.words)):
        listed = sentence.mentions(index)
        for position, mention in enumerate(listed):
            is_repeat = any(
                other.entity == mention.entity and not other.garbled for other in listed[:position]
            )
            if mention.garbled or is_repeat:
                yield Claim("NAME", (mention,), mention.garbled, mention.span)


def _teams(sentence: Sentence) -> Iterator[Claim]:
    placed: set[Mention] = set()
    for membership in _MEMBERSHIPS:
        for hit in sentence.find(membership):
            team, players = (hit.mentions("team") or hit.mentions("team_too"))[0], hit.mentions("player")
            subject = sentence.focus[hit.last() - 1]
            if membership is _MEMBERSHIPS[-1] and subject.on_players and subject.is_firm:
                players = subject.owners  # "Wall matched Rose with 20 for the Wizards"
            is_hostile = re.search(
                " (?:much|problems?|trouble|tough|difficult|match|against|over|worse|nightmare|hard|easy"
                "|life|things|enough|answer|handful|headaches?) ",
                f" {hit()} ",
            )
            if (
                hit.when.scope == "tonight"
                and not is_hostile
                and not hit.after.startswith(" fans ")
                and not placed & set(players)
            ):
                placed.update(players)
                if len({player.entity.side for player in players}) == 1:
                    yield Claim("PLAYS_FOR", players, True, team.span, others=(team,))
                else:
                    yield from (Claim("PLAYS_FOR", (one,), True, one.span, others=(team,)) for one in players)
    is_after_a_player = sentence.context.subject is None or not sentence.context.subject.is_team
    if sentence.continues and sentence.context.team and is_after_a_player:
        for index, word in enumerate(sentence.words):
            is_subject = word.text == "PLAYER" and sentence.focus[index].owners == sentence.mentions(index)
            if is_subject and sentence.when(index) == TONIGHT:
                for player in sentence.mentions(index):
                    understood = Mention(sentence.context.team, player.span, named=False)
                    yield Claim("PLAYS_FOR", (player,), True, player.span, others=(understood,))


def _roles(sentence: Sentence) -> Iterator[Claim]:
    for cue, started in ((_FROM_BENCH, False), (_STARTS, True)):
        for hit in sentence.find(cue):
            span = hit.span("unit" if hit("unit") else 0)
            is_a_title = (
                hit.after.removeprefix(" guard")
                .removeprefix(" forward")
                .removeprefix(" center")
                .startswith(" PLAYER ")
                and " the bench" not in hit.match[0]
            )
            players = (
                sentence.mentions(sentence.texts.index("PLAYER", hit.last()))
                if is_a_title
                else players_of(hit)
            )
            stance = "asserted" if is_a_title else sentence.stance(hit.first())
            is_anothers = any(
                cue.first in sentence.phrase(hit.first())
                and cue.first < hit.first()
                and not cue.meaning.is_team
                and not set(cue.meaning.mentions) & set(players)
                and sentence.texts[cue.first - 1] in ("what", "as", "than", "from", "while")
                for cue in sentence.parties
            )
            is_beside = (
                is_a_title
                or hit.focus.is_firm
                or "PLAYER" in sentence.texts[max(0, hit.first() - 6) : hit.first()]
            )
            if (
                hit.when == TONIGHT
                and stance != "open"
                and not (_HABIT.search(hit.clause) or is_anothers)
                and is_beside
            ):
                for player in players:
                    if not (is_a_title and player.entity.row is None):
                        yield Claim("STARTED", (player,), started != (stance == "denied"), span)


def _doubles(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_DOUBLES):
        feat, players = f"{hit('size').upper()}_DOUBLE", players_of(hit)
        if (
            not hit.focus.owners
            and hit.before.startswith(" it was ")
            and len(hit.focus.players) == 1
            and not hit("count")
        ):
            players = hit.focus.players
        if hit.after.startswith((" from ", " by ")):
            source = sentence.party_at(hit.last() + 2)
            players = source.meaning.mentions if source and not source.meaning.is_team else ()
        if (
            hit("run")
            and len(players) == 1
            and hit.when.scope == "recent"
            and sentence.stance(hit.first()) == "asserted"
        ):
            yield Claim(f"{feat}_STREAK", players, float(hit("run")), hit.span("run"), bound="at least")
        elif not players or hit.when.scope != "tonight":
            continue
        elif hit("count"):
            if (
                len(players) == 1
                and not _MISSED.search(hit.clause)
                and sentence.stance(hit.first()) == "asserted"
            ):
                yield _counted_doubles(hit, feat, players)
        elif ((achieved := _is_achieved(hit)) is not None and bool(hit("plural")) == (len(players) > 1)) or (
            achieved is not None and " each " in hit.clause
        ):
            is_counted = hit("plural") and sentence.texts[hit.first() - 1].isdecimal()
            if not is_counted:
                yield from (
                    Claim(
                        feat,
                        (player,),
                        True,
                        sentence.predicate(hit.first(), hit.last("feat")),
                        denied=not achieved,
                        sure=hit.focus.is_firm or achieved,
                    )
                    for player in players
                )


def _is_achieved(hit: Hit) -> bool | None:
    """None if the words leave it open."""
    sentence = hit.sentence
    stance, words = sentence.stance(hit.first()), sentence.words_of(sentence.phrase(hit.first()))
    if _FALLS_SHORT.search(hit.before) and " not " not in words:
        return None if " flirt" in words or " close " in words else False
    if (
        stance == "open"
        or (hit.before.endswith((" of a ", " for a ")) and " within " in hit.clause)
        or _MISSED.search(words)
    ):
        return None
    return stance == "asserted"


def _counted_doubles(hit: Hit, feat: str, players: tuple[Mention, ...]) -> Claim:
    count, span = whole_number(hit("count")), hit.sentence.span(hit.first(), hit.last("feat"))
    if hit("straight") or hit("row"):
        return Claim(f"{feat}_STREAK", players, count, span)
    when = When("recent", games=int(float(hit("games")))) if hit("games") else OTHER_TIME
    return Claim(f"{feat}_COUNT", players, count, span, When("season") if hit("season") else when)


def _fouling_out(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_FOULS_OUT):
        stance = sentence.stance(hit.first())
        is_near = hit.before.endswith((" from ", " of ", " to "))
        players = sentence.mentions(hit.first() - 1) or players_of(hit)
        if sentence.is_tonight(hit.first()) and stance != "open" and not is_near:
            yield from (
                Claim("FOULED_OUT", (player,), True, hit.span(), denied=stance == "denied")
                for player in players
                if not player.entity.is_team
            )


def _sitting_out(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_SITS_OUT):
        for player in sentence.mentions(hit.first() - 1) if hit.when == TONIGHT else ():
            if player.entity.row is not None:
                yield Claim("MIN", (player,), 0, hit.span(), bound="at most")
