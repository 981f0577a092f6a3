"""A simulated league: the data that everything runs on when none is given. No team or player in it is real.

Players have a talent, and a form that drifts from game to game, so streaks arise and history tells something.
Every statement of a summary is true of its game or of the three before it.
"""

import dataclasses
import datetime
import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from t2tlib.data.game import Game, Row
from t2tlib.data.splits import Splits
from t2tlib.data.text import SPELLED, counted
from t2tlib.domains.basketball.schema import HOME, TEAMS, WEEKDAYS, Cells, make_game, points, standings
from t2tlib.domains.basketball.template import team_words

_TEAMS = (
    *(("Alderport", "Herons"), ("Brackwater", "Otters"), ("Cinder Falls", "Miners"), ("Dunmarrow", "Stags")),
    *(("Eastmere", "Comets"), ("Fernhollow", "Foxes"), ("Glenbarrow", "Pilots"), ("Highcairn", "Night Owls")),
    *(("Ironvale", "Anvils"), ("Juniper Bay", "Gulls"), ("Kestwick", "Lynx"), ("Larkmoor", "Bison")),
)
_FIRST_NAMES = (
    "Abel Anton Bram Caleb Cyrus Dario Desmond Elio Emeka Felix Gideon Hugo Idris Ivo Jonas Kofi Lars Leon "
    "Matteo Milo Nico Omar Oskar Pavel Rafael Remy Silas Soren Tariq Teo Viktor Yusuf"
)
_SURNAME_STARTS = "Ash Bram Cold Dun Elm Fair Gald Holl Kest Lark Mar Oak Pen Quill Rook Thorn"
_SURNAME_ENDS = "bourne cott dane fell garth mere quist rick vane wick"
_POSITIONS = ("F", "F", "C", "G", "G", None, None, None, None)
_HELD_OUT = 60  # games each for validation and test
_HOT = 22  # points


@dataclass
class _Player:
    name: str
    position: str | None
    talent: float
    form: float = 0.0


@dataclass
class _Team:
    city: str
    name: str
    players: list[_Player]
    wins: int = 0
    played: list[Game] = field(default_factory=list)


def simulate(seasons: int = 3, seed: int = 0) -> list[Game]:
    """Whole seasons of 264 games, in order of date, each game with a summary."""
    rng = random.Random(seed)
    surnames = [start + end for start in _SURNAME_STARTS.split() for end in _SURNAME_ENDS.split()]
    rng.shuffle(surnames)

    def player(position: str | None) -> _Player:
        name = f"{rng.choice(_FIRST_NAMES.split())} {surnames.pop()}"
        return _Player(name, position, rng.uniform(0.7, 1.5))

    teams = [_Team(city, name, list(map(player, _POSITIONS))) for city, name in _TEAMS]
    games = []
    for season in range(seasons):
        for team in teams:
            team.wins, team.played = 0, []
        date = datetime.date(2021 + season, 10, 20)
        for matches in _rounds(teams):
            games += [_play(home, visitors, date, rng) for home, visitors in matches]
            date += datetime.timedelta(rng.randint(1, 4))
    return games


_default_games = cache(simulate)


def simulated_splits() -> Splits:
    """Three seasons; the last 120 games are the validation and test games."""
    games = _default_games()
    return Splits(games[: -2 * _HELD_OUT], games[-2 * _HELD_OUT : -_HELD_OUT], games[-_HELD_OUT:])


