"""Text between [ST] and [/ST], which is taken out of whatever players may see and kept in the Storyteller's notes."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from attrs import evolve

from garou_desk.campaign.asides import USUAL_MARKS
from garou_desk.campaign.records import Card, Character
from garou_desk.exchange import cells
from garou_desk.exchange.cells import Cell
from garou_desk.exchange.columns import Column
from garou_desk.exchange.reading import Entry

R = TypeVar("R", Character, Card)

_WHOSE = r"(?:st|gm|storyteller)(?: only| notes?)?"
_OTHER_OPENING = re.compile(rf"[\[<{{] ?(?:{_WHOSE}|secret) ?[\]>}}]", re.IGNORECASE)
_OTHER_CLOSING = re.compile(rf"[\[<{{] ?[/\\] ?(?:{_WHOSE}|secret) ?[\]>}}]", re.IGNORECASE)
_OTHER_ASIDE = re.compile(rf"\[{_WHOSE} ?:([^][]*)\]|\({_WHOSE} ?:((?:[^()]|\([^()]*\))*)\)", re.IGNORECASE)
_BRACKET = re.compile(r"[\[［<{(]")


def in_usual_marks(text: str) -> str:
    """With [GM]…[/GM], <secret>…</secret> and (ST: …) as [ST]…[/ST]. A lone [GM] may only say who someone is."""
    text = _OTHER_ASIDE.sub(r"[ST]\1\2[/ST]", text)
    if _OTHER_CLOSING.search(text):
        text = _OTHER_CLOSING.sub("[/ST]", _OTHER_OPENING.sub("[ST]", text))
    return text


def public_cell(cell: Cell, secrets: list[str]) -> Cell:
    marked = isinstance(cell, str) and _BRACKET.search(cell)
    return USUAL_MARKS.public(in_usual_marks(cells.shown(cell)), secrets) if marked else cell


def public_row(row: Sequence[Cell], columns: Iterable[tuple[int, Column]]) -> tuple[list[Cell], list[str]]:
    """The row without its marked text, and that text. A column that is the Storyteller's alone stays as it is."""
    shown, secrets = list(row), list[str]()
    for index, column in columns:
        if index < len(row) and not column.secret:
            shown[index] = public_cell(row[index], secrets)
    return shown, secrets


def with_added(notes: str, additions: Iterable[str]) -> str:
    """Each on a line of its own, unless a line starts with it already. Nothing that is written there is lost."""
    for addition in additions:
        if not re.search(rf"^{re.escape(addition)}(?!\w)", cells.clean(notes), re.MULTILINE):
            notes = f"{notes.rstrip()}\n{addition}".lstrip("\n")
    return notes


def join_notes(entry: Entry) -> None:
    """Where a file has a column of notes, that and its marked text together are what it says of them."""
    if entry.secrets and "notes" in entry.values:
        entry.values["notes"] = with_added(entry.values["notes"], entry.secrets)
        entry.secrets = []


def with_secrets(record: R, entry: Entry) -> R:
    return evolve(record, notes=with_added(record.notes, entry.secrets)) if entry.secrets else record
