"""Keeps two jobs from writing to one folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from t2tlib.errors import FolderInUse, InputError


@contextmanager
def sole_writer(lock_file: Path, job: str) -> Iterator[None]:
    """Refuses at once if another `job` holds the lock. The system frees it if this process is killed."""
    folder, lock = lock_file.parent, FileLock(lock_file, blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise FolderInUse(f"{folder}: another {job} is writing to this folder") from None
    except OSError as error:
        raise InputError(f"{folder}: cannot be used as a run's folder ({error.strerror})") from None
    try:
        yield
    finally:
        lock.release()
