"""A finished report. Every sentence keeps the trace of how it came about."""

import html
from dataclasses import asdict, dataclass
from typing import Any

from t2tlib.football.match import Match
from t2tlib.football.names import standing_alone
from t2tlib.football.topic import Audience, Part

FORMAT = 1


@dataclass(frozen=True)
class FilledSlot:
    """`text` is `sentence.text[start:end]`, and `source` its place in the match file.

    A slot filled by a template of its own has that template's file and line as `phrase`.
    """

    name: str
    text: str
    start: int
    end: int
    source: str
    phrase: str | None = None


@dataclass(frozen=True)
class Sentence:
    text: str
    part: Part
    topic: str
    event: str | None  # the place in the match file of the goal or card that it tells
    rules: tuple[str, ...]
    template: str
    origin: str  # the template's file and line
    fitting: int  # how many templates passed the rules
    slots: tuple[FilledSlot, ...]
    edits: tuple[str, ...]  # what information variety and reference variety changed


@dataclass(frozen=True, repr=False)
class Report:
    match: Match
    audience: Audience
    language: str
    paragraphs: tuple[tuple[Sentence, ...], ...]  # the first is the headline

    @property
    def headline(self) -> str:
        return self.paragraphs[0][0].text

    @property
    def text(self) -> str:
        """Everything below the headline, with an empty line between paragraphs."""
        return "\n\n".join(" ".join(s.text for s in paragraph) for paragraph in self.paragraphs[1:])

    @property
    def sentences(self) -> list[Sentence]:
        """The headline and all sentences, in reading order."""
        return [sentence for paragraph in self.paragraphs for sentence in paragraph]

    def __str__(self) -> str:
        return f"{self.headline}\n\n{self.text}"

    def __repr__(self) -> str:
        return f"<Report {self.headline!r}>"

    def _repr_html_(self) -> str:
        body = "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in self.text.split("\n\n"))
        return f"<h4>{html.escape(self.headline)}</h4>{body}"

    def to_json(self, trace: bool = False) -> dict[str, Any]:
        """What `t2t football --json` prints. A goal's `side` is the one that gained it."""
        match = self.match
        fields = {
            "format": FORMAT,
            "headline": self.headline,
            "text": self.text,
            "goals": [
                {
                    "minute": goal.minute.number,
                    "added": goal.minute.added,
                    "player": standing_alone(goal.player.name),
                    "side": goal.side,
                    "penalty": goal.penalty,
                    "own_goal": goal.own_goal,
                }
                for goal in match.goals
            ],
            "home": match.home.name,
            "away": match.away.name,
            "score": list(match.score),
            "decided": match.decided,
            "shootout": match.shootout and list(match.shootout),
            "aggregate": match.aggregate and list(match.aggregate),
            "audience": self.audience,
            "language": self.language,
            "source": match.source,
            "warnings": list(match.doubts),
        }
        return {**fields, "sentences": [asdict(s) for s in self.sentences]} if trace else fields
