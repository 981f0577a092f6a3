"""Files of summaries: tokenised, in ordinary prose or in Markdown."""

import re
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence

from t2tlib.data.game import Game
from t2tlib.data.pairing import for_games
from t2tlib.data.text import counted, sentence_spans, tidy_lines, tokenise
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.files import PathLike
from t2tlib.io.markdown import as_prose
from t2tlib.io.texts import Text, is_rival, read_texts

_HABITS = [
    (re.compile(attached), re.compile(apart))
    for attached, apart in [
        (r"[a-z0-9)][.,!?](?!\S)|(?<!\S)\(\w", r"(?<!\S)[.,!?()](?!\S)"),
        (r"\d[-\N{EN DASH}]\d", r"\d - \d"),
        (r"(?<![\w-])[a-z]+-[a-z]", r"[a-z] - [a-z]"),
        (r"\(\w", r"\( "),
        (r"\w(?:'s|n't)\b", r" (?:'s|n't)\b"),
    ]
]
_JOINED_NAME = re.compile(r"(?<=[a-z.])_(?=[A-Z])")  # content planners write Al_Horford as one token
_ESCAPES = {
    **{"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "@-@": "-"},
    **{"&apos;": "'", "&quot;": '"', "&#91;": "[", "&#93;": "]"},
}
_TOKENISERS_MARKS: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile("|".join(_ESCAPES), re.I), lambda found: _ESCAPES[found[0].lower()]),  # Penn Treebank, Moses
    (re.compile(r"@@ | ##(?=\w)"), ""),  # BPE, WordPiece
    (re.compile(r"(?s)\A▁.*"), lambda found: found[0].replace(" ", "").replace("▁", " ")),  # SentencePiece
    (re.compile(r"n ' ?t\b"), " n't"),
    (re.compile(r"(?<= ') (?=(?:s|d|ll|re|ve|m) )"), ""),
]


def load_texts(path: PathLike, games: Sequence[Game], field: str | None = None) -> list[str]:
    """One summary for each of `games`, in their order. `field` names the key or column that holds them."""
    texts = texts_for(path, games, field)
    if empty := [text for text in texts if not text.text.strip()]:
        warnings.warn(
            f"{empty[0].place}: {len(empty)} of {len(texts)} summaries are empty, the first here",
            stacklevel=2,
        )
    return [tidy_lines(text.text) for text in texts]


def texts_for(path: PathLike, games: Sequence[Game], field: str | None = None) -> list[Text]:
    """`load_texts`, with their other fields. An empty one counts, unless it follows the last game's."""
    texts = read_texts(path, field)
    while len(texts) > len(games) and not texts[-1].text.strip():
        texts.pop()
    texts = for_games(texts, games)
    require_one_each([text.text for text in texts], games, str(path))
    if not field and texts and all(map(_is_reference, texts, games)):
        others = {
            key: None
            for text in texts
            for key, value in text.fields.items()
            if is_rival(key, value) and tokenise(value) != tokenise(text.text)
        }
        if others:
            raise InputError(
                f"{path}: {texts[0].field} holds the references; name the system's field with "
                f"--field: {', '.join(others)}"
            )
    return texts


def _is_reference(text: Text, game: Game) -> bool:
    return bool(text.field) and "".join(text.text.split()) == "".join(game.summary)


def require_one_each(texts: Sequence[str], games: Sequence[Game], source: str = "texts") -> None:
    for name, items, kind in ((source, texts, str), ("games", games, Game)):
        what = "summaries" if kind is str else "games"
        if isinstance(items, str | bytes | Mapping) or not isinstance(items, Collection):
            found = "one string" if isinstance(items, str) else type(items).__name__
            raise InputError(f"{name}: expected a list of {what}, found {found}")
        if others := [item for item in items if not isinstance(item, kind)]:
            raise InputError(f"{name}: expected a list of {what}, found a {type(others[0]).__name__} in it")
    if len(texts) != len(games):
        raise InputError(
            f"{source}: {counted(len(texts), 'line')} for {counted(len(games), 'game')}; "
            "give one summary per line, in the order of the games"
        )
    for number, text in enumerate(texts, 1):
        limits.TEXT.check(len(text), f"{source}: line {number}")


def as_tokens(texts: Sequence[str]) -> list[list[str]]:
    """RotoWire's tokens of each text. Texts that have them already stand as they are.

    They do not if most stops, brackets, hyphens or clitics cling to a word.
    """
    return _split([as_prose(text) for text in texts])


def reference_tokens(games: Sequence[Game]) -> list[list[list[str]]]:
    """Each game's references, split as its texts are, since they too may come from another tokeniser."""
    split = iter(_split([" ".join(one) for game in games for one in game.references]))
    return [[next(split) for _ in game.references] for game in games]


def _split(texts: Sequence[str]) -> list[list[str]]:
    texts = list(map(_undone, texts))
    if sum(bool(_JOINED_NAME.search(text)) for text in texts) > len(texts) / 2:
        texts = [_JOINED_NAME.sub(" ", text) for text in texts]
    counts = [[len(pattern.findall(text)) for pair in _HABITS for pattern in pair] for text in texts]
    totals = [sum(column) for column in zip(*counts, strict=True)]
    differ = any(map(int.__gt__, totals[::2], totals[1::2]))
    return [
        tokenise(text) if differ or attached > apart else text.split()
        for text, (attached, apart, *_) in zip(texts, counts, strict=True)
    ]


def _undone(text: str) -> str:
    for pattern, plain in _TOKENISERS_MARKS:
        text = pattern.sub(plain, text)
    return text


def require_case(texts: Sequence[Sequence[str]], games: Sequence[Game], source: str) -> None:
    """Refuses texts that have lost their case: BLEU would count each name as wrong."""
    found = [words for words in map(_miscased, texts, games) if words]
    if len(found) > len(texts) / 10:
        ours, theirs = found[0]
        raise InputError(
            f"{source}: {len(found)} of {len(texts)} summaries are in another case than their references "
            f"({theirs!r} for {ours!r}), and BLEU tells case apart; restore it, or pass --lowercase "
            "(lowercase=True) for a BLEU that ignores it"
        )


def _miscased(tokens: Sequence[str], game: Game) -> tuple[str, str] | None:
    """A word as the reference has it and as the text does, if most names or most other words differ so."""
    own, reference = set(tokens), game.summary
    forms = {token.lower(): token for token in sorted(own.difference(reference))}
    # In a text with both cases, a word that only starts a sentence of the reference proves nothing.
    starts = set() if " ".join(tokens).islower() else {span.start for span in sentence_spans(reference)}
    words = {word for place, word in enumerate(reference) if place not in starts}
    for kind in ({word for word in words if word != word.lower()}, set(filter(str.islower, words))):
        wrong = [word for word in sorted(kind - own) if word.lower() in forms]
        if len(wrong) >= max(2, len(kind) / 8) and len(wrong) > 2 * len(kind & own):
            word = max(wrong, key=reference.count)
            return word, forms[word.lower()]
    return None


def is_uncased(games: Sequence[Game]) -> bool:
    """Whether the references have been lower-cased, so that BLEU must ignore case."""
    return " ".join(word for game in games for word in game.summary).islower()
