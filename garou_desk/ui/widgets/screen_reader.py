"""The one way out to a screen reader. Ask ``listening`` before putting anything into words for it."""

# By module, since PySide takes long to load these classes, and does so only when they are named.
from PySide6 import QtGui, QtWidgets
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

# Qt deletes each with its widget. PySide would delete it sooner, under Qt's feet, if nothing here held it.
_interfaces: list["QtWidgets.QAccessibleWidget"] = []


def listening() -> bool:
    return QtGui.QAccessible.isActive()


def announce(source: QWidget, words: str, urgent: bool = False) -> None:
    """Have this said, wherever the focus is. What is ``urgent`` interrupts."""
    if words and listening():
        event = QtGui.QAccessibleAnnouncementEvent(source.window(), words)
        if urgent:
            event.setPoliteness(QtGui.QAccessible.AnnouncementPoliteness.Assertive)
        QtGui.QAccessible.updateAccessibility(event)


def alert(source: QWidget, words: str) -> None:
    """Not every system speaks an Alert event, so the words are announced too."""
    if listening():
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleEvent(source, QtGui.QAccessible.Event.Alert))
        announce(source, words, urgent=True)


def renamed(view: QObject, row: int) -> None:
    """Tell that a row of a list now reads differently."""
    event = QtGui.QAccessibleEvent(view, QtGui.QAccessible.Event.NameChanged)
    event.setChild(row)
    QtGui.QAccessible.updateAccessibility(event)


def give_alert_role(widget: QWidget) -> None:
    """Call it before each alert: Qt may go back to the usual role when a signal is connected to the widget."""
    if not listening():
        return
    usual = QtGui.QAccessible.queryAccessibleInterface(widget)
    if usual.role() == QtGui.QAccessible.Role.AlertMessage:
        return
    QtGui.QAccessible.deleteAccessibleInterface(QtGui.QAccessible.uniqueId(usual))
    # A factory would do it too, but Qt would then call into Python for every widget of the program.
    made = QtWidgets.QAccessibleWidget(widget, QtGui.QAccessible.Role.AlertMessage)
    _interfaces[:] = [*filter(isValid, _interfaces), made]
    QtGui.QAccessible.registerAccessibleInterface(made)
