"""Whether a figure is worded in one of the usual ways, which leave no room for misreading it."""

from __future__ import annotations

from collections.abc import Sequence

from t2tlib.domains.basketball.extraction.claims import RANKS, Claim
from t2tlib.domains.basketball.extraction.counts import implied
from t2tlib.domains.basketball.extraction.cues import A_QUARTER
from t2tlib.domains.basketball.extraction.figures import is_a_quarters_score, measure
from t2tlib.domains.basketball.extraction.grammar import IRREGULAR
from t2tlib.domains.basketball.extraction.patterns import pattern
from t2tlib.domains.basketball.extraction.sentence import Sentence
from t2tlib.domains.basketball.extraction.shooting import shot_kind

_VERB = rf"\w+ed|\w+ing|{'|'.join(sorted(IRREGULAR))}"
_ADJECTIVES = (
    r"(?: (?:just|only|another|all|an?|the|his|their|(?:game|team|season|career) (?:high|best)|of))*"
)
_BEFORE = pattern(
    rf"(?:^|{_VERB}|with|and|on|in|into|for|to|out|up|down|over|across|plus|whose|behind|by|score|post"
    rf"|double|an?(?: [a-z]+){{1,2}}|[,;:(]|'s?|PLAYER|TEAM)"
    rf"{_ADJECTIVES}$"
)
_RESTATED = pattern(
    rf"(?:that 's|that is|that was|which is|worth|from|at|than|but|or|extra|between|of the){_ADJECTIVES}$"
)
_BOUND = pattern(r"(?:(?:no )?\w+ than|at least|under|over|about|nearly|almost)$")
_SOMEBODY_ELSES = pattern(r"^(?:from|by|for|of|between|that) (?:the )?(?:#|other|rest|those|them|others)")
_SCORING = pattern(
    r"(?:scor\w+|managed|mustered|add(?:ed|ing)|had|contributed|tallied|pour\w+ in|chipp\w+ in|pitch\w+ in"
    r"|toss\w+ in|good for|(?:went off|erupt\w+|explod\w+) for|dropped"
    r"|finish\w+ with|PLAYER with|TEAM with|way with|PLAYER , with|led with|bench with)"
    rf"{_ADJECTIVES}$"
)
_CONTEST = pattern(r"outscor\w+|battle|differential")
_VAGUE_TIME = pattern(
    r"half|halves|rest|there|then|point(?= [,.])|stretch|span|period|quarters?|early|late|start|stage"
)


def is_plain(sentence: Sentence, claims: Sequence[Claim]) -> bool:
    """`claims` are those that one phrase makes together."""
    claim, index = claims[0], claims[0].position
    if index is None or claim.when.scope != "tonight":
        return True
    focus, has_period = sentence.focus[index], sentence.period(index, index + 2) not in (None, A_QUARTER)
    is_placed = has_period or bool(sentence.topic(index))
    if claim.against or claim.type in ("SCORERS", "NOBODY", "SHORT", *RANKS):
        is_result = bool(sentence.results) and not sentence.periods and claim.column == "PTS"
        is_sized = claim.type == "SHARE" or len(claims) > 1
        return focus.is_firm and (is_placed or is_result or (is_sized and len(sentence.topics) == 1))
    if len({one.subjects for one in claims}) > 1 and claim.party.is_team:
        return claim.names_owner or is_placed or bool(_CONTEST.search(sentence.text))
    ends = (cue.last for cues in (sentence.topics, sentence.periods) for cue in cues)
    is_labelled = sentence.texts[index - 1] == "TEAM" and any(end < sentence.label_end for end in ends)
    if is_a_quarters_score(sentence, index) or (claim.names_owner and is_labelled):  # "Rebounds: Bucks 49"
        return True
    if not (focus.is_firm or claim.names_owner):
        return False
    if claim.type.startswith(("TEAM-WINS", "TEAM-LOSSES")):
        is_the_subjects = (
            focus.owners == claim.subjects
            and focus.owners[0].named
            and " that " not in sentence.lead_up(index)
        )
        return claim.names_owner or " to " in sentence.before(index)[-16:] or is_the_subjects
    is_of_a_part = measure(claim)[1] or _VAGUE_TIME.search(sentence.around(index))
    if claim.party.is_team and is_of_a_part and not has_period:
        return False
    return _is_framed(sentence, claim, index)


def _is_framed(sentence: Sentence, claim: Claim, index: int) -> bool:
    """Whether the words on both sides of a figure are the usual ones."""
    if index not in sentence.numbers:
        return True  # words such as "without a turnover"
    before = sentence.before(index)
    if sentence.texts[index + 1] == "times" and any(cue.last == index - 1 for cue in sentence.topics):
        return True
    if claim.type in implied(before):
        return True
    if claim.bound != "exactly":
        before = _BOUND.sub("", before)
    is_a_players_count = not claim.party.is_team and any(cue.first == index + 1 for cue in sentence.topics)
    if _RESTATED.search(before) or not (is_a_players_count or _BEFORE.search(before)):
        return False
    last = index
    while sentence.word(last + 1) in ("-", "of", "for") and last + 2 in sentence.numbers:
        last += 2
    reach = 6 if last > index or claim.type.endswith(("_PCT", "A", "_MISSED")) else 3
    near = range(last + 1, min(last + reach + 1, sentence.phrase(index).stop))
    noun = next((cue for cue in sentence.topics if cue.first in near), None)
    if noun and any(last < number < noun.first for number in sentence.numbers) and reach == 3:
        noun = None
    if noun:
        return not _SOMEBODY_ELSES.match(sentence.after(noun.last))
    is_shooting = sentence.texts[last + 1] in ("shooting", "percent") or shot_kind(sentence.after(last))
    is_possessed = claim.names_owner and before.endswith((" 's ", " ' ")) and not sentence.topics
    return bool(is_shooting or is_possessed or (claim.type == "PTS" and _SCORING.search(before)))
