"""Prints 20 continuations by the default model, from words, branches and pins, to read against their tables.

python tests/measure_steering.py ../shared/rotowire
"""

import random
import sys

import t2tlib
from t2tlib import Intervention
from t2tlib.data.text import detokenise

GAMES = 20


def from_a_word(summary, chance):
    trace = summary.trace
    at = chance.choice([at for at, ruled in enumerate(trace.ruled) if not ruled])
    rivals = [word for word, _ in trace.alternatives[at] if word not in (summary.tokens[at], "</s>")]
    return Intervention(prefix=summary.tokens[:at] + chance.sample(rivals, min(len(rivals), 1)))


def from_a_branch(summary, chance):
    nodes, words = summary.beam.nodes, []
    node = chance.choice([node for node in nodes if node.fate == "dropped"])
    while node:
        words, node = [node.word, *words], None if node.parent is None else nodes[node.parent]
    return Intervention(prefix=words)


def from_a_pin(summary, chance):
    return Intervention(pin=(chance.choice(summary.game.rows).entity, chance.randrange(len(summary.tokens))))


def main(folder):
    splits, chance = t2tlib.load_splits(folder), random.Random(1)
    for number, summary in enumerate(t2tlib.load_model().describe_all(splits.test[:GAMES], splits.games)):
        way = (from_a_word, from_a_branch, from_a_pin)[number % 3]
        change = way(summary, chance)
        written, kept = summary.what_if(change), change.pin[1] if change.pin else len(change.prefix)
        print(f"\n{number}. {way.__name__} {change.pin or ''}: {len(written.check.errors)} contradicted")
        print(detokenise([*written.tokens[:kept], ">>>", *written.tokens[kept:]]))
        for table in written.trace.game.tables:
            print(table.to_frame().dropna(axis=1, how="all").to_csv(), end="")


if __name__ == "__main__":
    main(sys.argv[1])
