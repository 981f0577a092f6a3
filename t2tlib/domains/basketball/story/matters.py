"""What is true of a player or a team in one game, under the keys that the phrasebook uses."""

from itertools import accumulate

from t2tlib.data.game import Game, Row
from t2tlib.data.text import SPELLED
from t2tlib.domains.basketball.schema import HOME, WEEKDAYS, played, points
from t2tlib.domains.basketball.story import tonight
from t2tlib.story.phrasebook import Matter, Token

_LEAST = {  # smaller figures are filler
    **dict.fromkeys(("FGM", "FG3M", "FTM", "FG_PCT", "FG3_PCT", "FT_PCT", "MARGIN", "HALF_LEAD"), 1),
    **dict.fromkeys(("STL", "BLK", "MIN", "STREAK", "ENDED_STREAK", "DOUBLES_RUN"), 2),
    **dict.fromkeys(("LAST_PTS", "FORM_PTS", "SEASON_PTS", "DOUBLE_FIGURES", "BENCH_PTS", "TOV"), 2),
    **dict.fromkeys(("FORM_REB", "FORM_AST", "SEASON_REB", "SEASON_AST"), 5),
    **dict.fromkeys(("REB", "AST", "TWENTIES_RUN", "SEASON_DOUBLES"), 3),
}
_AHEAD = {  # leads worth a sentence
    **{"FG_PCT": 4, "FG3_PCT": 8, "REB": 5, "AST": 5, "TOV": 4, "BENCH_PTS": 12},
    **{"FIRST_HALF": 1, "SECOND_HALF": 6, "THREE_QUARTERS": 1, "MET_PTS": 1},
}
_QUARTER_WON = 6  # points
_SWING = 9  # points between tonight and a player's usual figure
_UNUSUAL = 6  # points above a season's average
_SAFE_LEAD = 8  # points
_DAY_AFTER = dict(zip(WEEKDAYS, WEEKDAYS[1:] + WEEKDAYS[:1], strict=True))
ORDINALS = ("first", "second", "third", "fourth")

_Filling = dict[str, tuple[Token, ...]]


def conditions(**holding: object) -> _Filling:
    return {name: () for name, holds in holding.items() if holds}


def team_of(game: Game, index: int) -> int:
    """The row of the team that this row belongs to."""
    home, visitors, _ = (len(table.rows) for table in game.tables)
    return home + visitors + (home <= index != home + visitors)


def player_matter(game: Game, index: int, team: Matter) -> Matter:
    player = game.rows[index]
    own, scored = _cells(player, index), points(player)
    own["player"] = own.get("FIRST_NAME", ()) + own["SURNAME"]
    own["points"] = (Token("point" if scored == 1 else "points"),)
    own |= {key: team[key] for key in ("team", "city", "#WINS", "#LOSSES", "won", "lost") if key in team}
    made, tried = player.number("FGM"), player.number("FGA") or 0
    big = {column: (player.number(column) or 0) >= 10 for column in ("REB", "AST")}
    own |= conditions(
        triple=player["FEAT"] == tonight.TRIPLE_DOUBLE,
        feat=tonight.is_feat(player),
        double=scored >= 10 and sum(big.values()) == 1,
        big_REB=big["REB"],
        big_AST=big["AST"],
        one_STL=player["STL"] == "1",
        one_BLK=player["BLK"] == "1",
        threes=(player.number("FG3M") or 0) >= 2,
        tens=scored >= 10,
        twenties=scored >= 20,
        efficient=made and tried >= 8 and made / tried >= 0.6,
        cold=made and tried >= 10 and made / tried <= 1 / 3,
        brief=scored >= 12 and (player.number("MIN") or 99) <= scored + 6 <= 30,
    )
    own |= conditions(no_gap=_has_no_gap(game.rows[team_of(game, index)], player["LAST_DAY"]))
    return own | _standing(game, index) | _form(player)


def _has_no_gap(team: Row, last_day: str | None) -> bool:
    """Whether the latest game in the history was surely the last one played. Wins and losses prove that. A
    series has none in its cells, but they have proved its last meeting."""
    is_yesterday = last_day in _DAY_AFTER and _DAY_AFTER[last_day] == team["WEEKDAY"]
    return is_yesterday or bool(played(team) or team["MET_DAY"])


