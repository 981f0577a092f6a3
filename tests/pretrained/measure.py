"""The figures of reports/language-models.json. Each command replaces its own part of that file.

python tests/pretrained/measure.py reading ROTOWIRE [SPLIT GAMES]    where each method finds a figure's cell
python tests/pretrained/measure.py waits ROTOWIRE                    a game and a word, in a fresh process
python tests/pretrained/measure.py weathergov DATA RUN               a fine-tuned run on the test forecasts
"""

import json
import resource
import sys
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch

import t2tlib
from t2tlib.course.true_lines import found_by_attention, four_columns, true_lines
from t2tlib.metrics.checks import check_all
from t2tlib.metrics.evaluation import evaluate
from t2tlib.widgets.inspector import Inspector

MODEL = "hf:HuggingFaceTB/SmolLM2-360M-Instruct"
REPORT = Path(__file__).parents[2] / "reports" / "language-models.json"


def reading(folder, split="test", count=20):
    """Attention is asked of all nine figures of a game, and the slow methods of one, each in turn."""
    games = t2tlib.load_games(Path(folder) / f"{split}.json")
    chosen, found = games[:: len(games) // int(count)][: int(count)], defaultdict(list)
    models = {"language model": t2tlib.load_model(MODEL), "full": t2tlib.load_model("full")}
    for number, game in enumerate(chosen):
        tokens, right = true_lines(game)
        position = list(right)[number % len(right)]
        for name, model in models.items():
            narrow = model.read(four_columns(game), tokens)
            found[name, "attention"] += found_by_attention(narrow, right)
            for heads in ("all", str(model.network.shape[0] - 1)) if name != "full" else ():
                label = "attention of all heads" if heads == "all" else "attention of the last layer"
                found[name, label] += found_by_attention(narrow.with_heads(heads), right)
            attribution = narrow.attribution(position)
            for method in ("integrated_gradients", "occlusion"):
                values = getattr(attribution, method).values
                found[name, method].append(
                    np.unravel_index(np.nanargmax(values), values.shape) == right[position]
                )
            found[name, "own cell was occluded"].append(not np.isnan(attribution.occlusion[right[position]]))
        print(number + 1, {key: int(sum(hits)) for key, hits in found.items()}, file=sys.stderr)
    counts = {name: {} for name in models}
    for (name, method), hits in found.items():
        counts[name][method] = {"right": int(sum(hits)), "of": len(hits)}
    return {"model": MODEL, "split": split, "games": len(chosen), **counts}


def waits(folder):
    """In CPU seconds. Opening counts from the start of the process, and includes reading the reference."""
    games = t2tlib.load_games(Path(folder) / "test.json")
    summary = t2tlib.load_model(MODEL).describe(games[0], games)
    Inspector(summary)
    opened, words = time.process_time(), []
    for position in (len(summary.tokens) // 3, 2 * len(summary.tokens) // 3):
        start = time.process_time()
        summary.attribution(position)
        words.append(round(time.process_time() - start, 1))
    print(summary.text, file=sys.stderr)
    return {
        "model": MODEL,
        "threads": torch.get_num_threads(),
        "prompt_tokens": summary.model.network.tokenizer.count(summary.prompt.text),
        "words": len(summary.tokens),
        "open_cpu_seconds": round(opened, 1),
        "attribution_cpu_seconds": words,
        "peak_gigabytes": round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9, 2),
    }


def weathergov(folder, run):
    games, model = t2tlib.load_games(Path(folder) / "test.csv"), t2tlib.load_model(run)
    texts = [" ".join(summary.tokens) for summary in model.describe_all(games, progress=True)]
    scored, plain = evaluate(texts, games), t2tlib.make_config("laptop", model.name)

    def unheld(texts):
        checks = check_all(texts, games, games)
        numbers = sum(len(check.findings) for check in checks)
        return {"wrong": sum(len(check.errors) for check in checks), "of": numbers}

    changed = {key: value for key, value in model.config.to_dict().items() if value != getattr(plain, key)}
    return {
        "model": model.name,
        "settings": changed,
        "valid_loss": round(t2tlib.Run(run).log()[-1]["valid_loss"], 4),
        "forecasts": len(games),
        "scores": {key: round(value, 2) for key, value in scored.scores.items() if not np.isnan(value)},
        "bleu_interval": [round(end, 2) for end in scored.intervals()["bleu"]],
        "numbers": unheld(texts),
        "numbers_of_the_references": unheld([" ".join(game.summary) for game in games]),
    }


if __name__ == "__main__":
    part = globals()[sys.argv[1]](*sys.argv[2:])
    print(json.dumps(part, indent=2))
    if part.get("split") != "valid":
        report = json.loads(REPORT.read_text()) if REPORT.exists() else {}
        REPORT.write_text(json.dumps(report | {sys.argv[1]: part}, indent=2) + "\n")
