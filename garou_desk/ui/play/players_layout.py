"""Where each part of the players' screen goes. ``players_seats`` lays out the fighters."""

from attrs import frozen
from PySide6.QtCore import QRect, QSize

from garou_desk.campaign.players import PlayersView

# With more fighters than this, a Pull from outside the round gets one line.
_CROWD = 8


@frozen(kw_only=True)
class Page:
    """``unit`` is a thirtieth of a wide screen's height. Parts that the view lacks are empty."""

    unit: int
    title: QRect
    phase: QRect
    caption: QRect
    clock: QRect
    seats: QRect
    draw: QRect
    beads: QRect


def lay_out_page(view: PlayersView, screen: QSize) -> Page:
    unit = max(1, min(screen.height() // 30, screen.width() // 42))
    margin = unit * 3 // 4
    page = QRect(margin, margin // 2, screen.width() - 2 * margin, screen.height() - margin * 3 // 2)
    title = QRect(page.left(), page.top(), page.width() - (12 * unit if view.deadline else 0), unit * 3 // 2)
    phase = QRect(title.left(), title.bottom(), title.width(), unit * 5 // 2)
    caption = QRect(page.left(), phase.bottom(), page.width(), unit * 5 // 4)
    seats = page.adjusted(0, caption.bottom() - page.top() + unit // 4, 0, 0)
    draw = beads = QRect()
    if view.draw and len(view.seats) > _CROWD:
        tray = seats.adjusted(0, seats.height() - unit * 3 // 2, 0, 0)
        draw, beads = tray.adjusted(0, 0, -tray.width() // 3, 0), tray.adjusted(tray.width() * 2 // 3, 0, 0, 0)
        seats.setBottom(tray.top())
    elif view.draw:
        tray = seats.adjusted(0, seats.height() - 5 * unit, 0, 0) if view.seats else QRect(seats)
        draw, beads = QRect(tray.left(), tray.top(), tray.width(), 2 * unit), tray.adjusted(0, 2 * unit, 0, 0)
        seats.setBottom(tray.top())
    clock = QRect(title.right(), page.top(), page.right() - title.right(), caption.top() - page.top() + unit // 2)
    return Page(unit=unit, title=title, phase=phase, caption=caption, clock=clock, seats=seats, draw=draw, beads=beads)
