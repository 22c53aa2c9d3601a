"""Where each part of the players' screen goes. ``players_seats`` lays out the fighters."""

from attrs import evolve, field
from PySide6.QtCore import QRect, QSize

from garou_desk.campaign.players import PlayersView
from garou_desk.rules.frozen import frozen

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
    # Behind the announcement and the timer, while a fight is on show.
    band: QRect = field(factory=QRect)
    announcement: QRect = field(factory=QRect)
    timer: QRect = field(factory=QRect)


def lay_out_page(view: PlayersView, screen: QSize) -> Page:
    page = _plain_page(view, screen)
    if not view.announcement and view.timer is None:
        return page
    return _with_band(page, view) if view.seats else _with_poster(page, view)


def _with_band(page: Page, view: PlayersView) -> Page:
    """The heading closes up to make room, so the fighters keep their places and their size."""
    unit = page.unit
    band = QRect(page.caption.left(), page.title.top(), page.caption.width(), unit * 9 // 4)
    words = band.adjusted(unit // 2, 0, -unit // 2, 0)
    timer = QRect()
    if view.timer is not None:
        timer = words.adjusted(words.width() - 7 * unit, 0, 0, 0) if view.announcement else QRect(words)
    clock = QRect(band.right() - 9 * unit, band.bottom(), 9 * unit, page.caption.bottom() - band.bottom())
    caption = page.caption.adjusted(0, 0, -clock.width() if view.deadline else 0, 0)
    line = QRect(band.left(), band.bottom(), caption.width(), caption.top() - band.bottom())
    phase = QRect(line.left(), line.top(), 12 * unit if view.phase else 0, line.height())
    title = QRect(phase.right(), line.top() + unit // 6, line.width() - phase.width(), page.title.height())
    announcement = words.adjusted(0, 0, -timer.width(), 0)
    return evolve(
        page, title=title, phase=phase, caption=caption, clock=clock, band=band, announcement=announcement, timer=timer
    )


def _with_poster(page: Page, view: PlayersView) -> Page:
    """With no fight on show they fill the screen, and a Pull goes to its foot."""
    unit, room = page.unit, QRect(page.seats)
    if view.draw:
        room = page.draw.united(page.beads)
        tray = room.adjusted(0, room.height() - 5 * unit, 0, 0)
        room.setBottom(tray.top())
        page = evolve(page, draw=tray.adjusted(0, 0, 0, -3 * unit), beads=tray.adjusted(0, 2 * unit, 0, 0))
    room.adjust(unit, 0, -unit, -unit)
    if view.timer is None:
        return evolve(page, announcement=room)
    above = room.height() // 2 if view.announcement else 0
    return evolve(
        page, announcement=QRect(room.topLeft(), QSize(room.width(), above)), timer=room.adjusted(0, above, 0, 0)
    )


def _plain_page(view: PlayersView, screen: QSize) -> Page:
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
