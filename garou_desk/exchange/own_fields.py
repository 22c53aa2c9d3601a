"""The designer's own fields as columns. A heading such as ``Field: Debt (number, secret)`` can also make one."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial

from garou_desk.campaign.commands.own_fields import MAX_FIELDS, checked
from garou_desk.campaign.records import FieldKind, OwnField
from garou_desk.exchange import cells
from garou_desk.exchange.cells import Cell
from garou_desk.exchange.columns import Column
from garou_desk.exchange.reading import Place, Reading
from garou_desk.rules.advancement import Track
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_NAME

# What an unknown column may become, by the key of that choice.
NEW_FIELDS = {f"new:{kind}:{secret}": (kind, secret) for secret in (False, True) for kind in FieldKind}

_TERMS = {*FieldKind, "secret", "public"}
_MARKED = re.compile(r"field ?[:：] ?(.+)", re.IGNORECASE)
_BRACKETED = re.compile(r"(.+?) ?[(（\[]([^()（）\[\]]*)([)）\]]?)")
# Three digits after a comma could be thousands.
_DECIMAL_COMMA = re.compile(r",(?![0-9]{3}$)")


def key_of(field: OwnField) -> str:
    return f"field:{field.id}"


def terms(kind: FieldKind, secret: bool) -> str:
    return f"{kind}, secret" if secret else str(kind)


def column_of(field: OwnField) -> Column:
    title, key = f"Field: {cells.one_line(field.name)} ({terms(field.kind, field.secret)})", key_of(field)
    match field.kind:
        case FieldKind.TEXT:
            return Column(title, key, cells.long_text, "", recent=True, secret=field.secret)
        case FieldKind.NUMBER:
            return Column(title, key, partial(_read_number, field), None, _write_number, recent=True)
        case FieldKind.COUNTER:
            return Column(title, key, cells.total, recent=True)


def is_field_heading(heading: Cell) -> bool:
    return isinstance(heading, str) and bool(_MARKED.fullmatch(cells.one_line(heading)))


class FieldColumns:
    """The columns of the campaign's fields, and of those that one import would make."""

    def __init__(self, existing: Sequence[OwnField], new_id: Callable[[], str]) -> None:
        self.by_key = {key_of(field): column_of(field) for field in existing}
        # Each with the place of its heading.
        self.new: dict[OwnField, Place] = {}
        self._new_id = new_id
        self._existing = {cells.name_key(field.name): field for field in existing}
        self._named = dict(self._existing)

    def find(self, heading: Cell) -> Column | None:
        """The column of the campaign's field that has just this name."""
        field = self._existing.get(cells.name_key(cells.shown(heading)))
        return self.by_key[key_of(field)] if field else None

    def headed(self, heading: Cell, place: Place, reading: Reading) -> Column | None:
        """For a heading that starts with ``Field:``. None if it is left out, which is then reported."""
        name = _MARKED.sub(r"\1", cells.one_line(cells.shown(heading)))
        bracketed = _BRACKETED.fullmatch(name)
        words = set(re.findall(r"\w+", bracketed[2].casefold())) if bracketed else set()
        if not bracketed or words.isdisjoint(_TERMS):
            return self.named(name, None, None, place, reading)
        kinds = [kind for kind in FieldKind if kind in words]
        if not bracketed[3]:
            # Every later heading may now stand over the wrong column.
            cause = "has no closing bracket. In a CSV file, a heading that holds a comma needs quotes."
            reading.problem(place, f"{cells.quoted(heading)} {cause}")
        elif words - _TERMS or len(kinds) > 1:
            advice = "In its brackets, write text, number or counter, and secret if it is."
            reading.note(place, f"The column {cells.quoted(heading)} is left out. {advice}")
        else:
            secret = None if words.isdisjoint(("secret", "public")) else "secret" in words
            return self.named(bracketed[1], next(iter(kinds), None), secret, place, reading)
        return None

    def named(
        self, name: str, kind: FieldKind | None, secret: bool | None, place: Place, reading: Reading
    ) -> Column | None:
        """The column of the field of this name, which is made if need be. One that exists keeps its terms."""
        if field := self._named.get(cells.name_key(name)):
            if kind not in (None, field.kind) or secret not in (None, field.secret):
                now = f"{field.kind}, {'secret' if field.secret else 'public'}"
                reading.note(place, f"The field {field.name} stays as it is ({now}), though this heading differs.")
        elif cause := self._why_not(name):
            reading.note(place, f"{cells.quoted(name)} cannot be a field, so its column is left out. {cause}")
            return None
        else:
            field = OwnField(id=self._new_id(), name=name, kind=kind or FieldKind.TEXT, secret=bool(secret))
            self._named[cells.name_key(name)], self.by_key[key_of(field)] = field, column_of(field)
            self.new[field] = place
        return self.by_key[key_of(field)]

    def _why_not(self, name: str) -> str:
        if not 0 < len(name) <= MAX_NAME:
            return f"A field's name has from 1 to {MAX_NAME} characters."
        if name.casefold() in (track.casefold() for track in Track):
            return f"Every campaign has that already: head the column just {name}."
        if len(self.by_key) >= MAX_FIELDS:
            return f"A campaign can have at most {MAX_FIELDS} fields of its own."
        return ""


def _read_number(field: OwnField, cell: Cell) -> str | None:
    written = unicodedata.normalize("NFKC", cells.long_text(cell))
    # An export writes 1.125 with its point, and it must come back as it was.
    if "." not in written or written.endswith((")", "-")):
        written = cells.plain_figure(written)
    try:
        return checked(field, _DECIMAL_COMMA.sub(".", written)) or None
    except Malformed:
        raise Malformed(f"{cells.quoted(cell)} is not a plain number, such as 1200 or -2.5.") from None


def _write_number(number: str) -> str | float:
    """As a number, unless that would spell it another way, as with 007."""
    try:
        value = float(number) if "." in number else int(number)
    except ValueError:
        return number
    return value if cells.shown(value) == number else number
