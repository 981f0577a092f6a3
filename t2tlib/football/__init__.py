"""PASS: football reports by rule and template, written for each side's fans (Mille et al. 2021, section 2).

The paper's ten modules are the files `governing`, `topic_collection`, `lookup`, `between_text_variety`,
`ruleset`, `template_selection`, `filling`, `text_collection`, `information_variety` and `reference_variety`.
"""

from t2tlib.football.governing import Reporter
from t2tlib.football.lookup import copy_templates
from t2tlib.football.match import Match
from t2tlib.football.reading import load_matches
from t2tlib.football.report import Report, Sentence

__all__ = ["Match", "Report", "Reporter", "Sentence", "copy_templates", "load_matches"]
