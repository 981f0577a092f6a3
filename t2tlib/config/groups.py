"""Every setting, declared once, in the group of the part that reads it. The defaults are the paper's."""

import dataclasses
from dataclasses import dataclass
from typing import Any

from t2tlib.config import scopes as on
from t2tlib.config.declarations import COUNT, POSITIVE, RATE, SHARE, SIZE, Scope, Setting, Stage
from t2tlib.config.registry import PARTS, names

LEVEL_LOSS = 0.001
"""A run has converged once an epoch lowers its validation loss, in nats per word, by less than this."""


def setting(
    default: Any, meaning: str, allowed: Any = None, scope: Scope = on.TRAINED, stage: Stage = "training"
) -> Any:
    values = (lambda: allowed) if type(allowed) is tuple else allowed
    return dataclasses.field(
        default=default, metadata={"setting": Setting(default, meaning, values, scope, stage)}
    )


@dataclass(frozen=True, kw_only=True)
class DataSettings:
    """Which games are read, and what is made of them."""

    min_count: int = setting(
        2, "Rarer words are not generated, and rarer entities are strangers", SIZE, on.FROM_SCRATCH
    )
    derived_records: bool = setting(
        False, "Adds each team's result and the weekday as records", scope=on.FROM_SCRATCH
    )
    rich_records: bool = setting(
        False, "Adds each team's margin, halves, bench points and streak as records", scope=on.FROM_SCRATCH
    )
    statements: float = setting(
        0.0,
        "The share of a game's news about earlier games that is written into its reference",
        SHARE,
        on.REFERENCES,
    )
    supported_only: bool = setting(
        False, "Cuts the references down to what their tables support", scope=on.REFERENCES
    )
    drop_shared: bool = setting(
        False, "Leaves out training entries that are write-ups of validation or test games"
    )
    valid_games: int = setting(0, "Validates on this many games only; 0 is all", COUNT)
    learn_from_valid: bool = setting(False, "Trains on the validation games after the first `valid_games`")
    person_dropout: float = setting(
        0.0, "The share of players that training shows as strangers", SHARE, on.FROM_SCRATCH
    )
    group_dropout: float = setting(
        0.0, "The share of teams that training shows as strangers", SHARE, on.FROM_SCRATCH
    )


@dataclass(frozen=True, kw_only=True)
class _NetworkSettings:
    """What the encoder and the decoder must agree on. `row_encoder` is one of the paper's ablations."""

    width: int = setting(600, "The width of the embeddings, the encoders and the LSTM", SIZE, on.FROM_SCRATCH)
    row_encoder: bool = setting(
        True, "Encodes whole rows for dual attention; otherwise the attention is flat", scope=on.FROM_SCRATCH
    )
    separate_embeddings: bool = setting(
        False, "Gives the history and the decoder embeddings of their own", scope=on.INPUT_FEEDING
    )


@dataclass(frozen=True, kw_only=True)
class EncoderSettings(_NetworkSettings):
    """Sections 3.1 to 3.3. The five switches are the paper's other ablations."""

    row: bool = setting(True, "Encodes each record along its row", scope=on.DIMENSIONS)
    column: bool = setting(True, "Encodes each record along its column", scope=on.DIMENSIONS)
    time: bool = setting(True, "Encodes each record along its timeline", scope=on.PAST)
    position_embedding: bool = setting(
        True, "Tells the time encoder how many games ago each record was", scope=on.TIME
    )
    fusion_gate: bool = setting(
        True, "Weighs the dimensions by a gate; otherwise they are averaged", scope=on.VIEWS
    )
    history: int = setting(3, "The number of earlier games that each record sees", SIZE, on.WINDOW)
    score_width: int = setting(
        64, "The width of the MLPs that score earlier games and views", SIZE, on.SCORING
    )
    attention_width: int = setting(
        0, "Scores neighbours through a projection to this width; 0 is none", COUNT, on.NEIGHBOURS
    )
    fusion_width: int = setting(0, "The width of the fusion gate's MLP; 0 is `score_width`", COUNT, on.GATE)
    encoder_dropout: float = setting(
        0.0, "Dropout on the records, their history and its positions", RATE, on.FROM_SCRATCH
    )
    encoder: str = setting(
        "dimensions",
        "The encoder: the paper's, a hierarchical baseline's or a plug-in's",
        lambda: ("dimensions", *names("encoder")),
        on.INPUT_FEEDING,
    )
    encoder_layers: int = setting(1, "The number of layers of a hierarchical encoder", SIZE, on.STACKED)
    heads: int = setting(8, "The number of attention heads", SIZE, on.HEADS)
    gate: str = setting(
        "paper", "The fusion gate: the paper's or a plug-in's", lambda: ("paper", *names("gate")), on.GATE
    )
    blind: bool = setting(False, "Gives every name the same embedding", scope=on.TRACKING)
    numeric_features: bool = setting(False, "Tells each number its size and its rank", scope=on.TRACKING)
    derived_past: bool = setting(
        True,
        "Works out streaks and form beforehand; otherwise only the time dimension sees earlier games",
        scope=on.FREE_TRACKING,
    )
    rows_before_time: bool = setting(
        False, "Also shows the time dimension each earlier game's whole row, in order", scope=on.TIME
    )

    @property
    def dimensions(self) -> tuple[str, ...]:
        """The dimensions along which records are encoded."""
        names = "row", "column", "time", *sorted(PARTS["dimension"])
        return tuple(name for name in names if getattr(self, name))


