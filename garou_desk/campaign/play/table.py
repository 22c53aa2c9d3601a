"""What the Storyteller can do in any kind of fight: phases, cards in play, overrides, foes that play themselves."""

from collections.abc import Callable, Sequence

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Phase
from garou_desk.campaign.play import rounds
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.rules.beads import frenzy
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact, noted
from garou_desk.rules.reasons import Override, Ruled
from garou_desk.rules.traits import Form, Temperament, check_held, check_shift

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


def play_cards(draft: Draft, key: str, who: str, cards: Sequence[str]) -> None:
    """Choose her cards in play. They stay until changed, and are paid for as rounds resolve (C5)."""
    campaign = draft.campaign
    fight, character = campaign.fights[key], campaign.characters[who]
    draft.describe(Fact("do_cards", who=character.named), fight)
    for card in cards:
        draft.refuse(check_held(character.named, campaign.named(card), (*character.cards, *fight.in_play.get(who, ()))))
    kind, chosen = kind_of(fight), evolve(fight, in_play={**fight.in_play, who: tuple(cards)})
    rounds.store_entry(draft, fight, kind.with_cards_changed(campaign, chosen), kind.problems)


def override(draft: Draft, key: str, ruling: Override) -> None:
    """Put the Storyteller's figure in place of the rules' for this round."""
    fight, named = draft.campaign.fights[key], draft.campaign.named
    draft.describe(Fact("do_override"), fight)
    subject = (ruling.what, ruling.who, ruling.target)
    kept = tuple(each for each in fight.overrides if (each.what, each.who, each.target) != subject)
    draft.put(kind_of(fight).tidied(draft, evolve(fight, overrides=(*kept, ruling))))
    target = named(ruling.target) if ruling.target else None
    fact = Fact(_RULINGS[ruling.what], who=named(ruling.who), target=target, amount=ruling.value)
    draft.log(Entry.OVERRIDE, fact, *noted(ruling.note))


def take_form(draft: Draft, who: str, form: Form) -> None:
    """A free change of form: between the rounds of a card fight (C6), or outside combat (F2)."""
    campaign = draft.campaign
    fighter = fighters.bead_fighter(campaign, who)
    if form is fighter.form:
        return
    fact = Fact("takes_form", who=fighter.named, form=form)
    draft.describe(fact)
    draft.refuse(check_shift(fighter.named, fighter.kind, form, "C6") + frenzy.check_form(fighter, form))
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
