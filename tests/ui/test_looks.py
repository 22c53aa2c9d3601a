import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QHeaderView, QLineEdit, QPlainTextEdit

from garou_desk.ui.frame.help import PAGES, Help
from garou_desk.ui.frame.window import MainWindow
from garou_desk.ui.frame.workspaces import WORKSPACES
from garou_desk.ui.settings import theme

INKS = ("text", "muted", "accent", "good", "bad", "warning", "AG", "DF", "TR", "BP", "RT")


def contrast(first, second):
    def luminance(name):
        parts = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(name).getRgbF()[:3]]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def every_view(user):
    for encounter in user.campaign.encounters.values():
        user.command(f"start {encounter.name}")
        user.press("Escape")
        yield encounter.name
    user.press("N")
    yield "narration"
    user.press("Ctrl+N")
    for name in WORKSPACES:
        user.go_to(name)
        user.settle()
        yield name


@pytest.mark.parametrize("name", theme.THEMES)
def test_each_theme_has_wcag_aa_contrast(name):
    colours = theme.read_colours(name)
    pairs = [(ink, ground) for ink in INKS for ground in ("window", "panel", "raised", "hover")]
    assert contrast("#000", "#fff") == pytest.approx(21)
    assert [pair for pair in [*pairs, ("on_accent", "accent")] if contrast(*map(colours.get, pair)) < 4.5] == []


def test_every_view_fits_1280_by_720_at_the_largest_text_and_the_look_is_remembered(user, launch):
    for look in ("light", "very large"):
        user.command("theme")
        user.pick(look)
    user.window.resize(1280, 720)
    sizes = {view: (user.window.width(), user.window.height()) for view in every_view(user)}
    assert sizes == dict.fromkeys(sizes, (1280, 720))
    user.window.close()
    theme.apply()
    launch()
    assert (theme.px(10), theme.colour("window").name()) == (13, theme.read_colours("light")["window"])


def test_every_control_has_an_accessible_name(user):
    unnamed = []
    for view in every_view(user):
        for widget in user.visible():
            control = isinstance(widget, QLineEdit | QPlainTextEdit | QComboBox | QAbstractItemView | QAbstractButton)
            reachable = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not isinstance(widget, QHeaderView)
            if (
                control
                and reachable
                and not (widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()))
            ):
                unnamed.append((view, widget))
    assert unnamed == []


def test_a_rule_id_opens_that_rule_and_every_page_of_help_has_text(user):
    user.command("ambush")
    user.press("A")
    user.click_row("Fomor 2", "D4")
    (shown,) = user.visible(Help)
    assert shown.text.textCursor().block().text().startswith("D4 Scoring.")
    assert shown.text.viewport().rect().contains(shown.text.cursorRect())
    for title in PAGES.values():
        user.click_row(title)
        assert len(shown.text.toPlainText()) > 500


@pytest.mark.parametrize("rule", ["E1", "E10", "E12", "X1", "X7"])
def test_the_rules_of_effects_and_beyond_the_fight_open_by_id(user, rule):
    user.session.help_wanted.emit(rule)
    (shown,) = user.visible(Help)
    assert shown.text.textCursor().block().text().startswith(f"{rule} ")


def test_the_question_mark_shows_the_keys_of_this_fight(user):
    user.command("dawn at")
    user.type("?")
    assert "Spread evenly, E" in user.text()
    assert "Players' screen, F8" in user.text()


def test_the_windows_size_and_place_are_remembered(user):
    user.window.setGeometry(20, 40, 760, 740)
    user.settle()
    left = user.window.geometry()
    user.window.close()
    window = MainWindow()
    user.qtbot.addWidget(window)
    # The offscreen display is narrower than any window, so Qt mends the width.
    assert (window.geometry().top(), window.height()) == (left.top(), 740)


def test_a_link_in_help_goes_to_its_heading(user):
    user.press("F1")
    (shown,) = user.visible(Help)
    shown.text.anchorClicked.emit(QUrl("files.md#another-laptop"))
    assert shown.text.textCursor().block().text() == "Another laptop"
    assert shown.text.verticalScrollBar().value() > 0
