"""The model and the game that a lesson is about."""

import hashlib
import sys
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from t2tlib._version import __version__
from t2tlib.config import Config, make_config
from t2tlib.data.batches import Records, collate_records
from t2tlib.data.game import Row
from t2tlib.data.splits import Splits
from t2tlib.data.text import sentence_spans
from t2tlib.domains.basketball.league import simulate, simulated_splits
from t2tlib.domains.selection import game_at
from t2tlib.errors import InputError
from t2tlib.generation.history import History
from t2tlib.generation.intervention import Intervention
from t2tlib.generation.loading import load_model, run_folder
from t2tlib.generation.neural import NeuralModel
from t2tlib.generation.summary import Summary
from t2tlib.inspection.cells import cell_read, trace_of
from t2tlib.io.files import PathLike
from t2tlib.model.trace import Trace
from t2tlib.runs.run import Run
from t2tlib.training.train import train

SHIPPED = Path(__file__).parent / "model"
_SHIPPED_SEED, _SEASONS, _VALIDATION_GAMES = 1, 20, 120
_PARTS = ("row", "column", "time", "position_embedding", "fusion_gate", "row_encoder")
_RECENT = 180  # games: the test games, and each team's 20 before them


def course_splits() -> Splits:
    """Another league than the lessons' own. A report holds two decisions that rest on a player's past, and
    three seasons are too few to learn them from."""
    games = simulate(_SEASONS, seed=1)
    return Splits(games[:-_VALIDATION_GAMES], games[-_VALIDATION_GAMES:])


def course_config(seed: int = _SHIPPED_SEED) -> Config:
    settings = {
        "seed": seed,
        "optimizer": "muon",
        "learning_rate": 0.008,
        "weight_decay": 0.05,
        "batch_size": 16,
        "person_dropout": 1.0,  # a name must not stand in for a player's form
        "group_dropout": 1.0,
        "fusion_width": 1,  # a wider gate shuts the time view before anything is learnt from it
        "save_every": 400,
    }
    return make_config("tiny", "full", settings)


def cached_run(splits: Splits, config: Config) -> Run:
    """Trains into the user's cache, once. A caller that comes meanwhile waits; one after a kill resumes."""
    key = hashlib.sha256(f"{__version__} {config} {splits.fingerprint()}".encode()).hexdigest()
    run = Run(user_cache_path("t2tlib") / "course" / key[:16])
    try:
        run.folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(run.folder.with_suffix(".lock")):
            if not run.manifest_file.exists():
                print("Training a model for the lessons. This happens once for each seed.", file=sys.stderr)
            return train(splits, run, config, resume=True, device="cpu")
    except OSError as error:
        raise InputError(
            f"{run.folder}: cannot keep the lessons' model here ({error.strerror}); "
            "train one with t2t train, and give its folder as the parameter model"
        ) from None
    except InputError as error:
        raise InputError(f"{error}. This is only a cache: delete {run.folder} to train anew") from None


def _papers_model(run: Run) -> NeuralModel:
    config = run.config()
    faults = [f"{part} is off" for part in _PARTS if not getattr(config, part)]
    if config.system != "full":
        faults = [f"its system is {config.system}"]
    elif config.encoder != "dimensions":
        faults = [f"its encoder is {config.encoder}"]
    elif domain := run.schema().domain:
        faults = [f"it was trained on {domain.name} tables"]
    if faults:
        raise InputError(
            f"{run.folder}: the lessons need the paper's whole model on basketball, but {', '.join(faults)}; "
            "leave the parameter model empty for the course's own"
        )
    model = load_model(run, "cpu")
    assert isinstance(model, NeuralModel)
    return model


class Lesson:
    """A test game of the simulated league, and the paper's model.

    `model` is a run's folder, or "full". Without one it is the course's own small model, which another `seed`
    trains anew into the cache.
    """

    def __init__(self, model: PathLike = "", index: int = 0, seed: int = 1) -> None:
        self.league = simulated_splits()
        self.game = game_at(self.league.test, index)
        self.history = self.league.games[-_RECENT:]
        if model or seed == _SHIPPED_SEED:
            self.run = Run(run_folder(model or SHIPPED))
        else:
            self.run = cached_run(course_splits(), course_config(seed))
        self.model = _papers_model(self.run)

    @cached_property
    def summary(self) -> Summary:
        return self.model.describe(self.game, self.history)

    @property
    def trace(self) -> Trace:
        return trace_of(self.summary)

    @property
    def players(self) -> list[str]:
        return [row.entity for table in self.game.tables[:2] for row in table.rows]

    @cached_property
    def points_at(self) -> int:
        """The position at which the summary first copies a player's points."""
        rows = self.trace.game.rows
        for position, source in enumerate(self.trace.sources):
            if source and rows[source[0]].columns[source[1]] == "PTS":
                return position
        raise InputError(
            f"{self.run.folder}: the summary of {self.game} gives no player's points, so the lesson has "
            "nothing to follow; choose another index, or a model that has trained for longer"
        )

    @property
    def star(self) -> Row:
        """The player whose points those are."""
        return self.game.rows[cell_read(self.trace, self.points_at)[0]]

    @property
    def rival(self) -> Row:
        """The star's fellow starter with the fewest points."""
        team = next(table for table in self.game.tables if self.star in table.rows)
        others = (row for row in team.rows if row != self.star and row["START_POSITION"])
        return min(others, key=lambda row: row.number("PTS") or 0)

    @cached_property
    def sentence(self) -> range:
        """The positions of the sentence about the star."""
        span = next(span for span in sentence_spans(self.summary.tokens) if span.stop > self.points_at)
        return range(span.start, span.stop)

    @property
    def name_at(self) -> int:
        """The position of that sentence's first copy from the star's row."""
        row, sources = self.game.rows.index(self.star), self.trace.sources
        return next(place for place in self.sentence if (source := sources[place]) and source[0] == row)

    @property
    def words(self) -> dict[str, int]:
        """The summary's positions under their labels, for a menu."""
        return {f"{position}: {token}": position for position, token in enumerate(self.summary.tokens)}

    def read(self, tokens: Sequence[str], intervention: Intervention | None = None) -> Summary:
        """Forced decoding on the lesson's game."""
        return self.model.read(self.game, tokens, self.history, intervention)

    def records(self, intervention: Intervention | None = None) -> Records:
        """The ids that the network reads for the game, after any edits."""
        edited = self.read(["."], intervention)
        return collate_records(self.model.examples([edited.game], History([edited.game], edited.history)))

    def __repr__(self) -> str:
        return f"<Lesson on {self.game}, with {self.model!r}>"
