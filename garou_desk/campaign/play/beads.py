"""A bead fight or a klaive duel: its scene, its declarations, its Pulls and its rounds."""

from collections import Counter
from typing import Any

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Draw, Entry
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import BeadFight, Phase
from garou_desk.campaign.play import draws, rounds
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads import declarations, frenzy
from garou_desk.rules.beads import round as bead_round
from garou_desk.rules.beads.declarations import IDLE, Action, Declaration, Scene
from garou_desk.rules.beads.fighter import Fighter
from garou_desk.rules.beads.pulls import PLAIN
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.reasons import Reason
from garou_desk.rules.traits import Pools, Temperament, check_uses


def scene(campaign: Campaign, fight: BeadFight) -> Scene:
    here = fight.remaining
    standing = {
        who: fighters.bead_fighter(
            campaign, who, fight.wielding.get(who, ""), [h for h in fight.held_by.get(who, ()) if h in here]
        )
        for who in here
    }
    return Scene(
        fighters=standing,
        declared={who: each for who, each in fight.declared.items() if who in here},
        tables=campaign.settings.tables,
        house=campaign.settings.house,
        klaive=fight.klaive,
        overrides=fight.overrides,
    )


def problems(campaign: Campaign, fight: BeadFight) -> list[Illegal]:
    found = declarations.check(scene(campaign, fight))
    for who, key in fight.wielding.items():
        if (card := campaign.cards.get(key)) and fight.declared.get(who, IDLE).action is Action.ATTACK:
            found += check_uses(campaign.name(who), card.name, fighters.uses_left(campaign.status(who), card), "R4")
    return found


def current_draw(now: Scene, who: str) -> Draw | None:
    """What she has drawn in this round so far."""
    declaration = now.of(who)
    if declaration.drawn is None or (pull := now.pull(who)) is None:
        return None
    return Draw(pull, declaration.drawn, declaration.beads, typed=not declaration.beads and pull.size > 0)


def last_draws(campaign: Campaign, fight: BeadFight) -> dict[str, Draw]:
    """What each drew in the round before this one."""
    found: dict[str, Draw] = {}
    for line in draws.recent_draws(campaign):
        if (
            (line.fight, line.round) == (fight.id, fight.round - 1)
            and line.draw
            and line.who
            and draws.in_round(line)
            and not line.struck
        ):
            found.setdefault(line.who[0], line.draw)
    return found


def declare(draft: Draft, /, key: str, who: str, **changes: Any) -> None:
    """Change fields of her declaration. A count that was for another Pull is dropped."""
    old = rounds.fetch(draft, key, BeadFight, f"{draft.campaign.name(who)}'s declaration", merge=who)
    fight = rounds.ongoing(draft, old, "R3")
    declaration = evolve(fight.declared.get(who, IDLE), **changes)
    draft.refuse(declarations.check_timing(draft.campaign.name(who), fight.declared.get(who, IDLE), declaration))
    if absent := {who, declaration.target or who}.difference(fight.remaining):
        raise Refusal(f"{draft.campaign.name(absent.pop())} is not in this fight.")
    if declaration.action and declaration.action.aimed and not declaration.target:
        declaration = evolve(declaration, target=_fresh_target(scene(draft.campaign, fight), fight, who))
    phase = Phase.MOVE if changes.get("run") else Phase.CHANGE if "shift" in changes else Phase.DECLARE
    fight = _at_least(draft, evolve(fight, declared={**fight.declared, who: declaration}), phase)
    rounds.amend(draft, old, recounted(draft.campaign, old, fight), problems)


def wield(draft: Draft, key: str, who: str, weapon: str) -> None:
    """Take up a weapon card or, with none, fight bare-handed."""
    name = draft.campaign.name(weapon) if weapon else "no weapon"
    old = rounds.fetch(draft, key, BeadFight, f"{draft.campaign.name(who)} takes {name}")
    if weapon and weapon != old.wielding.get(who):
        draft.refuse(frenzy.check_taking_up(fighters.bead_fighter(draft.campaign, who), name))
    fight = evolve(old, wielding={**old.wielding, who: weapon})
    rounds.amend(draft, old, recounted(draft.campaign, old, fight), problems)


def break_tie(draft: Draft, key: str, who: str, step: int) -> None:
    """Move her one place earlier (-1) or later (1) among those of equal Rage (R3)."""
    fight = rounds.fetch(draft, key, BeadFight, "Reorder a tie")
    now = scene(draft.campaign, fight)
    order = now.order(fight.ties)
    index = order.index(who)
    if not 0 <= index + step < len(order) or now.fighting_rage(order[index + step]) != now.fighting_rage(who):
        raise Refusal("Only a tie can be reordered: the lowest Fighting Rage declares first (R3).")
    order[index], order[index + step] = order[index + step], who
    draft.put(evolve(fight, ties=tuple(order)))


