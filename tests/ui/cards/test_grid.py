import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute, Bonus
from garou_desk.rules.cards.health import Health
from garou_desk.rules.moves import Move
from garou_desk.storage.loading import read_campaign


def grid(user):
    return user.campaign.characters["ash"].grids[Attribute.PHYSICAL]


def down(user, column):
    return [line[column] for line in grid(user).rows]


def click_heading(user, header, section):
    along = header.sectionViewportPosition(section) + header.sectionSize(section) // 2
    spot = QPoint(along, 25) if header.orientation() == Qt.Orientation.Horizontal else QPoint(10, along)
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    user.settle()


def test_enter_goes_down_and_then_to_the_next_column(designer):
    for score in ("9", "12", "0", "1", "2", "33"):
        designer.type(score)
        designer.press("Return")
    assert down(designer, 0) == [9, 12, 0, 1, 2]
    assert grid(designer).score(Move.DF, Move.AG) == 33
    assert (Move.DF, Move.DF) in designer.named("Scores").chosen


def test_a_card_is_typed_as_it_reads_on_paper(designer):
    for line in ("1 2 3 0 (4)", "5 6 0 7 (8)", "0 9 10 11 12", "13 0 14 15 16", "17 18 19 20 N/A"):
        for text in line.split():
            designer.type(text)
            designer.press("Tab")
    assert grid(designer).rows == (
        (1, 2, 3, 0, 4),
        (5, 6, 0, 7, 8),
        (0, 9, 10, 11, 12),
        (13, 0, 14, 15, 16),
        (17, 18, 19, 20, None),
    )
    assert designer.named("Health").hasFocus()


def test_enter_after_tabs_returns_under_the_first_of_them(designer):
    designer.press("Right", "1", "Tab", "2", "Return", "8", "Right")
    assert grid(designer).rows[:2] == ((5, 1, 2, 0, 4), (3, 8, 0, 5, 4))


def test_escape_and_backspace_take_back_typing(designer):
    designer.press("7", "Escape", "Down", "1", "2", "Backspace", "Return")
    assert down(designer, 0)[:2] == [5, 1]


@pytest.mark.parametrize("text", ["100", "x", "4.5", "1 2x"])
def test_a_bad_score_is_refused_in_place(designer, text):
    designer.type(text)
    designer.press("Return")
    assert grid(designer) == AVERAGE_HUMAN
    assert "is not a whole number from 0 to 99" in designer.text()
    assert designer.named("Scores").chosen == [(Move.AG, Move.AG)]


def test_c4_a_fixed_zero_says_why_until_the_card_is_extraordinary(designer):
    designer.press("Down", "Down")
    assert "AG against TR is a fixed zero (C4)" in designer.text()
    designer.press("3", "Return", "+")
    assert grid(designer) == AVERAGE_HUMAN
    designer.click("Extraordinary")
    designer.named("Scores").setFocus()
    designer.press("3", "Return")
    assert grid(designer).score(Move.AG, Move.TR) == 3
    designer.click("Extraordinary")
    assert grid(designer) == AVERAGE_HUMAN


def test_signs_add_to_a_selection_as_one_undo_step(designer):
    designer.press("Shift+Down", "Shift+Down", "Shift+Right", "+", "+", "+", "-")
    assert [line[:2] for line in grid(designer).rows[:4]] == [(7, 7), (5, 5), (0, 7), (6, 0)]
    designer.press("Ctrl+Z")
    assert grid(designer) == AVERAGE_HUMAN


def test_a_number_after_a_sign_is_the_amount(designer):
    designer.press("Ctrl+Space")
    designer.type("-4")
    designer.press("Return")
    assert down(designer, 0) == [1, 0, 0, 2, 2]
    designer.press("Ctrl+Z")
    assert grid(designer) == AVERAGE_HUMAN


