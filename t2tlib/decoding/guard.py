"""The fact guard of one game: it has each finished sentence judged, and plans a way round a wrong one."""

import dataclasses
from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple

from t2tlib.data.text import SPELLED, detokenise
from t2tlib.data.vocabulary import END
from t2tlib.decoding.beams import Path
from t2tlib.decoding.course import Ban, Course, size, step_of
from t2tlib.decoding.judging import Judge, Objection, Refusal
from t2tlib.model.system import NO_CELL

# Refusals of one sentence after which the guard changes its subject, then its opening, then ends the text.
_NEW_SUBJECT, _NEW_OPENING, _GIVE_UP = 5, 8, 14
_RUN_UP = 4  # words before a wrong one from which the search may look for another wording
_DIGITS = {word: digits for digits, word in SPELLED.items()}


class Fault(NamedTuple):
    """The first objection to a hypothesis, with the steps that wrote its sentence and the wrong words."""

    objection: Objection
    sentence: range
    wrong: range


class Guard:
    def __init__(self, judge: Judge, course: Course) -> None:
        self.judge, self.course = judge, course
        self._verdict = cache(self._judged)
        self._cleared: tuple[list[int], Hashable] = [], None  # the latest true sentences, and their context
        self._tries: Counter[int] = Counter()
        self._refusals: list[Refusal] = []

    def fault(self, written: list[int], has_ended: bool = False) -> Fault | None:
        """The first fault in the finished sentences. The user's own prefix is never at fault."""
        cleared, context = self._cleared
        start, context = (len(cleared), context) if written[: len(cleared)] == cleared else (0, None)
        for end in range(start + 1, len(written) + 1):
            if written[end - 1] in self.course.stops or (has_ended and end == len(written)):
                objections, context = self._verdict(tuple(written[start:end]), context)
                for objection, steps in objections:
                    if start + steps.stop > self.course.given:
                        wrong = range(max(start + steps.start, self.course.given), start + steps.stop)
                        return Fault(objection, range(start, end), wrong)
                if written[end - 1] in self.course.stops:
                    self._cleared = written[:end], context
                start = end
        return None

    def refuse(self, path: Path, fault: Fault) -> None:
        """Bans the fault, and makes the course's script the part of `path` that may stay."""
        self._record(path.options, fault)
        first = max(fault.sentence.start, self.course.given)
        self._tries[first] += 1
        if self._tries[first] > _GIVE_UP:
            self.course.script = [*path.options[:first], END]
            return
        kept, ban = self._way_round(path, fault, first)
        self.course.script = path.options[:kept]
        # Earlier sentences are now fixed by the script, so their bans are spent.
        self.course.bans = [*(old for old in self.course.bans if len(old.after) >= first), ban]

    def refusals(self, text: list[str]) -> tuple[Refusal, ...]:
        """Placed in the final `text`."""

        def placed(refusal: Refusal) -> Refusal:
            shared = takewhile(lambda pair: pair[0] == pair[1], zip(text, refusal.words, strict=False))
            position = min(size([word for word, _ in shared]), refusal.position, max(size(text) - 1, 0))
            return dataclasses.replace(refusal, position=position)

        return tuple(map(placed, self._refusals))

    def _way_round(self, path: Path, fault: Fault, first: int) -> tuple[int, Ban]:
        """How many words stay, and the ban: the smallest change that has not failed too often."""
        written, (objection, sentence, wrong), tries = path.options, fault, self._tries[first]
        copies = [step for step in range(first, sentence.stop) if path.cells[step] != NO_CELL]
        truth = objection.expected or ""
        if tries > _NEW_OPENING:
            return first, Ban(written[:first], [written[first]])
        if tries > _NEW_SUBJECT or (objection.kind == "number" and not truth[:1].isdecimal()):
            subject = min([*copies, wrong.start])
            name = [subject, *takewhile(copies.__contains__, range(subject + 1, wrong.stop))]
            return first, Ban(written[:subject], [written[step] for step in name])
        if objection.kind == "number":
            others = [option for option, number in self._numbers.items() if number != truth]
            return wrong.start, Ban(written[: wrong.start], [written[wrong.start], *others])
        # A wrong word stays banned while the sentence is about the same subject, whatever leads up to it.
        kept = max(first, wrong.start - _RUN_UP)
        since = max([kept, *(step + 1 for step in copies if step < wrong.start)])
        word = max((written[step] for step in wrong), key=lambda option: len(self.course.words[option]))
        return kept, Ban(written[:since], [word], lasting=True)

    def _judged(
        self, sentence: tuple[int, ...], context: Hashable
    ) -> tuple[list[tuple[Objection, range]], Hashable]:
        words = self.course.text(sentence)
        objections, context = self.judge(" ".join(words).split(), context)
        in_order = sorted(objections, key=lambda objection: objection.start)
        return [(o, range(step_of(words, o.start), step_of(words, o.end - 1) + 1)) for o in in_order], context

    def _record(self, written: Sequence[int], fault: Fault) -> None:
        objection, sentence, wrong = fault
        words = self.course.text(written[: sentence.stop])
        refused, whole = (detokenise(" ".join(words[s.start : s.stop]).split()) for s in (wrong, sentence))
        position = size(words[: wrong.start])
        self._refusals.append(
            Refusal(
                position, refused, whole, objection.about, objection.expected, objection.kind, tuple(words)
            )
        )

    @cached_property
    def _numbers(self) -> dict[int, str]:
        """The digits of each option that is a number."""
        digits = (_DIGITS.get(word, word) for word in self.course.words)
        return {option: number for option, number in enumerate(digits) if number[0].isdecimal()}
