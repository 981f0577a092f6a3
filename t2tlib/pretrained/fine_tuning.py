"""Fine-tuning with LoRA (Hu et al. 2022) by the library's trainer. A run holds the adapters alone."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn

from t2tlib.config import Config
from t2tlib.data.schema import Schema
from t2tlib.data.splits import Splits
from t2tlib.data.text import detokenise
from t2tlib.data.timeline import Timelines
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.errors import InputError
from t2tlib.generation.prompts import warn_of_omissions
from t2tlib.pretrained.hub import extra
from t2tlib.pretrained.network import Network
from t2tlib.pretrained.tokens import BUDGET, Tokenizer
from t2tlib.training.corpus import Corpus, games_used
from t2tlib.training.learner import Learner
from t2tlib.training.machine import mixed_precision


class _Reference(NamedTuple):
    words: list[int]
    """The model's tokens, with the end mark."""


class PromptCorpus(Corpus):
    """A batch is a list of prompts and a list of texts, in the model's tokens."""

    examples: list[Any]
    references: list[Any]

    def __init__(self, splits: Splits, schema: Schema, config: Config) -> None:
        if config.optimizer == "muon":
            raise InputError(f"setting optimizer: {config.system} is fine-tuned with adam or adagrad")
        extra("peft")  # if it is missing, no run is begun
        self.splits, self.schema, self.config = splits, schema, config
        used, tokenizer = games_used(splits, config), Tokenizer(config.system)
        self.main, self.size = len(used.train), len(used.train) + len(used.extra)
        games = used.train + used.extra + used.valid[: config.valid_games or None]
        timelines = Timelines(splits.games if config.window else ())
        texts = [detokenise(game.summary) for game in games]
        prompts = [
            tokenizer.prompt(game, timelines, config, text) for game, text in zip(games, texts, strict=True)
        ]
        warn_of_omissions(prompts, BUDGET)
        self.examples = [tokenizer.framed(prompt.text).ids for prompt in prompts]
        self.references = [
            _Reference([*tokenizer.answer(text).ids, tokenizer.own.eos_token_id]) for text in texts
        ]
        self.vocabulary = Vocabulary((), 0, (), schema.columns, schema.features)  # the words are the model's

    def configured(self, config: Config) -> Corpus:
        return self if config == self.config else PromptCorpus(self.splits, self.schema, config)

    def validation(self, batch_size: int = 0) -> list[list[int]]:
        """Even on a GPU, a batch that is larger than training's may not fit."""
        return super().validation()

    def batch(self, games: Sequence[int], random: np.random.Generator | None = None) -> Any:
        return [self.examples[game] for game in games], [self.references[game].words for game in games]


class Adapted(nn.Module):
    """A frozen network with an adapter beside each linear layer. Its state is the adapters'."""

    def __init__(self, config: Config, vocabulary: Vocabulary | None = None, device: Any = "cpu") -> None:
        super().__init__()
        peft, rank = extra("peft"), config.adapter_rank
        self.network = Network(config.system, config.precision, torch.device(device))
        lora = peft.LoraConfig(
            r=rank, lora_alpha=2 * rank, lora_dropout=config.dropout, target_modules="all-linear",
            fan_in_fan_out=any(type(part).__name__ == "Conv1D" for part in self.network.own.modules()),
        )  # fmt: skip
        self.tuned = peft.get_peft_model(self.network.own, lora)

    def forward(self, prompts: list[list[int]], texts: list[list[int]]) -> Tensor:
        """The texts' negative log-likelihood, in all."""
        network, pairs = self.network, list(zip(prompts, texts, strict=True))
        if network.tokenizer.is_causal:
            ids, real = network.padded([prompt + text for prompt, text in pairs])
            inputs, before = {"input_ids": ids, "attention_mask": real}, prompts
        else:
            before = [network.tokenizer.opening] * len(texts)
            inputs = dict(zip(("input_ids", "attention_mask"), network.padded(prompts), strict=True))
            ids, real = network.padded([before[0] + text for text in texts])
            inputs["decoder_input_ids"] = ids
        starts = network.tensor(list(map(len, before))).unsqueeze(1)
        taught = (real & (torch.arange(ids.shape[1], device=ids.device) >= starts))[:, 1:]
        logits = network.own(**inputs, use_cache=False).logits[:, :-1][taught]
        return nn.functional.cross_entropy(logits.float(), ids[:, 1:][taught], reduction="sum")

    def train(self, mode: bool = True) -> Self:
        """Only the adapters drop anything out."""
        for name, part in self.named_modules():
            part.training = mode and "lora_dropout" in name
        return self

    def parameters(self, recurse: bool = True) -> Iterator[nn.Parameter]:
        return (weight for weight in super().parameters(recurse) if weight.requires_grad)

    def state_dict(self) -> dict[str, Tensor]:  # type: ignore[override]
        return dict(extra("peft").get_peft_model_state_dict(self.tuned, save_embedding_layers=False))

    def load_state_dict(self, weights: Mapping[str, Tensor]) -> None:  # type: ignore[override]
        if weights.keys() != self.state_dict().keys():
            raise ValueError(f"its adapters do not fit {self.network.tokenizer.system}")
        extra("peft").set_peft_model_state_dict(self.tuned, dict(weights))


class AdapterLearner(Learner):
    def total_loss(self, prompts: Any, texts: Any) -> Tensor:
        with mixed_precision(self.config.precision, self.processes.device):
            loss: Tensor = self.network(prompts, texts)
        return loss

    def fusion(self) -> dict[str, float]:
        return {}
