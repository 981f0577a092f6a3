"""What can go wrong while a file is written."""

import resource
from contextlib import contextmanager


@contextmanager
def full_disk(room=100):
    """The system itself refuses to let any file of this process grow past `room` bytes."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
