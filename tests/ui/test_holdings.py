"""Lists, counts and holders' notes from the window."""

import pytest

from garou_desk.campaign.records import CardKind
from garou_desk.rules.traits import Skill
from tests.table import Table, campaign_of, card, garou

RECORDS = (garou("Ash", cards=("Rope",), counts={"Rope": 4}), garou("Birch"), card("Rope", CardKind.ITEM))


@pytest.fixture
def user(opened):
    user = opened(campaign_of(*RECORDS))
    user.press("Ctrl+2")
    user.type("ash")
    return user


def ropes(user):
    return [user.campaign.characters[who].count_of("Rope") for who in ("Ash", "Birch")]


def test_a_typed_list_is_read_like_a_cell_and_says_what_it_guessed(user):
    user.fill("Skills", "Law 2 (Litany) / Area 51")
    skills = (Skill("Law", 2, "Litany"), Skill("Area 51"))
    assert user.campaign.characters["Ash"].skills == skills
    assert "was read as Law x2 (Litany)" in user.text()
    assert "“51” was not understood" in user.text()
    user.fill("Skills", 'Law x2 (Litany), "Area 51"')
    assert "not understood" not in user.text()
    user.fill("Skills", "Brawl x999999999")
    assert ("from 1 to 99" in user.text(), user.campaign.characters["Ash"].skills) == (True, skills)


def test_her_count_and_note_are_edited_in_one_step(user):
    user.click("Count or note")
    user.pick("rope")
    user.fill("How many", "2")
    user.type("Frayed")
    user.click("Save")
    assert (ropes(user), user.campaign.characters["Ash"].card_notes) == ([2, 0], {"Rope": "Frayed"})
    assert "Rope ×2" in user.text()
    user.press("Ctrl+1", "Ctrl+Z")
    assert (ropes(user), user.campaign.characters["Ash"].card_notes) == ([4, 0], {})


def test_passing_using_up_and_giving_one_of_several(user):
    for steps, after in (
        (("pass on rope", "birch", "2"), [2, 2]),
        (("use up one",), [1, 2]),
        (("pass on rope", "birch"), [0, 3]),
        (("give an item", "rope"), [1, 3]),
    ):
        user.click("Rule on")
        for typed in steps:
            user.pick(typed)
        assert ropes(user) == after


def test_a_narration_passes_some_of_them(opened):
    user = opened(Table(*RECORDS).start("narration", ["Ash"], ["Birch"]).campaign)
    user.named("Ash: Who holds her items").setFocus()
    user.press("Space")
    user.pick("birch")
    user.pick("3")
    user.press("Ctrl+Return")
    assert ropes(user) == [1, 3]
