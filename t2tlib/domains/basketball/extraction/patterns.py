"""Regular expressions over a sentence's words.

A sentence is matched as its plain words with a space around each: " PLAYER went 9 of 19 from 3pt range . ".
"""

import re

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
ORDINAL = rf"(?:{'|'.join(ORDINALS)}|\d{{1,3}}(?:st|nd|rd|th))"
GAMES = r"(?:games?|contests?|outings?|appearances|starts|matchups|meetings|tries|performances)"
JUST = r"(?: just| only)?"
ADJECTIVE = r"[a-z]+(?:ful|ive|ant|ent|less|ous|al|y|ing)(?<!offensive)(?<!defensive)"
MODIFIER = rf"(?:total|combined|team|overall|made|big|quick|efficient|productive|costly|{ADJECTIVE})"
"""What may stand between a number and its noun: "13 total rebounds"."""
OUTCOME = r"to(?= (?:go (?:up|ahead)|take|move|pull|close|build|open|cut|trim)(?: \S+){0,3} #)"
"""What the words before it led to: "to take a 61-54 lead"."""
NUMBER = re.compile(r"\d{1,4}(?:\.\d{1,4})?")


def pattern(source: str) -> re.Pattern[str]:
    """Matches whole words only. `#` is a number; `^` precedes the first word and `$` follows the last."""
    body = re.sub(r"(?<!\[)\^", "(?<=^ )", source).replace("$", "(?= $)").replace("#", NUMBER.pattern)
    return re.compile(rf" (?:{body})(?= )")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def whole_number(word: str) -> int:
    """The value of "3", "third" or "3rd"."""
    return ORDINALS.index(word) + 1 if word in ORDINALS else int(float(word.rstrip("stndrh")))
