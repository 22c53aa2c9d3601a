"""What a report is made of. Every text in it is plain, and each writer keeps it so."""

from collections.abc import Iterable

from garou_desk.rules.frozen import frozen

DOT = " · "


@frozen
class Heading:
    """Of a section or, if ``minor``, of a part of one."""

    text: str
    aside: str = ""
    minor: bool = False


@frozen
class Prose:
    """``quoted`` is what someone wrote, as against what the report says."""

    text: str
    quoted: bool = False


@frozen
class Point:
    """An item of a list."""

    text: str
    aside: str = ""


@frozen
class Pair:
    """A row of a table with two columns."""

    label: str
    text: str


Block = Heading | Prose | Point | Pair


@frozen
class Document:
    campaign: str
    title: str
    subtitle: str
    blocks: tuple[Block, ...]

    @property
    def name(self) -> str:
        return dotted(self.campaign, self.title)


def section(heading: str, blocks: Iterable[Block]) -> list[Block]:
    """Nothing at all, if it is empty."""
    body = list(blocks)
    return [Heading(heading), *body] if body else []


def dotted(*parts: str) -> str:
    return DOT.join(filter(None, parts))


def sentences(*parts: str) -> str:
    """Each with a capital and a full stop."""
    whole = (part if part[-1] in ".!?…" else f"{part}." for part in parts if part)
    return " ".join(part[0].upper() + part[1:] for part in whole)
