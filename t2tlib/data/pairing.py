"""Which text is about which game: by the id, date or teams that it names, else by its index or place."""

import datetime
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from t2tlib.data.game import UNDATED, Game
from t2tlib.errors import InputError
from t2tlib.io.dates import readings
from t2tlib.io.texts import FILE_NAME, Text

_GAME_IDS = ("gameid", "matchid")
_IDS = (*_GAME_IDS, "game", "id", "customid", "gemid", "sportsettid", "file", FILE_NAME)
_DATES = ("date", "gamedate", "day")
_TEAMS = re.compile("(?:home|away|vis|visitors?|visiting)(?:team)?(?:name)?|team|opponent")
_MATCHES = ("game", "match", "matchup")
_DESCRIPTIONS = (*_MATCHES, "id", "customid", "file", FILE_NAME)
_MONTH = r"(?<![a-z])(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DATE = re.compile(
    rf"(?<!\d)(?:\d{{4}}([-_./])\d\d?\1\d\d?|\d\d?([-_./])\d\d?\2\d\d(?:\d\d)?|(?:19|20)\d{{6}}"
    rf"|(?:\d\d?[\W_]{_MONTH}|{_MONTH}[\W_]+\d\d?(?:st|nd|rd|th)?)[\W_]+\d{{4}})(?!\d)"
)
_UUID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}")
_LINKS = frozenset({"at", "and", "game", "v", "vs"})

Places = set[int]


class Name(NamedTuple):
    """All that a game can be called by."""

    label: str
    id: str
    spellings: frozenset[str]
    dates: frozenset[datetime.date]
    words: frozenset[str]

    @classmethod
    def of_game(cls, game: Game) -> "Name":
        spellings = frozenset(map(_plain, (str(game), game.label, game.title)))
        return cls(
            game.label, _plain(game.id), spellings, frozenset({game.date} - {UNDATED}), _words(game.title)
        )

    @classmethod
    def of_text(cls, text: Text) -> "Name":
        fields = text.fields
        described = " ".join(
            v for k, v in sorted(fields.items()) if k in _DESCRIPTIONS or _TEAMS.fullmatch(k)
        )
        written = [fields[key] for key in _DATES if key in fields]
        found = [date[0] for date in _DATE.finditer(described.casefold())]
        dates = frozenset(date for one in found or written for date in readings(one).values())
        own_id = next((fields[key] for key in _IDS if key in fields), "")
        label = " ".join(filter(None, [described, *written])) or own_id
        spellings = frozenset({_plain(fields.get("game", described))} - {""})
        return cls(label, _plain(own_id), spellings, dates, _words(described))


def for_games(texts: Sequence[Text], games: Sequence[Game]) -> list[Text]:
    """`texts` in the order of `games`. Unless they name their games, they may be too few or too many."""
    return _by_name(texts, [Name.of_game(game) for game in games], "the games") or in_order(texts)


def side_by_side(systems: Mapping[str, Sequence[Text]]) -> dict[str, list[Text]]:
    """Without the games: each system's texts in the order of the first that names them."""
    own = {system: _ordered(texts) or list(texts) for system, texts in systems.items()}
    names = {system: [Name.of_text(text) for text in texts] for system, texts in own.items()}

    def detail(system: str) -> tuple[int, int]:
        has_ids = any(key in text.fields for text in own[system] for key in _GAME_IDS)
        # A service's own id for each answer has words too, but none about the game.
        has_teams = any(
            key in _MATCHES or _TEAMS.fullmatch(key) for text in own[system] for key in text.fields
        )
        described = len({(name.dates, has_teams and name.words) for name in names[system]}) > 1
        return has_ids + described, len({name.id for name in names[system]})

    anchor = max(own, key=detail)
    found = {
        system: texts if system == anchor else _by_name(texts, names[anchor], f"the games of {anchor}")
        for system, texts in own.items()
    }
    named = {system: texts for system, texts in found.items() if texts}
    unnamed = {system: in_order(own[system]) for system in own if system not in named}
    if len(named) < 2:
        if lost := [system for system in unnamed if detail(system)[0]]:
            raise InputError(f"{anchor} and {lost[0]} name their games in different ways; pass --games")
        return {system: in_order(texts) for system, texts in own.items()}
    if unnamed and any(texts != own[system] for system, texts in named.items()):
        raise InputError(
            f"{', '.join(named)} hold their games in different orders, and {', '.join(unnamed)} names none; "
            "pass --games, in its order"
        )
    first = next(iter(named))
    order = [named[first].index(text) for text in own[first]]
    return {
        system: [named[system][n] for n in order] if system in named else unnamed[system] for system in own
    }


def in_order(texts: Sequence[Text]) -> list[Text]:
    """By their `index`, or by ids that count them, since a batch of answers may come back in any order."""
    if not any("index" in text.fields for text in texts):
        counted = next(filter(None, (_counting(texts, key) for key in (*_IDS, "idx"))), range(len(texts)))
        return [text for _, text in sorted(zip(counted, texts, strict=True), key=lambda pair: pair[0])]
    by_index: dict[int, Text] = {}
    for text in texts:
        index = _plain(written := text.fields.get("index", ""))
        if not (index.isdecimal() and len(index) < 10) or by_index.setdefault(int(index), text) is not text:
            found = f"found {written[:40]!r}" if written else "as the others have, but found none"
            raise InputError(f"{text.place}: expected an index of its own, {found}")
    return [by_index[index] for index in sorted(by_index)]


def _ordered(texts: Sequence[Text]) -> list[Text] | None:
    """None if the indices are at fault, which need not matter where the texts name their games."""
    try:
        return in_order(texts)
    except InputError:
        return None


