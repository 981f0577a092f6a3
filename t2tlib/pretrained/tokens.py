"""A model's own tokens, its chat template, and how many tokens it can read."""

import warnings
from collections.abc import Iterable
from typing import NamedTuple

from t2tlib.config import Config
from t2tlib.data.game import Game
from t2tlib.data.timeline import Timelines
from t2tlib.errors import InputError, located
from t2tlib.generation.prompts import Prompt, prompt
from t2tlib.pretrained.hub import pretrained

BUDGET = "prompt_tokens and the model's window"
_SLOT = "TABLES"
_CUE = "\n\nReport:"  # what a causal model without a chat template goes on from
_UNLIMITED = 1_000_000


class Encoded(NamedTuple):
    ids: list[int]
    offsets: list[tuple[int, int]]
    """The characters of each token."""

    def covering(self, spans: Iterable[range]) -> list[list[int]]:
        """For each span of characters, the tokens that have any of them."""
        owners: dict[int, list[int]] = {}
        for token, (start, end) in enumerate(self.offsets):
            for character in range(start, end):
                owners.setdefault(character, []).append(token)
        return [sorted({token for at in span for token in owners.get(at, ())}) for span in spans]


class Tokenizer:
    def __init__(self, system: str) -> None:
        self.system, self.architecture = system, pretrained("AutoConfig", system)
        self.own = own = pretrained("AutoTokenizer", system)
        if not own.is_fast or own.eos_token_id is None or len(own) <= len(own.all_special_ids) + 1:
            raise InputError(f"{system}: needs a tokenizer with an end mark that tells where its tokens lie")
        self.is_causal = not self.architecture.is_encoder_decoder
        self.longest: int = getattr(self.architecture, "max_position_embeddings", None) or _UNLIMITED
        """The most tokens that the decoder has positions for."""
        self._window = self.longest if self.longest < _UNLIMITED else min(own.model_max_length, _UNLIMITED)
        self._space = " " * (self.is_causal and not own.chat_template)
        if self.is_causal and own.chat_template:
            chat = [{"role": "user", "content": _SLOT}]
            framed = own.apply_chat_template(chat, tokenize=False, add_generation_prompt=True)
            self._before, self._after = (
                own.encode(part, add_special_tokens=False) for part in framed.split(_SLOT)
            )
        else:
            framed = own(_SLOT, return_special_tokens_mask=True)
            ids, added = framed["input_ids"], framed["special_tokens_mask"]
            self._before = ids[: added.index(0)]
            self._after = self._encode(_CUE).ids if self.is_causal else ids[len(ids) - added[::-1].index(0) :]
        self.opening: list[int] = (
            [] if self.is_causal else [self.architecture.decoder_start_token_id, *self._before]
        )
        """What an encoder-decoder's text begins with."""

    def _encode(self, text: str) -> Encoded:
        """A cell that spells a control token stays text."""
        options = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
        found = self.own(text, return_offsets_mapping=True, **options)
        return Encoded(found["input_ids"], found["offset_mapping"])

    def framed(self, text: str) -> Encoded:
        """A prompt, inside the model's template."""
        ids, offsets = self._encode(text)
        before, after = ([(0, 0)] * len(part) for part in (self._before, self._after))
        return Encoded(self._before + ids + self._after, before + offsets + after)

    def answer(self, text: str) -> Encoded:
        """A text, as it follows the prompt."""
        ids, offsets = self._encode(self._space + text) if text else ([], [])
        return Encoded(ids, [(start - len(self._space), end - len(self._space)) for start, end in offsets])

    def count(self, text: str) -> int:
        return len(self.framed(text).ids)

    def decode(self, ids: Iterable[int]) -> str:
        return str(self.own.decode(list(ids), skip_special_tokens=True, clean_up_tokenization_spaces=False))

    def prompt(self, game: Game, timelines: Timelines, config: Config, text: str = "") -> Prompt:
        with located(game):
            budget = self.budget(config, text)
        made = prompt(game, timelines, config.window, config.instruction, budget, self.count)
        if (unknown := self.own.unk_token_id) is not None:
            pairs = zip(*self._encode(text := made.text), strict=True)
            if lost := sorted({text[start:end] for token, (start, end) in pairs if token == unknown}):
                warnings.warn(f"{self.system} has no token for {', '.join(lost)} in the tables", stacklevel=2)
        return made

    def budget(self, config: Config, text: str) -> int:
        """For the prompt. A causal model's window must also hold `text`, or one of `max_length`."""
        needed = len(self.answer(text).ids) + len(self.opening) + 1
        if needed >= self.longest:
            raise InputError(f"the text has {needed} tokens, and {self.system} reads {self.longest}")
        room = self._window - self.is_causal * max(needed, min(2 * config.max_length, self._window // 2))
        return min(config.prompt_tokens or room, room)
