"""Every setting of a run, declared once, and how presets, systems and single settings combine."""

import copy
import dataclasses
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from t2tlib import _scopes as on
from t2tlib._registry import PARTS, builders
from t2tlib._settings import COUNT, POSITIVE, RATE, SHARE, SIZE, Scope, Setting, Stage
from t2tlib.errors import InputError, unknown
from t2tlib.presets import PRESETS as PRESETS
from t2tlib.presets import SYSTEMS as SYSTEMS

ENCODER_NAMES = ["dimensions", "lstm", "cnn", "mhsa"]  # `register_encoder` adds to these


def _setting(
    default: Any, meaning: str, allowed: Any = None, scope: Scope = on.TRAINED, stage: Stage = "training"
) -> Any:
    values = (lambda: allowed) if type(allowed) is tuple else allowed
    return dataclasses.field(
        default=default, metadata={"setting": Setting(default, meaning, values, scope, stage)}
    )


@dataclass(frozen=True)
class Config:
    """The defaults are the paper's recipe, in float32. `make_config` applies a preset and a system."""

    system: str = _setting(
        "full", "The system, which `make_config` turns into its settings", lambda: SYSTEMS, on.ALL
    )
    seed: int = _setting(1, "Decides the first weights, the batches and the dropout", COUNT)

    # Data
    history: int = _setting(3, "The number of earlier games that each record sees", SIZE, on.TIME)
    min_count: int = _setting(2, "Rarer words are not generated, and rarer entities are strangers", SIZE)
    derived_records: bool = _setting(False, "Adds each team's result and the weekday as records")
    drop_shared: bool = _setting(
        False, "Leaves out training entries that are write-ups of validation or test games"
    )
    valid_games: int = _setting(0, "Validates on this many games only; 0 is all", COUNT)

    # Model; the six switches are the paper's ablations
    width: int = _setting(600, "The width of the embeddings, the encoders and the LSTM", SIZE)
    score_width: int = _setting(
        64, "The width of the MLPs that score earlier games and views", SIZE, on.SCORING
    )
    layers: int = _setting(2, "The number of the decoder's LSTM layers", SIZE)
    row: bool = _setting(True, "Encodes each record along its row", scope=on.DIMENSIONS)
    column: bool = _setting(True, "Encodes each record along its column", scope=on.DIMENSIONS)
    time: bool = _setting(True, "Encodes each record along its timeline", scope=on.DIMENSIONS)
    position_embedding: bool = _setting(
        True, "Tells the time encoder how many games ago each record was", scope=on.TIME
    )
    fusion_gate: bool = _setting(
        True, "Weighs the dimensions by a gate; otherwise they are averaged", scope=on.VIEWS
    )
    row_encoder: bool = _setting(
        True, "Encodes whole rows for dual attention; otherwise the attention is flat"
    )
    init: str = _setting(
        "uniform",
        "Draws the first weights from (-0.1, 0.1), or scales them for short training",
        ("uniform", "scaled"),
    )

    # Training
    epochs: int = _setting(50, "The number of passes over the training games", SIZE)
    max_steps: int = _setting(0, "Pauses after this many steps; 0 is never", COUNT, stage="running")
    finishing_epochs: int = _setting(0, "This many last epochs leave out the games of `train-*.json`", COUNT)
    batch_size: int = _setting(5, "The number of games in a step", SIZE)
    bptt: int = _setting(
        100, "The words in a block of back-propagation; 0 is the whole text", COUNT, on.INPUT_FEEDING
    )
    dropout: float = _setting(0.3, "Dropout between LSTM layers and on the attentional state", RATE)
    person_dropout: float = _setting(0.0, "The share of players that training shows as strangers", SHARE)
    group_dropout: float = _setting(0.0, "The share of teams that training shows as strangers", SHARE)
    optimizer: str = _setting(
        "adagrad",
        "Adagrad's accumulator starts at 0.1; Muon leaves the embeddings to AdamW",
        ("adagrad", "adam", "muon"),
    )
    learning_rate: float = _setting(0.15, "The learning rate at its highest", POSITIVE)
    schedule: str = _setting(
        "exponential",
        "A linear rate warms up over 2% of the epochs and then falls to zero",
        ("exponential", "linear"),
    )
    decay: float = _setting(0.97, "The factor by which the rate falls in each epoch", SHARE, on.DECAYING)
    decay_from: int = _setting(4, "The first epoch with a decayed rate", SIZE, on.DECAYING)
    max_gradient_norm: float = _setting(5.0, "Longer gradients are scaled down to this length", POSITIVE)
    save_every: int = _setting(100, "The number of steps between checkpoints", SIZE, stage="running")
    precision: str = _setting(
        "float32",
        "The type of large matrix products; `auto` is bfloat16 where that is fast",
        ("auto", "float32", "bfloat16"),
        stage="running",
    )
    compile: bool = _setting(
        False, "Uses CUDA graphs in training and `torch.compile` in decoding", stage="decoding"
    )

    # Decoding
    beam: int = _setting(
        5, "The number of hypotheses in the search; 1 is greedy", SIZE, on.SEARCH, stage="decoding"
    )
    min_length: int = _setting(150, "The fewest tokens in a summary", COUNT, on.SEARCH, stage="decoding")
    max_length: int = _setting(850, "The most tokens in a summary", SIZE, on.SEARCH, stage="decoding")
    no_repeat: int = _setting(
        0, "Forbids any run of this many words a second time; 0 is off", COUNT, on.SEARCH, stage="decoding"
    )
    no_repeat_generated: int = _setting(
        0,
        "Forbids a run of this many uncopied words a second time; 0 is off",
        COUNT,
        on.SEARCH,
        stage="decoding",
    )
    names_once: bool = _setting(
        False,
        "Copies a first name only once, and only before its own surname",
        scope=on.SEARCH,
        stage="decoding",
    )
    same_side: bool = _setting(
        False,
        "Within a sentence, lets a team be followed only by its own players",
        scope=on.SEARCH,
        stage="decoding",
    )
    once_per_sentence: bool = _setting(
        False,
        "Forbids copying a cell, or naming a team, twice in a sentence",
        scope=on.SEARCH,
        stage="decoding",
    )
    _: dataclasses.KW_ONLY
    facts_once: bool = _setting(
        False,
        "Forbids copying a cell that is not a name twice in a summary",
        scope=on.SEARCH,
        stage="decoding",
    )
    length: int = _setting(
        0,
        "The words to aim for on a full table; 0 leaves it to the model",
        COUNT,
        on.AIMING,
        stage="decoding",
    )
    guard: bool = _setting(
        False, "Refuses every claim that the table contradicts", scope=on.ALL, stage="decoding"
    )
    closing_from: int = _setting(
        0,
        "Holds back a text's closing sentences, and its end, for this many tokens; 0 is off",
        COUNT,
        on.SEARCH,
        stage="decoding",
    )
    phrasebook: bool = _setting(
        True, "Confines the search to the phrasebook's true sentences", scope=on.STORY, stage="decoding"
    )
    beam_score: str = _setting(
        "mean",
        "Picks the winner by its log-probability per word, or in all",
        ("mean", "sum"),
        on.SEARCH,
        stage="decoding",
    )

    # The decoder's loop
    cuda_graphs: bool = _setting(
        True,
        "Replays the decoder's loop from CUDA graphs, which trains faster on a GPU",
        scope=on.INPUT_FEEDING,
        stage="running",
    )
    plain_loop: bool = _setting(
        False,
        "Trains through `Decoder.forward` and autograd, not the loop derived by hand",
        scope=on.INPUT_FEEDING,
        stage="running",
    )

    # Other encoders
    encoder: str = _setting(
        "dimensions",
        "The encoder: the paper's, a hierarchical baseline's or a plug-in's",
        lambda: ENCODER_NAMES,
        on.INPUT_FEEDING,
    )
    encoder_layers: int = _setting(1, "The number of layers of a hierarchical encoder", SIZE, on.STACKED)
    heads: int = _setting(8, "The number of attention heads", SIZE, on.HEADS)
    gate: str = _setting(
        "paper", "The fusion gate: the paper's or a plug-in's", lambda: ("paper", *PARTS["gate"]), on.GATE
    )

    # What the plus system adds
    decoder_scale: int = _setting(1, "How many times wider the decoder is than the encoder", SIZE, on.PLUS)
    blind: bool = _setting(False, "Gives every name the same embedding", scope=on.PLUS)
    numeric_features: bool = _setting(
        False, "Tells each number its size, its rank and how it compares with the last games", scope=on.PLUS
    )
    rich_records: bool = _setting(
        False, "Adds each team's margin, halves, bench points and streak as records"
    )
    supported_only: bool = _setting(
        False, "Cuts the references down to what their tables support", scope=on.CUTTING
    )
    tracking: bool = _setting(
        False, "Tells the attention which rows and cells were mentioned, and how lately", scope=on.PLUS
    )
    plan_loss: float = _setting(
        0.0, "The weight of a loss that rests the attention on the cell that is copied next", SHARE, on.PLUS
    )
    practice_epochs: int = _setting(
        0, "This many last epochs learn from the scores of the model's own reports", COUNT, on.STORY
    )
    practice_rate: float = _setting(0.001, "The learning rate when practice begins", POSITIVE, on.STORY)
    learn_from_valid: bool = _setting(False, "Trains on the validation games after the first `valid_games`")
    weight_decay: float = _setting(0.0, "Weight decay; with Adam, it makes that AdamW", SHARE)
    average: float = _setting(
        0.0, "Keeps a moving average of the weights, with this share of the old; 0 is off", SHARE
    )

    # Where the authors' code differs from their paper
    step_per_block: bool = _setting(
        False, "Updates the weights after each block of `bptt` words, not once a batch", scope=on.BLOCKS
    )
    encoder_dropout: float = _setting(0.0, "Dropout on the records, their history and its positions", RATE)
    attention_width: int = _setting(
        0, "Scores neighbours through a projection to this width; 0 is none", COUNT, on.NEIGHBOURS
    )
    fusion_width: int = _setting(0, "The width of the fusion gate's MLP; 0 is `score_width`", COUNT, on.GATE)
    separate_embeddings: bool = _setting(
        False, "Gives the history and the decoder embeddings of their own", scope=on.INPUT_FEEDING
    )
    switch_input: str = _setting(
        "state",
        "Whether the copy switch reads the LSTM's state or the attentional one",
        ("state", "attentional"),
        on.INPUT_FEEDING,
    )
    first_state: str = _setting(
        "projected",
        "Starts the decoder from a projection of the mean row, or from that row",
        ("projected", "mean"),
        on.INPUT_FEEDING,
    )
    decay_on_rise: bool = _setting(
        False, "Starts the decay early if the validation loss rises", scope=on.DECAYING
    )

    plugged: tuple[tuple[str, Any], ...] = ()
    """The values of plug-ins' settings, which read as attributes like the others."""

    def __post_init__(self) -> None:
        self._assign(self.to_dict())
        changed = (name for name, own in declarations().items() if getattr(self, name) != own.default)
        self.warn_of_idle(changed)
        self._warn_if_mislabelled()

    if not TYPE_CHECKING:  # so that a misspelt setting stays an error to the type checker

        def __getattr__(self, name: str) -> Any:
            if name not in PARTS["setting"]:
                raise AttributeError(f"'Config' object has no attribute {name!r}")
            return dict(self.plugged).get(name, PARTS["setting"][name].value.default)

    @classmethod
    def from_dict(cls, settings: Mapping[str, Any]) -> Self:
        """The inverse of `to_dict`. A setting that is left out takes its default."""
        return cls().updated(**settings)

    def to_dict(self) -> dict[str, Any]:
        """Every setting by its name, as a run stores them."""
        return {name: getattr(self, name) for name in _DECLARED} | dict(self.plugged)

    @property
    def dimensions(self) -> tuple[str, ...]:
        """The dimensions along which records are encoded."""
        names = "row", "column", "time", *sorted(PARTS["dimension"])
        return tuple(name for name in names if getattr(self, name))

    @property
    def is_trained(self) -> bool:
        return self.system != "template" and builders(self.system).model is None

    def plugged_parts(self) -> list[tuple[str, str]]:
        """The kind and name of each part that it takes from a plug-in."""
        used = [("system", self.system), ("encoder", self.encoder), ("gate", self.gate)]
        used += [("dimension" if name in PARTS["dimension"] else "setting", name) for name, _ in self.plugged]
        return [(kind, name) for kind, name in used if name in PARTS[kind]]

    def replace(self, **settings: Any) -> Self:
        """A copy with some settings changed. Values may be given as text, as on a command line. It warns of
        a change that has no effect."""
        new = self.updated(**settings)
        new.warn_of_idle(name for name in settings if getattr(new, name) != getattr(self, name))
        if new.system != self.system:
            new._warn_if_mislabelled()
        return new

    def updated(self, **settings: Any) -> Self:
        """`replace` without the warnings."""
        new, plugged = copy.copy(self), dict(settings.pop("plugged", ()))
        new._assign(self.to_dict() | plugged | settings)
        return new

    def affected_by(self, name: str) -> bool:
        """Whether the setting has any effect on this system."""
        return name not in declarations() or declarations()[name].scope.covers(self)

    def warn_of_idle(self, names: Iterable[str]) -> None:
        """Names each of these settings that has no effect."""
        for name in names:
            if not self.affected_by(name):
                scope = declarations()[name].scope.wording.replace("`", "")
                message = f"setting {name} does nothing for this {self.system} system; it affects {scope}"
                warnings.warn(message, stacklevel=3)

    def _warn_if_mislabelled(self) -> None:
        own = SYSTEMS[self.system].items()
        if lacking := [f"{k}={v}" for k, v in own if v != getattr(self, k) == declarations()[k].default]:
            warnings.warn(
                f"this configuration is called {self.system} but is not that system, as it lacks "
                f"{', '.join(lacking)}; make_config(preset, {self.system!r}) sets them",
                stacklevel=3,
            )

    def _assign(self, settings: Mapping[str, Any]) -> None:
        declared, plugged = declarations(), {}
        for name, given in settings.items():
            if name not in declared:
                raise unknown("setting", name, declared)
            value = declared[name].checked(name, given)
            if name in _DECLARED:
                object.__setattr__(self, name, value)
            elif value or name not in PARTS["dimension"]:
                plugged[name] = value
        object.__setattr__(self, "plugged", tuple(sorted(plugged.items())))
        if self.system == "story" and self.practice_epochs >= self.epochs:
            raise InputError(
                f"setting practice_epochs ({self.practice_epochs}) must be below epochs ({self.epochs})"
            )
        if self.min_length > self.max_length:
            raise InputError(f"setting min_length ({self.min_length}) exceeds max_length ({self.max_length})")

    def _with_plugged_defaults(self) -> Self:
        """With the other settings of the plug-ins that it uses, so that a run outlives a changed default."""
        origins = {PARTS[kind][name].origin for kind, name in self.plugged_parts()} - {""}
        names = (name for name, part in PARTS["setting"].items() if part.origin in origins)
        return self.updated(**{name: getattr(self, name) for name in names})


