"""The players of a PASS file. Its events name no team and spell players their own way."""

from collections import defaultdict
from dataclasses import replace
from urllib.parse import unquote

from t2tlib.errors import InputError
from t2tlib.football.match import SIDES, Minute, Person, Side
from t2tlib.football.names import fold, spell_out, split_full_name, split_initials
from t2tlib.football.xml_tree import Node
from t2tlib.io import limits

_ROLES = ("goalkeeper", "defender", "midfielder", "attacker", "substitute")


def read_minute(event: Node) -> Minute:
    try:
        return Minute.parse(event.get("Minute"))
    except InputError as error:
        raise InputError(f"{event.path}: {error}") from None


def read_person(entry: Node, side: Side | None) -> Person | None:
    """The shown name is the match record's own; the full name only adds a first name, if the two agree."""
    shown, full = (entry / "GoalComShownName").text, (entry / "Name").text
    if not shown and not full:
        return None
    given, surname = split_initials(shown) if shown else split_full_name(full)
    if shown and given:
        given = spell_out(given, surname, full)
    role = entry.tag.lower()
    return Person(surname, given, entry.path, side, role if role in _ROLES else "")


class Squad:
    def __init__(self, root: Node) -> None:
        self.players: list[Person] = []
        self._by_link: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        for side in SIDES:
            starters = [
                entry
                for child in (root / f"Lineups/{side.title()}").children()
                for entry in (child.children() if child.tag.lower()[:-1] in _ROLES else [child])
            ]
            for entry in starters:
                # More than eleven means that both teams were filed under one side.
                self._add(entry, side if len(starters) <= 11 else None)
            for entry in (root / f"Substitutes/{side.title()}").children():
                self._add(entry, side)
        for change in (root / "Events/SubstitutionList").children():
            self._substitute(change)

    def _add(self, entry: Node, side: Side | None) -> None:
        if player := read_person(entry, side):
            link = (entry / "GoalComWebsite").text
            slug = unquote(link.rpartition("/")[2])
            for spelling in filter(None, ((entry / "GoalComShownName").text, (entry / "Name").text, slug)):
                self._by_name[fold(spelling)].add(len(self.players))
            if link:
                self._by_link[link].add(len(self.players))
            self.players.append(player)
            limits.PLAYERS.check(len(self.players), entry.path)

    def _substitute(self, change: Node) -> None:
        minute = read_minute(change) if change.get("Minute") else None
        if (index := self._index(change.get("SubIn"))) is not None:
            self.players[index] = replace(self.players[index], came_on=minute)
        if (index := self._index(change.get("SubOut"))) is not None:
            self.players[index] = replace(self.players[index], went_off=minute)

    def _index(self, name: str, link: str = "") -> int | None:
        found = self._by_link.get(link) or self._by_name.get(fold(name))
        if not found and name:
            given, surname = split_full_name(name)
            words = set(map(fold, surname.split()))
            found = {
                index
                for index, player in enumerate(self.players)
                if fold(player.given[:1]) == fold(given[:1]) and fold(player.surname.split()[-1]) in words
            }
        return next(iter(found)) if found and len(found) == 1 else None

    def named_in(self, event: Node) -> Person | None:
        """The one player whom `event` can mean; failing that, its name as written, of no known side."""
        index = self._index(event.text, event.get("PlayerLink"))
        if index is not None:
            return self.players[index]
        given, surname = split_full_name(event.text)
        # No path as source: the same stranger in two events must be one person.
        return Person(surname, given, "not in the line-ups") if surname else None
