"""The built-in card library and the sample campaign."""

from collections.abc import Sequence
from functools import cache

from garou_desk.campaign.records import Card, Character, Settings
from garou_desk.campaign.state import Campaign
from garou_desk.data import data_path
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Kind
from garou_desk.storage import codec, themes

# The holdable cards that a campaign starts with. It lists and prints every card it has, so the rest wait to be added.
_BASICS = (
    "example-item",
    "knife",
    "club",
    "pistol",
    "silver-loaded-rifle",
    "klaive",
    "tainted-claws",
    "riding-leathers",
    "ballistic-vest",
    "banked-coals",
    "flint-claws",
    "otters-coat",
    "borrowed-bark",
    "hares-head-start",
    "still-water",
    "before-the-thunder",
    "ferrymans-lantern",
    "magpies-tooth",
)


def _read(name: str) -> Campaign:
    return codec.decode_campaign(data_path("cards", name).read_text(encoding="utf-8"))


@cache
def library() -> Campaign:
    """Its characters are the templates, one of each kind."""
    return _read("library.json")


def sample() -> Campaign:
    return _read("sample.json")


def template(kind: Kind) -> Character:
    return next(character for character in library().characters.values() if character.kind is kind)


def starting_cards() -> list[Card]:
    """What the rule systems bring to a campaign: the forms, the difficulties and a few cards to hold."""
    return [card for card in library().cards.values() if card.id in _BASICS or not card.kind.holdable]


def new_campaign(name: str, systems: Sequence[System] = tuple(System)) -> Campaign:
    """No characters, the default theme, and its own copy of each starting card of these systems."""
    cards = {card.id: card for card in starting_cards() if card.kind.system in systems}
    theme = themes.default()
    return Campaign(settings=Settings(name=name, systems=tuple(systems)), cards=cards, themes={theme.id: theme})
