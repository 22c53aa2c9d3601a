import pytest
from PySide6.QtWidgets import QApplication

from garou_desk.lab.strength import strength
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute
from garou_desk.rules.moves import Move
from garou_desk.storage.loading import read_campaign
from garou_desk.ui.cards.make.sheet import MakeSheet


@pytest.fixture
def until(qtbot):
    return lambda holds: qtbot.waitUntil(holds, timeout=60_000)


def previewed(user, attribute):
    return user.named(f"New {attribute} card").table.cells


def made(user):
    return "Making" not in user.text()


def test_one_card_is_previewed_varied_and_taken_as_one_step(designer, until):
    user, before = designer, designer.campaign
    user.click("Make…")
    user.choose("Physical style", "Trickster")
    user.fill("Physical rating", "13")
    until(lambda: made(user))
    first = previewed(user, "Physical")
    user.click("Another variation")
    until(lambda: made(user))
    second = previewed(user, "Physical")
    assert first != second
    assert "It replaces 1 card." in user.text()
    assert user.campaign == before
    user.click("Make  ↵")
    ash = user.campaign.characters["ash"]
    assert ash.grids == {**dict.fromkeys(Attribute, AVERAGE_HUMAN), Attribute.PHYSICAL: second}
    found = strength(ash, Attribute.PHYSICAL)
    assert abs(found.mob_score - 13) <= 1
    assert max(found.mix, key=found.mix.get) is Move.TR
    user.press("Ctrl+Z")
    assert user.campaign.characters == before.characters


def test_a_bad_rating_or_escape_changes_nothing(designer):
    user, before = designer, designer.campaign
    user.press("Ctrl+G")
    user.patient = False
    user.fill("Mental rating", "900", then="Return")
    assert "“900” is not a whole number from 1 to 60." in user.text()
    user.click("Suggest all four")
    assert "Making 4 cards" in user.text()
    user.press("Escape")
    assert (user.visible(MakeSheet), user.campaign) == ([], before)


def test_a_selection_in_cast_gets_all_four_cards_and_enter_waits_for_them(designer, until):
    user, before = designer, designer.campaign
    user.press("Ctrl+2", "Ctrl+A")
    user.patient = False
    user.click("Make cards…")
    until(lambda: bool(user.visible(MakeSheet)))
    assert all(words in user.text() for words in ("Make cards for 2 characters", "goes for all of them"))
    user.press("Return")
    until(lambda: not user.visible(MakeSheet))
    assert [list(each.grids) for each in user.campaign.cast()] == [list(Attribute)] * 2
    wished = {each.grids[attribute] for each in user.campaign.cast() for attribute in list(Attribute)[:3]}
    assert len(wished - {AVERAGE_HUMAN}) == 6
    user.press("Ctrl+Z")
    assert user.campaign.characters == before.characters


def test_a_card_that_falls_short_is_shown_and_not_taken_unseen(designer, until):
    user, before = designer, designer.campaign
    user.press("Ctrl+G")
    user.patient = False
    user.fill("Physical rating", "1", then="Return")
    until(lambda: "did not get all that was asked" in user.text())
    assert user.campaign == before


def test_a_new_style_is_saved_and_offered_where_she_left_off(designer, until):
    user = designer
    user.press("Ctrl+G")
    user.fill("Physical rating", "8")
    user.click("Edit styles…")
    user.click("New style")
    user.fill("Name", "brawler")
    assert "Another style is called brawler." in user.text()
    user.fill("Name", "Plotter")
    user.fill("BP", "70")
    user.click("Done")
    (style,) = read_campaign(user.session.store.path).campaign.styles.values()
    assert (style.name, style.mix) == ("Plotter", (25, 25, 25, 70))
    assert user.named("Physical rating").text() == "8"
    user.choose("Physical style", "Plotter")
    until(lambda: made(user))
    user.click("Make  ↵")
    assert strength(user.campaign.characters["ash"], Attribute.PHYSICAL).mix[Move.BP] > 0.35


def test_a_starter_style_is_edited_put_back_and_undone(designer):
    user = designer
    user.command("Styles of attribute card")
    user.click_row("Runner")
    user.fill("RT column, in % of the usual", "200")
    assert user.campaign.styles["runner"].retreat == 200
    user.click("Back to the starter values")
    assert (user.campaign.styles, user.named("RT column, in % of the usual").text()) == ({}, "160")
    user.press("Ctrl+Z")
    assert user.named("RT column, in % of the usual").text() == "200"


def test_an_import_waits_for_the_cards_that_its_columns_ask_for(designer, until):
    user, before = designer, designer.campaign
    QApplication.clipboard().setText("Name\tStyle\tPhysical Rating\nAsh\tGuardian\t7\nCedar\tRunner\t12\n")
    user.press("Ctrl+2", "Ctrl+V", "Return")
    assert "Making 4 cards" in user.text()
    assert user.campaign == before
    until(lambda: "Made: Physical (Guardian 7), Mob (from the Physical)" in user.text())
    user.press("Return")
    scores = {each.name: strength(each, Attribute.PHYSICAL).mob_score for each in user.campaign.cast()}
    assert (scores["Ash"], scores["Cedar"]) == pytest.approx((7, 12), abs=1)
    user.press("Ctrl+Z")
    assert user.campaign.characters == before.characters
