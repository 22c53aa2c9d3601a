"""Which of a campaign's cards stand for it beside the editor."""

from attrs import evolve

from garou_desk.campaign.appearance import BEADS, CHARACTER, CHECKLIST, HANDOUT, KINDS, appearance
from garou_desk.campaign.look_users import kinds_in_use
from garou_desk.campaign.records import CardKind, Character
from garou_desk.campaign.state import Campaign
from garou_desk.printing import faces
from garou_desk.printing.blocks import Prose, Scores
from garou_desk.printing.faces import Face
from garou_desk.printing.page_faces import sheet_face
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.frozen import frozen

_HAND = 6
_STAND_IN = Character(id="stand-in", name="Your first character")


@frozen
class Subject:
    """What is being edited, and so must be on show: a kind, a character's id or a card's."""

    kind: str = ""
    who: str = ""
    card: str = ""


@frozen
class Specimens:
    """``row`` starts with the subject. They are mostly from one packet, whose sheet this is."""

    row: tuple[Face, ...]
    hand: tuple[Face, ...]
    sheet: Face


def specimens(campaign: Campaign, subject: Subject) -> Specimens:
    if not (cast := campaign.cast()):
        cast = [_STAND_IN]
        campaign = evolve(campaign, characters={**campaign.characters, _STAND_IN.id: _STAND_IN})
    owner = campaign.characters.get(subject.who) or max(cast, key=_richness)
    kinds = [kind for kind in kinds_in_use(campaign) if kind not in (CHARACTER, CHECKLIST, HANDOUT)]
    held = [card.kind.value for card in campaign.held(owner.id)]
    # Her grids and her own cards by turns, and then whatever else the campaign has.
    grids = [kind for kind in kinds if kind in set(Attribute)]
    order = list(dict.fromkeys((*grids[:1], *held[:1], *grids[1:3], *held, *kinds, CHARACTER, *KINDS)))
    if subject.card in campaign.cards:
        first = _card_face(campaign, subject.card, owner)
    else:
        first = _face_of(campaign, subject.kind or order[0], owner)
    hand = [_face_of(campaign, kind, owner) for kind in order[:_HAND]]
    second = max((face for face in hand if face.key != first.key), key=_interest)
    if first not in hand:
        hand[-2] = first
    return Specimens((first, second), tuple(hand), sheet_face(campaign, owner.id))


def _richness(character: Character) -> tuple[bool, bool, int]:
    return bool(character.player), bool(character.grids), len(character.cards)


def _interest(face: Face) -> tuple[bool, bool]:
    """Beside a grid, a picture or some text shows more of a theme than another grid."""
    return bool(face.appearance.look.picture), not any(isinstance(block, Scores) for block in face.blocks)


def _face_of(campaign: Campaign, kind: str, owner: Character) -> Face:
    """Hers if she has one of that kind, or else anyone's, or else one made up."""
    if kind == CHARACTER:
        return faces.character_face(campaign, owner.id)
    if kind == BEADS:
        return faces.bead_face(campaign, owner.id)
    if kind in set(Attribute):
        return faces.attribute_face(campaign, owner.id, Attribute(kind))
    if cards := [card for card in campaign.cards.values() if card.kind == kind]:
        # One with a colour or an emblem of its own would hide its kind's.
        best = min(cards, key=lambda card: (bool(card.look.colour or card.look.emblem), card.id not in owner.cards))
        return _card_face(campaign, best.id, owner)
    blocks = [Prose(f"Each {kind} card will look like this." if kind in set(CardKind) else "It has this heading.")]
    return faces.new_face(campaign, f"/{kind}", kind, kind, owner.name, blocks, appearance(campaign, kind, owner))


def _card_face(campaign: Campaign, key: str, owner: Character) -> Face:
    holders = [owner] if key in owner.cards else [each for each in campaign.holders(key) if not each.extra]
    return faces.card_face(campaign, key, holders[0].id if holders else "")
