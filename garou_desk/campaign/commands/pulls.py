"""Pulls outside a round (P1 to P5), and frenzy (Z1 to Z3)."""

from attrs import evolve, frozen

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands.conditions import spend
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import BeadFight
from garou_desk.campaign.play.draws import record_draw
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads import frenzy, pulls
from garou_desk.rules.beads.bag import Pull
from garou_desk.rules.beads.pulls import PLAIN, Choices, Test
from garou_desk.rules.beads.round import tested
from garou_desk.rules.errors import Refusal
from garou_desk.rules.reasons import Reason
from garou_desk.rules.traits import Pools, check_shift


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
        return pulls.attack(fighter, {}, campaign.settings.tables, False, self.choices)


def pull_from(draft: Draft, pull: Pull, typed: int | None = None) -> None:
    """Pull from a bag filled by hand. ``typed`` is what a player drew from a real one."""
    draft.describe("Pull")
    record_draw(draft, "", pull, typed)


def attempt(draft: Draft, what: Attempt, typed: int | None = None) -> None:
    fighter, pull = fighters.bead_fighter(draft.campaign, what.who), what.pull(draft.campaign)
    draft.describe(f"{fighter.name}'s Pull")
    cost = int(what.choices.will is not None)
    draft.refuse(pulls.check_choices(fighter, what.choices) + pulls.check_will(fighter, cost))
    spend(draft, what.who, Pools(willpower=cost))
    draw = record_draw(draft, what.who, pull, typed, str(what.test or ""))
    if what.test:
        event, crosses = tested(fighter, what.test, pull, draw.drawn)
        draft.set_status(what.who, umbra=fighter.umbra != crosses)
        draft.log(Entry.EVENT, event.text, [what.who], event.reasons, public=True)


def frenzy_pull(campaign: Campaign, who: str) -> Pull:
    settings = campaign.settings
    return pulls.frenzy(fighters.bead_fighter(campaign, who), settings.moon, settings.tables, settings.house)


def try_frenzy(draft: Draft, who: str, typed: int | None = None) -> None:
    """Z1."""
    _describe(draft, who, "Frenzy test for")
    pull = frenzy_pull(draft.campaign, who)
    draw = record_draw(draft, who, pull, typed, "frenzy")
    waive_test(draft, who)
    if pull.passes(draw.drawn):
        begin_frenzy(draft, who)
    else:
        why = [Reason("Z1", "not every bead is Fire")]
        draft.log(Entry.EVENT, f"{draft.campaign.name(who)} keeps control", [who], why, public=True)


def waive_test(draft: Draft, who: str) -> None:
    """Take away the prompt that her first injury raised."""
    _describe(draft, who, "No frenzy test for")
    for fight in list(draft.campaign.fights.values()):
        if isinstance(fight, BeadFight) and who in fight.prompts:
            draft.put(evolve(fight, prompts=tuple(other for other in fight.prompts if other != who)))


def begin_frenzy(draft: Draft, who: str) -> None:
    character, status = draft.campaign.characters[who], draft.campaign.status(who)
    if status.frenzied:
        return
    _describe(draft, who, "Frenzy for")
    draft.refuse(check_shift(character.name, character.kind, frenzy.FRENZY_FORM, "Z3"))
    begun = frenzy.begin(draft.world.now(), status.form, status.frenzy)
    draft.set_status(who, frenzy=begun, form=frenzy.FRENZY_FORM)
    draft.log(Entry.EVENT, f"{character.name} frenzies", [who], [Reason("Z3", frenzy.FORBIDS)], public=True)


def delay_frenzy(draft: Draft, who: str) -> None:
    """Z2."""
    fighter, current = fighters.bead_fighter(draft.campaign, who), draft.campaign.status(who).frenzy
    if current is None:
        raise Refusal(f"{fighter.name} has no frenzy to delay.")
    _describe(draft, who, "Delay the frenzy of")
    draft.refuse(frenzy.check_delay(fighter.name, current, draft.world.now()) + pulls.check_will(fighter, 1))
    spend(draft, who, Pools(willpower=1))
    draft.set_status(who, frenzy=frenzy.delay(draft.world.now()), form=current.was or fighter.form)
    why = [Reason("Z2", "1 Will buys a minute to leave its cause")]
    draft.log(Entry.EVENT, f"{fighter.name} holds the frenzy back", [who], why, public=True)


def end_frenzy(draft: Draft, who: str) -> None:
    """Its time is up, or its cause is gone."""
    if current := draft.campaign.status(who).frenzy:
        _describe(draft, who, "End the frenzy of")
        draft.set_status(who, frenzy=None)
        text = "gets away before the frenzy" if current.delayed else "comes out of frenzy"
        draft.log(Entry.EVENT, f"{draft.campaign.name(who)} {text}", [who], public=True)


def _describe(draft: Draft, who: str, label: str) -> None:
    fights = (fight for fight in draft.campaign.fights_of(who) if isinstance(fight, BeadFight))
    draft.describe(f"{label} {draft.campaign.name(who)}", next(fights, None))
