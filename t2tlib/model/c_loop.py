"""The loops of torch_loop.py, run from c_loop.c. In a narrow decoder, calls cost more than arithmetic."""

import ctypes
import os
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import torch
from torch import Tensor

from t2tlib.errors import InputError
from t2tlib.model.decoder import Memory

_PANEL = 32  # columns of a matrix that lie together
# Sums may be reordered. -ffast-math would also hide a NaN, and change the rounding of the whole process.
_FLAGS = "-O3 -march=native -fassociative-math -fno-signed-zeros -fno-trapping-math -shared -fPIC"


def forward(
    matrices: tuple[Tensor, ...], memory: Memory, keep: Tensor, working: tuple[Tensor, ...]
) -> tuple[Tensor | None, ...]:
    memory = _with_rows(memory)
    alpha, gamma = (keep.new_empty(keep.shape[1], *memory.cells.shape[:3]) for _ in range(2))
    beta = keep.new_empty(keep.shape[1], *memory.row_bias.shape)
    _call("forward", [matrix.mT for matrix in matrices], memory, keep, *working, alpha, beta, gamma)
    return alpha, beta, gamma


def backward(
    matrices: tuple[Tensor, ...],
    memory: Memory,
    keep: Tensor,
    working: tuple[Tensor, ...],
    arriving: tuple[Tensor, ...],
    block: int,
) -> tuple[Tensor, ...]:
    (_, gates, squashed, _, beta, _), (layers, _, games, width) = working, keep.shape
    d_inputs, d_carry = keep.new_zeros(layers, games, 2 * width), keep.new_zeros(layers, games, width)
    found = *map(torch.empty_like, (gates, squashed, beta, squashed)), d_inputs, d_carry
    _call("backward", matrices, _with_rows(memory), keep, *working, *arriving, *found, block=block)
    return found


def _with_rows(memory: Memory) -> Memory:
    """A flat attention is that over a single row, which gets all the weight whatever its key."""
    if memory.row_keys is not None:
        return memory
    return memory._replace(row_keys=memory.cells[:, :1, 0], row_bias=memory.row_bias[:, :1])


def _call(
    name: str, matrices: Sequence[Tensor], memory: Memory, keep: Tensor, *buffers: Tensor, block: int = 0
) -> None:
    """The buffers that C writes must be contiguous already."""
    cells, cell_bias, row_keys, row_bias = memory
    assert row_keys is not None
    layers, length, games, width = keep.shape
    rows, halved = row_bias.shape[1], cells.dtype == row_keys.dtype == torch.bfloat16
    loop = getattr(_library(width, halved), name)
    panels = (matrix.unflatten(-1, (-1, _PANEL)).transpose(-2, -3) for matrix in matrices)
    table = (part if halved else part.float() for part in (cells, row_keys))
    arrays = [t.contiguous() for t in (*panels, *table, cell_bias.float(), row_bias.float(), keep, *buffers)]
    sizes = layers, length, games, rows, cell_bias[0].numel() // rows, block
    loop(*sizes, *(ctypes.c_void_p(array.data_ptr()) for array in arrays))


@cache
def _library(width: int, bfloat16: bool) -> ctypes.CDLL:
    if width % _PANEL:
        raise InputError(f"setting c_loop needs a width that is a multiple of {_PANEL}, not {width}")
    command = f"{os.environ.get('CC', 'cc')} {_FLAGS} -DW={width} -DPANEL={_PANEL} -DBFLOAT16={bfloat16:d}"
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_suffix(".c"), Path(folder, "c_loop.so")
        try:
            subprocess.run([*shlex.split(command), source, "-o", built], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            raise InputError(f"setting c_loop needs GCC or Clang, as cc or in $CC: {error}") from None
        return ctypes.CDLL(str(built))
