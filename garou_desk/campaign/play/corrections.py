"""Correcting an earlier round of an open fight, and playing the later ones again as they were entered.

All of it is tried on a copy of the campaign. Only ``correct`` changes the real one.
"""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from attrs import evolve, fields

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry, Line, Struck
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Fight, Phase
from garou_desk.campaign.past import Interlude, PastRound, round_key
from garou_desk.campaign.play.draws import in_round
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.rebase import rebased, rebased_list, rebased_status
from garou_desk.campaign.records import Status
from garou_desk.campaign.standing import is_dead
from garou_desk.campaign.state import Campaign, Edit, Table
from garou_desk.campaign.world import World
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen
from garou_desk.rules.systems import Feature


@frozen(kw_only=True)
class Correction:
    """What correcting round ``number`` would do. ``stop`` is why the round that ``after`` stands at was not played."""

    fight: str
    number: int
    before: Campaign
    after: Campaign
    edits: tuple[Edit, ...]
    struck: tuple[Line, ...]
    written: tuple[Line, ...]
    stop: Fact | None = None


def correctable(campaign: Campaign, key: str) -> list[PastRound]:
    """Oldest first. They run up to the present round without a gap."""
    fight, found = campaign.fights[key], []
    for number in range(fight.round - 1, 0, -1) if kind_of(fight).phases else ():
        past = campaign.rounds.get(round_key(key, number))
        if past is None or not past.entered.has_its_parties(campaign.characters, campaign.cards):
            break
        found.append(past)
    return found[::-1]


def rewound(campaign: Campaign, past: PastRound) -> Campaign:
    """With that round entered and not yet played, and its fighters as they then stood."""
    fight = evolve(past.entered, phase=Phase.RESOLVE)
    return _set_up(campaign, fight, {who: past.status_before(who) for who in fight.members}, past)


def is_rehearsal(campaign: Campaign, past: PastRound) -> bool:
    """Whether the rewound campaign is still at that round, with the same fighters and the same sheets' cards."""
    fight, entered = campaign.fights.get(past.entered.id), past.entered
    if fight is None or type(fight) is not type(entered):
        return False
    same_cards = all(set(campaign.characters[who].cards) <= set(past.held.get(who, ())) for who in fight.members)
    return same_cards and (fight.round, fight.sides, fight.gone) == (entered.round, entered.sides, entered.gone)


def worked_out(campaign: Campaign, past: PastRound, rehearsed: Campaign, world: World) -> Correction:
    """``rehearsed`` is the rewound campaign, with the round as it should have been entered."""
    return _Replay(campaign, past, rehearsed, world).correction()


def correct(draft: Draft, correction: Correction) -> None:
    if draft.campaign is not correction.before:
        raise Refusal(Fact("correction_stale"))
    draft.describe(Fact("do_correct", number=correction.number), draft.campaign.fights[correction.fight])
    draft.adopt(correction.edits)


