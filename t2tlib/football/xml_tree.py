"""Parses XML safely, and names each element by its path so that facts and faults can be found again."""

import re
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.parsers.expat import errors

import defusedxml.ElementTree

from t2tlib.errors import InputError
from t2tlib.football.names import tidy
from t2tlib.io import limits

_DECLARATION = re.compile(r"\A(\s*)<\?xml\s[^>]*\?>")
_CUT_OFF = ("no element found", "unclosed token", "partial character", "unclosed CDATA section")


@dataclass(frozen=True)
class Node:
    """An element and its path below the root, in the form that `ElementTree.find` takes."""

    element: ElementTree.Element
    path: str = ""

    @property
    def tag(self) -> str:
        return self.element.tag.rpartition("}")[2]

    @property
    def text(self) -> str:
        return tidy("".join(self.element.itertext()))

    def get(self, attribute: str) -> str:
        return tidy(self.element.get(attribute))

    def __truediv__(self, path: str) -> "Node":
        """The first element at `path`; an empty one if there is none."""
        found = self.element.find("/".join(f"{{*}}{step}" for step in path.split("/")))
        return Node(ElementTree.Element("") if found is None else found, f"{self.path}/{path}".lstrip("/"))

    def children(self) -> list["Node"]:
        seen: dict[str, int] = {}
        nodes = []
        for element in self.element:
            tag = Node(element).tag
            seen[tag] = seen.get(tag, 0) + 1
            nodes.append(Node(element, f"{self.path}/{tag}[{seen[tag]}]"))
        return nodes


def parse_xml(text: str) -> Node:
    limits.MATCH.check(len(text), "the XML")
    try:
        root = defusedxml.ElementTree.fromstring(_DECLARATION.sub(r"\1", text))  # it is decoded already
    except defusedxml.DefusedXmlException:
        raise InputError("the XML has entity definitions (<!ENTITY ...>), which are refused") from None
    except ElementTree.ParseError as error:
        (line, column), message = error.position, errors.messages[error.code]
        cause = "the file is cut off" if message in _CUT_OFF else f"not valid XML ({message})"
        raise InputError(f"line {line}, column {column + 1}: {cause}") from None
    level = [root]
    for _ in range(limits.NESTING.most):
        level = [child for element in level for child in element]
    if level:
        raise limits.NESTING.refusal("the XML is nested too deeply")
    return Node(root)
