from itertools import pairwise

import pytest
from attrs import evolve, fields_dict
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QScrollArea

from garou_desk.campaign.forms import form_names
from garou_desk.campaign.records import Card, CardKind, Settings
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Form, Lasts, Pools
from tests.table import card, garou


def new(user, what):
    user.press("Ctrl+Shift+N")
    user.pick(what)
    return user.shell.workspace.place.card


def test_every_field_of_a_card_has_an_editor(designer):
    page = designer.shell.workspace.card_page
    edited = {path.partition(".")[0] for path in page.fields} | {"bonus", "grid", "effects", "look"}
    assert edited == set(fields_dict(Card)) - {"id", "form", "literal"}


def test_c5_a_power_is_designed_from_nothing(designer):
    key = new(designer, "Power")
    designer.type("<b>Howl</b> & bite")
    designer.press("Tab")
    designer.fill("Rules text", "All who hear it flinch.")
    designer.choose("Modifies", "Social")
    designer.fill("Range", "Earshot")
    designer.fill("Rage cost", "2")
    designer.fill("Gnosis cost", "1")
    designer.fill("Rounds", "3")
    designer.choose("One use lasts", "The game")
    designer.choose("Challenge (card rules)", "Mental")
    designer.fill("Uses for each holder", "4")
    for tick in ("Needs hands", "Affects a group", "Affects its owner", "Starter values"):
        designer.click(tick)
    designer.choose("Kind", "Item")
    assert designer.campaign.cards[key] == Card(
        id=key,
        name="<b>Howl</b> & bite",
        kind=CardKind.ITEM,
        text="All who hear it flinch.",
        attribute=Attribute.SOCIAL,
        range="Earshot",
        cost=Pools(2, 1),
        rounds=3,
        lasts=Lasts.GAME,
        challenge=Attribute.MENTAL,
        uses=4,
        needs_hands=True,
        group=True,
        on_owner=True,
        starter=True,
    )


def test_a_gift_has_a_level_and_either_a_test_or_is_instant(designer):
    key = new(designer, "Gift")
    assert "Successes needed" not in designer.text()
    designer.fill("Level", "3")
    designer.choose("Test (bead rules)", "Lore")
    designer.fill("Successes needed", "2")
    gift = designer.campaign.cards[key]
    assert (gift.level, gift.test, gift.needs) == (3, "lore", 2)
    designer.click("Instant")
    assert "an instant card has none" in designer.named("Warnings").text()
    designer.choose("Test (bead rules)", "None")
    assert "an instant card has none" not in designer.text()


@pytest.mark.parametrize(
    ("kind", "shown", "hidden"),
    [
        ("Rite", "Level", "Gnosis rating"),
        ("Charm", "Level", "Greater"),
        ("Fetish", "Gnosis rating", "Level"),
        ("Talen", "A talen has one use", "Uses for each holder"),
        ("Background", "Greater", "Instant"),
        ("Totem", "whole pack shares", "Gnosis cost"),
        ("Armour", "Effects", "One use lasts"),
        ("Difficulty", "Scores", "Effects"),
    ],
)
def test_each_kind_shows_its_own_fields_under_the_card_rules_alone(opened, game, kind, shown, hidden):
    user = opened(evolve(game, settings=Settings(systems=(System.CARDS,))))
    user.press("Ctrl+3")
    key = new(user, kind)
    assert user.campaign.cards[key].kind == kind
    assert shown in user.text()
    assert not any(words in user.text() for words in (hidden, "Test (bead rules)", "first release"))


def test_a_gift_opens_and_is_found_by_level_or_effect_under_the_card_rules_alone(opened, game):
    gifts = [card("Bark", CardKind.GIFT, "Toughness +2", level=1), card("Mend", CardKind.GIFT, "Health +1", level=2)]
    user = opened(evolve(game, settings=Settings(systems=(System.CARDS,)), cards={each.id: each for each in gifts}))
    user.go_to("cards", "Mend")
    assert user.named("Name").text() == "Mend"
    for words, wanted in (("level 2", "Mend"), ("toughness", "Bark")):
        user.fill("Search cards", words)
        assert [leaf.key for node in user.named("Cards").nodes for leaf in node.leaves] == [wanted]


def test_the_tick_of_a_first_release_card_goes_once_it_is_cleared(opened, game):
    user = opened(evolve(game, cards={"Old": card("Old", legacy=True)}))
    user.go_to("cards", "Old")
    user.click("Plays as in the first release")
    assert not user.campaign.cards["Old"].legacy
    assert "first release" not in user.text()


def test_x4_a_gift_above_its_holders_rank_is_warned_of(opened, game):
    ann = garou("Ann", rank="Cliath", cards=("Bark",))
    user = opened(evolve(game, characters={"Ann": ann}, cards={"Bark": card("Bark", CardKind.GIFT, level=1)}))
    user.go_to("cards", "Bark")
    assert "X4" not in user.text()
    user.fill("Level", "2")
    assert "Ann is Rank 1, too low for Bark" in user.named("Warnings").text()


