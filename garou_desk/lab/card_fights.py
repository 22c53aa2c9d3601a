"""Duels and mobs, played out through the real rules.

What a round deals does not depend on anyone's health. So the rules play each different round once, and what it
brings is then taken by each fighter as she stands.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from random import Random

from attrs import evolve

from garou_desk.campaign.fighters import card_fighter
from garou_desk.campaign.memo import Memo
from garou_desk.campaign.play import kit
from garou_desk.campaign.state import Campaign
from garou_desk.lab import blows, tactics
from garou_desk.lab.books import Account, Books, Hand, Member, Result, Sides, targets
from garou_desk.lab.duel import ATTACKS
from garou_desk.lab.work import LONGEST_FIGHT
from garou_desk.rules.cards import duel, mob
from garou_desk.rules.cards.fighter import Fighter, Round
from garou_desk.rules.cards.grid import Attribute, Grid
from garou_desk.rules.cards.health import State
from garou_desk.rules.cards.outcome import suffer
from garou_desk.rules.frozen import frozen
from garou_desk.rules.landing import Landing, harm_and_healing
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import System

_ROUNDS_KEPT = 5000


class _Body:
    """One fighter with one amount of damage. Her figures are read too often to be worked out each time."""

    def __init__(self, fighter: Fighter) -> None:
        self.fighter, self.points, self.fighting = fighter, fighter.points, fighter.fighting
        self.present, self.lost = fighter.present, fighter.damage / fighter.health.points
        self.plight = (fighter.state, fighter.escaped)
        self.mixes: dict[_Body, tactics.Weights] = {}
        self.after: dict[Hashable, _Body] = {}


@frozen
class _Toll:
    """What a round brings one fighter. ``key`` is the same for tolls that do the same to her health."""

    damage: int
    landed: Sequence[Landing]
    regeneration: Sequence[tuple[str, int]]
    escaped: bool
    account: Account
    key: Hashable


class CardFight:
    """Plays the same fight any number of times."""

    def __init__(self, campaign: Campaign, sides: Sides, as_mob: bool) -> None:
        self.books = Books(campaign, sides, System.CARDS)
        self._sides, self._as_mob, self._house = sides, as_mob, campaign.settings.house
        self._fighters: dict[Hand, Fighter] = {}
        self._stunned: dict[Account, bool] = {}
        self._bodies: dict[Hashable, _Body] = {}
        self._dealt: dict[tuple[str, str], Grid] = {}
        self._rounds = Memo[dict[str, _Toll]](_ROUNDS_KEPT)
        self._accounts = {who: self.books.opening(who) for who in self.books.members}
        self._opening = {who: self._fighter(account.no_card) for who, account in self._accounts.items()}
        self._start = {who: self._first_body(each) for who, each in self._opening.items()}

    def play(self, chance: Random, each_round: Callable[[], None]) -> Result:
        """One whole fight. ``each_round`` may raise to stop it."""
        bodies, accounts, rounds = dict(self._start), dict(self._accounts), 0
        while rounds < LONGEST_FIGHT:
            standing = [[each for each in side if bodies[each.id].fighting] for side in self._sides]
            if not all(standing):
                break
            for who, toll in self._round(standing, bodies, accounts, chance).items():
                bodies[who], accounts[who] = self._taken(bodies[who], toll), toll.account
            rounds += 1
            each_round()
        return Result(
            rounds,
            frozenset(who for who, body in bodies.items() if body.fighting),
            frozenset(who for who, body in bodies.items() if not body.points and self._start[who].points),
            frozenset(who for who, body in bodies.items() if _is_dead(body) and not _is_dead(self._start[who])),
        )

    def _round(
        self, standing: Sides, bodies: Mapping[str, _Body], accounts: Mapping[str, Account], chance: Random
    ) -> dict[str, _Toll]:
        able = [[each for each in side if not self._is_stunned(accounts[each.id])] for side in standing]
        hands = {who: account.no_card for who, account in accounts.items()}
        aims: dict[str, str] = {}
        moves: dict[str, Move] = {}
        for side, ours, theirs in zip(self._sides, able, standing[::-1], strict=True):
            aims |= targets(ours, [each.id for each in theirs], lambda who: bodies[who].points)
            if self._as_mob and ours:
                fighters = ([bodies[each.id].fighter for each in group] for group in (ours, theirs))
                move = tactics.mob(next(fighters), next(fighters), ours[0].temperament, chance)
                moves |= dict.fromkeys((each.id for each in ours), move)
            for member in () if self._as_mob else ours:
                who, foe = member.id, accounts[aims[member.id]]
                moves[who] = self._move(member, bodies[who], bodies[foe.who], self._is_stunned(foe), chance)
                if accounts[who].at_hand and moves[who] is not Move.RT:
                    hurt = {each.id: bodies[each.id].lost for each in side if bodies[each.id].present}
                    hands[who] = accounts[who].choose(foe, hurt, moves[who], chance)
        key = (*hands.values(), *moves.items(), *aims.values(), *(body.plight for body in bodies.values()))
        return self._rounds.get(key, None, lambda: self._tolls(hands, bodies, moves, aims))

    def _move(self, member: Member, me: _Body, foe: _Body, helpless: bool, chance: Random) -> Move:
        """She weighs her moves by the blows that the two began with."""
        if foe not in me.mixes:
            her, him = (evolve(a.fighter, grid=self._blows(a, b)) for a, b in ((me, foe), (foe, me)))
            me.mixes[foe] = tactics.duel_mix(her, him, member.temperament)
        if not (mix := me.mixes[foe]):
            return Move.RT
        if helpless:
            # He throws nothing, so she reads the DF row (D4).
            return max(ATTACKS, key=lambda move: self._blows(me, foe).score(move, Move.DF))
        return chance.choices(ATTACKS, mix)[0]

    def _blows(self, me: _Body, foe: _Body) -> Grid:
        if (pair := (me.fighter.id, foe.fighter.id)) not in self._dealt:
            self._dealt[pair] = blows.dealt(self._opening[pair[0]], self._opening[pair[1]])
        return self._dealt[pair]

    def _tolls(
        self, hands: Mapping[str, Hand], bodies: Mapping[str, _Body], moves: Mapping[str, Move], aims: Mapping[str, str]
    ) -> dict[str, _Toll]:
        fighters = {who: self._fighter(hand) for who, hand in hands.items()}
        for who, body in bodies.items():
            if not body.fighting:
                out = body.fighter
                fighters[who] = evolve(fighters[who], damage=out.damage, dead=out.dead, escaped=out.escaped)
        played, tolls = self._resolve(fighters, moves, aims), {}
        for who, hand in hands.items():
            damage = sum(blow.dealt for blow in played.blows if blow.target == who)
            escaped = played.after[who].escaped
            regenerating = [] if escaped else fighters[who].effects("regeneration", moves.get(who), None)
            regeneration = [(source.name, effect.by) for source, effect in regenerating]
            account = hand.after(played.landings, None, partial(kit.set_working, found=hand.plays))
            key = (damage, escaped, *harm_and_healing(played.landings, who), *regeneration)
            tolls[who] = _Toll(damage, played.landings, regeneration, escaped, account, key)
        return tolls

    def _resolve(self, fighters: Mapping[str, Fighter], moves: Mapping[str, Move], aims: Mapping[str, str]) -> Round:
        if not self._as_mob:
            declared = {who: duel.Declaration(m, () if m is Move.RT else (aims[who],)) for who, m in moves.items()}
            return duel.resolve(fighters, declared, self._house)
        sides = []
        for side in self._sides:
            leader = next((each.id for each in side if each.id in moves), "")
            sides.append(mob.Side(tuple(each.id for each in side), leader, moves.get(leader)))
        played = mob.resolve(fighters, sides, mob.Orders(aims), self._house)
        assert played, "Every side that has a leader has a move."
        return played

    def _taken(self, body: _Body, toll: _Toll) -> _Body:
        if toll.key not in body.after:
            hurt, _ = suffer(body.fighter, toll.damage, toll.landed, self._house, toll.regeneration)
            body.after[toll.key] = self._body(evolve(hurt, escaped=toll.escaped))
        return body.after[toll.key]

    def _first_body(self, fighter: Fighter) -> _Body:
        damage = min(fighter.health.points, self.books.stage.status(fighter.id).damage)
        return self._body(evolve(blows.flattened(fighter), damage=damage))

    def _body(self, fighter: Fighter) -> _Body:
        if (key := (fighter.id, fighter.damage, fighter.dead, fighter.escaped)) not in self._bodies:
            self._bodies[key] = _Body(fighter)
        return self._bodies[key]

    def _is_stunned(self, account: Account) -> bool:
        if account not in self._stunned:
            self._stunned[account] = self._fighter(account.no_card).stunned
        return self._stunned[account]

    def _fighter(self, hand: Hand) -> Fighter:
        """She, unhurt, with the cards that work for her in this round."""
        if hand not in self._fighters:
            account = hand.account
            in_play = account.loadout.playing(account.status) + [each.card.id for each in hand.plays if not each.failed]
            self._fighters[hand] = card_fighter(
                account.campaign,
                account.who,
                Attribute.MOB if self._as_mob else Attribute.PHYSICAL,
                in_play,
                uses=kit.uses(account.campaign, hand.plays, System.CARDS),
            )
        return self._fighters[hand]


def _is_dead(body: _Body) -> bool:
    return body.plight[0] is State.DEAD
