"""Writes invented match files for tests: by hand, or at random."""

import json

SURNAMES = {
    "home": "Aker|Boom|van Steen|Dijk|de Eik|Fles|Gras|Hoek|ter Iep|Jas|Kade|Lier|Mast|Nes",
    "away": "Olm|Pier|El Quist|Riet|Sloot|van der Terp|Uil|Ven|Wilg|Xant|IJzer|Zand|Arend|Berk",
}
GIVEN = "Jan Piet Kees Wim Tom Rik Bas Luc Sam Nol Gijs Otto Cor Evert".split()  # noqa: SIM905
TEAMS = {"home": "Noordhaven", "away": "Zuiderveld"}
OTHER = {"home": "away", "away": "home"}
LISTS = "Assist Goal MissedPenalty PenaltyGoal RedCard YellowCard YellowRed OwnGoal"


def surname(side, number):
    return SURNAMES[side].split("|")[number]


def full_name(side, number):
    return f"{GIVEN[number]} {surname(side, number)}"


def shown_name(side, number):
    return f"{GIVEN[number][0]}.\N{NO-BREAK SPACE}{surname(side, number)}"


def entry(tag, side, number):
    return (
        f"<{tag}><Name>{full_name(side, number)}</Name>"
        f"<GoalComShownName>{shown_name(side, number)}</GoalComShownName>"
        f"<GoalComWebsite>https://example.org/{side}{number}</GoalComWebsite></{tag}>\n"
    )


def xml_match(*events, score=None, shots=(12, 7), possession=55, highlights=None, day=1):
    """An event is (tag, the player's side, shirt number, minute). Numbers 11 and up are substitutes.

    The goals among `events` also go into Highlights, unless `highlights` gives others.
    """
    goals = [event for event in (events if highlights is None else highlights) if event[0].endswith("Goal")]
    top, line_ups, benches, managers, figures = "", "", "", "", ""
    totals = []
    for index, side in enumerate(TEAMS):
        gained = [goal for goal in goals if (goal[1] == side) != (goal[0] == "OwnGoal")]
        totals.append(score[index] if score else len(gained))
        scorers = "".join(
            f'<Goal Minute="{str(minute)[:2].strip("+")}" PlayerLink="https://example.org/{own}{number}" '
            f'OwnGoal="{"y" if tag == "OwnGoal" else "n"}">{shown_name(own, number)}</Goal>\n'
            for tag, own, number, minute in gained
        )
        tag = side.title()
        top += f"<{tag}><Team>{TEAMS[side]}</Team><GoalScorersList>{scorers}</GoalScorersList>"
        top += f"<FinalGoals>{totals[-1]}</FinalGoals></{tag}>\n"
        backs = "".join(entry("Defender", side, number) for number in range(5))
        forwards = "".join(entry("Attacker", side, number) for number in range(5, 11))
        line_ups += f"<{tag}><Defenders>{backs}</Defenders><Attackers>{forwards}</Attackers></{tag}>"
        benches += f"<{tag}>{entry('Substitute', side, 11)}{entry('Substitute', side, 12)}</{tag}>"
        managers += f"<{tag}>{entry('Manager', side, 13)}</{tag}>"
        share = 100 - possession if index else possession
        figures += f"<{tag}><TotalShots>{shots[index]}</TotalShots><Possession>{share}%</Possession></{tag}>"
    lists = "".join(
        f"<{tag}List>"
        + "".join(f'<{tag} Minute="{e[3]}">{full_name(e[1], e[2])}</{tag}>\n' for e in events if e[0] == tag)
        + f"</{tag}List>"
        for tag in LISTS.split()
    )
    changes = "".join(
        f'<Substitution Minute="60" SubOut="{full_name(side, 10)}" SubIn="{full_name(side, 11)}"/>'
        for side in TEAMS
    )
    return (
        f"<Goal>\n<Highlights><League>Proefdivisie</League><StartDate>May {day}, 2016</StartDate>"
        "<Stadium>• Havenstadion</Stadium><City>Noord</City><Referee>A. van Fluit</Referee>"
        f"<Attendees>4321</Attendees><FullTime>FT</FullTime><FullTimeScore>{totals[0]}-{totals[1]}</FullTimeScore>"
        f"\n{top}</Highlights>\n<Events>{lists}<SubstitutionList>{changes}</SubstitutionList></Events>\n"
        f"<Lineups>{line_ups}</Lineups><Substitutes>{benches}</Substitutes><Managers>{managers}</Managers>"
        f"<Statistics>{figures}</Statistics>\n</Goal>\n"
    )


