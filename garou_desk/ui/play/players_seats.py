"""Lays out the fighters on the players' screen, in whichever columns give the most readable names."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import count
from math import ceil
from statistics import fmean

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QFontMetricsF

from garou_desk.campaign.players import PlayersView, Seat
from garou_desk.rules.frozen import frozen
from garou_desk.ui.play.players_names import Fits, Lines, fit_names, halves
from garou_desk.ui.settings import theme

# Sizes of type, as parts of the screen's height. The smallest hold for up to 40 fighters.
SMALLEST_NAME = 1 / 32
SMALLEST_DETAIL = 1 / 43
# Past this size, whole names matter more than larger ones.
_AMPLE_NAME = 1 / 26
_LARGEST_NAME = 1 / 12

# These are in sizes of the name's type.
_LINE = 1.15
_PADDING = 0.3
_GAP = 0.16
_SIDE_GAP = 0.6
_NUMBER = 1.55
_NARROWEST = 7.5
_NARROWEST_WITH_BEADS = 10
_WIDEST_NAME = 18

_MOST_COLUMNS = 8
_MEASURED_AT = 100


@frozen(kw_only=True)
class Cell:
    """One fighter's place. ``mark`` is her turn to declare, if that matters."""

    seat: Seat
    box: QRect
    mark: str
    mark_box: QRect
    name: Sequence[tuple[str, QRect]]
    name_size: int
    detail_box: QRect
    detail_size: int


@frozen
class _Plan:
    """``columns`` is for each side. ``stacked`` puts the second side under the first, and not beside it."""

    columns: tuple[int, ...]
    stacked: bool
    lines: int
    size: int
    detail: int

    @property
    def row_height(self) -> float:
        """The least that a row needs, with the gap under it."""
        return _LINE * (self.lines * self.size + self.detail) + _GAP * self.size

    def rows(self, counts: Sequence[int]) -> list[int]:
        return [ceil(count / columns) for count, columns in zip(counts, self.columns, strict=True)]

    def room(self, counts: Sequence[int], width: int, height: int) -> tuple[float, float]:
        """The width and the height that each fighter can have, gaps included."""
        between = _SIDE_GAP * self.size * (len(counts) - 1)
        if self.stacked:
            return width / self.columns[0], (height - between) / sum(self.rows(counts))
        return (width - between) / sum(self.columns), height / max(self.rows(counts))

    def name_width(self, width: float, mark: float) -> float:
        return width - self.size * (_GAP + 2 * _PADDING + mark)


def screen_font(size: float) -> QFont:
    """Sized by the screen, and not by the Storyteller's text size setting."""
    font = QFont(theme.font(bold=True))
    font.setPixelSize(max(1, round(size)))
    return font


def lay_out_seats(view: PlayersView, box: QRect, screen_height: int) -> list[Cell]:
    """Moves, beads and health do not enter into it, so nobody's place shifts as a round is played."""
    sides = [[seat for seat in view.seats if seat.side == side] for side in (0, 1)]
    if view.ordered:
        sides = [list(view.seats)]
    if box.isEmpty() or not (sides := [side for side in sides if side]):
        return []
    mark = _NUMBER if view.ordered else 0
    counts, names = tuple(map(len, sides)), frozenset(seat.name for seat in view.seats)
    plan, fitted = _arrange(names, counts, mark, box.width(), box.height(), screen_height)
    width, height = plan.room(counts, box.width(), box.height())
    height = min(height, plan.row_height + plan.size * 0.7)
    gap = _GAP * plan.size
    left, top, cells, numbers = float(box.left()), float(box.top()), [], count(1)
    for side, columns, rows in zip(sides, plan.columns, plan.rows(counts), strict=True):
        # A few who face many have a row to themselves, and so more room for their names.
        wide = max(width, box.width() / max(2, len(side))) if plan.stacked and len(sides) > 1 else width
        for index, seat in enumerate(side):
            across, down = divmod(index, rows)
            place = QRect(*map(round, (left + across * wide, top + down * height, wide - gap, height - gap)))
            name = (seat.name,) if wide > width and _fits(plan, wide, mark)(seat.name) else fitted[seat.name]
            number = f"{next(numbers)}." if view.ordered and seat.declares else ""
            cells.append(_cell(seat, place, number, mark, name, plan))
        if plan.stacked:
            top += rows * height + _SIDE_GAP * plan.size
        else:
            left += columns * width + _SIDE_GAP * plan.size
    return cells


