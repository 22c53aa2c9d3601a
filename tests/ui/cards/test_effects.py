import pytest
from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCharFormat
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from garou_desk.campaign.commands import forms, studio
from garou_desk.campaign.records import CardKind
from garou_desk.rules.effects.table import EFFECT_TYPES, Word
from garou_desk.rules.traits import Form
from garou_desk.ui.cards.effect_sheet import EffectSheet
from garou_desk.ui.cards.effect_words import completions
from tests.table import card, effects_of

LINE = "Toughness +2; Damage +1 against Garou; on a hit, target stunned for 1 round"


@pytest.fixture
def user(opened, game):
    """In the empty Effects line of a Gift."""
    user = opened(evolve(game, cards={**game.cards, "Paw": card("Paw", CardKind.GIFT)}))
    user.go_to("cards", "Paw")
    user.named("Effects").setFocus()
    return user


def saved(user):
    return user.campaign.cards["Paw"].effects


def click(user, name):
    QTest.mouseClick(user.named(name), Qt.MouseButton.LeftButton)
    user.settle()


def test_a_typed_line_is_explained_at_once_then_saved_and_warned_of(user):
    user.type(LINE)
    assert "Held by its owner while the card works, under either rule system." in user.text()
    assert "Lands on the target with each hit, for 1 round" in user.text()
    user.press("Return")
    assert saved(user) == effects_of(LINE)
    assert "endless stun" in user.named("Warnings").text()
    user.fill("Gnosis cost", "1", then="Return")
    assert "endless stun" not in user.text()


def test_words_are_completed_with_tab_and_enter(user):
    user.type("tou")
    user.press("Tab")
    user.type("+2 against m")
    user.press("Return")
    user.type("; takes")
    user.press("Tab")
    user.type("cr")
    user.press("Tab", "Return")
    assert saved(user) == effects_of("Toughness +2 against mortals; Takes form: Crinos")


def test_ag_after_an_amount_is_the_start_of_against(user):
    user.type("Damage +1 ag")
    user.press("Tab", "Return")
    assert saved(user) == effects_of("Damage +1 against Garou")


def test_escape_closes_the_list_and_keeps_the_keyboard(user):
    line = user.named("Effects")
    user.press("Ctrl+Space")
    assert len(line.offered) > len(EFFECT_TYPES)
    assert line.popup.isVisible()
    user.press("Escape")
    assert not line.popup.isVisible()
    assert user.window.focusWidget() is line


@pytest.mark.parametrize("typed", ["Silver", "Damage +1 against Garou", "Reminder: look at", "Damage +1; "])
def test_nothing_is_offered_after_a_whole_phrase_or_within_a_reminder(typed):
    assert completions(typed, False, {}) == []


def test_what_cannot_be_read_is_marked_in_place_and_kept(user):
    QApplication.clipboard().setText("Reminder: 🐺; <b>Toughnes</b>; Toughnes +1; Silver")
    user.press("Ctrl+V", "Tab")
    marks = user.named("Effects").extraSelections()
    assert [mark.cursor.selectedText() for mark in marks] == ["<b>Toughnes</b>", "Toughnes +1"]
    assert marks[0].format.underlineStyle() == QTextCharFormat.UnderlineStyle.WaveUnderline
    assert "Did you mean “Toughness”?" in user.text()
    user.go_to("cards", "staff")
    assert user.named("Effects").toPlainText() == ""
    user.go_to("cards", "Paw")
    assert "<b>Toughnes</b>; Toughnes +1" in user.named("Effects").toPlainText()


def test_typing_goes_to_its_own_card_when_another_is_opened(user):
    user.type("Damage +1")
    user.go_to("cards", "staff")
    assert (saved(user), user.campaign.cards["staff"].effects) == (effects_of("Damage +1"), ())


def test_a_line_past_the_limit_stays_to_be_shortened(user):
    line = user.named("Effects")
    short = line.height()
    QApplication.clipboard().setText("Silver; " * 101)
    user.press("Ctrl+V", "Return", "Tab")
    assert "at most 100 effects" in user.text()
    assert line.toPlainText().count("Silver") == 101
    assert line.height() > 2 * short
    assert saved(user) == ()


def test_an_effect_is_added_changed_and_removed_with_the_mouse_each_in_one_step(user):
    user.click("Add an effect")
    user.choose("What", "Toughness")
    for _ in range(3):
        click(user, "Amount: 1 less")
    user.choose("On", "The target")
    user.choose("When", "On a hit")
    click(user, "For rounds: 1 more")
    user.choose("The other party is", "Garou")
    user.choose("Its owner is in", "Crinos")
    user.choose("Its owner throws", "AG")
    user.choose("The fight is under", "The card rules")
    user.click("Add  ↵")
    first = "on a hit, target Toughness −2 for 2 rounds against Garou with AG in Crinos under the card rules"
    assert user.named("Effects").toPlainText() == first
    user.click("Change…")
    user.choose("What", "Pierces")
    user.click("Apply")
    changed = saved(user)
    assert changed == (evolve(effects_of(first)[0], what="pierces", by=1),)
    user.click("Remove")
    assert saved(user) == ()
    user.press("Ctrl+Z")
    assert saved(user) == changed


def test_every_effect_of_the_table_can_be_built(user):
    user.click("Add an effect")
    (sheet,) = user.visible(EffectSheet)
    sheet.words[Word.TEXT].reset("she glows; faintly")
    built = set()
    for _ in EFFECT_TYPES:
        built.add(sheet.effect().what)
        user.press("Down")
    assert built == set(EFFECT_TYPES)


def test_a_senseless_effect_keeps_the_form_open(user):
    user.click("Add an effect")
    user.choose("What", "Reminder")
    user.click("Add  ↵")
    assert "Fill in “Words”." in user.text()
    assert saved(user) == ()


def test_the_line_follows_a_form_that_is_renamed_or_removed(user):
    user.session.do(studio.set_effects, "Paw", effects_of("Damage +1 in Crinos"))
    user.session.do(forms.rename_form, Form.CRINOS, "War form")
    assert user.named("Effects").toPlainText() == "Damage +1 in War form"
    user.session.do(forms.remove_form, Form.CRINOS)
    assert user.named("Effects").toPlainText() == "Damage +1 in a removed form"
    assert "no longer in the campaign" in user.named("Warnings").text()
