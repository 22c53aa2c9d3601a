"""What a player is handed as she arrives, and what she gives back."""

from collections.abc import Collection, Iterable

from garou_desk.campaign import ledger
from garou_desk.campaign.arrivals import earliest_held, last_game_before_tonight
from garou_desk.campaign.forms import form_name
from garou_desk.campaign.memo import Memo
from garou_desk.campaign.records import Printed
from garou_desk.campaign.state import Campaign
from garou_desk.printing.faces import Face, Medium
from garou_desk.printing.handouts import beads_in_words, beads_to_pack
from garou_desk.printing.packets import is_changed, pieces
from garou_desk.rules.advancement import RENOWN
from garou_desk.rules.frozen import frozen
from garou_desk.rules.systems import Feature

_MOST_PACKETS = 2000
# The ends of their keys. Leaving these out of later packets does not make the old ones wrong.
_NEVER_COLLECTED = ("Sheet", "Badge", "Label")


@frozen
class Copy:
    """One piece on paper. ``key`` is the id of its Printed record. ``replaces`` are the revisions to take back."""

    key: str
    name: str
    revision: int
    replaces: range = range(0)

    @property
    def old_words(self) -> str:
        old = self.replaces
        if not old:
            return ""
        if old[0] == self.revision:
            return "the old look"
        return f"rev. {old[0]}" if len(old) == 1 else f"rev. {old[0]} to {old[-1]}"


@frozen(kw_only=True)
class Handover:
    """Her pieces by how they stand to their last print.

    Those that are ``waiting`` were printed since she last came. Those that are ``gone`` are hers no longer.
    """

    new: tuple[Copy, ...]
    changed: tuple[Copy, ...]
    waiting: tuple[Copy, ...]
    same: tuple[Copy, ...]
    gone: tuple[Copy, ...]
    bag: str
    spares: str

    @property
    def never_printed(self) -> bool:
        return not (self.changed or self.waiting or self.same or self.gone)

    @property
    def to_print(self) -> int:
        return len(self.new) + len(self.changed)


class Handovers:
    """Works each out once, and again only when something that her cards show has changed."""

    def __init__(self) -> None:
        self._kept = Memo[Handover](_MOST_PACKETS)

    def of(self, campaign: Campaign, who: str) -> Handover:
        """``campaign`` is never a Draft's, whose tables change in place."""
        came, game = last_game_before_tonight(campaign, who), campaign.tonight
        hers = (campaign.characters[who], campaign.usable(who), came, game.name, game.date)
        renown = ledger.renown(campaign, who), [ledger.total(campaign, who, track) for track in RENOWN]
        inputs = (*hers, renown, campaign.cards, campaign.writings, campaign.printed, campaign.settings)
        return self._kept.get(who, inputs, lambda: _handover(campaign, who, came))


def next_copy(campaign: Campaign, face: Face, name: str) -> Copy:
    """What printing it now would make."""
    # An old label is on an old envelope.
    if (last := campaign.printed.get(face.key)) is None or face.medium is Medium.LABEL:
        return Copy(face.key, name, face.revision)
    return Copy(face.key, name, face.revision, range(earliest_held(campaign, last), last.revision + 1))


def gone(campaign: Campaign, who: str, held: Collection[str], printed: Iterable[Printed]) -> tuple[Copy, ...]:
    """Those of ``printed`` that were hers, and whose keys are not among the ``held``."""
    prefix = f"{who}/"
    return tuple(
        Copy(each.id, each.name or _old_name(campaign, who, each.id.removeprefix(prefix)), each.revision)
        for each in printed
        if each.id.startswith(prefix) and each.id not in held and each.id.removeprefix(prefix) not in _NEVER_COLLECTED
    )


def _handover(campaign: Campaign, who: str, came: int) -> Handover:
    new, changed, waiting, same = list[Copy](), list[Copy](), list[Copy](), list[Copy]()
    for piece in pieces(campaign, who):
        face = piece.face()
        last = campaign.printed.get(face.key)
        if last is None or is_changed(campaign, face):
            (changed if last else new).append(next_copy(campaign, face, piece.name))
        elif last.due > came:
            collect = last.replaces and face.medium is not Medium.LABEL
            old = range(last.replaces, max(last.revision, last.replaces + 1)) if collect else range(0)
            waiting.append(Copy(face.key, piece.name, face.revision, old))
        else:
            same.append(Copy(face.key, piece.name, face.revision))
    bag, spares = map(beads_in_words, beads_to_pack(campaign, who)) if campaign.has(Feature.PULL_BAG) else ("", "")
    return Handover(
        new=tuple(new),
        changed=tuple(changed),
        waiting=tuple(waiting),
        same=tuple(same),
        gone=gone(campaign, who, {copy.key for copy in (*changed, *waiting, *same)}, campaign.printed.values()),
        bag=bag,
        spares=spares,
    )


def _old_name(campaign: Campaign, who: str, key: str) -> str:
    """For a print from format 1, from the rest of its key: "Social", "Physical/<form>" or "card/<id>"."""
    kind, _, which = key.partition("/")
    if kind == "card":
        return campaign.cards[which].name if which in campaign.cards else "A deleted card"
    return f"{kind} in {form_name(campaign, which, who)}" if which else kind
