"""A mob: its preview, its leaders, its orders and its rounds."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TypeVar

from attrs import evolve

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fighters import card_fighter
from garou_desk.campaign.fights import Mob, Phase
from garou_desk.campaign.play import kit, rounds
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards import mob
from garou_desk.rules.cards.fighter import Fighters, Round, check_able
from garou_desk.rules.cards.grid import Attribute, Move
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.limits import MAX_HEALTH, check_whole
from garou_desk.rules.reasons import Reason

T = TypeVar("T")


def fighters(campaign: Campaign, fight: Mob) -> Fighters:
    return {
        who: card_fighter(campaign, who, Attribute.MOB, fight.in_play.get(who, ()), escaped=who in fight.gone)
        for who in fight.members
    }


def sides(fight: Mob) -> tuple[mob.Side, ...]:
    return tuple(mob.Side(fight.on_side(side), fight.leaders[side], fight.moves[side]) for side in (0, 1))


def preview(campaign: Campaign, fight: Mob, standing: Fighters | None = None) -> Round | None:
    standing = standing or fighters(campaign, fight)
    return mob.resolve(standing, sides(fight), fight.orders, campaign.settings.house, fight.overrides)


def problems(campaign: Campaign, fight: Mob) -> list[Illegal]:
    found = mob.check(fighters(campaign, fight), sides(fight), fight.orders) + kit.problems(campaign, fight)
    for who, cards in fight.in_play.items():
        if cards:
            found.append(Illegal("M3", f"{campaign.name(who)} is in a mob, where powers and items do not count."))
    return found


def name_leader(draft: Draft, key: str, who: str) -> None:
    name = draft.campaign.name(who)
    fight = rounds.fetch(draft, key, Mob, f"{name} leads")
    if problem := check_able(fighters(draft.campaign, fight)[who], "lead", "M7"):
        raise Refusal(f"{problem[0]} Rule on her health first, if she is to lead.")
    draft.log(Entry.EVENT, f"{name} leads the side", [who], [Reason("M7", "named leader")], public=True)
    draft.put(committed(draft, evolve(fight, leaders=_with(fight.leaders, fight.side_of(who), who))))


def choose_move(draft: Draft, key: str, side: int, move: Move | None) -> None:
    old = rounds.fetch(draft, key, Mob, "A side's move", merge=str(side))
    fight = rounds.ongoing(draft, old, "M9")
    if fight.phase in (Phase.JOIN, Phase.LEADERS):
        fight = rounds.in_phase(draft, fight, Phase.DECIDE)
    rounds.amend(draft, old, evolve(fight, moves=_with(fight.moves, side, move)), problems)


def point(draft: Draft, key: str, targets: Mapping[str, str]) -> None:
    """Set whom these attackers point at. An empty target is nobody."""
    fight = rounds.fetch(draft, key, Mob, "Targets")
    kept = {who: shield for who, shield in fight.orders.intercepts.items() if who not in targets}
    orders = evolve(fight.orders, targets={**fight.orders.targets, **targets}, intercepts=kept)
    rounds.amend(draft, fight, evolve(fight, orders=orders), problems)


def all_on(draft: Draft, key: str, side: int, target: str) -> None:
    fight = rounds.fetch(draft, key, Mob, f"All on {draft.campaign.name(target) if target else 'nobody'}")
    standing = fighters(draft.campaign, fight)
    point(draft, key, {who: target for who in fight.on_side(side) if standing[who].able})


def spread_evenly(draft: Draft, key: str, side: int) -> None:
    fight = rounds.fetch(draft, key, Mob, "Spread evenly")
    point(draft, key, _spread(fight, fighters(draft.campaign, fight), fight.on_side(side), {}))


def pull_shot(draft: Draft, key: str, who: str, limit: int | None) -> None:
    fight = rounds.fetch(draft, key, Mob, f"{draft.campaign.name(who)} pulls the shot")
    limits = {other: most for other, most in fight.orders.pull_to.items() if other != who}
    if limit is not None:
        check_whole("The limit", limit, 0, MAX_HEALTH)
        limits[who] = limit
    draft.put(evolve(fight, orders=evolve(fight.orders, pull_to=limits)))


def intercept(draft: Draft, key: str, attacker: str, shield: str) -> None:
    """``shield`` takes this attacker's blow. An empty one leaves it to its target."""
    fight = rounds.fetch(draft, key, Mob, f"Intercept {draft.campaign.name(attacker)}")
    intercepts = {who: by for who, by in {**fight.orders.intercepts, attacker: shield}.items() if by}
    rounds.amend(draft, fight, evolve(fight, orders=evolve(fight.orders, intercepts=intercepts)), problems)


