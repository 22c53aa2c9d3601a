"""A duel: its record, its preview, its declarations and its rounds."""

from collections.abc import Mapping, Sequence

from attrs import evolve, field, fields, frozen

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fighters import card_fighter
from garou_desk.campaign.fights import Fight, Phase
from garou_desk.campaign.mender import Mender
from garou_desk.campaign.play import kit, rounds
from garou_desk.campaign.play.kind import FightKind
from garou_desk.campaign.records import Status
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards import duel
from garou_desk.rules.cards.challenge import check_unchanged
from garou_desk.rules.cards.fighter import Fighters, Round, check_target
from garou_desk.rules.cards.grid import Attribute, Move
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.systems import System


@frozen(kw_only=True)
class Replay:
    """What a retest needs to take a duel's last round back (S1)."""

    before: Mapping[str, Status]
    after: Mapping[str, Status]
    gone: tuple[str, ...]
    aims: Mapping[str, tuple[str, ...]]
    in_play: Mapping[str, tuple[str, ...]]


@frozen(kw_only=True)
class Duel(Fight):
    declared: Mapping[str, duel.Declaration] = field(factory=dict)
    # Chosen targets, remembered between rounds.
    aims: Mapping[str, tuple[str, ...]] = field(factory=dict)
    replay: Replay | None = None

    @property
    def style(self) -> str:
        return DuelKind.name


def fighters(campaign: Campaign, fight: Duel) -> Fighters:
    return {
        who: card_fighter(campaign, who, Attribute.PHYSICAL, fight.in_play.get(who, ()), escaped=who in fight.gone)
        for who in fight.members
    }


def preview(campaign: Campaign, fight: Duel) -> Round:
    return duel.resolve(fighters(campaign, fight), fight.declared, campaign.settings.house, fight.overrides)


def problems(campaign: Campaign, fight: Duel) -> list[Fact]:
    return duel.check(fighters(campaign, fight), fight.declared) + kit.problems(campaign, fight)


def aim_of(fight: Duel, standing: Fighters, who: str) -> tuple[str, ...]:
    """Whom she points at: her last choice, or else the first opponent still on her feet."""
    if who in fight.aims:
        return fight.aims[who]
    return tuple(other for other in fight.opponents(who) if standing[other].able)[:1]


def declare(draft: Draft, key: str, who: str, move: Move | None, targets: Sequence[str] | None = None) -> None:
    """Enter her move, or with None make her idle. Without ``targets`` she keeps her aim."""
    old = rounds.fetch(draft, key, Duel, Fact("do_move", who=draft.campaign.named(who)), merge=who)
    fight = rounds.resumed(draft, old, "D9")
    declared = dict(fight.declared)
    earlier = declared.pop(who, None)
    if move:
        if targets is None:
            targets = () if move is Move.RT else aim_of(fight, fighters(draft.campaign, fight), who)
        declared[who] = duel.Declaration(move, tuple(targets), earlier.pull_to if earlier else None)
    if fight.phase in (Phase.JOIN, Phase.MOVE):
        fight = rounds.in_phase(draft, fight, Phase.DECIDE)
    rounds.store_entry(draft, old, evolve(fight, declared=declared), problems)


def aim(draft: Draft, key: str, who: str, targets: Sequence[str]) -> None:
    """Choose whom she points at, in this round and the next ones."""
    old = rounds.fetch(draft, key, Duel, Fact("do_target", who=draft.campaign.named(who)), merge=who)
    fight = evolve(old, aims={**old.aims, who: tuple(targets)})
    earlier = old.declared.get(who)
    if earlier and earlier.move is not Move.RT:
        declared = {**old.declared, who: evolve(earlier, targets=tuple(targets))}
        rounds.store_entry(draft, old, evolve(fight, declared=declared), problems)
        return
    # She has no move yet, so try the aim with one: the refusal then comes now and not later.
    found = duel.check(fighters(draft.campaign, fight), {who: duel.Declaration(Move.AG, tuple(targets))})
    draft.refuse(found)
    draft.put(evolve(fight, waived=(*fight.waived, *found)))


def pull_shot(draft: Draft, key: str, who: str, limit: int | None) -> None:
    fight = rounds.fetch(draft, key, Duel, Fact("do_pull_shot", who=draft.campaign.named(who)))
    if who not in fight.declared:
        raise Refusal(Fact("no_move_yet", who=draft.campaign.named(who)))
    draft.put(evolve(fight, declared={**fight.declared, who: evolve(fight.declared[who], pull_to=limit)}))


