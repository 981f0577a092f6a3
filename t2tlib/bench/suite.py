"""What `t2t bench` measures."""

import dataclasses
import platform
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from t2tlib.bench.footprint import in_fresh_process, one_epoch, training_peak
from t2tlib.bench.literal import LiteralNetwork
from t2tlib.bench.opennmt import OpenNMT
from t2tlib.bench.timing import Trial, gigaflops, interleave, matmul_trial, spread, timed
from t2tlib.bench.workload import Workload
from t2tlib.config import Config
from t2tlib.decoding.beam import beam_search
from t2tlib.domains.basketball.rotowire import save_games
from t2tlib.errors import InputError
from t2tlib.generation.intervention import Intervention
from t2tlib.generation.loading import load_model
from t2tlib.model.devices import choose_device, lay_out_for_decoding
from t2tlib.training.corpus import Corpus
from t2tlib.training.distributed import Processes
from t2tlib.training.learner import Learner, Step
from t2tlib.training.machine import has_fast_bfloat16, tuned_for_training
from t2tlib.training.optimizer import make_optimizer

ROTOWIRE_GAMES = 6529
RATIOS = {
    "train_vs_literal": ("train", "train_literal"),
    "decode_vs_literal": ("decode", "decode_literal"),
    "share_of_matmul": ("train_batch_32", "matmul"),
    "bfloat16_vs_float32": ("train_bfloat16", "train"),
    "graphs_vs_none": ("train", "train_without_graphs"),
    "train_vs_opennmt": ("train_cc", "train_opennmt"),
    "decode_vs_opennmt": ("decode_cc", "decode_opennmt"),
    "decode_one_vs_literal": ("decode_one", "decode_literal"),
}


def benchmark(
    quick: bool = False,
    device: str | torch.device = "auto",
    opennmt: str | None = None,
    settings: dict[str, Any] | None = None,
    workload: Workload | None = None,
    progress: bool = True,
) -> dict[str, Any]:
    """Rates and their ratios at the paper's settings in float32, changed by `settings`.

    `opennmt` is the Python of an environment that has OpenNMT-py. A ratio is the median over the rounds.
    """
    target, workload = choose_device(device), workload or Workload()
    config = workload.config(settings)
    if config.system == "template" or config.batch_size > workload.games:
        raise InputError(f"the benchmark needs a neural system and a batch_size of at most {workload.games}")
    if config.system not in ("full", "cc", "sa") or config.encoder != "dimensions":
        raise InputError("the benchmark's literal rival exists only for the full model, its ablations and cc")
    report = _conditions(target, workload)
    with tuned_for_training(target), tempfile.TemporaryDirectory() as scratch:
        trials = _against_literal(workload, config, target)
        if not quick:
            trials |= _further(workload, config, target)
        if opennmt:
            flat = workload.corpus(workload.config(settings, "cc"))
            rival = OpenNMT(str(Path(opennmt).absolute()), flat, workload.games, Path(scratch), target)
            report["machine"]["opennmt"] = rival.version
            trials |= {
                "train_cc": _training(Learner(flat, Processes(target)), workload),
                "train_opennmt": rival.train,
            }
            trials |= {"decode_cc": _decoding(flat, workload, target), "decode_opennmt": rival.decode}
        rates = interleave(trials, 2 if quick else 3, progress)
    report["ratios"] = _ratios(rates)
    report["rates"] = {name: {**spread(own), "unit": _unit(name)} for name, own in rates.items()}
    if not quick:
        # The longest summaries and the largest tables that RotoWire has.
        largest = Workload(
            config.batch_size, workload.players + 2, workload.words * 5 // 2, workload.vocabulary
        )
        report["memory"] = in_fresh_process(training_peak, largest, config, target)
        report["growth"] = [in_fresh_process(one_epoch, seasons, target) for seasons in (1, 10)]
    return {name: ratio["median"] for name, ratio in report["ratios"].items()} | report


