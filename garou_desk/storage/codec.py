"""Campaigns and steps to and from JSON."""

import json
from typing import Any

import cattrs
from cattrs.preconf.json import make_converter
from cattrs.strategies import configure_tagged_union

from garou_desk.campaign.fights import AnyFight
from garou_desk.campaign.history import Motion, Step
from garou_desk.campaign.records import Settings
from garou_desk.campaign.state import RECORD_TYPES, Campaign, Change, Edit, Table
from garou_desk.rules.errors import Malformed

FORMAT = "garou-desk"
VERSION = 1
_WIDTH = 100

_converter = make_converter(omit_if_default=True)
configure_tagged_union(AnyFight, _converter, tag_name="kind")


def encode_campaign(campaign: Campaign) -> str:
    data: dict[str, Any] = {"format": FORMAT, "version": VERSION}
    data["settings"] = _converter.unstructure(campaign.settings)
    for table in list(Table)[1:]:
        records = getattr(campaign, table)
        records = records if table is Table.CHRONICLE else records.values()
        data[table] = [_converter.unstructure(record, RECORD_TYPES[table]) for record in records]
    return _layout(data, "") + "\n"


def decode_campaign(text: str) -> Campaign:
    try:
        data = json.loads(text)
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise Malformed("It is not a Garou Desk campaign.")
        tables: dict[str, Any] = {"settings": _converter.structure(data.get("settings", {}), Settings)}
        for table in list(Table)[1:]:
            records = [_converter.structure(record, RECORD_TYPES[table]) for record in data.get(table, [])]
            tables[table.value] = tuple(records) if table is Table.CHRONICLE else {r.id: r for r in records}
    except json.JSONDecodeError as error:
        raise Malformed(f"It is not JSON: line {error.lineno}: {error.msg}.") from error
    except cattrs.BaseValidationError as error:
        raise Malformed("; ".join(cattrs.transform_error(error))) from error
    return Campaign(**tables)


def encode_step(step: Step) -> str:
    change = step.change
    edits = [
        [e.table, e.key, *(r and _converter.unstructure(r, RECORD_TYPES[e.table]) for r in (e.before, e.after))]
        for e in change.edits
    ]
    return json.dumps([step.motion, change.id, change.label, change.fight, change.merge, edits])


def decode_step(text: str) -> Step:
    motion, key, label, fight, merge, rows = json.loads(text)
    edits = tuple(
        Edit(Table(table), name, *(r and _converter.structure(r, RECORD_TYPES[table]) for r in records))
        for table, name, *records in rows
    )
    return Step(Motion(motion), Change(id=key, label=label, edits=edits, fight=fight, merge=merge))


def _layout(value: Any, indent: str) -> str:
    """JSON with whatever fits on a line kept on one."""
    flat = json.dumps(value, ensure_ascii=False)
    if len(flat) <= _WIDTH or not isinstance(value, dict | list | tuple):
        return flat
    inner = indent + "  "
    if isinstance(value, dict):
        parts = [f"{inner}{json.dumps(key)}: {_layout(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(parts) + f"\n{indent}}}"
    return "[\n" + ",\n".join(inner + _layout(item, inner) for item in value) + f"\n{indent}]"
