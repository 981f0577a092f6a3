"""An invented season of two clubs, tables of every shape, and what a sound report of them is."""

import datetime
import random
import re

from t2tlib import make_config
from t2tlib.data.examples import make_timelines, prepare
from t2tlib.data.text import detokenise
from t2tlib.domains.basketball.domain import Basketball
from t2tlib.domains.basketball.schema import BASKETBALL, make_game, points, standings
from t2tlib.story.parser import Place

FIRST_DAY = datetime.date(2025, 1, 6)  # a Monday
UNREADABLE = r"\b(he|his|him|she|her|man|zero|None)\b|\b0-(of-|for-)?\d+ (3Pt|FT|FG|shoot)"
UNREADABLE += r"|(?<!Jr)[,.] ?[,.]|\bone (points|\w+s\b)|\ba 1[18]-"


def season(results, scored=None, rebounds=None, records=True, assists=1):
    """The Owls' games, one every other day. `results` is such as "WWL", and the lists are Remy Oak's."""
    games = []
    for played, result in enumerate(results, 1):
        wins = results[:played].count("W")
        teams = [
            {"TEAM-NAME": name, "TEAM-PTS": str(80 + played * (result == own))}
            | ({"TEAM-WINS": str(won), "TEAM-LOSSES": str(played - won)} if records else {})
            for name, own, won in (("Owls", "W", wins), ("Gulls", "L", played - wins))
        ]
        oak = {
            "PTS": scored[played - 1] if scored else 10,
            "REB": rebounds[played - 1] if rebounds else 4,
            "AST": assists,
        }
        home = [{"PLAYER_NAME": "Remy Oak"} | {column: str(figure) for column, figure in oak.items()}]
        day = FIRST_DAY + datetime.timedelta(2 * played - 2)
        games.append(make_game(day, *teams, home, [{"PLAYER_NAME": "Ivo Elm", "PTS": "12"}]))
    return games


def meeting(day, other, record=None, theirs=None, won=True, star="Remy Oak", unlisted=0):
    """The Owls at home, `day` days into the year. A record is such as "3-1"."""
    teams = [
        {"TEAM-NAME": name, "TEAM-PTS": str(score)}
        | (dict(zip(("TEAM-WINS", "TEAM-LOSSES"), own.split("-"), strict=True)) if own else {})
        for name, score, own in (("Owls", 25 + unlisted, record), (other, 21 if won else 40, theirs))
    ]
    players = (
        [{"PLAYER_NAME": name, "PTS": scored}]
        for name, scored in ((star, "25"), (f"Ivo {other}on", teams[1]["TEAM-PTS"]))
    )
    return make_game(FIRST_DAY + datetime.timedelta(day), *teams, *players)


def by_quarters(own, theirs, extra=(0, 0)):
    """The Owls against the Gulls, with each side's points in the quarters and in overtime."""
    teams = [
        {"TEAM-NAME": name, "TEAM-PTS": str(sum(scored) + more)}
        | {f"TEAM-PTS_QTR{n}": str(one) for n, one in enumerate(scored, 1)}
        for name, scored, more in zip(("Owls", "Gulls"), (own, theirs), extra, strict=True)
    ]
    players = ([{"PLAYER_NAME": name, "PTS": "20"}] for name in ("Remy Oak", "Ivo Elm"))
    return make_game(FIRST_DAY, *teams, *players)


def transfer():
    """Remy Oak plays once for the Terns, and then for the Owls."""
    before = [meeting(day, "Hares", record, star="Tal Birch") for day, record in ((0, "20-5"), (3, "21-5"))]
    teams = ({"TEAM-NAME": name, "TEAM-PTS": "9"} for name in ("Terns", "Rooks"))
    players = ([{"PLAYER_NAME": name, "PTS": "9"}] for name in ("Remy Oak", "Ada Reed"))
    elsewhere = make_game(FIRST_DAY + datetime.timedelta(1), *teams, *players)
    return [*before, elsewhere, meeting(5, "Gulls", "22-5")]


