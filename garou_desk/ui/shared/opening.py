"""A view that is too much to build in one turn of the event loop."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import TypeVar

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QWidget

from garou_desk.ui.shared.runner import Steps, Work
from garou_desk.ui.shared.waiting import Waiting

T = TypeVar("T")
_TYPING = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)


class Opening(Waiting):
    """``work`` prepares the view, and ``show`` shows it. A key that she presses meanwhile is meant for that view."""

    def __init__(self, source: QWidget, title: str, work: Work[T], show: Callable[[T], object]) -> None:
        super().__init__(source, title, work, show, lambda _: None)

    def event(self, event: QEvent) -> bool:
        if event.type() not in _TYPING:
            return super().event(event)
        self.runner.finish()
        focus = self.window().focusWidget()
        return focus is not None and focus is not self and QApplication.sendEvent(focus, event)


def once_loaded(source: QWidget, title: str, module: str, show: Callable[[QWidget], object]) -> None:
    """Loading a view's code takes about as long as building it. ``show`` gets the window, as ``source`` may close."""
    window, name = source.window(), f"garou_desk.{module}"
    if name in sys.modules:
        show(window)
    elif module.startswith("lab."):
        # It brings NumPy, and nothing of Qt's, so another thread can load it.
        Opening(window, title, lambda _: import_module(name), lambda _: show(window))
    else:
        Opening(window, title, _load(name), lambda _: show(window))


def _load(name: str) -> Steps:
    import_module(name)
    yield 1
