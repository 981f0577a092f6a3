"""Figures of two texts: before and after a change, and by two models."""

import pandas as pd

from t2tlib.data.text import counted, detokenise
from t2tlib.generation.summary import Summary
from t2tlib.widgets.board import MARGIN, Board, Word, words_of
from t2tlib.widgets.readings import system_name
from t2tlib.widgets.theme import ACCENT, ADDED, MUTED, RIVAL, WRONG, Chart
from t2tlib.widgets.what_if import readable_changes


def marked_words(summary: Summary, copied: str = ACCENT) -> list[Word]:
    """The text, with copied words in colour, those of a rule in italics, and wrong facts underlined."""
    words, trace = words_of(summary.tokens), summary.trace
    for word, source, is_ruled in zip(words, trace.sources, trace.ruled, strict=False) if trace else ():
        word.colour, word.italic = copied if source else MUTED if is_ruled else word.colour, is_ruled
    for error in summary.check.errors if summary.check else ():
        for word in words[error.start : error.end]:
            word.wrong = True
    return words


def mark_keys(summary: Summary, copied: str = ACCENT) -> list[tuple[Word, str]]:
    """The legend of `marked_words`."""
    keys = [(Word("word", colour=copied), "copied")] if summary.trace else []
    if summary.trace and summary.trace.rules:
        keys.append((Word("word", colour=MUTED, italic=True), "chosen by a rule"))
    return keys + ([(Word("word", wrong=True), "wrong fact")] if summary.check else [])


def word_frame(summary: Summary) -> pd.DataFrame:
    """A line per token: what the trace knows of it, and whether it is part of a wrong fact."""
    plain = {"position": range(len(summary.tokens)), "word": summary.tokens}
    frame = summary.trace.to_frame() if summary.trace else pd.DataFrame(plain)
    return frame.assign(wrong=[word.wrong for word in marked_words(summary)]) if summary.check else frame


def difference_figure(before: Summary, after: Summary) -> Chart:
    """One text in which what `after` lost is struck out, and what it gained is coloured."""
    old, new = words_of(before.tokens), words_of(after.tokens)
    words, lines = [], []
    for change in readable_changes(before, after):
        lost, gained = [old[i] for i in change.old], [new[i] for i in change.new]
        if change.kind != "same":
            words += [Word(word.text, word.space, WRONG, struck=True) for word in lost]
            gained = [Word(word.text, word.space, fill=(ADDED, 0.1)) for word in gained]
        words += gained
        texts = [before.tokens[i] for i in change.old], [after.tokens[i] for i in change.new]
        lines.append((change.kind, change.old.start, change.new.start, *map(detokenise, texts)))
    numbers = pd.DataFrame(lines, columns=["kind", "old_position", "new_position", "before", "after"])
    page = Board(f"What if: {after.game}", numbers)
    for phrase in after.intervention.describe():
        page.line(phrase, 9, MUTED)
    if before.tokens == after.tokens:
        page.line("The text is the same as before.")
    page.prose(words)
    removed, added = Word("word", colour=WRONG, struck=True), Word("word", fill=(ADDED, 0.1))
    page.legend([(removed, "removed"), (added, "added")])
    return page.close()


def comparison_figure(first: Summary, second: Summary) -> Chart:
    """Two texts about one game side by side, with the checker's counts."""
    sides = {"first": (first, ACCENT), "second": (second, RIVAL)}
    frames = [word_frame(s).assign(side=side, system=system_name(s)) for side, (s, _) in sides.items()]
    page = Board(str(first.game), pd.concat(frames, ignore_index=True), 720)
    top, bottoms, half = page.y, [], page.width / 2
    for place, (summary, colour) in enumerate(sides.values()):
        page.y, left = top, MARGIN + place * half
        title, check = f"{system_name(summary)}: {counted(len(summary.tokens), 'token')}", summary.check
        facts = f", {check.count('supported')} supported, {len(check.errors)} wrong" if check else ""
        page.line(title + facts, 9, colour, left)
        page.prose(marked_words(summary, colour), left, left + half - 2 * MARGIN)
        bottoms.append(page.y)
    page.y = max(bottoms)
    page.legend(mark_keys(first, ACCENT)[: bool(first.trace)] + mark_keys(second, RIVAL))
    return page.close()
