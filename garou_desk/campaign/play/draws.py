"""Drawing beads, on the record."""

from collections.abc import Iterator
from itertools import islice

from garou_desk.campaign.chronicle import Draw, Entry, Line, Struck
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads.bag import Pull
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.limits import MAX_BEADS, check_whole

# Draws further back than this are old news, and looking costs time in a long chronicle.
_RECENT_LINES = 500


def recent_draws(campaign: Campaign) -> Iterator[Line]:
    """Newest first, undone ones included."""
    return (line for line in islice(reversed(campaign.chronicle), _RECENT_LINES) if line.draw)


def in_round(line: Line) -> bool:
    """Whether it is a Pull of a bead fight's phase 4, and no frenzy test or Pull outside a fight."""
    return bool(line.fight) and line.draw is not None and not line.draw.pull.tests_frenzy


def record_draw(draft: Draft, who: str, pull: Pull, typed: int | None, purpose: Fact | None = None) -> Draw:
    """Draw, or take a player's count, and log it."""
    if typed is None:
        beads = pull.bag.draw(pull.size, draft.world.chance.sample)
        draw = Draw(pull, beads.count(pull.success), beads)
    else:
        check_whole("The count", typed, 0, MAX_BEADS)
        draft.refuse(pull.check_count(_drawer(draft, who), typed))
        draw = Draw(pull, typed, typed=True)
    log_draw(draft, who, draw, purpose)
    return draw


def log_draw(draft: Draft, who: str, draw: Draw, purpose: Fact | None = None) -> None:
    """Write a draw in the chronicle. One that takes the place of another says so."""
    pull, again = draw.pull, None
    reasons = [
        pull.sum or Fact("pull_size", pull.rule, size=pull.size),
        Fact("from_bag", "P1", bag=pull.bag.fact),
    ]
    if draw.typed:
        reasons.append(Fact("typed_in"))
    hers = (line for line in recent_draws(draft.campaign) if line.who == ((who,) if who else ()))
    last = next(hers, None)
    if last and last.struck is Struck.UNDONE and not draw.typed:
        again = Fact("drawn_again", undone=True)
    elif last and not last.struck and in_round(last) and _same_round(draft, last) and not pull.tests_frenzy:
        # She has one Pull in a round, so this takes the place of that one.
        draft.strike([last.id], Struck.REDRAWN)
        again = Fact("drawn_again")
    drawer = _drawer(draft, who)
    fact = Fact("pulls", who=drawer, drawn=draw.drawn, bead=pull.success, size=pull.size, purpose=purpose, again=again)
    # What cards she holds is no onlooker's business, and neither is anything that a hider does.
    unseen = (purpose is not None and "card" in purpose.values) or (bool(who) and draft.campaign.status(who).hiding)
    draft.log(Entry.DRAW, fact, *reasons, public=not unseen, draw=draw)


def _drawer(draft: Draft, who: str) -> Named | Fact:
    return draft.campaign.named(who) if who else Fact("storyteller")


def _same_round(draft: Draft, line: Line) -> bool:
    return draft.fight is not None and (line.fight, line.round) == (draft.fight.id, draft.fight.round)
