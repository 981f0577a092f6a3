"""What is true of a player or a team in one game, under the keys that the phrasebook uses."""

from itertools import accumulate

from t2tlib.data.game import Game, Row
from t2tlib.data.text import SPELLED
from t2tlib.domains.basketball.gaps import played
from t2tlib.domains.basketball.schema import BASKETBALL, HOME, WEEKDAYS, points
from t2tlib.domains.basketball.story import tonight
from t2tlib.story.phrasebook import Matter, Token

_LEAST = {  # smaller figures are filler
    **dict.fromkeys(("FGM", "FG3M", "FTM", "FG_PCT", "FG3_PCT", "FT_PCT", "MARGIN", "HALF_LEAD"), 1),
    **dict.fromkeys(("STL", "BLK", "MIN", "DOUBLES_RUN"), 2),
    **dict.fromkeys(("LAST_PTS", "FORM_PTS", "SEASON_PTS", "DOUBLE_FIGURES", "BENCH_PTS", "TOV"), 2),
    **dict.fromkeys(("FORM_REB", "FORM_AST", "SEASON_REB", "SEASON_AST"), 5),
    **dict.fromkeys(("REB", "AST", "TWENTIES_RUN", "SEASON_DOUBLES", "STREAK", "ENDED_STREAK"), 3),
}
_AHEAD = {  # leads worth a sentence
    **{"FG_PCT": 4, "FG3_PCT": 8, "FG3M": 4, "FTM": 8, "REB": 6, "AST": 7, "TOV": 5, "BENCH_PTS": 12},
    **{"FIRST_HALF": 1, "SECOND_HALF": 8, "THREE_QUARTERS": 1, "MET_PTS": 1},
}
_BIG = {"REB": 10, "AST": 10, "STL": 4, "BLK": 4}  # a line must state these
_SOLID, _GOOD = 14, 5  # with so many points, also so many rebounds or assists
_QUARTER_WON, _BIG_QUARTER = 6, 9  # points
_SWING = 9  # points between tonight and a player's usual figure
_UNUSUAL = 6  # points above a season's average
_SAFE_LEAD = 8  # points
_LONG_RUN = 4  # games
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
    minor = ("STL", "BLK") if scored < _SOLID else ()
    own = {key: tokens for key, tokens in own.items() if key not in minor or player[key] != "2"}
    own["player"] = own.get("FIRST_NAME", ()) + own["SURNAME"]
    own["points"] = (Token("point" if scored == 1 else "points"),)
    own |= {key: team[key] for key in ("team", "city", "#WINS", "#LOSSES", "won", "lost") if key in team}
    made, tried, free = player.number("FGM"), player.number("FGA") or 0, player.number("FTM") or 0
    big = {f"big_{column}": (player.number(column) or 0) >= _BIG[column] for column in _BIG}
    least = _GOOD if scored >= _SOLID else 10
    good = {f"good_{column}": (player.number(column) or 0) >= least for column in ("REB", "AST")}
    own |= conditions(
        **big,
        **good,
        all_round=all(good.values()),
        big_stop=big["big_STL"] or big["big_BLK"],
        plain=not any((big | good).values()),
        triple=player["FEAT"] == tonight.TRIPLE_DOUBLE,
        feat=tonight.is_feat(player),
        double=scored >= 10 and big["big_REB"] != big["big_AST"] and player["FEAT"] != tonight.TRIPLE_DOUBLE,
        threes=(player.number("FG3M") or 0) >= 3,
        at_line=free >= 6 and 3 * free >= min(scored, 39),  # the field goals would not explain the points
        many_free=free >= 13,
        tens=scored >= 10,
        modest=10 <= scored < 15,
        twenties=scored >= 20,
        efficient=made and tried >= 8 and made / tried >= 0.6,
        poor=made is not None and tried >= 8 and made / tried < 0.4,
        cold=made and tried >= 10 and made / tried <= 1 / 3,
        brief=scored >= 15 and (player.number("MIN") or 99) <= min(scored + 4, 24),
    )
    own |= conditions(no_gap=_has_no_gap(game.rows[team_of(game, index)], player["LAST_DAY"]))
    return own | _standing(game, index) | conditions(**news(player))


