"""The fact guard of one game: it has each finished sentence judged, and plans a way round a wrong one."""

import dataclasses
import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple

from t2tlib.data.text import SPELLED, detokenise
from t2tlib.data.vocabulary import END
from t2tlib.decoding.closing import TOO_EARLY
from t2tlib.decoding.constraints import Ban, Constraints, size, step_of
from t2tlib.decoding.hypotheses import Path
from t2tlib.decoding.refusals import Judge, Objection, Refusal
from t2tlib.model.system import NO_CELL

# Refusals of one sentence after which the guard changes its subject, then its opening, then ends the text.
_NEW_SUBJECT, _NEW_OPENING, _GIVE_UP = 5, 7, 10
_MOST_REFUSALS = 40  # in one text; a model that needs more has nothing true left to say
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_DIGITS = {
    **{word: digits for digits, word in SPELLED.items()},
    **{word: str(number) for number, word in enumerate(_ORDINALS, 1)},
    **dict.fromkeys(("a", "an"), "1"),
}


class Fault(NamedTuple):
    """The first objection to a hypothesis, with the steps that wrote its sentence and the wrong words."""

    objection: Objection
    sentence: range
    wrong: range


class Guard:
    def __init__(self, judge: Judge, course: Constraints, enough: float = math.inf) -> None:
        """After `enough` words, a sentence whose wording is wrong is left out and ends the text: what a
        model finds to replace it with that late is filler."""
        self.judge, self.constraints, self.enough = judge, course, enough
        self._verdict = cache(self._judged)
        self._cleared: tuple[list[int], Hashable] = [], None  # the latest true sentences, and their context
        self._tries: dict[int, list[str]] = defaultdict(list)  # by a sentence's first step: what was refused
        self._refusals: list[Refusal] = []

    @property
    def has_refused(self) -> bool:
        return bool(self._refusals)

    def fault(self, written: list[int], has_ended: bool = False) -> Fault | None:
        """The first fault in the finished sentences. The user's own prefix is never at fault."""
        cleared, context = self._cleared
        start, context = (len(cleared), context) if written[: len(cleared)] == cleared else (0, None)
        for end in range(start + 1, len(written) + 1):
            if written[end - 1] in self.constraints.stops or (has_ended and end == len(written)):
                objections, context = self._verdict(tuple(written[start:end]), context)
                for objection, steps in objections:
                    if start + steps.stop > self.constraints.given:
                        wrong = range(max(start + steps.start, self.constraints.given), start + steps.stop)
                        return Fault(objection, range(start, end), wrong)
                if written[end - 1] in self.constraints.stops:
                    self._cleared = written[:end], context
                start = end
        return None

    def refuse(self, path: Path, fault: Fault) -> None:
        """Bans the fault, and forces the part of `path` that may stay."""
        if fault.objection != TOO_EARLY:  # that is no false claim
            self._record(path.options, fault)
        first = max(fault.sentence.start, self.constraints.given)
        self._tries[first].append(fault.objection.about)
        is_dispensable = first >= self.enough and fault.objection.kind != "number"
        if is_dispensable or len(self._tries[first]) > _GIVE_UP or len(self._refusals) > _MOST_REFUSALS:
            self.constraints.forced = [*path.options[:first], END]
            return
        bans = self._way_round(path, fault, first)
        self.constraints.forced = bans[0].after
        # Earlier sentences are now forced, so their bans are spent.
        self.constraints.bans = [*(old for old in self.constraints.bans if len(old.after) >= first), *bans]

    def refusals(self, text: list[str]) -> tuple[Refusal, ...]:
        """Placed in the final `text`."""

        def placed(refusal: Refusal) -> Refusal:
            shared = takewhile(lambda pair: pair[0] == pair[1], zip(text, refusal.words, strict=False))
            position = min(size([word for word, _ in shared]), refusal.position, max(size(text) - 1, 0))
            return dataclasses.replace(refusal, position=position)

        return tuple(map(placed, self._refusals))

    def _way_round(self, path: Path, fault: Fault, first: int) -> list[Ban]:
        """The smallest change that has not failed too often. The search goes on from the first ban."""
        written, (objection, sentence, wrong), tries = path.options, fault, self._tries[first]
        copies = [step for step in range(first, sentence.stop) if path.cells[step] != NO_CELL]
        is_number, truth = objection.kind == "number", objection.expected or ""
        if len(tries) > _NEW_OPENING:
            return [Ban(written[:first], [written[first]])]
        if objection == TOO_EARLY:  # its subject may come back, with another verb
            after_subject = range(min(copies, default=first), sentence.stop)
            verb = next((s for s in after_subject if s not in copies), first)
            return [Ban(written[:first], []), Ban(written[:verb], [written[verb]])]
        is_stuck = len(tries) > _NEW_SUBJECT or tries.count(objection.about) > 1
        if is_stuck or (is_number and not truth[:1].isdecimal()):  # no number would do: "did not play"
            subject = min([*copies, wrong.start])
            name = [subject, *takewhile(copies.__contains__, range(subject + 1, wrong.stop))]
            return [Ban(written[:subject], [written[step] for step in name])]
        if is_number:
            before, is_invented = wrong.start - 1, truth == "0" or wrong.start not in copies
            if is_invented and before >= first and self.constraints.words[written[before]] == "and":
                return [Ban(written[:before], [written[before]])]  # "... and a block": the list ends sooner
            others = [option for option, number in self._numbers.items() if number != truth]
            return [Ban(written[: wrong.start], [written[wrong.start], *others])]
        # Cut off in mid-phrase ("was the only other ..."), the model would stammer. So the whole phrase goes.
        phrase = self._phrase_start(written, range(first, wrong.start), copies)
        words = [written[step] for step in wrong if written[step] not in self.constraints.stops]
        if objection.kind == "word":  # of "off the bench", only the telling word
            words = sorted(words, key=lambda option: len(self.constraints.words[option]))[-1:]
        return [Ban(written[:phrase], [written[phrase]]), Ban(written[:phrase], words, lasting=True)]

    def _phrase_start(self, written: list[int], before: range, copies: list[int]) -> int:
        """The first word in lower case after the last copied name, or copied number and unit, if any."""
        start = max(
            (step + 1 + (written[step] in self._numbers) for step in copies if step in before),
            default=before.start,
        )
        steps = range(start, before.stop)
        return next((step for step in steps if self.constraints.words[written[step]].islower()), before.stop)

    def _judged(
        self, sentence: tuple[int, ...], context: Hashable
    ) -> tuple[list[tuple[Objection, range]], Hashable]:
        words = self.constraints.text(sentence)
        objections, context = self.judge(" ".join(words).split(), context)
        in_order = sorted(objections, key=lambda objection: objection.start)
        return [(o, range(step_of(words, o.start), step_of(words, o.end - 1) + 1)) for o in in_order], context

    def _record(self, written: Sequence[int], fault: Fault) -> None:
        objection, sentence, wrong = fault
        words = self.constraints.text(written[: sentence.stop])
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
        digits = (_DIGITS.get(word, word) for word in self.constraints.words)
        return {option: number for option, number in enumerate(digits) if number[0].isdecimal()}
