"""Rules for what is said of players in words: their team, their rank, the bench, double-doubles."""

from __future__ import annotations

import re
from collections.abc import Iterator

from t2tlib.domains.basketball.extraction.amounts import NOUN
from t2tlib.domains.basketball.extraction.claims import OTHER_TIME, TONIGHT, Claim, Mention, Pool, When
from t2tlib.domains.basketball.extraction.patterns import ORDINAL, pattern, whole_number
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

_TEAM = r"(?P<team>TEAM)(?: \( # - # \))?"
_BENCH = r"bench|second unit|reserves"
_MEMBERSHIPS = (
    pattern(rf"{_TEAM} (?:were|was) (?:\w+ )?(?:led|paced) by (?:[a-z#]+ ){{0,6}}?(?P<player>PLAYER)"),
    pattern(
        rf"{_TEAM}(?: 's?)?(?: (?:guard|forward|center|star|rookie)|(?: \w+)? "
        r"(?:duo|backcourt|frontcourt) of)? (?P<player>PLAYER)"
    ),
    pattern(rf"^for (?:the )?(?:[a-z]+ )?{_TEAM} , (?P<player>PLAYER)"),
    pattern(rf"(?P<player>PLAYER)(?: [a-z]+)?? (?:led|paced) (?:the )?{_TEAM}"),
    pattern(
        rf"(?P<player>PLAYER)(?: (?:[a-z]+|#|\( [^)]* \)|,(?= #)))+? (?:for|only(?: other)?) (?:the )?{_TEAM}"
    ),
)
_LEADS = pattern(
    r"(?P<verb>led|leading|paced|pacing|lead) (?:the way|the charge|(?P<game>all (?:scorers|players))"
    rf"|(?:the |his |all )?(?:TEAM (?:'s? )?|team 's )?(?:(?P<bench>{_BENCH})|(?P<starters>starters)|team"
    r"|TEAM))"
)
_LED_BY = pattern(
    rf"(?:(?P<bench>{_BENCH})|TEAM|they|team|visitors|hosts|\)) (?:were|was) (?:\w+ )?(?P<verb>led|paced) by"
    r" (?:[a-z]+ ){0,6}?(?P<player>PLAYER)"
)
_TOP_SCORER = pattern(r"(?P<verb>high point man|(?:leading|top|high) scorer)")
_HIGH = pattern(rf"(?P<verb>(?P<pool>game|team|bench) (?:high|leading|best))(?: of)? # (?:{NOUN})")
_SEASON_HIGH = pattern(rf"(?P<verb>season (?:high|best))(?: of)? # (?:{NOUN})")
_SEASON_HIGH_IN = pattern(rf"(?:was|marked) an? (?:new )?(?P<verb>season high) in (?:{NOUN})")
_PLACED = pattern(rf"(?:was|finished) (?P<rank>{ORDINAL}) on the (?:team|TEAM)")
_CATEGORY = pattern(
    r"in (?:both )?(?:(?P<PTS>scoring|points)|(?P<REB>rebound\w+)|(?P<AST>assists)|(?P<MIN>minutes))"
)
_FIRST_FIGURE = pattern(rf"# (?:{NOUN})")
_BEHIND = pattern(r"(?:right|close|far|just) behind(?= him| with| ,)")
_FROM_BENCH = pattern(
    r"(?P<role>off (?:of )?the bench|(?:reserve|bench) role|reserve(?= PLAYER))"
    rf"|(?:led|paced|leading|on(?! the bench)) the (?P<unit>{_BENCH})"
)
_HABIT = pattern(r"usually|normally|typically|after|n't|not|instead of")
_STARTS = pattern(
    r"(?:got|drew|getting|drawing|earned) (?:the|a|another) (?:spot )?start"
    r"|(?<=PLAYER )started(?= (?:[.,]|and|for|at|in place|alongside) )"
)
_DOUBLES = pattern(
    rf"(?:(?P<count>{ORDINAL}) (?P<straight>straight |consecutive )?)?(?P<feat>(?P<size>double"
    r"|triple) double)"
    r"(?: (?:(?P<row>in a row)|(?P<season>(?:of|on) the (?:season|year)|this season)"
    r"|(?:in|over) (?:his|the) (?:last|past) (?P<games>#)))?"
)
_MISSED = pattern(
    r"shy|short|near\w*|almost|miss\w*|flirt\w*|away|without|not|n't|no|close to|threat\w*|narrowly|fail\w*"
    r"|approach\w*|verge|within|off (?:of )?a|streak|machine|potential"
)
_ONLY = pattern(
    r"(?P<only>(?:only|lone)(?P<other> other)?) (?:TEAM (?:'s? )?)?(?P<who>starters?|players?|reserves?"
    r"|bench players?|TEAM)"
    r" (?:[a-z]+ ){1,4}?(?P<feat>double (?:figures|digits?))"
)


def about_players(sentence: Sentence) -> Iterator[Claim]:
    yield from _teams(sentence)
    yield from _rankings(sentence)
    yield from _roles(sentence)
    yield from _doubles(sentence)
    yield from _only_ones(sentence)
    for index in range(len(sentence.words)):
        listed = sentence.mentions(index)
        for position, mention in enumerate(listed):
            is_repeat = any(
                other.entity == mention.entity and not other.garbled for other in listed[:position]
            )
            if mention.garbled or is_repeat:
                yield Claim("NAME", (mention,), mention.garbled, mention.span)


def _players(hit: Hit) -> tuple[Mention, ...]:
    return hit.focus.owners if hit.focus.on_players else ()


