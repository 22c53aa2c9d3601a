"""A campaign's characters as the Lab sees them: unhurt, in a chosen form and kit."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np
from attrs import frozen

from garou_desk.campaign.fighters import bead_fighter, card_fighter, default_weapon
from garou_desk.campaign.forms import forms_of
from garou_desk.campaign.records import CardKind, Status
from garou_desk.campaign.state import Campaign
from garou_desk.lab import duel
from garou_desk.lab.duel import Duellist
from garou_desk.lab.games import Floats, Ints
from garou_desk.lab.work import LARGEST_CAST, MOST_CAST_HEALTH, MOST_HEALTH, Progress, TooLarge, no_progress
from garou_desk.rules.beads import fighter as beads
from garou_desk.rules.cards.fighter import Fighter
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.traits import Form


class Kit(StrEnum):
    """Which of her own cards each has in play. Costs and limited uses are taken as met."""

    NONE = "No cards"
    ITEMS = "Own items"
    ALL = "Own items and powers"


_IN_PLAY = {Kit.NONE: (), Kit.ITEMS: (CardKind.ITEM,), Kit.ALL: (CardKind.ITEM, CardKind.POWER)}


@frozen
class Setup:
    """The form is for Garou. Everyone else has only the one."""

    form: str = Form.HOMID
    kit: Kit = Kit.NONE


BARE = Setup()


@frozen
class Lineup:
    """``skipped`` is the name of each who cannot take part, and why."""

    fighters: tuple[Fighter, ...]
    skipped: tuple[tuple[str, str], ...]


def fighter(campaign: Campaign, who: str, setup: Setup = BARE, attribute: Attribute = Attribute.PHYSICAL) -> Fighter:
    """She under the card rules, with the setup's form and cards in play."""
    kinds = () if attribute is Attribute.MOB else _IN_PLAY[setup.kit]
    in_play = [card.id for card in campaign.held(who) if card.kind in kinds]
    return card_fighter(campaign, who, attribute, in_play, status=_unhurt(campaign, who, setup.form))


def armed(campaign: Campaign, who: str, form: str, weapon: str | None = None) -> beads.Fighter:
    """She under the bead rules. Without ``weapon`` she takes the first that she holds."""
    weapon = default_weapon(campaign, who) if weapon is None else weapon
    return bead_fighter(campaign, who, weapon, status=_unhurt(campaign, who, form))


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
