"""Takes the blindfold off: returned files and the study become `Answers`."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, read_input, read_json
from t2tlib.studies.answers import Answers
from t2tlib.studies.forms import Meaning, Response, deal
from t2tlib.studies.spans import is_unfinished
from t2tlib.studies.study import Study
from t2tlib.studies.workbook import read_workbook


def collect(study: Study, *paths: PathLike) -> Answers:
    """Reads the raters' workbooks and JSON files, or folders of them."""
    notes: list[str] = []
    return unblind(study, [(str(path), read_response(path)) for path in _files(paths, notes)], notes)


def read_response(path: PathLike) -> Response:
    if Path(path).suffix.lower() in (".html", ".htm"):
        raise InputError(f"{path}: a web form holds no answers; ask for the JSON file that it downloads")
    if read_input(path).startswith(b"PK") or Path(path).suffix.lower() in (".xlsx", ".xls", ".ods"):
        return read_workbook(path)
    return Response.load(path)


def unblind(study: Study, returned: Iterable[tuple[str, Response]], notes: Iterable[str] = ()) -> Answers:
    """`returned` pairs each response with the name of its file."""
    notes = list(notes)
    latest: dict[str, tuple[str, Response]] = {}
    for source, response in returned:
        if response.rater not in study.raters:
            raise InputError(f"{source}: is from the rater {response.rater!r}, who is not in this study")
        if any(response.answers.values()) or response.comment:
            this, other = (source, response), latest.get(response.rater)
            latest[response.rater] = _fuller(other, this, notes) if other else this
    if not latest:
        raise InputError("none of the files holds an answer; collect the files that the raters sent back")
    if absent := [rater for rater in study.raters if rater not in latest]:
        notes.append(f"no answers from {len(absent)} of {len(study.raters)} raters: {', '.join(absent)}")
    rows = [row for rater in study.raters if rater in latest for row in _rows(study, *latest[rater])]
    return Answers(pd.DataFrame(rows), notes=notes, absent=absent)


def _files(paths: Iterable[PathLike], notes: list[str]) -> Iterator[Path]:
    for path in map(Path, paths):
        if not path.is_dir():
            yield path
            continue
        passed_over = []
        for file in sorted(path.iterdir()):
            if file.name.startswith((".", "~$")):  # the system's own files, and Excel's locks
                continue
            if file.suffix.lower() == ".xlsx" or (file.suffix.lower() == ".json" and _is_response(file)):
                yield file
            else:
                passed_over.append(file.name)
        if passed_over:
            notes.append(f"{path}: passed over what is not a rater's xlsx or JSON: {', '.join(passed_over)}")


def _is_response(path: Path) -> bool:
    content = read_json(path)
    return isinstance(content, dict) and content.get("holds") == "response"


def _fuller(one: tuple[str, Response], two: tuple[str, Response], notes: list[str]) -> tuple[str, Response]:
    """A rater may download twice. That is harmless only if the later file merely adds to the earlier."""

    def finished(response: Response) -> set[tuple[str, str]]:
        return {(key, given) for key, given in response.answers.items() if given and not is_unfinished(given)}

    small, large = sorted((one, two), key=lambda pair: (len(finished(pair[1])), len(pair[1].comment)))
    few, many = small[1], large[1]
    # An empty answer is one that the rater took back, perhaps in the later file.
    taken_back = any(many.answers.get(key) for key, answer in few.answers.items() if not answer)
    if (
        taken_back
        or finished(few) - finished(many)
        or few.comment not in many.comment
        or few.form != many.form
    ):
        raise InputError(f"{one[0]} and {two[0]}: hold different answers from {one[1].rater}; keep one")
    notes.append(f"{small[0]}: passed over, since {large[0]} holds all of its answers")
    return large


def _rows(study: Study, source: str, response: Response) -> Iterator[dict[str, str]]:
    form, key = deal(study, response.rater)
    if response.form != form.fingerprint:
        raise InputError(
            f"{source}: was made from another study, or the study's texts, questions, raters, order or seed "
            "have changed since; collect it with the study that made it"
        )
    for stray in sorted(response.answers.keys() - key.keys()):
        raise InputError(f"{source}: answers {stray!r}, which the form does not ask")
    simulated = "yes" if study.simulated or response.simulated else "no"
    shared = {"rater": response.rater, "method": response.method, "simulated": simulated}
    name = Path(source).name
    for field, meaning in key.items():
        place = response.cells.get(field) or f"page {meaning.page}, field {field}"
        yield {**shared, **_row(meaning, response.answers.get(field, "")), "place": f"{name}: {place}"}
    if response.comment:
        yield {**shared, "kind": "comment", "answer": response.comment, "place": name}


def _row(meaning: Meaning, answer: str) -> dict[str, str]:
    question, item = meaning.question, meaning.item
    row = {
        "item": item.name,
        "part": meaning.part,
        "criterion": question.criterion or question.name,
        "question": question.name,
        "kind": question.kind,
        "system": meaning.text.system,
        "versus": meaning.versus.system if meaning.versus else "",
        "answer": answer,
    }
    if question.kind == "scale":
        row |= {"low": str(question.low), "high": str(question.high)}
    if question.kind == "choice":
        keys = {label: key for key, label in item.options.items()}
        row |= {"expected": meaning.text.expected, "options": " | ".join(item.options)}
        row["answer"] = " | ".join(keys.get(label, label) for label in answer.split(" | "))
    if question.kind == "spans":  # so that the table of answers can be analysed without the study
        row |= {"expected": meaning.text.expected, "options": meaning.text.text}
    return row
