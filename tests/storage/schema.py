"""Every record class and every choice that a campaign file can hold, found from the annotations."""

from collections.abc import Mapping
from enum import Enum
from typing import get_args

import attrs

from garou_desk.campaign.chronicle import Chronicle
from garou_desk.campaign.state import RECORD_TYPES
from garou_desk.rules.facts import Fact
from garou_desk.storage.converter import fight_classes


def stored_types():
    found, waiting = set(), [*RECORD_TYPES.values(), *fight_classes().values()]
    while waiting:
        kind = waiting.pop()
        waiting += get_args(kind)
        if (
            isinstance(kind, type)
            and kind not in found
            and kind is not Fact
            and (attrs.has(kind) or issubclass(kind, Enum))
        ):
            found.add(kind)
            waiting += [field.type for field in attrs.fields(kind)] if attrs.has(kind) else []
    return found


def title(kind):
    """Two rule systems each have a Declaration."""
    return f"{kind.__module__.rsplit('.', 1)[1]}.{kind.__name__}" if kind.__name__ == "Declaration" else kind.__name__


def default(field):
    return field.default.factory() if isinstance(field.default, attrs.Factory) else field.default


def declared_in(kind, name):
    """A field that all fights share counts once."""
    owner = [base for base in kind.__mro__ if attrs.has(base) and name in attrs.fields_dict(base)][-1]
    return f"{title(owner)}.{name}"


def all_fields():
    return {declared_in(kind, f.name) for kind in stored_types() if attrs.has(kind) for f in attrs.fields(kind)}


def fields_in_use(value):
    """Those that hold something other than their default, anywhere within this value."""
    if isinstance(value, Fact):
        return set()
    if isinstance(value, Chronicle):
        value = list(value)
    if attrs.has(type(value)):
        used = [f.name for f in attrs.fields(type(value)) if getattr(value, f.name) != default(f)]
        inner = fields_in_use([getattr(value, name) for name in used])
        return inner | {declared_in(type(value), name) for name in used}
    if isinstance(value, Mapping):
        value = list(value.values())
    return set().union(*map(fields_in_use, value)) if isinstance(value, list | tuple) else set()


def meanings():
    """What a missing key stands for, and which words each choice allows. Settings are always written in full."""
    found = {}
    for kind in sorted(stored_types(), key=title):
        if not attrs.has(kind):
            found |= {f"{kind.__name__}.{member.name}": member.value for member in kind}
        elif kind.__name__ not in ("Settings", "HouseRules", "Tables", "Advancement"):
            for field in attrs.fields(kind):
                value = default(field)
                if attrs.has(type(value)):
                    value = sorted(fields_in_use(value)) or "its own defaults"
                if value is not attrs.NOTHING:
                    found[declared_in(kind, field.name)] = value
    return found
