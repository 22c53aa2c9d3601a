"""Reading an SVG from anyone. Qt gets only a copy written afresh, which names no other file."""

import base64
import binascii
import re
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from garou_desk.printing import bitmaps
from garou_desk.rules.errors import Malformed

MAX_BYTES = 5_000_000
MAX_DEPTH = 30
MAX_SHAPES = 20_000
MAX_UNITS = 100_000
# Each is drawn on a canvas of its own, which is slow.
MAX_EFFECTS = 50

_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_XML = "http://www.w3.org/XML/1998/namespace"
_LONGEST_ENTITY = 200
_DROPPED = re.compile(r"metadata|title|desc|script|handler|foreignObject|audio|video|animat.*|set|font-face-uri")
_EFFECTS = re.compile(r"fe[A-Z].*|mask|pattern")
_OUTSIDE = re.compile(r"""@import[^;]*;?|url\((?![\s'"]*#)[^)]*\)?""", re.IGNORECASE)
_INSIDE = re.compile(r"""url\([\s'"]*#([^\s'")]+)""")
_SELECTOR = re.compile(r"[.#]?[\w-]+|\*")
_UNPAINTED = ("stop", "linearGradient", "radialGradient", "style", "defs")
_TOO_DEEP = f"Its shapes are nested deeper than the limit of {MAX_DEPTH} levels."
_TOO_MANY = f"It draws more than the limit of {MAX_SHAPES:,} shapes."
_TOO_LARGE = f"It is larger than the limit of {MAX_BYTES // 1_000_000} MB for an SVG."


def is_svg(content: bytes) -> bool:
    start = content[:65_536].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return start.startswith(b"<") and bool(re.search(rb"<(\w+:)?svg\b", start))


def cleaned(content: bytes) -> bytes:
    """Its drawing alone: no scripts, links or notes about its maker. Raises Malformed."""
    if len(content) > MAX_BYTES:
        raise Malformed(_TOO_LARGE)
    root = _Reader().read(content)
    _prune(root)
    _Tally(root).add(root)
    pixels = 0
    for element in root.iter():
        if (link := element.get("xlink:href")) is None:
            continue
        if element.tag in ("image", "feImage"):
            element.attrib["xlink:href"], size = _embedded(link)
            if (pixels := pixels + size.width() * size.height()) > bitmaps.MAX_PIXELS:
                raise Malformed(f"Its pictures pass the limit of {bitmaps.MAX_PIXELS // 1_000_000} million pixels.")
        elif not link.startswith("#"):
            del element.attrib["xlink:href"]
    root.attrib |= {"xmlns": _SVG, "xmlns:xlink": _XLINK}
    if len(made := tostring(root, encoding="unicode").encode()) > MAX_BYTES:
        raise Malformed(_TOO_LARGE)
    return made


