import json
from pathlib import Path

import pytest
from attrs import evolve

from garou_desk.campaign.commands.forms import set_own_forms
from garou_desk.campaign.records import CardKind, OwnForm
from garou_desk.lab import cast
from garou_desk.lab.beads import Bout, Style
from garou_desk.lab.cast import Kit, Setup
from garou_desk.rules.cards.grid import AVERAGE_HUMAN
from garou_desk.rules.traits import Form, Lasts, Pools
from garou_desk.storage import codec
from tests.lab.casts import armed, fighter
from tests.table import Table, bonus, campaign_of, card, garou, person

OLD = Path(__file__).parents[1] / "fixtures" / "format-1"


@pytest.mark.parametrize(("setup", "averages"), json.loads((OLD / "balance.json").read_text()).items())
def test_a_campaign_from_format_1_has_the_same_figures_if_costs_are_waived(setup, averages):
    campaign, (form, kit) = codec.decode_campaign((OLD / "game.json").read_text(encoding="utf-8")), setup.split()
    campaign = evolve(
        campaign, cards={key: evolve(each, cost=Pools(), uses=None) for key, each in campaign.cards.items()}
    )
    everyone = [each.id for each in cast.lineup(campaign).fighters]
    table = cast.balance([fighter(campaign, who, Setup(form, Kit[kit])) for who in everyone])
    assert cast.averages(table).tolist() == pytest.approx(averages, abs=1e-5)


@pytest.mark.parametrize(
    ("kit", "added"), [(Kit.NONE, {}), (Kit.ITEMS, {"DF": 1}), (Kit.ALL, {"DF": 1, "AG": 2, "TR": 3})]
)
def test_only_her_kit_adds_to_her_grid(kit, added):
    campaign = campaign_of(
        garou("A", pack="Reeds", cards=("Vest", "Quick")),
        garou("B", pack="Reeds", cards=("Heron",)),
        card("Vest", CardKind.ARMOUR, "DF +1"),
        card("Quick", bonus=bonus(AG=2), lasts=Lasts.ALWAYS),
        card("Heron", CardKind.TOTEM, "TR +3; BP +1 against spirits", lasts=Lasts.ALWAYS),
    )
    assert fighter(campaign, "A", Setup(kit=kit)).card == AVERAGE_HUMAN.modified(bonus(**added))


def test_a_fighter_armed_for_exact_odds_has_held_effects_and_none_that_land():
    def ends(typed):
        campaign = campaign_of(person("A", rage=3, cards=("Edge",)), card("Edge", CardKind.WEAPON, typed))
        pair = armed(campaign, "A", Form.HOMID), armed(campaign, "A", Form.HOMID, "")
        return Bout(Style.NORMAL, campaign.settings).prospects(pair).ends

    assert ends("Damage +2; on a hit, target Health -3; on a hit, target stunned") == ends("Damage +2") != ends("")


def test_nobody_takes_a_form_that_she_lacks():
    table = Table(garou("A"))
    table.do(set_own_forms, "A", [OwnForm(Form.LUPUS)])
    assert armed(table.campaign, "A", None).form == Form.HOMID
