"""What a user tells a reader about a file: `--column` and `--skip-bad`."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field

from t2tlib.errors import InputError

_SHOWN = 3  # cases of a doubt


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
    """What is wrong or doubtful in a file. The first fault is raised, unless bad games are to be skipped."""

    def __init__(self, skip_bad: bool = False) -> None:
        self.skip_bad = skip_bad
        self.errors: list[InputError] = []
        self._doubts: dict[str, dict[str, None]] = {}

    def add(self, error: InputError) -> None:
        if not self.skip_bad:
            raise InputError(f"{error} (--skip-bad reads the other games)") from None
        self.errors.append(error)

    def doubt(self, warning: str, case: str) -> None:
        self._doubts.setdefault(warning, {})[case] = None

    def report(self, source: object, any_left: bool) -> None:
        """Warns of each fault and doubt. If no game is left, the first fault is raised after all."""
        if not any_left:
            raise self.errors[0] if self.errors else InputError(f"{source}: the list holds no games")
        for message in dict.fromkeys(map(str, self.errors)):
            warnings.warn(f"left out: {message}", stacklevel=3)
        for warning, cases in self._doubts.items():
            more = f"; and {len(cases) - _SHOWN} more" if len(cases) > _SHOWN else ""
            warnings.warn(f"{source}: {warning} ({'; '.join([*cases][:_SHOWN])}{more})", stacklevel=3)
