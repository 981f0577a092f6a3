"""A causal or an encoder-decoder network, behind one way to read a prompt and then a text."""

import inspect
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import torch
from torch import Tensor

from t2tlib.errors import InputError
from t2tlib.pretrained.hub import extra, pretrained
from t2tlib.pretrained.tokens import Tokenizer
from t2tlib.training.machine import has_fast_bfloat16

_LARGE = 200_000_000  # weights; a smaller model is quick enough without the rounding of bfloat16
_WITH_ATTENTION = {"full_attention", "sliding_attention"}

Layers = list[tuple[Tensor, Tensor]]
"""Each layer's keys and values: variant head token unit."""


class Memory(NamedTuple):
    """What the network keeps of the tokens that it has read. Reading on never changes it."""

    own: Layers
    """Of the text; in a causal model, of the prompt before it too."""
    cross: Layers
    """Of an encoder-decoder's prompt."""
    encoded: Tensor | None = None

    def until(self, token: int) -> "Memory":
        own = [(keys[:, :, :token], values[:, :, :token]) for keys, values in self.own if token]
        return self._replace(own=own)

    def scaled(self, shares: Tensor) -> "Memory":
        """A variant for each way (variant token) of scaling the values of the prompt's tokens."""

        def varied(layers: Layers, shares: Tensor) -> Layers:
            shares = torch.nn.functional.pad(shares, (0, layers[0][1].shape[2] - shares.shape[1]), value=1)
            scale = shares[:, None, :, None].to(layers[0][1].dtype)
            return [(keys.expand(len(shares), -1, -1, -1), values * scale) for keys, values in layers]

        if self.encoded is None:
            return Memory(varied(self.own, shares), [])
        own = varied(self.own, shares[:, :0]) if self.own else []
        return Memory(own, varied(self.cross, shares), self.encoded.expand(len(shares), -1, -1))


class Network:
    """`own` is the model of transformers."""

    def __init__(self, system: str, precision: str, device: torch.device) -> None:
        self.tokenizer = tokenizer = Tokenizer(system)
        architecture, library = tokenizer.architecture, extra()
        kind = "AutoModelForCausalLM" if tokenizer.is_causal else "AutoModelForSeq2SeqLM"
        try:
            with torch.device("meta"):
                outline = getattr(library, kind).from_config(
                    architecture, trust_remote_code=False, attn_implementation="eager"
                )
        except ValueError:
            raise InputError(
                f"{system}: a {architecture.model_type} model writes no text from text"
            ) from None
        if (
            getattr(outline, "_is_stateful", False)
            or not set(getattr(architecture, "layer_types", None) or ()) <= _WITH_ATTENTION
        ):
            raise InputError(f"{system}: some of its layers have no attention, so it cannot be inspected")
        is_worth = outline.num_parameters() > _LARGE and has_fast_bfloat16(device)
        halved = precision == "bfloat16" or (precision == "auto" and is_worth)
        # The attention is named, or the model's own files could ask for a kernel from the hub.
        self._fused = "sdpa" if outline._supports_sdpa and tokenizer.is_causal else "eager"
        self.own, loaded = pretrained(
            kind,
            system,
            use_safetensors=True,
            attn_implementation=self._fused,
            dtype=torch.bfloat16 if halved else torch.float32,
            output_loading_info=True,
        )
        if lacking := loaded["missing_keys"]:  # they would be random
            raise InputError(f"{system}: lacks weights that writing needs, such as {min(lacking)}")
        self.own.to(device).requires_grad_(False)
        ends = self.own.generation_config.eos_token_id
        self.ends = sorted(
            {tokenizer.own.eos_token_id, *(ends if isinstance(ends, list) else [ends])} - {None}
        )
        self.own.generation_config = library.GenerationConfig(  # without the publisher's sampling
            eos_token_id=self.ends,
            pad_token_id=self.ends[0],
            decoder_start_token_id=next(iter(tokenizer.opening), None),
        )
        self._begun: tuple[tuple[int, ...], Memory] = (), Memory([], [])
        taken = inspect.signature(self.own.forward).parameters  # they differ by model and by version
        self._trims, self._cache = (
            "logits_to_keep" in taken,
            "cache" if "cache" in taken else "past_key_values",
        )

    def tensor(self, ids: Sequence[Any]) -> Tensor:
        return torch.tensor(ids, device=self.own.device)

    def padded(self, sequences: Sequence[Sequence[int]], left: bool = False) -> tuple[Tensor, Tensor]:
        """The ids (game token), and which of them are real."""
        ids = torch.nn.utils.rnn.pad_sequence(
            list(map(self.tensor, sequences)), True, -1, "left" if left else "right"
        )
        return ids.masked_fill(ids < 0, self.ends[0]), ids >= 0

    @cached_property
    def shape(self) -> tuple[int, int]:
        """How many layers attend to the prompt, and with how many heads."""
        layers = self.read(self.begin(tuple(self.ends * 2)), self.ends, 1, watched=True)[2]
        return len(layers), layers[0].shape[1]

    def lead(self, prompt: Sequence[int]) -> list[int]:
        """What the decoder reads before a text."""
        return list(prompt if self.tokenizer.is_causal else self.tokenizer.opening)

    @torch.no_grad()
    def begin(self, prompt: tuple[int, ...]) -> Memory:
        """The memory of all but the last token of the lead. The latest is kept, for the game's next text."""
        if self._begun[0] != prompt:
            encoded = None if self.tokenizer.is_causal else self.own.get_encoder()(self.tensor([prompt]))[0]
            memory, lead = Memory([], [], encoded), self.lead(prompt)[:-1]
            self._begun = prompt, self.read(memory, lead, 1)[0] if lead else memory
        return self._begun[1]

    def read(
        self, memory: Memory, ids: Sequence[int], last: int, watched: bool = False
    ) -> tuple[Memory, Tensor, Sequence[Tensor]]:
        """Reads on. Gives the log chances (variant token word) after each of the `last` tokens and, if
        `watched`, each layer's attention to the prompt (variant head token key)."""
        library, variants = extra(), max((len(keys) for keys, _ in memory.own + memory.cross), default=1)
        tokens, cache = self.tensor([ids]).expand(variants, -1), library.DynamicCache(memory.own or None)
        if memory.encoded is None:
            inputs = {"input_ids": tokens, self._cache: cache}
            inputs |= {"logits_to_keep": last} if self._trims else {}
        else:
            both = library.EncoderDecoderCache(cache, cross := library.DynamicCache(memory.cross or None))
            inputs = {
                "decoder_input_ids": tokens,
                "encoder_outputs": (memory.encoded,),
                self._cache: both,
            }
        try:  # fused attention is quicker and smaller, but gives no weights
            self.own.set_attn_implementation("eager" if watched else self._fused)
            found = self.own(**inputs, use_cache=True, output_attentions=watched)
        finally:
            self.own.set_attn_implementation(self._fused)
        chances, own = found.logits[:, -last:].float().log_softmax(-1), _layers(cache)
        if memory.encoded is None:
            return Memory(own, []), chances, found.attentions
        return Memory(own, _layers(cross), memory.encoded), chances, found.cross_attentions


def _layers(cache: Any) -> Layers:
    return [(layer.keys, layer.values) for layer in cache.layers]