def test_the_new_fields_are_compared(opened, game):
    gifts = [card("Bark", CardKind.GIFT, level=1, instant=True), card("Mend", CardKind.GIFT, level=2, test="will")]
    user = opened(evolve(game, cards={each.id: each for each in gifts}))
    user.go_to("cards", "Bark")
    user.click("Compare")
    user.pick("Mend")
    assert "Will, needing 1" in user.text()
    assert "Instant" in user.text().splitlines()


@pytest.mark.parametrize(
    ("field", "text", "reason"),
    [("Name", "", "Name cannot be empty"), ("Level", "-1", "from 0 to 99"), ("Gnosis cost", "two", "“two”")],
)
def test_a_bad_value_is_refused_and_the_old_one_stays(designer, game, field, text, reason):
    designer.go_to("cards", "still-water")
    old = designer.named(field).text()
    designer.fill(field, text)
    assert reason in designer.text()
    assert designer.named(field).text() == old
    assert designer.campaign.cards == game.cards


def test_a_weapon_gets_a_grid_on_request(designer):
    designer.go_to("cards", "knife")
    assert "Adds to" not in designer.text()
    designer.click("Add a grid of bonuses")
    designer.named("Grid").setFocus()
    designer.press("1", "Return")
    assert designer.campaign.cards["knife"].bonus.column(Move.AG) == 1


def test_a_difficulty_is_a_grid_of_scores(designer, game):
    key = new(designer, "Difficulty")
    designer.click("Start from")
    designer.pick("6 Legendary")
    designer.named("Grid").setFocus()
    designer.press("+")
    expected = game.cards["6-legendary"].grid.with_scores({(Move.AG, Move.AG): 10})
    assert designer.campaign.cards[key].grid == expected


def test_c6_a_form_has_one_card_whose_name_is_the_forms(designer):
    key = new(designer, "Form: Hispo")
    designer.fill("Name", "Dire wolf")
    assert designer.campaign.cards[key].form == Form.HISPO
    assert designer.campaign.settings.tables.forms[Form.HISPO].name == "Dire wolf"
    designer.fill("Name", "Crinos")
    assert designer.named("Name").text() == "Dire wolf"
    designer.press("Ctrl+Shift+N")
    assert "Form: Glabro" in designer.text()
    assert "Form: Dire wolf" not in designer.text()


@pytest.mark.parametrize("system", System)
def test_a_wholly_new_form_comes_with_its_card_in_one_step(opened, game, system):
    user = opened(before := evolve(game, settings=Settings(systems=(system,))))
    user.press("Ctrl+3")
    new(user, "New form")
    user.pick("Lupus")
    assert user.campaign == before
    user.fill("Name", "Raven", then="Return")
    made = user.campaign.cards[user.shell.workspace.place.card]
    assert form_names(user.campaign)[made.form] == made.name == "Raven"
    assert user.named("Effects").toPlainText() == ""
    user.press("Ctrl+Z")
    assert user.campaign == before


def test_a_shared_card_lists_its_holders(designer):
    designer.go_to("cards", "staff")
    designer.click("Give to")
    designer.pick("Birch")
    assert "Held by Ash, Birch" in designer.text()
    designer.click_row("Ash", "Take away")
    assert [each.id for each in designer.campaign.holders("staff")] == ["birch"]


def test_duplicate_delete_and_undo(designer, game):
    designer.go_to("cards", "staff")
    designer.press("Ctrl+D")
    copy = designer.campaign.cards[designer.shell.workspace.place.card]
    assert copy == evolve(game.cards["staff"], id=copy.id, name="Staff 2")
    assert designer.named("Name").selectedText() == "Staff 2"
    designer.go_to("cards", "staff")
    designer.click("Delete")
    assert designer.campaign.characters["ash"].cards == ()
    assert designer.shell.workspace.place.card == copy.id
    designer.press("Ctrl+Z")
    assert designer.named("Name").text() == "Staff"
    assert designer.campaign.characters["ash"].cards == ("staff",)


@pytest.mark.parametrize("key", ["staff", "still-water", "klaive"])
def test_tab_goes_down_the_page(designer, key):
    designer.go_to("cards", key)
    designer.press("Return")
    page, tops = designer.shell.workspace.card_page, []
    sheet = page.findChild(QScrollArea).widget()
    while page.isAncestorOf(focus := designer.window.focusWidget()):
        tops.append(focus.mapTo(sheet, QPoint()).y())
        designer.press("Tab")
    assert len(tops) > 10
    # Neighbours on one line differ by a caption's height.
    assert all(later > earlier - 25 for earlier, later in pairwise(tops))


def test_a_form_card_is_previewed_as_a_garou_gets_it(designer, monkeypatch):
    shown = []
    monkeypatch.setattr(designer.shell.workspace.proof.preview, "show_face", shown.append)
    designer.go_to("cards", "crinos")
    assert (shown[-1].title, shown[-1].owner) == ("Crinos", "Ash")
