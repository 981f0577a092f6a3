"""Reads a summary sentence by sentence, and carries from each to the next who and what is in view."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from t2tlib.data.findings import Fact
from t2tlib.data.game import Game
from t2tlib.data.text import SPELLED
from t2tlib.domains.basketball.extraction.about_players import about_players
from t2tlib.domains.basketball.extraction.about_teams import about_teams
from t2tlib.domains.basketball.extraction.claims import Claim, Context, as_fact
from t2tlib.domains.basketball.extraction.comparisons import comparisons
from t2tlib.domains.basketball.extraction.cues import A_QUARTER
from t2tlib.domains.basketball.extraction.figures import figures
from t2tlib.domains.basketball.extraction.groups import groups
from t2tlib.domains.basketball.extraction.layout import marked_tokens
from t2tlib.domains.basketball.extraction.nonsense import nonsense
from t2tlib.domains.basketball.extraction.patterns import pattern, word_set
from t2tlib.domains.basketball.extraction.records import records, records_in_words
from t2tlib.domains.basketball.extraction.results import game_results, other_results, winner_of
from t2tlib.domains.basketball.extraction.roster import Entity, Roster
from t2tlib.domains.basketball.extraction.scores import margins, scores
from t2tlib.domains.basketball.extraction.sentence import Sentence
from t2tlib.domains.basketball.extraction.shares import shares
from t2tlib.domains.basketball.extraction.thresholds import thresholds
from t2tlib.domains.basketball.extraction.words import Word, split_sentences
from t2tlib.domains.basketball.schema import require_basketball

_IMAGINES = pattern(r"^(?:# more \w+ and|had (?:PLAYER|(?:the )?TEAM|he|they|it))")
_LEAVES_OUT = pattern(r"^(?:except|take away|take out|remove|subtract|exclud\w+|minus|without PLAYER 's)")
_DIGITS = {word: digits for digits, word in SPELLED.items()}
_FIRST_PERSON = word_set("we us our my")
_WE = pattern(r"(?<!if )we|our|the (?:good )?(?:guys|boys|fellas)")
_TAKES_SIDES = pattern(
    r"(?:our|my) (?:[a-z]+ )?(?P<own>TEAM)|(?P<subject>TEAM) (?!gave |left |treated |showed |taught )\w+ us"
    r"|we (?:beat|lost|fell|outscored|outrebounded|held|led|trailed)(?: # - #)?(?: to)?(?: the)?"
    r" (?P<object>TEAM)"
)


def read_sentences(tokens: Sequence[str], roster: Roster, context: Context) -> Iterator[Sentence]:
    for words in split_sentences(tokens):
        sentence = Sentence(words, roster, _with_a_fans_team(words, roster, context))
        sentence.results = list(game_results(sentence))
        context = sentence.next_context = _context_after(sentence)
        yield sentence


def _numeric_claims(sentence: Sentence) -> list[Claim]:
    """Each rule adds the positions of the words that it reads to `taken`, so the narrower ones come first."""
    taken: set[int] = set()
    rules = (groups, thresholds, shares, comparisons, records, scores, margins, figures)
    return _qualified(sentence, [claim for rule in rules for claim in rule(sentence, taken)])


def _qualified(sentence: Sentence, claims: list[Claim]) -> list[Claim]:
    """What follows "two more boards and" is imagined. A team's figure after "take away" is only a part."""
    is_imagined, is_a_part = _IMAGINES.match(sentence.text), _LEAVES_OUT.match(sentence.text)
    return [
        replace(claim, sure=False)
        if is_imagined or (is_a_part and claim.subjects and claim.party.is_team and not claim.threshold)
        else claim
        for claim in claims
    ]


def all_claims(sentence: Sentence) -> list[Claim]:
    rules = (nonsense, other_results, about_players, about_teams, records_in_words)
    in_words = [claim for rule in rules for claim in rule(sentence)]
    return [*sentence.results, *_numeric_claims(sentence), *_qualified(sentence, in_words)]


