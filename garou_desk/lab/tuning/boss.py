"""“This boss should win 60% against these three”, one at a time or all together."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil
from statistics import fmean

from attrs import evolve

from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Campaign
from garou_desk.lab.beads import Style
from garou_desk.lab.groups import Estimate, Plan, Report, Rules, Team, one_on_one, simulate
from garou_desk.lab.tuning.arena import Arena, Terms, check_duellists, with_character
from garou_desk.lab.tuning.search import Dial, Effort, Setting, search
from garou_desk.lab.tuning.subjects import Figure, Locks, Shift, Subject, Tuning, changed, fighting
from garou_desk.lab.work import LARGEST_SIDE, Progress, no_progress, portion
from garou_desk.rules.errors import Refusal

# A score this near to the one that was asked for has reached it.
NEAR_ENOUGH = 0.03
# So has a simulated one whose margin comes this near.
_NEAR_MARGIN = 0.02
_DUELS = Effort(tolerance=0.01, width=8, ladders=24, polishes=3)
_BEAD_FIGHTS = Effort(tolerance=0.015, width=1, ladders=4, polishes=1)
_SIMULATED_DUELS = Effort(tolerance=0.01, width=1, ladders=4, polishes=2)
# With so few dials each step is coarse, and trying them all is cheap.
_SIMULATED_BEAD_FIGHTS = Effort(tolerance=0.02, width=1, ladders=6, polishes=3)
# A few fights tell a setting that is far from the target. More are played only while it may be near.
_FIGHTS = (20, 60, 220, 700)
# The share of the progress at which each search ends. A later one follows only a check that missed the goal.
_SEARCHES = (0.7, 0.85, 0.95)
# One more foe comes as readily as a point of Rage, or a fifth more on her card.
_FOES_PACE = 5
# Plays about so many fights with a setting, from a seed. There is a report for each different fight.
Play = Callable[[Setting, int, int, Progress], list[Report]]


def one_at_a_time(
    campaign: Campaign,
    who: str,
    against: Sequence[str],
    score: float,
    terms: Terms,
    locks: Locks = (),
    progress: Progress = no_progress,
) -> Tuning:
    """Change her until her mean score against them, one against one, is this. It is exact if their cards allow."""
    _check(campaign, who, against, terms)
    subject, arena = fighting(campaign, who, terms.beads, locks), Arena(campaign, terms)
    if not all(terms.loadout(campaign, each).exact for each in (who, *against)):
        return _simulated_in_turn(campaign, subject, against, score, terms, progress)
    foes = [arena.enter(campaign.characters[each]) for each in against]

    def against_each(settings: Sequence[Setting], progress: Progress) -> list[list[float]]:
        versions = [arena.enter(subject.at(setting)) for setting in settings]
        found = arena.scores([(her, him) for her in versions for him in foes], progress)
        return [found[start : start + len(foes)] for start in range(0, len(found), len(foes))]

    def measure(settings: Sequence[Setting], progress: Progress) -> list[float]:
        return [fmean(scores) for scores in against_each(settings, progress)]

    effort = _BEAD_FIGHTS if terms.beads else _DUELS
    best, means = search(list(subject.dials.values()), measure, score, effort, progress)
    before, after = against_each([subject.start, best], no_progress)
    return Tuning(
        records=changed(subject, best),
        figure=Shift(means[subject.start], means[best]),
        reached=abs(means[best] - score) <= NEAR_ENOUGH,
        details={foe: Shift(old, new) for foe, old, new in zip(against, before, after, strict=True)},
        left_out=arena.left_out,
    )


def _simulated_in_turn(
    campaign: Campaign,
    subject: Subject[Character],
    against: Sequence[str],
    score: float,
    terms: Terms,
    progress: Progress,
) -> Tuning:
    foes, style = [terms.loadout(campaign, each) for each in against], Style.NORMAL if terms.beads else None

    def play(setting: Setting, fights: int, seed: int, progress: Progress) -> list[Report]:
        her, count = terms.loadout(with_character(campaign, subject.at(setting)), subject.record.id), len(foes)
        return [
            one_on_one(
                campaign,
                (her, him),
                style,
                ceil(fights / count),
                portion(progress, n / count, (n + 1) / count),
                seed * count + n,
            )
            for n, him in enumerate(foes)
        ]

    _, before, after, tuning = _simulated(subject, play, score, terms, progress)
    shifts = (Shift(old.score.share, new.score.share) for old, new in zip(before, after, strict=True))
    return evolve(tuning, details=dict(zip(against, shifts, strict=True)))


def all_together(
    campaign: Campaign,
    who: str,
    against: Sequence[str],
    score: float,
    terms: Terms,
    locks: Locks = (),
    copies: int = 1,
    progress: Progress = no_progress,
) -> Tuning:
    """The same for one simulated fight, of so many copies of her against them all."""
    _check(campaign, who, against, terms)
    subject = fighting(campaign, who, terms.beads, locks)
    if comes_in_numbers(campaign, who, copies) and Figure.FOES not in locks:
        subject = Subject(subject.record, {**subject.dials, Figure.FOES: Dial(copies, 1, LARGEST_SIDE, _FOES_PACE)})

    def foes(setting: Setting) -> int:
        return subject.numbers(setting).get(Figure.FOES, copies)

    def play(setting: Setting, fights: int, seed: int, progress: Progress) -> list[Report]:
        teams = Team((who,) * foes(setting), terms.setup.form), Team(tuple(against), terms.setup.form)
        rules = Rules.BEADS if terms.beads else Rules.DUEL
        plan = Plan(rules, teams, terms.setup.kit, fights=fights, seed=seed, gifts=terms.gifts)
        return [simulate(with_character(campaign, subject.at(setting)), plan, progress)]

    best, _, _, tuning = _simulated(subject, play, score, terms, progress)
    return evolve(tuning, foes=(copies, foes(best)))


def _simulated(
    subject: Subject[Character], play: Play, score: float, terms: Terms, progress: Progress
) -> tuple[Setting, list[Report], list[Report], Tuning]:
    """The best setting, the fights before and after it, and the result."""
    effort = _SIMULATED_BEAD_FIGHTS if terms.beads else _SIMULATED_DUELS
    seen: dict[Setting, list[Report]] = {}

    def estimate(setting: Setting, progress: Progress) -> Estimate:
        if setting in seen:
            return _pooled(seen[setting])
        reports = seen[setting] = []
        for seed, fights in enumerate(_FIGHTS):
            done = sum(_FIGHTS[:seed])
            reports += play(
                setting, fights, seed, portion(progress, done / sum(_FIGHTS), (done + fights) / sum(_FIGHTS))
            )
            total = _pooled(reports)
            if abs(total.share - score) > total.margin + effort.tolerance / 2:
                break
        return total

    def measure(settings: Sequence[Setting], progress: Progress) -> list[float]:
        count = len(settings)
        return [estimate(each, portion(progress, n / count, (n + 1) / count)).share for n, each in enumerate(settings)]

    # A search favours a setting that was lucky, so the figures that are shown come from fights that it never saw.
    checks: dict[Setting, list[Report]] = {}
    for start, end in pairwise((0, *_SEARCHES)):
        stretch = portion(progress, start, end)
        best, _ = search(list(subject.dials.values()), measure, score, effort, portion(stretch, 0, 0.8))
        if best in checks:
            break
        checks[best] = play(best, sum(_FIGHTS), len(_FIGHTS), portion(stretch, 0.8, 1))
        seen[best] += checks[best]
        checked = _pooled(checks[best])
        if abs(checked.share - score) <= checked.margin:
            break
    best = min(checks, key=lambda each: abs(_pooled(checks[each]).share - score))
    before = after = checks[best]
    if best != subject.start:
        before = play(subject.start, sum(_FIGHTS[:-1]), len(_FIGHTS), portion(progress, _SEARCHES[-1], 1))
    found = _pooled(after)
    tuning = Tuning(
        records=changed(subject, best),
        figure=Shift(_pooled(before).share, found.share),
        reached=abs(found.share - score) <= _NEAR_MARGIN + found.margin,
        margin=found.margin,
        left_out=frozenset().union(*(each.omissions for each in after)),
    )
    return best, before, after, tuning


def _pooled(reports: Sequence[Report]) -> Estimate:
    return Estimate(sum(each.score.count for each in reports), sum(each.score.fights for each in reports))


def comes_in_numbers(campaign: Campaign, who: str, copies: int) -> bool:
    """Whether tuning may change how many there are. There is only one of a person."""
    return copies > 1 or campaign.characters[who].template


def _check(campaign: Campaign, who: str, against: Sequence[str], terms: Terms) -> None:
    if not against:
        raise Refusal(f"Choose whom {campaign.name(who)} is to fight.")
    if who in against:
        raise Refusal(f"{campaign.name(who)} is on both sides, so nothing was tuned. Name other opponents.")
    check_duellists(campaign, [who, *against], terms)
