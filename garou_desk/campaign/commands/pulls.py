"""Pulls outside a round (P1 to P5), and frenzy (Z1 to Z3)."""

from collections.abc import Sequence

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands.conditions import spend
from garou_desk.campaign.commands.effects import risks_frenzy
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.play.bead_fight import bead_fights
from garou_desk.campaign.play.draws import record_draw
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads import frenzy, pulls
from garou_desk.rules.beads.bag import Pull
from garou_desk.rules.beads.pulls import PLAIN, Choices, Test
from garou_desk.rules.beads.round import tested
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen
from garou_desk.rules.traits import Pools


@frozen
class Attempt:
    """A character's Pull outside a round: a test or, with none, her Rage as for an attack."""

    who: str
    test: Test | None = None
    choices: Choices = PLAIN

    def pull(self, campaign: Campaign) -> Pull:
        fighter = fighters.bead_fighter(campaign, self.who)
        if self.test:
            return pulls.trial(fighter, self.test, self.choices)
        return pulls.attack(fighter, {}, False, self.choices)


def pull_from(draft: Draft, pull: Pull, typed: int | None = None) -> None:
    """Pull from a bag filled by hand. ``typed`` is what a player drew from a real one."""
    draft.describe(Fact("do_pull"))
    record_draw(draft, "", pull, typed)


def attempt(draft: Draft, what: Attempt, typed: int | None = None) -> None:
    """Make a character's Pull, and spend her Will on it."""
    fighter, pull = fighters.bead_fighter(draft.campaign, what.who), what.pull(draft.campaign)
    draft.describe(Fact("do_pull", who=fighter.named))
    cost = 1 if what.choices.will else 0
    draft.refuse(pulls.check_choices(fighter, what.choices) + pulls.check_will(fighter, cost))
    spend(draft, what.who, Pools(willpower=cost))
    draw = record_draw(draft, what.who, pull, typed, what.test.fact if what.test else None)
    if what.test:
        event, crosses = tested(fighter, what.test, pull, draw.drawn)
        draft.set_status(what.who, umbra=not fighter.umbra if crosses else fighter.umbra)
        draft.log(Entry.EVENT, event.fact, *event.reasons, public=True)


def frenzy_pull(campaign: Campaign, who: str) -> Pull:
    settings = campaign.settings
    return pulls.frenzy(fighters.bead_fighter(campaign, who), settings.moon, settings.tables, settings.house)


def tests_due(campaign: Campaign) -> list[str]:
    """Those whose first injury, or an effect, calls for a test that they could fail."""
    injured = (who for fight in bead_fights(campaign) if not fight.over for who in fight.prompts)
    provoked = (each.id for each in campaign.statuses.values() if each.provoked)
    called = dict.fromkeys((*injured, *provoked))
    return [who for who in called if risks_frenzy(campaign, fighters.bead_fighter(campaign, who))]


def try_frenzies(draft: Draft, whom: Sequence[str]) -> None:
    """Draw the test for each of these."""
    draft.describe(Fact("do_all_frenzy_tests", count=len(whom)))
    for who in whom:
        try_frenzy(draft, who)


def waive_tests(draft: Draft, whom: Sequence[str]) -> None:
    draft.describe(Fact("do_skip_all_frenzy_tests", count=len(whom)))
    for who in whom:
        waive_test(draft, who)


def try_frenzy(draft: Draft, who: str, typed: int | None = None) -> None:
    """Test for frenzy, and begin one if every bead is Fire (Z1)."""
    _describe(draft, who, "do_frenzy_test")
    pull = frenzy_pull(draft.campaign, who)
    draw = record_draw(draft, who, pull, typed, Fact("frenzy"))
    waive_test(draft, who)
    if pull.passes(draw.drawn):
        begin_frenzy(draft, who)
    else:
        fact = Fact("keeps_control", who=draft.campaign.named(who))
        draft.log(Entry.EVENT, fact, Fact("not_all_fire", "Z1"), public=True)


def waive_test(draft: Draft, who: str) -> None:
    """Take away the prompt that her first injury, or an effect, raised."""
    _describe(draft, who, "do_skip_frenzy_test")
    draft.set_status(who, provoked=False)
    for fight in bead_fights(draft.campaign):
        if who in fight.prompts:
            draft.put(evolve(fight, prompts=tuple(other for other in fight.prompts if other != who)))


def begin_frenzy(draft: Draft, who: str) -> None:
    fighter, status = fighters.bead_fighter(draft.campaign, who), draft.campaign.status(who)
    if status.frenzied:
        return
    _describe(draft, who, "do_frenzy")
    draft.refuse(frenzy.check_can_frenzy(fighter))
    begun = frenzy.begin(draft.world.now(), status.form, status.frenzy)
    draft.set_status(who, frenzy=begun, form=frenzy.frenzy_form(fighter))
    draft.log(Entry.EVENT, Fact("frenzies", who=fighter.named), frenzy.FORBIDS, public=True)


def delay_frenzy(draft: Draft, who: str) -> None:
    """Spend 1 Will to hold a frenzy back for a minute (Z2)."""
    fighter, current = fighters.bead_fighter(draft.campaign, who), draft.campaign.status(who).frenzy
    if current is None:
        raise Refusal(Fact("no_frenzy", who=fighter.named))
    _describe(draft, who, "do_delay_frenzy")
    draft.refuse(frenzy.check_delay(fighter.named, current, draft.world.now()) + pulls.check_will(fighter, 1))
    spend(draft, who, Pools(willpower=1))
    draft.set_status(who, frenzy=frenzy.delay(draft.world.now()), form=current.was or fighter.form)
    draft.log(Entry.EVENT, Fact("delays_frenzy", who=fighter.named), Fact("will_buys_minute", "Z2"), public=True)


def end_frenzy(draft: Draft, who: str) -> None:
    """Its time is up, or its cause is gone."""
    if current := draft.campaign.status(who).frenzy:
        _describe(draft, who, "do_end_frenzy")
        draft.set_status(who, frenzy=None)
        draft.log(Entry.EVENT, Fact("frenzy_ends", who=draft.campaign.named(who), delayed=current.delayed), public=True)


def _describe(draft: Draft, who: str, label: str) -> None:
    fights = (fight for fight in bead_fights(draft.campaign) if not fight.over and who in fight.remaining)
    draft.describe(Fact(label, who=draft.campaign.named(who)), next(fights, None))