def fixture(score, goals1=(), goals2=(), **fields):
    """A match of openfootball. A goal is (name, minute) with perhaps a dict of further keys."""

    def goals(entries):
        return [
            {"name": name, "minute": minute, **(more[0] if more else {})} for name, minute, *more in entries
        ]

    usual = {"round": "Matchday 1", "date": "2030-06-01", "team1": "Netherlands", "team2": "Spain"}
    return {**usual, "score": score, "goals1": goals(goals1), "goals2": goals(goals2), **fields}


def tournament(*fixtures):
    return json.dumps({"name": "Euro 2030", "matches": fixtures}, ensure_ascii=False, indent=1)


def random_league_match(rng):
    """Far more eventful than a real one, to reach the rare templates."""
    minutes = [*range(1, 45), "45+1", *range(46, 91), "90+2", "90+4"]
    chosen = sorted(rng.sample(range(len(minutes)), rng.choice((1, 2, 3, 4, 6, 9))))
    chosen = sorted({*chosen, *rng.sample(range(83, len(minutes)), rng.randrange(2))})
    events, dismissed = [], {"home": 0, "away": 0}
    home_share = rng.choice((0.1, 0.5, 0.5, 0.9))
    for index in chosen:
        minute, side = minutes[index], "home" if rng.random() < home_share else "away"
        tag = rng.choice(
            ["Goal"] * 9 + ["PenaltyGoal"] * 2 + ["OwnGoal"] * 2 + ["MissedPenalty", "red", "red"]
        )
        if tag == "red" and dismissed[side] < 2 and index > 1:
            dismissed[side] += 1
            events.append((rng.choice(("RedCard", "YellowRed")), side, dismissed[side], minute))
        elif tag != "red":
            number = rng.choice((8, 8, 9, 11) if index > 60 else (8, 8, 9))
            events.append((tag, OTHER[side] if tag == "OwnGoal" else side, number, minute))
            if tag == "Goal" and rng.random() < 0.5:
                events.append(("Assist", side, 7, minute))
    for side in TEAMS:
        events += [
            ("YellowCard", side, n, 20 + n) for n in rng.sample(range(3, 10), rng.choice((0, 0, 1, 2)))
        ]
    shots = rng.choice(((12, 12), (11, 24), (17, 10)))
    return xml_match(*events, shots=shots, possession=rng.choice((30, 50, 65)), day=rng.randint(1, 28))


def random_cup_match(rng):
    scored = {1: [], 2: []}

    def play(first, last, count):
        for minute in sorted(rng.sample(range(first, last + 1), count)):
            number = rng.choice((1, 2))
            more = {"offset": 2} if minute in (45, 90, 120) else {}
            scored[number].append((surname(["", "home", "away"][number], rng.choice((7, 9))), minute, more))
        return [len(scored[1]), len(scored[2])]

    score = {"ht": play(1, 45, rng.randrange(3)), "ft": play(46, 90, rng.randrange(3))}
    if len(set(score["ft"])) == 1:
        score["et"] = play(rng.choice((91, 118)), 120, rng.randrange(3))
        if len(set(score["et"])) == 1:
            score["p"] = rng.choice(([4, 2], [4, 5]))
    return tournament(fixture(score, scored[1], scored[2], round="Final", ground="Havenstadion, Noord"))
