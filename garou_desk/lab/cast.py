"""A campaign's characters as the Lab sees them: unhurt, in a chosen form and kit."""

from collections.abc import Hashable, Sequence
from enum import StrEnum
from typing import TypeVar

import numpy as np
from attrs import evolve

from garou_desk.campaign.commands.conditions import check_payment
from garou_desk.campaign.fighters import bead_fighter, card_fighter, default_weapon, holding_only
from garou_desk.campaign.forms import forms_of
from garou_desk.campaign.records import Card, CardKind, Status
from garou_desk.campaign.state import Campaign
from garou_desk.lab import blows, duel, kits
from garou_desk.lab.duel import Duellist, Pair
from garou_desk.lab.games import Floats, Ints
from garou_desk.lab.kits import Loadout, Omission, Why
from garou_desk.lab.work import LARGEST_CAST, MOST_CAST_HEALTH, MOST_HEALTH, Progress, TooLarge, no_progress
from garou_desk.rules.beads import fighter as beads
from garou_desk.rules.beads.frenzy import Frenzy, frenzy_form
from garou_desk.rules.cards.fighter import Fighter
from garou_desk.rules.cards.grid import Attribute, Grid
from garou_desk.rules.effects.force import Source
from garou_desk.rules.forms import Shape
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_SCORE
from garou_desk.rules.moves import MOVES
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Form, Kind, Lasts

Bearer = TypeVar("Bearer", Source, Shape)


class Kit(StrEnum):
    """Which of her own cards each has under the card rules."""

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
    """``skipped`` is the name of each who cannot take part, and why.

    The ``fighters`` have only the cards that work throughout. Their ``loadouts``, in the same order, have the rest.
    """

    fighters: tuple[Fighter, ...]
    skipped: tuple[tuple[str, str], ...]
    loadouts: tuple[Loadout, ...] = ()


def loadout(campaign: Campaign, who: str, setup: Setup = BARE) -> Loadout:
    """She for a fight under the card rules."""
    cards = campaign.usable(who)
    chosen = [card for card in cards if _in_kit(card, setup.kit)]
    found = kits.loadout(campaign, campaign.characters[who], _unhurt(campaign, who, setup.form), chosen, System.CARDS)
    return _without(found, [card for card in cards if not _in_kit(card, setup.kit)], System.CARDS)


def bead_loadout(campaign: Campaign, who: str, form: str | None, gifts: bool, weapon: str | None = None) -> Loadout:
    """She for a bead fight. A ``form`` of None is frenzy. With ``gifts`` she has the cards that must be used, too."""
    character, status = campaign.characters[who], _unhurt(campaign, who, form or Form.HOMID)
    if form is None and character.kind is Kind.GAROU:
        status = evolve(status, frenzy=Frenzy(until=0), form=frenzy_form(bead_fighter(campaign, who, status=status)))
    cards, gear = campaign.usable(who), (CardKind.WEAPON, CardKind.ARMOUR)
    chosen = [card for card in cards if gifts or card.lasts is Lasts.ALWAYS or card.kind in gear]
    weapon = _first_weapon(campaign, who) if weapon is None else weapon
    found = kits.loadout(campaign, character, status, chosen, System.BEADS, weapon)
    return _without(found, [card for card in cards if card not in chosen], System.BEADS)


def duellist(campaign: Campaign, ready: Loadout) -> Fighter:
    """She as a duel begins, with the cards that work throughout it."""
    found = card_fighter(kits.stage(campaign, [ready]), ready.character.id, in_play=ready.playing(ready.status))
    return blows.flattened(found) if blows.is_plain(found) else found


def bead_duellist(campaign: Campaign, ready: Loadout) -> beads.Fighter:
    """She as a bead fight begins. Only held effects count (E3), since exact odds keep no book of what has landed."""
    found = bead_fighter(kits.stage(campaign, [ready]), ready.character.id, ready.weapon)
    return evolve(
        found,
        sources=tuple(map(_only_held, found.sources)),
        shapes=tuple(map(_only_held, found.shapes)),
        weapon=found.weapon and _only_held(found.weapon),
        armour=found.armour and _only_held(found.armour),
    )


def challenger(campaign: Campaign, who: str, setup: Setup, attribute: Attribute) -> tuple[Grid, set[Omission]]:
    """Her scores against a difficulty, with all of her kit that she can pay for at once; and what that leaves out."""
    rested = evolve(campaign, statuses={who: _unhurt(campaign, who, setup.form)})
    kit: list[Card] = []
    left_out = set()
    for card in campaign.usable(who):
        effects = card.effects_under(System.CARDS)
        if not _adds_to(card, attribute):
            why = None
        elif not _in_kit(card, setup.kit):
            why = Why.NOT_CHOSEN
        elif check_payment(rested, who, [*kit, card], System.CARDS):
            why = Why.UNPAID
        elif card.challenge or any(not each.held for each in effects if each.what in (*MOVES, "grid")):
            why = Why.NO_PART
        else:
            why, kit = None, [*kit, card]
        left_out |= {Omission(why, card.name)} if why else set()
        left_out |= {Omission(Why.NO_PART, card.name, each.type.name) for each in effects if each.what == "retest"}
    her, lock = evolve(_holding(campaign, who, kit, setup.form, attribute), test=attribute), Fighter(id="", name="")
    return Grid.of(lambda you, they: min(MAX_SCORE, her.read(you, they, lock)[0]), extraordinary=True), left_out


