"""Starting a fight, coming and going, and closing it."""

from collections.abc import Sequence

from attrs import evolve

from garou_desk.campaign import fighters, secrets
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import cast, conditions
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Encounter, Entrant, Fight
from garou_desk.campaign.play import crossing, rounds
from garou_desk.campaign.play.kinds import KINDS, kind_of
from garou_desk.campaign.play.narration import Narration, NarrationKind
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.health import State
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.systems import Feature, System, has
from garou_desk.rules.traits import Temperament, check_return


def entry_warnings(campaign: Campaign, entrants: Sequence[Entrant], style: str) -> list[Fact]:
    """Which of these are dead, down, in a fight already, or ill-equipped for this kind. None of that bars them."""
    warnings = []
    for who in (entrant.who for entrant in entrants if not entrant.copies and entrant.who in campaign.characters):
        fighter = fighters.card_fighter(campaign, who)
        if fighter.state is not State.STANDING:
            warnings.append(Fact("is_in_plight", who=fighter.named, plight=fighter.plight))
        warnings += [Fact("also_in", who=fighter.named, fight=fight.named) for fight in campaign.fights_of(who)]
    return warnings + KINDS[style].warnings(
        campaign, [each.who for each in entrants if each.who in campaign.characters]
    )


def start(draft: Draft, encounter: Encounter) -> str:
    """Start a fight, and return its id."""
    kind = KINDS[encounter.style]
    named = [entrant.who for side in encounter.sides for entrant in side if not entrant.copies]
    if len(set(named)) < len(named):
        raise Refusal(Fact("listed_twice"))
    against_card = "difficulty" in kind.terms and encounter.terms.difficulty in draft.campaign.cards
    if not encounter.sides[0] or (kind.needs_opponents and not encounter.sides[1] and not against_card):
        raise Refusal(Fact("side_empty"))
    taken = [fight.name for fight in draft.campaign.fights.values()]
    name = cast.unused_name(encounter.name.strip() or kind.name.capitalize(), taken)
    draft.describe(Fact("do_start", subject=name))
    autoplay: dict[str, Temperament] = {}
    first = _enter(draft, encounter.sides[0], autoplay)
    sides = (first, () if against_card else _enter(draft, encounter.sides[1], autoplay))
    shared = {"id": draft.world.new_id(), "name": name, "sides": sides, "since": draft.world.now()}
    fight: Fight = kind.opened(draft, encounter, {**shared, "autoplay": autoplay})
    draft.belongs_to(fight)
    _log_start(draft, fight)
    draft.refuse(kind.check_sides([len(side) for side in sides], encounter.agreed) + kind.check_terms(encounter.terms))
    draft.refuse(kind.check_members(draft.campaign, fight, fight.members))
    fight = crossing.with_offers(draft.campaign, fight, fight.members)
    draft.put(kind.with_autoplay(draft, kind.tidied(draft, fight)))
    return fight.id


def join(draft: Draft, key: str, side: int, entrant: Entrant) -> None:
    """Bring someone, or copies of her, into a fight that has begun."""
    fight = draft.campaign.fights[key]
    who = Named("", entrant.foe.name) if entrant.foe else draft.campaign.named(entrant.who)
    kind = kind_of(fight)
    draft.describe(Fact("joins", who=who), fight)
    if not entrant.copies and entrant.who in fight.remaining:
        raise Refusal(Fact("already_fighting", who=who))
    returning = [] if entrant.copies else check_return(who, fight.gone, kind.no_return_rule)
    late = kind.check_join(fight, who, side)
    draft.refuse(returning or late)
    autoplay = dict(fight.autoplay)
    newcomers = _enter(draft, [entrant], autoplay)
    draft.refuse(kind.check_members(draft.campaign, fight, newcomers))
    gone = tuple(other for other in fight.gone if other not in newcomers)
    fight = evolve(fight, sides=fight.with_moved(newcomers, side), gone=gone, autoplay=autoplay)
    fight = crossing.with_offers(draft.campaign, kind.joined(draft.campaign, fight, newcomers), newcomers)
    for newcomer in newcomers:
        draft.log(Entry.EVENT, Fact("joins", who=draft.campaign.named(newcomer)), public=True)
    draft.put(kind.with_autoplay(draft, kind.tidied(draft, fight)))


def leave(draft: Draft, key: str, who: str) -> None:
    """She walks out between rounds."""
    fight = draft.campaign.fights[key]
    draft.describe(Fact("do_leave", who=draft.campaign.named(who)), fight)
    _store_departure(draft, kind_of(fight).leave(draft, fight, who), fight.side_of(who))


def change_sides(draft: Draft, key: str, who: str) -> None:
    fight = draft.campaign.fights[key]
    draft.describe(Fact("changes_sides", who=draft.campaign.named(who)), fight)
    _store_departure(draft, kind_of(fight).change_sides(draft, fight, who), fight.side_of(who))