def waits(
    device: str | torch.device = "auto",
    workload: Workload | None = None,
    history: int = ROTOWIRE_GAMES,
    settings: dict[str, Any] | None = None,
    rounds: int = 5,
    progress: bool = True,
) -> dict[str, Any]:
    """Seconds for the default model's answers with so many games of history, and the paper's model against
    its literal version on a single game. `settings` change the `paper` preset."""
    target, workload = choose_device(device), workload or Workload()
    games, edit = workload.seasons(history), Intervention(cells={(0, "PTS"): 45})
    summary = load_model(device=target).describe(games[-1], games)
    corpus = workload.corpus(workload.config(settings))
    ours, vocabulary = Learner(corpus, Processes(target)).network.eval(), corpus.vocabulary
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
    seconds = {name: {**spread([1 / rate for rate in own]), "unit": "s"} for name, own in rates.items()}
    report = _conditions(target, workload, history=history, tokens=len(summary.tokens))
    return report | {"rates": seconds, "ratios": _ratios(rates)}


def _ratios(rates: dict[str, list[float]]) -> dict[str, dict[str, float]]:
    return {
        name: spread([ours / theirs for ours, theirs in zip(rates[top], rates[bottom], strict=True)])
        for name, (top, bottom) in RATIOS.items()
        if top in rates and bottom in rates
    }


def _unit(trial: str) -> str:
    if trial in RATIOS["share_of_matmul"]:
        return "GFLOP/s"
    return "tokens/s" if trial.startswith("train") else "games/s"


def _step(learner: Learner, games: int) -> Callable[[], object]:
    step = Step(0, list(range(games)), 1, 0.0, False)
    return lambda: learner.take(step, learner.prepare(step))


def _training(learner: Learner, workload: Workload) -> Trial:
    games = learner.config.batch_size
    step = _step(learner, games)
    step()  # the first step also makes the optimiser's state and the allocator's pools
    return timed(step, learner.corpus.words(range(games)), learner.processes.device, workload.seconds)


def _decoding(corpus: Corpus, workload: Workload, device: torch.device) -> Trial:
    network, examples = Learner(corpus, Processes(device)).network.eval(), corpus.examples[: workload.games]
    lay_out_for_decoding(network)  # as `load_model` does
    return timed(
        lambda: beam_search(network, examples, corpus.vocabulary, corpus.config), len(examples), device
    )


def _against_literal(workload: Workload, config: Config, device: torch.device) -> dict[str, Trial]:
    corpus = workload.corpus(config)
    ours, rival = Learner(corpus, Processes(device)), Learner(corpus, Processes(device))
    writer = LiteralNetwork.like(ours.network, corpus.vocabulary).eval()
    rival.network = LiteralNetwork.like(ours.network, corpus.vocabulary)
    rival.optimizer = make_optimizer(rival.network, config)
    # A captured graph and the loop in C hide their operations from the counter. Under its hooks the trial
    # of the fast loop fails, so a step without it comes first.
    counted = Learner(corpus.configured(config.replace(c_loop=False, cuda_graphs=False)), Processes(device))
    without_graphs, large_step = _training(counted, workload), _step(ours, workload.games)
    if on_gpu := device.type == "cuda":
        large_step()  # captures its graph
    return ({"train_without_graphs": without_graphs} if on_gpu else {}) | {
        "matmul": matmul_trial(device),
        "train_batch_32": timed(large_step, gigaflops(_step(counted, workload.games)), device),
        "train": _training(ours, workload),
        "train_literal": _training(rival, workload),
        "decode": _decoding(corpus, workload, device),
        "decode_literal": timed(lambda: writer.search(corpus.examples[0], corpus.vocabulary), 1, device),
    }


def _further(workload: Workload, config: Config, device: torch.device) -> dict[str, Trial]:
    corpus, shipped = workload.corpus(config.replace(precision="bfloat16")), load_model(device=device)
    games = workload.stretched_games()

    def one_game() -> object:
        return shipped.describe(games[-1], games, min_length=workload.words, max_length=workload.words).trace

    return {
        "train_bfloat16": _training(Learner(corpus, Processes(device)), workload),
        "one_game_traced": timed(one_game, 1, device),
    }


def _conditions(device: torch.device, workload: Workload, **sizes: int) -> dict[str, Any]:
    machine = {
        "device": torch.cuda.get_device_name(device) if device.type == "cuda" else platform.machine(),
        "instructions": torch.backends.cpu.get_cpu_capability(),
        "threads": torch.get_num_threads(),
        "native_bfloat16": has_fast_bfloat16(device),
        "torch": str(torch.__version__),
    }
    return {"machine": machine, "workload": dataclasses.asdict(workload) | sizes}
