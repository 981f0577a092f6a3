"""Module 6, template selection: a weighted random choice among the templates that fit."""

import math
import random
from collections.abc import Sequence

from t2tlib.football.ruleset import RULES
from t2tlib.football.template import Template

ECHO = 0.3  # for each longer word that one of the last few templates also had
SAME_OPENING = 0.3  # for starting as the last one did
EARSHOT = 4  # templates


def select(candidates: Sequence[Template], earlier: Sequence[Template], rng: random.Random) -> Template:
    """The more a template's rules say about the event, the likelier it is; echoes make it less so."""
    heard = frozenset().union(*(template.words for template in earlier[-EARSHOT:]))
    opening = earlier[-1].opening if earlier else None

    def weight(template: Template) -> float:
        news = math.prod(RULES[name].weight for name in template.conditions if name in RULES)
        return (
            news * ECHO ** len(template.words & heard) * (SAME_OPENING if template.opening == opening else 1)
        )

    return rng.choices(candidates, [weight(template) for template in candidates])[0]
