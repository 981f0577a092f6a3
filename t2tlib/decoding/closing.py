"""Keeps a text from closing early.

Closing sentences ("They head to Orlando on Friday") are far more predictable than the body, so they outscore
it on the beam as soon as they are possible at all, and the end follows. Forbidding the end only brings more
of them, and forbidding their words brings garbled ones. So the guard takes each back whole.
"""

from collections.abc import Hashable, Sequence

from t2tlib.config import Config
from t2tlib.data.domain import domain_of
from t2tlib.data.examples import Example
from t2tlib.decoding.refusals import Judge, Objection

TOO_EARLY = Objection(0, 1, "closing", "the sentence closes the text too early", None)
_TOKENS_PER_CELL = 0.75  # a small table gives matter for no more


def body_length(example: Example, config: Config) -> int:
    """The tokens before which this game's text may not close. It leaves room for a close."""
    return int(min(config.closing_from, _TOKENS_PER_CELL * example.copyable.sum(), 0.7 * config.max_length))


def holding_back(example: Example, config: Config, judge: Judge | None) -> Judge:
    """A judge that objects to early closing sentences, and leaves the others to `judge`."""
    closing, body = domain_of(example.game).schema.wording.closing, body_length(example, config)

    def judged(tokens: Sequence[str], context: Hashable) -> tuple[Sequence[Objection], Hashable]:
        written, inner = context if isinstance(context, tuple) else (0, None)
        if 0 < written < body and not closing.isdisjoint(tokens):
            return [TOO_EARLY], context
        objections, inner = judge(tokens, inner) if judge else ((), None)
        return objections, (written + len(tokens), inner)

    return judged
