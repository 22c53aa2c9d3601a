"""Small campaigns for the Lab's tests."""

from attrs import evolve

from garou_desk.campaign.records import Character
from garou_desk.lab import cast
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute, Bonus, Grid
from garou_desk.rules.cards.health import Health
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import System
from garou_desk.storage.library import new_campaign

HARMLESS = Grid.of(lambda *_: 0)
CRINOS = AVERAGE_HUMAN.modified(Bonus.by_column({Move.AG: 2, Move.DF: 1}))
WITH_ITEM = AVERAGE_HUMAN.modified(Bonus.by_column({Move.TR: 1}))


def person(name, card=AVERAGE_HUMAN, health=20, **more):
    """With this card for every attribute, or with none."""
    grids = dict.fromkeys(Attribute, card) if card else {}
    return Character(id=name.lower(), name=name, grids=grids, health=Health(health), **more)


def campaign_of(*characters, systems=tuple(System)):
    return evolve(new_campaign("Test", systems), characters={each.id: each for each in characters})


def near(count, trials, chance):
    """Whether a count is within four standard deviations of its expectation."""
    return abs(count - trials * chance) <= 4 * (trials * chance * abs(1 - chance)) ** 0.5 + 1e-3


def fighter(campaign, who, setup=cast.BARE):
    return cast.duellist(campaign, cast.loadout(campaign, who, setup))


def armed(campaign, who, form, weapon=None):
    return cast.bead_duellist(campaign, cast.bead_loadout(campaign, who, form, False, weapon))
