"""A card's effect in a few words, for lists in which the Storyteller picks one."""

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.forms import form_names_for
from garou_desk.campaign.records import Card, Status
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.grid import Attribute, Bonus
from garou_desk.rules.moves import MOVES
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Lasts
from garou_desk.wording import counted, signed, tell


def effect_lines(campaign: Campaign, card: Card, who: str = "", system: System | None = None) -> list[str]:
    """Its effects, to read; with a ``system``, those that work under it.

    If all are for the system that its kind comes from, that goes without saying.
    """
    from garou_desk.wording.effects import write_one

    effects = tuple(card.effects_under(system)) if system else card.effects
    if system or all(effect.only.system is card.kind.system for effect in effects):
        effects = tuple(evolve(effect, only=evolve(effect.only, system=None)) for effect in effects)
    names = form_names_for(campaign, effects, who)
    return [write_one(effect, names) for effect in effects]


def column_words(bonus: Bonus) -> list[str]:
    """What it adds down each column: "AG +2", "DF varies"."""
    columns = {move: bonus.column(move) for move in MOVES}
    return [f"{move} {'varies' if by is None else signed(by)}" for move, by in columns.items() if by != 0]


def gist(campaign: Campaign, card: Card, status: Status, system: System | None = None) -> str:
    """What the card does and costs, for the holder with this status."""
    parts = []
    if card.bonus:
        parts += [] if card.attribute is Attribute.PHYSICAL else [card.attribute.value]
        parts += column_words(card.bonus)
    if effects := effect_lines(campaign, card, status.id, system):
        parts.append("; ".join(effects))
    if card.group:
        parts.append("group")
    if card.range:
        parts.append(f"range: {card.range}")
    holder, fighting = campaign.characters.get(status.id), bool(campaign.fights_of(status.id))
    cost = fighters.cost_of(holder, card, system or card.kind.system, fighting) if holder else card.cost
    if cost and card.lasts is not Lasts.ALWAYS:
        span = f" {tell(card.lasts.fact(card.rounds))}" if card.has_stated_time else ""
        parts.append(f"{tell(cost.fact)}{span}")
    if (left := fighters.uses_left(campaign, status, card)) is not None:
        parts.append(f"{counted(left, 'use')} left")
    if holder and (note := holder.card_notes.get(card.id)):
        parts.append(f"“{' '.join(note.split())}”")
    return ", ".join(parts)


def with_count(campaign: Campaign, who: str, card: Card) -> str:
    """Its name and, if she holds several, how many."""
    return f"{card.name}{count_note(campaign, who, card)}"


def count_note(campaign: Campaign, who: str, card: Card) -> str:
    holder = campaign.characters.get(who)
    return f" ×{holder.counts[card.id]}" if holder and card.id in holder.counts else ""


def with_uses(campaign: Campaign, card: Card, status: Status) -> str:
    """Its name, with the uses that she has left."""
    return f"{card.name}{uses_note(campaign, card, status)}"


def uses_note(campaign: Campaign, card: Card, status: Status) -> str:
    left = fighters.uses_left(campaign, status, card)
    return "" if left is None else f" ({left} left)"


def terms_of_use(card: Card) -> list[str]:
    """What it is, what it costs and what it asks for, whoever holds it."""
    parts = [f"{card.kind}, level {card.level}" if card.level else card.kind.value]
    if not card.kind.holdable:
        return parts
    if card.lasts is Lasts.ALWAYS:
        parts.append("always works")
    else:
        parts.append(f"costs {tell(card.cost.fact)}")
        if card.has_stated_time and not card.only_lands:
            parts.append(f"works {tell(card.lasts.fact(card.rounds))}")
    asked = {
        f"Gnosis rating {card.gnosis}": card.gnosis,
        counted(card.limit or 0, "use"): card.limit,
        "instant": card.instant,
        f"{str(card.test).capitalize()} test, needs {card.needs}": card.test,
        f"{card.challenge} challenge": card.challenge,
        "affects a group": card.group,
        "needs hands": card.needs_hands,
        f"range: {card.range}": card.range,
    }
    return parts + [words for words, applies in asked.items() if applies]
