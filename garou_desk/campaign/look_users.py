"""The kinds and the groups that a campaign has, each of which can be given a look."""

from garou_desk.campaign.appearance import BEADS, CHARACTER, CHECKLIST, HANDOUT, KINDS
from garou_desk.campaign.looks import Grouping, Look, group_key
from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Campaign
from garou_desk.rules.frozen import frozen
from garou_desk.rules.spelling import in_order
from garou_desk.rules.systems import Feature


@frozen
class Group:
    """A pack or a tribe. One that has a look is kept, though its last member has left."""

    grouping: Grouping
    name: str
    look: Look
    members: tuple[Character, ...]

    @property
    def key(self) -> str:
        return group_key(self.grouping, self.name)


def groups(campaign: Campaign) -> list[Group]:
    """Packs and then tribes, by name."""
    found, cast = [], campaign.cast()
    for grouping in Grouping:
        members: dict[str, list[Character]] = {
            key: [] for key in campaign.group_looks if key.startswith(f"{grouping}:")
        }
        for character in cast:
            if getattr(character, grouping).strip():
                members.setdefault(group_key(grouping, getattr(character, grouping)), []).append(character)
        for key, its in sorted(members.items(), key=lambda pair: in_order(pair[0])):
            name = getattr(its[0], grouping).strip() if its else key.partition(":")[2]
            record = campaign.group_looks.get(key)
            found.append(Group(grouping, name, record.look if record else Look(), tuple(its)))
    return found


def kinds_in_use(campaign: Campaign) -> list[str]:
    cast = campaign.cast()
    used = {card.kind.value for card in campaign.cards.values()}
    if cast:
        used |= {CHARACTER, CHECKLIST}
    if cast and campaign.has(Feature.PULL_BAG):
        used.add(BEADS)
    if campaign.has(Feature.ATTRIBUTE_CARDS):
        used |= {attribute.value for character in cast for attribute in character.grids}
    if any(writing.handout for writing in campaign.writings.values()):
        used.add(HANDOUT)
    return [kind for kind in KINDS if kind in used]
