"""The four things that a designer can ask for: what each may change, and its result in words."""

from collections.abc import Mapping
from typing import Protocol

from garou_desk.campaign.records import Card, Character
from garou_desk.campaign.state import Campaign
from garou_desk.lab.cast import BARE, Setup
from garou_desk.lab.duel import ATTACKS
from garou_desk.lab.tuning import boss, cards, levelling
from garou_desk.lab.tuning.arena import Terms
from garou_desk.lab.tuning.levelling import Band
from garou_desk.lab.tuning.subjects import NO_BONUS, Figure, Locks, Part, Shift, Tuning, fighting, score_dials
from garou_desk.lab.words import estimate, percent, shortened
from garou_desk.lab.work import Progress
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, CELLS, Attribute
from garou_desk.rules.frozen import frozen
from garou_desk.wording import counted

# By the id of a character or a card.
AllLocks = Mapping[str, Locks]
_HALF = "Falling together counts half, as does a fight that never ends."


@frozen
class Verdict:
    """``heading`` names the figures that the result has for each character."""

    headline: str
    detail: str
    heading: str = ""


class Goal(Protocol):
    def subjects(self, campaign: Campaign) -> list[Character | Card]:
        """The records that it may change."""

    def parts(self, campaign: Campaign, key: str) -> list[Part]:
        """What it may change on one of them, unless that is locked."""

    def tune(self, campaign: Campaign, locks: AllLocks, progress: Progress) -> Tuning: ...

    def verdict(self, campaign: Campaign, tuning: Tuning) -> Verdict:
        """How near it came."""

    @property
    def assumed(self) -> str:
        """What the figure stands on."""


@frozen
class BossGoal:
    """``together`` is one fight of ``copies`` of her against them all."""

    who: str
    against: tuple[str, ...]
    score: float
    terms: Terms
    together: bool = False
    copies: int = 1

    def subjects(self, campaign: Campaign) -> list[Character | Card]:
        return [campaign.characters[self.who]]

    def parts(self, campaign: Campaign, key: str) -> list[Part]:
        found = list(fighting(campaign, key, self.terms.beads, ()).dials)
        return [*found, Figure.FOES] if self.together and boss.comes_in_numbers(campaign, key, self.copies) else found

    def tune(self, campaign: Campaign, locks: AllLocks, progress: Progress) -> Tuning:
        asked = campaign, self.who, self.against, self.score, self.terms, locks.get(self.who, ())
        return (
            boss.all_together(*asked, self.copies, progress) if self.together else boss.one_at_a_time(*asked, progress)
        )

    def verdict(self, campaign: Campaign, tuning: Tuning) -> Verdict:
        name, (were, are) = shortened(campaign.name(self.who)), tuning.foes
        after, margin = tuning.figure.after, tuning.margin
        score = estimate(after, margin) if margin else percent(after, 1)
        detail = _how_near(tuning, percent(self.score, 1), percent(tuning.figure.before, 0 if margin else 1))
        if were != are:
            detail += f" Bring {are} to the fight, not {were}. That number is on no card: set it in Play."
        side = name if are == 1 else f"{name} ×\u00a0{are}"
        return Verdict(f"{side} scores {score}", detail, "" if self.together else "Score against each")

    @property
    def assumed(self) -> str:
        if not self.together:
            return f"The mean of her fights, one against one: exact, unless it has a margin. {_fights(self.terms)}"
        tactics = "A Garou tests for frenzy at her first injury." if self.terms.beads else "It is a duel."
        return f"Simulated as under Groups, with blows spread evenly. {tactics} {_fights(self.terms)}"


@frozen
class LevelGoal:
    everyone: tuple[str, ...]
    band: Band
    terms: Terms

    def subjects(self, campaign: Campaign) -> list[Character | Card]:
        return [campaign.characters[who] for who in self.everyone]

    def parts(self, campaign: Campaign, key: str) -> list[Part]:
        return list(fighting(campaign, key, self.terms.beads, ()).dials)

    def tune(self, campaign: Campaign, locks: AllLocks, progress: Progress) -> Tuning:
        return levelling.level(campaign, self.everyone, self.band, self.terms, locks, progress)

    def verdict(self, campaign: Campaign, tuning: Tuning) -> Verdict:
        count, (before, after) = len(self.everyone), tuning.outside
        band, noun = f"{100 * self.band.low:.0f} to {percent(1 - self.band.low)}", "average"
        if self.band.every_pair:
            count, noun = count * (count - 1) // 2, "pair"
        headline = f"{count - after} of {counted(count, noun)} within {band}"
        if tuning.changes_anything:
            detail = f"Before tuning it was {count - before} of {count}."
        else:
            detail = "Nothing needs to change." if tuning.reached else "No change that it tried would help."
        if self.band.every_pair and tuning.figure.after > 0.5:
            her, him = (shortened(campaign.name(who)) for who in tuning.widest)
            detail += f" The least even is {her} against {him}, at {percent(tuning.figure.after, 1)}."
        if not tuning.reached:
            way = "widen the band, or level the averages alone" if self.band.every_pair else "or widen the band"
            detail += f" That is as near as it came. Unlock some numbers, {way}."
        return Verdict(headline, detail, "Average against the others")

    @property
    def assumed(self) -> str:
        anchor = "Lock all of one character, and the rest move towards her."
        return f"Exact fights, one against one. {anchor} {_fights(self.terms)}"


