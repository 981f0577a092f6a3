"""Shows checked summaries: each claim underlined by its verdict and linked to its cells."""

from collections.abc import Sequence
from html import escape
from typing import Any

from t2tlib.data.domain import domain_of
from t2tlib.data.findings import Check
from t2tlib.data.text import printed, spaces_before
from t2tlib.errors import InputError
from t2tlib.widgets.labels import heading, past_label
from t2tlib.widgets.view import View


class ClaimsView(View):
    """One check, or several with a menu to choose between them."""

    script = "claims.js"
    style = "claims.css"

    def __init__(self, checks: Check | Sequence[Check]) -> None:
        self.checks = [checks] if isinstance(checks, Check) else list(checks)
        if not self.checks:
            raise InputError("there are no checked summaries to show")
        subject = self.checks[0].game if len(self.checks) == 1 else f"{len(self.checks)} summaries"
        title = f"Facts checked: {subject}"
        super().__init__(title, {"summaries": [_summary(check) for check in self.checks]})

    def static_html(self) -> str:
        check = self.checks[0]
        corrections = {error.end - 1: error.expected for error in check.errors}
        wrong = {index for error in check.errors for index in range(error.start, error.end)}
        words, spaces = [], spaces_before(check.tokens)
        for index, token in enumerate(printed(check.tokens)):
            word = f"<u><b>{escape(token)}</b></u>" if index in wrong else escape(token)
            note = f" [{escape(str(corrections[index]))}]" if index in corrections else ""
            words.append(f"{' ' * spaces[index]}{word}{note}")
        return f'<div class="t2t"><h3>{escape(str(check.game))}</h3><p>{"".join(words)}</p></div>'


def _summary(check: Check) -> dict[str, Any]:
    game, schema = check.game, domain_of(check.game).schema
    groups = [row for row in game.rows if not set(schema.group_columns).isdisjoint(row.columns)]
    teams = {row.feature: row.entity for row in groups}
    tables, first_row = [], 0
    for table in game.tables:
        columns = [column for column in table.columns if column not in schema.name_columns]
        side = next((row.feature for row in table.rows if row not in groups), None)
        tables.append(
            {
                "title": f"{teams[side]} ({side})" if side in teams else table.name.capitalize(),
                "first": first_row,
                "columns": columns,
                "headings": list(map(heading, columns)),
                "rows": [[row.entity, *(row[column] for column in columns)] for row in table.rows],
            }
        )
        first_row += len(table.rows)
    findings = [
        {
            "span": [finding.start, finding.end],
            "verdict": finding.verdict,
            "about": finding.about,
            "expected": finding.expected,
            "games": list(map(past_label, finding.past)),
            "cells": [f"{row}:{'' if name in schema.name_columns else name}" for row, name in finding.cells],
        }
        for finding in check.findings
    ]
    return {
        "title": str(game),
        "tokens": printed(check.tokens),
        "spaces": [int(space) for space in spaces_before(check.tokens)],
        "findings": findings,
        "tables": [tables[-1], *tables[:-1]],
    }
