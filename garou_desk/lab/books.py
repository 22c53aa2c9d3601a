"""The books of a simulated fight: pools, uses and conditions, kept by the commands that Play uses.

The same few states come up in every fight, so each step between them is worked out once.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from itertools import cycle
from random import Random

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.commands.effects import keep_landings
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import CardUse
from garou_desk.campaign.play import foes, kit
from garou_desk.campaign.records import Card, Status
from garou_desk.campaign.state import Campaign
from garou_desk.lab import kits
from garou_desk.lab.kits import Loadout
from garou_desk.rules.frozen import frozen
from garou_desk.rules.landing import Landing
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import Feature, System
from garou_desk.rules.traits import Temperament


@frozen
class Member:
    """One who fights. If ``focused``, she strikes the foe with the least left, and otherwise shares the foes out."""

    loadout: Loadout
    temperament: Temperament = Temperament.BEST
    focused: bool = False

    @property
    def id(self) -> str:
        return self.loadout.character.id


Sides = Sequence[Sequence[Member]]


@frozen
class Result:
    """How one fight ended: who was still in it, who was down or dead, and who was dead."""

    rounds: int
    standing: frozenset[str]
    fallen: frozenset[str]
    dead: frozenset[str]


class Books:
    """One for each simulation. ``used`` gathers the ids of the cards that anyone has chosen."""

    def __init__(self, campaign: Campaign, sides: Sides, system: System) -> None:
        self.sides = sides
        self.members = {member.id: member for side in sides for member in side}
        self.stage = kits.stage(campaign, [member.loadout for member in self.members.values()])
        self.system = system
        self.used: set[str] = set()
        self.ids = Random(1)
        self._known: dict[Hashable, Account] = {}

    def opening(self, who: str) -> "Account":
        """Her account before the first round. The hurt that this fight adds to is kept apart."""
        status = self.stage.status(who)
        by_wounds = self.system.has(Feature.WOUNDS)
        return self.account(evolve(status, wounds=0, aggravated=0) if by_wounds else evolve(status, damage=0))

    def account(self, status: Status) -> "Account":
        """The same one for any status that differs only in its ids."""
        lasting = tuple(evolve(each, id="any") for each in status.conditions)
        counts = (status.spent, frozenset(status.used.items()), status.free_levels_lost)
        key = (status.id, status.form, status.umbra, status.frenzied, status.provoked, lasting, counts)
        if key not in self._known:
            self._known[key] = Account(self, status)
        return self._known[key]


class Account:
    """How one fighter's pools, uses and conditions stand between two rounds."""

    def __init__(self, books: Books, status: Status) -> None:
        self.books, self.status, self.who = books, status, status.id
        self.loadout = books.members[self.who].loadout
        self.campaign = evolve(books.stage, statuses={self.who: status})
        self.no_card = Hand(self, ())
        self._choices: dict[Hashable, CardUse | None] = {}
        self._chosen: dict[Hashable, Hand] = {}
        self._hands: dict[Hashable, Hand] = {}
        self._next: dict[Hashable, Account] = {}

    @cached_property
    def at_hand(self) -> list[Card]:
        """The cards that she could pay for now."""
        unpaid = (card for card in self.loadout.in_hand if not fighters.is_paid(self.status, card))
        return [c for c in unpaid if not conditions.check_payment(self.campaign, self.who, [c], self.books.system)]

    def choose(self, foe: "Account", hurt: Mapping[str, float], move: Move | None, chance: Random) -> "Hand":
        """The card that a foe that plays itself would use. ``hurt`` is the share that each on her side has lost."""
        system, worst = self.books.system, max(hurt, key=hurt.__getitem__)
        asked = (foe, move, worst if hurt[worst] >= foes.BADLY else "", hurt[self.who] >= foes.BADLY)
        if asked not in self._choices:
            self._choices[asked] = foes.best_card(self._with(foe), self.at_hand, self.who, foe.who, hurt, system, move)
        if (choice := self._choices[asked]) is None:
            return self.no_card
        choice = foes.with_throw(self.campaign, choice, system, chance)
        if (key := (foe, choice.card, choice.targets, choice.moves)) not in self._chosen:
            play = kit.play(self._with(foe), self.who, choice, (foe.who,), system)
            self._chosen[key] = self._hands.setdefault((choice.card, play.targets, play.failed), Hand(self, (play,)))
            self.books.used.add(choice.card)
        return self._chosen[key]

    def after(self, key: Hashable, command: Callable[[Draft], object]) -> "Account":
        """Her account once the command has run. ``key`` stands for all that the command reads."""
        if key not in self._next:
            draft = kits.scratch(self.campaign, self.books.ids)
            command(draft)
            self._next[key] = self.books.account(draft.campaign.status(self.who))
        return self._next[key]

    def _with(self, foe: "Account") -> Campaign:
        return evolve(self.campaign, statuses={self.who: self.status, foe.who: foe.status})


@frozen(eq=False)
class Hand:
    """An account, with the card that she uses in this round, if any."""

    account: Account
    plays: tuple[kit.Play, ...]

    def after(self, landed: Sequence[Landing], key: Hashable, keep: Callable[[Draft], object]) -> Account:
        """Her account for the next round. ``keep`` does what this system adds, and ``key`` stands for what it reads."""
        account = self.account
        hers = [each for each in landed if each.bearer == account.who]

        def close_round(draft: Draft) -> None:
            kit.charge(draft, self.plays, account.books.system)
            keep(draft)
            conditions.count_round(draft, account.who, "")
            keep_landings(draft, hers)

        return account.after((self, key, *((each.origin, each.effect) for each in hers)), close_round)


def targets(ours: Sequence[Member], theirs: Sequence[str], left: Callable[[str], int]) -> dict[str, str]:
    """Whom each of ours strikes. ``left`` is how much more a foe can take."""
    weakest, in_turn = min(theirs, key=left), cycle(theirs)
    return {member.id: weakest if member.focused else next(in_turn) for member in ours}
