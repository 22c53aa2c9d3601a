"""Starting a fight, coming and going, and closing it."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign import fighters, standing
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import cast, conditions
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import (
    AnyFight,
    BeadFight,
    Challenge,
    Duel,
    Encounter,
    Entrant,
    Mob,
    Narration,
    Phase,
    Sides,
    Style,
)
from garou_desk.campaign.play import rounds, upkeep
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads.declarations import check_duellists
from garou_desk.rules.cards import challenge, duel, mob
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.reasons import Reason, counted
from garou_desk.rules.traits import Temperament


def entry_warnings(campaign: Campaign, entrants: Sequence[Entrant]) -> list[str]:
    """Which of these are dead, down or in a fight already. None of that bars them."""
    warnings = []
    for who in (entrant.who for entrant in entrants if not entrant.copies and entrant.who in campaign.characters):
        name, flags = campaign.name(who), standing.flags(campaign, who)
        warnings += [f"{name} is {flag}." for flag in flags if flag in (standing.Flag.DEAD, standing.Flag.DOWN)]
        warnings += [f"{name} is also in {fight.name}." for fight in campaign.fights_of(who)]
    return warnings


def start(draft: Draft, encounter: Encounter) -> str:
    """Start a fight, and return its id."""
    style, terms = encounter.style, encounter.terms
    named = [entrant.who for side in encounter.sides for entrant in side if not entrant.copies]
    if len(set(named)) < len(named):
        raise Refusal("Someone is listed twice.")
    against_card = style is Style.STATIC and terms.difficulty in draft.campaign.cards
    if not encounter.sides[0] or not (encounter.sides[1] or against_card or style is Style.NARRATION):
        raise Refusal("Each side needs someone. Type part of a name, and press Enter.")
    taken = [fight.name for fight in draft.campaign.fights.values()]
    name = cast.unused_name(encounter.name.strip() or style.capitalize(), taken)
    draft.describe(f"Start {name}")
    autoplay: dict[str, Temperament] = {}
    first = _enter(draft, encounter.sides[0], autoplay)
    sides = (first, () if against_card else _enter(draft, encounter.sides[1], autoplay))
    common = {"id": draft.world.new_id(), "name": name, "sides": sides, "since": draft.world.now()}
    fight = _opened(draft, encounter, {**common, "autoplay": autoplay}, against_card)
    draft.describe("", fight)
    _log_start(draft, fight, terms.difficulty if against_card else "")
    draft.refuse(_objections(fight, encounter.agreed) + _missing_cards(draft.campaign, fight, fight.members))
    draft.put(upkeep.committed(draft, upkeep.tidied(draft, fight)))
    return fight.id


def join(draft: Draft, key: str, side: int, entrant: Entrant) -> None:
    fight = draft.campaign.fights[key]
    name = draft.campaign.name(entrant.who)
    draft.describe(f"{name} joins", fight)
    if not entrant.copies and entrant.who in fight.remaining:
        raise Refusal(f"{name} is in this fight already.")
    if isinstance(fight, Challenge) and side:
        raise Refusal("A challenge has one target. Others can lend the attacker a hand (T1).")
    if not entrant.copies and entrant.who in fight.gone:
        draft.refuse([Illegal("M9" if isinstance(fight, Mob) else "D6", f"{name} has left, with no return.")])
    elif isinstance(fight, Duel | Mob):
        counting = fight.round == 1 and fight.phase is Phase.JOIN
        draft.refuse(duel.check_entry(name, counting, "M1" if isinstance(fight, Mob) else "D1"))
    if isinstance(fight, BeadFight) and fight.klaive:
        draft.refuse(check_duellists(len(fight.remaining) + 1))
    autoplay = dict(fight.autoplay)
    newcomers = _enter(draft, [entrant], autoplay)
    draft.refuse(_missing_cards(draft.campaign, fight, newcomers))
    gone = tuple(who for who in fight.gone if who not in newcomers)
    fight = evolve(fight, sides=_placed(fight.sides, newcomers, side), gone=gone, autoplay=autoplay)
    if isinstance(fight, BeadFight):
        fight = evolve(
            fight, wielding={**_weapons(draft.campaign, newcomers), **fight.wielding}, klaive=False, calm_klaive=False
        )
    elif isinstance(fight, Challenge):
        fight = evolve(fight, aid={**fight.aid, **dict.fromkeys(newcomers, 1)})
    for who in newcomers:
        draft.log(Entry.EVENT, f"{draft.campaign.name(who)} joins", [who], public=True)
    draft.put(upkeep.committed(draft, upkeep.tidied(draft, fight)))


def leave(draft: Draft, key: str, who: str) -> None:
    """She walks out between rounds: a Fair Escape from a mob (M9), and only by override from a duel."""
    fight, name = draft.campaign.fights[key], draft.campaign.name(who)
    draft.describe(f"{name} leaves", fight)
    if isinstance(fight, Challenge):
        if who not in fight.sides[0][1:]:
            raise Refusal("A party cannot leave a challenge. End it instead.")
        in_play = {other: cards for other, cards in fight.in_play.items() if other != who}
        draft.put(evolve(fight, sides=_placed(fight.sides, [who], None), in_play=in_play))
        return
    if isinstance(fight, Duel):
        draft.refuse([Illegal("D6", f"{name} can only leave a duel by a retreat.")])
    why = [Reason("M9", "a Fair Escape, with no return")] if isinstance(fight, Mob) else []
    draft.log(Entry.EVENT, f"{name} leaves the fight", [who], why, public=True)
    _departed(draft, evolve(fight, gone=(*fight.gone, who), waived=()), fight.side_of(who))


def change_sides(draft: Draft, key: str, who: str) -> None:
    fight, name = draft.campaign.fights[key], draft.campaign.name(who)
    if isinstance(fight, Challenge):
        raise Refusal("Nobody changes sides in a challenge.")
    draft.describe(f"{name} changes sides", fight)
    side = fight.side_of(who)
    draft.log(Entry.EVENT, f"{name} changes sides", [who], [Reason("M9", "between rounds")], public=True)
    _departed(draft, evolve(fight, sides=_placed(fight.sides, [who], 1 - side), waived=()), side)


def end(draft: Draft, key: str) -> None:
    """Stop by agreement (M9), or on the Storyteller's word. The fight stays on show until it is closed."""
    fight = draft.campaign.fights[key]
    draft.describe(f"End {fight.name}", fight)
    if not fight.over:
        why = [Reason("M9", "the leaders agree to stop")] if isinstance(fight, Mob) else []
        line = rounds.log_milestone(draft, fight, f"The {fight.style} ends", why)
        draft.put(evolve(fight, over=True, last_lines=(*fight.last_lines, line)))


