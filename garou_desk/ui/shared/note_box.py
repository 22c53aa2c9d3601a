"""The box in which a note is written or edited."""

from collections.abc import Callable, Generator
from itertools import pairwise
from typing import Any

from attrs import evolve
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from garou_desk.campaign.commands import notes
from garou_desk.campaign.games import Note
from garou_desk.campaign.mentions import Mentions
from garou_desk.campaign.names import Names, nearest_first
from garou_desk.rules.errors import Refusal
from garou_desk.rules.limits import MAX_TEXT
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import jottings
from garou_desk.ui.shared.jottings import Jotting
from garou_desk.ui.shared.meters import DOT
from garou_desk.ui.shared.opening import once_prepared
from garou_desk.ui.shared.people_line import PeopleLine
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, bind_keys, key_words
from garou_desk.ui.widgets.basics import ENTER_KEYS, Elided, button, column, holder, label, row
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.wording import tell

_WIDTH = 700


def write_note(source: QWidget, session: Session, fight: str = "", about: str = "", known_by: str = "") -> None:
    """A new note, perhaps about one character or known by her. With neither, any that was left half typed."""
    key = f"{jottings.NEW}{about}:{known_by}"
    if not (about or known_by):
        key = next((each for each in reversed(jottings.waiting(session)) if each.startswith(jottings.NEW)), key)
    blank = Jotting(added=[about] if about else [], secret=bool(known_by), known_by=[known_by] if known_by else [])
    _open(source, session, key, blank, None, fight)


def edit_note(source: QWidget, session: Session, note: Note) -> None:
    blank = Jotting(note.text, note.about, (), note.pinned, note.secret, note.known_by)
    _open(source, session, note.id, blank, note, note.fight)


def _open(source: QWidget, session: Session, key: str, blank: Jotting, note: Note | None, fight: str) -> None:
    def learn_names() -> Generator[float, None, tuple[Names, Mentions]]:
        names = Names(session.campaign, nearest_first(session.campaign, fight))
        yield 0.5
        mentions = Mentions(names)
        yield 1
        return names, mentions

    window = source.window()
    once_prepared(
        window, "A note", learn_names(), lambda known: NoteBox(window, session, key, blank, note, fight, *known)
    )


