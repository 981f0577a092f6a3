"""Every setting of a run, and how presets, systems and single settings combine."""

import dataclasses
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from t2tlib.errors import InputError, unknown
from t2tlib.presets import PRESETS as PRESETS
from t2tlib.presets import SYSTEMS as SYSTEMS


@dataclass(frozen=True)
class Config:
    """The defaults are the paper's recipe, in float32. docs/training.md describes each setting."""

    system: str = "full"
    seed: int = 1

    # Data
    history: int = 3
    min_count: int = 2
    derived_records: bool = False
    drop_shared: bool = False
    valid_games: int = 0

    # Model; the six switches are the paper's ablations
    width: int = 600
    score_width: int = 64
    layers: int = 2
    row: bool = True
    column: bool = True
    time: bool = True
    position_embedding: bool = True
    fusion_gate: bool = True
    row_encoder: bool = True
    init: str = "uniform"

    # Training
    epochs: int = 50
    max_steps: int = 0
    finishing_epochs: int = 0
    batch_size: int = 5
    bptt: int = 100
    dropout: float = 0.3
    person_dropout: float = 0.0
    group_dropout: float = 0.0
    optimizer: str = "adagrad"
    learning_rate: float = 0.15
    schedule: str = "exponential"
    decay: float = 0.97
    decay_from: int = 4
    max_gradient_norm: float = 5.0
    save_every: int = 100
    precision: str = "float32"
    compile: bool = False

    # Decoding
    beam: int = 5
    min_length: int = 150
    max_length: int = 850
    no_repeat: int = 0
    no_repeat_generated: int = 0
    names_once: bool = False
    same_side: bool = False
    once_per_sentence: bool = False
    _: dataclasses.KW_ONLY
    facts_once: bool = False
    length: int = 0
    guard: bool = False

    # On a GPU
    cuda_graphs: bool = True

    # The hierarchical baselines
    encoder: str = "dimensions"
    encoder_layers: int = 1
    heads: int = 8

    # What the plus system adds
    decoder_scale: int = 1
    blind: bool = False
    numeric_features: bool = False
    rich_records: bool = False
    supported_only: bool = False
    tracking: bool = False
    plan_loss: float = 0.0
    learn_from_valid: bool = False
    weight_decay: float = 0.0
    average: float = 0.0

    # Where the authors' code differs from their paper
    step_per_block: bool = False
    encoder_dropout: float = 0.0
    attention_width: int = 0
    fusion_width: int = 0
    separate_embeddings: bool = False
    switch_input: str = "state"
    first_state: str = "projected"
    decay_on_rise: bool = False
    beam_score: str = "mean"

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            object.__setattr__(self, field.name, _checked(field, getattr(self, field.name)))
        if self.min_length > self.max_length:
            raise InputError(f"setting min_length ({self.min_length}) exceeds max_length ({self.max_length})")

    @property
    def dimensions(self) -> tuple[str, ...]:
        """The dimensions along which records are encoded."""
        return tuple(name for name in ("row", "column", "time") if getattr(self, name))

    def replace(self, **settings: Any) -> Self:
        """A copy with some settings changed. Values may be given as text, as on a command line."""
        names = [field.name for field in dataclasses.fields(self)]
        for name in settings:
            if name not in names:
                raise unknown("setting", name, names)
        return dataclasses.replace(self, **settings)


DECODING_SETTINGS = (
    "beam",
    "min_length",
    "max_length",
    "no_repeat",
    "no_repeat_generated",
    "names_once",
    "same_side",
    "once_per_sentence",
    "facts_once",
    "length",
    "guard",
    "beam_score",
    "compile",
)

ENCODER_NAMES = ["dimensions", "lstm", "cnn", "mhsa"]  # `catalogue.register_encoder` adds to these
_CHOICES: dict[str, Iterable[str]] = {
    "system": SYSTEMS,
    "precision": ("auto", "float32", "bfloat16"),
    "init": ("uniform", "scaled"),
    "encoder": ENCODER_NAMES,
    "optimizer": ("adagrad", "adam", "muon"),
    "switch_input": ("state", "attentional"),
    "beam_score": ("mean", "sum"),
    "first_state": ("projected", "mean"),
    "schedule": ("exponential", "linear"),
}
_MAY_BE_ZERO = {
    "seed",
    "valid_games",
    "max_steps",
    "finishing_epochs",
    "bptt",
    "attention_width",
    "fusion_width",
    "min_length",
    "length",
    "no_repeat",
    "no_repeat_generated",
}
_SHARES = {"person_dropout", "group_dropout", "decay", "weight_decay", "average", "plan_loss"}
FLAGS = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


def _checked(field: dataclasses.Field[Any], given: object) -> object:
    name, text = field.name, str(given).strip().lower()

    def refusal(expected: str) -> InputError:
        return InputError(f"setting {name}: expected {expected}, found {given!r}")

    if field.type is str:
        if text not in _CHOICES[name]:
            raise unknown(name, str(given), _CHOICES[name])
        return text
    if field.type is bool:
        if text not in FLAGS:
            raise refusal("true or false")
        return FLAGS[text]
    if field.type is int:
        least = 0 if name in _MAY_BE_ZERO else 1
        if not text.isdecimal() or len(text) > 18 or int(text) < least:
            raise refusal(f"a whole number from {least} up")
        return int(text)
    try:
        number = float(text)
    except ValueError:
        raise refusal("a number") from None
    if name in ("dropout", "encoder_dropout"):
        if not 0 <= number < 1:
            raise refusal("a number from 0 to below 1")
    elif name in _SHARES:
        if not 0 <= number <= 1:
            raise refusal("a number from 0 to 1")
    elif not 0 < number < math.inf:
        raise refusal("a number above 0")
    return number


def make_config(
    preset: str = "tiny", system: str = "full", settings: Mapping[str, Any] | None = None
) -> Config:
    """A preset, changed by the system's switches and then by `settings`."""
    settings = dict(settings or {})
    system = str(settings.pop("system", system))
    if preset not in PRESETS:
        raise unknown("preset", preset, PRESETS)
    if system not in SYSTEMS:
        raise unknown("system", system, SYSTEMS)
    return Config().replace(**PRESETS[preset] | SYSTEMS[system] | settings, system=system)


def parse_settings(assignments: Iterable[str]) -> dict[str, str]:
    """`["width=64", "epochs=2"]` as a mapping."""
    settings = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"setting {assignment!r}: expected KEY=VALUE")
        settings[name.strip()] = value
    return settings
