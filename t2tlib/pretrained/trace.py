"""What a language model weighed while it read a text, by cell."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from torch import Tensor

from t2tlib.data.alignment import align
from t2tlib.data.domain import domain_of
from t2tlib.data.text import SPELLED
from t2tlib.generation.prompts import Place, Prompt
from t2tlib.inspection.cells import cell_read
from t2tlib.model.trace import ALTERNATIVES, Alternative, Trace, Weights
from t2tlib.pretrained.heads import chosen_heads
from t2tlib.pretrained.passage import Passage

SHARES = ("cell", "row", "column", "time", "other")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PromptTrace(Trace):
    """`alpha` is a word's attention to each cell's values, as a share of its attention to all cells, and
    `delta` parts that among the cell's dates. There is no copy switch: a source is a cell that holds the
    word. An alternative is the first token of another word."""

    prompt: Prompt
    choice: str
    """Of heads, as the setting `attention_heads` words it."""
    heads: NDArray[np.bool_]
    """(layer head): those whose attention is averaged."""
    on_cells: Weights
    """How much of each word's attention went to cells, and not to the rest of the prompt or the text."""


def dated_attention(trace: Trace) -> NDArray[np.float32]:
    """(word row column games_ago), from 0 for tonight."""
    return trace.alpha.values[..., None] * (trace.delta.values if trace.delta else np.float32(1))


def attention_shares(trace: Trace) -> pd.DataFrame:
    """For each word of any model: the attention on its own cell, on the rest of that row and of that column,
    on that row's other games, and elsewhere. A word that is no cell's counts from the most attended one."""
    rows, lines = trace.game.rows, []
    for position, seen in enumerate(dated_attention(trace)):
        (i, j), ago = cell_read(trace, position), trace.games_ago[position]
        mates = [k for k, row in enumerate(rows) if k != i and row.columns == rows[i].columns]
        own, row, column = seen[i, j, ago], seen[i, :, ago].sum(), seen[mates, j, ago].sum()
        lines.append((own, row - own, column, seen[i].sum() - row, seen.sum() - seen[i].sum() - column))
    return pd.DataFrame(lines, columns=SHARES, dtype=float).clip(lower=0).rename_axis("position")


def make_trace(passage: Passage, choice: str) -> PromptTrace:
    prompt, words, tokenizer = passage.prompt, list(passage.words), passage.network.tokenizer
    game, heads = prompt.game, chosen_heads(passage.network, choice)
    dates = 1 + max(map(len, prompt.earlier)) * any(prompt.places[2])
    shape = len(game.rows), max(len(row.columns) for row in game.rows), dates
    seen, at, alternatives = np.zeros((len(words), *shape), np.float32), prompt.places, []
    for word, odds, attention in passage.watch():
        seen[word][at] = attention[heads].mean(0).cpu().numpy()
        alternatives.append(_alternatives(passage, word, odds))
    sources, alpha, on_cells = _sources(prompt, words, seen), seen.sum(-1), seen.sum((1, 2, 3))

    def named(values: NDArray[np.floating], *axes: str) -> Weights:
        labels = {"word": words, "games_ago": range(shape[-1])}
        return Weights(values.astype(np.float32), ("word", *axes), game, labels)

    tiny = np.finfo(np.float32).tiny
    return PromptTrace(
        game,
        words,
        prompt.earlier,
        (),
        alpha=named(alpha / (on_cells[:, None, None] + tiny), "row", "column"),
        delta=named(seen / (alpha[..., None] + tiny), "row", "column", "games_ago") if dates > 1 else None,
        chance=named(np.exp(passage.log_chances)),
        sources=[place and place[:2] for place in sources],
        games_ago=[place[2] if place else 0 for place in sources],
        alternatives=alternatives,
        choices=[len(tokenizer.own)] * len(words),
        prompt=prompt,
        choice=choice.strip().lower(),
        heads=heads.numpy(),
        on_cells=named(on_cells),
    )


def _alternatives(passage: Passage, word: int, odds: Tensor) -> list[Alternative]:
    network, written = passage.network, passage.ids[passage.tokens[word][0]]
    listed = [Alternative(passage.words[word], float(np.exp(passage.log_chances[word])))]
    for chance, token in zip(*(part.tolist() for part in odds.exp().topk(ALTERNATIVES)), strict=True):
        text = "</s>" if token in network.ends else network.tokenizer.decode([token]).strip()
        if text and token != written:
            listed.append(Alternative(text, chance))
    return sorted(listed, key=lambda other: -other.chance)[:ALTERNATIVES]


def _sources(prompt: Prompt, words: list[str], seen: NDArray[np.float32]) -> list[Place | None]:
    """Of the prompt's cells that the domain aligns a word with, the attention picks one. It may also pick an
    earlier cell that holds the word, which alignment seldom knows of."""
    shown, sources = {place: text for text, place in prompt.pieces if place}, list[Place | None]()
    for word in align(prompt.game, words, domain_of(prompt.game).schema):
        own = seen[len(sources)]
        places = [place for cell in word.sources if (place := (*cell, word.games_ago)) in shown]
        top = max(shown, key=own.__getitem__, default=None)
        if top and top[2] and word.text in (shown[top], SPELLED.get(shown[top])):
            places.append(top)
        sources += [max(places, key=own.__getitem__, default=None)] * len(word.text.split())
    return sources
