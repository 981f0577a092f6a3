"""Reads a summary sentence by sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from t2tlib.data.findings import Fact
from t2tlib.data.game import Game
from t2tlib.domains.basketball.extraction.about_players import about_players
from t2tlib.domains.basketball.extraction.about_teams import about_teams
from t2tlib.domains.basketball.extraction.claims import Claim, Context, as_fact
from t2tlib.domains.basketball.extraction.comparisons import comparisons
from t2tlib.domains.basketball.extraction.figures import figures
from t2tlib.domains.basketball.extraction.groups import groups
from t2tlib.domains.basketball.extraction.layout import marked_tokens
from t2tlib.domains.basketball.extraction.negation import IMAGINES, LEAVES_OUT
from t2tlib.domains.basketball.extraction.nonsense import nonsense
from t2tlib.domains.basketball.extraction.records import records_in_words
from t2tlib.domains.basketball.extraction.results import game_results, other_results
from t2tlib.domains.basketball.extraction.roster import Roster
from t2tlib.domains.basketball.extraction.scores import scores
from t2tlib.domains.basketball.extraction.sentence import Sentence
from t2tlib.domains.basketball.extraction.shares import shares
from t2tlib.domains.basketball.extraction.thresholds import thresholds
from t2tlib.domains.basketball.extraction.words import split_sentences
from t2tlib.domains.basketball.schema import require_basketball


def tokens_of(text: str | Sequence[str]) -> Sequence[str]:
    return text.split() if isinstance(text, str) else text


def read_sentences(tokens: Sequence[str], roster: Roster, context: Context) -> Iterator[Sentence]:
    for words in split_sentences(tokens):
        sentence = Sentence(words, roster, context)
        sentence.results = list(game_results(sentence))
        yield sentence
        context = sentence.next_context


def _numeric_claims(sentence: Sentence) -> list[Claim]:
    """The narrower rules come first, and take their numbers from the wider ones."""
    taken: set[int] = set()
    relations = [
        claim for rule in (groups, thresholds, shares, comparisons) for claim in rule(sentence, taken)
    ]
    claims = [*relations, *scores(sentence, sentence.results, taken), *figures(sentence, taken)]
    return _qualified(sentence, claims)


def _qualified(sentence: Sentence, claims: list[Claim]) -> list[Claim]:
    """What follows "two more boards and" is imagined. A team's figure after "take away" is only a part."""
    if IMAGINES.match(sentence.text):
        return [replace(claim, sure=False) for claim in claims]
    if LEAVES_OUT.match(sentence.text):
        return [
            replace(claim, sure=False)
            if claim.subjects and claim.party.is_team and not claim.threshold
            else claim
            for claim in claims
        ]
    return claims


def all_claims(sentence: Sentence) -> list[Claim]:
    results = sentence.results
    in_words = (
        *nonsense(sentence),
        *other_results(sentence, results),
        *about_players(sentence),
        *about_teams(sentence),
        *records_in_words(sentence),
    )
    return [*results, *_numeric_claims(sentence), *_qualified(sentence, list(in_words))]


def extract_facts(text: str | Sequence[str], game: Game) -> list[Fact]:
    """The figures that `text` gives for cells of the box score, in order, whether right or wrong.

    `text` is prose, tokenised text or a list of tokens. Spans count its whitespace-separated tokens.
    """
    require_basketball(game, "the fact extractor")
    sentences = read_sentences(marked_tokens(text), Roster(game), Context())
    claims = (claim for one in sentences for claim in _numeric_claims(one))
    return sorted(filter(None, map(as_fact, claims)), key=lambda fact: fact.span)
