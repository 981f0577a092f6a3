"""Module 5, the ruleset: the conditions that a category of templates can ask for, and whether they hold.

A rule holds only if the data makes it certain, so `not RULE` means "not known to be so".
"""

from collections.abc import Callable
from typing import NamedTuple

from t2tlib.football.match import Minute, other
from t2tlib.football.topic import KINDS, Step, Topic


class Rule(NamedTuple):
    weight: float  # how much likelier a template becomes by asking for it: its news value
    meaning: str
    test: Callable[[Topic], object]


def _margin(topic: Topic) -> int:
    return abs(topic.match.score.lead("home"))


def _deficit(topic: Topic) -> int:
    return topic.timeline.worst_deficit[topic.side] if topic.side else 0


def _hero_goals(topic: Topic) -> int:
    top = topic.timeline.top_scorer(topic.side) if topic.side else None
    return top[1] if top else 0


def _ten_men(topic: Topic, opponent: bool = False) -> bool:
    if topic.side is None:
        return False
    side = other(topic.side) if opponent else topic.side
    lost = topic.timeline.players_lost(side)
    return len(lost) == 1 and lost[0].minute.number < 80 and not topic.timeline.players_lost(other(side))


def _half_time_lead(topic: Topic) -> int:
    return topic.match.half_time.lead(topic.side) if topic.match.half_time and topic.side else 0


def _follows(step: Step, lead: int, same_side: bool) -> bool:
    """Whether the goal before gave its own side `lead`, and fell for the same side or the other."""
    before = step.previous
    return before is not None and before.lead == lead and (before.goal.side == step.goal.side) == same_side


def _reply(step: Step) -> bool:
    before = step.previous
    if before is None or step.score is None or before.score is None or before.goal.side == step.goal.side:
        return False
    return 0 < (step.goal.minute.since(before.goal.minute) or 0) <= 5


def _same_scorer(step: Step) -> bool:
    before = step.previous
    return bool(before and before.score and before.tally and before.goal.player == step.goal.player)


def _consolation(topic: Topic) -> bool:
    step = topic.step
    if step is None or step.lead is None or step.goal.minute.number < 60 or topic.match.leg:
        return False
    is_sides_last = step.score and step.score.of(step.goal.side) == topic.match.score.of(step.goal.side)
    return bool(is_sides_last and (step.lead < -1 or (step.lead < 0 and step.goal.minute.number >= 85)))


def _between(first: int, last: int) -> Callable[[Topic], object]:
    return lambda topic: topic.event and Minute(first) <= topic.event.minute <= Minute(last)


def _stoppage(period_end: int) -> Callable[[Topic], object]:
    return lambda topic: topic.event and topic.event.minute.number == period_end and topic.event.minute.added


def _late(topic: Topic) -> object:
    return topic.event and topic.event.minute.number >= (115 if topic.match.extra_time else 83)


def _dismissal_number(topic: Topic) -> int:
    lost = topic.timeline.players_lost(topic.side) if topic.side else []
    return lost.index(topic.incident) + 1 if topic.incident in lost else 0


def _of_step(test: Callable[[Step], object]) -> Callable[[Topic], object]:
    return lambda topic: topic.step is not None and test(topic.step)


