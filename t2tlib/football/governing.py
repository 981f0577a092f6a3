"""Module 1, the governing module: takes the topics one by one through the other nine."""

import random
from functools import cache

from t2tlib.errors import InputError, unknown
from t2tlib.football.between_text_variety import Memory
from t2tlib.football.filling import Draft, fill
from t2tlib.football.grammar import suits
from t2tlib.football.information_variety import remove_repeats
from t2tlib.football.lookup import load_database
from t2tlib.football.match import Match
from t2tlib.football.reference_variety import vary_references
from t2tlib.football.report import Report
from t2tlib.football.ruleset import holds, rules_for
from t2tlib.football.template import Template
from t2tlib.football.template_selection import select
from t2tlib.football.text_collection import collect_text, set_sentence
from t2tlib.football.topic import AUDIENCES, KINDS, PHRASES, Audience, Topic
from t2tlib.football.topic_collection import collect_topics
from t2tlib.io.files import PathLike


class Reporter:
    """Writes reports in one language, each avoiding the templates of the one before.

    The same seed and the same matches in the same order give the same text. `templates` is a folder made by
    `copy_templates`; without it, the shipped templates serve.
    """

    def __init__(self, language: str = "en", seed: int = 0, templates: PathLike | None = None) -> None:
        self.language, self.seed = language, seed
        self._database = load_database(language, templates)
        self._memory = Memory()

    def write(self, match: Match, audience: Audience = "neutral") -> Report:
        """The report for the fans of the `"home"` or the `"away"` side, or for `"neutral"` readers."""
        if audience not in AUDIENCES:
            raise unknown("audience", audience, AUDIENCES)
        grammar, memory = self._database.grammar, self._memory
        rng = random.Random(f"{self.seed} {audience} {match.date} {match}")
        used: dict[str, list[Template]] = {kind: [] for kind in ("sentence", *PHRASES)}

        def sentence(topic: Topic, fitting: list[Template]) -> Draft:
            earlier = used["sentence"]
            earlier.append(select(topic, memory.fresh(fitting, earlier), earlier, memory, rng))
            return fill(earlier[-1], topic, len(fitting), grammar, phrase)

        def phrase(topic: Topic) -> Draft:
            """Phrases such as "in the 12th minute" are too ordinary to ban; selection spaces them out."""
            fitting, last = self._fitting(topic), {kind: each[-1] for kind, each in used.items() if each}
            beside = {template.opening for kind, template in last.items() if kind != topic.kind}
            apart = [template for template in fitting if template.opening not in beside] or fitting
            used[topic.kind].append(select(topic, apart, list(last.values()), memory, rng))
            return fill(used[topic.kind][-1], topic, len(fitting), grammar, phrase)

        parts = {
            part: [sentence(topic, fitting) for topic in topics if (fitting := self._fitting(topic))]
            for part, topics in collect_topics(match, audience).items()
        }
        paragraphs = remove_repeats(collect_text(parts))
        vary_references(paragraphs, match, audience, grammar, rng)
        text = tuple(tuple(set_sentence(d, part, grammar) for d in drafts) for part, drafts in paragraphs)
        report = Report(match, audience, self.language, text)
        memory.remember(each.template for each in report.sentences)
        return report

    def _fitting(self, topic: Topic) -> list[Template]:
        met = cache(lambda conditions: all(holds(condition, topic) for condition in conditions))
        fitting = [
            template
            for template in self._database.templates.get(topic.kind, ())
            if met(template.conditions) and template.needs <= topic.slots.keys()
            if suits(template.text, topic.match)
        ]
        if not fitting and not KINDS[topic.kind].optional:
            held = ", ".join(rule for rule in sorted(rules_for(topic.kind)) if holds(rule, topic))
            raise InputError(
                f"{topic.match.source}: no template for {topic.kind} in {self._database.folder} fits; "
                f"the rules that hold are {held}"
            )
        return fitting