def _counting(texts: Sequence[Text], key: str) -> list[int]:
    """The numbers under `key`, if they run from 0 or 1 without a gap. "request-2" counts, "G2" does not."""
    found = [re.fullmatch(r"(?:\D*[\W_])?(\d{1,9})", _plain(text.fields.get(key, ""))) for text in texts]
    numbers = [int(number[1]) for number in found if number]
    return numbers if sorted(numbers) in ([*range(len(texts))], [*range(1, len(texts) + 1)]) else []


def _by_name(texts: Sequence[Text], games: Sequence[Name], whose: str) -> list[Text] | None:
    """None if the texts say nothing of their games."""
    if not texts:
        return None
    texts = (ordered := _ordered(texts)) or list(texts)
    names, everything = [Name.of_text(text) for text in texts], set(range(len(games)))
    clues = [*_id_clues(texts, games), *_spelling_clues(texts, games), *_description_clues(names, games)]
    if not clues:
        for text in texts if len(games) > 1 and not any("index" in text.fields for text in texts) else ():
            for key in (*_GAME_IDS, "game"):
                said = text.fields.get(key, "0")
                if key in text.fields and not ((key == "game" and said.isdecimal()) or _counting(texts, key)):
                    raise InputError(
                        f"{text.place}: none of {whose} is known as {said[:60]!r}; give both the same ids, "
                        "name the teams and the date, or take the field out to pair them in order"
                    )
        return None
    open_to = [
        everything.intersection(*(places for clue in clues if (places := clue[n]) is not None))
        for n in range(len(texts))
    ]
    # A file's order may settle what its names leave open. A folder's is only the alphabet's.
    is_ordered = ordered and (FILE_NAME not in texts[0].fields or _counting(texts, FILE_NAME))
    if is_ordered and len(texts) == len(games) and all(n in places for n, places in enumerate(open_to)):
        return texts
    taken: dict[int, Text] = {}
    for n in sorted(range(len(texts)), key=lambda n: len(open_to[n])):
        free, said = sorted(open_to[n] - taken.keys()), f"{texts[n].place}: {names[n].label[:80]!r}"
        if not open_to[n]:
            raise InputError(f"{said} is none of {whose}")
        if not free:
            raise InputError(f"{said} has a text already, at {taken[min(open_to[n])].place}")
        if other := next((games[place] for place in free if games[place] != games[free[0]]), None):
            raise InputError(f"{said} could be {games[free[0]].label} or {other.label}; name it more fully")
        taken[free[0]] = texts[n]
    if missing := sorted(everything - taken.keys()):
        raise InputError(
            f"{texts[-1].place}: the texts end here, with none for {len(missing)} of {whose}, "
            f"the first being {games[missing[0]].label}"
        )
    return [taken[place] for place in range(len(games))]


Clue = Sequence[Places | None]
"""For each text, the games that one of its fields allows, or None where that says nothing."""


def _id_clues(texts: Sequence[Text], games: Sequence[Name]) -> Iterable[Clue]:
    by_id = _places([game.id] if game.id else [] for game in games)

    def called(said: str) -> Places:
        parts = _parts(said)
        return by_id.get(_plain(said)) or {n for part in parts for n in by_id.get(_plain(part), ())}

    for key in _IDS if by_id else ():
        clue = [called(text.fields[key]) if key in text.fields else None for text in texts]
        is_proof = all(clue) or (any(clue) and key != "game" and not _counting(texts, key))
        if is_proof or (key in _GAME_IDS and any(places is not None for places in clue)):
            yield clue
            return  # a row's number beside it could pass for another game's id


def _spelling_clues(texts: Sequence[Text], games: Sequence[Name]) -> Iterable[Clue]:
    """Under whatever heading."""
    spelt = _places(game.spellings | {game.id} for game in games)
    for key in {key for text in texts for key in text.fields}:
        said = [_plain(text.fields.get(key, "")[:200]) for text in texts]
        clue = [None if one.isdecimal() or not one else spelt.get(one) for one in said]
        if all(clue) or (key == "game" and any(clue)):
            yield clue


def _description_clues(names: Sequence[Name], games: Sequence[Name]) -> Iterable[Clue]:
    by_word, by_date = _places(game.words for game in games), _places(game.dates for game in games)
    # What all the texts share, such as a system's name or the day on which it ran, tells none apart.
    shared = frozenset.intersection(*(name.words for name in names)) if len(names) > 1 else frozenset()
    known = [[by_word[word] for word in name.words - shared if word in by_word] for name in names]
    if any(known):
        yield [set.intersection(*places) if places else None for places in known]
    dated = [
        {n for date in name.dates for n in by_date.get(date, ())} if name.dates else None for name in names
    ]
    if by_date and (any(dated) or len({name.dates for name in names}) > 1):
        yield dated


def _places(keys_of_each: Iterable[Iterable[Hashable]]) -> dict[Hashable, Places]:
    places = defaultdict(set)
    for place, keys in enumerate(keys_of_each):
        for key in keys:
            places[key].add(place)
    return dict(places)


def _plain(said: str) -> str:
    """A spreadsheet drops the zeros before a number, and pandas may put ".0" after it."""
    return re.sub(r"^0*(\d+?)(?:[.,]0+)?$", r"\1", " ".join(said.casefold().split()))


def _parts(said: str) -> list[str]:
    return re.findall(r"[^\W_]+", _DATE.sub(" ", _UUID.sub(" ", said.casefold())))


def _words(said: str) -> frozenset[str]:
    return frozenset(word for word in _parts(said) if not word.isdecimal()) - _LINKS
