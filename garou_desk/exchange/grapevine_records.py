"""One record of a Grapevine file, read with its secrets taken out, and with a tally of what was never read."""

from collections.abc import Iterator
from typing import NamedTuple

from garou_desk.campaign.asides import Marks
from garou_desk.exchange import cells
from garou_desk.exchange.markup import Element
from garou_desk.exchange.reading import Place
from garou_desk.exchange.secret_marks import in_usual_marks

# Grapevine's names for what it shows in other words.
_SHOWN_AS = {
    "npc": "the NPC mark",
    "id": "ID",
    "startdate": "start date",
    "lastmodified": "date last changed",
    "earned": "experience earned",
    "entry": "experience history",
    **{f"{each}max": "most traits" for each in ("physical", "social", "mental")},
    **{f"temp{each}": "temporary Renown" for each in ("glory", "honor", "wisdom")},
}


class Trait(NamedTuple):
    name: str
    amount: str
    note: str


class Record:
    def __init__(self, element: Element, file: str, marks: Marks) -> None:
        self.tag, self.place = element.tag, Place(file, line=element.line)
        # Of what was read last, for a message about it.
        self.at = self.place
        self.secrets: list[str] = []
        self._marks = marks
        self._attributes = dict(element.attributes)
        self._children = []
        for child in element.children:
            if child.tag == "experience":
                self._attributes |= child.attributes
                self._children += child.children
            else:
                self._children.append(child)

    def has(self, key: str) -> bool:
        """Whether it has this attribute, not yet read."""
        return key in self._attributes

    def peek(self, key: str) -> str:
        """What players may see of an attribute, which still counts as unread."""
        return self._public(self._attributes.get(key, ""), [])

    def label(self, key: str) -> str:
        self.at = self.place
        return self._line(self._attributes.pop(key, ""))

    def prose(self, *tags: str) -> str:
        found = [child for child in self._children if child.tag in tags]
        self._children = [child for child in self._children if child.tag not in tags]
        return "\n\n".join(filter(None, (self._public(child.text, self.secrets) for child in found)))

    def has_list(self, name: str) -> bool:
        return any(_list_name(child) == name for child in self._children)

    def traits(self, *names: str) -> Iterator[Trait]:
        """Of the lists with these names. One whose name is secret goes to the secrets whole."""
        found = [child for child in self._children if _list_name(child) in names]
        self._children = [child for child in self._children if _list_name(child) not in names]
        for element in (trait for child in found for trait in child.children):
            self.at, earlier = self.place._replace(line=element.line), len(self.secrets)
            name, amount = (self._line(element.attributes.get(key, "")) for key in ("name", "val"))
            note = self._public(element.attributes.get("note", ""), self.secrets)
            if name:
                yield Trait(name, amount, note)
            elif words := [*self.secrets[earlier:], *filter(None, [note])]:
                self.secrets[earlier:] = [", ".join(words) + (f" ({amount})" if amount else "")]

    def unread_attributes(self) -> list[str]:
        return [key for key, value in self._attributes.items() if value.strip().lower() not in ("", "0", "no")]

    def unread(self) -> list[str]:
        """The names of its parts that hold something, and that nothing has asked for."""
        names = self.unread_attributes()
        for child in self._children:
            if child.tag != "traitlist" and (child.attributes or child.children or child.text.strip()):
                names.append(child.tag)
            elif child.children:
                names.append(cells.one_line(child.attributes.get("name", "")) or "a list with no name")
        return [_SHOWN_AS.get(name, name) for name in names]

    def _public(self, text: str, secrets: list[str]) -> str:
        return self._marks.public(in_usual_marks(cells.clean(text)), secrets)

    def _line(self, text: str) -> str:
        return cells.line(cells.escape(self._public(text, self.secrets)))


def _list_name(element: Element) -> str:
    return cells.keyword(element.attributes.get("name", "")) if element.tag == "traitlist" else ""
