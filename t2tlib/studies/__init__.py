"""Human evaluations, from system outputs to the tables of a paper, and how well they reproduce.

design -> `Study` -> a form for each rater -> `Answers` -> `Analysis` -> `Findings` -> `Comparison`

The forms and the report are views: see `t2tlib.widgets.rating` and `t2tlib.widgets.study_report`.
"""

from t2tlib.studies.analysis import Analysis, analyse
from t2tlib.studies.answers import Answers
from t2tlib.studies.collecting import collect
from t2tlib.studies.comparison import Comparison, compare
from t2tlib.studies.designs import best_worst_study, errors_study, facts_study, ratings_study
from t2tlib.studies.findings import Findings
from t2tlib.studies.importing import read_answers
from t2tlib.studies.mapping import ColumnMapping
from t2tlib.studies.planning import Spread, power, power_table, raters_needed
from t2tlib.studies.reading_findings import read_findings
from t2tlib.studies.reproducibility import Variation, cv_star, percent_change
from t2tlib.studies.simulation import example_study, simulate_answers
from t2tlib.studies.statistics import chi_squared
from t2tlib.studies.study import Item, Question, Study, Text
from t2tlib.studies.tables import Table
from t2tlib.studies.tabulating import tabulate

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
    "Table",
    "Text",
    "Variation",
    "analyse",
    "best_worst_study",
    "chi_squared",
    "collect",
    "compare",
    "cv_star",
    "errors_study",
    "example_study",
    "facts_study",
    "percent_change",
    "power",
    "power_table",
    "raters_needed",
    "ratings_study",
    "read_answers",
    "read_findings",
    "simulate_answers",
    "tabulate",
]