def test_a_heading_takes_its_line_and_a_number_fills_it(designer):
    editor = designer.named("Scores")
    designer.press("8")
    click_heading(designer, editor.horizontalHeader(), 2)
    designer.press("6", "Return")
    assert down(designer, 2) == [6, 0, 6, 6, 6]
    assert grid(designer).score(Move.AG, Move.AG) == 8
    click_heading(designer, editor.verticalHeader(), 4)
    designer.press("+")
    assert grid(designer).rows[4] == (7, 2, 7, 3, None)


def test_a_whole_card_is_copied_to_another(designer):
    designer.go_to("cards", "birch/Physical")
    designer.press("Ctrl+A", "Ctrl+C")
    lines = QApplication.clipboard().text().splitlines()
    assert (lines[0], lines[4]) == ("8\t5\t7\t0\t(4)", "6\t1\t5\t2\tN/A")
    designer.go_to("cards", "ash/Physical")
    designer.press("Down", "Right", "Ctrl+V")
    assert grid(designer) == designer.campaign.characters["birch"].grids[Attribute.PHYSICAL]


def test_a_bad_paste_names_the_cell_and_changes_nothing(designer):
    QApplication.clipboard().setText("1\t2\n3\tlots")
    designer.press("Ctrl+V")
    assert grid(designer) == AVERAGE_HUMAN
    assert "DF against DF: “lots”" in designer.text()


@pytest.mark.parametrize("leave", ["Ctrl+2", "Ctrl+PgDown", "Ctrl+F"])
def test_a_half_typed_cell_is_kept_on_leaving(designer, leave):
    designer.press("1", "1", leave)
    assert grid(designer).score(Move.AG, Move.AG) == 11
    assert designer.campaign.characters["ash"].grids[Attribute.MENTAL] == AVERAGE_HUMAN


def test_a_half_typed_cell_is_kept_on_closing_and_the_card_reopens(designer, launch):
    path = designer.session.store.path
    designer.go_to("cards", "ash/Social")
    designer.press("9")
    designer.window.close()
    assert read_campaign(path).campaign.characters["ash"].grids[Attribute.SOCIAL].score(Move.AG, Move.AG) == 9
    assert launch(path).shell.workspace.place.key == "ash/Social"


def test_c5_a_modifier_is_edited_by_column_and_by_cell(designer):
    designer.go_to("cards", "staff")
    editor = designer.named("Grid")
    editor.setFocus()
    designer.press("2", "Return", "-", "3", "Return")
    assert designer.campaign.cards["staff"].bonus == Bonus.by_column({Move.AG: 2, Move.DF: -3})
    designer.press("Left", "Down", "5", "Return")
    assert [line[1] for line in designer.campaign.cards["staff"].bonus.rows] == [5, -3, -3, 0, -3]
    assert editor.table.index(0, 1).data() == "varies"
    designer.press("Ctrl+A", "Delete")
    assert designer.campaign.cards["staff"].bonus is None


def test_h1_levels_are_set_and_a_gap_is_refused(designer):
    designer.fill("Healthy to Mauled", "0-2, 4-9, 10-14, 15-19")
    assert "Healthy ends at 2 and Bruised starts at 4: that leaves a gap" in designer.text()
    assert designer.named("Healthy to Mauled").text() == "0–4, 5–9, 10–14, 15–19"
    designer.fill("Healthy to Mauled", "3, 9, 18")
    assert designer.campaign.characters["ash"].health == Health(20, (3, 9, 18))
    assert designer.named("Healthy to Mauled").text() == "0–2, 3–8, 9–17, 18–19"
    designer.fill("Health", "0")
    assert "“0” is not a whole number from 1 to 999" in designer.text()
    designer.fill("Health", "12")
    assert designer.campaign.characters["ash"].health == Health(12)
    assert designer.named("Healthy to Mauled").text() == "0–2, 3–5, 6–8, 9–11"
    assert "back at the starter values" in designer.text()
