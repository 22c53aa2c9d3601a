"""A character's records, as each rule system wants to see them."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign import forms
from garou_desk.campaign.memo import Memo
from garou_desk.campaign.records import Card, CardKind, Character, Condition, Status
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads import fighter as beads
from garou_desk.rules.beads.beyond import fetish_cost
from garou_desk.rules.cards import fighter as cards
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.cards.health import State, state_of
from garou_desk.rules.effects.effect import Effect
from garou_desk.rules.effects.force import Source, Use
from garou_desk.rules.forms import Shape
from garou_desk.rules.limits import MAX_HELD
from garou_desk.rules.moves import MOVES
from garou_desk.rules.reasons import Override
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Form, Lasts, Pools

_BEAD_FIGHTERS = Memo[beads.Fighter](1000)


def pools_left(campaign: Campaign, who: str) -> Pools:
    return campaign.characters[who].pools - campaign.status(who).spent


def is_dead(character: Character, status: Status) -> bool:
    """Dead is dead in both systems (E12)."""
    boxes = beads.wound_boxes(character.kind, character.essence)
    return status.wounds >= boxes or card_state(character, status) is State.DEAD


def all_uses(campaign: Campaign, who: str, card: Card) -> int:
    """Of all that she holds of it: three talens work three times. It is 0 if its uses are unlimited."""
    holder = campaign.characters.get(who)
    return min(MAX_HELD, (card.limit or 0) * (holder.counts.get(card.id, 1) if holder else 1))


def uses_left(campaign: Campaign, status: Status, card: Card) -> int | None:
    """None if its uses are unlimited."""
    if card.limit is None:
        return None
    return max(0, all_uses(campaign, status.id, card) - status.used.get(card.id, 0))


def is_paid(status: Status, card: Card) -> bool:
    """Whether the card works for her without a new payment."""
    if card.lasts is Lasts.ALWAYS:
        return is_attuned(status, card)
    return any(condition.card == card.id for condition in status.conditions)


def is_attuned(status: Status, card: Card) -> bool:
    return not card.needs_attuning or card.id in status.attuned


def cost_of(character: Character, card: Card, system: System, in_combat: bool) -> Pools:
    """What the card says and, for a fetish or a talen with a rating, the Gnosis of X3."""
    cost = card.cost if card.legacy else system.rules.payable(card.cost)
    rated = card.gnosis and card.kind in (CardKind.FETISH, CardKind.TALEN)
    return cost + fetish_cost(card.gnosis, character.gnosis, in_combat) if rated else cost


def source(card: Card) -> Source:
    return Source(card.name, card.effects, card.id)


def working(campaign: Campaign, who: str, status: Status) -> list[tuple[Card, int]]:
    """Her cards that work always or are paid for, each with the successes of its test. Gear is apart."""
    always = (card for card in campaign.usable(who) if card.lasts is Lasts.ALWAYS and is_attuned(status, card))
    found = [(card, 0) for card in always if card.kind not in (CardKind.WEAPON, CardKind.ARMOUR)]
    return found + [(campaign.cards[c.card], c.successes) for c in status.conditions if c.card in campaign.cards]


def holding_only(campaign: Campaign, who: str, keys: Sequence[str]) -> Campaign:
    """A campaign of her alone, with her forms and just these cards, so that no other card works of itself."""
    kept = (*campaign.form_cards.values(), *(campaign.cards[key] for key in keys if key in campaign.cards))
    character = evolve(campaign.characters[who], cards=tuple(keys))
    return Campaign(settings=campaign.settings, characters={who: character}, cards={card.id: card for card in kept})


def default_weapon(campaign: Campaign, who: str) -> str:
    weapons = (card for card in campaign.held(who) if card.kind is CardKind.WEAPON)
    return next((card.id for card in weapons if uses_left(campaign, campaign.status(who), card) != 0), "")


def armour_card(campaign: Campaign, who: str, status: Status | None = None) -> Card | None:
    """The first armour that she holds and has not worn out (W5)."""
    status = status or campaign.status(who)
    return next(
        (c for c in campaign.held(who) if c.kind is CardKind.ARMOUR and uses_left(campaign, status, c) != 0), None
    )


def modifier(card: Card, attributes: Iterable[Attribute], played: bool = True) -> cards.Modifier:
    """Its grid is simply its owner's, unless a Grid effect says when or on whom."""
    grid = next((effect for effect in card.effects if effect.what == "grid"), None)
    bonus = card.bonus if card.attribute in attributes and (grid is None or grid.held) else None
    only = grid.only if grid else None
    return cards.Modifier(card.name, bonus, group=card.group, needs_hands=card.needs_hands, played=played, only=only)


