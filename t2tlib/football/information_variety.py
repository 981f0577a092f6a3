"""Module 9, information variety: nothing is told twice.

A topic such as an assist or a second goal is collected in case the goal's own sentence leaves it out, and
dropped here if it did not. An optional clause goes when all its facts have been told.
"""

from collections.abc import Hashable

from t2tlib.football.filling import Draft, Fill, leaves, plain_text
from t2tlib.football.text_collection import Paragraph

Fact = tuple[str, Hashable]


def _facts(pieces: list[str | Fill]) -> set[Fact]:
    return {(piece.gap.slot, piece.slot.about) for piece in leaves(pieces) if isinstance(piece, Fill)}


def remove_repeats(paragraphs: list[Paragraph]) -> list[Paragraph]:
    told: set[Fact] = set()
    kept: list[Paragraph] = []
    for part, drafts in paragraphs:
        news: list[Draft] = []
        for draft in drafts:
            topic = draft.topic
            if any((name, topic.about) in told for name in topic.told_by):
                continue
            for clause in list(draft.clauses):
                optional, pieces = clause
                if optional and (facts := _facts(pieces)) and facts <= told:
                    draft.clauses.remove(clause)
                    draft.edits.append(f"left out “{plain_text(pieces).strip(' ,')}”: already told")
            news.append(draft)
            if part != "headline":  # the text has to stand without its headline
                about = topic.about if part == "course" else None
                told |= _facts(draft.pieces()) | {(rule, about) for rule in draft.template.conditions}
        kept.append((part, news))
    return [(part, drafts) for part, drafts in kept if drafts]
