"""Safetensors files with a checksum, because the format itself only notices a file that is cut off."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Tensor

from t2tlib.errors import InputError
from t2tlib.io.files import write_atomically

_CHECKSUM = "crc32"


def save_tensors(path: Path, tensors: Mapping[str, Tensor], notes: Mapping[str, str] | None = None) -> None:
    on_host = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    metadata = {**(notes or {}), _CHECKSUM: _checksum(on_host, notes or {})}
    write_atomically(path, safetensors.torch.save(on_host, metadata))


def load_tensors(path: Path) -> tuple[dict[str, Tensor], dict[str, str]]:
    """The tensors and the notes. The file is opened once, so a training may replace it meanwhile."""
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    with intact(path):
        tensors = safetensors.torch.load(raw)
        notes = json.loads(raw[8 : 8 + int.from_bytes(raw[:8], "little")]).get("__metadata__") or {}
        stated = notes.pop(_CHECKSUM, None)  # the first release wrote none
        if stated not in (None, _checksum(tensors, notes)):
            raise InputError(f"{path}: is damaged (its content does not match its checksum)")
    return tensors, notes


def _checksum(tensors: Mapping[str, Tensor], notes: Mapping[str, str]) -> str:
    crc = zlib.crc32(json.dumps([sorted(tensors), sorted(notes.items())]).encode())
    for name in sorted(tensors):
        crc = zlib.crc32(tensors[name].reshape(-1).view(torch.uint8).numpy().data, crc)
    return f"{crc:08x}"


@contextmanager
def intact(path: Path) -> Iterator[None]:
    """Blames `path` for whatever goes wrong while its content is taken apart."""
    try:
        yield
    except InputError:
        raise
    except (SafetensorError, RuntimeError, LookupError, TypeError, ValueError, AttributeError) as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        raise InputError(f"{path}: is damaged, or belongs to another run ({cause})") from None
