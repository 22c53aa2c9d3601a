"""What can be done to the note that is selected in a list."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.commands import notes
from garou_desk.campaign.games import Note
from garou_desk.campaign.names import Names
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared.note_box import edit_note
from garou_desk.ui.shared.people_line import parties, party_words
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, key_words
from garou_desk.ui.widgets.basics import ENTER_KEYS, button, row
from garou_desk.ui.widgets.keyboard import action_for
from garou_desk.ui.widgets.overlays import Choice, Picker
from garou_desk.ui.widgets.rowlist import RowList


class NoteActions(QWidget):
    """A row of buttons, whose keys work in the list. It is on show only while it has a note."""

    def __init__(self, session: Session, view: RowList) -> None:
        super().__init__()
        self._session = session
        self.note: Note | None = None
        self._keys = {Key.PIN_NOTE: self.pin, Key.TELL_NOTE: self.tell, Key.DELETE: self.delete}
        self._pin = button("", self.pin, "link", "A pinned note stays at the top of Tonight, from game to game")
        tell = button("[T] Tell…", self.tell, "link", "Let someone know this, as a secret")
        buttons = (button("[↵] Edit", self.edit, "link"), self._pin, tell, button("[Del] Delete", self.delete, "link"))
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(*buttons, None, gap=2))
        self.hide()
        view.installEventFilter(self)
        view.doubleClicked.connect(lambda _: self.edit())

    def show_note(self, note: Note | None) -> None:
        self.note = note
        self._pin.setText("[P] Unpin" if note and note.pinned else "[P] Pin")
        self.setVisible(note is not None)

    def commands(self) -> list[Command]:
        """Without their keys, which belong to the list alone."""
        if not self.note:
            return []
        return [
            Command("Edit the selected note…", self.edit),
            Command("Unpin the selected note" if self.note.pinned else "Pin the selected note", self.pin),
            Command("Tell the selected note to someone…", self.tell),
            Command("Delete the selected note", self.delete),
        ]

    def edit(self) -> None:
        if self.note:
            edit_note(self, self._session, self.note)

    def pin(self) -> None:
        if self.note:
            self._session.do(notes.pin_note, self.note.id, not self.note.pinned)

    def delete(self) -> None:
        if self.note and self._session.do(notes.delete_note, self.note.id):
            self._session.say(f"The note is deleted. {key_words(Key.UNDO.spelt)} brings it back.")

    def tell(self) -> None:
        if not (note := self.note):
            return
        campaign, choices = self._session.campaign, []
        for party in parties(Names(campaign)):
            if not set(party.who) <= set(note.known_by):
                name, detail = party_words(campaign, party)
                choices.append(Choice(name, partial(self._tell, note.id, party.who, name), detail))
        Picker(self, "Who learns this secret? They will read its text on their own pages.", choices, width=640)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent) or not self.note:
            return False
        action = self.edit if event.key() in ENTER_KEYS else action_for(event, self._keys)
        if action is None or event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            return False
        # A key that is held down must not delete one note after another.
        if not event.isAutoRepeat():
            action()
        return True

    def _tell(self, key: str, who: tuple[str, ...], name: str) -> None:
        if self._session.do(notes.tell_secret, key, who):
            self._session.say(f"Told to {name}.")
