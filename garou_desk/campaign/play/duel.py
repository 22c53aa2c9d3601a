"""A duel: its record, its preview, its declarations and its rounds."""

from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve, field, fields

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fighters import card_fighter
from garou_desk.campaign.fights import CardUse, Fight, Phase
from garou_desk.campaign.mender import Mender
from garou_desk.campaign.play import kit, rounds
from garou_desk.campaign.play.foes import choose_card
from garou_desk.campaign.play.kind import FightKind, form_bonus_on
from garou_desk.campaign.play.kit import Play
from garou_desk.campaign.records import Status
from garou_desk.campaign.state import Campaign, F
from garou_desk.rules.beads.wounds import wears_armour
from garou_desk.rules.cards import duel
from garou_desk.rules.cards.challenge import check_unchanged
from garou_desk.rules.cards.fighter import Fighters, Round, check_target
from garou_desk.rules.cards.grid import Attribute, Bonus
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.frozen import frozen
from garou_desk.rules.moves import Move
from garou_desk.rules.reasons import Event, Happening
from garou_desk.rules.systems import Feature, System


@frozen(kw_only=True)
class Replay:
    """What a retest needs to take a duel's last round back (S1)."""

    before: Mapping[str, Status]
    after: Mapping[str, Status]
    gone: tuple[str, ...]
    aims: Mapping[str, tuple[str, ...]]
    in_play: Mapping[str, tuple[str, ...]]
    chosen: Mapping[str, tuple[CardUse, ...]] = field(factory=dict)


@frozen(kw_only=True)
class Duel(Fight):
    RESULTS = (*Fight.RESULTS, "replay")

    declared: Mapping[str, duel.Declaration] = field(factory=dict)
    # Chosen targets, remembered between rounds.
    aims: Mapping[str, tuple[str, ...]] = field(factory=dict)
    replay: Replay | None = None

    @property
    def style(self) -> str:
        return DuelKind.name


def plays(campaign: Campaign, fight: Duel, who: str) -> list[Play]:
    """The cards that she uses with her move. A retreater pays only for those that she chose for this round."""
    if not fight.cards_of(who):
        return []
    declaration = fight.declared.get(who)
    striking = declaration.targets if declaration else fight.aims.get(who, fight.opponents(who)[:1])
    found = kit.plays(campaign, fight, who, striking, System.CARDS)
    retreats = declaration is not None and declaration.move is Move.RT
    return [each for each in found if each.fresh or not (retreats and each.due)]


def fighters(campaign: Campaign, fight: Duel) -> Fighters:
    found = {}
    for who in fight.members:
        cards, acts = plays(campaign, fight, who), who in fight.declared
        found[who] = card_fighter(
            campaign,
            who,
            Attribute.PHYSICAL,
            [each.card.id for each in cards if not each.failed],
            escaped=who in fight.gone,
            uses=kit.uses(campaign, cards, System.CARDS) if acts else (),
            overrides=fight.overrides,
        )
        if not acts and any(each.due for each in cards):
            # Cards are used with the move (E6). Until she has one, those that are not paid for do nothing to blows.
            unpaid = {each.card.id for each in cards if each.due}
            found[who] = evolve(found[who], sources=tuple(s for s in found[who].sources if s.id not in unpaid))
    return found


def preview(campaign: Campaign, fight: Duel) -> Round:
    return duel.resolve(fighters(campaign, fight), fight.declared, campaign.settings.house, fight.overrides)


def costs(campaign: Campaign, fight: Duel) -> list[Event]:
    """What the round would cost, and which chosen cards still wait for a move."""
    events = kit.costs(campaign, _all_plays(campaign, fight, fight.declared), System.CARDS)
    for each in _all_plays(campaign, fight, (who for who in fight.chosen if who not in fight.declared)):
        if each.fresh and each.due:
            fact = Fact("needs_move", who=campaign.named(each.who), card=each.card.named)
            events.append(Event(Happening.REMINDER, each.who, fact, (Fact("used_with_move", "E6"),)))
    return events


def problems(campaign: Campaign, fight: Duel) -> list[Fact]:
    # A card that has only stayed in play costs nothing while she has no move, and she may yet retreat.
    acting = (who for who in fight.remaining if who in fight.declared or who in fight.chosen)
    unpaid = kit.problems(campaign, _all_plays(campaign, fight, acting), System.CARDS)
    return (duel.check(fighters(campaign, fight), fight.declared) if fight.declared else []) + unpaid


