"""Beam search among the reports that an outline allows. The network chooses, and cannot say what is false."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import torch

from t2tlib.config import Config
from t2tlib.data.batches import collate_records
from t2tlib.data.examples import Example
from t2tlib.data.vocabulary import END, START, Vocabulary
from t2tlib.decoding.beam import Hypothesis, Watcher
from t2tlib.decoding.hypotheses import take
from t2tlib.model.system import System
from t2tlib.story.options import Options, aiming
from t2tlib.story.outline import Outline
from t2tlib.story.parser import Place
from t2tlib.story.phrasebook import Token
from t2tlib.story.steering import Opening


class _Path(NamedTuple):
    score: float
    place: Place
    tokens: tuple[Token, ...]
    openings: Sequence[Opening]
    """Those that it is still on its way through."""

    def may_take(self, token: Token | None) -> bool:
        return not self.openings or any(opening[len(self.tokens)] == token for opening in self.openings)

    def after(self, token: Token, score: float) -> _Path:
        step = len(self.tokens)
        left = [opening for opening in self.openings if opening[step] == token and len(opening) > step + 1]
        return _Path(score, self.place.after(token), (*self.tokens, token), left)


@torch.inference_mode()
def outlined_search(
    network: System,
    examples: Sequence[Example],
    outlines: Sequence[Outline],
    vocabulary: Vocabulary,
    config: Config,
    silenced: Collection[str] = (),
    openings: Sequence[Opening] = (),
    watch: Watcher | None = None,
) -> list[Hypothesis]:
    """Each game's best report. A game's search stops once its most probable hypothesis ends.

    If there are `openings`, there is one game, and its report begins with one of them."""
    device = network.device
    records = collate_records(examples).to(device)
    memory, state = network.begin(network.encoder(records, silenced=silenced), records, config)
    memory, options = aiming(memory, outlines), Options(vocabulary, records)
    beams = {game: [_Path(0.0, Place.start(outline), (), openings)] for game, outline in enumerate(outlines)}
    best: dict[int, _Path] = {}
    read = torch.full((len(beams), 1), START, device=device)
    while beams:
        state, prediction = network.step(options.previous(read), state, memory)
        chances = options.chances(prediction).cpu().numpy()
        going_on, chosen = [], []
        for at, (game, paths) in enumerate(list(beams.items())):
            candidates = [
                (path.score + math.log(share), parent, token)
                for parent, path in enumerate(paths)
                for token, share in options.shares(path.place, chances[at, parent])
                if path.may_take(token)
            ]
            candidates.sort(key=lambda candidate: -candidate[0])
            beams[game], kept = [], []
            for score, parent, token in candidates[: config.beam]:
                path = paths[parent]
                if watch:
                    last = token.text if token else vocabulary.words[END]
                    watch(game, (*(earlier.text for earlier in path.tokens), last), score)
                if token:
                    beams[game].append(path.after(token, score))
                    kept.append((parent, options.of(token)))
                    continue
                score /= len(path.tokens) + 1 if config.beam_score == "mean" else 1
                if game not in best or score > best[game].score:
                    best[game] = path._replace(score=score)
            if candidates[0][2] is None:
                del beams[game]
            else:
                going_on.append(at)
                chosen.append(kept + kept[:1] * (config.beam - len(kept)))
        if going_on:
            games = torch.tensor(going_on, device=device)
            parents, read = torch.tensor(chosen, device=device).unbind(-1)
            memory = take(memory, games) if len(going_on) < len(chances) else memory
            state = state.take(games.unsqueeze(1), parents)
    return [_hypothesis(best[game], options) for game in range(len(examples))]


def _hypothesis(path: _Path, options: Options) -> Hypothesis:
    ids, cells = (
        part.tolist() for part in options.previous(torch.tensor(list(map(options.of, path.tokens))))
    )
    return Hypothesis([token.text for token in path.tokens], [START, *ids[:-1]], path.score, cells)
