"""The twelve properties in which two studies are the same or differ (section 3.5 of Mille et al. 2021)."""

from collections.abc import Iterable

from t2tlib.errors import unknown

PROPERTIES = {
    "measurand": "Name and definition of the quality criterion",
    "modes": "Evaluation modes",
    "elicitation": "Method of response elicitation",
    "aggregation": "Method of aggregating responses",
    "code": "Code used for the analysis",
    "test_set": "Test set",
    "preparation": "Preparatory steps",
    "procedure": "Procedure of applying the method",
    "collection": "Response collection method",
    "quality_assurance": "Quality assurance",
    "instructions": "Instructions to evaluators",
    "interface": "Evaluation interface",
}


def check_properties(names: Iterable[str]) -> None:
    for name in names:
        if name not in PROPERTIES:
            raise unknown("property", name, PROPERTIES)
