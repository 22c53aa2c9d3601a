"""Werewolves and mortals from a Grapevine 3 exchange or game file."""

import re
from collections import Counter
from collections.abc import Iterator

from garou_desk.exchange import cells, lists
from garou_desk.exchange.columns import CHARACTERS
from garou_desk.exchange.markup import Element
from garou_desk.exchange.reading import Entry, Place, Reading
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_RATING
from garou_desk.rules.traits import POOLS, Kind, Pools, Skill

_KINDS = {"werewolf": Kind.GAROU, "mortal": Kind.MORTAL}
_OTHER_CREATURES = ("vampire", "mage", "changeling", "wraith", "mummy", "kueijin", "fera", "hunter", "demon", "various")
_IDENTITY = ("player", "pack", "rank", "tribe", "auspice", "breed")
_LISTS = ("abilities", "influences", "gifts")


def read_grapevine(name: str, root: Element, reading: Reading) -> None:
    reading.recognised = True
    # A game file may choose marks of its own.
    opening = {"[st]", root.attributes.get("stcommentstart", "").lower()} - {""}
    closing = {"[/st]", root.attributes.get("stcommentend", "").lower()} - {""}
    entries, others, unused = [], Counter[str](), dict[str, None]()
    for element in root.children:
        place = Place(name, line=element.line)
        if element.tag in _KINDS:
            sheet = _CharacterSheet(element, name, _Secrets(opening, closing), reading)
            try:
                entries.append(sheet.entry())
            except Malformed as error:
                reading.problem(Place(name, line=sheet.line), str(error))
            unused |= dict.fromkeys(sheet.unused())
        elif element.tag in _OTHER_CREATURES:
            who = cells.quoted(element.attributes.get("name", ""))
            reading.skip(place, f"{who} is of the type {element.tag}. Only werewolves and mortals are imported.")
        else:
            others[element.tag] += 1
    if others:
        counts = ", ".join(f"{tag} ({count})" for tag, count in others.items())
        reading.skip(Place(name), f"Records that are not characters: {counts}.")
    if unused:
        reading.skip(Place(name), f"Parts of the sheets that have no place here: {', '.join(unused)}.")
    _number_namesakes(entries, reading)
    reading.entries += entries


def _number_namesakes(entries: list[Entry], reading: Reading) -> None:
    totals, seen = Counter(cells.name_key(entry.name) for entry in entries), Counter[str]()
    for entry in entries:
        if totals[key := cells.name_key(entry.name)] > 1:
            seen[key] += 1
            entry.values["namesake"] = seen[key]
            if seen[key] > 1:
                reading.note(entry.place, f"This is another character named {entry.name}. Both are imported.")


class _Secrets:
    """Takes the Storyteller's text out of whatever players may see. In doubt, text is secret."""

    def __init__(self, opening: set[str], closing: set[str]) -> None:
        self.kept: list[str] = []
        self._opening, self._closing = opening, closing
        marks = sorted(opening | closing, key=len, reverse=True)
        self._marks = re.compile(f"({'|'.join(map(re.escape, marks))})", re.IGNORECASE)

    def public(self, text: str) -> str:
        shown, depth = list[str](), 0
        for part in self._marks.split(text):
            if part.lower() in self._closing and depth:
                depth -= 1
            elif part.lower() in self._opening:
                depth += 1
            elif part.lower() in self._closing:
                self.kept += shown
                shown = []
            elif depth:
                self.kept.append(part)
            else:
                shown.append(part)
        return cells.clean("".join(shown))


class _CharacterSheet:
    def __init__(self, element: Element, file: str, secrets: _Secrets, reading: Reading) -> None:
        self.line = element.line
        self._element, self._file, self._secrets, self._reading = element, file, secrets, reading

    def entry(self) -> Entry:
        element = self._element
        entry = Entry(name=self._label(element, "name"), place=Place(self._file, line=element.line))
        if not entry.name:
            raise Malformed(f"This {element.tag} has no name that players may see. Name it in Grapevine.")
        values, spent = entry.values, {}
        values["kind"] = _KINDS[element.tag]
        values |= {key: self._label(element, key) for key in _IDENTITY if key in element.attributes}
        for pool in POOLS:
            if (full := self._pool(pool)) is not None:
                left = self._pool(f"temp{pool}")
                values[pool], spent[pool] = full, 0 if left is None else max(0, full - left)
        entry.spent = Pools(**spent)
        values["skills"] = lists.merge_skills(self._skills(entry.name))
        values["influences"] = ", ".join(self._influences())
        for name, amount, note in self._traits("gifts"):
            cost = f"Cost in Grapevine: {amount}" if amount else ""
            entry.gifts[name] = "\n".join(filter(None, (note, cost)))
        texts = (child.texts for child in element.children if child.tag in ("biography", "notes"))
        values["description"] = "\n\n".join(filter(None, (self._secrets.public("".join(text)) for text in texts)))
        values["notes"] = "\n".join(filter(None, map(cells.clean, self._secrets.kept)))
        # Grapevine says nothing of what was written here since, so its silence clears nothing.
        entry.values = {key: value for key, value in values.items() if value != "" or key in _IDENTITY}
        self.line = element.line
        return entry

    def unused(self) -> Iterator[str]:
        for child in self._element.children:
            name = cells.one_line(child.attributes.get("name", ""))
            if child.tag != "traitlist" or not child.children:
                continue
            if name.lower() not in _LISTS:
                yield name
            elif name.lower() == "abilities" and any(trait.attributes.get("note") for trait in child.children):
                yield "notes on Abilities"

    def _label(self, element: Element, key: str) -> str:
        return cells.line(cells.escape(self._secrets.public(element.attributes.get(key, ""))))

    def _pool(self, key: str) -> int | None:
        text = self._element.attributes.get(key, "")
        try:
            return None if cells.is_blank(text) else int(CHARACTERS.by_key[key.removeprefix("temp")].read(text))
        except Malformed as error:
            raise Malformed(f"{key}: {error}") from error

    def _traits(self, list_name: str) -> Iterator[tuple[str, str, str]]:
        """Each trait's name, ``val`` and note."""
        for child in self._element.children:
            if child.tag == "traitlist" and cells.keyword(child.attributes.get("name", "")) == list_name:
                for trait in child.children:
                    self.line = trait.line
                    name, amount = self._label(trait, "name"), self._label(trait, "val")
                    note = self._secrets.public(trait.attributes.get("note", ""))
                    if name:
                        yield name, amount, note

    def _skills(self, who: str) -> Iterator[Skill]:
        for name, amount, _ in self._traits("abilities"):
            try:
                level = cells.whole_number(amount or "1", 0, MAX_RATING)
            except Malformed:
                first = re.search(r"[0-9]{1,9}", amount)
                level = min(MAX_RATING, int(first[0])) if first else 1
                text = f"{who}'s {name} has the value {cells.quoted(amount)}, which was taken as {level}."
                self._reading.note(Place(self._file, line=self.line), text)
            if level:
                yield Skill(name, level)

    def _influences(self) -> Iterator[str]:
        for name, amount, note in self._traits("influences"):
            if amount not in ("", "1"):
                name += f" x{amount}" if amount.isdigit() else f" {amount}"
            yield f"{name} ({note})" if note else name
