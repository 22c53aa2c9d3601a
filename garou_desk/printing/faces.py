"""What each card says. A card shows the sheet, never present wounds, the Storyteller's notes or a Mob Score."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from enum import Enum, auto

from attrs import evolve, field

from garou_desk.campaign import fighters, secrets, texts
from garou_desk.campaign.appearance import BEADS, CHARACTER, Appearance, appearance
from garou_desk.campaign.card_words import count_note
from garou_desk.campaign.forms import form_name
from garou_desk.campaign.looks import Look
from garou_desk.campaign.records import Card, CardKind, Character, Status
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.writings import FormCards
from garou_desk.printing import terms
from garou_desk.printing.blocks import Block, Columns, Heading, Prose, Scores, Tick, Ticks, designers_text, words_of
from garou_desk.printing.long_description import goes_on_sheet
from garou_desk.rules.beads import fighter as beads
from garou_desk.rules.beads import pulls, wounds
from garou_desk.rules.cards.fighter import cards_modified, form_modifier
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.cards.health import LEVELS, Health
from garou_desk.rules.effects.effect import Effect
from garou_desk.rules.frozen import frozen
from garou_desk.rules.moves import MOVES
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import POOLS, Form, Kind
from garou_desk.wording import signed, tell

STORYTELLER = "Storyteller"
DOT = " · "
# Nobody ticks off 200 coins.
_MOST_BOXES = 40


class Medium(Enum):
    """What a face is printed as."""

    CARD = auto()
    # One or more whole pages.
    SHEET = auto()
    HANDOUT = auto()
    # Several to a page.
    BADGE = auto()
    LABEL = auto()


@frozen(kw_only=True, cache_hash=True)
class Face:
    """``key`` is the id of its Printed record. ``band`` says what kind of card it is."""

    key: str
    title: str
    band: str
    owner: str
    blocks: tuple[Block, ...]
    medium: Medium = Medium.CARD
    campaign: str = ""
    appearance: Appearance = field(factory=Appearance)
    fingerprint: str = ""
    revision: int = 0

    @property
    def words(self) -> list[str]:
        return [self.title, self.band, self.owner, *(text for block in self.blocks for text in words_of(block))]


def character_face(campaign: Campaign, who: str) -> Face:
    """Her character card: who she is, with pools and skills to tick off (C1)."""
    character = campaign.characters[who]
    labels = ("player", "pack", "rank", "tribe", "auspice", "breed", "influences")
    blocks = _facts((label.capitalize(), getattr(character, label)) for label in labels)
    if campaign.has(Feature.SKILL_BURNS):
        levels = {pool.capitalize(): getattr(character, pool) for pool in POOLS}
        blocks.append(Ticks(tuple(Tick(pool, str(level), level) for pool, level in levels.items())))
        if character.skills:
            skills = tuple(Tick(skill.title, boxes=skill.level) for skill in character.skills)
            blocks += [Heading("Skills: tick to burn"), Ticks(skills)]
    if goes_on_sheet(campaign, character) and has_sheet(campaign, character):
        blocks.append(Prose("Your story is on your character sheet."))
    else:
        blocks += _own_text(campaign, character, who)
    band = f"Character{DOT}{character.kind}"
    return new_face(
        campaign,
        f"{who}/Character",
        character.name,
        band,
        character.name,
        blocks,
        appearance(campaign, CHARACTER, character),
    )


def has_sheet(campaign: Campaign, character: Character) -> bool:
    """A template or a character of the Storyteller's needs one only for sections that were meant for her."""
    if not campaign.settings.packet.sheets:
        return False
    if character.sections or (character.player and not character.template):
        return True
    return any(not each.audience.everyone for each in texts.writings_for(campaign, character, handouts=False))