class _Replay:
    def __init__(self, campaign: Campaign, first: PastRound, rehearsed: Campaign, world: World) -> None:
        self.real, self.rehearsed, self.key = campaign, rehearsed, first.entered.id
        self.rounds = [past for past in correctable(campaign, self.key) if past.number >= first.number]
        self.desk = Desk(campaign, world=world)
        self.lines: list[Edit] = []
        self.desk.listeners.append(lambda step: self.lines.extend(_of_lines(step.change.edits)))
        # For each fighter: the last round that she was in, as recorded, and how the replay has left her.
        self.drift: dict[str, tuple[PastRound, Status]] = {}
        # The last round that each has been replayed in, and what has followed each of those, by its id and hers.
        self.replayed_in: dict[str, str] = {}
        self.since: dict[str, dict[str, tuple[Interlude, ...]]] = {}

    def correction(self) -> Correction:
        first, *later = self.rounds
        results = _results(self.real, self.rounds)
        self.desk.do(self._mark, first, results)
        entered = self.rehearsed.fights[self.key]
        self._play(first, entered, {who: self.rehearsed.status(who) for who in entered.members})
        last, stop = first, None
        for past in later:
            statuses = self._statuses({who: past.status_before(who) for who in past.entered.members})
            if stop is None:
                entered = _as_entered(past.entered, last.left, self.desk.campaign.fights[self.key])
                stop = self._try(past, entered, statuses)
                last = past
            if stop:
                # The round is taken back, but what happened between it and the next still counts.
                self.drift |= {who: (past, status) for who, status in statuses.items()}
        now = self.real.fights[self.key]
        if stop:
            fight = evolve(entered, name=now.name, sides=now.sides, autoplay=now.autoplay, since=self.desk.world.now())
        else:
            fight = _as_it_stands(now, last.left, self.desk.campaign.fights[self.key])
        statuses = self._statuses({who: self.real.status(who) for who in self.drift if who in self.real.characters})
        self.desk.campaign = _set_up(evolve(self.desk.campaign, characters=self.real.characters), fight, statuses)
        self.desk.do(self._take_up, stop)
        return self._result(first.number, results, stop)

    def _mark(self, draft: Draft, past: PastRound, results: Sequence[Line]) -> None:
        draft.belongs_to(past.entered)
        draft.strike([line.id for line in results], Struck.CORRECTED)
        draft.log(Entry.OVERRIDE, Fact("round_corrected", number=past.number), Fact("replayed_as_entered"))
        rulings = self.rehearsed.chronicle[len(self.real.chronicle) :]
        draft.adopt(Edit(Table.CHRONICLE, line.id, None, line) for line in rulings if not in_round(line))

    def _statuses(self, recorded: Mapping[str, Status]) -> dict[str, Status]:
        """With whatever happened to each between the rounds done to her as she now stands."""
        found = dict(recorded)
        for who in recorded.keys() & self.drift.keys():
            past, status = self.drift[who]
            interludes = past.since.get(who, ())
            if (known := _after(self.real, past.status_after(who), interludes)) != recorded[who]:
                interludes += (Interlude(known, recorded[who]),)
            found[who] = _after(self.real, status, interludes)
            if interludes and who in self.replayed_in:
                hers = self.since.setdefault(self.replayed_in[who], {})
                hers[who] = (*hers.get(who, ()), *interludes)
        return found

    def _try(self, past: PastRound, entered: Fight, statuses: Mapping[str, Status]) -> Fact | None:
        """Play the round, or say why it no longer makes sense."""
        if not entered.over:
            then, now = rewound(self.real, past), _set_up(self.desk.campaign, entered, statuses, past)
            for who in entered.members:
                was, has = _plight(then, past.entered, who), _plight(now, entered, who)
                if has and not was:
                    return Fact("out_by_then", who=now.named(who), plight=has)
                if was and not has:
                    return Fact("in_by_then", who=now.named(who), plight=was)
        try:
            self._play(past, entered, statuses)
        except Refusal as refusal:
            return refusal.fact
        return None

    def _play(self, past: PastRound, entered: Fight, statuses: Mapping[str, Status]) -> None:
        self.desk.campaign = _set_up(self.desk.campaign, entered, statuses, past)
        self.desk.do(self._resolve, past)
        self.drift |= {who: (past, self.desk.campaign.status(who)) for who in entered.members}
        self.replayed_in |= dict.fromkeys(entered.members, past.id)

    def _resolve(self, draft: Draft, past: PastRound) -> None:
        fight = draft.campaign.fights[self.key]
        draft.belongs_to(fight)
        kind_of(fight).restore_draws(draft, fight)
        kind_of(fight).resolve(draft, self.key)
        for who in fight.members:
            draft.put_status(_with_old_ids(draft.campaign.status(who), past.status_after(who)))

    def _take_up(self, draft: Draft, stop: Fact | None) -> None:
        fight = draft.campaign.fights[self.key]
        kind = kind_of(fight)
        draft.belongs_to(fight)
        for past in self.rounds:
            if past.number >= fight.round:
                draft.remove(past)
            elif past.id in self.since:
                draft.put(evolve(draft.campaign.rounds[past.id], since=self.since[past.id]))
        if stop:
            draft.log(Entry.OVERRIDE, Fact("replay_stops", number=fight.round), stop)
            draft.put(kind.tidied(draft, fight))
        kind.restore_draws(draft, draft.campaign.fights[self.key])

    def _result(self, number: int, results: Sequence[Line], stop: Fact | None) -> Correction:
        after = self.desk.campaign
        keys = [
            (Table.FIGHTS, self.key),
            *((Table.STATUSES, who) for who in self.drift),
            *((Table.ROUNDS, past.id) for past in self.rounds),
        ]
        edits = [Edit(table, key, self.real.get(table, key), after.get(table, key)) for table, key in keys]
        return Correction(
            fight=self.key,
            number=number,
            before=self.real,
            after=after,
            edits=(*edits, *self.lines),
            struck=tuple(results),
            written=after.chronicle[len(self.real.chronicle) :],
            stop=stop,
        )