def _standing(game: Game, index: int) -> _Filling:
    """A player among the others. Points that no listed player scored may all be one absent player's."""
    rows = game.rows
    player, scored = rows[index], points(rows[index])
    teams = zip(rows[-2:], game.tables, strict=False)
    unlisted = {team.feature: points(team) - sum(map(points, side.rows)) for team, side in teams}
    others = [row for row in rows[:-2] if row is not player]
    mates = [row for row in others if row.feature == player.feature]
    is_known = scored > unlisted[player.feature]
    above, level = sum(points(m) > scored for m in mates), any(points(m) == scored for m in mates)
    has_roles = sum(bool(row["START_POSITION"]) for row in (player, *mates)) == 5
    is_reserve = has_roles and not player["START_POSITION"]
    alike = [points(mate) for mate in mates if bool(mate["START_POSITION"]) != is_reserve]
    return conditions(
        top=is_known and not above and not level,
        joint_top=is_known and not above and level,
        second=is_known and above == 1 and not level,
        game_high=scored > max([*unlisted.values(), *map(points, others)]),
        reserve=is_reserve,
        big_reserve=is_reserve and scored >= 20,
        top_reserve=is_reserve and is_known and scored > max(alike, default=scored),
        only_other=not unlisted[player.feature]
        and scored >= 10
        and above == 1 == sum(points(mate) >= 10 for mate in mates),
    )


def swing(player: Row) -> float:
    """Tonight's points less the average of the last games; 0 if they are unknown."""
    scored, games, total = points(player), player.number("FORM_GAMES"), player.number("FORM_TOTAL")
    return scored - (total - scored) / (games - 1) if total is not None and games and games > 1 else 0


def _line_swing(player: Row) -> float:
    """Like `swing`, for points, rebounds and assists together. The averages count tonight's game."""
    games = player.number("FORM_GAMES") or 0
    pairs = ((player.number(column), player.number(f"FORM_{column}")) for column in ("REB", "AST"))
    above = sum(own - usual for own, usual in pairs if own is not None and usual is not None)
    return swing(player) + above * games / (games - 1) if games > 1 else 0


def _stands_out(player: Row) -> bool:
    """Whether the night was a good one, whatever the points."""
    rebounds, assists, steals, blocks = (player.number(c) or 0 for c in ("REB", "AST", "STL", "BLK"))
    return tonight.is_feat(player) or max(rebounds, assists) >= 15 or steals + blocks >= 5


def _form(player: Row) -> _Filling:
    scored, last, high = points(player), player.number("LAST_PTS"), player.number("HIGH_PTS")
    usual = player.number("SEASON_PTS")
    return conditions(
        season_high=high is not None and scored > high and scored >= 15,
        surge=scored >= 15 and swing(player) >= _SWING and _line_swing(player) >= _SWING / 2,
        dip=scored >= 10 and max(swing(player), _line_swing(player)) <= -_SWING and not _stands_out(player),
        in_form=(player.number("FORM_PTS") or 0) >= 12,
        above_season=usual is not None and scored - usual >= _SWING,
        unusual=usual is None or scored - usual >= _UNUSUAL,
        poor_last=usual is not None and last is not None and usual - last >= _UNUSUAL / 2,
        regular=(usual or 0) >= 12,
        up_on_last=last is not None and scored - last >= _SWING and scored >= 2 * last,
        down_on_last=last is not None and last - scored >= _SWING,
        again=last is not None and min(last, scored) >= 20,
    )