def attribute_face(
    campaign: Campaign, who: str, attribute: Attribute, form: str = Form.HOMID, cards: Sequence[str] = ()
) -> Face:
    """Her grid with this form and these cards added up (C5, C6)."""
    character = campaign.characters[who]
    # Her other cards print their own bonuses, even those that always work.
    alone = fighters.holding_only(campaign, who, cards)
    fighter = fighters.card_fighter(alone, who, attribute, cards, status=Status(id=who, form=form))
    form_card = campaign.form_cards.get(form)
    shifted = form_adds_to(campaign, form_card, attribute)
    added = [card.name for card in alone.held(who) if card.attribute in cards_modified(attribute) and _adds(card)]
    cells = fighter.card if shifted or added else fighter.grid
    blocks: list[Block] = [Scores(cells)]
    if attribute not in character.grids:
        blocks.append(Prose(f"No {attribute} card yet: this one stands in.", bold=True))
    blocks += _health(campaign, character, attribute, shifted)
    if form_card and shifted and campaign.settings.packet.forms is FormCards.SUMMED:
        blocks += _rest_of_form(campaign, form_card, who)
    key, band = f"{who}/{attribute}", [attribute.value, *added]
    if shifted:
        key = f"{key}/{form}"
        band.insert(1, fighter.shape.name)
    if cells.extraordinary:
        band.append("Extraordinary")
    looks = appearance(campaign, CardKind.FORM if shifted else attribute, character, form_card if shifted else None)
    face = new_face(campaign, key, character.name, DOT.join(band), character.name, blocks, looks)
    # Trying a card on is no revision of her own card.
    return evolve(face, revision=attribute_face(campaign, who, attribute, form).revision) if cards else face


def form_adds_to(campaign: Campaign, card: Card | None, attribute: Attribute) -> bool:
    """Whether this form card has bonuses that count on this attribute card (C6)."""
    return bool(card and _adds(card) and form_modifier(card.name, card.bonus, attribute, campaign.settings.house))


def _adds(card: Card) -> bool:
    return bool(card.bonus) or any(map(_is_summed, card.effects))


def _is_summed(effect: Effect) -> bool:
    """Whether it is a bonus down a column that does not depend on whom she faces."""
    return effect.what in MOVES and effect.held and not (effect.only.against or effect.only.not_against)


def _health(campaign: Campaign, character: Character, attribute: Attribute, shifted: bool) -> list[Block]:
    """Her one track of health, or where to find it."""
    if attribute not in (Attribute.PHYSICAL, Attribute.MOB):
        return []
    tracked = Attribute.PHYSICAL if Attribute.PHYSICAL in character.grids else attribute
    if campaign.settings.packet.health_everywhere or (attribute is tracked and not shifted):
        return [_levels(character.health)]
    added = "Form already added. " if shifted else ""
    return [Prose(f"{added}Tick damage on your plain {tracked} card.")]


def _rest_of_form(campaign: Campaign, card: Card, who: str) -> list[Block]:
    """All that the form's own card would have said, but for what is in the sums."""
    rest = evolve(card, effects=tuple(effect for effect in card.effects if not _is_summed(effect)))
    effects = _prose(terms.effect_text(campaign, rest, who), bold=True)
    return [*effects, *_facts(terms.terms(campaign, rest)), *_own_text(campaign, card, who)]


