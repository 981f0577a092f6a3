"""A second, plain reading of the match files, for the fact checker. It shares no code with t2tlib."""

import datetime
import json
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

OTHER = {"home": "away", "away": "home"}
GOAL_KINDS = ("goal", "penalty", "own_goal")
EVENT_KINDS = {
    "Goal": "goal",
    "PenaltyGoal": "penalty",
    "OwnGoal": "own_goal",
    "MissedPenalty": "missed",
    "RedCard": "red",
    "YellowRed": "second_yellow",
    "YellowCard": "yellow",
    "Assist": "assist",
}


@dataclass(eq=False)
class Who:
    shown: str
    full: str = ""
    side: str | None = None
    role: str = ""
    link: str = ""
    came_on: int | None = None


@dataclass(eq=False)
class Event:
    kind: str
    who: Who
    side: str | None  # for a goal, the side that gained it
    minute: int
    added: int | None  # None where the file cannot tell


@dataclass
class Facts:
    teams: dict
    score: dict
    date: datetime.date
    people: list
    events: list
    places: list  # the competition, stadium and city, as written
    hosted: bool = False
    round: str = ""
    attendance: int | None = None
    half_time: dict | None = None
    extra_time: bool = False
    shootout: dict | None = None
    statistics: dict = field(default_factory=dict)

    @property
    def goals(self):
        return self.of_kind(*GOAL_KINDS)

    def of_kind(self, *kinds):
        return sorted((e for e in self.events if e.kind in kinds), key=lambda e: (e.minute, e.added or 0))

    def score_by(self, minute):
        return {side: sum(g.side == side and g.minute <= minute for g in self.goals) for side in OTHER}


def letters(name):
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name).lower())


def read_facts(path):
    path = Path(path)
    if path.suffix == ".xml":
        return [xml_facts(ElementTree.parse(path).getroot())]
    document = json.loads(path.read_text(encoding="utf-8"))
    rounds = document.get("rounds") or [document]
    return [json_facts(match, each["name"], document["name"]) for each in rounds for match in each["matches"]]


def xml_facts(root):
    def text(path, element=root):
        return " ".join((element.findtext(path) or "").split())

    people = []
    for side in OTHER:
        for section in ("Lineups", "Substitutes", "Managers"):
            entries = root.findall(f"{section}/{side.title()}//GoalComShownName/..")
            known_side = None if section == "Lineups" and len(entries) > 11 else side
            for e in entries:
                names = text("GoalComShownName", e), text("Name", e)
                people.append(Who(*names, known_side, e.tag.lower(), text("GoalComWebsite", e)))
    players = [who for who in people if who.role != "manager"]
    spellings = {
        letters(name): who
        for who in players
        for name in (unquote(who.link.split("/")[-1]), who.full, who.shown)
    }

    def called(name):
        similar = [w for w in players if w.shown[0] == name[0] and w.shown.split()[-1] in name.split()]
        return spellings.get(letters(name)) or similar[0]

    events = []
    for element in root.iterfind("Events/*/*"):
        minute, added = re.fullmatch(r"(45|90|\d\d?)\+?(\d*)", element.get("Minute")).groups()
        if element.tag == "Substitution":
            called(element.get("SubIn")).came_on = int(minute)
        else:
            who, kind = called(element.text), EVENT_KINDS[element.tag]
            side = OTHER.get(who.side) if kind == "own_goal" else who.side
            events.append(Event(kind, who, side, int(minute), int(added or 0)))
    unclaimed = [event for event in events if event.kind in GOAL_KINDS]
    for side in OTHER:
        for goal in root.iterfind(f"Highlights/{side.title()}/GoalScorersList/Goal"):
            [who] = [who for who in players if who.link == goal.get("PlayerLink")]
            minute = int(goal.get("Minute"))
            if twin := next((e for e in unclaimed if e.who is who and e.minute == minute), None):
                unclaimed.remove(twin)
                twin.side = side
            else:
                kind = "own_goal" if goal.get("OwnGoal") == "y" else "goal"
                events.append(Event(kind, who, side, minute, None if minute in (45, 90) else 0))
    if text("Highlights/Referee"):
        people.append(Who(text("Highlights/Referee"), role="referee"))
    return Facts(
        teams={side: text(f"Highlights/{side.title()}/Team") for side in OTHER},
        score={side: int(text(f"Highlights/{side.title()}/FinalGoals")) for side in OTHER},
        extra_time=text("Highlights/FullTime") == "AET",
        date=datetime.datetime.strptime(text("Highlights/StartDate"), "%B %d, %Y").date(),
        people=people,
        events=events,
        places=[text(f"Highlights/{tag}").strip("• ") for tag in ("League", "Stadium", "City")],
        hosted=True,
        attendance=int(text("Highlights/Attendees")),
        statistics={
            tag: {side: int(text(f"Statistics/{side.title()}/{tag}").strip("%-") or -1) for side in OTHER}
            for tag in ("TotalShots", "Possession")
        },
    )


def json_facts(match, round_name, competition):
    scores = {period: dict(zip(OTHER, pair, strict=True)) for period, pair in match["score"].items()}
    people, events, teams = {}, [], {}
    for number, side in enumerate(OTHER, 1):
        team = match[f"team{number}"]
        teams[side] = team if isinstance(team, str) else team["name"]
        for goal in match.get(f"goals{number}", []):
            kind = "own_goal" if goal.get("owngoal") else "penalty" if goal.get("penalty") else "goal"
            own_side = OTHER[side] if kind == "own_goal" else side
            who = people.setdefault((goal["name"], own_side), Who(goal["name"], goal["name"], own_side))
            events.append(Event(kind, who, side, goal["minute"], goal.get("offset", 0)))
    return Facts(
        teams=teams,
        score=scores.get("et", scores["ft"]),
        date=datetime.date.fromisoformat(match["date"]),
        people=list(people.values()),
        events=events,
        places=[competition, *match.get("ground", "").split(", ")],
        round=match.get("group") or match.get("round") or round_name,
        half_time=scores.get("ht"),
        extra_time="et" in scores or any(event.minute > 90 for event in events),
        shootout=scores.get("p"),
    )
