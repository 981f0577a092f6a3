"""Module 1, the governing module: takes the topics one by one through the other nine."""

import random

from t2tlib.errors import InputError, unknown
from t2tlib.football.between_text_variety import Memory
from t2tlib.football.filling import Draft, fill
from t2tlib.football.grammar import suits
from t2tlib.football.information_variety import remove_repeats
from t2tlib.football.lookup import Database, load_database
from t2tlib.football.match import Match
from t2tlib.football.reference_variety import vary_references
from t2tlib.football.report import Report
from t2tlib.football.ruleset import RULES, Ruleset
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
        self.language = language
        self.seed = seed
        self._database = load_database(language, templates)
        self._memory = Memory()

    def write(self, match: Match, audience: Audience = "neutral") -> Report:
        """The report for the fans of the `"home"` or the `"away"` side, or for `"neutral"` readers."""
        if audience not in AUDIENCES:
            raise unknown("audience", audience, AUDIENCES)
        grammar = self._database.grammar
        rng = random.Random(f"{self.seed} {audience} {match.date} {match}")
        drafter = _Drafter(self._database, self._memory, rng)
        parts = {
            part: [draft for topic in topics if (draft := drafter.sentence(topic))]
            for part, topics in collect_topics(match, audience).items()
        }
        paragraphs = remove_repeats(collect_text(parts))
        vary_references(paragraphs, match, audience, grammar, rng)
        sentences = tuple(
            tuple(set_sentence(d, part, grammar) for d in drafts) for part, drafts in paragraphs
        )
        report = Report(match, audience, self.language, sentences)
        self._memory.remember(sentence.template for sentence in report.sentences)
        return report


class _Drafter:
    """Drafts the sentences of one report."""

    def __init__(self, database: Database, memory: Memory, rng: random.Random) -> None:
        self.database, self.memory, self.rng = database, memory, rng
        self.ruleset = Ruleset()
        self.used: dict[str, list[Template]] = {kind: [] for kind in ("sentence", *PHRASES)}

    def sentence(self, topic: Topic) -> Draft | None:
        fitting = self.fitting(topic)
        if not fitting:
            return None
        earlier = self.used["sentence"]
        template = select(topic, self.memory.fresh(fitting, earlier), earlier, self.memory, self.rng)
        earlier.append(template)
        return fill(template, topic, len(fitting), self.database.grammar, self.phrase)

    def phrase(self, topic: Topic) -> Draft:
        """Phrases such as "in the 12th minute" are too ordinary to ban; selection only spaces them out."""
        fitting = self.fitting(topic)
        nearby = [template for used in self.used.values() for template in used[-1:]]
        beside = {used[-1].opening for kind, used in self.used.items() if used and kind != topic.kind}
        apart = [template for template in fitting if template.opening not in beside] or fitting
        template = select(topic, apart, nearby, self.memory, self.rng)
        self.used[topic.kind].append(template)
        return fill(template, topic, len(fitting), self.database.grammar, self.phrase)

    def fitting(self, topic: Topic) -> list[Template]:
        held = self.ruleset.holding(topic)
        fitting = [
            template
            for category in self.database.look_up(topic)
            if held.issuperset(category.conditions)
            for template in category.templates
            if template.needs <= topic.slots.keys() and suits(template.text, topic.match)
        ]
        if not fitting and not KINDS[topic.kind].optional:
            raise InputError(
                f"{topic.match.source}: no template for {topic.kind} in {self.database.folder} fits; "
                f"the rules that hold are {', '.join(sorted(held & RULES.keys()))}"
            )
        return fitting
