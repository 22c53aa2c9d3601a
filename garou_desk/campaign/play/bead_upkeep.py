"""Keeping a bead fight's declarations possible, and making them for foes that play themselves."""

from collections import Counter

from attrs import evolve

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands.effects import risks_frenzy
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.play import kit
from garou_desk.campaign.play.bead_fight import SYSTEM, BeadFight, scene
from garou_desk.campaign.play.foes import choose_card
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads import declarations
from garou_desk.rules.beads.declarations import Action, Declaration, Scene
from garou_desk.rules.beads.pulls import PLAIN
from garou_desk.rules.facts import Fact
from garou_desk.rules.traits import Temperament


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
    prompts = tuple(who for who in fight.prompts if who in living and risks_frenzy(draft.campaign, living[who]))
    fight = evolve(fight, held_by=held_by, prompts=prompts)
    able = {
        who: fighter
        for who, fighter in living.items()
        if not fighter.plight or (fight.waived and who in fight.declared)
    }
    if not fight.waived:
        fight = kit.tidied(fight, [who for who, fighter in able.items() if not fighter.frenzied], living)
    for who, fighter in able.items():
        declaration = fight.declared.get(who, Declaration(action=Action.ATTACK))
        if declaration.shift not in (None, *(shape.id for shape in fighter.shapes)):
            declaration = evolve(declaration, shift=None)
        if declaration.action is Action.USE and all(use.instant for use in fighter.uses):
            declaration = evolve(declaration, action=Action.ATTACK, choices=PLAIN)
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
            target = fresh_target(now, fight, who)
            declaration = evolve(declaration, target=target, action=declaration.action if target else None)
        if declaration is not fight.declared.get(who):
            fight = evolve(fight, declared={**fight.declared, who: declaration})
    return evolve(fight, declared={who: each for who, each in fight.declared.items() if who in able})


def with_autoplay(draft: Draft, fight: BeadFight) -> BeadFight:
    """With a declaration for each foe that plays itself, made from wounds and holds alone."""
    now, declared, chosen = scene(draft.campaign, fight), dict(fight.declared), dict(fight.chosen)
    living = [[now.fighters[who] for who in fight.on_side(side) if now.fighters[who].alive] for side in (0, 1)]
    for who, temperament in fight.autoplay.items():
        me, side = now.fighters.get(who), fight.side_of(who)
        foes = [other for other in living[1 - side] if me and not declarations.check_aim(me, other)]
        if me is None or me.plight or not foes or me.frenzied or fight.klaive:
            continue
        chosen.pop(who, None)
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
            hurt = {f.id: (f.wounds - f.aggravated) / f.boxes for f in living[side] if f.umbra == me.umbra}
            unchosen = evolve(fight, chosen=chosen)
            choice = choose_card(draft.campaign, unchosen, who, target.id, hurt, SYSTEM, draft.world.chance)
            instant = choice is None or draft.campaign.cards[choice.card].instant
            declared[who] = Declaration(action=Action.ATTACK if instant else Action.USE, target=target.id)
            chosen |= {who: (choice,)} if choice else {}
    return evolve(fight, declared=declared, chosen=chosen)


def _with_frenzies(draft: Draft, fight: BeadFight, now: Scene) -> BeadFight:
    """A frenzy turns a klaive duel into a normal fight (V5). One that is delayed gives back what it overturned."""
    raging = {who for who, fighter in now.fighters.items() if fighter.frenzied}
    calmed = {who: declaration for who, declaration in fight.calm.items() if who not in raging}
    calm = {who: declaration for who, declaration in fight.calm.items() if who in raging}
    fight = evolve(fight, declared={**fight.declared, **calmed}, calm=calm)
    if (raging and fight.klaive) or (not raging and fight.calm_klaive):
        why = Fact("duellist_frenzied" if raging else "frenzy_held", "V5")
        draft.log(Entry.EVENT, Fact("klaive_goes_on", normal=bool(raging)), why, who=fight.members, public=True)
        declared = {who: evolve(each, slow=None) for who, each in fight.declared.items()}
        fight = evolve(fight, klaive=not raging, calm_klaive=bool(raging), declared=declared)
    return fight


def _reachable(now: Scene, who: str, target: str, lenient: bool = False) -> bool:
    return target in now.fighters and (lenient or not declarations.check_aim(now.fighters[who], now.fighters[target]))


def fresh_target(now: Scene, fight: BeadFight, who: str) -> str:
    """The opponent whom the fewest are after."""
    load = Counter(declaration.target for declaration in fight.declared.values())
    foes = [other for other in fight.opponents(who) if _reachable(now, who, other)]
    return min(foes, key=load.__getitem__, default="")
