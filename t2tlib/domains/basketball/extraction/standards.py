"""The terms of a comparison: what is compared, whether it is the subject's, and what it is set against."""

from __future__ import annotations

from t2tlib.domains.basketball.extraction.claims import Mention, Party
from t2tlib.domains.basketball.extraction.contests import POINTS, in_percentage_points, sharpened
from t2tlib.domains.basketball.extraction.cues import Columns, Cue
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


def standard_at(
    sentence: Sentence, start: int, own: Party, columns: Columns
) -> tuple[Party, str | None] | None:
    """What is named from `start` on: another party, or another of the subject's own columns."""
    texts = [*sentence.texts, "", "", "", ""]
    start += 2 * (texts[start : start + 2] in (["that", "of"], ["those", "of"])) + (texts[start] == "what")
    if texts[start] == "him" and sentence.context.players:
        earlier = [
            cue.meaning
            for cue in sentence.parties
            if cue.first < start and not cue.meaning.is_team and cue.meaning.key != own.key
        ]
        return earlier[-1] if earlier else Party(
            (Mention(sentence.context.players[-1], sentence.span(start), named=False),)
        ), None
    if texts[start] in ("us", "we") and own.is_team:
        rival = sentence.rival(own, start)
        return (rival, None) if rival else None
    if match := _THE_OTHERS.match(sentence.words_of(range(start, start + 10))):
        team = sentence.roster.team_of(own.mentions[0].entity)
        is_theirs = all(
            cue.meaning.mentions[0].entity == team
            for cue in sentence.parties
            if start <= cue.first < start + match[0].count(" ")
        )
        if own.is_team or not team or not is_theirs:
            return None
        return Party(
            (Mention(team, sentence.span(start), named=False),),
            "starters" if " starters " in match[0] else "team",
        ), OTHERS
    if cue := sentence.party_at(start):
        party, rest = cue.meaning, sentence.words_of(range(cue.last + 1, sentence.phrase(cue.last).stop))
        if party.is_team and party.pool == "team":
            if " bench " in rest or " reserves " in rest or " starters " in rest:
                party = party._replace(pool="starters" if " starters " in rest else "bench")
            elif own.is_team:
                party = (
                    party._replace(pool=own.pool)
                    if texts[cue.last + 1] in POSSESSIVE or " theirs " in rest
                    else party
                )
            if texts[cue.last + 1] in POSSESSIVE and not _OF_A_TEAM.match(rest):
                return None  # "the Pacers' next-best scorer"
        later = next(
            (
                one.meaning
                for one in sentence.topics
                if one.first == cue.last + 2 and is_verb(texts[cue.last + 1])
            ),
            None,
        )
        if later and later[0] not in columns:
            return party, later[0]  # "as many assists as Bell had points"
        is_own = party.key == own.key
        return (
            None
            if is_own or (" combined " in rest and not party.is_team and len(party.mentions) == 1)
            else (party, None)
        )
    start += texts[start] in ("his", "their")
    start += texts[start].isdecimal()
    start += texts[start] == "made"
    topic = next((cue.meaning for cue in sentence.topics if cue.first == start), None)
    return (own, topic[0]) if topic and topic != columns else None


def is_the_subjects(hit: Hit) -> bool:
    """In "he helped the bench to 45 , two fewer than the starters", it is not he who has fewer."""
    sentence, own = hit.sentence, hit.focus.party
    phrase = sentence.phrase(hit.first())
    if phrase.start == 0 or any(
        is_verb(word) or word.endswith("ing") for word in sentence.texts[phrase.start : hit.first() + 1]
    ):
        return hit.focus.is_firm
    earlier = sentence.phrase(phrase.start - 1)

    def is_object(cue: Cue[Party]) -> bool:
        return sentence.texts[cue.first - 1 - (sentence.texts[cue.first - 1] == "the")] not in (
            "for",
            "against",
        )

    return hit.focus.is_firm and not any(
        cue.first in earlier and own and cue.meaning.key != own.key and is_object(cue)
        for cue in sentence.parties
    )


def compared_columns(sentence: Sentence, first: int, last: int) -> tuple[Columns, bool]:
    """What is compared, and whether the phrase says so itself."""
    words = sentence.words_of(sentence.phrase(first))
    topic = sentence.topic(first, last)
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
        kinds = [
            column
            for cue in sentence.topics
            if is_open and cue.last < first
            for column in cue.meaning
            if column[-1] == "A"
        ]
        kinds += ["FG3A"] * (is_open and " 3 point " in sentence.text)
        return (*kinds, *(topic[:1] if is_open else sharpened(topic, words))), True
    earlier = [cue for cue in sentence.topics if cue.last < first]
    if not earlier:
        return POINTS, False
    if earlier[-1].last == first - 2 and sentence.texts[first - 1] == ",":  # "took 88 shots , 18 more than"
        return sharpened(earlier[-1].meaning, sentence.lead_up(earlier[-1].first)), True
    return sharpened(earlier[-1].meaning, words), False


def player_beside(sentence: Sentence, own: Party, word: int) -> Party | None:
    """Whom a player is compared with, if no "than" says so: "Wall matched Beal , on two fewer shots"."""
    earlier = [cue.meaning for cue in sentence.parties if cue.last < word and not cue.meaning.is_team]
    if _REFERS_BACK.search(sentence.before(word)) and sentence.context.players:
        earlier.insert(0, Party((Mention(sentence.context.players[-1], sentence.span(word), named=False),)))
    others = [party for party in earlier if party.key != own.key]
    is_a_duel = len(others) == 1 and len(others[0].mentions) == len(own.mentions) == 1
    return others[0] if is_a_duel else None
