"""Checks the finished text of a report against the match file. It imports nothing from t2tlib.

It sees only the words: no trace, no template. Every name, score and number has to be accounted for, every
goal and card has to be told once, and wording such as "equalised" or "his second" has to be true.
"""

import re

from football import claims
from football.masking import mask
from football.source_facts import GOAL_KINDS, OTHER

TEAM = r"<(home|away)>"
PERSON = r"<p([\d/]+)>"
SCORE = r"<score (\d+):(\d+)>"


def check(headline, text, facts, audience, language):
    """The faults in a report, each with its masked sentence. An empty list means that all is true."""
    return Checker(facts, language).read(f"{headline}\n\n{text}", audience)


def generic(sentence, spotlight=None):
    """`sentence` with plain marks, and `@` for the mark at the position `spotlight`."""
    if spotlight:
        sentence = f"{sentence[: spotlight.start()]}@{sentence[spotlight.end() :]}"
    return re.sub(TEAM, "<t>", re.sub(PERSON, "<p>", re.sub(SCORE, "<score>", sentence)))


class Checker:
    def __init__(self, facts, language):
        self.facts, self.language = facts, language
        listed = facts.score_by(999)
        self.complete = listed == facts.score
        believable = all(listed[side] <= facts.score[side] for side in OTHER)
        kinds = ("missed", "red", "second_yellow", *(GOAL_KINDS if believable else ()))
        self.untold, self.told = facts.of_kind(*kinds), []
        decided = facts.shootout or facts.score
        self.winner = next((side for side in OTHER if decided[side] > decided[OTHER[side]]), None)
        self.loser = OTHER.get(self.winner)
        self.margin = abs(facts.score["home"] - facts.score["away"])
        self.half_time = facts.half_time
        if self.complete:
            self.half_time = facts.score_by(45) if facts.half_time in (None, facts.score_by(45)) else None
        self.faults, self.last_people, self.booked, self.assists = [], [], [], []
        self.said = set()

    def read(self, text, audience):
        paragraphs, strangers = mask(text, self.facts, audience, self.language)
        self.faults += [f"{name} is not in the source" for name in strangers]
        for number, paragraph in enumerate(paragraphs):
            self.in_course = number > 1
            for index, sentence in enumerate(paragraph):
                self.begin(sentence)
                if number < 2 and index == 0:
                    self.check_outcome()
                if not (self.in_course and self.check_event()):
                    self.check_statement()
                self.last_people = self.people
        self.sentence = "(the whole report)"
        self.require(not self.untold, "an event is missing")
        self.require("result" in self.said, "the result is missing")
        twice = [event.who for event in self.facts.of_kind("second_yellow")]
        yellow = [event.who for event in self.facts.of_kind("yellow") if event.who not in twice]
        self.require(sorted(map(id, yellow)) == sorted(map(id, self.booked)), "the bookings differ")
        return self.faults

    def require(self, condition, fault):
        if not condition:
            self.faults.append(f"{fault}: {self.sentence}")

    def begin(self, sentence):
        self.sentence = sentence
        if role := re.search(r"<role (\w+)>", sentence):
            meant = self.last_people[0] if len(self.last_people) == 1 else []
            indices = [str(self.facts.people.index(who)) for who in meant if who.role == role[1]]
            self.require(indices, "the description fits nobody just named")
            self.require(not re.search(PERSON, sentence), "the description could mean two people")
            self.sentence = sentence.replace(role[0], f"<p{'/'.join(indices)}>" if indices else "")
        if len(self.last_people) == 1 and not re.match(rf".*{PERSON}.*\b(he|hij)\b", self.sentence):
            indices = [str(self.facts.people.index(who)) for who in self.last_people[0]]
            self.sentence = re.sub(r"\b(he|him|hij)\b", f"<p{'/'.join(indices)}>", self.sentence, count=1)
        self.people = [self.meant(found) for found in re.finditer(PERSON, self.sentence)]
        self.teams = re.findall(TEAM, self.sentence)
        self.team = self.teams[0] if self.teams else None
        self.scores = [tuple(map(int, pair)) for pair in re.findall(SCORE, self.sentence)]
        self.require(not re.search(claims.NEVER, self.sentence), "the data holds no such thing")
        self.require("<neutral>" not in self.sentence, "a neutral report takes sides")
        self.said |= set(re.findall("<(day|venue|competition)>", self.sentence))

    def meant(self, mark):
        return [self.facts.people[int(index)] for index in mark[1].split("/")]

    @property
    def numbers(self):
        return [int(number) for number in re.findall(r"\b\d+\b", generic(self.sentence))]

    def verify(self, table):
        plain = generic(self.sentence)
        for pattern, test in table:
            if found := re.search(pattern, plain):
                try:
                    true = test(self)
                except (TypeError, KeyError, IndexError):  # it claims something that the source leaves open
                    true = False
                self.require(true, f"“{found[0]}” is not so")

    def written(self, score):
        """Dutch gives the home side's goals first, English the larger number."""
        pair = (score["home"], score["away"]) if score else ()
        return pair if self.language == "nl" else tuple(sorted(pair, reverse=True))

    def hosts(self, side):
        return self.facts.hosted and side == "home"

    def led(self, side):
        scores = [self.facts.score_by(goal.minute) for goal in self.facts.goals if self.complete]
        exact = [self.after(goal) for goal in self.facts.goals if self.after(goal)]
        return max([0, *(score[side] - score[OTHER[side]] for score in scores + exact)])

    def trailed(self, side):
        return self.led(OTHER[side])

    def sent_off(self, side):
        events = self.told if self.in_course else self.facts.events
        return sum(event.kind in ("red", "second_yellow") and event.side == side for event in events)

    @property
    def all_goals_told(self):
        return self.complete and not any(event.kind in GOAL_KINDS for event in self.untold)

    def after(self, goal):
        """The score after `goal`, or None if the source does not fix it."""
        goals = self.facts.goals
        rivals = [g for g in goals if g is not goal and g.minute == goal.minute]
        if not self.complete or any(None in (g.added, goal.added) or g.added == goal.added for g in rivals):
            return None
        return {side: sum(g.side == side for g in goals[: goals.index(goal) + 1]) for side in OTHER}

    def check_outcome(self):
        plain = generic(self.sentence)
        if not self.facts.shootout:
            self.require(bool(re.search(claims.DRAWN, plain)) == (not self.winner), "a draw or not a draw")
        if self.winner:
            lost = re.search(claims.LOST, plain)
            self.require(self.team == (self.loser if lost else self.winner), "the wrong side wins")
        self.require(len(set(self.teams)) == min(2, len(self.teams)), "a side plays itself")

    def check_event(self):
        """Whether the sentence tells an event, which is so if it says when. If it does, checks it."""
        times = (
            (found, test) for pattern, test in claims.TIMES if (found := re.search(pattern, self.sentence))
        )
        found, fits = next(times, (None, None))
        if not found:
            return False
        number = int(next(filter(None, found.groups()), 0))
        self.sentence = self.sentence.replace(found[0], "<when>", 1)
        actors = [
            self.meant(mark)
            for mark in re.finditer(PERSON, self.sentence)
            if not re.search(claims.ASSIST_FRAMES, generic(self.sentence, mark))
        ]
        due = [event for event in self.untold if event.minute == self.untold[0].minute]
        event = next(
            (e for e in due if len(actors) == 1 and e.who in actors[0] and fits(e, number, self)), None
        )
        self.require(event, f"the next event is not this player's, or not “{found[0]}”")
        if event is None:
            self.told += [self.untold.pop(0)] if self.untold else []
            return True
        self.untold.remove(event)
        self.told.append(event)
        self.event, self.other_side = event, OTHER.get(event.side)
        for pattern, kinds in claims.KIND_WORDS:
            self.require(
                bool(re.search(pattern, self.sentence)) == (event.kind in kinds), f"it was {event.kind}"
            )
        for mark in re.finditer(TEAM, self.sentence):
            against = re.search(claims.THE_OTHER_SIDE, generic(self.sentence, mark))
            self.require(mark[1] == (self.other_side if against else event.side), "the wrong side")
        self.check_assist([people for people in self.people if people != actors[0]])
        score = self.after(event) if event.kind in GOAL_KINDS else None
        self.require(all(pair == self.written(score) for pair in self.scores), "the wrong running score")
        earlier = [self.after(goal) for goal in self.told[:-1] if goal.kind in GOAL_KINDS]
        self.leads = [s and s[event.side] - s[self.other_side] for s in earlier if event.side]
        self.lead = score and score[event.side] - score[self.other_side]
        self.total = score and sum(score.values())
        self.is_last = score == self.facts.score
        self.tally = self.goals_of([event.who], self.told)
        self.verify(claims.EVENT_CLAIMS)
        self.require(set(self.numbers) <= {1, 2, 9, 10} or event.who.came_on, "a number without a source")
        return True

    def goals_of(self, candidates, events):
        scored = [event.who for event in events if event.kind in ("goal", "penalty")]
        return max(map(scored.count, candidates)) if self.complete else None

    def check_assist(self, named):
        for candidates in named:
            goal = self.told[-1]
            assists = [
                a for a in self.facts.of_kind("assist") if (a.minute, a.side) == (goal.minute, goal.side)
            ]
            self.require(any(assist.who in candidates for assist in assists), "the wrong assist")
            self.said.add(("assist", goal.minute, goal.added))

    def check_statement(self):
        plain = generic(self.sentence)
        self.verify(claims.MATCH_CLAIMS)
        self.check_standing(plain)
        if self.in_course and re.search(r"book|yellow|caution|names of|geel|gele|de bon|noteerde", plain):
            self.check_bookings(plain)
        elif self.in_course and re.search(claims.ASSIST_FRAMES, plain.replace("<p>", "@")):
            self.check_assist(self.people)
        elif re.search("^referee|^scheidsrechter", plain):
            self.require(any(who.role == "referee" for who in self.people[0]), "the wrong referee")
        elif self.people or re.search("his 2º|zijn 2º", plain):
            self.check_scorer(plain)
        else:
            self.check_numbers(plain)

    def check_standing(self, plain):
        standing = self.facts.score
        if self.in_course and re.search("penalt|shoot-out|strafschop", plain):
            standing = self.facts.shootout
        elif self.in_course and re.search("extra time|normal time|verleng", plain):
            standing = self.facts.score_by(90)
        elif self.in_course and re.search("half-time|break|interval|1º h|rust|halverwege", plain):
            standing = self.half_time
            self.require(all(e.minute > 45 for e in self.untold), "half-time comes too soon")
        elif self.in_course:
            goals = [event.side for event in self.told if event.kind in GOAL_KINDS]
            standing = {side: goals.count(side) for side in OTHER} if self.complete else None
        elif self.scores:
            self.said.add("result")
        self.require(all(pair == self.written(standing) for pair in self.scores), "the wrong score")
        if self.in_course and self.scores and self.team and standing and len(set(standing.values())) == 2:
            behind = re.search(
                "<score> down|trailing|lost|deserted|achterstand|winkel|na te denken|verloor|steek", plain
            )
            leads = standing[self.team] > standing[OTHER[self.team]]
            self.require(leads != bool(behind), "the wrong side leads")

    def check_scorer(self, plain):
        candidates = (self.people or self.last_people or [[]])[0]
        tally = next((count for pattern, count in claims.TALLIES if re.search(pattern, plain)), None)
        self.require(len(self.people) <= 1, "one name too many")
        if self.in_course:
            scorer = self.told[-1].who
            self.require(
                scorer in candidates and self.goals_of([scorer], self.told) == tally, "the wrong tally"
            )
        elif tally:
            self.require(self.goals_of(candidates, self.facts.events) == tally, "the wrong tally")
        else:
            last = self.facts.goals[-1]
            self.require(self.after(last) and last.who in candidates, "not who scored the deciding goal")
        if found := re.search(rf"(?:twice|keer) (?:for|voor) {TEAM}", self.sentence):
            self.require(any(who.side in (found[1], None) for who in candidates), "the wrong side")

    def check_bookings(self, plain):
        sentence, yellow = self.sentence, self.facts.of_kind("yellow")
        if referee := re.match(rf"(?:referee|scheidsrechter) {PERSON}", sentence):
            self.require(any(who.role == "referee" for who in self.meant(referee)), "the wrong referee")
            sentence = sentence[referee.end() :]
        if clean := re.match(rf"{TEAM} (stayed out|bleef keurig)", sentence):
            self.require(all(card.side != clean[1] for card in yellow), "that side had a booking")
            sentence = sentence[clean.end() :]
        mark = r"<p[\d/]+>"
        groups = re.findall(rf"{mark}(?:(?:, | and | en ){mark})*", sentence)
        sides = re.findall(TEAM, sentence) or [None] * len(groups)
        self.require(len(sides) == len(groups), "cannot tell whose bookings these are")
        for group, side in zip(groups, sides, strict=False):
            for found in re.finditer(PERSON, group):
                cards = [c for c in yellow if c.who in self.meant(found) and c.who not in self.booked]
                self.require(cards and side in (None, cards[0].side), "no such booking for that side")
                self.booked += [card.who for card in cards[:1]]
        count = [1] if re.search("only player|als enige", plain) else self.numbers
        self.require(count in ([], [len(yellow)]), "the wrong number of cards")

    def check_numbers(self, plain):
        facts, allowed = self.facts, None
        shots, possession = (facts.statistics.get(name, {}) for name in ("TotalShots", "Possession"))
        leader = self.team or "home"
        if re.search("attempt|tried their luck|poging", plain):
            if re.search("will not mind", plain):
                leader = self.teams[1]
            allowed = [shots.get(leader), shots.get(OTHER[leader])]
            allowed = allowed[:1] if not self.team and allowed[0] == allowed[1] else allowed
        elif re.search("per cent|procent", plain):
            allowed = [possession.get(leader)]
        elif re.search("spectators|people|attendance|toeschouwers|mensen", plain):
            allowed = [facts.attendance]
        elif re.search("record|wedstrijdgegevens", plain) and self.in_course:
            allowed = [facts.score[leader] - facts.score_by(999)[leader]] if self.team else []
            self.require(not self.complete, "nothing is missing")
        elif re.search(r"-goal thriller|share \d|\d goals maar", plain):
            allowed = [sum(facts.score.values())]
        if allowed is None:  # those that remain belong to wording that `MATCH_CLAIMS` has checked
            self.require(set(self.numbers) <= {1, 2, 10, 16}, "a number without a source")
        else:
            self.require(self.numbers == allowed, "the wrong number")
            self.said.add(tuple(allowed))
