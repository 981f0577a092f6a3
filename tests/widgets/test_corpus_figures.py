import numpy as np
import pytest
from systems import GAMES, model_of

from t2tlib import InputError
from t2tlib.inspection.survey import survey
from t2tlib.widgets import corpus_figures
from t2tlib.widgets.interval_figure import merged


@pytest.fixture(scope="module")
def surveys():
    return {name: survey(model_of(name), GAMES[21:24], GAMES) for name in ("full", "plus", "cc")}


@pytest.mark.filterwarnings("error:constrained_layout")
@pytest.mark.parametrize(
    "name",
    ["fusion_by_type", "attention_by_kind", "attention_by_rank", "attention_by_type", "attention_by_date"],
)
def test_a_figure_fits_a_column_of_a_paper(surveys, name):
    figure = getattr(corpus_figures, name)(surveys)
    pdf = figure.content("pdf")
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf
    drawn = figure.get_tightbbox()
    assert 0 <= drawn.x0 < drawn.x1 <= figure.get_figwidth() == 3.03
    assert {"full", "plus"} <= set(figure.to_frame()["model"])


def test_models_stand_side_by_side_with_intervals_and_counts(surveys):
    figure = corpus_figures.fusion_by_type(surveys)
    time, means = figure.axes[2], surveys["plus"].fusion().query("dimension == 'time'")
    np.testing.assert_allclose(time.lines[1].get_xdata(), 100 * means["weight"])
    np.testing.assert_allclose(
        np.array(time.collections[1].get_segments())[..., 0], 100 * means[["low", "high"]]
    )
    labels = [label.get_text() for label in figure.axes[0].get_yticklabels()]
    assert {"3P%", "team 3P%", "TO", "team TO"} <= set(labels)
    assert time.texts[labels.index("team PTS")].get_text() == "6"
    assert "Without cc: the cc system has no fusion gate" in " ".join(figure.get_supxlabel().split())


def test_models_on_other_games_are_refused(surveys):
    with pytest.raises(InputError, match="on the same games"):
        corpus_figures.fusion_by_type({"a": surveys["full"], "b": survey(model_of("full"), GAMES[:3])})


def test_labels_keep_the_order_of_each_series():
    assert merged([list("bd"), list("abcd"), list("xy")]) == list("abcdxy")
