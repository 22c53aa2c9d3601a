"""Which key was pressed, on any layout.

A key is known by its character. Where that is a letter of another script, and on the row of digits, it is known by
what a US keyboard has in its place. Qt does some of this for shortcuts, differently on each system, and none of it
for a key event.
"""

import sys
from collections.abc import Mapping
from string import punctuation
from typing import TypeVar

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from garou_desk.ui.settings.keys import Key

T = TypeVar("T")
_Modifier = Qt.KeyboardModifier
_COMMANDING = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier
# Each row of a PC's keyboard, under the scan code of its first key. X11 and Wayland count from 8.
_PC_ROWS = {2: "1234567890", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL", 44: "ZXCVBNM"}
_PC = {first + step: name for first, row in _PC_ROWS.items() for step, name in enumerate(row)}
# A Mac's virtual keys, from 0. They name places, whatever the layout.
_MAC = {code: name for code, name in enumerate("ASDFHGZXCV BQWERYT123465 97 80]OU[IP LJ K    NM") if name != " "}
# Greek is the first script after the Latin one.
_OTHER_SCRIPTS = range(0x370, 0x10000)
_BRACKETS = (Qt.Key.Key_BracketLeft, Qt.Key.Key_BracketRight)


def pressed(event: QKeyEvent) -> str:
    """As the table of keys spells it. Shift counts only with Ctrl or Alt, since some layouts need it for digits."""
    held, text = event.modifiers() & _COMMANDING, event.text()
    # AltGr comes as Ctrl+Alt on Windows, and as Alt on a Mac.
    if held & _Modifier.AltModifier and len(text) == 1 and text in punctuation:
        return text
    key = Qt.Key.Key_Return if event.key() == Qt.Key.Key_Enter else Qt.Key(_latin(event))
    if held:
        return QKeySequence(QKeyCombination(held | (event.modifiers() & _Modifier.ShiftModifier), key)).toString()
    # A Mac gives a shifted key's character in the text alone.
    if key == event.key() and len(text) == 1 and "!" <= text <= "~":
        return text.upper()
    return QKeySequence(key).toString()


def is_key(event: QKeyEvent, key: Key) -> bool:
    name, names = pressed(event), key.spelt.split()
    return name in names or (bool(event.modifiers() & _Modifier.ShiftModifier) and f"Shift+{name}" in names)


def action_for(event: QKeyEvent, actions: Mapping[Key, T]) -> T | None:
    return next((action for key, action in actions.items() if is_key(event, key)), None)


def deletes(event: QKeyEvent, key: Key = Key.DELETE) -> bool:
    """A key that is held down must not delete one row after another."""
    return is_key(event, key) and not event.isAutoRepeat()


class LatinShortcuts(QObject):
    """A filter for its parent's QWindow, which hears of Ctrl and a key only when Qt has found no shortcut for them.

    It presses that key again, as a US keyboard would have.
    """

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.modifiers() & _COMMANDING != _Modifier.ControlModifier or (key := _latin(event)) == event.key():
            return False
        again = QKeyEvent(event.type(), key, event.modifiers(), "", event.isAutoRepeat())
        QApplication.sendEvent(QApplication.focusWidget() or self.parent() or self, again)
        return True


def _latin(event: QKeyEvent) -> int:
    key, place = event.key(), _place(event)
    if place.isdigit():
        # With Shift or AltGr that row has signs, such as = and [. Linux shows AltGr only in the character.
        plain = not event.modifiers() & (_Modifier.ShiftModifier | _Modifier.AltModifier)
        return ord(place) if plain and key not in _BRACKETS else key
    foreign = key in _OTHER_SCRIPTS and chr(key).isalpha()
    # Greek has no letter for Q, and keeps its question mark there.
    if place and (foreign or (place, key) == ("Q", Qt.Key.Key_Semicolon)):
        return ord(place)
    return key


def _place(event: QKeyEvent) -> str:
    """What a US keyboard has there, if it is a letter, a digit or a bracket."""
    if sys.platform == "darwin":
        return _MAC.get(event.nativeVirtualKey(), "")
    return _PC.get(event.nativeScanCode() - (0 if sys.platform == "win32" else 8), "")
