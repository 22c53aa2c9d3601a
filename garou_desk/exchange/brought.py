"""Cards that a file names loosely. Each is found under whichever kind it has, so that none is made twice."""

import re
from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from garou_desk.campaign.records import CardKind, Character
from garou_desk.exchange import cells
from garou_desk.exchange.columns import HELD_KEYS
from garou_desk.exchange.flat import NameIndex
from garou_desk.exchange.reading import Brought, Entry, Reading
from garou_desk.exchange.secret_marks import with_added
from garou_desk.rules.limits import MAX_HELD

PRICE_LABEL = "Cost in Grapevine: "
# What each rule system calls the same thing.
_TWINS = {CardKind.GIFT: CardKind.POWER, CardKind.POWER: CardKind.GIFT}
_POWERS = (CardKind.GIFT, CardKind.POWER, CardKind.CHARM)
_GEAR = tuple(kind for kind in CardKind if kind.portable)
_WITH_A_NOTE = re.compile(r"(?P<name>[^()[\]]+?) (?:\((?P<round>.+)\)|\[(?P<square>.+)\]|[-–—] (?P<dashed>.+))")

Key = tuple[CardKind, str]


def settle_cards(reading: Reading, names: NameIndex) -> None:
    """Before anything is planned: say which card each loose name means, and add an entry for each that is new."""
    coming = {_key(entry.card, entry.name) for entry in reading.entries if entry.card}
    for entry in reading.entries:
        if entry.card in _TWINS:
            _fill_in_twin(entry, entry.card, coming, names, reading)
    _take_offers(reading, coming, names)
    _part_notes(coming, names, reading)
    for entry in [entry for entry in reading.entries if not entry.card]:
        _unshare_notes(entry, coming, names, reading)
        for kind in _TWINS:
            if HELD_KEYS[kind] in entry.values:
                _move_twins(entry, kind, coming, names, reading)


def with_brought(character: Character, entry: Entry, names: NameIndex) -> Character:
    """These add to what she holds and to her notes on it, and take nothing away."""
    if not entry.brought:
        return character
    held, notes, counts = list(character.cards), dict(character.card_notes), Counter[str]()
    for brought in entry.brought:
        known = known_as(brought, names)
        if key := next((each for each in known if each in held), next(iter(known), "")):
            if key not in held:
                held.append(key)
            if brought.note:
                notes[key] = with_added(notes.get(key, ""), [brought.note])
            if brought.kind.countable:
                counts[key] += brought.quantity
    several = {key: min(MAX_HELD, count) for key, count in counts.items() if count > 1}
    return evolve(character, cards=tuple(held), card_notes=notes, counts={**character.counts, **several})


def known_as(brought: Brought, names: NameIndex) -> list[str]:
    """The ids of the cards that it may mean, likeliest first."""
    return _known(brought.kind, brought.name, names)


def _key(kind: CardKind, name: str) -> Key:
    return kind, cells.name_key(name)


def _meanings(kind: CardKind, name: str) -> Iterator[tuple[CardKind, str]]:
    """Likeliest first. Grapevine's menus put a list's name before a Gift's, as in “Homid: Persuasion”."""
    alike = next((group for group in (_POWERS, _GEAR) if kind in group), ())
    for each in dict.fromkeys((name, name if kind.portable else name.rpartition(": ")[2])):
        yield from ((other, each) for other in dict.fromkeys((kind, *alike)))


def _known(kind: CardKind, name: str, names: NameIndex) -> list[str]:
    return [key for meaning in _meanings(kind, name) for key in names.named(*meaning)]


def _take_offers(reading: Reading, coming: set[Key], names: NameIndex) -> None:
    made = []
    for offer in reading.offered:
        assert offer.card
        if known := _known(offer.card, offer.name, names):
            card = names.cards[known[0]]
            if card.kind.portable and offer.values["text"] not in ("", cells.clean(card.text)):
                reading.skip(
                    offer.place, f"Grapevine's text for {offer.name}. The campaign's {card.kind} stays as it is."
                )
        elif coming.isdisjoint(_key(*meaning) for meaning in _meanings(offer.card, offer.name)):
            coming.add(_key(offer.card, offer.name))
            made.append(offer)
        elif offer.card.portable and offer.values["text"]:
            reading.skip(offer.place, f"A second card named {offer.name}.")
    reading.entries += made
    if made:
        reading.note(made[0].place._replace(line=None), "New cards start with no effects. Give them some in Cards.")


