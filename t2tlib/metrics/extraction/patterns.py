"""Regular expressions over a sentence's words. `#` stands for a number, and a match covers whole words."""

import re

NUMBER = r"\d{1,4}(?:\.\d+)?"
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
ORDINAL = rf"(?:{'|'.join(ORDINALS)}|\d{{1,3}}(?:st|nd|rd|th))"
GAMES = r"(?:games?|contests?|outings?|appearances|starts|matchups|meetings|tries|performances)"


def pattern(source: str) -> re.Pattern[str]:
    """For text with a space before each word and after the last. `^` and `$` match at its ends."""
    body = (
        source.replace("#", NUMBER).replace("^", r"(?<=^ )").replace("[(?<=^ )", "[^").replace("$", r"(?= $)")
    )
    return re.compile(rf" (?:{body})(?= )")


def ordinal(word: str) -> int:
    return ORDINALS.index(word) + 1 if word in ORDINALS else int(word[:-2])
