"""Uses the window as a person does: real key presses and clicks, on whatever has the focus or the words."""

import time

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QWidget

from garou_desk.ui.chronicle.workspace import ChronicleWorkspace
from garou_desk.ui.frame.shell import Shell
from garou_desk.ui.play.narration_panel import NarrationPanel
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.widgets import rowpaint
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.ui.widgets.rowlist import RowList


def _holds_her_up(runner):
    owner = runner.parent()
    return (
        runner.busy and owner.isVisible() and isinstance(owner, Overlay | Shell | ChronicleWorkspace | NarrationPanel)
    )


class _Paints(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def still_paints(window):
    paints = _Paints()
    window.installEventFilter(paints)
    window.update()
    QApplication.sendPostedEvents()
    window.removeEventFilter(paints)
    return paints.count > 0


class User:
    patient = True

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    @property
    def shell(self):
        return self.window.shell

    @property
    def session(self):
        return self.shell.session

    @property
    def campaign(self):
        return self.session.campaign

    @property
    def notice(self):
        """The refusal on show, or nothing."""
        return self.shell.notice.text.text() if self.shell.notice.isVisible() else ""

    def stop_the_clock(self):
        """Countdowns then move only when ``time`` is changed. Call it before the fight starts."""
        world = self.session.desk.world
        self.time = float(int(world.now()))
        world.now = lambda: self.time

    def settle(self):
        QApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        # She waits for a preview, a save or the chronicle, though not for the Lab.
        while self.patient and any(map(_holds_her_up, self.window.findChildren(Runner))):
            time.sleep(0.005)
            QApplication.processEvents()
        while not self.window.updatesEnabled():
            QApplication.processEvents()

    def go_to(self, workspace, key=""):
        """As a link would take her."""
        self.session.show(workspace, key)
        self.settle()

    def is_kept_waiting(self):
        """Whether any long work is in hand that she can see."""
        return any(each.busy and each.parent().isVisible() for each in self.window.findChildren(Runner))

    def press(self, *keys):
        """Keys as Qt spells them: "A", "Return", "Ctrl+Z"."""
        for name in keys:
            combination = QKeySequence(name)[0]
            QTest.keyClick(self._focus(), combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text):
        for character in text:
            if character.isascii():
                QTest.keyClicks(self._focus(), character)
            else:
                QTest.sendKeyEvent(
                    QTest.KeyAction.Click, self._focus(), Qt.Key.Key_unknown, character, Qt.KeyboardModifier.NoModifier
                )
        self.settle()

    def pick(self, text):
        """Choose from the pick list that is open."""
        self.type(text)
        self.press("Return")

    def command(self, text):
        self.press("Ctrl+K")
        self.pick(text)

    def visible(self, kind=QWidget):
        """Topmost first: an overlay is added last."""
        top = QApplication.activeModalWidget() or self.window
        return [widget for widget in reversed(top.findChildren(kind)) if widget.isVisible()]

    def click(self, words):
        """Click the button whose text starts so."""
        buttons = [b for b in self.visible(QAbstractButton) if b.text().replace("&&", "&").startswith(words)]
        assert buttons, f"no button “{words}” among {[b.text() for b in self.visible(QAbstractButton)]}"
        button = min(buttons, key=lambda b: b.text() != words)
        assert button.isEnabled()
        spot = button.rect().center()
        spot.setX(min(spot.x(), 10))
        QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=spot)
        self.settle()

    def named(self, name):
        found = [widget for widget in self.visible() if widget.accessibleName() == name]
        assert found, f"nothing on show is named “{name}”"
        return found[0]

    def fill(self, name, text, then="Tab"):
        """Replace the text of the field with this caption."""
        self.named(name).setFocus()
        self.press("Ctrl+A", "Delete")
        self.type(text)
        self.press(then)

    def choose(self, name, words):
        """Step through the combo box with this caption to these words."""
        box = self.named(name)
        assert isinstance(box, QComboBox)
        wanted = box.findText(words, Qt.MatchFlag.MatchStartsWith)
        assert wanted >= 0, f"no “{words}” among {[box.itemText(i) for i in range(box.count())]}"
        box.showPopup()
        view = box.view()
        QTest.keyClick(view, Qt.Key.Key_Home)
        for _ in range(wanted):
            QTest.keyClick(view, Qt.Key.Key_Down)
        QTest.keyClick(view, Qt.Key.Key_Return)
        self.settle()
        self.window.activateWindow()
        self.settle()

    def click_row(self, title, chip=None):
        """Click the row whose title has these words or, with ``chip``, that button in it."""
        for view in self.visible(RowList):
            for index, row in enumerate(view.rows):
                chips = [i for i, each in enumerate(row.chips) if chip and chip in each.text]
                if title in row.title and (chips or not chip):
                    place = view.model().index(index)
                    view.scrollTo(place)
                    box = view.visualRect(place)
                    spot = box.adjusted(0, 0, -box.width() + 30, 0).center()
                    if chip:
                        spot = rowpaint.chip_boxes(row, box, view.density, view.columns)[chips[0]].center()
                    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=spot)
                    self.settle()
                    return
        raise AssertionError(f"no row “{title}” with “{chip}” in:\n{self.text()}")

    def text(self):
        """Every label, button and row on show."""
        said = [widget.text() for kind in (QLabel, QAbstractButton) for widget in self.visible(kind)]
        said += [row.spoken for view in self.visible(RowList) for row in view.rows]
        return "\n".join(filter(None, said))

    def _focus(self):
        top = QApplication.activeModalWidget() or self.window
        return QApplication.activePopupWidget() or top.focusWidget() or top
