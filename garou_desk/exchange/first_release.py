"""Sheets of cards as release 1.0.0 wrote and read them: a column for each effect, and no Gift that takes an action."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign.records import Card, CardKind
from garou_desk.exchange import cells
from garou_desk.exchange.columns import CARDS, KINDS_IN_FORMAT_1
from garou_desk.exchange.reading import Entry, Reading
from garou_desk.rules.effects.effect import Effect, Proviso
from garou_desk.rules.effects.table import EFFECT_TYPES, KEYS_IN_FORMAT_1, Amount, Word

# Such effects counted only under the rules that Gifts come from.
_ONLY = Proviso(system=CardKind.GIFT.system)


def new_card(entry: Entry, blank: Card, reading: Reading) -> Card:
    """What a new card starts from. From an old sheet, that is what an old campaign's card becomes."""
    headed = entry.columns.keys()
    if not headed or blank.kind not in KINDS_IN_FORMAT_1 or "legacy" in headed or "instant" in headed:
        return blank
    old_effects = not headed.isdisjoint(KEYS_IN_FORMAT_1)
    if not old_effects and any(key == "effects" or CARDS.by_key[key].recent for key in headed):
        return blank
    instant = blank.kind in (CardKind.GIFT, CardKind.FETISH)
    if instant:
        text = f"{entry.name} is instant, and takes no action. To choose, add a column headed Instant."
        reading.note_once("instant", entry.place, text)
    return evolve(blank, instant=instant, legacy=old_effects and "effects" not in headed)


def with_old_columns(effects: Sequence[Effect], values: Mapping[str, Any]) -> tuple[Effect, ...]:
    """Each column replaces the plain effects of its type. Beside an Effects column, a blank takes nothing away."""
    found = list(effects)
    for key in KEYS_IN_FORMAT_1:
        if key not in values or ("effects" in values and not values[key]):
            continue
        plain = [effect for effect in found if effect.what == key and _is_plain(effect)]
        if _as_cell(key, plain) == values[key]:
            continue
        found = [effect for effect in found if effect not in plain]
        found += [kept for effect in plain for kept in _under_other_rules(effect)]
        if value := values[key]:
            effect = Effect(key, word=value) if isinstance(value, str) else Effect(key, int(value))
            later = KEYS_IN_FORMAT_1[KEYS_IN_FORMAT_1.index(key) + 1 :]
            place = next((index for index, each in enumerate(found) if each.what in later), len(found))
            found.insert(place, evolve(effect, only=_ONLY))
    return tuple(found)


def _is_plain(effect: Effect) -> bool:
    """Whether an old column can say all that it does under the bead rules."""
    return effect.held and not effect.per_success and effect.only in (_ONLY, Proviso())


def _as_cell(key: str, plain: Sequence[Effect]) -> str | int:
    row = EFFECT_TYPES[key]
    if row.word is not Word.NONE:
        return cells.one_line(plain[0].word) if plain else ""
    return bool(plain) if row.amount is Amount.NONE else sum(effect.by for effect in plain)


def _under_other_rules(effect: Effect) -> list[Effect]:
    others = (system for system in effect.type.systems if system is not _ONLY.system and effect.works_under(system))
    return [evolve(effect, only=Proviso(system=system)) for system in others]
