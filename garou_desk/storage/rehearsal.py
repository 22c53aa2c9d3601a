"""The slow part of a large change, done ahead of it and on any thread."""

from collections.abc import Callable
from typing import NamedTuple

from garou_desk.campaign.desk import Desk
from garou_desk.campaign.games import Game
from garou_desk.campaign.history import Step
from garou_desk.campaign.state import Campaign, Change, Edit
from garou_desk.storage import journal

_MANY_EDITS = 100
_MANY_BYTES = 100_000


class Rehearsed(NamedTuple):
    """A step, the campaign that it leaves, and its line in the journal."""

    step: Step
    after: Campaign
    line: bytes


def rehearse(trial: Desk, act: Callable[[Desk], object], progress: Callable[[float], object]) -> Rehearsed | None:
    """``act`` takes at most one step on ``trial``, which is a copy of the real desk. Nothing is written."""
    steps = list[Step]()
    trial.listeners.append(steps.append)
    act(trial)
    return Rehearsed(steps[0], trial.campaign, journal.step_line(steps[0], progress)) if steps else None


def is_large(change: Change) -> bool:
    """Counting stored edits would decode them, which is itself slow."""
    if isinstance(change.edits, journal.StoredEdits) and len(change.edits.text) > _MANY_BYTES:
        return True
    return sum(map(_weight, change.edits)) > _MANY_EDITS


def _weight(edit: Edit) -> int:
    """A game's record has everyone who is checked in."""
    before, after = (set(each.present) if isinstance(each, Game) else set() for each in (edit.before, edit.after))
    return 1 + len(before ^ after)
