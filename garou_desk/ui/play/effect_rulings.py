"""The Storyteller's last word on effects: those that would land in this round, and those in force."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from garou_desk.rules.effects.effect import Effect
from garou_desk.rules.effects.force import Source
from garou_desk.rules.effects.table import EFFECT_TYPES, Amount
from garou_desk.rules.facts import Fact
from garou_desk.rules.reasons import Event, Override, Ruled, find_override
from garou_desk.ui.play.panel import FightPanel
from garou_desk.ui.widgets.overlays import Choice
from garou_desk.wording import explain, tell


def landing_ruling(panel: FightPanel[Any], event: Event) -> Choice | None:
    """For an effect that lands. It is ruled on at its source, so the figure counts for all whom it lands on."""
    what = event.fact.values.get("effect")
    if not event.effect or not isinstance(what, Fact):
        return None
    key, amount = str(what.values["effect"]), what.values["amount"]
    size = abs(amount) if isinstance(amount, int) else 1
    has_size = EFFECT_TYPES[key].amount is not Amount.NONE
    ruling = Override(Ruled.EFFECT, event.other, event.effect, size)
    return _choice(panel, tell(event.fact), explain(event.reasons), ruling, has_size)


def rulings_in_force(panel: FightPanel[Any], who: str, sources: Iterable[Source]) -> list[Choice]:
    """For each effect that is in force on her, or would be but for an override."""
    name, system, choices = panel.campaign.name(who), panel.kind.systems[0], []
    for source in sources:
        for index, effect in enumerate(source.effects):
            ruled = find_override(panel.fight.overrides, Ruled.EFFECT, who, source.key(index))
            if (source.landed or effect.held) and effect.works_under(system) and (effect.by or ruled):
                ruling = Override(Ruled.EFFECT, who, source.key(index), abs(effect.by))
                detail = f"{source.name}, {'overridden' if ruled else 'in force'}"
                choices.append(_choice(panel, f"{name}: {tell(effect.fact())}", detail, ruling, _has_size(effect)))
    return choices


def _has_size(effect: Effect) -> bool:
    return effect.type.amount is not Amount.NONE


def _choice(panel: FightPanel[Any], title: str, detail: str, now: Override, has_size: bool) -> Choice:
    """``now`` has the effect's size as it stands."""
    if has_size:
        note = "For this round. Type its size without a sign; 0 stops it."
        return Choice(title, partial(panel.rule_figure, title, now.what, now.who, now.target, now.value, note), detail)
    ruling = Override(now.what, now.who, now.target, 0 if now.value else 1)
    asked = f"{'Stop' if now.value else 'Restore'} for this round: {title}"
    return Choice(title, partial(panel.rule_result, asked, ruling), detail)
