"""Small forms and pick lists that float over the window. None of them blocks, and Escape closes them."""

from collections.abc import Callable, Sequence
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

from attrs import evolve
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QLineEdit, QWidget

from garou_desk.rules.errors import Refusal
from garou_desk.rules.frozen import frozen
from garou_desk.rules.spelling import folded
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets.basics import ENTER_KEYS, Part, button, column, finish_typing, label, panel, row
from garou_desk.ui.widgets.keyboard import action_for, pressed
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density, Row
from garou_desk.wording import tell

if TYPE_CHECKING:
    from garou_desk.ui.widgets.fields import Field


class Overlay(QWidget):
    """Dims the window behind a card. A click outside the card closes it."""

    def __init__(self, source: QWidget, title: str, *parts: Part, width: int = 440) -> None:
        window = source.window()
        finish_typing(window)
        dismiss_overlays(window)
        super().__init__(window)
        self._return_to = window.focusWidget()
        self.title = title
        self.card = panel(label(title, "strong", wrap=True), *parts, gap=10, margin=16, role="overlay")
        self.card.setFixedWidth(min(px(width), window.width() - 40))
        self.setLayout(column(None, row(None, self.card, None), None, None, margin=10))
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setGeometry(window.rect())
        window.installEventFilter(self)
        self.show()
        self.setFocus()

    def accept(self) -> None:
        """What Enter does, in an overlay that has a main action."""

    def own_keys(self) -> dict[Key, Callable[[], object]]:
        """What these keys do here, once ``claim_keys`` has been called."""
        return {}

    def claim_keys(self) -> None:
        """Put ``own_keys`` before the window's shortcuts, which would close the overlay."""
        for each in (self, *self.findChildren(QWidget)):
            each.installEventFilter(self)

    def dismiss(self) -> None:
        if self.isHidden():
            return
        try:
            if self._return_to and self._return_to.isVisible():
                self._return_to.setFocus()
        except RuntimeError:
            # Qt has deleted that widget meanwhile, and picks the next by itself.
            pass
        self.hide()
        self.deleteLater()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes round within the card."""
        widget = self.focusWidget() or self
        start = widget
        while (step := widget.nextInFocusChain() if forward else widget.previousInFocusChain()) and step is not start:
            widget = step
            tabs = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            if tabs and self.isAncestorOf(widget) and widget.isVisible() and widget.isEnabled():
                widget.setFocus(Qt.FocusReason.TabFocusReason)
                break
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and watched is self.parent():
            self.setGeometry(self.window().rect())
        if not (isinstance(event, QKeyEvent) and self.isVisible()):
            return False
        if action := action_for(event, self.own_keys()):
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                finish_typing(self)
                action()
        return action is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() in ENTER_KEYS:
            self.accept()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.card.geometry().contains(event.position().toPoint()):
            self.dismiss()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(0, 0, 0, 110))


def _overlays(source: QWidget) -> list[Overlay]:
    return list(source.window().findChildren(Overlay, options=Qt.FindChildOption.FindDirectChildrenOnly))


def dismiss_overlays(source: QWidget) -> None:
    for overlay in _overlays(source):
        overlay.dismiss()


def hand_focus(widget: QWidget) -> None:
    """Give a widget the keyboard: now or, if an overlay has it, when that closes."""
    overlay = next((each for each in _overlays(widget) if each.isVisible()), None)
    if overlay:
        overlay._return_to = widget
    else:
        widget.setFocus()


class Sheet(Overlay):
    """A form. ``submit`` gets the values in the order of the fields, and may raise a Refusal to keep it open.

    A list among the fields is laid out as one row.
    """

    def __init__(
        self,
        source: QWidget,
        title: str,
        fields: Sequence["Field[Any] | list[Field[Any]]"],
        submit: Callable[..., object],
        verb: str = "Apply",
        note: str = "",
        width: int = 440,
    ) -> None:
        lines = [each if isinstance(each, list) else [each] for each in fields]
        self.fields = [field for line in lines for field in line]
        self._submit = submit
        self.error = label(role="error", wrap=True)
        self.error.hide()
        buttons = row(None, button("Cancel", self.dismiss), button(f"{verb}  ↵", self.accept, "primary"))
        notes = [label(note, "muted", wrap=True)] if note else []
        super().__init__(source, title, *notes, *map(side_by_side, lines), self.error, buttons, width=width)
        if self.fields:
            self.fields[0].editor.setFocus(Qt.FocusReason.TabFocusReason)

    def accept(self) -> None:
        values = []
        for field in self.fields:
            try:
                values.append(field.value())
                field.complain("")
            except Refusal as refusal:
                field.complain(tell(refusal.fact))
                field.editor.setFocus(Qt.FocusReason.TabFocusReason)
                return
        try:
            self._submit(*values)
        except Refusal as refusal:
            self.complain(tell(refusal.fact))
            return
        self.dismiss()

    def complain(self, problem: str) -> None:
        self.error.setText(problem)
        self.error.show()


def side_by_side(widgets: Sequence[QWidget]) -> QGridLayout:
    """Equal columns, with their tops in line."""
    grid = QGridLayout()
    grid.setSpacing(px(8))
    for index, widget in enumerate(widgets):
        grid.addWidget(widget, 0, index, Qt.AlignmentFlag.AlignTop)
        grid.setColumnStretch(index, 1)
    return grid


@frozen
class Choice:
    """``keys`` is shown at the right. Typing its ``shortcut`` in a Picker takes it.

    A person has a ``place`` among the others, from ``names.present_first``.
    """

    label: str
    run: Callable[[], object]
    detail: str = ""
    keys: str = ""
    shortcut: str = ""
    place: tuple[int, ...] = ()


def numbered(choices: Sequence[Choice], prefix: str = "") -> list[Choice]:
    """Any of 99 is two keys at most. Where 1 could be the start of 12, it takes Enter."""
    return [evolve(choice, shortcut=f"{prefix}{number}") for number, choice in enumerate(choices, 1)]


def lettered(choices: Sequence[Choice]) -> list[Choice]:
    """One key each: 1 to 9, and then letters, which leaves none for narrowing the list."""
    keys = iter(f"123456789{ascii_uppercase}")
    return [evolve(choice, shortcut=next(keys, "")) for choice in choices]


def matching(choices: Sequence[Choice], typed: str) -> list[Choice]:
    """Those with every typed word, the closest first."""
    from garou_desk.campaign.names import closeness

    typed = folded(typed.strip())
    words = typed.split()
    found = [c for c in choices if all(word in folded(f"{c.label} {c.detail}") for word in words)]

    def distance(choice: Choice) -> tuple[bool, ...]:
        name = folded(choice.label)
        return name != typed, not name.startswith(typed), not all(word in name for word in words)

    def nearness(person: Choice) -> tuple[object, ...]:
        return typed and closeness(typed, person.label), person.place

    if typed:
        found.sort(key=distance)
    # People change places only with each other, so that who is present moves no command.
    people = iter(sorted((c for c in found if c.place), key=nearness))
    return [next(people) if choice.place else choice for choice in found]


class Picker(Overlay):
    """Type to narrow a list, and Enter or a click takes one."""

    _SHOWN = 200

    def __init__(
        self, source: QWidget, title: str, choices: Sequence[Choice], width: int = 520, density: Density = Density.LINE
    ) -> None:
        self._choices = choices
        self.found: list[Choice] = []
        shortcuts = [choice.shortcut for choice in choices if choice.shortcut]
        hint = "Type a number, or words to narrow the list" if shortcuts else "Type to narrow the list"
        if not all(map(str.isdigit, shortcuts)):
            hint = "Press the key beside a choice"
        self.search = QLineEdit(placeholderText=hint)
        self.search.setAccessibleName("Narrow the list")
        self.list = RowList(title, density, Columns(lead=30 if shortcuts else 0), "Nothing matches.")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        most = max(2, min(12, source.window().height() * 3 // 4 // px(density.value)))
        super().__init__(source, title, self.search, self._body(most), width=width)
        if not all(map(str.isdigit, shortcuts)):
            self.search.installEventFilter(self)
        self.search.textChanged.connect(self._narrow)
        self.list.clicked.connect(self._clicked)
        self._narrow()
        self.search.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The key beside a choice takes it, whatever that key types on this layout."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and watched is self.search:
            name = pressed(event)
            if not self.search.text() and any(name == choice.shortcut for choice in self._choices if name):
                self.search.setText(name)
                return True
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in RowList.STEPPING_KEYS:
            QApplication.sendEvent(self.list, QKeyEvent(event.type(), event.key(), Qt.KeyboardModifier.NoModifier))
        else:
            super().keyPressEvent(event)

    def _body(self, most: int) -> QWidget:
        """What goes under the typed line, where there is room for this many rows."""
        self.list.setFixedHeight(px(self.list.density.value) * max(2, min(most, len(self._choices))) + 2)
        return self.list

    def _clicked(self) -> None:
        self.accept()

    def _narrow(self) -> None:
        typed = self.search.text().strip().upper()
        keyed = [choice for choice in self._choices if typed and choice.shortcut.startswith(typed)]
        self.found = (keyed or matching(self._choices, self.search.text()))[: self._SHOWN]
        self.list.show_rows(
            [
                Row(key=str(i), lead=c.shortcut, lead_tone="accent", title=c.label, detail=c.detail, caption=c.keys)
                for i, c in enumerate(self.found)
            ]
        )
        self.list.select("0")
        if len(keyed) == 1 and keyed[0].shortcut == typed:
            self.accept()

    def accept(self) -> None:
        if key := self.list.current:
            self.dismiss()
            self.found[int(key)].run()
