"""The built-in themes, and themes in files of their own."""

import json
from functools import cache

from garou_desk.campaign.looks import Theme
from garou_desk.data import data_path
from garou_desk.storage.converter import structure

# The files of resources/card-themes, in the order in which they are offered.
_NAMES = ("moonlit", "foundry", "almanac", "low-ink", "classic")


def built_in() -> dict[str, Theme]:
    """By name, with the default first."""
    return {name: _read(name) for name in _NAMES}


def default() -> Theme:
    """What a new campaign starts with."""
    return _read(_NAMES[0])


@cache
def _read(name: str) -> Theme:
    theme: Theme = structure(json.loads(data_path("resources", "card-themes", f"{name}.json").read_bytes()), Theme)
    return theme
