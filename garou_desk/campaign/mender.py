"""Checking the references in a record from a file, and keeping a notice of each that leads nowhere."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TypeVar

from garou_desk.campaign.state import Campaign
from garou_desk.rules.errors import printable

R = TypeVar("R")


class Mender:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        # A dict, for its order: one missing character is reported once for each record that names her.
        self.notices: dict[str, None] = {}
        self._subject = ("", "")
        self._members: Collection[str] = ()
        self._listed: Collection[str] = ()

    def turn_to(self, sort: str, name: str) -> None:
        """Name the record that the next notices are about."""
        self._subject = sort, name

    def seat(self, members: Collection[str], listed: Collection[str]) -> None:
        """Say who is in the fight at hand, and whom its file listed. Any who differ have been reported."""
        self._members, self._listed = members, listed

    def report(self, what: str) -> None:
        sort, name = self._subject
        self.notices[f"The {sort} {_quoted(name)} {what}."] = None

    def is_character(self, key: str) -> bool:
        return self._is_among(self.campaign.characters, "character", key)

    def is_card(self, key: str) -> bool:
        return self._is_among(self.campaign.cards, "card", key)

    def in_fight(self, *named: str) -> bool:
        """Whether all of these are in the fight at hand."""
        outsiders = [who for who in named if who not in self._members]
        for who in outsiders:
            if who not in self._listed:
                self.report(f"has an entry for {_quoted(who)}, who is not in it. The entry is left out")
        return not outsiders

    def fighters(self, named: Iterable[str]) -> tuple[str, ...]:
        """Those of these who are in the fight."""
        return tuple(filter(self.in_fight, named))

    def entries(self, entries: Mapping[str, R], named: Callable[[R], Iterable[str]] = lambda _: ()) -> dict[str, R]:
        """The entries by fighter that name no outsider. ``named`` gives those whom one entry names."""
        return {who: entry for who, entry in entries.items() if self.in_fight(who, *named(entry))}

    def _is_among(self, records: Collection[str], sort: str, key: str) -> bool:
        if key not in records:
            self.report(f"names the {sort} {_quoted(key)}, which is not in the campaign. The reference is left out")
        return key in records


def if_any(who: str) -> list[str]:
    """A target that may be nobody, as a list."""
    return [who] if who else []


def _quoted(text: str) -> str:
    return f"“{printable(text)}”"
