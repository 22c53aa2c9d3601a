"""The print view's choices of what a packet holds and how it comes out."""

import pytest
from PySide6.QtWidgets import QFileDialog

from garou_desk.campaign.commands.cards import edit_card
from garou_desk.campaign.looks import Look
from garou_desk.campaign.writings import FormCards
from garou_desk.printing.paper import CardSize
from garou_desk.ui.printing.view import PrintView
from tests.ui.printing.test_print_view import idle, printing


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "cards"), ""))
    return tmp_path / "cards"


def test_what_a_packet_holds_is_folded_away_and_kept_in_the_campaign(user):
    view = printing(user, who="wick")
    assert view.summary.text() == "12 cards and 1 character sheet on 3 pages"
    assert "A name badge" not in user.text()
    user.click("What a packet holds")
    user.click("A name badge")
    user.choose("Form cards", "Both")
    assert idle(user).summary.text() == "14 cards, 1 character sheet and 1 badge on 4 pages"
    assert user.campaign.settings.packet.forms is FormCards.BOTH
    user.press("Ctrl+Z")
    assert user.named("A name badge").isChecked()
    assert user.named("Form cards").currentText().startswith("Summed")
    assert idle(user).job.cards == 12


def test_a_form_card_leads_to_the_summed_cards_that_stand_for_it(user):
    assert [face.key for face in printing(user, who="wick", card="crinos").job.faces] == ["wick/Physical/Crinos"]


def test_hand_signals_are_typed_under_the_rules_sheet(user):
    printing(user, who="wick")
    user.click("Rules sheet")
    user.fill("Hand signal for tricky", "A wink")
    assert user.campaign.settings.packet.signals == ("", "", "A wink", "", "")
    page = idle(user).page.page
    assert "A wink" in [word[2] for *_, strip in page.drawing for word in strip.words]


@pytest.mark.parametrize(("stored", "size"), [("3x5", "3x5"), ("poker", "poker"), ("50x80", "50x80"), ("9x9", "poker")])
def test_a_stored_size_is_recalled(user, stored, size):
    user.session.preferences.remember("print/card", stored)
    assert printing(user, who="wick").job.order.setup.card == size


def test_a_custom_size_is_typed_within_its_limits(user):
    printing(user, who="wick")
    user.choose("Card size", "Custom")
    field = "Width × height, each 44 to 190 mm"
    user.fill(field, "3x5")
    assert "Each side of a card is from 44 to 190 mm." in user.text()
    user.fill(field, "63,5 x 88.9")
    user.click("Close")
    assert printing(user, who="wick").job.order.setup.card == CardSize.custom(63.5, 88.9)


def test_pictures_for_a_print_shop_go_into_a_folder_in_pairs(user, out):
    printing(user, card="klaive")
    user.choose("Backs, for duplex", "Turn on the long edge")
    user.click("For a print shop")
    idle(user)
    user.click("Export PNG")
    idle(user)
    names = sorted(path.stem for path in out.iterdir())
    assert names == ["card-1-a-front", "card-1-b-back", "card-2-a-front", "card-2-b-back"]


def test_she_chooses_whether_a_new_look_is_reprinted(user, out):
    printing(user, card="klaive")
    user.click("Export PDF")
    idle(user)
    user.click("Only what has changed")
    idle(user)
    assert "new look" not in user.text()
    user.session.do(edit_card, "klaive", look=Look(colour="#112233"))
    assert "say what they said" in idle(user).page.empty
    out.with_suffix(".pdf").unlink()
    user.click("And 2 with only a new look")
    idle(user)
    user.click("Export PDF")
    assert not idle(user).job.pages
    assert [each.revision for each in user.campaign.printed.values()] == [1, 1]


@pytest.mark.parametrize(("link", "place"), [("Theme…", "theme"), ("Sheets and handouts…", "writings")])
def test_links_lead_to_the_theme_and_the_writings(user, monkeypatch, link, place):
    shown = []
    monkeypatch.setattr(user.session, "show", lambda *where: shown.append(where))
    printing(user, who="wick")
    user.click(link)
    assert shown == [("cards", place)]
    assert not user.visible(PrintView)