def divider(cells: Sequence[Cell]) -> QRect:
    """The line between two sides that are apart, or else nothing."""
    first, second = (
        reduce(QRect.united, (cell.box for cell in cells if cell.seat.side == side), QRect()) for side in (0, 1)
    )
    if first.isEmpty() or second.isEmpty() or cells[0].mark:
        return QRect()
    both, thick = first.united(second), max(2, cells[0].name_size // 10)
    if first.bottom() < second.top():
        return QRect(both.left(), (first.bottom() + second.top() - thick) // 2 + 1, both.width(), thick)
    return QRect((first.right() + second.left() - thick) // 2 + 1, both.top(), thick, both.height())


def _cell(seat: Seat, box: QRect, mark: str, indent: float, name: Lines, plan: _Plan) -> Cell:
    padding, line, detail = int(_PADDING * plan.size), int(_LINE * plan.size), int(_LINE * plan.detail)
    inner, indent = box.adjusted(padding, 0, -padding, 0), int(indent * plan.size)
    top = box.top() + (box.height() - len(name) * line - detail) // 2
    first = QRect(inner.left() + indent, top, inner.width() - indent, line)
    return Cell(
        seat=seat,
        box=box,
        mark=mark,
        mark_box=QRect(inner.left(), top, indent, line),
        name=[(text, first.translated(0, index * line)) for index, text in enumerate(name)],
        name_size=plan.size,
        detail_box=QRect(inner.left(), top + len(name) * line, inner.width(), detail),
        detail_size=plan.detail,
    )


@lru_cache(maxsize=8)
def _arrange(
    names: frozenset[str], counts: tuple[int, ...], mark: float, width: int, height: int, screen_height: int
) -> tuple[_Plan, dict[str, Lines]]:
    needs = {lines: [_width_needed(name, lines) for name in names] for lines in (1, 2)}
    smallest, ample = ceil(screen_height * SMALLEST_NAME), screen_height * _AMPLE_NAME

    def merit(plan: _Plan) -> tuple[float, ...]:
        room = plan.name_width(plan.room(counts, width, height)[0], mark) / plan.size
        shares = [min(1, room / need) for need in needs[plan.lines]]
        whole = (fmean(shares) + min(shares)) / 2
        readable = min(plan.size, ample) * whole**2
        return min(plan.size, smallest), readable, plan.size, not plan.stacked, -plan.lines, -sum(plan.columns)

    last_resort = _Plan((_MOST_COLUMNS,) * len(counts), True, 1, 1, 1)
    narrowest = _NARROWEST_WITH_BEADS if mark else _NARROWEST
    plan = max(_plans(counts, narrowest, width, height, screen_height), key=merit, default=last_resort)
    return plan, fit_names(names, _fits(plan, plan.room(counts, width, height)[0], mark), plan.lines)


def _fits(plan: _Plan, width: float, mark: float) -> Fits:
    metrics, room = QFontMetricsF(screen_font(plan.size)), plan.name_width(width, mark) - 2
    return lambda text: metrics.horizontalAdvance(text) <= room


def _plans(counts: Sequence[int], narrowest: float, width: int, height: int, screen_height: int) -> Iterator[_Plan]:
    """Every plan that fits. Names go under their smallest size only if no plan fits otherwise."""
    smallest, found = ceil(screen_height * SMALLEST_NAME), False
    sizes = [*range(smallest, int(screen_height * _LARGEST_NAME), max(1, smallest // 12)), *range(smallest - 1, 0, -1)]
    for size in sizes:
        if found and size < smallest:
            return
        detail = min(size, max(ceil(screen_height * SMALLEST_DETAIL), round(size * 0.7)))
        for columns, stacked in _columns(counts):
            for plan in (_Plan(columns, stacked, lines, size, detail) for lines in (1, 2)):
                across, down = plan.room(counts, width, height)
                if across >= narrowest * size and down >= plan.row_height:
                    found = True
                    yield plan


def _columns(counts: Sequence[int]) -> Iterator[tuple[tuple[int, ...], bool]]:
    for total in range(1, min(_MOST_COLUMNS, sum(counts)) + 1):
        # A few fighters face each other across the screen.
        if len(counts) == 1 or sum(counts) > 8:
            yield (total,) * len(counts), True
        if len(counts) == 2:
            yield from (((first, total - first), False) for first in range(1, total))


def _width_needed(name: str, lines: int) -> float:
    """To show it whole, in sizes of type, with a little over for the rounding of small letters."""
    measure = QFontMetricsF(screen_font(_MEASURED_AT)).horizontalAdvance
    ways: list[Lines] = [(name,), *(halves(name) if lines > 1 else ())]
    least = min(max(map(measure, way)) for way in ways)
    return min(_WIDEST_NAME / lines, 1.03 * least / _MEASURED_AT + 0.1)
