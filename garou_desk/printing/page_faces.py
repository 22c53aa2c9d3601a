"""What a packet's sheet, handouts, badge and label say. None has the Storyteller's notes, or a box to tick."""

from collections.abc import Iterable
from itertools import pairwise

from attrs import evolve

from garou_desk.campaign import ledger, secrets, texts
from garou_desk.campaign.appearance import CHARACTER, HANDOUT, appearance
from garou_desk.campaign.card_words import with_count
from garou_desk.campaign.commands.own_fields import value_of
from garou_desk.campaign.looks import Look
from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Campaign
from garou_desk.printing.blocks import Block, Columns, Heading, Prose, designers_text
from garou_desk.printing.faces import DOT, STORYTELLER, Face, Medium, new_face
from garou_desk.rules.advancement import RENOWN
from garou_desk.rules.frozen import frozen
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import POOLS

# Among a face's blocks, it ends the body and then the side column. No designer's heading can be empty.
_BREAK = Heading("")
# A value with more letters than this is a section, since the side column is narrow.
_SHORT = 160


@frozen
class Parts:
    """A face's blocks, by where they go. ``player`` is whoever is handed it."""

    body: tuple[Block, ...]
    side: tuple[Block, ...]
    player: str


def parts_of(face: Face) -> Parts:
    """Of any face that is made here."""
    ends = [-1, *(index for index, block in enumerate(face.blocks) if block == _BREAK)]
    body, side = (face.blocks[start + 1 : end] for start, end in pairwise(ends))
    last = face.blocks[-1]
    return Parts(body, side, last.text if isinstance(last, Prose) else "")


def sheet_face(campaign: Campaign, who: str) -> Face:
    """Renown is printed as it stands, but makes no new revision: nobody reprints a history for one Glory."""
    character = campaign.characters[who]
    facts = [("Influences", character.influences)]
    facts += [(field.name, value_of(campaign, who, field)) for field in secrets.public_fields(campaign)]
    body = _sections(campaign, character)
    for name, value in facts:
        if len(value) > _SHORT:
            body += _section(name, [Prose(value.strip())])
    figures = _figures(campaign, character)
    rest = _listed("Details", (fact for fact in facts if len(fact[1]) <= _SHORT))
    rest += _listed("You hold", ((with_count(campaign, who, card), card.kind.value) for card in campaign.usable(who)))
    line = (character.rank, character.tribe, character.auspice, character.breed, character.pack)
    face = new_face(
        campaign,
        f"{who}/Sheet",
        character.name,
        DOT.join(filter(str.strip, line)) or character.kind.value,
        character.name,
        _blocks(body, figures + rest, _player(character)),
        appearance(campaign, CHARACTER, character),
        Medium.SHEET,
    )
    return evolve(face, blocks=_blocks(body, figures + _renown(campaign, who) + rest, _player(character)))


def handout_face(campaign: Campaign, key: str, who: str) -> Face:
    """Her copy or, with nobody, the Storyteller's, which has blanks for a holder's values."""
    writing, holder = campaign.writings[key], campaign.characters.get(who)
    looks = appearance(campaign, HANDOUT, holder)
    return new_face(
        campaign,
        f"{holder.id if holder else ''}/handout/{key}",
        writing.heading,
        HANDOUT,
        holder.name if holder else STORYTELLER,
        _blocks(designers_text(writing.text, texts.values_for(campaign, who)), (), ""),
        evolve(looks, look=evolve(looks.look, picture=writing.picture)),
        Medium.HANDOUT,
    )


def badge_face(campaign: Campaign, who: str) -> Face:
    """All the room reads it: her name, her pack and her player. A hidden character's tells of no group."""
    character = campaign.characters[who]
    if secrets.is_hidden(campaign, who):
        character = evolve(character, pack="", tribe="")
    looks = appearance(campaign, CHARACTER, character)
    return new_face(
        campaign,
        f"{who}/Badge",
        character.name,
        character.pack.strip(),
        character.name,
        _blocks((), (), secrets.packet_player(character)),
        evolve(looks, look=evolve(looks.look, picture=character.picture)),
        Medium.BADGE,
    )


def label_face(campaign: Campaign, who: str) -> Face:
    """For her envelope at the game at hand."""
    character, game = campaign.characters[who], campaign.tonight
    looks = appearance(campaign, CHARACTER, character)
    return new_face(
        campaign,
        f"{who}/Label",
        character.name,
        DOT.join(filter(None, (f"Game {game.number}", game.name, game.date))),
        character.name,
        _blocks((), (), _player(character)),
        evolve(looks, look=Look(colour=looks.look.colour, emblem=looks.look.emblem)),
        Medium.LABEL,
    )


def _blocks(body: Iterable[Block], side: Iterable[Block], player: str) -> tuple[Block, ...]:
    return (*body, _BREAK, *side, _BREAK, Prose(player))


def _player(character: Character) -> str:
    return secrets.packet_player(character) or STORYTELLER


def _sections(campaign: Campaign, character: Character) -> list[Block]:
    """Her description, her own sections, and those that she shares."""
    values = texts.values_for(campaign, character.id)
    written = [("Who you are", texts.typed_text(character))]
    written += [(each.heading, each.text) for each in character.sections]
    written += [(each.heading, each.text) for each in texts.writings_for(campaign, character, handouts=False)]
    return [block for heading, text in written for block in _section(heading, designers_text(text, values))]


def _section(heading: str, blocks: list[Block]) -> list[Block]:
    return [Heading(heading), *blocks] if blocks else []


def _listed(heading: str, pairs: Iterable[tuple[str, str]]) -> list[Block]:
    rows = tuple((name, value.strip()) for name, value in pairs if value.strip())
    return _section(heading, [Columns((), rows)] if rows else [])


def _figures(campaign: Campaign, character: Character) -> list[Block]:
    """Her ratings. The boxes in which she spends them are on her cards."""
    pools = [(pool.capitalize(), getattr(character, pool)) for pool in POOLS]
    if campaign.has(Feature.PULL_BAG):
        pools.append(("Lore", character.lore))
    blocks = _listed("Pools", ((name, str(level)) for name, level in pools if level))
    if campaign.has(Feature.SKILL_BURNS):
        blocks += _listed("Skills", ((each.title, str(each.level)) for each in character.skills))
    if campaign.has(Feature.PULL_BAG):
        learnt = [(each.title, str(each.level)) for each in character.professions]
        blocks += _listed("Professions", learnt + [(hobby, "Hobby") for hobby in character.hobbies])
    return blocks


def _renown(campaign: Campaign, who: str) -> list[Block]:
    if ledger.renown(campaign, who) is None:
        return []
    totals = ((track.value, str(ledger.total(campaign, who, track))) for track in RENOWN)
    return [*_listed("Renown", totals), Prose(f"As printed for game {campaign.settings.game}")]
