"""The cost of reading a season's box scores (docs/data.md): `python tests/measure_season.py`."""

import csv
import datetime
import subprocess
import sys
import tempfile

from t2tlib import simulated_splits
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS

ROWS, COLUMNS = 35_000, 57  # as in hoopR's export of an NBA season
READ = """
import re, sys, time, t2tlib
games = t2tlib.load_games(sys.argv[1])
peak = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
print(f"{len(games)} games, {time.process_time():.1f} s of CPU, {peak / 1024:.0f} MB")
"""


def rows(games):
    for number in range(ROWS // len(games[0].rows[2:]) + 1):
        again, index = divmod(number, len(games))
        *sides, teams = games[index].tables
        date = games[index].date + datetime.timedelta(weeks=208 * again)
        for side, team, other in zip(sides, teams.rows, teams.rows[::-1], strict=True):
            for player in side.rows:
                row = {"game_id": number, "game_date": date, "athlete_display_name": player.entity}
                row |= {"team_name": team.entity, "team_location": team["TEAM-CITY"]}
                row |= {"opponent_team_name": other.entity, "team_score": team["TEAM-PTS"]}
                row |= {"home_away": team.feature, "starter": bool(player["START_POSITION"])}
                row |= {column: player[column] for column in PLAYER_STATISTICS}
                yield row | {f"remark {n}": f"{player.entity} {n}" for n in range(COLUMNS - len(row))}


if __name__ == "__main__":
    table = list(rows(simulated_splits().games))
    with tempfile.NamedTemporaryFile("w", suffix=".csv", newline="") as file:
        writer = csv.DictWriter(file, list(table[0]))
        writer.writeheader()
        writer.writerows(table)
        file.flush()
        print(len(table), "rows", flush=True)
        subprocess.run([sys.executable, "-c", READ, file.name], check=True)
