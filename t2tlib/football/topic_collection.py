"""Module 2, topic collection: what there is to say about a match, in the order to say it.

Every audience gets the same topics. Only the choice of templates depends on who reads.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from t2tlib.football.match import SIDES, Incident, Match, Minute, Score, Side, count_goals, other
from t2tlib.football.topic import Audience, Ordinal, Part, Slot, Stage, Step, Timeline, Topic, Venue

SHORT_WHILE = 12  # the most minutes that are still counted from another moment: "ten minutes later"
LOPSIDED_POSSESSION = 62  # per cent


def collect_topics(match: Match, audience: Audience) -> dict[Part, list[Topic]]:
    collector = _Collector(match, audience)
    return {
        "headline": [collector.outcome("headline")],
        "introduction": list(collector.introduction()),
        "course": [] if match.awarded else [*collector.course(), *collector.statistics()],
        "cards": list(collector.cards()),
    }


class _Collector:
    def __init__(self, match: Match, audience: Audience) -> None:
        self.match, self.audience = match, audience
        self.timeline = Timeline(match)
        self.common = {
            **self.teams("home", "home", "away"),
            **self.teams(None if audience == "neutral" else audience, "us", "them"),
            **self.teams(match.winner, "winner", "loser"),
            "result": self.stated("score", match.score),
            "goals": self.stated("score", sum(match.score)),
        }
        if match.date:
            self.common["day"] = self.stated("date", match.date)
        if match.competition:
            self.common["competition"] = self.stated("competition", Stage(match.competition, match.round))
        if match.stadium or match.city:
            self.common["venue"] = self.stated("venue", Venue(match.stadium, match.city))
        if match.referee:
            self.common["referee"] = Slot(match.referee, match.referee.source)

    def stated(self, place: str, value: Any) -> Slot:
        return Slot(value, self.match.places.get(place, place))

    def teams(self, side: Side | None, name: str, opposite: str, about: object = None) -> dict[str, Slot]:
        if side is None:
            return {}
        pairs = ((name, self.match.team(side)), (opposite, self.match.team(other(side))))
        return {key: Slot(team, team.source, about) for key, team in pairs}

    def topic(self, kind: str, side: Side | None, slots: dict[str, Slot], **context: Any) -> Topic:
        # A player's team needs saying once for each player.
        about = (slots["player"].value if "player" in slots else kind, side)
        everything = {**self.common, **self.teams(side, "team", "opponent", about), **slots}
        return Topic(kind, self.timeline, self.audience, side, everything, **context)

    def outcome(self, family: str) -> Topic:
        """The headline or the result. Only a played match that stands alone is simply won or drawn."""
        match = self.match
        if match.awarded:
            return self.topic(f"{family}_awarded", match.winner, self.stakes())
        if not match.leg:
            return self.summary(family)
        if family == "headline" and match.through:
            return self.topic("headline_tie", match.through, self.stakes())
        return self.topic(f"{family}_leg", match.score.leader, self.stakes())

    def stakes(self) -> dict[str, Slot]:
        match = self.match
        slots = {"aggregate": self.stated("aggregate", match.aggregate)} if match.aggregate else {}
        if match.shootout:
            slots["shootout"] = self.stated("score", match.shootout)
        if match.next_round:
            slots["next_round"] = self.stated("next_round", Stage("", match.next_round))
        return slots

    def summary(self, family: str) -> Topic:
        """A topic about the whole match. It is about the winner, or in a draw the side that scored last."""
        match, decider = self.match, self.timeline.decider
        outcome = "shootout" if match.shootout else "win" if match.winner else "draw"
        side = match.winner or (decider.goal.side if decider else "home")
        decider = None if match.shootout else decider
        slots = self.stakes()
        if decider and not decider.goal.own_goal:
            slots["player"] = Slot(decider.goal.player, decider.goal.source)
        if top := self.timeline.top_scorer(side):
            slots["hero"] = Slot(top[0], top[0].source)
            slots["tally"] = Slot(top[1], "counted from the goals")
        return self.topic("story" if family == "story" else f"{family}_{outcome}", side, slots, step=decider)

    def introduction(self) -> Iterator[Topic]:
        match = self.match
        yield self.outcome("result")
        if match.leg == 2:
            if match.through or match.aggregate:
                yield self.topic("tie", match.through, self.stakes())
        elif sum(match.score) > 1 and not match.awarded:  # one goal's story would be the course of play again
            yield self.summary("story")
        if match.next_round or match.for_title:
            yield self.topic("stakes", match.through, self.stakes())
        if match.awarded:
            return
        if match.attendance:
            yield self.topic("setting", None, {"attendance": self.stated("attendance", match.attendance)})
        elif "venue" in self.common:
            yield self.topic("setting", None, {}, told_by=("venue",))

    def course(self) -> Iterator[Topic]:
        match = self.match
        events: list[tuple[Minute, Step | Incident]] = [(s.goal.minute, s) for s in self.timeline.steps]
        events += [(incident.minute, incident) for incident in match.incidents if incident.kind != "yellow"]
        events.sort(key=lambda event: event[0])
        breaks = list(self.breaks())
        previous = None
        for minute, event in events:
            while breaks and breaks[0][0] < minute.number:
                yield breaks.pop(0)[1]
            if isinstance(event, Step):
                yield from self.goal(event, previous)
            else:
                yield self.incident(event, previous)
            previous = minute
        yield from (topic for _, topic in breaks)
        yield from self.ending(previous)

    def breaks(self) -> Iterator[tuple[int, Topic]]:
        match = self.match
        if match.half_time and match.half_time != match.score:
            yield 45, replace(self.standing("half_time", match.half_time, 45), told_by=("blank_first_half",))
        if match.extra_time:
            yield 90, self.standing("extra_time", match.normal_time, 90)

    def ending(self, last_event: Minute | None) -> Iterator[Topic]:
        match = self.match
        goes_on = match.extra_time or match.leg == 2  # the closing words for one match do not fit a tie
        if not sum(match.score) and not goes_on:
            yield self.topic("no_goals", None, {})
        elif not match.complete:
            listed = count_goals(match.goals)
            for side in SIDES if match.goals else ():
                if missing := match.score.of(side) - listed.of(side):
                    yield self.topic("unrecorded", side, {"count": self.stated("score", missing)})
            if not match.goals:
                yield self.topic("unrecorded", None, {})
        elif match.goals and last_event and last_event.number < 70 and not goes_on:
            yield self.standing("full_time", match.score, 90)
        if match.shootout:
            yield self.topic("shootout", match.through, self.stakes())

    def standing(self, kind: str, score: Score | None, minute: int) -> Topic:
        if score is None:
            return self.topic(kind, None, {})
        slot = Slot(score, f"counted from the goals up to minute {minute}", kind)
        if not self.match.complete:
            slot = self.stated("score", score)
        return self.topic(kind, score.leader, {"score": slot}, score=score)

    def goal(self, step: Step, previous: Minute | None) -> Iterator[Topic]:
        goal, source = step.goal, step.goal.source
        slots = {"player": Slot(goal.player, source, source)}
        if step.score:
            slots["score"] = Slot(step.score, f"counted from the goals up to {source}", source)
        if step.tally > 1:
            slots["nth"] = Slot(Ordinal(step.tally), f"counted from the goals up to {source}", source)
        if goal.assister:
            slots["assister"] = Slot(goal.assister, goal.assist_source, source)
        on_for = goal.minute.since(goal.player.came_on) if goal.player.came_on else None
        if on_for and 0 < on_for <= SHORT_WHILE and step.tally == 1:
            slots["on_for"] = Slot(on_for, f"Events/SubstitutionList and {source}", source)
        kind = "own_goal" if goal.own_goal else "penalty_goal" if goal.penalty else "goal"
        topic = self.topic(kind if step.score else "listed_goal", goal.side, slots, step=step)
        yield (topic := self.with_phrases(topic, goal.minute, previous, goal.minute_source or source))
        if step.tally > 1:
            yield replace(topic, kind="tally", told_by=("nth", "second", "third"))
        if goal.assister:
            yield replace(topic, kind="assisted_by", told_by=("assister",))
        if self.match.complete and not step.score:
            # Goals in one minute have no known order, so the score waits until the last of them.
            steps = self.timeline.steps
            tied = [s for s in steps if not s.score and s.goal.minute.number == goal.minute.number]
            if step is tied[-1]:
                score = count_goals(self.match.goals[: self.match.goals.index(goal) + 1])
                yield self.standing("standing", score, goal.minute.number)

    def incident(self, incident: Incident, previous: Minute | None) -> Topic:
        kind = "red_card" if incident.kind == "red" else incident.kind
        slots = {"player": Slot(incident.player, incident.source, incident.source)}
        topic = self.topic(kind, incident.player.side, slots, incident=incident)
        return self.with_phrases(topic, incident.minute, previous, incident.source)

    def with_phrases(self, topic: Topic, minute: Minute, previous: Minute | None, source: str) -> Topic:
        """Adds an event's time, and the slots that are filled by a small template of their own."""
        times = {name: Slot(each, source, topic.about) for name, each in self.times(minute, previous).items()}
        topic = replace(topic, slots={**topic.slots, **times})
        phrases = {"when": Slot(replace(topic, kind="when"), source, topic.about)}
        if assister := topic.slots.get("assister"):
            phrases["assist"] = Slot(replace(topic, kind="assist"), assister.source, topic.about)
        return replace(topic, slots={**topic.slots, **phrases})

    def times(self, minute: Minute, previous: Minute | None) -> dict[str, int | Ordinal]:
        """The ways to say when something happened. Each exists only where it is true and natural."""
        if minute.added:
            return {"added": Ordinal(minute.added)}
        number, extra_time = minute.number, self.match.extra_time
        times: dict[str, int | Ordinal] = {"minute": Ordinal(number)}
        if 1 < number < 90 and number != 45:
            times["minutes"] = number
        spans = {
            "gap": minute.since(previous) if previous else None,
            "to_break": 45 - number,
            "since_break": number - 45,
            "to_end": None if extra_time else 90 - number,
            "into_extra_time": number - 90 if extra_time else None,
        }
        return times | {name: span for name, span in spans.items() if span and 0 < span <= SHORT_WHILE}

    def statistics(self) -> Iterator[Topic]:
        match = self.match
        for kind in ("shots", "possession"):
            if any(kind not in match.team(side).statistics for side in SIDES):
                continue
            figures = Score(match.home.statistics[kind], match.away.statistics[kind])
            side = figures.leader
            most, least = max(figures), min(figures)
            if kind == "shots" and least and match.score.within(figures):
                slots = {"count": self.stated(kind, most), "other_count": self.stated(kind, least)}
                yield self.topic(kind, side, slots)
            elif kind == "possession" and most >= LOPSIDED_POSSESSION and 99 <= sum(figures) <= 101:
                yield self.topic(kind, side, {"count": self.stated(kind, most)})

    def cards(self) -> Iterator[Topic]:
        """The bookings. Dismissals are told in the course of play, with the first of two yellow cards."""
        match = self.match
        sent_off = {incident.player for incident in match.incidents if incident.kind == "second_yellow"}
        booked = [card for card in match.incidents if card.kind == "yellow" and card.player not in sent_off]
        groups: dict[Side | None, list[Incident]] = {"home": [], "away": [], None: []}
        for card in booked:
            groups[card.player.side].append(card)
        if groups[None]:  # a list for each side would look complete and not be
            groups = {None: booked}
        lists = {
            side: Slot([card.player for card in cards], ", ".join(card.source for card in cards))
            for side, cards in groups.items()
            if cards
        }
        slots = {}
        if match.all_cards and not any(incident.is_dismissal for incident in match.incidents):
            slots["count"] = Slot(len(booked), "counted from the yellow cards")
        if len(booked) == 1:
            card = booked[0]
            yield self.topic("booking", card.player.side, {"player": Slot(card.player, card.source)})
        elif len(lists) == 2:
            side: Side = "away" if self.audience == "away" else "home"
            slots |= {"players": lists[side], "other_players": lists[other(side)]}
            yield self.topic("bookings_both", side, slots)
        elif lists:
            [(only_side, players)] = lists.items()
            yield self.topic("bookings", only_side, {**slots, "players": players})
        elif match.all_cards:
            yield self.topic("no_bookings", None, {})
