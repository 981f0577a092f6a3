"""Module 8, text collection: makes paragraphs of the parts, and sets each sentence with its trace."""

from collections.abc import Mapping

from t2tlib.football.filling import Draft, Fill, plain_text
from t2tlib.football.grammar import Grammar
from t2tlib.football.report import FilledSlot, Sentence
from t2tlib.football.topic import Part

Paragraph = tuple[Part, list[Draft]]
LONG_COURSE = 7  # topics; a longer course of play gets a new paragraph at each break
_BREAKS = ("half_time", "extra_time")


def collect_text(parts: Mapping[Part, list[Draft]]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    for part, drafts in parts.items():
        paragraphs.append((part, []))
        for index, draft in enumerate(drafts):
            paragraphs[-1][1].append(draft)
            has_halves = len(paragraphs[-1][1]) > 1 and index < len(drafts) - 2
            if draft.topic.kind in _BREAKS and len(drafts) >= LONG_COURSE and has_halves:
                paragraphs.append((part, []))
    return [(part, drafts) for part, drafts in paragraphs if drafts]


def set_sentence(draft: Draft, part: Part, grammar: Grammar) -> Sentence:
    raw = plain_text(draft.pieces())
    margin = len(raw) - len(raw.lstrip())
    text = grammar.capitalise(raw.strip())
    if text.endswith("..") and not draft.template.text.endswith(".."):  # a name that ends in a full stop
        text = text[:-1]
    slots: list[FilledSlot] = []

    def trace(pieces: list[str | Fill], start: int) -> None:
        for piece in pieces:
            end = start + len(plain_text([piece]))
            if isinstance(piece, Fill):
                phrase, source = piece.draft.template.origin if piece.draft else None, piece.slot.source
                slots.append(FilledSlot(piece.gap.slot, text[start:end], start, end, source, phrase))
                if piece.draft:
                    trace(piece.draft.pieces(), start)
            start = end

    trace(draft.pieces(), -margin)
    template = draft.template
    return Sentence(
        text=text,
        part=part,
        topic=draft.topic.kind,
        event=draft.topic.about if part == "course" else None,
        rules=template.conditions,
        template=template.text,
        origin=template.origin,
        fitting=draft.rivals,
        slots=tuple(slots),
        edits=tuple(draft.edits),
    )
