"""One-on-one scores under either rules, for characters as they might be."""

from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Campaign
from garou_desk.lab import cast, duel
from garou_desk.lab.beads import Bout, Style
from garou_desk.lab.cast import BARE, Setup
from garou_desk.lab.chains import End
from garou_desk.lab.duel import Duellist
from garou_desk.lab.work import Progress, portion
from garou_desk.rules.beads.fighter import Fighter
from garou_desk.rules.errors import Refusal


@frozen
class Terms:
    """The rules that fights are judged by, and everyone's form and kit."""

    beads: bool = False
    setup: Setup = BARE


def with_character(campaign: Campaign, character: Character) -> Campaign:
    return evolve(campaign, characters={**campaign.characters, character.id: character})


def check_duellists(campaign: Campaign, everyone: Iterable[str], terms: Terms) -> None:
    """Refuse anyone whose duels the Lab cannot solve."""
    for who in () if terms.beads else everyone:
        for name, why in cast.lineup(campaign, terms.setup, [who]).skipped:
            raise Refusal(f"{name} has {why}, and cannot take part.")


class Arena:
    """It knows each who enters by a number, and solves no pair twice."""

    def __init__(self, campaign: Campaign, terms: Terms) -> None:
        self._campaign, self._terms = campaign, terms
        self._numbers: dict[Duellist | Fighter, int] = {}
        self._duellists: list[Duellist] = []
        self._armed: list[Fighter] = []
        self._scores: dict[tuple[int, int], float] = {}

    @property
    def solved(self) -> int:
        """How many pairs it has worked out."""
        return len(self._scores)

    def enter(self, character: Character) -> int:
        """Those who fight alike get the same number."""
        trial, setup = with_character(self._campaign, character), self._terms.setup
        entrant: Duellist | Fighter
        if self._terms.beads:
            entrant = evolve(cast.armed(trial, character.id, setup.form), id="", name="")
        else:
            entrant = Duellist.of(cast.fighter(trial, character.id, setup))
        if entrant not in self._numbers:
            self._numbers[entrant] = len(self._numbers)
            if isinstance(entrant, Fighter):
                self._armed.append(entrant)
            else:
                self._duellists.append(entrant)
        return self._numbers[entrant]

    def scores(self, pairs: Sequence[tuple[int, int]], progress: Progress) -> list[float]:
        """The first one's score in each pair. Falling together counts half, as does a fight that never ends."""
        new = sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]} - self._scores.keys())
        if self._terms.beads:
            for done, pair in enumerate(new):
                self._scores[pair] = self._bead_score(*pair, portion(progress, done / len(new), (done + 1) / len(new)))
        else:
            found = duel.scores([(self._duellists[her], self._duellists[him]) for her, him in new], progress)
            self._scores.update(zip(new, found.tolist(), strict=True))
        return [self._known(her, him) for her, him in pairs]

    def _known(self, her: int, him: int) -> float:
        if her == him:
            return 0.5
        return self._scores[her, him] if her < him else 1 - self._scores[him, her]

    def _bead_score(self, her: int, him: int, progress: Progress) -> float:
        bout = Bout(Style.NORMAL, self._campaign.settings)
        ends = bout.prospects((self._armed[her], self._armed[him]), progress).ends
        return (1 + ends[End.WIN] - ends[End.LOSS]) / 2
