from garou_desk.campaign import report
from garou_desk.campaign.commands import cards, cast, game, status
from garou_desk.campaign.play import retest
from garou_desk.campaign.records import Status
from garou_desk.rules.traits import Skill
from tests.table import Table, person


def night():
    hurt = [Status(id=who, damage=19) for who in ("B", "Lurker")]
    t = Table(person("A", cards=("knife",)), person("B", skills=(Skill("Luck"),)), person("Lurker", hidden=True), *hurt)
    t.start("duel", "A", "B").duel_round(A="AG")
    t.play(retest.retest, "B", "Luck")
    t.duel_round(A="TR")
    t.start("duel", "A", ["Lurker"]).duel_round(A="AG")
    t.do(status.add_scar, "A", "<b>torn</b> *ear*")
    t.do(cards.hand_over, "knife", "A", "B")
    t.do(game.add_note, "B is the traitor")
    return t


def sections(t, for_players):
    return {block.heading: block.items for block in report.report(t.campaign, for_players)}


def test_the_storytellers_report_has_everything_but_what_was_retested():
    found = sections(night(), for_players=False)
    assert found["Deaths"] == ("Lurker dies (no health left). Time period 1, Duel 2.",)
    assert found["Items that changed hands"] == ("Knife passes from A to B. Time period 1.",)
    assert found["Notes"] == ("B is the traitor. Time period 1.",)
    assert found["Duel, time period 1"] == ("Duel: A against B", "Rounds played: 1")


def test_H2_the_players_report_has_no_hidden_foes_notes_or_reasons():
    t = night()
    text = report.as_markdown(report.report(t.campaign, for_players=True))
    assert "Knife passes from A to B" in text
    assert sections(t, for_players=True)["Fight 2, time period 1"] == ("Duel: A", "Rounds played: 1")
    assert not any(secret in text for secret in ("Lurker", "traitor", "no health left"))
    t.do(cast.edit_character, "B", hidden=True)
    assert sections(t, for_players=True)["Items that changed hands"] == ("None.",)


def test_what_was_typed_stays_text():
    blocks = report.report(night().campaign, for_players=True)
    assert "&lt;b&gt;torn&lt;/b&gt; *ear*" in report.as_html(blocks)
    assert r"\<b\>torn\</b\> \*ear\*" in report.as_markdown(blocks)
