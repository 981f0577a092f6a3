"""OpenNMT-py's copy-attention LSTM on the same games, through its own commands in its own environment.

Records are source tokens with three features, merged by an MLP and averaged: the CC of Wiseman et al. 2017.
Times are OpenNMT-py's own, so they leave out its start-up and its first training step.
"""

import json
import os
import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import torch

from t2tlib.data.game import Game
from t2tlib.errors import InputError
from t2tlib.training.corpus import Corpus

_STEPS = 3
_TRANSLATE = Path(__file__).with_name("opennmt_translate.py")
_FEATURES: dict[str, object] = {"n_src_feats": 3, "src_feats_defaults": "0￨0￨0"}


def _source(game: Game) -> str:
    cells = ((row[c] or "none", row.entity, c, row.feature) for row in game.rows for c in row.columns)
    return " ".join("￨".join(cell).replace(" ", "_") for cell in cells)


@dataclass
class OpenNMT:
    python: str
    corpus: Corpus
    games: int
    folder: Path
    device: torch.device

    def __post_init__(self) -> None:
        """Writes the games, the settings and the vocabulary as OpenNMT-py reads them."""
        config, vocabulary = self.corpus.config, self.corpus.vocabulary
        games = [example.game for example in self.corpus.examples[: self.games]]
        self.words = len(games[0].summary)
        self.version = self._run(
            "-c", "import onmt, torch; print(onmt.__version__, 'on torch', torch.__version__)"
        )
        data = _FEATURES | {
            "data": {"corpus_1": {"path_src": "src", "path_tgt": "tgt"}},
            "transforms": ["inferfeats"],
        }
        data |= {"save_data": "data", "src_vocab": "src.vocab", "tgt_vocab": "tgt.vocab", "overwrite": True}
        model = {
            **{"encoder_type": "mean", "enc_layers": config.layers, "dec_layers": config.layers},
            **dict.fromkeys(("hidden_size", "word_vec_size", "feat_vec_size"), config.width),
            **{"feat_merge": "mlp", "copy_attn": True, "reuse_copy_attn": True, "dropout": [config.dropout]},
            **{"optim": "adagrad", "learning_rate": config.learning_rate, "adagrad_accumulator_init": 0.1},
            **{"batch_size": config.batch_size, "bucket_size": 4 * config.batch_size, "num_workers": 0},
            **{"train_steps": _STEPS, "report_every": 1, "save_model": "model", "seed": 1},
            "gpu_ranks": [0] if self.device.type == "cuda" else [],
        }
        self._write("src", map(_source, games))
        self._write("tgt", (" ".join(game.summary) for game in games))
        self._write("data.yaml", [json.dumps(data)])  # JSON is YAML
        self._write("train.yaml", [json.dumps(data | model)])
        self._run("-m", "onmt.bin.build_vocab", "-config", "data.yaml", "-n_sample", "-1")
        self._write(
            "tgt.vocab", (f"{w}\t1" for w in vocabulary.words[vocabulary.specials : vocabulary.generated])
        )

    def _write(self, name: str, lines: Iterable[str]) -> None:
        (self.folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")

    def _run(self, *arguments: str) -> str:
        env = os.environ | {"OMP_NUM_THREADS": str(torch.get_num_threads())}
        try:
            done = subprocess.run(
                [self.python, *arguments], cwd=self.folder, env=env, capture_output=True, text=True
            )
        except OSError as error:
            raise InputError(f"{self.python}: cannot be run ({error.strerror})") from None
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2]
            raise InputError(f"{self.python}: OpenNMT-py failed: {cause}")
        return f"{done.stderr}\n{done.stdout}".strip()

    def train(self) -> float:
        """Tokens a second."""
        log = self._run("-m", "onmt.bin.train", "-config", "train.yaml")
        stamps = list(map(datetime.fromisoformat, re.findall(r"\[(\S+ \S+) INFO\] Step +\d+/", log)))
        if len(stamps) != _STEPS:
            raise InputError(
                f"{self.python}: OpenNMT-py logged {len(stamps)} of {_STEPS} steps; use version 3.5"
            )
        tokens = (_STEPS - 1) * self.corpus.config.batch_size * (self.words + 1)
        return tokens / (stamps[-1] - stamps[0]).total_seconds()

    def decode(self) -> float:
        """Games a second, with the model of the last `train`."""
        options = {
            **{"model": f"model_step_{_STEPS}.pt", "src": "src", "output": "out", "transforms": "inferfeats"},
            **_FEATURES,
            **{"beam_size": self.corpus.config.beam, "batch_size": self.games, "batch_type": "sents"},
            **{"min_length": self.words, "max_length": self.words, "max_length_ratio": 0},
            "gpu": 0 if self.device.type == "cuda" else -1,
        }
        flags = (f"--{name}={value}" for name, value in options.items())
        log = self._run(str(_TRANSLATE), *flags, "--report_time")
        seconds = re.search(r"Total translation time \(s\): ([\d.]+)", log)
        if seconds is None:
            raise InputError(f"{self.python}: OpenNMT-py reported no translation time; use version 3.5")
        return self.games / float(seconds[1])
