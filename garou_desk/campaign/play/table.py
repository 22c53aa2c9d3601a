"""What the Storyteller can do in any kind of fight: phases, cards in play, overrides, foes that play themselves."""

from collections.abc import Callable

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import CardUse, Fight, Phase
from garou_desk.campaign.play import kit, rounds
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.records import Card, Condition
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads import frenzy
from garou_desk.rules.being import check_shift
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact, noted
from garou_desk.rules.reasons import Event, Happening, Override, Ruled
from garou_desk.rules.traits import Temperament, check_held

_RULINGS = {
    Ruled.SCORE: "score_ruled",
    Ruled.ESCAPE: "escape_ruled",
    Ruled.PULL: "size_ruled",
    Ruled.HOLD: "hold_ruled",
    Ruled.THROW: "throw_ruled",
}


def within(draft: Draft, key: str, command: Callable[[Draft], object]) -> None:
    """Carry out any command as part of a fight, so that its undo and its chronicle cover it."""
    draft.belongs_to(draft.campaign.fights.get(key))
    command(draft)


def rename(draft: Draft, key: str, name: str) -> None:
    fight = draft.campaign.fights[key]
    draft.describe(Fact("do_rename", subject=fight.named), fight)
    draft.put(evolve(fight, name=name))


def set_phase(draft: Draft, key: str, phase: Phase) -> None:
    """Go to a phase, and start its countdown afresh."""
    fight = draft.campaign.fights[key]
    if phase not in kind_of(fight).phases:
        raise Refusal(Fact("no_such_phase", kind=fight.style))
    draft.describe(Fact("do_phase", phase=phase), fight, merge=f"{key}:{fight.round}:phase")
    draft.put(evolve(fight, phase=phase, since=draft.world.now()))


def next_phase(draft: Draft, key: str) -> None:
    fight = draft.campaign.fights[key]
    if phase := kind_of(fight).next_phase(fight):
        set_phase(draft, key, phase)


def resolve(draft: Draft, key: str) -> None:
    """Play the round as entered, whatever the kind of fight."""
    kind_of(draft.campaign.fights[key]).resolve(draft, key)


def use_card(draft: Draft, key: str, who: str, choice: CardUse) -> None:
    """Choose a card for this round, or aim it afresh. It is paid for as the round resolves (E1)."""
    campaign = draft.campaign
    fight, owner, card = campaign.fights[key], campaign.named(who), campaign.cards[choice.card]
    aiming = any(use.card == card.id for use in fight.chosen.get(who, ()))
    draft.describe(Fact("do_aim_card" if aiming else "do_use", who=owner, card=card.named), fight)
    at_hand = [*(each.id for each in campaign.usable(who)), *(use.card for use in fight.cards_of(who))]
    draft.refuse(check_held(owner, card.named, at_hand))
    if absent := [target for target in choice.targets or () if target not in fight.members]:
        raise Refusal(Fact("not_in_fight", who=campaign.named(absent[0])))
    others = tuple(use for use in fight.chosen.get(who, ()) if use.card != card.id)
    changed = evolve(fight, chosen={**fight.chosen, who: (*others, choice)})
    if kind_of(fight).keeps_cards_in_play and kit.stays_in_play(card):
        playing = tuple(dict.fromkeys((*fight.in_play.get(who, ()), card.id)))
        changed = evolve(changed, in_play={**fight.in_play, who: playing})
    _store_cards(draft, fight, changed, who)


def put_away(draft: Draft, key: str, who: str, card: str) -> None:
    """She no longer uses the card. One that is paid for goes on working, until it is ended."""
    fight = draft.campaign.fights[key]
    draft.describe(Fact("do_put_away", who=draft.campaign.named(who), card=draft.campaign.named(card)), fight)
    _store_cards(draft, fight, fight.without_card(who, card), who)


def _store_cards(draft: Draft, old: Fight, new: Fight, who: str) -> None:
    kind = kind_of(old)
    rounds.store_entry(draft, old, kind.with_cards_changed(draft, new, who), kind.problems)


def override(draft: Draft, key: str, ruling: Override) -> None:
    """Put the Storyteller's figure in place of the rules' for this round."""
    fight, named = draft.campaign.fights[key], draft.campaign.named
    draft.describe(Fact("do_override"), fight)
    subject = (ruling.what, ruling.who, ruling.target)
    kept = tuple(each for each in fight.overrides if (each.what, each.who, each.target) != subject)
    draft.put(kind_of(fight).tidied(draft, evolve(fight, overrides=(*kept, ruling))))
    if ruling.what is Ruled.EFFECT:
        fact = _effect_ruled(draft.campaign, ruling)
    else:
        target = named(ruling.target) if ruling.target else None
        fact = Fact(_RULINGS[ruling.what], who=named(ruling.who), target=target, amount=ruling.value)
    draft.log(Entry.OVERRIDE, fact, *noted(ruling.note))


def effects_ruled(campaign: Campaign, fight: Fight) -> list[Event]:
    """For a preview, where an effect that has been stopped would leave no trace."""
    return [
        Event(Happening.REMINDER, each.who, _effect_ruled(campaign, each), tuple(noted(each.note)), each.target)
        for each in fight.overrides
        if each.what is Ruled.EFFECT
    ]


def _effect_ruled(campaign: Campaign, ruling: Override) -> Fact:
    who, name = campaign.named(ruling.who), _effect_name(campaign, ruling.who, ruling.target)
    return Fact("effect_ruled", who=who, name=name, amount=ruling.value, figure=ruling.value or None)


def _effect_name(campaign: Campaign, who: str, key: str) -> Fact | str:
    """From its key: the card or the condition that it is on, and what it is."""
    source, _, index = key.rpartition(":")
    records: dict[str, Card | Condition] = {each.id: each for each in campaign.status(who).conditions}
    records |= campaign.cards
    record = records.get(source) or campaign.form_cards.get(source)
    if record is None:
        return Fact("an_effect")
    # A landed grid is no effect of its condition, and a card may have been edited since.
    named = record.effects[int(index) : int(index) + 1]
    return Fact("card_effect", card=record.name, effect=named[0].fact()) if named else record.name


def take_form(draft: Draft, who: str, form: str) -> None:
    """A free change of form: between the rounds of a card fight (C6), or outside combat (F2)."""
    campaign = draft.campaign
    fighter = fighters.bead_fighter(campaign, who)
    if form == fighter.form:
        return
    fact = Fact("takes_form", who=fighter.named, form=fighter.shape_of(form).name)
    draft.describe(fact)
    draft.refuse(check_shift(fighter, form, "C6") + frenzy.check_form(fighter, form))
    objections = [each for fight in campaign.fights_of(who) for each in kind_of(fight).check_free_shift(fighter.named)]
    draft.refuse(objections[:1])
    draft.set_status(who, form=form)
    draft.log(Entry.EVENT, fact, public=True)


def set_autoplay(draft: Draft, key: str, who: str, temperament: Temperament | None) -> None:
    """Let a foe play itself, or with None take it back in hand."""
    fight = draft.campaign.fights[key]
    draft.describe(Fact("do_autoplay", who=draft.campaign.named(who), yes=temperament is not None), fight)
    autoplay = {other: how for other, how in {**fight.autoplay, who: temperament}.items() if how}
    draft.put(kind_of(fight).with_autoplay(draft, evolve(fight, autoplay=autoplay)))
