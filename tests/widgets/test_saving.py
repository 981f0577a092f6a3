"""Every view as a figure and as numbers."""

import csv
import io
import json

import numpy as np
import pytest
from samples import invented_game, untrained

import t2tlib
from t2tlib import InputError, Intervention
from t2tlib.inspection.survey import survey
from t2tlib.widgets.corpus import CorpusView
from t2tlib.widgets.inspector import Inspector
from t2tlib.widgets.view import bundle
from t2tlib.widgets.what_if import readable_changes


@pytest.fixture(scope="module")
def inspector(summary):
    return Inspector(summary.what_if(Intervention(prefix="Nobody saw it")), word=4, cell=(0, "PTS"))


def test_every_view_gives_the_numbers_it_draws(inspector):
    summary, trace = inspector.summary, inspector.summary.trace
    frames = {name: draw().to_frame() for name, draw in inspector.figures().items()}
    width = len(trace.game.rows[0].columns)
    np.testing.assert_allclose(frames["word"]["gamma"][:width], trace.gamma[4, 0, :width])
    np.testing.assert_allclose(frames["cell"]["alpha"], trace.alpha[:, 0, 4])
    np.testing.assert_allclose(frames["neighbours"].groupby("part")["weight"].sum(), [1] * 4, atol=1e-5)
    np.testing.assert_allclose(frames["heatmap"].iloc[:, 0], trace.beta[:, 0], atol=1e-6)
    np.testing.assert_allclose(
        frames["row-heatmap"][f"alpha: {trace.game.rows[0].entity}, PTS"], trace.alpha[:, 0, 4]
    )
    assert frames["fusion"].equals(trace.fusion.to_frame())
    assert frames["row-gate"].equals(trace.row_gate.to_frame())
    assert frames["attribution"].equals(summary.attribution(4).to_frame())
    assert list(frames["beam"]["word"]) == [node.word for node in summary.beam.nodes]
    assert frames["what-if"]["after"][0].startswith("Nobody saw")
    assert list(frames["compare"]["word"]) == [*summary.tokens, *summary.game.summary]


def test_a_what_if_that_changes_no_word_says_so(summary):
    figure = Inspector(summary).figure("what-if")
    assert "The text is the same as before." in [text.get_text() for text in figure.axes[0].texts]


def test_every_figure_of_a_what_if_says_so(inspector):
    for name in ("word", "row-gate"):  # one is typeset, the other laid out by matplotlib
        assert b"What-if, not what happened: the text begins" in inspector.figure(name).content("svg")
    assert Inspector(inspector.baseline).figure().what_if == ""


def test_the_beams_legend_stays_clear_of_the_what_if_line(inspector):
    figure = inspector.figure("beam")
    figure.content("png")
    assert not figure.legends  # those move down to the line when the saved picture takes it in
    assert figure.axes[0].get_legend().get_window_extent().y0 >= figure.texts[-1].get_window_extent().y1


def test_the_suffix_chooses_the_format(inspector, tmp_path):
    starts = {"svg": b"<?xml", "PDF": b"%PDF", "png": b"\x89PNG", "csv": b"kind,", "html": b"<!doctype"}
    for suffix, start in starts.items():
        inspector.save(tmp_path / f"view.{suffix}")
        assert (tmp_path / f"view.{suffix}").read_bytes().startswith(start)


def test_the_corpus_figures_keep_their_numbers(summary, games, tmp_path):
    run = t2tlib.Run(tmp_path)
    run.create(summary.model.config, {}, None)
    logged = {"epoch": 1, "step": 9, "fusion_row": 0.5, "fusion_column": 0.3, "fusion_time": 0.2}
    (tmp_path / "log.jsonl").write_text(json.dumps(logged) + "\n")
    surveyed = survey(summary.model, games[:2])
    view = CorpusView(surveyed, run)
    assert view.to_frame().equals(surveyed.to_frame())
    assert view.to_frame("types").equals(surveyed.fusion())
    assert view.to_frame("roles").equals(surveyed.fusion_by_role())
    assert [line.get_ydata()[0] for line in view.figure("training").axes[0].lines[:3]] == [0.5, 0.3, 0.2]


def test_a_name_is_no_formula_in_the_numbers():
    summary = untrained()[1].describe(invented_game({"=SUM(A1) Oak": {}}, {"Ivo Elm": {}}))
    content = Inspector(summary, word=0).figure("row-gate").content("csv").decode()
    assert next(csv.DictReader(io.StringIO(content)))["row"] == "'=SUM(A1) Oak"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"view": "baem"}, "did you mean 'beam'"),
        ({"word": 999}, "there is no token 999"),
        ({"cell": (0, "PST")}, "unknown column 'PST'"),
        ({"cell": ("Nobody", "PTS")}, "unknown row 'Nobody'"),
    ],
)
def test_a_wrong_selection_is_named(summary, arguments, message):
    with pytest.raises(InputError, match=message):
        Inspector(summary, **arguments)


def test_the_template_saves_its_text_and_explains_the_rest(games):
    inspector = Inspector(t2tlib.load_model("template").describe(games[0]))
    assert list(inspector.to_frame()["word"]) == inspector.summary.tokens
    with pytest.raises(InputError, match="no weights to draw"):
        inspector.figure("fusion")


def test_no_two_hypotheses_share_a_place_in_the_tree(summary):
    nodes, lanes = summary.beam.nodes, summary.beam.lanes()
    assert len({(node.step, lanes[node.id]) for node in nodes}) == len(nodes)
    assert all((lanes[node.id] == 0) == (node.fate == "chosen") for node in nodes)


def test_words_shared_by_chance_do_not_split_a_difference(summary):
    before, after = (
        t2tlib.Summary(summary.game, text.split()) for text in ("a b , c d e f 1 g", "v w , x d e f 2 g")
    )
    spans = [(change.kind, len(change.new)) for change in readable_changes(before, after)]
    assert spans == [("changed", 4), ("same", 3), ("changed", 1), ("same", 1)]


def test_a_bundle_holds_each_module_once_and_imports_nothing():
    script = bundle("panels/inspector.js")
    assert script.count("export class Prose") == 1
    assert "\nimport " not in script
    assert "@import" not in bundle("panels/inspector.css")