def _of_lines(edits: Sequence[Edit]) -> list[Edit]:
    return [edit for edit in edits if edit.table is Table.CHRONICLE]


def _set_up(
    campaign: Campaign,
    fight: Fight,
    statuses: Mapping[str, Status],
    past: PastRound | None = None,
) -> Campaign:
    edits = [Edit(Table.FIGHTS, fight.id, None, fight)]
    edits += [
        Edit(Table.STATUSES, who, None, None if each == Status(id=who) else each) for who, each in statuses.items()
    ]
    if past:
        for who in fight.members:
            cards = tuple(key for key in past.held.get(who, ()) if key in campaign.cards)
            then = evolve(campaign.characters[who], counts=past.counts.get(who, {})).holding(cards)
            edits.append(Edit(Table.CHARACTERS, who, None, then))
    return campaign.applied(edits)


def _results(campaign: Campaign, rounds: Sequence[PastRound]) -> list[Line]:
    """The lines that these rounds wrote, and the beads that were drawn for them and for the present round."""
    key, first = rounds[0].entered.id, rounds[0].number
    written = {line for past in rounds for line in past.lines}
    hers = (line for line in reversed(campaign.chronicle) if line.fight == key and not line.struck)
    # An earlier correction wrote its rounds in order too, so nothing of these lies before an earlier round's heading.
    since = takewhile(lambda line: line.kind is not Entry.ROUND or line.round >= first, hers)
    return [line for line in since if line.id in written or (in_round(line) and line.round >= first)][::-1]


def _as_entered(entered: Fight, left: Fight, replayed: Fight) -> Fight:
    """A later round's entries, on what the replay has made of the rounds before it."""
    return _rebased_fields(entered, left, replayed, entered.RESULTS)


def _as_it_stands(now: Fight, left: Fight, replayed: Fight) -> Fight:
    """The present round. What the Storyteller has not touched in it follows the replay."""
    return _rebased_fields(now, left, replayed, [field.name for field in fields(type(now))])


def _rebased_fields(fight: Fight, left: Fight, replayed: Fight, names: Sequence[str]) -> Fight:
    changes: dict[str, Any] = {}
    for name in names if type(fight) is type(left) else Fight.RESULTS:
        three = getattr(left, name), getattr(fight, name), getattr(replayed, name)
        changes[name] = rebased_list(*three) if name in fight.LISTS else rebased(*three)
    return evolve(fight, **changes)


def _plight(campaign: Campaign, fight: Fight, who: str) -> Fact | None:
    """Why she takes no part in a round of blows."""
    hurt_by = kind_of(fight).hurt_by
    if hurt_by is None:
        return None
    if who in fight.gone:
        return Fact("gone")
    return (fighters.bead_fighter if hurt_by is Feature.WOUNDS else fighters.card_fighter)(campaign, who).plight


def _after(campaign: Campaign, status: Status, interludes: Sequence[Interlude]) -> Status:
    for each in interludes:
        status = _within_limits(campaign, rebased_status(each.old, each.new, status))
    return status


def _within_limits(campaign: Campaign, status: Status) -> Status:
    """Hurt that has been added up may pass her last point, and kill her."""
    who = status.id
    wounds = min(status.wounds, fighters.bead_fighter(campaign, who).boxes)
    damage = min(status.damage, campaign.characters[who].health.points)
    status = evolve(status, damage=damage, wounds=wounds, aggravated=min(status.aggravated, wounds))
    return evolve(status, dead=is_dead(evolve(campaign, statuses={who: status}), who))


def _with_old_ids(status: Status, recorded: Status) -> Status:
    """A condition that lands again keeps its id, by which later rulings name it."""
    known = {(each.card, each.origin): each.id for each in recorded.conditions if each.card or each.origin}
    conditions = (evolve(each, id=known.get((each.card, each.origin), each.id)) for each in status.conditions)
    return evolve(status, conditions=tuple(conditions))
