"""A place in a report, and the tokens that its outline allows there."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable

from t2tlib.story.outline import Outline, Told, Topic
from t2tlib.story.phrasebook import Rest, Token, next_tokens, whole

_Thread = tuple[Topic, Rest]
_NGram = tuple[str, ...]
_NAME = "<name>"
_TELLING = 5  # letters, from which a reader notices that a word comes back


class Place:
    """The sentence so far may still belong to several topics and wordings, each of which is a thread."""

    __slots__ = ("_context", "_threads", "next_tokens", "ngrams", "outline", "sentence", "told")

    def __init__(
        self,
        outline: Outline,
        told: Told,
        ngrams: Counter[_NGram],
        sentence: tuple[Token, ...],
        threads: Iterable[_Thread],
    ) -> None:
        self.outline, self.told, self.ngrams, self.sentence = outline, told, ngrams, sentence
        self._threads: dict[Token, list[_Thread]] = defaultdict(list)
        for topic, rest in threads:
            for token, after in next_tokens(rest):
                self._threads[token].append((topic, after))
        self.next_tokens: list[Token | None] = list(self._threads)
        """None ends the report."""
        if not sentence and (not self._threads or outline.may_end(told)):
            self.next_tokens.append(None)
        self._context = tuple(map(_plain, sentence[-2:])) if len(self.next_tokens) > 1 else ()

    @classmethod
    def start(cls, outline: Outline, told: Told = Told(), ngrams: Counter[_NGram] | None = None) -> Place:  # noqa: B008
        """Before a sentence."""
        threads = ((topic, whole(sentences)) for topic, sentences in outline.offers(told).items())
        return cls(outline, told, ngrams or Counter(), (), threads)

    def after(self, token: Token) -> Place:
        threads, sentence = self._threads[token], (*self.sentence, token)
        topic, rest = threads[0]
        if rest is not None:
            return Place(self.outline, self.told, self.ngrams, sentence, threads)
        words = list(map(_plain, sentence))
        ngrams = self.ngrams.copy()
        ngrams.update(ngram for ngram in zip(words, words[1:], words[2:], strict=False) if all(ngram))
        ngrams.update((word,) for word in words if len(word) >= _TELLING)
        return Place.start(self.outline, self.told.after(topic, sentence), ngrams)

    def repetitions(self, token: Token | None) -> int:
        """How often earlier sentences have the run of three words that the token would complete or, beyond
        once, the long word that it is."""
        if token is None or token.cell:
            return 0
        return max(
            self.ngrams[*self._context, token.text] if self._context else 0,
            2 * self.ngrams[token.text,] - 2,
            0,
        )


def _plain(token: Token) -> str:
    """All names alike, and nothing for a figure or a mark."""
    if token.cell:
        return _NAME if token.cell[1] < 2 else ""
    return token.text if token.text.isalpha() else ""
