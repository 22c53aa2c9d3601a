"""The fields that a designer adds to every character."""

import re
from collections.abc import Sequence

from attrs import evolve

from garou_desk.campaign import ledger
from garou_desk.campaign.commands import awards, cast
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import FieldKind, OwnField
from garou_desk.campaign.state import Campaign
from garou_desk.rules.advancement import Track
from garou_desk.rules.errors import Malformed, Refusal, printable
from garou_desk.rules.facts import Fact

MAX_FIELDS = 50
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}(\.[0-9]{1,6})?")


def value_of(campaign: Campaign, who: str, field: OwnField) -> str:
    """As text, which is empty if she has none."""
    if field.kind is FieldKind.COUNTER:
        return str(campaign.totals.get(who, {}).get(field.id, ""))
    return campaign.characters[who].own.get(field.id, "")


def checked(field: OwnField, written: str) -> str:
    """What was typed, as it is kept."""
    if field.kind is FieldKind.TEXT:
        return written.strip()
    number = written.strip().replace("−", "-")
    whole = field.kind is FieldKind.COUNTER
    if number and (not _NUMBER.fullmatch(number) or (whole and "." in number)):
        raise Malformed(f"{field.name} must be a {'whole ' if whole else ''}number, not “{printable(written)}”.")
    return number.removeprefix("+")


def add_field(draft: Draft, name: str, kind: FieldKind, secret: bool) -> str:
    field = OwnField(id=draft.world.new_id(), name=name.strip(), kind=kind, secret=secret)
    draft.describe(Fact("do_add", subject=field.name))
    _store(draft, (*draft.campaign.settings.own_fields, field))
    return field.id


def edit_field(draft: Draft, key: str, name: str, secret: bool) -> None:
    """Its kind stays, since its values depend on that."""
    draft.describe(Fact("do_edit_field", name=name))
    fields = draft.campaign.settings.own_fields
    _store(draft, [evolve(each, name=name.strip(), secret=secret) if each.id == key else each for each in fields])


def move_field(draft: Draft, key: str, place: int) -> None:
    """To this place on the sheet, counting from 0."""
    fields = list(draft.campaign.settings.own_fields)
    moved = next(each for each in fields if each.id == key)
    draft.describe(Fact("do_edit_field", name=moved.name))
    fields.remove(moved)
    fields.insert(place, moved)
    _store(draft, fields)


def delete_field(draft: Draft, key: str) -> None:
    """Everyone's values go with it."""
    campaign = draft.campaign
    fields = {each.id: each for each in campaign.settings.own_fields}
    draft.describe(Fact("do_delete", subject=fields.pop(key).name))
    _store(draft, list(fields.values()))
    for character in [each for each in campaign.characters.values() if key in each.own]:
        draft.put(evolve(character, own={other: value for other, value in character.own.items() if other != key}))
    for award in [each for each in campaign.awards.values() if each.track == key]:
        draft.remove(award)


def set_value(draft: Draft, who: str, field: OwnField, written: str) -> None:
    """A counter's change is an entry in the ledger."""
    value = checked(field, written)
    if field.kind is not FieldKind.COUNTER:
        own = {**draft.campaign.characters[who].own, field.id: value}
        draft.describe(
            Fact("do_edit", subject=draft.campaign.named(who), fields=(field.name,)), merge=f"{who}:{field.id}"
        )
        cast.edit_character(draft, who, own={key: each for key, each in own.items() if each})
    elif change := int(value or 0) - ledger.total(draft.campaign, who, field.id):
        awards.award(draft, [who], field.id, change)


def set_values(draft: Draft, everyone: Sequence[str], field: OwnField, written: str) -> None:
    """The same for several. Those whose counters change alike share a line in the chronicle."""
    if field.kind is not FieldKind.COUNTER:
        for who in everyone:
            set_value(draft, who, field, written)
        return
    total, changes = int(checked(field, written) or 0), dict[int, list[str]]()
    for who in everyone:
        if change := total - ledger.total(draft.campaign, who, field.id):
            changes.setdefault(change, []).append(who)
    for change, those in changes.items():
        awards.award(draft, those, field.id, change)


def _store(draft: Draft, fields: Sequence[OwnField]) -> None:
    names = [name.casefold() for name in (*Track, *(each.name for each in fields))]
    if taken := next((each.name for each in fields if names.count(each.name.casefold()) > 1), ""):
        raise Refusal(Fact("field_name_taken", name=taken))
    if len(fields) > MAX_FIELDS:
        raise Malformed(f"A campaign can have at most {MAX_FIELDS} fields of its own.")
    draft.put(evolve(draft.campaign.settings, own_fields=tuple(fields)))
