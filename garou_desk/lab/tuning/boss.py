"""“This boss should win 60% against these three”, one at a time or all together."""

from collections.abc import Sequence
from statistics import fmean

from garou_desk.campaign.state import Campaign
from garou_desk.lab.chains import End
from garou_desk.lab.groups import Estimate, Plan, Rules, Team, simulate
from garou_desk.lab.tuning.arena import Arena, Terms, check_duellists, with_character
from garou_desk.lab.tuning.search import Dial, Effort, Setting, search
from garou_desk.lab.tuning.subjects import Figure, Locks, Shift, Subject, Tuning, changed, fighting
from garou_desk.lab.work import LARGEST_SIDE, Progress, no_progress, portion
from garou_desk.rules.errors import Refusal

# A score this near to the one that was asked for has reached it.
NEAR_ENOUGH = 0.03
_DUELS = Effort(tolerance=0.01, width=8, ladders=24, polishes=3)
_BEAD_FIGHTS = Effort(tolerance=0.015, width=1, ladders=4, polishes=1)
_GROUP_DUELS = Effort(tolerance=0.02, width=1, ladders=3, polishes=0)
# With so few dials each step is coarse, and trying them all is cheap.
_GROUP_BEAD_FIGHTS = Effort(tolerance=0.02, width=1, ladders=6, polishes=3)
# A few fights tell a setting that is far from the target. More are played only while it may be near.
_FIGHTS = (20, 60, 220, 700)
# One more foe comes as readily as a point of Rage, or a fifth more on her card.
_FOES_PACE = 5


def one_at_a_time(
    campaign: Campaign,
    who: str,
    against: Sequence[str],
    score: float,
    terms: Terms,
    locks: Locks = (),
    progress: Progress = no_progress,
) -> Tuning:
    """Change her until her mean score against them, in exact fights of one against one, is this."""
    _check(campaign, who, against, terms)
    subject, arena = fighting(campaign, who, terms.beads, locks), Arena(campaign, terms)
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
    )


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

    effort = _GROUP_BEAD_FIGHTS if terms.beads else _GROUP_DUELS

    def foes(setting: Setting) -> int:
        return subject.numbers(setting).get(Figure.FOES, copies)

    def play(setting: Setting, fights: int, seed: int, progress: Progress) -> Estimate:
        teams = Team((who,) * foes(setting), terms.setup.form), Team(tuple(against), terms.setup.form)
        plan = Plan(Rules.BEADS if terms.beads else Rules.DUEL, teams, terms.setup.kit, fights=fights, seed=seed)
        ends = simulate(with_character(campaign, subject.at(setting)), plan, progress).ends
        return Estimate((fights + ends[End.WIN].count - ends[End.LOSS].count) // 2, fights)

    def estimate(setting: Setting, progress: Progress) -> Estimate:
        total = Estimate(0, 0)
        for seed, fights in enumerate(_FIGHTS):
            stretch = portion(progress, total.fights / sum(_FIGHTS), (total.fights + fights) / sum(_FIGHTS))
            total = Estimate(total.count + play(setting, fights, seed, stretch).count, total.fights + fights)
            if abs(total.share - score) > total.margin + effort.tolerance / 2:
                break
        return total

    def measure(settings: Sequence[Setting], progress: Progress) -> list[float]:
        count = len(settings)
        return [estimate(each, portion(progress, n / count, (n + 1) / count)).share for n, each in enumerate(settings)]

    best, _ = search(list(subject.dials.values()), measure, score, effort, portion(progress, 0, 0.7))
    # The search favours a setting that was lucky, so the figures that are shown come from fights that it never saw.
    before = after = play(best, sum(_FIGHTS), len(_FIGHTS), portion(progress, 0.7, 0.9))
    if best != subject.start:
        before = play(subject.start, sum(_FIGHTS[:-1]), len(_FIGHTS), portion(progress, 0.9, 1))
    return Tuning(
        records=changed(subject, best),
        figure=Shift(before.share, after.share),
        reached=abs(after.share - score) <= effort.tolerance + after.margin,
        margin=after.margin,
        foes=(copies, foes(best)),
    )


def comes_in_numbers(campaign: Campaign, who: str, copies: int) -> bool:
    """Whether tuning may change how many there are. There is only one of a person."""
    return copies > 1 or campaign.characters[who].template


def _check(campaign: Campaign, who: str, against: Sequence[str], terms: Terms) -> None:
    if not against:
        raise Refusal(f"Choose whom {campaign.name(who)} is to fight.")
    if who in against:
        raise Refusal(f"{campaign.name(who)} is on both sides, so nothing was tuned. Name other opponents.")
    check_duellists(campaign, [who, *against], terms)
