"""What can be asked of notes from anywhere. The rest of the package loads on first use."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared import jottings
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, key_words


def menu_commands(source: QWidget, session: Session) -> list[Command]:
    """The window asks once, as it opens a campaign, which is also the time to speak of a note left half typed."""
    QTimer.singleShot(0, source, partial(_remind, session))
    return [Command.of(Key.NOTE, partial(_write, source, session))]


def _write(source: QWidget, session: Session) -> None:
    from garou_desk.ui.shared.note_box import write_note

    recall = session.preferences.recall
    fight = recall("play/fight") if recall("workspace") == "play" else ""
    write_note(source, session, fight if fight in session.campaign.fights else "")


def _remind(session: Session) -> None:
    waiting = jottings.waiting(session)
    if any(key.startswith(jottings.NEW) for key in waiting):
        session.say(f"A note was left half typed. {key_words(Key.NOTE.spelt)} goes back to it.")
    elif jottings.CHRONICLE_LINE in waiting:
        session.say("A note was left half typed, in the Chronicle.")
    elif edited := next((session.campaign.notes[key] for key in waiting if key in session.campaign.notes), None):
        session.say(f"An edit was left half typed, of the note “{' '.join(edited.text.split())[:40]}”.")
