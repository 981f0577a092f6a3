"""The story system: a network that chooses among the true sentences of a phrasebook."""

import dataclasses
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial

from t2tlib.config import Config
from t2tlib.data.domain import require_same_domain
from t2tlib.data.examples import prepare
from t2tlib.data.game import Fixture, Game
from t2tlib.decoding.constraints import Directions, size, step_of
from t2tlib.decoding.refusals import Refusal
from t2tlib.generation.editing import Editor, find_row, kept_rows
from t2tlib.generation.history import History
from t2tlib.generation.intervention import Intervention, InterventionError, blaming
from t2tlib.generation.judge import CheckingJudge
from t2tlib.generation.neural import NeuralModel, template_instead, whole_sentences
from t2tlib.generation.summary import Request, Summary
from t2tlib.model.devices import threads, without_denormals
from t2tlib.story.network import StoryNetwork
from t2tlib.story.outline import Storyteller, storyteller_of
from t2tlib.story.replay import OutlinedReplay
from t2tlib.story.search import outlined_search
from t2tlib.story.steering import Pinned, steered

_GAMES_A_THREAD = 16
_MARGIN = 30  # words between the length to aim for and a limit on the length


class StoryModel(NeuralModel):
    """It keeps to the phrasebook after a prefix or a pin too. Only with `phrasebook=false` is it free."""

    network: StoryNetwork

    @cached_property
    def teller(self) -> Storyteller:
        return storyteller_of(self.tensoriser.schema)

    def _scheduled(self, games: list[Game], schedule: Iterable[Fixture | Game]) -> list[Game]:
        for game in games:
            require_same_domain(game, self.domain)
        games = self.teller.scheduled(games, schedule)
        if games and not any(any(game.upcoming) for game in games):
            warnings.warn("the schedule has no next game of any of these teams", stacklevel=3)
        return games

    def _write(self, requests: list[Request], history: History, config: Config) -> Iterator[Summary]:
        yield from super()._write(requests, history, config)
        self._warn_of_gaps(history)

    def _warn_of_gaps(self, history: History) -> None:
        games = defaultdict[str, list[Game]](list)
        for game in history.subjects:
            for cause in dict.fromkeys(self.teller.left_out(game, history.timelines(self.tensoriser))):
                games[cause].append(game)
        for cause, (first, *others) in games.items():
            warnings.warn(f"{first}{f' and {len(others)} more' * bool(others)}: {cause}", stacklevel=2)

    def _answer(self, request: Request, config: Config, before_pin: Sequence[str] | None) -> Summary:
        """Another change may have made the words before a pin false. They are then written anew."""
        require_same_domain(request.game, self.domain)
        if before_pin is None and request.text is None:  # a what-if would only repeat the warning
            self._warn_of_gaps(request.history)
        try:
            return super()._answer(request, config, before_pin)
        except InterventionError as error:
            if error.field != "prefix" or not (before_pin and request.intervention.pin):
                raise
        return super()._answer(request, config, None)

    def _edited(self, request: Request) -> tuple[Game, History]:
        """Any earlier game may be edited. Records of the past are set last, over what the history gives."""
        intervention, schema = request.intervention, self.tensoriser.schema
        later = {key: value for key, value in intervention.cells.items() if key[1] in self.teller.editable}
        first = {key: value for key, value in intervention.cells.items() if key not in later}
        editor = Editor(request.game, request.history, schema, len(request.history.games))
        game, history = editor.apply(dataclasses.replace(intervention, cells=first))
        if not later:
            return game, history
        kept, cells = kept_rows(request.game, intervention), dict(Intervention().cells)
        for key, value in later.items():
            with blaming("cells", key):
                if (row := find_row(request.game, key[0])) in kept:
                    cells[game.rows[kept.index(row)].entity, key[1]] = value
        game = prepare(game, schema, self.config, history.timelines(self.tensoriser))
        return Editor(game, history, schema, 0).apply(Intervention(cells=cells))

    def _search(
        self,
        requests: list[Request],
        games: list[Game],
        history: History,
        config: Config,
        directions: Directions,
    ) -> list[Summary]:
        examples = self.examples(games, history)
        length = config.length and max(min(config.length, config.max_length - _MARGIN), config.min_length, 1)
        outlines = [self.teller.outline(example.game, length) for example in examples]
        fitted = [config.updated(length=outline.aim) for outline in outlines]
        if not config.phrasebook:
            search = super()._search
            each = zip(requests, games, fitted, strict=True)
            return [search([request], [game], history, own, directions)[0] for request, game, own in each]
        polishes = [partial(self.teller.polished, example.game) for example in examples]
        outlines[0], openings = steered(outlines[0], directions, polishes[0])  # only one game is ever steered
        with without_denormals(), threads(self.network.device, 1 + len(games) // _GAMES_A_THREAD):
            found = outlined_search(
                self.network, examples, outlines, self.vocabulary, config, directions.silenced, openings
            )
        summaries = []
        for at, best in enumerate(found):
            replay = OutlinedReplay(
                self.network,
                self.vocabulary,
                examples[at],
                fitted[at],
                Directions(silenced=directions.silenced),
                polishes[at](best.tokens),
                best.previous,
                [token.cell for token in best.tokens],
                outline=outlines[at],
                found=best,
                polish=polishes[at],
            )
            summaries.append(_summary(requests[at], games[at], history, replay))
        return summaries


def _summary(request: Request, game: Game, history: History, replay: OutlinedReplay) -> Summary:
    """The guard is a second opinion, from a checker that shares no code with the phrasebook."""
    kept, refusals = list(range(len(replay.words))), list[Refusal]()
    if replay.config.guard:
        kept, refusals = CheckingJudge(game, history).true_places(replay.words)
    if not replay.outline.essential <= {replay.sources[place] for place in kept}:
        return template_instead(request, game, history, "the story lacks the result or a top scorer")
    if isinstance(replay.outline, Pinned) and not replay.outline.is_met(replay.places[-1].told):
        row = game.rows[replay.outline.row].entity
        cause = "that row has had its turn, or has too little to tell"
        warnings.warn(f"{game}: the outline has no sentence on {row} after the pin; {cause}", stacklevel=2)
    shown = set(kept[: _fitting([replay.words[place] for place in kept], replay.config.max_length)])
    words = [word if place in shown else "" for place, word in enumerate(replay.words)]
    replay, tokens = dataclasses.replace(replay, words=words), " ".join(words).split()
    return Summary(game, tokens, request=request, history=history, replay=replay, refusals=refusals)


def _fitting(words: list[str], most: int) -> int:
    """How many of the words have at most so many tokens: whole sentences, if even the first fits."""
    fitting = words[: max(1, step_of(words, most))]
    return len(words if size(words) <= most else whole_sentences(fitting, kept=0))
