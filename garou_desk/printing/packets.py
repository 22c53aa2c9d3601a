"""Which cards each player gets, and in what order."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from attrs import field, frozen

from garou_desk.campaign import secrets
from garou_desk.campaign.forms import form_name, forms_of
from garou_desk.campaign.records import Card, CardKind, Character, Printed
from garou_desk.campaign.state import Campaign
from garou_desk.printing import faces
from garou_desk.printing.faces import STORYTELLER, Face
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.systems import Feature


@frozen
class Piece:
    """One card of a packet. ``source`` is where it is edited: a card's id, or "<character id>/<which card>"."""

    name: str
    source: str
    face: Callable[[], Face] = field(eq=False)


@frozen
class Packet:
    """One character's cards. With no ``who``: the difficulties, and every card that nobody holds."""

    who: str
    name: str
    player: str

    @property
    def recipient(self) -> str:
        return self.player or STORYTELLER


def packets(campaign: Campaign) -> list[Packet]:
    """By player, with Player 2 before Player 10, and the Storyteller's last."""
    found = [Packet(each.id, each.name, secrets.packet_player(each)) for each in campaign.cast()]
    found.sort(key=lambda packet: (not packet.player, _natural(packet.player)))
    return [*found, Packet("", "Difficulties and spare cards", "")] if _spare_cards(campaign) else found


def pieces(campaign: Campaign, who: str) -> list[Piece]:
    """The cards of one packet, in the order in which they print."""
    if not who:
        return [_card_piece(campaign, card, "") for card in _spare_cards(campaign)]
    character = campaign.characters[who]
    shapes = _form_cards(campaign, character)
    found = [Piece("Character", f"{who}/Character", partial(faces.character_face, campaign, who))]
    if campaign.has(Feature.ATTRIBUTE_CARDS):
        found += _attribute_pieces(campaign, character, shapes)
    if campaign.has(Feature.PULL_BAG):
        found.append(Piece("Beads", f"{who}/Beads", partial(faces.bead_face, campaign, who)))
    return found + [_card_piece(campaign, card, who) for card in shapes + _by_kind(campaign.usable(who))]


def is_changed(campaign: Campaign, face: Face) -> bool:
    """It has never been printed, or says something else now."""
    last = campaign.printed.get(face.key)
    return last is None or last.fingerprint != face.fingerprint


def as_printed(face: Face) -> Printed:
    return Printed(id=face.key, fingerprint=face.fingerprint, revision=face.revision)


def _attribute_pieces(campaign: Campaign, character: Character, shapes: Sequence[Card]) -> Iterator[Piece]:
    for attribute in Attribute:
        if attribute not in character.grids:
            continue
        source, face = f"{character.id}/{attribute}", partial(faces.attribute_face, campaign, character.id, attribute)
        yield Piece(attribute.value, source, face)
        for card in shapes:
            if card.form and faces.form_adds_to(campaign, card, attribute):
                name = form_name(campaign, card.form, character.id)
                yield Piece(f"{attribute} in {name}", source, partial(face, card.form))


def _card_piece(campaign: Campaign, card: Card, who: str) -> Piece:
    return Piece(faces.card_name(campaign, card, who), card.id, partial(faces.card_face, campaign, card.id, who))


def _form_cards(campaign: Campaign, character: Character) -> list[Card]:
    """The cards of her own forms. Without the card rules, she needs only those that have effects."""
    cards = (campaign.form_cards.get(form) for form in forms_of(campaign, character))
    return [card for card in cards if card and (card.effects or campaign.has(Feature.FORM_CARDS))]


def _spare_cards(campaign: Campaign) -> list[Card]:
    cast = campaign.cast()
    dealt = {key for character in cast for key in character.cards}
    dealt |= {card.id for character in cast for card in _form_cards(campaign, character)}
    return _by_kind([card for card in campaign.cards.values() if card.id not in dealt])


def _by_kind(cards: Sequence[Card]) -> list[Card]:
    kinds = list(CardKind)
    return sorted(cards, key=lambda card: (kinds.index(card.kind), _natural(card.name), card.id))


def _natural(text: str) -> str:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), text.casefold())