def close(draft: Draft, key: str) -> None:
    """Put the fight away. Wounds stay; its extras and its conditions go, and armour wears."""
    fight = draft.campaign.fights[key]
    draft.describe(f"Close {fight.name}", fight)
    end(draft, key)
    draft.remove(fight)
    wears = fight.round > 1 if isinstance(fight, BeadFight) else isinstance(fight, Narration) and fight.wears_armour
    for who in fight.members:
        if wears and (armour := fighters.armour_card(draft.campaign, who)) and armour.uses:
            conditions.use_up(draft, who, armour)
            left = counted(fighters.uses_left(draft.campaign.status(who), armour) or 0, "fight")
            text = f"{draft.campaign.name(who)}'s {armour.name} wears"
            draft.log(Entry.EVENT, text, [who], [Reason("W5", f"good for {left} more")])
        conditions.fight_closed(draft, who, key)
        elsewhere = any(who in other.members for other in draft.campaign.fights.values())
        if draft.campaign.characters[who].extra and not elsewhere:
            cast.delete_character(draft, who)


def save_encounter(draft: Draft, encounter: Encounter) -> str:
    """Keep a fight ready to start. One of the same name is replaced."""
    if not encounter.name.strip() or not any(encounter.sides):
        raise Refusal("An encounter needs a name, and someone in it.")
    same = (e.id for e in draft.campaign.encounters.values() if e.name.casefold() == encounter.name.casefold())
    encounter = evolve(encounter, id=next(same, None) or draft.world.new_id())
    draft.describe(f"Save the encounter {encounter.name}")
    draft.put(encounter)
    return encounter.id


def delete_encounter(draft: Draft, key: str) -> None:
    encounter = draft.campaign.encounters[key]
    draft.describe(f"Delete the encounter {encounter.name}")
    draft.remove(encounter)


def carried_over(fight: AnyFight) -> dict[str, Any]:
    """What a fight keeps when it turns into another kind."""
    kept = ("id", "name", "sides", "round", "gone", "autoplay", "last_lines")
    return {name: getattr(fight, name) for name in kept}


