"""A bead fight or a klaive duel: its declarations, its Pulls and its rounds."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Draw, Entry
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Encounter, Phase
from garou_desk.campaign.mender import Mender, if_any
from garou_desk.campaign.play import draws, kit, rounds
from garou_desk.campaign.play.bead_fight import (
    BEAD_FIGHT,
    KLAIVE_DUEL,
    PHASES,
    SYSTEM,
    BeadFight,
    all_plays,
    current_draw,
    last_draws,
    plays,
    problems,
    scene,
)
from garou_desk.campaign.play.bead_upkeep import fresh_target, recounted, tidied, with_autoplay
from garou_desk.campaign.play.kind import FightKind, Place, Sight, wounds_look
from garou_desk.campaign.play.kit import Play
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads import declarations, frenzy, wounds
from garou_desk.rules.beads import round as bead_round
from garou_desk.rules.beads.declarations import IDLE, Action, Declaration, Scene
from garou_desk.rules.beads.fighter import Fighter
from garou_desk.rules.beads.pulls import PLAIN
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.limits import MAX_HEALTH
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import Pools


def declare(draft: Draft, /, key: str, who: str, **changes: Any) -> None:
    """Change fields of her declaration. A count that was for another Pull is dropped."""
    old = rounds.fetch(draft, key, BeadFight, Fact("do_declare", who=draft.campaign.named(who)), merge=who)
    fight = rounds.resumed(draft, old, "R3")
    declaration = evolve(fight.declared.get(who, IDLE), **changes)
    draft.refuse(declarations.check_timing(draft.campaign.named(who), fight.declared.get(who, IDLE), declaration))
    if absent := {who, declaration.target or who}.difference(fight.remaining):
        raise Refusal(Fact("not_in_fight", who=draft.campaign.named(absent.pop())))
    if declaration.action and declaration.action.aimed and not declaration.target:
        declaration = evolve(declaration, target=fresh_target(scene(draft.campaign, fight), fight, who))
    phase = Phase.CHANGE if "shift" in changes else Phase.DECLARE
    if changes.get("run"):
        phase = Phase.MOVE
    fight = _at_least(draft, evolve(fight, declared={**fight.declared, who: declaration}), phase)
    rounds.store_entry(draft, old, recounted(draft.campaign, old, fight), problems)


def wield(draft: Draft, key: str, who: str, weapon: str) -> None:
    """Take up a weapon card or, with none, fight bare-handed."""
    card = draft.campaign.named(weapon)
    label = Fact("do_wield", who=draft.campaign.named(who), card=card if weapon else Fact("no_weapon"))
    old = rounds.fetch(draft, key, BeadFight, label)
    if weapon and weapon != old.wielding.get(who):
        draft.refuse(frenzy.check_taking_up(fighters.bead_fighter(draft.campaign, who), card))
    fight = evolve(old, wielding={**old.wielding, who: weapon})
    rounds.store_entry(draft, old, recounted(draft.campaign, old, fight), problems)


def break_tie(draft: Draft, key: str, who: str, step: int) -> None:
    """Move her one place earlier (-1) or later (1) among those of equal Rage (R3)."""
    fight = rounds.fetch(draft, key, BeadFight, Fact("do_tie"))
    now = scene(draft.campaign, fight)
    order = now.order(fight.ties)
    index = order.index(who)
    if not 0 <= index + step < len(order) or now.fighting_rage(order[index + step]) != now.fighting_rage(who):
        raise Refusal(Fact("not_a_tie", "R3"))
    order[index], order[index + step] = order[index + step], who
    draft.put(evolve(fight, ties=tuple(order)))


def count(draft: Draft, key: str, who: str, drawn: int | None) -> None:
    """Type in what she drew from a real bag, or with None take it back."""
    old = rounds.fetch(draft, key, BeadFight, Fact("do_count", who=draft.campaign.named(who)), merge=f"{who}:count")
    declaration = old.declared.get(who, IDLE)
    tested = any(each.card.test and not each.card.instant for each in plays(draft.campaign, old, who))
    if declaration.action is None or (declaration.action is Action.USE and not tested):
        raise Refusal(Fact("no_pull", who=draft.campaign.named(who)))
    fight = evolve(old, declared={**old.declared, who: evolve(declaration, drawn=drawn, beads=())})
    rounds.store_entry(draft, old, _at_least(draft, rounds.resumed(draft, fight, "R4"), Phase.PULL), problems)


def draw(draft: Draft, key: str, only: str = "", but: Collection[str] = ()) -> None:
    """Draw for everyone who has no count yet ``but`` these, or for one fighter."""
    fight = rounds.fetch(draft, key, BeadFight, Fact("do_draw"))
    now, declared = scene(draft.campaign, fight), dict(fight.declared)
    for who in now.order(fight.ties):
        wanted = who == only if only else now.of(who).drawn is None and who not in but
        if wanted and (pull := now.pull(who)):
            drawn = draws.record_draw(draft, who, pull, None, _purpose(now, who))
            declared[who] = evolve(now.of(who), drawn=drawn.drawn, beads=drawn.beads)
    draft.put(_at_least(draft, evolve(fight, declared=declared), Phase.PULL))


def resolve(draft: Draft, key: str) -> None:
    """Draw for whoever has no count, then play phases 5 and 6."""
    fight = rounds.fetch_to_resolve(draft, key, BeadFight, "R5")
    draft.put(fight)
    rounds.refuse_unless_waived(draft, fight, problems(draft.campaign, fight))
    draft.log(Entry.ROUND, Fact("round", number=fight.round), public=True)
    now = scene(draft.campaign, fight)
    for who in now.order(fight.ties):
        if (drawn := current_draw(now, who)) and drawn.typed:
            draws.log_draw(draft, who, drawn, _purpose(now, who))
    draw(draft, key)
    fight = rounds.fetch(draft, key, BeadFight, Fact("do_draw"))
    now = scene(draft.campaign, fight)
    result = bead_round.resolve(now)
    cards = all_plays(draft.campaign, fight)
    kit.charge(draft, cards, SYSTEM)
    set_working(draft, cards, result.taken_hold)
    rounds.log_results(draft, result.blows, result.events)
    prompts = [who for who in fight.prompts if who in result.after and result.after[who].alive]
    for who, after in result.after.items():
        before = now.fighters[who]
        _keep(draft, before, after)
        if frenzy.prompts_test(before, after, who in result.injured, who in fight.injured):
            prompts.append(who)
        if now.of(who).action is Action.ATTACK and after.weapon and not before.held_by:
            conditions.use_up(draft, who, draft.campaign.cards[fight.wielding[who]])
    wielding = {who: card for who, card in fight.wielding.items() if _still_loaded(draft, who, card)}
    after_round = rounds.next_round(
        draft,
        fight,
        Phase.MOVE,
        result.landings,
        declared={who: _carried(now.of(who)) for who in now.declared},
        held_by={who: fighter.held_by for who, fighter in result.after.items() if fighter.held_by},
        injured=tuple(dict.fromkeys((*fight.injured, *result.injured))),
        prompts=tuple(prompts),
        wielding=wielding,
        calm={},
        calm_klaive=False,
    )
    draft.put(with_autoplay(draft, tidied(draft, after_round)))


class BeadKind(FightKind[BeadFight]):
    name, label = BEAD_FIGHT, "Beads"
    guide = "Everyone Pulls from a bag. The sides only suggest targets."
    record = BeadFight
    systems = (SYSTEM,)
    phases = PHASES
    ends_with_an_empty_side = True
    keeps_cards_in_play = False
    hurt_by = Feature.WOUNDS

    plays = staticmethod(plays)
    problems = staticmethod(problems)
    resolve = staticmethod(resolve)
    with_autoplay = staticmethod(with_autoplay)
    check_free_shift = staticmethod(declarations.check_free_shift)

    def opened(self, draft: Draft, encounter: Encounter, shared: dict[str, Any]) -> BeadFight:
        fight = BeadFight(**shared, phase=Phase.MOVE, klaive=self.name == KLAIVE_DUEL)
        return evolve(fight, wielding=_weapons(draft.campaign, fight.members))

    def joined(self, campaign: Campaign, fight: BeadFight, newcomers: Sequence[str]) -> BeadFight:
        wielding = {**_weapons(campaign, newcomers), **fight.wielding}
        return evolve(fight, wielding=wielding, klaive=False, calm_klaive=False)

    def with_cards_changed(self, draft: Draft, fight: BeadFight, who: str) -> BeadFight:
        """A card that takes her action becomes her action, and putting it away gives her the attack back."""
        declaration, old = fight.declared.get(who, IDLE), draft.campaign.fight(fight.id, BeadFight) or fight
        takes_action = any(each.due and not each.card.instant for each in plays(draft.campaign, fight, who))
        if takes_action:
            declaration = evolve(declaration, action=Action.USE, run=False, test=None)
        elif declaration.action is Action.USE:
            declaration = evolve(declaration, action=Action.ATTACK if declaration.target else None, choices=PLAIN)
        fight = evolve(fight, declared={**fight.declared, who: declaration})
        return recounted(draft.campaign, old, _at_least(draft, fight, Phase.DECLARE))

    def restore_draws(self, draft: Draft, fight: BeadFight) -> None:
        """A smaller Pull takes the first of her beads. For a larger one her count stands, as a typed one does."""
        now, declared = scene(draft.campaign, fight), dict(fight.declared)
        for who in now.order(fight.ties):
            if (pull := now.pull(who)) is None or not (beads := now.of(who).beads):
                continue
            beads = beads[: pull.size] if len(beads) >= pull.size else ()
            declared[who] = evolve(now.of(who), beads=beads)
            if beads or not pull.size:
                declared[who] = evolve(declared[who], drawn=beads.count(pull.success))
            if beads:
                draws.log_draw(draft, who, Draw(pull, beads.count(pull.success), beads), _purpose(now, who))
        draft.put(evolve(fight, declared=declared))

    def wears_armour(self, fight: BeadFight) -> bool:
        return wounds.wears_armour(rounds_played=fight.round - 1)

    def tidied(self, draft: Draft, fight: BeadFight) -> BeadFight:
        earlier, after = draft.began.fight(fight.id, BeadFight), tidied(draft, fight)
        return recounted(draft.campaign, earlier, after, draft.began) if earlier else after

    def mended(self, mender: Mender, fight: BeadFight) -> BeadFight:
        return evolve(
            fight,
            declared=mender.entries(fight.declared, lambda declaration: if_any(declaration.target)),
            calm=mender.entries(fight.calm, lambda declaration: if_any(declaration.target)),
            wielding=mender.entries(fight.wielding),
            held_by=mender.entries(fight.held_by, tuple),
            ties=mender.fighters(fight.ties),
            injured=mender.fighters(fight.injured),
            prompts=mender.fighters(fight.prompts),
        )

    def sight(self, campaign: Campaign, fight: BeadFight, moves: Mapping[str, Move]) -> Sight:
        now, between_rounds = scene(campaign, fight), fight.phase is Phase.MOVE
        last = last_draws(campaign, fight) if between_rounds else {}
        places = []
        for who in now.order(fight.ties):
            drawn, look = current_draw(now, who) or last.get(who), wounds_look(campaign, who)
            side, alive = fight.side_of(who), now.fighters[who].alive
            places.append(Place(who=campaign.named(who), side=side, look=look, draw=drawn, declares=alive))
        return Sight(places, ordered=True, old_beads=between_rounds and fight.round > 1)


class KlaiveKind(BeadKind):
    name, label = KLAIVE_DUEL, "Klaive"
    guide = "Two duellists. Only the one with more Fire does damage."

    def warnings(self, campaign: Campaign, members: Sequence[str]) -> list[Fact]:
        duellists = (fighters.bead_fighter(campaign, who, fighters.default_weapon(campaign, who)) for who in members)
        return [Fact("warning", fact=event.fact) for event in bead_round.unarmed_reminders(duellists)]

    def check_sides(self, sizes: Sequence[int], agreed: bool) -> list[Fact]:
        return declarations.check_duellists(sum(sizes))

    def check_join(self, fight: BeadFight, who: Named, side: int) -> list[Fact]:
        return declarations.check_duellists(len(fight.remaining) + 1)


def _weapons(campaign: Campaign, members: Sequence[str]) -> dict[str, str]:
    return {who: weapon for who in members if (weapon := fighters.default_weapon(campaign, who))}


def set_working(draft: Draft, cards: Sequence[Play], taken_hold: Mapping[str, int]) -> None:
    """An instant card has worked in this round. The rounds of one that took her action start with the next (E10)."""
    for each in (each for each in cards if each.due):
        if each.card.instant:
            conditions.set_working(draft, each.who, each.card)
        elif each.who in taken_hold:
            # One more, since this round is about to be counted.
            rounds_left = min(MAX_HEALTH, each.card.rounds + 1)
            conditions.set_working(draft, each.who, each.card, rounds=rounds_left, successes=taken_hold[each.who])


def _still_loaded(draft: Draft, who: str, weapon: str) -> bool:
    card = draft.campaign.cards.get(weapon)
    if card and fighters.uses_left(draft.campaign, draft.campaign.status(who), card) == 0:
        fact = Fact("puts_down", who=draft.campaign.named(who), card=card.named)
        draft.log(Entry.REMINDER, fact, Fact("used_up", "R4"))
        return False
    return True


def _at_least(draft: Draft, fight: BeadFight, phase: Phase) -> BeadFight:
    return rounds.in_phase(draft, fight, max(fight.phase, phase, key=PHASES.index))


def _purpose(now: Scene, who: str) -> Fact | None:
    declaration = now.of(who)
    if use := now.action_card(who):
        return Fact("a_card", card=use.source.name)
    if declaration.action is Action.TEST and declaration.test:
        return declaration.test.fact
    purposes = {Action.GRAPPLE: Fact("a_grapple"), Action.RESIST: Fact("resisting")}
    return purposes.get(declaration.action or Action.ATTACK)


def _carried(declaration: Declaration) -> Declaration:
    """What carries over. Whatever costs Will must be chosen afresh, and a test is made once."""
    action = None if declaration.action is Action.TEST else declaration.action
    return evolve(
        declaration,
        action=action,
        test=None,
        shift=None,
        choices=PLAIN,
        heal_aggravated=False,
        drawn=None,
        beads=(),
    )


def _keep(draft: Draft, before: Fighter, after: Fighter) -> None:
    if spent := before.will_left - after.will_left:
        conditions.spend(draft, after.id, Pools(willpower=spent))
    rounds.keep_wounds(draft, before, after)
    # Once she has fought a round in frenzy, it is too late to delay it (Z2).
    status = draft.campaign.status(after.id)
    raging = status.frenzy and evolve(status.frenzy, was=None)
    if (status.form, status.umbra, status.frenzy) != (after.form, after.umbra, raging):
        draft.set_status(after.id, form=after.form, umbra=after.umbra, frenzy=raging)
