"""What stands behind a word that a rule chose, in place of the network's weights."""

from t2tlib.data.game import Cell
from t2tlib.generation.summary import Summary
from t2tlib.inspection.cells import trace_of
from t2tlib.model.trace import Rule


def grounds(summary: Summary, rule: Rule) -> list[Cell]:
    """The cells that make a rule's sentence true: those that it copies, and those on which the checker
    rests its claims, such as the other players' points behind "led the team"."""
    trace = trace_of(summary)
    rows, findings = trace.game.rows, summary.check.findings if summary.check else ()
    checked = [
        (row, rows[row].columns.index(column))
        for claim in findings
        if claim.verdict == "supported" and rule.start <= claim.start < rule.stop
        for row, column in claim.cells
        if column in rows[row].columns
    ]
    copied = [(int(row), int(column)) for row, column in filter(None, trace.sources[rule.start : rule.stop])]
    return list(dict.fromkeys(copied + checked))
