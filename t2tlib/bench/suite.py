"""What `t2t bench` measures."""

import dataclasses
import platform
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
from t2tlib.config import Config, make_config
from t2tlib.decoding.beam import beam_search
from t2tlib.errors import InputError
from t2tlib.generation.loading import load_model
from t2tlib.model.devices import choose_device
from t2tlib.training.corpus import Corpus
from t2tlib.training.distributed import Processes
from t2tlib.training.learner import Learner, Step
from t2tlib.training.machine import has_fast_bfloat16, tuned_for_training
from t2tlib.training.optimizer import make_optimizer

UNITS = {
    **dict.fromkeys(("matmul", "train_batch_32"), "GFLOP/s"),
    **dict.fromkeys(("train", "train_literal", "train_bfloat16", "train_cc", "train_opennmt"), "tokens/s"),
    "train_without_graphs": "tokens/s",
    **dict.fromkeys(
        ("decode", "decode_literal", "decode_cc", "decode_opennmt", "one_game_traced"), "games/s"
    ),
}
RATIOS = {
    "train_vs_literal": ("train", "train_literal"),
    "decode_vs_literal": ("decode", "decode_literal"),
    "share_of_matmul": ("train_batch_32", "matmul"),
    "bfloat16_vs_float32": ("train_bfloat16", "train"),
    "graphs_vs_none": ("train", "train_without_graphs"),
    "train_vs_opennmt": ("train_cc", "train_opennmt"),
    "decode_vs_opennmt": ("decode_cc", "decode_opennmt"),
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
    fixed = {"precision": "float32", "min_length": workload.words, "max_length": workload.words}
    settings = fixed | (settings or {})
    config = make_config("paper", settings=settings)
    if config.system == "template" or config.batch_size > workload.games:
        raise InputError(f"the benchmark needs a neural system and a batch_size of at most {workload.games}")
    if config.system not in ("full", "cc", "sa") or config.encoder != "dimensions":
        raise InputError("the benchmark's literal rival exists only for the full model, its ablations and cc")
    report: dict[str, Any] = {"machine": describe_machine(target), "workload": dataclasses.asdict(workload)}
    with tuned_for_training(target), tempfile.TemporaryDirectory() as scratch:
        trials = _against_literal(workload, config, target)
        if not quick:
            trials |= _further(workload, config, target)
        if opennmt:
            flat = workload.corpus(make_config("paper", "cc", settings))
            rival = OpenNMT(str(Path(opennmt).absolute()), flat, workload.games, Path(scratch), target)
            report["machine"]["opennmt"] = rival.version
            trials |= {"train_cc": _training(Learner(flat, Processes(target))), "train_opennmt": rival.train}
            trials |= {"decode_cc": _decoding(flat, workload, target), "decode_opennmt": rival.decode}
        rates = interleave(trials, 2 if quick else 3, progress)

    ratios = {
        name: spread([ours / theirs for ours, theirs in zip(rates[top], rates[bottom], strict=True)])
        for name, (top, bottom) in RATIOS.items()
        if top in rates and bottom in rates
    }
    report |= {
        "ratios": ratios,
        "rates": {name: {**spread(r), "unit": UNITS[name]} for name, r in rates.items()},
    }
    if not quick:
        # The longest summaries and the largest tables that RotoWire has.
        largest = Workload(
            config.batch_size, workload.players + 2, workload.words * 5 // 2, workload.vocabulary
        )
        report["memory"] = in_fresh_process(training_peak, largest, config, target)
        report["growth"] = [in_fresh_process(one_epoch, seasons, target) for seasons in (1, 10)]
    return {name: ratio["median"] for name, ratio in ratios.items()} | report


def _step(learner: Learner, games: int) -> Callable[[], object]:
    step = Step(0, list(range(games)), 1, 0.0, False)
    return lambda: learner.take(step, learner.prepare(step))


def _training(learner: Learner) -> Trial:
    games = learner.config.batch_size
    step = _step(learner, games)
    step()  # the first step also makes the optimiser's state and the allocator's pools
    return timed(step, learner.corpus.words(range(games)), learner.processes.device)


def _decoding(corpus: Corpus, workload: Workload, device: torch.device) -> Trial:
    network, examples = Learner(corpus, Processes(device)).network.eval(), corpus.examples[: workload.games]
    return timed(
        lambda: beam_search(network, examples, corpus.vocabulary, corpus.config), len(examples), device
    )


def _against_literal(workload: Workload, config: Config, device: torch.device) -> dict[str, Trial]:
    corpus = workload.corpus(config)
    ours, rival = Learner(corpus, Processes(device)), Learner(corpus, Processes(device))
    writer = LiteralNetwork.like(ours.network, corpus.vocabulary).eval()
    rival.network = LiteralNetwork.like(ours.network, corpus.vocabulary)
    rival.optimizer = make_optimizer(rival.network, config)
    # A captured graph hides its operations from the counter.
    plain = config.replace(compile=False, cuda_graphs=False)
    on_gpu = device.type == "cuda"
    counted = Learner(workload.corpus(plain), Processes(device)) if on_gpu or config.compile else ours
    large_step = _step(ours, workload.games)
    if on_gpu:
        large_step()  # captures its graph
    return ({"train_without_graphs": _training(counted)} if on_gpu else {}) | {
        "matmul": matmul_trial(device),
        "train_batch_32": timed(large_step, gigaflops(_step(counted, workload.games)), device),
        "train": _training(ours),
        "train_literal": _training(rival),
        "decode": _decoding(corpus, workload, device),
        "decode_literal": timed(lambda: writer.search(corpus.examples[0], corpus.vocabulary), 1, device),
    }


def _further(workload: Workload, config: Config, device: torch.device) -> dict[str, Trial]:
    corpus, shipped = workload.corpus(config.replace(precision="bfloat16")), load_model(device=device)
    games = workload.stretched_games()

    def one_game() -> object:
        return shipped.describe(games[-1], games, min_length=workload.words, max_length=workload.words).trace

    return {
        "train_bfloat16": _training(Learner(corpus, Processes(device))),
        "one_game_traced": timed(one_game, 1, device),
    }


def describe_machine(device: torch.device) -> dict[str, Any]:
    return {
        "device": torch.cuda.get_device_name(device) if device.type == "cuda" else platform.machine(),
        "instructions": torch.backends.cpu.get_cpu_capability(),
        "threads": torch.get_num_threads(),
        "native_bfloat16": has_fast_bfloat16(device),
        "torch": str(torch.__version__),
    }
