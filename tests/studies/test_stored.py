"""Every release must open these studies, whose answers are simulated. Never write the files again: a failure
here means that forms which users have handed out can no longer be collected."""

from pathlib import Path

import pytest

from t2tlib import studies

FOLDERS = [Path(__file__).parent / "format-1" / design for design in ("ratings", "facts", "best-worst")]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_stored_study_gives_its_stored_answers_and_findings(folder):
    study = studies.Study.load(folder / "study.json")
    answers = studies.read_answers(folder / "answers.csv")
    assert studies.collect(study, folder / "returned").frame.equals(answers.frame)

    (then,) = studies.read_findings(folder)
    now = studies.Findings.of(studies.analyse(answers), "now", study)
    assert now.figures == pytest.approx(then.figures)
    assert now.derived | {"code": ""} == then.derived | {"code": ""}
    assert (then.simulated, now.simulated) == (True, True)
