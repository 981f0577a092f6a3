"""Looks through a data set for what would distort training or scores."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from t2tlib.data.game import Game, Row
from t2tlib.domains.basketball.checking.evidence import played, total
from t2tlib.domains.basketball.extraction import extract_facts
from t2tlib.domains.basketball.extraction.claims import Context
from t2tlib.domains.basketball.extraction.extractor import read_sentences
from t2tlib.domains.basketball.extraction.roster import Roster
from t2tlib.domains.basketball.schema import HOME_PLAYERS, TEAMS, VISITING_PLAYERS, require_basketball
from t2tlib.metrics.content import confirmed, distinct

KINDS = {
    "shared": "games that an earlier split also has",
    "duplicate": "games listed again within their split",
    "table": "tables that do not add up",
    "summary": "summaries that are not about their game",
}
FEWEST_FACTS = 4
"""With fewer facts than this, a summary is judged by its names."""
LOWEST_PRECISION = 0.4


class Problem(NamedTuple):
    kind: str
    """One of `KINDS`."""
    split: str
    position: int
    """The game's place in its split, from 0."""
    game: str
    detail: str


def audit(splits: Mapping[str, Sequence[Game]]) -> list[Problem]:
    """The problems of named splits. A game that several have is reported in all but the first."""
    problems = list(_repeats(splits))
    for split, games in splits.items():
        for position, game in enumerate(games):
            require_basketball(game, "the audit")
            for kind, faults in (("table", _table_faults(game)), ("summary", _summary_faults(game))):
                if detail := "; ".join(faults):
                    problems.append(Problem(kind, split, position, str(game), detail))
    return sorted(problems, key=lambda problem: list(KINDS).index(problem.kind))


def _repeats(splits: Mapping[str, Sequence[Game]]) -> Iterator[Problem]:
    first_places: dict[object, dict[str, int]] = {}
    for split, games in splits.items():
        for position, game in enumerate(games):
            places = first_places.setdefault(game.key, {})
            twins: dict[str, list[str]] = {}
            for other, at in places.items():
                is_same = game.summary and splits[other][at].summary == game.summary
                twin = f"{other}[{at}]{' with the same summary' if is_same else ''}"
                twins.setdefault("duplicate" if other == split else "shared", []).append(twin)
            for kind, listed in twins.items():
                yield Problem(kind, split, position, str(game), f"also {', '.join(listed)}")
            places.setdefault(split, position)


def _table_faults(game: Game) -> Iterator[str]:
    teams = game.table(TEAMS).rows
    for team, table in zip(teams, (HOME_PLAYERS, VISITING_PLAYERS), strict=True):
        players = [row for row in game.table(table).rows if played(row)]
        points = total(row.number("PTS") for row in players)
        if team["TEAM-PTS"] is None:
            yield f"the points of the {team.entity} are unknown"
        elif points is not None and points != team.number("TEAM-PTS"):
            yield f"the players of the {team.entity} have {points} points, the team {team['TEAM-PTS']}"
        for player in players:
            yield from _player_faults(player)
    if any(team["TEAM-PTS"] is None for team in teams):
        return
    finals = [team.number("TEAM-PTS") or 0 for team in teams]
    if finals[0] == finals[1]:
        yield f"both teams have {finals[0]} points"
    regulation = [total(team.number(f"TEAM-PTS_QTR{quarter}") for quarter in (1, 2, 3, 4)) for team in teams]
    went_to_overtime = None in regulation or regulation[0] == regulation[1]
    for team, quarters, final in zip(teams, regulation, finals, strict=True):
        if quarters is not None and (quarters > final or (quarters < final and not went_to_overtime)):
            yield f"the quarters of the {team.entity} add up to {quarters}, not {final}"


def _player_faults(row: Row) -> Iterator[str]:
    for whole, parts in (("PTS", ("FGM", "FGM", "FG3M", "FTM")), ("REB", ("OREB", "DREB"))):
        added = total(map(row.number, parts))
        if added is not None and row[whole] is not None and added != row.number(whole):
            yield f"{row.entity} has {whole} {row[whole]}, but {', '.join(dict.fromkeys(parts))} give {added}"
    for part, whole in (("FGM", "FGA"), ("FG3M", "FG3A"), ("FTM", "FTA"), ("FG3M", "FGM")):
        fewer, more = row.number(part), row.number(whole)
        if fewer is not None and more is not None and fewer > more:
            yield f"{row.entity} has {part} {fewer} but {whole} {more}"


def _summary_faults(game: Game) -> Iterator[str]:
    unknown = {
        (row.entity, column)
        for row in game.rows
        if "PTS" not in row.columns or played(row)
        for column, value in zip(row.columns, row.values, strict=True)
        if value is None
    }
    facts = [fact for fact in distinct(extract_facts(game.summary, game)) if fact[:2] not in unknown]
    right = len(confirmed(facts, game))
    if len(facts) >= FEWEST_FACTS:
        if right < LOWEST_PRECISION * len(facts):
            yield f"the table confirms {right} of its {len(facts)} facts"
    elif game.summary and not _names_anyone(game):
        yield "it names no player or team of this game"


def _names_anyone(game: Game) -> bool:
    sentences = read_sentences(game.summary, Roster(game), Context())
    return any(mention.entity.row is not None for one in sentences for mention in one.named)
