"""Writes with the search of transformers, within the library's bounds on a text's length."""

from collections.abc import Sequence

import torch
from torch import Tensor

from t2tlib.config import Config
from t2tlib.data.text import tokenise
from t2tlib.pretrained.hub import extra
from t2tlib.pretrained.network import Network

_TOKENS_A_WORD = 8  # ends a text that never finishes a word


@torch.no_grad()
def search(
    network: Network, prompts: Sequence[list[int]], prefix: str, config: Config
) -> list[tuple[str, bool]]:
    """For each prompt its text, which begins with `prefix`, and whether the model ended it."""
    tokenizer, library, begun = network.tokenizer, extra(), network.tokenizer.answer(prefix).ids
    leads = [network.lead(prompt) + begun for prompt in prompts]
    if tokenizer.is_causal:
        inputs = dict(zip(("input_ids", "attention_mask"), network.padded(leads, left=True), strict=True))
    else:
        inputs = dict(zip(("input_ids", "attention_mask"), network.padded(prompts), strict=True))
        inputs["decoder_input_ids"] = network.tensor(leads)
    first = max(map(len, leads))
    start = first - len(begun)
    # By the budget, not the longest prompt, so that a game's batch-mates change nothing.
    room = tokenizer.longest - (
        tokenizer.budget(config, prefix) + len(begun) if tokenizer.is_causal else first
    )

    def words(ids: Tensor) -> int:
        return len(tokenise(tokenizer.decode(ids[start:].tolist())))

    def rules(ids: Tensor, scores: Tensor) -> Tensor:
        if config.no_repeat:  # of the text alone, since it must be free to repeat the prompt
            scores = library.NoRepeatNGramLogitsProcessor(config.no_repeat)(ids[:, start:], scores)
        if begun and ids.shape[1] == first and prefix[-1].isalnum():  # the prefix's last word stays whole
            pieces = tokenizer.own.get_vocab().items()
            scores[
                :, [token for piece, token in pieces if piece[:1].isascii() and piece[:1].isalnum()]
            ] = -torch.inf
        for own, text in zip(scores, ids, strict=True):
            if ids.shape[1] == start or (config.min_length and words(text) < config.min_length):
                own[network.ends] = -torch.inf
        return scores

    def is_too_long(ids: Tensor, scores: Tensor, **_: object) -> Tensor:
        may_be = ids.shape[1] - start > config.max_length // 2
        return network.tensor([may_be and words(text) > config.max_length for text in ids])

    found = network.own.generate(
        **inputs,
        num_beams=config.beam,
        max_new_tokens=max(1, min(_TOKENS_A_WORD * config.max_length, room)),
        suppress_tokens=sorted({*tokenizer.own.all_special_ids} - {*network.ends}) or None,
        logits_processor=library.LogitsProcessorList([rules]),
        stopping_criteria=library.StoppingCriteriaList([is_too_long]),
    )
    return [
        (
            tokenizer.decode(ids[start:].tolist()),
            int(ids[-1]) in network.ends and words(ids) <= config.max_length,
        )
        for ids in found
    ]
