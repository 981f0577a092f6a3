"""What the name of a round says: "Matchday 3", "Finals, Semifinals", "Quarter-finals - 2nd Leg"."""

import re
from typing import NamedTuple

from t2tlib.football.names import fold

KNOCKOUT = ("roundof32", "roundof16", "quarterfinal", "semifinal", "final")

_LEG = re.compile(r"[\s,|(–-]*\b(?:(1st|first|2nd|second)[ -]leg|leg ([12]))\b\)?", re.IGNORECASE)
_REPLAY = re.compile(r"[\s,|(–-]*\breplays?\b\)?", re.IGNORECASE)
_MATCHDAY = re.compile(r"(?i)match ?day \d+")
_LEAGUE = re.compile(r"(?i)regular|season|group|^league")
_GROUP = re.compile(r"(?i)group \w+")
_MAIN_STAGE = re.compile(r"(finals?|knockout)((stage|phase|round)s?)?|")


class Round(NamedTuple):
    stage: str
    name: str
    leg: int = 0
    """1 or 2 if the name says so."""
    is_replay: bool = False

    @classmethod
    def parse(cls, text: str, stage: str = "") -> "Round":
        found = _LEG.search(text)
        leg = 0 if not found else 1 if (found[1] or found[2]).lower() in ("1st", "first", "1") else 2
        *before, name = re.split(r", | \| ", _REPLAY.sub("", _LEG.sub("", text)).strip())
        return cls(", ".join(filter(None, (stage, *before))), name, leg, bool(_REPLAY.search(text)))

    @property
    def depth(self) -> int | None:
        """How far into a knockout competition the round lies."""
        key = fold(self.name).removesuffix("s")
        return KNOCKOUT.index(key) if key in KNOCKOUT else None

    @property
    def is_matchday(self) -> bool:
        return bool(_MATCHDAY.fullmatch(self.name))

    @property
    def of_ties(self) -> tuple[str, ...]:
        """Equal for both legs of a tie, and empty for a round of a league."""
        if not self.name or (_LEAGUE.search(f"{self.stage} {self.name}") and self.depth is None):
            return ()
        if self.is_matchday:  # some files call the two legs of a stage its matchdays
            return (self.stage,) if self.stage and self.name[-2:] in (" 1", " 2") else ()
        return self.stage, fold(self.name).removesuffix("s")

    @property
    def group(self) -> str:
        return next(filter(_GROUP.fullmatch, (self.name, *self.stage.split(", "))), "")

    @property
    def in_main_stage(self) -> bool:
        """False for play-offs and qualifying rounds, whose final is not the competition's."""
        return bool(_MAIN_STAGE.fullmatch(fold(self.stage)))