def _all_plays(campaign: Campaign, fight: Duel, owners: Iterable[str]) -> list[Play]:
    return [each for who in owners for each in plays(campaign, fight, who)]


def aim_of(fight: Duel, standing: Fighters, who: str) -> tuple[str, ...]:
    """Whom she points at: her last choice, or else the first opponent still on her feet."""
    if who in fight.aims:
        return fight.aims[who]
    return tuple(other for other in fight.opponents(who) if standing[other].fighting)[:1]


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
    before = fighters(campaign, fight)
    result = duel.resolve(before, fight.declared, campaign.settings.house, fight.overrides)
    moves = {who: fight.declared[who].move for who in fight.members if who in fight.declared}
    thrown = [Fact("throws", "D3", who=before[who].named, move=move) for who, move in moves.items()]
    draft.log(Entry.ROUND, Fact("round", number=fight.round), *thrown, who=list(moves), public=True)
    cards = _all_plays(campaign, fight, moves)
    kit.charge(draft, cards, System.CARDS)
    kit.set_working(draft, cards)
    rounds.log_results(draft, result.blows, result.events)
    rounds.keep_damage(draft, before, result.after)
    if over := result.over or duel.ends_by_escape(result, fight.sides):
        why = Fact("nobody_declares" if result.over else "nobody_left_to_fight", "D9")
        rounds.log_milestone(draft, fight, Fact("fight_ends", kind=fight.style), why)
    # Nobody goes on hitting a fallen opponent by habit: that takes a choice.
    fallen = {who for who, fighter in result.after.items() if before[who].fighting and not fighter.fighting}
    aims = {who: targets for who, targets in fight.aims.items() if fallen.isdisjoint(targets)}
    gone = tuple(who for who, fighter in result.after.items() if fighter.escaped)
    after = rounds.next_round(
        draft, fight, Phase.MOVE, result.landings, declared={}, aims=aims, gone=gone, over=over, last_moves=moves
    )
    changed = {who: now for who in statuses if (now := draft.campaign.status(who)) != statuses[who]}
    replay = Replay(
        before={who: statuses[who] for who in changed},
        after=changed,
        gone=fight.gone,
        aims=fight.aims,
        in_play=fight.in_play,
        chosen=fight.chosen,
    )
    after = evolve(after, in_play=kit.affordable(draft, after, System.CARDS), replay=replay, last_lines=draft.logged())
    draft.put(with_autoplay(draft, tidied(draft.campaign, after)))


def tidied(campaign: Campaign, fight: Duel) -> Duel:
    """Without the aims and declarations that events have made impossible."""
    if fight.waived or not (fight.aims or fight.declared or fight.chosen):
        return fight
    standing = fighters(campaign, fight)

    def possible(who: str, targets: Sequence[str]) -> bool:
        lost = any(check_target(standing[target]) for target in targets)
        return standing[who].fighting and not lost and (len(targets) < 2 or standing[who].has_group_card)

    aims = {who: targets for who, targets in fight.aims.items() if possible(who, targets)}
    declared = {who: each for who, each in fight.declared.items() if standing[who].able and possible(who, each.targets)}
    able, present = ([who for who, each in standing.items() if getattr(each, test)] for test in ("able", "present"))
    return kit.tidied(evolve(fight, aims=aims, declared=declared), able, present)


def ended_if_deserted(draft: Draft, fight: F, side: int) -> F:
    """Over, if whoever has just left this side was the last on it alive."""
    standing = {who: card_fighter(draft.campaign, who) for who in fight.on_side(side)}
    if fight.over or not duel.is_deserted(standing, fight.on_side(side)):
        return fight
    ending = Fact("fight_ends", kind=fight.style)
    line = rounds.log_milestone(draft, fight, ending, Fact("nobody_left_to_fight", "D9"))
    return evolve(fight, over=True, last_lines=(*fight.last_lines, line))


