"""A character's sheet in a Grapevine file, as an entry."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from garou_desk.campaign.records import CardKind, FieldKind
from garou_desk.exchange import cells, lists
from garou_desk.exchange.columns import CHARACTERS, Column
from garou_desk.exchange.grapevine_records import Record, Trait
from garou_desk.exchange.own_fields import FieldColumns
from garou_desk.exchange.reading import Brought, Entry, Reading
from garou_desk.rules.advancement import RENOWN, Track
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_HELD, MAX_NAME, MAX_RATING
from garou_desk.rules.systems import Feature, System, has
from garou_desk.rules.traits import POOLS, Kind, Pools, Skill

KINDS = {"werewolf": Kind.GAROU, "mortal": Kind.MORTAL, "various": Kind.CREATURE}
_IDENTITY = ("player", "pack", "rank", "tribe", "auspice", "breed")
# Grapevine has no sheet for a spirit or a fomor, so troupes say it in these.
_TELLING = ("class", "subclass", "association")
_KIND_WORDS = (
    (re.compile(r"\bfomor", re.IGNORECASE), Kind.CREATURE),
    (re.compile(r"\b(?:spirit|bane|gaffling|jaggling|incarna|celestine|elemental|totem)s?\b", re.I), Kind.SPIRIT),
    (re.compile(r"\b(?:mortal|human|kinfolk)s?\b", re.IGNORECASE), Kind.MORTAL),
)
_TEMPERS = {cells.keyword(key): key for key in (*POOLS, "essence")} | {"power": "essence"}
_LISTS = {
    CardKind.GIFT: ("gifts",),
    CardKind.CHARM: ("charms",),
    CardKind.POWER: ("powers", "numina", "fomoripowers"),
    CardKind.RITE: ("rites", "rituals"),
    CardKind.BACKGROUND: ("backgrounds",),
    CardKind.ITEM: ("equipment",),
    CardKind.FETISH: ("fetishes",),
}
_PRICE = re.compile(r"[0-9]{1,3}(?: ?(?:-|–|/|or) ?[0-9]{1,3})*")


class CharacterSheet:
    def __init__(self, record: Record, systems: Sequence[System], fields: FieldColumns, reading: Reading) -> None:
        self._record, self._systems, self._fields, self._reading = record, systems, fields, reading
        self._name = record.label("name")
        self._values: dict[str, Any] = {}
        # What was read, and still has no place.
        self.left_out: list[str] = []

    def entry(self) -> Entry:
        record, values = self._record, self._values
        if not self._name:
            raise Malformed(f"This {record.tag} has no name that players may see. Name it in Grapevine.")
        values["kind"] = self._kind()
        values |= {key: record.label(key) for key in _IDENTITY if record.has(key)}
        spent = self._pools()
        self._abilities()
        # Grapevine says nothing of what was written here since, so its silence clears nothing.
        if influences := ", ".join(self._influences()):
            values["influences"] = influences
        brought = list(self._cards())
        if any(each.name.casefold().startswith("fomori powers") for each in brought) and record.tag == "mortal":
            values["kind"] = Kind.CREATURE
        if description := record.prose("biography", "notes", "other"):
            values["description"] = description
        self._career()
        self._own_fields()
        return Entry(
            name=self._name, place=record.place, values=values, spent=spent, brought=brought, secrets=record.secrets
        )

    def _kind(self) -> Kind:
        record = self._record
        usual = KINDS[record.tag]
        for key in _TELLING:
            for words, kind in _KIND_WORDS:
                # A mortal may well have to do with spirits, and stay a mortal.
                possible = record.tag == "various" or (usual, kind) == (Kind.MORTAL, Kind.CREATURE)
                if possible and words.search(record.peek(key)):
                    record.label(key)
                    return kind
        if record.tag == "various":
            self._note(f"{self._name} is taken to be a Creature. Her class in Grapevine does not say Spirit or Mortal.")
        return usual

    def _pools(self) -> Pools:
        """Returns what is spent of them."""
        for trait in self._record.traits("tempers"):
            key = _TEMPERS.get(cells.keyword(trait.name))
            if key is None:
                self.left_out.append(f"the temper {trait.name}")
            elif (level := self._level(trait)) or key in POOLS:
                self._values[key] = level
        spent = {}
        for pool in POOLS:
            if (full := self._pool(pool)) is not None:
                left = self._pool(f"temp{pool}")
                self._values[pool], spent[pool] = full, 0 if left is None else max(0, full - left)
        return Pools(**spent)

    def _pool(self, key: str) -> int | None:
        text = self._record.label(key)
        try:
            return int(CHARACTERS.by_key[key.removeprefix("temp")].read(text)) if text else None
        except Malformed as error:
            raise Malformed(f"{key}: {error}") from error

    def _abilities(self) -> None:
        if not self._record.has_list("abilities") and self._record.tag == "various":
            return
        skills = self._values["skills"] = lists.merge_skills(self._skills())
        if skills and has(self._systems, Feature.PULL_BAG):
            # A Hobby Pulls 1 (P5), so that is what a single level is.
            self._values["professions"] = tuple(skill for skill in skills if skill.level > 1)
            self._values["hobbies"] = tuple(skill.title for skill in skills if skill.level == 1)

    def _skills(self) -> Iterator[Skill]:
        for trait in self._record.traits("abilities"):
            speciality = cells.one_line(trait.note)
            if len(trait.name) + len(speciality) + len(" ()") > MAX_NAME and speciality:
                self._note(f"The note on {self._name}'s {trait.name} is long, so it goes to the Storyteller's notes.")
                self._record.secrets.append(f"{trait.name}: {speciality}")
                speciality = ""
            if level := self._level(trait):
                yield Skill(trait.name, level, speciality)

    def _level(self, trait: Trait, most: int = MAX_RATING) -> int:
        try:
            return cells.whole_number(trait.amount or "1", 0, most)
        except Malformed:
            first = re.search(r"[0-9]{1,9}", trait.amount)
            level = min(most, int(first[0])) if first else 1
        self._note(
            f"{self._name}'s {trait.name} has the value {cells.quoted(trait.amount)}, which was taken as {level}."
        )
        return level

    def _influences(self) -> Iterator[str]:
        for name, amount, note in self._record.traits("influences"):
            if amount not in ("", "1"):
                name += f" x{amount}" if amount.isdigit() else f" {amount}"
            yield f"{name} ({note})" if note else name

    def _cards(self) -> Iterator[Brought]:
        record = self._record
        if (totem := record.label("totem")) and cells.keyword(totem) not in ("", "none", "na"):
            yield Brought(CardKind.TOTEM, totem)
        for listed, names in _LISTS.items():
            kind = self._card_kind(listed)
            for trait in record.traits(*names):
                if kind.countable:
                    if quantity := self._level(trait, MAX_HELD):
                        yield Brought(kind, trait.name, quantity, trait.note)
                elif _PRICE.fullmatch(trait.amount):
                    yield Brought(kind, trait.name, note=trait.note, price=trait.amount)
                else:
                    yield Brought(kind, trait.name, note=", ".join(filter(None, (trait.amount, trait.note))))

    def _card_kind(self, listed: CardKind) -> CardKind:
        if listed is CardKind.POWER and self._values["kind"] is Kind.SPIRIT:
            listed = CardKind.CHARM
        foreign = listed in (CardKind.GIFT, CardKind.CHARM) and listed.system not in self._systems
        return CardKind.POWER if foreign else listed

    def _career(self) -> None:
        record = self._record
        self._optional(CHARACTERS.by_key["status"], record.label("status"))
        for track in RENOWN:
            traits = list(record.traits(track.lower()))
            if traits:
                self.left_out.append("the names of Renown traits")
            # The figure is missing from a sheet on which only the traits were entered.
            total = record.label(track.lower()) or (str(sum(map(self._level, traits))) if traits else "")
            self._optional(CHARACTERS.by_key[track], self._whole(track, total))
        self._optional(CHARACTERS.by_key[Track.EXPERIENCE], self._whole(Track.EXPERIENCE, record.label("unspent")))

    def _whole(self, track: str, text: str) -> str:
        """Grapevine counts half points, which the ledger does not."""
        if part := re.fullmatch(r"(-?[0-9]*)[.,](?!0+$)[0-9]{1,2}", text):
            whole = part[1] if part[1].strip("-") else "0"
            self._note(f"{self._name}'s {track} is {text}, which was taken as {whole}.")
            return whole
        return text

    def _own_fields(self) -> None:
        """Position becomes a field. Any other part comes in if the campaign has a field of its name."""
        record = self._record
        for key in record.unread_attributes():
            column = self._fields.find(key)
            if key == "position" and not column and record.peek(key):
                column = self._fields.named("Position", FieldKind.TEXT, None, record.place, self._reading)
            if column:
                self._optional(column, record.label(key))
            elif not record.peek(key):
                # All of it is secret, and so it has a place after all.
                record.label(key)

    def _optional(self, column: Column, text: str) -> None:
        """A value that cannot be read is left out, and stops nothing."""
        try:
            if text:
                self._values[column.key] = column.read(text)
        except Malformed as error:
            self._reading.note_once((column.key, text), self._record.place, f"{column.title}: {error} It is left out.")

    def _note(self, text: str) -> None:
        self._reading.note(self._record.at, text)
