"""A campaign's characters as the Lab sees them: unhurt, in a chosen form and kit."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TypeVar

import numpy as np
from attrs import evolve, frozen

from garou_desk.campaign.fighters import bead_fighter, card_fighter, default_weapon, holding_only
from garou_desk.campaign.forms import forms_of
from garou_desk.campaign.records import Card, CardKind, Status
from garou_desk.campaign.state import Campaign
from garou_desk.lab import duel
from garou_desk.lab.duel import Duellist
from garou_desk.lab.games import Floats, Ints
from garou_desk.lab.work import LARGEST_CAST, MOST_CAST_HEALTH, MOST_HEALTH, Progress, TooLarge, no_progress
from garou_desk.rules.beads import fighter as beads
from garou_desk.rules.cards.fighter import Fighter
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.effects.force import Source
from garou_desk.rules.forms import Shape
from garou_desk.rules.traits import Form

Bearer = TypeVar("Bearer", Source, Shape)


class Kit(StrEnum):
    """Which of her own cards each has in play. Costs and limited uses are taken as met."""

    NONE = "No cards"
    ITEMS = "Own items"
    ALL = "Own items and powers"


@frozen
class Setup:
    """Whoever lacks the form stays in Homid."""

    form: str = Form.HOMID
    kit: Kit = Kit.NONE


BARE = Setup()


@frozen
class Lineup:
    """``skipped`` is the name of each who cannot take part, and why."""

    fighters: tuple[Fighter, ...]
    skipped: tuple[tuple[str, str], ...]


def fighter(campaign: Campaign, who: str, setup: Setup = BARE, attribute: Attribute = Attribute.PHYSICAL) -> Fighter:
    """She under the card rules, with the bonuses of her form and kit added into her grid, and no other effect.

    The exact methods know only a grid and health. Simulated fights get the same fighter, so that the two agree.
    """
    kit = [] if attribute is Attribute.MOB else [card for card in campaign.usable(who) if _in_kit(card, setup.kit)]
    alone = holding_only(campaign, who, [card.id for card in kit])
    # Armour is worn, and not played (W5).
    in_play = [card.id for card in kit if card.kind is not CardKind.ARMOUR]
    found = card_fighter(alone, who, attribute, in_play, status=_unhurt(campaign, who, setup.form))
    shapes = tuple(evolve(shape, effects=()) for shape in found.shapes)
    return evolve(found, grid=duel.card_of(found), modifiers=(), sources=(), shapes=shapes)


def armed(campaign: Campaign, who: str, form: str, weapon: str | None = None) -> beads.Fighter:
    """She under the bead rules. Without ``weapon`` she takes the first that she holds.

    Only held effects count (E3), since the Lab keeps no book of what has landed.
    """
    weapon = default_weapon(campaign, who) if weapon is None else weapon
    found = bead_fighter(campaign, who, weapon, status=_unhurt(campaign, who, form))
    return evolve(
        found,
        sources=tuple(map(_only_held, found.sources)),
        shapes=tuple(map(_only_held, found.shapes)),
        weapon=found.weapon and _only_held(found.weapon),
        armour=found.armour and _only_held(found.armour),
    )


def _only_held(bearer: Bearer) -> Bearer:
    return evolve(bearer, effects=tuple(effect for effect in bearer.effects if effect.held))


def _in_kit(card: Card, kit: Kit) -> bool:
    """Of the cards from format 1, only items and powers were ever in a kit."""
    if kit is Kit.NONE or (card.legacy and not card.kind.has_grid):
        return False
    return kit is Kit.ALL or card.kind.portable


def _skip_reason(campaign: Campaign, who: str, attribute: Attribute = Attribute.PHYSICAL) -> str:
    """Why her duels cannot be solved, or nothing."""
    character = campaign.characters[who]
    if attribute not in character.grids:
        return f"no {attribute} card"
    if character.health.points > MOST_HEALTH:
        return f"{character.health.points} health, past the Lab's limit of {MOST_HEALTH}"
    return ""


def lineup(campaign: Campaign, setup: Setup = BARE, among: Sequence[str] | None = None) -> Lineup:
    """The whole cast by name, or those ``among``. It refuses more than can be solved in good time."""
    among = [character.id for character in campaign.cast()] if among is None else among
    reasons = {who: _skip_reason(campaign, who) for who in among}
    able = [who for who in among if not reasons[who]]
    health = sum(campaign.characters[who].health.points for who in able)
    if len(able) > LARGEST_CAST or health > MOST_CAST_HEALTH:
        raise TooLarge(
            f"The Lab compares up to {LARGEST_CAST} characters with up to {MOST_CAST_HEALTH:,} health between them. "
            f"These are {len(able):,} with {health:,}."
        )
    skipped = tuple((campaign.name(who), why) for who, why in reasons.items() if why)
    return Lineup(tuple(fighter(campaign, who, setup) for who in able), skipped)


class Pairings:
    """Everyone against everyone. Those with the same card and health share their duels."""

    def __init__(self, fighters: Sequence[Fighter]) -> None:
        places: dict[Duellist, int] = {}
        found = [places.setdefault(Duellist.of(each), len(places)) for each in fighters]
        # Each fighter's place among the distinct duellists.
        self.places: Ints = np.array(found, dtype=np.intp)
        self.distinct = list(places)
        self.first, self.second = np.triu_indices(len(places), 1)
        self.pairs = [(self.distinct[i], self.distinct[j]) for i, j in zip(self.first, self.second, strict=True)]

    def table(self, scores: Floats) -> Floats:
        """Row against column, from the score of each pair. The game is zero-sum, which gives the other half."""
        table = np.full((len(self.distinct), len(self.distinct)), 0.5)
        table[self.first, self.second], table[self.second, self.first] = scores, 1 - scores
        return table[np.ix_(self.places, self.places)]


def balance(fighters: Sequence[Fighter], progress: Progress = no_progress) -> Floats:
    """Each fighter's duel score against each other, row against column."""
    pairings = Pairings(fighters)
    return pairings.table(duel.scores(pairings.pairs, progress))


def averages(table: Floats) -> Floats:
    """Each one's mean score against the others."""
    found: Floats = (table.sum(axis=1) - 0.5) / (len(table) - 1) if len(table) > 1 else table.sum(axis=1)
    return found


def _unhurt(campaign: Campaign, who: str, form: str) -> Status:
    return Status(id=who, form=form if form in forms_of(campaign, campaign.characters[who]) else Form.HOMID)
