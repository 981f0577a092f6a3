import pytest
from systems import GAME, GAMES, SYSTEMS, model_of


@pytest.mark.parametrize("system", [system for system in SYSTEMS if system != "del"])
def test_the_trace_and_the_tree_give_the_chances_that_the_search_saw(system):
    summary = model_of(system).describe(GAME, GAMES, length=18)
    nodes = summary.beam.nodes
    chosen = [node for node in nodes if node.fate == "chosen" and node.position < len(summary.tokens)]
    assert " ".join(node.word for node in chosen).split() == summary.tokens
    assert [node.parent for node in chosen] == [None, *(node.id for node in chosen[:-1])]
    chances = [summary.trace.chance[node.position] for node in chosen]
    assert chances == pytest.approx([node.chance for node in chosen], rel=1e-4)
    assert len(summary.beam.window(1, 2)) == len(summary.beam.to_frame().query("position == 1")) > 1
