"""Keys on other layouts and on a Mac. The events are as Qt's X11, Windows and Cocoa plugins fill them in."""

import ast
import re
import sys
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

import garou_desk.ui
from garou_desk.ui.frame.cover import Cover
from garou_desk.ui.frame.workspaces import WORKSPACES
from garou_desk.ui.settings.keys import Key, keys_of
from garou_desk.ui.widgets import keyboard
from garou_desk.ui.widgets.overlays import Choice, Picker, lettered

NONE, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
CTRL, ALT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier
# By what a US keyboard has there: Windows' scan code, X11's key code and a Mac's virtual key.
PLACES = {
    "A": (30, 38, 0),
    "B": (48, 56, 11),
    "K": (37, 45, 40),
    "M": (50, 58, 46),
    "Q": (16, 24, 12),
    "W": (17, 25, 13),
    "Z": (44, 52, 6),
    "/": (53, 61, 44),
    "[": (26, 34, 33),
    "]": (27, 35, 30),
    "0": (11, 19, 29),
    "1": (2, 10, 18),
    "2": (3, 11, 19),
    "5": (6, 14, 23),
    "9": (10, 18, 25),
}
SYSTEMS = ("win32", "linux", "darwin")


def stroke(place, text, held=NONE, system=sys.platform, key=None):
    windows, x11, mac = PLACES[place]
    scan, virtual = {"win32": (windows, 0), "linux": (x11, 0), "darwin": (0, mac)}[system]
    return QKeyEvent(QEvent.Type.KeyPress, ord(key or text.upper()), held, scan, virtual, 0, text)


def strike(user, *how):
    QApplication.sendEvent(user.window.windowHandle(), stroke(*how))
    user.settle()


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    ("place", "text", "held", "name"),
    [
        ("A", "ф", NONE, "A"),
        ("M", "Ь", SHIFT, "M"),
        ("[", "х", NONE, "["),
        ("K", "л", CTRL, "Ctrl+K"),
        ("Z", "Я", CTRL | SHIFT, "Ctrl+Shift+Z"),
        ("W", "ς", NONE, "W"),
        ("Q", ";", NONE, "Q"),
        # AZERTY: letters are where they are printed, and digits need no Shift.
        ("Q", "a", NONE, "A"),
        ("M", ",", NONE, ","),
        ("2", "é", CTRL, "Ctrl+2"),
        ("1", "&", NONE, "1"),
        ("2", "2", SHIFT, "2"),
        ("5", "[", NONE, "["),
        # German.
        ("0", "=", SHIFT, "="),
        ("9", "]", CTRL | ALT, "]"),
        ("[", "ü", NONE, "Ü"),
        # Polish, and a menu's key.
        ("A", "ą", CTRL | ALT, "Ctrl+Alt+Ą"),
        ("A", "a", ALT, "Alt+A"),
    ],
)
def test_a_key_has_one_name_on_every_layout(qapp, monkeypatch, system, place, text, held, name):
    monkeypatch.setattr(keyboard, "sys", SimpleNamespace(platform=system))
    assert keyboard.pressed(stroke(place, text, held, system)) == name


def test_a_mac_has_the_bracket_in_the_text_alone(qapp):
    assert keyboard.pressed(stroke("5", "[", ALT, key="5")) == "["


@pytest.mark.parametrize("letters", ["фи", "αβ"])
def test_a_duel_is_played_and_undone_in_another_script(user, letters):
    user.command("new duel")
    for name in ("maren", "foreman"):
        user.pick(name)
        user.press("Return")
    key = user.shell.workspace.key
    for place, text in zip("AB", letters, strict=True):
        strike(user, place, text)
    user.press("Return")
    assert (user.notice, user.campaign.fights[key].round) == ("", 2)
    strike(user, "Z", "я", CTRL)
    assert user.campaign.fights[key].round == 1


def test_text_stays_in_her_script(user):
    strike(user, "K", "л", CTRL)
    strike(user, "A", "ф")
    (finder,) = user.visible(Picker)
    assert finder.search.text() == "ф"


def test_ctrl_and_a_digit_needs_no_shift_on_azerty_even_in_a_line_of_text(user):
    strike(user, "2", "é", CTRL)
    assert user.shell.current == "cast"
    user.press("Ctrl+F")
    assert isinstance(user.window.focusWidget(), QLineEdit)
    strike(user, "1", "&", CTRL)
    assert user.shell.current == "play"


