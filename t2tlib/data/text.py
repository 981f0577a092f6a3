"""Between ordinary prose and RotoWire's tokens."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
SPELLED = {str(number): word for number, word in enumerate(NUMBER_WORDS)}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
ORDINALS = dict(enumerate(_ORDINALS.split(), 1))
SENTENCE_ENDS = frozenset({".", "!", "?"})

_TOKEN = re.compile(
    r"""
      (?:[A-Z]\.){2,} | (?:Jr|Sr|St|Mr|Dr|vs|Jan|Feb|Aug|Sept|Oct|Nov|Dec)\. | No\.(?=\s\d)
    | (?<![^\s(])(?<!\d\s)-\d+(?:\.\d+|,\d{3}(?!\d))*(?!\w) | °[CF]?(?![^\W\d])    # -3.5 °C, but not 110 -102
    | (?<!\w)\.\d+ | \d+(?:[.:]\d+|,\d{3}(?!\d))+
    | \w+?(?=n't\b) | n't\b | '(?:s|d|ll|re|ve|m)\b
    | (?=[A-Z])(?:\w+-(?=[^\W\d]))+\w+     # RotoWire keeps capitalised compounds whole: Caldwell-Pope
    | \w+(?:'(?!(?:s|d|ll|re|ve|m)\b)\w+)*
    | `` | '' | \S
    """,
    re.VERBOSE,
)
_FIGURE = re.compile(r"-?(?:[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?|\.[0-9]+)")
_INITIALS = re.compile(r"(?:[A-Z]\.){2,}")
_TYPED = str.maketrans("’\N{MINUS SIGN}\N{EN DASH}", "'--")
_NO_SPACE_BEFORE = frozenset(". , ; : ! ? % ) - ' '' 's 'd 'll 're 've 'm n't ° °C °F".split())  # noqa: SIM905
_NO_SPACE_AFTER = frozenset({"(", "-", "$", "``"})


def tidy(text: str) -> str:
    """With single, ordinary spaces, and with accents joined to their letters, which macOS stores apart."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.encode(errors="replace").decode())
    return " ".join(text.split())


def tidy_lines(text: str) -> str:
    """`tidy`, but with the line breaks that make paragraphs and Markdown."""
    return "\n".join(map(tidy, text.strip().split("\n")))


def tokenise(text: str) -> list[str]:
    """Splits prose as RotoWire does: "(9-19 FG)" becomes `( 9 - 19 FG )`. Tokenised text is unchanged."""
    return _TOKEN.findall(text if text.isascii() else tidy(text).translate(_TYPED))


@lru_cache(maxsize=1 << 16)
def figure(token: str) -> Decimal | None:
    """The number that a token or a cell gives in digits, as "-1,200.50" does."""
    return Decimal(token.replace(",", "")) if _FIGURE.fullmatch(token) else None


def sentence_spans(tokens: Sequence[str]) -> list[slice]:
    ends = [end for end, token in enumerate(tokens, 1) if token in SENTENCE_ENDS or end == len(tokens)]
    return [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]


def spaces_before(tokens: Sequence[str]) -> list[bool]:
    """For each token, whether prose puts a space before it."""
    return [
        index > 0 and token not in _NO_SPACE_BEFORE and tokens[index - 1] not in _NO_SPACE_AFTER
        for index, token in enumerate(tokens)
    ]


def counted(amount: int | str, noun: str) -> str:
    """Such as "1 rebound", "one rebound" or "12 rebounds"."""
    return f"{amount} {noun}{'' if str(amount) in ('1', 'one') else 's'}"


def printed(tokens: Sequence[str]) -> list[str]:
    """The tokens as prose has them. RotoWire splits "D.J." before its last stop, so a model writes that stop
    again after a copied name."""
    words = ['"' if token in ("``", "''") else token for token in tokens]
    for place, word in enumerate(words[:-1]):
        if words[place + 1] == "." and _INITIALS.fullmatch(word):
            words[place] = word[:-1]
    return words


def detokenise(tokens: Sequence[str]) -> str:
    """Readable prose from RotoWire's tokens."""
    return "".join(
        " " * space + word for word, space in zip(printed(tokens), spaces_before(tokens), strict=True)
    )
