"""What each player gets, in what order, and how each piece stands to its last print."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from attrs import astuple, field

from garou_desk.campaign import secrets, texts
from garou_desk.campaign.appearance import Appearance
from garou_desk.campaign.forms import form_name, forms_of
from garou_desk.campaign.looks import Look, Picture
from garou_desk.campaign.records import Card, CardKind, Character, Printed
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.writings import FormCards
from garou_desk.printing import faces, page_faces
from garou_desk.printing.blocks import Formatted
from garou_desk.printing.faces import STORYTELLER, Face, Medium
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.frozen import frozen
from garou_desk.rules.spelling import in_order
from garou_desk.rules.systems import Feature


@frozen
class Piece:
    """One thing in a packet. ``source`` is where it is edited: a record's id, or "<character id>/<which card>"."""

    name: str
    source: str
    face: Callable[[], Face] = field(eq=False)
    medium: Medium = Medium.CARD
    # It is the public face of the piece before it.
    public: bool = False
    # The id of the form card that is added into it.
    form_card: str = ""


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
    found.sort(key=lambda packet: (not packet.player, in_order(packet.player.casefold())))
    return [*found, Packet("", "Difficulties and spare cards", "")] if _spare_cards(campaign) else found


def pieces(campaign: Campaign, who: str) -> list[Piece]:
    """All of one packet: its cards in the order in which they print, and then the rest."""
    if not who:
        return [piece for card in _spare_cards(campaign) for piece in _card_pieces(campaign, card, "")]
    character, plan = campaign.characters[who], campaign.settings.packet
    shapes = _form_cards(campaign, character)
    found = [Piece("Character", f"{who}/Character", partial(faces.character_face, campaign, who))]
    if campaign.has(Feature.ATTRIBUTE_CARDS):
        found += _attribute_pieces(campaign, character, [] if plan.forms is FormCards.MODIFIERS else shapes)
    if campaign.has(Feature.PULL_BAG):
        found.append(Piece("Beads", f"{who}/Beads", partial(faces.bead_face, campaign, who)))
    if plan.forms is FormCards.SUMMED:
        # A form that is added into no grid of hers still needs a card of its own.
        summed = {piece.form_card for piece in found}
        shapes = [card for card in shapes if card.id not in summed]
    for card in shapes + _by_kind(campaign.usable(who)):
        found += _card_pieces(campaign, card, who)
    return [*found, *_page_pieces(campaign, character)]


def is_changed(campaign: Campaign, face: Face) -> bool:
    """It has never been printed, or says something else now."""
    last = campaign.printed.get(face.key)
    return last is None or last.fingerprint != face.fingerprint


def is_restyled(campaign: Campaign, face: Face) -> bool:
    """It says what it said when it was last printed, and only looks different."""
    return not is_changed(campaign, face) and campaign.printed[face.key].look != look_of(face)


def look_of(face: Face) -> str:
    """A fingerprint of how it looks, which is empty for the classic look."""
    marks = [astuple(block) for block in face.blocks if isinstance(block, Formatted)]
    parts = _look_parts(face.appearance)
    if not marks and parts == _look_parts(Appearance()):
        return ""
    return hashlib.sha256(json.dumps([parts, marks], default=str).encode()).hexdigest()[:16]


def as_printed(face: Face, name: str = "") -> Printed:
    """``name`` is its piece's."""
    return Printed(id=face.key, fingerprint=face.fingerprint, revision=face.revision, look=look_of(face), name=name)


def _look_parts(appearance: Appearance) -> list[object]:
    """Without what does not show on this piece: the names of the theme and its pictures, and other kinds' looks."""
    theme = appearance.theme
    looks: tuple[Look, ...] = (appearance.look, appearance.group, theme.back)
    return [
        *(theme.frame, theme.paper, theme.ink, theme.title_typeface, theme.text_typeface, theme.scenery),
        _crop(theme.logo),
        *((look.colour, look.emblem, _crop(look.picture)) for look in looks),
    ]


def _crop(picture: Picture | None) -> tuple[object, ...]:
    return (picture.file, float(picture.x), float(picture.y), float(picture.zoom)) if picture else ()


def _attribute_pieces(campaign: Campaign, character: Character, shapes: Sequence[Card]) -> Iterator[Piece]:
    for attribute in Attribute:
        if attribute not in character.grids:
            continue
        source, face = f"{character.id}/{attribute}", partial(faces.attribute_face, campaign, character.id, attribute)
        yield Piece(attribute.value, source, face)
        for card in shapes:
            if card.form and faces.form_adds_to(campaign, card, attribute):
                name = form_name(campaign, card.form, character.id)
                yield Piece(f"{attribute} in {name}", source, partial(face, card.form), form_card=card.id)


def _card_pieces(campaign: Campaign, card: Card, who: str) -> Iterator[Piece]:
    name = faces.card_name(campaign, card, who)
    yield Piece(name, card.id, partial(faces.card_face, campaign, card.id, who))
    if faces.has_public_face(card):
        yield Piece(f"{name}, public face", card.id, partial(faces.public_face, campaign, card.id, who), public=True)


def _page_pieces(campaign: Campaign, character: Character) -> Iterator[Piece]:
    plan, who = campaign.settings.packet, character.id
    if faces.has_sheet(campaign, character):
        yield Piece("Character sheet", who, partial(page_faces.sheet_face, campaign, who), Medium.SHEET)
    for each in texts.writings_for(campaign, character, handouts=True):
        yield Piece(each.heading, each.id, partial(page_faces.handout_face, campaign, each.id, who), Medium.HANDOUT)
    if plan.badges and not character.template:
        yield Piece("Name badge", who, partial(page_faces.badge_face, campaign, who), Medium.BADGE)
    if plan.labels and not character.template:
        yield Piece("Envelope label", who, partial(page_faces.label_face, campaign, who), Medium.LABEL)


def _form_cards(campaign: Campaign, character: Character) -> list[Card]:
    """The cards of her own forms. Without the card rules, she needs only those that have effects."""
    cards = (campaign.form_cards.get(form) for form in forms_of(campaign, character))
    return [card for card in cards if card and (card.effects or campaign.has(Feature.FORM_CARDS))]


def _spare_cards(campaign: Campaign) -> list[Card]:
    cast = campaign.cast()
    dealt = {key for character in cast for key in character.cards}
    # Most of a cast have the same forms.
    alike = {(character.kind, character.forms): character for character in cast}
    dealt |= {card.id for character in alike.values() for card in _form_cards(campaign, character)}
    return _by_kind([card for card in campaign.cards.values() if card.id not in dealt])


def _by_kind(cards: Sequence[Card]) -> list[Card]:
    kinds = list(CardKind)
    return sorted(cards, key=lambda card: (kinds.index(card.kind), in_order(card.name), card.id))
