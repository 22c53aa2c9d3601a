"""Whom a card is aimed at until someone says, and which card suits a foe's move."""

import random

import pytest

from garou_desk.campaign.fights import CardUse
from garou_desk.campaign.play import foes, kit
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import System
from tests.table import Table, bonus, card, garou


@pytest.mark.parametrize(("amount", "target"), [(2, "A"), (-2, "B")])
def test_E1_a_grid_for_the_target_is_aimed_by_its_numbers(amount, target):
    t = Table(garou("A", cards=("Hex",)), garou("B"), card("Hex", effects="target grid", bonus=bonus(AG=amount)))
    assert kit.play(t.campaign, "A", CardUse("Hex"), ["B"], System.CARDS).targets == (target,)


@pytest.mark.parametrize(
    "fields", [{"effects": "on a hit, target stunned with AG"}, {"effects": "AG +2"}, {"bonus": bonus(AG=2)}]
)
def test_a_foe_uses_a_card_only_with_a_move_that_it_helps(fields):
    t = Table(garou("A", cards=("Rush",)), garou("B"), card("Rush", **fields)).start("duel", "A", "B")
    chosen = [
        foes.choose_card(t.campaign, t.fight, "A", "B", {}, System.CARDS, random.Random(1), move) for move in Move
    ]
    assert [move for move, choice in zip(Move, chosen, strict=True) if choice] == [Move.AG]