def bead_face(campaign: Campaign, who: str) -> Face:
    """Her bag, and her Pull, Slow rating and move in each form (P1, F1 to F4)."""
    character = campaign.characters[who]
    shapes = in_each_form(campaign, who)
    plain = shapes[0]
    homid = plain.shape.name
    rows = []
    for fighter in shapes:
        figures = (fighter.bag.fire, _attack(campaign, fighter), fighter.slow_rating)
        move = "/".join(map(steps_in_words, fighter.moves))
        rows.append((fighter.shape.name, *map(str, figures), str(wounds.toughness(fighter)), move))
    spirit = character.kind is Kind.SPIRIT
    ticks = [
        Tick("Rage", str(plain.rage), 0),
        Tick("Will", str(plain.will), plain.will),
        Tick("Gnosis", str(plain.gnosis), plain.gnosis),
        Tick("Essence" if spirit else "Wounds", str(plain.boxes), plain.boxes),
    ]
    if plain.lore:
        ticks.insert(3, Tick("Lore", str(plain.lore), 0))
    if plain.free_levels:
        ticks.append(Tick("Free levels", str(plain.free_levels), plain.free_levels))
    worn = f", with {plain.armour.name} in {homid}" if plain.armour else ""
    bag = f"{homid} bag" if shapes[1:] else "Bag"
    blocks: list[Block] = [
        Prose(f"{bag}: {tell(plain.bag.fact)}", bold=True),
        Columns(("", "Fire", "Pull", "Slow", "Tough", "Move"), tuple(rows), figures=True),
        Prose(f"Unarmed{worn}. Move is short/full, in steps."),
        Ticks(tuple(ticks)),
        *_facts(_bead_facts(character)),
    ]
    return new_face(
        campaign,
        f"{who}/Beads",
        character.name,
        f"Beads{DOT}{character.kind}",
        character.name,
        blocks,
        appearance(campaign, BEADS, character),
    )


def card_face(campaign: Campaign, card_id: str, owner: str = "") -> Face:
    """The copy of the character with the id ``owner``, or else the Storyteller's."""
    card, holder = campaign.cards[card_id], campaign.characters.get(owner)
    band, facts = [card.kind.value], list(terms.terms(campaign, card))
    if has_public_face(card):
        band.append("Secret")
        facts.append(("Seen as", card.public_name))
    if card.level:
        band.append(f"Level {card.level}")
    if card.greater:
        band.append("Greater")
    blocks: list[Block] = []
    cells = card.grid if card.kind is CardKind.DIFFICULTY else card.bonus
    if cells and (campaign.has(Feature.ATTRIBUTE_CARDS) or not terms.prints_as_before(campaign, card)):
        mob_too = card.kind is CardKind.FORM and campaign.settings.house.forms_on_mob
        if card.kind is not CardKind.DIFFICULTY:
            band.append("Add to Physical, Mob" if mob_too else f"Add to {card.attribute}")
        if cells.extraordinary:
            band.append("Extraordinary")
        blocks.append(Scores(cells))
    blocks += _prose(terms.effect_text(campaign, card, owner), bold=True)
    if holder and card.kind is CardKind.WEAPON and card_id in holder.cards and campaign.has(Feature.PULL_BAG):
        armed = in_each_form(campaign, owner, card_id)
        facts.append(
            ("Pull", ", ".join(f"{each.shape.name}\N{NO-BREAK SPACE}{_attack(campaign, each)}" for each in armed))
        )
    blocks += _facts(facts)
    blocks += _supply(campaign, card, owner)
    blocks += _own_text(campaign, card, owner)
    if holder and (note := secrets.note_for_player(holder, card_id)):
        blocks += [Heading("On your copy"), Prose(note)]
    key = f"{holder.id if holder else ''}/card/{card_id}"
    title = card_name(campaign, card, owner) + count_note(campaign, owner, card)
    return new_face(
        campaign,
        key,
        title,
        DOT.join(band),
        holder.name if holder else STORYTELLER,
        blocks,
        appearance(campaign, card.kind, holder, card),
    )


def _supply(campaign: Campaign, card: Card, owner: str) -> list[Block]:
    """A box for each use or, of an item that has no limit, for each that she holds."""
    count = campaign.characters[owner].counts.get(card.id, 1) if owner in campaign.characters else 1
    if card.limit:
        label, boxes = "Fights" if card.kind is CardKind.ARMOUR else "Uses", fighters.all_uses(campaign, owner, card)
    elif count > 1 and card.kind.portable:
        label, boxes = "Held", count
    else:
        return []
    return [Ticks((Tick(label, str(boxes), 0 if count > 1 and boxes > _MOST_BOXES else boxes),))]


def has_public_face(card: Card) -> bool:
    return bool(card.public_name.strip() or card.public_text.strip())