def test_a_lettered_choice_is_taken_in_another_script(user):
    taken = []
    Picker(user.shell, "Whom?", lettered([Choice(f"Foe {n}", lambda n=n: taken.append(n)) for n in range(12)]))
    strike(user, "B", "и")
    assert taken == [10]


def test_tab_reaches_buttons_whatever_the_systems_setting(qapp, request):
    as_on_a_mac = Qt.TabFocusBehavior.TabFocusTextControls
    QGuiApplication.styleHints().setTabFocusBehavior(as_on_a_mac)
    user, reached = request.getfixturevalue("user"), []
    user.command("ambush")
    for _ in range(12):
        user.press("Tab")
        reached.append(user.window.focusWidget())
    assert any(isinstance(each, QAbstractButton) and each.text() == "Fight…" for each in reached)


def test_backspace_deletes_one_character_even_if_it_is_held(user):
    user.press("Ctrl+2")
    rows, before = user.shell.workspace.list, len(user.campaign.cast())
    rows.setFocus()
    user.press("Backspace")
    QApplication.sendEvent(rows, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Backspace, NONE, "\b", True))
    assert len(user.campaign.cast()) == before - 1


def test_backspace_deletes_a_card_but_not_from_the_search(user):
    card = next(each for each in user.campaign.cards.values() if each.kind.holdable)
    user.go_to("cards", card.id)
    user.press("Ctrl+F", "Backspace")
    assert card.id in user.campaign.cards
    user.shell.workspace.tree.setFocus()
    user.press("Backspace")
    assert card.id not in user.campaign.cards


def test_backspace_takes_someone_out_of_a_fight_being_set_up(user):
    user.command("new duel")
    user.pick("maren")
    side = user.shell.workspace.setup.lists[0]
    side.setFocus()
    side.select("0")
    user.press("Backspace")
    assert not any("Maren" in row.title for row in side.rows)


def test_the_second_keys_need_no_f_keys(user):
    user.command("ambush")
    user.press("Ctrl+Shift+A")
    assert "All fights" in user.text()
    user.press("Escape", "Ctrl+Shift+B")
    assert user.shell.workspace.bag.isAncestorOf(user.window.focusWidget())
    user.press("Ctrl+Shift+H")
    assert user.visible(Cover)
    user.press("Ctrl+Shift+H")
    assert not user.visible(Cover)
    user.press("Ctrl+Shift+D")
    screen = user.shell.projector.screen
    QTest.keyClick(screen, Qt.Key.Key_F)
    assert screen.isFullScreen()
    QTest.keyClick(screen, Qt.Key.Key_D, CTRL | SHIFT)
    assert not screen.isVisible()


def test_an_unplugged_screen_is_closed_and_not_only_hidden(user, monkeypatch):
    user.press("F8")
    projector, closed = user.shell.projector, []
    projector.screen.showFullScreen()
    closing = projector.screen.closeEvent
    monkeypatch.setattr(projector.screen, "closeEvent", lambda event: (closed.append(True), closing(event)))
    projector.unplugged()
    assert (closed, projector.screen.wanted) == ([True], True)


@pytest.mark.parametrize("workspace", WORKSPACES)
def test_the_list_under_the_question_mark_is_the_tables(user, workspace):
    user.go_to(workspace)
    user.press("Ctrl+/")
    listed = user.text()
    assert [key for key in keys_of(workspace, "everywhere") if key.does.rstrip("…") not in listed] == []
    assert ("Flavour text" in listed) == (workspace in ("cast", "cards"))
    assert "Cover this window, F9 or " in listed


def test_the_table_is_spelt_as_qt_spells_and_no_key_hides_one_of_the_windows(qapp):
    assert [name for key in Key for name in key.spelt.split() if QKeySequence(name).toString() != name] == []
    outer = Counter(name for key in keys_of("everywhere", "timetable") for name in key.spelt.split())
    assert max(outer.values()) == 1
    assert [key for key in keys_of(*WORKSPACES, "fight", "bag") if outer.keys() & key.spelt.split()] == []


def test_no_shortcut_is_spelt_outside_the_table():
    strays = []
    for file in Path(garou_desk.ui.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())) if file.name != "keys.py" else ():
            spelt = isinstance(node, ast.Constant) and re.fullmatch(r"(Ctrl|Shift)(\+\w+)+|F\d+", str(node.value))
            # Paste is the system's own, and only named in a hint.
            if spelt and node.value != "Ctrl+V":
                strays.append(f"{file.name}:{node.lineno}")
    assert strays == []
