import pytest
from attrs import evolve
from PySide6.QtWidgets import QFileDialog, QLineEdit

from garou_desk.campaign.commands import cards
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.grid import Bonus
from garou_desk.rules.moves import Move
from garou_desk.storage import card_files
from garou_desk.storage.errors import StorageError
from garou_desk.storage.loading import read_campaign
from garou_desk.storage.store import create_campaign


def library(user, *picks):
    user.click("Library")
    for words in picks:
        user.pick(words)


@pytest.fixture
def choose_file(monkeypatch):
    def answer(path):
        for chooser in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, chooser, lambda *_, **__: (str(path), ""))

    return answer


def test_a_character_travels_with_her_cards_through_my_library(designer, launch, game, tmp_path):
    library(designer, "Keep this character")
    assert "Kept Ash in my library" in designer.text()
    designer.window.close()
    create_campaign(tmp_path / "other.json", Campaign())
    user = launch(tmp_path / "other.json")
    user.go_to("cards")
    library(user, "Add cards from my library", "Ash")
    (ash,), (staff,) = user.campaign.cast(), user.campaign.cards.values()
    assert ash == evolve(game.characters["ash"], id=ash.id, cards=(staff.id,))
    assert staff == evolve(game.cards["staff"], id=staff.id)
    library(user, "Add cards from my library", "All 2")
    assert "That is in this campaign already" in user.text()
    assert not isinstance(user.window.focusWidget(), QLineEdit)
    user.press("Ctrl+Z")
    assert user.campaign == Campaign()


def test_a_card_file_keeps_a_namesake_apart_and_replaces_a_form(designer, game, choose_file, tmp_path):
    choose_file(tmp_path / "kit")
    library(designer, "listed to a card file")
    path = tmp_path / "kit.cards.json"
    assert len(read_campaign(path).campaign.cards) == len(game.cards)
    for key in ("staff", "crinos"):
        designer.session.do(cards.edit_card, key, bonus=Bonus.by_column({Move.RT: 9}))
    choose_file(path)
    library(designer, "from a file", "Staff")
    assert designer.named("Name").text() == "Staff 2"
    assert designer.campaign.cards["staff"].bonus.column(Move.RT) == 9
    library(designer, "from a file", "Crinos")
    assert designer.campaign.cards["crinos"] == game.cards["crinos"]
    assert "Replaced the form card Crinos" in designer.text()


def test_removing_from_my_library_leaves_a_copy(designer, game):
    path = card_files.library_path()
    card_files.keep(path, game, ["staff", "knife"])
    library(designer, "Remove", "Knife")
    assert [card.name for card in card_files.read_library().cards.values()] == ["Staff"]
    assert len(read_campaign(path.with_name("my-cards-before-removal.json")).campaign.cards) == 2


def test_keeping_again_adds_only_what_differs(game, tmp_path):
    path = tmp_path / "kit.json"
    edited = evolve(game, cards={**game.cards, "crinos": evolve(game.cards["crinos"], text="Bigger.")})
    names = [card_files.keep(path, source, ["crinos"]) for source in (game, game, edited, edited)]
    assert names == [["Crinos"], ["Crinos"], ["Crinos 2"], ["Crinos 2"]]


@pytest.mark.parametrize("content", [b"", b'{"format": "garou-desk", "version": 1, "cards": [{', b"\xff\x00", b"[]"])
def test_a_damaged_library_is_named_and_never_overwritten(designer, content):
    card_files.library_path().write_bytes(content)
    for command in ("Keep this character", "Add cards from my library"):
        library(designer, command)
        assert "my-cards.json" in designer.notice
        designer.shell.notice.hide()
    assert card_files.library_path().read_bytes() == content


def test_a_campaign_is_never_written_to_as_a_card_file(game, tmp_path):
    path = tmp_path / "game.json"
    create_campaign(path, game)
    before = path.read_bytes()
    with pytest.raises(StorageError, match="is a campaign and no card file"):
        card_files.keep(path, game, ["staff"])
    assert path.read_bytes() == before


def test_a_place_that_cannot_be_written_is_named(game, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match=r"kit\.json cannot be"):
        card_files.keep(tmp_path / "file" / "kit.json", game, ["staff"])


def test_a_file_that_is_read_only_in_part_is_not_written_back(game, tmp_path):
    path = tmp_path / "kit.json"
    card_files.keep(path, game, ["staff"])
    edited = path.read_text(encoding="utf-8").replace('"Staff"', '"Staff", "weight": 3')
    path.write_text(edited, encoding="utf-8")
    with pytest.raises(StorageError, match="cannot be read in full"):
        card_files.keep(path, game, ["knife"])
    assert path.read_text(encoding="utf-8") == edited
