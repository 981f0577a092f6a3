"""The beam search as a tree."""

from bisect import bisect_left

from matplotlib.patches import Patch

from t2tlib.errors import InputError
from t2tlib.generation.summary import Summary
from t2tlib.inspection.beam_tree import BeamTree
from t2tlib.widgets.theme import ACCENT, INK, LINE, MUTED, WRONG, Chart, themed_figure

_STEPS = 14
_FATES = {  # fill, edge, text
    "chosen": (ACCENT, ACCENT, "white"),
    "dropped": ("white", MUTED, INK),
    "ended": (LINE, MUTED, INK),
    "refused": ("white", WRONG, WRONG),
}


def beam_figure(tree: BeamTree | None, start: int = 0, stop: int = _STEPS) -> Chart:
    """The hypotheses from token `start` to `stop`, a step to a line, each with its word's chance."""
    if tree is None:
        raise InputError("this text was not found by a beam search, so there is no tree to draw")
    nodes, lanes = tree.window(start, stop), tree.lanes()
    if not nodes:
        raise InputError(f"the search has no words from token {start} to {stop}")
    used = sorted({lanes[place] for node in nodes for place in (node.id, node.parent) if place is not None})
    steps, widest, lanes = [node.step for node in nodes], len(used) - 1, [bisect_left(used, n) for n in lanes]
    numbers = tree.to_frame().iloc[[node.id for node in nodes]].reset_index(drop=True)
    with themed_figure(
        max(0.8 * widest + 1.6, 5.5), 0.58 * (max(steps) - min(steps)) + 1.6, numbers
    ) as figure:
        axes = figure.subplots()
        for node in nodes:
            fill, edge, ink = _FATES[node.fate]
            if node.parent is not None:
                ends = [lanes[node.parent], lanes[node.id]], [node.step - 0.7, node.step - 0.3]
                axes.plot(*ends, color=edge, linewidth=2 if node.fate == "chosen" else 0.7)
            axes.text(
                lanes[node.id], node.step, f"{node.word}\n{node.chance:.0%}", size=8, color=ink, ha="center",
                va="center", bbox={"boxstyle": "round,pad=0.2", "fc": fill, "ec": edge, "lw": 0.7},
            )  # fmt: skip
        title = f"Beam search from token {start}: each word with its chance"
        axes.set(xlim=(-0.6, widest + 0.6), ylim=(max(steps) + 0.6, min(steps) - 0.8), frame_on=False)
        axes.set(xticks=[], yticks=sorted(set(steps)), ylabel="step", title=title)
        fates = [fate for fate in _FATES if fate in set(numbers["fate"])]
        keys = [Patch(fc=_FATES[fate][0], ec=_FATES[fate][1], label=fate) for fate in fates]
        axes.legend(handles=keys, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=len(keys), frameon=False)
    return figure


def beam_around(summary: Summary, position: int) -> Chart:
    """The tree around one token, with the numbers of the whole tree."""
    start = max(0, min(position - _STEPS // 2, len(summary.tokens) - _STEPS))
    figure = beam_figure(summary.beam, start, start + _STEPS)
    figure.numbers = summary.beam.to_frame() if summary.beam else None
    return figure
