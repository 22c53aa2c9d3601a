"""What a card says of its effects, and of using it."""

from collections.abc import Iterator

from attrs import evolve

from garou_desk.campaign.card_words import effect_lines
from garou_desk.campaign.records import Card, CardKind
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads.beyond import successes_to_attune
from garou_desk.rules.effects.effect import Effect
from garou_desk.rules.effects.table import UNREAD
from garou_desk.rules.systems import Feature, System
from garou_desk.rules.traits import Lasts
from garou_desk.wording import tell

Systems = tuple[System, ...]
Term = tuple[str, str]

_GEAR = (CardKind.WEAPON, CardKind.ARMOUR)
_WITH_PULLS = tuple(system for system in System if system.has(Feature.PULL_BAG))
_WITH_GRIDS = tuple(system for system in System if system.has(Feature.ATTRIBUTE_CARDS))


def prints_as_before(campaign: Campaign, card: Card) -> bool:
    """Whether release 1.0.0 could have printed it. It then reads as it did, so that nobody has to print it again."""
    return card.legacy and campaign.uses(card.kind.system) and all(e.only.system in _WITH_PULLS for e in card.effects)


def effect_text(campaign: Campaign, card: Card, who: str) -> str:
    """A line for each effect. Where they differ in the rules that they count under, the lines say so."""
    if not card.effects or (prints_as_before(campaign, card) and not campaign.has(Feature.PULL_BAG)):
        return ""
    mixed = len(_scopes(card)) > 1
    plain = evolve(card, effects=tuple(map(_for_any_rules, card.effects)))
    lines = []
    for effect, line in zip(card.effects, effect_lines(campaign, plain, who), strict=True):
        mark = _mark(campaign, _scope(effect)) if mixed else ""
        lines.append(f"{line[:1].upper()}{line[1:]}{mark}")
    return "\n".join(lines)


def terms(campaign: Campaign, card: Card) -> Iterator[Term]:
    """What using the card costs and needs, how long it works, and on whom (C5)."""
    if not prints_as_before(campaign, card):
        yield "Rules", _rules(campaign, card)
    if card.cost:
        yield "Cost", tell(card.cost.fact)
    yield from _rating(card)
    if card.kind.holdable and card.lasts is not Lasts.ALWAYS:
        yield from _use(campaign, card)
    if card.kind.holdable and card.kind not in _GEAR and card.has_stated_time:
        if card.lasts is Lasts.ALWAYS:
            yield "Works", "Always"
        elif (
            (card.cost and not card.only_lands)
            or _is_held_up(card)
            or card.lasts is not Lasts.ROUNDS
            or card.rounds > 1
        ):
            yield "Works", tell(card.lasts.fact(card.rounds)).capitalize()
    yield "Range", card.range
    affects = {"a group": card.group, "its owner": card.on_owner, "the whole pack": card.kind is CardKind.TOTEM}
    yield "Affects", " and ".join(whom for whom, affected in affects.items() if affected).capitalize()
    yield "Needs", "Hands" if card.needs_hands else ""


def _is_held_up(card: Card) -> bool:
    """Whether it has a bonus that would read as permanent, if no time were given."""
    return not card.legacy and any(effect.held and effect.type is not UNREAD for effect in card.effects)


def _scope(effect: Effect) -> Systems:
    return tuple(system for system in System if effect.works_under(system))


def _scopes(card: Card) -> set[Systems]:
    return {_scope(effect) for effect in card.effects if effect.type is not UNREAD}


def _for_any_rules(effect: Effect) -> Effect:
    """Without the words for its system, unless they are what keeps it from ever working."""
    return evolve(effect, only=evolve(effect.only, system=None)) if _scope(effect) else effect


def _mark(campaign: Campaign, systems: Systems) -> str:
    """Names the one system that something counts under, if the campaign has any other."""
    if len(systems) != 1 or campaign.settings.systems == systems:
        return ""
    return f" ({systems[0].rules.name}\N{NO-BREAK SPACE}rules)"


def _rules(campaign: Campaign, card: Card) -> str:
    """The rules that its effects count under, unless that goes without saying."""
    scopes, in_use = _scopes(card), campaign.settings.systems
    if len(in_use) > 1 and tuple(System) in scopes:
        return "Both, unless marked" if len(scopes) > 1 else "Card and bead"
    if len(scopes) == 1 and _mark(campaign, scope := scopes.pop()):
        return f"{scope[0].rules.name.capitalize()} only"
    return ""


def _rating(card: Card) -> Iterator[Term]:
    """What its Gnosis rating asks of her (X3)."""
    if not card.gnosis or card.kind not in (CardKind.FETISH, CardKind.TALEN):
        return
    words = f"Rating {card.gnosis}"
    if card.lasts is not Lasts.ALWAYS:
        words += f". Spend 1{' more' if card.cost.gnosis else ''} to use it."
        words += f" Free if your Gnosis is {2 * card.gnosis}, or {card.gnosis} outside combat."
    yield "Gnosis", words
    if card.needs_attuning:
        yield "Attune", _pull("gnosis", successes_to_attune(card.gnosis))


def _use(campaign: Campaign, card: Card) -> Iterator[Term]:
    """Her action (E10), and the Pull (E11) or the challenge (E9) that comes first."""
    mark = _mark(campaign, _WITH_PULLS)
    if _has_timing(campaign, card):
        yield "Use", f"{'Instant' if card.instant else 'Takes your action'}{mark}"
    if card.test and not card.instant:
        yield "Test", f"{_pull(card.test, card.needs)}{mark}"
    if card.challenge:
        yield "First", f"Win a {card.challenge} challenge{_mark(campaign, _WITH_GRIDS)}"


def _has_timing(campaign: Campaign, card: Card) -> bool:
    """Whether it is worth saying if it takes her action. Gear is simply wielded, and a grid needs no action."""
    if card.kind in _GEAR:
        return any(effect.lands_when_used for effect in card.effects)
    if prints_as_before(campaign, card):
        return not card.kind.has_grid and not card.instant
    if not card.kind.has_grid:
        return campaign.has(Feature.PULL_BAG)
    return campaign.has(Feature.PULL_BAG) and any(card.effects_under(system) for system in _WITH_PULLS)


def _pull(trait: str, needs: int) -> str:
    return f"Pull {trait.capitalize()} for {needs} {'success' if needs == 1 else 'successes'}"