def resolve(draft: Draft, key: str) -> None:
    fight = rounds.fetch(draft, key, Mob, f"Resolve round {draft.campaign.fights[key].round}")
    fight = rounds.ongoing(draft, fight, "M9")
    before = fighters(draft.campaign, fight)
    if (result := preview(draft.campaign, fight, before)) is None:
        raise Refusal("Each leader must choose the side's move first (M2).")
    rounds.insist(draft, fight, problems(draft.campaign, fight))
    moves, thrown = {}, []
    for side in sides(fight):
        move, led = side.thrown(before), side.led(before)
        if move and side.members:
            moves[side.leader if led else side.members[0]] = move
            why = ("M2", f"{before[side.leader].name}'s side {move}") if led else ("M7", f"no leader: {move}")
            thrown.append(Reason(*why))
    draft.log(Entry.ROUND, f"Round {fight.round}", list(moves), thrown, public=True)
    kit.charge(draft, fight, (blow.attacker for blow in result.blows))
    rounds.log_results(draft, result.blows, result.events)
    rounds.keep_damage(draft, before, result.after)
    if result.over:
        rounds.log_milestone(draft, fight, "The mob ends", [Reason("M8", "a Fair Escape")])
    # Those whose target has just fallen turn to someone still standing.
    fallen = {who for who, fighter in result.after.items() if before[who].able and not fighter.able}
    orders = mob.Orders({who: target for who, target in fight.orders.targets.items() if target not in fallen})
    gone = tuple(who for who, fighter in result.after.items() if fighter.escaped)
    after = rounds.next_round(
        draft, fight, Phase.DECIDE, moves=(None, None), orders=orders, gone=gone, over=result.over
    )
    after = tidied(draft.campaign, evolve(after, last_moves=moves, in_play={}), result.after)
    draft.put(committed(draft, after if all(after.leaders) else evolve(after, phase=Phase.LEADERS)))


def tidied(campaign: Campaign, fight: Mob, standing: Fighters | None = None) -> Mob:
    """Without fallen leaders (M7) and impossible orders, and with a target for whoever has chosen none."""
    standing = standing or fighters(campaign, fight)
    leaders, moves = fight.leaders, fight.moves
    for index, side in enumerate(sides(fight)):
        if side.leader and not side.led(standing):
            leaders, moves = _with(leaders, index, ""), _with(moves, index, None)
    fight = evolve(fight, leaders=leaders, moves=moves)
    if fight.waived:
        return fight
    targets = {
        who: target
        for who, target in fight.orders.targets.items()
        if standing[who].able and (not target or (standing[target].present and target in fight.opponents(who)))
    }
    intercepts = {
        who: shield
        for who, shield in fight.orders.intercepts.items()
        if who in targets and standing[shield].able and shield in fight.opponents(who)
        if leaders[fight.side_of(shield)]
    }
    targets |= _spread(fight, standing, [who for who in fight.remaining if who not in targets], targets)
    return evolve(fight, orders=evolve(fight.orders, targets=targets, intercepts=intercepts))


def committed(draft: Draft, fight: Mob) -> Mob:
    """With a move for each side whose leader plays itself."""
    for side, leader in enumerate(fight.leaders):
        if leader in fight.autoplay and draft.world.tactician and not fight.moves[side] and not fight.over:
            standing = fighters(draft.campaign, fight)
            ours, theirs = ([standing[w] for w in fight.on_side(s) if standing[w].able] for s in (side, 1 - side))
            if ours and theirs:
                move = draft.world.tactician().mob(ours, theirs, fight.autoplay[leader], draft.world.chance)
                fight = evolve(fight, moves=_with(fight.moves, side, move))
    return fight


def _spread(fight: Mob, standing: Fighters, attackers: Iterable[str], taken: Mapping[str, str]) -> dict[str, str]:
    load, targets = Counter(taken.values()), {}
    for who in attackers:
        if standing[who].able and (foes := [other for other in fight.opponents(who) if standing[other].able]):
            targets[who] = min(foes, key=load.__getitem__)
            load[targets[who]] += 1
    return targets


def _with(pair: tuple[T, T], side: int, value: T) -> tuple[T, T]:
    return (value, pair[1]) if side == 0 else (pair[0], value)
