"""One entry of openfootball's JSON, played or not: its teams, round, status and scores."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from t2tlib.errors import InputError
from t2tlib.football.match import Score
from t2tlib.football.names import tidy
from t2tlib.football.rounds import Round

AWARDED, FINISHED = "awarded", "finished"
NO_RESULT = {
    "abandoned": "abandon|abd$|suspend|susp$|interrupt",
    "postponed": "postpone|pst$|ppd$|pp$",
    "cancelled": "cancel|canc$|notplayed",
    "annulled": "annul|void",
    "not finished": "scheduled|pending|timed|notstarted|ns$|tbd|live|inplay|inprogress|paused|ht$|halftime",
}
"""Each status under which a score is no result, with how its spellings start."""
_STATUSES = {
    AWARDED: "award|awd$|walkover|wo$|forfeit",
    FINISHED: "$|(match)?finish|final|fulltime|ft$|aet$|ap$|after(extra|et|pen)|pen(?!ding)|played|ended"
    "|complete|replay|reschedul|resumed",
    **NO_RESULT,
}
_OLD_SCORE_SUFFIXES = {"ht": "i", "ft": "", "et": "et", "p": "p"}


@dataclass(frozen=True, eq=False)
class Fixture:
    fields: dict[str, Any]
    place: str  # a JSON pointer
    round_name: str

    def text(self, key: str) -> str:
        return name_of(self.fields.get(key))

    @cached_property
    def teams(self) -> tuple[str, str]:
        return self.text("team1"), self.text("team2")

    @cached_property
    def round(self) -> Round:
        found = Round.parse(self.round_name, self.text("stage"))
        return found._replace(leg=int(leg)) if (leg := str(self.fields.get("leg"))) in ("1", "2") else found

    @property
    def group(self) -> str:
        return self.text("group") or self.round.group

    @cached_property
    def status(self) -> str | None:
        """None for a word that is not known."""
        written = re.sub(r"[\W_]", "", self.text("status").casefold())
        if "award" in written:  # also "abandoned, awarded"
            return AWARDED
        return next((status for status, start in _STATUSES.items() if re.match(start, written)), None)

    def score(self, period: str) -> Score | None:
        """After "ht", "ft", "et", or in the shoot-out, "p"."""
        stated = self.fields.get("score")
        if isinstance(stated, dict):
            pair = stated.get(period)
        elif stated is None:
            pair = [self.fields.get(f"score{number}{_OLD_SCORE_SUFFIXES[period]}") for number in (1, 2)]
        else:
            pair = stated if period == "ft" else None
        if pair in (None, [], [None, None]):
            return None
        written = (
            [re.fullmatch(r"(\d{1,3})(\.0)?", str(n).strip()) for n in pair] if isinstance(pair, list) else []
        )
        numbers = [int(found[1]) for found in written if found]
        if not len(written) == len(numbers) == 2:
            raise InputError(f"score/{period}: expected two whole numbers such as [2, 1], found {pair!r}")
        return Score(*numbers)


def name_of(value: Any) -> str:
    name = value.get("name") if isinstance(value, dict) else value
    return tidy(name) if isinstance(name, str) else ""


def fixtures_in(value: Any, place: str = "", round_name: str = "") -> Iterator[Fixture]:
    if isinstance(value, list):
        value = {"": value}
    if not isinstance(value, dict):
        return
    if "team1" in value:
        yield Fixture(value, place, name_of(value.get("round")))
    for key in ("matches", ""):
        for index, entry in enumerate(listed(value, key, place)):
            fields = entry if isinstance(entry, dict) else {}
            inside = f"{place}/{key}/{index}" if key else f"/{index}"
            yield Fixture(fields, inside, name_of(fields.get("round")) or round_name)
    if not place:
        for index, entry in enumerate(listed(value, "rounds", place)):
            if not isinstance(entry, dict):
                raise InputError(f"/rounds/{index}: expected a round with 'name' and 'matches'")
            yield from fixtures_in(entry, f"/rounds/{index}", name_of(entry))


def listed(fields: dict[str, Any], key: str, place: str = "") -> list[Any]:
    value = fields.get(key) or []
    if not isinstance(value, list):
        raise InputError(f"{f'{place}/{key}' if place else key}: expected a list")
    return value
