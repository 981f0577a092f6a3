"""The terms of a comparison: what is compared, whether it is the subject's, and what it is set against."""

from __future__ import annotations

from t2tlib.domains.basketball.extraction.claims import Party, Pool
from t2tlib.domains.basketball.extraction.contests import POINTS, in_percentage_points, sharpened
from t2tlib.domains.basketball.extraction.cues import Columns
from t2tlib.domains.basketball.extraction.grammar import POSSESSIVE, is_verb
from t2tlib.domains.basketball.extraction.patterns import pattern
from t2tlib.domains.basketball.extraction.sentence import Hit, Sentence

OTHERS = "OTHERS"
"""In place of a column: the team or its starters without the subject."""
ACCURACY = pattern(r"sho+t|shooting|shooters?|accura\w+|efficient\w*|percentage")
SCORING = pattern(r"scor\w+|outscor\w+")
_REFERS_BACK = pattern(r"(?:match|equall?|outscor|outrebound)\w+ (?:him|his|that)")
_THE_OTHERS = pattern(
    r"^(?:(?:all (?:of )?)?his teammates|the other (?:# )?(?:TEAM )?starters) combined|^the rest of "
    r"(?:the|his) (?:team|TEAM|starters)"
)
_OF_A_TEAM = pattern(
    r"^'s?(?: (?:#|total|entire|whole|output|score|\w+ total|bench|reserves|starters)|$| \.)"
)


Standard = tuple[Party, str | None]
"""Whom a figure is set against, and by which column, if that is another."""


def standard_at(sentence: Sentence, start: int, own: Party, columns: Columns) -> Standard | None:
    """What is named from `start` on: another party, or another of the subject's own columns."""
    word = sentence.word
    start += 2 * (word(start) in ("that", "those") and word(start + 1) == "of") + (word(start) == "what")
    if word(start) == "him" and sentence.context.players:
        others = [one for one in sentence.parties_before(start) if not one.is_team and one.key != own.key]
        return others[-1] if others else sentence.understood(sentence.context.players[-1], start), None
    if word(start) in ("us", "we") and own.is_team:
        rival = sentence.rival(own, start)
        return (rival, None) if rival else None
    if match := _THE_OTHERS.match(sentence.words_of(range(start, start + 10))):
        team, stop = sentence.roster.team_of(own.entity), start + match[0].count(" ")
        is_theirs = all(cue.meaning.entity == team for cue in sentence.parties if start <= cue.first < stop)
        pool: Pool = "starters" if " starters " in match[0] else "team"
        return (
            (sentence.understood(team, start, pool), OTHERS)
            if team and is_theirs and not own.is_team
            else None
        )
    if cue := sentence.party_at(start):
        return _named(sentence, cue.meaning, cue.last, own, columns)
    start += word(start) in ("his", "their")
    start += word(start).isdecimal()
    start += word(start) == "made"
    topic = sentence.topic_at(start)
    return (own, topic[0]) if topic and topic != columns else None


def _named(sentence: Sentence, party: Party, last: int, own: Party, columns: Columns) -> Standard | None:
    rest, following = sentence.words_of(range(last + 1, sentence.phrase(last).stop)), sentence.word(last + 1)
    if party.is_team and party.pool == "team":
        if following in POSSESSIVE and not _OF_A_TEAM.match(rest):
            return None  # "the Pacers' next-best scorer"
        if " bench " in rest or " reserves " in rest or " starters " in rest:
            party = party._replace(pool="starters" if " starters " in rest else "bench")
        elif own.is_team and (following in POSSESSIVE or " theirs " in rest):
            party = party._replace(pool=own.pool)
    if is_verb(following) and (later := sentence.topic_at(last + 2)) and later[0] not in columns:
        return party, later[0]  # "as many assists as Bell had points"
    is_one_of_several = " combined " in rest and not party.is_team and len(party.mentions) == 1
    return None if party.key == own.key or is_one_of_several else (party, None)


def is_the_subjects(hit: Hit) -> bool:
    """In "he helped the bench to 45 , two fewer than the starters", it is not he who has fewer."""
    sentence, own, start = hit.sentence, hit.focus.party, hit.sentence.phrase(hit.first()).start
    has_a_verb = any(
        is_verb(word) or word.endswith("ing") for word in sentence.texts[start : hit.first() + 1]
    )
    if start == 0 or has_a_verb or not own:
        return hit.focus.is_firm
    others = (
        cue
        for cue in sentence.parties
        if cue.first in sentence.phrase(start - 1) and cue.meaning.key != own.key
    )
    return hit.focus.is_firm and all(sentence.preposition(cue.first) in ("for", "against") for cue in others)


def compared_columns(sentence: Sentence, first: int, last: int) -> tuple[Columns, bool]:
    """What is compared, and whether the phrase says so itself."""
    words, topic = sentence.around(first), sentence.topic(first, last)
    earlier = [cue for cue in sentence.topics if cue.last < first]
    if first in sentence.numbers and sentence.texts[last + 1] in ("on", "than", ",", "."):
        topic = topic if any(first < cue.first <= last for cue in sentence.topics) else None
    topic = in_percentage_points(sentence, first, topic)
    if topic is None and ACCURACY.search(words):
        return ("FG_PCT",), True
    if topic is None and " played " in words:
        return ("MIN",), True
    if topic is None and SCORING.search(words):
        return POINTS, True
    if topic is not None:
        is_open = sentence.texts[last + 1] == "attempts"  # of whichever kind was last spoken of
        kinds = [column for cue in earlier for column in cue.meaning if column[-1] == "A"]
        kinds += ["FG3A"] * (" 3 point " in sentence.text)
        return (*kinds, *topic[:1]) if is_open else sharpened(topic, words), True
    if not earlier:
        return POINTS, False
    if earlier[-1].last == first - 2 and sentence.texts[first - 1] == ",":  # "took 88 shots , 18 more than"
        return sharpened(earlier[-1].meaning, sentence.lead_up(earlier[-1].first)), True
    return sharpened(earlier[-1].meaning, words), False


def player_beside(sentence: Sentence, own: Party, word: int) -> Party | None:
    """Whom a player is compared with, if no "than" says so: "Wall matched Beal , on two fewer shots"."""
    earlier = [party for party in sentence.parties_before(word) if not party.is_team]
    if _REFERS_BACK.search(sentence.before(word)) and sentence.context.players:
        earlier.insert(0, sentence.understood(sentence.context.players[-1], word))
    others = [party for party in earlier if party.key != own.key]
    is_a_duel = len(others) == 1 and len(others[0].mentions) == len(own.mentions) == 1
    return others[0] if is_a_duel else None
