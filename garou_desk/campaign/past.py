"""What an open fight keeps of each round that it has played, so that the round can be corrected."""

from collections.abc import Mapping

from attrs import field

from garou_desk.campaign.fights import Fight
from garou_desk.campaign.records import Status
from garou_desk.rules.frozen import frozen

# Of one fight. Older rounds can no longer be corrected.
ROUNDS_KEPT = 100


@frozen
class Interlude:
    """What happened to someone between two rounds, as her status before and after."""

    old: Status
    new: Status


@frozen(kw_only=True)
class PastRound:
    """The fight as the round was ``entered`` and as it ``left`` it.

    ``before`` is its members' statuses, ``after`` those that it changed, and ``held`` the cards that each held then,
    with their ``counts``.
    Once it has been corrected, ``since`` is what followed it as that first happened: a heal that now finds nothing to
    mend may find something after the next correction.
    """

    id: str
    entered: Fight
    left: Fight
    before: Mapping[str, Status] = field(factory=dict)
    after: Mapping[str, Status] = field(factory=dict)
    held: Mapping[str, tuple[str, ...]] = field(factory=dict)
    counts: Mapping[str, Mapping[str, int]] = field(factory=dict)
    lines: tuple[str, ...] = ()
    since: Mapping[str, tuple[Interlude, ...]] = field(factory=dict)

    @property
    def number(self) -> int:
        return self.entered.round

    def status_before(self, who: str) -> Status:
        return self.before.get(who) or Status(id=who)

    def status_after(self, who: str) -> Status:
        return self.after.get(who) or self.status_before(who)


def round_key(fight: str, number: int) -> str:
    return f"{fight}:{number}"
