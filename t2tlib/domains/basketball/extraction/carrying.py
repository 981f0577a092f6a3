"""What one sentence leaves to the next: who is in view, who won, and what was being spoken of."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from t2tlib.domains.basketball.extraction.claims import Context
from t2tlib.domains.basketball.extraction.cues import A_QUARTER
from t2tlib.domains.basketball.extraction.mentions import Name
from t2tlib.domains.basketball.extraction.patterns import pattern, word_set
from t2tlib.domains.basketball.extraction.roster import Entity, Roster
from t2tlib.domains.basketball.extraction.words import Word

if TYPE_CHECKING:
    from t2tlib.domains.basketball.extraction.sentence import Sentence

_FIRST_PERSON = word_set("we us our my")
_WE = pattern(r"(?<!if )we|our|the (?:good )?(?:guys|boys|fellas)")
_TAKES_SIDES = pattern(
    r"(?:our|my) (?:[a-z]+ )?(?P<own>TEAM)|(?P<subject>TEAM) (?!gave |left |treated |showed |taught )\w+ us"
    r"|we (?:beat|lost|fell|outscored|outrebounded|held|led|trailed)(?: # - #)?(?: to)?(?: the)?"
    r" (?P<object>TEAM)"
)


def context_after(sentence: Sentence) -> Context:
    last = sentence.focus[-1]
    named = [one.entity for word in sentence.words if isinstance(word, Name) for one in word.mentions]
    players = [entity for entity in named if not entity.is_team]
    team = (
        last.team.entity if last.team and last.team.named and last.team.entity.side else sentence.context.team
    )
    if players and last.players and not sentence.continues:
        team = sentence.roster.team_of(last.players[0].entity) or team
    subjects = [now for now, _ in groupby(sentence.focus) if now.owners]
    sides = {now.owners[0].entity.side for now in subjects if now.is_firm}
    winners = (
        (claim.subjects if claim.value else claim.others)[0].entity
        for claim in sentence.results
        if claim.sure and claim.when.scope == "tonight"
    )
    parts = [cue.meaning.ensuing for cue in sentence.periods if cue.meaning != A_QUARTER]
    return Context(
        players=tuple(mention.entity for mention in last.players),
        team=team,
        named=(
            *(entity for entity in sentence.context.named if entity not in players),
            *dict.fromkeys(players),
        ),
        weekday=sentence.weekday,
        sentences=sentence.context.sentences + 1,
        window=sentence.window if sentence.window != sentence.context.window else 0,
        winner=sentence.context.winner or next(winners, None),
        ours=sentence.context.ours or _fans_team(sentence),
        quarters=parts[-1] if parts else (),
        columns=tuple(dict.fromkeys(column for cue in reversed(sentence.topics) for column in cue.meaning)),
        pool=last.pool,
        subject=last.party,
        is_clear=len(sides) == 1
        or (not sides and sentence.context.is_clear and "TEAM" not in sentence.texts),
        has_one_player=len({now.owners[-1].entity for now in subjects if now.on_players}) <= 1,
        has_begun=sentence.context.has_begun or not sentence.is_headline,
        first_team=sentence.context.first_team
        or next((one for one in named if one.is_team and one.side), None),
    )


def with_a_fans_team(words: list[Word], roster: Roster, context: Context) -> Context:
    """Where nothing has said who "we" are, it is the team named first, unless the sentence names that too."""
    if context.ours or not context.first_team:
        return context
    texts = [word.text for word in words]
    if not _WE.search(f" {' '.join(texts)} "):
        return context
    names = (roster.names.get(roster.longest(texts, index), ()) for index in range(len(texts)))
    return (
        context
        if any(context.first_team in one for one in names)
        else replace(context, ours=context.first_team)
    )


def _fans_team(sentence: Sentence) -> Entity | None:
    """A fan's own team, once a sentence gives it away."""
    for hit in sentence.find(_TAKES_SIDES) if sentence.has(_FIRST_PERSON) else ():
        team = hit.mentions(str(hit.match.lastgroup))[0].entity
        if team.side:
            return team if hit("own") else sentence.roster.opponent(team)
    return None
