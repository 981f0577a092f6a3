"""Lesson 2: a word's chance under conditional copy (equation 1)."""

from t2tlib.course.exercise import Exercise

Cells = list[tuple[str, float]]


def chance(word: str, copy: float, cells: Cells, generator: dict[str, float]) -> float:
    copied = sum(alpha for value, alpha in cells if value == word)
    return copy * copied + (1 - copy) * generator.get(word, 0.0)


def _held(word: str, cells: Cells) -> list[float]:
    return [alpha for value, alpha in cells if value == word] or [0.0]


_CELLS = [("Herons", 0.1), ("25", 0.4), ("10", 0.2), ("25", 0.3)]
_GENERATOR = {"points": 0.7, "Herons": 0.2, "the": 0.1}

exercise = Exercise(
    chance,
    cases=[
        (word, copy, _CELLS, _GENERATOR)
        for word, copy in (("10", 0.9), ("points", 0.2), ("25", 0.9), ("Herons", 0.6), ("Otters", 0.6))
    ],
    mistakes={
        lambda word, copy, cells, generator: chance(word, 1 - copy, cells, generator): (
            "The switch is the wrong way round: `copy` weighs the cells, and 1 - copy the generator."
        ),
        lambda word, copy, cells, generator: sum(_held(word, cells)) + generator.get(word, 0): (
            "You leave out the switch, so the chances of all words would add up to 2."
        ),
        lambda word, copy, cells, generator: copy * sum(_held(word, cells)): (
            "You count copies only. A word can also come from the generator, with the weight 1 - copy."
        ),
        lambda word, copy, cells, generator: chance(
            word, copy, [(word, max(_held(word, cells)))], generator
        ): ("Two cells hold 25, and you count one. Equation 1 adds up every cell that holds the word."),
        lambda word, copy, cells, generator: chance(word, copy, list(dict(cells).items()), generator): (
            "Two cells hold 25, and only the last one counts, as in a dict. Add up their attention."
        ),
        lambda word, copy, cells, generator: (
            copy * sum(_held(word, cells)) or (1 - copy) * generator.get(word, 0)
        ): "A team's name can be copied or generated. Add the two ways; do not choose between them.",
    },
    hint="There are two ways to the word, and a way that cannot give it has the chance 0.",
    moral="A word that is neither in the table nor in the vocabulary can never be written.",
)
