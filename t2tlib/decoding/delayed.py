"""The second pass of DEL: the delayed copy replaces the provisional fillers of a finished template."""

import dataclasses
from collections.abc import Iterable, Sequence
from itertools import accumulate

import numpy as np

from t2tlib.config import Config
from t2tlib.data.batches import collate_records, pad
from t2tlib.data.examples import Example
from t2tlib.data.text import SENTENCE_ENDS, SPELLED
from t2tlib.data.vocabulary import START, Vocabulary
from t2tlib.decoding.beam import Hypothesis
from t2tlib.model.baselines.delayed import DelayedNetwork
from t2tlib.model.system import NO_CELL, Previous, System


def fill_slots(
    network: System,
    examples: Sequence[Example],
    found: Sequence[Hypothesis],
    vocabulary: Vocabulary,
    config: Config,
) -> list[Hypothesis]:
    """The hypotheses with their slots filled. Those of any other system come back as they are."""
    if not isinstance(network, DelayedNetwork):
        return list(found)
    words = pad([np.array(draft.previous or [START]) for draft in found])
    cells = pad([np.array([NO_CELL, *draft.cells[:-1]]) - NO_CELL for draft in found]) + NO_CELL
    records = collate_records(examples).to(network.device)
    slots = network.fill(records, Previous(words.to(network.device), cells.to(network.device)))
    columns = records.columns.shape[2]
    filled = []
    for example, draft, places, chosen, real in zip(examples, found, *slots, strict=True):
        choices = zip(places[real].tolist(), chosen[real].tolist(), strict=True)
        text = _filled(draft, choices, example, columns, vocabulary)
        filled.append(_within_limit(text, draft, config.max_length))
    return filled


def _filled(
    draft: Hypothesis,
    choices: Iterable[tuple[int, int]],
    example: Example,
    columns: int,
    vocabulary: Vocabulary,
) -> Hypothesis:
    words, previous, cells = list(draft.words), list(draft.previous), list(draft.cells)
    rows = example.game.rows
    for place, cell in choices:
        row, column = divmod(cell, columns)
        value = rows[row].values[column] or ""
        spelled = words[place] in SPELLED.values() and value in SPELLED
        words[place], cells[place] = SPELLED[value] if spelled else value, cell
        as_it_is = int(example.values[row, column, 0])
        previous[place + 1] = vocabulary.value_id(words[place]) if spelled else as_it_is
    return dataclasses.replace(draft, words=words, previous=previous, cells=cells)


def _within_limit(text: Hypothesis, draft: Hypothesis, limit: int) -> Hypothesis:
    """Fillers differ in length, so a text that met the limit is cut here, after its last whole sentence."""
    lengths = list(accumulate(len(word.split()) for word in text.words))
    if max(len(" ".join(each.words).split()) for each in (text, draft)) < limit:
        return text
    fitting = [place + 1 for place, length in enumerate(lengths) if length <= limit]
    end = max([size for size in fitting if text.words[size - 1] in SENTENCE_ENDS] or fitting, default=0)
    return dataclasses.replace(
        text, words=text.words[:end], previous=text.previous[:end], cells=text.cells[:end]
    )
