"""A whole campaign to and from the text of its file."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from attrs import evolve

from garou_desk.campaign.chronicle import Chronicle
from garou_desk.campaign.merging.origins import founded, without_history
from garou_desk.campaign.state import RECORD_TYPES, Campaign, Table
from garou_desk.rules.errors import Malformed, printable
from garou_desk.rules.frozen import frozen
from garou_desk.storage import converter, jsontext, writing
from garou_desk.storage.errors import Misread, Place, TooNew, spell
from garou_desk.storage.migrations import upgrade
from garou_desk.storage.stored_lines import CHECKSUM, split_off

_ORIGIN_LENGTH = 14


@frozen
class Decoded:
    """``unknown`` is the place of each key that was left out, and ``version`` is the file's own."""

    campaign: Campaign
    unknown: tuple[str, ...]
    version: int


def encode_campaign(campaign: Campaign) -> str:
    return b"".join(writing.Encoder().campaign(campaign)).decode()


def decode_campaign(text: str) -> Campaign:
    """For text that must be exactly right, such as the built-in library: an unknown key is refused."""
    decoded = decode(text.encode())
    if decoded.unknown:
        raise Malformed(f"At {decoded.unknown[0]}: This key is unknown.")
    return without_history(decoded.campaign)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes no cycles, and looking for them would take longer the more has been read."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


# As a decorator, so that the parsed JSON is freed before the collector can walk through it.
@_collector_paused()
def decode(content: bytes, known: bool = False) -> Decoded:
    """Read a file of this version or an older one. Raises Malformed, with the place, or TooNew."""
    content, lines = split_off(content, writing.VERSION)
    data = jsontext.parse(jsontext.as_text(content), known)
    if not isinstance(data, dict) or data.get("format") != writing.FORMAT:
        raise Malformed(f'It is JSON, but not a Garou Desk campaign: it lacks "format": "{writing.FORMAT}".')
    try:
        version = _version(data)
        with converter.noting_unknown_keys() as keys:
            campaign = Campaign(**{table.value: _table(table, data, version) for table in Table})
        keys.update((id(data), key) for key in data.keys() - {"format", "version", CHECKSUM, *Table})
        unknown = tuple(map(spell, _places_of(keys, data))) if keys else ()
    except Misread as error:
        raise Malformed(f"At {spell(error.place)}{_named(data, error.place)}: {error}") from error
    if lines:
        campaign = evolve(campaign, chronicle=Chronicle(lines, len(lines)))
    if version == 1:
        # By its content, so that laptops which open the same file agree on where they began.
        campaign = founded(campaign, jsontext.fingerprint([content])[:_ORIGIN_LENGTH], format_1=True)
    return Decoded(campaign, unknown, version)


def _version(data: dict[str, Any]) -> int:
    if type(data) is not dict:
        raise converter.wrong(data, "an object")
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise converter.wrong(version, "a whole number from 1 up").within("version")
    if version > writing.VERSION:
        raise TooNew(
            f"A newer Garou Desk wrote it: its format is version {str(version)[:20]}, "
            f"and this release reads up to version {writing.VERSION}. Update Garou Desk to open it."
        )
    return version


def _table(table: Table, data: dict[str, Any], version: int) -> Any:
    """What this field of Campaign holds."""
    kind, by_id = RECORD_TYPES[table], dict[str, Any]()
    if table is Table.SETTINGS:
        try:
            return converter.structure(upgrade(table, data.get(table, {}), version), kind)
        except Misread as error:
            raise error.within(table.value) from None
    if type(items := data.get(table, [])) is not list:
        raise converter.wrong(items, "a list").within(table.value)
    try:
        for item in items:
            record = converter.structure(upgrade(table, item, version), kind)
            if not record.id:
                raise Misread("It needs an id.")
            if record.id in by_id:
                raise Misread(f"The id “{printable(record.id)}” is used twice.")
            by_id[record.id] = record
    except Misread as error:
        raise error.within(table.value, len(by_id)) from None
    return tuple(by_id.values()) if table is Table.CHRONICLE else by_id


def _places_of(keys: set[tuple[int, str]], value: Any, place: Place = ()) -> Iterator[Place]:
    """Where these unknown keys are, in the file's order. Only what lies under them can be nested without end."""
    if len(place) >= jsontext.MAX_DEPTH:
        raise Misread(jsontext.TOO_DEEP, *place[:4])
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if (id(value), key) in keys:
            yield (*place, key)
        if isinstance(item, dict | list):
            yield from _places_of(keys, item, (*place, key))


def _named(data: dict[str, Any], place: Place) -> str:
    """The name of the record at this place, which is easier to find in an editor than its number."""
    match place:
        case (str(table), int(index), *_):
            record = data[table][index]
            name = record.get("name") or record.get("id") if isinstance(record, dict) else None
            return f" (“{printable(name)}”)" if isinstance(name, str) else ""
    return ""
