"""How long a user waits for one game: `t2t bench --waits`."""

import dataclasses
import datetime
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import torch

from t2tlib.bench.literal import LiteralNetwork
from t2tlib.bench.suite import describe_machine
from t2tlib.bench.timing import interleave, spread, timed
from t2tlib.bench.workload import Workload
from t2tlib.config import make_config
from t2tlib.data.game import Game
from t2tlib.decoding.beam import beam_search
from t2tlib.domains.basketball.rotowire import save_games
from t2tlib.generation.intervention import Intervention
from t2tlib.generation.loading import load_model
from t2tlib.model.devices import choose_device, lay_out_for_decoding
from t2tlib.model.network import make_network

ROTOWIRE_GAMES = 6529
_ROUNDS = 5


def waits(
    device: str | torch.device = "auto",
    workload: Workload | None = None,
    history: int = ROTOWIRE_GAMES,
    settings: dict[str, Any] | None = None,
    rounds: int = _ROUNDS,
    progress: bool = True,
) -> dict[str, Any]:
    """Seconds for the default model's answers with so many games of history, and the paper's model against
    its literal version on a single game. `settings` change the `paper` preset."""
    target, workload = choose_device(device), workload or Workload()
    games = _seasons(workload, history)
    summary = load_model(device=target).describe(games[-1], games)
    edit = Intervention(cells={(0, "PTS"): 45})

    fixed = {"precision": "float32", "min_length": workload.words, "max_length": workload.words}
    corpus = workload.corpus(make_config("paper", settings=fixed | (settings or {})))
    ours, vocabulary = make_network(corpus.config, corpus.vocabulary).to(target).eval(), corpus.vocabulary
    literal = LiteralNetwork.like(ours, vocabulary).eval()
    lay_out_for_decoding(ours)
    with tempfile.TemporaryDirectory() as scratch:
        save_games(games[-1:], one := Path(scratch, "game.json"))
        save_games(games, many := Path(scratch, "history.json"))

        def command(*words: str | Path) -> None:
            flags = "--history", many, "--device", str(target)
            subprocess.run([sys.executable, "-m", "t2tlib", *words, *flags], check=True, capture_output=True)

        work = {
            "what_if": lambda: summary.what_if(edit).trace,
            "what_if_guarded": lambda: summary.what_if(edit, guard=True).trace,
            "generate_command": lambda: command("generate", one),
            "inspect_command": lambda: command("inspect", one, "--out", Path(scratch, "page.html")),
            "decode_one": lambda: beam_search(ours, corpus.examples[:1], vocabulary, corpus.config),
            "decode_literal": lambda: literal.search(corpus.examples[0], vocabulary),
        }
        rates = interleave({name: timed(job, 1, target) for name, job in work.items()}, rounds, progress)
    ratios = [a / b for a, b in zip(rates["decode_one"], rates["decode_literal"], strict=True)]
    return {
        "machine": describe_machine(target),
        "workload": dataclasses.asdict(workload) | {"history": history, "tokens": len(summary.tokens)},
        "rates": {name: {**spread([1 / rate for rate in own]), "unit": "s"} for name, own in rates.items()},
        "ratios": {"decode_one_vs_literal": spread(ratios)},
    }


def _seasons(workload: Workload, size: int) -> list[Game]:
    """The workload's games, played again year after year."""
    games = workload.stretched_games()
    return [
        dataclasses.replace(game, date=game.date + datetime.timedelta(weeks=52 * (place // len(games))))
        for place, game in ((place, games[place % len(games)]) for place in range(size))
    ]
