"""Rank, Renown and experience (X8), the same under both systems."""

import re
from enum import StrEnum

from attrs import field

from garou_desk.rules.errors import Malformed
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_HEALTH, NAME, whole

MAX_RANKS = 20
_AMOUNT = whole(0, MAX_HEALTH)


class Track(StrEnum):
    """What every campaign keeps a ledger of."""

    GLORY = "Glory"
    HONOR = "Honor"
    WISDOM = "Wisdom"
    EXPERIENCE = "Experience"


RENOWN = (Track.GLORY, Track.HONOR, Track.WISDOM)


@frozen
class Rank:
    """``renown`` is what it needs, of all three kinds together."""

    name: str = field(validator=NAME)
    renown: int = field(validator=_AMOUNT)


RANKS = (
    Rank("Cub", 0),
    Rank("Cliath", 3),
    Rank("Fostern", 9),
    Rank("Adren", 18),
    Rank("Athro", 30),
    Rank("Elder", 45),
    Rank("Legend", 70),
)


@frozen(kw_only=True)
class Costs:
    """In experience. X8 leaves a skill of the card rules open, so that one is a starter value."""

    trait: int = field(default=3, validator=_AMOUNT)
    hobby: int = field(default=9, validator=_AMOUNT)
    profession: int = field(default=9, validator=_AMOUNT)
    skill: int = field(default=3, validator=_AMOUNT)
    greater: int = field(default=6, validator=_AMOUNT)
    gift_level: int = field(default=4, validator=_AMOUNT)

    def gift(self, level: int) -> int:
        """One with no level costs as the first."""
        return self.gift_level * max(1, level)


@frozen(kw_only=True)
class Advancement:
    """The tables that a campaign may edit. A Rank's number is its place, from 0."""

    ranks: tuple[Rank, ...] = RANKS
    per_game: int = field(default=3, validator=_AMOUNT)
    costs: Costs = field(factory=Costs)

    def __attrs_post_init__(self) -> None:
        if not 0 < len(self.ranks) <= MAX_RANKS:
            raise Malformed(f"A campaign has from 1 to {MAX_RANKS} Ranks.")

    def rank_number(self, rank: str) -> int | None:
        """From "Fostern", "2" or "Rank 2", since a sheet's Rank is free text. None if it cannot be told."""
        written = f" {' '.join(_words(rank))} "
        named = [
            (len(each.name), n) for n, each in enumerate(self.ranks) if f" {' '.join(_words(each.name))} " in written
        ]
        if named and rank.strip():
            return max(named)[1]
        return next((int(word) for word in _words(rank) if word.isdecimal() and len(word) < 3), None)

    def next_rank(self, rank: str) -> Rank | None:
        """The one above hers, if there is one and hers can be told. With no Rank written, she is of the lowest."""
        number = self.rank_number(rank) if rank.strip() else 0
        return None if number is None or number + 1 >= len(self.ranks) else self.ranks[number + 1]

    def rank_earned(self, rank: str, renown: int) -> Rank | None:
        """Her next Rank, if she has the Renown for it."""
        following = self.next_rank(rank)
        return following if following and renown >= following.renown else None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", text.casefold())


def check_spending(who: Named, cost: int, unspent: int) -> list[Fact]:
    """A warning, which stops nothing."""
    return [Fact("overspends", "X8", who=who, cost=cost, unspent=unspent)] if cost > max(0, unspent) else []
