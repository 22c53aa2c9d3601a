"""Which card the workspace has open."""

from typing import Self

from garou_desk.campaign.card_words import effect_lines
from garou_desk.campaign.commands.studio import cells_of
from garou_desk.campaign.records import Card, CardKind
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.grid import Attribute, Cells
from garou_desk.rules.frozen import frozen
from garou_desk.rules.systems import Feature

CHARACTER, BEADS = "Character", "Beads"
_ATTRIBUTES = {each.value: each for each in Attribute}
SHELVES = {
    CardKind.FORM: "Forms",
    CardKind.POWER: "Powers",
    CardKind.ITEM: "Items",
    CardKind.DIFFICULTY: "Difficulties",
    CardKind.WEAPON: "Weapons",
    CardKind.ARMOUR: "Armour",
    CardKind.GIFT: "Gifts",
    CardKind.FETISH: "Fetishes",
    CardKind.RITE: "Rites",
    CardKind.TALEN: "Talens",
    CardKind.CHARM: "Charms",
    CardKind.BACKGROUND: "Backgrounds",
    CardKind.TOTEM: "Totems",
}


def parts(campaign: Campaign) -> tuple[str, ...]:
    """A character's own cards under this campaign's rules."""
    found = (CHARACTER, *(each.value for each in Attribute)) if campaign.has(Feature.ATTRIBUTE_CARDS) else ()
    return (*found, BEADS) if campaign.has(Feature.PULL_BAG) else found


def kinds(campaign: Campaign) -> list[CardKind]:
    """Every kind of shared card, with those that come from this campaign's rules first (E12)."""
    return sorted(CardKind, key=lambda kind: not campaign.uses(kind.system))


def search_words(campaign: Campaign, card: Card) -> list[str]:
    """What a designer might look a card up by, besides its name and its text."""
    level = [f"level {card.level}"] if card.level else []
    return [card.kind.lower(), *level, *effect_lines(campaign, card)]


def part_name(part: str) -> str:
    return "Bead card" if part == BEADS else part


@frozen
class Place:
    """A shared card or, with a ``part``, one of a character's own. It is false when it is nowhere."""

    record: str = ""
    part: str = ""

    def __bool__(self) -> bool:
        return bool(self.record)

    @classmethod
    def find(cls, campaign: Campaign, key: str) -> Self:
        """The place for a card's id, a character's, or ``<character's id>/<part>``."""
        if key in campaign.cards:
            return cls(key)
        who, _, part = (key, "", Attribute.PHYSICAL.value) if key in campaign.characters else key.rpartition("/")
        if who not in campaign.characters or campaign.characters[who].extra:
            return cls()
        return cls(who, part if part in parts(campaign) else parts(campaign)[0])

    @property
    def key(self) -> str:
        return f"{self.record}/{self.part}" if self.part else self.record

    @property
    def who(self) -> str:
        return self.record if self.part else ""

    @property
    def card(self) -> str:
        return "" if self.part else self.record

    @property
    def attribute(self) -> Attribute | None:
        return _ATTRIBUTES.get(self.part)

    @property
    def suffix(self) -> str:
        """What follows the record's name in a title."""
        return f"  ·  {part_name(self.part)}" if self.part else ""

    def title(self, campaign: Campaign) -> str:
        return campaign.name(self.record) + self.suffix

    def cells(self, campaign: Campaign) -> Cells | None:
        """Its grid, if it is a card that has one."""
        if self.attribute:
            return campaign.characters[self.who].grids.get(self.attribute)
        card = campaign.cards.get(self.card)
        return cells_of(card) if card and (card.bonus or card.kind.has_grid) else None
