"""A prefix and a pin, carried out within an outline, so that the report stays true and whole."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate

from t2tlib.data.text import detokenise, tokenise
from t2tlib.decoding.constraints import Directions, step_of
from t2tlib.generation.intervention import InterventionError
from t2tlib.story.outline import Outline, Told, Topic
from t2tlib.story.parser import Place
from t2tlib.story.phrasebook import Choice, Token

Polish = Callable[[Sequence[Token]], list[str]]
"""`Storyteller.polished`, for one game."""
Opening = tuple[Token | None, ...]
"""The tokens of a prefix, and the one after them, on which the spelling of the last may depend."""

CONTEXT = 8  # tokens, which is more than the spelling of a word depends on
_NAMED = 8  # words that a refusal offers instead


def steered(outline: Outline, directions: Directions, polish: Polish) -> tuple[Outline, list[Opening]]:
    """The outline under the pin, and each way in which it can begin with the prefix."""
    openings = _openings(outline, directions.prefix, polish) if directions.prefix else []
    if directions.pin is None:
        return outline, openings
    row, position = directions.pin
    kept = list(filter(None, openings[0])) if openings else []
    *_, at_pin = accumulate(
        kept[: step_of(polish(kept), position)], Place.after, initial=Place.start(outline)
    )
    given = max(map(len, openings), default=1) - 1
    return Pinned(outline, row, len(at_pin.told.topics), given), openings


class Pinned:
    """An outline that turns to a row as soon as it may. A sentence on the row counts from sentence `first`
    on, and the first `given` words stay as they are."""

    def __init__(self, outline: Outline, row: int, first: int, given: int) -> None:
        self._outline, self.row, self._first, self._given = outline, row, first, given
        self.aim, self.essential = outline.aim, outline.essential

    def is_met(self, told: Told) -> bool:
        return any(topic.row == self.row for topic in told.topics[self._first :])

    def offers(self, told: Told) -> dict[Topic, Choice]:
        return self._of_the_row(told) or self._outline.offers(told)

    def may_end(self, told: Told) -> bool:
        return self._outline.may_end(told) and not self._of_the_row(told)

    def _of_the_row(self, told: Told) -> dict[Topic, Choice]:
        offers = {} if told.words < self._given or self.is_met(told) else self._outline.offers(told)
        return {topic: sentences for topic, sentences in offers.items() if topic.row == self.row}


def _openings(outline: Outline, prefix: Sequence[str], polish: Polish) -> list[Opening]:
    """Words do not say which of two equal cells they copy, so there may be several. A token is taken with
    or without its polish: whoever writes on from "a" with "8" gets "an 8"."""
    wanted, found = tokenise(" ".join(prefix)), dict[Opening, None]()
    tried: dict[int, dict[str, None]] = defaultdict(dict)  # the words that may follow so many tokens
    start = Place.start(outline)
    ways: list[tuple[tuple[Token, ...], Place, int]] = [((t,), start, 0) for t in start.next_tokens if t]
    for tokens, before, done in ways:  # it grows meanwhile; the last token is yet to be matched
        place, last = before.after(tokens[-1]), tokens[-CONTEXT:]
        for following in place.next_tokens:
            word = polish((*last, following) if following else last)[len(last) - 1]
            tried[done][word or last[-1].text] = None
            for form in map(tokenise, dict.fromkeys((word, last[-1].text))):
                end = done + len(form)
                if wanted[done:end] != form[: len(wanted) - done]:
                    continue
                if end >= len(wanted):
                    found[*tokens, following] = None
                elif following:
                    ways.append(((*tokens, following), place, end))
                else:
                    tried.setdefault(end, {})
    if not found:
        raise _refusal(wanted, max(tried), list(tried[max(tried)]))
    return list(found)


def _refusal(wanted: Sequence[str], done: int, allowed: Sequence[str]) -> InterventionError:
    lead = f"{'… ' * (done > CONTEXT)}{detokenise(wanted[max(done - CONTEXT, 0) : done])}"
    where = f'go on from "{lead}"' if done else "open this report"
    instead = ", ".join(f'"{word}"' for word in allowed[:_NAMED]) + ", …" * (len(allowed) > _NAMED)
    cause = (
        f"the true sentences that the outline allows {where} with {instead or 'nothing'}, not "
        f'"{wanted[done]}". With phrasebook=false the network writes on from any words, and can be wrong'
    )
    return InterventionError("prefix", None, cause)
