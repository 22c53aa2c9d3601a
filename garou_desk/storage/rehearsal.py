"""The slow part of a large change, done ahead of it and on any thread."""

from collections.abc import Callable
from typing import NamedTuple

from garou_desk.campaign.desk import Desk
from garou_desk.campaign.history import Step
from garou_desk.campaign.state import Campaign, Change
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
    if isinstance(change.edits, journal.StoredEdits):
        return len(change.edits.text) > _MANY_BYTES
    return len(change.edits) > _MANY_EDITS