def with_autoplay(draft: Draft, fight: Duel) -> Duel:
    """With a move for each foe that plays itself and has none."""
    if not fight.autoplay or not draft.world.tactician or fight.over:
        return fight
    campaign, world = draft.campaign, draft.world
    standing = fighters(campaign, fight)
    for who, temperament in fight.autoplay.items():
        targets = aim_of(fight, standing, who)
        if who in fight.declared or not targets or not standing[who].able:
            continue
        move = draft.world.tactician().duel(standing[who], standing[targets[0]], temperament, world.chance)
        fight = evolve(
            fight, declared={**fight.declared, who: duel.Declaration(move, () if move is Move.RT else targets)}
        )
        friends = (standing[each] for each in fight.on_side(fight.side_of(who)) if standing[each].present)
        hurt = {each.id: each.damage / each.health.points for each in friends}
        if move is not Move.RT and (
            choice := choose_card(campaign, fight, who, targets[0], hurt, System.CARDS, world.chance, move)
        ):
            fight = evolve(fight, chosen={**fight.chosen, who: (*fight.chosen.get(who, ()), choice)})
    return fight


class DuelKind(FightKind[Duel]):
    name, label = "duel", "Duel"
    guide = "One against one, or one against several. Each throws a move of her own."
    record = Duel
    systems = (System.CARDS,)
    hurt_by = Feature.HEALTH_POINTS
    phases = (Phase.JOIN, Phase.DECIDE, Phase.REVEAL, Phase.RESOLVE, Phase.MOVE)

    problems = staticmethod(problems)
    resolve = staticmethod(resolve)
    plays = staticmethod(plays)
    with_autoplay = staticmethod(with_autoplay)
    check_sides = staticmethod(duel.check_agreement)

    def form_bonus(self, campaign: Campaign, fight: Duel, who: str) -> Bonus | None:
        return form_bonus_on(campaign, who, Attribute.PHYSICAL)

    def check_members(self, campaign: Campaign, fight: Duel, members: Sequence[str]) -> list[Fact]:
        return kit.check_attribute_cards(campaign, members, Attribute.PHYSICAL)

    def check_join(self, fight: Duel, who: Named, side: int) -> list[Fact]:
        return duel.check_entry(who, fight.round == 1 and fight.phase is Phase.JOIN, "D1")

    def leave(self, draft: Draft, fight: Duel, who: str) -> Fight:
        draft.refuse(duel.check_leaving(draft.campaign.named(who)))
        return super().leave(draft, fight, who)

    def side_shrunk(self, draft: Draft, fight: Duel, side: int) -> Fight:
        return ended_if_deserted(draft, tidied(draft.campaign, fight), side)

    def next_phase(self, fight: Duel) -> Phase | None:
        return Phase.DECIDE if fight.phase is Phase.MOVE else super().next_phase(fight)

    def with_cards_changed(self, draft: Draft, fight: Duel, who: str) -> Duel:
        """Putting a group card away leaves her with one target, but a choice is refused and not dropped."""
        aims = (fight.aims.get(who, ()), fight.declared[who].targets if who in fight.declared else ())
        if all(len(targets) < 2 for targets in aims):
            return fight
        return evolve(tidied(draft.campaign, fight), chosen=fight.chosen)

    def wears_armour(self, fight: Duel) -> bool:
        return wears_armour(rounds_played=fight.round - 1)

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
        fight = evolve(fight, in_play=replay.in_play, chosen=replay.chosen)
        return evolve(fight, declared={}, replay=None, gone=replay.gone, aims=replay.aims)

    def tidied(self, draft: Draft, fight: Duel) -> Duel:
        return tidied(draft.campaign, fight)

    def mended(self, mender: Mender, fight: Duel) -> Duel:
        declared = mender.entries(fight.declared, lambda declaration: declaration.targets)
        fight = evolve(fight, declared=declared, aims=mender.entries(fight.aims, tuple))
        if (replay := fight.replay) is None:
            return fight
        targets = (who for aim in replay.aims.values() for who in aim)
        aimed = (who for uses in replay.chosen.values() for use in uses for who in use.targets or ())
        if not mender.in_fight(
            *replay.before, *replay.after, *replay.gone, *replay.aims, *targets, *replay.in_play, *aimed
        ):
            return evolve(fight, replay=None)
        if replay.before.keys() != replay.after.keys():
            mender.report("has only part of its last round, which can no longer be retested")
            return evolve(fight, replay=None)
        return fight

    def moves(self, fight: Duel) -> Mapping[str, Move]:
        return {who: declaration.move for who, declaration in fight.declared.items()}
