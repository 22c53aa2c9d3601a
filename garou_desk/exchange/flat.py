"""Records as the values of their columns, and the names by which a sheet finds them again."""

from collections import defaultdict
from typing import Any

from attrs import fields_dict

from garou_desk.campaign.forms import form_names
from garou_desk.campaign.records import Card, CardKind, Character
from garou_desk.campaign.state import Campaign
from garou_desk.exchange import cells, lists
from garou_desk.exchange.columns import (
    BONUS_KEYS,
    CARDS,
    CHARACTERS,
    COLUMN_BONUS_KEYS,
    HELD_KEYS,
    SCORE_KEYS,
    THRESHOLD_KEYS,
    Layout,
)
from garou_desk.exchange.reading import Held
from garou_desk.rules.cards.grid import FIXED_ZEROS, Attribute
from garou_desk.rules.cards.health import Health
from garou_desk.wording.effects import write

# The columns that are one field of the record, as it stands.
CHARACTER_FIELDS = tuple(c.key for c in CHARACTERS.columns if c.key in fields_dict(Character) and c.key != "health")
CARD_FIELDS = tuple(key for key in CARDS.by_key if key in fields_dict(Card) and key != "effects")


class NameIndex:
    """The cast, the forms and the cards, by name. Namesakes are numbered in the order of their ids."""

    def __init__(self, campaign: Campaign) -> None:
        self.forms = form_names(campaign)
        self.cards: dict[str, Card] = {}
        self._named: dict[tuple[CardKind | None, str], list[str]] = defaultdict(list)
        # A second card for one form counts for nothing, nor does one whose form is gone.
        of_forms = [card for form, card in campaign.form_cards.items() if form in self.forms]
        others = [card for card in campaign.cards.values() if card.kind is not CardKind.FORM]
        records: list[Character | Card] = [*campaign.cast(), *of_forms, *others]
        for record in sorted(records, key=lambda record: record.id):
            self.add(record)

    def add(self, record: Character | Card) -> None:
        ids = self._namesakes(record)
        if record.id not in ids:
            ids.append(record.id)
        if isinstance(record, Card):
            self.cards[record.id] = record

    def refile(self, card: Card, kind: CardKind, name: str) -> None:
        """From now on it is found under this kind and name, which a row is about to give it."""
        self._namesakes(card).remove(card.id)
        self.named(kind, name).append(card.id)

    def named(self, kind: CardKind | None, name: str) -> list[str]:
        """The ids of the cards of this kind or, with None, of the characters."""
        return self._named[kind, cells.name_key(lists.one_name(name))]

    def namesake(self, record: Character | Card) -> int | None:
        ids = self._namesakes(record)
        return ids.index(record.id) + 1 if len(ids) > 1 and record.id in ids else None

    def _namesakes(self, record: Character | Card) -> list[str]:
        return self.named(record.kind if isinstance(record, Card) else None, record.name)


def layout_of(record: Character | Card) -> Layout:
    return CARDS if isinstance(record, Card) else CHARACTERS


def values_of(record: Character | Card, names: NameIndex) -> dict[str, Any]:
    """By column key, as reading an export would give them."""
    values = _of_card(record, names) if isinstance(record, Card) else _of_character(record, names)
    for key, value in values.items():
        if type(value) is str and value:
            one_line = layout_of(record).by_key[key].read is cells.line
            values[key] = cells.one_line(value) if one_line else cells.clean(value)
    return values | {"name": lists.one_name(record.name), "namesake": names.namesake(record)}


def _of_character(character: Character, names: NameIndex) -> dict[str, Any]:
    values = {key: getattr(character, key) for key in CHARACTER_FIELDS}
    health, grids = character.health, character.grids
    usual = health.starts == Health(health.points).starts
    values |= zip(THRESHOLD_KEYS, (None,) * 3 if usual else health.starts[1:4], strict=True)
    for attribute, grid in grids.items():
        values |= {key: grid.score(*pair) for pair, key in SCORE_KEYS[attribute].items()}
    held = [names.cards[key] for key in dict.fromkeys(character.cards) if key in names.cards]
    for kind, key in HELD_KEYS.items():
        values[key] = tuple(_her_copy(character, card, names) for card in held if card.kind is kind)
    return values | {
        "health": health.points,
        "skills": lists.merge_skills(character.skills),
        "professions": lists.merge_skills(character.professions),
        "hobbies": tuple(map(lists.one_name, character.hobbies)),
        "attributes": tuple(attribute for attribute in Attribute if attribute in grids),
        "extraordinary": tuple(each for each in Attribute if each in grids and grids[each].extraordinary),
    }


def _her_copy(character: Character, card: Card, names: NameIndex) -> Held:
    note = cells.clean(character.card_notes.get(card.id, "")) or None
    return Held(lists.one_name(card.name), names.namesake(card) or 1, character.counts.get(card.id, 1), note)


def _of_card(card: Card, names: NameIndex) -> dict[str, Any]:
    values = {key: getattr(card, key) for key in CARD_FIELDS} | {"effects": write(card.effects, names.forms)}
    values |= dict.fromkeys((*COLUMN_BONUS_KEYS.values(), *BONUS_KEYS.values()))
    if not card.has_stated_time:
        values["lasts"] = values["rounds"] = None
    values["extraordinary"] = bool(card.bonus and card.bonus.extraordinary)
    if card.kind is CardKind.DIFFICULTY and card.grid:
        values |= {key: card.grid.score(*pair) for pair, key in BONUS_KEYS.items()}
        values["extraordinary"] = card.grid.extraordinary
    elif bonus := card.bonus:
        columns = {move: bonus.marked(False).column(move) or 0 for move in COLUMN_BONUS_KEYS}
        values |= {key: columns[move] for move, key in COLUMN_BONUS_KEYS.items()}
        for pair, key in BONUS_KEYS.items():
            if bonus.score(*pair) != (0 if pair in FIXED_ZEROS else columns[pair[0]]):
                values[key] = bonus.score(*pair)
    return values
