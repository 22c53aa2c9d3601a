"""The names of copies: "Fomor 3" or, for one that is made hidden, "Fomor C".

Hidden copies have a series of their own so that they leave no gap in the numbers that the players see.
"""

import re
from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase

from garou_desk.campaign.state import Campaign
from garou_desk.rules.limits import MAX_NAME

# What is left of a name, once there is room for its mark.
MAX_STEM = MAX_NAME - 6
_MARKED = re.compile(r"(.*) ([0-9]{1,5}|[A-Z]{1,3})", re.DOTALL)


def split(name: str) -> tuple[str, str]:
    """Its stem, and its number or letter if it has one."""
    match = _MARKED.fullmatch(name)
    return (match[1], match[2]) if match else (name, "")


def next_name(campaign: Campaign, stem: str, hidden: bool) -> str:
    """The first name in the series that nobody has, or has had in this game."""
    taken = {each.name.casefold() for each in campaign.characters.values()}
    taken |= {each.name.casefold() for each in campaign.departed.values() if each.game == campaign.settings.game}
    names = (f"{stem[:MAX_STEM]} {mark}" for mark in (_letters() if hidden else count(1)))
    return next(name for name in names if name.casefold() not in taken)


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))
