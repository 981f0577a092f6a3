from t2tlib import studies
from t2tlib.studies import mille


def test_the_figures_of_mille_et_al_that_do_not_follow():
    verdicts = mille.recompute().frame.groupby("Follows")["Figure"].agg(list)
    assert verdicts["NO"] == [
        "Clarity, change in %",
        "Fluency, change in %",
        "Fluency, mean of both in the original",
    ]
    assert verdicts["by rounding"][:3] == ["Clarity S4, CV*", "Fluency S1, CV*", "Fluency S2, CV*"]
    assert len(verdicts["yes"]) == 16


def test_the_twelve_properties_of_mille_et_al():
    verdicts = list(studies.compare([mille.ORIGINAL, mille.REPRODUCTION]).properties.values())
    assert [number for number, verdict in enumerate(verdicts, 1) if verdict != "same"] == [5, 9, 10, 11, 12]
    assert (len(verdicts), verdicts.count("different")) == (12, 5)
