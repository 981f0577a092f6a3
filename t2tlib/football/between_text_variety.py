"""Module 4, between-text variety: a report avoids the templates of the one before it."""

from collections import deque
from collections.abc import Iterable, Sequence

from t2tlib.football.template import Template

REMEMBERED = 8  # reports


class Memory:
    """The wording of the last reports. Templates are known by their text, wherever they are filed."""

    def __init__(self) -> None:
        self._reports: deque[frozenset[str]] = deque([frozenset()], REMEMBERED)

    def remember(self, templates: Iterable[str]) -> None:
        self._reports.append(frozenset(templates))

    def fresh(self, fitting: Sequence[Template], in_this_report: Iterable[Template]) -> Sequence[Template]:
        """Those of `fitting` that neither report has used. A repeat is allowed only if nothing else fits."""
        used = {template.text for template in in_this_report}
        new = [template for template in fitting if template.text not in self._reports[-1]] or fitting
        return [template for template in new if template.text not in used] or new

    def recent_uses(self, template: Template) -> int:
        """Banning only the last report's templates would still let two favourites take turns."""
        return sum(template.text in report for report in self._reports)
