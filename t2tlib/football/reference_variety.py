"""Module 10, reference variety: a full name first, then a surname or a description that can mean only one."""

import random
from collections import Counter

from t2tlib.football.filling import Draft, Fill, leaves
from t2tlib.football.grammar import Grammar, suits
from t2tlib.football.match import Match, Person, Side, Team
from t2tlib.football.names import fold, standing_alone
from t2tlib.football.template import NAME_FORMS, SUBJECT_FORM
from t2tlib.football.text_collection import Paragraph
from t2tlib.football.topic import Audience

DESCRIBE = 0.8  # the chance that a team named in the sentence before is described instead


def vary_references(
    paragraphs: list[Paragraph], match: Match, audience: Audience, grammar: Grammar, rng: random.Random
) -> None:
    referrer = _Referrer(match, audience, grammar, rng)
    for part, drafts in paragraphs:
        referrer.last_people, referrer.last_named = set(), set()
        for draft in drafts:
            if part == "headline":
                referrer.shorten(draft)
            else:
                referrer.refer(draft)


class _Referrer:
    def __init__(self, match: Match, audience: Audience, grammar: Grammar, rng: random.Random) -> None:
        self.match, self.audience, self.grammar, self.rng = match, audience, grammar, rng
        cast = {goal.player for goal in match.goals} | {incident.player for incident in match.incidents}
        cast |= set(filter(None, (match.referee, *(goal.assister for goal in match.goals))))
        self.in_report = Counter(fold(person.surname) for person in cast)
        self.in_match = Counter(fold(person.surname) for person in cast | set(match.squad))
        self.introduced: set[Person] = set()
        self.called_substitute: set[Person] = set()
        self.spent: set[str] = set()  # a description serves once in a report
        self.last_people: set[Person] = set()
        self.last_named: set[Side] = set()

    def name(self, person: Person, first: bool) -> str:
        """An initial is written only where there is a namesake, or no line-up to rule one out."""
        namesakes = (self.in_match if first else self.in_report)[fold(person.surname)] > 1
        introduce = first and (not person.given.endswith(".") or not self.match.squad)
        if person.given and (namesakes or introduce):
            return person.name
        return standing_alone(person.surname)

    def introduce(self, person: Person) -> str:
        first = person not in self.introduced
        self.introduced.add(person)
        return self.name(person, first)

    def shorten(self, headline: Draft) -> None:
        for piece in leaves(headline.pieces()):
            if isinstance(piece, Fill) and isinstance(value := piece.slot.value, Person | Team):
                short = (
                    self.name(value, False) if isinstance(value, Person) else self.grammar.name(value.name)
                )
                piece.text = self.grammar.inflect(short, piece.gap.form)

    def refer(self, draft: Draft) -> None:
        values = [piece.slot.value for piece in leaves(draft.pieces()) if isinstance(piece, Fill)]
        people = {p for v in values for p in (v if isinstance(v, list) else [v]) if isinstance(p, Person)}
        named: set[Side] = set()
        before, described = "", False
        for piece in leaves(draft.pieces()):
            if isinstance(piece, str):
                before += piece
                continue
            value, text = piece.slot.value, None
            if isinstance(value, list):
                text = self.grammar.series([self.introduce(person) for person in value])
            elif isinstance(value, Person):
                text = self.person(value, piece, draft, alone=self.last_people == people == {value})
            elif isinstance(value, Team):
                text = None if described else self.describe(value, piece, before, named)
                described = described or text is not None
                if text is None:
                    named.add(value.side)
            if text is not None and (text := self.grammar.inflect(text, piece.gap.form)) != piece.text:
                draft.edits.append(f"“{piece.text}” became “{text}”")
                piece.text = text
            before += piece.text
        self.last_people, self.last_named = people, named

    def person(self, person: Person, piece: Fill, draft: Draft, alone: bool) -> str:
        """`alone` says that this sentence and the one before name nobody else."""
        form, step = piece.gap.form, draft.topic.step
        role = self.grammar.maps["roles"].get(person.role)
        if alone and form not in NAME_FORMS:
            if role and role not in self.spent and suits(role, self.match):
                self.spent.add(role)
                return role
            if form == SUBJECT_FORM and not self.match.of_women:
                return self.grammar.words["pronoun"]
        name = self.introduce(person)
        scores = step is not None and step.goal.player == person and piece.gap.slot == "player"
        if scores and person.role == "substitute" and person not in self.called_substitute:
            self.called_substitute.add(person)
            if "substitute" not in draft.template.conditions:
                return f"{self.grammar.words['substitute']} {name}"
        return name

    def describe(self, team: Team, piece: Fill, before: str, named: set[Side]) -> str | None:
        repeated = team.side in named or (team.side in self.last_named and self.rng.random() < DESCRIBE)
        if not repeated or piece.gap.form in NAME_FORMS:
            return None
        manager = team.manager if team.manager and not self.in_report[fold(team.manager.surname)] else None
        fits = {
            team.side: self.match.hosted and team.side != self.audience,
            "ours": team.side == self.audience,
            # A reader who does not know the manager can tell the team only if the other was not just named.
            "manager": manager and not piece.gap.form and self.last_named == {team.side},
        }
        options = [
            description
            for description in self.grammar.teams
            if fits.get(description.who) and description.after.search(before)
            if f"{team.side} {description.text}" not in self.spent and suits(description.text, self.match)
        ]
        if not options:
            return None
        chosen = self.rng.choice(options)
        self.spent.add(f"{team.side} {chosen.text}")
        if chosen.who != "manager" or manager is None:
            return chosen.text
        name = self.introduce(manager)
        owner = self.grammar.inflect(name, "possessive")
        return chosen.text.replace("{manager:possessive}", owner).replace("{manager}", name)
