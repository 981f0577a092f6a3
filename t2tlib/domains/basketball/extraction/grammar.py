"""The classes of words, and what they tell of a sentence: which noun is a subject, and what is denied."""

from collections.abc import Sequence
from typing import Literal

from t2tlib.domains.basketball.extraction.claims import Pool
from t2tlib.domains.basketball.extraction.patterns import word_set

CLAUSE_OPENERS = word_set(
    ", ; : while as but and with when where that whose though although however after before because so "
    "yet saw allowed allowing helped helping whereas meanwhile then since if fact despite even until once "
    'only now "'
)
BEFORE_TEAM = word_set(
    "the a an host hosting visiting home road hometown rival struggling lowly undermanned shorthanded entire "
    "whole"
)
BEFORE_OBJECT = word_set(
    "without for of behind to against over alongside than replacing replaced missing joined joining matched "
    "matching with on from by like outplayed outdueled guarding versus facing besides except trailing "
    "outscoring tying topping"
)
ROLES = word_set(
    "guard forward center rookie veteran pro man star superstar sharpshooter swingman youngster old guy"
)
BEFORE_PLAYER = ROLES | word_set(
    "TEAM 's ' point shooting power small starting injured teammate fellow reserve backup starter"
)
POSSESSIVE = frozenset({"'s", "'"})
UNITS: dict[str, Pool] = {"bench": "bench", "benches": "bench", "reserves": "bench", "starters": "starters"}
PEOPLE = word_set("player players starter starters reserve reserves nobody")

IRREGULAR = word_set(
    "had went shot hit made took got won lost held led were was are is have has will kept put fell beat gave "
    "ran came threw drew sank found left did could built blew drove hung stole swept rose slid sat stood "
    "became brought caught cut sent spent withstood overcame outshot laid dug fought shook broke fed wound "
    "began ground rode tore struck wore sunk flew grew split outdid outran sped stuck swung lit paid"
)
_PRESENT = word_set(
    "move moves improve improves fall falls drop drops slide slides slip slips climb climbs sit sits"
)
_ADVERBS = word_set("also still then just each both all never again even now alone too himself nevertheless")


def pool_named(words: str) -> Pool:
    return "starters" if " starter" in words else "bench" if " reserve" in words else "team"


def is_verb(word: str) -> bool:
    return word in IRREGULAR or word.endswith("ed")


def verb_follows(texts: Sequence[str], index: int) -> bool:
    """Whether a finite verb stands at `index`, perhaps after adverbs."""
    for word in texts[index : index + 3]:
        if is_verb(word) or word in _PRESENT:
            return True
        if word not in _ADVERBS and not word.endswith("ly"):
            break
    return False


SOME_PLAYERS = word_set(
    "backcourt frontcourt guards forwards centers bigs wings stars rookies veterans duo trio tandem pair "
    "cast teammates scorers counterpart backup partner replacement group unit quintet"
)
_QUANTIFIERS = word_set("no every each all other rest none any only lone remaining")


def head_of(texts: list[str], index: int) -> int:
    """Where the noun phrase that ends at `index` begins."""
    while index > 0 and texts[index - 1] in BEFORE_TEAM:
        index -= 1
    return index


def opens_clause(texts: list[str], index: int) -> bool:
    head = head_of(texts, index)
    if head > 0 and texts[head - 1] == "as" and {"as", "same"} & set(texts[max(0, head - 5) : head - 1]):
        return False  # "as many threes as the Heat"
    return head == 0 or texts[head - 1] in CLAUSE_OPENERS


def is_second_of_two(texts: list[str], index: int) -> bool:
    first = head_of(texts, index) - 2
    return first >= 0 and texts[first] == "TEAM" and head_of(texts, first) == 0


def is_group_subject(texts: list[str], index: int) -> bool:
    opens = index > 0 and texts[index - 1] in ("the", "both") and opens_clause(texts, index - 1)
    return opens and verb_follows(texts, index + 1 + 2 * (texts[index + 1 : index + 3] == ["of", "them"]))


