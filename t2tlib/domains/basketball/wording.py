"""What basketball summaries say that a box score may not hold."""

from t2tlib.data.schema import Wording

_QUARTERS = tuple(f"TEAM-PTS_QTR{quarter}" for quarter in range(1, 5))
_TEAM_SHOOTING = ("TEAM-FG_PCT", "TEAM-FG3_PCT", "TEAM-FT_PCT")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


WORDING = Wording(
    beyond=_words(
        "will 'll next upcoming tomorrow week weekend month trip homestand deck travel travels head heads "
        "injury injuries injured ankle knee hamstring shoulder wrist illness concussion sprained sore "
        "surgery absence sidelined missing return returned returning suspension ejected trade traded "
        "acquired career season year years averaging averaged averages average last past previous recent "
        "recently span stretch since playoff playoffs postseason seed standings place division conference "
        "league rookie veteran overtime buzzer seconds paint ties changes favorite underdog fifth sixth "
        "seventh eighth ninth tenth"
    ),
    needs=dict.fromkeys(_words("quarter quarters half halftime period frame break"), _QUARTERS[0])
    | dict.fromkeys(_words("bench reserve reserves starter starters starting start"), "START_POSITION"),
    counted_by=dict.fromkeys(_words("straight consecutive streak row skid"), "STREAK"),
    capitalised=_words("FG FT 3Pt 3PT 3pt Pt PT"),
    idioms=frozenset(
        {(three, word) for three in ("three", "3") for word in _words("point pointer pointers Pt PT ball")}
        | {("from", "three"), ("two", "teams"), ("two", "squads"), ("four", "quarters"), ("five", "starters")}
    ),
    rewordings=(
        (r"(,|and|with) an? (steal|block|blocked|assist|rebound|turnover) (?!-)", r"\1 one \2 "),
        (r"a (?:pair|couple)(?: of)? (steals|blocks|blocked|assists|rebounds|boards) ", r"two \1 "),
    ),
    listing=r"\( \d+ - \d+ (?:FG|3P[tT])[^()]*\) ",
    closing=_words(
        "will 'll host hosts head heads face faces travel travels remain remains visit stay welcome Up Next "
        "Monday Tuesday Wednesday Thursday Friday Saturday Sunday trip homestand Division Conference"
    ),
    optional=(
        ("TEAM-WINS", "TEAM-LOSSES"),
        _QUARTERS,
        ("START_POSITION",),
        ("MIN",),
        ("TEAM-CITY",),
        ("FGM", "FGA", "FG_PCT", "FG3M", "FG3A", "FG3_PCT", "FTM", "FTA", "FT_PCT", *_TEAM_SHOOTING),
        ("OREB", "DREB", "STL", "BLK", "TO", "PF", "TEAM-TOV"),
    ),
)
