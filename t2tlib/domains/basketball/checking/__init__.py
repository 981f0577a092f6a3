"""Holds each claim of a summary against the box score, and against other games where there are any."""

from t2tlib.domains.basketball.checking.checker import Checker
from t2tlib.domains.basketball.checking.schedule import Schedule
from t2tlib.domains.basketball.extraction.claims import Context

__all__ = ["Checker", "Context", "Schedule"]
