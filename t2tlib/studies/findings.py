"""The figures and properties of one study or training run: what a comparison takes."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Self

from t2tlib._version import __version__
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike
from t2tlib.io.sheets import heading_key
from t2tlib.studies import stored
from t2tlib.studies.analysis import Analysis
from t2tlib.studies.properties import check_properties
from t2tlib.studies.results import COUNTED, Results
from t2tlib.studies.shuffling import digest
from t2tlib.studies.study import Study

ALL_RATERS = " (all raters)"
"""Ends the name of a figure from before the exclusions."""


@dataclass(frozen=True)
class Findings:
    name: str
    figures: dict[str, stored.Number]
    scale_min: dict[str, stored.Number] = field(default_factory=dict)
    """Where each figure's scale starts, if it is known. A comparison takes 0 if no study says."""
    properties: dict[str, str] = field(default_factory=dict)
    """In the researcher's words. "same" and "different" refer to the first study of a comparison."""
    derived: dict[str, str] = field(default_factory=dict)
    """The properties that this package worked out. A stated one takes precedence."""
    simulated: bool = False

    def __post_init__(self) -> None:
        check_properties([*self.properties, *self.derived])
        if not self.figures:
            raise InputError(f"{self.name}: has no figures")
        for figure in self.scale_min.keys() - self.figures.keys():
            raise InputError(f"scale_min names {figure!r}, which is not among the figures")

    @classmethod
    def of(cls, analysis: Analysis, name: str, study: Study | None = None) -> Self:
        """The results after exclusions, and those from before if they differ. `study` adds the properties."""
        if study is not None:
            strangers = set(analysis.answers.frame["system"].unique()) - {"", *study.systems}
            if strangers:
                source = analysis.answers.source
                raise InputError(f"{source}: is not from this study, which has no system {min(strangers)!r}")
        figures = _figures(analysis.after_exclusions or analysis.all_raters)
        if analysis.after_exclusions:
            figures |= {figure + ALL_RATERS: pair for figure, pair in _figures(analysis.all_raters).items()}
        return cls(
            name,
            {figure: value for figure, (value, _) in figures.items()},
            {figure: low for figure, (_, low) in figures.items() if low is not None},
            dict(study.properties) if study else {},
            _derive(analysis, study),
            analysis.answers.simulated,
        )

    @property
    def criteria(self) -> set[str]:
        """Those that have a figure for each system."""
        return {figure.rpartition(": ")[0] for figure in self.figures} - {""}

    @property
    def systems(self) -> set[str]:
        return {figure.rpartition(": ")[2] for figure in self.figures if ": " in figure}

    @classmethod
    def load(cls, path: PathLike) -> Self:
        return stored.load(path, "findings", cls)

    def save(self, path: PathLike) -> None:
        stored.save(path, "findings", self)


def is_a_score(heading: str) -> bool:
    """Whether a paper's heading says only that its figures are the scores, and not of which criterion."""
    return bool(
        re.fullmatch(
            r"(bestworst|bws|mean|average)?(scores?|scale|scaling|rating|value)?", heading_key(heading)
        )
    )


def _figures(results: Results) -> dict[str, tuple[float, float | None]]:
    """Named "Fluency" over all systems, "Fluency S1" for a question and "Fluency: ours" for a system."""
    figures: dict[str, tuple[float, float | None]] = {}
    for name, criterion in results.criteria.items():
        low = criterion.scale[0] if criterion.scale else 0 if criterion.kind in COUNTED else None
        scores = {name: criterion.overall} if criterion.overall else {}
        scores |= {f"{name} {question}": score for question, score in criterion.questions.items()}
        scores |= {f"{name}: {system}": score for system, score in criterion.systems.items()}
        figures |= {figure: (score.score, low) for figure, score in scores.items()}
    return figures


def _derive(analysis: Analysis, study: Study | None) -> dict[str, str]:
    """Descriptions that are equal where the property is. A digest stands in for long text."""
    methods = sorted(set(analysis.answers.frame["method"].unique()) - {"import", ""})
    flagged, excluded = analysis.flagged.keys(), analysis.excluded.keys()
    checks = ["marks checked", f"one-value raters {'excluded' if flagged <= excluded else 'kept'}"]
    if excluded - flagged:
        checks.append("others excluded by the analyst")
    derived = {
        "code": f"t2tlib {__version__}",
        "quality_assurance": "; ".join(checks),
        **({"collection": ", ".join(methods)} if methods else {}),
    }
    if study is None:
        return derived
    criteria = defaultdict(list)
    for question in study.questions:
        criteria[question.criterion or question.name].append(question.name)
    scales = (f"scale {q.low} to {q.high}" if q.kind == "scale" else q.kind for q in study.questions)
    texts = sorted((text.system, text.text) for item in study.items for text in item.texts)
    derived |= {
        "measurand": f"{', '.join(criteria)}; wording {digest([q.text for q in study.questions])[:6]}",
        "modes": ("relative" if study.layout == "pairs" else "absolute")
        + (", against the input" if any(item.tables for item in study.items) else ", text alone"),
        "elicitation": ", ".join(dict.fromkeys(scales)),
        "aggregation": "wins minus losses"
        if study.layout == "pairs"
        else "means of " + ", ".join("+".join(names) for names in criteria.values()),
        "test_set": f"{len(study.items)} items; texts {digest(texts)[:6]}",
        "procedure": f"{study.order} order, {study.raters_per_page or 'all'} raters on each page",
        "instructions": f"{study.language}; wording {digest(study.instructions)[:6]}",
    }
    if methods:
        derived["interface"] = f"t2tlib {', '.join(methods)}; {study.layout}"
    return derived
