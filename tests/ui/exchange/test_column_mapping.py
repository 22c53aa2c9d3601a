import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from garou_desk.storage import library
from garou_desk.ui.exchange.chooser import Chooser
from garou_desk.ui.exchange.preview import ImportPreview
from tests.exchange.bench import workbook
from tests.exchange.test_hidden import xlsx
from tests.ui.exchange.test_exchange_window import names, paste


@pytest.fixture
def user(opened):
    return opened(library.new_campaign("Test"))


@pytest.fixture
def bring(user, tmp_path, monkeypatch):
    def preview(content):
        (tmp_path / "game.xlsx").write_bytes(content)
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(tmp_path / "game.xlsx")], ""))
        user.press("Ctrl+I")

    return preview


def click_column(user, position):
    strip = user.named("Columns")
    spot = strip.visualRect(strip.model().index(0, position)).center()
    QTest.mouseClick(strip.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    user.settle()


def offered(user):
    (chooser,) = user.visible(Chooser)
    return [chooser.list.item(row).text().strip() for row in range(chooser.list.count())]


def test_columns_are_mapped_from_the_keyboard_and_remembered(user):
    paste(user, "Nom\tClan\tRage\tNotes\nAda\tFianna\t5\tPrivate\n")
    for _ in range(8):
        if user.window.focusWidget() is not user.named("Columns"):
            user.press("Tab")
    for typed in ("name", "tri", "gn", "leave"):
        user.pick(typed)
        user.press("Right")
    user.click("Import  ↵")
    (ada,) = user.campaign.cast()
    assert (ada.name, ada.tribe, ada.gnosis, ada.notes) == ("Ada", "Fianna", 5, "")
    paste(user, "Rage\tNom\tClan\tNotes\n4\tAda\tFianna\tPrivate\n")
    assert "Read as you chose last time" in user.text()
    assert "Gnosis: 5 → 4" in user.text()
    user.click("Forget my choices")
    assert "No column is headed Name" in user.text()


def test_the_choices_are_grouped_and_searchable_and_escape_closes_only_them(user):
    paste(user, "Name\tPts\nAda\t3\n")
    click_column(user, 1)
    assert offered(user)[:4] == ["This column", "Leave out  ✓", "Your own", "New field: text"]
    user.type("wp")
    assert offered(user) == ["Pools and health", "Willpower"]
    user.type("zz")
    user.press("Down", "Return")
    assert "Nothing matches." in user.text()
    user.press("Escape")
    assert (len(user.visible(ImportPreview)), user.visible(Chooser)) == (1, [])
    user.press("Return", "Down", "Down", "Return")
    assert user.named("Columns").columns[1].title == "Field: Pts (number)"
    user.press("Return")
    user.click("Cancel")
    assert user.visible(Chooser) == []


def test_an_unknown_column_can_become_a_field_or_fill_one(user):
    paste(user, "Name\tDebt\nAda\t3\n")
    user.click("1 column to check")
    user.pick("new number secret")
    assert "The field Debt (number, secret)" in user.text()
    user.press("Return")
    user.pick("new text secret")
    assert "The field Debt (text, secret)" in user.text()
    user.click("Import  ↵")
    (debt,) = user.campaign.settings.own_fields
    paste(user, "Name\tOwes\tGlory\nAda\t5\t2\n")
    click_column(user, 1)
    user.pick("debt")
    user.click("Import  ↵")
    (ada,) = user.campaign.cast()
    assert (ada.own, user.campaign.totals[ada.id]) == ({debt.id: "5"}, {"Glory": 2})


def test_what_each_sheet_holds_can_be_changed(user, bring):
    bring(workbook(Cast=[["Name"], ["Ada"]], Kit=[["Name", "Description"], ["Old Map", "Torn"]]))
    user.click("Cast  ▾")
    user.pick("kit")
    user.click("Characters  ▾")
    user.pick("item")
    assert "Old Map (Item)" in user.text()
    user.click("Import  ↵")
    assert names(user) == ["Ada"]


def test_what_is_hidden_can_be_included(user, bring):
    bring(xlsx())
    user.click("Hidden: 3 left out")
    user.pick("last year")
    assert "3 to add" in user.text()
    user.click("Hidden: 2 left out")
    user.pick("include all")
    user.click("Import  ↵")
    assert names(user) == ["Alder", "Birch", "Cut", "Elder", "Folded"]
