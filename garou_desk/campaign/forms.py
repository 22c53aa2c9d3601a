"""Which forms there are, who has them, and the one name of each."""

from collections.abc import Iterable

from garou_desk.campaign.memo import Memo
from garou_desk.campaign.records import Card, Character
from garou_desk.campaign.state import Campaign
from garou_desk.rules.effects.effect import Effect
from garou_desk.rules.forms import FORMS, Shape
from garou_desk.rules.systems import Feature, System, has
from garou_desk.rules.traits import Form, Kind

_SHAPES = Memo[tuple[Shape, ...]](200)


def form_name(campaign: Campaign, form: str, who: str = "") -> str:
    """Her own name for it, if she has one; else its card's; else the table's."""
    if (character := campaign.characters.get(who)) and (name := _own_name(character, form)):
        return name
    record = campaign.form_cards.get(form) or campaign.settings.tables.forms.get(form)
    return record.name if record else form


def _own_name(character: Character, form: str) -> str:
    return next((own.name for own in character.forms or () if own.id == form and own.name), "")


def form_names(campaign: Campaign, who: str = "") -> dict[str, str]:
    """The campaign's name for each form, or hers, by id, in order."""
    return {form: form_name(campaign, form, who) for form in campaign.settings.tables.forms}


def form_names_for(campaign: Campaign, effects: Iterable[Effect], who: str = "") -> dict[str, str]:
    """The same, with words for any form that these effects still name though it has been removed."""
    names = form_names(campaign, who)
    for effect in effects:
        for form in effect.forms:
            names.setdefault(form, "a removed form")
    return names


def names_form(card: Card, form: str) -> bool:
    return any(form in effect.forms for effect in card.effects)


def forms_of(campaign: Campaign, character: Character) -> list[str]:
    """The forms that she may take, in order. Everyone has Homid."""
    table = campaign.settings.tables.forms
    if character.forms is not None:
        own = {each.id for each in character.forms}
    else:
        own = {form for form, stats in table.items() if stats.everyone and character.kind is Kind.GAROU}
    return [form for form in table if form == Form.HOMID or form in own]


def forms_under(campaign: Campaign, systems: Iterable[System]) -> list[str]:
    """The card rules pass over Glabro and Hispo, or any other of the first five, while it has no card (C6)."""
    table = campaign.settings.tables.forms
    if has(systems, Feature.FORM_TABLE):
        return list(table)
    return [form for form in table if form == Form.HOMID or form in campaign.form_cards or form not in FORMS]


def shapes(campaign: Campaign, character: Character) -> tuple[Shape, ...]:
    """Every form of the campaign, as the rules see it for her."""
    inputs = (campaign.settings.tables, campaign.form_cards)
    return _SHAPES.get((character.kind, character.forms), inputs, lambda: _shapes(campaign, character))


def _shapes(campaign: Campaign, character: Character) -> tuple[Shape, ...]:
    hers, cards = forms_of(campaign, character), campaign.form_cards
    return tuple(
        Shape(
            form,
            _own_name(character, form) or form_name(campaign, form),
            stats,
            cards[form].effects if form in cards else (),
            form in hers,
        )
        for form, stats in campaign.settings.tables.forms.items()
    )
