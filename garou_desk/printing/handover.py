"""What a player is handed as she arrives, and what she gives back."""

from attrs import frozen

from garou_desk.campaign.forms import form_name
from garou_desk.campaign.memo import Memo
from garou_desk.campaign.state import Campaign
from garou_desk.printing.handouts import beads_in_words, beads_to_pack
from garou_desk.printing.packets import is_changed, pieces
from garou_desk.rules.systems import Feature

_MOST_PACKETS = 2000


@frozen
class Copy:
    """One card on paper. ``key`` is the id of its Printed record."""

    key: str
    name: str
    revision: int


@frozen(kw_only=True)
class Handover:
    """Her cards by how they stand to their last print. Those that are ``gone`` were printed, and are hers no longer."""

    new: tuple[Copy, ...]
    changed: tuple[Copy, ...]
    same: tuple[Copy, ...]
    gone: tuple[Copy, ...]
    bag: str
    spares: str

    @property
    def never_printed(self) -> bool:
        return not (self.changed or self.same or self.gone)

    @property
    def to_print(self) -> int:
        return len(self.new) + len(self.changed)


class Handovers:
    """Works each out once, and again only when something that her cards show has changed."""

    def __init__(self) -> None:
        self._kept = Memo[Handover](_MOST_PACKETS)

    def of(self, campaign: Campaign, who: str) -> Handover:
        """``campaign`` is never a Draft's, whose tables change in place."""
        inputs = (campaign.characters[who], campaign.usable(who), campaign.cards, campaign.printed, campaign.settings)
        return self._kept.get(who, inputs, lambda: _handover(campaign, who))


def _handover(campaign: Campaign, who: str) -> Handover:
    new, changed, same = list[Copy](), list[Copy](), list[Copy]()
    for piece in pieces(campaign, who):
        face = piece.face()
        copy = Copy(face.key, piece.name, face.revision)
        if face.key not in campaign.printed:
            new.append(copy)
        else:
            (changed if is_changed(campaign, face) else same).append(copy)
    held, prefix = {copy.key for copy in (*changed, *same)}, f"{who}/"
    gone = tuple(
        Copy(key, _old_name(campaign, who, key.removeprefix(prefix)), campaign.printed[key].revision)
        for key in campaign.printed
        if key.startswith(prefix) and key not in held
    )
    bag, spares = map(beads_in_words, beads_to_pack(campaign, who)) if campaign.has(Feature.PULL_BAG) else ("", "")
    return Handover(new=tuple(new), changed=tuple(changed), same=tuple(same), gone=gone, bag=bag, spares=spares)


def _old_name(campaign: Campaign, who: str, key: str) -> str:
    """From the rest of a face's key: "Social", "Physical/<form>" or "card/<id>"."""
    kind, _, which = key.partition("/")
    if kind == "card":
        return campaign.cards[which].name if which in campaign.cards else "A deleted card"
    return f"{kind} in {form_name(campaign, which, who)}" if which else kind
