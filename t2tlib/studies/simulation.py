"""Simulated raters and invented texts, for trying a study out before anyone's time is spent on it."""

import random
from collections.abc import Mapping
from typing import Unpack

from t2tlib.football import Reporter, load_matches
from t2tlib.football.match import SIDES
from t2tlib.studies.answers import Answers
from t2tlib.studies.collecting import unblind
from t2tlib.studies.designs import Settings, ratings_study
from t2tlib.studies.forms import Meaning, Response, deal
from t2tlib.studies.spans import ERROR_KINDS, NO_ERRORS, Span, parse_spans, spans_text
from t2tlib.studies.study import Study, Text, check_known


def example_study(**settings: Unpack[Settings]) -> Study:
    """A dry run of Mille et al.'s design: PASS's reports for each side's fans, on invented matches."""
    matches, reporter = load_matches(), Reporter(settings.get("language", "en"))
    outputs: dict[str, list[str]] = {side: [str(reporter.write(m, side)) for m in matches] for side in SIDES}
    teams: dict[str, list[str]] = {side: [match.team(side).name for match in matches] for side in SIDES}
    settings.setdefault("simulated", True)
    return ratings_study(outputs, teams, **settings)


def simulate_answers(
    study: Study, seed: int = 0, quality: Mapping[str, float] | None = None, careless: int = 0
) -> Answers:
    """Answers drawn at random: the simulated raters read nothing.

    `quality` lifts a system, in deviations of the noise. The last `careless` raters always tick
    the last box.
    """
    check_known("system", quality or {}, study.systems)
    responses = [
        simulate_response(study, rater, seed, quality, number >= len(study.raters) - careless)
        for number, rater in enumerate(study.raters)
    ]
    return unblind(study, [(f"simulated {response.rater}", response) for response in responses])


def simulate_response(
    study: Study,
    rater: str,
    seed: int = 0,
    quality: Mapping[str, float] | None = None,
    careless: bool = False,
) -> Response:
    form, key = deal(study, rater)
    dice = random.Random(f"{seed} {rater}")
    severity, lifts = dice.gauss(0, 0.6), quality or {}

    def impression(text: Text) -> float:
        merit = random.Random(f"{seed} {text}").gauss(lifts.get(text.system, 0), 0.5)
        return merit + severity + random.Random(f"{seed} {rater} {text}").gauss(0, 0.6) + dice.gauss(0, 0.8)

    def answer(meaning: Meaning) -> str:
        options, text = meaning.options, meaning.text
        if meaning.question.kind == "spans":
            return NO_ERRORS if careless else _marks(text, seed, lifts.get(text.system, 0), dice)
        if careless:
            return options[-1] if options else "0"
        if meaning.versus:
            return options[impression(meaning.versus) > impression(text)]
        if meaning.question.kind == "choice":
            return meaning.item.options[text.expected] if dice.random() < 0.9 else dice.choice(options)
        if not options:
            return str(max(0, round(2 + impression(text))))
        top = len(options) - 1
        return options[min(top, max(0, round(top * (0.75 + impression(text) / 8))))]

    answers = {field: answer(meaning) for field, meaning in key.items()}
    return Response(rater, form.fingerprint, "simulation", True, answers)


def _marks(text: Text, seed: int, quality: float, dice: random.Random) -> str:
    """Most of the checker's errors and of a few random words, which are the same for every rater."""
    fate, words = random.Random(f"{seed} {text}"), len(text.text.split())
    spans = parse_spans(text.expected, text.text)
    for start in fate.sample(range(words), min(words, max(0, round(fate.gauss(2 - quality, 1))))):
        span = Span(start, start + 1, fate.choice(ERROR_KINDS))
        if not any(map(span.overlaps, spans)):
            spans.append(span)
    return spans_text(span for span in spans if dice.random() < 0.8)
