"""Bead fights, played out through the real rules."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from random import Random

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.commands.pulls import begin_frenzy
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.play import beads, kit
from garou_desk.campaign.state import Campaign
from garou_desk.lab.beads import Style
from garou_desk.lab.books import Account, Books, Hand, Result, Sides, targets
from garou_desk.lab.work import LONGEST_FIGHT
from garou_desk.rules.beads import frenzy, pulls
from garou_desk.rules.beads.bag import Pull
from garou_desk.rules.beads.declarations import Action, Declaration, Scene, check_aim
from garou_desk.rules.beads.fighter import Fighter
from garou_desk.rules.beads.round import Round, resolve
from garou_desk.rules.frozen import frozen
from garou_desk.rules.systems import System


@frozen
class _Standing:
    """One fighter between two rounds."""

    account: Account
    wounds: int
    aggravated: int


class BeadFight:
    """Plays the same fight any number of times. With ``frenzies``, a first injury calls for a test (Z1)."""

    def __init__(self, campaign: Campaign, sides: Sides, style: Style, frenzies: bool) -> None:
        self.books = Books(campaign, sides, System.BEADS)
        self._sides, self._style, self._frenzies, self._settings = sides, style, frenzies, campaign.settings
        self._fighters: dict[Hashable, Fighter] = {}
        self._pulls: dict[Hashable, Pull | None] = {}
        self._start = {
            who: _Standing(self.books.opening(who), status.wounds, status.aggravated)
            for who, status in self.books.stage.statuses.items()
        }

    def play(self, chance: Random, each_round: Callable[[], None]) -> Result:
        """One whole fight. ``each_round`` may raise to stop it."""
        state, injured, rounds = dict(self._start), set[str](), 0
        first = now = {who: self._fighter(each) for who, each in state.items()}
        while rounds < LONGEST_FIGHT and all(any(_fights(now[each.id]) for each in side) for side in self._sides):
            state = self._round(state, now, injured, chance)
            now = {who: self._fighter(each) for who, each in state.items()}
            rounds += 1
            each_round()
        dead = frozenset(who for who, each in now.items() if first[who].alive and not each.alive)
        return Result(rounds, frozenset(who for who, each in now.items() if _fights(each)), dead, dead)

    def _round(
        self, state: Mapping[str, _Standing], now: Mapping[str, Fighter], injured: set[str], chance: Random
    ) -> dict[str, _Standing]:
        aims = self._aims(now)
        hands = {who: each.account.no_card for who, each in state.items()}
        for side in self._sides:
            for who in (each.id for each in side if each.id in aims):
                if state[who].account.at_hand and not now[who].frenzied:
                    friends = (now[each.id] for each in side if now[each.id].alive)
                    hurt = {f.id: (f.wounds - f.aggravated) / f.boxes for f in friends if f.umbra == now[who].umbra}
                    hands[who] = state[who].account.choose(state[aims[who]].account, hurt, None, chance)
        armed = {who: self._fighter(state[who], hand) for who, hand in hands.items()}
        scene = self._scene(armed, hands, aims)
        declared = {}
        for who, declaration in scene.declared.items():
            key = (hands[who], state[who].wounds, armed[declaration.target].kind, declaration.slow)
            if key not in self._pulls:
                self._pulls[key] = scene.pull(who)
            pull = self._pulls[key]
            declared[who] = evolve(declaration, drawn=_draw(pull, chance)) if pull else declaration
        played = resolve(evolve(scene, declared=declared))
        after = {who: self._kept(hands[who], armed[who], scene.of(who), played) for who in state}
        for who, each in after.items():
            first = self._frenzies and frenzy.prompts_test(
                armed[who], played.after[who], who in played.injured, who in injured
            )
            if first or each.account.status.provoked:
                after[who] = self._tested(each, chance)
        injured.update(played.injured)
        return after

    def _aims(self, now: Mapping[str, Fighter]) -> dict[str, str]:
        """Those who cannot act, or can reach nobody, have none."""
        aims: dict[str, str] = {}
        for ours, theirs in zip(self._sides, self._sides[::-1], strict=True):
            by_reach: dict[tuple[str, ...], list[str]] = {}
            foes = [now[each.id] for each in theirs if _fights(now[each.id])]
            for me in (now[each.id] for each in ours if not now[each.id].plight):
                if reach := tuple(foe.id for foe in foes if not check_aim(me, foe)):
                    by_reach.setdefault(reach, []).append(me.id)
            for reach, attackers in by_reach.items():
                members = [self.books.members[who] for who in attackers]
                aims |= targets(members, reach, lambda who: now[who].boxes - now[who].wounds + now[who].free_levels)
        return aims

    def _scene(self, armed: Mapping[str, Fighter], hands: Mapping[str, Hand], aims: Mapping[str, str]) -> Scene:
        declared = {}
        for who, target in aims.items():
            action = Action.ATTACK if all(each.card.instant for each in hands[who].plays) else Action.USE
            declared[who] = Declaration(action=action, target=target, slow=self._style.is_slow(armed[who], armed))
        return Scene(fighters=armed, declared=declared, house=self._settings.house, klaive=self._style.is_klaive)

    def _kept(self, hand: Hand, before: Fighter, declaration: Declaration, played: Round) -> _Standing:
        who, after = before.id, played.after[before.id]
        weapon = hand.account.loadout.weapon if declaration.action is Action.ATTACK and before.weapon else ""
        lost = before.free_levels - after.free_levels

        def keep(draft: Draft) -> None:
            beads.set_working(draft, hand.plays, played.taken_hold)
            draft.set_status(who, free_levels_lost=draft.campaign.status(who).free_levels_lost + lost)
            if weapon:
                conditions.use_up(draft, who, draft.campaign.cards[weapon])

        account = hand.after(played.landings, (weapon, lost, played.taken_hold.get(who)), keep)
        return _Standing(account, after.wounds, after.aggravated)

    def _tested(self, standing: _Standing, chance: Random) -> _Standing:
        """She, after a test for frenzy."""
        settings, who = self._settings, standing.account.who
        test = pulls.frenzy(self._fighter(standing), settings.moon, settings.tables, settings.house)
        account = standing.account.after("tested", lambda draft: draft.set_status(who, provoked=False))
        if test.passes(_draw(test, chance)):
            account = account.after("frenzied", partial(begin_frenzy, who=who))
        return evolve(standing, account=account)

    def _fighter(self, standing: _Standing, hand: Hand | None = None) -> Fighter:
        account = standing.account
        hand = hand or account.no_card
        if (key := (hand, standing.wounds, standing.aggravated)) not in self._fighters:
            weapon = account.campaign.cards.get(account.loadout.weapon)
            loaded = weapon.id if weapon and fighters.uses_left(account.campaign, account.status, weapon) != 0 else ""
            uses = kit.uses(account.campaign, hand.plays, System.BEADS)
            status = evolve(account.status, wounds=standing.wounds, aggravated=standing.aggravated)
            self._fighters[key] = fighters.bead_fighter(account.campaign, account.who, loaded, status=status, uses=uses)
        return self._fighters[key]


def _fights(fighter: Fighter) -> bool:
    """Whether she is in the fight, though perhaps stunned for now."""
    return fighter.alive and not (fighter.down or fighter.disabled)


def _draw(pull: Pull, chance: Random) -> int:
    return pull.bag.draw(pull.size, chance.sample).count(pull.success)
