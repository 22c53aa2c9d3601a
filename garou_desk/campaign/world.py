"""Everything that a command takes from outside the campaign: the clock, ids, chance, tactics and the laptop."""

import random
import re
import time
from collections.abc import Callable, Sequence
from typing import Protocol

from attrs import define, field

from garou_desk.campaign.marks import Laptop
from garou_desk.rules.cards.fighter import Fighter
from garou_desk.rules.cards.grid import Grid
from garou_desk.rules.moves import Move
from garou_desk.rules.traits import Temperament


class Tactician(Protocol):
    """Chooses for a foe that plays itself. It is given no declarations, so it cannot see the players' moves."""

    def duel(self, me: Fighter, foe: Fighter, temperament: Temperament, chance: random.Random) -> Move: ...

    def mob(
        self,
        ours: Sequence[Fighter],
        theirs: Sequence[Fighter],
        temperament: Temperament,
        chance: random.Random,
    ) -> Move: ...

    def throw(
        self,
        mine: Grid,
        theirs: Grid,
        attacking: bool,
        moves: Sequence[Move],
        temperament: Temperament,
        chance: random.Random,
    ) -> Move: ...


@define(kw_only=True)
class World:
    now: Callable[[], float] = time.time
    chance: random.Random = field(factory=random.Random)
    # Called on first need, since best play loads NumPy. Without it, foes wait for the Storyteller.
    tactician: Callable[[], Tactician] | None = None
    # Apart from ``chance``, so that a seeded game still makes ids that are new to its campaign.
    ids: random.Random = field(factory=random.Random)
    laptop: Laptop = field(factory=Laptop)

    def new_id(self) -> str:
        return f"{self.ids.getrandbits(56):014x}"


def is_made_id(key: str) -> bool:
    """Whether it came from ``new_id``, as a built-in record's does not."""
    return re.fullmatch("[0-9a-f]{14}", key) is not None
