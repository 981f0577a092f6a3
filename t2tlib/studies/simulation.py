"""Simulated raters and invented texts, for trying a study out before anyone's time is spent on it."""

import random
from collections.abc import Mapping
from typing import Unpack

from t2tlib.errors import unknown
from t2tlib.studies.answers import Answers
from t2tlib.studies.collecting import unblind
from t2tlib.studies.designs import Settings, ratings_study
from t2tlib.studies.forms import Meaning, Response, deal
from t2tlib.studies.spans import ERROR_KINDS, NO_ERRORS, Span, parse_spans, spans_text
from t2tlib.studies.study import Study, Text


def example_study(**settings: Unpack[Settings]) -> Study:
    """A dry run of Mille et al.'s design: PASS's reports for each side's fans, on invented matches."""
    from t2tlib.football import Reporter, load_matches

    matches = load_matches()
    reporter = Reporter(settings.get("language", "en"))
    outputs = {
        "home": [str(reporter.write(match, "home")) for match in matches],
        "away": [str(reporter.write(match, "away")) for match in matches],
    }
    teams = {"home": [match.home.name for match in matches], "away": [match.away.name for match in matches]}
    settings.setdefault("simulated", True)
    return ratings_study(outputs, teams, **settings)


def simulate_answers(
    study: Study, seed: int = 0, quality: Mapping[str, float] | None = None, careless: int = 0
) -> Answers:
    """Answers drawn at random: the simulated raters read nothing.

    `quality` lifts a system, in deviations of the noise. The last `careless` raters always tick
    the last box.
    """
    for system in (quality or {}).keys() - set(study.systems):
        raise unknown("system", system, study.systems)
    responses = [
        simulate_response(study, rater, seed, quality or {}, number >= len(study.raters) - careless)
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
    severity = dice.gauss(0, 0.6)

    def impression(text: Text) -> float:
        merit = random.Random(f"{seed} {text}").gauss((quality or {}).get(text.system, 0), 0.5)
        return merit + severity + random.Random(f"{seed} {rater} {text}").gauss(0, 0.6) + dice.gauss(0, 0.8)

    def answer(meaning: Meaning) -> str:
        options = meaning.field.options
        if meaning.question.kind == "spans":
            lift = (quality or {}).get(meaning.text.system, 0)
            return NO_ERRORS if careless else _marks(meaning.text, seed, lift, dice)
        if careless:
            return options[-1] if options else "0"
        if meaning.versus:
            return options[impression(meaning.versus) > impression(meaning.text)]
        if meaning.question.kind == "choice":
            return (
                meaning.item.options[meaning.text.expected] if dice.random() < 0.9 else dice.choice(options)
            )
        if not options:
            return str(max(0, round(2 + impression(meaning.text))))
        top = len(options) - 1
        return options[min(top, max(0, round(top * (0.75 + impression(meaning.text) / 8))))]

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
