"""An exercise that checks itself: the learner writes a function, and is told what is wrong with it."""

import copy
import inspect
import re
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

import numpy as np
from IPython.display import Markdown

from t2tlib.course.listing import fenced

Answer = Callable[..., Any]
Status = Literal["unsolved", "wrong", "right"]

_LOOKS = {
    "unsolved": ("Not solved yet.", "#8a919b"),
    "wrong": ("Not yet.", "#d55e00"),
    "right": ("Right.", "#009e73"),
}
_LONGEST_VALUE = 400  # characters


@dataclass(frozen=True, repr=False)
class Verdict:
    """Shows as a cell's value. It is never raised, so an unsolved exercise does not stop a batch run."""

    status: Status
    message: str
    detail: str = ""

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{_LOOKS[self.status][0]} {self.message}\n{self.detail}".rstrip()

    def _repr_html_(self) -> str:
        heading, colour = _LOOKS[self.status]
        detail = self.detail and f'<pre style="margin: 0.6em 0 0">{escape(self.detail)}</pre>'
        return (
            f'<div role="status" style="border-left: 4px solid {colour}; padding: 0.4em 0.8em">'
            f"<b>{heading}</b> {escape(self.message)}{detail}</div>"
        )


@dataclass(frozen=True)
class Exercise:
    """The tests hold each `answer` to the library's own code."""

    answer: Answer
    cases: Sequence[tuple[Any, ...]]
    """Arguments to try, the simplest first."""
    mistakes: Mapping[Answer, str]
    """Wrong answers that learners are likely to give, and what to tell whoever gives the same results."""
    hint: str
    moral: str

    def check(self, attempt: Answer) -> Verdict:
        if not callable(attempt):
            return Verdict("wrong", "Hand over the function itself, without calling it.")
        results = []
        for case in self.cases:
            try:
                results.append(attempt(*copy.deepcopy(case)))
            except NotImplementedError:
                results.append(None)
            except Exception as error:
                return Verdict("wrong", _raised(error, attempt), self._shown(case))
        if all(result is None or result is ... for result in results):
            advice = f"Replace the dots with your code, and return the result. Hint: {self.hint}"
            return Verdict("unsolved", advice)
        for case, result in zip(self.cases, results, strict=True):
            if not same(result, expected := self.answer(*case)):
                detail = self._shown(case, expected=expected, **{"you gave": result})
                return Verdict("wrong", self._diagnosis(results, result, expected), detail)
        return Verdict("right", f"All {len(self.cases)} cases agree. {self.moral}")

    def solution(self) -> Markdown:
        """Folded away until it is clicked. It has no annotations, so that it runs where it is pasted."""
        head, body = inspect.getsource(self.answer).split(":\n", 1)
        code = f"{head.partition('(')[0]}({', '.join(inspect.signature(self.answer).parameters)}):\n{body}"
        code = re.sub(r"(?m)^( +\w+): \w+ =", r"\1 =", code)
        return Markdown(f"<details><summary>Show a solution</summary>\n\n{fenced(code)}\n\n</details>")

    def _diagnosis(self, results: list[Any], result: Any, expected: Any) -> str:
        for mistake, advice in self.mistakes.items():
            if all(same(own, mistake(*case)) for own, case in zip(results, self.cases, strict=True)):
                return advice
        if result is None:
            return "Your function returned nothing for this case."
        numbers, wanted = _numbers(result), _numbers(expected)
        if numbers is not None and wanted is not None and numbers.shape != wanted.shape:
            return f"The result has the shape {numbers.shape}, and should have {wanted.shape}. {self.hint}"
        if numbers is not None and not np.isfinite(numbers).all():
            return "The result holds nan or infinity. Is something divided by zero?"
        return f"This case comes out differently. {self.hint}"

    def _shown(self, case: tuple[Any, ...], **results: Any) -> str:
        arguments = inspect.signature(self.answer).bind(*case).arguments
        return "\n".join(_line(name, value) for name, value in (arguments | results).items())


def same(given: Any, expected: Any) -> bool:
    """Equal up to rounding. Lists, tuples, arrays and tensors are all alike."""
    numbers, wanted = _numbers(given), _numbers(expected)
    if numbers is not None and wanted is not None:
        return numbers.shape == wanted.shape and np.allclose(numbers, wanted, 1e-4, 1e-6)
    if isinstance(expected, list | tuple) and isinstance(given, list | tuple):
        return len(given) == len(expected) and all(map(same, given, expected))
    return wanted is None and isinstance(given, type(expected)) and bool(given == expected)


def _numbers(value: Any) -> np.ndarray | None:
    try:
        array = np.asarray(value.tolist() if hasattr(value, "tolist") else value)
    except (ValueError, TypeError, RuntimeError):
        return None
    return array if array.dtype.kind in "iuf" else None


def _raised(error: Exception, attempt: Answer) -> str:
    file = getattr(getattr(attempt, "__code__", None), "co_filename", None)
    lines = [frame.line for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    place = f" at “{lines[-1]}”" if lines and lines[-1] else ""
    return f"Your function raised {type(error).__name__}{place}: {error}"


def _line(name: str, value: Any) -> str:
    with np.printoptions(precision=4, suppress=True):
        text = (callable(value) and value.__doc__) or repr(value)
    text = re.sub(r"\d+\.\d{5,}(?![\de])", lambda long: str(round(float(long[0]), 4)), text)
    text = text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
    return f"{name}: " + text.replace("\n", "\n" + " " * (len(name) + 2))
