"""The bag, what can come out of it, and the exact chances (P1, P2)."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from math import comb
from typing import TYPE_CHECKING

from attrs import field

from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_BEADS, check_whole, whole

if TYPE_CHECKING:
    from fractions import Fraction


class Bead(StrEnum):
    FIRE = "Fire"
    SKILL = "Skill"
    OTHER = "Other"


# Picks this many beads at random, without replacement: ``random.Random().sample``.
Sampler = Callable[[Sequence[Bead], int], Sequence[Bead]]


@frozen(slots=True)
class Bag:
    fire: int = field(validator=whole(0, MAX_BEADS))
    skill: int = field(validator=whole(0, MAX_BEADS))
    other: int = field(default=0, validator=whole(0, MAX_BEADS))

    def __str__(self) -> str:
        """For programs that use the public API. The product words ``fact``."""
        return f"{self.fire} Fire, {self.skill} Skill" + (f", {self.other} other" if self.other else "")

    @property
    def fact(self) -> Fact:
        return Fact("bag", fire=self.fire, skill=self.skill, other=self.other or None)

    @property
    def size(self) -> int:
        return self.fire + self.skill + self.other

    def count(self, bead: Bead) -> int:
        return {Bead.FIRE: self.fire, Bead.SKILL: self.skill, Bead.OTHER: self.other}[bead]

    def odds(self, pull: int, success: Bead = Bead.FIRE) -> tuple["Fraction", ...]:
        """The exact chance of 0, 1, … ``pull`` successes. A Pull past the bag's size draws it all."""
        from fractions import Fraction

        check_whole("A Pull", pull, 0, 3 * MAX_BEADS)
        drawn, good = min(pull, self.size), self.count(success)
        ways = comb(self.size, drawn)
        return tuple(
            Fraction(comb(good, k) * comb(self.size - good, drawn - k) if k <= drawn else 0, ways)
            for k in range(pull + 1)
        )

    def possible(self, pull: int, success: Bead) -> range:
        """The counts that such a Pull can give."""
        drawn, good = min(pull, self.size), self.count(success)
        return range(max(0, drawn - (self.size - good)), min(drawn, good) + 1)

    def draw(self, pull: int, sample: Sampler) -> tuple[Bead, ...]:
        beads = [bead for bead in Bead for _ in range(self.count(bead))]
        return tuple(sample(beads, min(pull, self.size)))


@frozen(kw_only=True)
class Pull:
    """A Pull that is ready to draw. ``need`` is the successes that pass it, where a rule sets that.

    ``sum`` is how its size comes about, ``sure`` is Will's one success, and ``bonus`` adds to any success.
    """

    bag: Bag
    size: int = field(validator=whole(0, 3 * MAX_BEADS))
    success: Bead = Bead.FIRE
    sum: Fact | None = None
    rule: str = "P2"
    need: int | None = None
    sure: bool = False
    bonus: int = 0
    tests_frenzy: bool = False

    def successes(self, drawn: int) -> int:
        """What this many success beads count for, after Will (P3) and any bonus to the effect (R4)."""
        count = max(drawn, 1) if self.sure else drawn
        return max(0, count + self.bonus) if count else 0

    def passes(self, drawn: int) -> bool:
        return self.successes(drawn) >= (1 if self.need is None else self.need)

    @property
    def odds(self) -> tuple["Fraction", ...]:
        return self.bag.odds(self.size, self.success)

    @property
    def chance(self) -> "Fraction":
        from fractions import Fraction

        return sum((odds for drawn, odds in enumerate(self.odds) if self.passes(drawn)), Fraction(0))

    def check_count(self, who: Named | Fact, drawn: int) -> list[Fact]:
        """Whether a count typed in from a real bag could have come from this Pull."""
        possible = self.bag.possible(self.size, self.success)
        if drawn in possible:
            return []
        span = Fact("exactly", amount=possible[0])
        if len(possible) > 1:
            span = Fact("span", fewest=possible[0], most=possible[-1])
        bag, bead = self.bag.fact, self.success
        return [Fact("impossible_count", "P2", who=who, drawn=drawn, bead=bead, size=self.size, bag=bag, possible=span)]
