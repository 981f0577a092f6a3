"""Puts plain words for slang and abbreviations, so that a rule need know only one way to say a thing."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from itertools import product

from t2tlib.domains.basketball.extraction.words import Word


def _spellings(phrase: str) -> Iterator[tuple[str, ...]]:
    choices = (part.split("|") for part in re.split("[()]", phrase))
    return (tuple("".join(parts).split()) for parts in product(*choices))


def _by_first_words() -> dict[tuple[str, ...], list[tuple[tuple[str, ...], list[str]]]]:
    """By its first two words, each phrase that may begin so and its plain words, the longest first."""
    known = tomllib.loads(files(__package__).joinpath("paraphrases.toml").read_text(encoding="utf-8"))
    pairs = [
        (key, plain.split()) for plain, phrases in known.items() for one in phrases for key in _spellings(one)
    ]
    index = defaultdict(list)
    for key, plain in sorted(pairs, key=lambda pair: -len(pair[0])):
        index[key[:2]].append((key, plain))
    return {start: [*own, *index.get(start[:-1], ())] for start, own in index.items()}


_PHRASES = _by_first_words()
_FIRST_WORDS = frozenset(start[0] for start in _PHRASES)


def paraphrase(words: list[Word]) -> list[Word]:
    """Each plain word spans the whole phrase that it helps to replace."""
    texts = tuple(word.text for word in words)
    plain: list[Word] = []
    done = 0
    for index in (index for index, text in enumerate(texts) if text in _FIRST_WORDS):
        for key, replacement in _PHRASES.get(texts[index : index + 2]) or _PHRASES.get((texts[index],), []):
            if index >= done and texts[index : index + len(key)] == key:
                first, last = words[index], words[index + len(key) - 1]
                plain += words[done:index]
                plain += (Word(text, first.written, first.start, last.end) for text in replacement)
                done = index + len(key)
    return plain + words[done:]
