"""Exact one-on-one scores under either rules, for characters as they might be."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from attrs import evolve

from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Campaign
from garou_desk.lab import blows, cast, duel
from garou_desk.lab.beads import Bout, Style
from garou_desk.lab.cast import BARE, Setup
from garou_desk.lab.chains import End
from garou_desk.lab.kits import Loadout, Omission
from garou_desk.lab.work import Progress, portion
from garou_desk.rules.beads import fighter as beads
from garou_desk.rules.cards.fighter import Fighter
from garou_desk.rules.errors import Refusal
from garou_desk.rules.frozen import frozen

T = TypeVar("T")


@frozen
class Terms:
    """The rules that fights are judged by, and everyone's form and kit. Under the bead rules ``gifts`` is the kit."""

    beads: bool = False
    setup: Setup = BARE
    gifts: bool = False

    def loadout(self, campaign: Campaign, who: str) -> Loadout:
        if self.beads:
            return cast.bead_loadout(campaign, who, self.setup.form, self.gifts)
        return cast.loadout(campaign, who, self.setup)


def with_character(campaign: Campaign, character: Character) -> Campaign:
    return evolve(campaign, characters={**campaign.characters, character.id: character})


def check_duellists(campaign: Campaign, everyone: Iterable[str], terms: Terms) -> None:
    """Refuse anyone whose duels the Lab cannot solve."""
    for who in () if terms.beads else everyone:
        if why := cast.skip_reason(campaign, who):
            raise Refusal(f"{campaign.name(who)} has {why}, and cannot take part.")


class Arena:
    """It knows each who enters by a number, and solves no pair twice."""

    def __init__(self, campaign: Campaign, terms: Terms) -> None:
        self._campaign, self._terms = campaign, terms
        self._loadouts: dict[str, Loadout] = {}
        self._numbers: dict[Hashable, int] = {}
        self._fighters: list[Fighter] = []
        self._armed: list[beads.Fighter] = []
        self._scores: dict[tuple[int, int], float] = {}

    @property
    def solved(self) -> int:
        """How many pairs it has worked out."""
        return len(self._scores)

    @property
    def left_out(self) -> frozenset[Omission]:
        """Of the cards of all who have entered."""
        return frozenset().union(*(each.left_out | each.inexact for each in self._loadouts.values()))

    def enter(self, character: Character) -> int:
        """Those who fight alike get the same number."""
        if character.id not in self._loadouts:
            self._loadouts[character.id] = self._terms.loadout(self._campaign, character.id)
        ready = self._loadouts[character.id]
        ready = evolve(ready, character=evolve(character, cards=ready.character.cards, pack=""))
        if self._terms.beads:
            armed = evolve(cast.bead_duellist(self._campaign, ready), id="", name="")
            return self._number(armed, armed, self._armed)
        fighter = cast.duellist(self._campaign, ready)
        return self._number(cast.likeness(fighter), fighter, self._fighters)

    def scores(self, pairs: Sequence[tuple[int, int]], progress: Progress) -> list[float]:
        """The first one's score in each pair. Falling together counts half, as does a fight that never ends."""
        new = sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]} - self._scores.keys())
        if self._terms.beads:
            for done, pair in enumerate(new):
                self._scores[pair] = self._bead_score(*pair, portion(progress, done / len(new), (done + 1) / len(new)))
        else:
            found = duel.scores([blows.faced(self._fighters[her], self._fighters[him]) for her, him in new], progress)
            self._scores.update(zip(new, found.tolist(), strict=True))
        return [self._known(her, him) for her, him in pairs]

    def _number(self, likeness: Hashable, entrant: T, entered: list[T]) -> int:
        if likeness not in self._numbers:
            self._numbers[likeness] = len(entered)
            entered.append(entrant)
        return self._numbers[likeness]

    def _known(self, her: int, him: int) -> float:
        if her == him:
            return 0.5
        return self._scores[her, him] if her < him else 1 - self._scores[him, her]

    def _bead_score(self, her: int, him: int, progress: Progress) -> float:
        bout = Bout(Style.NORMAL, self._campaign.settings)
        ends = bout.prospects((self._armed[her], self._armed[him]), progress).ends
        return (1 + ends[End.WIN] - ends[End.LOSS]) / 2
