"""A language model in the inspector."""

import pytest
from playwright.sync_api import expect

import t2tlib
from t2tlib.pretrained.trace import attention_shares
from t2tlib.widgets.inspector import VIEWS, Inspector


@pytest.mark.filterwarnings("ignore:.*the prompt leaves out")
def test_every_view_shows_it_and_its_heads_can_be_chosen(live, tiny, small_games):
    game, model = small_games[-1], t2tlib.load_model(tiny("llama"))
    model.config, text = (
        model.config.updated(prompt_tokens=500),
        f"{game.rows[0].entity} had {game.rows[0]['PTS']} points.",
    )
    summary = model.read(game, text, small_games)
    inspector = Inspector(summary, "words", 3, beside=t2tlib.load_model("full").read(game, text, small_games))
    page = live(inspector)

    def shows_its_shares():
        own = attention_shares(inspector.summary.trace)["row"][3]
        expect(page.locator(".meter", has_text="its row")).to_contain_text(f"{own:.0%}")
        return own

    first = shows_its_shares()
    expect(page.locator(".legend")).to_contain_text("not in the prompt")
    page.select_option("[aria-label=Layer]", "1")
    page.select_option("[aria-label=Head]", "2")
    expect(page.locator(".card", has_text="Heads")).to_have_text("Heads (layer.head)1.2")
    assert shows_its_shares() != first and inspector.summary.tokens == summary.tokens

    for view in VIEWS:
        page.click(f"[data-key='tab:{view}']")
        expect(page.locator(".status.busy")).to_have_count(0)
        said = page.inner_text(".inspector")
        assert not any(slip in said for slip in ("undefined", "NaN", "null", "fixed rules")), view
    expect(page.locator(".shares", has_text="earlier games")).to_have_count(2)
    assert all(len(inspector.to_frame(name)) for name in ("word", "time", "heatmap", "attribution"))
