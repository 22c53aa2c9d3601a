"""A designer's text as one holder gets it: with its marks, her own values, and the writings that are for her."""

from garou_desk.campaign import secrets
from garou_desk.campaign.commands.own_fields import value_of
from garou_desk.campaign.records import Card, Character
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.writings import Audience, Writing
from garou_desk.rules.spelling import in_order
from garou_desk.wording import marks

_LABELS = ("name", "player", "pack", "tribe", "auspice", "breed", "rank")
# "{rage}" is the icon, so her own figure needs another word.
_FIGURES = {"my rage": "rage", "my gnosis": "gnosis", "my will": "willpower", "my lore": "lore"}


def typed_text(record: Card | Character) -> str:
    """A card's text or her description, as it would be typed today."""
    text = record.text if isinstance(record, Card) else record.description
    return marks.escaped(text) if record.literal else text


def plain_text(campaign: Campaign, record: Card | Character, holder: str = "") -> str:
    """A card's text or her description for where there is no formatting, with its marks read and not shown."""
    text, who = (record.text, holder) if isinstance(record, Card) else (record.description, record.id)
    return text.strip() if record.literal else without_marks(campaign, text, who)


def without_marks(campaign: Campaign, text: str, who: str = "") -> str:
    return marks.plain(marks.read(text, values_for(campaign, who) if "{" in text else {})).strip()


def values_for(campaign: Campaign, who: str) -> dict[str, str]:
    """What each word in braces stands for, on her copy. With nobody, each is a blank to write in."""
    fields = secrets.public_fields(campaign)
    if (holder := campaign.characters.get(who)) is None:
        return dict.fromkeys((*(field.name.casefold() for field in fields), *_LABELS, *_FIGURES), "_____")
    own = {field.name.casefold(): value_of(campaign, who, field) for field in fields}
    labels = {label: getattr(holder, label) for label in _LABELS}
    return own | labels | {word: str(getattr(holder, name)) for word, name in _FIGURES.items()}


def includes(audience: Audience, character: Character) -> bool:
    groups = (
        (character.pack, audience.packs),
        (character.tribe, audience.tribes),
        (character.auspice, audience.auspices),
    )
    belongs = any(hers.strip().casefold() == name.strip().casefold() for hers, names in groups for name in names)
    return belongs or character.id in audience.who or (audience.everyone and not character.template)


def writings_for(campaign: Campaign, character: Character, handouts: bool) -> list[Writing]:
    """Her handouts, or the shared sections of her sheet, by heading."""
    found = (
        each for each in campaign.writings.values() if each.handout == handouts and includes(each.audience, character)
    )
    return sorted(found, key=lambda each: (in_order(each.heading), each.id))
