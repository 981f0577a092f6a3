"""Holds each claim of a summary against the box score, and against other games where there are any."""

from t2tlib.data.findings import VERDICTS, Cell, Check, Finding, tally
from t2tlib.domains.basketball.checking.checker import Checker
from t2tlib.domains.basketball.checking.schedule import Schedule
from t2tlib.domains.basketball.extraction.claims import Context
from t2tlib.metrics.checks import check_all

__all__ = ["VERDICTS", "Cell", "Check", "Checker", "Context", "Finding", "Schedule", "check_all", "tally"]