def card_fighter(
    campaign: Campaign,
    who: str,
    attribute: Attribute = Attribute.PHYSICAL,
    in_play: Sequence[str] = (),
    *,
    status: Status | None = None,
    escaped: bool = False,
    bare: bool = False,
    uses: Sequence[Use] = (),
    overrides: Sequence[Override] = (),
) -> cards.Fighter:
    """She as she stands now, with these cards in play. Pass a ``status`` to see her otherwise.

    ``bare`` leaves out her form and the cards that work of themselves, as for the target of a challenge (T1).
    """
    character, status = campaign.characters[who], status or campaign.status(who)
    fitting, shapes = cards.cards_modified(attribute), forms.shapes(campaign, character)
    played = [campaign.cards[key] for key in in_play if key in campaign.cards]
    # A mob uses no power or item cards (M3, E9).
    own = [] if bare or attribute is Attribute.MOB else _working_without_play(campaign, who, status)
    modifiers = []
    if not bare and (form := campaign.form_cards.get(status.form)):
        name = forms.form_name(campaign, status.form, who)
        modifiers.append(cards.form_modifier(name, form.bonus, attribute, campaign.settings.house))
    modifiers += [modifier(card, fitting) for card in played]
    modifiers += [modifier(card, fitting, played=False) for card, _ in own if not card.legacy and card not in played]
    sources = {card.id: _for_attribute(source(card), card.attribute in fitting) for card in played}
    sources |= {card.id: _for_attribute(source(card).with_successes(n), card.attribute in fitting) for card, n in own}
    for condition in status.conditions:
        counts = condition.attribute in (None, attribute) or (bool(condition.origin) and condition.attribute in fitting)
        if condition.bonus and counts:
            modifiers.append(cards.Modifier(condition.name, condition.bonus))
        if condition.effects:
            sources[condition.id] = _for_attribute(_landed(condition), counts)
    shapes = _overridden(shapes, who, overrides)
    if bare:
        shapes = tuple(evolve(each, effects=()) for each in shapes)
    elif cards.form_modifier("", None, attribute, campaign.settings.house) is None:
        shapes = tuple(
            evolve(each, effects=_without_columns(each.effects)) if each.effects else each for each in shapes
        )
    return cards.Fighter(
        **_being(campaign, character, status, sources.values(), uses, overrides),
        shapes=shapes,
        grid=cards.grid_for(character.grids, attribute),
        modifiers=tuple(filter(None, modifiers)),
        health=character.health,
        damage=min(status.damage, character.health.points),
        escaped=escaped,
    )


def bead_fighter(
    campaign: Campaign,
    who: str,
    weapon: str = "",
    held_by: Sequence[str] = (),
    *,
    status: Status | None = None,
    uses: Sequence[Use] = (),
    overrides: Sequence[Override] = (),
) -> beads.Fighter:
    """She as she stands now, with this weapon card. Pass a ``status`` to see her otherwise."""
    status = status or campaign.statuses.get(who)
    paid_for = [campaign.cards.get(condition.card) for condition in status.conditions] if status else []
    cards = (campaign.usable(who), paid_for, campaign.form_cards)
    inputs = (campaign.characters[who], status, campaign.settings, cards, tuple(held_by), tuple(uses), tuple(overrides))
    return _BEAD_FIGHTERS.get(
        (who, weapon),
        (campaign.name(who), inputs),
        lambda: _bead_fighter(campaign, who, weapon, held_by, status or campaign.status(who), uses, overrides),
    )


