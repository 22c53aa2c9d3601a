from attrs import evolve

from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.moves import Move
from tests.lab.casts import campaign_of, person


def opened_form(opened):
    user = opened(campaign_of(person("Al"), person("Bo", health=3), person("Cy", None)))
    user.go_to("cards", "al/Physical")
    user.click("Change many")
    return user


def previewed(user):
    return [(row.title, row.detail) for row in user.named("Preview").rows]


def test_nothing_is_ticked_at_first_so_enter_changes_nothing(opened):
    user = opened_form(opened)
    before = user.campaign
    user.press("Return")
    assert "Tick at least one" in user.text()
    assert (previewed(user), user.campaign) == ([], before)


def test_the_preview_follows_the_form_and_is_what_happens(opened):
    user = opened_form(opened)
    before = user.campaign
    user.named("Which").setFocus()
    user.press("Home", "Space")
    assert previewed(user) == [("Al  ·  Physical", "changes in 20 cells")]
    user.choose("Cells", "The AG column")
    user.fill("Amount", "-4")
    assert previewed(user) == [("Al  ·  Physical", "changes in 4 cells")]
    cells = user.named("Before and after, cell by cell")
    assert [cells.cell(row, 0).text for row in range(5)] == ["5 → 1", "3 → 0", "0", "6 → 2", "6 → 2"]
    assert user.campaign == before
    user.press("Return")
    grid = user.campaign.characters["al"].grids[Attribute.PHYSICAL]
    assert [grid.score(Move.AG, they) for they in Move] == [1, 0, 0, 2, 2]
    assert user.campaign.characters["bo"] == before.characters["bo"]


def test_the_preview_of_health_shows_who_cannot_take_it(opened):
    user = opened_form(opened)
    user.choose("Tick", "Everyone")
    assert len(previewed(user)) == 2
    user.choose("Change", "Health")
    user.fill("Amount", "-5")
    assert previewed(user) == [("Al", "health 20 → 15"), ("Bo", "cannot be done"), ("Cy", "health 20 → 15")]
    user.fill("Amount", "many")
    assert previewed(user) == []


def test_a_shared_card_is_previewed_even_if_its_whole_bonus_goes(opened):
    campaign = campaign_of(person("Al"))
    user = opened(evolve(campaign, cards={"example-item": campaign.cards["example-item"]}))
    user.go_to("cards", "example-item")
    user.command("change many")
    user.choose("Tick", "All")
    user.choose("How", "Set to")
    user.choose("Cells", "Every cell")
    user.fill("Amount", "0")
    assert previewed(user) == [("Example item", "changes in 4 cells")]


def test_it_fits_a_small_window_with_very_large_text(opened):
    user = opened_form(opened)
    user.press("Escape")
    user.command("very large text")
    user.window.resize(1366, 740)
    user.command("change many")
    user.choose("Tick", "Everyone")
    form = user.named("Change many cards")
    assert form.card.sizeHint().height() <= user.window.height() == 740
