"""Lists of notes: tonight's, and one character's."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from garou_desk.campaign import notebook, secrets
from garou_desk.campaign.games import Note
from garou_desk.ui.notes.actions import NoteActions
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.note_box import write_note
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, key_words
from garou_desk.ui.widgets.basics import Elided, button, column, panel, row
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density, LazyRows, Row
from garou_desk.wording import explain


class NoteList(QWidget):
    """A heading with a button that adds one, the notes, and what can be done to the one that is selected."""

    def __init__(self, session: Session, heading: str, empty: str, adding: str, add: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self._notes: Sequence[Note] = ()
        self.view = RowList(heading, Density.WRAPPED, Columns(lead=44), empty)
        self.view.setMinimumHeight(px(Density.WRAPPED.value) + 2)
        self.view.moved.connect(self._select)
        self._remarks = Elided(role="caption")
        self.selected = NoteActions(session, self.view)
        top = row((Elided(heading, "heading"), 1), button(adding, add, "link"))
        self.setLayout(column(top, (self.view, 1), self._remarks, self.selected, gap=4))
        self.setFocusProxy(self.view)

    def show_notes(self, notes: Sequence[Note]) -> None:
        """The selection stays with its note, or else in its place."""
        keys, place = [note.id for note in notes], max(0, self.view.currentIndex().row())
        if self.selected.note and self.selected.note.id in keys:
            place = keys.index(self.selected.note.id)
        self._notes = notes
        self.view.show_rows(LazyRows(notes, self._row))
        self.view.select_at(min(place, len(notes) - 1))
        self._select()

    def _select(self) -> None:
        place = self.view.currentIndex().row()
        note = self._notes[place] if 0 <= place < len(self._notes) else None
        self.selected.show_note(note)
        self._remarks.setText(self._small_print(note) if note else "")
        self._remarks.setVisible(note is not None)

    def _small_print(self, note: Note) -> str:
        remarks = (explain([fact]) for fact in notebook.remarks(self._session.campaign, note))
        return " · ".join((meters.clock(note.time), *remarks))

    def _row(self, note: Note) -> Row:
        earlier = note.game != self._session.campaign.settings.game
        when = f"Game {note.game}" if earlier else meters.clock(note.time)
        text = " ".join(note.text[:400].split())
        return Row(
            key=note.id,
            lead="★" if note.pinned else when,
            lead_tone="accent" if note.pinned else "muted",
            title=f"Secret: {text}" if note.secret else text,
            hint=f"{note.text[:1500]}\n{when}, time period {note.period}",
        )


class TonightsNotes(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        keys = key_words(Key.NOTE.spelt)
        empty = f"No notes in this game yet. {keys} writes one, from anywhere."
        self.list = NoteList(session, "Notes", empty, f"[{keys}] New note", lambda: write_note(self, session))
        self.setLayout(column(panel(self.list, margin=10)))
        self.setFocusProxy(self.list)

    def refresh(self) -> None:
        self.list.show_notes(notebook.tonights(self._session.campaign))

    def commands(self) -> list[Command]:
        return [Command("Go to the notes", self.list.setFocus), *self.list.selected.commands()]


class HerNotes(QWidget):
    """Its owner calls ``show_for`` again after each change."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._who = session, ""
        self.knows = NoteList(
            session,
            "Secrets known",
            "None yet. A secret that is added here goes on the page for this character's player.",
            "Add a secret…",
            lambda: write_note(self, session, known_by=self._who),
        )
        self.about = NoteList(
            session,
            "Notes about this character",
            "None yet. Any note that names this character is listed here, for the Storyteller.",
            "Add a note…",
            lambda: write_note(self, session, about=self._who),
        )
        self.setLayout(column((self.knows, 1), (self.about, 1), gap=12))
        self.setFocusProxy(self.knows)

    def show_for(self, who: str) -> None:
        campaign, self._who = self._session.campaign, who
        self.knows.show_notes(secrets.known_to(campaign, who)[::-1])
        self.about.show_notes(notebook.about(campaign, who))