def count(draft: Draft, key: str, who: str, drawn: int | None) -> None:
    """Type in what she drew from a real bag, or with None take it back."""
    old = rounds.fetch(draft, key, BeadFight, f"{draft.campaign.name(who)}'s count", merge=f"{who}:count")
    declaration = old.declared.get(who, IDLE)
    if declaration.action is None:
        raise Refusal(f"{draft.campaign.name(who)} has declared no action, and so has no Pull.")
    fight = evolve(old, declared={**old.declared, who: evolve(declaration, drawn=drawn, beads=())})
    rounds.amend(draft, old, _at_least(draft, rounds.ongoing(draft, fight, "R4"), Phase.PULL), problems)


def draw(draft: Draft, key: str, only: str = "") -> None:
    """Draw for everyone who has no count yet, or for one fighter."""
    fight = rounds.fetch(draft, key, BeadFight, "Draw")
    now, declared = scene(draft.campaign, fight), dict(fight.declared)
    for who in now.order(fight.ties):
        if (who == only if only else now.of(who).drawn is None) and (pull := now.pull(who)):
            drawn = draws.record_draw(draft, who, pull, None, _purpose(now.of(who)))
            declared[who] = evolve(now.of(who), drawn=drawn.drawn, beads=drawn.beads)
    draft.put(_at_least(draft, evolve(fight, declared=declared), Phase.PULL))


def resolve(draft: Draft, key: str) -> None:
    """Draw for whoever has no count, then play phases 5 and 6."""
    fight = rounds.fetch(draft, key, BeadFight, f"Resolve round {draft.campaign.fights[key].round}")
    draft.put(rounds.ongoing(draft, fight, "R5"))
    rounds.insist(draft, fight, problems(draft.campaign, fight))
    draft.log(Entry.ROUND, f"Round {fight.round}", public=True)
    now = scene(draft.campaign, fight)
    for who in now.order(fight.ties):
        if (drawn := current_draw(now, who)) and drawn.typed:
            draws.log_draw(draft, who, drawn, _purpose(now.of(who)))
    draw(draft, key)
    fight = rounds.fetch(draft, key, BeadFight, "")
    now = scene(draft.campaign, fight)
    result = bead_round.resolve(now)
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
        declared={who: _carried(now.of(who)) for who in now.declared},
        held_by={who: fighter.held_by for who, fighter in result.after.items() if fighter.held_by},
        injured=tuple(dict.fromkeys((*fight.injured, *result.injured))),
        prompts=tuple(prompts),
        wielding=wielding,
        calm={},
        calm_klaive=False,
    )
    draft.put(committed(draft, tidied(draft, after_round)))


def recounted(campaign: Campaign, old: BeadFight, new: BeadFight, earlier: Campaign | None = None) -> BeadFight:
    """Without the counts whose Pull is no longer the one that was drawn."""
    if all(declaration.drawn is None for declaration in new.declared.values()):
        return new
    before, after, declared = scene(earlier or campaign, old), scene(campaign, new), dict(new.declared)
    for who, declaration in after.declared.items():
        pulls = before.pull(who) if who in before.fighters else None, after.pull(who)
        if len({pull and (pull.bag, pull.size, pull.success) for pull in pulls}) > 1:
            declared[who] = evolve(declaration, drawn=None, beads=())
    return evolve(new, declared=declared)


def tidied(draft: Draft, fight: BeadFight) -> BeadFight:
    """With each declaration still possible after deaths, departures, frenzies and steps sideways."""
    now = scene(draft.campaign, fight)
    fight = _with_frenzies(draft, fight, now)
    living = {who: fighter for who, fighter in now.fighters.items() if fighter.alive}
    held_by = {who: held for who in living if (held := tuple(h for h in living[who].held_by if h in living))}
    fight = evolve(fight, held_by=held_by)
    for who, fighter in living.items():
        declaration = fight.declared.get(who, Declaration(action=Action.ATTACK, slow=fight.klaive))
        if fighter.frenzied:
            if (frenzied := declarations.in_frenzy(declaration)) != declaration and who not in fight.calm:
                fight = evolve(fight, calm={**fight.calm, who: evolve(declaration, drawn=None, beads=())})
            declaration = frenzied
        if declaration.target and not _reachable(now, who, declaration.target, lenient=bool(fight.waived)):
            # She turns from the dead to someone else, but not from one who is merely out of reach.
            idle = (
                declaration.target in living
                and declaration.action
                and declaration.action.aimed
                and not fighter.frenzied
            )
            declaration = evolve(declaration, target="", action=None if idle else declaration.action)
        if declaration.action and declaration.action.aimed and not declaration.target:
            target = _fresh_target(now, fight, who)
            declaration = evolve(declaration, target=target, action=declaration.action if target else None)
        fight = evolve(fight, declared={**fight.declared, who: declaration})
    return evolve(fight, declared={who: each for who, each in fight.declared.items() if who in living})


