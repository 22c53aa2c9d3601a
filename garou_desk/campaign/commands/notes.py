"""Writing the Storyteller's notes. A ``key`` is a Note's id, or that of a line in which format 1 kept a note."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.games import Note
from garou_desk.campaign.notebook import as_note
from garou_desk.rules.errors import Malformed, Refusal
from garou_desk.rules.facts import Fact


def add_note(draft: Draft, /, text: str, **details: Any) -> str:
    """In the game and the time period at hand, unless ``details`` say otherwise. Return its id."""
    settings = draft.campaign.settings
    details = {"game": settings.game, "period": settings.period, **details}
    note = Note(id=draft.world.new_id(), text=_written(text), time=round(draft.world.now(), 1), **details)
    draft.describe(Fact("do_note"), draft.campaign.fights.get(note.fight))
    _keep(draft, note)
    return note.id


def edit_note(draft: Draft, /, key: str, text: str, **changes: Any) -> None:
    draft.describe(Fact("do_edit_note"))
    _keep(draft, evolve(_taken_up(draft, key), text=_written(text), **changes))


def pin_note(draft: Draft, key: str, pinned: bool) -> None:
    draft.describe(Fact("do_pin_note", yes=pinned))
    draft.put(evolve(_taken_up(draft, key), pinned=pinned))


def tell_secret(draft: Draft, key: str, who: Sequence[str]) -> None:
    """These know it too from now on, which makes a secret of any note."""
    draft.describe(Fact("do_tell_secret", who=tuple(map(draft.campaign.named, who))))
    note = _taken_up(draft, key)
    _keep(draft, evolve(note, secret=True, known_by=(*note.known_by, *who)))


def delete_note(draft: Draft, key: str) -> None:
    draft.describe(Fact("do_delete_note"))
    if note := draft.campaign.notes.get(key):
        draft.remove(note)
    else:
        draft.erase(_old_line(draft, key))


def _written(text: str) -> str:
    if not text.strip():
        raise Malformed(Fact("note_is_empty"))
    return text.strip()


def _keep(draft: Draft, note: Note) -> None:
    """Only a secret is known by anyone, since whoever knows a note may read it."""
    known_by = note.known_by if note.secret else ()
    draft.put(evolve(note, about=tuple(dict.fromkeys(note.about)), known_by=tuple(dict.fromkeys(known_by))))


def _taken_up(draft: Draft, key: str) -> Note:
    """The note, to be changed and put back. One that was a line leaves the chronicle."""
    if note := draft.campaign.notes.get(key):
        return note
    line = _old_line(draft, key)
    draft.erase(line)
    return as_note(line)


def _old_line(draft: Draft, key: str) -> Line:
    for line in draft.campaign.lines([key]):
        if line.kind is Entry.NOTE:
            return line
    raise Refusal(Fact("note_is_gone"))