@dataclass(frozen=True, kw_only=True)
class DecoderSettings(_NetworkSettings):
    """Section 3.4, and the decoder that tracks what it has said."""

    layers: int = setting(2, "The number of the decoder's LSTM layers", SIZE, on.FROM_SCRATCH)
    dropout: float = setting(
        0.3, "Dropout between LSTM layers and on the attentional state, or in an adapter", RATE
    )
    first_state: str = setting(
        "projected",
        "Starts the decoder from a projection of the mean row, or from that row",
        ("projected", "mean"),
        on.INPUT_FEEDING,
    )
    switch_input: str = setting(
        "state",
        "Whether the copy switch reads the LSTM's state or the attentional one",
        ("state", "attentional"),
        on.INPUT_FEEDING,
    )
    decoder_scale: int = setting(1, "How many times wider the decoder is than the encoder", SIZE, on.TRACKING)
    tracking: bool = setting(
        False, "Tells the attention which rows and cells were mentioned, and how lately", scope=on.TRACKING
    )
    copy_from_history: bool = setting(
        False, "Adds attention over a cell's dates, so that earlier values are copied", scope=on.FREE_TRACKING
    )
    plain_loop: bool = setting(
        False,
        "Trains through `Decoder.forward` and autograd, not the loop derived by hand",
        scope=on.INPUT_FEEDING,
        stage="running",
    )
    c_loop: bool = setting(
        False,
        "Trains a narrow model faster on a CPU, by running that loop in C; needs a C compiler",
        scope=on.INPUT_FEEDING,
        stage="running",
    )


@dataclass(frozen=True, kw_only=True)
class TrainingSettings:
    """The optimiser, its schedule, and the use of the machine."""

    seed: int = setting(1, "Decides the first weights, the batches and the dropout", COUNT)
    init: str = setting(
        "uniform",
        "Draws the first weights from (-0.1, 0.1), or scales them for short training",
        ("uniform", "scaled"),
        on.FROM_SCRATCH,
    )
    epochs: int = setting(50, "The number of passes over the training games", SIZE)
    extra_epochs: int = setting(
        0,
        f"Repeats the last epoch up to this often, until the validation loss falls by under {LEVEL_LOSS}",
        COUNT,
        stage="running",
    )
    finishing_epochs: int = setting(0, "This many last epochs leave out the games of `train-*.json`", COUNT)
    max_steps: int = setting(0, "Pauses after this many steps; 0 is never", COUNT, stage="running")
    batch_size: int = setting(5, "The number of games in a step", SIZE)
    bptt: int = setting(
        100, "The words in a block of back-propagation; 0 is the whole text", COUNT, on.INPUT_FEEDING
    )
    step_per_block: bool = setting(
        False, "Updates the weights after each block of `bptt` words, not once a batch", scope=on.BLOCKS
    )
    optimizer: str = setting(
        "adagrad",
        "Adagrad's accumulator starts at 0.1; Muon leaves the embeddings to AdamW",
        ("adagrad", "adam", "muon"),
    )
    learning_rate: float = setting(0.15, "The learning rate at its highest", POSITIVE)
    schedule: str = setting(
        "exponential",
        "A linear rate warms up over 2% of the epochs and then falls to zero",
        ("exponential", "linear"),
    )
    decay: float = setting(0.97, "The factor by which the rate falls in each epoch", SHARE, on.DECAYING)
    decay_from: int = setting(4, "The first epoch with a decayed rate", SIZE, on.DECAYING)
    decay_on_rise: bool = setting(
        False, "Starts the decay early if the validation loss rises", scope=on.DECAYING
    )
    weight_decay: float = setting(0.0, "Weight decay; with Adam, it makes that AdamW", SHARE)
    average: float = setting(
        0.0, "Keeps a moving average of the weights, with this share of the old; 0 is off", SHARE
    )
    max_gradient_norm: float = setting(5.0, "Longer gradients are scaled down to this length", POSITIVE)
    plan_loss: float = setting(
        0.0,
        "The weight of a loss that rests the attention on the cell that is copied next",
        SHARE,
        on.TRACKING,
    )
    news_loss: float = setting(
        0.0,
        "The weight of a loss that makes each row's encoding tell which of the `statements` it calls for",
        SHARE,
        on.FREE_TRACKING,
    )
    practice_epochs: int = setting(
        0, "This many last epochs learn from the scores of the model's own reports", COUNT, on.PHRASEBOOK
    )
    practice_rate: float = setting(0.001, "The learning rate when practice begins", POSITIVE, on.PHRASEBOOK)
    save_every: int = setting(100, "The number of steps between checkpoints", SIZE, stage="running")
    precision: str = setting(
        "float32",
        "The type of large matrix products; `auto` is bfloat16 where that is fast",
        ("auto", "float32", "bfloat16"),
        stage="running",
    )
    cuda_graphs: bool = setting(
        True,
        "Replays the decoder's loop from CUDA graphs, which trains faster on a GPU",
        scope=on.INPUT_FEEDING,
        stage="running",
    )


