"""Renown and experience in the window."""

import pytest
from attrs import evolve

from garou_desk.campaign import ledger
from garou_desk.campaign.commands import cards, game, games
from garou_desk.campaign.records import CardKind
from garou_desk.campaign.spoken import line
from garou_desk.campaign.spoken.heard import Reading
from garou_desk.rules.facts import typed
from garou_desk.storage import library
from garou_desk.ui.ledger import entry
from garou_desk.ui.ledger.page import LedgerPage
from tests.table import card


@pytest.fixture
def user(opened):
    return opened(library.sample())


def key(user, name):
    return next(each.id for each in user.campaign.cast() if each.name.startswith(name))


def page_of(user, name):
    who, page = key(user, name), LedgerPage(user.session)
    page.setParent(user.window)
    page.resize(560, 450)
    user.session.changed.connect(lambda _: page.show_for(who))
    page.show_for(who)
    page.show()
    return who, page


def test_an_award_is_typed_shown_and_undone(user):
    before = user.campaign.awards
    user.press("Ctrl+K")
    user.type("maren +10 glory held the ford")
    assert "Glory 10 → 20, Renown 20 → 30, now has the Renown for Athro" in user.text()
    user.press("Return")
    assert [each.reason for each in user.campaign.awards.values() if each.id not in before] == ["held the ford"]
    user.press("Ctrl+Z")
    assert user.campaign.awards == before


def test_a_reading_about_nobody_comes_first_and_is_applied(user, monkeypatch):
    def rename(heard):
        yield Reading(typed(f"Call it {heard.text}"), (), lambda draft: game.edit_settings(draft, name=heard.text))

    announce = next(verb for verb in line.VERBS if "announce" in verb.words)
    monkeypatch.setattr(line, "VERBS", (evolve(announce, words="maren", read=rename),))
    user.press("Ctrl+K")
    user.type("maren ford")
    assert "Before → after" not in user.text()
    user.press("Return")
    assert user.campaign.settings.name == "ford"


def test_her_page_awards_and_advances_her(user):
    who, _ = page_of(user, "Maren")
    assert "Athro needs 30 Renown: 10 more." in user.text()
    user.click("Award…")
    user.type("10")
    user.press("Return")
    user.click("Advance to Athro")
    assert user.campaign.characters[who].rank == "Athro"


def test_an_overspend_is_warned_of_and_its_entry_can_be_edited_and_deleted(user):
    who, page = page_of(user, "Maren")
    rage = user.campaign.characters[who].rage
    user.click("Spend experience…")
    user.pick("rage")
    user.type("5")
    assert "Experience 3 → −2" in user.text()
    assert "has 3 experience, and this costs 5" in user.text()
    user.press("Return")
    assert ledger.total(user.campaign, who, "Experience") == -2
    user.click_row("−5 Experience", "Edit")
    user.type("-2")
    user.press("Return")
    assert ledger.total(user.campaign, who, "Experience") == 1
    assert page.list.hasFocus()
    user.press("Delete")
    assert ledger.total(user.campaign, who, "Experience") == 3
    assert user.campaign.characters[who].rage == rage + 1
    assert "The sheet keeps" in user.notice


def test_experience_goes_once_to_all_who_came(user):
    late = key(user, "Tobiah")
    user.session.do(games.set_present, late, True)
    user.command("Renown and experience")
    user.click("Experience for all who came")
    user.press("Return")
    [given] = [each for each in ledger.entries(user.campaign, late) if each.for_attending]
    assert (given.amount, given.reason) == (3, user.campaign.tonight.title)
    entry.give_experience(user.shell, user.session)
    assert "has had this game's experience" in user.notice


def test_the_menu_awards_to_those_ticked_and_the_overview_flags_them(user):
    user.command("Award Renown")
    user.type("wick ")
    user.press("Tab")
    user.type("6")
    user.press("Return")
    user.command("Renown and experience")
    assert any("★, Wick" in row and "Ready for Fostern" in row for row in user.text().splitlines())


def test_the_tables_are_folded_away_and_editable(user):
    user.command("Go to Rules")
    assert "A game gives" not in user.text()
    user.click("▸ Ranks and experience")
    user.fill("Renown for Rank 4", "20")
    user.fill("A Hobby", "5")
    user.click("Remove the highest")
    tables = user.campaign.settings.advancement
    assert (tables.costs.hobby, len(tables.ranks)) == (5, 6)
    assert ledger.rank_earned(user.campaign, key(user, "Maren")).name == "Athro"
    user.choose("Moon", "New")
    assert user.campaign.games["1"].moon == user.campaign.settings.moon == "new"


def test_a_gift_beyond_her_is_warned_of_and_can_still_be_bought(user):
    user.session.do(cards.add_card, card("Storm Call", CardKind.GIFT, level=5))
    user.command("wick -3 wisdom")
    who, _ = page_of(user, "Wick")
    user.click("Spend experience…")
    user.pick("storm call")
    assert "too low for Storm Call" in user.text()
    assert "but only 0 Renown" in user.text()
    user.press("Return")
    assert user.campaign.held(who)[-1].name == "Storm Call"
    assert ledger.total(user.campaign, who, "Experience") == 3 - 20
