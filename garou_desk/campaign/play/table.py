"""What the Storyteller can do in any kind of fight: phases, cards in play, overrides, foes that play themselves."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import BeadFight, Challenge, Duel, Mob, Phase
from garou_desk.campaign.play import challenge, duel, mob, rounds, upkeep
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.reasons import Override, Reason, Ruled
from garou_desk.rules.traits import Temperament


def within(draft: Draft, key: str, command: Callable[[Draft], object]) -> None:
    """Carry out any command as part of a fight, so that its undo and its chronicle cover it."""
    draft.describe("", draft.campaign.fights.get(key))
    command(draft)


def rename(draft: Draft, key: str, name: str) -> None:
    fight = draft.campaign.fights[key]
    draft.describe(f"Rename {fight.name}", fight)
    draft.put(evolve(fight, name=name))


def set_phase(draft: Draft, key: str, phase: Phase) -> None:
    """Go to a phase, and start its countdown afresh."""
    fight = draft.campaign.fights[key]
    if phase not in fight.PHASES:
        raise Refusal(f"A {fight.style} has no such phase.")
    draft.describe(f"Phase: {phase}", fight, merge=f"{key}:{fight.round}:phase")
    draft.put(evolve(fight, phase=phase, since=draft.world.now()))


def next_phase(draft: Draft, key: str) -> None:
    """Step on, as far as Resolve. Only resolving the round goes further."""
    fight = draft.campaign.fights[key]
    if isinstance(fight, Duel) and fight.phase is Phase.MOVE:
        set_phase(draft, key, Phase.DECIDE)
    elif fight.phase in fight.PHASES and fight.PHASES.index(fight.phase) < fight.PHASES.index(Phase.RESOLVE):
        set_phase(draft, key, fight.PHASES[fight.PHASES.index(fight.phase) + 1])


def play_cards(draft: Draft, key: str, who: str, cards: Sequence[str]) -> None:
    """Choose her cards in play. They stay until changed, and are paid for as rounds resolve (C5)."""
    fight, name = draft.campaign.fights[key], draft.campaign.name(who)
    draft.describe(f"{name}'s cards in play", fight)
    held = draft.campaign.characters[who].cards
    added = [card for card in cards if card not in (*held, *fight.in_play.get(who, ()))]
    draft.refuse(Illegal("C5", f"{name} does not hold {draft.campaign.name(card)}.") for card in added)
    chosen: dict[str, Any] = {"in_play": {**fight.in_play, who: tuple(cards)}}
    match fight:
        case Duel():
            rounds.amend(draft, fight, duel.tidied(draft.campaign, evolve(fight, **chosen)), duel.problems)
        case Mob():
            rounds.amend(draft, fight, evolve(fight, **chosen), mob.problems)
        case Challenge():
            rounds.amend(draft, fight, evolve(fight, **chosen), challenge.problems)
        case _:
            raise Refusal(f"A {fight.style} has no cards in play.")


def override(draft: Draft, key: str, ruling: Override) -> None:
    """Put the Storyteller's figure in place of the rules' for this round."""
    fight, name = draft.campaign.fights[key], draft.campaign.name
    yes = "yes" if ruling.value else "no"
    text = {
        Ruled.SCORE: f"{name(ruling.who)} scores {ruling.value}",
        Ruled.ESCAPE: f"does {name(ruling.who)} escape? {yes}",
        Ruled.PULL: f"{name(ruling.who)} Pulls {ruling.value}",
        Ruled.HOLD: f"does {name(ruling.who)} hold? {yes}",
        Ruled.THROW: f"does {name(ruling.who)} take the throw? {yes}",
    }[ruling.what] + (f" (against {name(ruling.target)})" if ruling.target else "")
    draft.describe("Override", fight)
    subject = (ruling.what, ruling.who, ruling.target)
    kept = tuple(each for each in fight.overrides if (each.what, each.who, each.target) != subject)
    fight = evolve(fight, overrides=(*kept, ruling))
    draft.put(upkeep.tidied(draft, fight) if isinstance(fight, BeadFight) else fight)
    reasons = [Reason("", ruling.note)] if ruling.note else []
    draft.log(Entry.OVERRIDE, f"Override: {text}", (ruling.who, ruling.target), reasons)


def set_autoplay(draft: Draft, key: str, who: str, temperament: Temperament | None) -> None:
    """Let a foe play itself, or with None take it back in hand."""
    fight = draft.campaign.fights[key]
    draft.describe(f"{draft.campaign.name(who)} {'plays itself' if temperament else 'is played by hand'}", fight)
    autoplay = {other: how for other, how in {**fight.autoplay, who: temperament}.items() if how}
    draft.put(upkeep.committed(draft, evolve(fight, autoplay=autoplay)))
