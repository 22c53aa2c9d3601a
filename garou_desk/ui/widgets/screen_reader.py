"""The one way out to a screen reader. Ask ``listening`` before putting anything into words for it."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleEvent
from PySide6.QtWidgets import QAccessibleWidget, QWidget
from shiboken6 import isValid

# Qt deletes each with its widget. PySide would delete it sooner, under Qt's feet, if nothing here held it.
_interfaces: list[QAccessibleWidget] = []


def listening() -> bool:
    return QAccessible.isActive()


def announce(source: QWidget, words: str, urgent: bool = False) -> None:
    """Have this said, wherever the focus is. What is ``urgent`` interrupts."""
    if words and listening():
        event = QAccessibleAnnouncementEvent(source.window(), words)
        if urgent:
            event.setPoliteness(QAccessible.AnnouncementPoliteness.Assertive)
        QAccessible.updateAccessibility(event)


def alert(source: QWidget, words: str) -> None:
    """Not every system speaks an Alert event, so the words are announced too."""
    if listening():
        QAccessible.updateAccessibility(QAccessibleEvent(source, QAccessible.Event.Alert))
        announce(source, words, urgent=True)


def renamed(view: QObject, row: int) -> None:
    """Tell that a row of a list now reads differently."""
    event = QAccessibleEvent(view, QAccessible.Event.NameChanged)
    event.setChild(row)
    QAccessible.updateAccessibility(event)


def give_alert_role(widget: QWidget) -> None:
    """Call it before each alert: Qt may go back to the usual role when a signal is connected to the widget."""
    if not listening():
        return
    usual = QAccessible.queryAccessibleInterface(widget)
    if usual.role() == QAccessible.Role.AlertMessage:
        return
    QAccessible.deleteAccessibleInterface(QAccessible.uniqueId(usual))
    # A factory would do it too, but Qt would then call into Python for every widget of the program.
    made = QAccessibleWidget(widget, QAccessible.Role.AlertMessage)
    _interfaces[:] = [*filter(isValid, _interfaces), made]
    QAccessible.registerAccessibleInterface(made)
