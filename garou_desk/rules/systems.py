"""The two rule systems, and what each brings to a campaign.

Code elsewhere asks for a ``Feature``, and not for a system by name.
"""

from collections.abc import Iterable
from enum import Enum, StrEnum, auto

from attrs import evolve

from garou_desk.rules.frozen import frozen
from garou_desk.rules.house import BEAD_HOUSE_RULES, CARD_HOUSE_RULES, HouseRule
from garou_desk.rules.traits import Pools


class Feature(Enum):
    """Something that a campaign shows only if one of its systems has it."""

    ATTRIBUTE_CARDS = auto()  # the 5×5 grids, and the bonuses that modify them
    FORM_CARDS = auto()  # a form counts only through its card
    HEALTH_POINTS = auto()
    SKILL_BURNS = auto()
    MOB_SCORE = auto()
    PULL_BAG = auto()  # bags, Pulls, and the gear and skills that change them
    FORM_TABLE = auto()  # every form has figures of its own
    WOUNDS = auto()
    FRENZY = auto()  # and the moon that sets its test
    UMBRA = auto()


@frozen
class RuleSystem:
    """``name`` fits in "the … rules"."""

    name: str
    features: frozenset[Feature]
    house_rules: tuple[HouseRule, ...]
    spends_rage: bool

    def payable(self, cost: Pools) -> Pools:
        """What of a cost leaves her pools. Under the bead rules Rage is never spent (P3)."""
        return cost if self.spends_rage else evolve(cost, rage=0)


class System(StrEnum):
    """A rule system, as a campaign file names it."""

    CARDS = "cards"
    BEADS = "beads"

    @property
    def rules(self) -> RuleSystem:
        return _RULE_SYSTEMS[self]

    def has(self, feature: Feature) -> bool:
        return feature in self.rules.features


_RULE_SYSTEMS = {
    System.CARDS: RuleSystem(
        "card",
        frozenset(
            {Feature.ATTRIBUTE_CARDS, Feature.FORM_CARDS, Feature.HEALTH_POINTS, Feature.SKILL_BURNS, Feature.MOB_SCORE}
        ),
        CARD_HOUSE_RULES,
        spends_rage=True,
    ),
    System.BEADS: RuleSystem(
        "bead",
        frozenset({Feature.PULL_BAG, Feature.FORM_TABLE, Feature.WOUNDS, Feature.FRENZY, Feature.UMBRA}),
        BEAD_HOUSE_RULES,
        spends_rage=False,
    ),
}


def has(systems: Iterable[System], feature: Feature) -> bool:
    """Whether any of these systems has the feature."""
    return any(system.has(feature) for system in systems)