def _part_notes(coming: set[Key], names: NameIndex, reading: Reading) -> None:
    """In “Howl (from her aunt)”, the brackets are her note if Howl is a card and no card has the whole name."""
    # An export has a Namesake column, and writes its notes as notes.
    holders = [entry for entry in reading.entries if not entry.card and "namesake" not in entry.columns]
    for kind, column in HELD_KEYS.items():
        listing = [] if kind.portable else [entry for entry in holders if column in entry.values]
        plain = coming | {_key(kind, held.name) for entry in listing for held in entry.values[column]}
        for entry in listing:
            hers = list(entry.values[column])
            for index, held in enumerate(hers):
                found = _WITH_A_NOTE.fullmatch(held.name)
                if not found or held.note or _known(kind, held.name, names) or _key(kind, held.name) in coming:
                    continue
                name = found["name"]
                once = sum(_before_a_note(each.name) == cells.name_key(name) for each in hers) == 1
                if once and (names.named(kind, name) or _key(kind, name) in plain):
                    hers[index] = held._replace(name=name, note=found["round"] or found["square"] or found["dashed"])
                    text = f"“{held.name}” is taken to be the {kind} {name}, with a note on her own copy."
                    reading.note_once((kind, held.name), entry.where(column), text)
            entry.values[column] = tuple(hers)


def _before_a_note(name: str) -> str:
    found = _WITH_A_NOTE.fullmatch(name)
    return cells.name_key(found["name"] if found else name)


def _unshare_notes(entry: Entry, coming: set[Key], names: NameIndex, reading: Reading) -> None:
    """Release 1.0.0 made the first holder's note the text of the card, where every other holder reads it."""
    for brought in filter(lambda each: each.note and each.kind in _TWINS, entry.brought):
        note = brought.note.partition(f"\n{PRICE_LABEL}")[0]
        for card in (names.cards[key] for key in known_as(brought, names)):
            first, label, price = cells.clean(card.text).partition(PRICE_LABEL)
            if first.strip() == note and "\n" not in price and _key(card.kind, card.name) not in coming:
                coming.add(_key(card.kind, card.name))
                values = {"text": label + price, "namesake": names.namesake(card) or 1}
                reading.entries.append(Entry(name=card.name, place=entry.place, card=card.kind, values=values))


def _fill_in_twin(entry: Entry, kind: CardKind, coming: set[Key], names: NameIndex, reading: Reading) -> None:
    """A row for a Power gives its rules to the Gift of that name which has none yet, and the other way about."""
    twin = _TWINS[kind]
    ids = names.named(twin, entry.name)
    if len(ids) != 1 or names.named(kind, entry.name) or _key(twin, entry.name) in coming:
        return
    card = names.cards[ids[0]]
    if card.effects or card.bonus:
        reading.note(entry.place, f"The {twin} {card.name} has rules of its own, so this {kind} is a second card.")
    else:
        names.refile(card, kind, entry.name)
        entry.values["kind"] = kind


def _move_twins(entry: Entry, kind: CardKind, coming: set[Key], names: NameIndex, reading: Reading) -> None:
    """A name under Powers that only a Gift has means that Gift, and the other way about."""
    twin, kept = _TWINS[kind], []
    column, other = HELD_KEYS[kind], HELD_KEYS[twin]
    for held in entry.values[column]:
        exists = {each: names.named(each, held.name) or _key(each, held.name) in coming for each in _TWINS}
        if exists[kind] or not exists[twin] or held.namesake > 1:
            kept.append(held)
            # An export has this column, and in an export a Gift and a Power of one name are two cards.
            if "namesake" not in entry.columns:
                coming.add(_key(kind, held.name))
            continue
        text = f"“{held.name}” is listed under {column}, and is taken to be the {twin} of that name."
        reading.note_once((kind, held.name), entry.where(column), text)
        if other not in entry.values:
            entry.brought.append(Brought(twin, held.name, held.quantity, held.note or ""))
        elif all(_key(twin, each.name) != _key(twin, held.name) for each in entry.values[other]):
            entry.values[other] = (*entry.values[other], held)
    entry.values[column] = tuple(kept)
