"""Campaigns that differ a little from the sample."""

from attrs import evolve

from garou_desk.campaign.writings import FormCards
from garou_desk.printing.faces import Medium
from garou_desk.printing.packets import as_printed, packets, pieces


def with_character(campaign, who, **changes):
    return evolve(campaign, characters={**campaign.characters, who: evolve(campaign.characters[who], **changes)})


def with_card(campaign, key, **changes):
    return evolve(campaign, cards={**campaign.cards, key: evolve(campaign.cards[key], **changes)})


def with_settings(campaign, **changes):
    return evolve(campaign, settings=evolve(campaign.settings, **changes))


def with_plan(campaign, **changes):
    return with_settings(campaign, packet=evolve(campaign.settings.packet, **changes))


def cards_alone(campaign):
    """With packets as format 1 made them up."""
    return with_plan(campaign, forms=FormCards.BOTH, health_everywhere=True, sheets=False)


def every_piece(campaign):
    return [piece for packet in packets(campaign) for piece in pieces(campaign, packet.who)]


def every_face(campaign):
    """Of its cards."""
    return [piece.face() for piece in every_piece(campaign) if piece.medium is Medium.CARD]


def all_printed(campaign):
    prints = [as_printed(piece.face(), piece.name) for piece in every_piece(campaign)]
    return evolve(campaign, printed={each.id: each for each in prints})
