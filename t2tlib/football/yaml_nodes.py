"""YAML with its line numbers kept, so that a fault in an edited file is named by file and line."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from t2tlib.errors import InputError
from t2tlib.io.files import read_text, unfenced

FORMAT = 1


@dataclass(frozen=True)
class Entry:
    """A value in a file. Every scalar stays text, so `no` and `1-0` mean what they say."""

    node: yaml.Node
    path: Path

    @property
    def line(self) -> int:
        return int(self.node.start_mark.line) + 1

    def error(self, cause: object) -> InputError:
        return InputError(f"{self.path}: line {self.line}: {cause}")

    def text(self) -> str:
        if not isinstance(self.node, yaml.ScalarNode):
            raise self.error("expected text; put it in quotes if it starts with { or [ or holds a colon")
        return str(self.node.value)

    def items(self) -> list["Entry"]:
        if not isinstance(self.node, yaml.SequenceNode):
            raise self.error("expected a list")
        return [Entry(node, self.path) for node in self.node.value]

    def pairs(self) -> list[tuple["Entry", "Entry"]]:
        if not isinstance(self.node, yaml.MappingNode):
            raise self.error("expected lines of the form `name: value`")
        return [(Entry(key, self.path), Entry(value, self.path)) for key, value in self.node.value]

    def lines(self) -> Iterator[tuple[int, str]]:
        """The numbered lines of a `|` block, the items of a list, or a single text."""
        if isinstance(self.node, yaml.SequenceNode):
            yield from ((item.line, item.text().strip()) for item in self.items())
        elif isinstance(self.node, yaml.ScalarNode) and self.node.style == "|":
            for number, line in enumerate(self.text().split("\n"), self.line + 1):
                if line.strip() and not line.lstrip().startswith("#"):
                    yield number, line.strip()
        elif self.text().strip():
            yield self.line, self.text().strip()


def read_entries(path: Path) -> list[tuple[Entry, Entry]]:
    """The top-level keys and values of a file, once its format version has been checked."""
    try:
        node = yaml.compose(unfenced(read_text(path)), yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}: line {line}: not valid YAML ({error.problem})") from None
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path}: not valid YAML ({str(error).splitlines()[0]})") from None
    pairs = Entry(node, path).pairs() if node else []
    version = next((value for key, value in pairs if key.text() == "format"), None)
    if version is None:
        raise InputError(f"{path}: line 1: the file must state `format: {FORMAT}`")
    if version.text() != str(FORMAT):
        raise version.error(f"format {version.text()} is not known; this t2tlib reads format {FORMAT}")
    return [(key, value) for key, value in pairs if key.text() != "format"]
