"""Writing notes from anywhere, and the lists of them."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from garou_desk.rules.limits import MAX_TEXT
from garou_desk.storage import library
from garou_desk.ui.notes.lists import HerNotes, TonightsNotes
from garou_desk.ui.widgets.overlays import Overlay

JUNO, MAREN = "juno-spare-change", "maren-holds-the-ford"


def the_note(user):
    (note,) = user.campaign.notes.values()
    return note


def titles(view):
    return [row.title for row in view.rows]


def put_on_show(user, widget, refresh):
    """By itself, whatever page it is part of."""
    widget.setParent(user.shell)
    widget.setGeometry(100, 50, 560, 500)
    user.session.changed.connect(lambda _: refresh())
    refresh()
    widget.show()
    widget.setFocus()
    user.settle()


def test_one_key_writes_a_note_in_the_fight_on_show(user):
    user.command("who keeps")
    user.press("Ctrl+T")
    user.type("maren holds a grudge against juno")
    assert user.named("Take off Juno Spare-Change")
    user.press("Return")
    note = the_note(user)
    assert (note.about, note.fight) == ((MAREN, JUNO), user.shell.workspace.key)
    assert titles(user.shell.workspace.recent)[0] == "Note: maren holds a grudge against juno"
    user.press("Ctrl+Z", "Ctrl+2", "Ctrl+T")
    user.pick("elsewhere")
    assert the_note(user).fight == ""


def test_names_are_taken_off_and_added_and_a_secret_is_known_by_a_pack(user):
    user.press("Ctrl+T")
    user.type("maren and wick")
    user.click("Wick")
    user.type(" again")
    user.press("Tab")
    user.pick("jun")
    user.press("Ctrl+B", "Ctrl+G")
    assert "will read its text" in user.text()
    user.pick("tin lant")
    user.press("Backspace", "Return")
    note = the_note(user)
    assert (note.about, note.pinned, note.secret, len(note.known_by)) == ((JUNO, MAREN), True, True, 3)


def test_a_half_typed_note_outlives_escape_a_stray_click_and_a_restart(user, launch):
    user.press("Ctrl+T")
    user.type("juno has")
    user.press("Escape", "Ctrl+T")
    user.type(" the")
    QTest.mouseClick(user.visible(Overlay)[0], Qt.MouseButton.LeftButton, pos=QPoint(5, 5))
    assert "is kept" in user.shell.message.text()
    user.press("Ctrl+T")
    user.type(" key")
    user.window.close()
    again = launch()
    again.settle()
    assert "half typed" in again.shell.message.text()
    again.press("Ctrl+T", "Return")
    assert (the_note(again).text, the_note(again).about) == ("juno has the key", (JUNO,))
    again.press("Ctrl+T")
    again.type("never mind")
    again.click("Discard")
    again.press("Ctrl+T")
    assert again.named("Note").toPlainText() == ""


def test_overlong_text_stays_in_the_box(user):
    QGuiApplication.clipboard().setText("x" * (MAX_TEXT + 1))
    user.press("Ctrl+T", "Ctrl+V", "Return", "Escape", "Ctrl+T")
    assert "1 over the limit" in user.text()
    user.press("Backspace", "Return")
    assert len(the_note(user).text) == MAX_TEXT


def test_the_rulings_menu_writes_the_same_notes(user):
    user.go_to("cast", JUNO)
    user.press("Ctrl+M")
    user.pick("add a note")
    user.pick("Limps")
    assert (the_note(user).text, the_note(user).about) == ("Limps", (JUNO,))


@pytest.mark.parametrize("by_mouse", [False, True])
def test_tonights_notes_are_pinned_edited_told_and_deleted(user, by_mouse):
    def ask(key, words):
        return user.click(words) if by_mouse else user.press(key)

    user.stop_the_clock()
    notes = TonightsNotes(user.session)
    put_on_show(user, notes, notes.refresh)
    for text in ("first", "second"):
        user.time += 1
        user.press("Ctrl+T")
        user.pick(text)
    assert titles(notes.list.view) == ["second", "first"]
    user.click_row("first")
    ask("P", "[P] Pin")
    ask("Return", "[↵] Edit")
    user.pick(" of all")
    ask("T", "[T] Tell")
    user.pick("juno")
    assert titles(notes.list.view) == ["Secret: first of all", "second"]
    assert "known by Juno" in user.text()
    ask("Delete", "[Del] Delete")
    assert the_note(user).text == "second"


def test_her_page_has_what_she_knows_apart_from_the_notes_about_her(opened):
    user = opened(library.sample())
    hers = HerNotes(user.session)
    put_on_show(user, hers, lambda: hers.show_for("wick"))
    assert (len(hers.knows.view.rows), titles(hers.about.view)) == (2, [])
    user.click("Add a secret")
    user.pick("The well is dry")
    user.click("Add a note")
    user.pick("Lies well")
    assert "Secret: The well is dry" in titles(hers.knows.view)
    assert titles(hers.about.view) == ["Lies well"]


def test_a_name_is_added_by_mouse(user):
    user.press("Ctrl+T")
    user.type("Late again")
    QTest.mouseClick(user.named("About"), Qt.MouseButton.LeftButton)
    user.click_row("Juno")
    user.click("Save the note")
    assert the_note(user).about == (JUNO,)
