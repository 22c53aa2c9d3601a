"""A duel: its preview, its declarations and its rounds."""

from collections.abc import Sequence

from attrs import evolve

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fighters import card_fighter
from garou_desk.campaign.fights import Duel, Phase, Replay
from garou_desk.campaign.play import kit, rounds
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards import duel
from garou_desk.rules.cards.fighter import Fighters, Round, check_target
from garou_desk.rules.cards.grid import Attribute, Move
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.reasons import Reason


def fighters(campaign: Campaign, fight: Duel) -> Fighters:
    return {
        who: card_fighter(campaign, who, Attribute.PHYSICAL, fight.in_play.get(who, ()), escaped=who in fight.gone)
        for who in fight.members
    }


def preview(campaign: Campaign, fight: Duel) -> Round:
    return duel.resolve(fighters(campaign, fight), fight.declared, campaign.settings.house, fight.overrides)


def problems(campaign: Campaign, fight: Duel) -> list[Illegal]:
    return duel.check(fighters(campaign, fight), fight.declared) + kit.problems(campaign, fight)


def aim_of(fight: Duel, standing: Fighters, who: str) -> tuple[str, ...]:
    """Whom she points at: her last choice, or else the first opponent still on her feet."""
    if who in fight.aims:
        return fight.aims[who]
    return tuple(other for other in fight.opponents(who) if standing[other].able)[:1]


def declare(draft: Draft, key: str, who: str, move: Move | None, targets: Sequence[str] | None = None) -> None:
    """Enter her move, or with None make her idle. Without ``targets`` she keeps her aim."""
    old = rounds.fetch(draft, key, Duel, f"{draft.campaign.name(who)}'s move", merge=who)
    fight = rounds.ongoing(draft, old, "D9")
    declared = dict(fight.declared)
    earlier = declared.pop(who, None)
    if move:
        if targets is None:
            targets = () if move is Move.RT else aim_of(fight, fighters(draft.campaign, fight), who)
        declared[who] = duel.Declaration(move, tuple(targets), earlier.pull_to if earlier else None)
    if fight.phase in (Phase.JOIN, Phase.MOVE):
        fight = rounds.in_phase(draft, fight, Phase.DECIDE)
    rounds.amend(draft, old, evolve(fight, declared=declared), problems)


def aim(draft: Draft, key: str, who: str, targets: Sequence[str]) -> None:
    old = rounds.fetch(draft, key, Duel, f"{draft.campaign.name(who)}'s target", merge=who)
    fight = evolve(old, aims={**old.aims, who: tuple(targets)})
    earlier = old.declared.get(who)
    if earlier and earlier.move is not Move.RT:
        declared = {**old.declared, who: evolve(earlier, targets=tuple(targets))}
        rounds.amend(draft, old, evolve(fight, declared=declared), problems)
        return
    # She has no move yet, so try the aim with one: the refusal then comes now and not later.
    found = duel.check(fighters(draft.campaign, fight), {who: duel.Declaration(Move.AG, tuple(targets))})
    draft.refuse(found)
    draft.put(evolve(fight, waived=(*fight.waived, *map(str, found))))


def pull_shot(draft: Draft, key: str, who: str, limit: int | None) -> None:
    fight = rounds.fetch(draft, key, Duel, f"{draft.campaign.name(who)} pulls the shot")
    if who not in fight.declared:
        raise Refusal(f"Enter {draft.campaign.name(who)}'s move first.")
    draft.put(evolve(fight, declared={**fight.declared, who: evolve(fight.declared[who], pull_to=limit)}))


def resolve(draft: Draft, key: str) -> None:
    fight = rounds.fetch(draft, key, Duel, f"Resolve round {draft.campaign.fights[key].round}")
    fight = rounds.ongoing(draft, fight, "D9")
    campaign = draft.campaign
    rounds.insist(draft, fight, problems(campaign, fight))
    statuses = {who: campaign.status(who) for who in fight.members}
    before, result = fighters(campaign, fight), preview(campaign, fight)
    moves = {who: fight.declared[who].move for who in fight.members if who in fight.declared}
    thrown = [Reason("D3", f"{before[who].name} {move}") for who, move in moves.items()]
    draft.log(Entry.ROUND, f"Round {fight.round}", list(moves), thrown, public=True)
    kit.charge(draft, fight, moves)
    rounds.log_results(draft, result.blows, result.events)
    rounds.keep_damage(draft, before, result.after)
    if result.over:
        why = [Reason("D9", "nobody declares against anybody")]
        rounds.log_milestone(draft, fight, "The duel ends", why)
    # Nobody goes on hitting a fallen opponent by habit: that takes a choice.
    fallen = {who for who, fighter in result.after.items() if before[who].able and not fighter.able}
    aims = {who: targets for who, targets in fight.aims.items() if fallen.isdisjoint(targets)}
    gone = tuple(who for who, fighter in result.after.items() if fighter.escaped)
    after = rounds.next_round(
        draft, fight, Phase.MOVE, declared={}, aims=aims, gone=gone, over=result.over, last_moves=moves
    )
    changed = {who: now for who in statuses if (now := draft.campaign.status(who)) != statuses[who]}
    replay = Replay(
        before={who: statuses[who] for who in changed},
        after=changed,
        gone=fight.gone,
        aims=fight.aims,
        in_play=fight.in_play,
    )
    after = evolve(after, in_play=kit.affordable(draft, after), replay=replay, last_lines=draft.logged())
    draft.put(committed(draft, tidied(draft.campaign, after)))


def tidied(campaign: Campaign, fight: Duel) -> Duel:
    """Without the aims and declarations that events have made impossible."""
    standing = fighters(campaign, fight)

    def possible(who: str, targets: Sequence[str]) -> bool:
        lost = any(check_target(standing[target]) for target in targets)
        return standing[who].able and not lost and (len(targets) < 2 or standing[who].has_group_card)

    if fight.waived:
        return fight
    aims = {who: targets for who, targets in fight.aims.items() if possible(who, targets)}
    declared = {who: each for who, each in fight.declared.items() if possible(who, each.targets)}
    return evolve(fight, aims=aims, declared=declared)


def committed(draft: Draft, fight: Duel) -> Duel:
    """With a move for each foe that plays itself and has none."""
    if not fight.autoplay or not draft.world.tactician or fight.over:
        return fight
    standing, declared = fighters(draft.campaign, fight), dict(fight.declared)
    for who, temperament in fight.autoplay.items():
        targets = aim_of(fight, standing, who)
        if who not in declared and targets and standing[who].able:
            me, foe = standing[who], standing[targets[0]]
            move = draft.world.tactician().duel(me, foe, temperament, draft.world.chance)
            declared[who] = duel.Declaration(move, () if move is Move.RT else targets)
    return evolve(fight, declared=declared)
