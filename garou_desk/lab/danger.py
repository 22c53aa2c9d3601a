"""How dangerous a fight that is being set up is likely to be, for everyone as she stands now."""

from collections.abc import Sequence
from enum import StrEnum

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.fights import Encounter, Entrant
from garou_desk.campaign.forms import forms_of
from garou_desk.campaign.play.bead_fight import KLAIVE_DUEL
from garou_desk.campaign.play.kinds import KINDS
from garou_desk.campaign.play.mob import MobKind
from garou_desk.campaign.records import Status
from garou_desk.campaign.state import Campaign
from garou_desk.lab import groups, kits
from garou_desk.lab.bead_fights import BeadFight
from garou_desk.lab.beads import Style
from garou_desk.lab.books import Member, Result
from garou_desk.lab.card_fights import CardFight
from garou_desk.lab.chains import End
from garou_desk.lab.groups import Estimate, Report, Rules
from garou_desk.lab.work import LARGEST_SIDE, Progress, TooLarge, no_progress
from garou_desk.rules.errors import Refusal
from garou_desk.rules.frozen import frozen
from garou_desk.rules.systems import Feature, System
from garou_desk.rules.traits import Form, Kind, Temperament

_SEED = 1
# The fights behind the first figures, and behind the last: fewer for a crowd, whose fights take longer.
_FIRST, _MOST, _MOST_FOR_A_CROWD = 10, 400, 200
_CROWD = 6


class Grade(StrEnum):
    EASY = "Easy"
    RISKY = "Risky"
    HARD = "Hard"
    OVERWHELMING = "Overwhelming"
    DEADLY = "Deadly"


@frozen(kw_only=True)
class Danger:
    """It is told for the ``side`` with more players' characters, or else the first. ``report`` is as that side sees it.

    ``deaths`` and ``falls`` count the fights in which a player's character dies, or is down or dead; with none in the
    fight, anyone on that side. ``likeliest`` is the name of the one who falls most often, if any does.
    """

    side: int
    has_players: bool
    report: Report
    deaths: Estimate
    falls: Estimate
    likeliest: str
    # Whether more fights would follow, to narrow the margins.
    rough: bool

    @property
    def wins(self) -> Estimate:
        return self.report.ends[End.WIN]

    @property
    def grade(self) -> Grade:
        lost = self.report.ends[End.LOSS].share + self.report.ends[End.BOTH].share
        if self.deaths.share >= 0.25:
            return Grade.DEADLY
        if lost >= 0.75:
            return Grade.OVERWHELMING
        if self.deaths.share >= 0.1 or lost >= 0.35:
            return Grade.HARD
        return Grade.RISKY if self.falls.share >= 0.1 or self.deaths.share >= 0.02 or lost >= 0.1 else Grade.EASY


class Forecast:
    """Rough figures first, and closer ones each time that it is asked again. Only ``refined`` does any work.

    With ``crinos``, every Garou who has that form starts in it.
    """

    def __init__(self, campaign: Campaign, encounter: Encounter, crinos: bool = False) -> None:
        self._campaign, self._encounter, self._crinos = campaign, encounter, crinos
        self._fight: BeadFight | CardFight | None = None
        self._results: list[Result] = []

    def refined(self, progress: Progress = no_progress) -> Danger:
        fight = self._fight = self._fight or self._staged()
        sides, results = fight.books.sides, self._results
        most = _MOST_FOR_A_CROWD if len(fight.books.members) > _CROWD else _MOST
        results += groups.play(fight, range(len(results), min(most, 2 * len(results) or _FIRST)), _SEED, progress)
        players = [[each for each in side if each.loadout.character.player] for side in sides]
        ours = 1 if len(players[1]) > len(players[0]) else 0
        report, watched = groups.report(fight, results), [*players[0], *players[1]] or sides[ours]
        ids = {each.id for each in watched}
        return Danger(
            side=ours,
            has_players=any(players),
            report=report.turned() if ours else report,
            deaths=Estimate(sum(not ids.isdisjoint(each.dead) for each in results), len(results)),
            falls=Estimate(sum(not ids.isdisjoint(each.fallen) for each in results), len(results)),
            likeliest=_likeliest(watched, results),
            rough=len(results) < most,
        )

    def _staged(self) -> BeadFight | CardFight:
        campaign, encounter = self._campaign, self._encounter
        rules, sizes = _rules(encounter), [sum(each.copies or 1 for each in side) for side in encounter.sides]
        if max(sizes) > LARGEST_SIDE:
            raise TooLarge(f"The Lab plays out fights of up to {LARGEST_SIDE} a side.")
        if problems := KINDS[encounter.style].check_sides(sizes, agreed=True):
            raise Refusal(problems[0])
        sides: list[list[Member]] = [[], []]
        for number, side in enumerate(encounter.sides):
            for entrant in side:
                member = _member(campaign, entrant, rules, self._crinos)
                # She keeps her own id, since a condition remembers whose card it came from.
                keys = [f"{number}.{len(sides[number]) + copy}" for copy in range(entrant.copies)] or [entrant.who]
                sides[number] += [evolve(member, loadout=member.loadout.under_id(key)) for key in keys]
        return groups.fight_of(campaign, sides, rules, Style.KLAIVE if encounter.style == KLAIVE_DUEL else Style.NORMAL)


def _rules(encounter: Encounter) -> Rules:
    if KINDS[encounter.style].hurt_by is Feature.WOUNDS:
        return Rules.BEADS
    return Rules.MOB if encounter.style == MobKind.name else Rules.DUEL


def _member(campaign: Campaign, entrant: Entrant, rules: Rules, crinos: bool) -> Member:
    """A copy is nobody's character, and starts fresh."""
    character = entrant.foe.model() if entrant.foe else campaign.characters[entrant.who]
    who, status = character.id, campaign.status(character.id)
    if entrant.copies:
        character, status = evolve(character, player=""), Status(id=who)
    if crinos and character.kind is Kind.GAROU and Form.CRINOS in forms_of(campaign, character):
        status = evolve(status, form=Form.CRINOS)
    entered = evolve(campaign, characters={**campaign.characters, who: character}, statuses={who: status})
    system = System.BEADS if rules is Rules.BEADS else System.CARDS
    weapon = fighters.default_weapon(entered, who) if rules is Rules.BEADS else ""
    # A mob uses no power or item cards (M3).
    cards = [] if rules is Rules.MOB else entered.usable(who)
    # In Play a duel's sides gang up unless told otherwise, and so do bead foes that play themselves.
    focused = rules is Rules.DUEL or (rules is Rules.BEADS and entrant.temperament is not None)
    ready = kits.loadout(entered, character, status, cards, system, weapon)
    return Member(ready, entrant.temperament or Temperament.BEST, focused)


def _likeliest(watched: Sequence[Member], results: Sequence[Result]) -> str:
    falls = [sum(member.id in each.fallen for each in results) for member in watched]
    return watched[falls.index(max(falls))].loadout.character.name if len(watched) > 1 and max(falls) else ""
