"""What one rater has entered in a form, still blind."""

from dataclasses import dataclass, field
from typing import Self

from t2tlib.io import limits
from t2tlib.io.files import PathLike
from t2tlib.studies import stored


@dataclass(frozen=True)
class Response:
    rater: str
    form: str
    """The form's fingerprint."""
    method: str
    """How it was filled in: "widget", "web form", "workbook" or "simulation"."""
    simulated: bool = False
    answers: dict[str, str] = field(default_factory=dict)
    """The chosen option's label or the typed count, by the field's key. Double marks are joined by " | ".

    An answer that was taken back in a web form stays, empty, so that no older copy restores it unasked.
    """
    comment: str = ""
    cells: dict[str, str] = field(default_factory=dict)
    """Where a field stands in a workbook."""

    def __post_init__(self) -> None:
        limits.TEXT.check(len(self.comment), "the comment")  # so that whatever is saved can be read again

    @classmethod
    def load(cls, path: PathLike) -> Self:
        return stored.load(path, "response", cls)

    def save(self, path: PathLike) -> None:
        stored.save(path, "response", self)
