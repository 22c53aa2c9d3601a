"""A view that is too much to build in one turn of the event loop."""

import sys
from collections.abc import Callable, Generator, Iterable
from importlib import import_module
from typing import TypeVar

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from garou_desk.ui.shared.runner import Steps, Work, take_a_slice
from garou_desk.ui.shared.waiting import Waiting
from garou_desk.ui.widgets.overlays import Choice

T = TypeVar("T")
_TYPING = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)


class Opening(Waiting):
    """``work`` prepares the view, and ``show`` shows it. A key that she presses meanwhile is meant for that view."""

    def __init__(
        self,
        source: QWidget,
        title: str,
        work: Work[T],
        show: Callable[[T], object],
        cancelled: Callable[[], object] = lambda: None,
    ) -> None:
        window = source.window()

        def show_unpainted(prepared: T) -> None:
            """To paint a view takes about as long as to show it, and so gets a turn of its own."""
            window.setUpdatesEnabled(False)
            try:
                show(prepared)
            finally:
                QTimer.singleShot(1, window, paint)

        def paint() -> None:
            window.setUpdatesEnabled(True)
            # Qt drops a request to paint that falls due meanwhile, and waits for it ever after. This is a new one.
            window.repaint()

        super().__init__(source, title, work, show_unpainted, lambda _: None, cancelled)

    def event(self, event: QEvent) -> bool:
        if event.type() not in _TYPING:
            return super().event(event)
        self.runner.finish()
        focus = self.window().focusWidget()
        return focus is not None and focus is not self and QApplication.sendEvent(focus, event)


class Arriving(Opening):
    """For a workspace. Whatever opens over the window meanwhile is meant to be over that, so it does not cancel."""

    def dismiss(self) -> None:
        if self.runner.busy:
            self.runner.finish()
        super().dismiss()


def once_prepared(source: QWidget, title: str, steps: Generator[float, None, T], show: Callable[[T], object]) -> None:
    """For what is slow only in a large campaign. In any other, the view is there on return."""
    try:
        take_a_slice(steps)
    except StopIteration as end:
        show(end.value)
    else:
        Opening(source, title, steps, show)


def pick_from_many(
    source: QWidget, title: str, choices: Iterable[Choice], show: Callable[[list[Choice]], object]
) -> None:
    """``choices`` are made as they are asked for, between events if there are thousands."""

    def gather() -> Generator[float, None, list[Choice]]:
        gathered = []
        for choice in choices:
            gathered.append(choice)
            yield 0
        return gathered

    once_prepared(source, title, gather(), show)


def once_loaded(source: QWidget, title: str, module: str, show: Callable[[QWidget], object]) -> None:
    """Loading a view's code takes about as long as building it. ``show`` gets the window, as ``source`` may close.

    It never comes in the turn of the key that asked for it, which may have work of its own.
    """
    window, name = source.window(), f"garou_desk.{module}"
    if module.startswith("lab.") and name not in sys.modules:
        # It brings NumPy, and nothing of Qt's, so another thread can load it.
        Opening(window, title, lambda _: import_module(name), lambda _: show(window))
    else:
        Opening(window, title, _load(name), lambda _: show(window))


def _load(name: str) -> Steps:
    import_module(name)
    yield 1