def _rounds(teams: list[_Team]) -> Iterator[list[tuple[_Team, _Team]]]:
    """Everyone meets everyone four times, by the circle method."""
    fixed, *others = teams
    for leg, turn in itertools.product(range(4), range(len(others))):
        circle = [fixed, *others[turn:], *others[:turn]]
        pairs = [(circle[i], circle[-1 - i]) for i in range(len(teams) // 2)]
        yield [(b, a) if (leg + turn) % 2 else (a, b) for a, b in pairs]


def _line(player: _Player, rng: random.Random) -> dict[str, int]:
    def made(tries: int, chance: float) -> int:
        return sum(rng.random() < chance for _ in range(tries))

    player.form = 0.8 * player.form + rng.gauss(0, 0.13)
    minutes = rng.randint(28, 39) if player.position else rng.randint(12, 24)
    usage = max(0.2, player.talent + player.form)
    twos, threes, frees = (made(minutes, share * usage) for share in (0.22, 0.11, 0.09))
    touch = 0.2 * player.form
    two, three = made(twos, 0.51 + touch), made(threes, 0.35 + touch)
    boards = {"C": 0.3, "F": 0.2}.get(player.position or "", 0.12)
    line = {"MIN": minutes, "FGM": two + three, "FGA": twos + threes, "FG3M": three, "FG3A": threes}
    line |= {"FTM": made(frees, 0.77), "FTA": frees, "OREB": made(minutes, boards / 4)}
    line |= {
        "DREB": made(minutes, boards * 0.8),
        "AST": made(minutes, 0.18 if player.position == "G" else 0.06),
    }
    rates = {"TO": 0.055, "STL": 0.03, "BLK": 0.02}
    return line | {name: made(minutes, rate) for name, rate in rates.items()} | {"PF": made(5, 0.4)}


def _derived(line: dict[str, int]) -> dict[str, int]:
    shares = {f"{k}_PCT": round(100 * line[f"{k}M"] / max(1, line[f"{k}A"])) for k in ("FG", "FG3", "FT")}
    return shares | {"PTS": 2 * line["FGM"] + line["FG3M"] + line["FTM"], "REB": line["OREB"] + line["DREB"]}


def _totals(lines: list[dict[str, int]]) -> dict[str, int]:
    sums = {name: sum(line[name] for line in lines) for name in lines[0]}
    return sums | _derived(sums)


def _team_cells(team: _Team, totals: dict[str, int], rng: random.Random) -> Cells:
    quarters = [totals["PTS"] // 4 + rng.randint(-4, 4) for _ in range(3)]
    cells: dict[str, str | int] = {**totals, "TOV": totals["TO"], "CITY": team.city, "NAME": team.name}
    cells |= {"WINS": team.wins, "LOSSES": len(team.played) + 1 - team.wins}
    cells |= {f"PTS_QTR{n}": own for n, own in enumerate([*quarters, totals["PTS"] - sum(quarters)], 1)}
    return {f"TEAM-{name}": value for name, value in cells.items()}


def _play(home: _Team, visitors: _Team, date: datetime.date, rng: random.Random) -> Game:
    teams = home, visitors
    while True:  # a tie is replayed
        lines = [[_line(player, rng) for player in team.players] for team in teams]
        totals = list(map(_totals, lines))
        if totals[0]["PTS"] != totals[1]["PTS"]:
            break
    teams[totals[0]["PTS"] < totals[1]["PTS"]].wins += 1
    hosts, guests = (map(_player_cells, team.players, own) for team, own in zip(teams, lines, strict=True))
    cells = [_team_cells(team, total, rng) for team, total in zip(teams, totals, strict=True)]
    game = make_game(date, cells[0], cells[1], hosts, guests, simulated=True)
    game = dataclasses.replace(
        game, summary=tuple(_report(game, (home.played, visitors.played), rng).split())
    )
    for team in teams:
        team.played.append(game)
    return game


def _player_cells(player: _Player, line: dict[str, int]) -> Cells:
    return {**line, **_derived(line), "PLAYER_NAME": player.name, "START_POSITION": player.position}


def _report(game: Game, earlier: tuple[Sequence[Game], Sequence[Game]], rng: random.Random) -> str:
    """Tokenised text. `earlier` holds this season's games of the hosts and of the visitors, oldest first."""
    winner, loser = standings(game)
    verb = rng.choice(("defeated", "beat"))
    sentences = [
        f"{team_words(winner, 'The')} {verb} {team_words(loser)} {points(winner)} - {points(loser)} "
        f"on {WEEKDAYS[game.date.weekday()]} ."
    ]
    if rng.random() < 0.5:
        sentences.append(
            f"The {winner.entity} shot {winner['TEAM-FG_PCT']} percent from the field , while the "
            f"{loser.entity} shot {loser['TEAM-FG_PCT']} percent ."
        )
    for team, players, played in zip(game.table(TEAMS).rows, game.tables, earlier, strict=False):
        sentences += _about_players(team, players.rows, played, rng)
        sentences += _about_streak(team, team is winner, played)
    return " ".join(sentences)


def _count(player: Row, column: str, noun: str) -> str:
    number = player.number(column) or 0
    return counted(SPELLED[str(number)] if number < 10 else number, noun)


def _about_players(
    team: Row, players: Sequence[Row], earlier: Sequence[Game], rng: random.Random
) -> Iterator[str]:
    best = max((player for player in players if player["START_POSITION"]), key=points)
    reserve = max((player for player in players if not player["START_POSITION"]), key=points)
    shooting = f" ( {best['FGM']} - {best['FGA']} FG )" if rng.random() < 0.5 else ""
    line = f"{best['PTS']} points{shooting} and {_count(best, 'REB', 'rebound')}"
    if team.feature == HOME:
        yield f"{best.entity} had {line} for the {team.entity} ."
    else:
        yield f"For the visiting {team.entity} , {best.entity} finished with {line} ."
    recent = [points(row) for game in earlier[-3:] for row in game.rows if row.entity == best.entity]
    if len(recent) == 3 and sum(recent) >= 3 * _HOT:
        yield f"He had averaged at least {_HOT} points in his previous three games ."
    line = f"{reserve['PTS']} points and {_count(reserve, 'AST', 'assist')}"
    if team.feature == HOME:
        yield f"{reserve.entity} added {line} off the bench ."
    else:
        yield f"Their reserve {reserve.entity} chipped in {line} ."


def _about_streak(team: Row, won: bool, earlier: Sequence[Game]) -> Iterator[str]:
    last_two = [standings(game)[0].entity == team.entity for game in earlier[-2:]]
    if last_two == [won, won]:
        yield f"The {team.entity} have now {'won' if won else 'lost'} their last three games ."
