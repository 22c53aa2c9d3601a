import pytest

from garou_desk.campaign.commands import cast
from garou_desk.storage import card_files


@pytest.fixture
def kept(game):
    card_files.keep(card_files.library_path(), game, ["ash", "knife"])
    return card_files.read_library()


def remove(user, name):
    user.click("Library")
    user.pick("Remove")
    user.pick(name)


def test_the_button_puts_each_removal_back_as_it_was(designer, kept):
    remove(designer, "Staff")
    remove(designer, "Ash")
    assert "Removed Ash from my library" in designer.text()
    designer.click("Undo")
    designer.click("Undo")
    assert card_files.read_library() == kept
    assert "Removed" not in designer.text()


def test_what_was_kept_since_stays_and_the_holder_gets_her_card_back(designer, game, kept):
    remove(designer, "Staff")
    card_files.keep(card_files.library_path(), game, ["club"])
    designer.click("Undo")
    library = card_files.read_library()
    assert sorted(card.name for card in library.cards.values()) == ["Club", "Knife", "Staff"]
    assert [card.name for card in library.held(library.cast()[0].id)] == ["Staff"]


def test_an_undo_that_cannot_write_says_so_and_can_be_tried_again(designer, kept):
    remove(designer, "Knife")
    path = card_files.library_path()
    good = path.read_bytes()
    path.write_bytes(b"[]")
    designer.click("Undo")
    assert "my-cards.json" in designer.notice
    path.write_bytes(good)
    designer.click("Undo")
    assert card_files.read_library() == kept


def test_the_keys_take_removals_and_edits_in_their_order(designer, kept):
    def state():
        return designer.campaign.characters["ash"].rage, len(card_files.read_library().cards)

    designer.session.do(cast.edit_character, "ash", rage=5)
    remove(designer, "Knife")
    designer.session.do(cast.edit_character, "birch", rage=6)
    seen = []
    for key in ["Ctrl+Z"] * 3 + ["Ctrl+Y"] * 3:
        designer.press(key)
        seen.append(state())
    assert seen == [(5, 1), (5, 2), (0, 2), (5, 2), (5, 1), (5, 1)]
    assert designer.campaign.characters["birch"].rage == 6