def _has_no_gap(team: Row, last_day: str | None) -> bool:
    """Whether the latest game in the history was surely the last one played. Without wins and losses, the
    cells that never reach across a gap show that."""
    is_yesterday = last_day in _DAY_AFTER and _DAY_AFTER[last_day] == team["WEEKDAY"]
    return is_yesterday or bool(played(team) or team["MET_DAY"] or team["STREAK"])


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


def _swing(player: Row) -> float:
    """Tonight's points less the average of the last games; 0 if they are unknown."""
    scored, games, total = points(player), player.number("FORM_GAMES"), player.number("FORM_TOTAL")
    return scored - (total - scored) / (games - 1) if total is not None and games and games > 1 else 0


def _line_swing(player: Row) -> float:
    """Like `_swing`, for points, rebounds and assists together. The averages count tonight's game."""
    games = player.number("FORM_GAMES") or 0
    pairs = ((player.number(column), player.number(f"FORM_{column}")) for column in ("REB", "AST"))
    above = sum(own - usual for own, usual in pairs if own is not None and usual is not None)
    return _swing(player) + above * games / (games - 1) if games > 1 else 0


def _stands_out(player: Row) -> bool:
    """Whether the night was a good one, whatever the points."""
    rebounds, assists, steals, blocks = (player.number(c) or 0 for c in ("REB", "AST", "STL", "BLK"))
    return tonight.is_feat(player) or max(rebounds, assists) >= 15 or steals + blocks >= 5


def news(player: Row) -> dict[str, float]:
    """What in a player's past is worth a sentence tonight, and how much: about as many points off form."""
    scored, last, high = points(player), player.number("LAST_PTS"), player.number("HIGH_PTS")
    usual, form, swing = player.number("SEASON_PTS"), player.number("FORM_PTS") or 0, _swing(player)
    doubles, twenties, count = (
        player.number(c) or 0 for c in ("DOUBLES_RUN", "TWENTIES_RUN", "SEASON_DOUBLES")
    )
    if player["NEWCOMER"]:
        return {"newcomer": 2 * scored} if scored >= 10 else {}
    is_up = scored >= 15 and swing >= _SWING and _line_swing(player) >= _SWING / 2
    is_surge = is_up and scored - (form if usual is None else usual) >= _SWING - 1
    is_dip = scored >= 10 and max(swing, _line_swing(player)) <= -_SWING and not _stands_out(player)
    is_dip = is_dip and (usual is None or scored < usual)
    is_double = not is_dip and player["FEAT"] != tonight.TRIPLE_DOUBLE  # that would belittle it
    is_steady = not is_dip and scored >= 20
    found = {
        "season_high": high is not None and scored > max(high, 19) and max(swing, 0) + 8,
        "surge": is_surge and swing,
        "bounce": is_up and usual and last and 2 * last <= scored and usual - last >= _UNUSUAL and swing,
        "dip": is_dip and -swing,
        "doubles_run": is_double and doubles >= _LONG_RUN and 7 + doubles,
        "twenties_run": is_steady and twenties > _LONG_RUN and 6 + twenties,
        "doubles_count": is_double and doubles and count >= 10 and count % 5 == 0 and _SWING,
        "on_a_roll": is_steady and usual and form >= max(20, usual + 5) and 6 + form - usual,
        # With nothing more known:
        "again": not form and last and min(last, scored) >= 20 and _SWING,
        "leap": not form and last and scored >= 20 and last < 10 and _SWING,
    }
    return {kind: worth for kind, worth in found.items() if worth}