def _teams(sentence: Sentence) -> Iterator[Claim]:
    placed: set[Mention] = set()
    for membership in _MEMBERSHIPS:
        for hit in sentence.find(membership):
            team, players = hit.mentions("team")[0], hit.mentions("player")
            is_hostile = re.search(
                " (?:much|problems?|trouble|tough|difficult|match|against|over|worse) ", f" {hit()} "
            )
            if hit.when.scope == "tonight" and not is_hostile and not placed & set(players):
                placed.update(players)
                if len({player.entity.side for player in players}) == 1:
                    yield Claim("PLAYS_FOR", players, True, team.span, others=(team,))
                else:
                    yield from (Claim("PLAYS_FOR", (one,), True, one.span, others=(team,)) for one in players)
    if sentence.continues and sentence.context.team:
        for index, word in enumerate(sentence.words):
            is_subject = word.text == "PLAYER" and sentence.focus[index].owners == sentence.mentions(index)
            if is_subject and sentence.when(index) == TONIGHT:
                for player in sentence.mentions(index):
                    understood = Mention(sentence.context.team, player.span, named=False)
                    yield Claim("PLAYS_FOR", (player,), True, player.span, others=(understood,))


def _column(hit: Hit) -> str:
    """What a player led in: the category named, else the first figure that follows, else points."""
    match = _CATEGORY.search(hit.after) or _FIRST_FIGURE.search(hit.before) or _FIRST_FIGURE.search(hit.after)
    return (match and match.lastgroup) or "PTS"


def _rankings(sentence: Sentence) -> Iterator[Claim]:
    for cue in (_LEADS, _LED_BY, _TOP_SCORER):
        for hit in sentence.find(cue):
            groups = hit.match.groupdict()
            players = hit.mentions("player") if "player" in groups else _players(hit)
            pool: Pool = "game" if groups.get("game") else "starters" if groups.get("starters") else "team"
            if groups.get("bench") or re.match(r"(?: in scoring)? (?:off|for) the bench ", hit.after):
                pool = "bench"
            is_other_sense = re.match(
                r" (?:to|past|back|on|defensively|in (?!scoring|points|rebound|assists|both))", hit.after
            )
            if (
                players
                and hit.when == TONIGHT
                and not is_other_sense
                and not re.search(" (?:second|next) $", hit.before)
            ):
                column = "PTS" if cue is _TOP_SCORER else _column(hit)
                yield Claim("RANK", players, 1, hit.span("verb"), pool=pool, column=column)
    for hit in sentence.find(_HIGH):
        if hit.when == TONIGHT:
            pool = "game" if hit("pool") == "game" else "bench" if hit("pool") == "bench" else "team"
            for player in _players(hit):
                yield Claim(
                    "RANK", (player,), 1, hit.span("verb"), pool=pool, column=str(hit.match.lastgroup)
                )
    for cue in (_SEASON_HIGH, _SEASON_HIGH_IN):
        for hit in sentence.find(cue):
            players = _players(hit) or (() if hit.focus.owners else hit.focus.players)
            if len(players) == 1 and hit.when == TONIGHT:
                yield Claim("SEASON_HIGH", players, True, hit.span("verb"), column=str(hit.match.lastgroup))
    for hit in sentence.find(_PLACED):
        if _players(hit) and hit.when == TONIGHT:
            yield Claim(
                "PLACE", _players(hit)[:1], whole_number(hit("rank")), hit.span("rank"), column=_column(hit)
            )
    for hit in sentence.find(_BEHIND):
        if _players(hit) and sentence.context.players:
            ahead = Mention(sentence.context.players[0], hit.span(), named=False)
            yield Claim("BEHIND", _players(hit)[:1], True, hit.span(), others=(ahead,))


def _roles(sentence: Sentence) -> Iterator[Claim]:
    for cue, started in ((_FROM_BENCH, False), (_STARTS, True)):
        for hit in sentence.find(cue):
            span = hit.span("unit" if hit.match.groupdict().get("unit") else 0)
            players = sentence.mentions(hit.last() + 1) if hit() == "reserve" else _players(hit)
            if hit.when == TONIGHT and not _HABIT.search(hit.clause):
                yield from (Claim("STARTED", (player,), started, span) for player in players)


def _doubles(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_DOUBLES):
        feat, players = f"{hit('size').upper()}_DOUBLE", _players(hit)
        if len(players) != 1 or _MISSED.search(hit.clause) or hit.when.scope != "tonight":
            continue
        if not hit("count"):
            yield Claim(feat, players, True, hit.span("feat"))
            continue
        count, span = whole_number(hit("count")), sentence.span(hit.first(), hit.last("feat"))
        if hit("straight") or hit("row"):
            yield Claim(f"{feat}_STREAK", players, count, span)
        else:
            when = When("recent", games=int(float(hit("games")))) if hit("games") else OTHER_TIME
            yield Claim(f"{feat}_COUNT", players, count, span, When("season") if hit("season") else when)


def _only_ones(sentence: Sentence) -> Iterator[Claim]:
    for hit in sentence.find(_ONLY):
        later = (sentence.mentions(index) for index in range(hit.last(), len(sentence.words)))
        players = _players(hit) or next(
            (named for named in later if named and not named[0].entity.is_team), ()
        )
        if not players or hit.when != TONIGHT or re.match(r" (?:in )?(?:rebound|assist)", hit.after):
            continue
        pool: Pool = "starters" if "starter" in hit("who") else "bench" if hit("who")[0] in "rb" else "team"
        for player in players:
            yield Claim("DOUBLE_FIGURES", (player,), True, hit.span("feat"))
            if pool != "team":
                yield Claim("STARTED", (player,), pool == "starters", hit.span("who"))
        earlier = sentence.context.named if hit("other") else ()
        others = tuple(Mention(player, hit.span("only"), named=False) for player in earlier)
        yield Claim("ONLY", players, True, hit.span("only"), pool=pool, others=others)
