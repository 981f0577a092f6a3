"""Beam search among the reports that an outline allows. The network chooses, and cannot say what is false."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import torch

from t2tlib.config import Config
from t2tlib.data.batches import collate_records
from t2tlib.data.examples import Example
from t2tlib.data.outline import Outline
from t2tlib.data.phrases import Token
from t2tlib.data.vocabulary import END, START, UNKNOWN, Vocabulary
from t2tlib.decoding.beam import Hypothesis, Watcher
from t2tlib.decoding.hypotheses import take
from t2tlib.decoding.places import Place
from t2tlib.model.system import NO_CELL, Previous, System

_FLOOR = 1e-12  # a word that the outline demands is written however unlikely the network finds it
_ECHO = 1.0  # the cost, in log-probability, of a word that repeats an earlier sentence's wording
_FIGURE = 0.0
_LOCAL = 1.0


class _Path(NamedTuple):
    score: float
    place: Place
    tokens: tuple[Token, ...]


@torch.inference_mode()
def outlined_search(
    network: System,
    examples: Sequence[Example],
    outlines: Sequence[Outline],
    vocabulary: Vocabulary,
    config: Config,
    silenced: Collection[str] = (),
    watch: Watcher | None = None,
) -> list[Hypothesis]:
    """Each game's best report. The chances are shared out among the words that may come next."""
    device = network.device
    records = collate_records(examples).to(device)
    memory, state = network.begin(network.encoder(records, silenced=silenced), records, config)
    memory = memory._replace(length=memory.length.new_tensor([outline.aim for outline in outlines]))
    width, generated = records.columns.shape[2], vocabulary.generated
    ids = {word: index for word, index in vocabulary.word_ids.items() if index < generated}

    def option(token: Token | None) -> int:
        """Its place among the generated words and, after them, the cells."""
        if token is None:
            return END
        return (
            generated + token.cell[0] * width + token.cell[1] if token.cell else ids.get(token.text, UNKNOWN)
        )

    beams = {game: [_Path(0.0, Place.start(outline), ())] for game, outline in enumerate(outlines)}
    best: dict[int, _Path] = {}
    read = torch.full((len(beams), 1), START, device=device)
    while beams:
        is_copy = read >= generated
        previous = Previous(
            read.masked_fill(is_copy, UNKNOWN), torch.where(is_copy, read - generated, NO_CELL)
        )
        state, (attention, copy, _, generate) = network.step(previous, state, memory)
        chances = torch.cat([(1 - copy) * generate, copy * attention.alpha.flatten(2)], -1).cpu().numpy()
        going_on, parents, options = [], [], []
        for at, (game, paths) in enumerate(list(beams.items())):
            candidates = []
            for parent, path in enumerate(paths):
                tokens = path.place.next_tokens
                own = [chances.item(at, parent, option(token)) + _FLOOR for token in tokens]
                base = path.score - _LOCAL * math.log(sum(own))
                candidates += [
                    (base + math.log(chance) - _ECHO * path.place.echoes(token), parent, token)
                    for token, chance in zip(tokens, own, strict=True)
                ]
            candidates.sort(key=lambda candidate: -candidate[0])
            beams[game], kept = [], []
            for score, parent, token in candidates[: config.beam]:
                path = paths[parent]
                if watch:
                    last = token.text if token else vocabulary.words[END]
                    watch(game, (*(earlier.text for earlier in path.tokens), last), score)
                if token:
                    beams[game].append(_Path(score, path.place.after(token), (*path.tokens, token)))
                    kept.append((parent, option(token)))
                elif game not in best or score / (len(path.tokens) + 1) > best[game].score:
                    best[game] = path._replace(score=score / (len(path.tokens) + 1))
            if candidates[0][2] is None:
                del beams[game]
            else:
                kept += kept[:1] * (config.beam - len(kept))
                going_on.append(at)
                parents.append([parent for parent, _ in kept])
                options.append([chosen for _, chosen in kept])
        if going_on:
            games = torch.tensor(going_on, device=device)
            memory = take(memory, games) if len(going_on) < len(chances) else memory
            state = state.take(games.unsqueeze(1), torch.tensor(parents, device=device))
            read = torch.tensor(options, device=device)
    return [_hypothesis(best[game], ids, width) for game in range(len(examples))]


def _hypothesis(path: _Path, ids: dict[str, int], width: int) -> Hypothesis:
    words = [token.text for token in path.tokens]
    cells = [token.cell[0] * width + token.cell[1] if token.cell else NO_CELL for token in path.tokens]
    return Hypothesis(words, [START, *(ids.get(word, UNKNOWN) for word in words[:-1])], path.score, cells)