def _bead_fighter(
    campaign: Campaign,
    who: str,
    weapon: str,
    held_by: Sequence[str],
    status: Status,
    uses: Sequence[Use],
    overrides: Sequence[Override],
) -> beads.Fighter:
    """Whatever this reads of the campaign must be among the inputs that ``bead_fighter`` compares."""
    character = campaign.characters[who]
    card = campaign.cards.get(weapon) if weapon in character.cards else None
    arm = source(card).overridden(who, overrides) if card else None
    armour = armour_card(campaign, who, status)
    sources = [source(card).with_successes(successes) for card, successes in working(campaign, who, status)]
    sources += [_landed(condition) for condition in status.conditions if condition.effects]
    # An instant card works at once (E10).
    sources += [use.source.with_successes(0) for use in uses if use.instant]
    being = _being(campaign, character, status, sources, uses, overrides)
    free_levels = character.free_levels + beads.free_levels_from(being["sources"], status.form)
    return beads.Fighter(
        **being,
        shapes=_overridden(forms.shapes(campaign, character), who, overrides),
        breed_form=beads.breed_form(character.breed),
        rage=character.rage,
        will=character.willpower,
        gnosis=character.gnosis,
        lore=character.lore,
        will_left=max(0, character.willpower - status.spent.willpower),
        toughness=character.toughness,
        essence=character.essence,
        regenerates=character.regenerates,
        frenzy_modifier=character.frenzy_modifier,
        weapon=arm,
        combat_skill=beads.combat_skill(arm, character.professions, character.hobbies),
        armour=source(armour).overridden(who, overrides) if armour else None,
        wounds=status.wounds,
        aggravated=status.aggravated,
        free_levels=max(0, free_levels - status.free_levels_lost),
        down=card_state(character, status) is State.DOWN,
        frenzied=status.frenzied,
        umbra=status.umbra,
        held_by=tuple(held_by),
    )


def _being(
    campaign: Campaign,
    character: Character,
    status: Status,
    sources: Iterable[Source],
    uses: Sequence[Use],
    overrides: Sequence[Override],
) -> dict[str, Any]:
    """The fields that both systems share."""
    who = character.id
    if overrides:
        sources = [each.overridden(who, overrides) for each in sources]
        uses = [evolve(use, source=use.source.overridden(who, overrides)) for use in uses]
    return {
        "id": who,
        "name": campaign.name(who),
        "kind": character.kind,
        "form": status.form if status.form in campaign.settings.tables.forms else Form.HOMID,
        "sources": tuple(each for each in sources if each.effects),
        "uses": tuple(uses),
        "dead": is_dead(character, status),
        "disabled": status.disabled,
    }


def _overridden(shapes: tuple[Shape, ...], who: str, overrides: Sequence[Override]) -> tuple[Shape, ...]:
    if not overrides:
        return shapes
    return tuple(evolve(each, effects=each.source.overridden(who, overrides).effects) for each in shapes)


def card_state(character: Character, status: Status) -> State:
    return state_of(character.kind, character.health.points - status.damage, status.dead)


def _working_without_play(campaign: Campaign, who: str, status: Status) -> list[tuple[Card, int]]:
    """What counts under the card rules without being put in play. Armour works in Homid only (W5)."""
    found = working(campaign, who, status)
    found += [(card, 0) for card in campaign.held(who) if card.kind is CardKind.WEAPON and card.lasts is Lasts.ALWAYS]
    if status.form == Form.HOMID and (armour := armour_card(campaign, who, status)):
        found.append((armour, 0))
    return found


def _landed(condition: Condition) -> Source:
    return Source(condition.name, condition.effects, condition.id, landed=True)


def _for_attribute(found: Source, fits: bool) -> Source:
    return found if fits else evolve(found, effects=_without_columns(found.effects))


def _without_columns(effects: Iterable[Effect]) -> tuple[Effect, ...]:
    """Bonuses down a column are for one kind of attribute card. They keep their places, and do nothing."""
    return tuple(evolve(effect, by=0) if effect.what in MOVES else effect for effect in effects)
