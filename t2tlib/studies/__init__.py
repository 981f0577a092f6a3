"""Human evaluations, from system outputs to the tables of a paper, and how well they reproduce.

design -> `Study` -> a form for each rater -> `Answers` -> `Analysis` -> `Findings` -> `Comparison`

The forms and the report are views: see `t2tlib.widgets.rating` and `t2tlib.widgets.study_report`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
