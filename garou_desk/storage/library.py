"""The built-in card library and the sample campaign."""

from collections.abc import Sequence
from functools import cache

from garou_desk.campaign.records import Character, Settings
from garou_desk.campaign.state import Campaign
from garou_desk.data import data_path
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Kind
from garou_desk.storage import codec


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


def new_campaign(name: str, systems: Sequence[System] = tuple(System)) -> Campaign:
    """No characters, and its own copy of each library card of these systems."""
    cards = {key: card for key, card in library().cards.items() if card.kind.system in systems}
    return Campaign(settings=Settings(name=name, systems=tuple(systems)), cards=cards)