def rendered(clean: bytes, side: int) -> tuple[QImage, QSize]:
    """What ``cleaned`` gave, ``side`` pixels long, with its size at the most that printing needs."""
    with bitmaps.overheard():
        renderer = QSvgRenderer(QByteArray(clean))
        shape, stated = renderer.viewBoxF().size(), renderer.defaultSize()
        if not renderer.isValid() or shape.isEmpty():
            raise Malformed(bitmaps.DAMAGED)
        if not max(shape.width(), shape.height(), stated.width(), stated.height()) <= MAX_UNITS:
            raise Malformed(f"It is wider or taller than the limit of {MAX_UNITS:,} units.")
        full = shape.scaled(bitmaps.MAX_SIDE, bitmaps.MAX_SIDE, Qt.AspectRatioMode.KeepAspectRatio).toSize()
        full = full.expandedTo(QSize(1, 1))
        image = QImage(bitmaps.within(full, side), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            renderer.render(painter)
    return image, full


class _Reader:
    """Builds the tree, and stops at the first thing that passes a limit."""

    def __init__(self) -> None:
        self._tree = TreeBuilder()
        self._depth = self._shapes = self._length = 0

    def read(self, content: bytes) -> Element:
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self._text, self._entity
        try:
            parser.Parse(content, True)
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise error if isinstance(error, Malformed) else Malformed(bitmaps.DAMAGED) from None
        if (root := self._tree.close()).tag != "svg":
            raise Malformed("It is not a PNG, JPEG, WebP or SVG picture.")
        return root

    def _entity(self, _name: str, _parameter: bool, value: str | None, *_: object) -> None:
        # Some drawing programs abbreviate a few short texts in this way.
        if value is None or len(value) > _LONGEST_ENTITY or "&" in value or "%" in value:
            raise Malformed(
                f"It has an XML entity that is not plain text within the limit of {_LONGEST_ENTITY} letters."
            )

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._shapes += 1
        if self._depth > MAX_DEPTH or self._shapes > MAX_SHAPES:
            raise Malformed(_TOO_DEEP if self._depth > MAX_DEPTH else _TOO_MANY)
        kept = {}
        for key, value in attributes.items():
            self._count(value)
            space, _, local = key.rpartition(" ")
            if local == "href":
                kept["xlink:href"] = value.strip()
            elif (space, local) == (_XML, "space"):
                kept["xml:space"] = value
            elif not space and not local.startswith("on"):
                kept[local] = _OUTSIDE.sub("none", value)
        self._tree.start(_tag(name), kept)

    def _end(self, name: str) -> None:
        self._depth -= 1
        self._tree.end(_tag(name))

    def _text(self, text: str) -> None:
        self._count(text)
        self._tree.data(text)

    def _count(self, text: str) -> None:
        self._length += len(text)
        if self._length > MAX_BYTES:
            raise Malformed(_TOO_LARGE)


def _tag(name: str) -> str:
    """Whatever is not SVG is some program's metadata."""
    space, _, local = name.rpartition(" ")
    return local if space in ("", _SVG) else "metadata"


def _prune(element: Element) -> None:
    element[:] = [child for child in element if not _DROPPED.fullmatch(child.tag)]
    if element.tag == "style":
        element.text, element[:] = _OUTSIDE.sub("", element.text or ""), []
    for child in element:
        _prune(child)


class _Tally:
    """Counts a shape each time that it is drawn, since a few lines that reuse each other can draw millions."""

    def __init__(self, root: Element) -> None:
        self._named: dict[str, list[Element]] = {}
        for element in root.iter():
            self._named.setdefault(element.get("id", ""), []).append(element)
        self._named.pop("", None)
        # What a style sheet's rules refer to, by the last part of each selector.
        self._styled: dict[str, set[str]] = {}
        for rule in "".join(sheet.text or "" for sheet in root.iter("style")).split("}"):
            selectors, _, body = rule.rpartition("{")
            for selector in selectors.split(",") if (names := _INSIDE.findall(body)) else ():
                last = _SELECTOR.findall(selector)
                self._styled.setdefault(last[-1] if last and "[" not in selector else "*", set()).update(names)
        self._shapes = self._effects = self._length = 0

    def add(self, element: Element, depth: int = 1) -> None:
        self._shapes += 1
        self._effects += bool(_EFFECTS.fullmatch(element.tag))
        self._length += sum(map(len, element.attrib.values())) + len(element.text or "")
        if depth > MAX_DEPTH:
            raise Malformed(_TOO_DEEP)
        if self._shapes > MAX_SHAPES or self._length > 2 * MAX_BYTES:
            raise Malformed(_TOO_MANY)
        if self._effects > MAX_EFFECTS:
            raise Malformed(f"It has more than the limit of {MAX_EFFECTS} filters, masks and patterns. Save it as PNG.")
        names = [name for value in element.attrib.values() for name in _INSIDE.findall(value)]
        names.append(element.get("xlink:href", "").removeprefix("#"))
        if element.tag not in _UNPAINTED:
            classes = (f".{name}" for name in element.get("class", "").split())
            for selector in ("*", element.tag, f"#{element.get('id')}", *classes):
                names += self._styled.get(selector, ())
        for each in (*element, *(found for name in names for found in self._named.get(name, ()))):
            self.add(each, depth + 1)


def _embedded(link: str) -> tuple[str, QSize]:
    """It is read and written again, for Qt takes a link that it cannot decode as a file's name."""
    head, _, data = link.partition(",")
    if not (head.startswith("data:") and head.endswith(";base64")):
        raise Malformed("It shows another file, which is not fetched. Embed that in it, or save it as PNG.")
    try:
        content = base64.b64decode(data)
    except (binascii.Error, ValueError) as error:
        raise Malformed(bitmaps.DAMAGED) from error
    image, size = bitmaps.decode(content)
    kind = "jpeg" if bitmaps.kind_of(content) == "jpeg" else "png"
    return f"data:image/{kind};base64,{base64.b64encode(bitmaps.encode(bitmaps.bare(image), kind)).decode()}", size