def is_both_teams(texts: list[str], index: int) -> bool:
    text, previous = texts[index], texts[index - 1]
    is_both = previous in ("both", "each", "neither") or (text.endswith("s") and previous in ("the", "2"))
    return is_both and (opens_clause(texts, index - 1) or verb_follows(texts, index + 1))


def is_own_team_described(texts: list[str], index: int) -> bool:
    """ "Wall led an offense that made 14 threes"."""
    before = set(texts[max(0, index - 3) : index])
    return (
        texts[index + 1] in ("that", "which", "whose")
        and bool(before & {"a", "an"})
        and not before & {"TEAM", "against", "over", "facing", "faced"}
    )


def is_some_players(texts: list[str], index: int, on_players: bool) -> bool:
    """Whether the subject here is players who go unnamed: "the backcourt", "no other starter"."""
    text = texts[index]
    if text not in PEOPLE and text not in SOME_PLAYERS:
        return False
    before = texts[max(0, index - 4) : index]
    is_another = text in SOME_PLAYERS and ({"his", "'s"} & set(before[-2:]))
    if on_players and not (
        is_another or {"no", "every", "while"} & set(before) or before[-1:] == ["that"] or text == "nobody"
    ):
        return False
    is_counted = any(word in _QUANTIFIERS or word.isdecimal() for word in before) and before[-1] != "with"
    following = texts[index + 1]
    is_subject = verb_follows(texts, index + 1) or following in ("else", "except", "in", "on")
    is_subject = is_subject or (text == "players" and following.endswith("ing"))
    return is_subject and (is_counted or text not in UNITS)


def is_unit_subject(texts: list[str], index: int, on_players: bool) -> bool:
    before = texts[max(0, index - 3) : index]
    following = texts[index + 1 + (texts[index + 1] in ("player", "players"))]
    if "off" in before or following == "leading":
        return False
    if following in ("that", "which") or texts[index + 1 : index + 3] in ([",", "which"], [",", "who"]):
        return True
    openers = texts[max(0, index - 3 - (before[-1:] in (["'s"], ["'"]))) : index]
    if on_players and not {"while", "as", "but", "with", "and", ";", "because"} & set(openers):
        return False
    is_object = texts[head_of(texts, index - (before[-1:] == ["their"])) - 1] in BEFORE_OBJECT
    acts = verb_follows(texts, index + 1) or following.endswith("ing") or is_verb(following)
    return acts or (following in (",", "?", ":", "as") and not is_object)


Stance = Literal["asserted", "denied", "open"]

NEGATORS = word_set("not never no nor neither without failed failing fails unable nobody none hardly")
_HEDGES = word_set(
    "would 'd should might may if unless whether almost nearly hoping hoped hope tried trying try seemed "
    "expected supposed projected usually normally typically rarely seldom chance threatened threatening "
    "instead rather wanted prevent prevented avoid avoided"
)
QUALIFIERS = NEGATORS | _HEDGES | {"could"}
_IDIOMS = word_set("only just more less fewer")
# A denial reaches across these to the word that it denies.
_LIGHT = word_set(
    "to be been have had even once ever a an the his their able manage record register post get got notch "
    "log 1 any quite game 's ' TEAM in come came complete earn secure finish with actually make of whom them"
)


def stance_after(words: Sequence[str]) -> Stance:
    """Whether the word after `words`, which begin its phrase, is asserted, denied or only imagined."""
    found: Stance = "asserted"
    for index, word in enumerate(words):
        following = words[index + 1 :]
        if word in _HEDGES or (word == "could" and not {"not", "only", "never"} & set(following)):
            return "open"
        if word == "without" and "in" in following[2:]:
            continue  # "without a turnover in 21 minutes" denies nothing further
        if word in NEGATORS and not _IDIOMS & set(following[:1]):
            is_a_maxim = "you" in words[:index]  # "you cannot play 27 minutes and grab two boards"
            is_plain = found == "asserted" and _LIGHT.issuperset(following) and not is_a_maxim
            found = "denied" if is_plain else "open"
    return found


def is_hedged(words: Sequence[str]) -> bool:
    """Whether what follows `words` is only imagined. A lead that "was not enough" is still a lead."""
    return not _HEDGES.isdisjoint(words[-4:])
