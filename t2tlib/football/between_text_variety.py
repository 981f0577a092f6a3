"""Module 4, between-text variety: a report avoids the templates of the one before it."""

from collections.abc import Iterable, Sequence

from t2tlib.football.template import Template


class Memory:
    """The wording of the last report. Templates are known by their text, wherever they are filed."""

    def __init__(self) -> None:
        self._last: frozenset[str] = frozenset()

    def remember(self, templates: Iterable[str]) -> None:
        self._last = frozenset(templates)

    def fresh(self, fitting: Sequence[Template], in_this_report: Iterable[Template]) -> Sequence[Template]:
        """Those of `fitting` that neither report has used. A repeat is allowed only if nothing else fits."""
        used = {template.text for template in in_this_report}
        new = [template for template in fitting if template.text not in self._last] or fitting
        return [template for template in new if template.text not in used] or new
