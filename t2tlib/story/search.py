"""Beam search among the reports that an outline allows. The network chooses, and cannot say what is false."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import torch

from t2tlib.config import Config
from t2tlib.data.batches import collate_records
from t2tlib.data.examples import Example
from t2tlib.data.vocabulary import START, Vocabulary
from t2tlib.decoding.hypotheses import take
from t2tlib.story.network import StoryNetwork
from t2tlib.story.options import Options, aiming
from t2tlib.story.outline import Outline
from t2tlib.story.parser import Place
from t2tlib.story.phrasebook import Token
from t2tlib.story.steering import Opening


class Step(NamedTuple):
    """A hypothesis that got onto the beam."""

    before: int
    """The index of the step that it continues, or -1."""
    token: Token | None
    """None ends the report."""
    score: float


class Found(NamedTuple):
    tokens: list[Token]
    score: float
    previous: list[int]
    """The id that the decoder read before each token."""
    steps: list[Step]


class _Path(NamedTuple):
    score: float
    step: int
    place: Place
    openings: Sequence[Opening]
    """What is left of those that it is on its way through."""

    def may_take(self, token: Token | None) -> bool:
        return not self.openings or any(opening[0] == token for opening in self.openings)

    def after(self, token: Token, score: float, step: int) -> _Path:
        left = [opening[1:] for opening in self.openings if opening[0] == token and len(opening) > 1]
        return _Path(score, step, self.place.after(token), left)


@torch.inference_mode()
def outlined_search(
    network: StoryNetwork,
    examples: Sequence[Example],
    outlines: Sequence[Outline],
    vocabulary: Vocabulary,
    config: Config,
    silenced: Collection[str] = (),
    openings: Sequence[Opening] = (),
) -> list[Found]:
    """Each game's best report. A game's search stops once its most probable hypothesis ends.

    If there are `openings`, there is one game, and its report begins with one of them."""
    device = network.device
    records = collate_records(examples).to(device)
    memory, state = network.begin(network.encoder(records, silenced=silenced), records, config)
    memory, options = aiming(memory, outlines), Options(vocabulary, records)
    beams = {game: [_Path(0.0, -1, Place.start(outline), openings)] for game, outline in enumerate(outlines)}
    steps: list[list[Step]] = [[] for _ in outlines]
    best: dict[int, Step] = {}
    unread, length = torch.full((len(beams), 1, 1), START, device=device), 0  # game hypothesis word
    while beams:
        chances, length = None, length + 1
        # For one game, the rules decide half of the steps alone, and the network can catch up later.
        if any(len(path.place.next_tokens) > 1 for paths in beams.values() for path in paths):
            state, prediction = network.read_on(options.previous(unread), state, memory)
            chances, unread = options.chances(prediction).cpu().numpy(), unread[..., :0]
        going_on, chosen = [], []
        for at, (game, paths) in enumerate(list(beams.items())):
            candidates = [
                (path.score + math.log(share), parent, token)
                for parent, path in enumerate(paths)
                for token, share in options.shares(
                    path.place, None if chances is None else chances[at, parent]
                )
                if path.may_take(token)
            ]
            candidates.sort(key=lambda candidate: -candidate[0])
            beams[game], kept = [], []
            for score, parent, token in candidates[: config.beam]:
                steps[game].append(step := Step(paths[parent].step, token, score))
                if token:
                    beams[game].append(paths[parent].after(token, score, len(steps[game]) - 1))
                    kept.append((parent, options.of(token)))
                    continue
                score /= length if config.beam_score == "mean" else 1
                if game not in best or score > best[game].score:
                    best[game] = step._replace(score=score)
            if candidates[0][2] is None:
                del beams[game]
            else:
                going_on.append(at)
                chosen.append(kept + kept[:1] * (config.beam - len(kept)))
        if going_on:
            games = torch.tensor(going_on, device=device)
            parents, read = torch.tensor(chosen, device=device).unbind(-1)
            memory = take(memory, games) if len(going_on) < len(unread) else memory
            state = state.take(games.unsqueeze(1), parents)
            unread = torch.cat([unread[games.unsqueeze(1), parents], read.unsqueeze(2)], 2)
    return [_found(best[game], options, own) for game, own in enumerate(steps)]


def _found(end: Step, options: Options, steps: list[Step]) -> Found:
    path = [end]
    while path[-1].before >= 0:
        path.append(steps[path[-1].before])
    tokens = [step.token for step in reversed(path) if step.token]
    ids = options.previous(torch.tensor(list(map(options.of, tokens)))).words.tolist()
    return Found(tokens, end.score, [START, *ids[:-1]], steps)