def _adds_to(card: Card, attribute: Attribute) -> bool:
    """Whether it adds to her scores in a challenge of this kind."""
    effects = card.effects_under(System.CARDS)
    by_column = card.bonus is not None or any(each.what in MOVES for each in effects)
    by_test = any(each.what == "test_bonus" and each.word.casefold() == attribute.casefold() for each in effects)
    return by_test or (by_column and card.attribute is attribute)


def _holding(campaign: Campaign, who: str, kit: Sequence[Card], form: str, attribute: Attribute) -> Fighter:
    alone = holding_only(campaign, who, [card.id for card in kit])
    # Armour is worn, and not played (W5).
    in_play = [card.id for card in kit if card.kind is not CardKind.ARMOUR]
    return card_fighter(alone, who, attribute, in_play, status=_unhurt(campaign, who, form))


def _without(found: Loadout, others: Sequence[Card], system: System) -> Loadout:
    """With those of her other cards named that would have made a difference."""
    missed = {Omission(Why.NOT_CHOSEN, card.name) for card in others if kits.bears(card, system)}
    return evolve(found, left_out=found.left_out | missed) if missed else found


def _first_weapon(campaign: Campaign, who: str) -> str:
    """Whatever she has spent of it in play."""
    return default_weapon(evolve(campaign, statuses={}), who)


def _only_held(bearer: Bearer) -> Bearer:
    return evolve(bearer, effects=tuple(effect for effect in bearer.effects if effect.held))


def _in_kit(card: Card, kit: Kit) -> bool:
    """Of the cards from format 1, only items and powers were ever in a kit."""
    if kit is Kit.NONE or (card.legacy and not card.kind.has_grid):
        return False
    return kit is Kit.ALL or card.kind.portable


def skip_reason(campaign: Campaign, who: str, attribute: Attribute = Attribute.PHYSICAL) -> str:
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
    reasons = {who: skip_reason(campaign, who) for who in among}
    able = [who for who in among if not reasons[who]]
    health = sum(campaign.characters[who].health.points for who in able)
    if len(able) > LARGEST_CAST or health > MOST_CAST_HEALTH:
        raise TooLarge(
            f"The Lab compares up to {LARGEST_CAST} characters with up to {MOST_CAST_HEALTH:,} health between them. "
            f"These are {len(able):,} with {health:,}."
        )
    skipped = tuple((campaign.name(who), why) for who, why in reasons.items() if why)
    loadouts = tuple(loadout(campaign, who, setup) for who in able)
    return Lineup(tuple(duellist(campaign, each) for each in loadouts), skipped, loadouts)


class Pairings:
    """Everyone against everyone. Those who fight alike share their duels.

    Each pair has the blows that the two deal to each other. ``distinct`` has their grids, against nobody in particular.
    """

    def __init__(self, fighters: Sequence[Fighter]) -> None:
        plain = all(map(blows.is_plain, fighters))
        keys = [Duellist.of(each) if plain else likeness(each) for each in fighters]
        models = dict(zip(keys, fighters, strict=True))
        places = {key: place for place, key in enumerate(models)}
        # Each fighter's place among the distinct duellists.
        self.places: Ints = np.array([places[key] for key in keys], dtype=np.intp)
        self.distinct = [Duellist.of(each) for each in models.values()]
        self.first, self.second = np.triu_indices(len(places), 1)
        among = zip(self.first.tolist(), self.second.tolist(), strict=True)
        self.pairs: list[Pair]
        if plain:
            self.pairs = [(self.distinct[i], self.distinct[j]) for i, j in among]
        else:
            against = blows.against_each(list(models.values()))
            self.pairs = [(against[i][j], against[j][i]) for i, j in among]

    def table(self, scores: Floats) -> Floats:
        """Row against column, from the score of each pair. The game is zero-sum, which gives the other half."""
        table = np.full((len(self.distinct), len(self.distinct)), 0.5)
        table[self.first, self.second], table[self.second, self.first] = scores, 1 - scores
        return table[np.ix_(self.places, self.places)]


def likeness(each: Fighter) -> Hashable:
    """The same for two who fight alike."""
    effects = tuple(source.effects for source in each.in_force)
    return each.grid, each.points, each.kind, each.form, each.modifiers, effects


def balance(fighters: Sequence[Fighter], progress: Progress = no_progress) -> Floats:
    """Each fighter's exact duel score against each other, row against column."""
    pairings = Pairings(fighters)
    return pairings.table(duel.scores(pairings.pairs, progress))


def averages(table: Floats) -> Floats:
    """Each one's mean score against the others."""
    found: Floats = (table.sum(axis=1) - 0.5) / (len(table) - 1) if len(table) > 1 else table.sum(axis=1)
    return found


def _unhurt(campaign: Campaign, who: str, form: str) -> Status:
    """Rested too, and with her fetishes attuned."""
    attuned = tuple(card.id for card in campaign.held(who) if card.needs_attuning)
    form = form if form in forms_of(campaign, campaign.characters[who]) else Form.HOMID
    return Status(id=who, form=form, attuned=attuned)
