"""Adding, renaming and removing forms, for the campaign or for one character."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.forms import form_name, form_names, forms_of
from garou_desk.campaign.records import Card, CardKind, OwnForm
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact
from garou_desk.rules.forms import FormStats
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import Form


def add_form(draft: Draft, name: str, after: str, only_for: str = "") -> str:
    """Add a form with the figures of the one that it follows, for every Garou or for one character. Return its id."""
    _check_name(draft, name)
    draft.describe(Fact("do_add", subject=name))
    key, table = draft.world.new_id(), {}
    for form, stats in draft.campaign.settings.tables.forms.items():
        table[form] = stats
        if form == after:
            table[key] = evolve(stats, name=name, everyone=not only_for)
    _store(draft, table)
    if draft.campaign.has(Feature.FORM_CARDS):
        draft.put(Card(id=draft.world.new_id(), name=name, kind=CardKind.FORM, form=key))
    if only_for:
        set_own_forms(draft, only_for, [*own_forms(draft, only_for), OwnForm(key)])
    return key


def rename_form(draft: Draft, form: str, name: str) -> None:
    """Its card is renamed with it."""
    _check_name(draft, name, form)
    label = Fact("do_rename", subject=form_name(draft.campaign, form))
    draft.describe(label, merge=f"{form}:name")
    edit_form(draft, form, name=name)
    if card := draft.campaign.form_cards.get(form):
        draft.put(evolve(card, name=name))


def edit_form(draft: Draft, /, form: str, **changes: Any) -> None:
    """Change fields of its row in the table of forms."""
    table = draft.campaign.settings.tables.forms
    draft.describe(Fact("do_edit", subject=form_name(draft.campaign, form), fields=tuple(changes)))
    if form in table:
        _store(draft, {**table, form: evolve(table[form], **changes)})


def remove_form(draft: Draft, form: str) -> None:
    """Its card goes too, and whoever is in it is in Homid."""
    campaign, name = draft.campaign, form_name(draft.campaign, form)
    if form == Form.HOMID:
        raise Refusal(Fact("homid_stays", form=name))
    draft.describe(Fact("do_delete", subject=name))
    _store(draft, {other: stats for other, stats in campaign.settings.tables.forms.items() if other != form})
    for card in [card for card in campaign.cards.values() if card.kind is CardKind.FORM and card.form == form]:
        draft.remove(card)
    for character in list(campaign.characters.values()):
        if character.forms is not None:
            draft.put(evolve(character, forms=tuple(own for own in character.forms if own.id != form)))
        if campaign.status(character.id).form == form:
            draft.set_status(character.id, form=Form.HOMID)


def own_forms(draft: Draft, who: str) -> list[OwnForm]:
    """Her forms as a list to change, whether or not she has a list of her own yet."""
    character = draft.campaign.characters[who]
    return list(character.forms or map(OwnForm, forms_of(draft.campaign, character)))


def set_own_forms(draft: Draft, who: str, forms: Sequence[OwnForm] | None) -> None:
    """Give her these forms under these names or, with None, the campaign's."""
    character = evolve(draft.campaign.characters[who], forms=None if forms is None else tuple(forms))
    draft.describe(Fact("do_forms", who=character.named))
    draft.put(character)
    if draft.campaign.status(who).form not in forms_of(draft.campaign, character):
        draft.set_status(who, form=Form.HOMID)


def _check_name(draft: Draft, name: str, form: str = "") -> None:
    others = (each for key, each in form_names(draft.campaign).items() if key != form)
    if any(each.casefold() == name.casefold() for each in others):
        raise Refusal(Fact("form_name_taken", name=name))


def _store(draft: Draft, table: Mapping[str, FormStats]) -> None:
    settings = draft.campaign.settings
    draft.put(evolve(settings, tables=evolve(settings.tables, forms=table)))
