"""Carries directions and the guard's refusals into a running search.

In each method `games` gives, for each place in the batch, the index of the game that is still being written.
"""

import math
from collections.abc import Sequence
from typing import Any

from torch import Tensor

from t2tlib.config import Config
from t2tlib.decoding.backtracking import Snapshots
from t2tlib.decoding.constraints import Constraints, Directions
from t2tlib.decoding.guard import Guard
from t2tlib.decoding.hypotheses import Beams, Best, Path
from t2tlib.decoding.refusals import Judge, Refusal

_NEARLY = 0.82  # of the length that a model aims for
_LEAST_FORCED = 1e-6  # a word that the model cannot write must not swamp the mean score of all that follows


class Steering:
    def __init__(
        self,
        words: list[list[str]],
        directions: Directions,
        judges: Sequence[Judge],
        beams: Beams,
        config: Config,
        aims: Sequence[float],
    ) -> None:
        assert directions.pin is None or len(words) == 1, "a pin names a row of one game"
        self.directions, self.config = directions, config
        self.constraints = [Constraints(own, directions.prefix) for own in words]
        self.guards = [
            Guard(judge, constraints, max(_NEARLY * aim or math.inf, config.min_length))
            for judge, constraints, aim in zip(judges, self.constraints, aims, strict=False)
        ]
        self.snapshots = Snapshots(beams)
        self._is_pinned = False

    def attended(self, memory: Any, beams: Beams) -> Any:
        """The memory that the next step may attend to."""
        if self.directions.pin is not None:
            words = self.constraints[0].text(beams.leading()[0])
            self._is_pinned = len(words) in self.directions.pinned_steps(words)
        return self.directions.pinned(memory, self.config) if self._is_pinned else memory

    def restrict(self, chances: Tensor, own_chances: Tensor, beams: Beams, games: list[int]) -> None:
        """Leaves only the next forced word, whatever the rules say, or else removes the banned words."""
        for place, length in enumerate(beams.length[:, 0].tolist()):
            constraints = self.constraints[games[place]]
            if length < len(constraints.forced):
                word = constraints.forced[length]
                chances[place] = 0
                chances[place, :, word] = own_chances[place, :, word].clamp(min=_LEAST_FORCED)
            elif constraints.may_ban(length):
                for hypothesis, written in beams.alive(place).items():
                    if banned := constraints.banned(written):
                        chances[place, hypothesis, banned] = 0

    def review(self, beams: Beams, best: Best, games: list[int]) -> tuple[Beams, Best]:
        """After a step: ends a pin with its sentence, and rewinds each game that has no true text left."""
        if self._is_pinned:
            beams = self._in_step(beams)
        if not self.guards:
            return beams, best
        self.snapshots.keep(beams, games)
        states = zip(beams.leading(), best.done.tolist(), best.score.tolist(), strict=True)
        for place, (leading, is_done, ended) in enumerate(states):
            guard, finished = self.guards[games[place]], best.path(place) if ended > -math.inf else None
            if is_done:
                fault = finished and guard.fault(finished.options, has_ended=True)
            elif (fault := guard.fault(leading)) and _may_yet_be_true(guard, beams, place, finished):
                continue
            if fault:
                guard.refuse(finished if is_done and finished else beams.leader(place), fault)
                beams = self.snapshots.rewind(
                    beams, games, place, guard.constraints.forced, fault.sentence.start
                )
                best = best.without(place)
        return beams, best

    def refusals(self, game: int, text: list[str]) -> tuple[Refusal, ...]:
        return self.guards[game].refusals(text) if self.guards else ()

    def _in_step(self, beams: Beams) -> Beams:
        """A game's hypotheses share its memory, so they leave the pinned sentence with the leader."""
        stops = [option in self.constraints[0].stops for option in beams.blocking.options[0, :, -1].tolist()]
        scores = beams.scores.clone()
        scores[0, [place for place, stop in enumerate(stops) if stop != stops[0]]] = -math.inf
        return beams._replace(scores=scores)


def _may_yet_be_true(guard: Guard, beams: Beams, place: int, finished: Path | None) -> bool:
    """A game's first refusal waits until every text that could still win is wrong, so that a search which
    would end in a true text is never disturbed. Later ones need only a wrong leader, which is quicker."""
    if guard.has_refused:
        return False
    if finished and not guard.fault(finished.options, has_ended=True):
        return True
    return not all(map(guard.fault, beams.alive(place).values()))
