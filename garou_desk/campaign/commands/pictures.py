"""The pictures of characters and cards."""

from collections.abc import Mapping

from attrs import evolve

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.looks import Picture
from garou_desk.campaign.state import Campaign
from garou_desk.rules.facts import Fact


def picture_of(campaign: Campaign, key: str) -> Picture | None:
    """A character's or a card's own."""
    return campaign.cards[key].look.picture if key in campaign.cards else campaign.characters[key].picture


def set_pictures(draft: Draft, pictures: Mapping[str, Picture | None]) -> None:
    """By the ids of characters and cards. It is an undo step of its own, and never joins the one before."""
    campaign = draft.campaign
    if len(pictures) == 1:
        draft.describe(Fact("do_set_picture", subject=campaign.named(next(iter(pictures)))))
    else:
        draft.describe(Fact("do_add_pictures", count=len(pictures)))
    for key, picture in pictures.items():
        if card := campaign.cards.get(key):
            draft.put(evolve(card, look=evolve(card.look, picture=picture)))
        else:
            draft.put(evolve(campaign.characters[key], picture=picture))
