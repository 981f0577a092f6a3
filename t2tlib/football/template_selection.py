"""Module 6, template selection: a weighted random choice among the templates that fit."""

import math
import random
from collections.abc import Sequence

from t2tlib.football.between_text_variety import Memory
from t2tlib.football.ruleset import RULES
from t2tlib.football.template import Template
from t2tlib.football.topic import Topic

WITH_ASSIST = 4  # for telling an assist along with its goal, which saves a sentence
ECHO = 0.3  # for each longer word that one of the last few templates also had
SAME_OPENING = 0.3  # for starting as the last one did
RECENT = 0.25  # for each of the last few reports that used it
EARSHOT = 4  # templates


def select(
    topic: Topic,
    candidates: Sequence[Template],
    earlier: Sequence[Template],
    memory: Memory,
    rng: random.Random,
) -> Template:
    """The more a template's rules say about the event, the likelier it is; echoes make it less so."""
    heard = frozenset().union(*(template.words for template in earlier[-EARSHOT:]))

    def weight(template: Template) -> float:
        chance = math.prod(RULES[name].weight for name in template.conditions if name in RULES)
        if "assister" in topic.slots and template.has_room_for_assist:
            chance *= WITH_ASSIST
        if earlier and template.opening == earlier[-1].opening:
            chance *= SAME_OPENING
        return chance * ECHO ** len(template.words & heard) * RECENT ** memory.recent_uses(template)

    return rng.choices(candidates, [weight(template) for template in candidates])[0]
