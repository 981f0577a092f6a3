"""One part of many traces as one DataFrame.

A game has some 200,000 pairs of a word and a cell. So labels are made once for each word and each place, and
the frame is put together a column at a time, from their codes.
"""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from t2tlib.errors import InputError
from t2tlib.model.trace import Trace, Weights

PARTS = [field.name for field in fields(Trace) if "Weights" in str(field.type)]


class _Piece(NamedTuple):
    """The labels of a game's weights. `is_kept` is (word place), where a place indexes all other axes."""

    words: pd.DataFrame
    places: pd.DataFrame
    is_kept: NDArray[np.bool_]


def weights_frame(traces: Iterable[tuple[int, Trace]], part: str, least: float | None = None) -> pd.DataFrame:
    """As `Weights.to_frame`, with each trace's number as `game`, and `guided` for each word. A place that
    never gets any weight, such as a date that a row lacks, has no line.

    Nor has a weight under `least`. So that they still sum to one, gamma goes by its row's beta, and delta by
    its cell's alpha. The default is 0, but 0.001 for delta, of which a game has half a million."""
    least = 0.001 * (part == "delta") if least is None else least
    if not 0 <= least <= 1:
        raise InputError(f"least: expected a weight from 0 to 1, found {least}")
    pieces, weights = [], bytearray()  # which grows in place, where joining arrays would hold them twice
    for number, trace in traces:
        piece, kept = _piece(number, trace, part, least)
        pieces.append(piece)
        weights += kept.tobytes()
    ends = np.cumsum([np.count_nonzero(piece.is_kept) for piece in pieces])
    columns: dict[str, Any] = {}
    for axis, frames in enumerate(([p.words for p in pieces], [p.places for p in pieces])):
        for name, labels in pd.concat(frames).items():
            codes, categories = _compact(labels)
            column = np.empty(ends[-1], codes.dtype)
            by_game = np.split(codes, np.cumsum(list(map(len, frames)))[:-1])
            for piece, own, lines in zip(pieces, by_game, np.split(column, ends[:-1]), strict=True):
                lines[:] = np.broadcast_to(np.expand_dims(own, 1 - axis), piece.is_kept.shape)[piece.is_kept]
            columns[str(name)] = (
                column if categories is None else pd.Categorical.from_codes(column, categories)
            )
    return pd.DataFrame(columns | {"weight": np.frombuffer(weights, np.float32)}, copy=False)


def _piece(number: int, trace: Trace, part: str, least: float) -> tuple[_Piece, NDArray[np.float32]]:
    weights: Weights | None = getattr(trace, part)
    if weights is None:
        raise InputError(f"this model's trace has no {part}")
    words, axes, values = pd.DataFrame({"game": [number]}), weights.axes, weights.values[None]
    if axes[0] == "word":
        labels = {"position": range(len(trace.tokens)), "word": trace.tokens, "guided": trace.guided}
        words, axes, values = pd.DataFrame({"game": number, **labels}), axes[1:], weights.values
    # In place of the weights go their indices, so that the frame tells where each of its lines came from.
    indices = np.arange(np.prod(values.shape[1:], dtype=int)).reshape(values.shape[1:])
    places = replace(weights, values=indices, axes=axes).to_frame() if axes else pd.DataFrame({"weight": [0]})
    taken = places.pop("weight").to_numpy()
    flat = values.reshape(len(values), indices.size)[:, taken]
    sizes, above = flat, {"gamma": trace.beta, "delta": trace.alpha}.get(part)
    if above is not None:
        sizes = above.values.reshape(len(values), -1)[:, taken // values.shape[-1]]
    is_kept = np.broadcast_to(flat.any(0) | (not axes), flat.shape)
    if least:
        is_kept = is_kept & (sizes >= least)
    return _Piece(words, places, is_kept), flat[is_kept].astype(np.float32)


def _compact(labels: pd.Series) -> tuple[NDArray[Any], pd.Index | None]:
    """Numbers in two bytes where they fit, and for text its codes and categories."""
    if labels.dtype == bool:
        return labels.to_numpy(), None
    if pd.api.types.is_integer_dtype(labels):
        return labels.to_numpy(np.int16 if labels.max() < 2**14 else np.int32), None
    text = pd.Categorical(labels, labels.unique())
    return text.codes, text.categories