_DECLARED: dict[str, Setting] = {
    f.name: f.metadata["setting"] for f in dataclasses.fields(Config) if f.metadata
}


def declarations() -> dict[str, Setting]:
    """Every setting by its name, those of plug-ins too."""
    return _DECLARED | {name: part.value for name, part in PARTS["setting"].items()}


def decoding_settings() -> tuple[str, ...]:
    """The settings that may change each time a model writes."""
    return tuple(name for name, setting in declarations().items() if setting.stage == "decoding")


DECODING_SETTINGS = decoding_settings()


def make_config(
    preset: str = "tiny",
    system: str = "full",
    settings: Mapping[str, Any] | None = None,
    *,
    warn: bool = True,
) -> Config:
    """A preset, changed by the system's switches and then by `settings`. With `warn`, each of those that
    does nothing for the system is named in a warning."""
    settings = dict(settings or {})
    system = str(settings.pop("system", system))
    if preset not in PRESETS:
        raise unknown("preset", preset, PRESETS)
    if system not in SYSTEMS:
        raise unknown("system", system, SYSTEMS)
    config = Config.from_dict(
        PRESETS[preset] | SYSTEMS[system] | settings | {"system": system}
    )._with_plugged_defaults()
    config.warn_of_idle(name for name in settings if warn and name != "seed")
    return config


def parse_settings(assignments: Iterable[str]) -> dict[str, str]:
    """`["width=64", "epochs=2"]` as a mapping."""
    settings = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"setting {assignment!r}: expected KEY=VALUE")
        settings[name.strip()] = value
    return settings