@dataclass(frozen=True, kw_only=True)
class SearchSettings:
    """How a text is written. Each may change at every writing."""

    beam: int = setting(
        5, "The number of hypotheses in the search; 1 is greedy", SIZE, on.ANY_SEARCH, stage="decoding"
    )
    beam_score: str = setting(
        "mean",
        "Picks the winner by its log-probability per word, or in all",
        ("mean", "sum"),
        on.SEARCH,
        stage="decoding",
    )
    min_length: int = setting(150, "The fewest tokens in a summary", COUNT, on.ANY_SEARCH, stage="decoding")
    max_length: int = setting(850, "The most tokens in a summary", SIZE, on.ANY_SEARCH, stage="decoding")
    length: int = setting(
        0,
        "The words to aim for on a full table; 0 leaves it to the model",
        COUNT,
        on.LENGTH,
        stage="decoding",
    )
    guard: bool = setting(
        False, "Refuses every claim that the table contradicts", scope=on.ALL, stage="decoding"
    )
    no_repeat: int = setting(
        0,
        "Forbids any run of this many words a second time; 0 is off",
        COUNT,
        on.ANY_SEARCH,
        stage="decoding",
    )
    no_repeat_generated: int = setting(
        0,
        "Forbids a run of this many uncopied words a second time; 0 is off",
        COUNT,
        on.SEARCH,
        stage="decoding",
    )
    names_once: bool = setting(
        False,
        "Copies a first name only once, and only before its own surname",
        scope=on.SEARCH,
        stage="decoding",
    )
    same_side: bool = setting(
        False,
        "Within a sentence, lets a team be followed only by its own players",
        scope=on.SEARCH,
        stage="decoding",
    )
    once_per_sentence: bool = setting(
        False,
        "Forbids copying a cell, or naming a team, twice in a sentence",
        scope=on.SEARCH,
        stage="decoding",
    )
    facts_once: bool = setting(
        False,
        "Forbids copying a cell that is not a name twice in a summary",
        scope=on.SEARCH,
        stage="decoding",
    )
    closing_from: int = setting(
        0,
        "Holds back a text's closing sentences, and its end, for this many tokens; 0 is off",
        COUNT,
        on.SEARCH,
        stage="decoding",
    )
    phrasebook: bool = setting(
        True, "Confines the search to the phrasebook's true sentences", scope=on.PHRASEBOOK, stage="decoding"
    )
    compile: bool = setting(
        False, "Compiles the decoding step with `torch.compile`", scope=on.FROM_SCRATCH, stage="decoding"
    )


@dataclass(frozen=True, kw_only=True)
class PromptSettings:
    """A pretrained language model, which reads the tables as a prompt."""

    adapter_rank: int = setting(
        16, "The rank of the LoRA adapters that are trained; 0 leaves the model as it is", COUNT, on.PROMPT
    )
    instruction: str = setting(
        "Report on these tables in one short paragraph.",
        "What stands before the tables",
        None,
        on.PROMPT,
        "decoding",
    )
    prompt_tokens: int = setting(
        1024, "The most tokens in a prompt; 0 is all that the model can read", COUNT, on.PROMPT, "decoding"
    )
    attention_heads: str = setting(
        "auto",
        "Whose attention a trace shows: `auto`, `all`, or layers and heads such as `7,12.3`",
        None,
        on.PROMPT,
        "decoding",
    )
