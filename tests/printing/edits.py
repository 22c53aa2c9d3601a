"""Campaigns that differ a little from the sample."""

from attrs import evolve

from garou_desk.printing.packets import as_printed, packets, pieces


def with_character(campaign, who, **changes):
    return evolve(campaign, characters={**campaign.characters, who: evolve(campaign.characters[who], **changes)})


def with_card(campaign, key, **changes):
    return evolve(campaign, cards={**campaign.cards, key: evolve(campaign.cards[key], **changes)})


def with_settings(campaign, **changes):
    return evolve(campaign, settings=evolve(campaign.settings, **changes))


def every_face(campaign):
    return [piece.face() for packet in packets(campaign) for piece in pieces(campaign, packet.who)]


def all_printed(campaign):
    return evolve(campaign, printed={face.key: as_printed(face) for face in every_face(campaign)})
