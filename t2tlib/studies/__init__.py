"""Human evaluations, from system outputs to the tables of a paper, and how well they reproduce.

design -> `Study` -> a form for each rater -> `Answers` -> `Analysis` -> `Findings` -> `Comparison`

The forms and the report are views: see `t2tlib.widgets.rating` and `t2tlib.widgets.study_report`.
"""

from t2tlib.studies.analysis import Analysis, analyse
from t2tlib.studies.answers import Answers
from t2tlib.studies.collecting import collect
from t2tlib.studies.column_mapping import ColumnMapping
from t2tlib.studies.designs import best_worst_study, errors_study, facts_study, ratings_study
from t2tlib.studies.findings import Findings, read_findings
from t2tlib.studies.importing import read_answers
from t2tlib.studies.power_analysis import Spread, power, power_table, raters_needed
from t2tlib.studies.report_tables import tabulate
from t2tlib.studies.reproducibility import Comparison, compare, cv_star
from t2tlib.studies.simulation import example_study, simulate_answers
from t2tlib.studies.study import Item, Question, Study, Text

__all__ = [
    "Analysis",
    "Answers",
    "ColumnMapping",
    "Comparison",
    "Findings",
    "Item",
    "Question",
    "Spread",
    "Study",
    "Text",
    "analyse",
    "best_worst_study",
    "collect",
    "compare",
    "cv_star",
    "errors_study",
    "example_study",
    "facts_study",
    "power",
    "power_table",
    "raters_needed",
    "ratings_study",
    "read_answers",
    "read_findings",
    "simulate_answers",
    "tabulate",
]
