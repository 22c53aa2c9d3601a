"""A mob: its record, its preview, its leaders, its orders and its rounds."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from attrs import evolve, field

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fighters import card_fighter
from garou_desk.campaign.fights import Encounter, Fight, Phase
from garou_desk.campaign.mender import Mender, if_any
from garou_desk.campaign.play import duel, kit, rounds
from garou_desk.campaign.play.kind import FightKind, Sight, form_bonus_on, place_of
from garou_desk.campaign.play.kit import Play
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards import mob
from garou_desk.rules.cards.duel import check_entry
from garou_desk.rules.cards.fighter import Fighters, Round
from garou_desk.rules.cards.grid import Attribute, Bonus
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_HEALTH, check_whole
from garou_desk.rules.moves import Move
from garou_desk.rules.reasons import Event
from garou_desk.rules.systems import Feature, System

T = TypeVar("T")


@frozen(kw_only=True)
class Mob(Fight):
    RESULTS = (*Fight.RESULTS, "leaders")

    leaders: tuple[str, str] = ("", "")
    moves: tuple[Move | None, Move | None] = (None, None)
    orders: mob.Orders = field(factory=mob.Orders)

    @property
    def style(self) -> str:
        return MobKind.name


def plays(campaign: Campaign, fight: Mob, who: str) -> list[Play]:
    """There are none, unless the Storyteller has overridden M3."""
    return kit.plays(campaign, fight, who, if_any(fight.orders.targets.get(who, "")), System.CARDS)


def fighters(campaign: Campaign, fight: Mob) -> Fighters:
    found = {}
    for who in fight.members:
        cards = plays(campaign, fight, who)
        found[who] = card_fighter(
            campaign,
            who,
            Attribute.MOB,
            [each.card.id for each in cards if not each.failed],
            escaped=who in fight.gone,
            uses=kit.uses(campaign, cards, System.CARDS),
            overrides=fight.overrides,
        )
    return found


def sides(fight: Mob) -> tuple[mob.Side, ...]:
    return tuple(mob.Side(fight.on_side(side), fight.leaders[side], fight.moves[side]) for side in (0, 1))


def preview(campaign: Campaign, fight: Mob, standing: Fighters | None = None) -> Round | None:
    standing = standing or fighters(campaign, fight)
    return mob.resolve(standing, sides(fight), fight.orders, campaign.settings.house, fight.overrides)


def costs(campaign: Campaign, fight: Mob, side: int) -> list[Event]:
    """What this side's cards would cost."""
    cards = [each for who in fight.on_side(side) for each in plays(campaign, fight, who)]
    return kit.costs(campaign, cards, System.CARDS)


def problems(campaign: Campaign, fight: Mob) -> list[Fact]:
    cards = [each for who in fight.remaining for each in plays(campaign, fight, who)]
    return mob.check(fighters(campaign, fight), sides(fight), fight.orders) + kit.problems(
        campaign, cards, System.CARDS
    )


def name_leader(draft: Draft, key: str, who: str) -> None:
    leader = draft.campaign.named(who)
    fight = rounds.fetch(draft, key, Mob, Fact("do_lead", who=leader))
    if found := mob.check_leader(fighters(draft.campaign, fight)[who]):
        raise Refusal(Fact("unfit_to_lead", found[0].rule, problem=found[0]))
    draft.log(Entry.EVENT, Fact("leads", who=leader), Fact("named_leader", "M7"), public=True)
    draft.put(with_autoplay(draft, evolve(fight, leaders=_with(fight.leaders, fight.side_of(who), who))))


def choose_move(draft: Draft, key: str, side: int, move: Move | None) -> None:
    old = rounds.fetch(draft, key, Mob, Fact("do_side_move"), merge=str(side))
    fight = rounds.resumed(draft, old, "M9")
    if fight.phase in (Phase.JOIN, Phase.LEADERS):
        fight = rounds.in_phase(draft, fight, Phase.DECIDE)
    rounds.store_entry(draft, old, evolve(fight, moves=_with(fight.moves, side, move)), problems)


def point(draft: Draft, key: str, targets: Mapping[str, str]) -> None:
    """Set whom these attackers point at. An empty target is nobody."""
    fight = rounds.fetch(draft, key, Mob, Fact("do_targets"))
    kept = {who: shield for who, shield in fight.orders.intercepts.items() if who not in targets}
    orders = evolve(fight.orders, targets={**fight.orders.targets, **targets}, intercepts=kept)
    rounds.store_entry(draft, fight, evolve(fight, orders=orders), problems)