def public_face(campaign: Campaign, card_id: str, owner: str = "") -> Face:
    """What anyone may be shown. It passes for a plain item, since a fetish's own colour would give it away."""
    card = campaign.cards[card_id]
    title, plain = card.public_name.strip() or "An item", appearance(campaign, CardKind.ITEM)
    looks = evolve(plain, look=Look(picture=card.look.picture).over(plain.look))
    blocks = designers_text(card.public_text, texts.values_for(campaign, ""))
    # A face that is its own owner names nobody, on its foot or on its back.
    return new_face(campaign, f"{owner}/public/{card_id}", title, CardKind.ITEM.value, title, blocks, looks)


def card_name(campaign: Campaign, card: Card, who: str) -> str:
    """A form's card goes by her name for the form."""
    if card.form and campaign.form_cards.get(card.form) is card:
        return form_name(campaign, card.form, who)
    return card.name


def in_each_form(campaign: Campaign, who: str, weapon: str = "") -> list[beads.Fighter]:
    """She as the bead rules see her, unhurt, in Homid and then any other form that she can take."""
    homid = fighters.bead_fighter(campaign, who, weapon, status=Status(id=who))
    return [homid, *(evolve(homid, form=each.id) for each in homid.shapes if each.hers and each.id != Form.HOMID)]


def steps_in_words(steps: float) -> str:
    """A distance in steps, with ½ for a half."""
    return f"{int(steps) or ''}½" if steps % 1 == 0.5 else f"{steps:g}"


def new_face(
    campaign: Campaign,
    key: str,
    title: str,
    band: str,
    owner: str,
    blocks: Iterable[Block],
    looks: Appearance,
    medium: Medium = Medium.CARD,
) -> Face:
    """The fingerprint leaves out the campaign's name, so that renaming it reprints nothing."""
    face = Face(
        key=key,
        title=title,
        band=band,
        owner=owner,
        blocks=tuple(blocks),
        campaign=campaign.settings.name,
        appearance=looks,
        medium=medium,
    )
    fingerprint = hashlib.sha256(json.dumps(face.words).encode()).hexdigest()[:16]
    last = campaign.printed.get(key)
    revision = last.revision if last else 0
    if last is None or last.fingerprint != fingerprint:
        revision += 1
    return evolve(face, fingerprint=fingerprint, revision=revision)


def _facts(pairs: Iterable[tuple[str, str]]) -> list[Block]:
    rows = tuple(pair for pair in pairs if pair[1].strip())
    return [Columns((), rows)] if rows else []


def _prose(text: str, bold: bool = False) -> list[Block]:
    return [Prose(text.strip(), bold)] if text.strip() else []


def _own_text(campaign: Campaign, record: Card | Character, who: str) -> list[Block]:
    text = record.text if isinstance(record, Card) else record.description
    if record.literal:
        return _prose(text)
    return designers_text(text, texts.values_for(campaign, who) if "{" in text else {})


def _levels(health: Health) -> Ticks:
    """A box for each point of damage, so the last box ticked stands in her level (H1)."""
    lines = []
    for level in LEVELS:
        if span := health.span(level):
            figure = f"{span[0]}–{span[-1]}" if len(span) > 1 else str(span[0])
            lines.append(Tick(level.value, figure, len(span) - span.count(0)))
    return Ticks(tuple(lines))


def _attack(campaign: Campaign, fighter: beads.Fighter) -> int:
    return pulls.attack(fighter, {}, slow=False).size


def _bead_facts(character: Character) -> Iterable[tuple[str, str]]:
    yield "Profession", ", ".join(f"{each.title} {each.level}" for each in character.professions)
    yield "Hobby", ", ".join(character.hobbies)
    if character.frenzy_modifier:
        yield "Frenzy", f"{signed(character.frenzy_modifier)} to the beads drawn"
    if character.regenerates and character.kind is not Kind.GAROU:
        yield "Heals", "One wound a round"