def extract_facts(text: str | Sequence[str], game: Game) -> list[Fact]:
    """The figures that `text` gives for cells of the box score, in order, whether right or wrong.

    `text` is prose, tokenised text or a list of tokens. Spans count its whitespace-separated tokens.
    """
    require_basketball(game, "the fact extractor")
    sentences = read_sentences(marked_tokens(text), Roster(game), Context())
    claims = (claim for one in sentences for claim in _numeric_claims(one))
    return sorted(filter(None, map(as_fact, claims)), key=lambda fact: fact.span)


def _context_after(sentence: Sentence) -> Context:
    last, old = sentence.focus[-1], sentence.context
    players = [mention.entity for mention in sentence.players]
    teams = (one.entity for one in sentence.named if one.entity.is_team and one.entity.side)
    team = last.team.entity if last.team and last.team.named and last.team.entity.side else old.team
    if players and last.players and not sentence.continues:
        team = sentence.roster.team_of(last.players[0].entity) or team
    subjects = [now for now, _ in groupby(sentence.focus) if now.owners]
    sides = {now.owners[0].entity.side for now in subjects if now.is_firm}
    winners = (winner_of(claim) for claim in sentence.results if claim.sure and claim.when.scope == "tonight")
    parts = [cue.meaning.ensuing for cue in sentence.periods if cue.meaning != A_QUARTER]
    return Context(
        players=tuple(mention.entity for mention in last.players),
        team=team,
        named=(*(entity for entity in old.named if entity not in players), *dict.fromkeys(players)),
        weekday=sentence.weekday,
        season_high=" season high " in sentence.text,
        sentences=old.sentences + 1,
        window=sentence.window if sentence.window != old.window else 0,
        winner=old.winner or next(winners, None),
        ours=old.ours or _fans_team(sentence),
        quarters=parts[-1] if parts else (),
        columns=tuple(dict.fromkeys(column for cue in reversed(sentence.topics) for column in cue.meaning)),
        pool=last.pool,
        subject=last.party,
        is_clear=len(sides) == 1 or (not sides and old.is_clear and "TEAM" not in sentence.texts),
        has_one_player=len({now.owners[-1].entity for now in subjects if now.on_players}) <= 1,
        has_begun=old.has_begun or not sentence.is_headline,
        first_team=old.first_team or next(teams, None),
    )


def _with_a_fans_team(words: list[Word], roster: Roster, context: Context) -> Context:
    """Where nothing has said who "we" are, it is the team named first, unless the sentence names that too."""
    texts = [word.text for word in words]
    if context.ours or not context.first_team or not _WE.search(f" {' '.join(texts)} "):
        return context
    names = (roster.names.get(roster.longest(texts, index), ()) for index in range(len(texts)))
    is_named = any(context.first_team in one for one in names)
    return context if is_named else replace(context, ours=context.first_team)


def _fans_team(sentence: Sentence) -> Entity | None:
    """A fan's own team, once a sentence gives it away."""
    for hit in sentence.find(_TAKES_SIDES) if sentence.has(_FIRST_PERSON) else ():
        team = hit.mentions(hit.which)[0].entity
        if team.side:
            return team if hit("own") else sentence.roster.opponent(team)
    return None


def relexicalise(tokens: Sequence[str], game: Game) -> list[str]:
    """`tokens` with each name from this game in its full form, and with number words in digits."""
    rewritten = [[_DIGITS.get(token.lower(), token)] for token in tokens]
    for sentence in read_sentences(tokens, Roster(game), Context()):
        for index in range(len(sentence.words)):
            for mention in sentence.mentions(index):
                entity, (start, end) = mention.entity, mention.span
                is_place = sentence.before(index).endswith((" in ", " to "))
                if entity.row is not None and not mention.described and not (entity.is_team and is_place):
                    city = game.rows[entity.row]["TEAM-CITY"] if entity.is_team else None
                    rewritten[start:end] = [f"{city or ''} {entity.name}".split()] + [[]] * (end - start - 1)
    return [token for replacement in rewritten for token in replacement]