def all_on(draft: Draft, key: str, side: int, target: str) -> None:
    """The whole side points at one target, or at nobody."""
    whom = draft.campaign.named(target) if target else Fact("nobody")
    fight = rounds.fetch(draft, key, Mob, Fact("do_all_on", target=whom))
    standing = fighters(draft.campaign, fight)
    point(draft, key, {who: target for who in fight.on_side(side) if standing[who].able})


def spread_evenly(draft: Draft, key: str, side: int) -> None:
    fight = rounds.fetch(draft, key, Mob, Fact("do_spread"))
    point(draft, key, _spread(fight, fighters(draft.campaign, fight), fight.on_side(side), {}))


def pull_shot(draft: Draft, key: str, who: str, limit: int | None) -> None:
    fight = rounds.fetch(draft, key, Mob, Fact("do_pull_shot", who=draft.campaign.named(who)))
    limits = {other: most for other, most in fight.orders.pull_to.items() if other != who}
    if limit is not None:
        check_whole("The limit", limit, 0, MAX_HEALTH)
        limits[who] = limit
    draft.put(evolve(fight, orders=evolve(fight.orders, pull_to=limits)))


def intercept(draft: Draft, key: str, attacker: str, shield: str) -> None:
    """``shield`` takes this attacker's blow. An empty one leaves it to its target."""
    fight = rounds.fetch(draft, key, Mob, Fact("do_intercept", who=draft.campaign.named(attacker)))
    intercepts = {who: by for who, by in {**fight.orders.intercepts, attacker: shield}.items() if by}
    rounds.store_entry(draft, fight, evolve(fight, orders=evolve(fight.orders, intercepts=intercepts)), problems)


def resolve(draft: Draft, key: str) -> None:
    """Play the round, write its lines, and set up the next."""
    fight = rounds.fetch_to_resolve(draft, key, Mob, "M9")
    before = fighters(draft.campaign, fight)
    if (result := preview(draft.campaign, fight, before)) is None:
        raise Refusal(Fact("moves_awaited", "M2"))
    rounds.refuse_unless_waived(draft, fight, problems(draft.campaign, fight))
    moves, thrown = {}, []
    for side in sides(fight):
        move, led = side.thrown(before), side.led(before)
        if move and side.members:
            moves[side.leader if led else side.members[0]] = move
            if led:
                thrown.append(Fact("side_throws", "M2", who=before[side.leader].named, move=move))
            else:
                thrown.append(Fact("leaderless_throw", "M7", move=move))
    draft.log(Entry.ROUND, Fact("round", number=fight.round), *thrown, who=list(moves), public=True)
    actors = dict.fromkeys([*(blow.attacker for blow in result.blows), *(who for who in before if before[who].uses)])
    cards = [each for who in actors for each in plays(draft.campaign, fight, who)]
    kit.charge(draft, cards, System.CARDS)
    kit.set_working(draft, cards)
    rounds.log_results(draft, result.blows, result.events)
    rounds.keep_damage(draft, before, result.after)
    if result.over:
        rounds.log_milestone(draft, fight, Fact("fight_ends", kind=fight.style), Fact("fair_escape", "M8"))
    # Those whose target has just fallen turn to someone still standing.
    fallen = {who for who, fighter in result.after.items() if before[who].able and not fighter.able}
    orders = mob.Orders({who: target for who, target in fight.orders.targets.items() if target not in fallen})
    gone = tuple(who for who, fighter in result.after.items() if fighter.escaped)
    after = rounds.next_round(
        draft, fight, Phase.DECIDE, result.landings, moves=(None, None), orders=orders, gone=gone, over=result.over
    )
    # A stun that has begun or ended changes who can act.
    changed = result.landings or any(each.stunned for each in before.values())
    after = tidied(draft.campaign, evolve(after, last_moves=moves, in_play={}), None if changed else result.after)
    draft.put(with_autoplay(draft, after if all(after.leaders) else evolve(after, phase=Phase.LEADERS)))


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


def with_autoplay(draft: Draft, fight: Mob) -> Mob:
    """With a move for each side whose leader plays itself."""
    for side, leader in enumerate(fight.leaders):
        if leader in fight.autoplay and draft.world.tactician and not fight.moves[side] and not fight.over:
            standing = fighters(draft.campaign, fight)
            ours, theirs = ([standing[w] for w in fight.on_side(s) if standing[w].able] for s in (side, 1 - side))
            if ours and theirs:
                move = draft.world.tactician().mob(ours, theirs, fight.autoplay[leader], draft.world.chance)
                fight = evolve(fight, moves=_with(fight.moves, side, move))
    return fight


