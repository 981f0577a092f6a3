"""How the story system is trained: on the references as its phrasebook retells them, then by practice."""

from collections.abc import Iterator, Sequence

from torch import Tensor

from t2tlib.data.game import Game, Word
from t2tlib.story.outline import storyteller_of
from t2tlib.story.practice import practice_loss
from t2tlib.training.corpus import Corpus
from t2tlib.training.learner import Learner, Prepared, Step
from t2tlib.training.optimizer import learning_rate


class StoryCorpus(Corpus):
    def taught(self, games: list[Game], everything: Sequence[Game]) -> list[Game]:
        return storyteller_of(self.schema).lessons(games, everything)

    def texts(self, games: Sequence[Game]) -> list[list[Word]]:
        return list(map(storyteller_of(self.schema).retold, games))


class StoryLearner(Learner):
    """The last `practice_epochs` learn from the scores of the model's own reports."""

    def _practises(self, step: Step) -> bool:
        return bool(self.config.practice_epochs) and step.epoch > self._taught_epochs

    @property
    def _taught_epochs(self) -> int:
        return self.config.epochs - self.config.practice_epochs

    def losses(self, step: Step, prepared: Prepared) -> Iterator[Tensor]:
        if not self._practises(step) or prepared.batch is None:
            yield from super().losses(step, prepared)
            return
        examples = [self.corpus.examples[game] for game in self.processes.share(step.games)]
        records = prepared.batch[0].to(self.processes.device)
        yield practice_loss(self.network.eval(), self.corpus.vocabulary, examples, records, prepared.seed)

    def rate(self, step: Step) -> float:
        config = self.config
        if config.schedule != "linear":
            return super().rate(step)
        if self._practises(step):
            return config.practice_rate * (config.epochs - step.epochs_done) / config.practice_epochs
        return learning_rate(config, step.epochs_done, epochs=self._taught_epochs)

    def keeps_any_weights(self, step: Step) -> bool:
        """Practice gives up likelihood for better scores."""
        return self._practises(step)
