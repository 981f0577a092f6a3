"""The simulated league's references, each spoilt in one known way, to see which measure notices."""

import re
from collections.abc import Sequence

from t2tlib.data.game import Game

_OTHER_WORDS = {
    "defeated": "downed",
    "beat": "topped",
    "had": "posted",
    "finished with": "tallied",
    "added": "contributed",
    "chipped in": "scored",
    "from the field": "from the floor",
    "while": "and",
    "For the visiting": "For the",
    "off the bench": "as a reserve",
    "Their reserve": "Off the bench ,",
}


def _reworded(text: str) -> str:
    return re.sub(rf"(?<!He )\b({'|'.join(_OTHER_WORDS)})\b", lambda found: _OTHER_WORDS[found[0]], text)


def _inflated(text: str) -> str:
    """The sentences on earlier games keep theirs, since no extracted fact comes from them."""
    return re.sub(r"(?<!least )\b\d+(?= points)", lambda found: str(int(found[0]) + 10), text)


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<= \.) ", text)


def doctored(games: Sequence[Game]) -> dict[str, list[str]]:
    """Tokenised texts by the harm done to them, one for each game."""
    references = [" ".join(game.summary) for game in games]
    return {
        "other words": [_reworded(text) for text in references],
        "wrong points": [_inflated(text) for text in references],
        "wrong winner": [re.sub(r"\b(defeated|beat)\b", "lost to", text) for text in references],
        "backwards": [" ".join(_sentences(text)[::-1]) for text in references],
        "first sentence": [_sentences(text)[0] for text in references],
    }
