"""Pads examples into the tensors that the model reads."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from t2tlib.data.examples import Example, Reference
from t2tlib.data.vocabulary import NO_VALUE, PAD, START


@dataclass(frozen=True)
class _Tensors:
    def to(self, device: torch.device | str) -> Self:
        return type(self)(
            **{name: t.to(device, non_blocking=t.is_pinned()) for name, t in vars(self).items()}
        )

    def pin_memory(self) -> Self:
        """In memory from which a GPU can copy while it computes. `DataLoader` calls this."""
        return type(self)(**{name: tensor.pin_memory() for name, tensor in vars(self).items()})


@dataclass(frozen=True)
class Records(_Tensors):
    """The arrays of `Example` that the model reads, each with a leading game axis."""

    values: Tensor  # game row column date
    magnitudes: Tensor  # game row column date
    features: Tensor  # game row date
    entities: Tensor  # game row
    columns: Tensor  # game row column
    tables: Tensor  # game row
    copyable: Tensor  # game row column
    spellable: Tensor  # game row column

    def without_history(self) -> Self:
        dated = ("values", "magnitudes", "features")
        return dataclasses.replace(self, **{name: getattr(self, name)[..., :1] for name in dated})

    @property
    def real_cells(self) -> Tensor:
        return self.columns != PAD

    @property
    def real_rows(self) -> Tensor:
        return self.tables != PAD

    @property
    def filled_cells(self) -> Tensor:
        return (self.values[..., 0] != NO_VALUE) & self.real_cells

    @property
    def same_table(self) -> Tensor:
        """(game row other_row)."""
        return self.tables.unsqueeze(1) == self.tables.unsqueeze(2)


@dataclass(frozen=True)
class Texts(_Tensors):
    previous: Tensor  # game word: what the decoder reads before each word
    words: Tensor  # game word
    sources: Tensor  # game word row column: the cells that a word copies
    spelled: Tensor  # game word
    games_ago: Tensor  # game word: the date of those cells
    news: Tensor  # game row: as in `Reference`
    generated_at: Tensor  # the flat positions of generated words; found here, to spare a GPU the wait

    def blocks(self, size: int) -> "list[Texts]":
        """The texts cut after every `size` words."""
        whole = self.previous, self.words, self.sources, self.spelled, self.games_ago
        return [
            Texts(read, words, cells, spelled, ago, self.news, _generated_at(words, cells.flatten(2).any(-1)))
            for read, words, cells, spelled, ago in zip(*(p.split(size, 1) for p in whole), strict=True)
        ]


def _generated_at(words: Tensor, copied: Tensor) -> Tensor:
    return ((words != PAD) & ~copied).flatten().nonzero().squeeze(1)


def pad(arrays: Sequence[NDArray[Any]]) -> Tensor:
    """Stacks arrays, filling every axis up to its longest: with NaN if they hold floats, else with zeros."""
    shape = np.max([array.shape for array in arrays], axis=0)
    filling = {"b": np.False_, "f": np.float32("nan")}.get(arrays[0].dtype.kind, np.int64(0))
    stacked = np.full((len(arrays), *shape), filling)
    for index, array in enumerate(arrays):
        stacked[index][tuple(slice(size) for size in array.shape)] = array
    return torch.from_numpy(stacked)


def collate_records(examples: Sequence[Example]) -> Records:
    return Records(*(pad([getattr(e, f.name) for e in examples]) for f in dataclasses.fields(Records)))


def collate_texts(examples: Sequence[Example], references: Sequence[Reference]) -> Texts:
    previous, sources, copied = [], [], []
    for example, reference in zip(examples, references, strict=True):
        position, row, column = reference.sources.T
        mask = np.zeros((len(reference.words), *example.columns.shape), bool)
        mask[position, row, column] = True
        sources.append(mask)
        copied.append(np.bincount(position, minlength=len(mask)) > 0)
        # After a copy the decoder reads the cell's own id, which for a stranger is the stand-in's.
        read = reference.words.copy()
        as_written = ~reference.spelled[position]
        read[position[as_written]] = example.values[row, column, reference.games_ago[position]][as_written]
        previous.append(np.concatenate([[START], read[:-1]]))
    words, spelled, games_ago, news = (
        pad([getattr(reference, part) for reference in references])
        for part in ("words", "spelled", "games_ago", "news")
    )
    generated_at = _generated_at(words, pad(copied))
    return Texts(pad(previous), words, pad(sources), spelled, games_ago, news, generated_at)
