"""The running score, as far as the data fixes it."""

from collections import Counter
from dataclasses import dataclass

from t2tlib.football.match import SIDES, Goal, Incident, Match, Person, Score, Side, count_goals


@dataclass(frozen=True)
class Step:
    """A goal in its context.

    `score` is the score after it, or None if goals are missing or another fell in the same minute.
    `tally` counts the scorer's goals so far; it is 0 for an own goal, or if goals are missing.
    """

    goal: Goal
    score: Score | None
    tally: int
    previous: "Step | None"

    @property
    def lead(self) -> int | None:
        return self.score.lead(self.goal.side) if self.score else None


class Timeline:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.steps: list[Step] = []
        self.tallies: Counter[Person] = Counter()
        complete = match.complete
        for index, goal in enumerate(match.goals):
            tied = sum(goal.minute.may_equal(each.minute) for each in match.goals) > 1
            score = count_goals(match.goals[: index + 1]) if complete and not tied else None
            counts = complete and not goal.own_goal
            if counts:
                self.tallies[goal.player] += 1
            tally = self.tallies[goal.player] if counts else 0
            self.steps.append(Step(goal, score, tally, self.steps[-1] if self.steps else None))
        scores = [step.score for step in self.steps if step.score]
        self.worst_deficit = {side: max([0, *(-score.lead(side) for score in scores)]) for side in SIDES}

    @property
    def decider(self) -> Step | None:
        """The last goal, if it turned a draw into a win or a defeat into a draw. In a second leg such a goal
        may have decided nothing."""
        if self.match.leg == 2:
            return None
        return self.steps[-1] if self.steps and self.steps[-1].lead in (0, 1) else None

    def top_scorer(self, side: Side) -> tuple[Person, int] | None:
        """The player of `side` who scored at least twice and more often than anyone else in the match."""
        best = self.tallies.most_common(2)
        if not best or best[0][1] < 2 or (len(best) == 2 and best[0][1] == best[1][1]):
            return None
        player = best[0][0]
        scored_for = next(s.goal.side for s in self.steps if s.tally and s.goal.player == player)
        return best[0] if scored_for == side else None

    def players_lost(self, side: Side) -> list[Incident]:
        """The dismissals that left `side` short; a red card on the bench does not."""
        return [
            incident
            for incident in self.match.incidents
            if incident.is_dismissal and incident.player.side == side
            if incident.player.on_pitch(incident.minute)
        ]
