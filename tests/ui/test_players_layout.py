from itertools import combinations

import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QFontMetrics

from garou_desk.campaign.players import PlayersView, Seat
from garou_desk.ui.play.players_layout import lay_out_page
from garou_desk.ui.play.players_names import fit_names
from garou_desk.ui.play.players_seats import lay_out_seats, screen_font
from garou_desk.ui.settings import theme

# The smallest type, in pixels, for names and for the line under them.
SCREENS = {(1366, 768): (24, 18), (1024, 768): (24, 18), (1920, 1080): (34, 26)}
SIDES = [(1, 1), (2, 0), (1, 6), (7, 7), (3, 22), (20, 20), (1, 39), (39, 1), (13, 27), (9, 31), (40, 0)]


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize("stem", ["Fomor", "Black Spiral Dancer of the Hive Beneath the Weir"])
def test_up_to_forty_names_are_large_distinct_and_on_the_screen(qapp, screen, ordered, stem):
    theme.apply()
    for first, second in SIDES:
        seats = tuple(
            Seat(name=f"{stem} {n + 1}", side=int(n >= first), level="Hurt", leads=not n) for n in range(first + second)
        )
        view = PlayersView(title="Mob", seats=seats, ordered=ordered, deadline=1.0, draw="Asha pulls 3 Skill")
        page = lay_out_page(view, QSize(*screen))
        cells = lay_out_seats(view, page.seats, screen[1])
        assert [cell.seat for cell in cells] == list(seats)
        assert not any(one.box.intersects(other.box) for one, other in combinations(cells, 2))
        for number, cell in enumerate(cells, 1):
            assert cell.name_size >= SCREENS[screen][0], (first, second)
            assert cell.detail_size >= SCREENS[screen][1]
            assert QRect(0, 0, *screen).contains(cell.box)
            assert not cell.box.intersects(page.draw)
            measure = QFontMetrics(screen_font(cell.name_size)).horizontalAdvance
            assert all(measure(text) <= box.width() for text, box in cell.name)
            shown = " ".join(text for text, _ in cell.name)
            assert shown.startswith(stem[:5])
            assert shown.endswith(f" {number}")
            assert stem != "Fomor" or shown == cell.seat.name


def test_a_cut_name_keeps_what_sets_it_apart():
    names = ["Black Spiral Dancer Alpha", "Black Spiral Dancer Beta", "Pentex Guard 12", "Pentex Guard 13", "Wick"]
    shown = fit_names(names, lambda text: len(text) <= 11, 1)
    assert [shown[name][0] for name in names] == ["Black…Alpha", "Black…Beta", "Pentex… 12", "Pentex… 13", "Wick"]


def test_a_name_wraps_before_it_is_cut():
    assert fit_names(["Maren Holds-the-Ford"], lambda text: len(text) <= 12, 2) == {
        "Maren Holds-the-Ford": ("Maren Holds-", "the-Ford")
    }


def test_names_that_differ_in_two_far_places_stay_apart():
    names = [f"{'Hound of the ' * 2}{pack} pack, with a {coat} coat" for pack in "AB" for coat in ("red", "grey")]
    assert len(set(fit_names(names, lambda text: len(text) <= 12, 1).values())) == 4
