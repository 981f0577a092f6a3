"""A domain's checker as the guard's judge."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from t2tlib.config import Config
from t2tlib.data.domain import require_guardable
from t2tlib.data.game import Game
from t2tlib.data.text import detokenise, sentence_spans
from t2tlib.decoding.refusals import Judge, Objection, Refusal
from t2tlib.generation.history import History


class CheckingJudge:
    """It sees no later game, so that none ever changes a summary."""

    def __init__(self, game: Game, history: History) -> None:
        domain = require_guardable(game)
        earlier = [past for past in history.of(domain.protagonists(game)) if past.when < game.when]
        self.checker = domain.checkers([*earlier, game])(game)

    def __call__(self, tokens: Sequence[str], context: Hashable) -> tuple[list[Objection], Hashable]:
        wrong, after = self.checker.refutations(tokens, context)
        return [Objection(f.start, f.end, f.kind, f.about, f.expected) for f in wrong], after

    def true_places(self, words: Sequence[str]) -> tuple[list[int], list[Refusal]]:
        """The guard of a generator whose search cannot be steered: a wrong sentence is left out. It gives the
        places of the words that stay. A word may be several tokens."""
        kept: list[int] = []
        refusals: list[Refusal] = []
        context: Hashable = None
        written = 0
        for span in sentence_spans(words):
            sentence = " ".join(words[span]).split()
            objections, after = self(sentence, context)
            if objections:
                start, end, kind, about, expected = objections[0]
                texts = detokenise(sentence[start:end]), detokenise(sentence)
                refusals.append(Refusal(written, *texts, about, expected, kind))
            else:
                kept += range(span.start, span.stop)
                context, written = after, written + len(sentence)
        last = max(written - 1, 0)
        return kept, [replace(refusal, position=min(refusal.position, last)) for refusal in refusals]


def judges(games: Sequence[Game], history: History, config: Config) -> list[Judge]:
    """The guard's judge of each game; none without the guard."""
    return [CheckingJudge(game, history) for game in games if config.guard]