@frozen
class LockGoal:
    """Any difficulty card will do for a lock."""

    key: str
    who: str
    attribute: Attribute
    chance: float
    best_of: int = 1
    setup: Setup = BARE

    def subjects(self, campaign: Campaign) -> list[Character | Card]:
        return [campaign.cards[self.key]]

    def parts(self, campaign: Campaign, key: str) -> list[Part]:
        return list(score_dials(campaign.cards[key].grid or AVERAGE_HUMAN, CELLS, ()))

    def tune(self, campaign: Campaign, locks: AllLocks, progress: Progress) -> Tuning:
        asked = self.key, self.who, self.attribute, self.chance, self.best_of, self.setup
        return cards.tune_difficulty(campaign, *asked, locks.get(self.key, ()), progress)

    def verdict(self, campaign: Campaign, tuning: Tuning) -> Verdict:
        detail = _how_near(tuning, percent(self.chance, 1), percent(tuning.figure.before, 1))
        if not tuning.reached:
            detail += " One throw allows only a few chances, such as 1 in 3 and 1 in 2. A series has others."
        return Verdict(
            f"{shortened(campaign.name(self.who))} passes {percent(tuning.figure.after, 1)} of tries", detail
        )

    @property
    def assumed(self) -> str:
        return "Both parties play their best, and nobody burns a skill. The card changes for everyone who meets it."


@frozen
class WorthGoal:
    key: str
    health: int

    def subjects(self, campaign: Campaign) -> list[Character | Card]:
        return [campaign.cards[self.key]]

    def parts(self, campaign: Campaign, key: str) -> list[Part]:
        columns = [(you, they) for you, they in CELLS if you in ATTACKS]
        return list(score_dials(campaign.cards[key].bonus or NO_BONUS, columns, ()))

    def tune(self, campaign: Campaign, locks: AllLocks, progress: Progress) -> Tuning:
        return cards.tune_worth(campaign, self.key, self.health, locks.get(self.key, ()), progress)

    def verdict(self, campaign: Campaign, tuning: Tuning) -> Verdict:
        headline = f"{shortened(campaign.cards[self.key].name)} is worth {tuning.figure.after:z.1f} health"
        detail = _how_near(tuning, str(self.health), f"{tuning.figure.before:z.1f}")
        if campaign.cards[self.key].effects:
            detail += " Its effects count too, but tuning changes only its grid. Edit them in Cards (Ctrl+3)."
        return Verdict(headline, detail)

    @property
    def assumed(self) -> str:
        return (
            "Its worth is the extra health that an average human needs to draw level with one who holds it, "
            "whatever it costs. The card changes for everyone who holds it."
        )


def shift_words(shift: Shift) -> str:
    return f"{percent(shift.before)} → {percent(shift.after)}"


def loses_levels(before: Character | Card, after: Character | Card) -> bool:
    """Whether health levels of her own no longer fit her health, and so give way to the default."""
    if isinstance(before, Character) and isinstance(after, Character):
        return before.health.thresholds != after.health.thresholds
    return False


def _how_near(tuning: Tuning, goal: str, before: str) -> str:
    if tuning.changes_anything:
        told = f"The goal is {goal}, and before tuning it was {before}."
    else:
        why = "nothing needs to change" if tuning.reached else "no change that it tried would help"
        told = f"The goal is {goal}, and {why}."
    return told if tuning.reached else f"{told} That is as near as it came with the numbers that are unlocked."


def _fights(terms: Terms) -> str:
    play = "All start unhurt and attack to the death." if terms.beads else "All start unhurt and play their best."
    return f"{play} {_HALF}"
