"""The form that adjusts a foe who is not in the cast."""

from collections.abc import Callable
from typing import Any

from attrs import evolve
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.fights import MAX_COPIES, Entrant, NewFoe
from garou_desk.campaign.records import CardKind
from garou_desk.campaign.state import Campaign
from garou_desk.rules.limits import MAX_HEALTH, MAX_RATING
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import Kind
from garou_desk.ui.widgets.fields import CheckField, ChoiceField, Field, NumberField, TextField
from garou_desk.ui.widgets.overlays import Sheet

_NOTE = "They start as the average human, and leave with their fight."


def adjust_foe(
    source: QWidget, campaign: Campaign, entrant: Entrant, done: Callable[[Entrant], object], verb: str = "Apply"
) -> None:
    """Offer the figures that the campaign's systems use, and hand ``done`` the entrant as she leaves them."""
    if (foe := entrant.foe) is None:
        return
    who: dict[str, Field[Any]] = {
        "name": TextField("Name", foe.name),
        "copies": NumberField("How many", 1, MAX_COPIES, entrant.copies),
        "kind": ChoiceField("Kind", [(each, each.value) for each in Kind], foe.kind),
    }
    hidden: dict[str, Field[Any]] = {"hidden": CheckField("Hidden from the players", entrant.hidden)}
    lines = [line for line in (who, _card_fields(campaign, foe), _bead_fields(campaign, foe), hidden) if line]

    def submit(*values: Any) -> None:
        changes = dict(zip((name for line in lines for name in line), values, strict=True))
        copies, hide = changes.pop("copies"), changes.pop("hidden")
        done(evolve(entrant, copies=copies, hidden=hide, foe=evolve(foe, **changes)))

    Sheet(source, "A foe who is not in the cast", [list(line.values()) for line in lines], submit, verb, _NOTE, 600)


def _card_fields(campaign: Campaign, foe: NewFoe) -> dict[str, Field[Any]]:
    fields: dict[str, Field[Any]] = {}
    if campaign.has(Feature.HEALTH_POINTS):
        fields["health"] = NumberField("Health", 1, MAX_HEALTH, foe.health)
    if campaign.has(Feature.ATTRIBUTE_CARDS):
        fields["bonus"] = NumberField("Bonus to the card", -MAX_RATING, MAX_RATING, foe.bonus)
    if campaign.has(Feature.MOB_SCORE):
        fields["mob_score"] = NumberField("Mob Score", 0, MAX_HEALTH, foe.mob_score)
    return fields


def _bead_fields(campaign: Campaign, foe: NewFoe) -> dict[str, Field[Any]]:
    if not campaign.has(Feature.PULL_BAG):
        return {}
    weapons = [(card.name, card.id) for card in campaign.cards_by_name() if card.kind is CardKind.WEAPON]
    held = foe.weapon if foe.weapon in campaign.cards else ""
    return {
        "rage": NumberField("Rage", 0, MAX_RATING, foe.rage),
        "toughness": NumberField("Toughness", 0, MAX_RATING, foe.toughness),
        "willpower": NumberField("Will", 0, MAX_RATING, foe.willpower),
        "weapon": ChoiceField("Weapon", [("", "Unarmed"), *((key, name) for name, key in weapons)], held),
    }
