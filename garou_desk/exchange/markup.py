"""XML that expands no entities and fetches nothing."""

import re
from xml.parsers import expat

from attrs import define, field

from garou_desk.rules.errors import Refusal

_DEEPEST = 50


@define
class Element:
    """Tags and the names of attributes are in lower case."""

    tag: str
    attributes: dict[str, str]
    line: int
    children: list["Element"] = field(factory=list)
    # Its own text and that of all inside it, in order.
    texts: list[str] = field(factory=list)

    @property
    def text(self) -> str:
        return "".join(self.texts)


def forbid_entities(parser: expat.XMLParserType, name: str) -> None:
    def refuse(*_: object) -> None:
        raise Refusal(f"{name} uses XML entities of its own, which are never expanded. Export it again.")

    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse


def parse_xml(text: str, name: str) -> Element:
    parser = expat.ParserCreate()
    forbid_entities(parser, name)
    path = [Element("", {}, 0)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(path) > _DEEPEST:
            raise Refusal(f"{name}, line {parser.CurrentLineNumber}: this is nested too deeply for a Grapevine file.")
        element = Element(tag.lower(), {k.lower(): v for k, v in attributes.items()}, parser.CurrentLineNumber)
        path[-1].children.append(element)
        path.append(element)

    def end(_: str) -> None:
        closed = path.pop()
        # The root and its records hold no text of their own.
        if len(path) > 3:
            path[-1].texts += closed.texts

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda text: path[-1].texts.append(text)
    try:
        # Control codes get into notes by pasting, and XML forbids them.
        parser.Parse(re.sub(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]", "", text.lstrip()), True)
    except expat.ExpatError as error:
        raise Refusal(
            f"{name}, line {error.lineno}: the XML is damaged ({expat.ErrorString(error.code)}). "
            "Export it from Grapevine again."
        ) from error
    return path[0].children[0]
