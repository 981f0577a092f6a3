"""Tells from the words around a noun whether it is the subject of its clause, and of what kind."""

from t2tlib.domains.basketball.extraction.grammar import (
    BEFORE_OBJECT,
    BEFORE_TEAM,
    CLAUSE_OPENERS,
    PEOPLE,
    UNITS,
    is_verb,
    verb_follows,
)
from t2tlib.domains.basketball.extraction.patterns import word_set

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


def is_description(texts: list[str], index: int) -> bool:
    """Whether a role stands for a player already named: "the Charlotte point guard finished with"."""
    return verb_follows(texts, index + 1) and "the" in texts[max(0, index - 5) : index]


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
    is_counted = (
        any(word in _QUANTIFIERS or word.isdecimal() for word in before) and "with" not in before[-1:]
    )
    is_subject = verb_follows(texts, index + 1) or texts[index + 1] in (
        "else",
        "except",
        "in",
        "on",
    )
    is_subject = is_subject or (text == "players" and texts[index + 1].endswith("ing"))
    return is_subject and (is_counted or text not in UNITS)


def is_unit_subject(texts: list[str], index: int, on_players: bool) -> bool:
    before = texts[max(0, index - 3) : index]
    following = texts[index + 1 + (texts[index + 1] in ("player", "players"))]
    if "off" in before or following == "leading":
        return False
    if following in ("that", "which") or texts[index + 1 : index + 3] in (
        [",", "which"],
        [",", "who"],
    ):
        return True
    openers = texts[max(0, index - 3 - (before[-1:] in (["'s"], ["'"]))) : index]
    if on_players and not {"while", "as", "but", "with", "and", ";", "because"} & set(openers):
        return False
    is_object = texts[head_of(texts, index - (before[-1:] == ["their"])) - 1] in BEFORE_OBJECT
    acts = verb_follows(texts, index + 1) or following.endswith("ing") or is_verb(following)
    return acts or (following in (",", "?", ":", "as") and not is_object)