def team_matter(game: Game, index: int) -> Matter:
    """The keys of the opponent's figures begin with `o.`."""
    rows = game.rows
    at = 2 * len(rows) - 3 - index
    team, other = rows[index], rows[at]
    own = _team_cells(team, index, other)
    own |= {
        f"#o.{key[1:]}" if key[0] == "#" else f"o.{key}": tokens
        for key, tokens in _team_cells(other, at, team).items()
    }
    for key, least in _AHEAD.items():
        column = key if key in team.columns else f"TEAM-{key}"
        ours, theirs = team.number(column), other.number(column)
        if ours is not None and theirs is not None:
            own |= {f"{'more' if ours > theirs else 'less'}_{key}": ()} if abs(ours - theirs) >= least else {}
    own |= conditions(**{team["COURSE"] or "ordinary": True})
    count, shooting = team.number("DOUBLE_FIGURES") or 0, team.number("TEAM-FG_PCT") or 45
    leads = _leads(team, other)
    return own | conditions(
        home=game.hosted and team.feature == HOME,
        away=game.hosted and team.feature != HOME,
        shut_out=points(team) and not points(other),
        blowout=points(team) - points(other) >= 30,
        wide=points(team) - points(other) >= 10,
        safe_late=sum(leads[:3]) >= _SAFE_LEAD,
        wide_half=(team.number("HALF_LEAD") or 0) >= 10,
        close_half=team["HALF_LEAD"] is not None and (team.number("HALF_LEAD") or 0) <= 4,
        level_half=team["HALF_LEAD"] == "0",
        wire_to_wire=leads and min(accumulate(leads)) > 0,
        long_run=max(team.number("STREAK") or 0, team.number("ENDED_STREAK") or 0) >= 4,
        balanced=count >= 5,
        thin=count <= 3 and points(team) >= 70,
        hot=shooting >= 50,
        cold=shooting <= 40,
        careless=(team.number("TEAM-TOV") or 0) >= 17,
    )


def quarter_matter(game: Game, index: int, quarter: int, own: Matter) -> Matter:
    """Nothing, unless the team clearly won that quarter."""
    leads = _leads(game.rows[index], game.rows[2 * len(game.rows) - 3 - index])
    if not leads or leads[quarter - 1] < _QUARTER_WON:
        return {}
    before = sum(leads[: quarter - 1])
    return {
        **own,
        "#scored": own[f"#PTS_QTR{quarter}"],
        "#allowed": own[f"#o.PTS_QTR{quarter}"],
        "nth": (Token(ORDINALS[quarter - 1]),),
    } | conditions(
        opening=quarter == 1,
        pulled_away=quarter > 1
        and 0 <= before < 10 <= sum(leads[:quarter])
        and min(list(accumulate(leads))[quarter - 1 :]) >= _SAFE_LEAD,
        turned=before < 0 < sum(leads[:quarter]),
        chased=sum(leads[:quarter]) < 0,
    )


def _leads(team: Row, other: Row) -> list[int]:
    """By how much the team won each quarter; empty if the quarters are unknown."""
    ours, theirs = tonight.quarters(team, other), tonight.quarters(other, team)
    return [a - b for a, b in zip(ours, theirs, strict=True)] if ours and theirs else []


def _team_cells(team: Row, index: int, other: Row) -> _Filling:
    own = _cells(team, index)
    own["team"], own["club"] = own["NAME"], own.get("CITY", ()) + own["NAME"]
    if "CITY" in own and team["TEAM-CITY"] != other["TEAM-CITY"]:
        own["city"] = own["CITY"]
    if "NEXT_NAME" in own:
        own["next_club"] = own.get("NEXT_CITY", ()) + own["NEXT_NAME"]
    result, last = team["RESULT"], team["LAST_RESULT"]
    return own | conditions(
        won=result == "W",
        lost=result == "L",
        tied=result == tonight.TIE,
        won_last=last == "W",
        lost_last=last == "L",
        no_gap=_has_no_gap(team, team["TEAM-LAST_DAY"]),
        next_home=team["NEXT_PLACE"] == "home",
        next_away=team["NEXT_PLACE"] == "away",
        journey=team["NEXT_PLACE"] == "away" and team["NEXT_CITY"] != team["TEAM-CITY"],
        tomorrow=team["NEXT_DAY"] == _DAY_AFTER.get(team["WEEKDAY"] or "", ""),
        rematch=team["NEXT_NAME"] == other.entity,
    )


def _cells(row: Row, index: int) -> _Filling:
    """Each cell as prose writes it, with words up to nine, and under `#` in digits."""
    cells: _Filling = {}
    for place, (column, value) in enumerate(zip(row.columns, row.values, strict=True)):
        key = column.removeprefix("TEAM-")
        if (
            value is None
            or column in tonight.CODES
            or (value.isdecimal() and int(value) < _LEAST.get(key, 0))
        ):
            continue
        is_small = len(value) == 1 and "NAME" not in column
        cells[key] = (Token(SPELLED.get(value, value) if is_small else value, (index, place)),)
        cells[f"#{key}"] = (Token(value, (index, place)),)
    return cells
