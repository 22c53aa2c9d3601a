"""The characters and items of a Grapevine 3 exchange or game file, and a list of all that is left out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from garou_desk.campaign.asides import Marks
from garou_desk.campaign.records import CardKind
from garou_desk.exchange import cells
from garou_desk.exchange.brought import PRICE_LABEL
from garou_desk.exchange.grapevine_records import Record
from garou_desk.exchange.grapevine_sheets import KINDS, CharacterSheet
from garou_desk.exchange.markup import Element
from garou_desk.exchange.own_fields import FieldColumns
from garou_desk.exchange.reading import Entry, Finding, Place, Reading, Verdict
from garou_desk.rules.errors import Malformed
from garou_desk.rules.systems import System

_OTHER_CREATURES = ("vampire", "mage", "changeling", "wraith", "mummy", "kueijin", "fera", "hunter", "demon")
# By a word in an item's type. The first that fits counts, so a fetish weapon is a fetish.
_ITEM_KINDS = {
    "talen": CardKind.TALEN,
    "fetish": CardKind.FETISH,
    **dict.fromkeys(("armor", "armour"), CardKind.ARMOUR),
    **dict.fromkeys(("weapon", "melee", "ranged", "firearm"), CardKind.WEAPON),
}
_ITEM_FIGURES = {
    "level": "level",
    "bonus": "bonus",
    "amount": "damage",
    "damage": "damage type",
    "conceal": "hidden in",
}
_MOST_NAMED = 5


def read_grapevine(name: str, root: Element, systems: Sequence[System], fields: FieldColumns, reading: Reading) -> None:
    reading.recognised = True
    marks = Marks(*(cells.clean(root.attributes.get(key, "")) for key in ("stcommentstart", "stcommentend")))
    entries, others = [], Counter[str]()
    # The names of those who have each part that is left out.
    left_out: dict[str, list[str]] = defaultdict(list)
    for element in root.children:
        record = Record(element, name, marks)
        try:
            if element.tag in KINDS:
                sheet = CharacterSheet(record, systems, fields, reading)
                entries.append(entry := sheet.entry())
                for part in dict.fromkeys((*sheet.left_out, *record.unread())):
                    left_out[part].append(entry.name)
            elif element.tag == "item" and record.peek("name"):
                reading.offered.append(entry := _item(record))
                for part in dict.fromkeys(record.unread()):
                    left_out[f"an item's {part}"].append(entry.name)
            elif element.tag in _OTHER_CREATURES:
                who = cells.quoted(element.attributes.get("name", ""))
                taken = "Only werewolves, mortals and the Various, such as spirits, are imported."
                reading.skip(record.place, f"{who} is of the type {element.tag}. {taken}")
            elif element.attributes or element.children or element.text.strip():
                others[element.tag] += 1
        except Malformed as error:
            reading.problem(record.at, str(error))
    if others:
        counts = ", ".join(f"{tag} ({count})" for tag, count in others.items())
        reading.skip(Place(name), f"Records that are not characters: {counts}.")
    if left_out:
        text = f"Parts of the sheets that have no place here: {', '.join(left_out)}."
        details = tuple(f"{part[0].upper()}{part[1:]}: {_some(names)}" for part, names in left_out.items())
        reading.findings.append(Finding(Verdict.SKIP, Place(name), text, details))
    _number_namesakes(entries, reading)
    _offer_cards(entries, reading)
    reading.entries += entries


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def _item(record: Record) -> Entry:
    name = record.label("name")
    types = [each for each in map(record.label, ("type", "subtype")) if each]
    kind = next((kind for word, kind in _ITEM_KINDS.items() if word in " ".join(types).casefold()), CardKind.ITEM)
    figures = [f"{words} {said}" for key, words in _ITEM_FIGURES.items() if (said := record.label(key)).strip("0")]
    summary = f"In Grapevine: {', '.join(types + figures)}" if types or figures else ""
    text = "\n\n".join(filter(None, (record.prose("appearance", "powers"), summary)))
    # Nothing says that its holder may read these.
    if notes := record.prose("notes"):
        record.secrets.append(notes)
    return Entry(name=name, place=record.place, card=kind, values={"text": text}, secrets=record.secrets)


def _offer_cards(entries: Iterable[Entry], reading: Reading) -> None:
    """A card for all that anyone holds. It says nothing that is true of one holder alone."""
    prices: dict[str, set[str]] = defaultdict(set)
    holdings = [(entry, index, each) for entry in entries for index, each in enumerate(entry.brought)]
    for _, _, brought in holdings:
        prices[cells.name_key(brought.name)].update(filter(None, [brought.price]))
    for entry, index, brought in holdings:
        asked = prices[cells.name_key(brought.name)]
        text = f"{PRICE_LABEL}{min(asked)}" if len(asked) == 1 else ""
        if brought.price and not text:
            note = f"{brought.note}\n{PRICE_LABEL}{brought.price}".strip()
            entry.brought[index] = brought._replace(note=note)
        reading.offered.append(Entry(name=brought.name, place=entry.place, card=brought.kind, values={"text": text}))


def _number_namesakes(entries: list[Entry], reading: Reading) -> None:
    totals, seen = Counter(cells.name_key(entry.name) for entry in entries), Counter[str]()
    for entry in entries:
        if totals[key := cells.name_key(entry.name)] > 1:
            seen[key] += 1
            entry.values["namesake"] = seen[key]
            if seen[key] > 1:
                reading.note(entry.place, f"This is another character named {entry.name}. Both are imported.")