def with_records(game, history=()):
    config = make_config("story", "story")
    return prepare(game, BASKETBALL, config, make_timelines(history, BASKETBALL, config))


def drawn(game, chance, length=340):
    teller = Basketball().storyteller()
    place, tokens = Place.start(teller.outline(game, length)), []
    while token := chance.choice(place.next_tokens):
        tokens.append(token)
        place = place.after(token)
    return " ".join(teller.polished(game, tokens)).split()


def everything_said(game, history=()):
    told = with_records(game, history)
    return " ".join(" ".join(drawn(told, random.Random(seed), 0)) for seed in range(60))


def any_table(chance):
    """From one player to fifteen, with any columns missing; ties, shut-outs and huge scores are common."""
    most, is_tied = chance.choice([0, 3, 12, 30, 30, 30, 110]), chance.random() < 0.15
    has = {part: chance.random() < 0.6 for part in ("shots", "roles", "more", "quarters", "cities", "whole")}
    names = chance.sample(["Owls", "Oakfield", "Riverside Ladies", "St Mary's", "Heat", "Зенит"], 2)
    sides, teams = [], []
    for side, name in enumerate(names):
        limit = most if side else max(most, 2)
        players = [
            _player(chance, f"{side}{n}", limit, has, n < 5) for n in range(chance.choice([1, 2, 5, 9, 15]))
        ]
        total = sum(int(player["PTS"]) for player in players) + (0 if has["whole"] else chance.randint(0, 40))
        sides.append(players)
        teams.append(
            {"TEAM-NAME": name, "TEAM-PTS": str(min(total, 999))}
            | ({"TEAM-CITY": f"Town{side}"} if has["cities"] else {})
        )
    for team in teams:
        if is_tied:
            team["TEAM-PTS"] = str(max(int(other["TEAM-PTS"]) for other in teams))
        if has["quarters"]:
            cuts = [
                0,
                *sorted(chance.randint(0, int(team["TEAM-PTS"])) for _ in range(3)),
                int(team["TEAM-PTS"]),
            ]
            team |= {f"TEAM-PTS_QTR{n}": str(cuts[n] - cuts[n - 1]) for n in range(1, 5)}
    return make_game(FIRST_DAY, *teams, *sides)


def _player(chance, tag, most, has, starts):
    twos, threes, free = (chance.randint(0, most // share) for share in (3, 9, 4))
    letters = "".join(chr(ord("a") + int(digit)) for digit in tag)
    cells = {"PTS": 2 * twos + 3 * threes + free}
    if has["shots"]:
        cells |= {"FGM": twos + threes, "FGA": twos + threes + chance.randint(2, 9), "FG3M": threes}
        cells |= {"FG3A": threes + chance.randint(0, 2), "FTM": free, "FTA": free + chance.randint(0, 2)}
    if has["more"]:
        cells |= {
            column: chance.randint(0, top)
            for column, top in (("REB", 14), ("AST", 11), ("STL", 3), ("BLK", 2))
        }
    if has["roles"] and starts:
        cells["START_POSITION"] = "G"
    return {"PLAYER_NAME": f"Ann{letters} Berg{letters}"} | {
        column: str(value) for column, value in cells.items()
    }


def assert_sound(tokens, game, history):
    text, check = detokenise(tokens), Basketball().checkers(history)(game).check(tokens)
    assert [(f.about, detokenise(tokens[max(f.start - 15, 0) : f.end + 5])) for f in check.errors] == []
    assert not re.search(UNREADABLE, text), text
    winner, loser = standings(game)
    assert f"{points(winner)}-{points(loser)}" in detokenise(tokens[: tokens.index(".")])
    for side in game.tables[:2]:
        best = max(side.rows, key=points)
        assert best.entity.replace(",", "") in text or not points(best)
