from pathlib import Path

import pytest

from t2tlib import studies

RATERS = ["r1", "r2", "r3"]


@pytest.fixture
def outputs():
    """Invented texts. No system's name occurs in one."""
    return {
        system: [
            f"Report {number} {style}. It ended {number}-0. The rain held off." for number in range(1, 4)
        ]
        for system, style in (("zebra", "is plain"), ("quokka", "is florid"), ("narwhal", "is terse"))
    }


@pytest.fixture
def ratings(outputs):
    pair = {system: outputs[system] for system in ("zebra", "quokka")}
    teams = {
        "zebra": ["Alderwick", "Cobblestow", "Eastfallow"],
        "quokka": ["Brindle", "Dunmarrow", "Fernhollow"],
    }
    return studies.ratings_study(pair, teams, raters=RATERS, simulated=True)


@pytest.fixture
def best_worst(outputs):
    return studies.best_worst_study(outputs, raters=RATERS, simulated=True)


@pytest.fixture
def facts(outputs, league):
    return studies.facts_study(outputs, league.test[:3], sentences=2, raters=RATERS, simulated=True)


@pytest.fixture
def errors(league):
    """Two reports of one game. In one of them the first player's points are wrong."""
    game = league.test[0]
    player = game.table("home players").rows[0]
    report = "{} scored {} points for the hosts. The rain held off all night."
    texts = {
        system: [report.format(player.entity, int(player["PTS"]) + slip)]
        for system, slip in (("zebra", 0), ("quokka", 3))
    }
    return studies.errors_study(texts, [game], raters=RATERS, order="fixed", simulated=True)


@pytest.fixture(params=["ratings", "best_worst", "facts"])
def any_study(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def sheet(tmp_path):
    """Saves lines as a file."""

    def save(*lines, name="answers.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes("\r\n".join(lines).encode(encoding))
        return path

    return save


@pytest.fixture
def cases():
    return Path(__file__).parents[1] / "fixtures/cases/studies"
