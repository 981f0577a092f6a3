"""From a summary to its claims: words, then names, then who and when each clause is about, then rules.

The package sees a game only through its `Roster`, which holds names and sides but no figures. So it cannot
choose an entity or a type because the table's value fits.
"""

from t2tlib.domains.basketball.extraction.extractor import extract_facts, relexicalise

__all__ = ["extract_facts", "relexicalise"]