def resolve(draft: Draft, key: str) -> None:
    """Play the round, pay for its cards, write its lines, and set up the next."""
    fight = rounds.fetch_to_resolve(draft, key, Duel, "D9")
    campaign = draft.campaign
    rounds.refuse_unless_waived(draft, fight, problems(campaign, fight))
    statuses = {who: campaign.status(who) for who in fight.members}
    before, result = fighters(campaign, fight), preview(campaign, fight)
    moves = {who: fight.declared[who].move for who in fight.members if who in fight.declared}
    thrown = [Fact("throws", "D3", who=before[who].named, move=move) for who, move in moves.items()]
    draft.log(Entry.ROUND, Fact("round", number=fight.round), *thrown, who=list(moves), public=True)
    kit.charge(draft, fight, moves)
    rounds.log_results(draft, result.blows, result.events)
    rounds.keep_damage(draft, before, result.after)
    if result.over:
        rounds.log_milestone(draft, fight, Fact("fight_ends", kind=fight.style), Fact("nobody_declares", "D9"))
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
    draft.put(with_autoplay(draft, tidied(draft.campaign, after)))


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


def with_autoplay(draft: Draft, fight: Duel) -> Duel:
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


class DuelKind(FightKind[Duel]):
    name, label = "duel", "Duel"
    guide = "One against one, or one against several. Each throws a move of her own."
    record = Duel
    systems = (System.CARDS,)
    phases = (Phase.JOIN, Phase.DECIDE, Phase.REVEAL, Phase.RESOLVE, Phase.MOVE)

    problems = staticmethod(problems)
    resolve = staticmethod(resolve)
    with_cards_changed = staticmethod(tidied)
    with_autoplay = staticmethod(with_autoplay)
    check_sides = staticmethod(duel.check_agreement)

    def check_members(self, campaign: Campaign, fight: Duel, members: Sequence[str]) -> list[Fact]:
        return kit.check_attribute_cards(campaign, members, Attribute.PHYSICAL)

    def check_join(self, fight: Duel, who: Named, side: int) -> list[Fact]:
        return duel.check_entry(who, fight.round == 1 and fight.phase is Phase.JOIN, "D1")

    def leave(self, draft: Draft, fight: Duel, who: str) -> Fight:
        draft.refuse(duel.check_leaving(draft.campaign.named(who)))
        return super().leave(draft, fight, who)

    def next_phase(self, fight: Duel) -> Phase | None:
        return Phase.DECIDE if fight.phase is Phase.MOVE else super().next_phase(fight)

    def can_retest(self, fight: Duel) -> bool:
        return fight.replay is not None

    def taken_back(self, draft: Draft, fight: Duel) -> Duel:
        """Put back what the round changed and nothing else, so a change of form since then stays."""
        if (replay := fight.replay) is None:
            return fight
        for who, before in replay.before.items():
            after, now = replay.after[who], draft.campaign.status(who)
            changed = [f.name for f in fields(Status) if getattr(before, f.name) != getattr(after, f.name)]
            since = any(getattr(now, name) != getattr(after, name) for name in changed)
            draft.refuse(check_unchanged(draft.campaign.named(who), since))
            draft.set_status(who, **{name: getattr(before, name) for name in changed})
        return evolve(fight, declared={}, replay=None, gone=replay.gone, aims=replay.aims, in_play=replay.in_play)

    def tidied(self, draft: Draft, fight: Duel) -> Duel:
        return tidied(draft.campaign, fight)

    def mended(self, mender: Mender, fight: Duel) -> Duel:
        declared = mender.entries(fight.declared, lambda declaration: declaration.targets)
        fight = evolve(fight, declared=declared, aims=mender.entries(fight.aims, tuple))
        if (replay := fight.replay) is None:
            return fight
        targets = (who for aim in replay.aims.values() for who in aim)
        if not mender.in_fight(*replay.before, *replay.after, *replay.gone, *replay.aims, *targets, *replay.in_play):
            return evolve(fight, replay=None)
        if replay.before.keys() != replay.after.keys():
            mender.report("has only part of its last round, which can no longer be retested")
            return evolve(fight, replay=None)
        return fight

    def moves(self, fight: Duel) -> Mapping[str, Move]:
        return {who: declaration.move for who, declaration in fight.declared.items()}
