"""The designer's forms, in Rules and in Cast."""

import pytest

from garou_desk.campaign.forms import form_names
from garou_desk.rules.systems import System
from garou_desk.ui.widgets.overlays import Picker
from tests.table import campaign_of, garou, person


def game(**settings):
    return campaign_of(garou("Ada"), garou("Bea"), person("Cob"), **settings)


def press_named(user, name):
    user.named(name).setFocus()
    user.press("Space")


def offered(user, who):
    user.command(who)
    user.click("Rule on")
    user.pick("change form")
    (picker,) = user.visible(Picker)
    user.press("Escape")
    return [choice.label for choice in picker.found]


@pytest.mark.parametrize("system", System)
def test_a_form_is_added_renamed_and_removed_under_either_system(opened, system):
    user = opened(game(systems=(system,)))
    user.press("Ctrl+6")
    user.click("Add a form")
    user.type("lupus")
    user.choose("Comes after", "Crinos")
    user.press("Return")
    assert "Add a form" in user.text().splitlines()
    user.fill("Name", "Dire", then="Return")
    user.fill("Crinos: Name", "War form")
    press_named(user, "Dire: Has hands")
    press_named(user, "Hispo: Remove")
    assert list(form_names(user.campaign).values()) == ["Homid", "Glabro", "War form", "Dire", "Lupus"]
    assert [stats.hands for stats in user.campaign.settings.tables.forms.values()] == [True, True, True, False, False]
    assert offered(user, "Ada")[-3:] == ["War form", "Dire", "Lupus"]
    user.press("Ctrl+6")
    press_named(user, "Dire: Card" if system is System.CARDS else "Dire: + Card")
    assert user.shell.current == "cards"
    assert "Dire" in [card.name for card in user.campaign.form_cards.values()]


def test_the_starter_values_come_back_and_the_designers_forms_stay(opened):
    user = opened(game())
    user.press("Ctrl+6")
    user.click("Add a form")
    user.pick("Dire")
    user.fill("Dire: Fire beads", "4")
    user.fill("Crinos: Fire beads", "5")
    user.click("Back to the starter")
    assert [stats.fire for stats in user.campaign.settings.tables.forms.values()] == [0, 0, 2, 2, 2, 4]


def test_one_character_has_her_own_forms_and_names(opened):
    user = opened(game())
    user.command("Ada")
    user.click("Forms")
    user.click("Glabro")
    user.fill("Her name for Crinos", "Lupus", then="Return")
    assert "the same name" in user.text()
    user.fill("Her name for Crinos", "The Terror")
    user.fill("A new form, for her alone", "Raven", then="Return")
    assert offered(user, "Bea") == ["Glabro", "Crinos", "Hispo", "Lupus"]
    assert offered(user, "Ada") == ["The Terror", "Hispo", "Lupus", "Raven"]
    user.press("F2", "C")
    user.pick("ada")
    user.press("F")
    user.pick("terror")
    assert "The Terror. Rage." in user.text()
    user.command("Ada")
    user.click("Forms")
    user.click("Back to the campaign")
    assert user.campaign.characters["Ada"].forms is None


def test_someone_with_one_form_is_told_where_to_get_another(opened):
    user = opened(game())
    user.command("Cob")
    user.click("Rule on")
    user.pick("change form")
    assert "Cob has no other form" in user.notice
