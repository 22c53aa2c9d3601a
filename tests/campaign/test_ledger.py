"""Awards in one line, purchases and Ranks."""

import pytest
from attrs import evolve

from garou_desk.campaign import ledger
from garou_desk.campaign.commands import purchases, ranks
from garou_desk.campaign.commands.purchases import Purchase, Ware
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import CardKind, FieldKind, OwnField, Status
from garou_desk.campaign.spoken.line import Listener
from garou_desk.campaign.spoken.preview import differences, preview
from garou_desk.rules.advancement import Rank
from garou_desk.rules.errors import Refusal
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Skill
from garou_desk.wording import tell
from tests.table import Table, card, garou, person, refused

KIN = card("Kin", CardKind.BACKGROUND)
GIFT = card("Moonstep", CardKind.GIFT, level=2)


def sept(*records, **settings):
    ash = garou("Ash", pack="Weir", rank="Cliath", rage=3, skills=(Skill("Law"),), cards=(KIN.id,))
    birch = garou("Birch", pack="Weir", cards=(KIN.id,))
    counters = (OwnField(id="debt", name="Glory Debt", kind=FieldKind.COUNTER),)
    foes = person("Fomor 1"), person("Fomor 2")
    return Table(ash, birch, *foes, KIN, GIFT, *records, own_fields=counters, **settings)


def read(table, line):
    return Listener(table.campaign).read(line)


def key(table, name):
    return next(each.id for each in table.campaign.cast() if each.name == name)


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("ash +2 glory held the Ford!", "Ash: +2 Glory, “held the Ford!”"),
        ("ash -1 honour", "Ash: −1 Honor"),
        ("ash −1 hon: lied", "Ash: −1 Honor, “lied”"),
        ("ash gains two wisdom for the riddle", "Ash: +2 Wisdom, “for the riddle”"),
        ("ash loses 1 honor", "Ash: −1 Honor"),
        ("ash gets -1 point of honor", "Ash: −1 Honor"),
        ("ash+3 xp", "Ash: +3 Experience"),
        ("award ash 3 experience", "Ash: +3 Experience"),
        ("weir +1 glory", "Weir: +1 Glory"),
        ("ash and birch +1 wisdom", "Ash and Birch: +1 Wisdom"),
        ("fomor 2 +1 glory", "Fomor 2: +1 Glory"),
        ("fomor-2 +1 glory", "Fomor 2: +1 Glory"),
        ("ash +1 glory debt owed", "Ash: +1 Glory Debt, “owed”"),
        ("ash +1 glory birch takes 3 and dies", "Ash: +1 Glory, “birch takes 3 and dies”"),
        ("ash gains 1 glory, birch +2 honor", "Ash: +1 Glory, “birch +2 honor”"),
    ],
)
def test_an_award_is_understood(line, meaning):
    assert [tell(each.fact) for each in read(sept(), line)] == [meaning]


@pytest.mark.parametrize(
    ("line", "lack"),
    [
        ("ash +2", "Say of what"),
        ("fomor +2", "Say of what"),
        ("ash +2 renown he dies", "Say of what"),
        ("ash +0 glory", "from 1 to 9999"),
        ("zed +2 glory", "called “zed”"),
    ],
)
def test_an_unfinished_award_says_what_it_lacks(line, lack):
    assert lack in tell(read(sept(), line).fact)


def test_the_preview_gives_totals_and_the_rank_without_summing_the_ledger_again():
    table = sept()
    [reading] = read(table, "ash +9 glory")
    [seen] = preview(table.campaign, reading).differences
    assert tell(seen.fact) == "Glory 0 → 9, Renown 0 → 9, now has the Renown for Fostern"
    draft = Draft(table.campaign, table.world)
    reading.command(draft)
    differences(draft, reading.who)
    assert "totals" not in vars(draft.campaign)
    assert draft.campaign.totals is vars(draft.campaign)["totals"]


def test_a_packs_dead_are_passed_over_unless_named():
    birch = key(sept(), "Birch")
    table = sept(Status(id=birch, dead=True))
    table.run(read(table, "weir +1 glory")[0].command)
    assert ledger.renown(table.campaign, birch) is None
    table.run(read(table, "ash and birch +2 glory")[0].command)
    assert ledger.renown(table.campaign, birch) == 2


@pytest.mark.parametrize(
    ("purchase", "cost", "changes"),
    [
        (Purchase(Ware.TRAIT, "rage"), 3, {"rage": 4}),
        (Purchase(Ware.SKILL, "law"), 3, {"skills": (Skill("Law", 2),)}),
        (Purchase(Ware.PROFESSION, "Medicine"), 9, {"professions": (Skill("Medicine"),)}),
        (Purchase(Ware.HOBBY, "Chess"), 9, {"hobbies": ("Chess",)}),
        (Purchase(Ware.GIFT, GIFT.id), 8, {"cards": (KIN.id, GIFT.id)}),
        (Purchase(Ware.OTHER, "a rite"), 1, {}),
    ],
)
def test_a_purchase_changes_sheet_and_ledger_in_one_step(purchase, cost, changes):
    table = sept()
    ash, before = key(table, "Ash"), table.campaign
    table.do(purchases.buy, ash, purchase, purchases.price(before, purchase), "why")
    assert table.campaign.characters[ash] == evolve(before.characters[ash], **changes)
    assert ledger.total(table.campaign, ash, "Experience") == -cost
    table.undo()
    assert table.campaign == before


def test_a_greater_background_is_hers_alone_until_another_buys_it():
    table = sept()
    ash, birch = key(table, "Ash"), key(table, "Birch")
    table.do(purchases.buy, ash, Purchase(Ware.GREATER, KIN.id), 6, "")
    assert [each.greater for each in table.campaign.held(ash)] == [True]
    assert table.campaign.held(birch) == [KIN]
    table.do(purchases.buy, birch, Purchase(Ware.GREATER, KIN.id), 6, "")
    assert table.campaign.held(birch) == table.campaign.held(ash)


def test_only_what_the_systems_have_is_on_offer():
    def wares(system):
        table = sept(systems=(system,))
        return {each.ware for each in purchases.on_offer(table.campaign, key(table, "Ash"))}

    assert wares(System.CARDS) - wares(System.BEADS) == {Ware.SKILL}
    assert wares(System.BEADS) - wares(System.CARDS) == {Ware.HOBBY, Ware.PROFESSION}


def test_a_renamed_rank_is_renamed_on_the_sheets():
    table = sept()
    table.do(ranks.set_rank, 1, Rank("Whelp", 3))
    assert table.campaign.characters[key(table, "Ash")].rank == "Whelp"
    with refused(Refusal, "already"):
        table.do(ranks.set_rank, 2, Rank("whelp", 9))