def stakes(team: Row, other: Row) -> str | None:
    """What a win meant, if that should lead the report."""
    wins, losses = team.number("SERIES_WINS"), other.number("SERIES_WINS")
    if team["RESULT"] != "W":
        return None
    if wins is not None and losses is not None:
        if wins <= losses:
            return "series_level" if wins == losses else "series_behind"
        # Two or three wins may have decided a short series.
        is_open = wins == 1 or team["NEXT_NAME"] == other.entity
        return "series_won" if wins == 4 else "series_lead" if is_open else "series_ahead"
    if team["TEAM-WINS"] == "1" and played(team) > 2:
        return "first_win"
    if other["TEAM-LOSSES"] == "1" and played(other) > _LONG_RUN:
        return "first_loss"
    skid, run = team.number("ENDED_STREAK") or 0, other.number("ENDED_STREAK") or 0
    return None if max(skid, run) < _LONG_RUN else "skid_over" if skid >= run else "run_over"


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
    meant, leads = stakes(team, other), _leads(team, other)
    own |= conditions(**{team["COURSE"] or "ordinary": True, meant or "routine": True})
    count, shooting = team.number("DOUBLE_FIGURES") or 0, team.number("TEAM-FG_PCT") or 45
    margin, late_lead = points(team) - points(other), sum(leads[:3])
    return own | conditions(
        home=game.hosted and team.feature == HOME,
        away=game.hosted and team.feature != HOME,
        shut_out=points(team) and not points(other),
        blowout=margin >= 30,
        wide=margin >= 10,
        wide_half=(team.number("HALF_LEAD") or 0) >= 10,
        close_half=0 < (team.number("HALF_LEAD") or 0) <= 3,
        level_half=team["HALF_LEAD"] == "0",
        level_late=leads and not late_lead,
        safe_late=late_lead >= _SAFE_LEAD,
        won_late=leads and 0 < late_lead < _SAFE_LEAD <= margin and leads[3] >= _QUARTER_WON,
        held_on=leads and margin <= min(late_lead, 7),
        chased_late=leads and leads[3] <= -_QUARTER_WON and margin < 10,
        wire_to_wire=leads and min(accumulate(leads)) >= 5,
        long_run=(team.number("STREAK") or 0) >= _LONG_RUN,
        balanced=count >= 6,
        thin=2 <= count <= 3 and points(team) >= 70,
        hot=shooting >= 50,
        off=shooting < 45,
        shot_better=(team.number("TEAM-FG_PCT") or 0) >= (other.number("TEAM-FG_PCT") or 100) + 2,
        stingy=(other.number("TEAM-FG_PCT") or 45) <= 40,
        many_threes=(team.number("TEAM-FG3M") or 0) >= 14,
        some_threes=(team.number("TEAM-FG3M") or 0) >= 9,
        many_free=(team.number("TEAM-FTM") or 0) >= 25,
        some_free=(team.number("TEAM-FTM") or 0) >= 18,
        careful=(team.number("TEAM-TOV") or 0) <= 12,
        deep=(team.number("BENCH_PTS") or 0) >= 40,
        sharp="more_FG3_PCT" in own
        and (team.number("TEAM-FG3_PCT") or 0) >= 36
        and (team.number("TEAM-FG3M") or 6) >= 6,
        forced=(other.number("TEAM-TOV") or 0) >= 16,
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
        third=quarter == 3,
        big_quarter=leads[quarter - 1] >= _BIG_QUARTER,
        pulled_away=quarter > 1
        and 0 <= before < 10 <= sum(leads[:quarter])
        and min(list(accumulate(leads))[quarter - 1 :]) >= _SAFE_LEAD,
        turned=before < 0 < sum(leads[:quarter]),
        chased=before < 0 and sum(leads[:quarter]) <= 0,
    )


def _leads(team: Row, other: Row) -> list[int]:
    """By how much the team won each quarter; empty if the quarters are unknown."""
    ours, theirs = tonight.quarters(team, other), tonight.quarters(other, team)
    return [a - b for a, b in zip(ours, theirs, strict=True)] if ours and theirs else []


def _team_cells(team: Row, index: int, other: Row) -> _Filling:
    own = _cells(team, index)
    own["team"], own["club"] = own["NAME"], own.get("CITY", ()) + own["NAME"]
    cities = {BASKETBALL.aliases.get(city, city) for row in (team, other) if (city := row["TEAM-CITY"])}
    if "CITY" in own and (len(cities) > 1 or not other["TEAM-CITY"]):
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
        tired=team["WEEKDAY"] == _DAY_AFTER.get(team["TEAM-LAST_DAY"] or "", ""),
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