def _enter(draft: Draft, entrants: Sequence[Entrant], autoplay: dict[str, Temperament]) -> tuple[str, ...]:
    entered = []
    for entrant in entrants:
        if (model := draft.campaign.characters.get(entrant.who)) is None:
            raise Refusal("One of the fighters is no longer in the cast.")
        copies = [
            cast.add_character(draft, model, model.name, numbered=True, extra=True, player="", hidden=entrant.hidden)
            for _ in range(entrant.copies)
        ]
        if entrant.hidden and not copies:
            draft.put(evolve(model, hidden=True))
        for who in copies or [model.id]:
            entered.append(who)
            if entrant.temperament:
                autoplay[who] = entrant.temperament
    return tuple(entered)


def _log_start(draft: Draft, fight: AnyFight, difficulty: str) -> None:
    name = draft.campaign.name
    hidden = [who for who in fight.members if draft.campaign.characters[who].hidden]
    seen = [", ".join(name(who) for who in side if who not in hidden) for side in fight.sides]
    parties = [names or "someone" * bool(side) for names, side in zip(seen, fight.sides, strict=True)]
    text = " against ".join(filter(None, (*parties, name(difficulty) if difficulty else "")))
    why = [Reason("", f"hidden: {', '.join(map(name, hidden))}")] if hidden else []
    rounds.log_milestone(draft, fight, f"{fight.style.capitalize()}: {text}", why)


def _opened(draft: Draft, encounter: Encounter, common: dict[str, Any], against_card: bool) -> AnyFight:
    first, second = common["sides"]
    match encounter.style:
        case Style.DUEL:
            return Duel(**common)
        case Style.MOB:
            # Whoever attacked or was attacked first leads, until the side names another (M1).
            return Mob(**common, leaders=(first[0], second[0]))
        case Style.STATIC | Style.JUDGED:
            if len(second) > 1:
                raise Refusal("A challenge has one target. Others can lend the attacker a hand (T1).")
            terms = encounter.terms if against_card else evolve(encounter.terms, difficulty="")
            judged, aid = encounter.style is Style.JUDGED, dict.fromkeys(first[1:], 1)
            return Challenge(**common, phase=Phase.DECIDE, judged=judged, terms=terms, aid=aid)
        case Style.BEADS | Style.KLAIVE:
            wielding = _weapons(draft.campaign, first + second)
            return BeadFight(**common, phase=Phase.MOVE, klaive=encounter.style is Style.KLAIVE, wielding=wielding)
    return Narration(**common)


def _weapons(campaign: Campaign, members: Sequence[str]) -> dict[str, str]:
    return {who: weapon for who in members if (weapon := fighters.default_weapon(campaign, who))}


def _objections(fight: AnyFight, agreed: bool) -> list[Illegal]:
    if isinstance(fight, Duel):
        return duel.check_agreement(fight.sides, agreed)
    if isinstance(fight, Challenge):
        return challenge.check_attribute(fight.terms.attribute, fight.judged)
    return check_duellists(len(fight.members)) if isinstance(fight, BeadFight) and fight.klaive else []


def _missing_cards(campaign: Campaign, fight: AnyFight, members: Sequence[str]) -> list[Illegal]:
    if isinstance(fight, BeadFight | Narration):
        return []
    needed = Attribute.MOB if isinstance(fight, Mob) else Attribute.PHYSICAL
    if isinstance(fight, Challenge):
        needed, members = fight.terms.attribute, [who for who in members if who not in fight.sides[0][1:]]
    stand_in = "the Physical card" if needed is Attribute.MOB else "the average human's"
    return [
        Illegal("C3", f"{campaign.name(who)} has no {needed} card. An override uses {stand_in}.")
        for who in members
        if needed not in campaign.characters[who].grids
    ]


def _placed(sides: Sides, movers: Sequence[str], side: int | None) -> Sides:
    first, second = (
        tuple(who for who in members if who not in movers) + (tuple(movers) if index == side else ())
        for index, members in enumerate(sides)
    )
    return first, second


def _departed(draft: Draft, fight: AnyFight, side: int) -> None:
    """Store a fight that someone has just left on this side."""
    fight = upkeep.tidied(draft, fight)
    remaining = len(fight.on_side(side))
    if isinstance(fight, Mob) and mob.becomes_duel(remaining):
        why = [Reason("M9", "a side is down to one member")]
        rounds.log_milestone(draft, fight, "The mob goes on as a duel", why)
        aims = {who: (target,) for who, target in fight.orders.targets.items() if target}
        as_duel = Duel(**carried_over(fight), aims=aims, phase=Phase.DECIDE, since=draft.world.now())
        fight = upkeep.committed(draft, as_duel)
    elif isinstance(fight, Mob) and not all(fight.leaders):
        fight = rounds.in_phase(draft, fight, Phase.LEADERS)
    draft.put(fight)
    if not remaining and isinstance(fight, Mob | BeadFight):
        end(draft, fight.id)
