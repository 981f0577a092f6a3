"""The classes of words from which a sentence's structure is told."""

from collections.abc import Sequence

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
    "began "
    "became brought caught cut sent spent withstood overcame outshot laid dug fought shook broke fed wound "
    "ground rode tore struck wore sunk flew grew split outdid outran sped stuck swung lit paid"
)
_PRESENT = word_set(
    "move moves improve improves fall falls drop drops slide slides slip slips climb climbs sit sits"
)
_ADVERBS = word_set("also still then just each both all never again even now alone too himself nevertheless")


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