class NoteBox(Overlay):
    """Whatever is typed is kept under ``key`` until it is saved or discarded. ``blank`` is how the box starts."""

    def __init__(
        self,
        source: QWidget,
        session: Session,
        key: str,
        blank: Jotting,
        note: Note | None,
        fight: str,
        names: Names,
        mentions: Mentions,
    ) -> None:
        self._session, self._key, self._note, self._fight = session, key, note, fight
        campaign, self._mentions = session.campaign, mentions
        # A name that was once taken off stays off.
        self._blank = evolve(blank, taken_off=[w for w in self._mentions.in_text(blank.text) if w not in blank.added])
        earlier = jottings.waiting(session).get(key)
        # The note may have been pinned or told since, which an old edit must not take back.
        self._jotting = evolve(self._blank, text=earlier.text) if earlier and note else earlier or self._blank
        self.text = QPlainTextEdit(self._jotting.text, tabChangesFocus=True)
        self.text.setPlaceholderText("What happened, and to whom? Shift+Enter starts a new line.")
        self.text.setAccessibleName("Note")
        self.text.setFixedHeight(px(92))
        self.error = label(role="error", wrap=True)
        self.about = PeopleLine("About", campaign, names, _WIDTH - 36)
        self.pinned = self._tick(Key.PIN, lambda on: self._change(pinned=on))
        self.secret = self._tick(Key.SECRET, self._make_secret)
        self.known_by = PeopleLine("Known by", campaign, names, _WIDTH - 36)
        warning = "Those who know a secret will read its text, word for word, on their own pages."
        self._knowing = holder(column(self.known_by, label(warning, "warning", wrap=True), gap=4))
        self._discard = button("Discard", self._throw_away, hint="Close, and put what was typed on the clipboard")
        self._close = button("", self.dismiss)
        save = button("Save the note  ↵", self.accept, "primary")
        buttons = row(self._discard, None, self._close, save)
        ticks = row(self.pinned, self.secret, None, gap=18)
        parts = (Elided(self._belonging(), "muted"), self.text, self.error, self.about, ticks, self._knowing, buttons)
        super().__init__(source, "Edit the note" if note else "A note", *parts, width=_WIDTH)
        stops = (self.text, self.about.line, self.pinned, self.secret, self.known_by.line, self._discard)
        for first, second in pairwise((*stops, self._close, save)):
            QWidget.setTabOrder(first, second)
        # A click on a name or a tick must leave the keyboard where she is typing.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.text.installEventFilter(self)
        self.text.textChanged.connect(lambda: self._change(text=self.text.toPlainText()))
        self.about.added.connect(lambda who: self._name(who, True))
        self.about.taken_off.connect(lambda who: self._name(who, False))
        self.known_by.added.connect(lambda who: self._change(known_by=(*self._jotting.known_by, *who)))
        self.known_by.taken_off.connect(lambda who: self._change(known_by=_without(self._jotting.known_by, who)))
        keys = [Command.of(Key.PIN, self.pinned.click), Command.of(Key.SECRET, self.secret.click)]
        bind_keys(self, keys)
        self._show()
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        self.text.setFocus()

    def accept(self) -> None:
        now = self._jotting
        if self._excess() > 0:
            self.text.setFocus()
            return
        details = {"about": self.about.people, "pinned": now.pinned, "secret": now.secret, "known_by": now.known_by}
        try:
            if self._note:
                self._session.attempt(notes.edit_note, self._note.id, now.text, **details)
            else:
                self._session.attempt(notes.add_note, now.text, fight=self._fight, **details)
        except Refusal as refusal:
            self._complain(tell(refusal.fact))
            return
        self._finish("The note is saved.")

    def dismiss(self) -> None:
        if not self.isHidden() and self._is_half_typed():
            way_back = (
                "Edit the note again to finish." if self._note else f"{key_words(Key.NOTE.spelt)} goes back to it."
            )
            self._session.say(f"What you typed is kept, but not saved. {way_back}")
        super().dismiss()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.text and event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.key() not in ENTER_KEYS:
                return False
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.text.insertPlainText("\n")
            else:
                self.accept()
            return True
        return super().eventFilter(watched, event)

    def _belonging(self) -> str:
        campaign = self._session.campaign
        when = self._note or campaign.settings
        game, fight = campaign.game(when.game), campaign.fights.get(self._fight)
        title = game.title if game.name or campaign.settings.game > 1 else ""
        return DOT.join(filter(None, (title, f"Time period {when.period}", fight.name if fight else "")))

    @staticmethod
    def _tick(key: Key, clicked: Callable[[bool], None]) -> QCheckBox:
        made = QCheckBox(f"{key.does}  [{key_words(key.spelt)}]")
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made.clicked.connect(lambda: clicked(made.isChecked()))
        return made

    def _make_secret(self, secret: bool) -> None:
        if not secret:
            self.text.setFocus()
        self._change(secret=secret)
        if secret and self._jotting.text.strip():
            self.known_by.line.setFocus()

    def _name(self, who: tuple[str, ...], wanted: bool) -> None:
        added, taken_off = _without(self._jotting.added, who), _without(self._jotting.taken_off, who)
        if wanted:
            self._change(added=added + who, taken_off=taken_off)
        else:
            self._change(added=added, taken_off=taken_off + who)

    def _change(self, **changes: Any) -> None:
        self._jotting = evolve(self._jotting, **changes)
        jottings.keep(self._session, self._key, self._jotting if self._is_half_typed() else None)
        self._show()

    def _show(self) -> None:
        now, over = self._jotting, self._excess()
        self.about.show_people(_without((*now.added, *self._mentions.in_text(now.text[:MAX_TEXT])), now.taken_off))
        self.known_by.show_people(now.known_by)
        self.pinned.setChecked(now.pinned)
        self.secret.setChecked(now.secret)
        self._knowing.setVisible(now.secret)
        self._discard.setVisible(self._is_half_typed())
        self._close.setText("Finish later" if self._is_half_typed() else "Cancel")
        too_long = f"⚠ This is {over:,} over the limit of {MAX_TEXT:,} characters. Shorten it to save it."
        self._complain(too_long if over > 0 else "")

    def _excess(self) -> int:
        return len(self._jotting.text.strip()) - MAX_TEXT

    def _is_half_typed(self) -> bool:
        return self._jotting.text.strip() not in ("", self._blank.text)

    def _complain(self, reason: str) -> None:
        self.error.setText(reason)
        self.error.setVisible(bool(reason))

    def _throw_away(self) -> None:
        QGuiApplication.clipboard().setText(self._jotting.text)
        self._finish("Discarded. What you typed is on the clipboard.")

    def _finish(self, word: str) -> None:
        jottings.keep(self._session, self._key, None)
        super().dismiss()
        self._session.say(word)


def _without(people: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(who for who in people if who not in others)
