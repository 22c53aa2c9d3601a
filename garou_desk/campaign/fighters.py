"""A character's records, as each rule system wants to see them."""

from collections.abc import Iterable, Sequence

from garou_desk.campaign.records import Card, CardKind, Status
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads import fighter as beads
from garou_desk.rules.cards import fighter as cards
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.systems import Feature, System, has
from garou_desk.rules.traits import Form, Lasts, Pools


def pools_left(campaign: Campaign, who: str) -> Pools:
    return campaign.characters[who].pools - campaign.status(who).spent


def uses_left(status: Status, card: Card) -> int | None:
    """None if its uses are unlimited."""
    return None if card.uses is None else max(0, card.uses - status.used.get(card.id, 0))


def is_paid(status: Status, card: Card) -> bool:
    """Whether the card works for her without a new payment."""
    return card.lasts is Lasts.ALWAYS or any(condition.card == card.id for condition in status.conditions)


def form_card(campaign: Campaign, form: Form) -> Card | None:
    if form is Form.HOMID:
        return None
    found = (card for card in campaign.cards.values() if card.kind is CardKind.FORM and card.form is form)
    return min(found, key=lambda card: card.id, default=None)


def forms(campaign: Campaign, systems: Iterable[System]) -> list[Form]:
    """The card rules have Homid and whichever forms have a card (C6); the bead rules have all five (F1)."""
    if has(systems, Feature.FORM_TABLE):
        return list(Form)
    return [form for form in Form if form is Form.HOMID or form_card(campaign, form)]


def modifier(card: Card, attributes: Iterable[Attribute]) -> cards.Modifier:
    bonus = card.bonus if card.attribute in attributes else None
    return cards.Modifier(card.name, bonus, group=card.group, needs_hands=card.needs_hands, played=True)


def card_fighter(
    campaign: Campaign,
    who: str,
    attribute: Attribute = Attribute.PHYSICAL,
    in_play: Sequence[str] = (),
    *,
    status: Status | None = None,
    escaped: bool = False,
    with_form: bool = True,
) -> cards.Fighter:
    """She as she stands now. Pass a ``status`` to see her otherwise: unhurt, or in another form."""
    character, status = campaign.characters[who], status or campaign.status(who)
    modifiers = []
    if with_form and (form := form_card(campaign, status.form)):
        modifiers.append(cards.form_modifier(form.name, form.bonus, attribute, campaign.settings.house))
    fitting = cards.cards_modified(attribute)
    modifiers += [modifier(campaign.cards[key], fitting) for key in in_play if key in campaign.cards]
    for condition in status.conditions:
        if condition.bonus and condition.attribute in (None, attribute):
            modifiers.append(cards.Modifier(condition.name, condition.bonus))
    return cards.Fighter(
        id=who,
        name=character.name,
        grid=cards.grid_for(character.grids, attribute),
        modifiers=tuple(filter(None, modifiers)),
        health=character.health,
        damage=min(status.damage, character.health.points),
        kind=character.kind,
        form=status.form,
        dead=status.dead,
        disabled=status.disabled,
        escaped=escaped,
    )


def default_weapon(campaign: Campaign, who: str) -> str:
    weapons = (card for card in campaign.held(who) if card.kind is CardKind.WEAPON)
    return next((card.id for card in weapons if uses_left(campaign.status(who), card) != 0), "")


def armour_card(campaign: Campaign, who: str, status: Status | None = None) -> Card | None:
    """The first armour that she holds and has not worn out (W5)."""
    status = status or campaign.status(who)
    return next((c for c in campaign.held(who) if c.kind is CardKind.ARMOUR and uses_left(status, c) != 0), None)


def gifts_in_force(campaign: Campaign, who: str, status: Status) -> tuple[beads.Gear, ...]:
    found = [
        beads.Gear(card.name, card.effects)
        for card in campaign.held(who)
        if card.lasts is Lasts.ALWAYS and card.kind not in (CardKind.WEAPON, CardKind.ARMOUR)
    ]
    for condition in status.conditions:
        card = campaign.cards.get(condition.card)
        found.append(beads.Gear(condition.name, card.effects if card else condition.effects))
    return tuple(found)


def bead_fighter(
    campaign: Campaign,
    who: str,
    weapon: str = "",
    held_by: Sequence[str] = (),
    *,
    status: Status | None = None,
) -> beads.Fighter:
    """She as she stands now, with this weapon card. Pass a ``status`` to see her otherwise."""
    character, status = campaign.characters[who], status or campaign.status(who)
    card = campaign.cards.get(weapon) if weapon in character.cards else None
    arm = beads.Gear(card.name, card.effects) if card else None
    armour = armour_card(campaign, who, status)
    gifts = gifts_in_force(campaign, who, status)
    return beads.Fighter(
        id=who,
        name=character.name,
        kind=character.kind,
        breed_form=beads.breed_form(character.breed),
        rage=character.rage,
        will=character.willpower,
        gnosis=character.gnosis,
        will_left=max(0, character.willpower - status.spent.willpower),
        toughness=character.toughness,
        essence=character.essence,
        regenerates=character.regenerates,
        frenzy_modifier=character.frenzy_modifier,
        weapon=arm,
        combat_skill=beads.combat_skill(arm, character.professions, character.hobbies),
        armour=beads.Gear(armour.name, armour.effects) if armour else None,
        gifts=gifts,
        form=status.form,
        wounds=status.wounds,
        aggravated=status.aggravated,
        free_levels=max(0, character.free_levels + beads.total(gifts, "free_levels") - status.free_levels_lost),
        dead=status.dead,
        frenzied=status.frenzied,
        umbra=status.umbra,
        held_by=tuple(held_by),
    )
