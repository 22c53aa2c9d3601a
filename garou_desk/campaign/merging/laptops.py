"""Whose each change was."""

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.state import Campaign
from garou_desk.rules.facts import Fact
from garou_desk.wording import tell


def laptop_names(campaign: Campaign) -> dict[str, str]:
    """By id, the latest name of each laptop that has one."""
    in_order = sorted(campaign.sittings.values(), key=lambda each: (each.last, each.id))
    return {each.laptop.id: each.laptop.name for each in in_order if each.laptop.name}


def laptop_of(campaign: Campaign, sitting: str) -> str:
    """What to call the laptop that had this sitting. Nothing, until some laptop has a name."""
    known, names = campaign.sittings.get(sitting), laptop_names(campaign)
    if not (known and known.laptop.id and names):
        return ""
    return names.get(known.laptop.id) or tell(Fact("laptop_unnamed", id=known.laptop.id[:4]))


def with_news(ours: Campaign, theirs: Campaign) -> list[str]:
    """The ids of the laptops whose changes their copy has, and ours has not."""
    news = (each for each in theirs.sittings.values() if each.last > getattr(ours.sittings.get(each.id), "last", 0))
    return sorted({each.laptop.id for each in news})


def introduce(draft: Draft) -> None:
    """The others learn this laptop's name from its steps, so take one if none has that name yet."""
    laptop = draft.world.laptop
    if laptop.name != laptop_names(draft.campaign).get(laptop.id, ""):
        draft.describe(Fact("do_name_laptop", name=laptop.name))
        draft.log(Entry.LAPTOP, Fact("laptop_named", name=laptop.name))
