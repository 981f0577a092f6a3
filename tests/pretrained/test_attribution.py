"""Each method against a plain pass of transformers over the whole prompt and text."""

import numpy as np
import pytest
import torch

from t2tlib import InputError, Intervention
from t2tlib.pretrained.trace import attention_shares, dated_attention

pytestmark = pytest.mark.filterwarnings("ignore:.*the prompt leaves out")
NUMBER, POINTS = 3, 4  # its place in the text, and the column


@pytest.fixture(scope="module")
def read(model, games):
    row = games[-1].rows[0]
    return model.read(games[-1], f"{row.entity} had {row['PTS']} points. " * 8, games)


def plain_pass(summary, prompt=None, **options):
    """The outputs, the number's log chance, and the steps that give its tokens."""
    network, tokenizer = summary.model.network.own, summary.model.network.tokenizer
    asked, before = (
        tokenizer.framed(prompt or summary.prompt.text).ids,
        summary.text.split(" had ")[0] + " had ",
    )
    said, whole = (tokenizer.answer(text).ids for text in (before, before + summary.tokens[NUMBER]))
    lead = asked if tokenizer.is_causal else [0]
    ids, steps = torch.tensor([lead + whole]), range(len(lead + said) - 1, len(lead + whole) - 1)
    inputs = {} if tokenizer.is_causal else {"decoder_input_ids": ids}
    network.set_attn_implementation("eager")
    found = network(
        ids if tokenizer.is_causal else torch.tensor([asked]), **inputs, use_cache=False, **options
    )
    return found, found.logits[0].log_softmax(-1)[steps, whole[len(said) :]].sum(), steps


def tokens_of(summary):
    spans = summary.prompt.spans
    covering = summary.model.network.tokenizer.framed(summary.prompt.text).covering(spans.values())
    taken = {token for own in covering for token in own}
    return {place: sorted({*own} | {own[-1] + 1} - taken) for place, own in zip(spans, covering, strict=True)}


def test_attention_is_a_heads_own_summed_by_cell(read):
    found, chance, steps = plain_pass(read, output_attentions=True)
    head = (getattr(found, "cross_attentions", None) or found.attentions)[1][
        0, 2, steps[0] - 1 : steps[0] + 1
    ].mean(0)
    trace = read.with_heads("1.2").trace
    seen = dated_attention(trace)[NUMBER] * trace.on_cells[NUMBER]
    for place, tokens in tokens_of(read).items():
        assert seen[place] == pytest.approx(float(head[tokens].sum()), abs=1e-6)
    assert np.log(trace.chance[NUMBER]) == pytest.approx(float(chance), abs=1e-4)
    assert np.allclose(trace.alpha.values.sum((1, 2)), 1) and len(trace.alternatives) == len(read.tokens)
    assert trace.sources[NUMBER] == (0, POINTS) and trace.to_frame()["column"][NUMBER] == "PTS"
    assert [read.with_heads(heads).trace.heads.sum() for heads in ("auto", "all", "0, 1.3")] == [5, 8, 5]
    for wrong in ("2", "1.4", "last", ""):
        with pytest.raises(InputError, match="layers 0 to 1 and heads 0 to 3"):
            read.with_heads(wrong)


def test_the_shares_part_the_attention(read):
    shares, seen = attention_shares(read.trace), dated_attention(read.trace)[NUMBER]
    assert np.allclose(shares.sum(axis=1), 1, atol=1e-5)
    row, column = seen[0, :, 0].sum() - seen[0, POINTS, 0], seen[1:4, POINTS, 0].sum()
    assert list(shares.loc[NUMBER][:4]) == pytest.approx(
        [seen[0, POINTS, 0], row, column, seen[0, :, 1:].sum()], abs=1e-6
    )
    assert shares["time"][NUMBER] > 0


def test_occlusion_changes_the_cell_in_the_prompt(read):
    found, whole = read.attribution(NUMBER, steps=1, occlusions=3), plain_pass(read)[1]
    tonight = [((*cell, 0), found.occlusion[cell]) for cell in np.ndindex(found.occlusion.shape)]
    past = [
        ((i, j, k + 1), found.past.occlusion[i, j, k]) for i, j, k in np.ndindex(found.past.occlusion.shape)
    ]
    measured = [(at, lost) for at, lost in tonight + past if at in read.prompt.spans and not np.isnan(lost)]
    assert len(measured) == 6
    for place, lost in measured:
        span, text = read.prompt.spans[place], read.prompt.text
        without = plain_pass(read, f"{text[: span.start]}?{text[span.stop :]}")[1]
        assert lost == pytest.approx(float(whole - without), abs=1e-4)
    with pytest.raises(InputError, match="position: expected a whole number from 0 to"):
        read.attribution(1000)


@pytest.mark.parametrize("kind", ["llama", "t5"])
def test_the_gradients_agree_with_captums(kind, tiny, games):
    captum = pytest.importorskip("captum.attr")
    import transformers

    from t2tlib import load_model

    row = games[0].rows[0]
    read = load_model(tiny(kind), "cpu").read(games[0], f"{row.entity} had {row['PTS']} points.")
    found, tokens, steps = (
        read.attribution(NUMBER, steps=12, occlusions=1),
        tokens_of(read),
        plain_pass(read)[2],
    )
    network, size = read.model.network.own, len(read.model.network.tokenizer.framed(read.prompt.text).ids)
    attend = transformers.models.llama.modeling_llama.eager_attention_forward

    def chance(presence):
        """No cache: in one pass, only the word's steps read scaled values."""
        scale = torch.ones(size + 50)
        for share, own in zip(presence[0], tokens.values(), strict=True):
            scale = scale.index_put((torch.tensor(own),), share)

        def scaled(module, query, key, value, *rest, **options):
            values = value * scale[: value.shape[2], None]
            plain, other = (attend(module, query, key, v, *rest, **options)[0] for v in (value, values))
            return torch.cat([plain[:, : steps[0]], other[:, steps[0] :]], 1), None

        def crossed(layer, inputs, options, made):
            encoded = options["key_value_states"]
            with layer.v.register_forward_hook(
                lambda _, __, values: values * scale[: encoded.shape[1], None]
            ):
                other = layer.forward(*inputs, **options)[0]
            return torch.cat([made[0][:, : steps[0]], other[:, steps[0] :]], 1), *made[1:]

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(transformers.models.llama.modeling_llama, "eager_attention_forward", scaled)
            layers = [part for name, part in network.named_modules() if name.endswith("EncDecAttention")]
            hooks = [layer.register_forward_hook(crossed, with_kwargs=True) for layer in layers]
            result = plain_pass(read)[1]
            for hook in hooks:
                hook.remove()
        return result[None]

    theirs = captum.IntegratedGradients(chance).attribute(
        torch.ones(1, len(tokens)), n_steps=12, internal_batch_size=1
    )
    ours = [found.integrated_gradients[place[:2]] for place in tokens]
    assert ours == pytest.approx(theirs[0].tolist(), abs=1e-5) and np.abs(ours).max() > 1e-3
    assert abs(found.gap) < 0.01


def test_what_ifs_change_the_prompt(read, games):
    changes = Intervention(cells={(0, "PTS"): 77}, earlier={(0, 1, "PTS"): 66}, drop=[1])
    edited = read.model.read(games[-1], "He had 66 points.", games, changes)
    assert f"{games[-1].rows[0].entity}: 77 points" in edited.prompt.text
    assert "Earlier: 66" in edited.prompt.text and games[-1].rows[1].entity not in edited.prompt.text
