"""What a user tells a reader about a file: `--column` and `--skip-bad`."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from t2tlib.errors import InputError

_SHOWN = 3


@dataclass(frozen=True)
class ReadingOptions:
    columns: Mapping[str, str] = field(default_factory=dict)
    """For a column of ours, its heading in the user's table."""
    skip_bad: bool = False
    """Whether a game with a fault is left out with a warning, where it would stop the reading."""


PLAINLY = ReadingOptions()


class SeenHeading(str):
    """A heading that another input of the command has, so that the games need not."""


class Faults:
    """The faults of single games. The first is raised, unless bad games are to be skipped."""

    def __init__(self, skip_bad: bool = False) -> None:
        self.skip_bad = skip_bad
        self.errors: list[InputError] = []

    def add(self, error: InputError) -> None:
        if not self.skip_bad:
            raise InputError(f"{error} (--skip-bad reads the other games)") from None
        self.errors.append(error)

    def report(self, any_left: bool) -> None:
        """Warns of each fault. If no game is left, the first one is raised after all."""
        if self.errors and not any_left:
            raise self.errors[0]
        for message in dict.fromkeys(map(str, self.errors)):
            warnings.warn(f"left out: {message}", stacklevel=3)


def some(cases: Sequence[str]) -> str:
    """The first few of `cases`, for a warning."""
    more = f"; and {len(cases) - _SHOWN} more" if len(cases) > _SHOWN else ""
    return f"{'; '.join(cases[:_SHOWN])}{more}"
