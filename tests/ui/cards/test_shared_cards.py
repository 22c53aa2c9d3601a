from itertools import pairwise

import pytest
from attrs import evolve, fields_dict
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QScrollArea

from garou_desk.campaign.commands import cards
from garou_desk.campaign.records import Card, CardKind
from garou_desk.rules.beads.fighter import EFFECT_WORDS, Effects
from garou_desk.rules.cards.grid import Attribute, Move
from garou_desk.rules.traits import Form, Lasts, Pools
from garou_desk.ui.settings.preferences import Preferences
from garou_desk.ui.widgets.basics import Elided


def new(user, what):
    user.press("Ctrl+Shift+N")
    user.pick(what)
    return user.shell.workspace.place.card


def test_every_field_of_a_card_has_an_editor(designer):
    page = designer.shell.workspace.card_page
    edited = {path.partition(".")[0] for path in page.fields} | {"bonus", "grid", "effects"}
    assert edited == set(fields_dict(Card)) - {"id"}
    assert set(page.effects.fields) == set(fields_dict(Effects))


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
    designer.choose("One use lasts", "The fight")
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
        lasts=Lasts.FIGHT,
        uses=4,
        needs_hands=True,
        group=True,
        on_owner=True,
        starter=True,
    )


def test_every_effect_is_set_on_a_gift_or_a_weapon(designer):
    key, wanted = new(designer, "Gift"), {}
    for number, (name, words) in enumerate(EFFECT_WORDS.items(), 1):
        if isinstance(getattr(Effects(), name), bool):
            designer.click(words)
            wanted[name] = True
        elif name != "skill":
            designer.fill(words, str(number))
            wanted[name] = number
    designer.choose("Kind", "Weapon")
    designer.fill("Combat Skill", "Melee")
    assert designer.campaign.cards[key].effects == Effects(skill="Melee", **wanted)


@pytest.mark.parametrize(
    ("field", "text", "reason"),
    [("Name", "", "Name cannot be empty"), ("Beads off every Pull", "-1", "from 0 to 99"), ("Damage", "two", "“two”")],
)
def test_a_bad_value_is_refused_and_the_old_one_stays(designer, game, field, text, reason):
    designer.session.show("cards", "ballistic-vest")
    old = designer.named(field).text()
    designer.fill(field, text)
    assert reason in designer.text()
    assert designer.named(field).text() == old
    assert designer.campaign.cards == game.cards


def test_a_card_shows_what_its_rules_read_and_whatever_it_holds(designer):
    designer.session.show("cards", "knife")
    assert "Toughness" not in designer.text()
    assert "Bonuses" not in designer.text()
    designer.session.do(cards.edit_card, "knife", effects=Effects(toughness=1))
    assert designer.named("Toughness").text() == "1"
    designer.click("Use it under the card rules too")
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


def test_c6_a_form_has_one_card(designer):
    key = new(designer, "Form: Hispo")
    designer.choose("Form", "Crinos")
    assert "Crinos is the card for Crinos already" in designer.text()
    designer.choose("Form", "Glabro")
    assert designer.campaign.cards[key].form is Form.GLABRO


def test_a_shared_card_lists_its_holders(designer):
    designer.session.show("cards", "staff")
    designer.click("Give to")
    designer.pick("Birch")
    assert "Held by Ash, Birch" in designer.text()
    designer.click_row("Ash", "Take away")
    assert [each.id for each in designer.campaign.holders("staff")] == ["birch"]


def test_duplicate_delete_and_undo(designer, game):
    designer.session.show("cards", "staff")
    designer.press("Ctrl+D")
    copy = designer.campaign.cards[designer.shell.workspace.place.card]
    assert copy == evolve(game.cards["staff"], id=copy.id, name="Staff 2")
    assert designer.named("Name").selectedText() == "Staff 2"
    designer.session.show("cards", "staff")
    designer.click("Delete")
    assert designer.campaign.characters["ash"].cards == ()
    assert designer.shell.workspace.place.card == copy.id
    designer.press("Ctrl+Z")
    assert designer.named("Name").text() == "Staff"
    assert designer.campaign.characters["ash"].cards == ("staff",)


@pytest.mark.parametrize("key", ["staff", "still-water", "klaive"])
def test_tab_goes_down_the_page(designer, key):
    designer.session.show("cards", key)
    designer.settle()
    page, tops = designer.shell.workspace.card_page, []
    sheet = page.findChild(QScrollArea).widget()
    while page.isAncestorOf(focus := designer.window.focusWidget()):
        tops.append(focus.mapTo(sheet, QPoint()).y())
        designer.press("Tab")
    assert len(tops) > 15
    # Neighbours on one line differ by a caption's height.
    assert all(later > earlier - 25 for earlier, later in pairwise(tops))


def test_the_captions_of_effects_are_whole_in_very_large_text(opened, game):
    preferences = Preferences()
    preferences.remember("look/text", "Very large")
    preferences.flush()
    user = opened(game)
    user.window.resize(1280, 720)
    user.press("Ctrl+3")
    new(user, "Gift")
    user.settle()
    captions = [each for each in user.shell.workspace.card_page.effects.findChildren(Elided) if each.isVisible()]
    assert captions
    assert [each.text() for each in captions if each.fontMetrics().horizontalAdvance(each.text()) > each.width()] == []


def test_a_form_card_is_previewed_as_a_garou_gets_it(designer, monkeypatch):
    shown = []
    monkeypatch.setattr(designer.shell.workspace.proof.preview, "show_face", shown.append)
    designer.session.show("cards", "crinos")
    assert (shown[-1].title, shown[-1].owner) == ("Crinos", "Ash")