class MobKind(FightKind[Mob]):
    name, label = "mob", "Mob"
    guide = "Two sides, and each leader throws for all. The first name on a side leads it."
    record = Mob
    systems = (System.CARDS,)
    hurt_by = Feature.HEALTH_POINTS
    phases = (Phase.JOIN, Phase.LEADERS, Phase.DECIDE, Phase.REVEAL, Phase.RESOLVE)
    leaving_reasons = (Fact("fair_escape", "M9", final=True),)
    no_return_rule = "M9"
    stopping_reasons = (Fact("leaders_agree", "M9"),)

    plays = staticmethod(plays)
    problems = staticmethod(problems)
    resolve = staticmethod(resolve)
    with_autoplay = staticmethod(with_autoplay)

    def opened(self, draft: Draft, encounter: Encounter, shared: dict[str, Any]) -> Mob:
        return Mob(**shared, leaders=mob.first_leaders(*shared["sides"]))

    def form_bonus(self, campaign: Campaign, fight: Mob, who: str) -> Bonus | None:
        return form_bonus_on(campaign, who, Attribute.MOB)

    def check_members(self, campaign: Campaign, fight: Mob, members: Sequence[str]) -> list[Fact]:
        return kit.check_attribute_cards(campaign, members, Attribute.MOB)

    def check_join(self, fight: Mob, who: Named, side: int) -> list[Fact]:
        return check_entry(who, fight.round == 1 and fight.phase is Phase.JOIN, "M1")

    def side_shrunk(self, draft: Draft, fight: Mob, side: int) -> Fight:
        fight = duel.ended_if_deserted(draft, tidied(draft.campaign, fight), side)
        if fight.over:
            return fight
        if not mob.becomes_duel(len(fight.on_side(side))):
            return fight if all(fight.leaders) else rounds.in_phase(draft, fight, Phase.LEADERS)
        rounds.log_milestone(draft, fight, Fact("becomes_duel"), Fact("one_member_left", "M9"))
        aims = {who: (target,) for who, target in fight.orders.targets.items() if target}
        as_duel = duel.Duel(**fight.carried_over(), aims=aims, phase=Phase.DECIDE, since=draft.world.now())
        return duel.with_autoplay(draft, as_duel)

    def with_cards_changed(self, draft: Draft, fight: Mob, who: str) -> Mob:
        return fight

    def tidied(self, draft: Draft, fight: Mob) -> Mob:
        return tidied(draft.campaign, fight)

    def mended(self, mender: Mender, fight: Mob) -> Mob:
        first, second = (who if mender.in_fight(*if_any(who)) else "" for who in fight.leaders)
        limits = {}
        for who, most in mender.entries(fight.orders.pull_to).items():
            if 0 <= most <= MAX_HEALTH:
                limits[who] = most
            else:
                mender.report(f"pulls a shot to {most}, outside 0 to {MAX_HEALTH}. It is not pulled")
        intercepts = mender.entries(fight.orders.intercepts, lambda shield: [shield])
        orders = mob.Orders(mender.entries(fight.orders.targets, if_any), limits, intercepts)
        return evolve(fight, leaders=(first, second), orders=orders)

    def moves(self, fight: Mob) -> Mapping[str, Move]:
        return {leader: move for leader, move in zip(fight.leaders, fight.moves, strict=True) if move}

    def sight(self, campaign: Campaign, fight: Mob, moves: Mapping[str, Move]) -> Sight:
        places = []
        for side in fight.sides:
            move = next((moves[who] for who in side if who in moves), None)
            places += [place_of(campaign, fight, who, move, leads=who in fight.leaders) for who in side]
        return Sight(places)


def _spread(fight: Mob, standing: Fighters, attackers: Iterable[str], taken: Mapping[str, str]) -> dict[str, str]:
    load, targets = Counter(taken.values()), {}
    for who in attackers:
        if standing[who].able and (foes := [other for other in fight.opponents(who) if standing[other].able]):
            targets[who] = min(foes, key=load.__getitem__)
            load[targets[who]] += 1
    return targets


def _with(pair: tuple[T, T], side: int, value: T) -> tuple[T, T]:
    return (value, pair[1]) if side == 0 else (pair[0], value)
