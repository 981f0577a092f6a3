"""Simulated weather stations with daily reports: an example of a domain, to try out and to copy from."""

import datetime
import math
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from t2tlib.data.domain import SCHEMA_FILE
from t2tlib.io.files import PathLike, write_new_files
from t2tlib.io.sheets import csv_text

SCHEMA = Path(__file__).with_name("weather.toml")

_TERRAINS = ("coast", "coast", "lowland", "lowland", "mountain")
_REGIONS = {
    "Norrowmark": ("Skarra Head", "Gull Ness", "Ulvermoor", "Tarnwick", "Mount Brenna"),
    "Veldrey": ("Port Ansa", "Île Verrane", "Oster Fen", "Quillby", "Cairn Dorrach"),
    "Sudderland": ("Marram Sands", "St. Elwen", "Hollowmere", "Ashlode", "Kestrel Pass"),
}
_DAYS = {"train": 240, "valid": 20, "test": 20}
_FIRST_DAY = datetime.date(2023, 1, 1)


class Reading(NamedTuple):
    station: str
    terrain: str
    high: float
    low: float
    rain: float
    wind: int
    sky: str


class Outlook(NamedTuple):
    pressure: int
    outlook: str
    alert: str


def write_weather(folder: PathLike, seed: int = 1) -> Path:
    """Writes `schema.toml`, `train.csv`, `valid.csv` and `test.csv` into `folder`."""
    header = ("date", "region", *Reading._fields, *Outlook._fields, "report")
    files, days = {SCHEMA_FILE: SCHEMA.read_text("utf-8")}, _days(random.Random(seed))
    for split, count in _DAYS.items():
        rows = [row for _ in range(count) for row in next(days)]
        files[f"{split}.csv"] = "\ufeff" + csv_text([header, *rows])  # Excel takes the mark to mean UTF-8
    return write_new_files(folder, files)


def _days(chance: random.Random) -> Iterator[list[tuple[object, ...]]]:
    """Each day's rows, without end. A region's report stands on its first row."""
    date = _FIRST_DAY
    before: dict[str, Reading] = {}
    while True:
        rows: list[tuple[object, ...]] = []
        season = 8 - 8 * math.cos(2 * math.pi * date.timetuple().tm_yday / 365)
        for region, stations in _REGIONS.items():
            warmth, pressure = chance.gauss(season, 4), round(chance.gauss(1010, 9))
            readings = [
                _reading(station, terrain, warmth, pressure, chance)
                for station, terrain in zip(stations, _TERRAINS, strict=True)
            ]
            outlook = "stormy" if pressure < 1000 else "changeable" if pressure < 1014 else "settled"
            state = Outlook(pressure, outlook, "G" if max(r.wind for r in readings) >= 34 else "")
            texts = [_report(region, readings, state, before), *[""] * (len(readings) - 1)]
            rows += [(date, region, *r, *state, text) for r, text in zip(readings, texts, strict=True)]
            before |= {reading.station: reading for reading in readings}
        yield rows
        date += datetime.timedelta(days=1)


def _reading(station: str, terrain: str, warmth: float, pressure: int, chance: random.Random) -> Reading:
    high = round(2 * chance.gauss(warmth - 2 * (terrain == "mountain"), 4)) / 2
    low = high - chance.randint(4, 22) / 2
    rain = max(0, round(2 * chance.gauss((1004 - pressure) / 2, 5))) / 2
    wind = max(1, round(chance.gauss(14 + 4 * (terrain != "lowland") + (1010 - pressure) / 3, 8)))
    wet = "snow" if high <= 1 else "heavy rain" if rain >= 8 else "light rain"
    return Reading(
        station, terrain, high, low, rain, wind, wet if rain else chance.choice(("sunshine", "fog"))
    )


def _report(region: str, readings: Sequence[Reading], state: Outlook, before: dict[str, Reading]) -> str:
    warmest, coldest = max(readings, key=lambda r: r.high), min(readings, key=lambda r: r.low)
    wettest, windiest = max(readings, key=lambda r: r.rain), max(readings, key=lambda r: r.wind)
    change = warmest.high - before.get(warmest.station, warmest).high
    trend = ", well above the day before" if change >= 6 else ""
    sentences = [
        f"{warmest.station} was the warmest place in {region}, with a high of {warmest.high:.1f}°C{trend}.",
        f"The night was coldest at {coldest.station}, "
        f"where {'frost came at' if coldest.low < 0 else 'it cooled to'} {coldest.low:.1f}°C.",
        f"{wettest.station} had {wettest.sky} and measured {wettest.rain:.1f} mm."
        if wettest.rain
        else "Every station stayed dry.",
        f"A gale reached {windiest.wind} knots at {windiest.station}." if state.alert else "",
        f"Pressure stood at {state.pressure} hPa, and the outlook is {state.outlook}.",
    ]
    return " ".join(filter(None, sentences))
