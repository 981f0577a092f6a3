"""A folder into which a job writes files under names of its own choosing, beside whatever the user keeps."""

import hashlib
import json
import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, require_no_input, write_json

_BEING_WRITTEN = ""  # in place of a digest, so that whatever a killed job leaves is still its own


class OutputFolder:
    """The job replaces only files that it wrote and that nobody has changed. A hidden record lists them.

    A copy of the folder may lack that record. It is then the job's if the file `witness` contains `mark`.
    """

    def __init__(self, path: PathLike, job: str, witness: str, mark: bytes) -> None:
        self.path = Path(path)
        self._record = self.path / f".{job}.t2t.json"
        try:
            self._digests: dict[str, str] = dict(json.loads(self._record.read_bytes()))
        except (OSError, ValueError, TypeError):
            self._digests = {}
        self._unrecorded = not self._digests and contains(self.path / witness, mark)

    def made(self, name: str) -> bool:
        return self._unrecorded or self._digests.get(name) in (_BEING_WRITTEN, _digest(self.path / name))

    def require_free(self, names: Collection[str]) -> None:
        for name in names:
            require_no_input(file := self.path / name)
            if file.is_file() and not self.made(name):
                raise not_ours(file, "was changed after t2t wrote it" if name in self._digests else "")

    @contextmanager
    def writing(self, names: Collection[str]) -> Iterator[None]:
        """Refuses before anything is written, unless each of `names` is free."""
        self.require_free(names)
        write_json(self._record, self._digests | dict.fromkeys(names, _BEING_WRITTEN))
        try:
            yield
        finally:
            digests = self._digests | {name: _digest(self.path / name) for name in names}
            self._digests = {name: digest for name, digest in digests.items() if digest}
            write_json(self._record, self._digests)


def not_ours(file: Path, cause: str = "") -> InputError:
    cause = cause or "was not made by this command"
    return InputError(f"{file}: {cause}, and would be overwritten; move it, or choose another folder")


def contains(file: Path, mark: bytes) -> bool:
    return _is_readable(file) and mark in file.read_bytes()


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest() if _is_readable(file) else ""


def _is_readable(file: Path) -> bool:
    return os.access(file, os.R_OK) and file.is_file()
