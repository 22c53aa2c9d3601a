"""Keeping what effects have done: what lasts becomes a condition, and the rest changes her status."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import Condition
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads import frenzy, pulls
from garou_desk.rules.beads.fighter import Fighter
from garou_desk.rules.effects.effect import Effect, Proviso
from garou_desk.rules.facts import Fact
from garou_desk.rules.landing import Landing, pools_after
from garou_desk.rules.traits import Kind, Lasts


def keep_landings(draft: Draft, landed: Sequence[Landing]) -> None:
    """Call this once the round has been counted, since what lands is in force from the next (E4).

    Health is not here: the rules have already added it to the round's damage and healing.
    """
    for who in dict.fromkeys(each.bearer for each in landed):
        full, left = draft.campaign.characters[who].pools, fighters.pools_left(draft.campaign, who)
        if (after := pools_after(landed, who, left, full)) != left:
            draft.set_status(who, spent=full - after)
    for each in landed:
        if each.effect.type.once:
            _happen(draft, each.bearer, each.effect)
        else:
            conditions.attach(draft, each.bearer, _condition(draft, each))


def end_hiding(draft: Draft, attackers: Iterable[str]) -> None:
    """Attacking ends her hiding (X1)."""
    for who in attackers:
        if draft.campaign.status(who).hiding:
            draft.set_status(who, hiding=False)
            fact = Fact("goes_into_hiding", who=draft.campaign.named(who), yes=False)
            draft.log(Entry.EVENT, fact, Fact("attack_ends_hiding", "X1"), public=True)


def risks_frenzy(campaign: Campaign, fighter: Fighter) -> bool:
    """Whether she could fail a frenzy test now. One that she cannot fail is never asked for."""
    settings = campaign.settings
    return frenzy.is_at_risk(fighter, pulls.frenzy(fighter, settings.moon, settings.tables, settings.house))


def _condition(draft: Draft, landing: Landing) -> Condition:
    """Its proviso was tested as it landed, and only its rule system still matters (E3)."""
    effect, card = landing.effect, draft.campaign.cards.get(landing.source.id)
    grid = effect.what == "grid"
    borne = Effect(effect.what, effect.by, word=effect.word, only=Proviso(system=effect.only.system))
    condition = Condition(id=draft.world.new_id(), name=landing.source.name, lasts=Lasts.ROUNDS, rounds=effect.rounds)
    return evolve(
        condition,
        origin=landing.origin,
        effects=() if grid else (borne,),
        bonus=card.bonus if card and grid else None,
        attribute=card.attribute if card else None,
    )


def _happen(draft: Draft, who: str, effect: Effect) -> None:
    """The effects that happen once, where they have a meaning."""
    fighter = fighters.bead_fighter(draft.campaign, who)
    match effect.what:
        case "form" if fighter.can_take(effect.word):
            if hindrances := frenzy.check_form(fighter, effect.word):
                draft.log(Entry.REMINDER, hindrances[0])
            else:
                draft.set_status(who, form=effect.word)
        case "frenzy_test" if fighter.kind is Kind.GAROU and risks_frenzy(draft.campaign, fighter):
            draft.set_status(who, provoked=True)
        case "hiding":
            draft.set_status(who, hiding=True)
        case "sideways":
            draft.set_status(who, umbra=not fighter.umbra)
