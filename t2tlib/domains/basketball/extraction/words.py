"""Brings prose and RotoWire's tokens to one spelling, in which "Three-point" and "3 - point" are equal."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from itertools import product

from t2tlib.data.names import plain
from t2tlib.data.text import NUMBER_WORDS, SENTENCE_ENDS, tokenise
from t2tlib.domains.basketball.extraction.layout import blocks
from t2tlib.domains.basketball.extraction.patterns import word_set
from t2tlib.domains.basketball.schema import WEEKDAYS

LONGEST_SENTENCE = 150
"""Words. A model that never ends its sentence is cut at the next comma, which keeps reading time linear."""

_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NUMBERS = {word: str(value) for value, word in enumerate(NUMBER_WORDS)} | {
    word: str(20 + 10 * step) for step, word in enumerate(_TENS)
}
_SYNONYMS = {
    **{"%": "percent", "/": "-", "+": "plus", "@": "at"},
    **dict.fromkeys(("—", "--", "|", "·", "•", "…"), ";"),
    **dict.fromkeys(("''", "``", "“", "”"), '"'),
}
_MARKUP = re.compile(r"\]\(\S*\)|[*#\[\]>~]|(?<!\w)_+|_+(?!\w)")
_FIGURE_AND_UNIT = re.compile(r"(?<=\d)(?<!\b3)(?=(?:pts|rebs?|asts?|stl|blk|mins?)\b)", re.IGNORECASE)
_LETTERS = {"p": "pts", "r": "reb", "a": "ast"}
_LETTERED_LINE = re.compile(r"(?<=\d)(?<!\b3(?=p))([pra])\b(/)?")
"""As in "23p/12a"."""
_END_OF_REBOUNDS = re.compile(r"^(off|def)\.?(?=\))")
"""As in "19 reb (7 off.)"."""
DAYS = frozenset(day.lower() for day in WEEKDAYS)
_DASHES = str.maketrans("–‑−", "---")
_OPENERS = frozenset({"The", "He", "His", "She", "Her", "It", "They"})

_THREES = frozenset({"threes", "triples", "treys", "trey", "3s", "3pm", "3ptm", "3ptrs", "trifectas"})
_SINGLE = frozenset({"rebound", "board", "assist", "steal", "block", "blocked", "turnover"})
_FEW = {"pair": "2", "couple": "2", "trio": "3", "dozen": "12"}
_COUNTED = _THREES.union(
    (f"{noun}s" for noun in _SINGLE),
    word_set("blocked points dimes free swats swipes giveaways fouls offensive helpers thefts"),
)
_NO_COUNT = word_set("to ratio differential machine percentage rate party")
"""After these, "an assist" is not one assist."""
_TERM_OPENERS = frozenset({"an", "to", "no", "half", *map(_NUMBERS.get, _TENS), *_THREES})
# After these, "three-point" is an amount and not the kind of shot.
_AMOUNTS = word_set(
    "lead game win victory loss deficit margin advantage edge cushion defeat outing favorite underdog "
    "halftime hole gap swing decision road home overtime triumph setback squeaker"
)


@dataclass(slots=True)
class Word:
    text: str
    """Lower case without accents, with numbers in digits."""
    written: str
    start: int
    end: int
    """`start` and `end` count the tokens given, end exclusive. Several words may share a token."""


@lru_cache(maxsize=1 << 16)
def _pieces(token: str) -> tuple[tuple[str, str], ...]:
    """The plain and the written form of each word in a token."""
    if token == "--":
        written = [token]
    else:
        token = _LETTERED_LINE.sub(lambda found: f" {_LETTERS[found[1]]} {',' * bool(found[2])} ", token)
        token = _END_OF_REBOUNDS.sub(r"\1ensive", token)
        whole = tokenise(_FIGURE_AND_UNIT.sub(" ", _MARKUP.sub(" ", token.translate(_DASHES))))
        written = [part for piece in whole for part in re.split("(-)", piece) if part]
    emoji = {
        one for one in written if unicodedata.category(one[0]) == "So" or one == "\N{VARIATION SELECTOR-16}"
    }
    return tuple((_plain(piece), piece) for piece in written if piece not in emoji)


def _plain(piece: str) -> str:
    if piece[0].isdigit() or piece[0] in ".'" or piece == "n't":
        return _SYNONYMS.get(piece) or piece.replace(",", "").lower()
    lower = plain(piece).casefold().replace(" ", "") or piece
    return _NUMBERS.get(lower) or _SYNONYMS.get(lower, lower)


def split_sentences(tokens: Sequence[str]) -> list[list[Word]]:
    """The words of each sentence."""
    sentences: list[list[Word]] = []
    for block in blocks(tokens):
        sentences.append([])
        for index, token in block:
            for text, written in _pieces(token):
                words = sentences[-1]
                if text == "." and words and _is_initial(words[-1]):
                    continue
                if written in _OPENERS and words and words[-1].written in ("Jr.", "Sr."):
                    sentences.append(words := [])
                words.append(Word(text, written, index, index + 1))
                if text in SENTENCE_ENDS or len(words) >= LONGEST_SENTENCE * (1 if text == "," else 2):
                    sentences.append([])
    return [_join_terms(words) for words in map(_drop_hyphens, sentences) if words]


def _is_initial(word: Word) -> bool:
    return len(word.written) == 1 and word.written.isupper()


def name_key(name: str) -> tuple[str, ...]:
    """A name as the words that stand for it in a sentence."""
    words = [word.text for sentence in split_sentences(name.split()) for word in sentence]
    return tuple(word for word in words if word not in ".,")


def _drop_hyphens(words: list[Word]) -> list[Word]:
    """Keeps a hyphen only where it makes a score, a record or a shooting line, however garbled."""
    kept: list[Word] = []
    for index, word in enumerate(words):
        if word.text == "-":
            following = words[index + 1].text if index + 1 < len(words) else ""
            sides = (kept[-1].text if kept else "", following)
            if not all(side.isdecimal() or side in DAYS for side in sides):
                continue
            if kept[-1].written.lower() in _TENS:
                continue
        kept.append(word)
    return kept


def _join_terms(words: list[Word]) -> list[Word]:
    joined: list[Word] = []
    done = 0
    for index, word in enumerate(words):
        may_open = word.text in _TERM_OPENERS or (len(word.text) == 1 and word.text.isalnum())
        if may_open and index >= done and (term := _term(words, index)):
            text, length = term
            written = " ".join(part.written for part in words[index : index + length])
            joined += (*words[done:index], Word(text, written, word.start, words[index + length - 1].end))
            done = index + length
    return joined + words[done:]


def _term(words: list[Word], index: int) -> tuple[str, int] | None:
    """The one word that stands for the term starting at `index`, and how many words it replaces."""
    word, previous = words[index], words[index - 1].text if index else ""
    if word.written == "TO" and previous.isdecimal():
        return "turnovers", 1
    if word.text in _THREES:
        return "threes", 1
    if word.text == "to":
        return None
    second, third, fourth = ([other.text for other in words[index + 1 : index + 4]] + [""] * 3)[:3]
    if second and _is_initial(word) and _is_initial(words[index + 1]):
        return word.text + second, 2
    if word.text == "half":
        return ("6", 3) if (second, third) == ("a", "dozen") else ("6", 2) if second == "dozen" else None
    if second == "dozen" and word.text.isdecimal():
        return str(12 * int(word.text)), 2
    if word.text == "3":
        if second in ("pointers", "pointer", "'s", "balls"):
            return "threes", 2
        if previous in ("a", "single", "more", "fewer") and second in ("", ".", ",", "and", "in", "all"):
            return "threes", 1
        is_amount = (
            third in _AMOUNTS or fourth in ("quarter", "half") or (third == "," and fourth.isdecimal())
        )
        return ("3pt", 2) if second in ("point", "pt") and not is_amount else None
    if word.text in ("a", "an"):
        if second in _SINGLE and third not in _NO_COUNT:
            return "1", 1
        if second == "dozen":
            return "12", 2
        if second in ("single", "lone", "solitary"):
            return "1", 2
        if second in _FEW and third == "of" and (fourth in _COUNTED or fourth == "3"):
            return _FEW[second], 3
    elif word.text == "no":
        return ("0", 1) if second in _COUNTED else None
    elif word.written.lower() in _TENS and len(second) == 1 and second.isdecimal():
        return (str(int(word.text) + int(second)), 2) if words[index + 1].written.isalpha() else None
    return None


def _spellings(phrase: str) -> Iterator[tuple[str, ...]]:
    choices = (part.split("|") for part in re.split("[()]", phrase))
    return (tuple("".join(parts).split()) for parts in product(*choices))


def _by_first_words() -> dict[tuple[str, ...], list[tuple[tuple[str, ...], list[str]]]]:
    """By its first two words, each phrase that may begin so and its plain words, the longest first."""
    known = tomllib.loads(files(__package__).joinpath("paraphrases.toml").read_text(encoding="utf-8"))
    pairs = [
        (key, usual.split()) for usual, phrases in known.items() for one in phrases for key in _spellings(one)
    ]
    index = defaultdict(list)
    for key, words in sorted(pairs, key=lambda pair: -len(pair[0])):
        index[key[:2]].append((key, words))
    return {start: [*own, *index.get(start[:-1], ())] for start, own in index.items()}


_PHRASES = _by_first_words()
_FIRST_WORDS = frozenset(start[0] for start in _PHRASES)


def paraphrase(words: list[Word]) -> list[Word]:
    """Puts plain words for slang and abbreviations. Each spans the whole phrase that it helps to replace."""
    texts = tuple(word.text for word in words)
    result: list[Word] = []
    done = 0
    for index in (index for index, text in enumerate(texts) if text in _FIRST_WORDS):
        for key, replacement in _PHRASES.get(texts[index : index + 2]) or _PHRASES.get((texts[index],), []):
            if index >= done and texts[index : index + len(key)] == key:
                first, last = words[index], words[index + len(key) - 1]
                result += words[done:index]
                result += (Word(text, first.written, first.start, last.end) for text in replacement)
                done = index + len(key)
    return result + words[done:]
