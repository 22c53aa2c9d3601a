import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from garou_desk.printing.faces import card_face
from garou_desk.printing.layout import lay_out
from garou_desk.printing.paper import CardSize
from garou_desk.ui.printing.preview import CardPreview
from tests.printing.edits import with_card
from tests.samples import unplayed_sample


@pytest.fixture
def preview(qtbot, user):
    made = CardPreview(user.session)
    qtbot.addWidget(made)
    made.resize(300, 600)
    made.show()
    return made


def face(words):
    return card_face(with_card(unplayed_sample(), "klaive", text="More words. " * words), "klaive")


def test_it_reaches_continuation_cards_and_the_other_size(qtbot, preview):
    def click(name):
        (button,) = (each for each in preview.findChildren(QPushButton) if each.accessibleName() == name)
        qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    preview.show_face(face(80))
    click("Next card")
    assert preview.view.page.drawing == lay_out(face(80), CardSize.POKER)[1]
    preview.show_face(face(81))
    assert preview.pager.where.text() == "Card 2 of 2"
    click("Card size")
    assert preview.view.page.drawing == lay_out(face(81), CardSize.INDEX)[0]
    assert not preview.pager.isVisible()
    preview.show_face(None)
    assert preview.view.page is None


@pytest.mark.parametrize("size", [(300, 600), (700, 400)])
def test_the_card_fills_its_space_and_keeps_its_shape(qtbot, preview, size):
    preview.show_face(face(1))
    preview.resize(*size)
    image = preview.view.grab().toImage()
    white = [(x, y) for x in range(image.width()) for y in range(image.height()) if image.pixel(x, y) == 0xFFFFFFFF]
    width, height = (max(values) - min(values) for values in zip(*white, strict=True))
    assert width / height == pytest.approx(63 / 88, abs=0.01)
    assert min(image.width() - width, image.height() - height) < 8
