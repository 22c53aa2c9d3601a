"""A designer's larger edits: many cards at once, and cards from elsewhere."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from attrs import evolve

from garou_desk.campaign.commands import cards, cast
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import Card, CardKind, Character
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.design import Cell, filled, shifted
from garou_desk.rules.cards.grid import Attribute, Bonus, Cells
from garou_desk.rules.effects.effect import Effect
from garou_desk.rules.errors import Malformed
from garou_desk.rules.facts import Fact
from garou_desk.rules.forms import FORMS
from garou_desk.rules.spelling import folded

NO_BONUS = Bonus.by_column({})
R = TypeVar("R", Card, Character)


def cells_of(card: Card) -> Cells:
    """A difficulty's scores, or any other card's bonuses."""
    return (card.grid if card.kind is CardKind.DIFFICULTY else card.bonus) or NO_BONUS


def set_cells(draft: Draft, key: str, cells: Cells, merge: str = "") -> None:
    card = draft.campaign.cards[key]
    draft.describe(Fact("do_edit_grid", card=card.named), merge=merge and f"{key}:{merge}")
    if isinstance(cells, Bonus):
        cards.edit_card(draft, key, bonus=None if cells == NO_BONUS else cells)
    else:
        cards.edit_card(draft, key, grid=cells)


def set_effects(draft: Draft, key: str, effects: Iterable[Effect]) -> None:
    """An undo step of its own, where typing in the field would merge with the edit before."""
    draft.describe(Fact("do_edit", subject=draft.campaign.named(key), fields=("effects",)))
    cards.edit_card(draft, key, effects=tuple(effects))


def change_grids(
    draft: Draft, keys: Sequence[str], attributes: Sequence[Attribute], where: Sequence[Cell], amount: int, add: bool
) -> int:
    """Add to these cells, or set them, on shared cards and on characters' attribute cards. Return how many differ."""
    draft.describe(Fact("do_edit_many"))
    change = shifted if add else filled
    campaign, changed = draft.campaign, 0
    for key in keys:
        if card := campaign.cards.get(key):
            cells = change(cells_of(card), where, amount)
            if cells != cells_of(card):
                changed += 1
            set_cells(draft, key, cells)
        elif character := campaign.characters.get(key):
            old = character.grids
            grids = {each: change(grid, where, amount) if each in attributes else grid for each, grid in old.items()}
            changed += sum(1 for each in grids if grids[each] != old[each])
            draft.put(evolve(character, grids=grids))
    return changed


def change_health(draft: Draft, keys: Sequence[str], amount: int, add: bool) -> int:
    """Add to these characters' health, or set it. Return how many differ."""
    draft.describe(Fact("do_edit_health", count=len(keys)))
    changed = 0
    for character in filter(None, map(draft.campaign.characters.get, keys)):
        try:
            health = character.health.resized(character.health.points + amount if add else amount)
        except Malformed as error:
            raise Malformed(f"{character.name}'s health: {error} Nobody was changed.") from error
        if health != character.health:
            changed += 1
        draft.put(evolve(character, health=health))
    return changed


def adopt(draft: Draft, source: Campaign, keys: Sequence[str], *, one_per_form: bool = True) -> list[str]:
    """Copy cards, and characters with what they hold, out of ``source``. Return their ids here.

    What is here already is not copied again, and a namesake that differs is left alone. With ``one_per_form``,
    a form card takes the place of the card for that form.
    """
    if len(keys) == 1:
        draft.describe(Fact("do_add", subject=source.named(keys[0])))
    else:
        draft.describe(Fact("do_add_cards", count=len(keys)))
    known: dict[str, str] = {}

    def form_here(form: str) -> None:
        settings, stats = draft.campaign.settings, source.settings.tables.forms.get(form)
        if stats and form not in settings.tables.forms:
            draft.put(evolve(settings, tables=evolve(settings.tables, forms={**settings.tables.forms, form: stats})))

    def card_here(key: str) -> str:
        if key not in known:
            card = source.cards[key]
            rival = draft.campaign.form_cards.get(card.form) if card.form and one_per_form else None
            if card.form:
                form_here(card.form)
            if rival:
                # A card with the form's standard name does not undo a renaming.
                draft.put(evolve(card, id=rival.id, name=rival.name if card.name == card.form else card.name))
            known[key] = (
                rival.id if rival else _twin(card, draft.campaign.cards.values()) or cards.add_card(draft, card)
            )
        return known[key]

    def character_here(who: str) -> str:
        model, here = source.characters[who], {card.id: card_here(card.id) for card in source.held(who)}
        model = evolve(
            model,
            cards=tuple(dict.fromkeys(here.values())),
            counts={here[key]: count for key, count in model.counts.items() if key in here},
            card_notes={here[key]: note for key, note in model.card_notes.items() if key in here},
        )
        for own in model.forms or ():
            form_here(own.id)
            if own.id not in FORMS and (card := source.form_cards.get(own.id)):
                card_here(card.id)
        twin = _twin(model, draft.campaign.characters.values())
        return twin or cast.add_character(draft, model, model.name, template=model.template)

    return [card_here(key) if key in source.cards else character_here(key) for key in keys]


def bring(draft: Draft, source: Campaign, people: Sequence[str]) -> None:
    """Copy characters out of another campaign, with the designer's fields that they fill. Those go by name."""
    draft.describe(Fact("do_bring", count=len(people), source=source.settings.name))
    filled = {key for who in people for key in source.characters[who].own}
    here = {}
    for theirs in (each for each in source.settings.own_fields if each.id in filled):
        settings = draft.campaign.settings
        alike = (
            each for each in settings.own_fields if theirs.id == each.id or folded(each.name) == folded(theirs.name)
        )
        here[theirs.id] = next(alike, theirs)
        if here[theirs.id] not in settings.own_fields:
            draft.put(evolve(settings, own_fields=(*settings.own_fields, theirs)))
    chosen = (source.characters[who] for who in people)
    models = {c.id: evolve(c, own={here[key].id: text for key, text in c.own.items() if key in here}) for c in chosen}
    adopt(draft, evolve(source, characters=models), people)


def _twin(record: R, others: Iterable[R]) -> str:
    """The id of an earlier copy, which may have been numbered to keep its name apart."""
    for other in others:
        named = other.name.startswith(record.name) and re.fullmatch(r"( [0-9]+)?", other.name[len(record.name) :])
        if named and evolve(other, id=record.id, name=record.name) == record:
            return other.id
    return ""
