"""Errors whose message is meant for the user."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the file, the place and the cause; `t2t` prints it and exits with 2."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows this in place of the stack."""
        return [f"InputError: {self}"]


class FolderInUse(InputError):
    """The folder holds another run, or another job is writing to it."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest spelling if there is one."""
    choices = sorted(known)
    close = get_close_matches(name, choices, n=1)
    hint = f"did you mean {close[0]!r}? " if close else ""
    return InputError(f"unknown {kind} {name!r}; {hint}choose from: {', '.join(choices) or '(none)'}")


@contextmanager
def located(place: object) -> Iterator[None]:
    """Puts `place` before the message of an `InputError` that is raised inside it."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None
