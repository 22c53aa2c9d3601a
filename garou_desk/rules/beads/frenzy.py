"""Frenzy, its delay and its timers (Z1 to Z3). The test itself is in ``pulls``."""

from garou_desk.rules.beads.bag import Pull
from garou_desk.rules.beads.fighter import Fighter
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.frozen import frozen
from garou_desk.rules.traits import Form, Kind

DELAY_SECONDS = 60
FRENZY_SECONDS = 600
FRENZY_FORM = Form.CRINOS
FORBIDS = Fact("frenzy_forbids", "Z3")


@frozen
class Frenzy:
    """``until`` is when the delay or the frenzy runs out.

    ``was`` is the form that she left, kept for as long as Will may still delay the frenzy.
    """

    until: float
    delayed: bool = False
    was: str | None = None

    def delayable(self, now: float) -> bool:
        """Not once the minute that Will could buy has passed."""
        return self.was is not None and now < self.until - FRENZY_SECONDS + DELAY_SECONDS


def begin(now: float, form: str, earlier: Frenzy | None) -> Frenzy:
    """Will cannot stop a frenzy that it has already delayed (Z2)."""
    return Frenzy(now + FRENZY_SECONDS, was=None if earlier else form)


def delay(now: float) -> Frenzy:
    return Frenzy(now + DELAY_SECONDS, delayed=True)


def prompts_test(before: Fighter, after: Fighter, injured: bool, injured_earlier: bool) -> bool:
    """A Garou's first injury in a fight calls for a test (Z1)."""
    return injured and not injured_earlier and before.kind is Kind.GAROU and after.alive and not after.frenzied


def is_at_risk(fighter: Fighter, test: Pull) -> bool:
    """Whether this test could send her into frenzy. With too few Fire beads in her bag it cannot (Z1)."""
    return fighter.alive and not fighter.frenzied and test.passes(test.bag.possible(test.size, test.success)[-1])


def check_delay(who: Named, frenzy: Frenzy, now: float) -> list[Fact]:
    return [] if frenzy.delayable(now) else [Fact("too_late_to_delay", "Z2", who=who)]


def frenzy_form(fighter: Fighter) -> str:
    """Crinos or, if the designer has taken that from her, the form that she is in."""
    return fighter.form if fighter.kind is Kind.GAROU and not fighter.can_take(FRENZY_FORM) else FRENZY_FORM


def check_can_frenzy(fighter: Fighter) -> list[Fact]:
    if fighter.kind is Kind.GAROU or fighter.can_take(FRENZY_FORM):
        return []
    return [Fact("cannot_shift", "Z3", who=fighter.named)]


def check_form(fighter: Fighter, form: str) -> list[Fact]:
    if fighter.frenzied and form != frenzy_form(fighter):
        return [Fact("frenzy_keeps_form", "Z3", who=fighter.named, form=fighter.shape.name)]
    return []


def check_taking_up(fighter: Fighter, card: Named) -> list[Fact]:
    return [Fact("frenzy_takes_nothing", "Z3", who=fighter.named, card=card)] if fighter.frenzied else []