def narrate(draft: Draft, key: str) -> None:
    """Step in, at any phase (N1). A half-entered round is dropped; undo brings it back."""
    fight = draft.campaign.fights[key]
    if fight.style == NarrationKind.name:
        return
    draft.describe(Fact("do_narrate"), fight)
    draft.put(Narration(**fight.carried_over(), wears_armour=kind_of(fight).wears_armour(fight)))
    rounds.log_milestone(draft, fight, Fact("steps_in"), Fact("was_kind", "N1", kind=fight.style))


def end(draft: Draft, key: str) -> None:
    """Stop by agreement, or on the Storyteller's word. The fight stays on show until it is closed."""
    fight = draft.campaign.fights[key]
    draft.describe(Fact("do_end", subject=fight.named), fight)
    if not fight.over:
        ending = Fact("fight_ends", kind=fight.style)
        line = rounds.log_milestone(draft, fight, ending, *kind_of(fight).stopping_reasons)
        draft.put(evolve(fight, over=True, last_lines=(*fight.last_lines, line)))


def close(draft: Draft, key: str) -> None:
    """Put the fight away. Wounds stay; its extras and its conditions go, and armour wears."""
    fight = draft.campaign.fights[key]
    draft.describe(Fact("do_close", subject=fight.named), fight)
    end(draft, key)
    draft.remove(fight)
    for who in fight.members:
        if kind_of(fight).wears_armour(fight):
            _wear_armour(draft, who, kind_of(fight).systems)
        conditions.fight_closed(draft, who, key)
        elsewhere = any(who in other.members for other in draft.campaign.fights.values())
        if draft.campaign.characters[who].extra and not elsewhere:
            cast.delete_character(draft, who)


def save_encounter(draft: Draft, encounter: Encounter) -> str:
    """Keep a fight ready to start. One of the same name is replaced."""
    if not encounter.name.strip() or not any(encounter.sides):
        raise Refusal(Fact("encounter_incomplete"))
    same = (e.id for e in draft.campaign.encounters.values() if e.name.casefold() == encounter.name.casefold())
    encounter = evolve(encounter, id=next(same, None) or draft.world.new_id())
    draft.describe(Fact("do_save_encounter", name=encounter.name))
    draft.put(encounter)
    return encounter.id


def delete_encounter(draft: Draft, key: str) -> None:
    encounter = draft.campaign.encounters[key]
    draft.describe(Fact("do_delete_encounter", name=encounter.name))
    draft.remove(encounter)


def _enter(draft: Draft, entrants: Sequence[Entrant], autoplay: dict[str, Temperament]) -> tuple[str, ...]:
    entered = []
    for entrant in entrants:
        model = entrant.foe.model() if entrant.foe else draft.campaign.characters.get(entrant.who)
        if model is None:
            raise Refusal(Fact("not_in_cast"))
        hidden = secrets.enters_hidden(draft.campaign, entrant)
        copies = [cast.add_extra(draft, model, hidden) for _ in range(entrant.copies)]
        if hidden and not copies:
            draft.put(evolve(model, hidden=True))
        for who in copies or [model.id]:
            entered.append(who)
            if entrant.temperament:
                autoplay[who] = entrant.temperament
    return tuple(entered)


def _log_start(draft: Draft, fight: Fight) -> None:
    """The line names only those whom the players can see. Its reason lists the others."""
    campaign, sides = draft.campaign, []
    hidden = tuple(campaign.named(who) for who in fight.members if secrets.is_hidden(campaign, who))
    for side in filter(None, (*fight.sides, fight.party_cards)):
        seen = tuple(who for who in map(campaign.named, side) if who not in hidden)
        sides.append(seen or Fact("someone"))
    why = [Fact("hidden", members=hidden)] if hidden else []
    rounds.log_milestone(draft, fight, Fact("fight_starts", kind=fight.style, sides=tuple(sides)), *why)


def _store_departure(draft: Draft, fight: Fight, side: int) -> None:
    draft.put(fight)
    if kind_of(fight).ends_with_an_empty_side and not fight.on_side(side):
        end(draft, fight.id)


def _wear_armour(draft: Draft, who: str, systems: Sequence[System]) -> None:
    """Under the card rules, only armour that did something there wears."""
    armour = fighters.armour_card(draft.campaign, who)
    if armour and armour.uses and (has(systems, Feature.WOUNDS) or any(map(armour.effects_under, systems))):
        conditions.use_up(draft, who, armour)
        left = Fact("fights_left", "W5", count=fighters.uses_left(draft.campaign, draft.campaign.status(who), armour))
        draft.log(Entry.EVENT, Fact("armour_wears", who=draft.campaign.named(who), card=armour.named), left)