def committed(draft: Draft, fight: BeadFight) -> BeadFight:
    """With a declaration for each foe that plays itself, made from wounds and holds alone."""
    now, declared = scene(draft.campaign, fight), dict(fight.declared)
    for who, temperament in fight.autoplay.items():
        me = now.fighters.get(who)
        foes = [now.fighters[other] for other in fight.opponents(who) if me and _reachable(now, who, other)]
        if me is None or not me.alive or not foes or me.frenzied or fight.klaive:
            continue
        wary = temperament in (Temperament.CAUTIOUS, Temperament.COWARDLY)
        if wary and me.held_by:
            declared[who] = Declaration(action=Action.RESIST)
        elif temperament is Temperament.COWARDLY and 2 * me.wounds >= me.boxes:
            declared[who] = Declaration(run=True)
        else:
            ranked = {
                Temperament.RANDOM: draft.world.chance.choice(foes),
                Temperament.RECKLESS: max(foes, key=lambda foe: foe.rage),
            }
            target = ranked.get(temperament) or min(foes, key=lambda foe: foe.boxes - foe.wounds + foe.free_levels)
            declared[who] = Declaration(action=Action.ATTACK, target=target.id)
    return evolve(fight, declared=declared)


def _with_frenzies(draft: Draft, fight: BeadFight, now: Scene) -> BeadFight:
    """A frenzy turns a klaive duel into a normal fight (V5). One that is delayed gives back what it overturned."""
    raging = {who for who, fighter in now.fighters.items() if fighter.frenzied}
    calmed = {who: declaration for who, declaration in fight.calm.items() if who not in raging}
    calm = {who: declaration for who, declaration in fight.calm.items() if who in raging}
    fight = evolve(fight, declared={**fight.declared, **calmed}, calm=calm)
    if fight.klaive if raging else fight.calm_klaive:
        text = "The klaive duel goes on" + " under the normal rules" * bool(raging)
        why = Reason("V5", "a duellist is in frenzy" if raging else "the frenzy is held back")
        draft.log(Entry.EVENT, text, fight.members, [why], public=True)
        declared = {who: evolve(each, slow=not raging) for who, each in fight.declared.items()}
        fight = evolve(fight, klaive=not raging, calm_klaive=bool(raging), declared=declared)
    return fight


def _still_loaded(draft: Draft, who: str, weapon: str) -> bool:
    card = draft.campaign.cards.get(weapon)
    if card and fighters.uses_left(draft.campaign.status(who), card) == 0:
        text = f"{draft.campaign.name(who)} puts down {card.name}"
        draft.log(Entry.REMINDER, text, [who], [Reason("R4", "it has no uses left")])
        return False
    return True


def _at_least(draft: Draft, fight: BeadFight, phase: Phase) -> BeadFight:
    return rounds.in_phase(draft, fight, max(fight.phase, phase, key=BeadFight.PHASES.index))


def _purpose(declaration: Declaration) -> str:
    if declaration.action is Action.TEST:
        return str(declaration.test)
    return {Action.GRAPPLE: "a grapple", Action.RESIST: "resisting"}.get(declaration.action or Action.ATTACK, "")


def _reachable(now: Scene, who: str, target: str, lenient: bool = False) -> bool:
    return target in now.fighters and (lenient or not declarations.check_aim(now.fighters[who], now.fighters[target]))


def _fresh_target(now: Scene, fight: BeadFight, who: str) -> str:
    """The opponent whom the fewest are after."""
    load = Counter(declaration.target for declaration in fight.declared.values())
    foes = [other for other in fight.opponents(who) if _reachable(now, who, other)]
    return min(foes, key=load.__getitem__, default="")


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
    conditions.spend(draft, after.id, Pools(willpower=before.will_left - after.will_left))
    status = draft.campaign.status(after.id)
    # Once she has fought a round in frenzy, it is too late to delay it (Z2).
    current = evolve(status.frenzy, was=None) if status.frenzy and after.alive else None
    draft.set_status(
        after.id,
        form=after.form,
        wounds=after.wounds,
        aggravated=after.aggravated,
        free_levels_lost=status.free_levels_lost + before.free_levels - after.free_levels,
        dead=not after.alive,
        umbra=after.umbra,
        frenzy=current,
    )
