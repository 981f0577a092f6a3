"""Both fans' reports side by side. Pointing at a sentence shows its trace."""

import html
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from t2tlib.errors import InputError
from t2tlib.football import Match, Report, Reporter
from t2tlib.football.lookup import languages_in
from t2tlib.football.match import SIDES
from t2tlib.football.ruleset import meaning
from t2tlib.io.files import PathLike
from t2tlib.widgets.view import View


class FootballView(View):
    """Shows `matches` one at a time, in any language of the templates, starting with `language`."""

    script = "football.js"
    style = "football.css"

    def __init__(
        self,
        matches: Match | Sequence[Match],
        language: str = "en",
        seed: int = 0,
        templates: PathLike | None = None,
    ) -> None:
        matches = [matches] if isinstance(matches, Match) else matches
        if not matches:
            raise InputError("there is no match to show")
        languages = list(dict.fromkeys([language, *languages_in(templates)]))
        reporters = [Reporter(name, seed, templates) for name in languages]
        pairs = [
            {reporter.language: [reporter.write(match, side) for side in SIDES] for reporter in reporters}
            for match in matches
        ]
        self._first = pairs[0][language]
        reports = [report for pair in pairs for both in pair.values() for report in both]
        rules = {rule for report in reports for sentence in report.sentences for rule in sentence.rules}
        data = {
            "languages": languages,
            "rules": {rule: meaning(rule) for rule in sorted(rules)},
            "matches": [
                {
                    "label": _label(match),
                    "source": match.source,
                    "doubts": match.doubts,
                    "reports": {name: [_describe(report) for report in both] for name, both in pair.items()},
                }
                for match, pair in zip(matches, pairs, strict=True)
            ],
        }
        super().__init__("Football reports for each side's fans", data)

    def static_html(self) -> str:
        columns = "".join(
            f'<article><p class="readers">{html.escape(_readers(report))}</p>{report._repr_html_()}</article>'
            for report in self._first
        )
        return f'<div class="t2t t2t-football"><div class="reports">{columns}</div></div>'


def _label(match: Match) -> str:
    details = ", ".join(map(str, filter(None, (match.date, match.awarded and "awarded"))))
    return f"{match} ({details})" if details else str(match)


def _readers(report: Report) -> str:
    return f"For fans of {report.match.home.name if report.audience == 'home' else report.match.away.name}"


def _describe(report: Report) -> dict[str, Any]:
    paragraphs = [[asdict(sentence) for sentence in paragraph] for paragraph in report.paragraphs]
    return {"readers": _readers(report), "paragraphs": paragraphs}
