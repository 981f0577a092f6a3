"""Holds each claim of a summary against the box score, and against other games where there are any."""

from t2tlib.metrics.checking.checker import Checker, check_all
from t2tlib.metrics.checking.findings import VERDICTS, Cell, Check, Finding, tally
from t2tlib.metrics.checking.schedule import Schedule
from t2tlib.metrics.extraction.claims import Context

__all__ = ["VERDICTS", "Cell", "Check", "Checker", "Context", "Finding", "Schedule", "check_all", "tally"]
