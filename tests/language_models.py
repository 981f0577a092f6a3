"""Tiny models with random weights, each in a folder."""

from contextlib import contextmanager
from dataclasses import replace
from functools import cache

import pytest

from t2tlib import InputError
from t2tlib.generation.prompts import prompt

CHAT = "{% for m in messages %}<s>{{ m.role }}\n{{ m.content }}</s>\n{% endfor %}<s>assistant:"


@contextmanager
def skipped_without_the_hub():
    try:
        yield
    except InputError as error:
        if "Hugging Face" not in str(error):
            raise
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def small_games(league):
    """Games of two players a side, which keep the prompts short."""

    def small(game):
        tables = tuple(replace(table, rows=table.rows[:2]) for table in game.tables)
        return replace(game, tables=tables, summary=game.summary[:12])

    return list(map(small, league.test))


@pytest.fixture(scope="session")
def tiny(small_games, tmp_path_factory):
    """From "llama", which has a chat template, "gpt2" or "t5" to the name of such a model."""
    import torch

    library, tokenizers = pytest.importorskip("transformers"), pytest.importorskip("tokenizers")
    pieces, split = tokenizers.Tokenizer(tokenizers.models.BPE()), tokenizers.pre_tokenizers
    pieces.pre_tokenizer = split.Sequence([split.Digits(True), split.ByteLevel(add_prefix_space=False)])
    pieces.decoder = tokenizers.decoders.ByteLevel()
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=500, special_tokens=["<s>", "</s>"], initial_alphabet=split.ByteLevel.alphabet()
    )
    pieces.train_from_iterator((prompt(game).text for game in small_games), trainer)
    common = {"vocab_size": pieces.get_vocab_size(), "bos_token_id": 0, "eos_token_id": 1}
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 4, "initializer_range": 0.3}
    architectures = {
        "llama": library.LlamaConfig(**common, **sizes, intermediate_size=32, num_key_value_heads=2),
        "gpt2": library.GPT2Config(**common, **sizes, n_positions=1100),
        "t5": library.T5Config(
            **common, d_model=16, d_kv=4, d_ff=32, num_layers=2, num_heads=4, decoder_start_token_id=0
        ),
    }

    @cache
    def make(kind):
        folder, maker = tmp_path_factory.mktemp(f"Tiny-{kind}"), "Seq2SeqLM" if kind == "t5" else "CausalLM"
        torch.manual_seed(0)
        getattr(library, f"AutoModelFor{maker}").from_config(architectures[kind]).save_pretrained(folder)
        own = library.PreTrainedTokenizerFast(tokenizer_object=pieces, bos_token="<s>", eos_token="</s>")
        own.chat_template = CHAT if kind == "llama" else None
        own.save_pretrained(folder)
        return f"hf:{folder}"

    return make