# fmt: off
GROUPS: dict[str, dict[str, Rule]] = {
    "common": {
        "neutral": Rule(2, "written for neutral readers", lambda t: t.audience == "neutral"),
        "fans": Rule(2, "written for one side's fans", lambda t: t.audience != "neutral"),
        "ours": Rule(3, "about the readers' own side", lambda t: t.side == t.audience),
        "theirs": Rule(3, "about the readers' opponents", lambda t: t.side and other(t.side) == t.audience),
        "team_home": Rule(1.5, "{team} played at home", lambda t: t.match.hosted and t.side == "home"),
        "team_away": Rule(1.5, "{team} played away", lambda t: t.match.hosted and t.side == "away"),
        "us_home": Rule(1.5, "{us} played at home", lambda t: t.match.hosted and t.audience == "home"),
        "us_away": Rule(1.5, "{us} played away", lambda t: t.match.hosted and t.audience == "away"),
        "hosted": Rule(1, "{home} played at their own ground", lambda t: t.match.hosted),
        "team_won": Rule(1.5, "{team} won", lambda t: t.side and t.match.winner == t.side),
        "team_lost": Rule(2, "{team} lost", lambda t: t.side and t.match.winner == other(t.side)),
        "drawn": Rule(2, "nobody won", lambda t: t.match.winner is None),
        "narrow": Rule(2, "won by one goal", lambda t: _margin(t) == 1),
        "clear": Rule(2, "won by two goals", lambda t: _margin(t) == 2),
        "big": Rule(5, "won by three goals or more", lambda t: _margin(t) >= 3),
        "rout": Rule(15, "won by four goals or more", lambda t: _margin(t) >= 4),
        "goalless": Rule(8, "no goals at all", lambda t: not sum(t.match.score)),
        "clean_sheet": Rule(1.5, "only the winner scored", lambda t: _margin(t) and not min(t.match.score)),
        "thriller": Rule(8, "five goals or more, at most one between the sides",
                         lambda t: sum(t.match.score) >= 5 and _margin(t) <= 1),
        "comeback": Rule(5, "{team} were behind at some point", lambda t: _deficit(t) >= 1),
        "big_comeback": Rule(30, "{team} were two or more behind at some point", lambda t: _deficit(t) >= 2),
        "brace": Rule(4, "{hero} scored exactly twice", lambda t: _hero_goals(t) == 2),
        "hat_trick": Rule(30, "{hero} scored exactly three times", lambda t: _hero_goals(t) == 3),
        "haul": Rule(60, "{hero} scored four times or more", lambda t: _hero_goals(t) > 3),
        "ten_men": Rule(6, "only {team} lost a player, before minute 80", _ten_men),
        "against_ten": Rule(3, "only {opponent} lost a player, before minute 80",
                            lambda t: _ten_men(t, True)),
        "clear_at_break": Rule(2, "{team} led by two or more at half-time",
                               lambda t: _half_time_lead(t) >= 2),
        "blank_first_half": Rule(2, "no goals before half-time", lambda t: t.match.half_time == (0, 0)),
        "blank_second_half": Rule(8, "no goals after half-time",
                                  lambda t: t.match.half_time == t.match.score),
        "extra_time": Rule(20, "the match went to extra time", lambda t: t.match.extra_time),
        "first_leg": Rule(2, "the first of two legs", lambda t: t.match.leg == 1),
        "second_leg": Rule(2, "the second of two legs", lambda t: t.match.leg == 2),
        "on_aggregate": Rule(2, "one side scored more over the two legs",
                             lambda t: t.match.aggregate and t.match.aggregate.leader),
        "on_penalties": Rule(2, "there was a shoot-out", lambda t: t.match.shootout),
        "points": Rule(1, "a league or group match", lambda t: t.match.for_points),
        "title": Rule(30, "the final of a competition", lambda t: t.match.for_title),
        "women": Rule(1, "a women's match", lambda t: t.match.of_women),
        "attended": Rule(1, "the attendance is known", lambda t: t.match.attendance),
        "dismissal": Rule(4, "somebody was sent off",
                          lambda t: any(i.is_dismissal for i in t.match.incidents)),
        "all_cards": Rule(1, "the list of cards looks complete", lambda t: t.match.all_cards),
        "even": Rule(4, "neither side has the edge in this topic", lambda t: t.side is None),
    },
    "goal": {
        "opener": Rule(12, "the first goal", _of_step(lambda s: s.score and sum(s.score) == 1)),
        "equaliser": Rule(12, "it made the score level", _of_step(lambda s: s.lead == 0)),
        "go_ahead": Rule(8, "it gave the lead, and was not the first goal",
                         _of_step(lambda s: s.lead == 1 and s.previous)),
        "restores_lead": Rule(16, "it gave the lead back after an equaliser",
                              _of_step(lambda s: s.lead == 1 and _follows(s, 0, same_side=False))),
        "turnaround": Rule(20, "it gave the lead to the side that had just equalised",
                           _of_step(lambda s: s.lead == 1 and _follows(s, 0, same_side=True))),
        "doubles": Rule(10, "it made the lead two goals", _of_step(lambda s: s.lead == 2)),
        "restores_cushion": Rule(16, "it made the lead two again after the other side's goal",
                                 _of_step(lambda s: s.lead == 2 and _follows(s, -1, same_side=False))),
        "unanswered": Rule(1, "the goal before fell for the same side",
                           _of_step(lambda s: s.lead is not None and _follows(s, s.lead - 1, True))),
        "extends": Rule(6, "it made a lead larger", _of_step(lambda s: s.lead and s.lead >= 2)),
        "runaway": Rule(10, "it made the lead three or more", _of_step(lambda s: s.lead and s.lead >= 3)),
        "pulls_back": Rule(10, "the side was still behind after it",
                           _of_step(lambda s: s.lead and s.lead < 0)),
        "lifeline": Rule(12, "it cut the deficit to one, before minute 85",
                         _of_step(lambda s: s.lead == -1 and s.goal.minute.number < 85)),
        "consolation": Rule(25, "the loser's last goal, too late to matter", _consolation),
        "winner": Rule(30, "the last goal, and it won the match",
                       lambda t: t.step and t.step is t.timeline.decider and t.step.lead == 1),
        "only_goal": Rule(3, "the only goal of the match",
                          lambda t: t.step and sum(t.match.score) == 1 and t.match.leg != 2),
        "last_goal": Rule(2, "it made the final score",
                          lambda t: t.step and t.step.score == t.match.score and t.match.leg != 2),
        "reply": Rule(3, "within five minutes of the other side's goal", _of_step(_reply)),
        "same_scorer": Rule(3, "the scorer also got the goal before", _of_step(_same_scorer)),
        "second": Rule(8, "the scorer's second", _of_step(lambda s: s.tally == 2)),
        "third": Rule(60, "the scorer's third", _of_step(lambda s: s.tally == 3)),
        "substitute": Rule(3, "a substitute's first goal",
                           _of_step(lambda s: s.tally == 1 and s.goal.player.role == "substitute")),
        "assisted": Rule(1.5, "the assist is known", _of_step(lambda s: s.goal.assister)),
        "penalty": Rule(2, "from a penalty", _of_step(lambda s: s.goal.penalty)),
        "own_goal": Rule(2, "an own goal", _of_step(lambda s: s.goal.own_goal)),
    },
    "time": {
        "soon_after": Rule(4, "shortly after the event told before it", lambda t: "gap" in t.slots),
        "early": Rule(3, "in the first ten minutes", _between(1, 10)),
        "quarter_hour": Rule(6, "in minute 15", _between(15, 15)),
        "mid_first_half": Rule(2, "in minutes 21 to 25", _between(21, 25)),
        "half_hour": Rule(6, "in minute 30", _between(30, 30)),
        "past_half_hour": Rule(2, "in minutes 31 to 33", _between(31, 33)),
        "before_break": Rule(2, "in minutes 42 to 45", _between(42, 45)),
        "first_half_stoppage": Rule(4, "in the first half's added time", _stoppage(45)),
        "after_break": Rule(2, "in minutes 46 to 50", _between(46, 50)),
        "hour": Rule(6, "in minute 60", _between(60, 60)),
        "past_hour": Rule(2, "in minutes 61 to 63", _between(61, 63)),
        "mid_second_half": Rule(2, "in minutes 66 to 70", _between(66, 70)),
        "last_quarter": Rule(6, "in minute 75", _between(75, 75)),
        "last_half_hour": Rule(1, "from minute 60", _between(60, 130)),
        "late": Rule(3, "from minute 83, or 115 with extra time", _late),
        "stoppage": Rule(5, "in the second half's added time", _stoppage(90)),
        "extra_time_stoppage": Rule(5, "in the added time after minute 120", _stoppage(120)),
    },
    "incident": {
        "down_to_ten": Rule(3, "it left {team} with ten players", lambda t: _dismissal_number(t) == 1),
        "down_to_nine": Rule(20, "it left {team} with nine players", lambda t: _dismissal_number(t) == 2),
    },
    "standing": {
        "level": Rule(4, "the score is level", lambda t: t.score and not t.score.leader),
        "nil_nil": Rule(4, "the score is 0-0", lambda t: t.score == (0, 0)),
        "one_in_it": Rule(2, "{team} lead by one", lambda t: t.score and abs(t.score.lead("home")) == 1),
        "cushion": Rule(2, "{team} lead by two or more", lambda t: t.score and abs(t.score.lead("home")) > 1),
    },
}
# fmt: on
RULES = {name: rule for group in GROUPS.values() for name, rule in group.items()}


def rules_for(kind: str) -> list[str]:
    """The rules that make sense for a kind of topic."""
    return [name for group in ("common", *KINDS[kind].rules.split()) for name in GROUPS[group]]


def holds(condition: str, topic: Topic) -> bool:
    """`condition` is as templates spell it: "opener", "not ours"."""
    name = condition.removeprefix("not ")
    return bool(RULES[name].test(topic)) == (name == condition)


def meaning(condition: str) -> str:
    negated = condition.startswith("not ")
    return ("not so: " if negated else "") + RULES[condition.removeprefix("not ")].meaning
