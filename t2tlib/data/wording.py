"""What a domain's texts say that its tables may not hold. `support.py` reads texts by it."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Wording:
    beyond: frozenset[str] = frozenset()
    """Words, in lower case, of statements that no table holds: injuries, the next game."""
    needs: Mapping[str, str] = field(default_factory=dict)
    """Words that may be used only where a column has values."""
    counted_by: Mapping[str, str] = field(default_factory=dict)
    """Words that may be used only in a sentence that copies from a column."""
    capitalised: frozenset[str] = frozenset()
    """Words with capitals or digits that are neither names nor figures."""
    idioms: frozenset[tuple[str, str]] = frozenset()
    """Pairs of words in which the number states no figure, as in "three-point range"."""
    rewordings: tuple[tuple[str, str], ...] = ()
    """Patterns of tokens that imply a figure, each with a replacement that states it."""
    optional: tuple[tuple[str, ...], ...] = ()
    """Groups of columns that users' tables often lack."""
    closing: frozenset[str] = frozenset()
    """Words that mark a sentence, other than the first, as part of a text's close."""
